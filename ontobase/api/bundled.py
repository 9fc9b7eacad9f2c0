"""The ontologies and frames that come with ontobase, as text."""

from pathlib import Path

from ontobase import bundled
from ontobase.errors import UsageError, did_you_mean
from ontobase.ontology.model import Ontology
from ontobase.ontology.yaml_file import YamlFile


def bundled_ontologies() -> dict[str, str]:
    """The description of each bundled ontology, by its name."""
    return descriptions(bundled.ONTOLOGIES)


def bundled_frames() -> dict[str, str]:
    """The description of each bundled data frame, by its name."""
    return descriptions(bundled.FRAMES)


def descriptions(folder: Path) -> dict[str, str]:
    return {path.stem: YamlFile(path, []).data["description"] for path in sorted(folder.glob("*.yaml"))}


def ontology_text(name: str | Ontology) -> str:
    """The YAML of a bundled ontology, frame or profile, or of a loaded ontology, to read or to copy."""
    if isinstance(name, Ontology):
        return _written_out(name)
    folders = bundled.FRAMES, bundled.ONTOLOGIES, bundled.PROFILES
    files = {path.stem: path for folder in folders for path in sorted(folder.glob("*.yaml"))}
    if name not in files:
        raise UsageError(f"no bundled ontology or frame is called {name!r}. {did_you_mean(name, files)}")
    return files[name].read_text("utf-8")


def _written_out(ontology: Ontology) -> str:
    """With what it took from other files. Only a bundled one still has its comments."""
    from ontobase.api.ontologies import load_ontology
    from ontobase.drafting.schemas import owl_outline
    from ontobase.ontology import load
    from ontobase.ontology.yaml_text import yaml_text

    if ontology.name in load.bundled_ontologies() and load_ontology(ontology.name).definition == ontology.definition:
        return ontology_text(ontology.name)
    return yaml_text(owl_outline(ontology).spec, {(): f"A copy of {ontology.name}, without its comments."})
