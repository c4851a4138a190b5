"""The host's page for a game's notices."""

from typing import Any

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from wartable.engine.refusals import WartableError
from wartable.referee.naming import name_of
from wartable.referee.referee import Referee
from wartable.web import access
from wartable.web.hosting.seating import public_origin
from wartable.web.responses import see_other
from wartable.web.seat_styles import seat_styles
from wartable.web.serving.addresses import Address, service_name
from wartable.web.serving.site import game_or_404, site_of


def page(request: HttpRequest, game_id: str) -> HttpResponse:
    access.require_host(request)
    referee, notifier, problem = game_or_404(request, game_id), site_of(request).notifier, None
    if request.method == "POST":
        try:
            _change(request, game_id, referee)
            return see_other(access.game_url(game_id) + ("notices?tested" if "test" in request.POST else "notices"))
        except WartableError as error:
            problem = error
    context = {
        "name": name_of(referee.journal),
        "rules": referee.rules,
        "url": access.game_url(game_id),
        "seat_styles": seat_styles(referee.seats),
        "audiences": {"": "The whole table"} | {seat: f"{seat} alone" for seat in referee.seats},
        "addresses": [(each, each.key in notifier.failed) for each in notifier.book.of(game_id, referee)],
        "tested": "tested" in request.GET and not problem,
        "refused": problem,
    }
    return render(request, "wartable/notices.html", context, status=422 if problem else 200)


def _change(request: HttpRequest, game_id: str, referee: Referee[Any]) -> None:
    notifier, form = site_of(request).notifier, request.POST
    if "remove" in form:
        notifier.book.remove(game_id, referee, lambda address: address.key == form["remove"])
    elif "test" in form:
        for address in notifier.book.of(game_id, referee):
            if address.key == form["test"] and not notifier.deliver(
                address, referee, ["This is a test of its notices."]
            ):
                raise WartableError(f"{address.service} didn't take the notice. Check the address and the network.")
    else:
        url, seat = form.get("url", "").strip(), form.get("seat") or None
        if seat not in (None, *referee.seats):
            raise WartableError("Choose one of the game's players, or the whole table.")
        created, origin = referee.journal.header.created, public_origin(request)
        notifier.book.add(Address(url, service_name(url), seat, game_id, created, origin, heard=referee.seq))
        notifier.look_at(game_id)
