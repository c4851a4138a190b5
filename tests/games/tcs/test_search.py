"""The search's guesses and judgement. tests/bots/test_search.py checks what it shares with other games."""

from random import Random

import msgspec
import pytest

from tests.games.tcs.helpers import battle, firefight, rebels, troopers, unit
from wartable.bots.bot import Choices
from wartable.lab.match import play_out
from wartable.lab.trial import checked_setup
from wartable_games.tcs.bots import PLAYBOOK
from wartable_games.tcs.bots.guesses import DialGuess
from wartable_games.tcs.bots.playing_on import GroundMoves
from wartable_games.tcs.bots.stakes import WinChance, stakes
from wartable_games.tcs.rules import RULES
from wartable_games.tcs.rules.maneuvers import Maneuver, Shape
from wartable_games.tcs.rules.state import Battle

Search = PLAYBOOK.bots["search"]


def seen(game, seat):
    return msgspec.convert(game.game.view(seat), Battle)


def advice(game, seat):
    view = seen(game, seat)
    return Search(Random(0)).decide(view, Choices(RULES, view, seat))


def dogfight(y=36, heading=180):
    ships = unit("Red", "Red One", "X-Wing", 24, 14), unit("Blue", "Onyx", "TIE Fighter", 24, y, heading)
    return battle(*ships, mode="space")


def test_the_enemys_dial_makes_no_difference_to_its_own():
    def against(**dial):
        game = dogfight()
        game.game.submit("Blue", {"type": "set_dial", "unit": "Onyx", **dial})
        return advice(game, "Red")

    decision = against(shape="straight", speed=5)

    assert decision == against(shape="turn", speed=1, side="left")
    assert "trial games" in decision.reason


def test_it_guesses_several_dials_but_none_that_leaves_the_table():
    view, bot = seen(dogfight(y=53, heading=0), "Red"), Search(Random(0))

    guessed = {bot.guess(view, "Red", bot.chance).sealed["Blue"].dials["Onyx"] for _ in range(30)}

    # 7 inches from the edge, a straight leaves no room to turn, and speed 3 at 45 degrees goes over it.
    assert all(dial.shape in (Shape.BANK, Shape.TURN) and dial.speed < 3 for dial in guessed)
    assert {dial.side for dial in guessed} == {"left", "right"}
    assert list(view.sealed) == ["Red"] and not view.sealed["Red"].dials


def test_a_sample_of_dials_keeps_their_proportions():
    slow, fast, unlikely = (Maneuver(Shape.STRAIGHT, speed) for speed in (1, 2, 3))

    assert DialGuess({slow: 3, fast: 1, unlikely: 0.01}).sample(4) == [slow, slow, slow, fast]


def test_an_outmatched_squad_leaves_the_fight_to_its_aircraft():
    game = battle(rebels(), rebels(26, name="More"), troopers(y=36), unit("Blue", "Onyx", "TIE Fighter", 40, 50))
    game.dial("Onyx", speed=2)
    game.act("Rebels", "focus")
    game.act("More", "focus")

    assert advice(game, "Blue").order.y > 36


def test_it_foresees_the_enemys_ground_moves_and_changes_nothing():
    view = seen(battle(rebels(), troopers(y=50)), "Red")
    before = msgspec.msgpack.encode(view)

    (squad,) = GroundMoves(Random(0)).of_the_enemy(view, "Red").values()

    # Out of range and not in the lead, the Troopers come their full 3 inches.
    assert squad.base.y == pytest.approx(47, abs=0.1)
    assert msgspec.msgpack.encode(view) == before


def test_it_tries_ground_moves_out():
    assert "trial games" in advice(battle(rebels(), troopers(gap=10)), "Red").reason


def last_shot():
    """Red has lost 20 points. In the last turn, a squad's 20 would only draw, but the Walker's 26 would win."""
    red = rebels(), rebels(30, name="Lost")
    blue = unit("Blue", "Walker", "Scout Walker", 16, 22), troopers(24, 18), troopers(40, 50, name="Far")
    game = firefight(*red, *blue)
    view = seen(game, "Red")
    view.turn, view.units["Lost"].status = 12, "removed"
    view.units["Walker"].hull, view.units["Troopers"].alive = 2, [0, 0, 1]
    return view


def test_the_kill_that_would_win_has_the_highest_stake():
    at_stake = stakes(last_shot(), "Red")

    assert max(at_stake, key=at_stake.get) == "Walker"
    assert at_stake["Far"] < 1


@pytest.mark.parametrize(
    ("left", "least", "most"),
    [
        ({"Rebels": 9}, 1, 1),
        ({"Far": 9}, 0, 0),
        ({"Rebels": 90, "Far": 90}, 0.99, 1),
        ({"Rebels": 90, "Walker": 90, "Far": 90, "Troopers": 90}, 0, 0.01),
    ],
)
def test_the_chance_of_winning_follows_the_victory_conditions(left, least, most):
    """The last side with units wins, and otherwise the one that has destroyed more points."""
    assert least <= round(WinChance(last_shot(), "Red").given(left), 6) <= most


@pytest.mark.parametrize("name", RULES.setup_names())
def test_it_plays_every_shipped_setup_with_a_reason_for_each_order(name):
    class Explaining(Search):
        budget = 60

        def decide(self, view, choices):
            before = msgspec.msgpack.encode(view)
            decision = super().decide(view, choices)
            assert msgspec.msgpack.encode(view) == before
            assert decision.reason.endswith(".") and "nothing else" not in decision.reason
            return decision

    state = RULES.set_up(checked_setup(RULES, RULES.shipped_setup(name) | {"options": {"turn_limit": 3}}))
    orders = list(play_out(RULES, PLAYBOOK, state, {seat: Explaining(Random(1)) for seat in state.seats}, seed=1))

    assert state.result
    assert any(order.type_name() == "attack" for _, order in orders)
