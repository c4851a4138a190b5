"""Objections that many orders share."""

from wartable.engine.campaigns import no_such_player, why_anothers
from wartable.engine.refusals import Refusal, why_unknown
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Phase


def why_not_in(state: Campaign, phase: Phase) -> Refusal | None:
    if state.phase is phase:
        return None
    return Refusal(f"That belongs to {phase.label}, and the game is at {state.phase.label}.", "nachtfalke.turn")


def why_not_allocating(state: Campaign, seat: str) -> Refusal | None:
    """Buying the starting forces follows the rules of allocation."""
    if state.phase is not Phase.MUSTER and (refusal := why_not_in(state, Phase.ALLOCATION)):
        return refusal
    if seat not in state.pending:
        return Refusal("You are done with this phase.", "nachtfalke.ruling.21")
    return None


def why_no_node(state: Campaign, node: str) -> Refusal | None:
    return why_unknown(node, state.nodes, "node", "nachtfalke.nodes")


def why_no_player(state: Campaign, seat: str) -> Refusal | None:
    if seat not in state.players:
        return no_such_player(state, seat)
    if state.players[seat].resigned:
        return Refusal(f"{seat} has resigned.", "nachtfalke.ruling.29")
    return None


def why_no_unit(state: Campaign, unit: str) -> Refusal | None:
    return None if unit in state.units else Refusal(f"There is no unit {unit[:80]!r}.", "referee.orders")


def why_not_own(state: Campaign, seat: str, unit: str) -> Refusal | None:
    return why_anothers(state.units.get(unit), seat) or why_no_unit(state, unit)


def why_cant_pay(state: Campaign, seat: str, wp: int, rule: str) -> Refusal | None:
    treasury = state.players[seat].treasury
    return Refusal(f"That costs {wp} WP, and you have {treasury}.", rule) if wp > treasury else None


def why_no_base(state: Campaign, seat: str, deed: str) -> Refusal | None:
    if state.bases_of(seat):
        return None
    return Refusal(f"Without a base you can't {deed}.", "nachtfalke.losing_a_base")


def why_no_room(state: Campaign, seat: str) -> Refusal | None:
    if len(state.force(seat)) < state.tables.force_limit:
        return None
    return Refusal(f"{seat} already has {state.tables.force_limit} units that can fight.", "nachtfalke.force_size")
