"""Could a design have been built? A bot can't ask to see the file, and outside a server no catalogue vouches for it.

The bounds leave room for every kind of light armor and engine. They are not the construction rules.
"""

from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.legality import ENGINE_TONS
from wartable_games.nachtfalke.rules.terms import Tech

STRUCTURE_A_TON = {"mech": 1.9, "vehicle": 0.6, "vtol": 0.7, "protomech": 2.5}
SPARE_STRUCTURE = 6  # for the lightest
ARMOR_A_STRUCTURE = {"mech": 2.1, "protomech": 2.6}
VEHICLE_ARMOR_A_TON, VEHICLE_ARMOR = 3.5, 40
SUIT_ARMOR, SUIT_MP, SUIT_MOUNTS = 18, 5, 4  # the mounts are for each trooper
LARGEST_ENGINE, MOST_SUSPENSION = 500, 235  # ratings
FREE_HEAT_SINKS, MOST_ARMOR_A_TON, PAYLOAD = 10, 20, 0.87  # the payload is a share of the whole weight
LIGHTEST_ENGINE, PAYLOAD_AND_ENGINE = 1 / 3, 0.9  # shares of a standard engine, and of a 'Mech's weight
WEIGHTLESS_WEAPON = 0.5  # tons, for one that the table doesn't weigh, as it is made for battle armor
VITALS = {"engine", "gyro", "cockpit"}


def is_credible(design: Design) -> bool:
    if design.kind == "battle_armor":
        return (
            max(design.armor.values()) <= SUIT_ARMOR
            and max(design.walk, design.jump) <= SUIT_MP
            and len(design.mounts) <= SUIT_MOUNTS * (len(design.structure) + 1)
            and all(weapon.tons <= design.tons for weapon in design.weapons.values())
        )
    if design.kind == "mech" and not (_has_its_slots(design) and _carries_its_engine(design)):
        return False
    return _is_sound(design) and _can_move_so(design) and _payload(design) <= PAYLOAD * design.tons


def has_clan_weapons(design: Design) -> bool:
    return any(weapon.tech == "clan" for weapon in design.weapons.values())


def _has_its_slots(design: Design) -> bool:
    """What has no slot could never take a critical hit."""
    return {slot for slots in design.slots.values() for slot in slots} >= {*VITALS, *design.weapons}


def _carries_its_engine(design: Design) -> bool:
    engine = max((tons for rating, tons in ENGINE_TONS.items() if rating <= design.tons * design.walk), default=0)
    return _payload(design) + LIGHTEST_ENGINE * engine <= PAYLOAD_AND_ENGINE * design.tons


def _is_sound(design: Design) -> bool:
    armor, structure = sum(design.armor.values()), sum(design.structure.values())
    a_structure = ARMOR_A_STRUCTURE.get(design.kind)
    most_armor = a_structure * structure if a_structure else VEHICLE_ARMOR_A_TON * design.tons + VEHICLE_ARMOR
    return structure <= STRUCTURE_A_TON[design.kind] * design.tons + SPARE_STRUCTURE and armor <= most_armor


def _can_move_so(design: Design) -> bool:
    most = LARGEST_ENGINE + MOST_SUSPENSION * (design.kind in ("vehicle", "vtol"))
    return design.tons * design.walk <= most and design.jump <= 2 * design.walk


def _payload(design: Design) -> float:
    """Armor, heat sinks, weapons and ammunition, in tons."""
    weapons = sum(weapon.tons or WEIGHTLESS_WEAPON for weapon in design.weapons.values())
    shots = sum(held.tons * design.mounts[mount].shots / held.shots for mount, held in design.bins.items())
    heat_sinks = max(design.heat_sinks - FREE_HEAT_SINKS, 0) if design.kind == "mech" else 0
    return sum(design.armor.values()) / MOST_ARMOR_A_TON + heat_sinks + weapons + shots


def could_be_built(design: Design, tech: Tech) -> bool:
    return is_credible(design) and (tech is Tech.CLAN or not has_clan_weapons(design))
