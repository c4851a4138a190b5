"""The host's Seats page: each seat's link, who plays it, and the big screen."""

from typing import Any

import msgspec
import segno
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.safestring import mark_safe

from wartable.engine.refusals import WartableError
from wartable.engine.state import ORGANISER
from wartable.referee.naming import name_of
from wartable.referee.referee import Referee
from wartable.store.links import Link
from wartable.web import access
from wartable.web.forms import read_form
from wartable.web.pages import Context
from wartable.web.playing.bot_seats import doctrines_for, players_for
from wartable.web.responses import see_other
from wartable.web.seat_styles import seat_styles
from wartable.web.serving import network
from wartable.web.serving.site import game_or_404, site_of


def public_origin(request: HttpRequest) -> str | None:
    """Where other devices reach this server, if they can."""
    net, here = site_of(request).network, request.get_host()
    if request.is_secure():  # behind a proxy
        return f"https://{here}"
    if address := net.phone_address():
        return network.origin(address, net.port)
    return None if network.is_loopback(here.rpartition(":")[0] or here) else f"{request.scheme}://{here}"


def seats(request: HttpRequest, game_id: str) -> HttpResponse:
    access.require_host(request)
    referee, problem = game_or_404(request, game_id), None
    if request.method == "POST":
        try:
            _change(request, game_id, referee)
            return see_other(request.path)
        except WartableError as error:
            problem = error
    origin, places = public_origin(request), list(access.places(referee))
    links = sorted(referee.links.all(), key=lambda link: (len(link.seats), [*map(places.index, link.seats)]))
    cards = [_link_card(game_id, referee, link, origin) for link in links]
    context = {
        "name": name_of(referee.journal),
        "rules": referee.rules,
        "url": access.game_url(game_id),
        "seats": referee.seats,
        "seat_styles": seat_styles(referee.seats),
        "cards": [card for card in cards if card["link"].seats],
        "screens": [card for card in cards if not card["link"].seats],
        "address": site_of(request).network.phone_address(),
        "can_shut_out": site_of(request).network.can_shut_out_phones,
        "addresses": {} if request.is_secure() else network.lan_addresses(),
        "origin": origin,
        "proxied": request.is_secure(),
        "refused": problem,
    }
    return render(request, "wartable/seats.html", context, status=422 if problem else 200)


def _link_card(game_id: str, referee: Referee[Any], link: Link, origin: str | None) -> Context:
    path = access.join_url(game_id, link)
    card: Context = {"link": link, "path": path}
    if origin:
        code = segno.make(origin + path, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr")
        card |= {"url": origin + path, "code": mark_safe(code)}
    if len(link.seats) == 1 and link.seats != (ORGANISER,):
        players = players_for(referee.seat_view(None), link.seats[0])
        card["doctrines"] = doctrines_for(referee.seat_view(None), link.seats[0])
        card["players"] = [
            (label, msgspec.json.encode(order).decode(), now) for label, order, now in players if players[1:]
        ]
    return card


def _change(request: HttpRequest, game_id: str, referee: Referee[Any]) -> None:
    site, form = site_of(request), request.POST
    if "shut_out" in form:
        site.network.shut_out_phones()
    elif "address" in form:
        site.network.let_phones_join(str(form["address"]))
    elif "_order" in form:
        site.live_updates.publish(game_id, referee.submit(ORGANISER, read_form(form)))
    elif "screen" in form:
        referee.links.issue([])
    elif "share" in form:
        chosen = [seat for seat in referee.seats if seat in form.getlist("seat")]
        if len(chosen) < 2:
            raise WartableError("Choose at least two players to share a phone.")
        referee.links.issue(chosen)
    elif link := referee.links.find(str(form.get("hand_over") or form.get("replace", ""))):
        if len(link.seats) != 1:
            referee.links.revoke(link)
        elif "hand_over" in form:
            referee.hand_over(link.seats[0])
            site.notifier.book.remove(game_id, referee, lambda address: address.seat == link.seats[0])
        else:
            referee.links.reissue(link)
        site.live_updates.publish(game_id, None)
