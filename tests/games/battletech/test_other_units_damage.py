"""Hits on vehicles, VTOLs, battle armor and ProtoMechs."""

import pytest

from wartable.engine.table import total
from wartable_games.battletech.rules.units import condition

from .helpers import protomech, refused, squad, tank, vtol
from .hitting import facing, hit, settle

ARMED = (("ac_5", "TU"), ("ac_5_ammo", "BD"))


@pytest.mark.parametrize(
    ("motion", "side", "roll", "cruise", "driving"),
    [
        ("tracked", "front", 5, 5, 0),
        ("tracked", "rear", 5, 5, 1),
        ("wheeled", "front", 6, 4, 2),
        ("hover", "left", 5, 3, 3),
        ("tracked", "front", 12, 0, 0),
    ],
)
def test_motive_damage(motion, side, roll, cruise, driving):
    game = facing(tank(motion=motion, walk=5))
    hit(game, 1, 3, roll, side=side)
    brute = settle(game)
    assert (condition.walk_mp(brute), total(condition.piloting_modifiers(brute))) == (cruise, driving)


def test_a_vehicle_is_destroyed_with_any_location():
    game = facing(tank())
    hit(game, 15, 7, side="rear")
    assert settle(game).status == "destroyed"


def test_a_stunned_crew_only_cruises_in_the_next_turn():
    game = facing(tank())
    hit(game, 1, 8, 8, side="left")
    brute = game.next_turn()["Brute"]
    assert not condition.can_run(brute) and condition.why_cant_fire(brute, 0)
    assert condition.can_run(game.next_turn()["Brute"])


def test_a_result_that_cant_apply_gives_way_to_the_next():
    assert hit(facing(tank()), 1, 2, 7).systems == {"sensors": 1}  # no weapon in front, to fail or to stabilize


@pytest.mark.parametrize(("engine", "status"), [((), "fighting"), (("ice_engine",), "destroyed")])
def test_only_a_combustion_engine_has_a_fuel_tank(engine, status):
    game = facing(tank(built_with=engine))
    hit(game, 1, 2, 12, side="rear")
    assert settle(game).status == status and condition.is_immobile(game["Brute"])


@pytest.mark.parametrize(("case", "status"), [((), "destroyed"), ((("case", "BD"),), "fighting")])
def test_case_saves_a_vehicle_from_its_ammunition(case, status):
    game = facing(tank(*ARMED, *case))
    hit(game, 1, 12, 11)
    assert settle(game).status == status


def test_a_crew_clears_a_malfunction_in_place_of_firing():
    game = facing(tank())
    assert hit(game, 1, 12, 8).malfunctions == [0]
    game.next_turn().to("weapons").do("hold_fire", unit="Ace").do("clear_fault", unit="Brute", mount=0)
    assert condition.why_cant_fire(game["Brute"], 0) is None


def test_a_rotor_takes_a_tenth_and_costs_speed():
    game = facing(vtol())
    assert hit(game, 15, 3).armor["RO"] == 0
    assert condition.walk_mp(settle(game)) == 9


@pytest.mark.parametrize(("armor", "status"), [(12, "fighting"), (3, "destroyed")])
def test_a_vtol_without_a_rotor_crashes(armor, status):
    game = facing(vtol())
    hit(game, 1, 12, 11).armor["FR"] = armor
    brute = settle(game, 1, 7, *[2] * (armor < 4))
    assert (brute.status, brute.sheet.armor["FR"]) == (status, max(0, armor - 4))


def test_a_hit_on_battle_armor_stays_with_one_living_trooper():
    sheet = hit(facing(squad()), [20, 3], 2, 2, 6, 1)
    assert (condition.troopers(sheet), sheet.armor["T1"], sheet.armor["T3"]) == (["T1", "T3", "T4"], 3, 6)


def test_a_protomech_can_be_nearly_missed():
    game = facing(protomech())
    assert hit(game, [5, 5], 3, 11).armor == game["Brute"].design.armor


def test_a_protomechs_critical_hits_go_box_by_box():
    game = facing(protomech())
    hit(game, 7, 5, 10)
    assert (condition.walk_mp(settle(game)), game["Brute"].pilot.wounds) == (3, 0)
    hit(game, 11, 7, 8)
    assert game["Brute"].pilot.wounds == 1


def test_a_protomech_fights_on_without_its_head():
    game = facing(protomech())
    assert hit(game, 7, 12).armor["T"] == 8
    assert total(condition.aiming_modifiers(settle(game, 8), "MG")) == 2 and game["Brute"].status == "fighting"
    with refused("criticals", "long range"):
        game.do("hold_fire", unit="Ace").do(
            "fire", unit="Brute", target="Ace", call={"hexes": 7}, weapons=[{"mount": 0}]
        )


def test_a_stabilizer_hit_counts_the_vehicles_movement_again():
    game = facing(tank())
    hit(game, 1, 12, 6)
    settle(game).turn.moved = "ran"
    assert [total(condition.aiming_modifiers(game["Brute"], where)) for where in ("TU", "FR")] == [2, 0]


def test_a_commander_hit_stuns_the_crew_and_costs_1():
    game = facing(tank())
    hit(game, 1, 2, 10)
    brute = game.next_turn()["Brute"]
    assert (
        brute.stunned
        == total(condition.aiming_modifiers(brute, "TU"))
        == total(condition.piloting_modifiers(brute))
        == 1
    )


@pytest.mark.parametrize(("dice", "armor"), [([9], 12), ([8, 1, 7], 8)])
def test_a_vtol_without_its_engine_lands_on_a_roll_at_plus_4(dice, armor):
    game = facing(vtol())
    hit(game, 1, 2, 11, side="rear")
    assert settle(game, *dice).sheet.armor["FR"] == armor and condition.is_immobile(game["Brute"])


def test_a_turret_is_freed_once_and_locks_the_second_time():
    game = facing(tank())
    assert hit(game, 1, 12, 7).systems == {"turret_jam": 1}
    game.next_turn().to("weapons").do("hold_fire", unit="Ace").do("clear_fault", unit="Brute")
    assert game["Brute"].sheet.systems == {}
    assert hit(game, 1, 12, 7).systems == {"turret_lock": 1}
    assert hit(game, 1, 12, 7).malfunctions == [0]


@pytest.mark.parametrize(("side", "roll"), [("front", 6), ("front", 10), ("left", 8)])
def test_a_stun_kills_a_crew_that_has_lost_its_driver_and_commander(side, roll):
    game = facing(tank())
    hit(game, [1, 1], 2, 2, 6, 10)
    hit(game, 1, 2, roll, side=side)
    assert (settle(game).status, game["Brute"].pilot.fate) == ("destroyed", "killed")


@pytest.mark.parametrize("gear", ["ba_jump_booster", "ba_partial_wing"])
def test_a_booster_or_wing_adds_a_hex_to_a_suits_jump(gear):
    game = facing(squad(("small_laser", "SQ"), (gear, "SQ"))).next_turn().do("move", unit="Ace")
    with refused("movement", "has 4"):
        game.do("move", unit="Brute", how="jumped", hexes=5)
    assert game.do("move", unit="Brute", how="jumped", hexes=4)["Brute"].turn.hexes == 4
