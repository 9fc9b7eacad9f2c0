"""Which links between OWL classes become nested records. Followed without limit, they run in circles and multiply."""

from collections.abc import Callable

from ontobase.ontology.owl_shapes import Field, Shape

_DEEPEST = 3
_LARGEST_NESTED = 60
_MOST_ADDED = 300


class Nesting:
    """Decides each link once, those nearest to the first shape first.

    A link is `nested` unless it leads back, or the values that all nested links add to records would be too many.
    """

    def __init__(self, shapes: list[Shape], target_of: Callable[[Field], Shape | None]) -> None:
        self.nested: set[Field] = set()
        self._target_of = target_of
        self._sizes: dict[Field, int] = {}
        self._spare = _MOST_ADDED
        for shape in shapes[:1]:
            self._size(shape, ())
        for shape in shapes:
            for link in shape.own.values():
                self._link_size(link, ())

    def _size(self, shape: Shape, path: tuple[str, ...]) -> int:
        return sum(self._link_size(link, path) for link in shape.family_fields.values())

    def _link_size(self, link: Field, path: tuple[str, ...]) -> int:
        if link not in self._sizes:
            self._sizes[link] = 1
            target, path = self._target_of(link), (*path, link.prop.iri)
            if target and self._may_follow(target, path) and (size := self._size(target, path)) <= self._room():
                self._sizes[link] = size
                self._spare -= size
                self.nested.add(link)
        return self._sizes[link]

    def _room(self) -> int:
        return min(_LARGEST_NESTED, self._spare)

    def _may_follow(self, target: Shape, path: tuple[str, ...]) -> bool:
        fields = target.family_fields
        return len(path) <= _DEEPEST and len(fields) <= self._room() and fields.keys().isdisjoint(path)
