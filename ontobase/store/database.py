"""The SQLite file of a knowledge base: telling it from other files, and transactions on it."""

import os
import sqlite3
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from shutil import disk_usage
from time import monotonic, sleep

from ontobase.errors import Cause, OutputError, SourceError, UsageError
from ontobase.files import is_same_file

FORMAT = 1
APPLICATION_ID = int.from_bytes(b"onto")
WAIT_SECONDS = 60.0
"""How long a writer waits for another one's transaction."""
_ROOM_FOR_A_READER = 65_536
_MOST_CHANGES = 100_000
_STATE = "printf('%012d-%s', id, hex(token))"


class DamagedContentError(Exception):
    """What a row holds cannot be decoded. SQLite keeps no checksums, so it does not notice."""


@contextmanager
def decoding() -> Iterator[None]:
    try:
        yield
    except (ValueError, LookupError, TypeError, ArithmeticError, zlib.error) as error:
        raise DamagedContentError(f"{type(error).__name__}: {error}") from error


class Database:
    """Any thread or process may use it: each use has a connection of its own."""

    def __init__(self, path: str | os.PathLike[str], *, create: bool = False) -> None:
        self.name = os.fspath(path)
        self.path = Path(os.path.realpath(path))
        self.folder = self.path.parent
        """What the identities of sources are relative to."""
        if create and self._is_new():
            self._create()
        self._check()

    @property
    def index_folder(self) -> Path:
        return self.path.with_name(f"{self.path.name}-index")

    def refuse_as_output(self, target: object) -> None:
        if isinstance(target, str | os.PathLike) and is_same_file(target, self.path):
            raise UsageError(f"{target} is the knowledge base; write to another file")

    @contextmanager
    def reading(self) -> Iterator[sqlite3.Connection]:
        """One snapshot, whatever is written meanwhile."""
        try:
            with closing(_connect(self.path, "immutable=1" if self._is_frozen() else "mode=rw")) as connection:
                connection.execute("PRAGMA query_only = ON")
                connection.execute("BEGIN")
                yield connection
        except sqlite3.DatabaseError as error:
            is_damaged = _kind(error) in (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)
            cause = Cause.DAMAGED if is_damaged else Cause.UNREADABLE
            raise SourceError(cause, f"the knowledge base cannot be read: {error}", self.name) from error
        except (DamagedContentError, UnicodeDecodeError) as error:  # SQLite's own message may quote damaged bytes.
            raise SourceError(Cause.DAMAGED, f"the knowledge base is damaged: {error}", self.name) from error

    @contextmanager
    def writing(self, mode: str = "rw") -> Iterator[sqlite3.Connection]:
        """A connection for `transaction`s."""
        try:
            with closing(_connect(self.path, f"mode={mode}")) as connection:
                connection.execute("PRAGMA schema_version")
                connection.execute("PRAGMA busy_timeout = 1")  # From here on, `transaction` does the waiting.
                yield connection
        except sqlite3.DatabaseError as error:
            is_busy = _kind(error) == sqlite3.SQLITE_BUSY
            problem = f"another program has been writing to it for {WAIT_SECONDS:.0f} s" if is_busy else str(error)
            raise OutputError(f"cannot write {self.name}: {problem}. What it held before is kept") from error

    @contextmanager
    def change(self) -> Iterator[sqlite3.Connection]:
        """One transaction of a person's work. No run could redo that, so it is on the disk when this returns."""
        with self.writing() as connection, transaction(connection):
            yield connection

    def _is_frozen(self) -> bool:
        """A reader makes two files beside the database. Where it cannot, and nobody is writing, it can do without."""
        try:
            return not os.path.getsize(f"{self.path}-wal") and self._is_disk_full()
        except OSError:
            return not os.access(self.path.parent, os.W_OK) or self._is_disk_full()

    def _is_disk_full(self) -> bool:
        return disk_usage(self.path.parent).free < _ROOM_FOR_A_READER

    def _is_new(self) -> bool:
        if not os.path.exists(self.path) or (self.path.is_file() and not self.path.stat().st_size):
            return True
        if not is_knowledge_base(self.path):
            return False
        with self.reading() as connection:  # This undoes a creation that was cut off.
            return not connection.execute("PRAGMA application_id").fetchone()[0]

    def _create(self) -> None:
        script = Path(__file__).with_name("format_1.sql").read_text("utf-8")
        with self.writing("rwc") as connection, transaction(connection):
            if not connection.execute("PRAGMA application_id").fetchone()[0]:
                connection.execute(f"PRAGMA application_id = {APPLICATION_ID}")
                connection.execute(f"PRAGMA user_version = {FORMAT}")
                for statement in script.split(";\n"):
                    connection.execute(statement)

    def _check(self) -> None:
        if not os.path.exists(self.path):
            raise SourceError(Cause.MISSING, "there is no such knowledge base; `extract --db` makes one", self.name)
        if self.path.is_file() and not self.path.stat().st_size:
            raise SourceError(Cause.EMPTY, "it is empty; `extract --db` fills it", self.name)
        if not os.access(self.path, os.R_OK):
            raise SourceError(Cause.UNREADABLE, "it cannot be read: Permission denied", self.name)
        application, format = _stamp(self.path) if self.path.is_file() else (0, 0)
        if application != APPLICATION_ID:
            raise UsageError(f"{self.name} is not a knowledge base of ontobase, and was left as it is")
        if format <= FORMAT:
            with self.reading() as connection:
                format = connection.execute("PRAGMA user_version").fetchone()[0]
        if format > FORMAT:
            raise UsageError(f"{self.name} has format {format}, and this ontobase reads up to {FORMAT}; upgrade it")


def is_knowledge_base(path: str | os.PathLike[str]) -> bool:
    return _stamp(Path(os.path.realpath(path)))[0] == APPLICATION_ID


def _connect(path: Path, parameters: str) -> sqlite3.Connection:
    address = f"{path.as_uri()}?{parameters}"
    return sqlite3.connect(address, uri=True, isolation_level=None, timeout=WAIT_SECONDS, check_same_thread=False)


def _stamp(path: Path) -> tuple[int, int]:
    """The header's application and format. Opening a stranger's file in the usual way could replay its journal.

    It is not read with `open`, since closing that would drop the locks of this process's other connections.
    """
    with suppress(sqlite3.DatabaseError), closing(_connect(path, "immutable=1&mode=ro")) as connection:
        connection.execute("PRAGMA writable_schema = ON")  # The file may be shorter than its header says, mid-write.
        application = connection.execute("PRAGMA application_id").fetchone()[0]
        return application, connection.execute("PRAGMA user_version").fetchone()[0]
    return 0, 0


@contextmanager
def transaction(connection: sqlite3.Connection) -> Iterator[None]:
    _insist(connection, "BEGIN IMMEDIATE")
    try:
        yield
        _insist(connection, "COMMIT")
    finally:
        if connection.in_transaction:
            connection.execute("ROLLBACK")


def prepare_for_a_run(connection: sqlite3.Connection) -> None:
    """With a write-ahead log, readers go on. A power cut may undo the last sources, which the next run then redoes."""
    _insist(connection, "PRAGMA journal_mode = WAL")
    connection.execute("PRAGMA synchronous = NORMAL")
    connection.execute("PRAGMA wal_autocheckpoint = 8000")


def note_change(connection: sqlite3.Connection, iri: str | None = None) -> None:
    """Of a source, a record or an entity. Without one, anything may have changed, and the index is made anew."""
    row = connection.execute("INSERT INTO changes (iri) VALUES (?)", (iri,)).lastrowid
    connection.execute("DELETE FROM changes WHERE id <= ? - ?", (row, _MOST_CHANGES if iri else 1))


def last_change(connection: sqlite3.Connection) -> str:
    """A name for the present state, which sorts after those of the earlier ones."""
    return str(connection.execute(f"SELECT {_STATE} FROM changes ORDER BY id DESC").fetchone()[0])


def changed_since(connection: sqlite3.Connection, state: str) -> list[str] | None:
    """None if the file never was in that state, or no longer knows all that has changed since."""
    query = f"SELECT {_STATE}, iri FROM changes WHERE id >= ? ORDER BY id"
    rows = connection.execute(query, (int(state.partition("-")[0]),)).fetchall()
    return list(dict.fromkeys(iri for _, iri in rows[1:])) if rows and rows[0][0] == state else None


def _insist(connection: sqlite3.Connection, statement: str) -> None:
    """SQLite's own waiting is deaf to Ctrl-C, and its pauses grow too long to find a gap between a run's sources."""
    deadline = monotonic() + WAIT_SECONDS
    while True:
        try:
            connection.execute(statement)
            return
        except sqlite3.OperationalError as error:
            if _kind(error) != sqlite3.SQLITE_BUSY or monotonic() > deadline:
                raise
        sleep(0.001)


def _kind(error: sqlite3.Error) -> int:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF
