"""The host's pages, and who may open what."""

import html
import json
import re
import socket
from types import SimpleNamespace

import httpx
import pytest

from tests.installed import needs
from tests.serving import serving, until
from wartable.web.serving import network, server

pytestmark = needs("nachtfalke")

AWKWARD = 'Götterdämmerung "Gùn" & <李>'
TWO = {"players.0.name": "Red", "players.1.name": "Blue"}


def test_only_the_host_lists_and_starts_games(served, browse):
    game_id, _ = served.start("nachtfalke")
    stranger, player = browse("/"), browse(served.join_path(game_id, "Red"))
    assert "Nachtfalke demo" not in stranger.get("/").text
    assert "Nachtfalke demo" in player.get("/").text
    for browser in (stranger, player):
        for path in ("/new/nachtfalke", f"/games/{game_id}/seats", f"/games/{game_id}/export", "/host/wrong"):
            assert browser.get(path).status_code == 401
        assert browser.send_form("/demo/nachtfalke").status_code == 401
    assert served.data_folder.ids() == [game_id]


def test_a_link_opens_its_own_seat_and_no_other(served, browse):
    game_id, referee = served.start("nachtfalke")
    red = browse()
    page = red.get(served.join_path(game_id, "Red"))
    assert page.url.path == f"/games/{game_id}/1/"
    assert not any(token in page.text for token in referee.tokens().values())
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    for path in ("2/", "2/events", "organiser/"):
        assert red.get(f"/games/{game_id}/{path}").status_code == 401
    assert red.send_form(f"/games/{game_id}/2/", type="resign").status_code == 401


def test_a_form_from_elsewhere_is_turned_away(served, browse):
    game_id, referee = served.start("nachtfalke")
    assert (
        browse(served.join_path(game_id, "Red")).post(f"/games/{game_id}/1/", data={"type": "resign"}).status_code
        == 403
    )
    assert referee.journal.seq == 0


def test_a_replaced_link_stops_working(served, browse):
    game_id, referee = served.start("nachtfalke")
    old_path, old_token = served.join_path(game_id, "Red"), referee.tokens()["Red"]
    red = browse(old_path)
    browse(served.host_path).send_form(f"/games/{game_id}/seats", replace=old_token)
    assert [red.get(path).status_code for path in (f"/games/{game_id}/1/", old_path)] == [401, 401]
    assert red.get(served.join_path(game_id, "Red")).status_code == 200


def test_awkward_names_stay_text(served, browse):
    host = browse(served.host_path)
    seats = host.send_form(
        "/new/nachtfalke", name=AWKWARD, **TWO | {"players.0.name": AWKWARD, "players.1.name": "items"}
    )
    (game_id,) = served.data_folder.ids()
    assert served.data_folder.game(game_id).seats == [AWKWARD, "items"]
    host.get(served.join_path(game_id, AWKWARD, "items"))
    for page in (seats, *(host.get(f"/games/{game_id}/{path}") for path in ("1/", "organiser/log")), host.get("/")):
        assert html.escape(AWKWARD) in page.text
        assert "<李>" not in page.text
    exported = host.get(f"/games/{game_id}/export")
    assert exported.json()["header"]["name"] == AWKWARD
    assert not any(token in exported.text for token in served.data_folder.game(game_id).tokens().values())


def test_two_games_of_one_name_get_two_files(served, browse):
    host = browse(served.host_path)
    for _ in range(2):
        host.send_form("/new/nachtfalke", name="Club night", **TWO)
    assert sorted(served.data_folder.ids()) == ["club-night", "club-night-2"]


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"players.1.name": "red"}, "Two players are called red"),
        ({"players.1.name": ""}, "players"),
        ({"options.turn_limit": "0"}, "turn_limit"),
        ({"map": "/etc/map.toml"}, "There is no map"),
        ({"files": {"map": ("mine.toml", b'name = "A"\nnodes = [,')}}, "line 2"),
    ],
)
def test_a_bad_setup_is_explained_and_the_form_kept(served, browse, fields, complaint):
    page = browse(served.host_path).send_form("/new/nachtfalke", name="Kept", **TWO | fields)
    assert page.status_code == 422
    assert complaint in re.search(r'id="notice".*', page.text, re.DOTALL)[0]
    assert 'value="Kept"' in page.text
    assert served.data_folder.ids() == []


def test_let_phones_join_opens_one_more_address(served, browse, monkeypatch):
    wifi = "127.0.0.2"  # a loopback address stands in for the Wi-Fi's
    try:
        network.bind(wifi, 0).close()
    except network.WartableError:
        pytest.skip("This system has only one loopback address.")
    monkeypatch.setattr(network, "lan_addresses", lambda: {wifi: "wlan"})
    game_id, _ = served.start("nachtfalke")
    host, seats = browse(served.host_path), f"/games/{game_id}/seats"
    link = f"http://{wifi}:{served.port}{served.join_path(game_id, 'Red')}"
    assert "QR code" not in host.get(seats).text
    with pytest.raises(httpx.ConnectError):
        browse(link)

    assert host.send_form(seats, address="127.0.0.3").status_code == 422
    assert link in host.send_form(seats, address=wifi).text
    assert browse().get(link).status_code == 200

    monkeypatch.setattr(network, "lan_addresses", dict)
    assert "on no network" in host.get(seats).text


def reachable(address, port):
    with socket.socket() as sock:
        return sock.connect_ex((address, port)) == 0


def test_phones_may_join_after_a_restart_but_on_another_network_only_if_the_host_says_so(tmp_path, monkeypatch):
    adapters = {"127.0.0.2": "wlan"}
    try:
        network.bind("127.0.0.2", 0).close()
    except network.WartableError:
        pytest.skip("This system has only one loopback address.")
    monkeypatch.setattr(network, "lan_addresses", lambda: adapters)
    with serving(tmp_path) as served:
        served.server.site.network.let_phones_join("127.0.0.2")

    with serving(tmp_path) as served:
        phones = served.server.site.network
        assert httpx.get(f"http://127.0.0.2:{served.port}/", trust_env=False).text
        adapters = {"127.0.0.3": "vpn", "127.0.0.4": "wlan"}
        phones.follow_choice()
        assert phones.phone_address() is None
        until(lambda: not reachable("127.0.0.2", served.port))
        assert not reachable("127.0.0.4", served.port)
        adapters = {"127.0.0.2": "wlan"}
        phones.follow_choice()
        assert phones.phone_address() == "127.0.0.2"
        adapters = {"127.0.0.4": "wlan"}
        phones.let_phones_join("127.0.0.4")
        assert httpx.get(f"http://127.0.0.4:{served.port}/", trust_env=False).text
        phones.shut_out_phones()
        until(lambda: not reachable("127.0.0.4", served.port))

    with serving(tmp_path) as served:
        assert served.server.site.network.phone_address() is None


def test_a_connection_past_the_limit_on_windows_is_dropped(tmp_path, monkeypatch):
    monkeypatch.setattr(server, "sys", SimpleNamespace(platform="win32"))
    monkeypatch.setattr(server, "MOST_WINDOWS_CONNECTIONS", 1)
    with serving(tmp_path) as served:
        with socket.create_connection(("127.0.0.1", served.port)), pytest.raises(httpx.TransportError):
            httpx.get(served.origin, trust_env=False)
        until(lambda: not server.WindowsConnection.every)
        assert httpx.get(served.origin, trust_env=False).text


def test_the_same_form_sent_twice_acts_once(served, browse):
    game_id, referee = served.start("nachtfalke")
    order = json.dumps({"type": "correct_treasury", "player": "Red"})
    host = browse(served.host_path)
    for _ in range(2):
        host.send_form(f"/games/{game_id}/organiser/", _order=order, change="25", _nonce="one page")
    assert referee.seat_view(None).state.players["Red"].treasury == 175


def test_the_rule_reference_is_searchable(browse):
    found = browse().get("/rules/nachtfalke", params={"q": "RANSOM"}).text
    assert 'id="nachtfalke.ruling.26"' in found
    assert 'id="nachtfalke.movement"' not in found
    assert "No rule mentions “&lt;zzz&gt;”" in browse().get("/rules/nachtfalke", params={"q": "<zzz>"}).text
