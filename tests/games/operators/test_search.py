"""The search, in positions where any player would know what to do."""

from random import Random

import pytest
from msgspec import msgpack

from tests.games.operators.helpers import KNIFE, before_the_raid, blue, confrontation, kidnap, raid, red
from wartable.bots.bot import Choices
from wartable.engine.dice import SeededRoller
from wartable.engine.table import QuietTable
from wartable_games.operators.bots.search import MissionSearch
from wartable_games.operators.rules import RULES


class QuickSearch(MissionSearch):
    budget = 200


def follow(game):
    decision = QuickSearch(Random(1)).decide(game.state, Choices(RULES, game.state, game.waiting))
    game.game.submit(game.waiting, decision.order.as_dict())
    return decision


def test_the_defender_deploys_as_far_back_as_still_pins_the_prisoners():
    game = before_the_raid(red("Ann"), blue("Bob"))
    game.do("place_holding_area", 2, x=24)

    follow(game)
    game.do("deploy_the_rest")

    assert 10.5 < game["Bob"].base.y - game["Prisoner 1"].base.y <= 13


def test_the_attacker_releases_the_prisoners_after_trying_other_ideas():
    game = raid(red("Ann", 24, 17), blue("Bob", 44, 34))

    decision = follow(game)

    assert game.view["released"]
    assert "trial games" in decision.reason


def test_the_hostage_taker_takes_the_last_step_before_anybody_can_stop_it():
    game = kidnap(red("Abe", 30, 20), red("Ann", 4, 18), blue("Bob"), blue("Bea", 12, 18))

    follow(game)

    assert game.outcome == ("Red", "solid")


def test_the_defender_goes_for_the_hostage_taker_and_not_for_a_nearer_enemy():
    game = kidnap(red("Ann"), red("Abe", 22, 23), blue("Bob"), blue("Bea", 18.5, 23, weapons=[KNIFE]))
    game.end("Ann")

    follow(game)

    assert game["Bea"].engaged == ["Ann"]


@pytest.mark.parametrize("scenario", [confrontation, raid, kidnap])
def test_a_copy_plays_on_to_the_end_and_leaves_the_game_as_it_was(scenario):
    state = scenario(red("Ann"), red("Abe", 24, 21), blue("Bob"), blue("Bea", 24, 23)).state
    before, copy, table, chance = msgpack.encode(state), state.copy(), QuietTable(SeededRoller(1)), Random(1)

    while not copy.result:
        RULES.play(copy, copy.to_play, RULES.any_choice(copy, copy.to_play, chance.random), table)

    assert msgpack.encode(state) == before
