"""Chromium, at phone size, on a plain-HTTP origin that isn't localhost."""

import os
import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.phone import SMALL, TEST_HOST, Phone
from wartable.engine.state import ORGANISER

# The headless shell draws the same pages with no window round them, at half the cost.
NAMES = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
PLACES = (
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
    r"C:\Program Files\Google\Chrome\Application\chrome.exe",
    r"C:\Program Files (x86)\Microsoft\Edge\Application\msedge.exe",
)


def find_chromium():
    candidates = [os.environ.get("WARTABLE_CHROMIUM"), *map(shutil.which, NAMES), *PLACES]
    return next((path for path in candidates if path and Path(path).exists()), None)


@pytest.fixture(scope="session")
def browser():
    chromium = find_chromium()
    if not chromium:
        reason = "No Chromium found: install it, or set WARTABLE_CHROMIUM to its path."
        (pytest.fail if os.environ.get("CI") else pytest.skip)(reason)
    expect.set_options(timeout=15_000)
    with sync_playwright() as playwright:
        rules = f"--host-resolver-rules=MAP {TEST_HOST} 127.0.0.1, MAP * ~NOTFOUND"
        running = playwright.chromium.launch(
            executable_path=chromium, args=[rules, "--no-proxy-server", "--disable-gpu"]
        )
        yield running
        running.close()


@pytest.fixture
def phone(browser, served):
    """Opens a path on a new phone. The test fails if a script crashes or the security policy blocks something."""
    phones = []

    def open_on_a_new_phone(path, **settings):
        phones.append(Phone(browser, served.port, **settings).visit(path))
        return phones[-1]

    yield open_on_a_new_phone
    for each in phones:
        each.page.context.close()
    assert [fault for each in phones for fault in each.faults] == []


@pytest.fixture
def sit(served, phone):
    """Serves a prepared game, and opens each of these seats on a phone of its own."""

    def open_seats(club, *seats, **settings):
        game_id = served.data_folder.add(club.game._referee)
        served.data_folder.game(game_id).submit(ORGANISER, {"type": "set_dice", "dice": "server"})
        return [phone(served.join_path(game_id, seat), **(SMALL | settings)) for seat in seats]

    return open_seats
