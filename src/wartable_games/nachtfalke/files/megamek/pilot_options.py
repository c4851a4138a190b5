"""A pilot's special abilities as MegaMek's pilot options, and what is left for the players to do."""

from collections.abc import Iterator

from wartable_games.nachtfalke.rules.tables import Tables
from wartable_games.nachtfalke.rules.terms import Ability
from wartable_games.nachtfalke.rules.units import Pilot, Talent

# Only those that do what the ability does. MegaMek's `tactical_genius`, for one, is a reroll.
OPTIONS = {
    Ability.DODGE: "dodge_maneuver",
    Ability.MANEUVERING_ACE: "maneuvering_ace",
    Ability.MELEE_SPECIALIST: "melee_specialist",
    Ability.WEAPON_SPECIALIST: "weapon_specialist",
}
DIFFERENCES = {
    Ability.DODGE: "MegaMek lets only a 'Mech dodge.",
    Ability.MANEUVERING_ACE: "MegaMek also helps it against skidding, which the campaign doesn't.",
    Ability.MELEE_SPECIALIST: "MegaMek gives both the -1 to hit and the +1 damage, and the campaign only one.",
    Ability.WEAPON_SPECIALIST: "It counts only if the weapon is spelled just as in MegaMek.",
}


def _carried(pilot: Pilot) -> list[Talent]:
    """MegaMek has room for one weapon, and takes any colon for the end of an option."""
    first: dict[Ability, Talent] = {}
    for talent in pilot.abilities:
        if talent.ability in OPTIONS and ":" not in talent.weapon:
            first.setdefault(talent.ability, talent)
    return list(first.values())


def advantages(pilot: Pilot) -> tuple[str, ...]:
    return tuple(f"{OPTIONS[talent.ability]} {talent.weapon}".strip() for talent in _carried(pilot))


def advice(pilot: Pilot, tables: Tables) -> Iterator[str]:
    carried = _carried(pilot)
    for talent in pilot.abilities:
        if talent in carried:
            yield f"{pilot.name}'s {talent} is in the list: turn on pilot abilities. {DIFFERENCES[talent.ability]}"
        else:
            yield f"Apply {pilot.name}'s {talent} by hand. {tables.abilities[talent.ability].effect}"
