"""What each kind of weapon and munition does in play."""

import pytest

from tests.games.battletech.helpers import mech, protomech, red, refused, squad, tank, vtol
from tests.games.battletech.shooting import CT, LT, RT, facing, fire, look, lost, number


def armed(weapon, *bins, **more):
    return facing((weapon, "RA"), *[(each, "LT") for each in bins or [f"{weapon}_ammo"]], **more)


def test_a_burst_runs_on_into_the_next_bin_and_then_dry():
    game = armed("ultra_ac_10", "ultra_ac_10_ammo", "ultra_ac_10_ammo")
    game["Ace"].sheet.spent |= {1: 9, 2: 9}
    fire(game, 3, weapons=[{"mount": 0, "bin": 2, "rounds": 2}])
    assert game["Ace"].sheet.spent == {1: 10, 2: 10}
    assert game.log.count("is empty") == 2


def test_two_weapons_cant_share_the_last_round():
    game = facing(("srm_2", "RA"), ("srm_2", "LA"), ("srm_2_ammo", "LT"))
    game["Ace"].sheet.spent[2] = 49
    assert len(look(game).aims) == 1
    with refused("ammunition", "only 1 shot"):
        fire(game, weapons=[0, 1])


def test_an_ultra_cannon_fires_twice():
    game = fire(armed("ultra_ac_5"), 4, 8, CT, RT, weapons=[{"mount": 0, "rounds": 2}])
    assert (lost(game["Brute"]), game["Ace"].turn.heat) == ({"CT": 5, "RT": 5}, 2)


@pytest.mark.parametrize(
    ("weapon", "rounds", "roll", "jammed"),
    [
        ("ultra_ac_5", 1, 2, []),
        ("ultra_ac_5", 2, 2, [0]),
        ("rotary_ac_5", 3, 3, []),
        ("rotary_ac_5", 4, 3, [0]),
        ("rotary_ac_5", 5, 4, []),
        ("rotary_ac_5", 6, 4, [0]),
    ],
)
def test_jams(weapon, rounds, roll, jammed):
    game = fire(armed(weapon), roll, weapons=[{"mount": 0, "rounds": rounds}], hexes=9)
    assert game["Ace"].jammed == jammed


@pytest.mark.parametrize(("roll", "jammed"), [(6, [0]), (7, [])])
def test_a_rotary_cannon_is_cleared_on_gunnery_plus_three(roll, jammed):
    game = armed("rotary_ac_5")
    game["Ace"].jammed = [0]
    with refused("rapid_fire"):
        fire(game)
    assert game.do("unjam", roll, unit="Ace")["Ace"].jammed == jammed


def test_an_ultra_cannon_stays_jammed():
    game = armed("ultra_ac_5")
    game["Ace"].jammed = [0]
    with refused("rapid_fire"):
        game.do("unjam", unit="Ace")


def test_cluster_shot_is_easier_to_hit_with_and_scatters():
    game = armed("lb_10x", "lb_10x_ammo", "lb_10x_cluster_ammo")
    assert {mode.shot.bin: mode.aim.target_number for mode in look(game).weapons[0].modes} == {1: 4, 2: 3}
    fire(game, 3, 2, CT, RT, LT, weapons=[{"mount": 0, "bin": 2}])
    assert lost(game["Brute"]) == {"CT": 1, "RT": 1, "LT": 1}


def test_flak_against_a_vtol():
    assert number(armed("lb_10x", "lb_10x_cluster_ammo", target=vtol())) == 2
    assert number(armed("clan_hag_20", "hag_20_ammo", "clan_targeting_computer", target=vtol())) == 2


@pytest.mark.parametrize(("hexes", "points"), [(8, 16), (16, 12), (24, 12)])
def test_a_hag_scatters_with_range(hexes, points):
    game = armed("clan_hag_20", "hag_20_ammo")
    game.spare = CT
    fire(game, 12, 9 if hexes == 24 else 7, hexes=hexes)
    assert lost(game["Brute"]) == {"CT": points}


@pytest.mark.parametrize(("hexes", "points"), [(9, 10), (13, 8), (15, 5)])
def test_a_snub_nose_ppc_weakens_with_range(hexes, points):
    assert lost(fire(facing(("snub_nose_ppc", "RA")), 12, CT, hexes=hexes)["Brute"]) == {"CT": points}


@pytest.mark.parametrize(("moved", "rolls"), [("still", []), ("walked", [1])])
def test_a_heavy_gauss_rifles_recoil(moved, rolls):
    game = facing(("heavy_gauss_rifle", "RT"), ("heavy_gauss_ammo", "LT"))
    game["Ace"].turn.moved = moved
    assert [due.modifier for due in fire(game, 2)["Ace"].phase.piloting_rolls] == rolls


def test_an_array_hits_one_location():
    guns = [("machine_gun", "RA")] * 3
    game = facing(("machine_gun_array", "RA"), *guns, ("machine_gun_ammo", "LT"))
    with refused("weapons", "array"):
        fire(game, weapons=[0, 1], hexes=1)
    fire(game, 4, 7, RT, hexes=1)
    assert (lost(game["Brute"]), game["Ace"].sheet.spent) == ({"RT": 4}, {4: 3})


def test_a_streak_launcher_fires_only_with_a_lock():
    missed = fire(armed("streak_srm_2"), 3)["Ace"]
    assert (missed.turn.heat, missed.sheet.spent) == (0, {})
    assert lost(fire(armed("streak_srm_2"), 4, CT, CT)["Brute"]) == {"CT": 4}


def test_an_atms_missiles_set_its_range_and_damage():
    game = armed("clan_atm_3", "atm_3_er_ammo", "atm_3_he_ammo")
    assert (number(game, 27), number(game, 1)) == (8, 4)
    fire(game, 4, 8, CT, RT, hexes=1)  # 8 + 2 is all three
    assert lost(game["Brute"]) == {"CT": 5, "RT": 4}


def test_an_mml_fires_either_kind_of_missile():
    game = armed("mml_3", "mml_3_lrm_ammo", "mml_3_srm_ammo")
    assert [look(game, hexes).order.weapons[0].bin for hexes in (2, 12)] == [2, 1]
    assert lost(fire(game, 4, 7, CT, RT)["Brute"]) == {"CT": 2, "RT": 2}


def test_advanced_srms_add_one_to_the_cluster_roll():
    game = fire(armed("clan_advanced_srm_2", "advanced_srm_2_ammo"), 4, 7, CT, CT)
    assert lost(game["Brute"]) == {"CT": 4}


def test_a_one_shot_launcher():
    game = fire(facing(("rocket_launcher_10", "RT"), ("small_laser", "CT")), 2).next_turn().to("weapons")
    with refused("ammunition", "one shot"):
        fire(game)


def test_torpedoes_run_only_in_water():
    game = armed("srt_2")
    assert (number(game), number(game, call={"in_water": True})) == (None, 4)


def test_precision_rounds_follow_a_moving_target():
    game = armed("ac_10", "ac_10_ammo_precision")
    assert number(game) == 4
    game["Brute"].turn.hexes = 7
    assert number(game) == 5


def test_armor_piercing_rounds():
    game = armed("ac_10", "ac_10_ammo_armor_piercing")
    assert number(game) == 5
    assert "center torso: 9 -2, no effect" in fire(game, 5, CT, 9).log


def test_rounds_meant_for_infantry():
    assert lost(fire(armed("ac_10", "ac_10_ammo_flechette"), 4, CT)["Brute"]) == {"CT": 5}
    assert not lost(fire(armed("srm_2", "srm_2_ammo_fragmentation"), 4, 12)["Brute"])


def test_a_flamer_does_heat_or_damage():
    game = facing(("flamer", "RA"), ("flamer", "LA"))
    brute = fire(game, 4, 4, CT, weapons=[0, {"mount": 1, "for_heat": True}], hexes=1)["Brute"]
    assert (lost(brute), brute.turn.outside_heat) == ({"CT": 2}, 2)


def test_plasma_heats_a_mech():
    brute = fire(armed("plasma_rifle"), 4, 5, CT)["Brute"]
    assert (lost(brute), brute.turn.outside_heat) == ({"CT": 10}, 5)
    brute = fire(armed("clan_plasma_cannon", "plasma_cannon_ammo"), 4, 11)["Brute"]
    assert (lost(brute), brute.turn.outside_heat) == ({}, 11)


def test_plasma_damages_a_vehicle():
    assert lost(fire(armed("plasma_rifle", target=tank()), 4, 7, *[7] * 4)["Brute"]) == {"FR": 17}
    assert lost(fire(armed("clan_plasma_cannon", "plasma_cannon_ammo", target=tank()), 4, 13, *[7] * 3)["Brute"]) == {
        "FR": 13
    }


def _infernos(target, *dice):
    """Four of them strike."""
    return fire(armed("srm_4", "srm_4_ammo_inferno", target=target), 5, 12, *dice)


def test_infernos_against_each_kind_of_unit():
    assert _infernos(mech())["Brute"].turn.outside_heat == 8
    assert _infernos(tank(), 7, 7, 7, 8)["Brute"].sheet.systems == {"driver": 1}
    assert _infernos(squad(), 2)["Brute"].sheet.structure == {"T1": 1, "T2": 0, "T3": 1, "T4": 1}
    assert _infernos(protomech(), 2)["Brute"].sheet.has_lost("MG")


def test_fire_resistant_armor():
    assert not lost(_infernos(squad(built_with=("ba_fire_resistant_armor",)))["Brute"])


CLIMBERS = squad(("small_laser", "SQ"), ("ba_battle_claw", "SQ"))


def test_a_b_pod_bursts_on_a_leg_attack_and_an_a_pod_doesnt():
    def attacked(pod, *dice):
        game = facing(design=CLIMBERS, target=mech(("medium_laser", "RA"), (pod, "RL")))
        return game.do("leg_attack", *dice, 2, unit="Ace", target="Brute")

    game = attacked("b_pod", 5, 3)
    assert (lost(game["Ace"]), game["Brute"].sheet.spent) == ({"T3": 5}, {1: 1})
    assert not lost(attacked("a_pod")["Ace"])


def test_a_swarming_squad_neither_fires_nor_is_fired_at():
    game = facing(design=CLIMBERS)
    game["Ace"].swarming = "Brute"
    with refused("weapons", "swarming"):
        fire(game, hexes=1)
    with refused("weapons", "swarming"):
        fire(game.do("hold_fire", unit="Ace"), unit="Brute", target="Ace")


def test_a_stunned_crew_doesnt_spot():
    game = armed("lrm_10", others=[red("Scout", tank())])
    game["Scout"].stunned = 1
    with refused("indirect_fire", "no state to spot"):
        fire(game, hexes=7, spotter="Scout")


def test_recoil_counts_only_for_its_own_roll():
    """Piloting 5: +1 for a medium 'Mech's recoil, and +1 on every roll for 20 points of damage."""
    game = facing(("heavy_gauss_rifle", "RT"), ("heavy_gauss_ammo", "LT"))
    game["Ace"].turn.moved, game["Ace"].phase.damage = "walked", 20
    assert not fire(game, 2).end_phase(7, 6)["Ace"].prone
    assert [call.why.split(": ")[-1] for call in game.calls[-2:]] == ["7 or more", "6 or more"]
