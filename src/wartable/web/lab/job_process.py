"""The process that plays for the lab page: `python -m wartable.web.lab.job_process FOLDER [VARIANT SEED]`.

It runs at the lowest priority, as do its workers, and ends when the server lets go of its standard input.
"""

import multiprocessing
import os
import sys
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from threading import Thread
from time import monotonic

import msgspec

from wartable.engine.refusals import WartableError
from wartable.lab.questions import Question, RunOptions
from wartable.lab.recording import Replayable
from wartable.lab.study import Study
from wartable.lab.tables import figures_csv, games_csv
from wartable.lab.workers import MAX_JOBS
from wartable.store.files import writing
from wartable.web.lab.runs import FINDINGS, MATCHUPS, Run, Series

PROGRESS_SECONDS = 0.5
JOBS = max(1, min((os.cpu_count() or 1) - 1, MAX_JOBS))  # a core is left to the live games


def play(run: Run, study: Study) -> None:
    from wartable.web.lab.report import Report

    progress = _progress(run, lambda: study.tallies[0].games)
    with writing(run.folder / "games.csv") as file:
        study.run(JOBS, run.brief.scheduler, games_csv(study, file), progress, until=lambda: run.is_stopping)
    run.write("played", b"%d" % study.plan.games)
    report = Report(study)
    run.write("figures.csv", figures_csv(study))
    run.write("report.html", report.document().encode())
    run.write(FINDINGS, report.body(f"{run.url}games").encode())


def answer(run: Run, question: Question) -> None:
    from wartable.web.lab import question_report

    progress = _progress(run, lambda: question.played)
    question.answer(RunOptions(JOBS, run.brief.scheduler, progress, until=lambda: run.is_stopping))
    run.write("played", b"%d" % question.played)
    series = [Series(place, question.matchups[place], games) for place, games in question.games_played().items()]
    run.write(MATCHUPS, msgspec.json.encode(series))
    run.write("figures.csv", question.csv())
    run.write("report.html", question_report.document(question).encode())
    run.write(FINDINGS, question_report.body(question, f"{run.url}games").encode())


def _progress(run: Run, played: Callable[[], int]) -> Callable[[object], None]:
    written = 0.0

    def note(_: object) -> None:
        nonlocal written
        if monotonic() - written > PROGRESS_SECONDS:
            with suppress(OSError):  # it isn't worth a sync, which would compete with the games' own
                (run.folder / "played.part").write_text(str(played()), encoding="ascii")
                (run.folder / "played.part").replace(run.folder / "played")
            written = monotonic()

    return note


def record(run: Run, played: Replayable, variant: int, seed: int) -> None:
    draft = run.folder / "game.part"  # the server may stop this process at any point
    draft.unlink(missing_ok=True)
    played.recorded(variant, seed).save_as(draft).close()
    draft.replace(run.game_file(variant, seed))


def _take_stdin() -> int:
    """Move the server's pipe out of the workers' reach: on Windows, one that inherits it hangs while it is read."""
    pipe = os.dup(sys.stdin.fileno())
    with Path(os.devnull).open("rb") as nothing:
        os.dup2(nothing.fileno(), sys.stdin.fileno())
    return pipe


def _end_with_server(pipe: int) -> None:
    os.read(pipe, 1)
    os._exit(1)


def main(folder: str, *game: str) -> None:
    multiprocessing.set_start_method("spawn")  # the thread below makes forking unsafe
    Thread(target=_end_with_server, args=[_take_stdin()], daemon=True).start()
    run = Run(Path(folder))
    try:
        asked = run.brief.question.question() if run.brief.question else Study(run.brief.request.plan())
        if game:
            record(run, asked, *map(int, game))
        else:
            play(run, asked) if isinstance(asked, Study) else answer(run, asked)
    except Exception as error:
        unforeseen = f"The lab itself failed: {error!r}. Try other bots or another setup, and report this fault."
        run.write("trouble", (str(error) if isinstance(error, WartableError) else unforeseen).encode())


if __name__ == "__main__":
    main(*sys.argv[1:])
