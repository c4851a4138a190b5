"""The JSON API."""

from collections.abc import Callable
from functools import partial, wraps
from typing import Any

import msgspec
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.views.decorators.csrf import csrf_exempt
from msgspec import to_builtins
from msgspec.structs import asdict

from wartable.engine.parsing import parse
from wartable.engine.refusals import Malformed, Refused
from wartable.referee.bot_driver import BotDriver
from wartable.referee.referee import Referee, Stale
from wartable.web.access import bearer_token, seat_to_open
from wartable.web.api_bodies import Accepted, Choices, Error, LogLine, Remark, Shown, Submission, Suggested
from wartable.web.errors import Unauthorized
from wartable.web.pages import pages_of
from wartable.web.serving.site import game_or_404, site_of

Endpoint = Callable[[HttpRequest, str, Referee[Any], str | None], object]


def _seat(request: HttpRequest, game_id: str) -> tuple[Referee[Any], str | None]:
    """A link that holds several seats acts for the one in `?seat=`, else for the first that is waited for."""
    if not (token := bearer_token(request)):
        raise Unauthorized("Send a seat's token, as Authorization: Bearer TOKEN.")
    referee = game_or_404(request, game_id)
    link = referee.links.find(token)
    if not link:
        raise Unauthorized("That token is not one of this game's.")
    seat = request.GET.get("seat") or seat_to_open(referee, link)
    if seat is not None and seat not in link.seats:
        raise Unauthorized("That token doesn't hold that seat.")
    return referee, seat


def _player(seat: str | None) -> str:
    if seat is None:
        raise Unauthorized("That token is a spectator's, and holds no seat.")
    return seat


def endpoint(*methods: str) -> Callable[[Endpoint], Callable[..., HttpResponse]]:
    def decorate(answer: Endpoint) -> Callable[..., HttpResponse]:
        @csrf_exempt  # it takes no cookies
        @wraps(answer)
        def view(request: HttpRequest, game_id: str) -> HttpResponse:
            referee, seat = _seat(request, game_id)
            if request.method not in methods:
                allowed = ", ".join(methods)
                return JsonResponse(
                    to_builtins(Error(f"This route takes {allowed}.")), status=405, headers={"Allow": allowed}
                )
            try:
                return JsonResponse(to_builtins(answer(request, game_id, referee, seat)), safe=False)
            except Refused as refused:
                status = 409 if isinstance(refused, Stale) else 400 if isinstance(refused, Malformed) else 422
                return JsonResponse(to_builtins(Error(str(refused), refused.rule)), status=status)

        return view

    return decorate


@endpoint("GET")
def show(request: HttpRequest, game_id: str, referee: Referee[Any], seat: str | None) -> Shown:
    return msgspec.convert(referee.seat_view(seat).shown(), Shown)


@endpoint("GET")
def log(request: HttpRequest, game_id: str, referee: Referee[Any], seat: str | None) -> list[LogLine]:
    return [LogLine(**line) for line in referee.log(seat)]


@endpoint("GET")
def talk(request: HttpRequest, game_id: str, referee: Referee[Any], seat: str | None) -> list[Remark]:
    return [Remark(**remark) for remark in referee.talk(seat)]


@endpoint("GET")
def suggestion(request: HttpRequest, game_id: str, referee: Referee[Any], seat: str | None) -> Suggested:
    return Suggested(**asdict(BotDriver(referee, site_of(request).bot_pool.think).suggest(_player(seat))))


@endpoint("GET", "POST")
def orders(request: HttpRequest, game_id: str, referee: Referee[Any], seat: str | None) -> Choices | Accepted:
    if request.method == "GET":
        return Choices(**referee.seat_view(seat).offered())
    try:
        body = msgspec.json.decode(request.body)
    except (msgspec.DecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Malformed(f"The request is not JSON that can be read: {error}.", "referee.orders") from None
    sent = parse(body, Submission, "The request", "referee.orders")
    vet = partial(pages_of(referee.rules.id).vetted, site_of(request))
    seq = referee.submit(_player(seat), sent.order, key=sent.key, seq=sent.seq, vet=vet)
    site_of(request).live_updates.publish(game_id, seq)
    return Accepted(seq)
