"""Since you last looked: what a seat has missed. A cookie holds the last row that this device has shown."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from wartable.web import access
from wartable.web.pages import Context
from wartable.web.playing.common_tabs import whole_number
from wartable.web.viewer import Viewer

COOKIE = "wartable_seen"
KEEPING_UP = "Wartable-Keeping-Up"  # a header, from a page that has been in sight since it was last up to date
MOST_LINES = 200


def news(request: HttpRequest, viewer: Viewer[Any]) -> Context:
    """Empty if there is none. An order shows that its player had looked, on whichever device."""
    if KEEPING_UP in request.headers:
        return {}
    seen = whole_number(request.COOKIES.get(COOKIE))
    since = viewer.referee.last_act(viewer.seat, after=-1 if seen is None else min(seen, viewer.seat_view.seq))
    if since < 0:  # a first look
        return {}
    lines = viewer.referee.log(viewer.log_reader, viewer.seat_view.seq + 1, at_least=MOST_LINES, after=since)
    lines = [line for line in lines if not line["undone"]]
    return {"lines": lines, "cut": len(lines) >= MOST_LINES, "on": request.get_full_path()} if lines else {}


def mark_seen(request: HttpRequest, response: HttpResponse, viewer: Viewer[Any], seq: int) -> HttpResponse:
    access.set_cookie(request, response, COOKIE, str(seq), path=viewer.home)
    return response
