"""The journal: an append-only list of rows, each with the state after it."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Self

import msgspec
from msgspec.structs import replace

from wartable.store import states
from wartable.store.database import Database
from wartable.store.photos import Photos
from wartable.store.rows import Entry, Header, LogLine, Rewound, Row, SavedRow
from wartable.store.talk import Talk

MAX_SWELLING = 4_000  # of all the states, against the file; room for states of 2 MB in every row

_ENTRIES, _LINES = msgspec.json.Decoder(Entry), msgspec.json.Decoder(LogLine)


# In a damaged file, any column may come back empty.
def _read_entry(text: bytes | None) -> Entry:
    return _ENTRIES.decode(text or b"")


def _read_line(text: bytes | None) -> LogLine:
    return _LINES.decode(text or b"")


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class Journal:
    def __init__(self, database: Database) -> None:
        self.database = database
        self._last_used: tuple[str | None, bytes] = None, b""  # a row's checksum, and its state
        with database.closed_on_error(), database.transaction():
            self.header = msgspec.json.decode(self._value("SELECT CAST(header AS BLOB) FROM game"), type=Header)
        self.talk, self.photos = Talk(database, self.header), Photos(database, self.header)

    @classmethod
    def open(cls, path: Path) -> Self:
        return cls(Database(path))

    @classmethod
    def in_memory(cls, header: Header) -> Self:
        database = Database(None)
        with database.transaction(write=True) as sql:
            sql.execute("INSERT INTO game VALUES (?, -1)", [_json(header)])
        return cls(database)

    @classmethod
    def beginning(cls, header: Header, first: Row, setup: bytes) -> Self:
        """A new game's, in memory."""
        journal = cls.in_memory(replace(header, setup=states.compress(setup, first.state)))
        journal.append(first)
        return journal

    def setup(self) -> bytes:
        """Empty, if the game was saved without it."""
        first = self.state(0)
        with self.reading_state(0):
            return self.header.setup and states.decompress(self.header.setup, first)

    def _value(self, query: str, seq: int | None = None) -> Any:
        with self.database.transaction() as sql:
            found = sql.execute(query, [] if seq is None else [seq]).fetchone()
        if found is None or found[0] is None:
            raise self.database.damaged("its header is missing" if seq is None else f"row {seq} is missing")
        return found[0]

    @property
    def seq(self) -> int:
        return int(self._value("SELECT CAST(seq AS INTEGER) FROM game"))

    def append(self, row: Row) -> None:
        with self.database.transaction(write=True):
            if self.database.format == 1:
                compressed = states.compress_format_1(row.state)
            else:
                compressed = states.compress(row.state, self._base(row.entry.seq))
            self._last_used = self.append_saved(SavedRow(row.entry, row.lines, compressed)), row.state

    def append_saved(self, row: SavedRow) -> str:
        """Returns the row's checksum."""
        entry = row.entry
        with self.database.transaction(write=True) as sql:
            checksum = row.checksum_after(self._checksum(entry.seq - 1))
            sql.execute(
                "INSERT INTO journal VALUES (?, ?, ?, ?, ?, ?)",
                [entry.seq, entry.kind, entry.key, _json(entry), checksum, row.state],
            )
            sql.executemany(
                "INSERT INTO lines VALUES (?, ?, ?, ?)",
                [(entry.seq, number, line.topic, _json(line)) for number, line in enumerate(row.lines)],
            )
            sql.execute("UPDATE game SET seq = ?", [entry.seq])
        return checksum

    def _checksum(self, seq: int) -> str:
        if seq < 0:
            return self.header.checksum
        return str(self._value("SELECT checksum FROM journal WHERE seq = ?", seq))

    def entry(self, seq: int) -> Entry:
        with self.database.transaction():
            return _read_entry(self._value("SELECT CAST(entry AS BLOB) FROM journal WHERE seq = ?", seq))

    def row(self, seq: int) -> SavedRow:
        """A row, checked against its checksum."""
        with self.database.transaction() as sql:
            found = sql.execute("SELECT CAST(line AS BLOB) FROM lines WHERE seq = ? ORDER BY number", [seq])
            lines = [_read_line(line) for (line,) in found]
            row = SavedRow(self.entry(seq), lines, self._compressed(seq))
            checksum = self._checksum(seq)
            if checksum != row.checksum_after(self._checksum(seq - 1)):
                raise self.database.damaged(f"row {seq} doesn't match its checksum")
        return replace(row, checksum=checksum)

    def rows(self) -> Iterator[SavedRow]:
        return map(self.row, range(self.seq + 1))

    def state(self, seq: int) -> bytes:
        """The state after a row, which is checked against its checksum."""
        with self.database.transaction():
            return self._state(seq, self.row(seq).checksum)

    def _state(self, seq: int, checksum: str) -> bytes:
        if self._last_used[0] != checksum:  # not by number, which a write that was rolled back gives up
            with self.reading_state(seq):
                if self.database.format == 1:
                    self._last_used = checksum, states.decompress_format_1(self._compressed(seq))
                else:
                    self._last_used = checksum, states.decompress(self._compressed(seq), self._base(seq))
        return self._last_used[1]

    def _base(self, seq: int) -> bytes:
        base = states.base_of(seq)
        return b"" if base is None else self._state(base, self._checksum(base))

    def _compressed(self, seq: int) -> bytes:
        return bytes(self._value("SELECT CAST(state AS BLOB) FROM journal WHERE seq = ?", seq))

    @contextmanager
    def reading_state(self, seq: int) -> Iterator[None]:
        try:
            yield
        except (states.Unreadable, msgspec.DecodeError, RecursionError) as error:
            raise self.database.damaged(f"row {seq} has a state that can't be read ({error})") from None

    def state_sizes(self) -> list[int]:
        """Without unpacking any, and so not for format 1."""
        sizes = []
        with self.database.transaction() as sql:
            for seq, compressed in sql.execute("SELECT seq, CAST(state AS BLOB) FROM journal"):
                with self.reading_state(seq):
                    sizes.append(states.size_of(compressed or b""))
        return sizes

    def seq_of(self, key: str) -> int | None:
        with self.database.transaction() as sql:
            found = sql.execute("SELECT seq FROM journal WHERE key = ?", [key]).fetchone()
        return found[0] if found else None

    def rewinds(self, before: int) -> dict[int, Rewound]:
        """What each undo before that row did, by its own row."""
        with self.database.transaction() as sql:
            found = sql.execute("SELECT CAST(entry AS BLOB) FROM journal WHERE kind = 'undo' AND seq < ?", [before])
            entries = [_read_entry(text) for (text,) in found]
        return {entry.seq: entry.rewound for entry in entries if entry.rewound}

    def undone(self, before: int) -> set[int]:
        """The rows that had been taken back before row `before`."""
        return {seq for rewound in self.rewinds(before).values() for seq in rewound.undone}

    def lines(
        self, reader: str | None, before: int, at_least: int | None, after: int = -1
    ) -> list[tuple[int, LogLine]]:
        """The last lines between two rows that `reader` may see, oldest first, in whole rows."""
        query = "SELECT seq, CAST(line AS BLOB) FROM lines WHERE seq < ? AND seq > ? ORDER BY seq DESC, number DESC"
        found: list[tuple[int, LogLine]] = []
        with self.database.transaction() as sql, closing(sql.execute(query, [before, after])) as cursor:
            for seq, text in cursor:
                if at_least and len(found) >= at_least and seq != found[-1][0]:
                    break
                line = _read_line(text)
                if line.is_for(reader):
                    found.append((seq, line))
        return found[::-1]

    def next_told(self, reader: str | None, after: int) -> int | None:
        """The first row after this one with a line that `reader` may see."""
        query = "SELECT seq, CAST(line AS BLOB) FROM lines WHERE seq > ? ORDER BY seq"
        with self.database.transaction() as sql, closing(sql.execute(query, [after])) as cursor:
            return next((seq for seq, text in cursor if _read_line(text).is_for(reader)), None)

    def on_topic(self, topic: str) -> list[tuple[int, LogLine]]:
        query = "SELECT seq, CAST(line AS BLOB) FROM lines WHERE topic = ? AND topic != '' ORDER BY seq, number"
        with self.database.transaction() as sql:
            return [(seq, _read_line(text)) for seq, text in sql.execute(query, [topic])]

    def last_on_topics(self, topics: Sequence[str], before: int, most: int) -> list[tuple[int, LogLine]]:
        """The last lines on any of these topics, oldest first."""
        query = (
            "SELECT seq, number, CAST(line AS BLOB) FROM lines WHERE topic = ? AND topic != '' AND seq < ?"
            " ORDER BY seq DESC, number DESC LIMIT ?"
        )
        with self.database.transaction() as sql:
            found = sorted(row for topic in topics for row in sql.execute(query, [topic, before, most]))
        return [(seq, _read_line(text)) for seq, _, text in found[-most:]]

    def check_structure(self) -> None:
        """Check what the rows' checksums don't cover."""
        with self.database.transaction() as sql:
            if (verdict := sql.execute("PRAGMA integrity_check(1)").fetchone()[0]) != "ok":
                raise self.database.damaged(" ".join(verdict.split()))
            ends = sql.execute("SELECT min(seq), max(seq) FROM (SELECT seq FROM journal UNION SELECT seq FROM lines)")
            if ends.fetchone() != (0, self.seq):
                raise self.database.damaged(f"its journal should run from row 0 to row {self.seq}")
            if self.database.format > 1 and sum(self.state_sizes()) > MAX_SWELLING * self.database.size():
                raise self.database.damaged(f"it unpacks to more than {MAX_SWELLING:,} times its size")
            for seq, kind, key, text in sql.execute("SELECT seq, kind, key, CAST(entry AS BLOB) FROM journal"):
                entry = _read_entry(text)
                if (seq, kind, key) != (entry.seq, entry.kind, entry.key):
                    raise self.database.damaged(f"row {seq} contradicts itself")
                if entry.rewound and not all(0 <= s < seq for s in (entry.rewound.base, *entry.rewound.kept)):
                    raise self.database.damaged(f"row {seq} goes back to a row that isn't before it")
            for seq, topic, text in sql.execute("SELECT seq, topic, CAST(line AS BLOB) FROM lines"):
                if topic != _read_line(text).topic:
                    raise self.database.damaged(f"a log line of row {seq} contradicts itself")
