"""Photos of miniatures: giving them, who sees them, and what keeps them."""

import json
import re
import sqlite3
from contextlib import closing
from random import Random

import pytest
from PIL import Image

from tests.formats.test_photos import saved, snapshot
from tests.installed import needs
from tests.web.browsing import in_seat, words
from wartable.referee import backups
from wartable.referee.referee import Referee
from wartable.store import photos
from wartable.store.rows import StoreError
from wartable.store.transfer import export, read_export
from wartable.web.pages import pages_of

pytestmark = needs("nachtfalke")


def give(served, game_id, seat, unit, content=None, **fields):
    with in_seat(served, game_id, seat) as (browser, home):
        browser.get(f"{home}photos")
        files = {"photo": ("IMG_1.JPG", content or snapshot())}
        return browser.send_form(f"{home}photos", unit=unit, files=files, **fields)


def shown(served, game_id, seat, page="photos"):
    """The addresses of the photos on a page."""
    with in_seat(served, game_id, seat) as (browser, home):
        text = browser.get(home + page, follow_redirects=True).raise_for_status().text
    return set(re.findall(r"/games/[^/]+/photo/\w+\.webp", text))


def buy(referee, seat, name):
    referee.submit(seat, {"type": "buy", "kind": "vtol", "name": name})
    return next(key for key, unit in referee.seat_view(None).state.units.items() if unit.name == name)


@pytest.fixture
def mustered(served):
    """A campaign in which Red has bought one unit."""
    game_id, referee = served.start("nachtfalke", {"players": [{"name": "Red"}, {"name": "Blue"}]})
    while (view := referee.seat_view(None)).state.phase != "muster":
        seat = next(iter(view.waiting))
        referee.submit(seat, referee.seat_view(seat).choices[0].as_dict())
    return game_id, referee, buy(referee, "Red", "Hawk")


def test_a_photo_is_given_replaced_and_removed_without_moving_the_game(served, browse, mustered):
    game_id, referee, unit = mustered
    before, watcher = export(referee.journal), browse(served.join_path(game_id))
    several_megabytes = saved(Image.frombytes("RGB", (900, 900), Random(1).randbytes(900 * 900 * 3)), "PNG")

    assert give(served, game_id, "Red", unit, several_megabytes).status_code == 303
    (first,) = shown(served, game_id, "Red")
    answer = watcher.get(first)
    assert len(answer.content) < 100_000
    assert "immutable" in answer.headers["Cache-Control"]

    give(served, game_id, "organiser", unit)
    assert len(shown(served, game_id, "Red") - {first}) == 1
    assert watcher.get(first).status_code == 404

    give(served, game_id, "Red", unit, remove="")
    assert not shown(served, game_id, "Red")
    assert export(referee.journal) == before


def test_a_refusal_names_its_cause_and_keeps_the_old_photo(served, mustered, monkeypatch):
    game_id, referee, unit = mustered
    monkeypatch.setattr(photos, "MAX_PHOTOS", 1)
    give(served, game_id, "Red", unit, snapshot("green"))
    assert give(served, game_id, "Red", unit).status_code == 303
    kept, second = shown(served, game_id, "Red"), buy(referee, "Red", "Kite")

    assert "isn't yours" in words(give(served, game_id, "Blue", unit, remove="").text)
    assert "IMG_1.JPG is not a JPEG" in words(give(served, game_id, "Red", unit, b"Dear diary").text)
    assert "Remove one first" in words(give(served, game_id, "Red", second).text)
    assert shown(served, game_id, "Red") == kept


def test_only_a_seat_may_send_more_than_a_megabyte(served, browse, mustered):
    game_id, _, _ = mustered
    assert browse(served.join_path(game_id)).post(f"/games/{game_id}/1/photos", content=bytes(2**21)).status_code == 413


def test_undo_leaves_a_photo_with_its_unit_and_gives_it_to_no_other(served, mustered):
    game_id, referee, unit = mustered
    buy(referee, "Blue", "Crow")
    buy(referee, "Red", "Kite")
    give(served, game_id, "Red", unit)
    referee.submit("Red", {"type": "undo"})
    assert shown(served, game_id, "Red")

    seen = referee.seq
    referee.submit("Red", {"type": "undo"})
    assert buy(referee, "Red", "Owl") == unit
    assert not shown(served, game_id, "Red")
    assert "has left the game" in words(give(served, game_id, "Red", unit, _seq=seen).text)
    give(served, game_id, "Red", unit)
    assert shown(served, game_id, "Red")


def test_a_unit_bought_after_another_seat_s_undone_order_keeps_its_photo_to_itself(served, mustered):
    game_id, referee, _ = mustered
    unit = buy(referee, "Blue", "Crow")
    referee.submit("Red", {"type": "undo"})
    give(served, game_id, "Blue", unit)
    assert shown(served, game_id, "Blue")

    referee.submit("Blue", {"type": "undo"})
    assert buy(referee, "Blue", "Rook") == unit
    assert not shown(served, game_id, "Blue")


def test_photos_survive_an_export_and_damage_is_found(served, mustered):
    game_id, referee, unit = mustered
    give(served, game_id, "Red", unit)
    document = json.loads(export(referee.journal))

    copy = served.data_folder.add(Referee(read_export(json.dumps(document), "copy.json")))
    assert len(shown(served, copy, "Red")) == 1

    document["photos"][0]["photo"][0] = "B1"
    with pytest.raises(StoreError, match="photo 1 doesn't match"):
        read_export(json.dumps(document), "copy.json")
    with closing(sqlite3.connect(served.data_folder.file(copy))) as sql, sql:
        sql.execute("UPDATE photos SET image = x'00'")
    with pytest.raises(StoreError, match="photo 1 doesn't match"):
        served.data_folder.game(copy).verify()


def test_a_backup_brings_a_photo_back(served, mustered):
    game_id, _, unit = mustered
    give(served, game_id, "Red", unit)
    file, kept = served.data_folder.file(game_id), shown(served, game_id, "Red")
    backup = backups.back_up(file)
    give(served, game_id, "Red", unit, remove="")

    backups.restore(file, backup.path)
    assert shown(served, game_id, "Red") == kept
    assert backups.adds_nothing(file)
    give(served, game_id, "Red", unit, remove="")
    assert not backups.adds_nothing(file)


@pytest.mark.parametrize(
    ("game", "cards"),
    [
        pytest.param(game, cards, marks=needs(game))
        for game, cards in {"battletech": "sheets", "mechops": "cards", "operators": "forces", "tcs": "units"}.items()
    ],
)
def test_a_photo_shows_on_a_unit_s_card_and_on_the_big_screen_s_board(served, browse, game, cards):
    game_id, referee = served.start(game)
    unit = next(iter(pages_of(game).miniatures(referee.seat_view(None).state)))
    give(served, game_id, unit.seat, unit.key)
    (address,) = shown(served, game_id, unit.seat, cards)
    screen, watch = browse(served.join_path(game_id)), f"/games/{game_id}/watch/"

    for _ in range(30):  # until it is set up
        if re.search(f"(token-photo|unit-token)(?:(?!</a>).)*{address}", screen.get(watch).text, re.DOTALL):
            return
        seat = next(iter(referee.seat_view(None).waiting))
        referee.submit(seat, referee.seat_view(seat).choices[0].as_dict())
    pytest.fail("No token shows the photo.")


def test_the_organiser_removes_the_photos_of_units_that_are_gone(served, mustered):
    game_id, referee, unit = mustered
    give(served, game_id, "Red", unit)
    give(served, game_id, "Red", buy(referee, "Red", "Kite"))
    referee.submit("Red", {"type": "undo"})

    for seat, left in (("Blue", 2), ("organiser", 1)):
        with in_seat(served, game_id, seat) as (browser, home):
            assert ("keeps 1 photo" in words(browser.get(f"{home}photos").text)) == (seat == "organiser")
            browser.send_form(f"{home}photos", clear="1")
        assert len(referee.journal.photos.all()) == left
    assert shown(served, game_id, "Red")
