"""Attacks and their damage. Ace's Gunnery 4 meets Brute's Piloting 3, so a Fate roll of -1 just hits."""

import pytest

from tests.games.mechops.helpers import SCENE, ZONES, Skirmish, ace, brute, fight, refused, setup, tags

JUMPER = {"jump": True, "melee_weapon": True}


@pytest.mark.parametrize(("margin", "damage"), [(-1, None), (0, 3), (2, 3), (3, 4), (5, 4), (6, 5), (9, 6)])
@pytest.mark.parametrize(("style", "skill"), [("ranged", "gunnery"), ("physical", "piloting")])
def test_reaching_the_targets_piloting_hits_and_each_three_over_adds_one_once(margin, damage, style, skill):
    skills = {"gunnery": 0, "piloting": 0} | {skill: 4 + margin - 1}
    game = fight(ace(card={"weight": "heavy"}, **skills), brute(piloting=4))

    assert game.attack(1, style=style) == damage


@pytest.mark.parametrize(
    ("marks", "modifier", "extra"),
    [
        ({"outmaneuvered_by": "Ace"}, 1, 0),
        ({"flanked": True}, 1, 1),
        ({"flanked": True, "outmaneuvered_by": "Ace"}, 2, 1),
        ({"block": 2}, -2, 0),
        ({"flanked": True, "block": 1}, 0, 1),
        ({"prone": True}, 0, 0),
    ],
)
@pytest.mark.parametrize(("style", "needs", "base"), [("ranged", -1, 3), ("physical", 0, 2)])
def test_the_targets_aspects_modify_an_attack_and_are_gone_after_it(marks, modifier, extra, style, needs, base):
    game = fight()
    game.correct("Brute", **marks)

    for fate, damage in [(needs - modifier - 1, None), (needs - modifier, base + extra)]:
        with game.trying():
            assert game.attack(fate, style=style) == damage
            assert (game["Brute"].flanked, game["Brute"].outmaneuvered_by, game["Brute"].block) == (False, None, 0)


@pytest.mark.parametrize(("rounds_later", "damage"), [(0, None), (1, None), (2, 3)])
@pytest.mark.parametrize("action", ["move", "maneuver"])
def test_a_jump_costs_one_to_hit_in_this_round_or_the_next(rounds_later, damage, action):
    game = fight(ace(card=JUMPER, zone="Woods" if action == "move" else "Hill"), brute())
    if action == "move":
        game.do("move", to="Hill", jump=True)
    else:
        game.do("maneuver", -4, target="Brute", jump=True)
    for _ in range(rounds_later):
        game.next_round()

    assert game.attack(-1) == damage


def test_two_jumps_cost_one_on_one_attack():
    game = fight(ace(card=JUMPER), brute())
    game.do("move", to="Lake", jump=True)
    game.do("move", to="Hill", jump=True)
    game.next_round()

    assert game.attack(0) == 3
    game.next_round()
    assert game.attack(-1) == 3


def test_a_jump_after_an_attack_is_paid_for_by_the_next():
    game = fight(ace(card=JUMPER), brute())
    game.attack(-4)
    game.do("move", to="Lake", jump=True)
    game.next_round()

    assert game.attack(-1) is None


@pytest.mark.parametrize("style", ["ranged", "physical"])
@pytest.mark.parametrize(("fate", "status", "damage"), [(2, "fighting", None), (3, "fighting", 3), (4, "taken_out", 3)])
def test_dice_of_three_always_hit_and_of_four_take_out(style, fate, status, damage):
    game = fight(ace(card={"weight": "heavy"}), brute(piloting=12))

    assert game.attack(fate, style=style) == damage
    assert game["Brute"].status == status


@pytest.mark.parametrize(
    ("option", "fate", "tagged", "expected"),
    [
        (False, 2, 1, "miss"),
        (False, 3, 1, "hit"),
        (True, 2, 0, "miss"),
        (True, 3, 0, "hit"),
        (True, 1, 2, "miss"),
        (True, 2, 1, "hit"),
        (True, 2, 2, "hit"),
        (True, 3, 1, "critical"),
        (True, 4, 1, "critical"),
    ],
)
def test_only_under_the_house_rule_does_a_tag_reach_the_specials(option, fate, tagged, expected):
    game = fight(ace(), brute(piloting=12), tags_reach_specials=option)

    damage = game.attack(fate, tags=tags("Grit", "Rain")[:tagged])

    assert ("critical" if game.game.result else "hit" if damage else "miss") == expected


@pytest.mark.parametrize(("zone", "damage"), list(zip(ZONES, [5, 4, 3, 2, 2], strict=True)))
def test_range_picks_the_damage_and_extreme_is_long_less_one(zone, damage):
    game = fight(ace(card={"short": 5, "medium": 4, "long": 3}, zone="West"), brute(zone=zone))

    assert game.attack(0) == damage


def test_range_goes_by_the_shortest_path():
    from_the_east = {"West": 1, "Woods": 2, "Hill": 2, "Lake": 1, "East": 0}
    ring = SCENE | {"borders": [*SCENE["borders"], ("East", "West")]}

    assert Skirmish(setup() | {"scene": ring}).view["zones"]["East"]["distance"] == from_the_east


def test_a_card_can_give_its_own_extreme_damage():
    assert fight(ace(card={"extreme": 4}, zone="West"), brute(zone="Lake")).attack(0) == 4


@pytest.mark.parametrize(
    ("card", "zone"),
    [
        ({"short": 0}, "West"),
        ({"long": 0}, "Hill"),
        ({"long": 0}, "Lake"),
        ({"long": 1}, "Lake"),
        ({"long": "0*"}, "Lake"),
    ],
)
def test_a_unit_cant_fire_where_its_damage_is_zero(card, zone):
    game = fight(ace(card=card, zone="West"), brute(zone=zone))

    with refused("ruling.10", "no damage"):
        game.do("attack", target="Brute")


@pytest.mark.parametrize(("fate", "damage"), [(0, 0), (2, 1)])
def test_a_starred_zero_can_fire_for_the_bonuses_alone(fate, damage):
    assert fight(ace(card={"short": "0*"}), brute()).attack(fate) == damage


@pytest.mark.parametrize(("weight", "damage"), [("light", 1), ("medium", 2), ("heavy", 3), ("assault", 4)])
@pytest.mark.parametrize(("style", "extra"), [("physical", 0), ("melee_weapon", 1), ("death_from_above", 1)])
def test_physical_damage_goes_by_weight_with_one_more_for_a_weapon_or_from_above(weight, damage, style, extra):
    game = fight(ace(card=JUMPER | {"weight": weight}, zone="Woods"), brute())
    game.do("move", to="Hill", jump=True)

    assert game.attack(1, style=style) == damage + extra


def test_a_physical_attack_needs_the_same_zone_and_a_melee_attack_a_weapon():
    game = fight(ace(zone="Woods"), brute())

    with refused("ruling.10", "same zone"):
        game.do("attack", target="Brute", style="physical")
    game.do("move", to="Hill")
    with refused("damage", "no melee weapon"):
        game.do("attack", target="Brute", style="melee_weapon")


def test_last_rounds_jump_is_no_good_for_death_from_above():
    game = fight(ace(card=JUMPER, zone="Woods"), brute())
    game.do("move", to="Hill", jump=True)
    game.next_round()

    with refused("ruling.10", "earlier in the round"):
        game.do("attack", target="Brute", style="death_from_above")


@pytest.mark.parametrize(("armor", "left"), [(6, (3, 4)), (3, (0, 4)), (1, (0, 2)), (0, (0, 1))])
def test_damage_takes_armor_and_then_structure(armor, left):
    game = fight(ace(), brute(armor=armor))

    game.attack(0)

    assert (game["Brute"].armor, game["Brute"].structure, game["Brute"].status) == (*left, "fighting")


def test_a_hit_is_settled_by_its_attacker_before_anything_else_even_on_the_last_action():
    game = fight()
    with refused("damage", "no hit"):
        game.do("deal")
    game.do("block", 0)
    game.do("attack", 0, target="Brute")

    for order, seat in [("hold", "Red"), ("concede", "Blue")]:
        with refused("damage", "settled first"):
            game.do(order, by=seat)
    with refused("initiative"):
        game.do("deal", by="Blue")
    game.do("deal")
    assert game.actor == "Brute"


def test_a_hit_that_leaves_nothing_to_decide_does_not_wait():
    game = fight(ace(card={"short": "0*"}, operations=0), brute())

    game.do("attack", 0, target="Brute")

    assert not game.view["hit"]
