"""An order that the acting unit could give, with what it is worth and why."""

from collections.abc import Iterable
from operator import attrgetter

from msgspec import Struct

from wartable.bots.bot import Decision
from wartable.engine.orders import Order
from wartable_games.mechops.rules.state import Fight


class Idea(Struct):
    order: Order[Fight]
    worth: float
    reason: str

    def decision(self, fight: Fight) -> Decision[Fight]:
        return Decision(self.order, f"{fight.actor.name} {self.reason}.")


def best_first(ideas: Iterable[Idea]) -> list[Idea]:
    return sorted(ideas, key=attrgetter("worth"), reverse=True)
