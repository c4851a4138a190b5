"""Quick combat, attacks from the book, and leaders. A soldier hits on 6, or 4 up close, and saves on 4 from a Rifle."""

import pytest

from tests.games.operators.helpers import KILL, RIFLE, blue, both_ways, confrontation, piece, red, refused

ANN, BOB, BEA = red("Ann", 10, 10), blue("Bob", 10, 15), blue("Bea")
WOODS = piece("woods", 8, 14, 12, 16)


def sergeant(x=12, name="Sarge", **more):
    return red(name, x, 10, leader=True, **more)


@pytest.mark.parametrize(("skill", "highest"), [(6, 6), (0, 1), (9, 9), (15, 9)])
def test_a_d10_up_to_the_skill_hits_and_a_1_always_and_a_10_never(skill, highest):
    assert confrontation(red("Ann", 10, 10, ranged=skill), BOB).highest_hit("Ann", "Bob") == highest


@pytest.mark.parametrize(
    ("armor", "save", "wounds"), [(5, [4], 2), (5, [5], 1), (2, [1], 2), (1, [], 1), (10, [10], 1), (11, [], 2)]
)
def test_a_d10_up_to_armor_less_power_saves(armor, save, wounds):
    game = confrontation(ANN, blue("Bob", 10, 15, wounds=2, armor=armor))
    game.attack("Ann", "Bob", 1, *save)

    assert game["Bob"].wounds == wounds


def test_each_side_rolls_its_own_dice():
    game = confrontation(ANN, BOB)
    game.game.submit("Red", {"type": "attack", "model": "Ann", "target": "Bob", "weapon": "Rifle"})
    game.game.submit("Red", {"type": "roll", "total": 1})

    assert game.waiting == "Blue"


def test_range_runs_from_base_to_base_and_includes_its_limit():
    game = confrontation(ANN, blue("Bob", 10, 23), blue("Bea", 23.01, 10))

    with refused("ruling.14", "12.01 inches"):
        game.attack("Ann", "Bea")
    game.attack("Ann", "Bob", *KILL)
    assert game["Bob"].status == "destroyed"


def test_a_weapon_has_its_uses_each_turn():
    game = confrontation(red("Ann", 10, 10, mp=12), BOB)
    for _ in range(2):
        game.attack("Ann", "Bob", 10)
        game.attack("Ann", "Bob", 10)
        with refused("ruling.14", "2 uses"):
            game.attack("Ann", "Bob")
        game.hold()


def test_a_free_weapon_can_follow_the_last_mp():
    game = confrontation(red("Ann", 10, 10, weapons=[RIFLE | {"mp": 0, "uses": 1}]), BOB)
    game.move("Ann", 18, 10)
    game.attack("Ann", "Bob", 10)

    assert game.waiting == "Blue"


def test_an_attack_needs_its_weapon_and_a_living_enemy():
    game = confrontation(ANN, red("Abe", 12, 10), BOB, BEA)
    game.attack("Ann", "Bob", *KILL)

    for target in ("Ann", "Abe", "Bob"):
        with refused("targets"):
            game.attack("Ann", target)
    with refused("ruling.14", "no weapon"):
        game.attack("Ann", "Bea", weapon="Bow")


def test_a_wall_blocks_sight():
    with refused("cover", "line of sight"):
        confrontation(ANN, BOB, terrain=[piece("blocking", 8, 12, 12, 13)]).attack("Ann", "Bob")


@pytest.mark.parametrize(
    ("terrain", "highest"),
    [
        (WOODS, 4),
        (piece("woods", 8, 12, 12, 14.4), 6),  # in between
        (piece("blocking", 10, 14, 12, 14.4), 4),  # hides half
        (piece("blocking", 10.3, 14, 12, 14.4), 6),  # hides a seventh
    ],
)
def test_cover_is_minus_2(terrain, highest):
    assert confrontation(ANN, BOB, terrain=[terrain]).highest_hit("Ann", "Bob") == highest


@pytest.mark.parametrize(
    ("leaders", "highest"),
    [
        ([sergeant(17)], 7),
        ([sergeant(17.01)], 6),
        ([sergeant(squad="Another")], 6),
        ([sergeant(), sergeant(8, "Corporal")], 7),
        ([blue("Enemy", 12, 10, leader=True)], 6),
    ],
)
def test_a_leader_helps_its_own_squad_within_6_inches(leaders, highest):
    assert confrontation(ANN, BOB, *leaders).highest_hit("Ann", "Bob") == highest


def test_a_leader_helps_neither_itself_nor_anybody_once_dead():
    game = confrontation(ANN, BOB, sergeant())
    assert game.highest_hit("Sarge", "Bob") == 6
    assert "led by Sarge" in game.summary

    game.correct("model", model="Sarge", wounds=0)
    assert game.highest_hit("Ann", "Bob") == 6


def test_beside_miniatures_the_players_call_cover_and_a_leaders_reach():
    game = confrontation(ANN, BOB, sergeant(), play="companion")

    assert game.highest_hit("Ann", "Bob", cover=True, near_leader=True) == 5
    with refused("leaders"):
        game.attack("Sarge", "Bob", near_leader=True)
    with refused("companion"):
        confrontation(ANN, BOB, sergeant()).attack("Ann", "Bob", near_leader=True)


def test_a_house_may_change_the_modifiers():
    numbers = {"cover": -4, "leader": 3, "leader_reach": 9}

    assert confrontation(ANN, BOB, sergeant(20), terrain=[WOODS], numbers=numbers).highest_hit("Ann", "Bob") == 5


def charged(*others, **more):
    """Ann has gone 4 inches into contact with Bob."""
    game = confrontation(ANN, BOB, *others, **more)
    game.move("Ann", 10, 14, inches=4, engages=["Bob"])
    return game


@both_ways
def test_engaged_models_make_only_close_attacks(play):
    game = charged(blue("Bea", 11.1, 14), play=play)

    with refused("ruling.15", "only close attacks"):
        game.attack("Ann", "Bea")
    with refused("targets", "base contact"):
        game.attack("Ann", "Bea", weapon="Knife")
    assert game.highest_hit("Ann", "Bob", weapon="Knife") == 4
    game.end("Ann")
    with refused("ruling.15"):
        game.attack("Bob", "Ann")


@both_ways
def test_leaving_a_melee_costs_2_mp(play):
    game = charged(play=play)

    with refused("ruling.3", "2 to leave"):
        game.move("Ann", 10, 11.99, inches=2.01)
    game.move("Ann", 10, 13, inches=1)
    assert (game.mp("Ann"), game["Ann"].engaged, game["Bob"].engaged) == (1, [], [])


@both_ways
def test_killing_the_enemy_ends_the_melee(play):
    game = charged(BEA, play=play)
    game.attack("Ann", "Bob", *KILL, weapon="Knife")
    game.move("Ann", 10, 15, inches=1)

    assert game.mp("Ann") == 1


MELEE = red("Abe", 10, 16), BOB, BEA, ANN


def test_firing_into_melee_is_minus_2():
    assert confrontation(*MELEE).highest_hit("Ann", "Bob") == 4


@pytest.mark.parametrize(("roll", "struck"), [(5, "Bob"), (6, "Abe")])
def test_a_hit_in_a_melee_strikes_friend_or_foe(roll, struck):
    game = confrontation(*MELEE)
    game.attack("Ann", "Bob", 1, roll, 10)

    assert [name for name, model in game.state.models.items() if not model.wounds] == [struck]


def test_among_three_a_10_is_rolled_again():
    game = confrontation(*MELEE, blue("Ben", 10, 17))
    game.attack("Ann", "Bob", 1, 10, 7, 10)

    assert game["Ben"].status == "destroyed"


def test_a_melee_of_more_than_ten_takes_a_larger_die():
    chain = [(blue, red)[n % 2](f"Link {n + 1}", 10 + n, 15) for n in range(11)]
    game = confrontation(ANN, *chain)
    game.attack("Ann", "Link 1", 1, 11, 10)

    assert game["Link 11"].status == "destroyed"


@pytest.mark.parametrize(("combat", "fire"), [("quick", "attack"), ("reported", "report")])
@pytest.mark.parametrize("race", ["Union", "the union"])
def test_the_union_doesnt_fire_into_melee(combat, fire, race):
    game = confrontation(*MELEE, races=(race, "Guards"), combat=combat)

    with refused("ruling.12", "Union"):
        getattr(game, fire)("Ann", "Bob")


def test_each_kind_of_combat_refuses_the_others_orders():
    with refused("reported"):
        confrontation(ANN, BOB, combat="reported").attack("Ann", "Bob")
    with refused("reported"):
        confrontation(ANN, BOB).report("Ann", "Bob")
    with refused("reported"):
        confrontation(ANN, BOB).do("spend_mp", model="Ann", mp=1)


@both_ways
def test_a_report_spends_mp_and_wounds_whom_it_names(play):
    game = confrontation(ANN, red("Abe"), blue("Bob", wounds=3), BEA, combat="reported", play=play)
    game.report("Ann", "Bob", 5, Bob=2, Abe=4)
    game.do("spend_mp", model="Ann", mp=1, note="{climbing}")

    assert (game.mp("Ann"), game["Bob"].wounds, game["Abe"].wounds) == (2, 1, 0)
    assert "Ann spends 1 MP (“{climbing}”)." in game.log
    with refused("ruling.3"):
        game.report("Ann", "Bob", 3)
    with refused("ruling.3"):
        game.do("spend_mp", model="Ann", mp=3)
    with refused("targets", "Abe is out of the fight"):
        game.report("Ann", "Bob", 1, Abe=1)
    with refused("targets", "base contact"):
        game.report("Ann", "Bob", 1, close=True)


def test_a_model_that_attacked_for_free_isnt_said_to_hold():
    game = confrontation(ANN, BOB, combat="reported")
    game.report("Ann", "Bob", 0)
    game.end("Ann")

    assert game.log.endswith("Ann ends its activation.")


def test_from_the_book_leaving_a_melee_costs_what_the_players_record():
    game = charged(combat="reported")
    game.move("Ann", 10, 13)

    assert game.mp("Ann") == 3
