"""Hits on a 'Mech. `mech()` has 20/16 in the center torso, 16/12 in a side torso or leg, and 12/8 in an arm."""

import pytest

from wartable.engine.table import total
from wartable_games.battletech.rules.harm.locations import locate
from wartable_games.battletech.rules.units import condition
from wartable_games.battletech.rules.units.losses import losses

from .helpers import mech
from .hitting import facing, hit, mark_slots, settle

LASER = ("medium_laser", "RA")
AMMO = ("ac_5_ammo", "RT")  # 20 shots of 5


def test_damage_passes_from_a_lost_arm_to_its_torso():
    game = facing()
    sheet = hit(game, 23, 3)
    assert (sheet.structure["RA"], sheet.armor["RT"], sheet.broken) == (0, 13, [0])
    assert "The rest transfers: Brute's right torso loses 3 armor (13 left)." in game.log
    assert game["Brute"].last_hit_by == "Ace"


def test_a_unit_fights_as_it_was_until_the_phase_ends():
    game = facing()
    hit(game, 12, 12)
    assert condition.can_act(game["Brute"]) and game["Brute"].status == "fighting"
    brute = settle(game)
    assert (brute.status, brute.pilot.fate) == ("destroyed", "killed")


def test_partial_cover_takes_hits_on_the_legs():
    sheet = hit(facing(), [5, 5], 5, 7, partial_cover=True)
    assert (sheet.armor["RL"], sheet.armor["CT"]) == (16, 15)


@pytest.mark.parametrize(
    ("motion", "table", "side", "locations"),
    [
        ("biped", "punch", "front", "LA LT CT RT RA HD"),
        ("biped", "punch", "left", "LT LT CT LA LA HD"),
        ("biped", "kick", "front", "RL RL RL LL LL LL"),
        ("quad", "kick", "front", "RA RA RA LA LA LA"),
        ("quad", "punch", "rear", "LL LT CT RT RL HD"),
    ],
)
def test_the_punch_and_kick_tables(motion, table, side, locations):
    assert [locate(mech(motion=motion), side, roll, table).location for roll in range(1, 7)] == locations.split()


def test_a_location_roll_of_2_can_hit_the_gyro_through_armor():
    game = facing()
    assert hit(game, 1, 2, 8, 1, 4).systems == {"gyro": 1}
    assert not settle(game, 8).prone  # Piloting 5 + 3


def test_a_slot_that_cant_be_hit_is_rolled_again():
    assert hit(facing(), 13, 10, 8, 6, 2).systems == {"LA upper_arm": 1}


def test_a_12_blows_off_a_leg_and_the_mech_falls():
    game = facing()
    assert hit(game, 17, 5, 12).has_lost("RL")
    brute = settle(game, 4, 7, 10)  # onto its back; the pilot needs 5 + 5
    assert (brute.prone, brute.sheet.armor["CTR"], brute.pilot.wounds) == (True, 1, 0)
    assert (condition.walk_mp(brute), condition.can_run(brute)) == (1, False)


def test_critical_hits_pass_inwards_from_an_empty_torso():
    assert hit(facing(), 17, 8, 8, 1, 1).systems == {"engine": 1}


@pytest.mark.parametrize(("slots", "status"), [(3, "destroyed"), (2, "fighting")])
def test_an_engine_in_a_side_torso_is_lost_with_it(slots, status):
    game = facing(mech(slots=mech().slots | {"LT": ("engine",) * slots + (None,) * (12 - slots)}))
    hit(game, 28, 8)
    game["Brute"].phase.damage = 0
    assert (settle(game).status, game["Brute"].sheet.systems["engine"]) == (status, slots)


def test_ammunition_without_case_takes_the_center_torso_and_the_pilot():
    game = facing(mech(LASER, AMMO))
    sheet = hit(game, 17, 6, 8)
    assert sheet.has_lost("CT") and sheet.has_lost("RA")
    assert "explodes, for 100 points" in game.log
    assert settle(game).pilot.fate == "killed"


@pytest.mark.parametrize("design", [mech(LASER, AMMO, tech="clan"), mech(LASER, AMMO, ("case", "RT"))])
def test_case_keeps_an_explosion_in_its_torso(design):
    game = facing(design)
    brute = mark_slots(game, "RT", 1)
    assert (brute.sheet.structure["RT"], brute.sheet.structure["CT"], brute.pilot.wounds) == (0, 16, 2)


def test_case_ii_lets_one_point_through_and_can_stop_a_critical_hit():
    game = facing(mech(LASER, AMMO, ("case_ii", "RT")))
    game.do("mark", 8, 8, unit="Brute", box="slot", location="RT", slot=1, value=1)
    sheet = game["Brute"].sheet
    assert (sheet.structure["RT"], sheet.armor["RTR"], sheet.armor["RT"], sheet.hit_slots) == (11, 0, 16, {"RT": [0]})


def test_a_gauss_rifle_explodes_for_20_and_its_ammunition_doesnt():
    game = facing(mech(("gauss_rifle", "RT"), ("gauss_ammo", "LT")))
    assert mark_slots(game, "LT", 1).sheet.structure["LT"] == 12
    game.do("mark", 2, unit="Brute", box="slot", location="RT", slot=1, value=1)
    assert game["Brute"].sheet.structure["CT"] == 8


def test_ammunition_in_a_destroyed_location_can_still_explode():
    assert hit(facing(mech(LASER, AMMO)), 28, 6, 8).has_lost("CT")


@pytest.mark.parametrize(
    ("motion", "location", "slots", "walk", "piloting"),
    [
        ("biped", "RL", [4], 4, 1),
        ("biped", "RL", [1], 3, 2),
        ("biped", "RL", [1, 2, 3], 3, 2),
        ("biped", "CT", [4], 5, 3),
        ("quad", "RA", [2], 4, -1),
    ],
)
def test_actuators_and_the_gyro(motion, location, slots, walk, piloting):
    brute = mark_slots(facing(mech(("medium_laser", "RT"), walk=5, motion=motion)), location, *slots)
    assert (condition.walk_mp(brute), total(condition.piloting_modifiers(brute))) == (walk, piloting)


@pytest.mark.parametrize(("location", "slots", "more"), [("RA", [2, 3], 2), ("RA", [1, 2], 4), ("HD", [2], 2)])
def test_damage_spoils_the_aim(location, slots, more):
    assert total(condition.aiming_modifiers(mark_slots(facing(), location, *slots), "RA")) == more


def test_two_sensor_hits_stop_all_fire():
    assert condition.why_cant_fire(mark_slots(facing(), "HD", 2, 5), 0) == "the sensors are destroyed"


def test_a_heavy_duty_gyro_takes_three_hits():
    game = facing(mech(built_with=("heavy_duty_gyro",)))
    assert total(condition.piloting_modifiers(mark_slots(game, "CT", 4))) == 1
    assert not condition.gyro_is_destroyed(game["Brute"].design, mark_slots(game, "CT", 5).sheet)
    assert condition.gyro_is_destroyed(game["Brute"].design, mark_slots(game, "CT", 6).sheet)


def test_a_small_cockpit_makes_piloting_harder():
    assert total(condition.piloting_modifiers(facing(mech(built_with=("small_cockpit",)))["Brute"])) == 1


def test_heat_sinks_and_jump_jets_are_lost_with_a_slot():
    design = mech(LASER, ("double_heat_sink", "LT"), ("jump_jet", "LT"), jump=3, double_heat_sinks=True)
    brute = mark_slots(facing(design), "LT", 1, 2, 4)
    assert (condition.cooling(design, brute.sheet), condition.jump_mp(brute)) == (18, 2)


def test_a_combustion_engine_can_explode():
    game = facing(mech(built_with=("ice_engine",)))
    game.do("mark", 10, unit="Brute", box="slot", location="CT", slot=1, value=1)
    assert settle(game).status == "destroyed"


def test_20_points_call_for_a_roll_and_a_fall_can_wound():
    game = facing()
    hit(game, [10, 10], 6, 8)
    brute = settle(game, 5, 1, 7, 5, 3)  # needs 6; forwards; center torso; needs 6; stays conscious
    assert (brute.prone, brute.sheet.armor["CT"], brute.pilot.wounds, brute.pilot.conscious) == (True, 15, 1, True)


@pytest.mark.parametrize(("abilities", "conscious"), [([], False), (["toughness"], True)])
def test_toughness_takes_2_off_a_consciousness_roll(abilities, conscious):
    game = facing()
    game["Brute"].pilot.abilities, game["Brute"].pilot.wounds = abilities, 2
    hit(game, 1, 12)
    assert settle(game, 5).pilot.conscious == conscious


def test_a_pilot_can_wake_from_the_next_turn_on():
    game = facing()
    hit(game, 1, 12)
    assert not game.next_turn(2)["Brute"].pilot.conscious
    assert game.next_turn(3)["Brute"].pilot.conscious


def test_a_sheets_losses():
    game = facing(mech(LASER, AMMO, ("lrm_10_ammo", "LA")))
    brute = game["Brute"]
    game.do("mark", unit="Brute", box="ammunition", mount=1, value=15)
    assert not losses(brute.design, brute.sheet).damaged
    game.do("mark", unit="Brute", box="structure", location="LT", value=0)
    lost = losses(brute.design, mark_slots(game, "CT", 1).sheet)
    assert (lost.locations, lost.engine_hits, lost.ballistic_tons, lost.missile_tons) == (("LT", "LA"), 1, 0.25, 1)
