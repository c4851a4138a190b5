"""Every route in the URL configuration, with every kind of token and with none.

A route that isn't classed below is taken to be the host's alone, so a new one is tested without being named here.
"""

import re
from contextlib import closing
from http.client import HTTPConnection

import pytest
from django.urls import URLResolver, get_resolver

from tests.installed import needs
from tests.serving import serving
from wartable.store.links import new_token
from wartable.web.access import HOST_COOKIE, cookie_name
from wartable.web.serving import rate_limiter

pytestmark = needs("nachtfalke")

PUBLIC = {"", "rules/<game>", "rules/<game>/print", "calc/<game>", "calc/<game>/<rule>", "api/openapi.json"}
PUBLIC |= {"scenery/<digest>.svg"}  # bare ground, at an address that only the drawing itself gives
RED = {"red", "shared"}
OF_THE_GAME = {*RED, "blue", "organiser", "spectator"}
KINDS = [*sorted(OF_THE_GAME), "host", "another game's", "revoked", "made up", "none"]
PARTS = {
    "game": "nachtfalke",
    "rule": "salvage",
    "kind": "maps",
    "suffix": "csv",
    "sheet": "roster",
    "slug": "log",
    "name": "report.html",
    "number": "1",
    "variant": "0",
    "seed": "0",
    "digest": "0",
}
PLACES = {"1": RED, "organiser": {"organiser", "host"}}
CSRF = "c" * 32


def routes(resolver, prefix=""):
    for each in resolver.url_patterns:
        route = prefix + str(each.pattern)
        yield from routes(each, route) if isinstance(each, URLResolver) else [route]


def welcome_on(route, place):
    if route in PUBLIC:
        return set(KINDS)
    if "<place>" in route:
        return PLACES[place]
    if route.startswith(("api/games/", "join/")):
        return OF_THE_GAME - ({"spectator"} if route.endswith("/suggestion") else set())
    if route.startswith(tuple(f"games/<game_id>/{part}" for part in ("watch/", "picture", "photo/", "chronicle"))):
        return {*OF_THE_GAME, "host"}
    return {"host"}


class Walk:
    def __init__(self, served):
        self.served = served
        self.id, self.referee = served.start("nachtfalke")
        self.referee.submit("organiser", {"type": "set_dice", "dice": "typed"})
        links, own = self.referee.links, self.referee.tokens()
        links.revoke(revoked := links.issue(["Red"]))
        self.tokens = {
            "red": own["Red"],
            "blue": own["Blue"],
            "organiser": own["organiser"],
            "shared": links.issue(["Red", "Blue"]).token,
            "spectator": links.issue([]).token,
            "host": served.data_folder.host_token,
            "another game's": served.start("nachtfalke")[1].tokens()["Red"],
            "revoked": revoked.token,
            "made up": new_token(),
        }

    def paths(self, kind):
        """Each route, its path, and whether this kind of token opens it."""
        for route in routes(get_resolver()):
            for place in PLACES if "<place>" in route else [None]:
                parts = PARTS | {"game_id": self.id, "place": place, "token": self.tokens.get(kind, "none")}
                path = "/" + re.sub(r"<(?:\w+:)?(\w+)>", lambda part, parts=parts: parts[part[1]], route)
                yield route, path, kind in welcome_on(route, place)

    def ask(self, method, path, kind, csrf=True, bearer=True):
        """The token goes everywhere that one can."""
        cookies, headers = {"wartable_csrf": CSRF}, {"X-CSRFToken": CSRF} if csrf else {}
        if token := self.tokens.get(kind):
            cookies |= {HOST_COOKIE: token, cookie_name("links", self.id): token}
            headers |= {"Authorization": f"Bearer {token}"} if bearer else {}
        headers["Cookie"] = "; ".join(f"{name}={value}" for name, value in cookies.items())
        with closing(HTTPConnection("127.0.0.1", self.served.port, timeout=60)) as http:
            http.request(method, path, headers=headers)
            answer = http.getresponse()
            answer.text = "" if "event-stream" in answer.headers.get("Content-Type", "") else str(answer.read())
        policy = answer.headers["Content-Security-Policy"]
        assert policy.startswith("default-src 'self';") and "unsafe" not in policy, path
        assert answer.headers["X-Content-Type-Options"] == "nosniff", path
        has_a_token = path.startswith(("/join/", "/host/"))
        assert answer.headers["Referrer-Policy"] == ("no-referrer" if has_a_token else "same-origin"), path
        return answer

    def files(self):
        folder = self.served.data_folder.path
        return {file: file.read_bytes() for file in folder.rglob("*") if file.is_file() and "backups" not in file.parts}


@pytest.fixture(scope="module")
def walk(tmp_path_factory):
    with pytest.MonkeyPatch.context() as patch, serving(tmp_path_factory.mktemp("club")) as served:
        patch.setattr(rate_limiter, "A_MINUTE", 100_000)
        yield Walk(served)


@pytest.mark.parametrize("kind", KINDS)
def test_a_token_opens_its_own_routes_and_no_other(walk, kind):
    before = walk.files()
    for route, path, is_welcome in walk.paths(kind):
        answers = [walk.ask(method, path, kind) for method in (["GET"] if is_welcome else ["GET", "POST"])]
        statuses = {answer.status for answer in answers}
        if is_welcome:
            assert statuses <= {200, 303, 404, 405, 422}, path
        else:
            assert statuses - {405} == {401}, path
        if not (kind == "host" and route.endswith("/seats")):
            shown = "".join(answer.text + answer.headers.get("Location", "") for answer in answers)
            assert not any(token in shown for token in walk.tokens.values()), path
    assert walk.files() == before


@pytest.mark.parametrize("kind", ["host", "red"])
def test_cookies_alone_change_nothing(walk, kind):
    """They are all that another site could make a browser send."""
    before = walk.files()
    for route, path, is_welcome in walk.paths(kind):
        if is_welcome:
            expected = {401, 403, 405} if route.startswith("api/") else {403}
            assert walk.ask("POST", path, kind, csrf=False, bearer=False).status in expected, path
    assert walk.files() == before


@pytest.mark.parametrize(
    ("path", "status"), [("/static/wartable/mark.svg", 200), ("/static/nothing", 404), ("/nothing", 404)]
)
def test_what_is_no_route_has_the_same_headers(walk, path, status):
    assert walk.ask("GET", path, "none").status == status
