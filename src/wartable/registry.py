"""The installed games and bots, found through entry points."""

from contextlib import suppress
from functools import cache
from importlib.metadata import EntryPoint, entry_points
from pkgutil import resolve_name
from typing import Any, TypeVar

from msgspec.structs import astuple

from wartable.bots.own import BotMaker, bot_maker
from wartable.bots.playbook import Playbook
from wartable.engine.refusals import Malformed
from wartable.engine.ruleset import RuleSet
from wartable.engine.words import listed
from wartable.plugin import Plugin

T = TypeVar("T")


@cache
def installed(group: str) -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=group)}


def game_ids() -> list[str]:
    return sorted(installed("wartable.rulesets"))


def require_game(game: str) -> None:
    if game not in game_ids():
        raise Malformed(f"There is no game {game!r}. The games are {listed(game_ids())}.", "referee.setup")


def plugin(game: str) -> Plugin:
    """A bare rule set is a whole game too."""
    require_game(game)
    found = installed("wartable.rulesets")[game].load()
    return found if isinstance(found, Plugin) else Plugin(found)


def working_games() -> list[str]:
    """Those whose every part can be imported. A broken one says why when it is opened."""
    working = []
    for game in game_ids():
        with suppress(Exception):
            import_parts(game)
            working.append(game)
    return working


def import_parts(game: str) -> None:
    for address in astuple(plugin(game))[1:]:
        load_part(address, None)


def load_part(address: str, default: T) -> T:
    """The part of a plug-in that is at this address, if it has one."""
    return resolve_name(address) if address else default


def rule_set(game: str) -> RuleSet[Any]:
    return plugin(game).rules


def playbook(game: str) -> Playbook[Any]:
    return load_part(plugin(game).playbook, Playbook())


def bot_names(game: str) -> list[str]:
    """Users' installed bots, then the game's own, with its best last."""
    return [*_users_bots(game), *playbook(game).bots]


def installed_bot(game: str, name: str) -> BotMaker:
    """One of `bot_names`. Unlike `bot_maker`, it never takes a name for a module to import."""
    book = playbook(game)
    return book.bots[name] if name in book.bots else bot_maker(book, _users_bots(game)[name].load())


def _users_bots(game: str) -> dict[str, EntryPoint]:
    """An entry point named GAME.NAME plays that game; one named NAME plays all."""
    points = {name.removeprefix(f"{game}."): point for name, point in installed("wartable.bots").items()}
    return {name: point for name, point in points.items() if "." not in name and name not in playbook(game).bots}
