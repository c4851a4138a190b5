"""The seat that is looking at a page, and the buttons that it can be shown."""

import secrets
from collections.abc import Mapping
from functools import cached_property
from typing import Any, Generic
from urllib.parse import urlencode

import msgspec
from msgspec import Struct

from wartable.engine.orders import Order, Typed
from wartable.engine.refusals import Refusal
from wartable.engine.state import ORGANISER, S
from wartable.referee.naming import name_of
from wartable.referee.orders import Undo
from wartable.referee.parking import dice_first, holding_seat
from wartable.referee.position import Parked
from wartable.referee.referee import Referee
from wartable.referee.secrets_held import holds_secret
from wartable.store.rows import Entry, Remark
from wartable.web.access import game_url, seat_url
from wartable.web.playing.attacks import Volley, volleys
from wartable.web.seat_styles import NEUTRAL, SeatStyle, seat_styles
from wartable.web.serving.site import Site


class OrderButton(Struct, frozen=True):
    """A button that gives an order."""

    label: str
    order: str  # JSON
    why_not: Refusal | None = None
    confirm: str = ""


def order_button(order: dict[str, Any], label: str, why_not: Refusal | None, confirm: str, then: str) -> OrderButton:
    return OrderButton(label, msgspec.json.encode(order | ({"_then": then} if then else {})).decode(), why_not, confirm)


class LinkButton(Struct, frozen=True):
    """A button that leads to another page."""

    label: str
    url: str


class Viewer(Generic[S]):
    read_only = False  # as a replay and the big screen are

    def __init__(
        self,
        game_id: str,
        referee: Referee[S],
        seat: str,
        sharing: tuple[str, ...],
        query: Mapping[str, Any],
        site: Site | None = None,
    ) -> None:
        self.site = site  # a replay has none
        self.game_id, self.referee, self.seat, self.sharing, self.query = game_id, referee, seat, sharing, query
        self.seat_view = referee.seat_view(seat)
        self.rules, self.state = referee.rules, self.seat_view.state
        self.name = name_of(referee.journal)
        self.game_url = game_url(game_id)
        self.home = seat_url(game_id, referee, seat)
        self.is_organiser = seat == ORGANISER
        self.seat_styles = seat_styles(referee.seats)
        self.nonce = secrets.token_hex(8)  # with the order, it makes the key that stops a double tap

    @property
    def seat_style(self) -> SeatStyle:
        return self.seat_styles.get(self.seat, NEUTRAL)

    @property
    def is_waited_for(self) -> bool:
        return self.seat in self.seat_view.waiting and not self.read_only

    @property
    def hides_secrets(self) -> bool:
        """Is this a shared phone, in a game with secrets?"""
        return len(self.sharing) > 1 and self.rules.has_secrets

    @property
    def log_reader(self) -> str | None:
        """Whose lines a page shows unasked. On a shared phone, only those that everybody may read."""
        return None if self.hides_secrets else self.seat

    @property
    def rolls_for(self) -> tuple[str, ...]:
        """Whose dice this page takes. Nobody else is asked to touch the page of a seat that holds a secret."""
        return (self.seat,) if holds_secret(self.seat_view) else self.sharing

    @cached_property
    def rolls(self) -> list[Parked[S]]:
        """The awaited rolls that this page may type in."""
        return [each for each in self.seat_view.parked if each.call.seat in self.rolls_for or self.is_organiser]

    @cached_property
    def retypes(self) -> list[Entry]:
        """The rows with a typed roll that this page may take back."""
        return [entry for entry in self.referee.retypable() if entry.seat in self.sharing]

    @cached_property
    def latest(self) -> list[dict[str, Any]]:
        """The last few log lines, the newest order's first."""
        lines = [line for line in self.referee.log(self.log_reader, at_least=6) if not line["undone"]]
        return sorted(lines, key=lambda line: -line["seq"])

    @cached_property
    def attacks(self) -> list[Volley]:
        """Those that this seat hasn't moved on from, the latest first. A board draws a line for each."""
        return self.attacks_in("")

    def attacks_in(self, thread: str) -> list[Volley]:
        player = None if self.read_only or self.is_organiser else self.seat
        return volleys(self.referee.journal, self.seat_view.seq, player, thread)

    @cached_property
    def talk(self) -> list[Remark]:
        """The table talk that this seat may read, oldest first."""
        return self.referee.journal.talk.heard_by(None if self.read_only else self.seat)

    @property
    def story(self) -> list[dict[str, Any]]:
        """The same lines as they happened, which is how a page shows them."""
        return sorted(self.latest, key=lambda line: line["seq"])

    @property
    def gone_back(self) -> str:
        """How the game was turned back, until the next order. Not for a plain undo of one's own, or side by side."""
        line = next((line for line in self.latest if line["kind"] != "note"), None)
        if not line or line["kind"] != "undo":
            return ""
        entry = self.referee.journal.entry(line["seq"])
        by_player = entry.order.get("type") == Undo.type_name() and entry.seat != ORGANISER
        if by_player and (entry.seat == self.seat or self.rules.all_at_once(self.state)):
            return ""
        return " ".join(each["text"] for each in self.latest if each["seq"] == line["seq"])

    @property
    def headline(self) -> str:
        """What the last order came to: the last thing that it told this seat alone, or else the first."""
        lines = [line for line in self.latest if line["seq"] == self.seat_view.seq]
        return next((line["text"] for line in [*(each for each in lines[::-1] if each["private"]), *lines]), "")

    def url(self, slug: str = "", **query: object) -> str:
        given = {name: value for name, value in query.items() if value is not None}
        return self.home + slug + (f"?{urlencode(given)}" if given else "")

    def why_no_order(self, part: str | None = None) -> Refusal | None:
        """Why this page can give none of the game's orders now, or none in that part of the game."""
        if self.read_only:
            return Refusal("This page is only for watching.", "referee.orders")
        parked = self.seat_view.parked
        holding = holding_seat(parked, self.seat) or next((each for each in parked if each.part == part), None)
        return dice_first(holding.call) if holding else None

    def why_not(self, order: Order[S]) -> Refusal | None:
        wait = self.why_no_order() or self.seat_view.why_wait(self.seat, order)
        return wait or self.rules.why_not(self.state, self.seat, order)

    def button(self, order: Typed, label: str = "", *, confirm: str = "", then: str = "") -> OrderButton:
        """A button for an order, with the reason if it would be refused. `then` is the page to go on to."""
        refusal = self.why_not(order) if isinstance(order, Order) else None
        return order_button(order.as_dict(), label or self.seat_view.describe(order), refusal, confirm, then)

    def button_if_legal(
        self, order: Order[S], label: str = "", *, confirm: str = "", then: str = ""
    ) -> list[OrderButton]:
        """The same as a list, which is empty if the order would be refused."""
        return [] if self.why_not(order) else [self.button(order, label, confirm=confirm, then=then)]
