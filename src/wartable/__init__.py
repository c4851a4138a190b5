"""A referee for fan-written tabletop wargames. docs/library.md says what is public."""

from wartable.engine.refusals import Refused, WartableError
from wartable.library import Game, calc, games, load, new, read, write
from wartable.simulation import simulate, tournament, worth

__all__ = [
    "Game",
    "Refused",
    "WartableError",
    "calc",
    "games",
    "load",
    "new",
    "read",
    "simulate",
    "tournament",
    "worth",
    "write",
]
