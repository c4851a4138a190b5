"""The tabs that every game has: the log, a seat's own, and the organiser's."""

from itertools import groupby
from typing import Any

from wartable.referee import orders
from wartable.referee.absences import span
from wartable.web.pages import Context, Tab, pages_of
from wartable.web.playing import minding
from wartable.web.visit import Offer, Visit

LOG_PAGE_LINES = 80


def whole_number(text: object) -> int | None:
    return int(text) if isinstance(text, str) and text.isdecimal() and len(text) < 16 else None


def _log(visit: Visit[Any]) -> Context:
    lines = visit.referee.log(visit.seat, before=whole_number(visit.query.get("before")), at_least=LOG_PAGE_LINES)
    choosing = "rewind" in visit.query
    entries = []
    for seq, group in groupby(lines, key=lambda line: line["seq"]):
        told = list(group)
        stands = told[0]["kind"] == "order" and not told[0]["undone"]
        entries.append({**told[0], "lines": told, "back": _way_back(visit, seq) if choosing and stands else None})
    older = (
        visit.url("log", before=lines[0]["seq"], rewind=1 if choosing else None) if lines and lines[0]["seq"] else ""
    )
    return {"entries": entries[::-1], "older": older, "choosing": choosing}


def _way_back(visit: Visit[Any], seq: int) -> Offer:
    if visit.is_organiser:
        warning = "Undo this and everything after it, for all players?"
        return visit.offer(orders.Rewind(seq), "Go back to before this", confirm=warning, then=visit.url("log"))
    return visit.offer(orders.AskUndo(seq), "Ask to go back to before this", then=visit.url("log"))


def _organise(visit: Visit[Any]) -> Context:
    typed = visit.outlook.dice == "typed"
    switch = "Let the referee roll from now on" if typed else "Use real dice from now on"
    warning = "Every player will see in the log that you looked. Go on?"
    return {
        "dice": visit.offer(orders.SetDice("server" if typed else "typed"), switch),
        "peek": visit.offer(orders.LookAtSecrets(), "Look at the secrets", confirm=warning, then=visit.url("log")),
        "minded": [minding.about_seat(visit, seat) for seat in visit.rules.playing(visit.state)],
        "deadlines": minding.deadline_picks(visit),
        **pages_of(visit.rules.id).corrections(visit),
    }


def _own_seat(visit: Visit[Any]) -> Context:
    hours = visit.outlook.deadline_hours
    return {"minded": minding.about_seat(visit, visit.seat), "deadline": hours and span(hours)}


LOG = Tab("log", "Log", "log", "wartable/log.html", _log)
OWN_SEAT = Tab("seat", "Seat", "bot", "wartable/own_seat.html", _own_seat)  # reached from the seat's menu
ORGANISE = Tab("organise", "Organise", "whistle", "wartable/organise.html", _organise)
