"""Mapsheets from a seed. What each kind holds is in mapsheets.toml."""

from collections.abc import Sequence
from functools import cache, lru_cache
from math import ceil
from typing import Annotated, Literal, get_args

import msgspec
from msgspec import Meta, Struct

from wartable.engine.reference import shipped_toml
from wartable.engine.refusals import Refused
from wartable.engine.words import listed
from wartable.hexes.grid import LONGEST_SIDE
from wartable_games.battletech.rules.ground.boards import Board, Landscape, joined
from wartable_games.battletech.rules.ground.landscaping import Draft, Feature, Route
from wartable_games.battletech.rules.terms import PACKAGE

Site = Literal[
    "open_country",
    "base",
    "small_city",
    "large_city",
    "industrial_complex",
    "produce_field",
    "mine",
    "river_crossing",
    "mountain_pass",
    "hpg",
]
SITES: tuple[Site, ...] = get_args(Site)
LANDSCAPES: tuple[Landscape, ...] = get_args(Landscape)
RULE, MOST_SHEETS = "battletech.mapsheets", 4
UNITS_A_SHEET = 4  # in a battle on its own; a campaign brings its own count


class Mapsheets(Struct, frozen=True, forbid_unknown_fields=True):
    """The map, as a setup gives it: the group's own boards, or else sheets to generate."""

    site: Site = "open_country"
    terrain: Landscape = "plains"
    seed: Annotated[int, Meta(ge=0, le=2**53)] = 1
    sheets: Annotated[int, Meta(ge=1, le=MOST_SHEETS)] | None = None  # by default, by the number of units
    boards: Annotated[tuple[Board, ...], Meta(max_length=MOST_SHEETS)] = ()

    def board(self, units: int) -> Board:
        if self.boards:
            return laid_out(self.boards)
        return battlefield(self.site, self.terrain, self.seed, self.sheets or sheets_for(units))


class Plan(Struct, frozen=True, forbid_unknown_fields=True):
    title: str = ""
    beside: str = "roadside"
    river: Route | None = None
    roads: tuple[Route, ...] = ()
    features: tuple[Feature, ...] = ()


class Tables(Struct, frozen=True, forbid_unknown_fields=True):
    kinds: dict[str, Plan]
    landscapes: dict[Landscape, tuple[Feature, ...]]


@cache
def tables() -> Tables:
    return msgspec.convert(shipped_toml(PACKAGE, "mapsheets.toml"), Tables)


def sheets_for(units: int) -> int:
    return min(ceil(units / UNITS_A_SHEET), MOST_SHEETS) or 1


@lru_cache(maxsize=64)
def generate(kind: str, terrain: Landscape, seed: int) -> Board:
    """One sheet. A wheeled vehicle can drive from any open hex on its rim to any other."""
    plan, draft = tables().kinds[kind], Draft(seed)
    if plan.river:
        draft.add_river(plan.river)
    for road in plan.roads:
        draft.add_road(road)
    for feature in plan.features:
        draft.add(feature)
    draft.reserve_what_is_built()
    for feature in tables().landscapes[terrain]:
        draft.add(feature)
    return draft.finished(terrain)


@lru_cache(maxsize=64)
def battlefield(site: Site, terrain: Landscape, seed: int, sheets: int) -> Board:
    """The site's sheet, and up to three of the land around it. A seed gives the same site, whatever their number."""
    kinds = tables().kinds
    beside = kinds[site].beside

    def sheet(kind: str, number: int) -> Board:
        return generate(kind, terrain, seed * 8 + number)

    def below(kind: str) -> str:
        return "approach" if any("south" in road.through for road in kinds[kind].roads) else "wilds"

    row = [sheet(site, 0), sheet(beside, 1)][:sheets]
    if sheets == 3:
        return laid_out([sheet(beside, 2), *row])
    return laid_out([*row, sheet(below(site), 3), sheet(below(beside), 4)] if sheets == MOST_SHEETS else row)


def laid_out(sheets: Sequence[Board]) -> Board:
    """From west to east, or four in a square."""
    first, rows = sheets[0], [sheets[:2], sheets[2:]] if len(sheets) == MOST_SHEETS else [sheets]
    if len(sizes := dict.fromkeys(f"{each.width} by {each.height}" for each in sheets)) > 1:
        raise Refused(f"Boards that are joined must be of one size, and these are {listed(list(sizes))}.", RULE)
    if len(sheets) > 1 and first.width % 2:
        raise Refused(f"Boards that are joined need an even number of columns, not {first.width}.", RULE)
    if max(first.width * len(rows[0]), first.height * len(rows)) > LONGEST_SIDE:
        raise Refused(f"Joined, these boards would be more than {LONGEST_SIDE} hexes across.", RULE)
    return joined(rows)
