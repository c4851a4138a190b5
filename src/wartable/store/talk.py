"""Table talk. It lies beside the journal, so it moves no game on, and no undo reaches it."""

import msgspec
from msgspec.structs import replace

from wartable.store.database import Database
from wartable.store.rows import Header, Remark

_TABLE = "CREATE TABLE IF NOT EXISTS talk (number INTEGER PRIMARY KEY, remark TEXT NOT NULL)"  # with the first remark


class Talk:
    def __init__(self, database: Database, header: Header) -> None:
        self._database, self._header = database, header
        self._remarks: list[Remark] = []  # those read so far; a remark never changes

    def all(self) -> list[Remark]:
        """Oldest first, with every side's."""
        query = "SELECT CAST(remark AS BLOB) FROM talk WHERE number >= ? ORDER BY number"
        with self._database.transaction() as sql:
            if sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'talk'").fetchone():
                found = sql.execute(query, [len(self._remarks)])
                self._remarks += [msgspec.json.decode(text or b"", type=Remark) for (text,) in found]
            return list(self._remarks)

    def heard_by(self, reader: str | None) -> list[Remark]:
        return [remark for remark in self.all() if remark.is_for(reader)]

    def add(self, remark: Remark) -> None:
        with self._database.transaction(write=True):
            earlier = self.all()
            previous = earlier[-1].checksum if earlier else self._header.checksum
            self.add_saved([replace(remark, checksum=remark.checksum_after(previous))])

    def add_saved(self, remarks: list[Remark]) -> None:
        with self._database.transaction(write=True) as sql:
            for number, remark in enumerate(remarks, len(self.all())):
                sql.execute(_TABLE)
                sql.execute("INSERT INTO talk VALUES (?, ?)", [number, msgspec.json.encode(remark).decode()])

    def check(self) -> None:
        with self._database.transaction():
            self._remarks = []
            remarks = self.all()
        previous = self._header.checksum
        for number, remark in enumerate(remarks, 1):
            if remark.checksum != remark.checksum_after(previous):
                raise self._database.damaged(f"remark {number} of its table talk doesn't match its checksum")
            previous = remark.checksum
