"""Mech Operations on one page."""

from wartable.engine.dice import FATE
from wartable.engine.sheets import Sheet
from wartable.engine.words import percent
from wartable.web.printouts.printer import Section, across, steps
from wartable.web.tags import signed
from wartable_games.mechops.rules import rolls, sheets
from wartable_games.mechops.rules.attacks import FLANKED
from wartable_games.mechops.rules.cards import PHYSICAL_DAMAGE
from wartable_games.mechops.rules.rounds import QUIET_ROUNDS
from wartable_games.mechops.rules.state import ACTIONS


def crib() -> list[Section]:
    return [*_round(), *_attack(), *_afterwards()]


def _round() -> list[Section]:
    reached = {signed(total): percent(FATE.chance(total.__le__)) for total in range(-3, rolls.CRITICAL + 1)}
    gains = [
        ("0+", "Outmaneuvered; Flanked, if a friend had outmaneuvered it"),
        (rolls.FLANKS, "Flanked, and you are no longer"),
        (f"{rolls.DOES_BOTH}+", "Both, and you are no longer Flanked"),
    ]
    speeds = [("Slow", "1-3", "1 in two Moves"), ("Medium", "4-5", "1"), ("Fast", "6+", "2")]
    order = steps(
        "Initiative: exploding d10 + Mech Operations.",
        f"Each unit takes {ACTIONS} actions: Move, Maneuver, Block, Attack (once), Systems.",
    )
    maneuver = [
        "Piloting + Speed + Fate, against their Piloting + Speed + 1.",
        "+1 if you jump. −1 if Flanked, now or last turn.",
    ]
    return [
        Section("A round", order),
        Section("Fate", ["Four dice of −1, 0 or +1, added up."], [across("At least", "Odds", reached)]),
        Section("Move", sheets=[Sheet("", ("Band", "Walking MP", "Borders"), speeds)], origin="ruling"),
        Section("Maneuver", maneuver, [Sheet("", ("Margin", "The enemy is"), gains)]),
        Section("Block", ["Fate, without its sign, comes off the first attack on you or a friend within two turns."]),
        Section("Systems", ["Place an aspect on your unit or its zone, or remove one so placed."], origin="stand-in"),
    ]


def _attack() -> list[Section]:
    to_hit = [("Target Outmaneuvered", "+1"), ("Target Flanked", signed(FLANKED.value)), ("You jumped", "−1")]
    attack = [
        "Gunnery (Piloting, if physical) + Fate − Block, against their Piloting.",
        f"Fate +{rolls.ALWAYS_HITS} always hits. Fate +{rolls.CRITICAL} Takes Out.",
    ]
    damage = [
        "By the card: short in the zone, medium into the next, then long, then extreme.",
        f"{signed(FLANKED.value)} if Flanked. +1 for each {rolls.MARGIN_PER_DAMAGE} of margin. "
        "+1 for a melee weapon or Death from Above.",
        "Armor first, then structure. An attack uses up Flanked and Outmaneuvered.",
    ]
    physical = {str(weight): points for weight, points in PHYSICAL_DAMAGE.items()}
    return [
        Section("Attack", attack, [Sheet("", ("Modifier", "To hit"), to_hit)]),
        Section("Damage", damage, [across("Physical", "Damage", physical)]),
    ]


def _afterwards() -> list[Section]:
    needed = {points: rolls.PilotingRoll(0, points).target for points in range(1, 6)}
    falling = [
        "Give up 1 damage to force Piloting + exploding d10. Failure is Prone.",
        "Prone: a Move to stand, before leaving the zone, a Maneuver or a physical attack.",
    ]
    winning = f"Be the last side in the fight. Flee with a Move in your first zone. {QUIET_ROUNDS} rounds"
    return [
        Section("Knocking down", falling, [across("Damage dealt", "Needs", needed)]),
        Section("Tags", ["+1 for an aspect that helps. Each costs 1 Mech Operations, for the rest of the battle."]),
        Section(sheets=sheets.rule_tables()["mechops.taken_out"]),
        Section("Winning", [f"{winning} without damage are a draw."], origin="ruling"),
    ]
