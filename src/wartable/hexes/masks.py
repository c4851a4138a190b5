"""Sets of hexes as the bits of a whole number, so that one `&` finds all that a line crosses of some terrain."""

from collections.abc import Iterable
from functools import cache

from msgspec import Struct

from wartable.hexes.arcs import bearing_of
from wartable.hexes.grid import Hex, coordinates, neighbours, numbers, offset_of, spans
from wartable.hexes.lines import crossed
from wartable.hexes.memo import Memo

Mask = int

_HALF_HEXES = 201  # more than any column has; odd, so that no two hexes share a bit


def _bit_at(across: int, down: int) -> int:
    return (across * _HALF_HEXES + down) // 2


@Memo
def bits(place: Hex) -> int:
    """Its place in a mask. The same step from any hex changes that by the same amount."""
    return _bit_at(*coordinates(place))


def mask_of(places: Iterable[Hex]) -> Mask:
    return sum({1 << bits[place] for place in places})


def holds(mask: Mask, place: Hex) -> bool:
    return bool(mask >> bits[place] & 1)


@cache
def ring(place: Hex) -> Mask:
    """Its neighbours."""
    return mask_of(neighbours(place))


class Ray(Struct, frozen=True, gc=False):
    """The line between two hexes, and between any other two that lie alike."""

    hexes: int
    bearing: int  # one of 24, in the same arcs as the true one: a multiple of 30 degrees, or halfway between two
    lowest: int
    ways: tuple[Mask, ...]  # those of `lines`, once each is shifted left by `bits[start] + lowest`


def ray(start: Hex, end: Hex) -> Ray:
    return _rays[numbers[end] - numbers[start]]


@Memo
def _rays(difference: int) -> Ray:
    across, down = offset_of(difference)
    ways = [[_bit_at(*step) for step in way] for way in crossed(across, down)]
    lowest = min((each for way in ways for each in way), default=0)
    sectors, past = divmod(bearing_of(across, down) % 360, 30)
    masks = tuple(sum(1 << each - lowest for each in way) for way in ways)
    return Ray(spans[difference], 30 * int(sectors) + 15 * bool(past), lowest, masks)
