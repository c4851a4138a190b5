"""What pricing and tournaments have in common: both play pairs of games, and answer with a table."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator
from contextlib import closing
from typing import Any, ClassVar, TypeVar

from msgspec import Struct

from wartable import registry
from wartable.engine.refusals import WartableError, did_you_mean
from wartable.engine.sheets import Sheet
from wartable.engine.words import counted, folded, listed, quoted
from wartable.formats.setups import SetupSource, load_setup
from wartable.lab import defaults
from wartable.lab.plan import MAX_SEED, Request, check_number
from wartable.lab.recording import named
from wartable.lab.trial import SEEDS_A_RUN
from wartable.lab.variants import Changes, Variant
from wartable.lab.workers import Work, batches
from wartable.referee.referee import Referee

MATCHUPS_SHOWN = 6

T = TypeVar("T")


def starting_setup(game: str, source: SetupSource, changes: Changes | None) -> dict[str, Any]:
    """Under a name that says what was changed."""
    variant = Request(game, load_setup(registry.rule_set(game), source), games=1, changes=changes).plan().variants[0]
    return named(variant.setup, variant.label) if changes else variant.setup


class RunOptions(Struct, frozen=True):
    """Where the games are played, and who watches."""

    jobs: int = defaults.JOBS
    scheduler: str | None = None
    progress: Callable[[int], object] | None = None  # is told how many of the games are done
    until: Callable[[], bool] | None = None


class Question(ABC):
    kind: ClassVar[str]  # names its report's template
    title: str
    matchups: list[str]  # who meets whom, in which seats. With a seed, one of them names a game.

    def __init__(self, game: str, setup: dict[str, Any], games: int, seed: int) -> None:
        """`games` are for each thing or pairing. They come in pairs, so an odd number is rounded up."""
        check_number("The number of games", games, 2, SEEDS_A_RUN)
        check_number("The seed", seed, -MAX_SEED, MAX_SEED)
        self.rules, self.seed, self.played = registry.rule_set(game), seed, 0
        self.seeds = range(seed * SEEDS_A_RUN, seed * SEEDS_A_RUN + (games + 1) // 2)
        self.start = Variant.of(game, setup)
        self.troubles: dict[tuple[str, str], dict[int, list[int]]] = {}  # seeds, by end and cause, then by matchup
        self.is_cut_short = False

    def _rows(self, work: Work[T], options: RunOptions) -> Iterator[list[T]]:
        """Seeds that are played again, with other trials, aren't counted again."""
        done = work.seeds.start - self.seeds.start
        with closing(batches(work, options.jobs, options.scheduler)) as played:
            for batch in played:
                for row in batch.rows:
                    yield row
                    done += 1
                    self.played = max(self.played, 2 * done)
                    if options.progress:
                        options.progress(self.played)
                if options.until and options.until():
                    self.is_cut_short = True
                    return

    def _note_trouble(self, end: str, cause: str, matchup: int, seed: int) -> None:
        self.troubles.setdefault((end, cause), {}).setdefault(matchup, []).append(seed)

    def _trouble_lines(self, outcome: str) -> list[str]:
        counts = {cause: sum(map(len, games.values())) for (_, cause), games in self.troubles.items()}
        return [f"{counted(count, 'game')} {outcome}. {cause}" for cause, count in counts.items()]

    def listed_troubles(self) -> list[dict[str, Any]]:
        return [
            {"end": end, "cause": cause, "matchup": self.matchups[matchup], "seeds": seeds}
            for (end, cause), games in self.troubles.items()
            for matchup, seeds in sorted(games.items())
        ]

    def _about_setup(self) -> str:
        return f"Setup: {self.start.label}. Seed {self.seed}. {self.start.about_house_figures()}".strip()

    def matchup(self, name: object) -> int:
        """Its place, by its name."""
        places = {folded(each): place for place, each in enumerate(self.matchups)}
        if (place := places.get(folded(str(name)))) is not None:
            return place
        some = listed(map(quoted, self.matchups[:MATCHUPS_SHOWN]), "or")
        hint = did_you_mean(str(name), self.matchups) or f" Name one such as {some}."
        raise WartableError(f"There is no matchup {quoted(name)}.{hint}")

    def label(self, matchup: int) -> str:
        return f"{self.matchups[matchup]} · {self.start.label}"

    def games_played(self) -> dict[int, int]:
        """By matchup, for those that were played."""
        return dict.fromkeys(range(len(self.matchups)), self.played // 2)

    def example(self, matchup: int) -> int:
        """The seed of the game to show of it."""
        return self.seeds[0]

    @abstractmethod
    def recorded(self, matchup: int, seed: int) -> Referee[Any]: ...

    @abstractmethod
    def answer(self, options: RunOptions) -> None: ...

    @abstractmethod
    def method(self) -> list[str]:
        """What was played, in a few short paragraphs."""

    @abstractmethod
    def verdict(self) -> list[str]: ...

    @abstractmethod
    def sheet(self) -> Sheet: ...

    @abstractmethod
    def summary(self) -> dict[str, Any]: ...

    @abstractmethod
    def csv(self) -> bytes: ...
