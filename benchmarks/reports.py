"""Random campaign battles on screen, whose reports must agree with their sheets.

Run it as `python -m benchmarks.reports [BATTLES]`.
"""

import sys
from time import perf_counter

from tests.games.nachtfalke.bridge.random_battles import check_battle


def main(battles: int) -> None:
    began, orders, faults = perf_counter(), 0, 0
    for seed in range(battles):
        try:
            orders += check_battle(seed)
        except Exception as error:
            faults += 1
            print(f"Seed {seed}: {error!r}")
    print(f"{battles:,} battles, {orders:,} orders, {faults} faults, in {perf_counter() - began:.0f} s")
    sys.exit(bool(faults))


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 2000)
