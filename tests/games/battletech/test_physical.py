"""Both pilots have Piloting 5, and both 'Mechs weigh 50 tons."""

from fractions import Fraction

import pytest

from wartable.engine.refusals import Refusal
from wartable_games.battletech.rules.harm import falls
from wartable_games.battletech.rules.melee.anti_mech import LegAttack, Swarm
from wartable_games.battletech.rules.melee.physical import Charge, DeathFromAbove, Frenzy, Kick, Punch, Push, Strike
from wartable_games.battletech.rules.tape import Call
from wartable_games.battletech.rules.units import condition

from .helpers import battle, blue, mech, protomech, red, refused, squad, tank
from .hitting import mark_slots

AT = {"unit": "Ace", "target": "Brute"}
LASER = ("small_laser", "SQ")


def brawl(design=None, enemy=None, phase="physical", **this_turn):
    game = battle(red("Ace", design), blue("Brute", enemy)).to("weapons")
    for field, value in this_turn.items():
        setattr(game["Ace"].turn, field, value)
    return game.to(phase)


def figures(game, attack, **fields):
    planned = attack(**AT, **fields).preview(game.state)
    return planned.reason if isinstance(planned, Refusal) else [(blow.target_number, blow.points) for blow in planned]


@pytest.mark.parametrize(
    ("design", "attack", "turn", "expected"),
    [
        (mech(), Punch, {}, [(5, 5), (5, 5)]),
        (mech(), Punch, {"fired": [0]}, [(5, 5)]),
        (mech(), Kick, {"moved": "ran"}, [(5, 10)]),
        (mech(), Push, {}, [(4, 0)]),
        (mech(("hatchet", "RA")), Strike, {}, [(4, 10)]),
        (mech(("sword", "RA")), Strike, {}, [(3, 6)]),
        (mech(("retractable_blade", "RA")), Strike, {}, [(3, 5)]),
        (mech(("chainsaw", "RA")), Strike, {}, [(5, 5)]),
        (mech(), Charge, {"moved": "ran", "hexes": 5}, [(7, 25)]),
        (mech(), DeathFromAbove, {"moved": "jumped", "hexes": 3}, [(8, 15)]),
        (protomech(), Frenzy, {}, [(4, 2)]),
    ],
)
def test_numbers_and_damage(design, attack, turn, expected):
    assert figures(brawl(design, phase="weapons", **turn), attack) == expected


def test_a_preview_has_the_exact_chance():
    assert Kick(**AT).preview(brawl().state)[0].chance == Fraction(35, 36)


def test_a_damaged_arm_punches_worse():
    game = brawl()
    mark_slots(game, "RA", 2, 4, unit="Ace")
    assert figures(game, Punch, arm="RA") == [(8, 2)]


def test_hot_triple_strength_myomer_doubles_a_kick():
    game = brawl(mech(built_with=("tsm",)))
    game["Ace"].heat = 9
    assert figures(game, Kick) == [(3, 20)]


def test_levels_decide_what_can_be_reached():
    game = brawl(enemy=tank())
    assert figures(game, Punch) == "Ace can't punch: Brute is too low."
    assert figures(game, Punch, call=Call(1, above=1)) == [(5, 5), (5, 5)]


def test_an_attack_from_afar_is_refused():
    with refused("physical", "must be adjacent"):
        brawl().do("kick", **AT, call={"hexes": 2})


def test_a_kicked_mech_rolls_to_stay_up():
    game = brawl().do("kick", 3, 1, **AT).end_phase(4, 1, 7, 5)
    assert (game["Brute"].sheet.armor["RL"], game["Brute"].prone) == (6, True)


def test_a_missed_kick_can_fell_the_attacker():
    assert brawl().do("kick", 2, **AT).end_phase(4, 1, 7, 5)["Ace"].prone


def test_a_charge_hurts_both_and_both_roll_at_plus_2():
    game = brawl(moved="walked", hexes=2).do("charge", 6, 7, 7, 6, **AT).end_phase(7, 7)
    assert (game["Brute"].sheet.armor["CT"], game["Ace"].sheet.armor["RT"]) == (10, 11)
    assert "Move Brute one hex straight away from Ace" in game.log and "Piloting 5 + charged 2 = 7" in game.log


def test_death_from_above_strikes_high_and_costs_the_legs():
    game = brawl(moved="jumped", hexes=3).do("death_from_above", 8, 2, 3, 4, 1, 6, **AT)
    assert [game["Brute"].sheet.armor[torso] for torso in ("LT", "CT", "RT")] == [11, 15, 11]
    assert [game["Ace"].sheet.armor[leg] for leg in ("RL", "LL")] == [11, 11]


def test_a_missed_death_from_above_is_a_fall_of_two_levels_on_the_back():
    ace = brawl(moved="jumped", hexes=3).do("death_from_above", 7, 6, 7, 8, 6, **AT)["Ace"]
    assert (ace.prone, ace.sheet.armor["RTR"], ace.sheet.armor["CTR"], ace.sheet.armor["LTR"]) == (True, 0, 1, 0)


def test_a_melee_specialist_chooses():
    game = brawl()
    game["Ace"].pilot.abilities = ["melee_specialist"]
    assert (figures(game, Kick), figures(game, Kick, specialist="damage")) == ([(2, 10)], [(3, 11)])


@pytest.mark.parametrize(("answer", "dice", "armor"), [("dodge", [6], 20), ("no_attack", [6, 3], 15)])
def test_a_pilot_may_dodge_an_attack_that_was_declared_first(answer, dice, armor):
    game = brawl()
    game["Brute"].pilot.abilities = ["dodge"]
    assert game.do("punch", **AT, arm="RA").do(answer, *dice, unit="Brute")["Brute"].sheet.armor["CT"] == armor


@pytest.mark.parametrize("may_dodge", [False, True])
def test_two_punches_are_summed_up_once(may_dodge):
    game, dice = brawl(), (9, 3, 9, 1)
    if may_dodge:
        game["Brute"].pilot.abilities = ["dodge"]
        game.do("punch", **AT).do("no_attack", *dice, unit="Brute")
    else:
        game.do("punch", *dice, **AT)
    assert [line for line in game.log.splitlines() if "In all" in line] == ["In all, Brute loses 10 armor."]


def clawed(claw="ba_battle_claw", enemy=None, troopers=4):
    return brawl(squad(LASER, (claw, "SQ"), troopers=troopers), enemy, phase="weapons")


def test_anti_mech_attacks_go_by_troopers_and_claws():
    assert figures(clawed(troopers=2), LegAttack) == [(10, 4)]
    assert figures(clawed("ba_vibro_claw"), LegAttack) == [(5, 5)]
    assert figures(clawed("ba_magnetic_claw"), Swarm) == [(6, 0)]
    assert figures(clawed(enemy=tank()), Swarm) == [(5, 0)]
    assert "manipulators" in figures(clawed("ba_power_pack"), LegAttack)


def test_heavy_suits_make_no_anti_mech_attacks():
    heavy = squad(LASER, ("ba_battle_claw", "SQ"), tons=1.5)
    assert "heavy and assault suits" in figures(brawl(heavy, None, phase="weapons"), LegAttack)


def test_a_leg_attack_rolls_for_critical_hits_through_armor():
    sheet = clawed().do("leg_attack", 5, 1, 8, 1, **AT)["Brute"].sheet
    assert (sheet.armor["RL"], sheet.systems) == (12, {"RL hip": 1})


def test_a_b_pod_meets_a_leg_attack():
    game = clawed(enemy=mech(("medium_laser", "RA"), ("b_pod", "RL"))).do("leg_attack", 4, 1, 2, **AT)
    assert game["Ace"].sheet.armor["T1"] == 2


def test_a_swarm_does_its_damage_in_later_turns_until_it_is_brushed_off():
    game = clawed().do("swarm", 7, **AT).next_turn().to("weapons").do("swarm", 7, 2, **AT)
    assert game["Brute"].sheet.armor["CT"] == 8
    game.to("physical").do("brush_off", 8, 3, 9, 1, unit="Brute")  # the first hand hits its own chest
    assert (game["Ace"].swarming, game["Ace"].sheet.armor["T1"], game["Brute"].sheet.armor["CT"]) == (None, 1, 3)


def test_a_jump_can_shake_off_a_swarm():
    game = clawed().do("swarm", 7, **AT)
    game["Brute"].turn.moved, game["Brute"].turn.hexes = "jumped", 3
    squad_after = game.to("physical").do("shake_off", 9, unit="Brute")["Ace"]
    assert squad_after.swarming is None
    assert [squad_after.sheet.armor[trooper] for trooper in condition.troopers(squad_after.sheet)] == [3] * 4


def test_a_fall_throws_off_a_swarm():
    game = clawed().do("swarm", 7, **AT)
    game.run(lambda table: falls.fall(game.state, table, game["Brute"]), 1, 7, 4, 2, 5)
    assert (game["Ace"].swarming, game["Ace"].sheet.armor["T2"]) == (None, 2)


def test_a_squad_is_destroyed_by_the_fall_of_a_host_that_shuts_down():
    game = clawed(troopers=1).do("swarm", 12, **AT)
    game["Ace"].sheet.armor["T1"], game["Brute"].heat, game.spare = 0, 45, 6  # a 6 fails the roll to stay up

    game.next_turn()

    assert "The fall throws Ace off." in game.log
    assert game["Ace"].status == "destroyed"
    assert (game.state.turn, game.state.result.winners) == (1, ["Blue"])


def test_a_swarm_ends_when_the_squad_moves():
    game = clawed().do("swarm", 7, **AT).next_turn().do("move", unit="Ace", how="jumped", hexes=2)
    assert game.to("weapons")["Ace"].swarming is None


def test_a_push_does_no_damage_but_can_fell():
    brute = brawl().do("push", 4, **AT).end_phase(4, 1, 7, 5)["Brute"]
    assert (brute.prone, brute.sheet.armor["CT"], brute.last_hit_by) == (True, 15, "Ace")
