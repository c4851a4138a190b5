"""What the lab is asked to play."""

from collections.abc import Mapping, Sequence
from typing import Any

from msgspec import Struct

from wartable import registry
from wartable.engine.refusals import WartableError
from wartable.lab import defaults
from wartable.lab.trial import SEEDS_A_RUN, Trial
from wartable.lab.variants import Changes, Variant

ORDER_LIMIT = 50_000
MAX_SEED = 10**60


class Plan(Struct, frozen=True, kw_only=True):
    variants: list[Variant]  # each is played on every seed, and compared with the first
    bots: Sequence[Any]
    games: int
    seed: int = defaults.SEED
    limit: int = ORDER_LIMIT
    swept: str = ""  # what the variants differ in, if they are the steps of a sweep

    def __post_init__(self) -> None:
        check_number("The number of games", self.games, 1, SEEDS_A_RUN)
        check_number("The seed", self.seed, -MAX_SEED, MAX_SEED)
        check_number("The limit on a game's orders", self.limit, 1, 10**9)
        if not self.bots:
            raise WartableError("Name at least one bot.")

    @property
    def seeds(self) -> range:
        return range(self.seed * SEEDS_A_RUN, self.seed * SEEDS_A_RUN + self.games)

    def trials(self) -> list[Trial]:
        return [Trial(variant.game, variant.setup, self.bots, self.limit) for variant in self.variants]


class Request(Struct, frozen=True):
    """A run as a user asks for it, in the terms of `wartable.simulate`."""

    game: str
    setup: dict[str, Any]
    games: int
    bots: Any = None
    seed: int = defaults.SEED
    changes: Changes | None = None
    compare: Changes | None = None
    versus: dict[str, Any] | None = None
    sweep: tuple[str, Sequence[Any]] | None = None
    limit: int | None = None

    def plan(self) -> Plan:
        if not all(isinstance(each, Mapping | None) for each in (self.changes, self.compare)):
            raise WartableError('Changes are a dict of values by path, such as {"options.turn_limit": 8}.')
        base = Variant.given(self.game, self.setup)
        if self.changes:
            changed = base.changed(self.changes)
            base = Variant(self.game, changed.full_label, changed.setup)
        variants, swept = self._sweep(base) if self.sweep is not None else (self._comparison(base), "")
        limit = ORDER_LIMIT if self.limit is None else self.limit
        return Plan(variants=variants, bots=self._bots(), games=self.games, seed=self.seed, limit=limit, swept=swept)

    def _bots(self) -> list[Any]:
        if self.bots is None:
            return [defaults.BOT if defaults.BOT in registry.playbook(self.game).bots else "random"]
        return bots_named(self.bots)

    def _comparison(self, base: Variant) -> list[Variant]:
        variants = [base, *([base.changed(self.compare)] if self.compare else [])]
        if self.versus is not None:
            other = Variant.given(self.game, self.versus)
            variants.append(
                other if other.label != base.label else Variant.of(self.game, self.versus, "The other setup")
            )
        return variants

    def _sweep(self, base: Variant) -> tuple[list[Variant], str]:
        if self.compare or self.versus is not None:
            raise WartableError("Ask for a sweep or a comparison, not both.")
        match self.sweep:
            case (str(path), [*values]):
                return base.swept(path, values), base.setting(path).title
        raise WartableError('A sweep is a path and a list of values, such as ("options.turn_limit", [6, 8, 10]).')


def bots_named(bots: object) -> list[Any]:
    """From a list, from names with commas between, or from one bot."""
    if isinstance(bots, str):
        return [name.strip() for name in bots.split(",")]
    return list(bots) if isinstance(bots, list | tuple) else [bots]


def check_number(what: str, number: object, least: int, most: int) -> None:
    if type(number) is not int:
        raise WartableError(f"{what} must be a whole number.")
    if not least <= number <= most:
        bound = f"at least {least:,}" if number < least else f"at most {most:,}"
        raise WartableError(f"{what} must be {bound}.")
