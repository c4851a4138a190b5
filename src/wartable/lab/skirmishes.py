"""The battles that prices are read from: like forces, of which one is given something."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any

from msgspec import Struct

from wartable import registry
from wartable.bots.levels import bot_meant
from wartable.bots.price_list import Fighter, Forces, PriceList, Thing
from wartable.engine.dice import SeededRoller
from wartable.engine.refusals import WartableError
from wartable.engine.state import Setup
from wartable.engine.table import QuietTable, Table
from wartable.engine.words import listed, quoted
from wartable.lab.changes import in_full
from wartable.lab.match import play_on
from wartable.lab.recording import Orders, refereed
from wartable.lab.trial import cause_of, checked_setup
from wartable.referee.referee import Referee

SEATS = ("Red", "Blue")
ORDER_LIMIT = 5_000  # a battle that takes more is judged as it stands

Extra = Thing | float  # what one side has more: a thing, or a budget for more units


def price_list(game: str, setup: dict[str, Any], way: str | None) -> PriceList[Any]:
    rules, playbook = registry.rule_set(game), registry.playbook(game)
    if not (prices := playbook.price_list):
        priced = [each for each in registry.working_games() if registry.playbook(each).price_list]
        raise WartableError(f"{rules.title} has no price list. These have: {listed(priced) or 'none'}.")
    if way is not None and way not in prices.ways:
        ways = f"as {listed(prices.ways, 'or')}" if prices.ways else "in one way only"
        raise WartableError(f"{rules.title}'s battles are fought {ways}, not as {quoted(way)}.")
    return prices(rules, playbook.bots, checked_setup(rules, setup), way or next(iter(prices.ways), ""))


def stock_of(prices: PriceList[Any]) -> list[Thing]:
    if stock := [unit for unit in prices.stock() if unit.price > 0]:
        return stock
    raise WartableError(f"Every unit is free, so {prices.currency} have no worth to measure by. Give a unit a price.")


def bought(stock: Sequence[Thing], budget: float, chance: Random) -> list[Thing]:
    """Units at random. What is left over buys its share of the chance of one more, so the budget is met on average."""
    luck, units = chance.random(), []
    while luck * (unit := chance.choice(stock)).price < budget:
        units.append(unit)
        budget -= unit.price
    return units


class SkirmishResult(Struct):
    seed: int
    margin: float = 0  # of the side with the extra: the share of its strength that is left, less the other's
    failure: str = ""


class Skirmish:
    """A battle for any seed, in which the `holder` has the extra."""

    def __init__(self, game: str, prices: PriceList[Any], bot: str, extra: Extra, holder: str) -> None:
        self.playbook, self.prices, self.extra, self.holder = registry.playbook(game), prices, extra, holder
        self.stock, self.make_bot = stock_of(prices), prices.bots[bot_meant(bot, prices.bots)]

    def play(self, seed: int) -> SkirmishResult:
        try:
            _, state, orders = self._start(seed, QuietTable(SeededRoller(seed)))
            for _order in orders:
                pass
            left = {seat: self.prices.share_left(state, seat) for seat in SEATS}
            return SkirmishResult(seed, left.pop(self.holder) - sum(left.values()))
        except Exception as error:  # a fault in a rule or a bot is a finding, and mustn't end the run
            return SkirmishResult(seed, failure=cause_of(error))

    def recorded(self, label: str, seed: int) -> Referee[Any]:
        setup, _, orders = self._start(seed, Table(SeededRoller(seed)))
        return refereed(self.prices.rules, in_full(setup), label, seed, orders)

    def _forces(self, seed: int) -> Forces:
        chance, extra = Random(f"{seed} forces"), self.extra
        plain = [Fighter(unit.what) for unit in chance.choices(self.stock, k=self.prices.force_size)]
        if isinstance(extra, Thing) and extra.upgrades:
            better = [Fighter(each.unit, extra.what) for each in plain[: extra.upgrades]] + plain[extra.upgrades :]
        else:
            more = [extra] if isinstance(extra, Thing) else bought(self.stock, extra, chance)
            better = plain + [Fighter(unit.what) for unit in more]
        return {seat: better if seat == self.holder else plain for seat in SEATS}

    def _start(self, seed: int, table: Table) -> tuple[Setup, Any, Orders]:
        """The state is played on as the orders are drawn."""
        prices, rules, forces, ground = self.prices, self.prices.rules, self._forces(seed), Random(f"{seed} ground")
        setup = prices.setup_for(forces, ground)
        state = rules.set_up(setup)

        def orders() -> Orders:
            rules.advance(state, table)
            for seat, order in prices.opening(state, forces, ground):
                rules.play(state, seat, order, table)
                yield seat, order
            bots = {seat: self.make_bot(Random(f"{seed} {seat}")) for seat in SEATS}
            for given in islice(play_on(rules, self.playbook, state, bots, seed, table), ORDER_LIMIT):
                yield given
                if prices.is_over(state):
                    return

        return setup, state, orders()


class Skirmishes(Struct, frozen=True):
    """What the workers are sent."""

    game: str
    setup: dict[str, Any]
    way: str | None
    bots: Sequence[str]  # just one
    extras: list[str | float]  # things go by their names
    seeds: range

    def trials(self) -> list[Skirmish]:
        """Each extra, for one seat and then the other."""
        prices = price_list(self.game, self.setup, self.way)
        things = {thing.name: thing for thing in prices.things()}
        extras = (things[extra] if isinstance(extra, str) else extra for extra in self.extras)
        return [Skirmish(self.game, prices, self.bots[0], extra, seat) for extra in extras for seat in SEATS]
