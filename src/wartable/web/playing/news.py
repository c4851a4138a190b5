"""Since you last looked: what a seat has missed. A cookie holds the last row that this device has shown."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from wartable.web import access
from wartable.web.pages import Context
from wartable.web.playing.common_tabs import whole_number
from wartable.web.visit import Visit

COOKIE = "wartable_seen"
KEEPING_UP = "Wartable-Keeping-Up"  # a header, from a page that has been in sight since it was last up to date
SHOWN, FOLDED = 5, 200  # lines


def news(request: HttpRequest, visit: Visit[Any]) -> Context:
    """Empty if there is none. An order shows that its player had looked, on whichever device."""
    if KEEPING_UP in request.headers:
        return {}
    seen = whole_number(request.COOKIES.get(COOKIE))
    since = visit.referee.last_act(visit.seat, after=-1 if seen is None else min(seen, visit.outlook.seq))
    if since < 0:  # a first look
        return {}
    lines = visit.referee.log(visit.seat, visit.outlook.seq + 1, at_least=SHOWN + FOLDED, after=since)
    lines = [line for line in lines if not line["undone"]]
    cut = len(lines) >= SHOWN + FOLDED
    return {"lines": lines[-SHOWN:], "earlier": lines[:-SHOWN], "cut": cut} if lines else {}


def mark_seen(request: HttpRequest, response: HttpResponse, visit: Visit[Any], seq: int) -> HttpResponse:
    access.set_cookie(request, response, COOKIE, str(seq), path=visit.home)
    return response
