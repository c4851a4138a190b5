"""A seat's place at a fight, which may be a whole game or a battle inside a campaign."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, ClassVar, Generic

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import S
from wartable.web.playing.attacks import Volley
from wartable.web.viewer import OrderButton, Viewer, order_button


@dataclass(frozen=True)
class BaseFightViewer(Generic[S]):
    rules: ClassVar[RuleSet[Any]]  # the fight's own, which a game's subclass names

    viewer: Viewer[Any]
    fight: S
    slug: str = "fight"
    thread: str = ""
    place: Mapping[str, str] = field(default_factory=dict)  # kept in every address
    envelope: Mapping[str, str] = field(default_factory=dict)  # the outer order that carries each of the fight's

    @property
    def _why_no_order(self) -> Refusal | None:
        return self.viewer.why_no_order(self.envelope.get("node"))

    @property
    def acts(self) -> bool:
        return not self._why_no_order and self.viewer.seat in self.rules.waiting(self.fight)

    @cached_property
    def attacks(self) -> list[Volley]:
        """This fight's. Its page gives them to the attack card as "latest_attacks"."""
        return self.viewer.attacks_in(self.thread) if self.thread else self.viewer.attacks

    def url(self, **query: object) -> str:
        return self.viewer.url(self.slug, **self.place, **query)

    def why_not(self, order: Order[S]) -> Refusal | None:
        return self._why_no_order or self.rules.why_not(self.fight, self.viewer.seat, order)

    def button(self, order: Order[S], label: str = "", confirm: str = "", *, stay: bool = False) -> OrderButton:
        """It leads to the fight's first page, unless it is to `stay` on this one."""
        data = {**self.envelope, "order": order.as_dict()} if self.envelope else order.as_dict()
        then = "" if stay else self.url()
        return order_button(data, label or order.describe(self.fight), self.why_not(order), confirm, then)

    def button_if_legal(self, order: Order[S], label: str = "", confirm: str = "") -> list[OrderButton]:
        return [] if self.why_not(order) else [self.button(order, label, confirm)]

    def lines(self, wanted: int) -> list[dict[str, Any]]:
        """The end of this fight's own log, without what was undone."""
        lines = self._lines(wanted)
        return self._lines(10 * wanted) if self.thread and len(lines) < wanted else lines  # other fights came between

    def _lines(self, at_least: int) -> list[dict[str, Any]]:
        lines = self.viewer.referee.log(self.viewer.seat, at_least=at_least)
        return [
            line for line in lines if line["thread"] == self.thread and not line["undone"] and line["kind"] != "undo"
        ]
