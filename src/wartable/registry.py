"""The installed rule sets, found through entry points."""

from functools import cache
from importlib.metadata import EntryPoint, entry_points
from typing import Any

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
