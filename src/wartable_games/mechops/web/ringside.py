"""A seat's place at a fight, which may be a whole game or a battle inside a campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.web.visit import Offer, Visit, offer_of
from wartable_games.mechops.rules import RULES
from wartable_games.mechops.rules.state import Fight


@dataclass(frozen=True)
class Ringside:
    visit: Visit[Any]
    fight: Fight
    slug: str = "fight"
    thread: str = ""
    place: Mapping[str, str] = field(default_factory=dict)  # kept in every address
    envelope: Mapping[str, str] = field(default_factory=dict)  # the outer order that carries each of the fight's

    @property
    def acts(self) -> bool:
        return not self.visit.why_no_order and self.visit.seat in RULES.waiting(self.fight)

    def url(self, **query: object) -> str:
        return self.visit.url(self.slug, **self.place, **query)

    def why_not(self, order: Order[Fight]) -> Refusal | None:
        return self.visit.why_no_order or RULES.why_not(self.fight, self.visit.seat, order)

    def offer(self, order: Order[Fight], label: str = "", confirm: str = "") -> Offer:
        data = {**self.envelope, "order": order.as_dict()} if self.envelope else order.as_dict()
        return offer_of(data, label or order.describe(self.fight), self.why_not(order), confirm, self.url())

    def legal(self, order: Order[Fight], label: str = "", confirm: str = "") -> list[Offer]:
        return [] if self.why_not(order) else [self.offer(order, label, confirm)]
