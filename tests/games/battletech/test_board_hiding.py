from msgspec import json

from tests.games.battletech.helpers import RULES, blue, mech, red, refused
from tests.games.battletech.on_a_board import on_board, where
from wartable.engine.state import seen_by
from wartable_games.battletech.rules.moving.movement import Move


def ambush(hideout="0505", attacker=None):
    """It is Brute's move, from 0509."""
    game = on_board(red("Ace"), red("Pal", hex="0101"), blue("Brute", attacker), sides={"Red": {"may_hide": True}})
    game.do("deploy_hidden", unit="Ace", hex=hideout).do("deploy", unit="Brute", hex="0509")
    return game.do("pass")


def test_the_enemy_sees_the_same_wherever_a_unit_hides():
    def seen(game):
        log = [line.text for line in game.lines if not line.audience]
        return json.encode(seen_by(game.state, "Blue")), list(RULES.choices(game.state, "Blue")), log

    assert seen(ambush("0507")) == seen(ambush("0902"))


def test_only_half_of_a_side_hides():
    game = on_board(red("Ace"), red("Pal"), blue("Brute"), sides={"Red": {"may_hide": True}})
    game.do("deploy_hidden", unit="Ace", hex="0505")

    with refused("ruling.8", "half"):
        game.do("deploy_hidden", unit="Pal", hex="0303")


def test_an_enemy_stops_short_of_a_hidden_unit_which_fires_at_once():
    game = ambush().do("move", unit="Brute", how="ran", steps="FFFFFF")

    assert (where(game, "Brute"), where(game, "Ace"), game.waiting) == (("0506", 0), ("0505", 3), ["Red"])
    game.do("fire", 4, 7, unit="Ace", target="Brute", weapons=[{"mount": 0}])
    assert game["Brute"].sheet.armor["CT"] == 15 and game["Ace"].turn.point_blank and not game.state.sealed


def test_a_unit_that_declines_its_point_blank_shot_keeps_its_turn():
    game = ambush().do("move", unit="Brute", how="walked", steps="FFF").do("hold_fire", unit="Ace")

    game.do("fire", 2, unit="Ace", target="Brute", weapons=[{"mount": 0}])


def test_passing_by_reveals_nothing():
    assert ambush("0606").do("move", unit="Brute", how="ran", steps="FFFFFF")["Ace"].hidden


def test_a_probe_finds_what_is_within_its_reach():
    scout = mech(("Beagle Active Probe", "RT"))

    assert not ambush("0505", scout).end_phase()["Ace"].hidden
    assert ambush("0504", scout).end_phase()["Ace"].hidden


def test_a_hidden_unit_is_asked_to_fire_even_with_nothing_in_sight():
    game = ambush("0901").do("move", unit="Brute")

    assert game.state.phase == "weapons" and not game["Ace"].phase.acted


def test_a_search_that_finds_nothing_counts_as_learning_a_secret():
    """Or the searcher could undo it and look elsewhere."""
    game = ambush("0902")

    def search(table):
        RULES.play(game.state, "Blue", Move("Brute", "walked", steps="F"), table)
        return table.revealed

    assert game.run(search) == {"Red"}


def test_hiding_for_ten_turns_is_no_draw():
    game = ambush("0902")
    while game.state.turn <= 10 and not game.state.result:
        game.next_turn()

    assert not game.state.result and where(game, "Ace")[0] == "0902"


def test_an_ambusher_cant_fire_and_concede_before_the_answer():
    game = ambush().do("move", unit="Brute", how="ran", steps="FFFFFF")
    game.do("fire", 2, unit="Ace", target="Brute", weapons=[{"mount": 0}])

    with refused("ruling.10", "ambush"):
        game.do("concede", by="Red")
