"""What it costs each kind of unit to enter a hex, and where it can't go."""

from msgspec import Struct

from wartable.engine.words import counted, spaced
from wartable.hexes.grid import opposite
from wartable_games.battletech.rules.ground.boards import Ground, Terrain
from wartable_games.battletech.rules.tables import Movement, Tables
from wartable_games.battletech.rules.terms import Mover

FLYING_HEIGHT = 1  # a VTOL keeps this far above the ground, the treetops and the roofs


class Mobility(Struct, frozen=True):
    name: str
    climbs: int  # the most levels in a step
    level_mp: int
    barred: tuple[Ground, ...] = ()


MOVERS: dict[Mover, Mobility] = {
    "biped": Mobility("A 'Mech", 2, 1),
    "quad": Mobility("A 'Mech", 2, 1),
    "protomech": Mobility("A ProtoMech", 1, 1),
    "battle_armor": Mobility("Battle armor", 1, 2, ("water",)),
    "tracked": Mobility("A tracked vehicle", 1, 2, ("heavy_woods", "water")),
    "wheeled": Mobility("A wheeled vehicle", 1, 2, ("light_woods", "heavy_woods", "rough", "rubble", "water")),
    "hover": Mobility("A hovercraft", 1, 2, ("light_woods", "heavy_woods")),
    "naval": Mobility("A boat", 0, 0),
    "vtol": Mobility("A VTOL", 1000, 1),
}
WADERS = ("biped", "quad", "protomech")


def level_in(terrain: Terrain, mover: Mover) -> int:
    """The level on which it stands there, or at which it flies."""
    if mover == "vtol":
        return terrain.top + FLYING_HEIGHT
    if mover == "naval":
        return terrain.level
    return terrain.surface if mover == "hover" else terrain.floor


def is_paved(terrain: Terrain) -> bool:
    return terrain.ground == "pavement" or terrain.bridge is not None or bool(terrain.road and not terrain.depth)


def keeps_to_pavement(here: Terrain, there: Terrain, direction: int) -> bool:
    """Whether the step ends on pavement or a bridge, or follows a road."""
    if there.ground == "pavement" or there.bridge is not None:
        return True
    by_road = here.has_road(direction) or here.ground == "pavement"
    return by_road and there.has_road(opposite(direction)) and not there.depth


def why_barred(terrain: Terrain, mover: Mover, *, by_road: bool = False) -> str | None:
    """Why it can't be in such a hex."""
    name, ground = MOVERS[mover].name, terrain.ground
    if mover == "vtol":
        return None
    if mover == "naval":
        return None if terrain.depth else f"{name} can't leave the water"
    if ground == "building":
        return "Buildings can't be entered"
    if by_road or terrain.bridge is not None or (ground == "water" and not terrain.depth):
        return None
    return f"{name} can't enter {spaced(ground)}" if ground in MOVERS[mover].barred else None


def entry_cost(
    tables: Tables,
    here: Terrain,
    there: Terrain,
    direction: int,
    mover: Mover,
    *,
    backward: bool = False,
    running: bool = False,
) -> int | str:
    """The MP for a step into the next hex, or why it can't be taken."""
    mobility, paved = MOVERS[mover], keeps_to_pavement(here, there, direction)
    levels = abs(level_in(there, mover) - level_in(here, mover))
    if reason := why_barred(there, mover, by_road=paved):
        return reason
    if levels > mobility.climbs:
        return f"{mobility.name} can't go up or down {counted(levels, 'level')} in one step"
    if backward and running:
        return "No unit can back up at a run"
    if backward and levels and mover != "vtol":
        return "No unit can change level while backing up"
    if running and there.wading and mover in WADERS:
        return f"{mobility.name} can't run into water"
    return 1 + levels * mobility.level_mp + (0 if paved else _terrain_mp(tables.movement, there, mover))


def _terrain_mp(costs: Movement, terrain: Terrain, mover: Mover) -> int:
    if mover == "vtol":
        return 0
    if terrain.wading and mover in WADERS:
        return costs.shallow_water if terrain.wading == 1 else costs.deep_water
    return max(0, costs.terrain.get(terrain.ground, 0) - (mover == "battle_armor" and terrain.is_wooded))
