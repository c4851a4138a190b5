"""Seeded random battles on screen, whose reports must agree with their sheets."""

from random import Random

from tests.games.nachtfalke.helpers import RING, campaign
from wartable.engine.dice import SeededRoller
from wartable.engine.state import copied, seen_by
from wartable.engine.table import QuietTable
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.nachtfalke.bridges.agreeing import AgreeToBattletech
from wartable_games.nachtfalke.bridges.battletech.sheets import sheets_of
from wartable_games.nachtfalke.bridges.battletech.shipped import order_for
from wartable_games.nachtfalke.bridges.games import acting
from wartable_games.nachtfalke.bridges.ruleset import RULES
from wartable_games.nachtfalke.rules.battle_state import UnitReport
from wartable_games.nachtfalke.rules.reports import Confirm

NODE = "Nifleheim"


def meeting(chance):
    """Two to five sides of any shipped designs, some damaged."""
    club = campaign(*["wob"] * chance.choice([2, 2, 2, 3, 5]), turn=4)
    units = []
    for seat in club.seats:
        for design in chance.sample(list(shipped_designs().values()), chance.randint(1, 6 // len(club.seats))):
            order = order_for(design)
            fields = {"design": design.name, "rating": "elite", "built_by": "clan" if design.tech == "clan" else "wob"}
            damage = chance.choice([None, None, "damaged"])
            units.append(club.add(seat, RING[seat][0], order.kind.value, order.tons, damage=damage, **fields))
    club.attack(*sorted(units, key=lambda unit: unit[::-1]))  # A1, B1, A2, since players move in turn
    return copied(club.game._referee.latest()[1].state)


def class_by_the_text(sheet):
    limbs, torsos = (sum(not sheet.structure[each] for each in group.split()) for group in ("RA LA RL LL HD", "RT LT"))
    engine, gyro = (sheet.systems.get(system, 0) for system in ("engine", "gyro"))
    if limbs >= 3 or torsos == 2 or gyro >= 2 or engine >= 3 or not sheet.structure["CT"]:
        return "destroyed"
    return "crippled" if limbs or torsos or gyro or engine else "damaged"


def check_battle(seed):
    """Returns the number of orders in the fight."""
    chance, table, orders = Random(seed), QuietTable(SeededRoller(seed)), 0
    state = meeting(chance)
    for seat in state.seats:
        RULES.play(state, seat, AgreeToBattletech(NODE, on_screen=True), table)
    link, battle = state.battletech_links[NODE], state.battles[NODE]
    while not link.fight.result:
        seat = next(seat for seat in state.seats if acting(state, seat))
        RULES.play(state, seat, RULES.any_choice(seen_by(state, seat), seat, chance.random), table)
        assert not link.fight.sealed
        orders += 1
    assert battle.filing.winner == next(iter(link.fight.result.winners), None)
    alone = {link.units[name]: each for name, each in link.fight.units.items() if each.design.kind != "protomech"}
    for unit, fighter in alone.items():
        _check_report(battle.filing.units.get(unit, UnitReport()), link.sheets[unit][0], fighter)
    while NODE in state.battles:
        RULES.play(state, battle.filing.unconfirmed[0], Confirm(NODE), table)
    for unit, fighter in alone.items():
        if kept := state.units.get(unit):
            (sheet,) = sheets_of(kept, state.design_of(kept))
            assert (sheet.armor, sheet.structure) == (fighter.sheet.armor, fighter.sheet.structure), fighter.name
            assert _shots(fighter.design, sheet) == _shots(fighter.design, fighter.sheet), fighter.name
    return orders


def _shots(design, sheet):
    return {mount: sheet.spent.get(mount, 0) for mount in design.bins if mount not in sheet.broken}


def _check_report(report, before, fighter):
    sheet, pilot = fighter.sheet, fighter.pilot
    if (sheet.armor, sheet.structure) != (before.armor, before.structure):
        assert report.damage != "none", fighter.name
        assert fighter.design.kind != "mech" or report.damage == class_by_the_text(sheet), fighter.name
    if fighter.design.kind == "mech":
        assert report.headless == (not sheet.structure["HD"]), fighter.name
        assert report.left or fighter.status in ("fighting", "withdrawn"), fighter.name
        assert report.ballistic + report.missile > 0 or sheet.spent == before.spent, fighter.name
    if pilot.fate != "aboard":
        assert report.pilot == pilot.fate, fighter.name
    assert pilot.fate == "killed" or report.wounds == pilot.wounds, fighter.name
