"""Two bots in fixed seats. One that breaks a game loses it."""

from collections.abc import Callable, Sequence
from contextlib import suppress
from functools import partial
from random import Random
from typing import Any

from wartable.bots.bot import Bot, Choices, Decision
from wartable.bots.own import BotMaker
from wartable.lab.plan import ORDER_LIMIT
from wartable.lab.trial import Outcome, Trial


class Matchup(Trial):
    def __init__(self, game: str, setup: dict[str, Any], bots: Sequence[object]) -> None:
        super().__init__(game, setup, bots, ORDER_LIMIT)
        self._at_fault: list[int] = []  # in the game being played
        self.makers = [
            partial(_Watched, maker, partial(self._at_fault.append, bot)) for bot, maker in enumerate(self.makers)
        ]

    def seating(self, seed: int) -> dict[str, int]:
        """The first bot has the first seat. They take any others in turn, so a swap gives each every seat once."""
        return {seat: place % 2 for place, seat in enumerate(self.seats)}

    def play(self, seed: int) -> Outcome:
        """A failed game has `winners` if it was a bot that failed."""
        self._at_fault.clear()
        outcome = super().play(seed)
        if self._at_fault:
            outcome.winners = tuple(seat for seat, bot in self.seating(seed).items() if bot not in self._at_fault)
        return outcome


class _Watched(Bot[Any]):
    """Calls `blame` if its bot raises an error, or gives an order that the gate will refuse."""

    def __init__(self, maker: BotMaker, blame: Callable[[], None], chance: Random) -> None:
        super().__init__(chance)
        self._blame = blame
        try:
            self._bot = maker(chance)
        except Exception:
            blame()
            raise

    @property
    def has_own_routine(self) -> bool:  # type: ignore[override]
        return self._bot.has_own_routine

    def decide(self, view: Any, choices: Choices[Any]) -> Decision[Any]:
        try:
            decision = self._bot.decide(view, choices)
        except Exception:
            if _can_be_listed(choices):
                self._blame()
            raise
        if not choices.allows(decision.order):
            self._blame()
        return decision


def _can_be_listed(choices: Choices[Any]) -> bool:
    """If the rules offer none, or fail to list them, no bot could have gone on."""
    with suppress(Exception):
        return bool(list(choices))
    return False
