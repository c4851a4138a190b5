"""The server's background work: bots, deadlines and notices."""

import json
from datetime import timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from queue import Queue
from socketserver import StreamRequestHandler, TCPServer
from threading import Event, Thread
from types import SimpleNamespace

import httpx
import pytest

import wartable
from tests.installed import needs
from tests.serving import serving, until
from wartable.referee import absences
from wartable.referee.bot_decision import Failure, Question
from wartable.referee.bot_driver import BotDriver
from wartable.registry import installed, rule_set
from wartable.web.serving import addresses, bot_pool, notifier, scheduler

BOTS = """
import os, time
def quitter(view, choices): os._exit(1)
def sleeper(view, choices): time.sleep(600)
"""


@pytest.fixture
def bad_bots(tmp_path, monkeypatch):
    """A package of a user's, installed as pip would leave it."""
    package = tmp_path / "site" / "bad_bots-1.dist-info"
    package.mkdir(parents=True)
    (package / "METADATA").write_text("Name: bad_bots\nVersion: 1\n")
    points = "".join(f"mechops.{name} = bad_bots:{name}\n" for name in ("quitter", "sleeper"))
    (package / "entry_points.txt").write_text(f"[wartable.bots]\n{points}")
    (package.parent / "bad_bots.py").write_text(BOTS)
    monkeypatch.syspath_prepend(package.parent)
    installed.cache_clear()
    yield
    installed.cache_clear()


@pytest.fixture
def hook(monkeypatch):
    """A webhook on this machine. It answers once `may_answer` is set, with `status`."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")

    class Handler(BaseHTTPRequestHandler):
        def do_POST(self):
            status = server.status
            server.got.put(json.loads(self.rfile.read(int(self.headers["Content-Length"]))))
            server.may_answer.wait()
            self.send_response(status)
            self.end_headers()

        def log_message(self, *_):
            pass

    with ThreadingHTTPServer(("127.0.0.1", 0), Handler) as server:
        server.got, server.may_answer, server.status = Queue(), Event(), 200
        server.url = f"json://127.0.0.1:{server.server_port}/hush?rto=60"
        server.next = lambda: server.got.get(timeout=60)["message"]
        server.may_answer.set()
        Thread(target=server.serve_forever, args=[0.05]).start()
        yield server
        server.may_answer.set()
        server.shutdown()


@needs("mechops")
def test_a_bot_that_hangs_or_dies_holds_up_no_order_and_no_other_game(bad_bots, served, browse):
    (_, hung), (game_id, game) = served.start("mechops"), served.start("mechops")
    first = game.seat_view(None).waiting[0]
    hung.submit(first, {"type": "seat_bot", "bot": "sleeper"})
    headers = {"Authorization": f"Bearer {game.tokens()[first]}"}
    with httpx.Client(base_url=f"{served.origin}/api/games/{game_id}/", headers=headers, trust_env=False) as api:
        assert api.post("orders", json={"order": {"type": "seat_bot", "bot": "os:system"}}).status_code == 422
        assert api.post("orders", json={"order": {"type": "seat_bot", "bot": "quitter"}}).json() == {"seq": 1}
        until(lambda: game.seq > 2)
        api.post("orders", json={"order": {"type": "unseat_bot"}})
        assert f"The quitter bot failed while playing {first} (its process ended)" in api.get("log").text
    assert hung.seq == 1

    other = next(seat for seat in game.seats if seat != first)
    game.submit(other, {"type": "seat_bot", "bot": "random"})
    until(lambda: game.seat_view(None).waiting == [first])
    suggested = httpx.get(f"{api.base_url}suggestion", headers=headers, trust_env=False, timeout=60).json()
    assert suggested["reason"]
    assert game.submit(first, suggested["order"], seq=suggested["seq"])


@needs("mechops")
def test_a_bot_is_given_only_so_long(monkeypatch):
    monkeypatch.setattr(bot_pool, "PATIENCE_SECONDS", 0)
    assert bot_pool.BotProcess().ask(Question("mechops", "random", "Red", b"", "")) == Failure("no answer in 0 seconds")


@needs("nachtfalke")
def test_a_bots_fault_and_a_missing_bot_show_on_the_page(served, browse):
    game_id, game = served.start("nachtfalke")
    first, second = game.seat_view(None).waiting[0], game.seat_view(None).state.initiative[1]
    driver = BotDriver(game)
    driver.seat_own(second, "absent", None)
    driver.seat_own(first, "broken", lambda chance: 1 / 0)
    driver.carry_out(driver.due_decision())
    page = browse(served.host_path).get(f"/games/{game_id}/organiser/").text
    assert f"The broken bot failed while playing {first} (ZeroDivisionError)" in page
    assert f"{second}&#x27;s bot, absent, isn&#x27;t installed on this server" in page


@needs("tcs")
def test_notices_call_each_player_once_hold_no_secret_and_outlast_a_restart(tmp_path, hook, monkeypatch):
    monkeypatch.setattr(notifier, "QUIET_SECONDS", 0)
    with serving(tmp_path) as served, httpx.Client(base_url=served.origin, trust_env=False, timeout=60) as host:
        game_id, game = served.start("tcs", rule_set("tcs").shipped_setup("demo") | {"name": "@everyone <b>"})
        page, (first,) = f"/games/{game_id}/notices", game.seat_view(None).waiting
        assert host.get(page).status_code == 401
        host.get(served.host_path)
        assert "Notices are off" in host.get(page).text
        form = {"csrfmiddlewaretoken": host.cookies["wartable_csrf"]}
        assert "can&#x27;t read that address" in host.post(page, data=form | {"url": "nonsense"}).text

        hook.may_answer.clear()
        host.post(page, data=form | {"url": hook.url})
        notice = hook.got.get(timeout=60)
        assert notice["title"] == "@\u200beveryone <b>"
        assert notice["message"] == f"Your turn, {first}. {game.seat_view(None).stage}."
        peek = form | {"_order": '{"type": "look_at_secrets"}'}
        assert host.post(f"/games/{game_id}/organiser/", data=peek).status_code == 303  # while the notice hangs
        hook.may_answer.set()
        until(lambda: served.server.site.notifier.book.of(game_id, game)[0].told)
        assert "hush" not in host.get(page).text + host.get(f"/games/{game_id}/export").text

    with serving(tmp_path) as served:
        game = served.data_folder.game(game_id)
        game.submit(first, {"type": "concede"})
        assert hook.next() == f"Game over. {game.seat_view(None).prompt}"
    assert hook.got.empty()


@needs("nachtfalke")
def test_a_notice_that_fails_is_shown_and_sent_again_and_tells_of_battles(served, browse, hook, monkeypatch):
    monkeypatch.setattr(scheduler, "RECHECK_SECONDS", 0)
    game_id, game = served.start("nachtfalke")
    host, page, hook.status = browse(served.host_path), f"/games/{game_id}/notices", 500
    host.timeout = 60
    host.send_form(page, url=hook.url, seat=game.seat_view(None).waiting[0])
    hook.next()
    until(lambda: "The last notice didn't get through" in host.get(page).text)

    driver = BotDriver(game)
    with game.journal.database.transaction(write=True):
        while not (battles := game.records("battle")):
            seat = game.seat_view(None).waiting[0]
            game.submit(seat, driver.suggest(seat).order)
    hook.status = 200
    monkeypatch.setattr(notifier, "RETRY_SECONDS", 0)
    assert hook.next().startswith(battles[0].text)

    (address,) = served.server.site.notifier.book.of(game_id, game)
    assert "The test notice was sent" in host.send_form(page, test=address.key).text
    host.send_form(f"/games/{game_id}/seats", hand_over=game.tokens()[address.seat])
    assert "Notices are off" in host.get(page).text


@needs("nachtfalke")
def test_one_tap_starts_a_demo_against_the_best_bots_and_the_seats_page_takes_one_back(served, browse):
    host = browse(served.host_path)
    assert host.send_form("/demo/nachtfalke", bots="1").url.path.endswith("/1/")
    game = served.data_folder.game(game_id := served.data_folder.ids()[0])
    assert game.seat_view(None).bots == {"Blue": "heuristic", "Gold": "heuristic"}
    host.send_form(f"/games/{game_id}/seats", _order='{"type": "unseat_bot", "seat": "Gold"}')
    assert game.seat_view(None).bots == {"Blue": "heuristic"}


@needs("mechops")
def test_a_deadline_that_passed_while_the_server_was_off_applies_when_it_starts(tmp_path, monkeypatch):
    long_ago = absences.clock() - timedelta(days=3)
    with monkeypatch.context() as then, wartable.new("mechops", path=tmp_path / "old.wartable") as game:
        (late,) = game.waiting
        then.setattr(absences, "clock", lambda: long_ago)
        game.submit(late, {"type": "set_standing_choice", "choice": "pass"})
        game.submit("organiser", {"type": "set_deadline", "hours": 48})
    with serving(tmp_path) as served:
        game = served.data_folder.game("old")
        until(lambda: game.journal.entry(game.seq).order == {"type": "hold"})
        assert game.records("deadline")[0].text.startswith(f"{late}'s deadline has passed")


@needs("tcs")
def test_a_new_deadline_is_told_at_once_however_recent_the_last_call(served, browse, hook):
    game_id, game = served.start("tcs")
    browse(served.host_path).send_form(f"/games/{game_id}/notices", url=hook.url)
    assert "Act by" not in hook.next()

    game.submit("organiser", {"type": "set_deadline", "hours": 48})
    assert "Act by" in hook.next()


@needs("tcs")
def test_a_deadline_is_a_minute_at_least_and_a_saved_shorter_one_gives_a_minute(served):
    _, game = served.start("tcs")
    with pytest.raises(wartable.Refused, match="at least 1 minute") as refused:
        game.submit("organiser", {"type": "set_deadline", "hours": 1e-6})
    assert refused.value.rule == "referee.deadlines"
    game.submit("organiser", {"type": "set_deadline", "hours": 1 / 60})

    position = SimpleNamespace(deadline_hours=1e-6, waits={})
    absences.start_clocks(position, game.seat_view(None))
    (wait,) = position.waits.values()
    assert wait.until - absences.clock() > timedelta(seconds=50)


@pytest.mark.parametrize(
    "form", ["mailto://ann:hush@{}?", "mailto://{}?user=ann&pass=hush&", "mailtos://ann:hush@{}?mode=insecure&"]
)
def test_a_password_is_not_given_to_a_mail_server_without_encryption(form):
    heard = []

    class Mail(StreamRequestHandler):
        def handle(self):
            self.wfile.write(b"220 here\r\n")
            for line in self.rfile:
                heard.append(verb := line.split()[0].upper())
                self.wfile.write(b"250-here\r\n250 AUTH PLAIN\r\n" if verb == b"EHLO" else b"500 no\r\n")

    with TCPServer(("127.0.0.1", 0), Mail) as server:
        Thread(target=server.serve_forever, args=[0.01]).start()
        url = form.format(f"127.0.0.1:{server.server_address[1]}") + "from=ann@example.org&to=bo@example.org"
        sent = addresses.send(url, "Club", "Your turn.")
        server.shutdown()
    assert not sent
    assert b"AUTH" not in heard
    assert (b"EHLO" in heard) == ("insecure" not in url)
