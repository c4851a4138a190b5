"""How many taps the common jobs take on a phone. Typing into a field is one tap for the field."""

from tests.browser.phone import PHONE
from tests.games.nachtfalke.helpers import campaign
from wartable_games.nachtfalke.web.editors import MAPS

COUNT_TAPS = "addEventListener('pointerdown', () => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1), true)"


def counting(player):
    player.page.add_init_script(COUNT_TAPS)
    player.page.reload()
    return player


def taps(player):
    return int(player.page.evaluate("sessionStorage.taps"))


def type_in(field, text):
    field.tap()
    field.page.keyboard.type(text)


def test_a_report_of_six_units_with_losses_takes_fourteen_taps(sit):
    club = campaign()
    club.give("Blue", "Nifleheim")
    for name, tons in ("Atlas", 100), ("Catapult", 65), ("Locust", 20):
        club.add("Blue", "Nifleheim", tons=tons, name=name)
    attackers = ("Hunchback", 50), ("Marauder", 75), ("Jenner", 35)
    club.attack(*[club.add("Red", "Northtown", tons=tons, name=name) for name, tons in attackers])
    red, blue = sit(club, "Red", "Blue", **PHONE)
    counting(red.tab("Battles")).look("verdicts").tap("Red won")

    def row(name):
        return red.page.locator(".casualty").filter(has=red.page.locator("legend", has_text=name))

    ticks = {
        "Atlas": ("Destroyed", "Killed"),
        "Catapult": ("Crippled", "Captured"),
        "Locust": ("Damaged", "1"),
        "Hunchback": ("Damaged",),
        "Marauder": ("Damaged",),
        "Jenner": ("Destroyed", "Escaped"),
    }
    for name, labels in ticks.items():
        for label in labels:
            row(name).get_by_role("radio", name=label, exact=True).tap()
    type_in(row("Hunchback").get_by_label("Ballistic spent"), "2")
    type_in(row("Marauder").get_by_label("Missiles spent"), "0.5")
    red.look("report-of-six", whole=True).tap("Send the report").sees("Waiting for Blue to confirm")

    assert taps(red) <= 14
    blue.tab("Battles").sees("Red holds the field").look("report-to-confirm", whole=True)
    for line in (
        "Atlas: destroyed, pilot killed",
        "Catapult: crippled, pilot captured by Red",
        "Locust: damaged, 1 wound",
        "Hunchback: damaged, 2 t ballistic spent",
        "Marauder: damaged, 0.5 t missiles spent",
        "Jenner: destroyed, pilot ejected and escaped",
    ):
        blue.sees(line, ".filing")


def test_a_map_of_seven_nodes_and_nine_routes_takes_twenty_five_taps(served, phone):
    host = counting(phone(served.host_path)).tap("Edit maps").tap("New map")
    page = host.page
    type_in(page.get_by_label("Name of the map"), "The delta")
    nodes = {
        "Westfort": (55, 150, None),
        "Alder": (120, 70, None),
        "Ford": (240, 70, "River Crossing"),
        "Eastfort": (310, 150, "Military Base"),
        "Birch": (240, 235, None),
        "Pit": (120, 235, "Mine"),
        "Crown": (180, 150, "Large City"),
    }
    for name, (x, y, kind) in nodes.items():
        page.locator("#map-editor").tap(position={"x": x, "y": y})
        type_in(page.get_by_label("Node", exact=True), name)
        if kind:
            page.get_by_role("radio", name=kind).tap()
    for route in ("Westfort", "Pit"), ("Crown", "Alder"), ("Crown", "Ford"):
        start, end = (page.get_by_role("button", name=name, exact=True).locator(".token") for name in route)
        start.drag_to(end)
    host.look("seven-nodes", whole=True).tap("Save the map").sees("The delta is saved")

    assert taps(host) <= 25
    saved = MAPS.everything(served.data_folder.shelf)["The delta"]
    assert [(node.name, node.type) for node in saved.nodes] == list(
        zip(nodes, ("MB", "SC", "RC", "MB", "SC", "M", "LC"), strict=True)
    )
    assert (len(saved.routes), set(saved.neighbours("Crown"))) == (9, {"Pit", "Alder", "Ford"})


def test_a_map_is_drawn_by_keyboard(served, phone):
    host = phone(served.host_path).visit("/shelf/nachtfalke/nachtfalke-maps")
    page = host.page
    for key in "Enter", "ArrowRight", "Enter", "ArrowDown", "Enter":
        page.locator("#map-editor").press(key)
    page.get_by_role("radio", name="Military Base").press("Space")
    page.get_by_role("radio", name="Link nodes").press("Space")
    for name in "Node 1", "Node 3":
        page.get_by_role("button", name=name).press("Enter")
    host.sees("3 nodes and 3 routes, with bases for 2 players", "#map-verdict")
