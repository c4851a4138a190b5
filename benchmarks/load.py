"""A busy server: 50 games with 300 live connections. It takes about two minutes, and exits with 1 if it misses a goal.

python benchmarks/load.py [SECONDS]

The games are of every kind, and already under way. Each has six phones, shared out among its seats, which do what the
pages' script does: hold an event stream, and fetch their page again whenever it tells of an order. Orders come at
random moments, through the API. A sample runs from sending one until another phone has the whole of its new page.
"""

import asyncio
import platform
import random
import re
import sys
from collections.abc import AsyncIterator
from contextlib import closing
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import Any

import httpx
import psutil
from serving import server

import wartable
from wartable.engine.state import ORGANISER
from wartable.referee.referee import Referee
from wartable.referee.row_builder import RowBuilder
from wartable.registry import rule_set
from wartable.store.rows import Row
from wartable.web.access import cookie_name, seat_url

GAMES, PHONES_A_GAME = 50, 6
HEAD_START = 30  # orders
SECONDS_BETWEEN_ORDERS = 15  # in each game, on average
SHORT, LONG, SAMPLES = 500, 5_000, 200  # orders
MOST_MB, MOST_MS, MOST_SLOWDOWN = 300, 200, 1.1

chance = random.Random(1)


def next_order(referee: Referee[Any]) -> tuple[str, dict[str, Any]]:
    """At random. A game that is over goes back a step."""
    if not (waiting := referee.seat_view(None).waiting):
        return ORGANISER, {"type": "undo"}
    seat = chance.choice(waiting)
    return seat, chance.choice(referee.seat_view(seat).choices).as_dict()


def under_way(game: str, orders: int = HEAD_START) -> Referee[Any]:
    rules = rule_set(game)
    referee = Referee.start(rules, rules.shipped_setup("demo"), seed=chance.randrange(10**6))
    for _ in range(orders):
        referee.submit(*next_order(referee))
    return referee


class Phone:
    """It speaks HTTP itself: with a library, 300 phones would take more of the machine than the server does."""

    def __init__(self, origin: str, game_id: str, referee: Referee[Any], seat: str) -> None:
        self.port, self.path = httpx.URL(origin).port, seat_url(game_id, referee, seat)
        self.cookie = f"{cookie_name('links', game_id)}={referee.tokens()[seat]}; wartable_csrf={'x' * 32}"
        self.has_a_page = asyncio.Event()

    async def get(self, path: str) -> AsyncIterator[bytes]:
        reader, writer = await asyncio.open_connection("127.0.0.1", self.port)
        with closing(writer):
            headers = f"Host: club\r\nCookie: {self.cookie}\r\nWartable-Keeping-Up: yes\r\nConnection: close"
            writer.write(f"GET {path} HTTP/1.1\r\n{headers}\r\n\r\n".encode())
            assert b" 200 " in (status := await reader.readline()), (path, status)
            while part := await reader.read(2**20):
                yield part

    async def keep_up(self, sent: dict[int, float], samples: list[float]) -> None:
        shown = -1
        async for news in self.get(f"{self.path}events"):
            if any(int(seq) > shown for seq in re.findall(rb"data: (\d+)", news)):
                page = b"".join([part async for part in self.get(self.path)])
                before, shown = shown, int(re.findall(rb'data-seq="(\d+)"', page)[0])
                samples += [(perf_counter() - sent[seq]) * 1000 for seq in range(before + 1, shown + 1) if seq in sent]
                self.has_a_page.set()


class Table:
    def __init__(self, file: Path, referee: Referee[Any]) -> None:
        self.id, self.referee = file.stem, referee.save_as(file)
        self.tokens = self.referee.tokens()
        self.sent: dict[int, float] = {}  # by seq: when its order was sent

    async def give_an_order(self, http: httpx.AsyncClient) -> float:
        seat, order = next_order(self.referee)
        began = self.sent[self.referee.seq + 1] = perf_counter()
        headers = {"Authorization": f"Bearer {self.tokens[seat]}"}
        (await http.post(f"/api/games/{self.id}/orders", json={"order": order}, headers=headers)).raise_for_status()
        return (perf_counter() - began) * 1000

    async def play(self, http: httpx.AsyncClient, until: float) -> None:
        while perf_counter() + (wait := chance.expovariate(1 / SECONDS_BETWEEN_ORDERS)) < until:
            await asyncio.sleep(wait)
            await self.give_an_order(http)


def megabytes(process: psutil.Process) -> float:
    return sum(each.memory_info().rss for each in [process, *process.children(recursive=True)]) / 1e6


async def club_night(folder: Path, seconds: float) -> bool:
    games = islice(cycle(wartable.games()), GAMES)
    tables = [Table(folder / f"{game}-{number}.wartable", under_way(game)) for number, game in enumerate(games)]
    samples: list[float] = []
    with server(folder) as (running, origin):
        process, listening = psutil.Process(running.pid), []
        async with (
            asyncio.TaskGroup() as tasks,
            httpx.AsyncClient(base_url=origin, trust_env=False, timeout=60) as http,
        ):
            for table in tables:
                for seat in islice(cycle(table.referee.seats), PHONES_A_GAME):
                    phone = Phone(origin, table.id, table.referee, seat)
                    listening.append(tasks.create_task(phone.keep_up(table.sent, samples)))
                    await phone.has_a_page.wait()
            until, busy, peak = perf_counter() + seconds, sum(process.cpu_times()[:2]), 0.0
            players = [tasks.create_task(table.play(http, until)) for table in tables]
            while not all(player.done() for player in players) or len(samples) < PHONES_A_GAME * orders_of(tables):
                peak = max(peak, megabytes(process))
                await asyncio.sleep(0.5)
            busy = sum(process.cpu_times()[:2]) - busy
            assert not any(task.done() for task in listening), "a live connection was dropped"
            for task in listening:
                task.cancel()
    slow, orders = quantiles(samples, n=20)[-1], orders_of(tables)
    print(f"{GAMES} games, {len(listening)} live connections, {orders} orders in {seconds:g} s")
    print(f"the server's memory, at most       {peak:6.0f} MB")
    print(f"an order on the other phones       median {median(samples):6.1f} ms   95th percentile {slow:6.1f} ms")
    print(f"the server's processor time        {busy / orders * 1000:6.1f} ms an order, with its six pages")
    return peak < MOST_MB and slow < MOST_MS


def orders_of(tables: list[Table]) -> int:
    return sum(len(table.sent) for table in tables)


def lengthened(referee: Referee[Any], rows: int) -> Referee[Any]:
    """The same position, after so many rows of orders that were taken back."""
    while referee.seq < rows:
        referee.submit(*next_order(referee))
        referee.submit(ORGANISER, {"type": "undo"})
    referee.write(ORGANISER, same_dice)
    return referee


def same_dice(builder: RowBuilder[Any]) -> Row:
    """An undo brings fresh dice, with which the two games would drift apart."""
    builder.position.drawn = 0
    return builder.note()


async def long_journal(folder: Path) -> bool:
    """Two games in one position get the same orders in turn."""
    short = lengthened(under_way("nachtfalke"), SHORT)
    tables = [Table(folder / "short.wartable", short), Table(folder / "long.wartable", lengthened(short, LONG))]
    times: list[list[float]] = [[], []]
    with server(folder) as (_, origin):
        async with httpx.AsyncClient(base_url=origin, trust_env=False, timeout=60) as http:
            for sample in range(SAMPLES):
                for which in (sample % 2, 1 - sample % 2):
                    chance.seed(sample)
                    times[which].append(await tables[which].give_an_order(http))
    assert tables[0].referee.seat_view(None).state == tables[1].referee.seat_view(None).state
    for rows, taken in zip((SHORT, LONG), times, strict=True):
        slow = quantiles(taken, n=20)[-1]
        print(f"an order after {rows:5,} others        median {median(taken):6.1f} ms   95th percentile {slow:6.1f} ms")
    return median(times[1]) < MOST_SLOWDOWN * median(times[0])


def main(seconds: float) -> None:
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    with TemporaryDirectory(dir=".") as busy, TemporaryDirectory(dir=".") as long:  # a real disk
        holds = [asyncio.run(club_night(Path(busy), seconds)), asyncio.run(long_journal(Path(long)))]
    sys.exit(0 if all(holds) else "A goal was missed.")


if __name__ == "__main__":
    main(float(sys.argv[1]) if sys.argv[1:] else 90)
