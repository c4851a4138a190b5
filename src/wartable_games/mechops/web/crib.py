"""Mech Operations on one page."""

from wartable.engine.dice import FATE
from wartable.engine.sheets import Sheet
from wartable.engine.words import counted, percent
from wartable.web.printouts.printer import Section, across, steps
from wartable.web.tags import signed
from wartable_games.mechops.rules import rolls, sheets
from wartable_games.mechops.rules.abilities import in_zones
from wartable_games.mechops.rules.tables import Tables


def crib(tables: Tables) -> list[Section]:
    return [*_round(tables), *_attack(tables), *_afterwards(tables)]


def _round(tables: Tables) -> list[Section]:
    move, maneuver = tables.move, tables.maneuver
    reached = {signed(total): percent(FATE.chance(total.__le__)) for total in FATE.totals[1:]}
    gains = [
        ("0+", "Outmaneuvered; Flanked, if a friend had outmaneuvered it"),
        (f"{maneuver.flanks_from}+", "Flanked, and you are no longer"),
        (f"{maneuver.both_from}+", "Both, and you are no longer Flanked"),
    ]
    walks = {"slow": 1, "medium": move.medium_from, "fast": move.fast_from}
    speeds = [(pace.capitalize(), f"{walk}+", in_zones(move.half_zones[pace])) for pace, walk in walks.items()]
    order = steps(
        "Initiative: exploding d10 + Mech Operations.",
        f"Each unit takes {counted(tables.actions, 'action')}: Move, Maneuver, Block, Attack (once), Systems.",
    )
    contest = [
        f"Piloting + Speed + Fate, against their Piloting + Speed {maneuver.defending:+}.",
        f"{signed(maneuver.jump)} if you jump. {signed(maneuver.flanked)} if Flanked, now or last turn.",
    ]
    lasting = counted(tables.block.rounds, "turn")
    return [
        Section("A round", order),
        Section("Fate", ["Four dice of −1, 0 or +1, added up."], [across("At least", "Odds", reached)]),
        Section("Move", sheets=[Sheet("", ("Band", "Walking MP", "A Move"), speeds)], origin="ruling"),
        Section("Maneuver", contest, [Sheet("", ("Margin", "The enemy is"), gains)]),
        Section("Block", [f"Fate, without its sign, comes off the first attack on you or a friend within {lasting}."]),
        Section("Systems", ["Place an aspect on your unit or its zone, or remove one so placed."], origin="stand-in"),
    ]


def _attack(tables: Tables) -> list[Section]:
    attack, damage, begins = tables.attack, tables.damage, tables.range
    to_hit = [
        ("Target Outmaneuvered", signed(attack.outmaneuvered)),
        ("Target Flanked", signed(attack.flanked)),
        ("You jumped", signed(attack.jumped)),
    ]
    hitting = [
        "Gunnery (Piloting, if physical) + Fate − Block, against their Piloting.",
        f"Fate {signed(attack.always_hits)} always hits. Fate {signed(attack.critical)} Takes Out.",
    ]
    harming = [
        f"By the card: short in the zone, medium from {counted(begins.medium, 'border')}, long from {begins.long}, "
        f"extreme from {begins.extreme}.",
        f"+{damage.flanked} if Flanked. +{damage.per_margin} for each {damage.margin} of margin. "
        f"+{damage.melee_weapon} for a melee weapon. +{damage.death_from_above} for Death from Above.",
        "Armor first, then structure. An attack uses up Flanked and Outmaneuvered.",
    ]
    return [
        Section("Attack", hitting, [Sheet("", ("Modifier", "To hit"), to_hit)]),
        Section("Damage", harming, [across("Physical", "Damage", damage.physical)]),
    ]


def _afterwards(tables: Tables) -> list[Section]:
    tag, quiet = tables.tag, counted(tables.quiet_rounds, "round")
    needed = {points: rolls.piloting_target(points, tables) for points in range(1, 6)}
    falling = [
        f"Give up {tables.piloting.cost} damage to force Piloting + exploding d10. Failure is Prone.",
        "Prone: a Move to stand, before leaving the zone, a Maneuver or a physical attack.",
    ]
    tagging = (
        f"An aspect that helps gives +{tag.roll} to hit or Maneuver, +{tag.block} to Block or +{tag.damage} damage. "
        "Each costs 1 Mech Operations, for the rest of the battle."
    )
    winning = f"Be the last side in the fight. Flee with a Move in your first zone. A draw after {quiet}"
    return [
        Section("Knocking down", falling, [across("Damage dealt", "Needs", needed)]),
        Section("Tags", [tagging]),
        Section(sheets=[sheets.taken_out(tables)]),
        Section("Winning", [f"{winning} without damage."], origin="ruling"),
    ]
