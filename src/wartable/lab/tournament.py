"""Who beats whom? Every two bots play each seed twice, with their seats swapped."""

from collections import defaultdict
from collections.abc import Sequence
from itertools import combinations
from statistics import fmean
from typing import Any

import msgspec
from msgspec import Struct

from wartable import registry
from wartable.bots.levels import bot_meant
from wartable.engine.refusals import WartableError
from wartable.engine.ruleset import RuleSet
from wartable.engine.sheets import Sheet
from wartable.engine.words import counted, listed, spaced
from wartable.formats.delimited import write_csv
from wartable.lab import defaults, wording
from wartable.lab.estimates import Estimate, Sums
from wartable.lab.matchup import Matchup
from wartable.lab.plan import ORDER_LIMIT, bots_named
from wartable.lab.questions import Question, RunOptions
from wartable.lab.recording import recorded
from wartable.lab.tally import Tally
from wartable.lab.trial import Outcome, Trial
from wartable.referee.referee import Referee


def usual_setup(rules: RuleSet[Any]) -> str:
    return defaults.TOURNAMENT_SETUP if defaults.TOURNAMENT_SETUP in rules.setup_names() else defaults.SETUP


def entrants(game: str, bots: object = None) -> list[Any]:
    if bots is None:
        return [name for name in registry.playbook(game).bots if name not in defaults.NOT_IN_TOURNAMENTS]
    return bots_named(bots)


class TournamentRequest(Struct, frozen=True, tag="tournament"):
    """In the terms of `wartable.tournament`."""

    game: str
    setup: dict[str, Any]
    bots: list[Any]
    games: int = defaults.TOURNAMENT_GAMES
    seed: int = defaults.SEED

    def question(self) -> "Tournament":
        return Tournament(self)


def _lineups(bots: Sequence[Any]) -> list[tuple[Any, Any]]:
    """Every two, one way round and then the other."""
    return [lineup for pair in combinations(bots, 2) for lineup in (pair, pair[::-1])]


class Pairings(Struct, frozen=True):
    """What the workers are sent."""

    game: str
    setup: dict[str, Any]
    bots: Sequence[Any]
    seeds: range

    def trials(self) -> list[Trial]:
        return [Matchup(self.game, self.setup, lineup) for lineup in _lineups(self.bots)]


def _lead(trial: Trial, outcome: Outcome) -> int | None:
    """1 if only the trial's first bot won, -1 if only its second did, and None if the rules failed."""
    if outcome.end == "failed" and not outcome.winners:
        return None
    winners = {trial.seating(outcome.seed)[seat] for seat in outcome.winners}
    return (0 in winners) - (1 in winners)


def _cause(outcome: Outcome) -> str:
    """Why a game came to no end, and how it is scored."""
    if outcome.end == "unfinished":
        return f"Scored as drawn. {outcome.reason}"
    if not outcome.winners:
        return f"The rules failed, so both games on the seed are left out. {outcome.reason}"
    loser = next(bot for seat, bot in outcome.lineup.items() if seat not in outcome.winners)
    return f"The {loser} bot failed, which is scored as its loss. {outcome.reason}"


def _score(leads: Sums) -> Estimate:
    """The share of games won, with a draw as half."""
    lead = leads.change_in_rate()
    low, high = lead.bounds
    return Estimate((1 + lead.value) / 2, (1 + low) / 2, (1 + high) / 2, 2 * leads.count)


class Tournament(Question):
    kind = "tournament"

    def __init__(self, request: TournamentRequest) -> None:
        super().__init__(request.game, request.setup, request.games, request.seed)
        known = registry.bot_names(request.game)
        meant = [bot_meant(bot, known) if isinstance(bot, str) else bot for bot in request.bots]
        bots = [bot for place, bot in enumerate(request.bots) if meant[place] not in meant[:place]]
        self.pairings = Pairings(request.game, self.start.setup, bots, self.seeds)
        everybody = Trial(request.game, self.start.setup, bots, ORDER_LIMIT)  # refuses a name that is no bot's
        if len(bots) < 2:
            raise WartableError("A tournament needs two different bots or more. Add another.")
        self.names, self.seats, self.title = everybody.names, everybody.seats, f"Tournament: {self.start.label}"
        if len(self.seats) < 2:
            raise WartableError("A tournament needs a setup with two seats or more.")
        self.lineups = _lineups(self.names)
        self.matchups = [spaced(f"{one} against {other}") for one, other in self.lineups]
        self._tallies = [Tally(matchup, self.seats) for matchup in self.matchups]  # to know a typical game by
        self._leads: dict[tuple[str, str], Sums] = defaultdict(Sums)
        self._overall: dict[str, Sums] = defaultdict(Sums)

    def answer(self, options: RunOptions) -> None:
        trials = self.pairings.trials()
        for row in self._rows(self.pairings, options):
            for matchup, outcome in enumerate(row):
                if outcome.finished:
                    self._tallies[matchup].add(outcome, {}, {})
                else:
                    self._note_trouble(outcome.end, _cause(outcome), matchup, outcome.seed)
            leads = list(map(_lead, trials, row))
            of_seed: dict[tuple[str, str], float] = {}
            for (one, other), there, back in zip(combinations(self.names, 2), leads[::2], leads[1::2], strict=True):
                if there is not None and back is not None:  # one game alone would favour whoever had the better seat
                    of_seed |= {(one, other): (there - back) / 2, (other, one): (back - there) / 2}
            for pairing, lead in of_seed.items():
                self._leads[pairing].add(lead)
            for name in self.names:
                if own := [lead for (one, _), lead in of_seed.items() if one == name]:
                    self._overall[name].add(fmean(own))

    def example(self, matchup: int) -> int:
        """The seed of a typical game, or the first if none came to an end."""
        typical = self._tallies[matchup].typical()
        return self.seeds[0] if typical is None else typical

    def recorded(self, matchup: int, seed: int) -> Referee[Any]:
        return recorded(self.pairings.trials()[matchup], self.label(matchup), seed)

    def standings(self) -> dict[str, Estimate]:
        """Each bot's score against all the others, the best first. One with no game that counts has none."""
        scores = {name: _score(self._overall[name]) for name in self.names if name in self._overall}
        ranked = sorted(scores.items(), key=lambda each: -each[1].value)
        return {name: msgspec.structs.replace(score, games=self._games_of(name)) for name, score in ranked}

    def _games_of(self, name: str) -> int:
        return sum(2 * leads.count for (one, _), leads in self._leads.items() if one == name)

    def scores(self, name: str) -> dict[str, Estimate]:
        return {other: _score(self._leads[name, other]) for other in self.standings() if (name, other) in self._leads}

    def is_clear(self, score: Estimate) -> bool:
        """Allowing for the number of pairings, among which one may stand out by luck."""
        return score.differs_from(0.5, looks=len(self._leads) // 2)

    def method(self) -> list[str]:
        seats = f", taking the {len(self.seats)} seats in turn" * (len(self.seats) > 2)
        return [
            f"Every two bots played {counted(self.played, 'game')}{seats}: each seed twice, with their seats swapped. "
            "A score is the share of games won, with a draw as half.",
            self._about_setup(),
        ]

    def verdict(self) -> list[str]:
        beaten = {
            name: [other for other, score in self.scores(name).items() if score.value > 0.5 and self.is_clear(score)]
            for name in self.standings()
        }
        said = [spaced(f"The {name} bot beats {listed(others)}.") for name, others in beaten.items() if others]
        troubles = self._trouble_lines("came to no end")
        return [*(said or ["These games can't tell any two of the bots apart. To tell, play more games."]), *troubles]

    def sheet(self) -> Sheet:
        standings, rows = self.standings(), []
        for name, overall in standings.items():
            cells = {other: wording.stated(score) for other, score in self.scores(name).items()}
            rows.append([name, wording.stated(overall), *(cells.get(other, "") for other in standings)])
        return Sheet(self.title, ["Score (95% interval)", "in all", *(f"against {each}" for each in standings)], rows)

    def summary(self) -> dict[str, Any]:
        plain: dict[str, Any] = msgspec.to_builtins(
            {
                "game": self.rules.id,
                "seed": self.seed,
                "games": self.played,
                "standings": self.standings(),
                "scores": {name: self.scores(name) for name in self.standings()},
                "typical": {name: self.example(matchup) for matchup, name in enumerate(self.matchups)},
                "troubles": self.listed_troubles(),
                "verdict": self.verdict(),
            }
        )
        return plain

    def csv(self) -> bytes:
        rows: list[list[object]] = [["bot", "against", "games", "score", "low", "high"]]
        for name, overall in self.standings().items():
            for other, score in [(None, overall), *self.scores(name).items()]:
                rows.append([name, other, score.games, *(round(each, 6) for each in (score.value, *score.bounds))])
        return write_csv(rows)
