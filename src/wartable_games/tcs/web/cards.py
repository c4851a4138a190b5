"""A unit's card."""

from wartable.web.pages import Context
from wartable_games.tcs.rules.damage import ROLES
from wartable_games.tcs.rules.profiles import Weapon, shipped
from wartable_games.tcs.rules.sheets import conditions, strength
from wartable_games.tcs.rules.state import Battle, Unit


def _weapon(unit: Unit, weapon: Weapon) -> str:
    reach = {0: "in contact", 1: "Range 1"}.get(weapon.range, f"Range 1–{weapon.range}")
    left = "" if weapon.uses is None else f", {weapon.uses - unit.used.get(weapon.name, 0)} left"
    return f"{weapon.name}: {weapon.damage} damage, {reach}{left}"


def _stat(printed: int, change: int) -> str:
    return f"{printed}{change:+}".replace("-", "−") if change else str(printed)


def card(state: Battle, unit: Unit) -> Context:
    """For tcs/card.html."""
    profile = unit.profile
    return {
        "unit": unit,
        "profile": profile,
        "stand_in": profile in shipped().stand_ins,
        "accuracy": _stat(profile.accuracy, sum(effect.accuracy for effect in unit.effects)),
        "agility": _stat(profile.agility, sum(effect.agility for effect in unit.effects)),
        "strength": strength(unit),
        "conditions": conditions(state, unit),
        "weapons": [_weapon(unit, weapon) for weapon in unit.weapons],
        "personnel": [
            (ROLES[group.role], left, group.count) for group, left in zip(profile.personnel, unit.alive, strict=True)
        ],
        "flew": state.revealed.get(unit.name),
    }
