"""The part of a tab's address that outlasts a visit to another tab. A cookie holds it, for one seat on one device."""

from typing import Any
from urllib.parse import parse_qsl, urlencode, urlsplit

from django.http import HttpRequest, HttpResponse

from wartable.web import access
from wartable.web.pages import Tab
from wartable.web.viewer import Viewer

COOKIE = "wartable_kept"


def restored(request: HttpRequest, viewer: Viewer[Any]) -> dict[str, Any]:
    """What the address says comes first."""
    return {**dict(parse_qsl(request.COOKIES.get(COOKIE, ""))), **viewer.query}


def keep(request: HttpRequest, response: HttpResponse, viewer: Viewer[Any], tab: Tab) -> None:
    if tab.keeps:
        access.set_cookie(request, response, COOKIE, urlencode(tab.keeps(viewer)), path=viewer.url(tab.slug))


def drop_on_leaving(request: HttpRequest, response: HttpResponse) -> HttpResponse:
    """An order that leads away from its tab has finished what was being put together there."""
    if COOKIE in request.COOKIES and urlsplit(response["Location"]).path != request.path:
        response.delete_cookie(COOKIE, path=request.path)
    return response
