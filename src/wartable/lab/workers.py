"""Playing a plan here, in local processes or on a Dask cluster. Outcomes come back in the order of their seeds."""

import os
import pickle
import re
import signal
from collections import deque
from collections.abc import Generator, Iterator, Sequence
from concurrent.futures import BrokenExecutor, Executor, Future
from contextlib import contextmanager
from importlib.util import find_spec
from threading import Thread
from time import perf_counter
from typing import Any, Generic, Protocol, TypeVar

from msgspec import Struct

from wartable.engine.refusals import WartableError
from wartable.engine.words import quoted
from wartable.lab.plan import check_number

MAX_JOBS = 256
BATCH_SECONDS = 0.2
MAX_BATCH = 200
BATCHES_AHEAD = 4  # for each worker: enough to keep it busy, and all that is ever held in memory
CONNECT_SECONDS = 10
NO_DASK = "A scheduler needs Dask. Install it with: pip install distributed"
_ADDRESS = re.compile(r"((tcp|tls)://)?([\w.-]+|\[[0-9A-Fa-f:]+\]):(?P<port>\d{1,5})")
_RARE_TRANSPORTS = ("inproc://", "ucx://", "ws://", "wss://")  # whose addresses are left to Dask

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)


class Playable(Protocol[T_co]):
    def play(self, seed: int) -> T_co: ...


class Work(Protocol[T_co]):
    """A plan of any kind, which is sent to the workers. Each of its trials is played on every seed."""

    @property
    def seeds(self) -> range: ...

    @property
    def bots(self) -> Sequence[Any]: ...

    def trials(self) -> Sequence[Playable[T_co]]: ...


class Batch(Struct, Generic[T]):
    rows: list[list[T]]  # for each seed, an outcome for each trial
    seconds: float


def play_batch(plan: Work[T], seeds: range) -> Batch[T]:
    trials = plan.trials()
    start = perf_counter()
    return Batch([[trial.play(seed) for trial in trials] for seed in seeds], perf_counter() - start)


def batches(plan: Work[T], jobs: int, scheduler: str | None) -> Generator[Batch[T], None, None]:
    check_number("The number of jobs", jobs, 1, MAX_JOBS)
    if scheduler is None and jobs == 1:
        trials = plan.trials()
        for seed in plan.seeds:
            start = perf_counter()
            yield Batch([[trial.play(seed) for trial in trials]], perf_counter() - start)
        return
    _check_portable(plan)
    with _processes(min(jobs, len(plan.seeds))) if scheduler is None else _cluster(scheduler) as (executor, workers):
        yield from _shared_out(plan, executor, workers)


def _shared_out(plan: Work[T], executor: Executor, workers: int) -> Iterator[Batch[T]]:
    seeds, size = plan.seeds, 1
    under_way: deque[Future[Batch[T]]] = deque()
    while seeds or under_way:
        while seeds and len(under_way) < workers * BATCHES_AHEAD:
            share = max(1, min(size, len(seeds) // (workers * BATCHES_AHEAD)))  # so that all finish together
            under_way.append(executor.submit(play_batch, plan, seeds[:share]))
            seeds = seeds[share:]
        batch = under_way.popleft().result()
        size = min(MAX_BATCH, int(BATCH_SECONDS * len(batch.rows) / max(batch.seconds, 1e-6)))
        yield batch


def _check_portable(plan: Work[Any]) -> None:
    try:
        pickle.dumps(plan.bots)
    except (pickle.PickleError, AttributeError, TypeError) as error:
        raise WartableError(f"A bot can't be sent to other processes ({error}). Define it in a module.") from None


@contextmanager
def _processes(jobs: int) -> Iterator[tuple[Executor, int]]:
    from concurrent.futures import ProcessPoolExecutor

    executor = ProcessPoolExecutor(jobs, initializer=_end_with_parent)
    try:
        yield executor, jobs
    except BrokenExecutor:
        raise WartableError(
            'A worker process died. In a script, start the run under `if __name__ == "__main__":`.'
        ) from None
    finally:
        executor.shutdown(cancel_futures=True)


def _end_with_parent() -> None:
    from multiprocessing import parent_process

    def watch() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_DFL)  # Ctrl-C ends a worker at once, and without a traceback
    Thread(target=watch, daemon=True).start()


def check_scheduler(address: str) -> None:
    """As far as can be told without calling it."""
    if not (parts := _ADDRESS.fullmatch(address)) or int(parts["port"]) > 65535:
        raise WartableError(f"{quoted(address)} is not a scheduler's address. Give one such as tcp://192.168.1.5:8786.")
    if not find_spec("distributed"):
        raise WartableError(NO_DASK)


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise WartableError(NO_DASK) from None
    if isinstance(address, str) and not address.startswith(_RARE_TRANSPORTS):
        check_scheduler(address)
    try:
        client = Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
    except (OSError, ValueError, TypeError) as error:  # the last, for tls:// without certificates
        raise WartableError(
            f"The Dask scheduler at {address} can't be reached: {error}."
            " Give the address that `dask scheduler` prints, or none to play on this machine."
        ) from None
    with client:
        if not (threads := sum(client.nthreads().values())):
            raise WartableError(f"The Dask scheduler at {address} has no workers. Start one: dask worker {address}")
        try:
            yield client.get_executor(pure=False), threads
        except Exception as error:  # a game's own faults are outcomes, so this is the cluster's
            raise WartableError(
                f"The cluster at {address} failed: {type(error).__name__}: {error}"
                "\nCheck that it is still running, and that every worker has this version of wartable and your bots."
            ) from None
