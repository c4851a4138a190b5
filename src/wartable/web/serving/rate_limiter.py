"""A limit on the rate of requests without a valid token. One that has a token is never turned away.

So a whole club can share an address, even with somebody who floods the server.
"""

from ipaddress import ip_address, ip_network
from threading import Lock
from time import monotonic

A_MINUTE = 300  # from one address; they may all come at once
MOST_ADDRESSES = 10_000


def _household(address: str) -> str:
    """With IPv6, one household has a whole network to choose from."""
    try:
        ip = ip_address(address)
    except ValueError:
        return ""
    return str(ip if ip.version == 4 else ip.ipv4_mapped or ip_network((int(ip), 64), strict=False))


class RateLimiter:
    def __init__(self) -> None:
        self._allowances: dict[str, tuple[float, float]] = {}  # by address, the latest last: what was left, and when
        self._lock = Lock()

    def allows(self, address: str) -> bool:
        with self._lock:
            caller, now = _household(address), monotonic()
            left, then = self._allowances.pop(caller, (A_MINUTE, now))
            left = min(A_MINUTE, left + (now - then) * A_MINUTE / 60)
            self._allowances[caller] = left - 1 if left >= 1 else left, now
            if len(self._allowances) > MOST_ADDRESSES:
                del self._allowances[next(iter(self._allowances))]
        return left >= 1
