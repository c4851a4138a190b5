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
    def finding(self) -> str:
        worth, price = self.worth, self.thing.price
        may_be_nothing = worth.holds(0)
        if self.interval() and not self.has_effect:
            return "no effect"
        if worth.holds(price):
            return "can't tell" if may_be_nothing or None in (worth.low, worth.high) else "price fits"
        return "no measurable worth" if may_be_nothing else "underpriced" if worth.is_above(price) else "overpriced"

    def interval(self) -> str:
        low, high = self.worth.low, self.worth.high
        if low is None:
            return "" if high is None else f"{_figure(high)} or less"
        return f"{_figure(low)} or more" if high is None else f"{_figure(low)} to {_figure(high)}"

    @property
    def value(self) -> str:
        return "" if self.worth.value is None or not self.interval() else _figure(self.worth.value)

    def stated(self, unit: str = "") -> str:
        """41 WP (35 to 48)."""
        interval = self.interval()
        return f"{self.value}{unit} ({interval})" if self.value else f"{interval}{unit}" if interval else "unknown"

    def sentence(self) -> str:
        name, costs = self.thing.name, f"It costs {self.price} {self.currency}"
        finding, games = self.finding, counted(self.games, "game")
        if not self.interval():
            return f"{name} can't be priced: in {games}, no budget could be told from it."
        if finding == "no effect":
            return f"{name} changed the outcome of none of {games}. {costs}."
        worth = self.stated(f" {self.currency}")
        if finding == "no measurable worth":
            return f"{name} has no measurable worth: {worth}. {costs}."
        beyond = ", and may lie beyond the range that was tried" * (None in (self.worth.low, self.worth.high))
        judged = {"price fits": "which fits", "can't tell": f"and {games} can't tell if that is right"}
        return f"{name} is worth {worth}{beyond}. {costs}, {judged.get(finding, f'so it is {finding}')}."

    def as_dict(self) -> dict[str, object]:
        thing = self.thing
        worth = {key: each and round(each, 2) for key, each in asdict(self.worth).items()}
        about = {"name": thing.name, "group": thing.group, "price": thing.price}
        return about | worth | {"finding": self.finding, "copies": thing.copies, "games": self.games}
