"""The routes of a seat's pages."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse, StreamingHttpResponse
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from wartable.engine.refusals import Refused
from wartable.web import access
from wartable.web.errors import Unauthorized
from wartable.web.guide import coach
from wartable.web.playing import cover, news
from wartable.web.playing.common_tabs import OWN_SEAT, whole_number
from wartable.web.playing.drawing import pass_screen, show_tab, tabs_of
from wartable.web.playing.ordering import own_page, take_order
from wartable.web.playing.replay import show_replay
from wartable.web.playing.summary import SUMMARY
from wartable.web.responses import see_other
from wartable.web.serving.site import game_or_404, site_of
from wartable.web.viewer import LinkButton, Viewer


@require_GET
def join(request: HttpRequest, game_id: str, token: str) -> HttpResponse:
    referee = game_or_404(request, game_id)
    link = referee.links.find(token)
    if not link:
        raise Unauthorized("This link has been replaced, or is incomplete. Ask the host for your code.")
    seat = access.seat_to_open(referee, link)
    response = see_other(access.seat_url(game_id, referee, seat) if seat else access.watch_url(game_id))
    access.remember_link(request, response, game_id, [link, *access.links_held(request, game_id, referee)])
    return response


def viewer_of(request: HttpRequest, game_id: str, place: str) -> Viewer[Any]:
    referee = game_or_404(request, game_id)
    seat = next((seat for seat, known in access.places(referee).items() if known == place), None)
    if seat is None:
        raise Http404
    sharing = access.seats_sharing(request, game_id, referee, seat)
    return Viewer(game_id, referee, seat, sharing, request.GET.dict(), site_of(request))


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, game_id: str, place: str, slug: str = "") -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    if request.method != "POST":
        return _show(request, viewer, slug)
    return take_order(request, viewer, lambda now, refused: _show(request, now, slug, refused))


@require_GET
def replay(request: HttpRequest, game_id: str, place: str, slug: str = "") -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    readers = [None, viewer.seat] if viewer.hides_secrets else [viewer.seat, None]
    if viewer.hides_secrets and request.GET.get("as") == viewer.seat and not cover.is_held(request, viewer):
        return pass_screen(request, viewer)
    return show_replay(request, viewer.referee, slug, readers, LinkButton("Game", viewer.home), game_id)


def _show(request: HttpRequest, viewer: Viewer[Any], slug: str, refused: Refused | None = None) -> HttpResponse:
    tabs = tabs_of(viewer) + ([] if viewer.is_organiser else [OWN_SEAT]) + ([SUMMARY] if viewer.state.result else [])
    tab = next((tab for tab in tabs if tab.slug == slug), None) if slug else tabs[0]
    if not tab:  # tabs come and go with the game
        return see_other(viewer.home)
    return show_tab(request, viewer, tab, refused)


@require_POST
def take_phone(request: HttpRequest, game_id: str, place: str) -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    return cover.hold(request, _go_back(request, viewer), viewer)


@require_POST
def dismiss_news(request: HttpRequest, game_id: str, place: str) -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    response, seen = _go_back(request, viewer), whole_number(request.POST.get("_seen"))
    return response if seen is None else news.mark_seen(request, response, viewer, seen)


@require_POST
def switch_guide(request: HttpRequest, game_id: str, place: str) -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    return coach.remember(request, _go_back(request, viewer), viewer, hidden="hide" in request.POST)


def _go_back(request: HttpRequest, viewer: Viewer[Any]) -> HttpResponse:
    return see_other(own_page(viewer, request.POST.get("then", "")) or viewer.home)


@require_GET
def events(request: HttpRequest, game_id: str, place: str) -> StreamingHttpResponse:
    viewer = viewer_of(request, game_id, place)
    return event_stream(request, game_id, viewer.seat_view.seq, viewer.seat)


def event_stream(request: HttpRequest, game_id: str, seq: int, reader: str | None) -> StreamingHttpResponse:
    stream = site_of(request).live_updates.stream(game_id, seq, reader)
    return StreamingHttpResponse(stream, content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})
