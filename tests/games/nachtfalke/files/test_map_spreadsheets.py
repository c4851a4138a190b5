"""A map in a spreadsheet: what its rows mean, and what is said of a wrong one."""

import pytest

import wartable

MAP = """\
Node,Type,X,Y,Terrain,Routes to
Köln,MB,0,0,,"Bonn, Ulm"
Bonn,Small City,1.5,-2,hills,Köln
Ulm,military base,3,1234.5,,
"""
UNTIDY_MAP = """\
Our continent;;;;
;;;;
 routes TO ;Painted;y;TYPE;node;x;terrain
BONN, ulm;yes; 0 ;mb;Köln;0,0;

köln;;−2;sc; Bonn ;1,5;HILLS
;;1.234,5;MILITARY_BASE;Ulm;3;
"""


@pytest.mark.parametrize(("text", "encoding"), [(MAP, "cp1252"), (UNTIDY_MAP.replace("\n", "\r\n"), "utf-16")])
def test_a_map_is_read_however_it_was_saved(read, text, encoding):
    nodes = [
        {"name": "Köln", "type": "MB", "x": 0, "y": 0, "terrain": "plains"},
        {"name": "Bonn", "type": "SC", "x": 1.5, "y": -2, "terrain": "hills"},
        {"name": "Ulm", "type": "MB", "x": 3, "y": 1234.5, "terrain": "plains"},
    ]
    chart = {"name": "Our map", "nodes": nodes, "routes": [["Köln", "Bonn"], ["Köln", "Ulm"]]}
    assert read(text, encoding) == {"kind": "nachtfalke-maps", "maps": [chart]}


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (MAP.replace("1.5", "east"), "row 3: X: 'east' isn't a number."),
        (MAP.replace("1.5", '"1,500"').replace("1234.5", "4"), "row 3: X: '1,500' could be 1500 or 1.500."),
        (UNTIDY_MAP.replace("1,5", "1.500"), "row 6: X: '1.500' could be 1500 or 1,500."),
        (MAP.replace("1.5", "1,5"), "row 3: it has more cells than the header."),
        (MAP.replace("Small City", "Town"), "row 3: Type: 'Town' isn't Small City, Large City"),
        (MAP.replace("hills,Köln", "hills,Koln"), "row 3: Bonn has a route to 'Koln', which is no node. Did you mean"),
        (MAP.replace(", Ulm", ""), "row 4: No route on the map leads to Ulm."),
        (MAP + "Bonn,M,9,9", "row 5: Bonn is on the map twice."),
        (MAP.replace("Terrain", "Terain"), "row 1: is the column 'Terain' meant for Terrain?"),
        (MAP.replace(",Y,", ",Z,"), "row 1: there is no column headed Y, which a map needs."),
        ("Node,Type,X,Y,Links,Routes", "row 1: Links and Routes both stand for Routes to."),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_map_is_refused_with_the_row_and_the_cause(read, text, complaint):
    with pytest.raises(wartable.Refused) as caught:
        read(text)
    assert complaint in caught.value.reason
