"""Dice, and what rolls them."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from fractions import Fraction
from functools import cache, lru_cache
from hashlib import blake2b
from itertools import product
from typing import TypeVar

from msgspec import Struct

Outcome = TypeVar("Outcome", bound=Hashable)
T = TypeVar("T")


class Dice(Struct, frozen=True, cache_hash=True):
    """A handful of like dice, read as their total."""

    name: str
    count: int
    faces: tuple[int, ...]

    @property
    def totals(self) -> range:
        return range(self.count * min(self.faces), self.count * max(self.faces) + 1)

    @property
    def ways(self) -> Mapping[int, int]:
        """In how many ways each total can fall."""
        return _ways(self)

    def odds(self, outcome: Callable[[int], Outcome]) -> dict[Outcome, Fraction]:
        """The exact chance of each thing that a total can lead to."""
        ways: Counter[Outcome] = Counter()
        for total, count in self.ways.items():
            ways[outcome(total)] += count
        return {result: Fraction(count, ways.total()) for result, count in ways.items()}

    def chance(self, happens: Callable[[int], bool]) -> Fraction:
        return self.odds(happens).get(True, Fraction(0))


@cache
def _ways(dice: Dice) -> Counter[int]:
    return Counter(map(sum, product(dice.faces, repeat=dice.count)))


@cache
def numbered(count: int, sides: int) -> Dice:
    return Dice(f"{count}d{sides}", count, tuple(range(1, sides + 1)))


TWO_D6 = numbered(2, 6)
D6 = numbered(1, 6)
D10 = numbered(1, 10)
TWO_D10 = numbered(2, 10)
FATE = Dice("4 Fate dice", 4, (-1, 0, 1))


class Call(Struct, frozen=True, omit_defaults=True):
    """A roll that the rules call for."""

    dice: Dice
    seat: str  # who rolls
    why: str
    follow_up: bool = False  # it only works out what another roll did
    then: tuple[str, ...] = ()  # what is rolled for straight afterwards, whatever this roll shows
    then_dice: tuple[Dice, ...] = ()  # for each of those, unless they are all the same as `dice`

    @property
    def whys(self) -> tuple[str, ...]:
        """Of all the rolls that can be made at once."""
        return (self.why, *self.then)

    @property
    def each(self) -> list["Call"]:
        """Those rolls, one by one."""
        dice = (self.dice, *(self.then_dice or [self.dice] * len(self.then)))
        return [Call(each, self.seat, why, self.follow_up) for each, why in zip(dice, self.whys, strict=True)]


class Roll(Struct, frozen=True):
    dice: str
    total: int
    faces: tuple[int, ...] = ()  # empty when only the total was typed in


Roller = Callable[[Call], Roll]


def thrown(dice: Dice, randomness: int) -> Roll:
    """The roll that a large random number stands for."""
    return _throw(dice, randomness % len(dice.faces) ** dice.count)


@lru_cache(maxsize=4096)
def _throw(dice: Dice, number: int) -> Roll:
    faces = []
    for _ in range(dice.count):
        number, side = divmod(number, len(dice.faces))
        faces.append(dice.faces[side])
    return Roll(dice.name, sum(faces), tuple(faces))


RandomSource = Callable[[], float]  # a bot's own randomness, from 0 to under 1; never the game's dice


def shuffled(pool: list[T], random_source: RandomSource) -> Iterator[T]:
    """Empties the pool in a random order, and only as far as it is asked to."""
    while pool:
        yield pool.pop(int(random_source() * len(pool)))


_as_number = int.from_bytes  # looking it up takes as long as calling it


class SeededRoller:
    """Roll number n depends on the seed and n alone, so a game needs only a count to carry on."""

    def __init__(self, seed: int, drawn: int = 0) -> None:
        self._seeded = blake2b(b"%d:" % seed, digest_size=16)
        self.drawn = drawn

    def __call__(self, call: Call) -> Roll:
        return self.throw(call.dice)

    def throw(self, dice: Dice) -> Roll:
        return thrown(dice, self.draw())

    def draw(self) -> int:
        """The large random number of the next roll."""
        self.drawn = drawn = self.drawn + 1
        hashed = self._seeded.copy()
        hashed.update(b"%d" % drawn)
        return _as_number(hashed.digest())


def no_dice(call: Call) -> Roll:
    """The roller for a step that rolls nothing."""
    raise AssertionError(f"A step that should roll nothing asked for {call}.")
