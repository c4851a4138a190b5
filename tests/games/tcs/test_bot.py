"""The heuristic bot's judgement in set positions, and what the lab is told about a battle."""

from random import Random

import msgspec
import pytest

from tests.games.tcs.helpers import battle, firefight, piece, rebels, troopers, unit
from wartable.bots.bot import Choices
from wartable.engine.parsing import parse
from wartable.lab.match import play_out
from wartable_games.tcs.bots import PLAYBOOK
from wartable_games.tcs.rules import RULES
from wartable_games.tcs.rules.state import Battle

Heuristic = PLAYBOOK.bots["heuristic"]


def advice(game):
    seat = game.game.waiting[0]
    view = msgspec.convert(game.game.view(seat), Battle)
    return Heuristic(Random(0)).decide(view, Choices(RULES, view, seat))


def follow(game):
    order = advice(game).order.as_dict()
    game.game.submit(game.game.waiting[0], order)
    return order


def started(setup):
    return RULES.set_up(parse(setup, RULES.setup_type, "The setup", ""))


def test_it_finishes_off_a_weak_squad_and_quotes_the_odds():
    game = firefight(rebels(), troopers(18), troopers(22, name="Remnant"))
    game.correct("Remnant", alive=[1, 0, 1])

    decision = advice(game)

    # 2d6 + 2 against Agility 6, less 1 for Range 1 and plus 1 for half strength, needs a 4: 33 of 36.
    assert decision.order.target == "Remnant"
    assert "92% to hit Remnant" in decision.reason


@pytest.mark.parametrize(("dice", "spends"), [(2, True), (9, False)])
def test_it_spends_a_lock_on_a_miss_and_keeps_it_on_a_hit(dice, spends):
    game = battle(unit("Red", "Walker", "Scout Walker", 20, 10), troopers())
    game.act("Walker", "target_lock", target="Troopers")
    game.attack("Walker", "Troopers", dice)

    assert advice(game).order.spend is spends


def test_it_calls_on_fanatical_devotion_against_breaking():
    game = firefight()
    game.attack("Rebels", "Troopers", 11, 1, 7, 7, 4)

    assert advice(game).order.use


def test_it_turns_away_from_the_edge_even_with_a_target_there():
    ships = unit("Red", "Red One", "X-Wing", 24, 51), unit("Blue", "Onyx", "TIE Fighter", 24, 58, heading=90)
    game = battle(*ships, mode="space")

    while game.view["turn"] <= 5 and not game.game.result:
        if game.view["phase"] == "aerial_attacks":
            game.idle()
        else:
            follow(game)

    assert (game["Red One"].status, game["Onyx"].status) == ("active", "active")


def test_it_dives_to_strafe_when_the_sky_is_empty():
    game = battle(unit("Red", "Red One", "X-Wing", 20, 5), troopers(y=30))
    follow(game)
    game.until("aerial")

    assert follow(game)["altitude"] == "low"


def test_a_squad_finds_its_way_out_of_a_dead_end():
    walls = [piece("blocking", 14, 14, 26, 15), piece("blocking", 14, 10, 15, 14), piece("blocking", 25, 10, 26, 14)]
    game = battle(rebels(), troopers(y=55), terrain=walls)

    for _ in range(5):
        follow(game)
        game.next_turn()

    assert game["Rebels"].base["y"] > 15


@pytest.mark.parametrize("play", ["screen", "companion"])
@pytest.mark.parametrize("name", RULES.setup_names())
def test_it_plays_every_shipped_setup_with_a_reason_for_each_order(name, play):
    class Explaining(Heuristic):
        def decide(self, view, choices):
            decision = super().decide(view, choices)
            assert decision.reason.endswith(".") and "nothing else" not in decision.reason
            return decision

    state = started(RULES.shipped_setup(name) | {"options": {"play": play, "turn_limit": 3}})
    orders = list(play_out(RULES, PLAYBOOK, state, {seat: Explaining(Random(1)) for seat in state.seats}, seed=1))

    assert state.result
    assert any(order.type_name() == "attack" for _, order in orders)


def test_a_setup_that_is_spelled_out_is_the_same_battle():
    setup = RULES.shipped_setup("combined")
    spelled_out = PLAYBOOK.spelled_out(setup)

    assert spelled_out["forces"][1]["units"][3]["profile"]["morale"] == 10
    assert started(spelled_out) == started(setup)


def test_with_nobody_at_the_table_a_companion_game_is_played_on_screen():
    setup = RULES.shipped_setup("demo") | {"options": {"play": "companion", "turn_limit": 5}}

    assert PLAYBOOK.unattended(setup)["options"] == {"play": "screen", "turn_limit": 5}


def test_the_standing_counts_wounds_and_the_score_only_kills():
    game = firefight(rebels(), troopers(18), troopers(22, name="Second"))
    game.correct("Second", status="removed")
    game.correct("Rebels", alive=[4, 1, 1])

    figures = PLAYBOOK.figures(game.state)

    assert PLAYBOOK.standing(game.state) == pytest.approx({"Red": 20, "Blue": 20 * 3 / 9})
    assert figures["Points destroyed"] == {"Red": 20, "Blue": 0}
    assert figures["Personnel lost"] == {"Red": 3, "Blue": 9}
