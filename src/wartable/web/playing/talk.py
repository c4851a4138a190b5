"""The page of table talk. Talk to all needs no cover on a shared phone: if need be, its frame is a spectator's."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET, require_http_methods

from wartable.engine.refusals import Refused
from wartable.referee.orders import TableTalk
from wartable.referee.talk import shown, teammates
from wartable.referee.view_at_row import ViewAtRow
from wartable.store.rows import Remark
from wartable.web import access
from wartable.web.forms import read_form
from wartable.web.pages import Context, Tab
from wartable.web.playing import cover, unread
from wartable.web.playing.common_tabs import whole_number
from wartable.web.playing.drawing import draw_tab, frame, pass_screen, request_context, tabs_of
from wartable.web.playing.ordering import take_order
from wartable.web.playing.replay import STYLESHEET, ReadOnlyViewer
from wartable.web.playing.seat import viewer_of
from wartable.web.playing.spectator import watched
from wartable.web.responses import see_other
from wartable.web.viewer import Viewer

PAGE_REMARKS = 80
PUBLIC_FRAME = "wartable/public_frame.html"


def _thread(viewer: Viewer[Any], remarks: list[Remark]) -> Context:
    """A page of remarks, the newest first."""
    before = whole_number(viewer.query.get("before"))
    page = list(enumerate(remarks))[:before][-PAGE_REMARKS:]
    first = page[0][0] if page else 0
    return {
        "remarks": [shown(remark) | {"number": number} for number, remark in reversed(page)],
        "older": first and viewer.url("talk", before=first, side=viewer.query.get("side")),
        "public": viewer.referee.seat_view(None),
    }


def _shows_side(viewer: Viewer[Any]) -> bool:
    """A shared phone shows a side's talk only when asked to."""
    return len(viewer.sharing) == 1 or "side" in viewer.query


def _for_seat(viewer: Viewer[Any]) -> Context:
    side = teammates(viewer.rules, viewer.state, viewer.seat)
    if _shows_side(viewer):
        return _thread(viewer, viewer.talk) | {"side": side, "is_covered": len(viewer.sharing) > 1}
    to_all = [remark for remark in viewer.talk if not remark.audience]
    has_side_talk = bool(side) or len(to_all) < len(viewer.talk)
    return _thread(viewer, to_all) | {"side_url": has_side_talk and viewer.url("talk", side=1)}


TALK = Tab("talk", "Talk", "talk", "wartable/talk.html", _for_seat, public=True)


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, game_id: str, place: str) -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    if request.method != "POST":
        return _show(request, viewer)
    if "_order" in request.POST and "text" not in request.POST:
        return take_order(request, viewer, partial(_show, request))
    try:
        order = {"text": ""} | read_form(request.POST) | {"type": TableTalk.type_name()}
        key = f"{request.POST['_nonce']} {order}" if "_nonce" in request.POST else None
        viewer.referee.submit(viewer.seat, order, key=key, seen=whole_number(request.POST.get("_seq")))
    except Refused as refused:
        return _show(request, viewer, refused)
    return see_other(viewer.url("talk", side=viewer.query.get("side")))


def _show(request: HttpRequest, viewer: Viewer[Any], refused: Refused | None = None) -> HttpResponse:
    side_too = _shows_side(viewer)
    given = request_context(request, viewer, TALK, refused) | {
        "typed": request.POST.get("text", ""),
        "unread": 0 if side_too else unread.to_side(request, viewer),
    }

    def draw_public(looking: Viewer[Any]) -> str:
        context = frame(looking) | given | {"frame": PUBLIC_FRAME, "tabs": tabs_of(looking), "tab": TALK}
        return render_to_string(TALK.template, context | TALK.context(looking), request)

    draw = partial(draw_tab, request, TALK, given)
    drawn, needs_cover = draw(viewer), side_too
    if viewer.hides_secrets and not side_too and cover.shows_secret(viewer, TALK, drawn, draw):
        drawn = draw_public(viewer)
        needs_cover = cover.shows_secret(viewer, TALK, drawn, draw_public)
    response = HttpResponse(drawn, status=422 if refused else 200)
    if len(viewer.sharing) > 1:
        if not needs_cover:
            cover.put_down(request, response, viewer)
        elif cover.is_held(request, viewer):
            cover.hold(request, response, viewer)
        else:
            return pass_screen(request, viewer)
    return response if "before" in viewer.query else unread.mark_read(request, response, viewer, side_too=side_too)


@require_GET
def for_spectator(request: HttpRequest, game_id: str) -> HttpResponse:
    referee = watched(request, game_id)
    viewer = ReadOnlyViewer(request, TALK.slug, game_id, ViewAtRow(referee, None, referee.seq), None)
    context = frame(viewer) | _thread(viewer, viewer.talk) | {"frame": PUBLIC_FRAME, "stylesheets": [STYLESHEET]}
    return render(request, TALK.template, context | {"back": access.watch_url(game_id)})
