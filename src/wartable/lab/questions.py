"""What pricing and tournaments have in common: both play pairs of games, and answer with a table."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from textwrap import shorten
from typing import Any, ClassVar, TypeVar

from msgspec import Struct

from wartable import registry
from wartable.engine.sheets import Sheet
from wartable.engine.words import counted
from wartable.formats.setups import SetupSource, load_setup
from wartable.lab import defaults
from wartable.lab.plan import MAX_SEED, Request, check_number
from wartable.lab.trial import SEEDS_A_RUN
from wartable.lab.variants import Changes
from wartable.lab.workers import Work, batches

LONGEST_NAME = 80

T = TypeVar("T")


def starting_setup(game: str, source: SetupSource, changes: Changes | None) -> dict[str, Any]:
    """Under a name that says what was changed."""
    variant = Request(game, load_setup(registry.rule_set(game), source), games=1, changes=changes).plan().variants[0]
    return variant.setup | ({"name": shorten(variant.label, LONGEST_NAME, placeholder="…")} if changes else {})


class Running(Struct, frozen=True):
    """Where the games are played, and who watches."""

    jobs: int = defaults.JOBS
    scheduler: str | None = None
    progress: Callable[[int], object] | None = None  # is told how many of the games are done
    until: Callable[[], bool] | None = None


class Question(ABC):
    kind: ClassVar[str]  # names its report's template
    title: str

    def __init__(self, game: str, games: int, seed: int) -> None:
        """`games` are for each thing or pairing. They come in pairs, so an odd number is rounded up."""
        check_number("The number of games", games, 2, SEEDS_A_RUN)
        check_number("The seed", seed, -MAX_SEED, MAX_SEED)
        self.rules, self.seed, self.played = registry.rule_set(game), seed, 0
        self.seeds = range(seed * SEEDS_A_RUN, seed * SEEDS_A_RUN + (games + 1) // 2)
        self.troubles: Counter[str] = Counter()  # games, by cause
        self.is_cut_short = False

    def _rows(self, work: Work[T], running: Running) -> Iterator[list[T]]:
        with closing(batches(work, running.jobs, running.scheduler)) as played:
            for batch in played:
                for row in batch.rows:
                    yield row
                    self.played += 2
                    if running.progress:
                        running.progress(self.played)
                if running.until and running.until():
                    self.is_cut_short = True
                    return

    def _trouble_lines(self, outcome: str) -> list[str]:
        return [f"{counted(count, 'game')} {outcome}. {cause}" for cause, count in self.troubles.items()]

    @abstractmethod
    def answer(self, running: Running) -> None: ...

    @abstractmethod
    def method(self) -> str:
        """What was played, in a few sentences."""

    @abstractmethod
    def verdict(self) -> list[str]: ...

    @abstractmethod
    def sheet(self) -> Sheet: ...

    @abstractmethod
    def summary(self) -> dict[str, Any]: ...

    @abstractmethod
    def csv(self) -> bytes: ...
