"""The lab's public face. The lab is imported late, so that `import wartable` stays quick."""

from collections.abc import Callable, Mapping, Sequence
from os import PathLike
from pathlib import Path
from typing import TYPE_CHECKING, Any

from wartable.lab import defaults
from wartable.library import Game
from wartable.registry import rule_set

if TYPE_CHECKING:
    from wartable.formats.setups import SetupSource
    from wartable.lab.questions import Question, RunOptions
    from wartable.lab.recording import Replayable
    from wartable.lab.study import Study


def _replayed(run: "Replayable", place: int, seed: int | None, path: str | PathLike[str] | None) -> Game:
    from wartable.referee.referee import check_seed

    check_seed(seed)
    referee = run.recorded(place, run.example(place) if seed is None else seed)
    return Game(referee if path is None else referee.save_as(Path(path)))


class Playtest(dict[str, Any]):
    """What `simulate` found: the dict that `wartable sim --json` prints, and ways to look closer."""

    def __init__(self, study: "Study") -> None:
        from wartable.lab.tables import summary

        super().__init__(summary(study))
        self._study = study

    def html(self) -> str:
        """The report, which needs no other file."""
        from wartable.web.lab.report import Report

        return Report(self._study).document()

    def csv(self) -> str:
        """A row for each setup and measure."""
        from wartable.lab.tables import figures_csv

        return figures_csv(self._study).decode("utf-8-sig")

    def replay(self, seed: int | None = None, variant: int = 0, path: str | PathLike[str] | None = None) -> Game:
        """One of the games, by default the typical one, as a real game: in memory or in a new file."""
        from wartable.lab.plan import check_number

        check_number("The variant", variant, 0, len(self._study.trials) - 1)
        return _replayed(self._study, variant, seed, path)


def simulate(
    game: str,
    setup: "SetupSource" = defaults.SETUP,
    *,
    games: int = defaults.GAMES,
    bots: Sequence[Any] | None = None,
    seed: int = defaults.SEED,
    changes: Mapping[str, Any] | None = None,
    compare: Mapping[str, Any] | None = None,
    versus: "SetupSource | None" = None,
    sweep: tuple[str, Sequence[Any]] | None = None,
    limit: int | None = None,
    jobs: int = defaults.JOBS,
    scheduler: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Playtest:
    """Let bots play many games.

    `changes` alters the setup, as {path: value}. Then `compare` (further changes), `versus` (another setup) or `sweep`
    (a path and its values) gives setups to play on the same seeds. `progress` is told how many seeds are done.
    """
    from wartable.formats.setups import load_setup
    from wartable.lab.plan import Request
    from wartable.lab.study import Study

    rules = rule_set(game)
    other = None if versus is None else load_setup(rules, versus)
    request = Request(game, load_setup(rules, setup), games, bots, seed, changes, compare, other, sweep, limit)
    study = Study(request.plan())
    watchers = [lambda _: progress(study.tallies[0].games)] if progress else []
    return Playtest(study.run(jobs, scheduler, *watchers))


class Answer(dict[str, Any]):
    """What `worth` or `tournament` found: the dict that its command prints with `--json`."""

    def __init__(self, question: "Question", options: "RunOptions") -> None:
        question.answer(options)
        super().__init__(question.summary())
        self._question = question

    def html(self) -> str:
        """The report, which needs no other file."""
        from wartable.web.lab.question_report import document

        return document(self._question)

    def csv(self) -> str:
        return self._question.csv().decode("utf-8-sig")

    def replay(self, matchup: str, seed: int | None = None, path: str | PathLike[str] | None = None) -> Game:
        """One of a matchup's games, such as "heuristic against random", as a real game: in memory or in a new file."""
        return _replayed(self._question, self._question.matchup(matchup), seed, path)


def worth(
    game: str,
    things: str | Sequence[str],
    setup: "SetupSource" = defaults.SETUP,
    *,
    changes: Mapping[str, Any] | None = None,
    way: str | None = None,
    bot: str = defaults.BOT,
    games: int = defaults.WORTH_GAMES,
    within: int = defaults.WORTH_WITHIN,
    seed: int = defaults.SEED,
    jobs: int = defaults.JOBS,
    scheduler: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Answer:
    """Find what things, or whole groups of them, are worth in battle.

    Each plays up to `games`, and stops once it is known to `within` percent. `way` is what a campaign's battles are
    fought as.
    """
    from wartable.lab.pricing import PricingRequest
    from wartable.lab.questions import RunOptions, starting_setup

    names = list(things) if isinstance(things, list | tuple) else [str(things)]
    request = PricingRequest(game, starting_setup(game, setup, changes), names, games, seed, bot, way, within)
    return Answer(request.question(), RunOptions(jobs, scheduler, progress))


def tournament(
    game: str,
    setup: "SetupSource | None" = None,
    *,
    changes: Mapping[str, Any] | None = None,
    bots: Sequence[Any] | None = None,
    games: int = defaults.TOURNAMENT_GAMES,
    seed: int = defaults.SEED,
    jobs: int = defaults.JOBS,
    scheduler: str | None = None,
    progress: Callable[[int], object] | None = None,
) -> Answer:
    """Let every two bots play `games`, in pairs with their seats swapped."""
    from wartable.lab.questions import RunOptions, starting_setup
    from wartable.lab.tournament import TournamentRequest, entrants, usual_setup

    start = starting_setup(game, usual_setup(rule_set(game)) if setup is None else setup, changes)
    request = TournamentRequest(game, start, entrants(game, bots), games, seed)
    return Answer(request.question(), RunOptions(jobs, scheduler, progress))
