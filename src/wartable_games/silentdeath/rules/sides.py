"""Who is there tonight, and on which side."""

from collections.abc import Sequence
from itertools import combinations
from typing import Annotated

from msgspec import Meta

from wartable.engine.dice import TWO_D6
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import listed
from wartable_games.silentdeath.rules.checks import why_no_player, why_not_in
from wartable_games.silentdeath.rules.limits import Limits, Operation, has_force, limits
from wartable_games.silentdeath.rules.state import Campaign, Fleet, Phase, Session

RULE = "silentdeath.ruling.4"
FULL_HOUSE_FROM = 6
OPERATIONS, SWEEP = tuple(Operation), Operation.SWEEP

Sides = list[list[str]]


def is_full_house(state: Campaign, present: Sequence[str]) -> bool:
    if state.options.full_house == "auto":
        return len(present) == len(state.playing) >= FULL_HOUSE_FROM
    return state.options.full_house == "always"


def _limits(state: Campaign, night: Session, seat: str, fleet: Fleet, operation: Operation) -> Limits:
    own = night.side_of(seat)
    side, enemy = len(night.sides[own]), len(night.sides[1 - own])
    return limits(state.tables, fleet.value, operation, side, enemy, night.full_house)


def limits_for(state: Campaign, seat: str, operation: Operation) -> Limits:
    return _limits(state, state.session, seat, state.fleet(seat), operation)


def is_a_repeat(state: Campaign, seat: str, operation: Operation) -> bool:
    return operation is state.players[seat].last_operation and operation is not SWEEP


def why_not_offered(state: Campaign, seat: str, operation: Operation) -> Refusal | None:
    if is_a_repeat(state, seat, operation):
        return Refusal(f"You went {operation.label} last time, and can't twice in a row.", "silentdeath.operations")
    fleet = state.fleet(seat)
    within = _limits(state, state.session, seat, fleet, operation)
    if not has_force(fleet.ready.values(), within):
        return Refusal(f"No force of your ships comes to {in_words(within)}.", "silentdeath.ruling.7")
    return None


def in_words(within: Limits) -> str:
    totals = within.totals
    span = f"{totals.start} to {totals.stop - 1}" if within.low else f"at most {totals.stop - 1}"
    return f"{span} TPV" + (f" in {within.ships} ships or more" if within.ships > 1 else "")


def _has_an_operation(state: Campaign, night: Session, seat: str, fleet: Fleet) -> bool:
    for each in OPERATIONS:
        if is_a_repeat(state, seat, each):
            continue
        if has_force(fleet.ready.values(), _limits(state, night, seat, fleet, each)):
            return True
    return False


def workable(state: Campaign, present: list[str], sides: Sides) -> Sides | None:
    """The sides without those who have no operation on offer, or None if that empties one."""
    night = Session(present, [list(side) for side in sides], is_full_house(state, present))
    while all(night.sides):
        larger_first = [seat for side in sorted(night.sides, key=len, reverse=True) for seat in side]
        stuck = [seat for seat in larger_first if not _has_an_operation(state, night, seat, state.fleet(seat))]
        if not stuck:
            return night.sides
        night.sides[night.side_of(stuck[0])].remove(stuck[0])
    return None


def draw_sides(state: Campaign, table: Table) -> Sides | None:
    """The higher rolls against the lower. None if no split works."""
    present = state.session.present
    half = len(present) // 2
    splits = ([list(some), [seat for seat in present if seat not in some]] for some in combinations(present, half))
    if not any(workable(state, present, split) for split in splits):
        return None

    while True:
        ranked = table.roll_off_on(TWO_D6, present, "the draw of sides", "the draw") if len(present) > 2 else present
        split = [[seat for seat in present if seat in part] for part in (ranked[:half], ranked[half:])]
        if sides := workable(state, present, split):
            return sides
        table.say("That leaves a side without a force, so the sides are drawn again.")


class Attend(Order[Campaign]):
    present: bool = True

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_in(state, Phase.ATTENDANCE):
            return refusal
        said = seat not in state.pending and self.present == (seat in state.session.present)
        return Refusal("You have said so already.", RULE) if said else None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        night = state.session
        here = {*night.present, seat} if self.present else {*night.present} - {seat}
        night.present = [each for each in state.seats if each in here]
        state.pending = [each for each in state.pending if each != seat]
        table.say("{seat} is here." if self.present else "{seat} is away.", seat=seat)

    def describe(self, state: Campaign) -> str:
        return "I'm here" if self.present else "I'm away this time"


class CallSession(Order[Campaign]):
    """Start the night with those `present`. With `sides`, which needn't hold them all, there is no draw."""

    by_organiser = True
    present: list[str] = []
    sides: Annotated[Sides, Meta(min_length=2, max_length=2)] | None = None

    def everybody(self, state: Campaign) -> list[str]:
        named = {*self.present, *(seat for side in self.sides or () for seat in side)}
        return [seat for seat in state.seats if seat in named]

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        on_sides = [each for side in self.sides or () for each in side]
        objections = (why_no_player(state, each) for each in self.present + on_sides)
        if refusal := why_not_in(state, Phase.ATTENDANCE) or next(filter(None, objections), None):
            return refusal
        if len(self.everybody(state)) < 2:
            return Refusal("A session needs two players.", RULE)
        if len(set(on_sides)) < len(on_sides):
            return Refusal("Nobody can be on a side twice, or on both.", RULE)
        if self.sides and not workable(state, self.everybody(state), self.sides):
            return Refusal("That leaves a side with nobody who can field a legal force.", "silentdeath.ruling.7")
        return None

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        present = state.session.present = self.everybody(state)
        state.session.sides = (self.sides and workable(state, present, self.sides)) or []
        state.pending = []
        table.say("The organiser opens the session, with {present}.", present=listed(present))
