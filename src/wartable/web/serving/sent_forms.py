"""Makes a form that is sent twice, as by a double click, act once."""

import secrets
from collections.abc import Callable
from hashlib import sha256
from threading import Lock
from time import monotonic

from django.http import HttpRequest

KEY = "_once"  # a hidden field, which is new each time that the form is shown
KEPT_SECONDS = 60


def new_key() -> str:
    return secrets.token_hex(8)


class SentForms:
    def __init__(self) -> None:
        self._lock = Lock()
        self._done: dict[bytes, tuple[float, str]] = {}  # by form: when it was answered, and with which address

    def once(self, request: HttpRequest, act: Callable[[], str]) -> str:
        """The address that `act` returns, or that it returned for the very same form a moment ago."""
        if not request.POST.get(KEY):
            return act()
        form = sha256(ascii((request.path, list(request.POST.lists()))).encode()).digest()
        with self._lock:
            self._done = {each: done for each, done in self._done.items() if monotonic() - done[0] < KEPT_SECONDS}
            if form not in self._done:
                address = act()
                self._done[form] = monotonic(), address
            return self._done[form][1]
