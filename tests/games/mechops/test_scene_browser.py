"""The scene on a phone and on a big screen, and the taps that an attack with real dice takes."""

import re

import pytest
from playwright.sync_api import expect

from tests.games.mechops.helpers import ace, brute, mech, setup

BIG = {"viewport": {"width": 1920, "height": 1080}, "is_mobile": False, "has_touch": False}
COUNT_TAPS = "window.taps = 0; addEventListener('pointerdown', () => window.taps++, true)"
OVERLAPS = """() => {
  const boxes = [...document.querySelectorAll('.unit-token, .zone > header, .zone button')];
  const meet = (a, b) => a.left < b.right - 1 && b.left < a.right - 1 && a.top < b.bottom - 1 && b.top < a.bottom - 1;
  const spills = (box) => [box, ...box.querySelectorAll('.name-plate')].some((e) => e.scrollWidth > e.clientWidth + 3);
  const covered = (box) => boxes.some((b) => b !== box && meet(box.getBoundingClientRect(), b.getBoundingClientRect()));
  return boxes.filter((box) => spills(box) || covered(box)).map((box) => box.textContent.trim());
}"""


def duel(served):
    """Brute has blocked at -1, and Ace begins its turn: Gunnery 4 against Piloting 3 then hits on 0 or more."""
    game_id, referee = served.start("mechops", setup(ace(zone="Woods"), brute()))
    referee.submit("Red", {"type": "roll", "total": 1})
    for order in ({"type": "roll", "total": 9}, {"type": "block"}, {"type": "roll", "total": 1}, {"type": "hold"}):
        referee.submit("Blue", order)
    return game_id, referee


@pytest.mark.parametrize(("total", "result", "armor"), [("0", "hit", 4), ("−1", "miss", 6)])
def test_an_attack_with_real_dice_takes_at_most_five_taps_and_all_see_it(served, phone, total, result, armor):
    game_id, referee = duel(served)
    red, blue = (phone(served.join_path(game_id, seat)) for seat in ("Red", "Blue"))
    red.page.evaluate(COUNT_TAPS)

    red.tap("Brute").tap("Roll: Fire").tap(total, ".die")
    if result == "hit":
        red.look("scene-hit").tap("Deal 2 damage")

    assert red.page.evaluate("window.taps") <= 5
    assert referee.seat_view(None).state.units["Brute"].armor == armor
    for each in (red, blue):
        each.sees(result.capitalize(), "#attacks h2").sees(re.compile(r"Fire\s*needs 0 or more · 61\.7%"), "#attacks")
        expect(each.page.locator(f"#lines-of-fire .{result}")).to_be_in_viewport()
    assert blue.page.locator(".attack-card").evaluate("card => card.scrollHeight <= card.clientHeight")
    blue.look(f"scene-{result}-opponent")


@pytest.mark.parametrize("screen", [{}, BIG], ids=["phone", "big"])
def test_a_crowd_with_long_names_keeps_apart_and_the_acting_unit_is_in_view(served, phone, screen):
    names = ("Hatamoto-Chi HTM-27T of the Second Sword of Light", "Donaudampfschifffahrtskapitän", "Wasp")
    crowd = [mech(f"{name} {n}", ("Red", "Blue")[n % 2], zone=None) for n in range(8) for name in names]
    game_id, referee = served.start("mechops", setup(*crowd) | {"scene": "River valley", "dice": "server"})
    actor = referee.seat_view(None).state.actor

    player = phone(served.join_path(game_id, actor.seat), **screen).look(f"scene-crowd-{len(screen)}")

    assert player.page.evaluate(OVERLAPS) == []
    expect(player.page.get_by_role("link", name=actor.name, exact=True)).to_be_in_viewport(ratio=0.95)


def test_both_ends_of_an_aimed_attack_show_above_its_panel(served, phone):
    units = [mech(f"{seat} {n}", seat, zone=None) for seat in ("Red", "Blue") for n in range(4)]
    game_id, referee = served.start("mechops", setup(*units) | {"scene": "River valley", "dice": "server"})
    actor = referee.seat_view(None).state.actor
    target = "Blue 0" if actor.seat == "Red" else "Red 0"

    player = phone(served.join_path(game_id, actor.seat)).tap(target).look("scene-aimed")

    panel = player.page.locator("#panel").bounding_box()
    for name in (actor.name, target):
        token = player.page.get_by_role("link", name=name, exact=True)
        expect(token).to_be_in_viewport(ratio=0.95)
        assert token.locator(".standee").bounding_box()["y"] < panel["y"]


def test_a_move_slides_on_the_opponents_screen(served, phone):
    game_id, referee = duel(served)
    blue = phone(served.join_path(game_id, "Blue"), reduced_motion="no-preference")
    blue.page.evaluate("addEventListener('slid', () => (document.documentElement.dataset.slid = 'yes'))")

    referee.submit("Red", {"type": "move", "to": "West"})

    blue.sees("Ace", blue.page.get_by_role("region", name="West"))
    expect(blue.page.locator("html")).to_have_attribute("data-slid", "yes")


def test_a_lance_from_the_form_enters_its_initiative_on_one_screen(served, phone):
    host = phone(served.host_path).tap("New game", "#mechops").fill("We roll real dice", True).tap("Start the game")
    red = phone(host.page.get_by_label("Link for Red").input_value())

    expect(red.page.locator(".total-row")).to_have_count(4)
    expect(red.page.get_by_label("follow-up rolls")).to_have_count(0)
