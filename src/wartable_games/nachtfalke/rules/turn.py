"""The turn sequence: resources, movement, combat, allocation."""

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.state import ORGANISER
from wartable.engine.table import HEADING, Table
from wartable.engine.words import listed
from wartable_games.nachtfalke.rules import battles, ending, retreats, routes
from wartable_games.nachtfalke.rules.control import take_unopposed_nodes, tell_all_apart
from wartable_games.nachtfalke.rules.opening import open_campaign, roll_initiative
from wartable_games.nachtfalke.rules.state import Campaign, Plans
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.rules.treasury import collect_resources

SIDE_BY_SIDE = (Phase.MUSTER, Phase.RESOURCES, Phase.ALLOCATION)
PHASES = tuple(Phase)
MOVEMENT, COMBAT = Phase.MOVEMENT, Phase.COMBAT  # asked for at every order, and slow to look up in their enum


def waiting(state: Campaign) -> list[str]:
    if state.phase is COMBAT:
        seats = [retreat.seat for retreat in state.retreats_due] if state.retreats else []
        for battle in state.battles.values():
            if battle.stage != "away":
                seats += battles.waiting_in(battle)
        return [seat for seat in (*state.seats, ORGANISER) if seat in seats] if len(seats) > 1 else seats
    return list(state.pending if state.phase in SIDE_BY_SIDE else state.planning or state.pending[:1])


def advance(state: Campaign, table: Table) -> None:
    if not state.initiative:
        open_campaign(state, table)
    ending.end_if_abandoned(state, table)
    while not state.result:
        if state.phase is MOVEMENT:
            routes.play_on(state, table)
        elif state.phase is COMBAT:
            for battle in list(state.battles.values()):
                battles.prepare(state, table, battle)
            retreats.play_on(state, table)
        if state.battles or waiting(state):
            return
        _next_phase(state, table)


def _next_phase(state: Campaign, table: Table) -> None:
    if state.phase not in (Phase.MUSTER, Phase.ALLOCATION):
        first = state.first_phase if state.phase is Phase.POSITION else None
        begin(state, table, first or PHASES[PHASES.index(state.phase) + 1])
        return
    take_unopposed_nodes(state, table)
    ending.record_standings(state, table)
    if state.phase is Phase.ALLOCATION:
        ending.end_if_decided(state, table)
    if not state.result:
        state.turn += 1
        begin(state, table, Phase.RESOURCES)


def rest_units(state: Campaign) -> None:
    for unit in state.units.values():
        unit.moves = 0
        unit.halted = unit.fell_back = unit.in_workshop = False
        if unit.pilot:
            unit.pilot.dismounted_at = None
    for player in state.players.values():
        for pilot in player.spares:
            pilot.dismounted_at = None


def begin(state: Campaign, table: Table, phase: Phase) -> None:
    state.phase, state.pending, state.planning = phase, [], []
    state.battles, state.retreats = {}, []
    state.sealed = {seat: Plans() for seat in state.seats}
    tell_all_apart(state)
    if table.keeps_log:
        table.record(HEADING, "{stage}", stage=stage(state))
    match phase:
        case Phase.RESOURCES:
            rest_units(state)
            collect_resources(state, table)
            state.pending = [seat for seat in state.playing if state.players[seat].allies]
        case Phase.MOVEMENT:
            state.initiative = roll_initiative(state, table, f"turn {state.turn}'s movement order")
            state.pending = list(state.initiative)
            table.say("The lowest roll moves first: {order}.", order=listed(state.initiative, "then"))
            if state.options.movement == "queued":
                state.planning = [seat for seat in state.playing if state.force(seat)]
        case Phase.COMBAT:
            for node, units in state.garrisons().items():
                if units[1:] and len({unit.owner for unit in units}) > 1:
                    battles.open_battle(state, table, node)
            if not state.battles:
                table.say("There are no battles this turn.")
        case Phase.MUSTER | Phase.ALLOCATION:
            present = [seat for seat in state.playing if state.units_of(seat) or state.nodes_of(seat)]
            state.pending = present or state.playing


def stage(state: Campaign) -> str:
    return f"Turn {state.turn}: {state.phase.label}" if state.turn else state.phase.label


class Done(Order[Campaign]):
    """End one's part in a phase that all play at once."""

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if state.phase not in SIDE_BY_SIDE:
            return Refusal(f"{state.phase.label} doesn't end by saying so.", "nachtfalke.turn")
        return None if seat in state.pending else Refusal("You are done with this phase.", "nachtfalke.turn")

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        state.pending.remove(seat)
        table.say("{seat} is done.", seat=seat)

    def describe(self, state: Campaign) -> str:
        return {Phase.RESOURCES: "Ready to move", Phase.MUSTER: "Done buying"}.get(state.phase, "End my turn")
