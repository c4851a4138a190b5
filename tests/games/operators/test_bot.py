"""The heuristic bot's judgement, in positions where any player would know what to do."""

from math import dist
from random import Random

from tests.games.operators.helpers import KNIFE, blue, confrontation, kidnap, piece, raid, red
from wartable.bots.bot import Choices
from wartable_games.operators.bots.heuristic import HeuristicBot
from wartable_games.operators.rules import RULES


def suggested(game):
    return HeuristicBot(Random(1)).decide(game.state, Choices(RULES, game.state, game.waiting)).order.as_dict()


def follow(game):
    order = suggested(game)
    game.game.submit(game.waiting, order)
    return order


def test_of_two_equal_targets_it_shoots_the_dearer():
    game = confrontation(red("Ann", 24, 10), blue("Bob", 20, 18), blue("Bea", 28, 18, pv=80))
    game.move("Ann", 24, 11)

    assert suggested(game) == {"type": "attack", "model": "Ann", "target": "Bea", "weapon": "Rifle"}


def test_of_two_equal_targets_it_shoots_the_one_without_cover():
    woods = piece("woods", 18, 17, 22, 20)
    game = confrontation(red("Ann", 24, 10), blue("Bob", 20, 18), blue("Bea", 28, 18), terrain=[woods])
    game.move("Ann", 24, 11)

    assert suggested(game)["target"] == "Bea"


def test_it_moves_into_range_and_keeps_the_mp_to_fire():
    game = confrontation(red("Ann", 24, 5), blue("Bob", 24, 22))

    assert follow(game)["type"] == "move"
    assert suggested(game)["type"] == "attack"


def test_a_model_without_a_gun_charges_and_strikes():
    game = confrontation(red("Ann", 24, 10, weapons=[KNIFE]), blue("Bob", 24, 16))

    follow(game)

    assert game["Ann"].engaged == ["Bob"]
    assert suggested(game)["weapon"] == "Knife"


def test_the_attacker_releases_the_prisoners_when_it_can():
    game = raid(red("Ann", 24, 17), blue("Bob", 44, 34))

    follow(game)

    assert game.view["released"]


def test_the_defender_goes_back_to_pin_the_prisoners():
    game = raid(red("Ann", 2, 2), blue("Bob", 42, 30))
    game.end("Ann")

    follow(game)

    assert dist(game["Bob"].base.centre, game["Prisoner 1"].base.centre) - 1 <= 12


def test_the_hostage_taker_runs_for_the_nearer_edge_though_it_has_a_shot():
    game = kidnap(red("Ann"), red("Abe", 40, 2), blue("Bob"), blue("Bea", 26, 24))

    follow(game)

    assert game.at("Ann") == (14.5, 18)


def test_the_defender_strikes_the_hostage_taker_rather_than_shoot_at_the_pair():
    game = kidnap(red("Ann"), blue("Bob"), blue("Bea", 18.5, 23))
    game.end("Ann")

    follow(game)

    assert game["Bea"].engaged == ["Ann"]
    assert suggested(game) == {"type": "attack", "model": "Bea", "target": "Ann", "weapon": "Knife"}


def test_no_suggestion_makes_up_an_attack_from_the_book():
    game = confrontation(red("Ann", 24, 10), blue("Bob", 24, 14), combat="reported")
    given = set()

    while game.view["turn"] == 1:
        order = game.game.suggest(game.waiting)["order"]
        game.game.submit(game.waiting, order)
        given.add(order["type"])
        game.roll()

    assert given <= {"move", "end_activation"}
