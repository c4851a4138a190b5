"""Kills the server again and again while clients play, and checks that no acknowledged order is lost.

python benchmarks/kills.py [KILLS]

Each game has two clients, which give random orders through the API as fast as it takes them. Every other
kill comes at a random moment, and the rest as soon as a file is seen to be half written. A client whose order got no
answer sends it again to the next server, with the same key. It exits with 1 at the first loss.
"""

import platform
import random
import shutil
import ssl
import sys
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from dataclasses import dataclass, field
from pathlib import Path
from secrets import token_hex
from tempfile import TemporaryDirectory
from threading import Semaphore
from time import monotonic, sleep
from typing import Any

import httpx
from serving import server

import wartable
from wartable.referee.referee import Referee

CLIENTS_A_GAME = 2
WARM_UP_ORDERS = 8  # before each kill, so that the server is in full swing
LONGEST_WAIT_SECONDS = 0.3
NO_TLS = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # or each client would take time to load every certificate


@dataclass
class Table:
    file: Path
    tokens: dict[str, str]
    acknowledged: list[tuple[int, str, dict[str, Any]]] = field(default_factory=list)  # seq, seat and order
    unanswered: list[tuple[str, dict[str, Any]]] = field(default_factory=list)  # seat and body
    is_over: bool = False

    @staticmethod
    def start(game: str, folder: Path) -> "Table":
        file = folder / f"{game}-{token_hex(4)}.wartable"
        wartable.new(game, path=file).close()
        with closing(Referee.open(file)) as referee:
            return Table(file, referee.tokens())

    def ask(self, http: httpx.Client, seat: str, route: str, body: object = None) -> Any:
        url, headers = f"/api/games/{self.file.stem}{route}", {"Authorization": f"Bearer {self.tokens[seat]}"}
        answer = http.request("POST" if body else "GET", url, headers=headers, json=body)
        return None if answer.status_code == 422 else answer.raise_for_status().json()  # the other client was first

    def send(self, http: httpx.Client, seat: str, body: dict[str, Any]) -> None:
        try:
            if answer := self.ask(http, seat, "/orders", body):
                self.acknowledged.append((answer["seq"], seat, body["order"]))
        except httpx.TransportError:
            self.unanswered.append((seat, body))
            raise

    def play(self, origin: str, again: list[tuple[str, dict[str, Any]]], answered: Semaphore) -> None:
        """Until the server dies, or the game ends."""
        with httpx.Client(base_url=origin, trust_env=False, verify=NO_TLS, timeout=60) as http:
            for seat, body in again:
                with suppress(httpx.TransportError):
                    self.send(http, seat, body)
            with suppress(httpx.TransportError):
                while waiting := self.ask(http, "organiser", "")["waiting"]:
                    seat = random.choice(waiting)
                    if choices := self.ask(http, seat, "/orders")["choices"]:
                        self.send(http, seat, {"order": random.choice(choices), "key": token_hex(8)})
                        answered.release()
                self.is_over = True

    def check(self, spare: Path) -> None:
        """On a copy, so that it is the next server that finds the file as the kill left it."""
        for stale in spare.iterdir():
            stale.unlink()
        for part in self.file.parent.glob(f"{self.file.name}*"):
            shutil.copy(part, spare)
        with closing(Referee.open(spare / self.file.name)) as referee:
            rows = referee.verify()
            saved = {entry.seq: (entry.seat, entry.order) for entry in map(referee.journal.entry, range(rows))}
        if lost := [seq for seq, seat, order in self.acknowledged if saved.get(seq) != (seat, order)]:
            sys.exit(f"{self.file.name} has lost the orders acknowledged as {lost}.")
        if len({seq for seq, _, _ in self.acknowledged}) < len(self.acknowledged):
            sys.exit(f"{self.file.name}: two orders were acknowledged as the same step.")


def is_half_written(folder: Path) -> bool:
    return any(folder.glob("*.wartable-journal"))


def play_and_kill(folder: Path, tables: list[Table], in_a_write: bool) -> None:
    answered, clients = Semaphore(0), []
    with ThreadPoolExecutor(CLIENTS_A_GAME * len(tables)) as pool, server(folder) as (process, origin):
        for table in tables:
            again, table.unanswered = table.unanswered, []
            shares = (again[n::CLIENTS_A_GAME] for n in range(CLIENTS_A_GAME))
            clients += [pool.submit(table.play, origin, share, answered) for share in shares]
        is_busy = all(answered.acquire(timeout=60) for _ in range(WARM_UP_ORDERS))
        sleep(random.uniform(0, LONGEST_WAIT_SECONDS))
        until = monotonic() + LONGEST_WAIT_SECONDS
        while in_a_write and not is_half_written(folder) and monotonic() < until:
            sleep(0.0002)
        process.kill()
    for client in clients:
        client.result()
    if not is_busy:
        sys.exit("The server took no orders.")


def main(kills: int) -> None:
    totals: Counter[str] = Counter()
    with TemporaryDirectory(dir=".") as name, TemporaryDirectory() as spare:  # a real disk, for the games
        folder = Path(name)
        playing = {game: Table.start(game, folder) for game in wartable.games()}
        tables = list(playing.values())
        for kill in range(kills):
            play_and_kill(folder, list(playing.values()), in_a_write=kill % 2 == 0)
            print(f"kill {kill + 1} of {kills}", end="\r", file=sys.stderr)
            totals["half written"] += is_half_written(folder)
            for game, table in playing.items():
                table.check(Path(spare))
                totals["unanswered"] += len(table.unanswered)
                if table.is_over:
                    tables.append(Table.start(game, folder))
                    playing[game] = tables[-1]
        for table in tables:
            table.check(Path(spare))
    print(f"Python {platform.python_version()} on {platform.system()} {platform.machine()}")
    print(f"{kills} kills: {totals['half written']} in mid-write, {totals['unanswered']} orders left unanswered")
    print(f"{sum(len(table.acknowledged) for table in tables)} orders acknowledged, and none lost")
    print(f"{len(tables)} games, and all verify")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else 200)
