"""A stand-in for a battle: a model of attrition on TPV, which writes the reports."""

from math import ceil

from wartable.engine.dice import D6, TWO_D6, numbered
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.silentdeath.rules import battle
from wartable_games.silentdeath.rules.checks import why_not_in_battle
from wartable_games.silentdeath.rules.limits import Operation
from wartable_games.silentdeath.rules.reports import file_reports
from wartable_games.silentdeath.rules.state import Campaign, CrewFate, Phase, Ship, ShipReport
from wartable_games.silentdeath.rules.tables import Estimate

RULE = "silentdeath.ruling.20"


def aimed_share(model: Estimate, share: float) -> float:
    """The part of a side's exposure that is aimed fire."""
    return share * model.aimed_percent / 100


def exposure(model: Estimate, enemy: float, own_side: int, turns: int, rolled: int) -> float:
    """The fire that falls on a force, as a share of its own TPV. `enemy` is the TPV that fires."""
    return enemy * turns * rolled * model.fire_percent / 100 / own_side


def firepower(state: Campaign, ship: Ship, tpv: int) -> float:
    return tpv if all(ship.ammunition.values()) else tpv * state.tables.estimate.empty_magazine_percent / 100


def _firepower_and_value(state: Campaign) -> list[tuple[float, int]]:
    """Of each side, as the battle began."""
    night = state.session
    sides = [
        [(state.ships[ship], night.values[ship]) for seat in side for ship in night.forces[seat]]
        for side in night.sides
    ]
    return [(sum([firepower(state, ship, tpv) for ship, tpv in side]), sum([tpv for _, tpv in side])) for side in sides]


def _estimate(state: Campaign, table: Table, seats: list[str]) -> None:
    night, model, sides = state.session, state.tables.estimate, _firepower_and_value(state)
    state.estimates += 1
    for seat in seats:
        own, ships = night.side_of(seat), battle.on_map(state, seat)
        rolled = table.roll(TWO_D6, seat, "the enemy's fire")
        share = exposure(model, sides[1 - own][0], sides[own][1], night.turn, rolled)
        template = "{seat} rolls {rolled} for the enemy's fire, which comes to {share:.0%} of their force."
        table.say(template, seat=seat, rolled=rolled, share=share)
        hits = _hits(state, table, ships, share)
        reports = {ship.id: _report(state, table, ship, hits[ship.id]) for ship in ships}
        file_reports(state, table, seat, reports, "The estimate writes {seat}'s report.")


def _hits(state: Campaign, table: Table, ships: list[Ship], share: float) -> dict[str, int]:
    """The boxes that each ship loses: first to the spread fire, which spares the last, and then to the aimed."""
    values, aimed = state.session.values, aimed_share(state.tables.estimate, share)
    hits = {ship.id: min(int(state.design(ship).boxes * (share - aimed)), state.boxes_left(ship) - 1) for ship in ships}
    fire, targets = aimed * sum([values[ship.id] for ship in ships]), list(ships)
    while fire > 0 and targets:
        place = table.roll(numbered(1, len(targets)), ships[0].owner, "the ship that is aimed at") if targets[1:] else 1
        ship = targets.pop(place - 1)
        a_box, left = values[ship.id] / state.design(ship).boxes, state.boxes_left(ship) - hits[ship.id]
        hits[ship.id] += min(ceil(fire / a_box), left)
        fire -= left * a_box
    return hits


def _report(state: Campaign, table: Table, ship: Ship, hits: int) -> ShipReport:
    night, model = state.session, state.tables.estimate
    if hits >= state.boxes_left(ship):
        rolled = table.roll(D6, ship.owner, f"the fate of {ship.name}")
        if rolled <= model.adrift_up_to:
            return ShipReport(damage=max(hits - 1, 0), drive=0, spent=_spent(ship, night.turn))
        pods: dict[str, CrewFate] = {member.id: "ejected" for member in ship.aboard if rolled >= model.eject_from}
        return ShipReport("destroyed", crew=pods)
    must_leave = night.operations[ship.owner] is Operation.OFFENSIVE
    leaves = must_leave and not battle.why_cant_leave(night, ship.owner)
    return ShipReport("left" if leaves else "on_map", hits, spent=_spent(ship, night.turn))


def _spent(ship: Ship, turns: int) -> dict[str, int]:
    """A tenth of what is aboard for each turn."""
    return {name: ceil(count * turns / battle.LONG) for name, count in ship.ammunition.items() if count}


class EstimateBattle(Order[Campaign]):
    """Once every player in the battle agrees, the model takes the place of the table."""

    agree: bool = True

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_in_battle(state, seat, Phase.BATTLE):
            return refusal
        return None if self.agree == (seat in state.pending) else Refusal("You have said so already.", RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        night = state.session
        undecided = {*state.pending} - {seat} if self.agree else {*state.pending, seat}
        state.pending = [each for each in state.seats if each in undecided]
        table.say("{seat} would {do}.", seat=seat, do="estimate the battle" if self.agree else "play on the table")
        if not state.pending:
            night.reports = {}  # marks belong to the table
            night.turn, night.estimated = battle.length(night), True
            _estimate(state, table, night.players)

    def describe(self, state: Campaign) -> str:
        return "Estimate the battle" if self.agree else "Play it on the table after all"
