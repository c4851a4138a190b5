"""Objections that many orders share."""

from wartable.engine.refusals import Refusal, why_unknown
from wartable.engine.words import listed
from wartable_games.tcs.rules.state import Battle, Phase, Unit

RULE = "tcs.ruling.5"


def why_no_unit(state: Battle, name: str) -> Refusal | None:
    return None if name in state.units else why_unknown(name, state.units, "unit", "referee.orders")


def why_not_in(state: Battle, *phases: Phase) -> Refusal | None:
    if state.phase not in phases:
        when = listed((phase.label for phase in phases), "or")
        return Refusal(f"That belongs to {when}, and the turn is at {state.phase.label}.", RULE)
    return Refusal(f"The attack on {state.shot.target} has to be settled first.", RULE) if state.shot else None


def why_not_next(state: Battle, seat: str, name: str, *phases: Phase) -> Refusal | None:
    """May this unit have its go now?"""
    if state.phase not in phases or state.shot or name not in state.units:
        return why_not_in(state, *phases) or why_no_unit(state, name)
    if state.queue[0].seat != seat:
        return Refusal(f"It is {state.queue[0].seat}'s go.", RULE)
    if state.acting:
        unit = state.units[state.acting]
        return Refusal(f"{unit} {unit:has} to finish {unit:its} activation first.", RULE)
    if name in state.done or name not in state.queue[0].among:
        return Refusal(f"{name} can't go now, but {listed((unit.name for unit in state.eligible), 'or')} can.", RULE)
    return None


def why_not_acting(state: Battle, seat: str, step: str) -> Refusal | None:
    if state.acting and state.step == step and state.units[state.acting].seat == seat:
        return None
    return Refusal("No unit of yours is at that point of its activation.", RULE)


def why_no_enemy(state: Battle, unit: Unit, name: str) -> Refusal | None:
    target = state.units.get(name)
    if target and (target.seat == unit.seat or target.status != "active"):
        return Refusal(f"{name} is not an enemy that is in the fight.", "tcs.attacks")
    return why_no_unit(state, name)
