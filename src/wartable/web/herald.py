"""Live updates: each open page hears its game's `seq`, and fetches itself again when that changes."""

import asyncio
from collections import defaultdict
from collections.abc import AsyncIterator
from contextlib import suppress

from wartable.engine.refusals import WartableError
from wartable.web.club import Club

POLL_SECONDS = 0.5  # for orders that come from the command line
HEARTBEAT_SECONDS = 15


class Herald:
    def __init__(self, club: Club) -> None:
        self._club = club
        self._listeners: defaultdict[str, set[asyncio.Queue[int | None]]] = defaultdict(set)
        self._loop: asyncio.AbstractEventLoop | None = None

    async def stream(self, game_id: str, seq: int) -> AsyncIterator[str]:
        inbox: asyncio.Queue[int | None] = asyncio.Queue()
        self._listeners[game_id].add(inbox)
        try:
            news: int | None = seq
            while news is not None:
                yield f"retry: 1000\ndata: {news}\n\n"
                seq = news
                with suppress(TimeoutError):
                    async with asyncio.timeout(HEARTBEAT_SECONDS):
                        while news == seq:
                            news = await inbox.get()
        finally:
            self._listeners[game_id].discard(inbox)

    def is_heard(self, game_id: str) -> bool:
        return bool(self._listeners.get(game_id))

    def tell(self, game_id: str, seq: int | None) -> None:
        """Safe from any thread. None ends the game's streams, so that each has to show its link again."""
        if self._loop:
            self._loop.call_soon_threadsafe(self._deliver, game_id, seq)

    def _deliver(self, game_id: str, seq: int | None) -> None:
        for inbox in self._listeners[game_id]:
            inbox.put_nowait(seq)

    async def watch(self) -> None:
        """Runs until it is cancelled, and then ends every stream."""
        self._loop = asyncio.get_running_loop()
        try:
            while True:
                await asyncio.sleep(POLL_SECONDS)
                await asyncio.to_thread(self._poll, [game for game, pages in self._listeners.items() if pages])
        finally:
            self._loop = None
            for game_id in list(self._listeners):
                self._deliver(game_id, None)

    def _poll(self, game_ids: list[str]) -> None:
        for game_id in game_ids:
            with suppress(WartableError):
                referee = self._club.game(game_id)
                self.tell(game_id, referee.journal.seq if referee else None)
