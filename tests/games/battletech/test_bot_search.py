"""The bot that looks ahead to the enemy's answer."""

from random import Random

from msgspec import msgpack

from tests.games.battletech.advice import ace, brute, order, position
from tests.games.battletech.helpers import mech
from tests.games.battletech.test_bot_moves import hide
from wartable.bots.bot import Choices
from wartable.engine.state import seen_by
from wartable.hexes.grid import distance
from wartable_games.battletech.bots.guessing import with_hideouts_guessed
from wartable_games.battletech.bots.search import BattleSearch
from wartable_games.battletech.rules import RULES
from wartable_games.battletech.rules.ground.boards import Terrain


def searched(game):
    view = seen_by(game.state, "Red")
    return BattleSearch(Random(1)).decide(view, Choices(RULES, view, "Red"))


def with_a_lurker(at, terrain=None):
    """Blue has yet to move."""
    game = hide(position(ace(), brute(at="0812"), brute(at=at, name="Lurker"), terrain=terrain), "Lurker")
    game["Brute"].phase.acted = game["Lurker"].phase.acted = False
    return game


def test_where_an_enemy_hides_changes_nothing_that_it_decides():
    in_its_way, far_off = searched(with_a_lurker("0807")), searched(with_a_lurker("1517"))
    assert in_its_way == far_off
    assert "trial game" in far_off.reason


def test_its_trials_leave_the_battle_as_it_was():
    game = with_a_lurker("0807")
    before = msgpack.encode(game.state)
    searched(game)
    assert msgpack.encode(game.state) == before


def test_a_guessed_hideout_is_one_that_the_rules_allow_and_that_hasnt_been_found():
    lake = {f"{column:02}{row:02}": Terrain(ground="water", depth=1) for column in range(1, 7) for row in range(1, 18)}
    view, chance = seen_by(with_a_lurker("1517", lake).state, "Red"), Random(1)

    guessed = {with_hideouts_guessed(view, chance).sealed["Blue"]["Lurker"].hex for _ in range(200)}

    assert not view.sealed
    assert len(guessed) > 50
    assert guessed.isdisjoint([*lake, "0812"])
    assert min(distance(where, "0805") for where in guessed) == 2


def test_it_doesnt_guess_at_its_own_hideouts():
    view = seen_by(with_a_lurker("1517").state, "Blue")
    assert with_hideouts_guessed(view, Random(1)).sealed["Blue"]["Lurker"].hex == "1517"


def test_a_crippled_unit_fights_on_while_the_battle_is_in_the_balance():
    game = position(ace(at="0801"), ace(mech(walk=9), at="0202", name="Friend"), brute(), brute(at="1008", name="Thug"))
    game["Ace"].pilot.wounds = 4
    game["Ace"].sheet.armor["CT"] -= 5
    assert order(game).type_name() == "withdraw"
    assert searched(game).order.type_name() == "move"
