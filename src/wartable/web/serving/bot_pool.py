"""Processes in which bots think, so that a slow one delays no request and an endless one can be stopped."""

import multiprocessing
import os
import signal
from contextlib import suppress
from multiprocessing.connection import Connection
from queue import LifoQueue
from threading import Thread
from typing import Any

from wartable.engine.refusals import WartableError
from wartable.referee.bot_decision import Answer, Failure, Question, think
from wartable.referee.bot_run import Run, play_run
from wartable.store.rows import Row

MOST_AT_ONCE = 4
PATIENCE_SECONDS = 30


def _answer_questions(line: Connection) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is the server's to handle
    Thread(target=_end_with_the_server, daemon=True).start()
    with suppress(EOFError, OSError):
        while True:
            asked = line.recv()
            line.send(play_run(asked) if isinstance(asked, Run) else think(asked))


def _end_with_the_server() -> None:
    if server := multiprocessing.parent_process():
        server.join()
        os._exit(0)


class BotProcess:
    """Its process starts with the first question, and again after a failure."""

    def __init__(self) -> None:
        self._process: multiprocessing.process.BaseProcess | None = None

    def ask(self, question: Question | Run) -> Any:
        """What `think` or `play_run` returns, or else a `Failure`."""
        if not (self._process and self._process.is_alive()):
            self._start()
        try:
            self._line.send(question)
            if self._line.poll(PATIENCE_SECONDS):
                return self._line.recv()
            failure = Failure(f"no answer in {PATIENCE_SECONDS} seconds")
        except (EOFError, OSError):
            failure = Failure("its process ended")
        self.end()
        return failure

    def _start(self) -> None:
        context = multiprocessing.get_context("spawn")  # forking a server with threads isn't safe
        self._line, far_end = context.Pipe()
        process = context.Process(target=_answer_questions, args=[far_end], daemon=True)
        with far_end:
            process.start()
        self._process = process

    def end(self) -> None:
        if process := self._process:
            process.kill()
            process.join()


class BotPool:
    def __init__(self) -> None:
        self._all = [BotProcess() for _ in range(MOST_AT_ONCE)]
        self._idle: LifoQueue[BotProcess] = LifoQueue()  # so that a second process starts only when one is busy
        self._closed = False
        for process in self._all:
            self._idle.put(process)

    def think(self, question: Question) -> Answer | Failure:
        answer: Answer | Failure = self._ask(question)
        return answer

    def play_run(self, run: Run) -> list[Row]:
        rows: list[Row] | Failure = self._ask(run)
        return [] if isinstance(rows, Failure) else rows

    def _ask(self, question: Question | Run) -> Any:
        process = self._idle.get()
        try:
            answer = None if self._closed else process.ask(question)
        finally:
            self._idle.put(process)
        if self._closed or answer is None:
            raise WartableError("The server is stopping.")  # which is no fault of the bot's
        return answer

    def close(self) -> None:
        self._closed = True
        for process in self._all:
            process.end()
