"""Which of this machine's addresses the server answers on."""

import socket
from collections.abc import Callable
from contextlib import suppress
from ipaddress import ip_address
from pathlib import Path
from threading import RLock

import ifaddr
import msgspec

from wartable.engine.refusals import WartableError
from wartable.store.files import write_whole

EVERYWHERE = ("0.0.0.0", "::")

Listen = Callable[[socket.socket], Callable[[], None]]  # returns the way to stop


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
    """The host's choice of an address for phones is kept in `folder`, and outlasts a restart."""

    def __init__(self, host: str, port: int, listen: Listen, folder: Path) -> None:
        self.first_socket = bind(host, port)
        self.host = host
        self.port: int = self.first_socket.getsockname()[1]
        self._listen, self._file, self._lock = listen, folder / "phones.json", RLock()
        self._open: str | None = None
        self._stop_listening: Callable[[], None] | None = None
        self.follow_choice()

    @property
    def local_origin(self) -> str:
        return origin({"0.0.0.0": "127.0.0.1", "::": "::1"}.get(self.host, self.host), self.port)

    @property
    def can_shut_out_phones(self) -> bool:
        """Not if the command line opened the server to them."""
        return is_loopback(self.host) and bool(self._choice())

    def phone_address(self) -> str | None:
        """The address for QR codes, if phones can reach one today."""
        current = lan_addresses()
        if self._open in current:
            return self._open
        if self.host in EVERYWHERE:
            return next(iter(current), None)
        return None if is_loopback(self.host) else self.host

    def let_phones_join(self, address: str) -> None:
        if not (adapter := lan_addresses().get(address)):
            raise WartableError(f"{address[:80]} is not an address of this computer. Has its network changed?")
        with self._lock:
            self._move_to(address)
            self._remember(address=address, adapter=adapter)

    def shut_out_phones(self) -> None:
        with self._lock:
            self._remember()
            self._move_to(None)

    def follow_choice(self) -> None:
        """Listen on the chosen address while its adapter has it. Another address may be on a stranger's network."""
        with self._lock, suppress(WartableError):  # the Seats page then offers the choice again
            if not (choice := self._choice()):
                return
            address = choice.get("address")
            self._move_to(address if (address, choice.get("adapter")) in lan_addresses().items() else None)

    def _move_to(self, address: str | None) -> None:
        if address == self._open:
            return
        stop = None
        if address and self.host not in (address, "0.0.0.0"):
            stop = self._listen(bind(address, self.port))
        if self._stop_listening:
            self._stop_listening()
        self._open, self._stop_listening = address, stop

    def _choice(self) -> dict[str, str]:
        with suppress(OSError, ValueError, msgspec.DecodeError):
            return msgspec.json.decode(self._file.read_bytes(), type=dict[str, str])
        return {}

    def _remember(self, **choice: str) -> None:
        write_whole(self._file, msgspec.json.encode(choice))
