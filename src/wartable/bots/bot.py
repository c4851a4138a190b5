"""A bot gets what its seat sees and what it may do, and answers with an order."""

from collections.abc import Iterator
from random import Random
from typing import ClassVar, Generic

from msgspec import Struct

from wartable.engine.orders import Order
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import S


class Choices(Struct, Generic[S], gc=False):
    """What a seat may do. Nothing is worked out until a bot asks."""

    rules: RuleSet[S]
    view: S  # the state without other seats' secrets
    seat: str
    fights_on: bool = False  # the bot is not to plan an escape, however badly things go

    def __iter__(self) -> Iterator[Order[S]]:
        return self.rules.choices(self.view, self.seat)

    def allows(self, order: Order[S]) -> bool:
        """A bot may give any legal order, as a person may, whether it is on offer or not."""
        return not self.rules.why_not(self.view, self.seat, order)

    def at_random(self, chance: Random) -> Order[S]:
        """Any one. Only those that are drawn are checked."""
        if order := self.rules.any_choice(self.view, self.seat, chance.random):
            return order
        raise _no_choice(self.seat)

    def for_want_of_ideas(self, chance: Random) -> "Decision[S]":
        return Decision(self.at_random(chance), "No choice here is better than another.")


class DeadEnd(Exception):
    """A fault in a game's rules: it can't go on."""


def _no_choice(seat: str) -> DeadEnd:
    return DeadEnd(f"{seat} is waited for, but has no choice.")


class Decision(Struct, Generic[S], gc=False):
    order: Order[S]
    reason: str = ""  # a sentence for a player who asked for a suggestion


class Bot(Generic[S]):
    """It keeps no memory that it needs: in a live game, each decision may be a new bot's first."""

    has_own_routine: ClassVar[bool] = False  # it is asked even where the playbook has a routine for all bots

    def __init__(self, chance: Random) -> None:
        self.chance = chance

    def decide(self, view: S, choices: Choices[S]) -> Decision[S]:
        """`view` shares its parts with the game: read it, don't change it."""
        raise NotImplementedError


class RandomBot(Bot[S]):
    def decide(self, view: S, choices: Choices[S]) -> Decision[S]:
        if order := choices.rules.any_choice(choices.view, choices.seat, self.chance.random):
            return Decision(order)
        raise _no_choice(choices.seat)


Ideas = Iterator[Decision[S]]


class IdeasBot(Bot[S]):
    """It lists its ideas, best first, and takes the first that is legal."""

    def ideas(self, state: S, choices: Choices[S]) -> Ideas[S]:
        raise NotImplementedError

    def decide(self, view: S, choices: Choices[S]) -> Decision[S]:
        legal = (idea for idea in self.ideas(view, choices) if choices.allows(idea.order))
        return next(legal, None) or choices.for_want_of_ideas(self.chance)
