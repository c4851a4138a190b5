"""What the bot fires, at what, and its physical attacks."""

import pytest

from tests.games.battletech.advice import NORTH, SOUTH, ace, brute, decision, ideas, kind, obey, order, position
from tests.games.battletech.helpers import ARMOR, STRUCTURE, mech, mount, squad, tank, vtol
from wartable_games.battletech.rules.ground.boards import Terrain

LASERS = [("Medium Laser", "RT")] * 8


def firing(*units, **more):
    return position(*units, phase="weapons", **more)


def fired(game):
    return [game["Ace"].design.weapons[shot.mount].name for shot in order(game).weapons]


def test_it_fires_all_that_its_sinks_can_bear_and_says_why():
    game = firing(ace(mech(*LASERS[:3])), brute())
    assert len(fired(game)) == 3
    # Three lasers of 5 points, each on a 4 or more: 33 in 36.
    assert (
        decision(game).reason == "Ace: this does 13.8 damage on average to Brute's front and leaves its own heat at 0."
    )


def test_it_holds_weapons_back_when_it_is_hot():
    game = firing(ace(mech(*LASERS)), brute(at="0811"))
    cool = len(fired(game))
    game["Ace"].heat = 12
    hot = len(fired(game))
    assert 0 < hot < cool < 8
    assert 12 + 3 * hot - 10 < 14  # where shutdown rolls begin


def test_a_cool_hand_fires_more():
    counts = [len(fired(firing(ace(mech(*LASERS), abilities=has), brute(at="0814")))) for has in ([], ["cool_hand"])]
    assert counts[0] < counts[1]


def test_it_keeps_scarce_rounds_for_a_better_shot():
    gunner = mech(("AC/20", "RT"), ("AC/20 Ammo", "LT"))
    assert kind(firing(ace(gunner, gunnery=7), brute(at="0814"))) == "hold_fire"  # it needs 11
    assert kind(firing(ace(gunner, gunnery=7), brute(at="0807"))) == "fire"


def test_it_fires_cluster_shot_at_a_vtol_and_slugs_at_a_near_mech():
    gunner = mech(("lb_10x", "RT"), ("lb_10x_ammo", "LT"), ("lb_10x_cluster_ammo", "LT"))
    assert order(firing(ace(gunner), brute())).weapons[0].bin == 1
    assert order(firing(ace(gunner, gunnery=6), brute(vtol(), at="0813"))).weapons[0].bin == 2


def test_it_fires_an_ultra_cannon_twice_at_an_easy_mark():
    gunner = mech(("ultra_ac_5", "RT"), ("ultra_ac_5_ammo", "LT"))
    assert order(firing(ace(gunner), brute())).weapons[0].rounds == 2


def test_it_flames_a_hot_mech_for_heat_and_a_cool_one_for_damage():
    game = firing(ace(mech(("Flamer", "RA"))), brute(at="0806"))
    assert not order(game).weapons[0].for_heat
    game["Brute"].heat = 22
    assert order(game).weapons[0].for_heat


def test_it_prefers_a_back_and_a_target_in_the_open():
    assert order(firing(ace(), brute(at="0708"), brute(at="0908", facing=SOUTH, name="Back"))).target == "Back"
    woods = {"0708": Terrain(ground="heavy_woods")}
    assert order(firing(ace(), brute(at="0708"), brute(at="0908", name="Open"), terrain=woods)).target == "Open"


def test_it_finishes_a_battered_enemy_but_wastes_nothing_on_a_wreck():
    game = firing(ace(), brute(at="0708"), brute(at="0908", name="Hurt"))
    game["Hurt"].sheet.armor["CT"] = 0
    assert order(game).target == "Hurt"
    game["Hurt"].sheet.lose("CT")
    assert order(game).target == "Brute"


def test_it_twists_to_bring_its_torso_to_bear():
    assert order(firing(ace(mech(*LASERS[:2]), facing=NORTH), brute(at="1105"))).twist == "right"


def test_a_rear_weapon_gets_a_target_of_its_own():
    gunner = mech(*LASERS[:2], mount("Medium Laser", "CT", rear=True))
    game = firing(ace(gunner), brute(), brute(at="0803", name="Sneak"))
    assert [obey(game).target, obey(game).target] == ["Brute", "Sneak"]


def test_it_aims_at_an_immobile_mech():
    game = firing(ace(), brute())
    game["Brute"].shut_down = True
    assert order(game).aimed_at == "CT"


def test_it_fires_over_a_hill_with_a_spotter():
    archer = mech(("LRM 20", "RT"), ("LRM 20 Ammo", "LT"), ("LRM 20 Ammo", "LT"))
    units = ace(archer), ace(at="1212", name="Eyes"), brute(at="0812")
    assert order(firing(*units, terrain={"0808": Terrain(level=4)})).spotter == "Eyes"


def test_it_clears_a_jam_when_it_has_nothing_better_to_do():
    game = position(ace(mech(("rotary_ac_5", "RT"), ("rotary_ac_5_ammo", "LT"))), brute())
    game["Ace"].jammed.append(0)
    assert kind(game.to("weapons")) == "unjam"


def test_battle_armor_climbs_on_a_mech_in_its_hex():
    assert kind(firing(ace(squad(("ba_battle_claw", "SQ"), ("Small Laser", "SQ"))), brute(at="0805"))) == "swarm"


@pytest.mark.parametrize(("piloting", "blow"), [(4, "kick"), (11, "no_attack")])
def test_it_kicks_unless_it_would_more_likely_fall(piloting, blow):
    assert kind(position(ace(piloting=piloting), brute(tank(), at="0806"), phase="physical")) == blow


@pytest.mark.parametrize(("piloting", "choice"), [(2, "damage"), (8, None)])
def test_a_melee_specialist_takes_the_damage_only_on_a_sure_blow(piloting, choice):
    game = position(ace(piloting=piloting, abilities=["melee_specialist"]), brute(at="0806"), phase="physical")
    assert order(game).specialist == choice


def test_a_melee_specialist_weighs_no_blow_for_damage_that_would_need_13():
    game = position(ace(piloting=11, abilities=["melee_specialist"]), brute(at="0806"), phase="physical")
    game["Ace"].turn.moved = "ran"  # +2, so that a punch needs 12 with the specialist's -1
    weighed = {(each.order.type_name(), getattr(each.order, "specialist", None)) for each in ideas(game)}
    assert ("punch", None) in weighed
    assert ("punch", "damage") not in weighed


@pytest.mark.parametrize(("tons", "enemy_tons", "given"), [(20, 100, "dodge"), (100, 20, "kick")])
def test_only_the_lighter_mech_dodges(tons, enemy_tons, given):
    def weighing(tons):
        return mech(tons=tons, armor=dict.fromkeys(ARMOR, tons // 5), structure=dict.fromkeys(STRUCTURE, tons // 5))

    units = ace(weighing(tons), abilities=["dodge"], piloting=7), brute(weighing(enemy_tons), at="0806", piloting=6)
    assert kind(position(*units, phase="physical")) == given


def test_it_tags_a_target_only_for_a_friend_with_semi_guided_missiles():
    def first_order(rounds):
        archer = ace(mech(("LRM 20", "RT"), (rounds, "LT")), at="0801", name="Archer")
        return order(firing(archer, ace(mech(("TAG", "RT"))), brute()))

    assert (first_order("lrm_20_ammo_semi_guided").unit, first_order("lrm_20_ammo_semi_guided").target) == (
        "Ace",
        "Brute",
    )
    assert first_order("lrm_20_ammo").type_name() == "hold_fire"


def test_a_crew_clears_its_only_gun():
    game = position(ace(tank()), brute())
    game["Ace"].sheet.malfunctions.append(0)
    assert kind(game.to("weapons")) == "clear_fault"


def test_it_brushes_off_a_swarm():
    game = position(ace(), brute(squad(("ba_battle_claw", "SQ"), ("Small Laser", "SQ")), at="0805"))
    game["Brute"].swarming = "Ace"
    assert kind(game.to("physical")) == "brush_off"
