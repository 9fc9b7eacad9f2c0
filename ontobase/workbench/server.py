"""Starting and stopping a workbench."""

import logging
import os
import socket
from collections.abc import Iterable
from threading import Thread
from typing import Any, Self

from waitress import wasyncore
from waitress.server import create_server

from ontobase.errors import UsageError
from ontobase.workbench import DEFAULT_PORT, DEFAULT_TIME_LIMIT
from ontobase.workbench.app import create_app
from ontobase.workbench.desk import Desk, PathLike

_THREADS = 8
_POLL_SECONDS = 0.2


class Workbench:
    """A workbench that answers at `url`, in threads of its own, until it is closed. `serve` starts one."""

    def __init__(self, desk: Desk, listener: socket.socket) -> None:
        # A page's files queue up whenever it is opened, which is no news.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        self.url = f"http://127.0.0.1:{listener.getsockname()[1]}/"
        self._desk = desk
        self._channels: dict[int, Any] = {}
        self._server: Any = create_server(create_app(desk), self._channels, sockets=[listener], threads=_THREADS)
        self._thread = Thread(target=self._server.run, name="ontobase-workbench", daemon=True)
        self._thread.start()

    def wait(self) -> None:
        """Until Ctrl-C, or until another thread closes it."""
        while self._thread.is_alive():
            self._thread.join(_POLL_SECONDS)  # On Windows, a wait without a timeout ignores Ctrl-C.

    def close(self) -> None:
        if self._thread.is_alive():
            self._desk.close()
            self._server.task_dispatcher.shutdown()
            # The loop ends when it has no socket left, and only its own thread may close them.
            self._server.trigger.pull_trigger(lambda: wasyncore.close_all(self._channels))
            self._thread.join()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def serve(
    db: PathLike | None = None,
    *,
    port: int = DEFAULT_PORT,
    ontology: PathLike | None = None,
    samples: PathLike | Iterable[PathLike] = (),
    mapping: PathLike | None = None,
    time_limit: float = DEFAULT_TIME_LIMIT,
) -> Workbench:
    """Start the workbench and its SPARQL endpoint on this machine's loopback address. Port 0 is any that is free.

    It reads and writes only the knowledge base `db`, the YAML files `ontology` and `mapping`, which need not exist
    yet, and the files and folders of `samples`. A query may take `time_limit` seconds.
    It returns at once: call `wait()` to go on serving.
    """
    desk = Desk(db, ontology, [samples] if isinstance(samples, str | os.PathLike) else samples, mapping, time_limit)
    try:
        return Workbench(desk, socket.create_server(("127.0.0.1", port)))
    except (OSError, OverflowError) as error:
        desk.close()
        cause = os.strerror(error.errno) if isinstance(error, OSError) and error.errno else error
        raise UsageError(f"cannot listen on port {port}: {cause}. Give another with --port, or 0 for any") from None
