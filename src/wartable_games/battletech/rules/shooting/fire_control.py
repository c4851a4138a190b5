"""A volley before it is fired: every mode of each weapon, and a sensible choice among them."""

from collections.abc import Sequence

from msgspec import Struct

from wartable.engine.dice import TWO_D6
from wartable.engine.refusals import Refusal
from wartable_games.battletech.rules.harm import heat
from wartable_games.battletech.rules.shooting import (
    ammunition,
    electronics,
    jams,
    shots,
    to_hit,
    volleys,
    weapon_effects,
)
from wartable_games.battletech.rules.shooting.shots import Loaded, Shot
from wartable_games.battletech.rules.shooting.to_hit import Aim, Attack
from wartable_games.battletech.rules.state import Battle, Unit
from wartable_games.battletech.rules.units.equipment import Weapon

# The referee's own advice, which is no rule
WORTH_A_ROUND, WORTH_THE_ONE_SHOT = 11, 8  # the highest target numbers
TURNS_LOST_TO_A_JAM = 3


class FiringMode(Struct, frozen=True):
    """A weapon with one of its munitions and rates of fire."""

    aim: Aim
    name: str  # empty if the weapon has no other
    damage: float  # of a hit, on average
    worth: float  # to compare modes by

    @property
    def shot(self) -> Shot:
        return self.aim.loaded.shot


class WeaponPreview(Struct, frozen=True):
    mount: int
    weapon: Weapon
    modes: list[FiringMode]  # the best is first
    refusal: Refusal | None  # why there is none


def look_over(attack: Attack) -> list[WeaponPreview]:
    attacker, previews = attack.attacker, []
    for mount, weapon in attacker.design.armament.items():
        every = shots.ways_to_fire(attacker, mount, weapon, attack.target.design.kind == "mech")
        aims = list(to_hit.aims(attack, every))
        modes = [_mode(attack, aim) for aim in aims if isinstance(aim, Aim) and _has_rounds(attacker, aim.loaded)]
        modes.sort(key=lambda mode: -mode.worth)
        refusal = None if modes else next(aim for aim in aims if isinstance(aim, Refusal))
        previews.append(WeaponPreview(mount, weapon, modes, refusal))
    return previews


def _has_rounds(unit: Unit, loaded: Loaded) -> bool:
    return loaded.shot.rounds == 1 or loaded.bin is None or loaded.rounds <= ammunition.rounds_left(unit, loaded.bin)


def _mode(attack: Attack, aim: Aim) -> FiringMode:
    loaded = aim.loaded
    damage = weapon_effects.average_damage(attack, loaded)
    worth = float(aim.chance) * max(damage, 1)
    if loaded.shot.rounds > 1:
        worth *= 1 - TURNS_LOST_TO_A_JAM * float(TWO_D6.chance(lambda roll: jams.jams(attack.attacker, loaded, roll)))
    return FiringMode(aim, shots.mode(attack.attacker.design, loaded), damage, worth)


def advised(attack: Attack, weapons: Sequence[WeaponPreview]) -> list[FiringMode]:
    """The most damage that leaves the unit cool enough to have no penalty, and wastes no ammunition."""
    attacker = attack.attacker
    modes = [each.modes[0] for each in weapons if each.modes and _is_worth_firing(attack, each.modes[0].aim)]
    modes.sort(key=lambda mode: (-mode.worth / max(mode.aim.loaded.heat, 0.1), mode.shot.mount))
    heaviest_first = sorted(modes, key=lambda mode: -mode.worth)
    limit = max(attacker.tables.heat_scale.first_effect - 1, heat.heat_after(attacker))
    chosen = max((_within(attacker, each, limit) for each in (modes, heaviest_first)), key=worth_of)
    chosen = chosen or _within(attacker, heaviest_first, None)[:1]
    return sorted(chosen, key=lambda mode: mode.shot.mount)


def worth_of(modes: Sequence[FiringMode]) -> float:
    return sum(mode.worth for mode in modes)


def _within(unit: Unit, modes: Sequence[FiringMode], limit: int | None) -> list[FiringMode]:
    mounts = [aim.loaded.shot.mount for aim in bearable(unit, [mode.aim for mode in modes], limit)]
    return [mode for mode in modes if mode.shot.mount in mounts]


def bearable(unit: Unit, aims: Sequence[Aim], limit: int | None = None) -> list[Aim]:
    """As many as can fire together, taken in their order, and leave the unit no hotter than `limit`.

    By default, that is short of any risk of a shutdown.
    """
    limit = unit.tables.heat_scale.first_shutdown - 1 if limit is None else limit
    whole = [aim.loaded for aim in aims]
    if heat.heat_after(unit, heat_of(whole)) <= limit and not volleys.why_not_together(unit, whole):
        return list(aims)
    chosen: list[Aim] = []
    for aim in aims:
        volley = [each.loaded for each in (*chosen, aim)]
        cool = not aim.loaded.heat or heat.heat_after(unit, heat_of(volley)) <= limit
        if cool and not volleys.why_not_together(unit, volley):
            chosen.append(aim)
    return chosen


def heat_of(volley: Sequence[Loaded]) -> int:
    """If every Streak launcher locks on."""
    return sum([loaded.heat for loaded in volley])


def _is_worth_firing(attack: Attack, aim: Aim) -> bool:
    traits = aim.loaded.traits
    if "tag" in traits:
        return any("semi_guided" in friend.design.mounts_with for friend in _friends(attack.battle, attack.attacker))
    if "streak" in traits:
        return True
    if "one_shot" in traits:
        return aim.target_number <= WORTH_THE_ONE_SHOT
    return aim.loaded.bin is None or aim.target_number <= WORTH_A_ROUND


def _friends(battle: Battle, unit: Unit) -> list[Unit]:
    """With the unit itself."""
    friendly = battle.rosters[unit.seat].friendly_seats
    return [other for other in battle.units.values() if other.seat in friendly and other.status == "fighting"]


def spotters(battle: Battle, attacker: Unit, target: Unit) -> list[Unit]:
    """Empty if the attacker has nothing that fires indirectly."""
    if "indirect" not in attacker.design.mounts_with:
        return []
    return [unit for unit in _friends(battle, attacker) if not volleys.why_cant_spot(battle, attacker, target, unit)]


def extra_calls(battle: Battle, attacker: Unit, target: Unit) -> list[str]:
    """Those of a `Call`'s fields for special gear whose answers could matter to this attack."""
    if battle.board:
        return []
    carried = attacker.design.mounts_with
    guided = bool(carried.keys() & {"artemis", "artemis_v", "atm"}) or ("narc_capable" in carried and bool(target.pods))
    matter = {
        "through_ecm": guided and electronics.ecm_reach(target) is None and electronics.faces_ecm(battle, attacker),
        "spotter_hexes": bool(electronics.network(battle, attacker)),
        "in_water": "torpedo" in carried,
    }
    return [field for field, matters in matter.items() if matters]
