"""The orders that carry a battle game's own orders into a linked fight."""

from difflib import SequenceMatcher
from functools import cache, reduce
from operator import or_
from typing import Any, Generic, Self, TypeVar

from wartable.engine.orders import Order, read_order
from wartable.engine.refusals import Malformed, Refusal
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable_games.nachtfalke.bridges.bridge import Bridge
from wartable_games.nachtfalke.bridges.games import BRIDGES, bridge_at
from wartable_games.nachtfalke.bridges.state import LinkedCampaign

RULE, REPORTER = "nachtfalke.bridge", "the referee"

Inner = TypeVar("Inner", bound=Order[Any])


@cache
def _orders_of(bridge: Bridge[Any], by_organiser: bool) -> tuple[type[Order[Any]], ...]:
    """The organiser may also give a player's order where the game's own gate allows that."""
    return tuple(order for order in bridge.rules.orders if by_organiser or not order.by_organiser)


def _likeness(order: type[Order[Any]], data: dict[str, Any]) -> tuple[float, int]:
    alike = SequenceMatcher(None, order.type_name(), str(data.get("type"))[:80]).ratio()
    return alike, len(data.keys() & order.__struct_fields__)


class Across(Order[LinkedCampaign], Generic[Inner]):
    """An order of a battle game, for the fight at `node`."""

    node: str
    order: Inner

    @classmethod
    def shape_for(cls, data: dict[str, Any]) -> type[Self]:
        """Games have orders of the same type, so the inner order is read as one of the game whose fields it has."""
        inner = data["order"] if isinstance(data.get("order"), dict) else {}
        games = [_orders_of(bridge, cls.by_organiser) for bridge in BRIDGES.values()]
        named = [[order for order in game if order.type_name() == inner.get("type")] for game in games]
        candidates = named if any(named) else games
        scores = [max((_likeness(order, inner) for order in game), default=(0, 0)) for game in candidates]
        return cls[reduce(or_, games[scores.index(max(scores))])]  # type: ignore[index, no-any-return]

    def _inner(self, bridge: Bridge[Any]) -> Order[Any]:
        """Where its fields didn't tell the games apart, it may have been read as another game's."""
        if type(self.order) in bridge.rules.orders:
            return self.order
        return read_order(self.order.as_dict(), bridge.rules.order_types)

    def why_not(self, state: LinkedCampaign, seat: str) -> Refusal | None:
        if not (bridge := bridge_at(state, self.node)):
            return Refusal(f"No battle at {self.node[:80]} is being fought on the phones.", RULE)
        fight = bridge.as_known(state, self.node, seat)
        if seat != ORGANISER and seat not in fight.seats:
            return Refusal(f"You have no part in the battle of {self.node}.", bridge.rule)
        if fight.result:
            return Refusal(f"The fight at {self.node} is over, and has been reported.", bridge.rule)
        try:
            order = self._inner(bridge)
        except Malformed as malformed:
            return Refusal(f"The fight at {self.node} is {bridge.rules.title}. {malformed.reason}", bridge.rule)
        return bridge.rules.why_not(fight, seat, order)

    def carry_out(self, state: LinkedCampaign, seat: str, table: Table) -> None:
        bridge = bridge_at(state, self.node)
        assert bridge
        link = bridge.links(state)[self.node]
        table.thread = link.thread  # `in_thread` would take a tenth of the order's time
        bridge.carry_out(state, table, self.node, seat, self._inner(bridge))
        table.thread = ""
        if link.fight.result:
            file_report(state, table, bridge, self.node)

    def describe(self, state: LinkedCampaign) -> str:
        bridge = bridge_at(state, self.node)
        assert bridge
        return self._inner(bridge).describe(bridge.as_known(state, self.node, next(iter(state.sealed), "")))


class InFight(Across[Inner], Generic[Inner]):
    pass


class CorrectFight(Across[Inner], Generic[Inner]):
    by_organiser = True


def file_report(state: LinkedCampaign, table: Table, bridge: Bridge[Any], node: str) -> None:
    battle = state.battles[node]
    bridge.explain_report(state, table, node)
    battle.stage, battle.withdrawn = "fight", list(bridge.links(state)[node].withdrawn)
    bridge.report(state, node).file(state, table, REPORTER, battle.seats)
