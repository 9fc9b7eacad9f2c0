"""Where text stands in an HTML page."""

from collections import Counter

from selectolax.lexbor import LexborNode

from ontobase.document.model import Document
from ontobase.document.place import Place


class ElementPaths:
    """Locates text by the XPath of its element. A path is only worked out for evidence."""

    def __init__(self) -> None:
        self._paths: dict[int, str] = {}

    def __call__(self, document: Document, start: int, end: int) -> Place:
        blocks = document.block_around(document.line_at(start), start, end).lineage()
        handle = next((block.handle for block in blocks if block.handle is not None), None)
        return Place(handle if isinstance(handle, str) else self._path(handle) if handle else "/html")

    def _path(self, element: LexborNode) -> str:
        unknown = []
        node: LexborNode | None = element
        while node is not None and node.is_element_node and node.mem_id not in self._paths:
            node = node.parent
            unknown.append(node)
        for parent in filter(None, reversed(unknown)):
            self._name_children(parent)
        return self._paths[element.mem_id]

    def _name_children(self, parent: LexborNode) -> None:
        """All at once, or a long list would be counted through for each of its items."""
        children = [child for child in parent.iter() if child.is_element_node]
        totals, seen = Counter(child.tag for child in children), Counter[str | None]()
        for child in children:
            seen[child.tag] += 1
            index = f"[{seen[child.tag]}]" if totals[child.tag] > 1 else ""
            self._paths[child.mem_id] = f"{self._paths.get(parent.mem_id, '')}/{child.tag}{index}"
