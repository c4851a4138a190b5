"""What a journal holds, and the checksums that chain it together.

Checksums leave out fields that are at their default, so a new field with a default breaks no old file.
"""

import json
from hashlib import sha256
from typing import Any, Literal

import msgspec
from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.dice import Roll
from wartable.engine.parsing import Note
from wartable.engine.refusals import WartableError

FORMAT = 2

# Who gave an order for a person: the seat's bot, a bot that was asked to settle one matter, or a passed deadline.
Proxy = Literal["", "bot", "delegate", "deadline"]


class StoreError(WartableError):
    """A game's file can't be made, read or written."""


class Header(Struct, frozen=True, omit_defaults=True):
    game: str
    name: str
    created: str
    seed: str | None = None  # as text, since any whole number will do
    picture: bytes = b""  # to lie under the map
    guided: bool = False  # it is a first game, whose pages show lessons
    setup: bytes = b""  # for a rematch; compressed against the state of row 0, which repeats most of it

    @property
    def checksum(self) -> str:
        return sha256(_canonical(self)).hexdigest()


class LogLine(Struct, frozen=True, omit_defaults=True, gc=False):
    text: str
    audience: tuple[str, ...] | None = None
    topic: str = ""
    facts: dict[str, Any] = {}
    thread: str = ""

    def is_for(self, reader: str | None) -> bool:
        return self.audience is None or reader in self.audience


class Rewound(Struct, frozen=True):
    """What an undo did: it went back to the state after row `base`, and played the `kept` rows again."""

    base: int
    kept: list[int]
    undone: list[int]


class Entry(Struct, frozen=True, omit_defaults=True):
    seq: int
    at: str
    kind: Literal["start", "order", "undo", "note"]  # a note leaves the game itself as it was
    seat: str
    order: dict[str, Any] = {}
    label: str = ""
    key: str | None = None
    rolls: list[Roll] = []
    final: bool = False  # it rolled dice or revealed a secret
    at_once: bool = False  # it began and ended in one phase that all play at once
    rewound: Rewound | None = None
    proxy: Proxy = ""


class Row(Struct, frozen=True):
    entry: Entry
    lines: list[LogLine]
    state: bytes


class SavedRow(Struct, frozen=True):
    """A row as files and exports hold it."""

    entry: Entry
    lines: list[LogLine]
    state: bytes  # compressed
    checksum: str = ""

    def checksum_after(self, previous: str) -> str:
        return sha256(previous.encode() + _canonical((self.entry, self.lines)) + self.state).hexdigest()


class Remark(Struct, frozen=True, omit_defaults=True, gc=False):
    """One piece of table talk."""

    seq: int  # the journal's last row, when it was made
    at: str
    seat: str
    text: Note
    audience: tuple[str, ...] | None = None
    key: str | None = None
    checksum: str = ""

    def is_for(self, reader: str | None) -> bool:
        return self.audience is None or reader in self.audience

    def checksum_after(self, previous: str) -> str:
        return sha256(previous.encode() + _canonical(replace(self, checksum=""))).hexdigest()


class Photo(Struct, frozen=True, array_like=True, gc=False):
    """Of a unit's miniature."""

    unit: str  # its key
    since: int  # the row that brought the unit in
    seq: int  # the journal's last row, when the photo was given
    digest: str  # of the image

    def checksum_after(self, header: str) -> str:
        return sha256(header.encode() + _canonical(self)).hexdigest()


class SavedPhoto(Struct, frozen=True):
    photo: Photo
    checksum: str
    image: bytes


def _canonical(value: object) -> bytes:
    plain = json.loads(msgspec.json.encode(value), parse_float=_number)
    return json.dumps(plain, sort_keys=True, separators=(",", ":")).encode()


def _number(text: str) -> int | float:
    """Tools that reformat JSON write 1.0 as 1, so the two must count as the same."""
    number = float(text)
    return int(number) if number.is_integer() else number
