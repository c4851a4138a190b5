"""In every game, players' text stays text: in each kind of page that links lead to, and in what they download."""

import html
import random
import re
from urllib.parse import parse_qs, urlsplit

import pytest

import wartable
from wartable.registry import rule_set

MARKUP = "<李 a='1'>\"&;/..\\ù"
STOPS = (0, 25, 70)  # so many orders in, the pages are looked at


def renamed(value, key=""):
    """Every name in a setup, with markup after it."""
    if isinstance(value, dict):
        return {key: renamed(inner, key) for key, inner in value.items()}
    if isinstance(value, list):
        return [renamed(inner, key) for inner in value]
    return value + MARKUP if key in ("name", "seat", "seats") else value


def kind_of(url):
    parts = urlsplit(url)
    return re.sub(r"/\d+/", "/N/", parts.path), frozenset(parse_qs(parts.query))


def crawl(browser, starts, within, seen):
    queue = list(starts)
    for url in queue:
        answer = browser.get(url)
        assert answer.status_code == 200, url
        yield answer
        links = map(html.unescape, re.findall(r'href="([^"#]*)', answer.text)) if is_a_page(answer) else ()
        for link in links:
            if link.startswith(within) and kind_of(link) not in seen:
                seen.add(kind_of(link))
                queue.append(link)


def is_a_page(answer):
    return answer.headers["Content-Type"].startswith("text/html")


def check(answer):
    if is_a_page(answer):
        assert not re.search(r"<李|李 a='|1(&#x27;|')(>|&gt;\")", answer.text), answer.url
    elif disposition := answer.headers.get("Content-Disposition"):
        assert re.fullmatch(r"attachment; filename(=\"[\w .()-]+\"|\*=utf-8''[\w.%-]+)", disposition), disposition
        assert not re.search("%(2F|5C|22|3C)", disposition)


@pytest.mark.parametrize("game", wartable.games())
def test_markup_in_names_stays_text(served, browse, game):
    game_id, referee = served.start(game, renamed(rule_set(game).shipped_setup("demo")))
    assert all(seat.endswith(MARKUP) for seat in referee.seats)
    browser = browse(served.host_path, *(served.join_path(game_id, seat) for seat in referee.seats))
    chance, home, seen, escaped = random.Random(1), f"/games/{game_id}/", set(), 0
    for stop in STOPS:
        while referee.seq < stop and (waiting := referee.seat_view(None).waiting):
            seat = chance.choice(waiting)
            referee.submit(seat, chance.choice(referee.seat_view(seat).choices).as_dict())
        due = next(iter(referee.seat_view(None).waiting), referee.seats[0])
        starts = [f"{home}{referee.seats.index(due) + 1}/"]
        if stop == STOPS[-1]:
            starts, seen = [*starts, "/"], set()
        for answer in crawl(browser, starts, home, seen):
            check(answer)
            escaped += html.escape(MARKUP) in answer.text
    assert escaped > 10
