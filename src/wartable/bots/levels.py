"""Bots in players' words: easy, normal and hard are other names for three of them."""

from collections.abc import Collection

from wartable.engine.words import listed, spaced

EASY, NORMAL, HARD = "gentle", "heuristic", "search"
LEVELS = {EASY: "easy", NORMAL: "normal", HARD: "hard"}
_BY_LEVEL = {level: bot for bot, level in LEVELS.items()}


def bot_meant(name: str, known: Collection[str]) -> str:
    """The bot that a level stands for, if the game has it. Any other name stays as it is."""
    bot = _BY_LEVEL.get(name.lower())
    return bot if bot and bot in known and name not in known else name


def called(bot: str) -> str:
    """As in "the normal bot" and "the elite lance bot"."""
    return LEVELS.get(bot) or spaced(bot)


def one_of(bots: Collection[str]) -> str:
    """For an error: "random, gentle (easy) or heuristic (normal)"."""
    return listed([f"{bot} ({LEVELS[bot]})" if bot in LEVELS else bot for bot in bots], "or")
