"""Finding a bot: a game's own by name, or a user's, which deals in plain data only."""

import sys
from collections.abc import Callable
from functools import partial, reduce
from importlib import import_module
from random import Random
from typing import Any

from wartable.bots.bot import Bot, Choices, Decision
from wartable.bots.levels import bot_meant, one_of
from wartable.bots.playbook import Playbook
from wartable.engine.orders import read_order
from wartable.engine.parsing import plain
from wartable.engine.refusals import WartableError
from wartable.engine.state import S
from wartable.engine.words import quoted

Plain = dict[str, Any]
BotMaker = Callable[[Random], Bot[Any]]


class OwnBot(Bot[S]):
    """A user's `decide(view, choices)`: a function, an object that has one, or a class of such objects."""

    def __init__(self, player: Any, chance: Random) -> None:
        super().__init__(chance)
        player = player() if isinstance(player, type) else player
        self._decide: Callable[[Plain, list[Plain]], object] = getattr(player, "decide", player)

    def decide(self, view: S, choices: Choices[S]) -> Decision[S]:
        rules, seat = choices.rules, choices.seat
        shown = plain(view) | {"seat": seat, "stage": rules.stage(view), "prompt": rules.prompt(view, seat)}
        shown |= {"dice": "server", "roll": None, "undo_request": None, "bots": {}, "deadline": None}
        answer = self._decide(shown, [order.as_dict() for order in choices])
        return Decision(read_order(answer, rules.order_types))


def bot_maker(playbook: Playbook[Any], wanted: object) -> BotMaker:
    """`wanted` is a name in the playbook, "module:name", or a user's bot. Importing runs code: not for the web."""
    if isinstance(wanted, str):
        if own := playbook.bots.get(bot_meant(wanted, playbook.bots)):
            return own
        if ":" not in wanted:
            known = one_of(playbook.bots)
            raise WartableError(f"This game has no bot {quoted(wanted)}. Use {known}, or module:name for your own.")
    player = _imported(wanted) if isinstance(wanted, str) else wanted
    is_function = callable(player) and not isinstance(player, type)
    if not is_function and not callable(getattr(player, "decide", None)):
        raise WartableError(f"The bot {quoted(bot_name(wanted))} has no decide(view, choices). Give it one.")
    return partial(OwnBot, player)


def bot_name(wanted: object) -> str:
    """What results call a bot."""
    if isinstance(wanted, str):
        return wanted
    return str(getattr(wanted, "name", None) or getattr(wanted, "__name__", type(wanted).__name__))


def _imported(address: str) -> object:
    module, _, name = address.partition(":")
    if "" not in sys.path:
        sys.path.append("")  # an installed command doesn't look in the working directory
    try:
        return reduce(getattr, name.split("."), import_module(module.removesuffix(".py")))
    except Exception as error:
        raise WartableError(
            f"The bot {quoted(address)} can't be loaded: {type(error).__name__}: {error}."
            " Give module:name, of a module that is installed or lies in this folder."
        ) from None
