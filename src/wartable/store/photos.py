"""Photos of miniatures. They lie beside the journal, so they move no game on, and no undo reaches them."""

from collections.abc import Iterable
from hashlib import sha256

import msgspec

from wartable.store.database import Database
from wartable.store.rows import Header, Photo, SavedPhoto

MAX_PHOTOS, MAX_TOTAL_BYTES = 1_000, 20_000_000  # in a game

_TABLE = """CREATE TABLE IF NOT EXISTS photos (
    unit TEXT NOT NULL, since INTEGER NOT NULL, seq INTEGER NOT NULL, digest TEXT NOT NULL,
    checksum TEXT NOT NULL, image BLOB NOT NULL, PRIMARY KEY (unit, since))"""  # with the first photo


def _digest(image: bytes) -> str:
    return sha256(image).hexdigest()


class Photos:
    """A removal leaves a row without an image until the next change, to tell when it was."""

    def __init__(self, database: Database, header: Header) -> None:
        self._database, self._header = database, header

    def _select(self, columns: str, where: str = "length(image)", *values: object) -> list[tuple[object, ...]]:
        with self._database.transaction() as sql:
            if not sql.execute("SELECT 1 FROM sqlite_master WHERE name = 'photos'").fetchone():
                return []
            return sql.execute(f"SELECT {columns} FROM photos WHERE {where} ORDER BY unit, since", values).fetchall()

    def all(self) -> list[Photo]:
        with self._database.transaction():
            return msgspec.convert(self._select("unit, since, seq, digest"), list[Photo])

    def saved(self) -> list[SavedPhoto]:
        with self._database.transaction():
            rows = msgspec.convert(self._select("checksum, image"), list[tuple[str, bytes]])
            return [SavedPhoto(photo, *row) for photo, row in zip(self.all(), rows, strict=True)]

    def image(self, digest: str) -> bytes | None:
        """None if there is no such photo, or it is damaged."""
        found = (image for (image,) in self._select("image", "length(image) AND digest = ?", digest))
        return next((image for image in found if isinstance(image, bytes) and _digest(image) == digest), None)

    def changed_at(self, seq: int) -> bool:
        return bool(self._select("1", "seq = ?", seq))

    def has_room(self, unit: str, since: int, image: bytes) -> bool:
        others = self._select("length(image)", "length(image) AND NOT (unit = ? AND since = ?)", unit, since)
        return _fit([len(image), *(size for (size,) in msgspec.convert(others, list[tuple[int]]))])

    def put(self, unit: str, since: int, seq: int, image: bytes) -> None:
        """An empty image removes the unit's photo."""
        photo = Photo(unit, since, seq, _digest(image))
        self.add_saved([SavedPhoto(photo, photo.checksum_after(self._header.checksum), image)])

    def add_saved(self, photos: Iterable[SavedPhoto]) -> None:
        with self._database.transaction(write=True) as sql:
            for each in photos:
                sql.execute(_TABLE)
                sql.execute("DELETE FROM photos WHERE NOT length(image)")
                row = [*msgspec.structs.astuple(each.photo), each.checksum, each.image]
                sql.execute("INSERT OR REPLACE INTO photos VALUES (?, ?, ?, ?, ?, ?)", row)

    def check(self, photos: list[SavedPhoto], last_row: int) -> None:
        if not _fit([len(each.image) for each in photos]):
            raise self._database.damaged("it has more photos than a game may")
        for number, each in enumerate(photos, 1):
            photo = each.photo
            if (each.checksum, photo.digest) != (photo.checksum_after(self._header.checksum), _digest(each.image)):
                raise self._database.damaged(f"photo {number} doesn't match its checksum")
            if not 0 <= photo.since <= photo.seq <= last_row:
                raise self._database.damaged(f"photo {number} names a row that the journal doesn't have")


def _fit(sizes: list[int]) -> bool:
    return len(sizes) <= MAX_PHOTOS and sum(sizes) <= MAX_TOTAL_BYTES
