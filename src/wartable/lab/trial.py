"""A setup and some bots, ready to play any seed, and what is noted about each game."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, nullcontext
from itertools import islice
from pathlib import Path
from threading import RLock
from traceback import extract_tb
from typing import Any, Literal

from msgspec import Struct

from wartable import registry
from wartable.bots.bot import Bot
from wartable.bots.levels import bot_meant
from wartable.bots.own import BotMaker, bot_maker, bot_name
from wartable.bots.playbook import BySeat
from wartable.engine.parsing import parse
from wartable.engine.refusals import Refused, enforce
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import Setup, why_not_seats
from wartable.lab.match import begin, play_on

SEEDS_A_RUN = 10**9  # game n of the run with seed s has the seed s * SEEDS_A_RUN + n
TURNS_FOLLOWED = 200
_RANDOM_IN_USE = RLock()


class Outcome(Struct):
    seed: int
    lineup: dict[str, str]  # seat: bot
    end: Literal["won", "drawn", "unfinished", "failed"] = "unfinished"
    winners: tuple[str, ...] = ()
    reason: str = ""
    orders: int = 0
    turns: int = 0
    first: str | None = None
    leaders: list[str | None] = []  # at the start, then after each turn
    curves: list[dict[str, BySeat]] = []  # likewise
    figures: dict[str, BySeat] = {}
    stand_ins: list[str] = []

    @property
    def finished(self) -> bool:
        return self.end in ("won", "drawn")

    @property
    def early_leader(self) -> str | None:
        """Who was ahead a third of the way through."""
        turn = max(1, round(self.turns / 3))
        return self.leaders[turn] if turn < min(self.turns, len(self.leaders)) else None


def game_number(seed: int) -> int:
    """Within its run, from 1, as reports and CSV files give it."""
    return seed % SEEDS_A_RUN + 1


def checked_setup(rules: RuleSet[Any], setup: object) -> Setup:
    with rules.citing():
        parsed = parse(setup, rules.setup_type, "The setup", "referee.setup")
        enforce(why_not_seats(rules.set_up(parsed).seats))
    return parsed


class Trial:
    def __init__(self, game: str, setup: dict[str, Any], bots: Sequence[object], limit: int) -> None:
        self.rules, self.playbook = registry.rule_set(game), registry.playbook(game)
        self.setup, self.limit = setup, limit
        self.names = _names(bots)
        bots = [bot_meant(bot, registry.bot_names(game)) if isinstance(bot, str) else bot for bot in bots]
        self.makers = [_maker(game, bot) for bot in bots]
        self.has_own_bots = not all(isinstance(bot, str) and bot in self.playbook.bots for bot in bots)
        self.parsed = checked_setup(self.rules, setup)
        self.seats: list[str] = self.rules.set_up(self.parsed).seats

    def seating(self, seed: int) -> dict[str, int]:
        """Which bot has each seat. They fill the seats in turn, and move up one from game to game."""
        return {seat: (seed % SEEDS_A_RUN + place) % len(self.makers) for place, seat in enumerate(self.seats)}

    def lineup(self, seed: int) -> dict[str, str]:
        return {seat: self.names[bot] for seat, bot in self.seating(seed).items()}

    @contextmanager
    def seated(self, seed: int) -> Iterator[dict[str, Bot[Any]]]:
        """The bots for one game."""
        with _shared_random(seed) if self.has_own_bots else nullcontext():
            yield self._bots(seed)

    def _bots(self, seed: int) -> dict[str, Bot[Any]]:
        seating = enumerate(self.seating(seed).items())
        return {seat: self.makers[bot](random.Random(f"{seed} {place}")) for place, (seat, bot) in seating}

    def play(self, seed: int) -> Outcome:
        outcome = Outcome(seed, self.lineup(seed))
        try:
            with _shared_random(seed) if self.has_own_bots else nullcontext():
                self._play(self._bots(seed), outcome)
        except Exception as error:  # a fault in a rule or a bot is a finding, and mustn't end the run
            outcome.end, outcome.winners, outcome.reason = "failed", (), cause_of(error)
        return outcome

    def _play(self, bots: dict[str, Bot[Any]], outcome: Outcome) -> None:
        rules, playbook = self.rules, self.playbook
        state = rules.set_up(self.parsed)
        table = begin(rules, state, outcome.seed)
        outcome.turns = playbook.turn(state)
        self._sample(state, outcome, outcome.turns)
        outcome.first = playbook.first_player(state)
        orders = 0
        try:
            for _ in islice(play_on(rules, playbook, state, bots, outcome.seed, table), self.limit):
                orders += 1
                if (turn := playbook.turn(state)) != outcome.turns:
                    outcome.turns = turn
                    self._sample(state, outcome, turn)
                if outcome.first is None:
                    outcome.first = playbook.first_player(state)
        finally:
            outcome.orders = orders
        outcome.stand_ins = playbook.stand_ins(state)
        if not state.result:
            outcome.reason = f"Not over after {self.limit:,} orders."
            return
        self._sample(state, outcome, outcome.turns + 1)
        outcome.figures = playbook.figures(state)
        outcome.reason = state.result.reason
        if 0 < len(state.result.winners) < len(self.seats):
            outcome.end, outcome.winners = "won", tuple(state.result.winners)
        else:
            outcome.end = "drawn"

    def _sample(self, state: Any, outcome: Outcome, wanted: int) -> None:
        while len(outcome.leaders) < wanted and len(outcome.leaders) < TURNS_FOLLOWED:
            outcome.leaders.append(_leader(self.playbook.standing(state)))
            outcome.curves.append(self.playbook.curves(state))


def _maker(game: str, bot: object) -> BotMaker:
    if isinstance(bot, str) and bot in registry.bot_names(game):
        return registry.installed_bot(game, bot)
    return bot_maker(registry.playbook(game), bot)


@contextmanager
def _shared_random(seed: int) -> Iterator[None]:
    """Users' bots may draw on the `random` module. One game at a time has it, seeded, and puts it back as it was."""
    with _RANDOM_IN_USE:
        before = random.getstate()
        random.seed(f"{seed} own")
        try:
            yield
        finally:
            random.setstate(before)


def _names(bots: Sequence[object]) -> list[str]:
    """Two of a user's bots may go by one name, and are then numbered."""
    distinct = [bot for place, bot in enumerate(bots) if bot not in bots[:place]]
    names = [bot_name(bot) for bot in distinct]
    told_apart = [f"{name} {place}" if names.count(name) > 1 else name for place, name in enumerate(names, 1)]
    return [told_apart[distinct.index(bot)] for bot in bots]


def _leader(standing: BySeat) -> str | None:
    """Allies stand level, so one seat speaks for all that are ahead. If all are level, nobody leads."""
    leader, best, are_level = None, 0.0, True
    for seat, amount in standing.items():
        are_level = are_level and (leader is None or amount == best)
        if leader is None or amount > best:
            leader, best = seat, amount
    return None if are_level else leader


def cause_of(error: Exception) -> str:
    if isinstance(error, Refused):
        return f"A bot's order was refused: {str(error)[:300]}"
    place = extract_tb(error.__traceback__)[-1]
    return f"{type(error).__name__}: {str(error)[:300]} ({Path(place.filename).name}, in {place.name})"
