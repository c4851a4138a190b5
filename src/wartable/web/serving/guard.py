"""What every request for a page or the API passes first, and what becomes of its errors."""

import re
from collections.abc import Callable
from contextlib import suppress
from typing import cast

from django.core.handlers.asgi import ASGIRequest
from django.http import HttpRequest, HttpResponse

from wartable.engine.refusals import WartableError
from wartable.store.links import same_token
from wartable.store.rows import StoreError
from wartable.web import access
from wartable.web.errors import Unauthorized, trouble
from wartable.web.serving.site import site_of
from wartable.web.serving.verifier import BeingVerified

MAX_GUEST_FIELDS = 30_000  # in a form from anybody but the host
OF_A_GAME = re.compile(r"/(?:api/games|games|join)/([^/]+)")
FOR_ORDERS = re.compile(r"/api/games/[^/]+/orders|/games/[^/]+/(?:\d+|organiser)/(?!take$|seen$|rematch$).*")


def _game_named(request: HttpRequest) -> str | None:
    named = OF_A_GAME.match(request.path)
    return named[1] if named else None


def _has_a_token(request: HttpRequest, game_id: str | None) -> bool:
    """The host's, or one of this game's, wherever a route might look for it."""
    data_folder, last_part = site_of(request).data_folder, request.path.rpartition("/")[2]
    if access.is_host(request) or same_token(last_part, data_folder.host_token):
        return True
    if game_id is None or not (referee := data_folder.game(game_id)):
        return False
    shown = [last_part, access.bearer_token(request), *access.tokens_in(request.COOKIES, game_id)]
    return any(same_token(token, link.token) for link in referee.links.all() for token in shown)


def _has_any_seat(request: HttpRequest) -> bool:
    for game_id in access.games_held(request):
        with suppress(WartableError):
            if _has_a_token(request, game_id):
                return True
    return False


def _is_let_in(request: HttpRequest) -> bool:
    if _has_a_token(request, _game_named(request)):
        return True
    return site_of(request).rate_limiter.allows(request.META.get("REMOTE_ADDR", "")) or _has_any_seat(request)


def _is_an_order_to_the_archive(request: HttpRequest) -> bool:
    if request.method != "POST" or not FOR_ORDERS.fullmatch(request.path) or not (game_id := _game_named(request)):
        return False
    return site_of(request).data_folder.is_archived(game_id) and _has_a_token(request, game_id)


def _has_too_many_fields(request: HttpRequest) -> bool:
    """Counted before it is parsed. Django bounds a multipart form's fields as it parses them."""
    is_form = request.content_type == "application/x-www-form-urlencoded"
    return is_form and not access.is_host(request) and request.body.count(b"&") >= MAX_GUEST_FIELDS


def _out_of_reach(request: HttpRequest, error: WartableError) -> HttpResponse:
    game_id, offer = _game_named(request), {}
    if game_id and isinstance(error, StoreError) and not isinstance(error, BeingVerified) and access.is_host(request):
        offer = {"backups": f"{access.game_url(game_id)}backups"}
    title = "This game can't be reached" if game_id else "That can't be done now"
    return trouble(request, 503, title, site_of(request).data_folder.without_path(error), **offer)


class Guard:
    def __init__(self, respond: Callable[[HttpRequest], HttpResponse]) -> None:
        self.respond = respond

    def __call__(self, request: HttpRequest) -> HttpResponse:
        try:
            is_let_in = _is_let_in(request)
            if _is_an_order_to_the_archive(request):
                message = "An archived game takes no orders. The host can take it out of the archive, under Manage."
                return trouble(request, 403, "This game is archived", message)
        except WartableError as error:
            return _out_of_reach(request, error)
        if not is_let_in:
            message = "There have been too many requests without a valid link from here. Wait a little, or open yours."
            response = trouble(request, 429, "Too many requests", message)
            response["Retry-After"] = "1"
            return response
        if limit := cast(ASGIRequest, request).scope["broken_limit"]:
            return trouble(request, 413, "Too large", f"That is more than the limit of {limit // 2**20} MB.")
        if _has_too_many_fields(request):
            return trouble(request, 400, "Too many fields", f"A form may have up to {MAX_GUEST_FIELDS:,} fields.")
        response = self.respond(request)
        for cookie in response.cookies.values():  # Django's own too: one server may answer both HTTP and HTTPS
            cookie["secure"] = request.is_secure()
        return response

    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, Unauthorized):
            return trouble(request, 401, "You need a link", str(error))
        return _out_of_reach(request, error) if isinstance(error, WartableError) else None
