"""A design in a buyer's words: a few lines for the list, and the rest for its own page."""

from collections import Counter
from collections.abc import Iterable

from wartable.engine.words import counted
from wartable.web.pages import Context
from wartable_games.battletech.rules.units.by_hand import by_hand
from wartable_games.battletech.rules.units.condition import halved
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.equipment import Gear, Weapon, items
from wartable_games.battletech.web.sheet import TECH_BASES
from wartable_games.nachtfalke.rules.terms import Kind
from wartable_games.nachtfalke.web.shop.stock import Ware

SHOWN_ELSEWHERE = {"heat_sink", "jump_jet"}


def _tallied(names: Iterable[str]) -> str:
    return ", ".join(
        f"{count}×\N{NO-BREAK SPACE}{name}" if count > 1 else name for name, count in Counter(names).items()
    )


def _joined(*parts: object) -> str:
    return ", ".join(str(part) for part in parts if part)


def _guns(sheet: Design) -> list[Weapon]:
    """The hardest hitting first."""
    return sorted(sheet.weapons.values(), key=lambda weapon: -weapon.damage * weapon.rack)


def _speed(sheet: Design) -> str:
    run = sheet.walk + halved(sheet.walk)
    steps = f"move {sheet.walk}" if sheet.kind == "battle_armor" else f"move {sheet.walk}/{run}"
    return f"{steps}, jump {sheet.jump}" if sheet.jump else steps


def _armor(sheet: Design) -> str:
    if sheet.kind == "battle_armor":
        return f"{counted(len(sheet.armor), 'trooper')}, armor {max(sheet.armor.values(), default=0)}"
    return f"armor {sum(sheet.armor.values())}"


def in_brief(ware: Ware) -> Context:
    design, sheet = ware.design, ware.design.sheet
    purpose = _joined(design.role, design.year and f"{'from' if design.role else 'From'} {design.year}")
    brief: Context = {
        "name": ware.label,
        "kind": str(ware.kind),
        "silhouette": ware.silhouette,
        "is_stand_in": ware.is_stand_in,
    }
    if not sheet:
        return brief | {
            "gist": design.gist,
            "purpose": purpose,
            "no_sheet": design.why_no_sheet,
        }
    build = [
        TECH_BASES[sheet.tech],
        ware.kind is not Kind.BATTLE_ARMOR and f"{sheet.tons:g} t",
        sheet.motion not in ("biped", "leg", "vtol") and sheet.motion,
        design.omni and "Omni",
        design.rides and ware.kind is Kind.BATTLE_ARMOR and "can ride",
    ]
    return brief | {
        "gist": _joined(*build),
        "purpose": purpose,
        "figures": f"{_speed(sheet)} · {_armor(sheet)}".capitalize(),
        "weapons": _tallied(weapon.name for weapon in _guns(sheet)) or "No weapons",
    }


def in_full(ware: Ware) -> Context:
    card = ware.design.gist if ware.design.values else ""
    if not (sheet := ware.design.sheet):
        return in_brief(ware)
    parts = (*(items().get(part) for part in sheet.built_with), *sheet.equipment.values())
    shots = Counter[str]()
    for number, ammunition in sheet.bins.items():
        shots[ammunition.name.replace(" Ammo", "")] += sheet.mounts[number].shots
    alpha_strike = sum(weapon.heat * weapon.shots for weapon in sheet.weapons.values())
    facts = {
        "Heat": sheet.kind == "mech" and f"{alpha_strike} from all weapons, and it sinks {sheet.cooling}",
        "Shots": ", ".join(f"{name}: {count}" for name, count in shots.items()),
        "Gear": _tallied(part.name for part in parts if isinstance(part, Gear) and not part.traits & SHOWN_ELSEWHERE),
        "By hand": ", ".join(by_hand(sheet)),
        "Card": card,
    }
    return in_brief(ware) | {
        "guns": [
            {"weapon": weapon, "count": count, "damage": weapon.damage * weapon.rack}
            for weapon, count in Counter(_guns(sheet)).items()
        ],
        "facts": {heading: text for heading, text in facts.items() if text},
    }
