"""Table talk that a device hasn't shown yet. Cookies count the remarks that it has: to all, and to a seat's side."""

from typing import Any

from django.http import HttpRequest, HttpResponse

from wartable.store.rows import Remark
from wartable.web import access
from wartable.web.playing.common_tabs import whole_number
from wartable.web.viewer import Viewer

TO_SIDE = "wartable_side_talk"


def _to_all(viewer: Viewer[Any]) -> str:
    return access.cookie_name("talk", viewer.game_id)


def _among(request: HttpRequest, viewer: Viewer[Any], cookie: str, remarks: list[Remark]) -> int:
    read = whole_number(request.COOKIES.get(cookie)) or 0
    return sum(remark.seat != viewer.seat for remark in remarks[read:])


def to_side(request: HttpRequest, viewer: Viewer[Any]) -> int:
    return _among(request, viewer, TO_SIDE, [remark for remark in viewer.talk if remark.audience])


def count(request: HttpRequest, viewer: Viewer[Any]) -> int:
    to_all = [remark for remark in viewer.talk if not remark.audience]
    return _among(request, viewer, _to_all(viewer), to_all) + to_side(request, viewer)


def mark_read(request: HttpRequest, response: HttpResponse, viewer: Viewer[Any], *, side_too: bool) -> HttpResponse:
    to_all = sum(not remark.audience for remark in viewer.talk)
    access.set_cookie(request, response, _to_all(viewer), str(to_all))
    if side_too:
        access.set_cookie(request, response, TO_SIDE, str(len(viewer.talk) - to_all), path=viewer.home)
    return response
