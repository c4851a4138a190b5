"""Setting up on a board: the defender first, anywhere, and then each attacker along its home edge."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import islice, takewhile
from math import dist
from typing import ClassVar

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.state import seen_by
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable.hexes.grid import COMPASS, Facing, Hex, centre, distance
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.ground.positions import board_of
from wartable_games.battletech.rules.ground.terrain_costs import why_barred
from wartable_games.battletech.rules.moving import hiding
from wartable_games.battletech.rules.state import Battle, Place, Unit
from wartable_games.battletech.rules.terms import Edge
from wartable_games.battletech.rules.turn import why_not_theirs

RULE = "battletech.ruling.8"
INWARD: dict[Edge, int] = {"north": 3, "east": 5, "south": 0, "west": 2}  # facings
SUGGESTED = 4  # hexes, among a unit's choices


def yet_to_deploy(battle: Battle) -> list[Unit]:
    """The units of the side that is setting up."""
    for side in range(len(battle.forces)) if battle.board else ():
        if left := [u for u in battle.rosters[side].units if not (u.place or u.hidden) and u.status == "fighting"]:
            return left
    return []


def seats_to_set_up(battle: Battle) -> list[str]:
    if not battle.board:
        return hiding.seats_to_hide(battle)
    return list(dict.fromkeys(unit.seat for unit in yet_to_deploy(battle)))


def defends(battle: Battle, seat: str) -> bool:
    return seat in battle.forces[0].seats


def why_cant_stand_in(battle: Battle, unit: Unit, place: Place) -> Refusal | None:
    board = board_of(battle)
    if place.hex not in board:
        return Refusal(f"The map has no hex {place.hex}.", RULE)
    if reason := why_barred(board[place.hex], unit.design.mover):
        return Refusal(f"{reason}, so {unit.name} can't be in {place.hex}.", RULE)
    return positions.why_no_room(battle, unit, place)


@lru_cache(maxsize=64)
def _by_preference(board: Board, edge: Edge, defending: bool) -> list[Hex]:
    """Along the home edge or, for a defender, a third of the way across; and there, dry and near the middle."""
    across = max(board.hexes_from(edge, where) for where in board.hexes)
    wanted = across // 3 if defending else 0
    middle = [each / 2 for each in centre(board.hexes[-1])]
    return sorted(
        board.hexes,
        key=lambda at: (abs(board.hexes_from(edge, at) - wanted), board[at].wading, round(dist(centre(at), middle), 6)),
    )


def _free_places(battle: Battle, unit: Unit) -> Iterator[Place]:
    board, edge = board_of(battle), battle.force_of(unit.seat).edge
    for where in _by_preference(board, edge, defends(battle, unit.seat)):
        place = positions.arriving(board, unit.design, where, INWARD[edge])
        if not why_cant_stand_in(battle, unit, place):
            yield place


def _rows_open(battle: Battle, unit: Unit) -> int:
    """How far from its edge an attacker may be: 0, unless the edge is full or impassable."""
    first = next(_free_places(battle, unit), None)
    return board_of(battle).hexes_from(battle.force_of(unit.seat).edge, first.hex) if first else 0


def places_for(battle: Battle, unit: Unit) -> Iterator[Place]:
    """Everywhere that a unit may be set up, facing inward. The referee's own choice is first."""
    if defends(battle, unit.seat):
        return _free_places(battle, unit)
    board, edge, rows = board_of(battle), battle.force_of(unit.seat).edge, _rows_open(battle, unit)
    return takewhile(lambda place: board.hexes_from(edge, place.hex) <= rows, _free_places(battle, unit))


def hidings_left(battle: Battle, seat: str) -> int:
    force = battle.force_of(seat)
    hidden = sum(unit.hidden for unit in hiding.units_of(battle, force))
    return hiding.most_hidden(battle, force) - hidden if force.may_hide else 0


class Deploy(Order[Battle]):
    hides: ClassVar[bool] = False

    unit: str
    hex: Hex
    facing: Facing | None = None  # by default, away from its home edge

    def place(self, battle: Battle) -> Place:
        unit, board = battle.units[self.unit], board_of(battle)
        facing = INWARD[battle.force_of(unit.seat).edge] if self.facing is None else self.facing
        return positions.arriving(board, unit.design, self.hex, facing) if self.hex in board else Place(self.hex)

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if state.phase != "setup" or not state.board:
            return Refusal("Units are set up on screen, before the first turn.", RULE)
        if refusal := why_not_theirs(state, seat, self.unit):
            return refusal
        unit = state.units[self.unit]
        if unit.place or unit.hidden or unit.status != "fighting":
            return Refusal(f"{unit.name} is set up already.", RULE)
        if seat not in (up := seats_to_set_up(state)):
            return Refusal(f"It is for {listed(up)} to set up first.", RULE)
        if refusal := why_cant_stand_in(state, unit, self.place(state)):
            return refusal
        edge = state.force_of(seat).edge
        if not defends(state, seat) and state.board.hexes_from(edge, self.hex) > _rows_open(state, unit):
            return Refusal(f"{unit.name} enters by the {edge} edge, and {self.hex} isn't on it.", RULE)
        return self._why_not_hidden(state, unit) if self.hides else None

    def _why_not_hidden(self, battle: Battle, unit: Unit) -> Refusal | None:
        force = battle.force_of(unit.seat)
        if not force.may_hide:
            return Refusal("Your side may hide no units.", RULE)
        if hidings_left(battle, unit.seat) <= 0:
            most = counted(hiding.most_hidden(battle, force), "unit")
            return Refusal(f"At most {most} can hide: half of the side, rounded down.", RULE)
        if positions.wading(board_of(battle), unit.design, self.hex):
            return Refusal("No unit hides under water.", RULE)
        enemy = positions.nearest_enemy(battle, unit, self.hex)
        return Refusal("No unit hides beside an enemy.", RULE) if enemy and distance(enemy, self.hex) <= 1 else None

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        unit, place = state.units[self.unit], self.place(state)
        if not defends(state, seat):
            hiding.note_search(state, table)
        if hiding.run_into(state, table, unit, place.hex):
            table.say("{unit} has to choose its hex again.", unit=unit.name)
        elif self.hides:
            hiding.conceal(state, table, unit, place)
        else:
            positions.put(state, unit, place)
            table.say(
                "{unit} sets up in {hex}, facing {way}.", unit=unit.name, hex=place.hex, way=COMPASS[place.facing]
            )
            hiding.stop_beside(state, table, unit)

    def describe(self, state: Battle) -> str:
        return f"{'Hide' if self.hides else 'Set up'} {self.unit} in {self.hex}"


class DeployHidden(Deploy):
    """Only its own side learns where."""

    hides = True


class DeployRest(Order[Battle]):
    """The referee sets up all of this seat's units that are left, in the open."""

    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        if state.phase == "setup" and any(unit.seat == seat for unit in yet_to_deploy(state)):
            return None
        return Refusal("You have no unit to set up now.", RULE)

    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        for unit in [unit for unit in yet_to_deploy(state) if unit.seat == seat]:
            while not unit.place and (place := next(_free_places(seen_by(state, seat), unit), None)):
                Deploy(unit.name, place.hex).carry_out(state, seat, table)

    def describe(self, state: Battle) -> str:
        return "Set up the rest for me"


def leave_out_the_placeless(battle: Battle, table: Table) -> None:
    """Such as a boat, on a map without water."""
    while left := [unit for unit in yet_to_deploy(battle) if not next(_free_places(battle, unit), None)]:
        for unit in left:
            positions.take_off(unit)
            table.say("The map has no place for {unit}, so it stays out of the battle.", unit=unit.name)


def proposals(battle: Battle, seat: str) -> Iterator[Order[Battle]]:
    """For the next unit."""
    unit = next(unit for unit in yet_to_deploy(battle) if unit.seat == seat)
    hexes = [place.hex for place in islice(places_for(battle, unit), SUGGESTED)]
    yield from (Deploy(unit.name, where) for where in hexes)
    if hidings_left(battle, seat) > 0:
        yield from (DeployHidden(unit.name, where) for where in hexes)
    yield DeployRest()


ORDERS = (Deploy, DeployHidden, DeployRest)
