"""Each seat's colour and emblem. The emblem alone tells seats apart, for those who can't by colour."""

from collections.abc import Sequence

from msgspec import Struct

from wartable.engine.colours import COLOURS

EMBLEMS = (
    "disc",
    "square",
    "peak",
    "diamond",
    "star",
    "cross",
    "glass",
    "chevron",
    "ring",
    "bolt",
    "saltire",
    "shield",
)


class SeatStyle(Struct, frozen=True):
    colour: str
    emblem: str


NEUTRAL = SeatStyle("neutral", "whistle")


def seat_styles(seats: Sequence[str]) -> dict[str, SeatStyle]:
    """A seat that is named after a colour gets it."""
    named = [seat.lower() for seat in seats]
    free = [colour for colour in COLOURS if colour not in named]
    dressed = {}
    for seat in seats:
        colour = seat.lower() if seat.lower() in COLOURS else free.pop(0) if free else COLOURS[-1]
        dressed[seat] = SeatStyle(colour, EMBLEMS[COLOURS.index(colour)])
    return dressed
