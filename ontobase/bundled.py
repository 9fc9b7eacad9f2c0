"""Where the ontologies and data frames that ship with ontobase are."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
# A wheel holds both folders inside the package; a checkout has them beside it.
_HOME = _PACKAGE if (_PACKAGE / "ontologies").is_dir() else _PACKAGE.parent

ONTOLOGIES = _HOME / "ontologies"
PROFILES = ONTOLOGIES / "profiles"
FRAMES = _HOME / "dataframes"
LEXICONS = FRAMES / "lexicons"


def holds(path: Path) -> bool:
    return any(path.resolve().is_relative_to(folder.resolve()) for folder in (ONTOLOGIES, FRAMES))
