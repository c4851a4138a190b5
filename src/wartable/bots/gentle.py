"""The bot for beginners. It does the kind of thing that a game's heuristic would, but often not the best such."""

from collections.abc import Iterator, Mapping
from random import Random
from typing import Any, ClassVar

from wartable.bots.bot import Bot, Choices, Decision
from wartable.bots.levels import EASY, NORMAL
from wartable.engine.orders import Order, kind_of
from wartable.engine.state import S

CARELESS = 0.6  # of its decisions
DRAWS = 12  # from its choices, in search of one that will do


class _FightingOn(Choices[S]):
    """A seat's choices, without the ways of giving up."""

    giving_up: frozenset[str] = frozenset()

    def __iter__(self) -> Iterator[Order[S]]:
        return (order for order in super().__iter__() if kind_of(order.as_dict()) not in self.giving_up)

    def allows(self, order: Order[S]) -> bool:
        return kind_of(order.as_dict()) not in self.giving_up and super().allows(order)

    def at_random(self, chance: Random) -> Order[S]:
        """It gives up only where the rules leave nothing else."""
        return chance.choice(others) if (others := list(self)) else super().at_random(chance)


class GentleBot(Bot[S]):
    model: ClassVar[type[Bot[Any]]]
    giving_up: ClassVar[frozenset[str]]

    def decide(self, view: S, choices: Choices[S]) -> Decision[S]:
        fighting_on = _FightingOn(choices.rules, view, choices.seat, fights_on=True, giving_up=self.giving_up)
        best: Decision[S] = self.model(self.chance).decide(view, fighting_on)
        if (kind := kind_of(best.order.as_dict())) in self.giving_up:
            return Decision(fighting_on.at_random(self.chance), "It fights on to the end.")
        drawn = (choices.at_random(self.chance) for _ in range(DRAWS if self.chance.random() < CARELESS else 0))
        alike = (Decision(order, "It didn't stop to think.") for order in drawn if kind_of(order.as_dict()) == kind)
        return next(alike, best)


def with_gentle(bots: Mapping[str, type[Bot[S]]], giving_up: frozenset[str]) -> Mapping[str, type[Bot[S]]]:
    """A game's bots, with a gentle one just before its heuristic. A game may have its own, or no heuristic."""
    if EASY in bots or NORMAL not in bots:
        return bots
    ranked = list(bots.items())
    gentle = type(GentleBot.__name__, (GentleBot,), {"model": bots[NORMAL], "giving_up": giving_up})
    ranked.insert(list(bots).index(NORMAL), (EASY, gentle))
    return dict(ranked)
