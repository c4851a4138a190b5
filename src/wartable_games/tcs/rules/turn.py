"""The order of play, and how a battle ends."""

from collections.abc import Callable
from functools import partial
from itertools import pairwise

from wartable.engine.dice import TWO_D6
from wartable.engine.orders import Order
from wartable.engine.state import Result
from wartable.engine.table import HEADING, Table
from wartable.engine.words import listed
from wartable_games.tcs.rules.activation import blocks
from wartable_games.tcs.rules.attacks import ATTACK_PHASES, possible_attacks
from wartable_games.tcs.rules.damage import decider, flee
from wartable_games.tcs.rules.flight import unplanned
from wartable_games.tcs.rules.state import Battle, Dials, Phase, Slot, Unit
from wartable_games.tcs.rules.tables import HOUSE_TABLES

NEXT_PHASE = dict(pairwise(Phase))


def waiting(state: Battle) -> list[str]:
    if state.shot:
        return [decider(state, state.shot)]
    if state.planning or not state.queue:
        return list(state.planning)
    return [state.queue[0].seat]


def turn_limit(state: Battle) -> int:
    if state.options.turn_limit is not None:
        return state.options.turn_limit
    limits = state.tables.turn_limit
    return limits.ground if state.mode == "ground" else limits.space


def advance(state: Battle, table: Table) -> None:
    if not state.initiative:
        HOUSE_TABLES.announce(state, table)
        _roll_initiative(state, table)
    while not (state.result or state.shot or state.acting or state.planning):
        if not state.queue:
            _next_phase(state, table)
        elif state.queue[0].count and _anybody_can_go(state):
            return
        else:
            del state.queue[0]


def _anybody_can_go(state: Battle) -> bool:
    slot, units, done = state.queue[0], state.units, state.done
    if state.phase not in ATTACK_PHASES:
        ready = "active" if state.turn else "reserve"
        slot.among = [name for name in slot.among if name not in done and units[name].status == ready]
        return bool(slot.among)
    if state.phase is Phase.GROUND_ATTACKS:  # a correction may have given a target to a unit that had none
        slot.among = [u.name for u in units.values() if u.seat == slot.seat and u.profile.kind != "aerial"]
    slot.among = [name for name in slot.among if name not in done and _can_fire(state, units[name])]
    return bool(slot.among)


def _can_fire(state: Battle, unit: Unit) -> bool:
    last_shot = unit.status == "destroyed" and (not unit.is_aerial or unit.killers_skill == unit.profile.pilot_skill)
    return (unit.status == "active" or last_shot) and any(possible_attacks(state, unit))


def _roll_initiative(state: Battle, table: Table) -> None:
    state.initiative = table.roll_off_on(TWO_D6, state.seats, "initiative")[-1]
    table.say("{seat} has the initiative, for the whole game.", seat=state.initiative)
    state.queue = _side_by_side(state, [unit for unit in state.units.values() if unit.status == "reserve"])


def _side_by_side(state: Battle, units: list[Unit]) -> list[Slot]:
    """A slot for each player, the one with the initiative first."""
    slots = {seat: Slot(seat, [], 0) for seat in (state.initiative, state.opponent(state.initiative))}
    for unit in units:
        slots[unit.seat].among.append(unit.name)
        slots[unit.seat].count += 1
    return list(slots.values())


def _ground_forces(state: Battle) -> list[Slot]:
    return _side_by_side(state, state.on_the_ground)


def _in_blocks(first: Slot, second: Slot) -> list[Slot]:
    order = [(first if is_first else second, size) for is_first, size in blocks(first.count, second.count)]
    return [Slot(force.seat, list(force.among), size) for force, size in order]


def _by_skill(state: Battle, sign: int) -> list[Slot]:
    ships: dict[tuple[int, bool, str], list[str]] = {}
    for unit in state.units.values():
        if unit.profile.kind == "aerial" and unit.status == "active":
            place = sign * unit.profile.pilot_skill, unit.seat != state.initiative, unit.seat
            ships.setdefault(place, []).append(unit.name)
    return [Slot(seat, names, len(names)) for (_, _, seat), names in sorted(ships.items())]


ORDER_OF_PLAY: dict[Phase, Callable[[Battle], list[Slot]]] = {
    Phase.GROUND: lambda state: _in_blocks(*_ground_forces(state)),
    Phase.AERIAL: partial(_by_skill, sign=1),
    Phase.AERIAL_ATTACKS: partial(_by_skill, sign=-1),
    Phase.GROUND_ATTACKS: _ground_forces,
}


def _next_phase(state: Battle, table: Table) -> None:
    if state.phase is Phase.GROUND_ATTACKS:
        end_phase(state, table)
        _end_if_decided(state, table)
    if state.phase in (Phase.DEPLOYMENT, Phase.GROUND_ATTACKS):
        if not state.result:
            begin_turn(state, table, state.turn + 1)
        return
    state.phase, state.done = NEXT_PHASE[state.phase], []
    state.queue = ORDER_OF_PLAY[state.phase](state)


def begin_turn(state: Battle, table: Table, number: int) -> None:
    state.turn, state.phase, state.done, state.queue = number, Phase.PLANNING, [], []
    state.planning = [seat for seat in state.seats if unplanned(state, seat)]
    table.record(HEADING, "Turn {turn}", turn=number)


def end_phase(state: Battle, table: Table) -> None:
    for unit in state.units.values():
        if unit.flees_from and unit.status == "active":
            flee(state, table, unit)
    state.as_it_was, state.revealed, state.sealed = {}, {}, {seat: Dials() for seat in state.seats}
    state.shot = state.acting = None
    for unit in state.units.values():
        unit.status = "removed" if unit.status == "destroyed" else unit.status
        unit.focus = unit.evade = 0
        unit.moved, unit.charged, unit.touching, unit.killers_skill = 0, False, [], None
        unit.half_move_left, unit.flees_from = None, []
        if unit.effects:
            unit.effects = [effect for effect in unit.effects if effect.until is None or effect.until > state.turn]
        if unit.lock and state.units[unit.lock].status != "active":
            unit.lock = None


def _end_if_decided(state: Battle, table: Table) -> None:
    standing = list({unit.seat for unit in state.units.values() if unit.status == "active"})
    if len(standing) < 2:
        _end(state, table, standing, "No enemy unit is left." if standing else "Neither side has a unit left.")
    elif 0 < turn_limit(state) <= state.turn:
        points = {seat: state.points_destroyed(seat) for seat in state.seats}
        best = [seat for seat in points if points[seat] > points[state.opponent(seat)]]
        high, low = sorted(points.values(), reverse=True)
        _end(state, table, best, f"The turn limit is reached, with {high} points destroyed against {low}.")


def _end(state: Battle, table: Table, winners: list[str], reason: str) -> None:
    state.result = Result(winners, reason)
    verdict = "{seat} wins." if winners else "The battle is a draw."
    table.say(verdict + " {reason}", seat=listed(winners), reason=reason)


class Concede(Order[Battle]):
    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        _end(state, table, [state.opponent(seat)], f"{seat} concedes.")
