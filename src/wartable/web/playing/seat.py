"""A seat's pages. A form posts to the page that it is on, so a refusal shows beside what was typed."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from wartable.engine.refusals import Refused
from wartable.referee import orders
from wartable.referee.retyping import typed_totals
from wartable.referee.secrets_held import holds_secret
from wartable.referee.spreadsheets import sheet_names
from wartable.store.rows import Entry
from wartable.web import access
from wartable.web.errors import Unauthorized
from wartable.web.forms import read_form
from wartable.web.guide import coach
from wartable.web.pages import Context, Tab, pages_of
from wartable.web.playing import bot_seats, cover, kept_query, news, rematch_offer, unread
from wartable.web.playing.common_tabs import LOG, ORGANISE, OWN_SEAT, whole_number
from wartable.web.playing.replay import show_replay
from wartable.web.playing.summary import SUMMARY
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
    if request.method != "POST":
        return _show(request, viewer, slug)
    return take_order(request, viewer, lambda now, refused: _show(request, now, slug, refused))


def take_order(
    request: HttpRequest, viewer: Viewer[Any], show_refusal: Callable[[Viewer[Any], Refused], HttpResponse]
) -> HttpResponse:
    """Every page in the seat's frame takes orders, since the frame has buttons and dice."""
    try:
        return kept_query.drop_on_leaving(request, _give_order(request, viewer))
    except Refused as refused:
        now = Viewer(viewer.game_id, viewer.referee, viewer.seat, viewer.sharing, request.GET.dict(), viewer.site)
        return show_refusal(now, refused)


@require_GET
def replay(request: HttpRequest, game_id: str, place: str, slug: str = "") -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    readers = [None, viewer.seat] if viewer.hides_secrets else [viewer.seat, None]
    if viewer.hides_secrets and request.GET.get("as") == viewer.seat and not cover.is_held(request, viewer):
        return pass_screen(request, viewer)
    return show_replay(request, viewer.referee, slug, readers, LinkButton("Game", viewer.home), game_id)


def _give_order(request: HttpRequest, viewer: Viewer[Any]) -> HttpResponse:
    order = read_form(request.POST)
    then = str(order.pop("_then", ""))
    seat = _giver(viewer, order)
    key = f"{request.POST['_nonce']} {order}" if "_nonce" in request.POST else None
    seen = whole_number(request.POST.get("_seq"))
    vet = partial(pages_of(viewer.rules.id).vetted, site_of(request))
    seq = viewer.referee.submit(seat, order, key=key, seen=seen, from_text=True, vet=vet)
    site_of(request).live_updates.publish(viewer.game_id, seq)

    then = _own_page(viewer, then) or request.get_full_path()
    if len(viewer.sharing) == 1:
        return see_other(then)
    after = Viewer(viewer.game_id, viewer.referee, viewer.seat, viewer.sharing, viewer.query)
    if next_seat := next((each for each in after.sharing if _is_next(after, each)), None):  # on the same tab
        tab = urlsplit(then).path.rpartition("/")[2]
        return see_other(access.seat_url(viewer.game_id, viewer.referee, next_seat) + tab)
    entered_secret = seat == viewer.seat and holds_secret(after.seat_view) and not holds_secret(viewer.seat_view)
    return cover.hold(request, see_other(then), after) if entered_secret else see_other(then)


def _own_page(viewer: Viewer[Any], url: str) -> str:
    return url if url.startswith(viewer.home) and url.isprintable() else ""


def _giver(viewer: Viewer[Any], order: dict[str, Any]) -> str:
    """A shared phone enters or retypes a roll as the player whose roll it is."""
    seats = []
    if order.get("type") == orders.Roll.type_name():
        seats = [each.call.seat for each in viewer.rolls if order.get("asked") in (None, each.asked)]
    elif order.get("type") == orders.RetypeRoll.type_name():
        seats = [entry.seat for entry in viewer.retypes if order.get("asked") == entry.seq]
    return next((seat for seat in seats if seat in viewer.sharing), viewer.seat)


def frame(viewer: Viewer[Any]) -> Context:
    others = [seat for seat in viewer.sharing if seat != viewer.seat]
    return {
        "viewer": viewer,
        "rules": viewer.rules,
        "seat_styles": viewer.seat_styles,
        "stylesheets": pages_of(viewer.rules.id).stylesheets,
        "handovers": [(seat, access.seat_url(viewer.game_id, viewer.referee, seat)) for seat in others],
    }


def tabs_of(viewer: Viewer[Any]) -> list[Tab]:
    return [*([ORGANISE] if viewer.is_organiser else []), *pages_of(viewer.rules.id).tabs(viewer), LOG]


def _show(request: HttpRequest, viewer: Viewer[Any], slug: str, refused: Refused | None = None) -> HttpResponse:
    tabs = tabs_of(viewer) + ([] if viewer.is_organiser else [OWN_SEAT]) + ([SUMMARY] if viewer.state.result else [])
    tab = next((tab for tab in tabs if tab.slug == slug), None) if slug else tabs[0]
    if not tab:  # tabs come and go with the game
        return see_other(viewer.home)
    return show_tab(request, viewer, tab, refused)


def of_request(request: HttpRequest, viewer: Viewer[Any], tab: Tab, refused: Refused | None) -> Context:
    """What the frame shows that depends on the device and its request."""
    return {
        "refused": refused,
        "is_host": access.is_host(request),
        "news": {} if tab is SUMMARY or (tab.public and len(viewer.sharing) > 1) else news.news(request, viewer),
        "rematch": rematch_offer.offer(request, viewer.game_id, viewer.referee, viewer.sharing),
        "csrf_token": get_token(request),
        "unread": unread.count(request, viewer),
        **coach.context(request, viewer, tabs_of(viewer), tab),
    }


def draw_tab(request: HttpRequest, tab: Tab, given: Context, viewer: Viewer[Any]) -> str:
    return render_to_string(tab.template, _context(viewer, tab) | given | tab.context(viewer), request)


def show_tab(request: HttpRequest, viewer: Viewer[Any], tab: Tab, refused: Refused | None = None) -> HttpResponse:
    if tab.keeps:
        viewer.query = kept_query.restored(request, viewer)
    given = of_request(request, viewer, tab, refused)
    draw = partial(draw_tab, request, tab, given)
    drawn = draw(viewer)
    response = HttpResponse(drawn, status=422 if refused else 200)
    if viewer.hides_secrets:
        if not cover.shows_secret(viewer, tab, drawn, draw):
            cover.put_down(request, response, viewer)
        elif cover.is_held(request, viewer):
            cover.hold(request, response, viewer)
        else:
            return pass_screen(request, viewer)
    kept_query.keep(request, response, viewer, tab)
    return response if given["news"] else news.mark_seen(request, response, viewer, viewer.seat_view.seq)


def _context(viewer: Viewer[Any], tab: Tab) -> Context:
    pages = pages_of(viewer.rules.id)
    context = frame(viewer)
    steps = [] if viewer.seat_view.call else list(pages.next_steps(viewer))
    steps += [
        LinkButton(f"Pass to {seat}", url + tab.slug) for seat, url in context["handovers"] if _is_next(viewer, seat)
    ][:1]
    if viewer.state.result:
        steps = [LinkButton(SUMMARY.title, viewer.url(SUMMARY.slug))]
    undoable = viewer.referee.undoable(viewer.seat)
    if undoable and viewer.hides_secrets:
        undoable = "the last order"
    warning = f"Take back {undoable}?" if viewer.is_organiser else ""
    return context | {
        "tabs": tabs_of(viewer),
        "tab": tab,
        "latest_attacks": viewer.attacks,
        "attack_terms": pages.terms,
        "calling": pages.calling(viewer),
        "tally": pages.tally(viewer),
        "has_miniatures": any(pages.miniatures(viewer.state)),
        "has_spreadsheets": bool(sheet_names(viewer.rules.id)),
        "follow_up_rolls": pages.follow_up_rolls,
        "toast": pages.toast(viewer),
        "steps": [
            step
            for step in steps
            if not (isinstance(step, LinkButton) and step.url.partition("?")[0] == viewer.url(tab.slug))
        ],
        "undo": undoable and viewer.button(orders.Undo(), f"Undo: {undoable}", confirm=warning),
        "undo_answers": _undo_answers(viewer),
        "retypes": [_retype_button(viewer, entry) for entry in viewer.retypes],
        **bot_seats.banners(viewer, tab.slug),
    }


def _retype_button(viewer: Viewer[Any], typed: Entry) -> OrderButton:
    whose = "my" if typed.seat == viewer.seat else f"{typed.seat}'s"
    return viewer.button(orders.RetypeRoll(typed.seq), f"Retype {whose} last roll ({typed_totals(typed)})")


def _is_next(viewer: Viewer[Any], seat: str) -> bool:
    """Should the phone go to this seat? A roll that can be typed in on this page needs no passing."""
    seat_view = viewer.seat_view
    return seat in seat_view.waiting and seat not in seat_view.bots and not (viewer.is_waited_for or viewer.rolls)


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


def pass_screen(request: HttpRequest, viewer: Viewer[Any]) -> HttpResponse:
    """Shown between two players of one phone. It is made from what a spectator sees."""
    public = {
        "then": request.get_full_path(),
        "seat_view": viewer.referee.seat_view(None),
        "told": viewer.referee.log(None, at_least=1)[-4:],
    }
    return cover.put_down(request, render(request, "wartable/pass.html", frame(viewer) | public), viewer)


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
    return see_other(_own_page(viewer, request.POST.get("then", "")) or viewer.home)


@require_GET
def events(request: HttpRequest, game_id: str, place: str) -> StreamingHttpResponse:
    viewer = viewer_of(request, game_id, place)
    return event_stream(request, game_id, viewer.seat_view.seq, viewer.seat)


def event_stream(request: HttpRequest, game_id: str, seq: int, reader: str | None) -> StreamingHttpResponse:
    stream = site_of(request).live_updates.stream(game_id, seq, reader)
    return StreamingHttpResponse(stream, content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})
