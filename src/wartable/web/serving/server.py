"""Running the web app."""

import asyncio
import gc
import signal
import socket
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from threading import Event, Thread

import uvicorn

from wartable.registry import game_ids
from wartable.web.hosting.host import start_demo
from wartable.web.lab.jobs import LabJobs
from wartable.web.serving.app import make_app
from wartable.web.serving.backup_job import BackupJob
from wartable.web.serving.data_folder import DataFolder
from wartable.web.serving.live_updates import LiveUpdates
from wartable.web.serving.network import Network, origin
from wartable.web.serving.notifier import Notifier
from wartable.web.serving.scheduler import Scheduler
from wartable.web.serving.site import Site


class Listener(uvicorn.Server):
    @contextmanager
    def capture_signals(self) -> Iterator[None]:
        """There may be several listeners, so signals are left to `serve`."""
        yield


class Server:
    def __init__(self, data: Path, port: int, host: str) -> None:
        data_folder = DataFolder(data)
        network = Network(host, port, self._listen)
        self.site = Site(
            data_folder,
            LiveUpdates(data_folder),
            network,
            Notifier(data_folder),
            LabJobs(data / "lab"),
            BackupJob(data_folder),
        )
        self._app = make_app(self.site)
        self._listeners: dict[Listener, asyncio.Future[None]] = {}
        self._stopping = Event()

    @property
    def host_link(self) -> str:
        return f"{self.site.network.local_origin}/host/{self.site.data_folder.host_token}"

    def run(self) -> None:
        """Serve until `stop` is called."""
        helpers = [Thread(target=each.run) for each in (Scheduler(self.site, self._stopping), self.site.backup_job)]
        for helper in helpers:
            helper.start()
        try:
            asyncio.run(self._run())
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
        self._loop = asyncio.get_running_loop()
        watching = asyncio.create_task(self.site.live_updates.watch())
        self._start_listener(self.site.network.first_socket)
        while not self._stopping.is_set():
            await asyncio.sleep(0.1)
        watching.cancel()  # an open event stream would hold up the shutdown
        for listener in self._listeners:
            listener.should_exit = True
        await asyncio.gather(watching, *self._listeners.values(), return_exceptions=True)

    def _listen(self, sock: socket.socket) -> None:
        self._loop.call_soon_threadsafe(self._start_listener, sock)

    def _start_listener(self, sock: socket.socket) -> None:
        # No access log: paths can hold tokens.
        config = uvicorn.Config(
            self._app, lifespan="off", ws="none", access_log=False, log_config=None, timeout_graceful_shutdown=2
        )
        listener = Listener(config)
        self._listeners[listener] = asyncio.create_task(listener.serve([sock]))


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
