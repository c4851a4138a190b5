"""Operators on one page."""

from wartable.engine.sheets import Sheet
from wartable.web.printouts.printer import Section, steps
from wartable.web.tags import signed
from wartable_games.operators.rules import sheets
from wartable_games.operators.rules.options import Numbers
from wartable_games.operators.rules.smash_and_grab import MOST_PRISONERS
from wartable_games.operators.rules.state import Mission, Scenario


def crib(state: Mission | None, numbers: Numbers) -> list[Section]:
    """Of a game in play, only its own scenario and way of fighting."""
    reported = Section("Attacks from your book", ["Settle each by your VOR book. Report its MP and its wounds."])
    if not state:
        return [*_basics(numbers), reported, *_quick_combat(numbers), *_scenarios(numbers).values()]
    combat = _quick_combat(numbers) if state.is_quick else [reported]
    return [*_basics(numbers), *combat, _scenarios(numbers)[state.scenario]]


def _basics(numbers: Numbers) -> list[Section]:
    before = steps(
        f"Forces: up to {numbers.pv_limit} PV. Vehicles only if both agree.",
        "Roles: the higher D10 attacks.",
        "Turns: roll a D10.",
        "Deploy: the defender, then the attacker.",
    )
    turn = steps(
        "Initiative: the higher D10 activates a model, or names an enemy that must.",
        "Take turns, one model each. Moves and attacks come in any order.",
    )
    moving = [
        "1 MP an inch, measured between bases. Friends and woods cost nothing; enemies block.",
        f"A leader's benefits reach {numbers.leader_reach:g}″.",
    ]
    return [
        Section("Before play", before, sheets.rule_tables(numbers.extra_turns)["operators.length"]),
        Section("A turn", turn, origin="ruling"),
        Section("Moving", moving, origin="ruling"),
    ]


def _quick_combat(numbers: Numbers) -> list[Section]:
    modifiers = [
        ("Cover: touching woods, or a third hidden", signed(numbers.cover)),
        ("A leader in reach", signed(numbers.leader)),
        ("Firing into melee", signed(numbers.into_melee)),
    ]
    attack = steps(
        "Hit: D10, no more than Ranged or Close. A 1 hits; a 10 misses.",
        "Save: D10, no more than Armor − power, or lose a wound.",
    )
    melee = [
        f"Enemies that touch can't shoot, and pay {numbers.leaving_melee} MP more to leave.",
        "A shot that hits a melee strikes anybody in it, at random.",
    ]
    return [
        Section("Quick combat", attack, [Sheet("", ("Modifier", "To skill"), modifiers)], origin="stand-in"),
        Section("Melee", melee, origin="stand-in"),
    ]


def _scenarios(numbers: Numbers) -> dict[Scenario, Section]:
    rescue = [
        f"1D{MOST_PRISONERS} prisoners, freed once an attacker enters the holding area.",
        f"They move last, with {numbers.prisoner_mp} MP, at least half straight for the attacker's edge. "
        f"A defender within {numbers.pinning_range:g}″ pins them.",
        "All out: Major Victory. Half, rounded up: Solid. Fewer: Solid for the defender.",
    ]
    ransom = [
        "The Hostage Taker drags the hostage on half its MP, rounded up.",
        "Any shot at it, by either side, is into melee.",
        "At a short edge: Solid Victory. Killed first: Solid for the defender.",
    ]
    fight = [
        f"Deploy on the long edges, {numbers.zones_apart:g}″ apart.",
        "Wipe them out: Major Victory. Otherwise, destroy more PV: Solid.",
    ]
    return {
        Scenario.SMASH_AND_GRAB: Section("Smash and Grab", rescue),
        Scenario.RANSOM: Section("Ransom", ransom),
        Scenario.CONFRONTATION: Section("Confrontation", fight, origin="stand-in"),
    }
