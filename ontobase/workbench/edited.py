"""A file that the workbench was started with, and may write."""

from hashlib import sha256
from pathlib import Path
from threading import Lock

from w3lib.encoding import read_bom

from ontobase.errors import OutputError, UsageError
from ontobase.files import whole_file


class EditedFile:
    """It need not exist yet. A version names its content, so that a change by another editor is never overwritten."""

    def __init__(self, path: Path) -> None:
        self.path = path.absolute()
        self._lock = Lock()
        if self.path.suffix.lower() not in (".yaml", ".yml"):
            raise UsageError(f"{path} would be saved as YAML, so its name must end in .yaml")
        if not self.path.parent.is_dir():
            raise UsageError(f"{path} could not be saved: there is no such folder")
        self.read()

    def read(self) -> tuple[str, str]:
        """Its text, with the line ends that a browser uses, and its version."""
        content = self._content()
        return self._text(content).replace("\r\n", "\n"), _version(content)

    def write(self, text: str, version: str) -> str:
        with self._lock:
            before = self._content()
            content = (text.replace("\n", "\r\n") if "\r\n" in self._text(before) else text).encode()
            if _version(before) != version and before != content:
                raise OutputError(f"{self.path.name} has changed on disk. Download your text, or reload for that one")
            with whole_file(self.path) as stream:
                stream.write(content)
            return _version(content)

    def _content(self) -> bytes:
        try:
            return self.path.read_bytes()
        except FileNotFoundError:
            return b""
        except OSError as error:
            raise UsageError(f"cannot read {self.path.name}: {error.strerror}") from None

    def _text(self, content: bytes) -> str:
        """A letter that could not be read would be lost by the next save."""
        encoding, mark = read_bom(content)
        try:
            return content.removeprefix(mark or b"").decode(encoding or "utf-8")
        except UnicodeDecodeError:
            raise UsageError(f"{self.path.name} is not in UTF-8; save it so in another editor first") from None


def _version(content: bytes) -> str:
    return sha256(content).hexdigest()
