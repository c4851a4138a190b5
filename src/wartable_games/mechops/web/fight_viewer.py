"""A seat's place at a fight, which may be a whole game or a battle inside a campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.web.viewer import OrderButton, Viewer, order_button
from wartable_games.mechops.rules import RULES
from wartable_games.mechops.rules.state import Fight


@dataclass(frozen=True)
class FightViewer:
    viewer: Viewer[Any]
    fight: Fight
    slug: str = "fight"
    thread: str = ""
    place: Mapping[str, str] = field(default_factory=dict)  # kept in every address
    envelope: Mapping[str, str] = field(default_factory=dict)  # the outer order that carries each of the fight's

    @property
    def _why_no_order(self) -> Refusal | None:
        return self.viewer.why_no_order(self.envelope.get("node"))

    @property
    def acts(self) -> bool:
        return not self._why_no_order and self.viewer.seat in RULES.waiting(self.fight)

    def url(self, **query: object) -> str:
        return self.viewer.url(self.slug, **self.place, **query)

    def why_not(self, order: Order[Fight]) -> Refusal | None:
        return self._why_no_order or RULES.why_not(self.fight, self.viewer.seat, order)

    def button(self, order: Order[Fight], label: str = "", confirm: str = "") -> OrderButton:
        data = {**self.envelope, "order": order.as_dict()} if self.envelope else order.as_dict()
        return order_button(data, label or order.describe(self.fight), self.why_not(order), confirm, self.url())

    def button_if_legal(self, order: Order[Fight], label: str = "", confirm: str = "") -> list[OrderButton]:
        return [] if self.why_not(order) else [self.button(order, label, confirm)]
