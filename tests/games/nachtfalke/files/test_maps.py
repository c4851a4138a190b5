"""Maps in files, and their pictures."""

import json

import pytest

import wartable
from tests.pictures import png
from tests.web.browsing import upload
from wartable.referee.exports import from_export
from wartable_games.nachtfalke.web.editors import MAPS

MAP_PATH = "/shelf/nachtfalke/nachtfalke-maps"
NODES = [{"name": name, "type": "MB", "x": x, "y": 20} for name, x in (("West", 10), ("East", 50))]
PLAYERS = {"players.0.name": "Red", "players.1.name": "Blue"}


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


def test_a_map_of_ones_own_can_be_uploaded(served, browse):
    text = 'routes = [["Süd", "Nord"]]\nnodes = [{name="Süd",type="MB",x=0,y=9}, {name="Nord",type="MB",x=0,y=0}]'
    host = browse(served.host_path)
    host.send_form("/new/nachtfalke", name="Own", files={"map": ("own.toml", text.encode("utf-16"))}, **PLAYERS)
    assert "Süd, Military Base" in host.get("/games/own/organiser/map").text
