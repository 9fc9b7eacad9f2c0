"""What a fit gives, and the ontology file that holds it."""

import os
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from textwrap import wrap

import yaml

from ontobase import bundled
from ontobase.errors import SourceError, UsageError
from ontobase.evaluation.results import Score
from ontobase.files import Target, folder_of, is_same_file, opened
from ontobase.ontology.model import Ontology


@dataclass(frozen=True)
class Fit:
    """An ontology with fitted weights, and what they are worth."""

    original: Ontology
    weights: Mapping[str, float]
    """Those that changed. Empty unless the fit helps."""
    helps: bool
    """Whether `after` is better than `before`, by more than chance."""
    before: Score
    after: Score
    """By cross-validation: each source is scored with weights that were fitted without it."""
    sources: int
    failures: Sequence[SourceError]
    """The sources that could not be read. They count in nothing."""

    @property
    def ontology(self) -> Ontology:
        """The one to use."""
        return replace(self.original, weights={**self.original.weights, **self.weights})

    def __str__(self) -> str:
        before, after = (
            f"F1 {one.f1 or 0:.3f} (precision {one.precision or 0:.3f}, recall {one.recall or 0:.3f})"
            for one in (self.before, self.after)
        )
        verdict = "The fitted weights are kept." if self.helps else "That is no sure gain, so no weight is changed."
        return f"Before: {before}. Fitted: {after}, by cross-validation over {self.sources} sources. {verdict}"

    def to_yaml(self, folder: str | Path = ".") -> str:
        """An ontology that imports the original and adds the weights, for a file in that folder."""
        original = self.original
        keys = {
            "version": 1,
            "name": original.name,  # It names the RDF namespace, which must stay the same.
            "description": original.description,
            "locale": original.locale,
            "records": original.records if original.records != "auto" else None,
            "imports": [self._import_from(folder)],
            "weights": dict(self.weights),
        }
        stated = {key: value for key, value in keys.items() if value}
        comment = "".join(f"# {line}\n" for line in wrap(str(self), 100))
        return comment + yaml.safe_dump(stated, sort_keys=False, allow_unicode=True, width=120)

    def write(self, target: Target) -> None:
        """Write `to_yaml` to a file, whole or not at all, or to a stream, as for a file in the working folder."""
        if isinstance(target, str | os.PathLike):
            refuse_to_replace(Path(target), self.original)
        with opened(target) as stream:
            stream.write(self.to_yaml(folder_of(target)).encode())

    def _import_from(self, folder: str | Path) -> str:
        if not self.original.files:
            raise UsageError(f"{self.original.name} has no file to import; use the fit's `ontology` or `weights`")
        file = self.original.files[0]
        if file.parent == bundled.ONTOLOGIES.resolve():
            return file.stem
        return Path(os.path.relpath(file, os.path.realpath(folder))).as_posix()


def refuse_to_replace(path: str | Path, ontology: Ontology) -> None:
    if any(is_same_file(path, file) for file in ontology.files):
        raise UsageError(f"{path} is part of the ontology that is fitted, which the result imports; write elsewhere")
