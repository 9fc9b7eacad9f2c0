"""Waiting for Oxigraph in a way that Ctrl-C can end."""

import threading
import traceback
from collections.abc import Callable
from concurrent.futures import Future
from typing import TypeVar

T = TypeVar("T")

_POLL_SECONDS = 0.1
# Oxigraph recurses over a query, and overflowing the stack kills the process. Only the part in use takes memory.
_STACK_BYTES = 255 * 2**20


def interruptibly(work: Callable[[], T]) -> T:
    """Do the work in a daemon thread.

    Oxigraph cannot be cancelled and never lets Python handle a signal, but it releases the GIL. So the calling
    thread stays free to take a KeyboardInterrupt, and the process can exit without waiting for the work.
    """
    outcome: Future[T] = Future()
    worker = threading.Thread(target=_settle, args=(outcome, work), name="ontobase-query", daemon=True)
    _start_with_deep_stack(worker)
    while worker.is_alive():
        # On Windows, a wait without a timeout ignores Ctrl-C.
        worker.join(_POLL_SECONDS)
    return outcome.result()


def _start_with_deep_stack(worker: threading.Thread) -> None:
    usual = threading.stack_size(_STACK_BYTES)
    try:
        worker.start()
    finally:
        threading.stack_size(usual)


def _settle(outcome: Future[T], work: Callable[[], T]) -> None:
    try:
        outcome.set_result(work())
    except BaseException as error:
        # Oxigraph's iterators must be freed by the thread that made them, and the traceback would carry them off.
        traceback.clear_frames(error.__traceback__)
        outcome.set_exception(error)
