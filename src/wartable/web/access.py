"""Who a browser is. Opening a link puts its token in a cookie, so no page's address holds one."""

from collections.abc import Mapping
from hashlib import sha256
from typing import Any
from urllib.parse import quote

from django.http import HttpRequest, HttpResponse

from wartable.engine.state import ORGANISER
from wartable.referee.referee import Referee
from wartable.store.links import Link, same_token
from wartable.web.errors import Unauthorized
from wartable.web.serving.site import site_of

HOST_COOKIE = "wartable_host"
YEAR_SECONDS = 365 * 24 * 3600
LINKS_PER_GAME = 30


def cookie_name(purpose: str, game_id: str) -> str:
    return f"wartable_{purpose}_{sha256(game_id.encode(errors='replace')).hexdigest()[:12]}"


def set_cookie(request: HttpRequest, response: HttpResponse, name: str, value: str, path: str = "/") -> None:
    response.set_cookie(name, value, YEAR_SECONDS, path=path, httponly=True, samesite="Lax", secure=request.is_secure())


def is_host(request: HttpRequest) -> bool:
    return same_token(request.COOKIES.get(HOST_COOKIE, ""), site_of(request).data_folder.host_token)


def require_host(request: HttpRequest) -> None:
    if not is_host(request):
        raise Unauthorized("This page is the host's. Open the link that wartable printed when it started.")


def bearer_token(request: HttpRequest) -> str:
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    return token.strip() if scheme.lower() == "bearer" else ""


def games_held(request: HttpRequest) -> list[str]:
    """The games of which this browser has opened a link, valid or not."""
    return [
        game_id for game_id in site_of(request).data_folder.ids() if cookie_name("links", game_id) in request.COOKIES
    ]


def tokens_in(cookies: Mapping[str, str], game_id: str) -> list[str]:
    return cookies.get(cookie_name("links", game_id), "").split(".")[:LINKS_PER_GAME]


def links_held(request: HttpRequest, game_id: str, referee: Referee[Any]) -> list[Link]:
    """The valid links that this browser has opened, the latest first."""
    return links_in(request.COOKIES, game_id, referee)


def links_in(cookies: Mapping[str, str], game_id: str, referee: Referee[Any]) -> list[Link]:
    links = referee.links.all()
    return [link for token in tokens_in(cookies, game_id) for link in links if same_token(token, link.token)]


def remember_link(request: HttpRequest, response: HttpResponse, game_id: str, links: list[Link]) -> None:
    tokens = dict.fromkeys(link.token for link in links)
    set_cookie(request, response, cookie_name("links", game_id), ".".join(tokens))


def seats_sharing(request: HttpRequest, game_id: str, referee: Referee[Any], seat: str) -> tuple[str, ...]:
    """The seats of the link by which this browser holds `seat`. The host is every game's organiser too."""
    for link in links_held(request, game_id, referee):
        if seat in link.seats:
            return link.seats
    if seat == ORGANISER and is_host(request):
        return (ORGANISER,)
    raise Unauthorized("This seat isn't open on this device, or its link has been replaced. Scan its code again.")


def seat_to_open(referee: Referee[Any], link: Link) -> str | None:
    """The first of a link's seats whose player is waited for, or else its first. A spectator's has none."""
    seat_view = referee.seat_view(None)
    due = [seat for seat in link.seats if seat in seat_view.waiting and seat not in seat_view.bots]
    return next(iter([*due, *link.seats]), None)


def game_url(game_id: str) -> str:
    return f"/games/{quote(game_id, safe='')}/"


def watch_url(game_id: str) -> str:
    return f"{game_url(game_id)}watch/"


def join_url(game_id: str, link: Link) -> str:
    return f"/join/{quote(game_id, safe='')}/{link.token}"


def places(referee: Referee[Any]) -> dict[str, str]:
    """How each seat appears in addresses."""
    return {seat: str(number) for number, seat in enumerate(referee.seats, 1)} | {ORGANISER: ORGANISER}


def seat_url(game_id: str, referee: Referee[Any], seat: str) -> str:
    return f"{game_url(game_id)}{places(referee)[seat]}/"
