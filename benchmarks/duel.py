"""How fast the exact odds of a Mech Operations duel come, beside two ways of getting them from icepool.

python benchmarks/duel.py

Each figure is the best of several calls, taken in turns after one call to warm up. Every solution
keeps the spread of four Fate dice between calls, and nothing else.
"""

import platform
from collections.abc import Callable
from fractions import Fraction
from functools import cache
from time import perf_counter

import icepool

import wartable

Fighter = tuple[int, int, int, int]  # Gunnery, Piloting, damage, armor + structure
Solution = Callable[[Fighter, Fighter], Fraction]

DUELS: dict[str, tuple[Fighter, Fighter]] = {
    "light": ((4, 3, 2, 6), (4, 3, 1, 4)),
    "medium": ((4, 3, 2, 9), (4, 3, 3, 9)),
    "heavy": ((4, 3, 3, 11), (4, 3, 4, 9)),
    "assault": ((4, 3, 5, 18), (4, 3, 4, 14)),
    "assault, long range": ((5, 4, 2, 18), (4, 3, 1, 15)),
}
ROUNDS, SECONDS_A_ROUND = 5, 0.1
FATE = 4 @ icepool.Die([-1, 0, 1])
WON, LOST = (1, 0), (0, 1)


def with_wartable(first: Fighter, second: Fighter) -> Fraction:
    return Fraction(wartable.calc("mechops", "duel", first=first, second=second)["win"])


def damage_die(attacker: Fighter, target: Fighter) -> icepool.Die:
    (gunnery, _, base, _), (_, piloting, _, health) = attacker, target

    def damage(fate: int) -> int:
        margin = gunnery + fate - piloting
        if fate == 4:
            return health
        return base + max(margin, 0) // 3 if margin >= 0 or fate == 3 else 0

    return FATE.map(damage, star=False)


def exchange(health: tuple[int, int], mine: icepool.Die, theirs: icepool.Die, then: Callable) -> icepool.Die:
    """A shot each way, rolled again if neither does damage."""

    def after(dealt: int, taken: int) -> object:
        if dealt >= health[1]:
            return WON
        if taken >= health[0]:
            return LOST
        return then((health[0] - taken, health[1] - dealt)) if dealt or taken else icepool.Reroll

    return icepool.map(after, mine, theirs, star=False)


def with_icepool_chain(first: Fighter, second: Fighter) -> Fraction:
    """icepool's own solver for absorbing Markov chains."""
    mine, theirs = damage_die(first, second), damage_die(second, first)

    def step(health: tuple[int, int]) -> object:
        return health if health in (WON, LOST) else exchange(health, mine, theirs, lambda left: left)

    return icepool.Die([(first[3], second[3])]).map(step, star=False, repeat="inf").probability(WON)


def with_icepool_recursion(first: Fighter, second: Fighter) -> Fraction:
    """Faster: health only falls, so a memoised recursion over icepool's dice can do without the solver."""
    mine, theirs = damage_die(first, second), damage_die(second, first)

    @cache
    def ending(health: tuple[int, int]) -> icepool.Die:
        return exchange(health, mine, theirs, ending).simplify()

    return ending((first[3], second[3])).probability(WON)


def best_seconds(solve: Solution, duel: tuple[Fighter, Fighter]) -> float:
    times: list[float] = []
    while sum(times) < SECONDS_A_ROUND:
        started = perf_counter()
        solve(*duel)
        times.append(perf_counter() - started)
    return min(times)


def main() -> None:
    solutions = (with_wartable, with_icepool_chain, with_icepool_recursion)
    print(f"Python {platform.python_version()}, icepool {icepool.__version__}, {platform.machine()}")
    print(f"{'duel':20} {'win':>6} {'wartable':>10} {'icepool chain':>21} {'icepool recursion':>21}")
    for name, duel in DUELS.items():
        answers = {solve(*duel) for solve in solutions}
        assert len(answers) == 1, f"the answers differ in the {name} duel"
        rounds = [[best_seconds(solve, duel) for solve in solutions] for _ in range(ROUNDS)]
        ours, *others = map(min, zip(*rounds, strict=True))
        beside = " ".join(f"{seconds * 1000:10.2f} ms {seconds / ours:6.0f}x" for seconds in others)
        print(f"{name:20} {float(answers.pop()):6.1%} {ours * 1000:7.3f} ms {beside}")


if __name__ == "__main__":
    main()
