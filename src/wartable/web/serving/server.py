"""Running the web app."""

import asyncio
import gc
import signal
import socket
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread
from typing import ClassVar

import uvicorn
from uvicorn.protocols.http.h11_impl import H11Protocol

from wartable.registry import game_ids
from wartable.web.hosting.host import start_demo
from wartable.web.lab.jobs import LabJobs
from wartable.web.photos import public_photos
from wartable.web.serving.app import make_app
from wartable.web.serving.backup_job import BackupJob
from wartable.web.serving.data_folder import DataFolder
from wartable.web.serving.live_updates import LiveUpdates
from wartable.web.serving.network import Network, origin
from wartable.web.serving.notifier import Notifier
from wartable.web.serving.scheduler import Scheduler
from wartable.web.serving.site import Site

NETWORK_CHECK_SECONDS = 5
MOST_WINDOWS_CONNECTIONS = 500  # select() fails there on more than 512 sockets


class WindowsConnection(H11Protocol):
    """One connection too many is dropped, where it would end the event loop."""

    every: ClassVar[set["WindowsConnection"]] = set()

    def connection_made(self, transport: asyncio.Transport) -> None:  # type: ignore[override]
        super().connection_made(transport)
        self.every.add(self)
        if len(self.every) > MOST_WINDOWS_CONNECTIONS:
            transport.abort()

    def connection_lost(self, exc: Exception | None) -> None:
        self.every.discard(self)
        super().connection_lost(exc)


class Listener(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """There may be several listeners, so signals are left to `serve`."""
        yield


class Server:
    def __init__(self, data: Path, port: int, host: str) -> None:
        data_folder = DataFolder(data)
        self._stopping = Event()
        self._listeners: dict[socket.socket, tuple[Listener, asyncio.Future[None]]] = {}
        self._sockets: set[socket.socket] = set()  # for phones; changed from any thread
        network = Network(host, port, self._listen, data)
        self.site = Site(
            data_folder,
            LiveUpdates(data_folder, public_photos),
            network,
            Notifier(data_folder),
            LabJobs(data / "lab"),
            BackupJob(data_folder),
        )
        self._app = make_app(self.site)

    @property
    def host_link(self) -> str:
        return f"{self.site.network.local_origin}/host/{self.site.data_folder.host_token}"

    def run(self) -> None:
        """Serve until `stop` is called."""
        helpers = [Thread(target=each.run) for each in (Scheduler(self.site, self._stopping), self.site.backup_job)]
        for helper in helpers:
            helper.start()
        try:
            # Windows' default loop closes the listening socket when a connection is reset while it is being accepted.
            with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
                runner.run(self._run())
        finally:
            self.stop()
            self.site.backup_job.stop()
            for helper in helpers:
                helper.join()
            self.site.lab_jobs.close()
            self.site.data_folder.close()

    def stop(self) -> None:
        self._stopping.set()

    async def _run(self) -> None:
        watchers = [asyncio.create_task(each) for each in (self.site.live_updates.watch(), self._watch_network())]
        while not self._stopping.is_set():
            self._listen_on({self.site.network.first_socket, *self._sockets.copy()})
            await asyncio.sleep(0.1)
        for watcher in watchers:
            watcher.cancel()  # an open event stream would hold up the shutdown
        self._listen_on(set())
        await asyncio.gather(*watchers, *(task for _, task in self._listeners.values()), return_exceptions=True)
        for sock in self._sockets.copy():
            sock.close()

    async def _watch_network(self) -> None:
        while True:
            await asyncio.sleep(NETWORK_CHECK_SECONDS)
            await asyncio.to_thread(self.site.network.follow_choice)

    def _listen(self, sock: socket.socket) -> Callable[[], None]:
        self._sockets.add(sock)
        return lambda: self._sockets.discard(sock)

    def _listen_on(self, wanted: set[socket.socket]) -> None:
        for sock in wanted - self._listeners.keys():
            listener = Listener(self._config())
            self._listeners[sock] = listener, asyncio.create_task(listener.serve([sock]))
        for sock in self._listeners.keys() - wanted:
            self._listeners[sock][0].should_exit = True

    def _config(self) -> uvicorn.Config:
        return uvicorn.Config(
            self._app,
            http=WindowsConnection if sys.platform == "win32" else "auto",
            lifespan="off",
            ws="none",
            access_log=False,  # paths can hold tokens
            log_config=None,
            timeout_graceful_shutdown=2,
        )


def serve(data: Path, port: int, host: str, demo: bool) -> None:
    server = Server(data, port, host)
    site, network = server.site, server.site.network
    lines = [f"wartable is serving the games in {data}", "", f"  Your link as host:  {server.host_link}"]
    if demo:
        lines += [
            f"  Demo of {game}:  {network.local_origin}{start_demo(site.data_folder, game)}" for game in game_ids()
        ]
    if address := network.phone_address():
        lines += [f"  Phones can join at {origin(address, network.port)}, with the codes on a game's Seats page."]
    lines += ["", 'Open your link, and press "Try the demo" or "New game". Ctrl-C stops the server.']
    print("\n".join(lines).encode("ascii", "backslashreplace").decode(), flush=True)
    for stop_signal in (signal.SIGINT, signal.SIGTERM):
        signal.signal(stop_signal, lambda *_: server.stop())
    gc.freeze()  # or full collections walk all of Django, and stall one request in twenty
    server.run()
