"""A damage track, and how a catalogue writes it: box by box, as in "12 . DR1 * 8 .. W 4"."""

import re
from collections.abc import Iterable, Iterator
from enum import StrEnum
from itertools import pairwise

from msgspec import Struct

from wartable.engine.refusals import Refusal
from wartable.engine.words import counted, quoted

RULE = "silentdeath.track"
NOTATION = "A box is . if empty, a number for drive, DR and a number, * for a critical, W for a weapon or T for stores"

_EMPTY = re.compile(r"[.\-_–—]")
_MARK = re.compile(r"DR(?P<dr>\d{1,2})(?!\d)|(?P<drive>\d{1,2})(?!\d)|(?P<hit>[*WT])|\+")


class Hit(StrEnum):
    """What happens when a box is first marked."""

    CRITICAL = "*"
    WEAPON = "W"  # one is lost
    STORES = "T"  # a torpedo is lost, or other ammunition

    @property
    def label(self) -> str:
        return f"a {self.name.lower()} hit"


class Box(Struct, frozen=True):
    """A drive or a DR holds until its box is marked."""

    drive: int | None = None
    dr: int | None = None
    hit: Hit | None = None

    def __str__(self) -> str:
        marks = (self.drive, None if self.dr is None else f"DR{self.dr}", self.hit)
        return "+".join(str(mark) for mark in marks if mark is not None) or "."


def _words(notation: str) -> list[str]:
    """One for each box."""
    text = re.sub(r"DR\s+", "DR", notation.upper().replace("…", "..."))
    return re.findall(r"[^\s,;]+", _EMPTY.sub(" . ", re.sub(r"\s*\+\s*", "+", text)))


def _box(word: str) -> Box | None:
    found = [(mark.lastgroup, mark[mark.lastgroup]) for mark in _MARK.finditer(word) if mark.lastgroup]
    marks = dict(found)
    if word != "." and (_MARK.sub("", word) or not marks or len(marks) < len(found)):
        return None
    drive, dr = (int(marks[kind]) if kind in marks else None for kind in ("drive", "dr"))
    return Box(drive, dr, Hit(marks["hit"]) if "hit" in marks else None)


def read_track(notation: str) -> tuple[Box, ...]:
    """Of a notation that has no faults."""
    return tuple(filter(None, map(_box, _words(notation))))


def faults_of_track(notation: str, boxes: int) -> Iterator[Refusal]:
    words, track = _words(notation), read_track(notation)
    for number, word in enumerate(words, 1):
        if not _box(word):
            yield Refusal(f"box {number} of the track is {quoted(word)}. {NOTATION}.", RULE)
            return
    if len(track) != boxes:
        yield Refusal(f"the track has {counted(len(track), 'box', 'boxes')}, but Damage boxes says {boxes}.", RULE)
    if not any(box.drive for box in track):
        yield Refusal("the track has no drive. Write each drive as a number, in its box.", RULE)
    for what, ratings in (("drive", [box.drive for box in track]), ("DR", [box.dr for box in track])):
        rated = [(number, rating) for number, rating in enumerate(ratings, 1) if rating is not None]
        for (_, before), (number, rating) in pairwise(rated):
            if rating > before:
                yield Refusal(f"{what} rises from {before} to {rating} at box {number}, but can only fall.", RULE)


def by_boxes_marked(ratings: Iterable[int | None]) -> tuple[int, ...]:
    """For each number of marked boxes, the first rating that is still unmarked. After the last it is 0."""
    standing = [0]
    for rating in reversed(list(ratings)):
        standing.append(standing[-1] if rating is None else rating)
    return tuple(reversed(standing))
