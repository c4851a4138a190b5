"""The bot sets up, and plays whole battles with every kind of unit."""

from random import Random

import pytest

import wartable
from tests.games.battletech.helpers import blue, mech, protomech, red, setup, squad, tank, vtol
from wartable.bots.bot import Choices
from wartable.engine.parsing import parse
from wartable.engine.state import seen_by
from wartable.lab.match import begin
from wartable_games.battletech.bots.heuristic import HeuristicBot
from wartable_games.battletech.rules import RULES
from wartable_games.battletech.rules.ground.boards import Board, Terrain

GUNS = [("Medium Laser", "RT")] * 3
KINDS = {
    "biped": mech(*GUNS, jump=4),
    "quad": mech(*GUNS, motion="quad"),
    "tracked": tank(),
    "wheeled": tank(motion="wheeled"),
    "hover": tank(motion="hover", walk=8),
    "vtol": vtol(),
    "battle armor": squad(("ba_battle_claw", "SQ"), ("Small Laser", "SQ")),
    "protomech": protomech(),
}
WOODS = ("0605", "0706", "1006", "1105")


def orders(chosen):
    """Each with the state that it leads to. The bot never has to fall back on a random choice."""
    state = RULES.set_up(parse(chosen, RULES.setup_type, "The setup", "battletech.setup"))
    table, bot = begin(RULES, state, 1), HeuristicBot(Random(1))
    while not state.result:
        view = seen_by(state, seat := RULES.waiting(state)[0])
        choices = Choices(RULES, view, seat)
        order = next(idea.order for idea in bot.ideas(view, choices) if choices.allows(idea.order))
        RULES.play(state, seat, order, table)
        yield order, state


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_unit_finds_its_enemy_and_fights(kind):
    units = red("Ace", KINDS[kind]), blue("Brute", KINDS[kind])
    played = list(orders(setup(*units, play="screen", turn_limit=7) | {"mapsheets": {"sheets": 1}}))
    assert {order.unit for order, _ in played if order.type_name() == "fire"} == {"Ace", "Brute"}


def test_a_defender_takes_the_woods_and_hides_its_short_guns():
    board = Board.of(16, 17, dict.fromkeys(WOODS, Terrain(ground="light_woods")))
    units = red("Sniper", mech(("PPC", "RT"))), red("Knife"), blue("Brute")
    chosen = setup(*units, sides={"Red": {"may_hide": True}}, play="screen")
    ground = {"boards": [{"width": 16, "height": 17, "codes": board.codes}]}
    state = next(state for _, state in orders(chosen | {"mapsheets": ground}) if state.turn)
    defenders = state.units["Sniper"], state.units["Knife"]
    assert [unit.hidden for unit in defenders] == [False, True]
    assert all(state.place_of(unit).hex in WOODS for unit in defenders)


def test_a_player_is_given_a_suggestion_with_its_reason():
    game = wartable.new("battletech", seed=1)
    suggestion = game.suggest("Red")
    assert suggestion["order"]["type"] == "deploy_hidden"
    assert suggestion["reason"] == "Poacher: hidden, it can wait for the enemy to come into range."
