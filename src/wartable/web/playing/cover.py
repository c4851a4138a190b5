"""The cover on a shared phone. It stands before any page that would show a secret, until its player takes the phone.

A cookie names who has taken it, and the last row at which they were shown a secret.
"""

from collections.abc import Callable
from typing import Any

from django.http import HttpRequest, HttpResponse

from wartable.referee.secrets_held import WithoutSecrets, chooses_in_secret, holds_secret
from wartable.web import access
from wartable.web.pages import Tab
from wartable.web.viewer import Viewer


def shows_secret(viewer: Viewer[Any], tab: Tab, page: str, draw: Callable[[Viewer[Any]], str]) -> bool:
    """Is a secret being entered, or would the page look different in a game without any?"""
    if not tab.public and chooses_in_secret(viewer.referee, viewer.seat):
        return True
    if tab.takes_secret and tab.takes_secret(viewer):
        return True
    if "suggest" in viewer.query and holds_secret(viewer.seat_view):  # the bot's reasons may give it away
        return True
    game = WithoutSecrets[Any](viewer.referee.journal)
    bare = Viewer(viewer.game_id, game, viewer.seat, viewer.sharing, viewer.query, viewer.site)
    bare.nonce, bare.rolls, bare.retypes = viewer.nonce, viewer.rolls, viewer.retypes
    bare.talk = viewer.talk
    try:
        return draw(bare) != page
    except Exception:  # a game's page may count on a secret being there
        return True


def _cookie(viewer: Viewer[Any]) -> str:
    return access.cookie_name("holder", viewer.game_id)


def _mark(viewer: Viewer[Any], seq: int) -> str:
    return f"{access.places(viewer.referee)[viewer.seat]}-{seq}"


def is_held(request: HttpRequest, viewer: Viewer[Any]) -> bool:
    return request.COOKIES.get(_cookie(viewer), "").partition("-")[0] == access.places(viewer.referee)[viewer.seat]


def hold(request: HttpRequest, response: HttpResponse, viewer: Viewer[Any]) -> HttpResponse:
    access.set_cookie(request, response, _cookie(viewer), _mark(viewer, viewer.seat_view.seq))
    return response


def put_down(request: HttpRequest, response: HttpResponse, viewer: Viewer[Any]) -> HttpResponse:
    """A page without secrets may be left on the table. Its player keeps the phone only until the game moves."""
    if request.COOKIES.get(_cookie(viewer)) not in (None, _mark(viewer, viewer.seat_view.seq)):
        response.delete_cookie(_cookie(viewer), samesite="Lax")
    return response
