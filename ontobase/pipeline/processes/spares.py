"""Workers that stay up, and warm, from one pool to the next."""

from typing import Any


class Spares:
    """They keep the job that they have, so the next pool's must give the same results."""

    def __init__(self) -> None:
        self.idle: list[Any] = []
        self.is_open = True
        """A pool that is closed later, as when its results are abandoned, leaves none here."""

    def take(self) -> list[Any]:
        taken, self.idle = self.idle, []
        return taken

    def dismiss(self) -> None:
        workers = self.take()
        for worker in workers:
            worker.hang_up()
        for worker in workers:
            worker.close()

    def close(self) -> None:
        self.is_open = False
        self.dismiss()
