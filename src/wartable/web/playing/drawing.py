"""Drawing a tab in a seat's frame: its top bar, banners and buttons, or the cover of a shared phone."""

from functools import partial
from typing import Any

from django.http import HttpRequest, HttpResponse
from django.middleware.csrf import get_token
from django.shortcuts import render
from django.template.loader import render_to_string

from wartable.engine.refusals import Refused
from wartable.referee import orders
from wartable.referee.retyping import typed_totals
from wartable.referee.spreadsheets import sheet_names
from wartable.store.rows import Entry
from wartable.web import access
from wartable.web.guide import coach
from wartable.web.pages import Context, Tab, pages_of
from wartable.web.playing import bot_seats, cover, kept_query, news, rematch_offer, unread
from wartable.web.playing.common_tabs import LOG, ORGANISE
from wartable.web.playing.summary import SUMMARY
from wartable.web.viewer import LinkButton, OrderButton, Viewer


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


def request_context(request: HttpRequest, viewer: Viewer[Any], tab: Tab, refused: Refused | None) -> Context:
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
    given = request_context(request, viewer, tab, refused)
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
        LinkButton(f"Pass to {seat}", url + tab.slug) for seat, url in context["handovers"] if is_next(viewer, seat)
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


def is_next(viewer: Viewer[Any], seat: str) -> bool:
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
