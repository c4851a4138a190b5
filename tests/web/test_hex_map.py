"""The map that games on hexes share."""

import gzip
from urllib.request import Request, urlopen
from xml.etree import ElementTree

from wartable.web.hexes.grid import centre, outline
from wartable.web.hexes.scenery import scenery
from wartable.web.hexes.view import HexMap, Token
from wartable.web.scenery_files import scenery_url


def tinted(colour):
    return scenery(2, 3, f'<rect fill="{colour}"/>', "#000")


def test_a_ring_of_hexes_has_an_outer_border_of_18_corners_and_a_hole_of_6():
    ring = [centre(place) for place in ("0302", "0402", "0403", "0304", "0203", "0202")]
    borders = outline(ring).split("M")[1:]
    assert sorted(len(border.split()) // 2 for border in borders) == [6, 18]


def test_tokens_in_one_hex_are_drawn_apart():
    tokens = [Token(key=key, name=key, seat="Red", place="0101") for key in "ab"]
    placed = HexMap(name="Map", columns=1, rows=1, tokens=tokens).placed_tokens
    assert len({transform for _, transform, _ in placed}) == 2


def test_scenery_is_compressed_and_cached_at_an_address_that_follows_the_drawing(served):
    url = scenery_url(tinted, "green")
    assert url == scenery_url(tinted, "green") != scenery_url(tinted, "brown")
    with urlopen(Request(served.origin + url, headers={"Accept-Encoding": "gzip"})) as response:
        assert "immutable" in response.headers["Cache-Control"]
        numbers = ElementTree.fromstring(gzip.decompress(response.read())).find("*[@id='numbers']")
    assert [each.text for each in numbers] == ["0101", "0201", "0102", "0202", "0103", "0203"]
