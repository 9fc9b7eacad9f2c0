"""From a PDF's space, which starts at the bottom left, to that of the page as it is read."""

from ontobase.layout.model import Box


class View:
    """A page's visible part, turned clockwise by a multiple of 90 degrees."""

    def __init__(self, bounds: tuple[float, float, float, float], turn: int) -> None:
        self.left, self.bottom, self.right, self.top = bounds
        self.turn = turn
        sides = self.right - self.left, self.top - self.bottom
        self.width, self.height = sides[::-1] if turn % 180 else sides

    def box(self, left: float, bottom: float, right: float, top: float) -> Box:
        if not self.turn:
            return Box(left - self.left, self.top - top, right - self.left, self.top - bottom)
        if self.turn == 90:
            return Box(bottom - self.bottom, left - self.left, top - self.bottom, right - self.left)
        if self.turn == 180:
            return Box(self.right - right, bottom - self.bottom, self.right - left, top - self.bottom)
        return Box(self.top - top, self.right - right, self.top - bottom, self.right - left)

    def shows(self, box: Box) -> bool:
        return box.right >= 0 and box.bottom >= 0 and box.left <= self.width and box.top <= self.height
