"""Objections that many orders share."""

from wartable.engine.campaigns import no_such_player, why_anothers
from wartable.engine.refusals import Refusal, why_unknown
from wartable.engine.words import counted
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Kind, Phase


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


def why_not_sold(state: Campaign, seat: str, kind: Kind, tons: float | None) -> Refusal | None:
    return costs.why_not_sold_to(state.players[seat].faction, kind, tons, state.options.starred_units == "all")


def why_cant_pay(state: Campaign, seat: str, wp: int, rule: str) -> Refusal | None:
    treasury = state.players[seat].treasury
    return Refusal(f"That costs {wp} WP, and you have {treasury}.", rule) if wp > treasury else None


def why_no_base(state: Campaign, seat: str, deed: str) -> Refusal | None:
    if state.has_a_base(seat):
        return None
    return Refusal(f"Without a base you can't {deed}.", "nachtfalke.losing_a_base")


def why_besieged(state: Campaign, seat: str, node: str, deed: str) -> Refusal | None:
    for unit in state.units.values():
        if unit.node == node and state.enemies(seat, unit.owner) and unit.can_fight and not unit.in_workshop:
            reason = f"{unit.owner}'s {unit.name} stands at {node}, so you can't {deed} there."
            return Refusal(reason, "nachtfalke.ruling.21")
    return None


def why_no_income(state: Campaign, seat: str) -> Refusal | None:
    if state.has_a_base(seat):
        return None
    return Refusal(f"{seat} has no base, and so gains WP only from taxes.", "nachtfalke.ruling.25")


def why_no_payment(state: Campaign, payer: str, payee: str) -> Refusal | None:
    """May WP pass from one player to the other, as a gift or a ransom?"""
    if state.mixed_allies(payer, payee):
        return Refusal("No WP pass between Clan and Inner Sphere allies.", "nachtfalke.ruling.26")
    if state.players[payer].parted.get(payee) == state.turn and not state.same_tech(payer, payee):
        reason = "No WP pass between Clan and Inner Sphere allies in the turn in which they part."
        return Refusal(reason, "nachtfalke.ruling.26")
    return why_no_income(state, payee)


def why_fare_owed(state: Campaign, seat: str) -> Refusal | None:
    """A fare is paid as far as the treasury goes, so the treasury can't be emptied first."""
    for retreat in state.retreats:
        if retreat.seat == seat and retreat.pays_fare:
            return Refusal(
                f"Your fare for withdrawing from {retreat.node} is to be paid first.", "nachtfalke.ruling.17"
            )
    return None


def why_no_room(state: Campaign, seat: str, more: int = 1) -> Refusal | None:
    size, limit = state.force_size(seat), state.tables.force_limit
    if size + more <= limit:
        return None
    if more > 1:
        return Refusal(
            f"That is {more} units, and {seat} has room for {max(limit - size, 0)}.", "nachtfalke.force_size"
        )
    has = f"{seat} already has {counted(size, 'unit')}, with or without pilots, and the limit is {limit}."
    return Refusal(has, "nachtfalke.force_size")


def why_too_many_fighters(state: Campaign, seat: str) -> Refusal | None:
    """The limit on corrections, which may leave a player past `why_no_room` as salvage does."""
    if len(state.force(seat)) < state.tables.force_limit:
        return None
    return Refusal(f"{seat} already has {state.tables.force_limit} units that can fight.", "nachtfalke.force_size")
