"""The bots that pages offer: the levels, then a game's doctrines, then those that the host has installed."""

from msgspec import Struct

from wartable.bots.levels import LEVELS, NORMAL, called
from wartable.registry import bot_names, playbook

RANDOM = "random"


class BotOffer(Struct, frozen=True):
    name: str
    about: str = ""  # a doctrine's description

    @property
    def label(self) -> str:
        words = called(self.name)
        return words[:1].upper() + words[1:]

    def described(self, noun: str = "") -> str:
        return f"{self.label} {noun}".strip() + (f": {self.about}" if self.about else "")

    @property
    def lab_name(self) -> str:
        """A report calls a bot what it was asked for as."""
        return LEVELS.get(self.name, self.name)


def bot_offers(game: str) -> list[BotOffer]:
    own = playbook(game).bots
    doctrines = {name: bot for name, bot in own.items() if name not in (*LEVELS, RANDOM)}
    return [
        *(BotOffer(name) for name in LEVELS if name in own),
        *(BotOffer(name, (bot.__doc__ or "").strip().partition("\n")[0]) for name, bot in doctrines.items()),
        *(BotOffer(name) for name in bot_names(game) if name not in own),
    ]


def lab_offers(game: str) -> list[BotOffer]:
    return [*bot_offers(game), *([BotOffer(RANDOM)] if RANDOM in playbook(game).bots else [])]


def usual_bot(game: str) -> str:
    """Normal, or else the game's best."""
    own = playbook(game).bots
    return NORMAL if NORMAL in own else list(own)[-1]
