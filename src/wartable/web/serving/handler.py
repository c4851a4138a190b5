"""Django behind ASGI, with one change of thread for each request.

Its own handler makes a thread for each, crosses between that and the event loop a dozen times, and keeps the thread for
as long as an event stream is open. That takes as long as making a page does.
"""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from io import BytesIO
from typing import Any

from django.core.handlers.asgi import ASGIHandler
from django.http import HttpResponseBase

MOST_THREADS = 1_000  # made as needed: requests that wait for a locked file mustn't use them all
TURN_SECONDS = 0.03  # the longest that one page holds up the next


class Handler(ASGIHandler):
    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._threads = ThreadPoolExecutor(MOST_THREADS)
        self._turn = asyncio.Lock()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        body = BytesIO((await receive())["body"])  # app.py has read it whole
        response = await self._in_its_turn(scope, body)
        if not response.streaming:
            await self.send_response(response, send)
            return
        sending, hung_up = asyncio.create_task(self.send_response(response, send)), asyncio.create_task(receive())
        try:
            await asyncio.wait([sending, hung_up], return_when=asyncio.FIRST_COMPLETED)
        finally:
            sending.cancel()
            hung_up.cancel()

    async def _in_its_turn(self, scope: Any, body: BytesIO) -> HttpResponseBase:
        """Pages that are made side by side share Python's lock, and are all as late as the last. Orders don't queue."""
        start = partial(asyncio.get_running_loop().run_in_executor, self._threads, self._respond, scope, body)
        if scope["method"] != "GET":
            return await start()
        async with self._turn:
            await asyncio.wait([response := start()], timeout=TURN_SECONDS)
        return await response

    def _respond(self, scope: Any, body: BytesIO) -> HttpResponseBase:
        request, refusal = self.create_request(scope, body)
        response = self.get_response(request) if request else refusal
        assert response is not None
        return response
