"""A seat's pages. A form posts to the page that it is on, so a refusal shows beside what was typed."""

from functools import partial
from typing import Any
from urllib.parse import quote, urlsplit

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from wartable.engine.refusals import Refused
from wartable.referee import orders
from wartable.web import access
from wartable.web.errors import Unauthorized
from wartable.web.forms import read_form
from wartable.web.pages import Context, pages_of
from wartable.web.playing import bot_seats, news
from wartable.web.playing.common_tabs import LOG, ORGANISE, OWN_SEAT, whole_number
from wartable.web.playing.replay import show_replay
from wartable.web.serving.site import game_or_404, site_of
from wartable.web.viewer import LinkButton, OrderButton, Viewer


def see_other(url: str) -> HttpResponse:
    return HttpResponseRedirect(url, status=303)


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
    public = any(tab.public and tab.slug == slug for tab in pages_of(viewer.rules.id).tabs(viewer))
    if not public and _is_covered(request, viewer, place):
        return _pass_screen(request, viewer, slug)
    if request.method != "POST":
        return _show(request, viewer, slug)
    if (seen := whole_number(request.POST.get("_seen"))) is not None:
        return news.mark_seen(request, see_other(request.get_full_path()), viewer, seen)
    try:
        return _give_order(request, viewer)
    except Refused as refused:
        return _show(request, viewer_of(request, game_id, place), slug, refused)


def _is_covered(request: HttpRequest, viewer: Viewer[Any], place: str) -> bool:
    """Is this a shared phone, which the seat's player has yet to take?"""
    holder = request.COOKIES.get(access.cookie_name("holder", viewer.game_id))
    return len(viewer.sharing) > 1 and viewer.rules.has_secrets and holder != place


@require_GET
def replay(request: HttpRequest, game_id: str, place: str, slug: str = "") -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    if _is_covered(request, viewer, place):
        return see_other(viewer.home)
    return show_replay(request, viewer.referee, slug, [viewer.seat, None], LinkButton("Game", viewer.home), game_id)


def _give_order(request: HttpRequest, viewer: Viewer[Any]) -> HttpResponse:
    order = read_form(request.POST)
    then = str(order.pop("_then", ""))
    seat = _roller(viewer, order) if order.get("type") == "roll" else viewer.seat
    key = f"{request.POST['_nonce']} {order}" if "_nonce" in request.POST else None
    vet = partial(pages_of(viewer.rules.id).vetted, site_of(request))
    seq = viewer.referee.submit(seat, order, key=key, from_text=True, vet=vet)
    site_of(request).live_updates.publish(viewer.game_id, seq)

    if not (then.startswith(viewer.home) and then.isprintable()):
        then = request.get_full_path()
    after = viewer.referee.seat_view(None)
    next_holders = [seat for seat in viewer.sharing if seat in after.waiting and seat not in after.bots]
    if next_holders and viewer.seat not in next_holders and not after.call:  # the same tab, for the next player
        tab = urlsplit(then).path.rpartition("/")[2]
        return see_other(access.seat_url(viewer.game_id, viewer.referee, next_holders[0]) + tab)
    return see_other(then)


def _roller(viewer: Viewer[Any], order: dict[str, Any]) -> str:
    """A shared phone enters a roll as the player whose roll it is."""
    seats = (each.call.seat for each in viewer.rolls if order.get("asked") in (None, each.asked))
    return next((seat for seat in seats if seat in viewer.sharing), viewer.seat)


def _frame(viewer: Viewer[Any]) -> Context:
    others = [seat for seat in viewer.sharing if seat != viewer.seat]
    return {
        "viewer": viewer,
        "rules": viewer.rules,
        "seat_styles": viewer.seat_styles,
        "stylesheets": pages_of(viewer.rules.id).stylesheets,
        "handovers": [(seat, access.seat_url(viewer.game_id, viewer.referee, seat)) for seat in others],
    }


def _show(request: HttpRequest, viewer: Viewer[Any], slug: str, refused: Refused | None = None) -> HttpResponse:
    pages = pages_of(viewer.rules.id)
    tabs = [*([ORGANISE] if viewer.is_organiser else []), *pages.tabs(viewer), LOG]
    unlisted = [] if viewer.is_organiser else [OWN_SEAT]
    tab = next((tab for tab in tabs + unlisted if tab.slug == slug), None) if slug else tabs[0]
    if not tab:  # tabs come and go with the game
        return see_other(viewer.home)
    context = _frame(viewer)
    steps = [] if viewer.seat_view.call else list(pages.next_steps(viewer))
    steps += [
        LinkButton(f"Pass to {seat}", url + tab.slug) for seat, url in context["handovers"] if _is_next(viewer, seat)
    ][:1]
    undoable = viewer.referee.undoable(viewer.seat)
    if undoable and tab.public:
        undoable = "the last order"
    warning = f"Take back {undoable}?" if viewer.is_organiser else ""
    context |= {
        "tabs": tabs,
        "tab": tab,
        "calling": pages.calling(viewer),
        "tally": pages.tally(viewer),
        "steps": [
            step
            for step in steps
            if not (isinstance(step, LinkButton) and step.url.partition("?")[0] == viewer.url(tab.slug))
        ],
        "undo": undoable and viewer.button(orders.Undo(), f"Undo: {undoable}", confirm=warning),
        "undo_answers": _undo_answers(viewer),
        "refused": refused,
        "is_host": access.is_host(request),
        "news": {} if tab.public and len(viewer.sharing) > 1 else news.news(request, viewer),
        **bot_seats.banners(viewer, tab.slug),
    }
    response = render(request, tab.template, context | tab.context(viewer), status=422 if refused else 200)
    return response if context["news"] else news.mark_seen(request, response, viewer, viewer.seat_view.seq)


def _is_next(viewer: Viewer[Any], seat: str) -> bool:
    seat_view = viewer.seat_view
    return seat in seat_view.waiting and seat not in seat_view.bots and not viewer.is_waited_for and not seat_view.call


def _undo_answers(viewer: Viewer[Any]) -> list[OrderButton]:
    asked = viewer.seat_view.undo_request
    if not asked:
        return []
    yes, no = (orders.AnswerUndo(agree, asked.before) for agree in (True, False))
    if viewer.is_organiser:
        return [viewer.button(orders.Rewind(asked.before), "Allow it"), viewer.button(no, "Decline")]
    if viewer.seat in asked.unanswered:
        return [viewer.button(yes, "Agree"), viewer.button(no, "Decline")]
    return [viewer.button(no, "Withdraw my request")] if viewer.seat == asked.seat else []


def _pass_screen(request: HttpRequest, viewer: Viewer[Any], slug: str) -> HttpResponse:
    """Shown between two players of one phone. It is made from what a spectator sees."""
    public = {
        "slug": slug,
        "seat_view": viewer.referee.seat_view(None),
        "told": viewer.referee.log(None, at_least=1)[-4:],
    }
    response = render(request, "wartable/pass.html", _frame(viewer) | public)
    response.delete_cookie(access.cookie_name("holder", viewer.game_id), samesite="Lax")
    return response


@require_POST
def take_phone(request: HttpRequest, game_id: str, place: str) -> HttpResponse:
    response = see_other(viewer_of(request, game_id, place).url(quote(str(request.POST.get("slug", "")), safe="")))
    access.set_cookie(request, response, access.cookie_name("holder", game_id), place)
    return response


@require_GET
def events(request: HttpRequest, game_id: str, place: str) -> StreamingHttpResponse:
    return event_stream(request, game_id, viewer_of(request, game_id, place).seat_view.seq)


def event_stream(request: HttpRequest, game_id: str, seq: int) -> StreamingHttpResponse:
    stream = site_of(request).live_updates.stream(game_id, seq)
    return StreamingHttpResponse(stream, content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})
