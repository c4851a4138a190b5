"""Live updates: each open page hears its game's `seq`, and fetches itself again when that changes.

An event's id is the number of remarks of table talk that its reader may read, which the page watches likewise.
An event named "photos" says that those which everybody may see have changed.
"""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import suppress
from threading import Thread
from typing import Any

from wartable.engine.refusals import WartableError
from wartable.engine.state import ORGANISER
from wartable.referee.referee import Referee
from wartable.web.serving.data_folder import DataFolder
from wartable.web.serving.verifier import Stamp

POLL_SECONDS = 0.5  # for orders that come from the command line
HEARTBEAT_SECONDS = 15


class LiveUpdates:
    def __init__(self, data_folder: DataFolder, public_photos: Callable[[Referee[Any]], list[str]]) -> None:
        self._data_folder, self._public_photos = data_folder, public_photos
        self._listeners: defaultdict[str, set[asyncio.Queue[int | None]]] = defaultdict(set)
        self._stamps: dict[str, Stamp | None] = {}  # by game: that of its file, when it was last read
        self._inodes: dict[str, int] = {}
        self._remarks: dict[tuple[str, str | None], int] = {}  # by game and reader
        self._photos: dict[str, list[str]] = {}  # by game
        self._loop: asyncio.AbstractEventLoop | None = None

    async def stream(self, game_id: str, seq: int, reader: str | None) -> AsyncIterator[str]:
        inbox: asyncio.Queue[int | None] = asyncio.Queue()
        self._listeners[game_id].add(inbox)
        self._stamps.pop(game_id, None)  # an order may have come since `seq` was read
        if game_id not in self._inodes and (stamp := self._data_folder.stamps().get(game_id)):
            self._inodes[game_id] = stamp.inode
        try:
            news: int | None = seq
            photos = self._photos.get(game_id, [])
            while news is not None:
                seq, remarks = news, self._remarks.get((game_id, reader), 0)
                if photos != (photos := self._photos.get(game_id, [])):
                    yield "event: photos\ndata: changed\n\n"
                yield f"retry: 1000\nid: {remarks}\ndata: {seq}\n\n"
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        while news == seq and remarks == self._remarks.get((game_id, reader), 0):
                            news = await inbox.get()
                            if photos != self._photos.get(game_id, []):
                                break
        finally:
            self._listeners[game_id].discard(inbox)

    def has_listeners(self, game_id: str) -> bool:
        return bool(self._listeners.get(game_id))

    def publish(self, game_id: str, seq: int | None) -> None:
        """Safe from any thread. None ends the game's streams, so that each has to show its link again."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._deliver, game_id, seq)

    def _deliver(self, game_id: str, seq: int | None) -> None:
        for inbox in self._listeners[game_id]:
            inbox.put_nowait(seq)

    async def watch(self) -> None:
        """Runs until it is cancelled, and then ends every stream."""
        self._loop = asyncio.get_running_loop()
        polls: dict[str, Thread] = {}  # one for each game, so that a locked file holds up no other
        try:
            while True:
                await asyncio.sleep(POLL_SECONDS)
                stamps = await asyncio.to_thread(self._data_folder.stamps)
                for game_id in filter(self.has_listeners, list(self._listeners)):
                    stamp, last = stamps.get(game_id), polls.get(game_id)
                    if (not stamp or stamp != self._stamps.get(game_id)) and not (last and last.is_alive()):
                        polls[game_id] = Thread(target=self._poll, args=[game_id, stamp], daemon=True)
                        polls[game_id].start()
        finally:
            self._loop = None
            for game_id in list(self._listeners):
                self._deliver(game_id, None)

    def _poll(self, game_id: str, stamp: Stamp | None) -> None:
        with suppress(WartableError):
            referee = self._data_folder.game(game_id)
            seq = referee.journal.seq if referee else None
            if referee:
                self._photos[game_id] = self._public_photos(referee)
                for reader in (*referee.seats, ORGANISER, None):
                    self._remarks[game_id, reader] = len(referee.journal.talk.heard_by(reader))
            self._stamps[game_id] = stamp
            if stamp and self._inodes.get(game_id) != stamp.inode:
                self._inodes[game_id], seq = stamp.inode, None  # a restored game may have the very `seq` that it had
            self.publish(game_id, seq)
