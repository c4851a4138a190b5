"""What things cost. Play, pages and calculators all ask here."""

from collections.abc import Mapping
from functools import lru_cache
from itertools import pairwise
from math import ceil

from wartable.engine.refusals import Refusal
from wartable_games.nachtfalke.rules.geography import NodeType
from wartable_games.nachtfalke.rules.tables import MovementRow, Tables
from wartable_games.nachtfalke.rules.terms import Damage, Faction, Kind, Rating

POINT = 5  # Clan troopers or ProtoMechs, which the campaign counts as one unit
LIGHTEST_MECH, SUPERHEAVY = 15, 105
HEAVIEST_ASSAULT_MECH, HEAVIEST_MECH, HEAVIEST = 100, 200, 300
WEIGHTS = ((35, "light"), (55, "medium"), (75, "heavy"))

# One design for each row of the price table, and the VTOL.
CATALOGUE: tuple[tuple[Kind, int | None], ...] = (
    *((Kind.MECH, tons) for tons in range(LIGHTEST_MECH, SUPERHEAVY + 1, 5)),
    *((Kind.VEHICLE, tons) for tons in (30, 50, 70, 90)),
    (Kind.VTOL, None),
    (Kind.BATTLE_ARMOR, None),
    (Kind.PROTOMECH, None),
)


def why_no_such_design(kind: Kind, tons: float | None) -> Refusal | None:
    if tons is None and kind in (Kind.MECH, Kind.VEHICLE):
        return Refusal(f"A {kind.label} needs a tonnage.", "nachtfalke.construction")
    if kind is Kind.MECH and tons and 20 <= tons <= HEAVIEST_ASSAULT_MECH and tons % 5:
        return Refusal(f"No 'Mech weighs {tons:g} t: they go in steps of 5.", "nachtfalke.construction")
    return None


def weight_class(kind: Kind, tons: float) -> str:
    if kind is Kind.VTOL:
        return "light"
    if kind is Kind.MECH and tons > HEAVIEST_ASSAULT_MECH:
        return "superheavy"
    return next((name for limit, name in WEIGHTS if tons <= limit), "assault")


def tonnages_priced_alike(kind: Kind, tons: float) -> tuple[int, int] | None:
    """The least and the most, where one row of the price table covers a span."""
    if kind is Kind.VEHICLE:
        limits = [0, *(limit for limit, _ in WEIGHTS), HEAVIEST]
        return next(((below + 1, most) for below, most in pairwise(limits) if tons <= most), None)
    return (HEAVIEST_ASSAULT_MECH + 1, HEAVIEST_MECH) if weight_class(kind, tons) == "superheavy" else None


@lru_cache(maxsize=512)
def unit_class(kind: Kind, tons: float | None) -> str:
    """The row of the movement table: "heavy_vehicle"."""
    if kind in (Kind.BATTLE_ARMOR, Kind.PROTOMECH):
        return kind.value
    return f"{weight_class(kind, tons or 0)}_{'mech' if kind is Kind.MECH else 'vehicle'}"


@lru_cache(maxsize=512)
def class_name(kind: Kind, tons: float | None) -> str:
    """Heavy vehicle."""
    name = f"{weight_class(kind, tons or 0)} {kind.label}" if kind in (Kind.MECH, Kind.VEHICLE) else kind.label
    return name[0].upper() + name[1:]


def design_name(kind: Kind, tons: float | None) -> str:
    """Heavy vehicle, 70 t."""
    return class_name(kind, tons) + (f", {tons:g} t" if tons else "")


def price_row(kind: Kind, tons: float | None) -> str:
    if kind is not Kind.MECH or tons is None:
        return unit_class(kind, tons)
    return f"mech_{LIGHTEST_MECH if tons < 20 else SUPERHEAVY if tons > HEAVIEST_ASSAULT_MECH else int(tons)}"


def why_not_sold_to(faction: Faction, kind: Kind, tons: float | None, starred_for_all: bool) -> Refusal | None:
    if refusal := why_no_such_design(kind, tons):
        return refusal
    superheavy = unit_class(kind, tons) == "superheavy_mech"
    if superheavy and faction is Faction.CLAN:
        return Refusal("Clans never buy superheavy 'Mechs.", "nachtfalke.ruling.6")
    if (superheavy or kind is Kind.PROTOMECH) and faction in (Faction.IS, Faction.COMSTAR) and not starred_for_all:
        what = "superheavy 'Mechs" if superheavy else "ProtoMechs"
        return Refusal(f"In the Inner Sphere, only the Word of Blake buys {what}.", "nachtfalke.ruling.6")
    return None


@lru_cache(maxsize=1024)
def price(tables: Tables, kind: Kind, tons: float | None, faction: Faction) -> int:
    row = tables.prices[price_row(kind, tons)]
    return row.get(faction, row[Faction.IS])


@lru_cache(maxsize=64)
def price_list(tables: Tables, faction: Faction) -> tuple[tuple[tuple[Kind, int | None], int], ...]:
    """Each design of the catalogue, with its price."""
    return tuple((design, price(tables, *design, faction)) for design in CATALOGUE)


@lru_cache(maxsize=64)
def least_price(tables: Tables, faction: Faction) -> int:
    return min(wp for _, wp in price_list(tables, faction))


@lru_cache(maxsize=512)
def movement(tables: Tables, kind: Kind, tons: float | None) -> MovementRow:
    return tables.movement[unit_class(kind, tons)]


@lru_cache(maxsize=512)
def move_costs(tables: Tables, kind: Kind, tons: float | None) -> Mapping[NodeType, int]:
    """By the type of node entered."""
    wp = movement(tables, kind, tons).wp
    return {entered: ceil(wp * row.entry.get(kind, 1)) for entered, row in tables.nodes.items()}


def damage_class(
    *, armor: bool, head: bool, center_torso: bool, limbs: int, side_torsos: int, engine: int, gyro: int
) -> Damage:
    limbs += head
    if center_torso or limbs >= 3 or side_torsos >= 2 or engine >= 3 or gyro >= 2:
        return Damage.DESTROYED
    if limbs or side_torsos or engine or gyro:
        return Damage.CRIPPLED
    return Damage.DAMAGED if armor else Damage.NONE


def repair_cost(tables: Tables, tons: float | None, damage: Damage, mine: bool = False) -> int:
    full = tables.repairs[weight_class(Kind.MECH, tons or 0)].get(damage, 0)
    return ceil(full * (100 - tables.benefits.repair_discount_percent) / 100) if mine else full


def reload_cost(tables: Tables, ballistic: float, missile: float, industry: bool) -> int:
    discount = tables.benefits.reload_discount if industry else 0
    per_ton = {kind: max(wp - discount, 0) for kind, wp in tables.reloads.items()}
    exact = ballistic * per_ton["ballistic"] + missile * per_ton["missile"]
    return ceil(round(exact, 4))  # so that 0.1 + 0.2 + 0.7 tons are one ton


@lru_cache(maxsize=64)
def training_costs(tables: Tables) -> Mapping[Rating, int]:
    """Of the rise from each rating to the next."""
    return {rating: max(tables.ratings[rating.next or rating].wp - row.wp, 0) for rating, row in tables.ratings.items()}


def healing_cost(tables: Tables, wounds: int, produce: bool) -> int:
    return wounds * (tables.benefits.healing_with_produce if produce else tables.healing)


def sale_value(
    tables: Tables, kind: Kind, tons: float | None, new_price: int, damage: Damage, ballistic: float, missile: float
) -> int:
    if kind is Kind.MECH:
        loaded = new_price - repair_cost(tables, tons, damage)
    else:
        loaded = {Damage.NONE: new_price, Damage.DESTROYED: 0}.get(damage, new_price // 2)
    return max(loaded - reload_cost(tables, ballistic, missile, industry=False), 0)
