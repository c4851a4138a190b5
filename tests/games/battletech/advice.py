"""Small positions on a board, and what the bot does in them. Red is the bot's side, and its home edge is the north."""

from random import Random

from tests.games.battletech.helpers import battle, blue, red
from wartable.bots.bot import Choices
from wartable.engine.state import seen_by
from wartable_games.battletech.bots.heuristic import HeuristicBot
from wartable_games.battletech.rules import RULES
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.options import Options

NORTH, SOUTH = 0, 3


def ace(design=None, at="0805", facing=SOUTH, name="Ace", **fields):
    return red(name, design, **fields), at, facing


def brute(design=None, at="0808", facing=NORTH, name="Brute", **fields):
    return blue(name, design, **fields), at, facing


def position(*units, terrain=None, phase="movement"):
    """On a clear mapsheet but for `terrain`, with Red to act. In the movement phase, Blue has stood still."""
    game = battle(*(entrant for entrant, _, _ in units))
    state = game.state
    state.board, state.options = Board.of(16, 17, terrain or {}), Options(play="screen")
    for unit, (_, at, facing) in zip(state.units.values(), units, strict=True):
        positions.put(state, unit, positions.arriving(state.board, unit.design, at, facing))
    if phase != "movement":
        return game.to(phase)
    for unit in state.units.values():
        unit.phase.acted = unit.seat != "Red"
    return game


def decision(game, seat="Red"):
    view = seen_by(game.state, seat)
    return HeuristicBot(Random(1)).decide(view, Choices(RULES, view, seat))


def ideas(game, seat="Red"):
    view = seen_by(game.state, seat)
    return list(HeuristicBot(Random(1)).ideas(view, Choices(RULES, view, seat)))


def order(game, seat="Red"):
    return decision(game, seat).order


def kind(game):
    return order(game).type_name()


def obey(game, seat="Red"):
    """Any dice show as near to 7 as they can."""
    given, game.spare = order(game, seat), 7
    game.run(lambda table: RULES.play(game.state, seat, given, table))
    return given
