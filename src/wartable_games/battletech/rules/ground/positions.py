"""Units on a board: how high each stands, and which may share a hex."""

from math import inf

from wartable.engine.refusals import Refusal
from wartable.hexes.grid import Hex, distance
from wartable_games.battletech.rules.ground.boards import Board, Terrain
from wartable_games.battletech.rules.ground.terrain_costs import level_in
from wartable_games.battletech.rules.state import Battle, Place, Unit
from wartable_games.battletech.rules.terms import Mover
from wartable_games.battletech.rules.units.designs import Design

STACKING = "battletech.stacking"
FRIENDS_IN_A_HEX = 2
FLOATING = ("hover", "naval", "vtol")


def board_of(battle: Battle) -> Board:
    assert battle.board
    return battle.board


def whereabouts(battle: Battle, unit: Unit) -> Place:
    """Of a unit that is on the board, and isn't hidden from whoever asks."""
    place = unit.place or battle.place_of(unit)
    assert place
    return place


def wading(board: Board, design: Design, where: Hex) -> int:
    depth = board.terrain[where].wading
    return depth if depth and design.mover not in FLOATING else 0


def level(board: Board, mover: Mover, place: Place) -> int:
    """Of its feet."""
    return level_over(board[place.hex], mover, place.elevation)


def level_over(terrain: Terrain, mover: Mover, elevation: int) -> int:
    return terrain.surface + elevation if mover == "vtol" else level_in(terrain, mover)


def arriving(board: Board, design: Design, where: Hex, facing: int) -> Place:
    """A VTOL flies just above whatever is there."""
    terrain = board[where]
    return Place(where, facing, level_in(terrain, "vtol") - terrain.surface if design.kind == "vtol" else 0)


def put(battle: Battle, unit: Unit, place: Place) -> None:
    """A squad that swarms it goes along, unless it has made a move of its own."""
    unit.place, unit.depth = place, wading(board_of(battle), unit.design, place.hex)
    for squad in battle.rosters[unit.seat].enemies:
        if squad.swarming == unit.name and squad.status == "fighting" and squad.turn.moved == "still":
            squad.place, squad.depth = place, unit.depth


def take_off(unit: Unit) -> None:
    unit.status, unit.place, unit.depth = "withdrawn", None, 0


def others_in(battle: Battle, unit: Unit, where: Hex) -> list[Unit]:
    """With the hidden units of its own side, and no others."""
    found = []
    for other in battle.units.values():
        place = other.place or (battle.sealed and _hideout_known_to(battle, unit, other))
        if place and place.hex == where and other is not unit and other.status == "fighting":
            found.append(other)
    return found


def _hideout_known_to(battle: Battle, unit: Unit, other: Unit) -> Place | None:
    return battle.place_of(other) if other.seat in battle.force_of(unit.seat).seats else None


def in_the_way(battle: Battle, unit: Unit, place: Place) -> Unit | None:
    """A hex holds one 'Mech, and two units of each side. Those at another elevation don't count."""
    friends = 0
    for other in others_in(battle, unit, place.hex):
        if other.swarming or whereabouts(battle, other).elevation != place.elevation:
            continue
        friends += not battle.are_enemies(unit.seat, other.seat)
        if friends >= FRIENDS_IN_A_HEX or unit.design.kind == other.design.kind == "mech":
            return other
    return None


def why_no_room(battle: Battle, unit: Unit, place: Place) -> Refusal | None:
    other = in_the_way(battle, unit, place)
    return Refusal(f"{unit.name} has no room in {place.hex}, where {other.name} is.", STACKING) if other else None


def enemies_seen(battle: Battle, unit: Unit) -> list[tuple[Unit, Place]]:
    enemies = battle.rosters[unit.seat].enemies
    return [(other, other.place) for other in enemies if other.place and other.status == "fighting"]


def barred(battle: Battle, unit: Unit) -> list[Hex]:
    """The hexes that it can't even pass through: for a 'Mech, those of enemy 'Mechs."""
    return [place.hex for other, place in enemies_seen(battle, unit) if other.design.kind == unit.design.kind == "mech"]


def nearest_enemy(battle: Battle, unit: Unit, where: Hex) -> Hex | None:
    nearest, least = None, inf
    for other in battle.rosters[unit.seat].enemies:
        if other.status == "fighting" and other.place and (hexes := distance(where, other.place.hex)) < least:
            nearest, least = other.place.hex, hexes
    return nearest
