"""The battles that prices are read from: like forces, of which one is given a thing and the other a budget."""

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
from wartable.engine.words import folded, listed, quoted
from wartable.lab.changes import in_full
from wartable.lab.match import play_on
from wartable.lab.recording import Orders, refereed
from wartable.lab.trial import cause_of, checked_setup
from wartable.referee.referee import Referee

SEATS = ("Red", "Blue")
ORDER_LIMIT = 5_000  # a battle that takes more is judged as it stands


def price_list(game: str, setup: dict[str, Any], way: str | None) -> PriceList[Any]:
    rules, playbook = registry.rule_set(game), registry.playbook(game)
    if not (prices := playbook.price_list):
        priced = [each for each in registry.working_games() if registry.playbook(each).price_list]
        raise WartableError(f"{rules.title} has no price list. These have: {listed(priced) or 'none'}.")
    way = next((each for each in prices.ways if folded(each) == folded(str(way))), way)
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
    margin: float = 0  # of the side with the thing: the share of its strength that is left, less the other's
    failure: str = ""


class Skirmish:
    """A battle for any seed. The `holder` has the thing, and its enemy the budget; one below 0 is the holder's."""

    def __init__(self, game: str, prices: PriceList[Any], bot: str, thing: Thing, budget: float, holder: str) -> None:
        self.playbook, self.prices = registry.playbook(game), prices
        self.thing, self.budget, self.holder = thing, budget, holder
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
        chance, thing = Random(f"{seed} forces"), self.thing
        plain = [Fighter(unit.what) for unit in chance.choices(self.stock, k=self.prices.force_size)]
        if thing.upgrades:
            given = [Fighter(each.unit, thing.what) for each in plain[: thing.upgrades]] + plain[thing.upgrades :]
        else:
            given = [*plain, Fighter(thing.what)]
        more = [Fighter(unit.what) for unit in bought(self.stock, abs(self.budget), chance)]
        own, enemy = (given, plain + more) if self.budget > 0 else (given + more, plain)
        return {seat: own if seat == self.holder else enemy for seat in SEATS}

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
    contests: list[tuple[str, float]]  # a thing's name, and a budget
    seeds: range

    def trials(self) -> list[Skirmish]:
        """Each contest, with the thing in one seat and then the other."""
        prices = price_list(self.game, self.setup, self.way)
        things = {thing.name: thing for thing in prices.things()}
        return [
            Skirmish(self.game, prices, self.bots[0], things[name], budget, seat)
            for name, budget in self.contests
            for seat in SEATS
        ]
