"""MekBay's exports, classic and Alpha Strike: the units of a search, or a force with its pilots."""

from wartable.formats.file_positions import FilePosition
from wartable.formats.spelling import YES
from wartable.formats.tables import Row, Table
from wartable.formats.totals import without_closing_total
from wartable_games.battletech.files.unit_files import list_number, tech_base
from wartable_games.nachtfalke.files.megamek.alpha_strike import Rated, design_of
from wartable_games.nachtfalke.files.megamek.designs import Design
from wartable_games.nachtfalke.files.megamek.entities import DEAD, WORST_SKILL, Assessment, Crew, Entity, UnitList
from wartable_games.nachtfalke.files.megamek.rows import read_each
from wartable_games.nachtfalke.files.megamek.strike_tables import model_in
from wartable_games.nachtfalke.rules.terms import Damage, Kind, Tech

CLASSIC = ("chassis", "type", "subtype", "tonnage", "techBase")
ALPHA_STRIKE = ("chassis", "TP", "MV", "Arm", "Str", "dmgS", "dmgM", "dmgL")
INNER_DAMAGE = ("internalDamage", "structureDamage")
CONDITION = ("wounds", "armorDamage", *INNER_DAMAGE, "destroyed")
KINDS = {  # by type, or by subtype
    "mek": Kind.MECH,
    "tank": Kind.VEHICLE,
    "naval": Kind.VEHICLE,
    "vtol": Kind.VTOL,
    "protomek": Kind.PROTOMECH,
    "battle armor": Kind.BATTLE_ARMOR,
}


def is_from_mekbay(table: Table) -> bool:
    return table.has(*CLASSIC) or table.has(*ALPHA_STRIKE)


def read_mekbay(table: Table) -> UnitList:
    units, skipped = read_each(without_closing_total(table.rows), lambda row: unit_in(row, table))
    return UnitList(units, skipped=skipped)


def unit_in(row: Row, table: Table) -> Entity:
    spot = FilePosition(row.place)
    design = _rated(row, spot) if table.has(*ALPHA_STRIKE) else _classic(row, spot)
    if not any(map(table.has, ("pilot", "gunnery", "skill", "destroyed"))):
        return Entity(design.chassis, design.model, design=design)
    condition = _condition(row, spot, design)
    return Entity(design.chassis, design.model, crew=_crew(row, spot), design=design, condition=condition)


def _figure(row: Row, spot: FilePosition, heading: str, *most: int) -> int | None:
    return spot.whole(heading, row[heading], *most) if row[heading] else None


def _is_ticked(row: Row, heading: str) -> bool:
    return row[heading].casefold() in YES


def _classic(row: Row, spot: FilePosition) -> Design:
    kind_names = spot.name("the type", row["type"], needed=True), row["subtype"]
    kinds = (KINDS.get(name.lower().replace("mech", "mek")) for name in kind_names)
    kind = next(filter(None, kinds), None)
    is_squad = kind is Kind.BATTLE_ARMOR
    tons = None if is_squad else spot.tons("tonnage", row["tonnage"] or "0") or None
    return Design(
        chassis=spot.name("the chassis", row["chassis"], needed=True),
        model=spot.name("the model", model_in(row["model"])),
        kind=kind,
        tons=tons,
        tech=Tech(base) if row["techBase"] and (base := tech_base(spot, "techBase", row["techBase"])) else None,
        walk=_figure(row, spot, "walk"),
        jump=_figure(row, spot, "jump"),
        omni=kind is Kind.MECH and _is_ticked(row, "omni"),
        rides=is_squad and row["weightClass"].lower() != "assault",
        number=list_number(row["mul_id"]),
    )


def _rated(row: Row, spot: FilePosition) -> Design:
    rated = Rated(
        chassis=row["chassis"],
        model=model_in(row["model"]),
        code=spot.name("TP, the type,", row["TP"], needed=True),
        move=row["MV"],
        armor=row["Arm"],
        structure=row["Str"],
        damage=() if _is_ticked(row, "usesArcs") else tuple(row[f"dmg{band}"] for band in "SMLE"),
        size=row["SZ"],
        specials=row["specials"],
        tons=row["tonnage"],
        tech=row["techBase"],
        number=list_number(row["mul_id"]),
        may_be_unrated=row["TP"].upper() == "XX",
    )
    return design_of(rated, spot)


def _crew(row: Row, spot: FilePosition) -> Crew:
    """An Alpha Strike skill of 4 stands for gunnery 4 and piloting 5."""
    name, hits = spot.name("the pilot's name", row["pilot"]), _figure(row, spot, "wounds", DEAD) or 0
    gunnery, piloting, skill = (_figure(row, spot, each, WORST_SKILL) for each in ("gunnery", "piloting", "skill"))
    if skill is not None:
        gunnery, piloting = skill, min(skill + 1, WORST_SKILL)
    return Crew(name, gunnery, piloting, hits, skill=skill)


def _condition(row: Row, spot: FilePosition, design: Design) -> Assessment:
    if _is_ticked(row, "destroyed"):
        return Assessment(Damage.DESTROYED)
    if any(_figure(row, spot, heading) for heading in INNER_DAMAGE):
        doubt = "It has lost structure, and the file doesn't say where, so it could be crippled."
        return Assessment(Damage.DAMAGED, doubt if design.kind is Kind.MECH else "")
    return Assessment(Damage.DAMAGED if _figure(row, spot, "armorDamage") else Damage.NONE)
