"""What is it worth? Each thing is weighed against the extra units that the same seeds buy with a few budgets."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import msgspec
from msgspec import Struct

from wartable.bots.levels import bot_meant, one_of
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

BUDGETS = (1 / 8, 1 / 4, 1 / 2, 3 / 4, 1, 3 / 2)  # as shares of the cost of a force
FEWEST_BUDGETS = 4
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
    if not names:
        raise WartableError(f"Name what to price, or a whole group: {listed(groups, 'or')}.")
    found: dict[str, Thing] = {}
    for name in names:
        wanted = folded(str(name))
        if not (named := [each for each in things if wanted in (folded(each.name), folded(each.group))]):
            hint = _name_meant(str(name), [*(thing.name for thing in things), *groups])
            raise WartableError(f"The price list has no {quoted(name)}.{hint or _where_to_look(prices, groups)}")
        found |= {thing.name: thing for thing in named}
    return list(found.values())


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
        self.budgets = self._budgets(things)
        self.appraisals = [Appraisal(thing, prices.currency, self.budgets) for thing in things]
        self.extras: list[str | float] = [*(thing.name for thing in things), *self.budgets]
        budgets = [f"{wording.amount(budget)} {prices.currency} more" for budget in self.budgets]
        self.matchups = [f"{extra} for {seat}" for extra in (*self.extras[: len(things)], *budgets) for seat in SEATS]
        groups = listed(dict.fromkeys(thing.group for thing in things))
        self.title = f"{groups}: what are they worth?" if things[1:] else f"What is {things[0].name} worth?"

    def _budgets(self, things: Sequence[Thing]) -> list[float]:
        """Up to twice the dearest thing, if they can reach that far."""
        force = self.prices.force_size * fmean(unit.price for unit in stock_of(self.prices))
        wanted = 2 * max(abs(thing.price) * thing.copies for thing in things)
        budgets = [force * share for share in BUDGETS]
        return budgets[: max(FEWEST_BUDGETS, 1 + sum(budget < wanted for budget in budgets))]

    def answer(self, options: RunOptions) -> None:
        """Things drop out only at the looks, which are fixed seeds, so the workers can't change the result."""
        looks = [
            look for part in EARLY_LOOKS if self.request.within and (look := len(self.seeds) // part) >= FEWEST_SEEDS
        ]
        going_on, last_risk = self.appraisals, RISK - EARLY_RISK * len(looks)
        for begin, end in zip([0, *looks], [*looks, len(self.seeds)], strict=True):
            self._play(going_on, self.seeds[begin:end], options)
            is_last = self.is_cut_short or end not in looks
            for appraisal in going_on:
                appraisal.conclude(last_risk if is_last else EARLY_RISK)
            going_on = [each for each in going_on if not each.is_sure(self.request.within / 100)]
            if is_last or not going_on:
                return

    def _skirmishes(self, extras: list[str | float], seeds: range) -> Skirmishes:
        return Skirmishes(self.request.game, self.start.setup, self.request.way, [self.request.bot], extras, seeds)

    def _play(self, appraisals: list[Appraisal], seeds: range, options: RunOptions) -> None:
        extras: list[str | float] = [*(each.thing.name for each in appraisals), *self.budgets]
        for row in self._rows(self._skirmishes(extras, seeds), options):
            margins = list(map(self._margin, extras, row[::2], row[1::2]))
            of_budgets = [margin for margin in margins[len(appraisals) :] if margin is not None]
            for appraisal, margin in zip(appraisals, margins, strict=False):
                if margin is not None and len(of_budgets) == len(self.budgets):
                    appraisal.add(margin, of_budgets)

    def _margin(self, extra: str | float, *pair: SkirmishResult) -> float | None:
        """The mean from both seats, unless a battle failed."""
        for matchup, battle in enumerate(pair, len(SEATS) * self.extras.index(extra)):
            if battle.failure:
                self._note_trouble("failed", battle.failure, matchup, battle.seed)
        return None if any(battle.failure for battle in pair) else fmean(battle.margin for battle in pair)

    def recorded(self, matchup: int, seed: int) -> Referee[Any]:
        return self._skirmishes(self.extras, self.seeds).trials()[matchup].recorded(self.label(matchup), seed)

    def method(self) -> str:
        prices, budgets = self.prices, listed(map(wording.amount, self.budgets))
        sentences = (
            f"Both sides get the same {prices.force_size} units, drawn at random, and one gets the thing as well.",
            prices.terms(),
            "An upgrade goes to several units, and its worth is for one."
            * any(each.thing.copies > 1 for each in self.appraisals),
            f"A thing is worth the budget that gains as much in extra units; {budgets} {prices.currency} were tried.",
            f"Each battle is played from both seats, by the {self.request.bot} bot.",
            self._about_setup(),
            f"Seed {self.seed}.",
        )
        return " ".join(filter(None, sentences))

    def verdict(self) -> list[str]:
        names: dict[str, list[str]] = {}
        for each in self.appraisals:
            names.setdefault(each.finding, []).append(each.thing.name)
        gist = [f"{finding.capitalize()}: {listed(names[finding])}." for finding in sorted(names, key=FINDINGS.index)]
        said = gist if self.appraisals[1:] else [self.appraisals[0].sentence()]
        return [*said, *self._trouble_lines("failed, and those seeds count for nothing")]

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
                "matchups": self.matchups,
                "troubles": self.listed_troubles(),
                "verdict": self.verdict(),
            }
        )
        return plain

    def csv(self) -> bytes:
        rows = [each.as_dict() for each in self.appraisals]
        return write_csv([list(rows[0]), *(list(row.values()) for row in rows)])
