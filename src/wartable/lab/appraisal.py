"""What has been found about one thing, in figures and in words."""

from collections.abc import Sequence

from msgspec.structs import asdict

from wartable.bots.price_list import Thing
from wartable.engine.words import counted
from wartable.lab.worth import Margins, Worth

FINDINGS = ("underpriced", "overpriced", "price fits", "no measurable worth", "no effect", "can't tell")


def _figure(amount: float) -> str:
    return f"{round(amount, 0 if abs(amount) >= 10 else 1) + 0:,g}"  # adding 0 drops the sign of -0


class Appraisal:
    def __init__(self, thing: Thing, currency: str, budgets: Sequence[float]) -> None:
        self.thing, self.currency = thing, currency
        self.margins = Margins(budgets, guess=thing.price * thing.copies)
        self.worth = Worth(None, None, None)  # of one
        self.games = 0  # against each of the two budgets

    def conclude(self, risk: float) -> None:
        self.worth = self.margins.worth(risk).per(self.thing.copies)
        self.games = 2 * len(self.margins.paired())

    @property
    def has_effect(self) -> bool:
        return 0 not in self.margins.pair or any(self.margins.against[0])

    def is_sure(self, within: float) -> bool:
        """To that share of its worth or its price, whichever is more; or sure to lie beyond the budgets."""
        value, low, high = self.worth.value, self.worth.low, self.worth.high
        if value is None or low is None or high is None:
            return self.margins.budgets[-1] / self.thing.copies in (low, -(high or 0))
        return (high - low) / 2 <= within * max(abs(value), abs(self.thing.price))

    @property
    def price(self) -> str:
        return _figure(self.thing.price)

    @property
    def costs(self) -> str:
        return f"{'saves' if self.thing.price < 0 else 'costs'} {_figure(abs(self.thing.price))}"

    @property
    def does_harm(self) -> bool:
        return self.worth.high is not None and self.worth.high < 0

    @property
    def finding(self) -> str:
        worth, price = self.worth, self.thing.price
        may_be_nothing = worth.holds(0)
        if self.interval() and not self.has_effect:
            return "no effect"
        if worth.holds(price):
            return "can't tell" if may_be_nothing or None in (worth.low, worth.high) else "price fits"
        return "no measurable worth" if may_be_nothing else "underpriced" if worth.is_above(price) else "overpriced"

    def interval(self, unit: str = "") -> str:
        low, high = self.worth.low, self.worth.high
        if low is None:
            return "" if high is None else f"{_figure(high)}{unit} or less"
        return f"{_figure(low)}{unit} or more" if high is None else f"{_figure(low)} to {_figure(high)}{unit}"

    @property
    def value(self) -> str:
        return "" if self.worth.value is None or not self.interval() else _figure(self.worth.value)

    def stated(self) -> str:
        """41 (35 to 48)."""
        return f"{self.value} ({self.interval()})" if self.value else self.interval() or "unknown"

    def sentence(self) -> str:
        name, unit, games = self.thing.name, f" {self.currency}", counted(self.games, "game")
        if not self.interval():
            return f"{games} are too few to price {name}."
        if self.finding == "no effect":
            return f"{name} changed the outcome of none of {games}. It {self.costs}{unit}."
        worth = f"about {self.value}{unit} (probably {self.interval()})" if self.value else self.interval(unit)
        if self.finding == "no measurable worth":
            found = f"has no measurable worth: {worth}"
        else:
            found = "does harm: it " * self.does_harm + f"is worth {worth}"
        unlimited = "upper" if self.worth.high is None else "lower" if self.worth.low is None else ""
        found += f", and the lab found no {unlimited} limit" if unlimited else ""
        return f"{name} {found}. It {self.costs}{unit}, {self._judgement()}."

    def _judgement(self) -> str:
        price = self.thing.price
        if self.finding == "can't tell":
            return f"and {self.games} games can't tell if that is right"
        if self.finding == "price fits":
            return "which fits that range"
        if price < 0:
            return "which is too much" if self.worth.is_above(price) else "which is too little"
        return "so it is underpriced" if self.worth.is_above(price) else "so it is overpriced"

    def as_dict(self) -> dict[str, object]:
        thing = self.thing
        worth = {key: each and round(each, 2) for key, each in asdict(self.worth).items()}
        about = {"name": thing.name, "group": thing.group, "price": thing.price}
        return about | worth | {"finding": self.finding, "copies": thing.copies, "games": self.games}
