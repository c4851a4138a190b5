"""Reading the pages as a browser without JavaScript would."""

import html
import re
import ssl
from contextlib import contextmanager
from urllib.parse import parse_qs, urlsplit

import httpx

from wartable.engine.state import ORGANISER

AWKWARD = 'Götterdämmerung "Gùn" & <李>'
JUNK = ["", "-1", "9" * 30, "²", "<李>\0", ORGANISER, "Red", "A1", "pA1", "Nifleheim"]
RAW_VALUE = re.compile(r"\b(?:p?[A-L]\d+|None\b(?![: ])|True|False|[a-z]+_[a-z_]+|\d+\.0)\b|[{\[]")
UNCHANGING = ("replay", "spreadsheets/template")  # a crawl sees only a replay's first steps
PAPERS = ("replay", "spreadsheets")


class Browser(httpx.Client):
    """Keeps cookies and sends forms."""

    def __init__(self, served, follow_redirects=True):
        nobody = ssl.SSLContext(ssl.PROTOCOL_TLS_CLIENT)  # loading certificates takes longer than a page does
        super().__init__(base_url=served.origin, follow_redirects=follow_redirects, trust_env=False, verify=nobody)
        self.timeout = 30  # the other workers may have every core

    def send_form(self, path, **fields):
        files = fields.pop("files", None)
        return self.post(path, data={"csrfmiddlewaretoken": self.cookies["wartable_csrf"], **fields}, files=files)


def words_on(page):
    page = re.sub(r"<(select|head)\b.*?</\1>", "", page, flags=re.DOTALL)
    return html.unescape(re.sub(r"<[^>]*>", " ", page))


def host(served, game):
    """Serve a copy of the game as it stands."""
    return served.data_folder.add(game._referee)


@contextmanager
def in_seat(served, game_id, seat):
    """A browser that holds one seat, and the address of that seat's pages."""
    with Browser(served, follow_redirects=False) as browser:
        yield browser, browser.get(served.join_path(game_id, seat)).headers["location"]


def seated(served, browse, game_id, referee):
    """A browser that holds every seat, and the address of each seat's pages."""
    browser = browse()
    paths = {seat: served.join_path(game_id, seat) for seat in (*referee.seats, ORGANISER)}
    return browser, {
        seat: browser.get(path, follow_redirects=False).headers["location"] for seat, path in paths.items()
    }


def crawl(served, game_id, seat, but=()):
    """One page of each kind that the seat's links lead to, by address, `but` for addresses that begin so."""
    pages, kinds = {}, set()
    with in_seat(served, game_id, seat) as (browser, home):
        addresses = [""]
        for address in addresses:
            answer = browser.get(home + address)
            assert answer.status_code == 200, (seat, address)
            if answer.content.startswith(b"PK"):  # a workbook, which holds the time at which it was made
                continue
            pages[address] = answer.text
            for link in map(html.unescape, re.findall(f'href="{home}(?!print/)([^"]+)"', answer.text)):
                parts = urlsplit(link)
                if (kind := (parts.path, *parse_qs(parts.query))) not in kinds and not link.startswith(but):
                    kinds.add(kind)
                    addresses.append(link)
    return pages


def words(page):
    return " ".join(words_on(page).split())


def upload(browser, then, content, name="ours.csv", to="/upload"):
    return browser.send_form(to, _then=then, files={"file": (name, content)})
