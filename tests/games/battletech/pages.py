"""Battles to look at, and a walk through their pages."""

import html
import json
import re

from tests.games.battletech.helpers import mech, setup
from tests.web.browsing import RAW_VALUE, words_on
from wartable.hexes.grid import rectangle

SIX_WEAPONS = mech(
    *[("medium_laser", place) for place in ("RA", "LA", "RT")],
    ("large_laser", "LT"),
    ("srm_4", "RT"),
    ("lrm_10", "LT"),
    ("srm_4_ammo", "RT"),
    ("lrm_10_ammo", "LT"),
    jump=4,
)


def state_of(referee):
    return referee.seat_view(None).state


def play_until(referee, phase, seat):
    """Everybody passes, or rolls, until that seat is up in that phase."""
    while (view := referee.seat_view(None)).call or (view.state.phase, list(view.waiting)) != (phase, [seat]):
        if view.call:
            referee.submit(view.call.seat, {"type": "roll"})
        else:
            referee.submit(view.waiting[0], {"type": "hide" if view.state.phase == "setup" else "pass"})


def check(browser, address):
    answer = browser.get(address)
    assert answer.status_code == 200, address
    assert not RAW_VALUE.findall(re.sub(r"[\d.]+(%| damage)", "", words_on(answer.text))), address
    assert not re.search(r"\sstyle=|<script>|<style", answer.text), address
    return answer.text


def check_every_panel(browser, home, tabs):
    """The tabs, and a page for each set of parameters that their links lead to, with a range where one is asked for."""
    addresses, kinds, pages = list(tabs), set(), []
    for address in addresses:
        pages.append(page := check(browser, home + address))
        links = map(html.unescape, re.findall(rf'href="{home}((?:battle|sheets|organise)\?[^"]+)"', page))
        for link in (*links, *([f"{address}&hexes=2"] if 'id="ranges"' in page and "hexes" not in address else ())):
            if (kind := re.sub("=[^&]*", "", link)) not in kinds:
                kinds.add(kind)
                addresses.append(link)
    return pages


def orders_on(page):
    """Those that its buttons give."""
    return [json.loads(html.unescape(order)) for order in re.findall(r'name="_order"\s+value="([^"]+)"', page)]


def on_screen(*units, ground=(), **more):
    """A setup on one sheet, which is clear but for the codes in `ground`."""
    codes = " ".join(dict(ground).get(place, "0") for place in rectangle(16, 17))
    board = {"width": 16, "height": 17, "codes": codes}
    return setup(*units, play="screen", **more) | {"dice": "server", "mapsheets": {"boards": [board]}}
