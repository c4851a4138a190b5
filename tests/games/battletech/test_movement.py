"""Moves as players report them. The usual 'Mech walks 4 and runs 6, and its pilot has Piloting 5."""

import pytest

from tests.games.battletech.helpers import battle, blue, mech, protomech, red, refused, squad, tank
from wartable_games.battletech.rules.units.record_sheet import recount

FALL = (1, 7, 12)  # on its front, 5 points to the center torso, and the pilot is unhurt
JUMPER = mech(("Medium Laser", "RA"), *[("jump_jet", "RT")] * 4, jump=4)
BOOSTED = mech(("Medium Laser", "RA"), ("masc", "RT"), walk=5)


def ace(design=None, hit=None, lost=(), prone=False, **fields):
    game = battle(red("Ace", design, **fields), blue("Brute"))
    unit = game["Ace"]
    unit.sheet.hit_slots, unit.prone = hit or {}, prone
    for location in lost:
        unit.sheet.lose(location)
    recount(unit.design, unit.sheet)
    return game


def move(game, how, hexes=0, *dice, **fields):
    return game.do("move", *dice, unit="Ace", how=how, hexes=hexes, **fields)


def goes_at_most(game, how, hexes, *dice, **fields):
    with refused("movement", f"has {hexes} to"):
        move(game, how, hexes + 1, **fields)
    move(game, how, hexes, *dice, **fields)
    assert (game["Ace"].turn.moved, game["Ace"].turn.hexes, game.waiting) == (how, hexes, ["Blue"])


@pytest.mark.parametrize(
    ("design", "how", "hexes"),
    [
        (mech(), "walked", 4),
        (mech(), "ran", 6),
        (mech(walk=5), "ran", 8),
        (JUMPER, "jumped", 4),
        (tank(), "ran", 6),
        (squad(), "jumped", 3),
        (protomech(), "ran", 8),
    ],
)
def test_a_move_is_checked_against_the_mp(design, how, hexes):
    goes_at_most(ace(design), how, hexes)


@pytest.mark.parametrize(("design", "how"), [(mech(), "jumped"), (squad(), "ran")])
def test_a_way_of_moving_that_it_lacks_is_refused(design, how):
    with refused("movement", "no MP"):
        move(ace(design), how, 1)


def test_running_mp_follow_from_what_heat_leaves():
    game = ace()
    game["Ace"].heat = 10

    goes_at_most(game, "ran", 3)


def test_a_jet_that_is_hit_costs_a_hex():
    goes_at_most(ace(JUMPER, hit={"RT": [0]}), "jumped", 3)


def test_going_prone_costs_1_mp():
    game = ace()
    with refused("movement", "at least 5 MP"):
        move(game, "walked", 4, go_prone=True)

    assert move(game, "walked", 3, go_prone=True)["Ace"].prone


def test_standing_up_costs_2_mp_1_heat_and_a_roll():
    game = ace(JUMPER, prone=True)
    with refused("standing_up", "until it stands up"):
        move(game, "walked", 1)
    with refused("standing_up", "can't jump"):
        move(game, "jumped", 1, stand_up=True)
    with refused("movement", "at least 5 MP"):
        move(game, "walked", 3, stand_up=True)

    move(game, "walked", 2, 5, stand_up=True)

    assert (game["Ace"].prone, game["Ace"].turn.hexes, game["Ace"].turn.heat) == (False, 2, 1)


def test_a_mech_that_fails_to_stand_falls_and_may_try_again_with_what_is_left():
    game = move(ace(prone=True), "walked", 2, 4, *FALL, stand_up=True)
    assert (game["Ace"].sheet.armor["CT"], game["Ace"].turn.hexes, game.waiting) == (15, 0, ["Red"])
    with refused("movement", "has begun to walk"):
        move(game, "ran", stand_up=True)
    with refused("movement", "has 2 to"):
        move(game, "walked", 1, stand_up=True)

    move(game, "walked", 0, 4, *FALL, stand_up=True)

    assert (game["Ace"].prone, game["Ace"].turn.heat, game.waiting) == (True, 2, ["Blue"])


def test_a_mech_with_one_leg_gets_one_attempt_at_plus_5_which_counts_as_a_run():
    game = move(ace(lost=["LL"], prone=True), "walked", 0, 10, stand_up=True)

    assert (game["Ace"].prone, game["Ace"].turn.moved) == (False, "ran")
    assert "10 or more" in game.calls[0].why


@pytest.mark.parametrize("damage", [{"hit": {"CT": [3, 4]}}, {"lost": ["LL", "RL"]}, {"lost": ["LL", "RA", "LA"]}])
def test_some_mechs_cant_stand(damage):
    game = ace(prone=True, **damage)

    assert not any(choice.get("stand_up") for choice in game.choices())
    with refused("standing_up", "can't stand"):
        move(game, "walked", stand_up=True)


def test_a_sound_quad_stands_without_a_roll():
    assert not move(ace(mech(("Medium Laser", "RT"), motion="quad"), prone=True), "walked", stand_up=True)["Ace"].prone


@pytest.mark.parametrize(
    ("slot", "how", "needed"),
    [
        (("CT", 3), "walked", None),
        (("CT", 3), "ran", 8),
        (("CT", 3), "jumped", 8),
        (("LL", 0), "ran", 7),
        (("LL", 3), "ran", None),
        (("LL", 3), "jumped", 6),
    ],
)
def test_running_or_landing_on_a_damaged_gyro_or_leg_takes_a_roll(slot, how, needed):
    def moved(*dice):
        return move(ace(JUMPER, hit={slot[0]: [slot[1]]}), how, 2, *dice)["Ace"]

    assert not moved(*[needed] * bool(needed)).prone
    assert not needed or moved(needed - 1, *FALL).prone


@pytest.mark.parametrize(("terrain", "needed"), [("rubble", 5), ("water_1", 4), ("water_3", 6), ("pavement", 6)])
def test_terrain_calls_for_a_roll_and_a_fall_ends_the_move_there(terrain, needed):
    hazards = [{"terrain": terrain, "after": 5}]

    assert move(ace(), "ran", 6, needed, hazards=hazards)["Ace"].turn.hexes == 6
    fallen = move(ace(), "ran", 6, needed - 1, *FALL, hazards=hazards)["Ace"]
    assert (fallen.prone, fallen.turn.hexes) == (True, 5)


def test_only_a_run_can_skid():
    with refused("hazards", "needs no roll"):
        move(ace(), "walked", 3, hazards=[{"terrain": "pavement"}])


def test_masc_doubles_the_walk_on_a_roll_that_rises_with_use_and_falls_with_rest():
    game = ace(BOOSTED)
    for used in (True, True, True, False, True):
        if used:
            goes_at_most(game, "ran", 10, 12, masc=True)
        game.next_turn()

    assert [call.why.split()[-1] for call in game.calls] == ["3", "5", "7", "5"]


def test_masc_that_fails_hits_each_leg_and_leaves_the_move_to_be_made_without():
    game = move(ace(BOOSTED), "ran", 10, 2, 4, 4, 12, 12, masc=True)
    assert game["Ace"].sheet.systems == {"RL foot": 1, "LL foot": 1}
    with refused("masc", "has failed"):
        move(game, "ran", 6, masc=True)

    goes_at_most(game, "ran", 5)


@pytest.mark.parametrize(
    ("rule", "how", "field"),
    [("masc", "ran", "masc"), ("ruling.15", "ran", "speed_demon"), ("ruling.15", "jumped", "acrobat")],
)
def test_what_it_doesnt_have_is_refused(rule, how, field):
    with refused(rule, "no"):
        move(ace(JUMPER), how, 1, **{field: True})


def test_a_speed_demon_runs_2_further_and_doesnt_fire():
    game = ace(abilities=["speed_demon"])
    goes_at_most(game, "ran", 8, speed_demon=True)

    assert game.to("weapons").waiting == ["Blue"]


def test_an_acrobat_jumps_1_further_on_1_to_4():
    goes_at_most(ace(JUMPER, abilities=["acrobat"]), "jumped", 5, 4, acrobat=True)


def test_an_acrobats_failed_jets_end_the_move_and_work_again_next_turn():
    game = move(ace(JUMPER, abilities=["acrobat"]), "jumped", 5, 5, acrobat=True)
    assert (game["Ace"].turn.hexes, game.waiting) == (0, ["Blue"])

    goes_at_most(game.next_turn(), "jumped", 4)


def test_a_maneuvering_ace_shifts_sideways_for_2_mp():
    with refused("ruling.15", "no Maneuvering Ace"):
        move(ace(), "walked", 2, lateral_shifts=1)
    game = ace(abilities=["maneuvering_ace"])
    with refused("movement", "at least 5 MP"):
        move(game, "walked", 3, lateral_shifts=2)

    assert move(game, "walked", 2, lateral_shifts=2)["Ace"].turn.hexes == 2
