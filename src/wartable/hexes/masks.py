"""Sets of hexes as the bits of a whole number, so that one `&` finds all that a line crosses of some terrain."""

from collections.abc import Iterable
from functools import cache, lru_cache

from msgspec import Struct

from wartable.hexes.arcs import bearing_of
from wartable.hexes.grid import Hex, coordinates, neighbours, span
from wartable.hexes.lines import crossed

Mask = int

_COLUMN = 201  # more half hexes than any column has; odd, so that half of a hex's number is its own


def _bit_at(across: int, down: int) -> int:
    return (across * _COLUMN + down) // 2


@cache
def bit(place: Hex) -> int:
    """Its place in a mask. The same step from any hex changes that by the same amount."""
    return _bit_at(*coordinates(place))


def mask_of(places: Iterable[Hex]) -> Mask:
    return sum({1 << bit(place) for place in places})


def holds(mask: Mask, place: Hex) -> bool:
    return bool(mask >> bit(place) & 1)


@cache
def ring(place: Hex) -> Mask:
    """Its neighbours."""
    return mask_of(neighbours(place))


class Ray(Struct, frozen=True, gc=False):
    """The line between two hexes, and between any other two that lie alike."""

    hexes: int
    bearing: int  # one of 24, in the same arcs as the true one: a multiple of 30 degrees, or halfway between two
    lowest: int
    ways: tuple[Mask, ...]  # those of `lines`, once each is shifted left by `bit(start) + lowest`


def ray(start: Hex, end: Hex) -> Ray:
    (x, y), (end_x, end_y) = coordinates(start), coordinates(end)
    return _ray(end_x - x, end_y - y)


@lru_cache(maxsize=8192)
def _ray(across: int, down: int) -> Ray:
    ways = [[_bit_at(*step) for step in way] for way in crossed(across, down)]
    lowest = min((each for way in ways for each in way), default=0)
    sectors, past = divmod(bearing_of(across, down) % 360, 30)
    masks = tuple(sum(1 << each - lowest for each in way) for way in ways)
    return Ray(span(across, down), 30 * int(sectors) + 15 * bool(past), lowest, masks)
