"""The position and the rule tables, put into words."""

from math import ceil

from wartable.engine.sheets import Sheet
from wartable.engine.words import counted, listed
from wartable.tabletop.inches import in_inches
from wartable_games.operators.rules import prisoners, scenarios, smash_and_grab, tape
from wartable_games.operators.rules.forces import samples
from wartable_games.operators.rules.state import Mission, Model, Scenario


def conditions(state: Mission, model: Model) -> list[str]:
    if model.status != "active":
        return ["not deployed" if model.status == "reserve" else "killed"]
    if model.name == state.hostage:
        return ["hostage"]
    facts = (
        model.name == state.taker and "Hostage Taker",
        model.done and "activated",
        model.engaged and f"engaged with {listed(model.engaged)}",
        *(f"led by {leader.name}" for leader in tape.leaders_in_reach(state, model)),
    )
    return [fact for fact in facts if fact]


def plight(state: Mission, prisoner: Model) -> str:
    if prisoner.status != "active":
        return "rescued" if prisoner.status == "rescued" else "not placed yet"
    if not state.released:
        return "held"
    guards = prisoners.pinned_by(state, prisoner)
    pinned = guards and f"pinned by {listed(guards)}"
    if not prisoner.base:
        return pinned or "released"
    return f"{pinned or 'free to run'}, {in_inches(prisoners.from_safety(prisoner))} from safety"


def progress(state: Mission) -> str:
    """How the objective stands, in a sentence."""
    if state.scenario is Scenario.CONFRONTATION:
        return "Destroyed: " + listed(f"{state.pv_destroyed(seat)} PV by {seat}" for seat in state.seats) + "."
    if count := len(state.prisoners):
        how = (
            f"{state.rescued} of {counted(count, 'prisoner')} rescued"
            if state.released
            else f"{counted(count, 'prisoner')} held"
        )
        return f"{how}." if state.result else f"{how}. {state.attacker} needs {smash_and_grab.needed(count)} to win."
    if not state.taker:
        return ""
    if state.models[state.hostage].status == "destroyed":
        return f"{state.hostage} is killed."
    if state.models[state.taker].status == "destroyed":
        return f"{state.hostage} is free."
    holds = f"{state.taker} holds {state.hostage}"
    if not state.to_edge:
        return f"{holds}."
    moves = ceil(round(state.to_edge / state.models[state.taker].profile.mp_as_taker, 6))
    return f"{holds}, {in_inches(state.to_edge)} from a short edge: {counted(moves, 'full move')}."


def _at(model: Model) -> str:
    return f"{model.base.x:.1f}, {model.base.y:.1f}" if model.base and model.status == "active" else ""


def position(state: Mission) -> list[Sheet]:
    models = [
        (
            model.name,
            model.seat,
            _at(model),
            model.wounds,
            f"{state.mp_left(model):.3g}" if model in state.fighters(model.seat) else "",
            listed(conditions(state, model)),
        )
        for model in state.models.values()
    ]
    facts = [("Attacker", state.attacker), ("Objective", progress(state))]
    facts += [(each.name, plight(state, each)) for each in state.prisoners.values()]
    return [
        Sheet(state.scenario.label, ("What", "Stands"), [fact for fact in facts if fact[1]]),
        Sheet(state.field.name, ("Model", "Player", "At", "Wounds", "MP", "State"), models),
    ]


def rule_tables(extra_turns: int) -> dict[str, list[Sheet]]:
    rolled = Scenario.SMASH_AND_GRAB, Scenario.RANSOM
    lengths = [
        (span, *(scenarios.length(scenario, roll) + extra_turns for scenario in rolled))
        for span, roll in (("1-2", 1), ("3-8", 3), ("9-10", 9))
    ]
    fight = Scenario.CONFRONTATION
    fight_turns = scenarios.USUAL_TURNS[fight] + extra_turns
    columns = "Model", "PV", "MP", "Wounds", "Ranged", "Close", "Armor"
    return {
        "operators.length": [Sheet("Turns", ("D10", *(scenario.label for scenario in rolled)), lengths)],
        "operators.ruling.4": [Sheet("Turns", ("Scenario", "Turns"), [(fight.label, fight_turns)])],
        "operators.ruling.16": [
            Sheet(
                force.name,
                columns,
                [(f"{m.count} × {m.name}", m.pv, m.mp, m.wounds, m.ranged, m.close, m.armor) for m in force.models],
            )
            for force in samples().values()
        ],
    }
