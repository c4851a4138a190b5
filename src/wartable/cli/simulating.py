"""`wartable sim`."""

from collections import Counter
from time import perf_counter
from typing import Annotated

from typer import Argument, Option

from wartable import registry
from wartable.cli.terminal import print_json
from wartable.formats.setups import load_setup


def sim(
    game: Annotated[str, Argument(metavar="GAME")],
    setup: str = "demo",
    games: int = 100,
    bots: str = "random",
    seed: int = 0,
    jobs: int = 1,
    as_json: Annotated[bool, Option("--json")] = False,
) -> None:
    """Let bots play many games, and count the results."""
    from wartable.lab.plan import Plan, Variant
    from wartable.lab.workers import batches

    ready = registry.playbook(game).unattended(load_setup(registry.rule_set(game), setup)) | {"dice": "server"}
    plan = Plan(game=game, variants=[Variant(setup, ready)], bots=bots.split(","), games=games, seed=seed)
    ends: Counter[str] = Counter()
    by_bot, by_seat = dict.fromkeys(plan.bots, 0), dict.fromkeys(plan.trials()[0].seats, 0)
    orders, troubles, start = 0, {}, perf_counter()
    for batch in batches(plan, jobs, None):
        for (outcome,) in batch.rows:
            ends[outcome.end] += 1
            orders += outcome.orders
            for seat in outcome.winners:
                by_seat[seat] += 1
            for bot in {outcome.lineup[seat] for seat in outcome.winners}:
                by_bot[bot] += 1
            if not outcome.finished:
                troubles[outcome.seed] = outcome.reason
    counts = {"games": games, "failed": ends["failed"], "unfinished": ends["unfinished"], "draws": ends["drawn"]}
    wins = {"wins_by_bot": by_bot, "wins_by_seat": by_seat, "troubles": troubles}
    print_json(counts | {"orders": orders, "seconds": perf_counter() - start} | wins)
