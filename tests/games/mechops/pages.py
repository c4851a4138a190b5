"""Walking through a fight's pages."""

import html
import re

from tests.web.browsing import JUNK, RAW_VALUE, words_on


def step(referee, rng, kind=None):
    """One random order, with a liking for attacks, which come first. Returns None if there is none to give."""
    seat_view = referee.seat_view(None)
    if seat_view.call:
        return referee.submit(seat_view.call.seat, {"type": "roll"})
    for seat in seat_view.waiting:
        orders = [order.as_dict() for order in referee.rules.choices(referee.seat_view(seat).state, seat)]
        if orders := [order for order in orders if kind in (None, order["type"])]:
            return referee.submit(seat, rng.choice(orders[:3] if rng.random() < 0.7 else orders))
    return None


def moment(fight, call):
    return bool(fight.hit), bool(fight.result), call and call.dice.name


def check(browser, address):
    answer = browser.get(address)
    assert answer.status_code == 200, address
    assert not RAW_VALUE.findall(re.sub(r"[\d.]+%|D10", "", words_on(answer.text))), address
    assert not re.search(r"\sstyle=|<script>|<style", answer.text), address
    return answer.text


def check_every_panel(browser, home, tabs):
    """The tabs, and one page for each action, and each set of parameters, that their links lead to."""
    addresses, kinds = list(tabs), set()
    for address in addresses:
        links = re.findall(rf'href="{home}((?:fight|organise)\?[^"]+)"', check(browser, home + address))
        for link in map(html.unescape, links):
            if (kind := re.sub(r"\b(unit|tags|correct|pilot|card)=[^&]*", r"\1", link)) not in kinds:
                kinds.add(kind)
                addresses.append(link)


def check_junk_is_ignored(browser, homes, fight, organisers_tab):
    for address in (homes[fight.actor.seat] + "fight", homes["organiser"] + organisers_tab):
        for junk in JUNK:
            query = dict.fromkeys(["unit", "do", "tags", "jump", "at", "correct"], junk)
            for each in (query, query | {"unit": fight.order[-1]}):
                assert browser.get(address, params=each).status_code == 200, each
