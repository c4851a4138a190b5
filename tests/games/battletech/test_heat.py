import pytest

from wartable_games.battletech.rules.harm import heat
from wartable_games.battletech.rules.units import condition

from .helpers import mech
from .hitting import facing, mark_slots

LASER = ("medium_laser", "RA")


def heated(game, *dice, **this_turn):
    for field, value in this_turn.items():
        setattr(game["Brute"].turn, field, value)
    game.run(lambda table: heat.heat_phase(game.state, table), *dice)
    return game["Brute"]


@pytest.mark.parametrize(
    ("gear", "built_with", "moved", "hexes", "gained"),
    [
        ((), (), "walked", 2, 1),
        ((), (), "ran", 6, 2),
        ((), (), "jumped", 1, 3),
        ((), (), "jumped", 7, 7),
        ((("improved_jump_jet", "LT"),), (), "jumped", 7, 4),
        ((), ("xxl_engine",), "ran", 6, 6),
        ((), ("ice_engine",), "ran", 6, 0),
        ((("guardian_ecm", "LT"),), ("stealth_armor",), "still", 0, 10),
    ],
)
def test_heat_from_moving_and_gear(gear, built_with, moved, hexes, gained):
    game = facing(mech(LASER, *gear, built_with=built_with))
    assert heated(game, heat=10, moved=moved, hexes=hexes).heat == gained


def test_engine_hits_add_5_each_and_outside_heat_stops_at_15():
    game = facing()
    mark_slots(game, "CT", 1)
    assert heated(game, outside_heat=22).heat == 10


@pytest.mark.parametrize(("weapons", "left"), [(5, 5), (1, 2)])
def test_cool_hand_takes_2_off_the_turns_heat_but_not_below_0(weapons, left):
    game = facing()
    game["Brute"].pilot.abilities, game["Brute"].heat = ["cool_hand"], 12
    assert heated(game, heat=weapons).heat == left


@pytest.mark.parametrize(("level", "walk"), [(8, 3), (9, 5), (10, 4)])
def test_triple_strength_myomer_wakes_at_9(level, walk):
    assert condition.walk_mp(heated(facing(mech(built_with=("tsm",))), heat=10 + level)) == walk


def test_a_mech_shuts_down_and_restarts_when_it_has_cooled():
    game = facing()
    brute = heated(game, 3, 8, heat=24)  # needs 4; then 5 + 3 to stay up
    assert (brute.shut_down, brute.prone, condition.is_immobile(brute)) == (True, False, True)
    assert not heated(game, heat=0).shut_down


def test_at_30_no_roll_avoids_a_shutdown():
    brute = heated(facing(), 7, 1, 7, 3, heat=40)  # it falls, and its pilot is wounded without a roll
    assert (brute.shut_down, brute.prone, brute.pilot.wounds) == (True, True, 1)


def test_heat_sets_off_the_bin_with_the_heaviest_shots():
    game = facing(mech(LASER, ("ac_5_ammo", "RT"), ("lrm_10_ammo", "LA"), tech="clan"))
    brute = heated(game, 6, 3, 12, 12, heat=29)
    assert (brute.sheet.has_lost("LA"), brute.sheet.has_lost("RT"), brute.pilot.wounds) == (True, False, 2)


def test_heat_wounds_a_pilot_without_life_support():
    game = facing()
    mark_slots(game, "HD", 1)
    assert heated(game, 4, 3, heat=25).pilot.wounds == 1
