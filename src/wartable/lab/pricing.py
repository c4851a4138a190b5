"""What is it worth? One side is given a thing, and the other the budget for more units that evens the battle again."""

from collections.abc import Sequence
from math import ceil
from statistics import fmean
from typing import Any

import msgspec
from msgspec import Struct

from wartable.bots.levels import bot_meant, called, one_of
from wartable.bots.price_list import PriceList, Thing
from wartable.engine.refusals import WartableError, did_you_mean
from wartable.engine.sheets import Sheet
from wartable.engine.words import folded, listed, quoted
from wartable.formats.delimited import write_csv
from wartable.lab import defaults, wording
from wartable.lab.appraisal import FINDINGS, Appraisal
from wartable.lab.plan import check_number
from wartable.lab.questions import Question, RunOptions
from wartable.lab.skirmishes import SEATS, Skirmishes, SkirmishResult, price_list, stock_of
from wartable.referee.referee import Referee

REACH = 1.5  # times the cost of a force: the largest budget. They go in steps of an average unit's price.
SCOUTING_SEEDS = 8  # on which the budgets to go on with are first chosen
# The chance that an interval misses is shared out beforehand among the looks, so it is 5% wherever a thing stops.
RISK, EARLY_RISK = 0.05, 0.005
EARLY_LOOKS = (8, 4, 2)  # after an eighth of the seeds, and so on
FEWEST_SEEDS = 40  # for an early look


class PricingRequest(Struct, frozen=True, tag="pricing"):
    """In the terms of `wartable.worth`."""

    game: str
    setup: dict[str, Any]
    things: list[str]
    games: int = defaults.WORTH_GAMES
    seed: int = defaults.SEED
    bot: str = defaults.BOT
    way: str | None = None
    within: int = defaults.WORTH_WITHIN

    def question(self) -> "Pricing":
        return Pricing(self)


def chosen(prices: PriceList[Any], names: Sequence[str]) -> list[Thing]:
    """By their own names or their groups'."""
    things = prices.things()
    groups = list(dict.fromkeys(thing.group for thing in things))
    if not any(folded(str(name)) for name in names):
        raise WartableError(f"Name what to price, or a whole group: {listed(groups, 'or')}.")
    found: dict[str, Thing] = {}
    for name in names:
        wanted = folded(str(name))
        if not (named := [each for each in things if wanted in (folded(each.name), folded(each.group))]):
            known = [*(thing.name for thing in things), *groups]
            hint = _quotes_needed(names, known) or _name_meant(str(name), known)
            raise WartableError(f"The price list has no {quoted(name)}.{hint or _where_to_look(prices, groups)}")
        found |= {thing.name: thing for thing in named}
    return list(found.values())


def _quotes_needed(typed: Sequence[str], names: Sequence[str]) -> str:
    """A shell splits a name at its spaces."""
    words = " ".join(map(str, typed))
    split = [name for name in names if " " in name and name not in typed and folded(name) in folded(words)]
    return f' Put a name of several words in quotes: "{split[0]}".' if split and typed[1:] else ""


def _name_meant(typed: str, names: Sequence[str]) -> str:
    """It may be several names, a part of one, or misspelt."""
    known = [*map(folded, names)]
    if "," in typed and all(folded(part) in known for part in typed.split(",")):
        return " Give each name by itself, with no comma between."
    if longer := [f'"{name}"' for name in names if folded(typed) in folded(name) and " " in name]:
        return f" Did you mean {listed(longer[:3], 'or')}?"
    return did_you_mean(typed, names)


def _where_to_look(prices: PriceList[Any], groups: Sequence[str]) -> str:
    ways = [f"--way {way}" for way in prices.ways if way != prices.way]
    more = f" With {listed(ways, 'or')} there may be others." if ways else ""
    return f" It has {listed(groups)}, which `wartable worth {prices.rules.id}` lists.{more}"


class Pricing(Question):
    kind = "pricing"

    def __init__(self, request: PricingRequest) -> None:
        super().__init__(request.game, request.setup, request.games, request.seed)
        check_number("The percentage to stop within", request.within, 0, 100)
        self.request = request
        self.prices = prices = price_list(request.game, self.start.setup, request.way)
        if not isinstance(request.bot, str) or bot_meant(request.bot, prices.bots) not in prices.bots:
            raise WartableError(f"These battles are played by {one_of(prices.bots)}, not {quoted(request.bot)}.")
        things = chosen(prices, request.things)
        step, steps = fmean(unit.price for unit in stock_of(prices)), ceil(REACH * prices.force_size)
        self.budgets = [step * units for units in range(-steps, steps + 1)]
        self.appraisals = [Appraisal(thing, prices.currency, self.budgets) for thing in things]
        self.contests = [(thing.name, budget) for thing in things for budget in sorted(self.budgets, key=abs)]
        self.matchups = [self._matchup_name(*contest, seat) for contest in self.contests for seat in SEATS]
        groups = listed(dict.fromkeys(thing.group for thing in things))
        self.title = f"{groups}: what are they worth?" if things[1:] else f"What is {things[0].name} worth?"

    def _matchup_name(self, thing: str, budget: float, holder: str) -> str:
        money, [enemy] = f"{wording.amount(abs(budget))} {self.prices.currency}", {*SEATS} - {holder}
        if budget < 0:
            return f"{thing} and {money} for {holder}"
        return f"{thing} for {holder}" + f", {money} for {enemy}" * (budget > 0)

    def answer(self, options: RunOptions) -> None:
        """Budgets change and things drop out only after fixed seeds, so the workers can't change the result."""
        total = len(self.seeds)
        stages = [stage for part in EARLY_LOOKS if (stage := total // part) >= FEWEST_SEEDS]
        looks = stages if self.request.within else []
        going_on, last_risk = self.appraisals, RISK - EARLY_RISK * len(looks)
        for seeds in (min(SCOUTING_SEEDS, total), *stages, total):
            self._play_up_to(seeds, going_on, options)
            is_last = self.is_cut_short or seeds == total
            if is_last or seeds in looks:
                for appraisal in going_on:
                    appraisal.conclude(last_risk if is_last else EARLY_RISK)
                going_on = [each for each in going_on if not each.is_sure(self.request.within / 100)]
            if is_last or not going_on:
                return

    def _play_up_to(self, seeds: int, appraisals: list[Appraisal], options: RunOptions) -> None:
        """Contests that have got equally far are played together."""
        while not self.is_cut_short:
            margins = {
                (each.thing.name, budget): each.margins.against[budget]
                for each in appraisals
                for budget in each.margins.still_to_play(seeds)
            }
            if not margins:
                return
            done = max(map(len, margins.values()))
            contests = [contest for contest in margins if len(margins[contest]) == done]
            for row in self._rows(self._skirmishes(contests, self.seeds[done:seeds]), options):
                for contest, *pair in zip(contests, row[::2], row[1::2], strict=True):
                    margins[contest].append(self._margin(contest, pair))

    def _skirmishes(self, contests: list[tuple[str, float]], seeds: range) -> Skirmishes:
        return Skirmishes(self.request.game, self.start.setup, self.request.way, [self.request.bot], contests, seeds)

    def _margin(self, contest: tuple[str, float], pair: Sequence[SkirmishResult]) -> float | None:
        """The mean from both seats, unless a battle failed."""
        for seat, battle in enumerate(pair):
            if battle.failure:
                matchup = len(SEATS) * self.contests.index(contest) + seat
                self._note_trouble("failed", battle.failure, matchup, battle.seed)
        return None if any(battle.failure for battle in pair) else fmean(battle.margin for battle in pair)

    def games_played(self) -> dict[int, int]:
        margins = {each.thing.name: each.margins.against for each in self.appraisals}
        counts = [len(margins[thing][budget]) for thing, budget in self.contests for _ in SEATS]
        return {matchup: count for matchup, count in enumerate(counts) if count}

    def recorded(self, matchup: int, seed: int) -> Referee[Any]:
        contest, seat = divmod(matchup, len(SEATS))
        skirmish = self._skirmishes([self.contests[contest]], self.seeds).trials()[seat]
        return skirmish.recorded(self.label(matchup), seed)

    def method(self) -> list[str]:
        prices, step = self.prices, wording.amount(self.budgets[1] - self.budgets[0])
        has_copies = any(each.thing.copies > 1 for each in self.appraisals)
        return [
            f"Both sides get the same {prices.force_size} units, drawn at random, and one gets the thing as well."
            + " An upgrade goes to several units, and its worth is for one." * has_copies,
            f"The other side gets more units, {step} {prices.currency} at a time, and the thing is worth the amount "
            "that evens the battle. If it does harm, its own side gets them, and its worth is below 0. "
            "The amount is read from the two nearest steps, and games are counted for each of the two.",
            f"{prices.terms()} Each battle is played from both seats, by the {called(self.request.bot)} bot.".strip(),
            self._about_setup(),
        ]

    def verdict(self) -> list[str]:
        names: dict[str, list[str]] = {}
        for each in self.appraisals:
            names.setdefault(each.finding, []).append(each.thing.name)
        gist = [f"{finding.capitalize()}: {listed(names[finding])}." for finding in sorted(names, key=FINDINGS.index)]
        said = gist if self.appraisals[1:] else [self.appraisals[0].sentence()]
        advice = ["To tell, play more games."] * ("can't tell" in names and not self.troubles)
        return [*said, *advice, *self._trouble_lines("failed, and those seeds count for nothing")]

    def sheet(self) -> Sheet:
        columns = ["", "Price", f"Worth, in {self.prices.currency} (95% interval)", "Finding", "Games"]
        rows = [[each.thing.name, each.price, each.stated(), each.finding, each.games] for each in self.appraisals]
        return Sheet(self.title, columns, rows)

    def summary(self) -> dict[str, Any]:
        plain: dict[str, Any] = msgspec.to_builtins(
            {
                "game": self.rules.id,
                "bot": self.request.bot,
                "seed": self.seed,
                "way": self.prices.way or None,
                "currency": self.prices.currency,
                "budgets": self.budgets,
                "things": [each.as_dict() for each in self.appraisals],
                "matchups": [self.matchups[matchup] for matchup in self.games_played()],
                "troubles": self.listed_troubles(),
                "verdict": self.verdict(),
            }
        )
        return plain

    def csv(self) -> bytes:
        rows = [each.as_dict() for each in self.appraisals]
        return write_csv([list(rows[0]), *(list(row.values()) for row in rows)])
