"""The new-game form. It always has one more side, and one more unit on each side, than are filled in."""

from collections import Counter
from collections.abc import Mapping
from typing import Any, get_args

from wartable.engine.parsing import plain
from wartable.engine.refusals import Malformed, Refused
from wartable.engine.ruleset import RuleSet
from wartable.engine.words import quoted, spaced
from wartable.store.shelf import Shelf
from wartable.web.forms import field_rows, unreadable
from wartable.web.pages import Context
from wartable_games.battletech.files.catalogue import Designs
from wartable_games.battletech.rules.options import Options
from wartable_games.battletech.rules.setup import MAX_SIDES, RULE, Entrant
from wartable_games.battletech.rules.state import Battle
from wartable_games.battletech.rules.terms import Ability
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.battletech.web import new_game_map
from wartable_games.battletech.web.catalogue import designs_on
from wartable_games.battletech.web.sheet import TECH_BASES, about

MOST_UNITS = 24  # on a side
SPECIALIST = "weapon_specialist"  # is chosen by naming a weapon
ABILITIES = {ability: spaced(ability).title() for ability in get_args(Ability) if ability != SPECIALIST}
UNIT_FIELDS = ("design", "found", "name", "pilot", "gunnery", "piloting", "speciality", "seat")
GROUPS = {
    "mech": "'Mechs",
    "vehicle": "vehicles",
    "vtol": "VTOLs",
    "battle_armor": "battle armor",
    "protomech": "ProtoMechs",
}


def context(rules: RuleSet[Battle], form: Mapping[str, Any], shelf: Shelf) -> Context:
    given, catalogue = form if "sides.0.seats" in form else _demo(rules), designs_on(shelf)
    sides = [_side(given, catalogue, number) for number in range(MAX_SIDES)]
    units = sum(unit["filled"] for side in sides for unit in side["units"])
    return new_game_map.context(form, shelf, units) | {
        "grows": True,
        "regular": Entrant(""),
        "shipped": _shipped(),
        "catalogue": catalogue,
        "sides": _and_one_more(sides, least=2),
        "house_rules": [row for row in field_rows(Options, form, "options.") if row[0] != new_game_map.PLAY],
    }


def _demo(rules: RuleSet[Battle]) -> dict[str, str]:
    """The demo's sides and designs."""
    fields = {}
    for number, side in enumerate(rules.shipped_setup("demo")["sides"]):
        fields[f"sides.{number}.seats"] = ", ".join(side["seats"])
        fields |= {f"sides.{number}.units.{place}.design": unit["design"] for place, unit in enumerate(side["units"])}
    return fields


def _and_one_more(rows: list[Context], least: int) -> list[Context]:
    filled = max((number for number, row in enumerate(rows, 1) if row["filled"]), default=0)
    return rows[: max(filled + 1, least)]


def _shipped() -> dict[str, dict[str, str]]:
    groups: dict[str, dict[str, str]] = {}
    for name, design in shipped_designs().items():
        groups.setdefault(f"{TECH_BASES[design.tech]} {GROUPS[design.kind]}", {})[name] = f"{name}, {design.tons:g} t"
    return groups


def _side(given: Mapping[str, Any], catalogue: Designs, number: int) -> Context:
    prefix = f"sides.{number}"
    units = [_unit(given, catalogue, f"{prefix}.units.{place}") for place in range(MOST_UNITS)]
    seats, tons = given.get(f"{prefix}.seats", ""), sum(unit.get("tons", 0) for unit in units)
    filled = bool(seats) or any(unit["filled"] for unit in units)
    return {
        "prefix": prefix,
        "filled": filled,
        "title": f"Side {number + 1}" if filled else "Add a side",
        "weight": f"{tons:g} t" if tons else "",
        "seats": seats,
        "may_hide": f"{prefix}.may_hide" in given,
        "units": _and_one_more(units, least=1),
    }


def _unit(given: Mapping[str, Any], catalogue: Designs, prefix: str) -> Context:
    row: Context = {name: given.get(f"{prefix}.{name}", "").strip() for name in UNIT_FIELDS}
    filled = bool(row["found"] or row["design"])
    row |= {"prefix": prefix, "filled": filled, "blank": "No unit" if filled else "Add a unit…"}
    row["searches"] = bool(row["found"] or (catalogue and not filled))
    try:
        design = _from_catalogue(catalogue, row["found"]) if row["found"] else shipped_designs().get(row["design"])
    except Refused as refused:
        return row | {"trouble": refused.reason}
    if not design:
        return row
    weapons = Counter(weapon.name for weapon in design.weapons.values())
    armed = ", ".join(f"{count} × {name}" if count > 1 else name for name, count in weapons.items())
    return row | {
        "tons": design.tons,
        "gist": f"{about(design)}. {armed or 'No weapons'}.",
        "weapons": list(dict.fromkeys(weapon.kind for weapon in design.weapons.values())),
        "abilities": [(each, label, f"{prefix}.abilities.{each}" in given) for each, label in ABILITIES.items()],
    }


def _from_catalogue(catalogue: Designs, typed: str) -> Design:
    """By its name, or by words that only one name has."""
    catalogue.check(typed)
    words = typed.casefold().split()
    found = [name for name in catalogue if all(word in name.casefold() for word in words)]
    exact = [name for name in found if name.casefold() == typed.casefold()]
    if len(exact or found) == 1:
        return catalogue[(exact or found)[0]]
    if found:
        raise Refused(f"{len(found)} designs match {quoted(typed)}, such as {found[0]}. Choose one.", RULE)
    raise Refused(f"The club's catalogue has no design called {quoted(typed)}.", RULE)


def read(form: dict[str, Any], shelf: Shelf) -> dict[str, Any]:
    catalogue = designs_on(shelf)
    try:
        sides = [
            {
                "seats": [seat.strip() for seat in side.get("seats", "").split(",") if seat.strip()],
                "units": [
                    _entrant(each, catalogue) for each in side.get("units", []) if each.keys() & {"design", "found"}
                ],
                "may_hide": "may_hide" in side,
            }
            for side in form.get("sides", [])
        ]
    except (TypeError, AttributeError, ValueError):
        raise unreadable(RULE) from None
    for number, side in enumerate(sides, 1):
        if bool(side["seats"]) != bool(side["units"]):
            raise Malformed(f"Side {number} has no {'units' if side['seats'] else 'players'}.", RULE)
    sheets = {"mapsheets": new_game_map.read(form["mapsheets"], shelf)} if "mapsheets" in form else {}
    return form | sheets | {"sides": [side for side in sides if side["seats"]]}


def _entrant(fields: dict[str, Any], catalogue: Designs) -> dict[str, Any]:
    entrant: dict[str, Any] = fields | {"abilities": list(fields.get("abilities", ()))}
    found = entrant.pop("found", None)
    if design := _from_catalogue(catalogue, found) if found else shipped_designs().get(entrant["design"]):
        entrant = {"name": design.chassis, **entrant, "design": plain(design)}
    if weapon := entrant.pop("speciality", None):
        entrant |= {"abilities": [*entrant["abilities"], SPECIALIST], "specialities": [weapon]}
    return entrant
