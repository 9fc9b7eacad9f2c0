"""Which files a walk takes, in folders and in archives alike."""

import math
import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from fnmatch import fnmatch

from ontobase.errors import SourceError
from ontobase.sources import Source, archives

_LEAST_COST = 5000
"""Even an empty member takes as long as so many bytes."""
_COMPANION = re.compile(r"\Athumbs\.db\Z|\.\w+-(?:wal|shm|journal)\Z", re.IGNORECASE)


@dataclass
class Choice:
    """A path here is that below the folder or archive that was given, and goes on into archives as into folders."""

    is_supported: Callable[[str], bool]
    include: Sequence[str] = ()
    exclude: Sequence[str] = ()
    everything: bool = False
    """Give hidden and unsupported files too, links without following them, and each archive before its members.

    An archive is then opened whatever its name.
    """
    is_namesake: Callable[[Source], bool] = lambda source: False
    """Whether a file only has the suffix of a supported format."""
    opens_mail: bool = True
    most_bytes: float = math.inf
    """After members of so many bytes, archives are left."""
    skipped: int = field(default=0, init=False)

    def is_hidden(self, name: str) -> bool:
        """Also what Office, Windows and SQLite keep beside a file."""
        return (name.startswith((".", "~$")) and name != "..") or bool(_COMPANION.search(name))

    def reads(self, name: str) -> bool:
        return self.everything or self.is_supported(name)

    def passes_over(self, source: Source) -> bool:
        return not self.everything and self.is_namesake(source)

    def includes(self, path: str) -> bool:
        return not self.include or _matches(path, self.include)

    def excludes(self, path: str) -> bool:
        return bool(self.exclude) and _matches(path, self.exclude)

    def goes_on(self, size: int) -> bool:
        self.most_bytes -= max(size, _LEAST_COST)
        return self.most_bytes > 0

    def kind_of(self, source: Source) -> archives.Kind | None:
        """Set if it holds files. One that cannot be read fails when its turn comes."""
        name = source.served_as or source.file_name
        may_hold_files = self.everything or archives.may_hold_files(name)
        if source.format or not (may_hold_files or name.lower().endswith(".txt")):
            return None
        try:
            with source.open() as file:
                head = file.read(archives.HEAD)
        except SourceError:
            return None
        kind = archives.kind_of(head, name) if may_hold_files or archives.is_list_archive(head) else None
        if kind is archives.Kind.MISNAMED and self.is_hidden(name):  # Such as the `._a.zip` that macOS leaves.
            return None
        return kind if self.opens_mail or kind not in (archives.Kind.MESSAGE, archives.Kind.MAILBOX) else None


def _matches(path: str, globs: Sequence[str]) -> bool:
    """A glob may match the name, or the whole path. After a / it must be that path."""
    names, rooted = (path.rpartition("/")[2], path), (f"/{path}",)
    return any(fnmatch(name.lower(), glob.lower()) for glob in globs for name in (rooted if glob[:1] == "/" else names))
