"""The games that a report lists as failed or unfinished."""

from collections.abc import Sequence

from msgspec import Struct

from wartable.lab.recording import game_name

SHOWN = 12  # for each cause; the rest are folded away


class ListedGame(Struct, frozen=True):
    place: int  # of its setup or matchup
    seed: int
    matchup: str = ""

    @property
    def name(self) -> str:
        return game_name(self.seed) + (f" · {self.matchup}" if self.matchup else "")


class Trouble(Struct, frozen=True):
    end: str
    cause: str
    games: Sequence[ListedGame]

    @property
    def shown(self) -> Sequence[ListedGame]:
        return self.games[:SHOWN]

    @property
    def folded_away(self) -> Sequence[ListedGame]:
        return self.games[SHOWN:]
