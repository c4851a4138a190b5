"""Which unit a photo belongs to. An undo can free a key for another, so a photo names its unit's first row too."""

from bisect import bisect_left
from collections.abc import Callable
from typing import Any

from wartable.engine.refusals import Refused
from wartable.referee.referee import Referee
from wartable.store.journal import Journal
from wartable.store.photos import MAX_PHOTOS, MAX_TOTAL_BYTES
from wartable.store.rows import Photo

RULE = "referee.photos"


def photos_at(journal: Journal, seq: int) -> dict[str, Photo]:
    """By key, for the units as they were after a row. A replay shows a photo from its unit's first row on."""
    photos = [photo for photo in journal.photos.all() if photo.since <= seq]
    undone = journal.undone(seq + 1) if photos else set()
    return {photo.unit: photo for photo in photos if photo.since not in undone}


def first_row(journal: Journal, seq: int, is_there: Callable[[int], bool]) -> int:
    """The row that brought in a unit which is there after row `seq`."""
    rewinds, rows = journal.rewinds(seq + 1), []
    while seq >= 0:
        rows.append(seq)
        seq = rewinds[seq].base if seq in rewinds else seq - 1
    rows.reverse()
    first = rows[bisect_left(rows, True, hi=len(rows) - 1, key=is_there)]
    played_again = reversed(rewinds[first].kept) if first in rewinds else ()
    return next((row for row in played_again if is_there(row) and not is_there(row - 1)), first)


def set_photo(referee: Referee[Any], unit: str, since: int, image: bytes) -> None:
    """An empty image removes it."""
    journal = referee.journal
    with journal.database.transaction(write=True):
        if image and not journal.photos.has_room(unit, since, image):
            limit = f"{MAX_PHOTOS:,} photos, and {MAX_TOTAL_BYTES // 10**6} MB of them"
            raise Refused(
                f"A game holds up to {limit}. Remove one first. The organiser can remove those of units that are gone.",
                RULE,
            )
        journal.photos.put(unit, since, journal.seq, image)
