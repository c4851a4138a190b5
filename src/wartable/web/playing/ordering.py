"""Taking an order from a form. It posts to the page that it is on, so a refusal shows beside what was typed."""

from collections.abc import Callable
from functools import partial
from typing import Any
from urllib.parse import urlsplit

from django.http import HttpRequest, HttpResponse

from wartable.engine.refusals import Refused
from wartable.referee import orders
from wartable.referee.secrets_held import holds_secret
from wartable.web import access
from wartable.web.forms import read_form
from wartable.web.pages import pages_of
from wartable.web.playing import cover, kept_query
from wartable.web.playing.common_tabs import whole_number
from wartable.web.playing.drawing import is_next
from wartable.web.responses import see_other
from wartable.web.serving.site import site_of
from wartable.web.viewer import Viewer


def take_order(
    request: HttpRequest, viewer: Viewer[Any], show_refusal: Callable[[Viewer[Any], Refused], HttpResponse]
) -> HttpResponse:
    """Every page in the seat's frame takes orders, since the frame has buttons and dice."""
    try:
        return kept_query.drop_on_leaving(request, _give_order(request, viewer))
    except Refused as refused:
        now = Viewer(viewer.game_id, viewer.referee, viewer.seat, viewer.sharing, request.GET.dict(), viewer.site)
        return show_refusal(now, refused)


def _give_order(request: HttpRequest, viewer: Viewer[Any]) -> HttpResponse:
    order = read_form(request.POST)
    then = str(order.pop("_then", ""))
    seat = _giver(viewer, order)
    key = f"{request.POST['_nonce']} {order}" if "_nonce" in request.POST else None
    seen = whole_number(request.POST.get("_seq"))
    vet = partial(pages_of(viewer.rules.id).vetted, site_of(request))
    seq = viewer.referee.submit(seat, order, key=key, seen=seen, from_text=True, vet=vet)
    site_of(request).live_updates.publish(viewer.game_id, seq)

    then = own_page(viewer, then) or request.get_full_path()
    if len(viewer.sharing) == 1:
        return see_other(then)
    after = Viewer(viewer.game_id, viewer.referee, viewer.seat, viewer.sharing, viewer.query)
    if next_seat := next((each for each in after.sharing if is_next(after, each)), None):  # on the same tab
        tab = urlsplit(then).path.rpartition("/")[2]
        return see_other(access.seat_url(viewer.game_id, viewer.referee, next_seat) + tab)
    entered_secret = seat == viewer.seat and holds_secret(after.seat_view) and not holds_secret(viewer.seat_view)
    return cover.hold(request, see_other(then), after) if entered_secret else see_other(then)


def own_page(viewer: Viewer[Any], url: str) -> str:
    return url if url.startswith(viewer.home) and url.isprintable() else ""


def _giver(viewer: Viewer[Any], order: dict[str, Any]) -> str:
    """A shared phone enters or retypes a roll as the player whose roll it is."""
    seats = []
    if order.get("type") == orders.Roll.type_name():
        seats = [each.call.seat for each in viewer.rolls if order.get("asked") in (None, each.asked)]
    elif order.get("type") == orders.RetypeRoll.type_name():
        seats = [entry.seat for entry in viewer.retypes if order.get("asked") == entry.seq]
    return next((seat for seat in seats if seat in viewer.sharing), viewer.seat)
