"""What the lab prices reaches the battle."""

from random import Random

import pytest

from wartable.bots.price_list import Fighter
from wartable.engine.dice import SeededRoller
from wartable.engine.table import QuietTable
from wartable.lab.skirmishes import price_list
from wartable.registry import rule_set
from wartable_games.nachtfalke.bridges.games import fights

DEMO = rule_set("nachtfalke").shipped_setup("demo")


def prices_in(setup):
    return {thing.name: thing.price for thing in price_list("nachtfalke", setup, None).things()}


def first_unit(way, unit, upgrade=None):
    prices = price_list("nachtfalke", DEMO, way)
    things = {thing.name: thing.what for thing in prices.things()}
    forces = {"Red": [Fighter(things[unit], things.get(upgrade))], "Blue": [Fighter(things[unit])]}
    state, table = prices.rules.set_up(prices.setup_for(forces, Random(1))), QuietTable(SeededRoller(1))
    prices.rules.advance(state, table)
    for seat, order in prices.opening(state, forces, Random(1)):
        prices.rules.play(state, seat, order, table)
    assert (prices.share_left(state, "Red"), prices.is_over(state)) == (1, False)
    [(_, link)] = fights(state).values()
    return next(each for each in link.fight.units.values() if each.seat == "Red")


def test_prices_are_the_authors_counted_from_a_regular_pilot():
    prices = prices_in(DEMO)
    names = ("Weapon Specialist", "Ultra-Green", "Elite", "Medium 'Mech, 50 t")
    assert [prices[name] for name in names] == [60, 0 - 60, 200 - 60, 100 + 60]


def test_house_rules_change_the_prices():
    assert prices_in(DEMO | {"tables": {"abilities": {"dodge": {"wp": 7}}}})["Dodge"] == 7


def test_a_rating_and_an_ability_cross_into_mech_operations():
    assert first_unit("mechops", "Medium 'Mech, 50 t", "Elite").gunnery == 8 - 2
    assert first_unit("mechops", "Medium 'Mech, 50 t", "Cool Hand").abilities == ("cool_hand",)


@pytest.mark.parametrize("unit", ["Light 'Mech, 15 t", "Assault 'Mech, 100 t"])
def test_a_weapon_specialist_in_battletech_has_a_weapon_that_the_mech_carries(unit):
    mech = first_unit("battletech", unit, "Weapon Specialist")
    assert mech.pilot.specialities[0] in [item.name for item in mech.design.equipment.values()]


def test_every_design_on_the_list_fights_as_itself():
    for thing in price_list("nachtfalke", DEMO, "battletech").things():
        if thing.group == "Designs":
            assert first_unit("battletech", thing.name).design.name == thing.name
