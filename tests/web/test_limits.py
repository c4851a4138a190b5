"""The limits on requests, and what the server logs."""

import logging
from io import StringIO

import pytest

from tests.installed import needs
from wartable.web.serving import rate_limiter
from wartable.web.serving.rate_limiter import RateLimiter


@pytest.fixture
def clock(monkeypatch):
    now = [0.0]
    monkeypatch.setattr(rate_limiter, "monotonic", lambda: now[0])
    return now


def test_an_address_has_300_requests_a_minute(clock):
    door = RateLimiter()
    assert sum(door.allows("192.0.2.1") for _ in range(400)) == 300
    assert (door.allows("::ffff:192.0.2.1"), door.allows("192.0.2.2")) == (False, True)
    clock[0] += 10
    assert sum(door.allows("192.0.2.1") for _ in range(400)) == 50
    clock[0] += 3600
    assert sum(door.allows("192.0.2.1") for _ in range(400)) == 300
    assert sum(door.allows(f"2001:db8::{number}") for number in range(400)) == 300


@needs("mechops")
@pytest.mark.usefixtures("clock")
def test_a_stranger_who_is_turned_away_locks_out_nobody_at_the_same_address(served, browse, monkeypatch):
    monkeypatch.setattr(rate_limiter, "A_MINUTE", 5)
    game_id, referee = served.start("mechops")
    stranger, api, page = browse(), f"/api/games/{game_id}", f"/games/{game_id}/1/"
    guesses = [stranger.get(api, headers={"Authorization": f"Bearer {number:032}"}) for number in range(6)]
    assert [guess.status_code for guess in guesses] == [401] * 5 + [429]
    assert "too many requests" in guesses[-1].json()["error"]
    assert guesses[-1].headers["Retry-After"] == "1"
    for path in ("/", "/nothing", page, f"/join/{game_id}/{0:032}", f"/host/{0:032}"):
        assert stranger.get(path).status_code == 429

    player, screen = browse(served.join_path(game_id, "Red")), browse(served.join_path(game_id))
    for path in (page, "/", "/rules/mechops", "/static/wartable/page.js"):
        assert player.get(path).status_code == 200
    assert screen.get(f"/games/{game_id}/watch/").status_code == 200
    assert browse(served.host_path).get("/new/mechops").status_code == 200
    assert stranger.get(api, headers={"Authorization": f"Bearer {referee.tokens()['Blue']}"}).status_code == 200


@pytest.mark.usefixtures("clock")
def test_behind_a_proxy_each_caller_has_an_allowance(browse, monkeypatch):
    monkeypatch.setattr(rate_limiter, "A_MINUTE", 1)
    proxy = browse()
    callers = ["192.0.2.1", "192.0.2.2", "192.0.2.1", "192.0.2.9, 192.0.2.1"]  # a proxy appends the true one
    statuses = [proxy.get("/nothing", headers={"X-Forwarded-For": caller}).status_code for caller in callers]
    assert statuses == [404, 404, 429, 429]


@needs("mechops")
@pytest.mark.parametrize(("levels", "is_too_deep"), [(32, False), (33, True)])
def test_an_order_may_nest_32_levels(served, browse, levels, is_too_deep):
    game_id, referee = served.start("mechops")
    body = '{"order": {"type": "undo", "x": ' + "[" * (levels - 1) + "]" * (levels - 1) + "}}"
    headers = {"Authorization": f"Bearer {referee.tokens()['Red']}"}
    answer = browse().post(f"/api/games/{game_id}/orders", content=body, headers=headers)
    assert (answer.status_code, "the limit is 32 levels" in answer.text) == (400, is_too_deep)


@needs("mechops")
def test_only_the_hosts_uploads_may_be_over_a_megabyte(served, browse):
    game_id, _ = served.start("mechops")
    host, red = browse(served.host_path), browse(served.join_path(game_id, "Red"))
    files = {"file": ("units.zip", bytes(2**20))}
    assert host.send_form("/upload", files=files).status_code == 200
    for browser, path in [(host, "/new/mechops"), (red, "/upload"), (red, f"/games/{game_id}/1/upload")]:
        answer = browser.send_form(path, files=files)
        assert (answer.status_code, "limit of 1 MB" in answer.text) == (413, True)


@needs("mechops")
def test_a_fault_is_logged_without_its_token(served, browse, monkeypatch):
    game_id, referee = served.start("mechops")
    token, log = referee.tokens()["Red"], StringIO()
    monkeypatch.setattr(logging.getLogger("django").handlers[0], "stream", log)
    monkeypatch.setattr(referee.links, "find", lambda given: {}[given])
    answer = browse().get(f"/join/{game_id}/{token}")
    assert answer.status_code == 500
    assert f"/join/{game_id}/[token]" in log.getvalue() and "KeyError: '[token]'" in log.getvalue()
    assert token not in log.getvalue() + answer.text
