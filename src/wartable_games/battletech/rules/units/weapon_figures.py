"""The figures of the equipment table that a group can change: a weapon's, and those in which a munition differs."""

from collections.abc import Mapping
from typing import Annotated, Any, TypeVar

from msgspec import Meta, Struct, to_builtins
from msgspec.structs import replace

from wartable_games.battletech.rules.units.equipment import Ammunition, Item, Weapon, every_item, shipped_equipment

Row = TypeVar("Row", Weapon, Ammunition)
Damage = Annotated[int, Meta(ge=1, le=100)]
Hexes = Annotated[int, Meta(ge=0, le=60)]
WHOSE = ("(Clan)", "[Clan]", "[BA]")  # some names end so already


class WeaponFigures(Struct, omit_defaults=True):
    """None is a figure that the row doesn't have."""

    name: str
    heat: Annotated[int, Meta(ge=0, le=50)] | None = None
    damage: Damage | None = None
    damage_at_medium_range: Damage | None = None
    damage_at_long_range: Damage | None = None
    minimum_range: Hexes | None = None
    short_range: Hexes | None = None
    medium_range: Hexes | None = None
    long_range: Hexes | None = None
    to_hit: Annotated[int, Meta(ge=-12, le=12)] | None = None


def shipped_figures() -> dict[str, Any]:
    """By id, in the shape of a game's tables."""
    table = shipped_equipment()
    munitions = [row for row in table.ammunition if row.damage or row.ranges]
    return {row.id: to_builtins(_figures(row)) for rows in (table.weapons, munitions) for row in rows}


def _figures(row: Weapon | Ammunition) -> WeaponFigures:
    whose = ["Clan"] * (row.tech == "clan") + ["battle armor"] * (row.carried_by == ("battle_armor",))
    name = f"{row.name} ({' '.join(whose)})" if whose and not row.name.endswith(WHOSE) else row.name
    figures = WeaponFigures(name, damage=row.damage or None, minimum_range=row.minimum)
    if row.ranges:
        figures.short_range, figures.medium_range, figures.long_range = row.ranges
    if isinstance(row, Weapon):
        figures.heat, figures.to_hit = row.heat, row.to_hit
        if row.damage_by_range:
            figures.damage, figures.damage_at_medium_range, figures.damage_at_long_range = row.damage_by_range
    return figures


def items_under(figures: Mapping[str, WeaponFigures]) -> dict[str, Item]:
    """One-shot launchers and special rounds follow the rows that they are made from."""
    table = shipped_equipment()
    weapons = [_with(row, figures[row.id]) for row in table.weapons]
    ammunition = [_with(row, figures[row.id]) if row.id in figures else row for row in table.ammunition]
    return every_item(replace(table, weapons=weapons, ammunition=ammunition))


def _with(row: Row, figures: WeaponFigures) -> Row:
    fields = {
        "heat": figures.heat,
        "damage": figures.damage,
        "minimum": figures.minimum_range,
        "ranges": (figures.short_range, figures.medium_range, figures.long_range) if row.ranges else None,
        "to_hit": figures.to_hit,
    }
    changed: dict[str, object] = {field: figure for field, figure in fields.items() if figure is not None}
    if figures.damage_at_long_range:
        changed["damage_by_range"] = figures.damage, figures.damage_at_medium_range, figures.damage_at_long_range
    return replace(row, **changed)
