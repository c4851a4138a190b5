"""The order of play: roles and length, deployment, then turns of initiative, activations and prisoners."""

from wartable.engine.dice import D10
from wartable.engine.table import HEADING, Table
from wartable_games.operators.rules import acting, activation, ending, prisoners, scenarios
from wartable_games.operators.rules.deployment import undeployed
from wartable_games.operators.rules.options import HOUSE_TABLES
from wartable_games.operators.rules.state import Mission, Phase, Scenario


def advance(state: Mission, table: Table) -> None:
    if not state.turn:
        _prepare(state, table)
    while state.turn and not state.result:
        ending.end_if_decided(state, table)
        if state.result:
            return
        if _awaits_a_player(state, table):
            if not (state.advancing and acting.advance_one(state, table)):
                return
        elif state.turn < state.turns:
            begin_turn(state, table, state.turn + 1)
        else:
            ending.end_on_time(state, table)


def _prepare(state: Mission, table: Table) -> None:
    if state.phase is Phase.OPENING:
        _open(state, table)
    if state.phase is Phase.DEPLOYMENT:
        _deploy(state, table)


def _roll_off(state: Mission, table: Table, why: str) -> str:
    """The winner."""
    return table.roll_off_on(D10, state.seats, why)[-1]


def _open(state: Mission, table: Table) -> None:
    table.record(HEADING, "{scenario}", scenario=state.scenario.label)
    HOUSE_TABLES.announce(state, table)
    if state.scenario is Scenario.CONFRONTATION:
        state.turns = scenarios.USUAL_TURNS[state.scenario] + state.numbers.extra_turns
        state.phase, state.to_play = Phase.DEPLOYMENT, state.opponent(_roll_off(state, table, "deployment"))
        table.say("{seat} deploys first.", seat=state.to_play)
        return
    state.attacker = state.attacker or _roll_off(state, table, "who attacks")
    table.say("{attacker} attacks, and {defender} defends.", attacker=state.attacker, defender=state.defender)
    rolled = table.roll(D10, state.attacker, "the game's length")
    state.turns = scenarios.length(state.scenario, rolled) + state.numbers.extra_turns
    table.say(
        "{seat} rolls {rolled}: the game ends with turn {last}.", seat=state.attacker, rolled=rolled, last=state.turns
    )
    if state.scenario is Scenario.RANSOM:
        state.phase, state.to_play = Phase.HOSTAGE, state.attacker
    else:
        state.phase, state.to_play = Phase.HOLDING_AREA, state.defender


def _deploy(state: Mission, table: Table) -> None:
    first = state.defender or state.to_play
    if seat := next((seat for seat in (first, state.opponent(first)) if undeployed(state, seat)), None):
        state.to_play = seat
    else:
        begin_turn(state, table, 1)


def begin_turn(state: Mission, table: Table, number: int) -> None:
    state.turn, state.phase, state.activation = number, Phase.ACTIVATIONS, None
    state.advancing = []
    for model in state.figures.values():
        model.done = False
    table.record(HEADING, "Turn {turn}", turn=number)
    state.may_name = all(map(state.fighters, state.seats))
    if state.may_name:
        state.initiative = state.to_play = _roll_off(state, table, "initiative")
        table.say("{seat} has the initiative.", seat=state.initiative)


def _awaits_a_player(state: Mission, table: Table) -> bool:
    """Hand the turn to whoever is next. A side with no model left to activate lets the other finish."""
    if state.activation:
        if not activation.is_spent(state, state.activation):
            return True
        activation.end(state, state.models[state.activation.model])
    if state.phase is Phase.ACTIVATIONS:
        for seat in (state.to_play, state.opponent(state.to_play)):
            if state.has_one_to_activate(seat):
                state.may_name &= seat == state.initiative
                state.to_play = seat
                return True
        if state.released:
            state.phase, state.to_play = Phase.PRISONERS, state.attacker
    prisoners.check_for_guards(state, table)
    return bool(prisoners.yet_to_move(state))
