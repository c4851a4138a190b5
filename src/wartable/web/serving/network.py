"""Which of this machine's addresses the server answers on."""

import socket
from collections.abc import Callable
from ipaddress import ip_address

import ifaddr

from wartable.engine.refusals import WartableError

EVERYWHERE = ("0.0.0.0", "::")


def lan_addresses() -> dict[str, str]:
    """The IPv4 addresses that a phone might reach, with their adapters; a home network's first."""
    found = {
        each.ip: adapter.nice_name
        for adapter in ifaddr.get_adapters()
        for each in adapter.ips
        if isinstance(each.ip, str) and not is_loopback(each.ip) and not ip_address(each.ip).is_link_local
    }
    return dict(sorted(found.items(), key=lambda item: (not item[0].startswith("192.168."), item[0])))


def is_loopback(host: str) -> bool:
    try:
        return ip_address(host.strip("[]")).is_loopback
    except ValueError:
        return host == "localhost"


def bind(host: str, port: int) -> socket.socket:
    try:
        sock = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except (OSError, OverflowError, UnicodeError, TypeError) as error:
        cause = str(getattr(error, "strerror", None) or error).partition(" (")[0]
        raise WartableError(f"The server can't listen on {host}, port {port}: {cause}. Try another --port.") from None
    sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return sock


def origin(host: str, port: int) -> str:
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class Network:
    def __init__(self, host: str, port: int, listen: Callable[[socket.socket], None]) -> None:
        self.first_socket = bind(host, port)
        self.host = host
        self.port: int = self.first_socket.getsockname()[1]
        self._listen = listen
        self._bound = {host}
        self._chosen: str | None = None

    @property
    def local_origin(self) -> str:
        return origin({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host), self.port)

    def phone_address(self) -> str | None:
        """The address for QR codes, if phones can reach one today."""
        current = lan_addresses()
        if self._chosen in current:
            return self._chosen
        if self.host in EVERYWHERE:
            return next(iter(current), None)
        return None if is_loopback(self.host) else self.host

    def let_phones_join(self, address: str) -> None:
        if address not in lan_addresses():
            raise WartableError(f"{address[:80]} is not an address of this computer. Has its network changed?")
        if address not in self._bound and self.host != "0.0.0.0":
            self._listen(bind(address, self.port))
            self._bound.add(address)
        self._chosen = address
