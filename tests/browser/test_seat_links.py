"""The host hands out the seats' links."""

import pytest
from playwright.sync_api import expect

from tests.installed import needs
from wartable.web.serving import network


@needs("tcs")
def test_a_link_is_copied_over_plain_http(phone, served, monkeypatch):
    try:
        network.bind("127.0.0.2", 0).close()
    except network.WartableError:
        pytest.skip("This system has only one loopback address.")
    monkeypatch.setattr(network, "lan_addresses", lambda: {"127.0.0.2": "wlan"})
    game_id, game = served.start("tcs")
    host = phone(served.host_path).visit(f"/games/{game_id}/seats").tap("Let phones join")
    assert not host.page.evaluate("isSecureContext")

    host.tap(f"Copy the link of {game.seats[0]}").sees("The link is copied.").look("seats-copied")
    host.tap("Stop phones joining").sees("Let phones join")

    host.tap("Notices").page.get_by_label("Address").press("ControlOrMeta+V")
    link = f"http://127.0.0.2:{served.port}{served.join_path(game_id, game.seats[0])}"
    expect(host.look("notices").page.get_by_label("Address")).to_have_value(link)
