"""The battles that prices are read from: like forces, of which one is given something."""

from collections.abc import Sequence
from itertools import islice
from random import Random
from typing import Any

from msgspec import Struct

from wartable import registry
from wartable.bots.levels import bot_meant
from wartable.bots.price_list import Fighter, PriceList, Thing
from wartable.engine.dice import SeededRoller
from wartable.engine.refusals import WartableError
from wartable.engine.table import QuietTable
from wartable.engine.words import listed, quoted
from wartable.lab.match import play_on
from wartable.lab.trial import cause_of, checked_setup

SEATS = ("Red", "Blue")
ORDER_LIMIT = 5_000  # a battle that takes more is judged as it stands

Gift = Thing | float  # or so much to spend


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


class Pair(Struct):
    """Two battles on one seed, with the gift on either side."""

    margins: tuple[float, ...] = ()  # of the side with the gift: the share of its strength left, less the other's
    failure: str = ""

    @property
    def margin(self) -> float:
        return sum(self.margins) / len(self.margins)


class Skirmish:
    def __init__(self, game: str, prices: PriceList[Any], bot: str, gift: Gift) -> None:
        self.playbook, self.prices, self.gift = registry.playbook(game), prices, gift
        self.stock, self.make_bot = stock_of(prices), prices.bots[bot_meant(bot, prices.bots)]

    def play(self, seed: int) -> Pair:
        try:
            return Pair(tuple(self._margin(seed, *seats) for seats in (SEATS, SEATS[::-1])))
        except Exception as error:  # a fault in a rule or a bot is a finding, and mustn't end the run
            return Pair(failure=cause_of(error))

    def _forces(self, seed: int) -> tuple[list[Fighter], list[Fighter]]:
        """Without the gift, and with it."""
        chance, gift = Random(f"{seed} forces"), self.gift
        plain = [Fighter(unit.what) for unit in chance.choices(self.stock, k=self.prices.force_size)]
        if isinstance(gift, Thing) and gift.upgrades:
            return plain, [Fighter(each.unit, gift.what) for each in plain[: gift.upgrades]] + plain[gift.upgrades :]
        more = [gift] if isinstance(gift, Thing) else bought(self.stock, gift, chance)
        return plain, plain + [Fighter(unit.what) for unit in more]

    def _margin(self, seed: int, holder: str, other: str) -> float:
        prices, (plain, gifted) = self.prices, self._forces(seed)
        forces = {seat: gifted if seat == holder else plain for seat in SEATS}
        table = QuietTable(SeededRoller(seed))
        state = prices.begin(forces, Random(f"{seed} ground"), table)
        bots = {seat: self.make_bot(Random(f"{seed} {seat}")) for seat in SEATS}
        for _ in islice(play_on(prices.rules, self.playbook, state, bots, seed, table), ORDER_LIMIT):
            if prices.is_over(state):
                break
        return prices.share_left(state, holder) - prices.share_left(state, other)


class Skirmishes(Struct, frozen=True):
    """What the workers are sent."""

    game: str
    setup: dict[str, Any]
    way: str | None
    bots: Sequence[str]  # just one
    gifts: list[str | float]  # things go by their names
    seeds: range

    def trials(self) -> list[Skirmish]:
        prices = price_list(self.game, self.setup, self.way)
        things = {thing.name: thing for thing in prices.things()}
        gifts = (things[gift] if isinstance(gift, str) else gift for gift in self.gifts)
        return [Skirmish(self.game, prices, self.bots[0], gift) for gift in gifts]
