"""All that one workbench may read and write."""

import os
from collections.abc import Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from threading import Lock

from flask import abort, current_app

import ontobase
from ontobase.ontology.suffixes import is_owl_file
from ontobase.workbench.edited import EditedFile
from ontobase.workbench.queries import Queries
from ontobase.workbench.shelf import Shelf

PathLike = str | os.PathLike[str]


class Desk:
    def __init__(
        self,
        db: PathLike | None,
        ontology: PathLike | None,
        samples: Iterable[PathLike],
        mapping: PathLike | None,
        time_limit: float,
    ) -> None:
        self.opened = ontobase.open_db(db) if db else None
        self.queries = Queries(time_limit)
        self.shelf = Shelf(os.fspath(one) for one in samples)
        self.mapping_file = EditedFile(Path(mapping)) if mapping else None
        self.ontology_file, self.first_text = _starting_ontology(ontology, self.opened)
        self.explaining = Lock()
        """A sample's documents remember what was asked of them, and so serve one run at a time."""
        self._readable: set[Path] = set()
        self._dropped: dict[str, bytes] = {}
        with suppress(ontobase.OntologyError):
            ontobase.parse_ontology(self.ontology_text()[0], path=self._home, may_read=self._admit)

    @property
    def base(self) -> ontobase.KnowledgeBase:
        if self.opened is None:
            abort(404, "the workbench was started with no knowledge base; give one, as in: ontobase serve cars.db")
        return self.opened

    def close(self) -> None:
        self.queries.close()

    def ontology_text(self) -> tuple[str, str]:
        text, version = self.ontology_file.read() if self.ontology_file else ("", "")
        return text or self.first_text, version

    def parse(self, text: str, refused: set[str] | None = None) -> ontobase.Ontology:
        """The editor's text may name the files that it named at the start, and given ones. Others go to `refused`."""

        def may_read(path: Path) -> bool:
            is_known = path.resolve() in self._readable or (self._was_dropped(path) and self._admit(path))
            if not is_known and refused is not None:
                refused.add(path.name)
            return is_known

        return ontobase.parse_ontology(text, path=self._home, may_read=may_read)

    def give(self, name: str, content: bytes) -> None:
        """A browser tells no path, so a dropped file is known by its name and content."""
        self._dropped[name] = sha256(content).digest()

    def _was_dropped(self, path: Path) -> bool:
        with suppress(OSError):
            return path.name in self._dropped and sha256(path.read_bytes()).digest() == self._dropped[path.name]
        return False

    @property
    def _home(self) -> Path:
        return self.ontology_file.path if self.ontology_file else Path("ontology")

    def is_edited(self, file: str) -> bool:
        return file == str(self._home)

    def _admit(self, path: Path) -> bool:
        self._readable.add(path.resolve())
        return True


def _starting_ontology(given: PathLike | None, base: ontobase.KnowledgeBase | None) -> tuple[EditedFile | None, str]:
    """The file to save to, and the text to show while it has none. Neither a bundled nor an OWL file is written."""
    if given is None:
        stored = next(iter(base.ontologies.values()), None) if base else None
        return None, ontobase.ontology_text(stored) if stored else ontobase.draft_ontology()
    path = Path(given)
    if not path.is_file() and str(given) in ontobase.bundled_ontologies():
        return None, ontobase.ontology_text(str(given))
    if is_owl_file(path):
        return None, ontobase.draft_ontology(path)
    return EditedFile(path), ontobase.draft_ontology(name=path.stem)


def desk() -> Desk:
    """That of the workbench which is answering."""
    current: Desk = current_app.extensions["desk"]
    return current
