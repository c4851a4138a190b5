"""What the lab is asked to play."""

from collections.abc import Sequence
from typing import Any

from msgspec import Struct

from wartable.engine.refusals import WartableError
from wartable.lab.trial import SEEDS_A_RUN, Trial

ORDER_LIMIT = 50_000


class Variant(Struct, frozen=True):
    label: str
    setup: dict[str, Any]


class Plan(Struct, frozen=True, kw_only=True):
    game: str
    variants: list[Variant]  # each is played on every seed, and compared with the first
    bots: Sequence[Any]
    games: int
    seed: int = 0
    limit: int = ORDER_LIMIT
    swept: str = ""  # what the variants differ in, if they are the steps of a sweep

    def __post_init__(self) -> None:
        check_number("The number of games", self.games, 1, SEEDS_A_RUN)
        check_number("The seed", self.seed, -(10**100), 10**100)
        check_number("The limit on a game's orders", self.limit, 1, 10**9)
        if not self.bots:
            raise WartableError("Name at least one bot.")

    @property
    def seeds(self) -> range:
        return range(self.seed * SEEDS_A_RUN, self.seed * SEEDS_A_RUN + self.games)

    def trials(self) -> list[Trial]:
        return [Trial(self.game, variant.setup, self.bots, self.limit) for variant in self.variants]


def check_number(what: str, number: object, least: int, most: int) -> None:
    if type(number) is not int:
        raise WartableError(f"{what} must be a whole number.")
    if not least <= number <= most:
        bound = f"at least {least:,}" if number < least else f"at most {most:,}"
        raise WartableError(f"{what} must be {bound}.")
