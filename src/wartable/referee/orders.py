"""Orders to the referee itself. Every game has them."""

from functools import cache
from typing import Annotated, Any, ClassVar, Literal

from msgspec import Meta

from wartable.engine.orders import Typed
from wartable.engine.parsing import Name, Note
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import DiceMode

StandingChoice = Literal["bot", "pass"]


class RefereeOrder(Typed):
    by_organiser: ClassVar[bool] = False


class Roll(RefereeOrder):
    """Real dice, as faces or as their total. With neither, the referee rolls."""

    faces: Annotated[list[int], Meta(max_length=100)] | None = None
    total: int | None = None
    seat: Name | None = None  # whose roll the organiser means, if several are awaited
    asked: int | None = None  # the row that called for the roll that is meant
    totals: Annotated[list[int | None], Meta(min_length=1)] | None = None  # of several rolls; None is the referee's
    leave_rest: bool = False  # the seat's later rolls in this order are the referee's
    leave_follow_ups: bool | None = None  # from now on; None leaves the seat's choice as it is

    @property
    def by_hand(self) -> list[bool]:
        """For each roll that it enters, whether that was made with real dice."""
        if self.totals is None:
            return [self.faces is not None or self.total is not None]
        return [total is not None for total in self.totals]


class RetypeRoll(RefereeOrder):
    """Take back the real roll that one typed in last, while its order still waits for dice. It is called for again."""

    asked: int | None = None  # the row in which it was typed in


class Undo(RefereeOrder):
    """Take back one's last order. For the organiser, anybody's."""


class AskUndo(RefereeOrder):
    """Ask the other players to go back to before row `before`."""

    before: int


class AnswerUndo(RefereeOrder):
    agree: bool
    before: int | None = None  # the request that is meant


class Rewind(RefereeOrder):
    by_organiser = True
    before: int


class SetDice(RefereeOrder):
    by_organiser = True
    dice: DiceMode


class LookAtSecrets(RefereeOrder):
    by_organiser = True


class SeatBot(RefereeOrder):
    """Give a seat to a bot, by default the best. Only the organiser needs to name the seat."""

    bot: Name | None = None
    seat: Name | None = None


class UnseatBot(RefereeOrder):
    seat: Name | None = None


class SetDeadline(RefereeOrder):
    """Without `hours`, there is none."""

    by_organiser = True
    hours: Annotated[float, Meta(gt=0, le=10_000)] | None = None


class SetStandingChoice(RefereeOrder):
    """What happens when the seat misses a deadline."""

    choice: StandingChoice
    seat: Name | None = None


class TableTalk(RefereeOrder):
    """Say something to all, or to one's side. It is no step of the game, and can't be undone."""

    text: Note
    to: Literal["all", "side"] = "all"


def is_talk(order: object) -> bool:
    return isinstance(order, dict) and order.get("type") == TableTalk.type_name()


@cache
def known_to(rules: RuleSet[Any]) -> dict[str, type[Typed]]:
    """A game's own orders and the referee's, by type."""
    return {**rules.order_types, **{order.type_name(): order for order in RefereeOrder.__subclasses__()}}
