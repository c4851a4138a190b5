"""How much of a hit strikes home: what helps or hinders its cluster roll, and anti-missile systems."""

from collections.abc import Sequence

from wartable.engine.dice import D6, TWO_D6
from wartable.engine.table import Modifier, Sum, Table, total
from wartable_games.battletech.rules import tape
from wartable_games.battletech.rules.shooting import ammunition, arcs, target_numbers
from wartable_games.battletech.rules.shooting.clusters import average_hits, cluster_hits
from wartable_games.battletech.rules.shooting.shots import Loaded
from wartable_games.battletech.rules.shooting.to_hit import Attack, follows_artemis, follows_pod
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.equipment import Gear

APPLIED = frozenset({"advanced_srm", "ams", "artemis", "artemis_capable", "atm", "hag", "narc_capable", "streak"})

ARTEMIS, NARC, ATM = Modifier("Artemis", 2), Modifier("Narc", 2), Modifier("ATM guidance", 2)
ARTEMIS_V, ADVANCED_SRM = Modifier("Artemis V", 3), Modifier("advanced SRM", 1)
HAG = (2, 0, -2)  # at short, medium and long range
ANTI_MISSILE = Modifier("anti-missile system", -4)
STREAK = Modifier("Streak", 11)  # in place of a roll, against an anti-missile system
SHOOTS_DOWN = 3  # a lone missile, on this or less


def cluster_modifiers(attack: Attack, loaded: Loaded) -> list[Modifier]:
    traits = loaded.traits
    if "hag" in traits:
        band = target_numbers.bracket(attack.sighting.hexes, loaded.ranges)
        return [Modifier(f"{target_numbers.BRACKETS[band]} range", HAG[band])] if HAG[band] else []
    if "advanced_srm" in traits:
        return [ADVANCED_SRM]
    if "atm" in traits and attack.is_guided:
        return [ATM]
    if follows_artemis(attack, loaded, "artemis"):
        return [ARTEMIS]
    if follows_artemis(attack, loaded, "artemis_v"):
        return [ARTEMIS_V]
    return [NARC] if follows_pod(attack, loaded, "narc") or follows_pod(attack, loaded, "improved_narc") else []


def damage_of_each(attack: Attack, loaded: Loaded) -> int:
    if by_range := loaded.weapon.damage_by_range:
        return by_range[target_numbers.bracket(attack.sighting.hexes, loaded.ranges)]
    return loaded.damage


def average_strikes(attack: Attack, loaded: Loaded) -> float:
    """Of a salvo that hits, and meets no anti-missile system."""
    if loaded.salvo == 1 or "streak" in loaded.traits:
        return loaded.salvo
    return float(average_hits(attack.attacker.tables, loaded.salvo, total(cluster_modifiers(attack, loaded))))


def roll_strikes(attack: Attack, table: Table, hits: Sequence[Loaded]) -> list[int]:
    """For each weapon that has hit, how many of its shells or missiles strike."""
    engaged = _engage(attack, table, hits)
    rolling = [loaded for loaded in hits if loaded.salvo > 1 and "streak" not in loaded.traits]
    whys = [f"cluster hits of the {loaded.weapon.name}" for loaded in rolling]
    rolls = iter(table.roll_all(TWO_D6, attack.attacker.seat, whys, follow_up=True))
    strikes = []
    for loaded in hits:
        under_fire = loaded.shot.mount in engaged
        if loaded.salvo == 1:
            strikes.append(int(not (under_fire and _shoots_down(attack.target, table, loaded))))
            continue
        if "streak" in loaded.traits and not under_fire:
            strikes.append(loaded.salvo)
            table.say("{weapon}: it has a lock, so all {salvo} strike.", weapon=loaded.weapon.name, salvo=loaded.salvo)
            continue
        roll = STREAK if "streak" in loaded.traits else Modifier("cluster roll", next(rolls))
        terms = [roll, *cluster_modifiers(attack, loaded), *[ANTI_MISSILE] * under_fire]
        strikes.append(cluster_hits(attack.attacker.tables, loaded.salvo, total(terms)))
        template = "{weapon}: {terms}, so {count} of {salvo} strike."
        table.say(template, weapon=loaded.weapon.name, terms=Sum(terms), count=strikes[-1], salvo=loaded.salvo)
    return strikes


def _engage(attack: Attack, table: Table, hits: Sequence[Loaded]) -> list[int]:
    """Each anti-missile system that bears fires once a turn, at the heaviest flight. Gives those flights' mounts."""
    target = attack.target
    if "ams" not in target.design.mounts_with or target.shut_down:
        return []
    flights = [loaded for loaded in hits if loaded.weapon.family == "missile" and "torpedo" not in loaded.traits]
    flights.sort(key=lambda loaded: -loaded.salvo * loaded.damage)
    engaged = []
    for flight in flights:
        if _fire_a_system(attack, table, flight):
            engaged.append(flight.shot.mount)
    return engaged


def _fire_a_system(attack: Attack, table: Table, flight: Loaded) -> bool:
    target = attack.target
    incoming = tape.looking_back(attack.battle, attack.attacker, target, attack.sighting)
    for mount in target.design.mounts_with["ams"]:
        gear = target.design.equipment[mount]
        assert isinstance(gear, Gear)
        bins = ammunition.bins_for(target, gear.ammunition)
        if mount in target.turn.intercepted or condition.why_cant_fire(target, mount) or (gear.ammunition and not bins):
            continue
        if mount in arcs.bearing(target, incoming, arcs.twist_of(target)):
            table.say(
                "{unit}'s {gear} fires at the {flight}.", unit=target.name, gear=gear.name, flight=flight.weapon.name
            )
            target.turn.intercepted.append(mount)
            target.turn.heat += gear.heat
            if bins:
                ammunition.spend(table, target, bins[0], 1)
            return True
    return False


def _shoots_down(target: Unit, table: Table, loaded: Loaded) -> bool:
    name = loaded.weapon.name
    rolled = table.roll(D6, target.seat, f"to shoot down the {name}: {SHOOTS_DOWN} or less", follow_up=True)
    down = rolled <= SHOOTS_DOWN
    table.say("On a {rolled}, the {name} {fate}.", rolled=rolled, name=name, fate="is shot down" if down else "gets by")
    return down
