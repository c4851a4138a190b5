"""Every repair, reload and healing after a battle, as one order."""

from collections.abc import Iterable, Iterator
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.nachtfalke.rules.checks import why_no_room, why_not_allocating
from wartable_games.nachtfalke.rules.pilots import Heal
from wartable_games.nachtfalke.rules.state import Campaign
from wartable_games.nachtfalke.rules.terms import Damage, Kind
from wartable_games.nachtfalke.rules.workshop import RULE, Reload, Repair

Job = Repair | Reload | Heal


class Estimate(Struct):
    jobs: list[Job] = []
    left_out: list[tuple[Job, Refusal]] = []
    wp: int = 0


def _needs(state: Campaign, seat: str) -> Iterator[Job]:
    """The most pressing first: repairs, of the dearest 'Mechs first, then reloads, then the worst wounds."""
    units = sorted(state.units_of(seat), key=lambda unit: -unit.price)
    yield from (Repair(unit.id) for unit in units if unit.kind is Kind.MECH and unit.damage is not Damage.NONE)
    yield from (Reload(unit.id) for unit in units if unit.ballistic or unit.missile)
    pilots = sorted(state.pilots_of(seat), key=lambda pilot: -pilot.wounds)
    yield from (Heal(pilot.id) for pilot in pilots if pilot.wounds)


class FixAll(Order[Campaign]):
    """Whatever can be done and paid for. The rest is left."""

    wp: Annotated[int, Meta(ge=0)] | None = None  # the most to spend

    def _verdicts(self, state: Campaign, seat: str, jobs: Iterable[Job]) -> Iterator[tuple[Job, int, Refusal | None]]:
        """Each job with its cost, and why it is left out if it is."""
        treasury = state.players[seat].treasury
        left = treasury if self.wp is None else min(self.wp, treasury)
        restored = set[str]()
        for job in jobs:
            wreck = None if isinstance(job, Heal) or not state.units[job.unit].wrecked else state.units[job.unit]
            refusal, wp = job.why_not(state, seat), job.cost(state)
            if wreck and isinstance(job, Repair):
                refusal = refusal or why_no_room(state, seat, len(restored) + 1)
            elif wreck and wreck.id not in restored:
                refusal = refusal or Refusal(f"{wreck.name} stays a wreck, and needs no ammunition.", RULE)
            if wp > left:
                refusal = refusal or Refusal(f"That costs {wp} WP, with {left} left to spend.", RULE)
            yield job, wp, refusal
            if not refusal:
                left -= wp
                restored |= {wreck.id} if wreck else set()

    def estimate(self, state: Campaign, seat: str) -> Estimate:
        verdicts = list(self._verdicts(state, seat, _needs(state, seat)))
        return Estimate(
            jobs=[job for job, _, refusal in verdicts if not refusal],
            left_out=[(job, refusal) for job, _, refusal in verdicts if refusal],
            wp=sum(wp for _, wp, refusal in verdicts if not refusal),
        )

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_not_allocating(state, seat):
            return refusal
        quickest_first = reversed(list(_needs(state, seat)))  # whether any can be done doesn't depend on their order
        if any(not refusal for _, _, refusal in self._verdicts(state, seat, quickest_first)):
            return None
        if left_out := self.estimate(state, seat).left_out:
            job, refusal = left_out[0]
            return Refusal(f"{job.describe(state)}: {refusal.reason}", refusal.rule)
        return Refusal("You have nothing to repair, reload or heal.", RULE)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        for job in self.estimate(state, seat).jobs:
            job.carry_out(state, seat, table)

    def describe(self, state: Campaign) -> str:
        return "Fix all"
