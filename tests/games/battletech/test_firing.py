"""Numbers to hit, arcs, and the orders of the weapon attack phase. Gunnery is 4."""

from fractions import Fraction

import pytest
from msgspec.structs import replace

from tests.games.battletech.helpers import blue, mech, mount, protomech, red, refused, squad, tank, vtol
from tests.games.battletech.shooting import CT, LEG, RT, facing, fire, look, lost, number
from wartable_games.battletech.rules.shooting.clusters import cluster_hits
from wartable_games.battletech.rules.shooting.shots import ByHand, Shot, load
from wartable_games.battletech.rules.tables import TABLES

LASER = ("medium_laser", "CT")
COMPUTER = ("targeting_computer", "LT")


def test_the_chance_previewed_is_the_chance_rolled():
    def fresh():
        game = facing(("ppc", "RA"))
        game["Ace"].turn.moved, game["Brute"].turn.hexes = "walked", 5
        return game

    seen = look(fresh(), 3)
    ways_that_hit = 0
    for roll in range(2, 13):
        game = fresh()
        game.spare = CT
        fields = seen.order.as_dict()
        game.do(fields.pop("type"), roll, **fields)
        ways_that_hit += (6 - abs(roll - 7)) * bool(lost(game["Brute"]))

    assert seen.aims[0].chance == Fraction(ways_that_hit, 36) == Fraction(15, 36)  # 4 + 1 + 2 + 1 at minimum range


def test_a_volley_rolls_to_hit_then_clusters_then_locations():
    game = facing(("lrm_10", "LT"), LASER, ("lrm_10_ammo", "RT"))

    fire(game, 4, 8, 7, CT, RT, CT, weapons=[0, 1], hexes=7)

    assert lost(game["Brute"]) == {"CT": 10, "RT": 1}
    assert (game["Ace"].turn.heat, game["Ace"].sheet.spent) == (7, {2: 1})
    assert "Gunnery 4 + long range 4 = 8, and rolls 8: hit." in game.log
    assert "cluster roll 7, so 6 of 10 strike" in game.log


@pytest.mark.parametrize(("size", "roll", "hits"), [(20, 7, 12), (6, 14, 6), (6, -2, 2), (36, 7, 22)])
def test_cluster_hits(size, roll, hits):
    assert cluster_hits(TABLES, size, roll) == hits


@pytest.mark.parametrize(("hexes", "needed"), [(1, 7), (3, 5), (4, 4), (6, 4), (7, 6), (18, 8), (19, None)])
def test_range_and_minimum_range(hexes, needed):
    assert number(facing(("ppc", "RA")), hexes) == needed


@pytest.mark.parametrize(
    ("weapon", "needed"), [("medium_pulse_laser", 2), ("clan_heavy_medium_laser", 5), ("rocket_launcher_10", 5)]
)
def test_a_weapons_own_modifier(weapon, needed):
    assert number(facing((weapon, "RT")), 2) == needed


def test_movement_heat_and_terrain_are_labelled():
    game = facing(LASER, gunnery=0)
    game["Ace"].turn.moved, game["Ace"].heat = "ran", 13
    game["Brute"].turn.moved, game["Brute"].turn.hexes = "jumped", 5

    aim = look(game, call={"light_woods": 1, "partial_cover": True}).weapons[0].modes[0].aim

    assert {each.label: each.value for each in aim.modifiers} == {
        "Gunnery": 0,
        "attacker ran": 2,
        "heat": 2,
        "target moved 5 hexes": 2,
        "target jumped": 1,
        "woods between": 1,
        "partial cover": 1,
    }


def test_damaged_sensors_and_arms():
    game = facing(("medium_laser", "RA"))
    game["Ace"].sheet.systems |= {"sensors": 1, "RA lower_arm": 1}
    assert number(game) == 7


def test_an_industrial_cockpit_adds_one():
    assert number(facing(design=mech(LASER, built_with=("industrial_cockpit",)))) == 5


@pytest.mark.parametrize(
    ("abilities", "numbers"),
    [
        (["brawler"], [3, 6, 9]),
        (["sharpshooter"], [5, 6, 7]),
        (["brawler", "sharpshooter"], [4, 6, 8]),
        (["marksman"], [3, 5, 7]),
    ],
)
def test_abilities(abilities, numbers):
    game = facing(LASER, abilities=abilities)
    assert [number(game, hexes) for hexes in (3, 6, 9)] == numbers


def test_a_marksman_must_stand_still():
    game = facing(LASER, abilities=["marksman"])
    game["Ace"].turn.moved = "walked"
    assert number(game) == 5


def test_a_specialist_is_better_with_every_weapon_of_one_kind():
    specialist = {"abilities": ["weapon_specialist"], "specialities": ["Medium Laser"]}
    game = facing(LASER, ("large_laser", "RT"), ("medium_laser", "LA"), **specialist)
    assert [each.modes[0].aim.target_number for each in look(game).weapons] == [2, 4, 2]


def test_a_speed_demon_makes_no_attack():
    game = facing(LASER)
    game["Ace"].turn.speed_demon = True
    with refused("weapons", "Speed Demon"):
        fire(game)


def test_prone_and_immobile_targets():
    game = facing(LASER)
    game["Brute"].prone = True
    assert (number(game, 1), number(game, 2)) == (2, 5)
    game["Brute"].shut_down = True
    assert number(game, 2) == 1


def test_battle_armor_and_flying_targets_are_harder_to_hit():
    assert number(facing(LASER, target=squad())) == number(facing(LASER, target=vtol())) == 5


def test_a_squad_pays_nothing_for_moving_or_for_a_target_of_its_kind():
    game = facing(design=squad(), target=squad())
    game["Ace"].turn.moved = "jumped"
    assert number(game, 1, {"arc": "rear"}) == 4


def test_a_squads_hits_come_from_the_cluster_table():
    game = facing(design=squad())
    game["Ace"].sheet.lose("T1")
    fire(game, 4, 7, CT, RT, hexes=1)  # 2 of 3 troopers
    assert lost(game["Brute"]) == {"CT": 3, "RT": 3}


def test_a_squads_missiles_are_one_salvo():
    game = facing(design=squad(("srm_2", "SQ"), mount("srm_2_ammo", "SQ", shots=2)))
    fire(game, 4, 7, *[CT] * 5)  # 5 of 8
    assert (lost(game["Brute"]), game["Ace"].sheet.spent) == ({"CT": 10}, {1: 1})


def test_a_modifier_by_hand_is_in_the_number_and_the_log():
    game = facing(LASER)
    assert number(game, by_hand=(ByHand("night", 2),)) == 6
    fire(
        game,
        4,
        by_hand=[{"label": "night", "value": 2}],
        weapons=[{"mount": 0, "by_hand": [{"label": "lamp", "value": -1}]}],
    )
    assert "Gunnery 4 + night (by hand) 2 - lamp (by hand) 1 = 5, and rolls 4: miss." in game.log


def test_modifiers_by_hand_dont_pile_up_with_a_design_that_other_battles_share():
    unit = facing(LASER)["Ace"]
    load(unit, Shot(0), 3)
    kept, shot = len(unit.design.answers), Shot(0, by_hand=(ByHand("lamp", -1),))

    assert load(unit, shot, 3).shot == shot
    assert len(unit.design.answers) == kept


def test_partial_cover_takes_the_hits_on_the_legs():
    game = fire(facing(LASER), 5, LEG, call={"partial_cover": True})
    assert not lost(game["Brute"])


def _armless(*mounts):
    design = mech(*mounts)
    bare = {
        arm: tuple(None if slot in ("lower_arm", "hand") else slot for slot in design.slots[arm])
        for arm in ("RA", "LA")
    }
    return replace(design, slots=design.slots | bare)


@pytest.mark.parametrize(
    ("design", "twist", "arcs"),
    [
        (mech(LASER), "", "front"),
        (mech(LASER), "left", "front left"),
        (mech(("medium_laser", "RA")), "", "front right"),
        (mech(("medium_laser", "RA")), "right", "front right rear"),
        (mech(("medium_laser", "RL")), "right", "front"),
        (mech(mount(*LASER, rear=True)), "", "rear"),
        (mech(("medium_laser", "RA"), motion="quad"), "", "front"),
        (_armless(("medium_laser", "RA")), "flip", "rear"),
        (tank(), "", "front left right rear"),
        (tank(("medium_laser", "LS")), "", "left"),
        (protomech(), "", "front left right"),
    ],
)
def test_arcs(design, twist, arcs):
    game = facing(design=design)
    assert [
        arc for arc in ("front", "left", "right", "rear") if number(game, call={"arc": arc}, twist=twist)
    ] == arcs.split()


@pytest.mark.parametrize(("design", "twist"), [(mech(motion="quad"), "left"), (tank(), "left"), (mech(), "flip")])
def test_twists_that_a_unit_cant_make(design, twist):
    with refused("arcs"):
        fire(facing(design=design), twist=twist)


def test_a_stuck_turret_keeps_its_arc():
    game = fire(facing(design=tank()), 2, call={"arc": "left"}).next_turn().to("weapons")
    game["Ace"].sheet.add_hit("turret_lock")
    assert (number(game), number(game, call={"arc": "left"})) == (None, 4)


def test_a_prone_mech_fires_with_one_arm():
    game = facing(("medium_laser", "RA"), ("medium_laser", "LA"), ("medium_laser", "RL"))
    game["Ace"].prone = True
    assert (number(game), len(look(game).aims)) == (6, 1)
    for weapons in ([0, 1], [2]):
        with refused("firing_prone"):
            fire(game, weapons=weapons)


def test_a_prone_quad_fires_as_if_it_stood():
    game = facing(design=mech(LASER, motion="quad"))
    game["Ace"].prone = True
    assert number(game) == 4


def test_a_secondary_target():
    game = facing(("medium_laser", "RA"), LASER, others=[blue("Other")])
    fire(game, 2, weapons=[1], more=True)

    assert number(game, target="Other") == 5
    assert number(game, call={"arc": "right"}, target="Other") == 6
    with refused("weapons", "has fired"):
        fire(game, weapons=[1], target="Other")
    with refused("arcs", "first target"):
        fire(game, target="Other", twist="right")
    assert game.do("hold_fire", unit="Ace").waiting == ["Blue"]


def test_a_target_in_front_comes_first():
    game = facing(("medium_laser", "RA"), LASER, others=[blue("Other")])
    fire(game, 2, call={"arc": "right"}, more=True)
    with refused("secondary_targets"):
        fire(game, weapons=[1], target="Other")


def test_a_shot_aimed_at_the_head_of_an_immobile_mech():
    game = facing(LASER, LASER)
    game["Brute"].shut_down = True
    assert number(game, aimed_at="HD") == 7
    fire(game, 2, 2, 6, 9, CT, weapons=[0, 1], aimed_at="LA")  # the first aim holds, and the second strays
    assert lost(game["Brute"]) == {"LA": 5, "CT": 5}


def test_a_targeting_computer_helps_direct_fire_and_aims_it():
    game = facing(LASER, ("medium_pulse_laser", "RA"), ("flamer", "LA"), COMPUTER)
    assert [each.modes[0].aim.target_number for each in look(game, 1).weapons] == [3, 1, 4]
    assert [bool(each.modes) for each in look(game, 1, aimed_at="RT").weapons] == [True, False, False]
    assert number(game, aimed_at="RT") == 7
    with refused("aimed_shots"):
        fire(game, aimed_at="HD")


def test_fire_is_simultaneous():
    game = facing(("ac_20", "RT"), ("ac_20_ammo", "LT"))
    fire(game, 4, 3)  # 20 points take the right arm, with its laser
    assert game["Brute"].sheet.broken == [0]
    game.spare = 12
    fire(game, 4, CT, unit="Brute", target="Ace")
    assert lost(game["Ace"]) == {"CT": 5}


@pytest.mark.parametrize(
    ("fields", "rule"),
    [
        ({"weapons": []}, "weapons"),
        ({"weapons": [0, 0]}, "weapons"),
        ({"weapons": [-1]}, "weapons"),
        ({"weapons": [{"mount": 0, "rounds": 2}]}, "weapons"),
        ({"weapons": [{"mount": 0, "bin": 0}]}, "ammunition"),
        ({"weapons": [{"mount": 0, "for_heat": True}]}, "weapons"),
        ({"hexes": 10}, "range"),
        ({"hexes": 0}, "range"),
        ({"call": {"light_woods": 1, "heavy_woods": 1}}, "range"),
        ({"by_hand": [{"label": "fog", "value": 9}]}, "to_hit"),
        ({"aimed_at": "CT"}, "aimed_shots"),
        ({"spotter": "Brute"}, "indirect_fire"),
        ({"target": "Friend"}, "setup"),
        ({"target": "Nobody"}, "turn"),
    ],
)
def test_refusals(fields, rule):
    with refused(rule):
        fire(facing(LASER, others=[red("Friend")]), **fields)


def test_the_advised_volley_keeps_the_mech_cool():
    game = facing(*[("large_laser", "RT")] * 2, *[("medium_laser", "LT")] * 2)
    seen = look(game, 3)
    assert (len(seen.aims), seen.heat, seen.heat_after) == (3, 14, 4)


def test_the_advice_twists_the_torso_when_that_helps():
    assert look(facing(LASER), call={"arc": "left"}).order.twist == "left"


def test_the_preview_says_why_a_weapon_cant_fire():
    seen = look(facing(("small_laser", "CT"), ("ac_5", "RT")), 5)
    assert [each.refusal.reason for each in seen.weapons] == [
        "The Small Laser reaches only 3 hexes.",
        f"The {seen.weapons[1].weapon.name} has no ammunition.",
    ]


def test_choices_offer_a_volley_and_holding_fire():
    assert {"fire", "hold_fire"} <= {choice["type"] for choice in facing(LASER).choices()}


def test_a_volley_cant_be_rolled_a_weapon_at_a_time():
    game = facing(("medium_laser", "RA"), LASER)
    fire(game, 2, more=True)
    with refused("secondary_targets", "has fired its volley"):
        fire(game, weapons=[1])


def test_aimed_shots_are_a_volley_of_their_own():
    game = facing(("medium_laser", "RA"), LASER, ("targeting_computer", "LT"))
    fire(game, 2, aimed_at="CT", more=True)
    assert fire(game, 2, weapons=[1])["Ace"].turn.fired == [0, 1]
