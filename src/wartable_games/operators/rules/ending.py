"""Every way for a scenario to end."""

from wartable.engine.orders import Order
from wartable.engine.state import Result
from wartable.engine.table import Table
from wartable.engine.words import counted
from wartable_games.operators.rules.smash_and_grab import verdict
from wartable_games.operators.rules.state import Mission, Scenario, Victory


def _win(state: Mission, table: Table, seat: str, reason: str, victory: Victory = "solid") -> None:
    state.victory, state.result = victory, Result([seat], f"A {victory.capitalize()} Victory: {reason}.")
    table.say("{seat} wins. {reason}", seat=seat, reason=state.result.reason)


def _draw(state: Mission, table: Table, reason: str) -> None:
    state.result = Result([], f"A draw: {reason}.")
    table.say("{reason}", reason=state.result.reason)


def end_if_hostage_killed(state: Mission, table: Table, by: str) -> None:
    if state.hostage and state.models[state.hostage].status == "destroyed":
        _win(state, table, state.opponent(by), f"{by} has killed the hostage")


def end_if_decided(state: Mission, table: Table) -> None:
    """What ends a game before its time."""
    match state.scenario:
        case Scenario.SMASH_AND_GRAB:
            if state.released and state.rescued == len(state.prisoners):
                _count_prisoners(state, table)
            elif not state.released and not state.fighters(state.attacker):
                _win(state, table, state.defender, "nobody is left to release the prisoners")
        case Scenario.RANSOM:
            if state.models[state.taker].status == "destroyed":
                _win(state, table, state.defender, "the Hostage Taker is killed, and the hostage is free")
            elif state.to_edge == 0:
                _win(state, table, state.attacker, "the Hostage Taker gets away with the hostage")
        case Scenario.CONFRONTATION:
            standing = [seat for seat in state.seats if state.fighters(seat)]
            if len(standing) == 1:
                _win(state, table, standing[0], "the whole enemy force is destroyed", "major")
            elif not standing:
                _draw(state, table, "both forces are destroyed")


def end_on_time(state: Mission, table: Table) -> None:
    match state.scenario:
        case Scenario.SMASH_AND_GRAB:
            _count_prisoners(state, table)
        case Scenario.RANSOM if state.options.ransom_timeout == "defender":
            _win(state, table, state.defender, "time runs out before the Hostage Taker gets away")
        case Scenario.RANSOM:
            _draw(state, table, "time runs out with the hostage still held")
        case Scenario.CONFRONTATION:
            (less, _), (more, seat) = sorted((state.pv_destroyed(seat), seat) for seat in state.seats)
            if more > less:
                _win(state, table, seat, f"{more} PV destroyed against {less}")
            else:
                _draw(state, table, f"each side has destroyed {more} PV")


def _count_prisoners(state: Mission, table: Table) -> None:
    role, victory = verdict(len(state.prisoners), state.rescued)
    reason = f"{state.rescued} of {counted(len(state.prisoners), 'prisoner')} rescued"
    _win(state, table, state.attacker if role == "attacker" else state.defender, reason, victory)


class Concede(Order[Mission]):
    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        _win(state, table, state.opponent(seat), f"{seat} concedes")
