"""Which links between OWL classes become nested records. Followed without limit, they run in circles and multiply."""

from collections.abc import Callable

from ontobase.ontology.owl_shapes import Field, Shape

_DEEPEST = 3
_LARGEST_NESTED = 60
_MOST_SHARED = 3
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
                self._link_size(link, shape, ())

    def _size(self, shape: Shape, path: tuple[str, ...]) -> int:
        return sum(self._link_size(link, shape, path) for link in shape.family_fields.values())

    def _link_size(self, link: Field, owner: Shape, path: tuple[str, ...]) -> int:
        if link not in self._sizes:
            self._sizes[link] = 1
            target, path = self._target_of(link), (*path, link.prop.iri)
            if target and self._may_follow(owner, target, path) and (size := self._size(target, path)) <= self._room():
                self._sizes[link] = size
                self._spare -= size
                self.nested.add(link)
        return self._sizes[link]

    def _room(self) -> int:
        return min(_LARGEST_NESTED, self._spare)

    def _may_follow(self, owner: Shape, target: Shape, path: tuple[str, ...]) -> bool:
        fields = target.family_fields
        if len(path) > _DEEPEST or len(fields) > self._room() or not fields.keys().isdisjoint(path):
            return False
        # Under a root with many properties, the nested record's would compete with the owner's for each label.
        return len(fields.keys() & owner.fields.keys()) <= _MOST_SHARED
