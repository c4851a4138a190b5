"""The flags that the lab's commands share, what they check before a run, and what they show of it."""

import sys
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager, redirect_stdout
from pathlib import Path
from time import monotonic
from typing import TYPE_CHECKING, Annotated, Any

from typer import Option

from wartable.cli.arguments import option
from wartable.engine.refusals import WartableError
from wartable.formats.house_rules import with_house_rules
from wartable.formats.setups import load_setup
from wartable.registry import rule_set

if TYPE_CHECKING:
    from wartable.lab.recording import Replayable

REDRAW_SECONDS = 0.1
SEEDS_SHOWN = 10

Seed = Annotated[int, option("N", "The same seed gives the same games.")]
Changes = Annotated[list[str] | None, Option("--set", metavar="PATH=VALUE", help="Change the setup first.")]
Jobs = Annotated[int, option("N", "How many local processes play.")]
Scheduler = Annotated[str | None, option("ADDRESS", "Play on this Dask cluster.")]
ReportFile = Annotated[Path | None, option("FILE", "Write the report, as HTML.")]
CsvFile = Annotated[Path | None, option("FILE", "Write the figures, as CSV.")]
SavedGame = Annotated[Path | None, option("FILE", "Keep a typical game as a new game file.")]
Replay = Annotated[int | None, option("SEED", "Make --save keep the game with this seed, and play no other.")]


def setup_to_play(game: str, source: str, house_rules: Path | None) -> dict[str, Any]:
    """Under a name that says by which house rules."""
    from wartable.lab.recording import named

    setup = load_setup(rule_set(game), source)
    if not house_rules:
        return setup
    own, name = with_house_rules(rule_set(game), setup, house_rules)
    return named(own, f"{setup.get('name') or 'The setup'} [{name}]")


def check_room(files: list[Path], new: Path | None = None) -> None:
    """Before the run, so that no results are lost for want of a place to put them."""
    if len({file.resolve() for file in files}) < len(files):
        raise WartableError("Give each output a file of its own.")
    for file in files:
        if file.is_dir():
            raise WartableError(f"{file} is a folder. Name a file.")
        if not file.parent.is_dir():
            raise WartableError(f"{file} can't be written: there is no folder {file.parent}. Make it first.")
        if file.exists() and (file == new or file.suffix in (".wartable", ".toml")):
            raise WartableError(f"{file} exists already, and won't be overwritten. Name another file.")


def some_seeds(seeds: list[int]) -> str:
    return ", ".join(map(str, seeds[:SEEDS_SHOWN])) + ", and more in --json" * (len(seeds) > SEEDS_SHOWN)


def save_game(run: "Replayable", place: int, seed: int, file: Path) -> str:
    """Returns a sentence that says so."""
    with redirect_stdout(sys.stderr), closing(run.recorded(place, seed).save_as(file)) as referee:  # a bot may print
        return f"{file} holds {referee.journal.header.name}."


@contextmanager
def progress_bar(games: int) -> Iterator[Callable[[Any], object]]:
    """It is drawn from this thread, since a process with two threads can't safely fork its workers."""
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=Console(stderr=True), transient=True, auto_refresh=False) as bar:
        task, drawn = bar.add_task("Playing", total=games), 0.0

        def advance(_: object) -> None:
            nonlocal drawn
            bar.advance(task)
            if monotonic() - drawn > REDRAW_SECONDS:
                bar.refresh()
                drawn = monotonic()

        yield advance
