"""A seat's pages. A form posts to the page that it is on, so a refusal shows beside what was typed."""

from typing import Any
from urllib.parse import quote, urlsplit

from django.http import Http404, HttpRequest, HttpResponse, HttpResponseRedirect, StreamingHttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods, require_POST

from wartable.engine.refusals import Refused
from wartable.referee import orders
from wartable.web import access
from wartable.web.errors import Unwelcome
from wartable.web.forms import read_form
from wartable.web.pages import Context, pages_of
from wartable.web.playing import minding, news
from wartable.web.playing.common_tabs import LOG, ORGANISE, OWN_SEAT, whole_number
from wartable.web.playing.replay import show_replay
from wartable.web.serving.site import game_or_404, site_of
from wartable.web.visit import Offer, Visit, Way


def see_other(url: str) -> HttpResponse:
    return HttpResponseRedirect(url, status=303)


@require_GET
def join(request: HttpRequest, game_id: str, token: str) -> HttpResponse:
    referee = game_or_404(request, game_id)
    link = referee.links.find(token)
    if not link:
        raise Unwelcome("This link has been replaced, or is incomplete. Ask the host for your code.")
    seat = access.seat_to_open(referee, link)
    response = see_other(access.seat_url(game_id, referee, seat) if seat else access.watch_url(game_id))
    access.remember_link(request, response, game_id, [link, *access.links_held(request, game_id, referee)])
    return response


def visit_of(request: HttpRequest, game_id: str, place: str) -> Visit[Any]:
    referee = game_or_404(request, game_id)
    seat = next((seat for seat, known in access.places(referee).items() if known == place), None)
    if seat is None:
        raise Http404
    sharing = access.seats_sharing(request, game_id, referee, seat)
    return Visit(game_id, referee, seat, sharing, request.GET.dict(), site_of(request))


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, game_id: str, place: str, slug: str = "") -> HttpResponse:
    visit = visit_of(request, game_id, place)
    public = any(tab.public and tab.slug == slug for tab in pages_of(visit.rules.id).tabs(visit))
    if not public and _is_covered(request, visit, place):
        return _pass_screen(request, visit, slug)
    if request.method != "POST":
        return _show(request, visit, slug)
    if (seen := whole_number(request.POST.get("_seen"))) is not None:
        return news.mark_seen(request, see_other(request.get_full_path()), visit, seen)
    try:
        return _give_order(request, visit)
    except Refused as refused:
        return _show(request, visit_of(request, game_id, place), slug, refused)


def _is_covered(request: HttpRequest, visit: Visit[Any], place: str) -> bool:
    """Is this a shared phone, which the seat's player has yet to take?"""
    holder = request.COOKIES.get(access.cookie_name("holder", visit.game_id))
    return len(visit.sharing) > 1 and visit.rules.has_secrets and holder != place


@require_GET
def replay(request: HttpRequest, game_id: str, place: str, slug: str = "") -> HttpResponse:
    visit = visit_of(request, game_id, place)
    if _is_covered(request, visit, place):
        return see_other(visit.home)
    return show_replay(request, visit.referee, slug, [visit.seat, None], Way("Game", visit.home), game_id)


def _give_order(request: HttpRequest, visit: Visit[Any]) -> HttpResponse:
    order = read_form(request.POST)
    then = str(order.pop("_then", ""))
    call = visit.outlook.call
    seat = call.seat if order.get("type") == "roll" and call and call.seat in visit.sharing else visit.seat
    key = f"{request.POST['_nonce']} {order}" if "_nonce" in request.POST else None
    seq = visit.referee.submit(seat, order, key=key, seq=whole_number(request.POST.get("_seq")), from_text=True)
    site_of(request).herald.tell(visit.game_id, seq)

    if not (then.startswith(visit.home) and then.isprintable()):
        then = request.get_full_path()
    after = visit.referee.outlook(None)
    next_holders = [seat for seat in visit.sharing if seat in after.waiting and seat not in after.bots]
    if next_holders and visit.seat not in next_holders and not after.call:  # the same tab, for the next player
        tab = urlsplit(then).path.rpartition("/")[2]
        return see_other(access.seat_url(visit.game_id, visit.referee, next_holders[0]) + tab)
    return see_other(then)


def _frame(visit: Visit[Any]) -> Context:
    others = [seat for seat in visit.sharing if seat != visit.seat]
    return {
        "visit": visit,
        "rules": visit.rules,
        "liveries": visit.liveries,
        "stylesheets": pages_of(visit.rules.id).stylesheets,
        "handovers": [(seat, access.seat_url(visit.game_id, visit.referee, seat)) for seat in others],
    }


def _show(request: HttpRequest, visit: Visit[Any], slug: str, refused: Refused | None = None) -> HttpResponse:
    pages = pages_of(visit.rules.id)
    tabs = [*([ORGANISE] if visit.is_organiser else []), *pages.tabs(visit), LOG]
    unlisted = [] if visit.is_organiser else [OWN_SEAT]
    tab = next((tab for tab in tabs + unlisted if tab.slug == slug), None) if slug else tabs[0]
    if not tab:  # tabs come and go with the game
        return see_other(visit.home)
    context = _frame(visit)
    steps = [] if visit.outlook.call else list(pages.next_steps(visit))
    steps += [Way(f"Pass to {seat}", url + tab.slug) for seat, url in context["handovers"] if _is_next(visit, seat)][:1]
    undoable = visit.referee.undoable(visit.seat)
    if undoable and tab.public:
        undoable = "the last order"
    warning = f"Take back {undoable}?" if visit.is_organiser else ""
    context |= {
        "tabs": tabs,
        "tab": tab,
        "calling": pages.calling(visit),
        "tally": pages.tally(visit),
        "steps": [
            step for step in steps if not (isinstance(step, Way) and step.url.partition("?")[0] == visit.url(tab.slug))
        ],
        "undo": undoable and visit.offer(orders.Undo(), f"Undo: {undoable}", confirm=warning),
        "undo_answers": _undo_answers(visit),
        "refused": refused,
        "is_host": access.is_host(request),
        "news": {} if tab.public and len(visit.sharing) > 1 else news.news(request, visit),
        **minding.banners(visit, tab.slug),
    }
    response = render(request, tab.template, context | tab.context(visit), status=422 if refused else 200)
    return response if context["news"] else news.mark_seen(request, response, visit, visit.outlook.seq)


def _is_next(visit: Visit[Any], seat: str) -> bool:
    outlook = visit.outlook
    return seat in outlook.waiting and seat not in outlook.bots and not visit.is_waited_for and not outlook.call


def _undo_answers(visit: Visit[Any]) -> list[Offer]:
    asked = visit.outlook.undo_request
    if not asked:
        return []
    yes, no = (orders.AnswerUndo(agree, asked.before) for agree in (True, False))
    if visit.is_organiser:
        return [visit.offer(orders.Rewind(asked.before), "Allow it"), visit.offer(no, "Decline")]
    if visit.seat in asked.unanswered:
        return [visit.offer(yes, "Agree"), visit.offer(no, "Decline")]
    return [visit.offer(no, "Withdraw my request")] if visit.seat == asked.seat else []


def _pass_screen(request: HttpRequest, visit: Visit[Any], slug: str) -> HttpResponse:
    """Shown between two players of one phone. It is made from what a spectator sees."""
    public = {"slug": slug, "outlook": visit.referee.outlook(None), "told": visit.referee.log(None, at_least=1)[-4:]}
    response = render(request, "wartable/pass.html", _frame(visit) | public)
    response.delete_cookie(access.cookie_name("holder", visit.game_id), samesite="Lax")
    return response


@require_POST
def take_phone(request: HttpRequest, game_id: str, place: str) -> HttpResponse:
    response = see_other(visit_of(request, game_id, place).url(quote(str(request.POST.get("slug", "")), safe="")))
    access.set_cookie(request, response, access.cookie_name("holder", game_id), place)
    return response


@require_GET
def events(request: HttpRequest, game_id: str, place: str) -> StreamingHttpResponse:
    return event_stream(request, game_id, visit_of(request, game_id, place).outlook.seq)


def event_stream(request: HttpRequest, game_id: str, seq: int) -> StreamingHttpResponse:
    stream = site_of(request).herald.stream(game_id, seq)
    return StreamingHttpResponse(stream, content_type="text/event-stream", headers={"X-Accel-Buffering": "no"})
