"""`wartable sim`. The lab is imported late, so that other commands start without it."""

import sys
from contextlib import ExitStack, redirect_stdout
from itertools import groupby
from pathlib import Path
from shlex import quote
from typing import TYPE_CHECKING, Annotated

from typer import BadParameter, Option

from wartable.cli.arguments import AsJson, GameId, HouseRules, option
from wartable.cli.lab_shared import (
    Changes,
    CsvFile,
    Jobs,
    Replay,
    ReportFile,
    SavedGame,
    Scheduler,
    Seed,
    check_room,
    progress_bar,
    save_game,
    setup_to_play,
    some_seeds,
)
from wartable.cli.terminal import print_json, print_sheet
from wartable.engine.words import counted, listed
from wartable.formats.setups import load_setup
from wartable.lab import defaults
from wartable.registry import rule_set
from wartable.store.files import write_whole, writing

if TYPE_CHECKING:
    from wartable.lab.study import Study


def sim(
    game: GameId,
    setup: Annotated[str, option("S", "A shipped setup's name, or a TOML file.")] = defaults.SETUP,
    house_rules: HouseRules = None,
    games: Annotated[int, option("N", "How many games of each setup.")] = defaults.GAMES,
    bots: Annotated[str | None, option("A,B", "easy, normal (the default), hard, a name or module:name.")] = None,
    seed: Seed = defaults.SEED,
    changes: Changes = None,
    compare: Annotated[list[str] | None, option("PATH=VALUE", "Play with and without this change.")] = None,
    versus: Annotated[str | None, option("S", "Play this other setup too.")] = None,
    sweep: Annotated[str | None, option("PATH=VALUES", "Play each of 1..5, 0..100:20 or A,B,C.")] = None,
    paths: Annotated[bool, Option("--paths", help="Only list what can be changed.")] = False,
    limit: Annotated[int | None, option("N", "Orders after which a game counts as unfinished.")] = None,
    jobs: Jobs = defaults.JOBS,
    scheduler: Scheduler = None,
    report: ReportFile = None,
    csv: CsvFile = None,
    games_csv: Annotated[Path | None, option("FILE", "Write a row for every game, as CSV.")] = None,
    save: SavedGame = None,
    replay: Replay = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play many games, and say what they show."""
    from wartable.lab import tables
    from wartable.lab.changes import read_change, read_sweep
    from wartable.lab.plan import Request
    from wartable.lab.study import Study

    if replay is not None and (not save or compare or versus or sweep or report or csv or games_csv):
        raise BadParameter("--replay plays one game: give --save FILE, and make any changes with --set.")
    rules = rule_set(game)
    request = Request(
        game,
        setup_to_play(game, setup, house_rules),
        games,
        bots,
        seed,
        changes=dict(map(read_change, changes or ())),
        compare=dict(map(read_change, compare or ())),
        versus=None if versus is None else load_setup(rules, versus),
        sweep=None if sweep is None else read_sweep(sweep),
        limit=limit,
    )
    study = Study(request.plan())
    check_room([path for path in (report, csv, games_csv, save) if path], save)
    if paths:
        _list_paths(study, as_json)
    elif save and replay is not None:
        said, lineup = save_game(study, 0, replay, save), study.trials[0].lineup(replay)
        print_json({"file": str(save), "seed": replay, "bots": lineup}) if as_json else print(said)
    else:
        _run(study, jobs, scheduler, games_csv)
        print_json(tables.summary(study)) if as_json else _show(study)
        _write(study, report, csv)
        if save:
            said = save_game(study, 0, study.example(0), save)
            if not as_json:
                print(said)


def _list_paths(study: "Study", as_json: bool) -> None:
    from wartable.lab.changes import written

    settings = study.plan.variants[0].settings()
    if as_json:
        print_json({setting.path: setting.value for setting in settings})
    else:
        for group, members in groupby(settings, lambda each: each.group):
            print(f"\n{group}")
            for each in members:
                choices = f": {listed(each.option.choices, 'or')}" if each.option and each.option.choices else ""
                print(f"  {quote(f'{each.path}={written(each.value)}'):<56}  {each.title}{choices}")


def _run(study: "Study", jobs: int, scheduler: str | None, games_csv: Path | None) -> None:
    from wartable.lab import tables

    with ExitStack() as stack, redirect_stdout(sys.stderr):  # what a user's bot prints mustn't spoil --json
        watchers = [stack.enter_context(progress_bar(study.plan.games))] if sys.stderr.isatty() else []
        if games_csv:
            watchers.append(tables.games_csv(study, stack.enter_context(writing(games_csv, private=False))))
        study.run(jobs, scheduler, *watchers)


def _show(study: "Study") -> None:
    from wartable.lab.tables import sheet
    from wartable.lab.verdict import verdict

    games, orders = sum(each.games for each in study.tallies), sum(each.orders for each in study.tallies)
    print(f"{study.rules.title}: {counted(games, 'game')} and {orders:,} orders in {study.seconds:.1f} s.")
    for tally in study.tallies:
        print_sheet(sheet(study, tally))
        for (end, cause), seeds in tally.troubles.items():
            print(f"\n{len(seeds)} {end}. {cause}\nSeeds: {some_seeds(seeds)}")
    print("", *verdict(study), sep="\n")


def _write(study: "Study", report: Path | None, csv: Path | None) -> None:
    from wartable.lab.tables import figures_csv

    if csv:
        write_whole(csv, figures_csv(study), private=False)
    if report:
        from wartable.web.lab.report import Report

        write_whole(report, Report(study).document().encode(), private=False)
