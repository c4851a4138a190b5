"""The secret choices before a battle: operations, then ships."""

from typing import Annotated

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted, listed
from wartable_games.silentdeath.rules.checks import why_not_in_battle, why_not_own
from wartable_games.silentdeath.rules.limits import Limits, Operation, find_force
from wartable_games.silentdeath.rules.sides import in_words, limits_for, why_not_offered
from wartable_games.silentdeath.rules.state import Campaign, Orders, Phase, Ship

RULE = "silentdeath.operations"


def _has_chosen(state: Campaign, table: Table, seat: str, what: str) -> None:
    table.say(
        "{seat} has chosen {what}." if seat in state.pending else "{seat} has thought again.", seat=seat, what=what
    )
    state.pending = [other for other in state.pending if other != seat]


class ChooseOperation(Order[Campaign]):
    """It can be changed until the last player has chosen."""

    operation: Operation

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        return why_not_in_battle(state, seat, Phase.OPERATIONS) or why_not_offered(state, seat, self.operation)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        side = state.session.sides[state.session.side_of(seat)]
        for ally in side:
            state.sealed[ally].operations[seat] = self.operation
        _has_chosen(state, table, seat, "an operation")
        table.whisper(side, "{seat} will go {operation}.", seat=seat, operation=self.operation.label)

    def describe(self, state: Campaign) -> str:
        return f"Go {self.operation.label}"


def reveal_operations(state: Campaign, table: Table) -> None:
    for seat in state.session.players:
        operation = state.session.operations[seat] = state.sealed[seat].operations[seat]
        table.reveal(seat)
        if table.keeps_log:
            within = in_words(limits_for(state, seat, operation))
            table.say("{seat} goes {operation}, with {within}.", seat=seat, operation=operation.label, within=within)
    state.sealed = {seat: Orders() for seat in state.seats}


def own_limits(state: Campaign, seat: str) -> Limits:
    return limits_for(state, seat, state.session.operations[seat])


def suggest(state: Campaign, seat: str, aim: int | None = None, without: str = "") -> list[str]:
    """A legal force: the one nearest to `aim` in TPV, by default the largest. It prefers sound ships."""
    return force_of(state, seat, own_limits(state, seat), aim, without)


def force_of(state: Campaign, seat: str, within: Limits, aim: int | None, without: str = "") -> list[str]:
    ready, ships = state.fleet(seat).ready, state.ships
    soundest_first = sorted([ship for ship in ready if ship != without], key=lambda ship: ships[ship].damage)
    force = [soundest_first[place] for place in find_force([ready[ship] for ship in soundest_first], within, aim) or ()]
    return [ship for ship in ready if ship in force]


def _why_grounded(ship: Ship) -> Refusal:
    return Refusal(f"{ship.name} can't fly without a full crew.", "silentdeath.ruling.2")


class CommitShips(Order[Campaign]):
    """It can be changed until the last player has committed."""

    ships: Annotated[list[str], Meta(max_length=1000)] = []

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_in_battle(state, seat, Phase.FORCES):
            return refusal
        ready = state.fleet(seat).ready
        for ship in self.ships:
            if ship not in ready:
                return why_not_own(state, seat, ship) or _why_grounded(state.ships[ship])
            if self.ships.count(ship) > 1:
                return Refusal(f"{state.ships[ship].name} is named twice.", "silentdeath.forces")
        within, value = own_limits(state, seat), sum([ready[ship] for ship in self.ships])
        if len(self.ships) >= within.ships and value in within.totals:
            return None
        if len(self.ships) < within.ships:
            miss = f"{counted(len(self.ships), 'ship')} is too few"
        elif value < within.totals.start:
            miss = f"{value} TPV is {within.totals.start - value} too little"
        else:
            miss = f"{value} TPV is {value - within.totals.stop + 1} too much"
        return Refusal(f"{miss}: your force must be {in_words(within)}.", RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.sealed[seat].ships = list(self.ships)
        if table.keeps_log:
            table.whisper([seat], "You commit {ships}.", ships=listed([state.ships[ship].name for ship in self.ships]))
        _has_chosen(state, table, seat, "their ships")

    def describe(self, state: Campaign) -> str:
        ships = [state.ships[ship] for ship in self.ships]
        return f"Commit {listed(ship.name for ship in ships)} ({sum(map(state.tpv, ships))} TPV)"


def deployment(operation: Operation) -> str:
    if operation is Operation.DEFENSIVE:
        return "sets up anywhere in the third of the map nearest its side's edge"
    return "enters at its side's short edge"


def reveal_forces(state: Campaign, table: Table) -> None:
    night = state.session
    for seat in night.players:
        force, ready = state.sealed[seat].ships, state.fleet(seat).ready
        night.forces[seat] = list(force)
        night.values |= {ship: ready[ship] for ship in force}
        table.reveal(seat)
        if table.keeps_log:
            table.say(
                "{seat}'s force of {value} TPV {deploys}: {ships}.",
                seat=seat,
                value=sum(ready[ship] for ship in force),
                deploys=deployment(night.operations[seat]),
                ships=listed(state.ships[ship].name for ship in force),
            )
    state.sealed = {seat: Orders() for seat in state.seats}
