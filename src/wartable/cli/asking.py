"""`wartable worth` and `wartable tournament`. The lab is imported late, so that other commands start without it."""

import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from typer import Argument, Option

from wartable.cli.arguments import AsJson, GameId, option
from wartable.cli.lab_shared import check_room, progress_bar
from wartable.cli.terminal import print_json, print_sheet
from wartable.engine.sheets import Sheet
from wartable.registry import rule_set
from wartable.store.files import write_whole

if TYPE_CHECKING:
    from wartable.lab.questions import Question

Seed = Annotated[int, option("N", "The same seed gives the same games.")]
Changes = Annotated[list[str] | None, Option("--set", metavar="PATH=VALUE", help="Change the setup first.")]
Jobs = Annotated[int, option("N", "How many local processes play.")]
Scheduler = Annotated[str | None, option("ADDRESS", "Play on this Dask cluster.")]
Report = Annotated[Path | None, option("FILE", "Write the report, as HTML.")]
Csv = Annotated[Path | None, option("FILE", "Write the table, as CSV.")]


def worth(
    game: GameId,
    things: Annotated[
        list[str] | None, Argument(metavar="[THING]...", help="Names, or whole groups. Without any, they are listed.")
    ] = None,
    setup: Annotated[str, option("S", "The shipped setup or TOML file whose house rules apply.")] = "demo",
    changes: Changes = None,
    way: Annotated[str | None, option("GAME", "What a campaign's battles are fought as.")] = None,
    bot: Annotated[str, option("NAME", "The bot that plays both sides.")] = "heuristic",
    games: Annotated[int, option("N", "The most games for each thing.")] = 800,
    within: Annotated[int, option("PERCENT", "Stop once a worth is known so closely. 0 plays all games.")] = 20,
    seed: Seed = 0,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    report: Report = None,
    csv: Csv = None,
    as_json: AsJson = False,
) -> None:
    """Find what units and upgrades are worth in battle, beside their prices."""
    from wartable.lab.pricing import PricingRequest

    start = _setup(game, setup, changes)
    if things:
        question = PricingRequest(game, start, things, games, seed, bot, way, within).question()
        _answer(question, jobs, scheduler, report, csv, as_json)
    else:
        _list_things(game, start, way, as_json)


def tournament(
    game: GameId,
    setup: Annotated[str | None, option("S", "A shipped setup or a TOML file. By default duel, or demo.")] = None,
    changes: Changes = None,
    bots: Annotated[str | None, option("A,B,C", "By default, all of the game's but gentle and search.")] = None,
    games: Annotated[int, option("N", "How many games every two bots play.")] = 100,
    seed: Seed = 0,
    jobs: Jobs = 1,
    scheduler: Scheduler = None,
    report: Report = None,
    csv: Csv = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play each other in pairs, and show who beats whom."""
    from wartable.lab.tournament import TournamentRequest, entrants, usual_setup

    start = _setup(game, setup or usual_setup(rule_set(game)), changes)
    question = TournamentRequest(game, start, entrants(game, bots), games, seed).question()
    _answer(question, jobs, scheduler, report, csv, as_json)


def _setup(game: str, source: str, changes: list[str] | None) -> dict[str, Any]:
    from wartable.lab.changes import read_change
    from wartable.lab.questions import starting_setup

    return starting_setup(game, source, dict(map(read_change, changes or ())))


def _list_things(game: str, setup: dict[str, Any], way: str | None, as_json: bool) -> None:
    from wartable.lab.skirmishes import price_list

    prices = price_list(game, setup, way)
    rows = [(thing.group, thing.name, thing.price) for thing in prices.things()]
    if as_json:
        print_json([dict(zip(("group", "name", "price"), row, strict=True)) for row in rows])
    else:
        print_sheet(Sheet("", ["Group", "Name", f"Price, in {prices.currency}"], rows))


def _answer(
    question: "Question", jobs: int, scheduler: str | None, report: Path | None, csv: Path | None, as_json: bool
) -> None:
    from wartable.lab.questions import Running

    check_room([path for path in (report, csv) if path])
    with ExitStack() as stack, redirect_stdout(sys.stderr):  # what a user's bot prints mustn't spoil --json
        progress = stack.enter_context(progress_bar(len(question.seeds))) if sys.stderr.isatty() else None
        question.answer(Running(jobs, scheduler, progress))
    if as_json:
        print_json(question.summary())
    else:
        print_sheet(question.sheet())
        print("", *question.verdict(), "", question.method(), sep="\n")
    if csv:
        write_whole(csv, question.csv(), private=False)
    if report:
        from wartable.web.lab.answers import document

        write_whole(report, document(question).encode(), private=False)
