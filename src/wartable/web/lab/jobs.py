"""The lab's runs in one club, and the processes that are at work on them."""

import os
import shutil
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from threading import RLock

import msgspec

from wartable.engine.refusals import WartableError
from wartable.web.lab.runs import Brief, Run

NICENESS = 19  # the lowest priority, which workers inherit


class JobProcess:
    def __init__(self, *arguments: object) -> None:
        self.arguments = arguments
        self._process = subprocess.Popen(
            [sys.executable, "-P", "-m", "wartable.web.lab.job_process", *map(str, arguments)],
            stdin=subprocess.PIPE,
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
            creationflags=getattr(subprocess, "IDLE_PRIORITY_CLASS", 0),
        )
        if sys.platform != "win32":
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._process.pid, NICENESS)

    @property
    def is_running(self) -> bool:
        return self._process.poll() is None

    def stop(self) -> None:
        """Its workers end when it does."""
        self._process.kill()
        self._process.communicate()


class LabJobs:
    """One run is played at a time, and one game is made ready for replay."""

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._processes: dict[str, JobProcess] = {}
        self._lock = RLock()

    def _numbers(self) -> list[int]:
        return sorted(int(each.name) for each in self._folder.glob("*") if each.name.isdecimal())

    def run(self, number: int) -> Run | None:
        run = Run(self._folder / str(number))
        with suppress(OSError, msgspec.DecodeError):
            return run if run.brief else None
        return None

    def runs(self) -> list[Run]:
        """The latest first."""
        return [run for number in reversed(self._numbers()) if (run := self.run(number))]

    def is_playing(self, run: Run) -> bool:
        process = self._processes.get("playing")
        return bool(process and process.arguments[0] == run.folder and process.is_running and not run.is_done)

    def start(self, brief: Brief) -> Run:
        with self._lock:
            if any(map(self.is_playing, self.runs())):
                raise WartableError("The lab is busy with another run. Wait for it, or cancel it.")
            run = Run(self._folder / str(max(self._numbers(), default=0) + 1))
            run.write("brief.json", msgspec.json.encode(brief))
            self._send("playing", run.folder)
        return run

    def replay_file(self, run: Run, variant: int, seed: int) -> Path | None:
        """None while the game is being played again for its journal. Ask again."""
        file, wanted = run.game_file(variant, seed), (run.folder, variant, seed)
        with self._lock:
            process = self._processes.get("recording")
            is_busy = process and process.is_running
            if file.exists():
                return file
            if process and not is_busy and process.arguments == wanted:
                self._stop("recording")
                raise WartableError(f"That game couldn't be played again. {run.read('trouble') or 'Ask for it again.'}")
            if not is_busy:
                self._send("recording", *wanted)
        return None

    def cancel(self, run: Run) -> None:
        with self._lock:
            for job in [job for job, process in self._processes.items() if process.arguments[0] == run.folder]:
                self._stop(job)

    def delete(self, run: Run) -> None:
        with self._lock:
            self.cancel(run)
            shutil.rmtree(run.folder, ignore_errors=True)

    def close(self) -> None:
        with self._lock:
            for job in list(self._processes):
                self._stop(job)

    def _send(self, job: str, *arguments: object) -> None:
        self._stop(job)
        self._processes[job] = JobProcess(*arguments)

    def _stop(self, job: str) -> None:
        if process := self._processes.pop(job, None):
            process.stop()
