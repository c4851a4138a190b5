"""Defensive ships set up anywhere in their side's third of the map. Others enter on its edge."""

from math import ceil

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.hexes.grid import COMPASS, Facing, Hex
from wartable_games.silentdeath.rules.fight.board import EDGES, TOWARDS_THE_ENEMY, row_from_edge
from wartable_games.silentdeath.rules.fight.checks import fight_of, why_cant_stop, why_not_now
from wartable_games.silentdeath.rules.fight.state import Place
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.state import Campaign

RULE = "silentdeath.fight.setting_up"


def to_place(state: Campaign, seat: str) -> list[str]:
    places = fight_of(state).places
    return [ship for ship in state.session.forces[seat] if ship not in places]


def _rows(state: Campaign, seat: str) -> list[tuple[Hex, ...]]:
    """From the edge inwards. A side with more ships than its edge has hexes enters in several ranks."""
    night, rules, side = state.session, state.tables.fight, state.session.side_of(seat)
    ranks = ceil(sum([len(night.forces[ally]) for ally in night.sides[side]]) / rules.columns)
    deepest = max(ranks, rules.rows // 3) if night.operations[seat] is Operation.DEFENSIVE else ranks
    return [row_from_edge(rules, side, depth) for depth in range(1, min(deepest, rules.rows) + 1)]


def zone(state: Campaign, seat: str) -> list[Hex]:
    """The free hexes in which a player may set up, the best for a line first: half way in, and in the middle."""
    taken, rows = {place.hex for place in fight_of(state).places.values()}, _rows(state, seat)
    middle = len(rows) // 2
    return [place for row in rows[middle:] + rows[:middle] for place in row if place not in taken]


def _place(state: Campaign, table: Table, seat: str, ship: str, at: Hex, facing: int | None = None) -> None:
    facing = TOWARDS_THE_ENEMY[state.session.side_of(seat)] if facing is None else facing
    fight_of(state).places[ship] = Place(at, facing, at)
    template = "{seat}'s {ship} sets up in {hex}, facing {facing}."
    table.say(template, seat=seat, ship=state.ships[ship].name, hex=at, facing=COMPASS[facing])
    state.pending = []


class PlaceShip(Order[Campaign]):
    """It faces the enemy's edge, unless a `facing` is given."""

    ship: str
    to: Hex
    facing: Facing | None = None

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_now(state, seat, "setup", self.ship) or why_cant_stop(state, self.ship, self.to, RULE):
            return refusal
        if self.ship in fight_of(state).places:
            return Refusal(f"{state.ships[self.ship].name} is set up already.", RULE)
        if any(self.to in row for row in _rows(state, seat)):
            return None
        operation, edge = state.session.operations[seat], EDGES[state.session.side_of(seat)]
        where = f"set up in the {edge} third" if operation is Operation.DEFENSIVE else f"enter on the {edge} edge"
        return Refusal(f"Your {operation.label} ships {where} of the map.", RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        _place(state, table, seat, self.ship, self.to, self.facing)

    def describe(self, state: Campaign) -> str:
        return f"Set up {state.ships[self.ship].name} in {self.to}"


class LineUp(Order[Campaign]):
    """Set up all one's remaining ships abreast."""

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_not_now(state, seat, "setup")

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        for ship, place in zip(to_place(state, seat), zone(state, seat), strict=False):
            _place(state, table, seat, ship, place)

    def describe(self, state: Campaign) -> str:
        return "Line up my ships"
