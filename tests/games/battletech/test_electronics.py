"""Guidance, and what defeats it."""

import pytest

from tests.games.battletech.helpers import battle, blue, mech, mount, red, refused, squad
from tests.games.battletech.shooting import CT, RT, facing, fire, lost, number
from wartable_games.battletech.rules.shooting.fire_control import extra_calls

LASER, ECM, AMS = ("medium_laser", "CT"), ("guardian_ecm", "LT"), ("ams", "RT")
ARTEMIS = (("lrm_10", "RT"), ("lrm_10_ammo_artemis", "LT"), mount("artemis_iv", "RT", serves=0))
STEALTHY = mech(LASER, ECM, built_with=("stealth_armor",))


def missiles_on_a_seven(game, **fields):
    """Of an LRM 10: 6, or 8 with +2, or 3 with -4."""
    game.spare = CT
    before = lost(game["Brute"]).get("CT", 0)
    return lost(fire(game, 12, 7, hexes=7, **fields)["Brute"])["CT"] - before


def test_artemis():
    assert missiles_on_a_seven(facing(*ARTEMIS)) == 8
    assert missiles_on_a_seven(facing(*ARTEMIS[:2])) == 6


def test_a_targets_own_ecm_stops_artemis_without_a_question():
    game = facing(*ARTEMIS, target=mech(LASER, ECM))
    assert not extra_calls(game.state, game["Ace"], game["Brute"])
    assert missiles_on_a_seven(game) == 6


@pytest.mark.parametrize(("through_ecm", "missiles"), [(False, 8), (True, 6)])
def test_another_units_ecm_is_called(through_ecm, missiles):
    game = facing(*ARTEMIS, others=[blue("Raven", mech(LASER, ECM))])
    assert extra_calls(game.state, game["Ace"], game["Brute"]) == ["through_ecm"]
    assert missiles_on_a_seven(game, call={"through_ecm": through_ecm}) == missiles


def podded(launcher, pods, target=None):
    """A turn after the pod struck the right torso."""
    game = facing(("lrm_10", "RT"), ("lrm_10_ammo_narc", "LT"), (launcher, "RA"), (pods, "LA"), target=target)
    return fire(game, 4, RT, weapons=[2]).next_turn().to("weapons")


def test_a_narc_pod_draws_missiles_until_its_location_is_lost():
    assert missiles_on_a_seven(podded("narc", "narc_ammo")) == 8
    game = podded("narc", "narc_ammo")
    game["Brute"].sheet.lose("RT")
    assert missiles_on_a_seven(game) == 6


def test_a_homing_pod_also_helps_to_hit():
    game = podded("inarc", "inarc_ammo")
    assert (number(game, 7), missiles_on_a_seven(game)) == (3, 8)


def test_a_haywire_pod_spoils_its_bearers_aim():
    game = podded("inarc", "inarc_haywire_ammo").do("hold_fire", unit="Ace")
    assert "Gunnery 4 + haywire pod 1 = 5" in fire(game, 2, unit="Brute", target="Ace").log


def test_an_ecm_pod_jams_its_bearer():
    game = podded("inarc", "inarc_ecm_ammo", mech(*ARTEMIS)).do("hold_fire", unit="Ace")
    game.spare = CT
    assert lost(fire(game, 12, 7, hexes=7, unit="Brute", target="Ace")["Ace"]) == {"CT": 6}


def test_an_explosive_pod_does_damage_and_doesnt_stay():
    brute = fire(facing(("narc", "RA"), ("narc_explosive_ammo", "LT")), 4, CT)["Brute"]
    assert (lost(brute), brute.pods) == ({"CT": 4}, [])


def defended(*mounts):
    return facing(*mounts, target=mech(LASER, AMS, ("ams_ammo", "LT")))


def test_an_anti_missile_system_fires_once_at_the_heaviest_flight():
    game = defended(("lrm_5", "RT"), ("lrm_10", "RT"), ("lrm_5_ammo", "LT"), ("lrm_10_ammo", "LT"))
    brute = fire(game, 4, 4, 7, 7, RT, CT, weapons=[0, 1], hexes=7)["Brute"]
    assert (lost(brute), brute.sheet.spent, brute.turn.heat) == ({"RT": 3, "CT": 3}, {2: 1}, 1)


def test_an_anti_missile_system_has_an_arc():
    game = defended(("lrm_10", "RT"), ("lrm_10_ammo", "LT"))
    assert lost(fire(game, 4, 7, CT, CT, hexes=7, call={"side": "rear"})["Brute"]) == {"CTR": 6}


def test_an_anti_missile_system_against_streaks_and_pods():
    streaks = defended(("streak_srm_6", "RT"), ("streak_srm_6_ammo", "LT"))
    assert lost(fire(streaks, 4, *[CT] * 4)["Brute"]) == {"CT": 8}
    assert not fire(defended(("narc", "RT"), ("narc_ammo", "LT")), 4, 3)["Brute"].pods


def test_indirect_fire_uses_the_spotters_movement_and_view():
    game = facing(*ARTEMIS, LASER, others=[red("Scout")])
    game["Scout"].turn.moved = "ran"
    assert number(game, 7, {"target_woods": "light"}, spotter="Scout") == 8
    with refused("indirect_fire"):
        fire(game, weapons=[3], spotter="Scout")
    assert missiles_on_a_seven(game, spotter="Scout") == 6
    assert "spotting 1" in fire(game, 2, unit="Scout").log


@pytest.mark.parametrize("designator", ["tag", "c3_master"])
def test_semi_guided_missiles_follow_tag(designator):
    game = facing(("lrm_10", "RT"), ("lrm_10_ammo_semi_guided", "LT"), (designator, "LT"), others=[red("Scout")])
    game["Brute"].turn.hexes = 7
    assert number(game, 7) == 7
    fire(game, 7, weapons=[2], more=True)
    assert number(game, 7) == number(game, 7, {"light_woods": 2}, spotter="Scout") == 4


@pytest.mark.parametrize(
    ("own", "friends", "target", "needed"),
    [
        ("c3_slave", "c3_master", None, 4),
        ("c3_master", "c3_slave", None, 4),
        ("c3i", "c3i", None, 4),
        ("c3_slave", "c3_slave", None, 8),
        ("c3i", "c3_master", None, 8),
        ("c3i", "c3i", mech(LASER, ECM), 8),
    ],
)
def test_c3_lends_the_nearest_members_range(own, friends, target, needed):
    game = facing(LASER, (own, "LT"), target=target, others=[red("Scout", mech(LASER, (friends, "LT")))])
    assert number(game, 9, {"spotter_hexes": 2}) == needed
    assert number(game, 10, {"spotter_hexes": 2}) is None


def test_stealth_armor_needs_its_ecm():
    game = facing(LASER, target=STEALTHY)
    assert [number(game, hexes) for hexes in (3, 6, 9)] == [4, 7, 10]
    game["Brute"].sheet.broken.append(1)
    assert number(game, 9) == 8


def test_stealth_armor_makes_heat_until_it_is_switched_off():
    design = mech(LASER, ECM, built_with=("stealth_armor",), heat_sinks=8)
    game = battle(red("Ace", design), blue("Brute")).next_turn()
    assert game["Ace"].heat == 2
    assert game.do("switch_stealth", unit="Ace", on=False).next_turn()["Ace"].heat == 0


@pytest.mark.parametrize(
    ("design", "hexes_moved", "needed"),
    [
        (squad(built_with=("ba_improved_stealth_armor",)), 0, 6),
        (squad(built_with=("ba_mimetic_armor",)), 0, 8),
        (squad(built_with=("ba_mimetic_armor",)), 2, 6),
        (squad(("small_laser", "SQ"), ("ba_camo_system", "SQ")), 1, 6),
    ],
)
def test_battle_armor_that_is_hard_to_see(design, hexes_moved, needed):
    game = facing(LASER, target=design)
    game["Brute"].turn.hexes = hexes_moved
    assert number(game) == needed


def test_a_probe_calls_out_hidden_units_that_have_no_ecm():
    game = battle(
        red("Ace", mech(LASER, ("beagle_probe", "LT"))), blue("Brute"), blue("Lurker"), blue("Raven", STEALTHY)
    )
    game["Lurker"].hidden = game["Raven"].hidden = True
    assert "Ace's probe sweeps 4 hexes: reveal Lurker if so near" in game.to("weapons").log


@pytest.mark.parametrize(("target", "needed", "missiles"), [(None, 3, 10), (mech(LASER, ECM), 4, 8)])
def test_artemis_v(target, needed, missiles):
    """An LRM 10 strikes with 8 on a cluster roll of 9 or 10, and with 10 on 11 or 12."""
    guided = ("clan_lrm_10", "RT"), ("lrm_10_ammo_artemis_v", "LT"), mount("artemis_v", "RT", serves=0)
    game = facing(*guided, target=target)
    assert number(game) == needed
    fire(game, 12, 9 if target else 8, 7, 7)
    assert lost(game["Brute"]) == {"CT": missiles}
