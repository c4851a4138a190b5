"""What a record sheet shows."""

import re
from itertools import combinations

import pytest

from tests.games.battletech.helpers import battle, blue, mech, protomech, red, squad, tank, vtol
from wartable_games.battletech.rules.state import Pod
from wartable_games.battletech.rules.units.record_sheet import mark_damage, new_sheet
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.battletech.web.sheet import record_in_battle, record_of
from wartable_games.battletech.web.sheet_diagram import diagram_of


def dots(path):
    places = []
    for move, x, y in re.findall(r"([Mm])(\S+) (\S+?)h0", path):
        places.append((float(x), float(y)) if move == "M" else (places[-1][0] + float(x), places[-1][1]))
    return places


def count(diagram, layer, which="all"):
    return len(dots(getattr(diagram.layers[layer], which)))


def test_every_point_of_every_shipped_design_has_a_pip_that_can_be_seen():
    for design in shipped_designs().values():
        diagram = record_of(design).diagram
        assert count(diagram, "armor") == sum(design.armor.values()), design.name
        assert count(diagram, "structure") == sum(design.structure.values()), design.name
        assert float(diagram.pip) >= 7, design.name


@pytest.mark.parametrize("design", [mech(), mech(motion="quad"), tank(), vtol(), squad(troopers=6), protomech()])
def test_each_location_is_drawn_and_no_pips_overlap(design):
    diagram = record_of(design).diagram
    assert sorted(each.code for each in diagram.locations) == sorted(design.armor)
    places = [place for layer in diagram.layers.values() for place in dots(layer.all)]
    assert min(max(abs(a[0] - b[0]), abs(a[1] - b[1])) for a, b in combinations(places, 2)) >= float(diagram.pip)


def test_a_location_that_the_drawing_lacks_gets_a_box_and_one_too_full_keeps_its_number():
    diagram = record_of(tank(armor={"FR": 5000, "T2": 7}, structure={"FR": 5, "T2": 5})).diagram
    assert {each.code: each.armor.left for each in diagram.locations} == {"FR": 5000, "T2": 7}
    assert count(diagram, "armor") == 7


def test_fresh_damage_is_told_from_old_on_screen_and_aloud():
    design = mech()  # 12 armor and 8 structure on an arm
    sheet = new_sheet(design)
    list(mark_damage(sheet, "mech", "RA", 5))
    before = sheet.copy()
    list(mark_damage(sheet, "mech", "RA", 10))

    diagram = diagram_of(design, sheet, before)

    assert (count(diagram, "armor", "fresh"), count(diagram, "structure", "fresh")) == (7, 3)
    assert count(diagram, "armor") - count(diagram, "armor", "left") == 12
    arm = next(each for each in diagram.locations if each.code == "RA")
    assert arm.spoken == "Right arm: armor 0 of 12, 7 just lost; structure 5 of 8, 3 just lost"


def test_the_lists_follow_the_marks():
    design = mech(("Large Laser", "RA"), ("LRM 10", "LT"), ("LRM 10 Ammo", "LT"))
    game = battle(red("Ace", design), blue("Brute"))
    game.do("mark", unit="Ace", box="slot", location="RA", slot=5, value=1)
    game.do("mark", unit="Ace", box="ammunition", mount=2, value=9)
    game.do("mark", unit="Ace", box="heat", value=14)

    record = record_in_battle(game["Ace"], new_sheet(design))

    assert [(row.name, row.trouble) for row in record.weapons] == [("Large Laser", "destroyed"), ("LRM 10", "")]
    assert [(row.shots_left, row.shots) for row in record.bins] == [(9, 12)]
    arm = next(table for table in record.slots if table.location == "RA")
    assert [row.state for row in arm.rows[3:7]] == ["", "fresh", "dead", "empty"]
    assert record.heat_effects == "−2 MP, +2 to hit, avoids shutdown on 4+"
    assert record.figures[:2] == [("Walk", 2, 4), ("Run", 3, 6)]


def test_a_pod_is_shown_until_its_location_is_lost():
    unit = battle()["Brute"]
    unit.pods += [Pod("narc", "LA", "Red", 1), Pod("haywire_pod", "CT", "Red", 1)]
    assert record_in_battle(unit).states == ["Narc pod on LA", "haywire pod on CT"]
    unit.sheet.lose("LA")
    assert record_in_battle(unit).states == ["haywire pod on CT"]


@pytest.mark.parametrize(
    ("motion", "labels"), [("biped", ["LA", "RA", "LL", "RL"]), ("quad", ["LF leg", "RF leg", "LR leg", "RR leg"])]
)
def test_a_quad_has_front_legs_in_place_of_arms(motion, labels):
    drawn = {each.code: each.label for each in record_of(mech(motion=motion)).diagram.locations}
    assert [drawn[code] for code in ("LA", "RA", "LL", "RL")] == labels
