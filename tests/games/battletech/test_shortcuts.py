"""What makes play quick mustn't change it: the rosters, an order's one plan, and drawing an order at random."""

from collections import Counter
from random import Random

import pytest
from msgspec import msgpack
from msgspec.structs import replace

from tests.games.battletech.helpers import RULES, blue, red, refused
from tests.games.battletech.on_a_board import on_board
from tests.games.battletech.shooting import facing, fire
from tests.games.battletech.test_random_play import random_setup
from wartable.engine.dice import SeededRoller
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER, copied, seen_by
from wartable.engine.table import QuietTable, Table
from wartable_games.battletech.bots.search import BattleSearch
from wartable_games.battletech.rules.corrections import CorrectPlace, CorrectUnit
from wartable_games.battletech.rules.ground.mapsheets import Mapsheets
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.options import Options
from wartable_games.battletech.rules.units.stand_ins import shipped_designs


def begun(seed):
    setup = random_setup(shipped_designs().values(), Random(seed))
    setup.options, setup.mapsheets = Options("screen", turn_limit=5), Mapsheets(sheets=1)
    setup.sides[0].seats.append("Partner")
    battle = RULES.set_up(setup)
    RULES.advance(battle, Table(SeededRoller(seed)))
    return battle


def next_order(battle, chance):
    """Now and then a correction."""
    unit = chance.choice(list(battle.units))
    correction = chance.choice(
        [
            CorrectUnit(unit, seat=chance.choice(battle.seats)),
            CorrectUnit(unit, status=chance.choice(["fighting", "withdrawn"])),
            CorrectPlace(unit, chance.choice(["0808", "0809", "0908", "0710"])),
        ]
    )
    if chance.random() < 0.2 and not RULES.why_not(battle, ORGANISER, correction):
        return ORGANISER, correction
    seat = chance.choice(RULES.waiting(battle))
    return seat, RULES.any_choice(seen_by(battle, seat), seat, chance.random)


@pytest.mark.parametrize("seed", range(4))
def test_a_battle_kept_in_memory_plays_as_one_that_is_loaded_for_every_order_and_checked_apart(seed):
    kept, loaded, chance = begun(seed), begun(seed), Random(seed)
    quiet, told = QuietTable(SeededRoller(seed)), Table(SeededRoller(seed))
    while not kept.result:
        seat, order = next_order(kept, chance)
        RULES.play(kept, seat, order, quiet)
        loaded = copied(loaded)
        RuleSet.play(RULES, loaded, seat, order, told)

        assert msgpack.encode(kept) == msgpack.encode(loaded), order
        assert kept.rosters == copied(kept).rosters


@pytest.mark.parametrize(
    "copy", [copied, BattleSearch(Random(0)).copy, lambda battle: replace(battle, units=copied(battle).units)]
)
def test_a_copy_has_rosters_of_its_own_units(copy):
    battle = begun(0)
    assert battle.rosters
    other = copy(battle)

    for roster in other.rosters.values():
        assert all(unit is other.units[unit.name] for unit in roster.units + roster.enemies)


def test_the_gate_checks_an_order_with_a_plan_as_it_does_any_other():
    game = on_board(red("Ace", hex="0505"), blue("Brute", hex="0509"))
    table = Table(SeededRoller(1))

    with refused("referee.organiser", "for a player"), RULES.citing():
        RULES.play(game.state, ORGANISER, Move("Ace"), table)
    with refused("battletech.movement", "MP"), RULES.citing():
        RULES.play(game.state, "Red", Move("Ace", "walked", steps="L" * 9), table)
    game.do("concede", by="Blue")
    with refused("referee.orders", "over"), RULES.citing():
        RULES.play(game.state, "Red", Move("Ace"), table)


def test_each_choice_but_passing_is_drawn_about_as_often_as_any_other():
    game, chance = on_board(red("Ace", hex="0505"), blue("Brute", hex="0509")), Random(1)
    choices = [repr(order) for order in RULES.choices(game.state, "Red") if order.type_name() != "pass"]

    drawn = Counter(repr(RULES.any_choice(game.state, "Red", chance.random)) for _ in range(100 * len(choices)))

    assert len(choices) > 10 and drawn.keys() == set(choices)
    assert min(drawn.values()) > 65 and max(drawn.values()) < 135


def test_at_a_table_no_second_volley_at_one_target_is_drawn():
    game, chance = facing(("medium_laser", "RA"), ("medium_laser", "CT")), Random(1)
    fire(game, 2, more=True)

    drawn = {RULES.any_choice(game.state, "Red", chance.random).type_name() for _ in range(20)}

    assert drawn == {"hold_fire"}
