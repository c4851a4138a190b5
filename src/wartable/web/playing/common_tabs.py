"""The tabs that every game has: the log, a seat's own, and the organiser's."""

from itertools import groupby
from typing import Any

from wartable.referee import orders
from wartable.referee.absences import span
from wartable.web.pages import Context, Tab, pages_of
from wartable.web.playing import bot_seats
from wartable.web.viewer import OrderButton, Viewer

LOG_PAGE_LINES = 80


def whole_number(text: object) -> int | None:
    return int(text) if isinstance(text, str) and text.isdecimal() and len(text) < 16 else None


def _log(viewer: Viewer[Any]) -> Context:
    lines = viewer.referee.log(viewer.seat, before=whole_number(viewer.query.get("before")), at_least=LOG_PAGE_LINES)
    choosing = "rewind" in viewer.query
    entries = []
    for seq, group in groupby(lines, key=lambda line: line["seq"]):
        told = list(group)
        stands = told[0]["kind"] == "order" and not told[0]["undone"]
        entries.append({**told[0], "lines": told, "back": _way_back(viewer, seq) if choosing and stands else None})
    older = (
        viewer.url("log", before=lines[0]["seq"], rewind=1 if choosing else None) if lines and lines[0]["seq"] else ""
    )
    return {"entries": entries[::-1], "older": older, "choosing": choosing}


def _way_back(viewer: Viewer[Any], seq: int) -> OrderButton:
    if viewer.is_organiser:
        warning = "Undo this and everything after it, for all players?"
        return viewer.button(orders.Rewind(seq), "Go back to before this", confirm=warning, then=viewer.url("log"))
    return viewer.button(orders.AskUndo(seq), "Ask to go back to before this", then=viewer.url("log"))


def _organise(viewer: Viewer[Any]) -> Context:
    typed = viewer.seat_view.dice == "typed"
    switch = "Let the referee roll from now on" if typed else "Use real dice from now on"
    warning = "Every player will see in the log that you looked. Go on?"
    return {
        "dice": viewer.button(orders.SetDice("server" if typed else "typed"), switch),
        "peek": viewer.button(orders.LookAtSecrets(), "Look at the secrets", confirm=warning, then=viewer.url("log")),
        "minded": [bot_seats.about_seat(viewer, seat) for seat in viewer.rules.playing(viewer.state)],
        "deadlines": bot_seats.deadline_picks(viewer),
        **pages_of(viewer.rules.id).corrections(viewer),
    }


def _own_seat(viewer: Viewer[Any]) -> Context:
    hours = viewer.seat_view.deadline_hours
    return {"minded": bot_seats.about_seat(viewer, viewer.seat), "deadline": hours and span(hours)}


LOG = Tab("log", "Log", "log", "wartable/log.html", _log)
OWN_SEAT = Tab("seat", "Seat", "bot", "wartable/own_seat.html", _own_seat)  # reached from the seat's menu
ORGANISE = Tab("organise", "Organise", "whistle", "wartable/organise.html", _organise)
