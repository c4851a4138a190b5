"""A unit's card."""

from wartable.web.pages import Context
from wartable_games.tcs.rules.damage import ROLES
from wartable_games.tcs.rules.profiles import Weapon, shipped
from wartable_games.tcs.rules.sheets import conditions, strength
from wartable_games.tcs.rules.state import Battle, Unit
from wartable_games.tcs.rules.tables import fielded
from wartable_games.tcs.web.modifier_rules import TERMS
from wartable_games.tcs.web.silhouettes import PERSONNEL, silhouette


def _weapon(unit: Unit, weapon: Weapon) -> str:
    reach = {0: "in contact", 1: "Range 1"}.get(weapon.range, f"Range 1–{weapon.range}")
    left = "" if weapon.uses is None else f", {weapon.uses - unit.used.get(weapon.name, 0)} left"
    return f"{weapon.name}: {weapon.damage} damage, {reach}{left}"


def _stat(printed: int, change: int) -> str:
    return f"{printed}{change:+}".replace("-", "−") if change else str(printed)


def _stats(state: Battle, unit: Unit) -> dict[str, object]:
    profile = unit.profile
    stats: dict[str, object] = {
        "Acc": _stat(profile.accuracy, sum(effect.accuracy for effect in unit.effects)),
        "Agi": _stat(profile.agility, sum(effect.agility for effect in unit.effects)),
    }
    stats |= {"Skill": profile.pilot_skill} if unit.is_aerial else {"Move": f"{unit.allowance:g}″"}
    if unit.is_infantry:
        return stats | {"Morale": state.morale_of(unit)}
    return stats | {"Shields": unit.shields, "Hull": unit.hull, "Crit": profile.critical_threshold}


def _abilities(unit: Unit) -> list[str]:
    devotion = "Fanatical Devotion" + ", spent" * unit.devotion_spent
    return ["Plastoid Armor"] * unit.profile.plastoid_armor + [devotion] * unit.profile.fanatical_devotion


def card(state: Battle, unit: Unit) -> Context:
    """For tcs/card.html."""
    profile, stats, facts = unit.profile, _stats(state, unit), conditions(state, unit)
    return {
        "unit": unit,
        "profile": profile,
        "stand_in": any(profile == fielded(each, state.tables) for each in shipped().stand_ins),
        "silhouette": silhouette(profile),
        "accuracy": stats["Acc"],
        "agility": stats["Agi"],
        "stats": [(TERMS.link(name), value) for name, value in stats.items()],
        "abilities": [TERMS.link(name) for name in _abilities(unit)],
        "strength": strength(unit),
        "conditions": facts,
        "tags": [TERMS.link(fact) for fact in facts],
        "weapons": [_weapon(unit, weapon) for weapon in unit.weapons],
        "personnel": [
            (ROLES[group.role], left, group.count) for group, left in zip(profile.personnel, unit.alive, strict=True)
        ],
        "shapes": {ROLES[role]: shape for role, shape in PERSONNEL.items()},
        "flew": state.revealed.get(unit.name),
    }
