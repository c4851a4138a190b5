"""`wartable worth` and `wartable tournament`. The lab is imported late, so that other commands start without it."""

import sys
from contextlib import ExitStack, redirect_stdout
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any, NamedTuple

from typer import Argument, BadParameter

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
from wartable.engine.sheets import Sheet
from wartable.engine.words import listed
from wartable.lab import defaults
from wartable.registry import rule_set
from wartable.store.files import write_whole

if TYPE_CHECKING:
    from wartable.lab.questions import Question

Matchup = Annotated[str | None, option("NAME", 'Whose game --save keeps: "heuristic against random", "Dodge for Red".')]


class Outputs(NamedTuple):
    report: Path | None
    csv: Path | None
    save: Path | None
    matchup: str | None
    replay: int | None

    def check(self) -> None:
        if self.replay is not None and (not self.save or self.report or self.csv):
            raise BadParameter("--replay plays one game: give --save FILE and --matchup NAME, and no other output.")
        if self.matchup is not None and not self.save:
            raise BadParameter("--matchup says whose game to keep: give --save FILE too.")
        check_room([path for path in (self.report, self.csv, self.save) if path], self.save)


def worth(
    game: GameId,
    things: Annotated[
        list[str] | None, Argument(metavar="[THING]...", help="Names, or whole groups. Without any, they are listed.")
    ] = None,
    setup: Annotated[str, option("S", "The shipped setup or TOML file whose house rules apply.")] = defaults.SETUP,
    house_rules: HouseRules = None,
    changes: Changes = None,
    way: Annotated[str | None, option("GAME", "What a campaign's battles are fought as.")] = None,
    bot: Annotated[str, option("NAME", "The bot that plays both sides.")] = defaults.BOT,
    games: Annotated[int, option("N", "The most games for each thing, against each budget.")] = defaults.WORTH_GAMES,
    within: Annotated[
        int, option("PERCENT", "Stop once a worth is known so closely. 0 plays all games.")
    ] = defaults.WORTH_WITHIN,
    seed: Seed = defaults.SEED,
    jobs: Jobs = defaults.JOBS,
    scheduler: Scheduler = None,
    report: ReportFile = None,
    csv: CsvFile = None,
    save: SavedGame = None,
    matchup: Matchup = None,
    replay: Replay = None,
    as_json: AsJson = False,
) -> None:
    """Find what units and upgrades are worth in battle, beside their prices."""
    from wartable.lab.pricing import PricingRequest

    start, outputs = _setup(game, setup, house_rules, changes), Outputs(report, csv, save, matchup, replay)
    if things or any(each is not None for each in outputs):
        question = PricingRequest(game, start, things or [], games, seed, bot, way, within).question()
        _ask(question, jobs, scheduler, outputs, as_json)
    else:
        _list_things(game, start, way, as_json)


def tournament(
    game: GameId,
    setup: Annotated[
        str | None,
        option("S", f"A shipped setup or a TOML file. By default {defaults.TOURNAMENT_SETUP}, or {defaults.SETUP}."),
    ] = None,
    house_rules: HouseRules = None,
    changes: Changes = None,
    bots: Annotated[
        str | None, option("A,B,C", f"By default, all of the game's but {listed(defaults.NOT_IN_TOURNAMENTS)}.")
    ] = None,
    games: Annotated[int, option("N", "How many games every two bots play.")] = defaults.TOURNAMENT_GAMES,
    seed: Seed = defaults.SEED,
    jobs: Jobs = defaults.JOBS,
    scheduler: Scheduler = None,
    report: ReportFile = None,
    csv: CsvFile = None,
    save: SavedGame = None,
    matchup: Matchup = None,
    replay: Replay = None,
    as_json: AsJson = False,
) -> None:
    """Let bots play each other in pairs, and show who beats whom."""
    from wartable.lab.tournament import TournamentRequest, entrants, usual_setup

    start = _setup(game, setup or usual_setup(rule_set(game)), house_rules, changes)
    question = TournamentRequest(game, start, entrants(game, bots), games, seed).question()
    _ask(question, jobs, scheduler, Outputs(report, csv, save, matchup, replay), as_json)


def _setup(game: str, source: str, house_rules: Path | None, changes: list[str] | None) -> dict[str, Any]:
    from wartable.lab.changes import read_change
    from wartable.lab.questions import starting_setup

    return starting_setup(game, setup_to_play(game, source, house_rules), dict(map(read_change, changes or ())))


def _list_things(game: str, setup: dict[str, Any], way: str | None, as_json: bool) -> None:
    from wartable.lab.skirmishes import price_list

    prices = price_list(game, setup, way)
    rows = [(thing.group, thing.name, thing.price) for thing in prices.things()]
    if as_json:
        print_json([dict(zip(("group", "name", "price"), row, strict=True)) for row in rows])
    else:
        print_sheet(Sheet("", ["Group", "Name", f"Price, in {prices.currency}"], rows))


def _ask(question: "Question", jobs: int, scheduler: str | None, outputs: Outputs, as_json: bool) -> None:
    outputs.check()
    if outputs.save and outputs.matchup is None:
        raise BadParameter(f'--save keeps one game: say whose, such as --matchup "{question.matchups[0]}".')
    matchup, seed = question.matchup(outputs.matchup) if outputs.save else 0, outputs.replay
    if seed is None:
        _answer(question, jobs, scheduler)
        print_json(question.summary()) if as_json else _show(question)
        _write(question, outputs)
    if outputs.save:
        said = save_game(question, matchup, question.example(matchup) if seed is None else seed, outputs.save)
        if not as_json:
            print(said)
        elif seed is not None:
            print_json({"file": str(outputs.save), "seed": seed, "matchup": question.matchups[matchup]})


def _answer(question: "Question", jobs: int, scheduler: str | None) -> None:
    from wartable.lab.questions import RunOptions

    with ExitStack() as stack, redirect_stdout(sys.stderr):  # what a user's bot prints mustn't spoil --json
        progress = stack.enter_context(progress_bar(len(question.seeds))) if sys.stderr.isatty() else None
        question.answer(RunOptions(jobs, scheduler, progress))


def _show(question: "Question") -> None:
    print_sheet(question.sheet())
    print("", *question.verdict(), "", *question.method(), sep="\n")
    for (end, cause), games in question.troubles.items():
        print(f"\n{end.capitalize()}. {cause}")
        for matchup, seeds in sorted(games.items()):
            print(f"Seeds of {question.matchups[matchup]}: {some_seeds(seeds)}")
    if question.troubles:
        print("\nTo keep one of these games, add --matchup NAME --replay SEED --save FILE.")


def _write(question: "Question", outputs: Outputs) -> None:
    if outputs.csv:
        write_whole(outputs.csv, question.csv(), private=False)
    if outputs.report:
        from wartable.web.lab.question_report import document

        write_whole(outputs.report, document(question).encode(), private=False)
