"""Seat links. They live in the game's file, but outside its journal, so no export holds one."""

import secrets
import sqlite3
from collections.abc import Iterable, Sequence

import msgspec
from msgspec import Struct

from wartable.store.database import Database


class Link(Struct, frozen=True):
    token: str
    seats: tuple[str, ...]  # none, for a spectator's


def new_token() -> str:
    return secrets.token_hex(16)


def same_token(given: str, real: str) -> bool:
    return bool(given) and given.isascii() and real.isascii() and secrets.compare_digest(given, real)


def read_links(sql: sqlite3.Connection) -> list[Link]:
    found = sql.execute("SELECT CAST(token AS TEXT), CAST(seats AS BLOB) FROM links ORDER BY rowid")
    return [Link(token or "", msgspec.json.decode(seats or b"", type=tuple[str, ...])) for token, seats in found]


class Links:
    def __init__(self, database: Database) -> None:
        self._database = database

    def all(self) -> list[Link]:
        with self._database.transaction() as sql:
            return read_links(sql)

    def find(self, token: str) -> Link | None:
        return next((link for link in self.all() if same_token(token, link.token)), None)

    def issue(self, seats: Sequence[str]) -> Link:
        return self._add(Link(new_token(), tuple(seats)))

    def _add(self, link: Link) -> Link:
        with self._database.transaction(write=True) as sql:
            sql.execute("INSERT INTO links VALUES (?, ?)", [link.token, msgspec.json.encode(link.seats).decode()])
        return link

    def replace_all(self, links: Iterable[Link]) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute("DELETE FROM links")
            for link in links:
                self._add(link)

    def revoke(self, link: Link) -> None:
        with self._database.transaction(write=True) as sql:
            sql.execute("DELETE FROM links WHERE token = ?", [link.token])

    def reissue(self, link: Link) -> Link:
        with self._database.transaction(write=True):
            self.revoke(link)
            return self.issue(link.seats)

    def take_away(self, seat: str) -> Link:
        """Revoke every link that holds a seat, shared ones too, and issue it a new one."""
        with self._database.transaction(write=True):
            for link in self.all():
                if seat in link.seats:
                    self.revoke(link)
            return self.issue([seat])
