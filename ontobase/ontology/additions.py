"""Add a keyword, a lexicon entry or an example to a property, in the text of its ontology."""

from pathlib import Path
from typing import Any, Literal, get_args
from unicodedata import normalize

import regex

from ontobase.errors import Mistake, OntologyError, UsageError
from ontobase.ontology.yaml_edit import member, tree_of, with_item, with_key
from ontobase.ontology.yaml_file import YamlFile

Addition = Literal["keywords", "unless", "lexicon", "examples", "counter_examples"]
_Path = tuple[str, ...]


def add(text: str, cls: str, name: str, key: Addition, words: str) -> str:
    if key not in get_args(Addition):
        raise UsageError(f"nothing can be added to {key!r}; there are {', '.join(get_args(Addition))}")
    if not (words := normalize("NFC", " ".join(words.split()))):
        raise UsageError("there is no text to add")
    data = _data(text)
    path: _Path = ("classes", cls, "properties", name)
    if not isinstance(declared := _at(data, path[:-1]), dict) or name not in declared:
        raise UsageError(f"{cls}.{name} is not declared in this file")
    path, item = _lexicon_place(data, path, words) if key == "lexicon" else ((*path, key), words)
    if item in _as_list(_at(data, path)):
        return text
    changed = _appended(text, path, item)
    if not _says(changed, _expected(data, path, item)):
        raise UsageError(f"{cls}.{name} is written in a way that cannot be added to, such as with an anchor; type it")
    return changed


def _data(text: str) -> Any:
    mistakes: list[Mistake] = []
    data = YamlFile(Path("ontology"), mistakes, text).data
    if mistakes:
        raise OntologyError(mistakes)
    return data


def _at(data: Any, path: _Path) -> Any:
    for step in path:
        data = data.get(step) if isinstance(data, dict) else None
    return data


def _as_list(written: Any) -> list[Any]:
    return written if isinstance(written, list) else [written] if written else []


def _spec(written: Any) -> dict[str, Any]:
    return written if isinstance(written, dict) else {"frame": written} if written else {}


def _lexicon_place(data: Any, path: _Path, words: str, seen: _Path = ()) -> tuple[_Path, str]:
    """The list that the entry belongs in, which may be a shared lexicon or that of a frame."""
    spec = _spec(_at(data, path))
    lexicon, frame = spec.get("lexicon"), str(spec.get("frame", "text"))
    if isinstance(lexicon, str):
        if isinstance(_at(data, ("lexicons", lexicon)), list):
            return ("lexicons", lexicon), words
        # The entries are in another file, which is not ours to change. A pattern finds the same words.
        return (*path, "values"), rf"(?i)(?<!\w){regex.escape(words, special_only=True, literal_spaces=True)}(?!\w)"
    if lexicon or "pattern" in spec or "values" in spec or frame in ("text", "title"):
        return (*path, "lexicon"), words
    if _at(data, ("frames", frame)) and frame not in seen:
        return _lexicon_place(data, ("frames", frame), words, (*seen, frame))
    raise UsageError(f"a lexicon would take the place of the patterns of the frame {frame!r}; add a keyword")


def _appended(text: str, path: _Path, item: str) -> str:
    holder = tree_of(text)
    for step in path[:-1]:
        holder = member(holder, step) or holder
    listed = member(holder, path[-1])
    return with_item(text, listed, item) if listed else with_key(text, holder, path[-1], [item], "frame")


def _expected(data: Any, path: _Path, item: str) -> Any:
    """A copy of the data with the item, and with nothing else changed even where an alias shares the list."""
    if not path:
        return [*_as_list(data), item]
    return _spec(data) | {path[0]: _expected(_spec(data).get(path[0]), path[1:], item)}


def _says(text: str, expected: Any) -> bool:
    try:
        return bool(_data(text) == expected)
    except OntologyError:
        return False
