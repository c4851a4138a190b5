"""Single rules, worked out without a game."""

from typing import Annotated, Any

from msgspec import Meta
from msgspec.structs import asdict

from wartable.engine.fields import about
from wartable.engine.refusals import enforce
from wartable.engine.ruleset import Calculator
from wartable_games.nachtfalke.rules import costs
from wartable_games.nachtfalke.rules.briefing import hidden_allowance, mapsheets_for
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.tables import TABLES, Tables
from wartable_games.nachtfalke.rules.terms import AmmoTons, Damage, Faction, Kind, Tech, Tons

UnitKind = Annotated[Kind, about("Kind of unit", labels={kind: kind.label for kind in Kind})]
MechTons = Annotated[Tons, about("Tons", example=85)]
AnyTons = Annotated[Tons | None, about("Tons", "For 'Mechs and vehicles.", example=50)]
MechDamage = Annotated[Damage, about("Damage", example=Damage.DESTROYED)]
Units = Annotated[int, Meta(ge=1, le=1000)]


class Price(Calculator):
    """What a new unit costs."""

    results = {"wp": "WP"}

    kind: UnitKind
    tons: AnyTons = None
    faction: Annotated[Faction, about("Faction", labels={each: each.label for each in Faction})] = Faction.IS

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        enforce(costs.why_not_sold_to(self.faction, self.kind, self.tons, starred_for_all=False))
        return {"wp": costs.price(tables, self.kind, self.tons, self.faction)}


class Move(Calculator):
    """What a unit pays to enter a node, and how many moves it has a turn."""

    results = {"wp": "WP", "limit": "Moves a turn"}

    kind: UnitKind
    tons: AnyTons = None
    node: Annotated[NodeType, about("Node entered", labels={key: row.name for key, row in TABLES.nodes.items()})] = (
        NodeType.SMALL_CITY
    )

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        enforce(costs.why_no_such_design(self.kind, self.tons))
        limit = costs.movement(tables, self.kind, self.tons).limit
        return {"wp": costs.move_costs(tables, self.kind, self.tons)[self.node], "limit": limit}


class Repair(Calculator):
    """What it costs to repair a 'Mech."""

    results = {"wp": "WP"}

    tons: MechTons
    damage: MechDamage
    mine: Annotated[bool, about("The owner holds a mine")] = False

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        enforce(costs.why_no_such_design(Kind.MECH, self.tons))
        return {"wp": costs.repair_cost(tables, self.tons, self.damage, self.mine)}


class Salvage(Calculator, kw_only=True):
    """What a 'Mech sells for."""

    results = {"wp": "WP"}

    tons: MechTons
    tech: Annotated[Tech, about("Tech base", labels={Tech.IS: "Inner Sphere", Tech.CLAN: "Clan"})] = Tech.IS
    damage: MechDamage
    ballistic: Annotated[AmmoTons, about("Tons of ballistic ammunition spent")] = 0
    missile: Annotated[AmmoTons, about("Tons of missiles spent")] = 0

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        builder = Faction(self.tech.value)
        enforce(costs.why_not_sold_to(builder, Kind.MECH, self.tons, starred_for_all=True))
        new_price = costs.price(tables, Kind.MECH, self.tons, builder)
        return {
            "wp": costs.sale_value(tables, Kind.MECH, self.tons, new_price, self.damage, self.ballistic, self.missile)
        }


class DamageClass(Calculator):
    """Whether a 'Mech is damaged, crippled or destroyed."""

    armor: Annotated[bool, about("Any armor or critical slot lost")] = False
    head: Annotated[bool, about("Head lost")] = False
    center_torso: Annotated[bool, about("Center torso lost")] = False
    limbs: Annotated[int, Meta(ge=0, le=5), about("Arms and legs lost")] = 0
    side_torsos: Annotated[int, Meta(ge=0, le=2), about("Side torsos lost")] = 0
    engine: Annotated[int, Meta(ge=0, le=20), about("Engine hits")] = 0
    gyro: Annotated[int, Meta(ge=0, le=6), about("Gyro hits")] = 0

    def answer(self) -> dict[str, Any]:
        return {"damage": costs.damage_class(**asdict(self)).value}


class Battle(Calculator):
    """How many mapsheets a battle takes, and how many defenders may hide."""

    results = {"hidden": "Defenders that may hide"}

    attackers: Annotated[Units, about("Attacking units", example=5)]
    defenders: Annotated[Units, about("Defending units", example=4)]

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        return {
            "mapsheets": mapsheets_for(tables, self.attackers + self.defenders),
            "hidden": hidden_allowance(self.defenders),
        }


CALCULATORS: dict[str, type[Calculator]] = {
    "price": Price,
    "move": Move,
    "repair": Repair,
    "salvage": Salvage,
    "damage": DamageClass,
    "battle": Battle,
}
