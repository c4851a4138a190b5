"""The campaign map stays readable when it is crowded, and moves can be followed."""

from itertools import combinations
from types import SimpleNamespace

import pytest

import wartable
from tests.browser.phone import PHONE
from tests.games.nachtfalke.helpers import ORGANISER, SEATS, campaign
from wartable_games.nachtfalke.rules.geography import shipped_maps

DESIGNS = [("mech", 25), ("mech", 100), ("vehicle", 70), ("mech", 65), ("vtol", None), ("mech", 50)]
BOXES = """parts => parts.map(part => {
  const { left, top, right, bottom } = part.getBoundingClientRect();
  const inset = part.matches(".name") ? (bottom - top) / 10 : 0; // the line is taller than its letters
  const node = part.closest(".node").ariaLabel.split(",")[0];
  return [`${node}: ${part.getAttribute("class") ?? "force or price"}`, left, top + inset, right, bottom - inset];
})"""


def crowded(chart):
    """As many players as the map takes, up to six, meet at Nifleheim. Every other node has a force too."""
    seats, nodes = SEATS[: shipped_maps()[chart].bases], [node.name for node in shipped_maps()[chart].nodes]
    game = wartable.new("nachtfalke", {"players": [{"name": seat} for seat in seats], "map": chart}, 1)
    while game.view()["phase"] == "bases":
        game.submit(game.waiting[0], game.choices(game.waiting[0])[0])
    garrisons = [(seats[number % len(seats)], node) for number, node in enumerate(nodes)]
    units = [
        {"unit": {"type": "add_unit", "owner": seat, "node": node, "kind": kind, "tons": tons}}
        for number, (seat, node) in enumerate(garrisons + [(seat, "Nifleheim") for seat in seats])
        for kind, tons in [DESIGNS[number // 2 % len(DESIGNS)]]
    ]
    game.submit(ORGANISER, {"type": "add_force", "units": units})
    game.submit(ORGANISER, {"type": "correct_phase", "phase": "movement", "turn": 1})
    return SimpleNamespace(game=game)


@pytest.mark.parametrize("chart", shipped_maps())
def test_nothing_on_a_crowded_map_covers_anything_else(sit, chart):
    (red,) = sit(crowded(chart), "Red", **PHONE)
    red.tap("Got it").look(f"{chart}-crowded").page.locator("#movers a").first.click()
    red.sees("Tap a node to", "#sending").look(f"{chart}-sending")

    parts = red.page.locator("#markers :is(.token, .name, .force rect, .price rect)").evaluate_all(BOXES)
    assert len(parts) > 3 * len(shipped_maps()[chart].nodes)
    overlaps = [
        (a[0], b[0])
        for a, b in combinations(parts, 2)
        if max(a[1], b[1]) < min(a[3], b[3]) and max(a[2], b[2]) < min(a[4], b[4])
    ]
    assert overlaps == []
    picture, buttons = (red.page.locator(part).bounding_box() for part in ("#map", ".zoom"))
    assert picture["y"] + picture["height"] <= buttons["y"]


def test_another_players_unit_slides_out_of_its_force(sit):
    club = campaign()
    scout, _ = club.add("Red", "Redfort", tons=20, name="Scout"), club.add("Red", "Redfort", tons=100)
    club.add("Blue", "Bluefort")
    club.start("movement")
    red, blue = sit(club, "Red", "Blue", reduced_motion="no-preference")
    blue.page.evaluate("window.slid = []; Element.prototype.animate = function () { slid.push(this.id); return {} }; 0")

    red.open("Scout", "#movers").tap_on_board("Northtown")

    blue.is_told("Your move")
    assert blue.page.evaluate("slid") == [f"at-{scout}"]
    assert blue.page.locator(f"#at-{scout}").get_attribute("href") == "#light-mech-piece"
