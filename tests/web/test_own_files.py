"""Spreadsheets on the shelf and at a seat, and a map's picture."""

import json

import pytest

import wartable
from tests.pictures import png
from wartable.formats.pictures import measure
from wartable.referee.exports import from_export
from wartable_games.mechops.web.editors import CARDS
from wartable_games.nachtfalke.web.editors import MAPS

CARD_PATH, MAP_PATH = "/shelf/mechops/mechops-cards", "/shelf/nachtfalke/nachtfalke-maps"
HEADER = "Card,Weight,Walk,Short,Medium,Long,Armor,Structure,Aspects,Pilot\n"
ATLAS = "<b>Atlas,assault,3,5,5,2,10,8,"
NODES = [{"name": name, "type": "MB", "x": x, "y": 20} for name, x in (("West", 10), ("East", 50))]
PLAYERS = {"players.0.name": "Red", "players.1.name": "Blue"}


def upload(browser, then, content, name="ours.csv", to="/upload"):
    return browser.send_form(to, _then=then, files={"file": (name, content)})


def test_cards_reach_the_shelf_only_after_their_preview(served, browse):
    host = browse(served.host_path, CARD_PATH)
    preview = upload(host, f"{CARD_PATH}/upload", f"{HEADER}{ATLAS},Ada\n{ATLAS},Bo")
    assert "&lt;b&gt;Atlas" in preview.text
    assert not served.data_folder.shelf.read(CARDS.kind)

    host.send_form(str(preview.url))

    assert CARDS.everything(served.data_folder.shelf)["<b>Atlas"].armor == 10
    assert host.get(f"{CARD_PATH}/file.csv?own=1").text.splitlines()[1].startswith("<b>Atlas,assault,3,5,5,2,,10,8")
    assert browse().get(f"{CARD_PATH}/file.csv").status_code == browse().get(preview.url).status_code == 401


@pytest.mark.parametrize(
    ("rows", "complaint"),
    [
        (f"{ATLAS}\n{ATLAS.replace('10', '9')}", "row 3: a different card above is called"),
        (f"{ATLAS}\nWasp,light,6,1,1,0,2,2,Prone", "row 3: No unit can start Prone"),
    ],
)
def test_one_wrong_card_keeps_them_all_off_the_shelf(served, browse, rows, complaint):
    host = browse(served.host_path, CARD_PATH)
    answer = host.send_form(str(upload(host, f"{CARD_PATH}/upload", HEADER + rows).url))

    assert (answer.status_code, complaint in answer.text) == (422, True)
    assert not served.data_folder.shelf.read(CARDS.kind)


def test_a_fight_starts_from_a_roster_with_its_pilots(served, browse):
    sides = {"sides.0.seats": "Red", "sides.1.seats": "Blue", "sides.1.units.0.card": "Light scout"}
    files = {"roster.0": ("lance.csv", f"{HEADER}{ATLAS},Ada")}
    browse(served.host_path, CARD_PATH).send_form("/new/mechops", files=files, **sides)

    assert served.data_folder.game(served.data_folder.ids()[0]).seat_view(None).state.units["<b>Atlas"].pilot == "Ada"


def test_a_double_tap_buys_a_roster_once(served, browse):
    game_id, referee = served.start("silentdeath")
    home = f"/games/{game_id}/1/"
    red = browse(served.join_path(game_id, "Red"))
    preview = upload(red, f"{home}spreadsheets", "Class,Piloting,Gunnery\nDart,3,3", to=f"{home}upload")

    assert [red.send_form(str(preview.url)).status_code for _ in "12"] == [200, 200]
    assert len(referee.seat_view(None).state.ships) == 1
    assert red.get(f"/games/{game_id}/2/spreadsheets/ledger.csv").status_code == 401


def test_a_picture_follows_its_map_into_a_game_and_its_export_once(served, browse):
    host, picture = browse(served.host_path, MAP_PATH), png(64, 48)
    choice = upload(host, f"{MAP_PATH}/picture", picture, "ours.png").url.query.decode()
    host.send_form(MAP_PATH, name="Ours", picture=choice, drawing=json.dumps({"nodes": NODES, "routes": [[0, 1]]}))
    moved = host.get(f"{MAP_PATH}/file.csv?name=Ours").text.replace(",50,", ",60,")
    host.send_form(str(upload(host, f"{MAP_PATH}/upload", moved).url))
    assert MAPS.everything(served.data_folder.shelf)["Ours"].nodes[1].x == 60

    host.send_form("/new/nachtfalke", map="ours: Ours", **PLAYERS)
    (game_id,) = served.data_folder.ids()
    exported = host.get(f"/games/{game_id}/export")

    assert browse(served.join_path(game_id, "Red")).get(f"/games/{game_id}/picture").content == picture
    assert browse().get(f"/games/{game_id}/picture").status_code == 401
    assert from_export(exported.content, "ours.json").journal.header.picture == picture
    assert exported.text.count("iVBORw0KGgo") == 1
    assert "picture" not in served.data_folder.game(game_id).seat_view(None).view()


def test_a_setup_names_a_picture_but_never_an_svg(tmp_path):
    setup = {"players": [{"name": "Red"}, {"name": "Blue"}], "picture": tmp_path / "map.png"}
    setup["picture"].write_bytes(png(64, 48))
    wartable.new("nachtfalke", setup, path=tmp_path / "club.wartable").close()
    setup["picture"].write_bytes(b'<svg xmlns="http://www.w3.org/2000/svg"/>')

    assert (tmp_path / "club.wartable").read_bytes().count(b"iVBORw0KGgo") == 1
    with pytest.raises(wartable.Refused, match=r"map\.png is not a PNG, JPEG or WebP picture"):
        wartable.new("nachtfalke", setup)


@pytest.mark.parametrize(
    ("start", "media_type"),
    [
        (png(300, 200)[:24], "image/png"),
        (b"\xff\xd8\xff\xe0\0\4JF\xff\xc2\0\x11\x08\0\xc8\x01\x2c", "image/jpeg"),
        (b"RIFF\0\0\0\0WEBPVP8 \0\0\0\0\0\0\0\x9d\x01\x2a\x2c\x01\xc8\0", "image/webp"),
        (b"RIFF\0\0\0\0WEBPVP8L\0\0\0\0\x2f\x2b\xc1\x31\0", "image/webp"),
        (b"RIFF\0\0\0\0WEBPVP8X\0\0\0\0\0\0\0\0\x2b\x01\0\xc7\0\0", "image/webp"),
    ],
)
def test_a_picture_is_measured_unless_it_is_cut_short_or_too_large(start, media_type):
    picture = measure(start)

    assert (picture.media_type, picture.width, picture.height) == (media_type, 300, 200)
    for wrong in (*(start[:end] for end in range(len(start))), start + bytes(1_000_000)):
        with pytest.raises(wartable.Refused):
            measure(wrong)
