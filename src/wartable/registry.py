"""The installed rule sets, found through entry points."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

from wartable.bots.own import BotMaker, bot_maker
from wartable.bots.playbook import Playbook
from wartable.engine.refusals import Malformed
from wartable.engine.ruleset import RuleSet
from wartable.engine.words import listed


@cache
def installed(group: str) -> dict[str, EntryPoint]:
    return {point.name: point for point in entry_points(group=group)}


def game_ids() -> list[str]:
    return sorted(installed("wartable.rulesets"))


def rule_set(game: str) -> RuleSet[Any]:
    if game not in game_ids():
        raise Malformed(f"There is no game {game!r}. The games are {listed(game_ids())}.", "referee.setup")
    rules: RuleSet[Any] = installed("wartable.rulesets")[game].load()
    return rules


def playbook(game: str) -> Playbook[Any]:
    point = installed("wartable.playbooks").get(game)
    found: Playbook[Any] = point.load() if point else Playbook()
    return found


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
