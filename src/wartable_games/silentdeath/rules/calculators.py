"""Single rules, worked out without a game."""

from fractions import Fraction
from typing import Annotated, Any

from msgspec import Meta

from wartable.engine.fields import about
from wartable.engine.refusals import enforce
from wartable.engine.ruleset import Calculator
from wartable.engine.table import total
from wartable_games.silentdeath.rules.ammunition import Count, Item, Load, Size
from wartable_games.silentdeath.rules.limits import Operation, defensible, limits
from wartable_games.silentdeath.rules.points import awards
from wartable_games.silentdeath.rules.tables import Tables

TPV = Annotated[int, Meta(ge=0, le=10_000_000)]
Players = Annotated[int, Meta(ge=1, le=100)]
AnyOperation = Annotated[Operation, about("Operation", example=Operation.DEFENSIVE)]


class Limits(Calculator):
    """How much of a fleet an operation may use."""

    results = {"min": "Least TPV", "max": "Most TPV", "min_ships": "Fewest ships"}

    fleet: Annotated[TPV, about("The fleet's TPV", example=500)]
    operation: AnyOperation
    side: Annotated[Players, about("Players on your side")] = 1
    enemy: Annotated[Players, about("Players on the other")] = 1
    full_house: Annotated[bool, about("A full house")] = False

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        within = limits(tables, self.fleet, self.operation, self.side, self.enemy, self.full_house)
        return {"min": str(within.least), "max": str(within.most), "min_ships": within.ships}


class Points(Calculator):
    """What a battle earns one player."""

    inflicted: Annotated[TPV, about("TPV inflicted", example=120)]
    taken: Annotated[TPV, about("TPV taken", example=60)]
    operation: AnyOperation
    wiped_out: Annotated[bool, about("The enemy is wiped out")] = False
    early: Annotated[bool, about("An early session")] = False

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        earned = awards(tables.points, self.inflicted, self.taken, self.wiped_out, self.operation, self.early)
        return {"points": total(earned)}


class Reload(Calculator):
    """What ammunition costs. Missiles are sold in whole packs."""

    item: Annotated[Item, about("Item", labels={item: item.label for item in Item})]
    count: Annotated[Count, about("Count", example=4)]
    size: Annotated[Size | None, about("Size", "A torpedo's mark, a cluster's size or a PDS rating.", example=10)] = (
        None
    )

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        load = Load(self.item, self.count, self.size)
        enforce(load.why_not_sold())
        return {"points": str(Fraction(load.price(tables.reloads)))}


class Defensible(Calculator):
    """Whether a fleet can still field a defensive force, and so stays in the campaign."""

    ships: Annotated[
        list[Annotated[int, Meta(ge=1, le=20_000)]],
        Meta(max_length=500),
        about("Each ship's TPV", example=(90, 90, 120)),
    ]

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        return {"possible": defensible(tables, self.ships, sum(self.ships))}


CALCULATORS: dict[str, type[Calculator]] = {
    "limits": Limits,
    "points": Points,
    "reload": Reload,
    "defensible": Defensible,
}
