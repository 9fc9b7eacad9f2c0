"""A worker process: it does the job for one source after another, each against the clock."""

import gc
import os
import pickle
import socket
import sys
import traceback
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import count
from typing import Any

from ontobase.errors import Cause, OntobaseError, SourceError
from ontobase.pipeline.processes.clock import Clock
from ontobase.pipeline.processes.messages import Kind, Pieces, message, take_messages
from ontobase.sources import Source

AnyJob = Callable[[Source], Iterable[Any]]

_FULL_COLLECTION = 1000


def serve(job: AnyJob, channel: socket.socket, time_limit: float) -> None:
    """Until the other side closes the channel."""
    clock = Clock(time_limit)
    # A document is a burst of objects that all live until it is done. Looking for garbage among them is time lost.
    gc.set_threshold(2_000_000)
    pieces, received, numbers = Pieces(job), bytearray(), count(1)
    while chunk := channel.recv(1 << 18):
        received += chunk
        for _, body in take_messages(received):
            clock.start()
            for reply in _replies(job, body, pieces):
                clock.pause()  # A slow reader is no fault of the source.
                _flush_prints()
                channel.sendall(reply)
                if reply[0] != Kind.END:
                    clock.resume()
            # Blocks and their parents refer to each other, so only this frees a document while its memory is warm.
            gc.collect(0 if next(numbers) % _FULL_COLLECTION else 2)


def _replies(job: AnyJob, packed: bytes, pieces: Pieces) -> Iterator[bytes]:
    try:
        source = pickle.loads(packed)
        for piece in job(source):
            yield message(Kind.PIECE, pieces.pack(piece, source))
    except Exception as error:
        yield message(Kind.END, pickle.dumps(_typed(error)))
    else:
        yield message(Kind.END)


def _typed(error: Exception) -> OntobaseError:
    if isinstance(error, OntobaseError):
        return error
    if isinstance(error, MemoryError):
        return SourceError(Cause.MEMORY_LIMIT, "it needs more memory than the system gives")
    last = traceback.extract_tb(error.__traceback__)[-1]
    fault = " ".join(f"{type(error).__name__}: {error}".split())[:300]
    return SourceError(Cause.CRASHED, f"reading it raised {fault} ({os.path.basename(last.filename)}:{last.lineno})")


def _flush_prints() -> None:
    """Those of a recognizer. A worker is killed when it is done, and so flushes nothing then."""
    with suppress(OSError, ValueError, AttributeError):
        sys.stdout.flush()
