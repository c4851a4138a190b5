"""Orders that can be checked only by working them out, such as a move's course or a volley's numbers."""

from typing import Generic, TypeVar, final

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable_games.battletech.rules.state import Battle

Plan = TypeVar("Plan")


class PlannedOrder(Order[Battle], Generic[Plan]):
    """`BattleTech.play` hands the plan from the check straight to `follow`. No plan is kept, so none can be stale."""

    def plan(self, state: Battle, seat: str) -> Plan | Refusal:
        """All that `why_not` checks. It changes nothing, and other seats' secrets make no difference to it."""
        raise NotImplementedError

    def follow(self, plan: Plan, state: Battle, table: Table) -> None:
        raise NotImplementedError

    @final
    def why_not(self, state: Battle, seat: str) -> Refusal | None:
        return plan if isinstance(plan := self.plan(state, seat), Refusal) else None

    @final
    def carry_out(self, state: Battle, seat: str, table: Table) -> None:
        plan = self.plan(state, seat)
        assert not isinstance(plan, Refusal), plan
        self.follow(plan, state, table)
