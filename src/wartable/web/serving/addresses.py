"""Where a game's notices go. An address is often a password, so it is kept beside the game's file and not in it."""

import secrets
from collections.abc import Callable
from pathlib import Path
from typing import Any

import msgspec
from msgspec import Struct

from wartable.engine.refusals import WartableError
from wartable.referee.referee import Referee
from wartable.store.rows import StoreError
from wartable.store.shelf import Shelf

KIND = "notices"


class Address(Struct):
    url: str
    service: str
    seat: str | None  # None is the whole table
    game_id: str
    game_created: str  # a later game may get the same id
    origin: str | None  # of the link in a notice
    heard: int  # the last row that it has had the news of
    told: dict[str, int] = {}  # by seat: the wait that it has been told of
    key: str = msgspec.field(default_factory=lambda: secrets.token_hex(4))


def _service(url: str) -> Any:
    """An address with a password gets its service's encrypted form: mailto:// is taken as mailtos://."""
    from apprise import Apprise  # slow to import

    service = Apprise.instantiate(url)
    if service is not None and service.password and not service.secure and service.protocol and service.secure_protocol:
        schemes = service.secure_protocol
        service = Apprise.instantiate(f"{schemes if isinstance(schemes, str) else schemes[0]}:{url.partition(':')[2]}")
    if service is None:
        raise WartableError("apprise can't read that address. It should look like discord://ID/TOKEN.")
    if service.password and getattr(service, "secure_mode", None) in ("insecure", "none"):
        raise WartableError("That address would send its password unencrypted. Leave out its mode.")
    return service


def service_name(url: str) -> str:
    return str(_service(url).service_name)


def send(url: str, title: str, body: str) -> bool:
    """As plain text, in which no player's name can be a mention, as @everyone would be."""
    try:
        service = _service(url)
    except WartableError:
        return False
    from apprise import Apprise

    title, body = (text.replace("@", "@\N{ZERO WIDTH SPACE}") for text in (title, body))
    return bool(Apprise(service).notify(body, title, body_format="text"))


class AddressBook:
    def __init__(self, folder: Path) -> None:
        self._shelf = Shelf(folder)

    def of(self, game_id: str, referee: Referee[Any]) -> list[Address]:
        try:
            every = msgspec.convert(self._shelf.read(KIND), dict[str, Address]).values()
        except msgspec.ValidationError as error:
            raise StoreError(f"{KIND}.json, in the data folder, can't be read: {error}.") from None
        return [
            each for each in every if (each.game_id, each.game_created) == (game_id, referee.journal.header.created)
        ]

    def add(self, address: Address) -> None:
        with self._shelf.changing(KIND) as every:
            every[address.key] = address

    def update(self, address: Address) -> None:
        with self._shelf.changing(KIND) as every:
            if address.key in every:  # the host may have removed it meanwhile
                every[address.key] = address

    def remove(self, game_id: str, referee: Referee[Any], unwanted: Callable[[Address], bool]) -> None:
        for address in filter(unwanted, self.of(game_id, referee)):
            with self._shelf.changing(KIND) as every:
                every.pop(address.key, None)
