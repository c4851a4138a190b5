"""Scenes: zones, the borders between them, and aspects."""

from functools import cache, lru_cache
from typing import Annotated, Literal

from msgspec import Meta, Struct

from wartable.engine.hops import hops_from
from wartable.engine.parsing import Name, parse
from wartable.engine.reference import shipped_toml
from wartable.engine.refusals import Refusal, did_you_mean
from wartable.engine.words import listed
from wartable_games.mechops.rules.cards import Aspects
from wartable_games.mechops.rules.tables import PACKAGE

RULE = "mechops.ruling.3"
COLUMNS, ROWS, MAX_ZONES = 4, 6, 12

Terrain = Literal["open", "woods", "hill", "water", "urban", "rough"]


class Zone(Struct, frozen=True, forbid_unknown_fields=True):
    name: Name
    aspects: Aspects = ()
    starting_aspects: Aspects = ()  # for the units that start here
    # Only for the screen:
    terrain: Terrain = "open"
    column: Annotated[int, Meta(ge=1, le=COLUMNS)] | None = None
    row: Annotated[int, Meta(ge=1, le=ROWS)] | None = None


class Scene(Struct, frozen=True, cache_hash=True, forbid_unknown_fields=True):
    name: Name
    zones: Annotated[tuple[Zone, ...], Meta(min_length=1, max_length=MAX_ZONES)]
    borders: Annotated[tuple[tuple[str, str], ...], Meta(max_length=MAX_ZONES**2)] = ()
    aspects: Aspects = ()
    starts: Annotated[tuple[str, ...], Meta(max_length=MAX_ZONES)] = ()

    def start_for(self, side: int) -> str:
        """The scene's starts in order; then its first zone, its last, and the rest."""
        if side < len(self.starts):
            return self.starts[side]
        names = [zone.name for zone in self.zones]
        others = [name for name in dict.fromkeys([names[0], names[-1], *names]) if name not in self.starts]
        order = [*self.starts, *others]
        return order[side % len(order)]


@lru_cache(maxsize=64)
def why_not_a_scene(scene: Scene) -> Refusal | None:
    names = [zone.name for zone in scene.zones]
    spots = [(zone.column, zone.row) for zone in scene.zones]
    for number, zone in enumerate(scene.zones):
        if zone.name in names[:number]:
            return Refusal(f"The scene has two zones called {zone.name}.", RULE)
        if zone.column and zone.row and spots[number] in spots[:number]:
            return Refusal(f"{zone.name} has the same column and row as {names[spots.index(spots[number])]}.", RULE)
    for name in (*scene.starts, *(name for border in scene.borders for name in border)):
        if name not in names:
            return Refusal(f"The scene names {name[:80]}, which is none of its zones.{did_you_mean(name, names)}", RULE)
    if cut_off := [name for name in names if name not in distances(scene)[names[0]]]:
        return Refusal(f"No borders lead from {names[0]} to {listed(cut_off)}.", RULE)
    return None


@lru_cache(maxsize=64)
def distances(scene: Scene) -> dict[str, dict[str, int]]:
    """The shortest path between every two zones."""
    neighbours: dict[str, list[str]] = {zone.name: [] for zone in scene.zones}
    for one, other in scene.borders:
        neighbours[one].append(other)
        neighbours[other].append(one)
    return {start: hops_from([start], neighbours.__getitem__) for start in neighbours}


@cache
def shipped_scenes() -> dict[str, Scene]:
    scenes = parse(shipped_toml(PACKAGE, "scenes.toml")["scene"], list[Scene], "The scenes", "mechops.ruling.18")
    return {scene.name: scene for scene in scenes}
