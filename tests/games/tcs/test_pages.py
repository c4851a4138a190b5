"""The pages of a battle in any position, and the profile editor."""

import html
import json
import re
from random import Random

import pytest

from tests.web.browsing import JUNK, RAW_VALUE, seated, words, words_on
from wartable.registry import rule_set
from wartable.tabletop.bases import touches
from wartable_games.tcs.web import table
from wartable_games.tcs.web.editors import PROFILES

PROFILE_PATH = "/shelf/tcs/tcs-profiles"


def start(served, scenario, play, seed=1, **setup):
    chosen = rule_set("tcs").shipped_setup(scenario) | {"options": {"play": play, "turn_limit": 3}} | setup
    return served.start("tcs", chosen, seed)


def step(referee, rng):
    """One random order, with a liking for attacks and for moving ahead. Returns None if the game is over."""
    seat_view = referee.seat_view(None)
    if seat_view.call:
        return referee.submit(seat_view.call.seat, {"type": "roll"})
    for seat in seat_view.waiting:
        orders = [order.as_dict() for order in referee.rules.choices(referee.seat_view(seat).state, seat)]
        keen = [order for order in orders if order["type"] == "attack" or order.get("shape") == "straight"]
        return referee.submit(seat, rng.choice(keen or [order for order in orders if not order.get("off_table")]))
    return None


def moment(seat_view):
    state = seat_view.state
    if seat_view.call or state.result:
        return seat_view.call and seat_view.call.dice.name
    return state.shot.awaits if state.shot else (state.phase, state.acting and state.step)


def check(browser, address):
    answer = browser.get(address)
    assert answer.status_code == 200, address
    assert not RAW_VALUE.findall(re.sub(r"[\d.]+%|A280", "", words_on(answer.text))), address
    return answer.text


def test_latest_reads_as_it_happened_and_ends_with_the_newest_line(served, browse):
    (game_id, referee), rng = start(served, "space", "screen", dice="server"), Random(1)
    for _ in range(12):
        step(referee, rng)
    browser, homes = seated(served, browse, game_id, referee)
    seat = referee.seats[0]
    card = browser.get(homes[seat]).text.partition('id="latest"')[2].partition("</section>")[0]
    shown = [
        words(line).removeprefix("Secret: ") for line in re.findall(r'<p class="line.*?>(.*?)</p>', card, re.DOTALL)
    ]
    assert len(shown) >= 6
    assert shown == [line["text"] for line in referee.log(seat)][-len(shown) :]


def panel(page):
    return page.partition('id="step-')[2].partition('id="latest"')[0]


@pytest.mark.parametrize(
    ("scenario", "play", "dice"),
    [
        ("space", "screen", "server"),
        ("space", "companion", "server"),
        ("ground", "screen", "server"),
        ("ground", "companion", "server"),
        ("combined", "screen", "typed"),
        ("combined", "companion", "server"),
    ],
)
def test_every_page_renders_throughout_a_battle(served, browse, scenario, play, dice):
    (game_id, referee), rng, seen = start(served, scenario, play, dice=dice), Random(1), set()
    browser, homes = seated(served, browse, game_id, referee)
    while True:
        seat_view = referee.seat_view(None)
        if (now := moment(seat_view)) not in seen:
            seen.add(now)
            unit = rng.choice(list(seat_view.state.units))
            for seat in referee.seats:
                page = panel(check(browser, f"{homes[seat]}table"))
                if seat in seat_view.waiting and not seat_view.call:
                    assert re.search(r"<button(?![^>]* disabled)|-move ", page), now
                    for link in re.findall(r'href="([^"]+\?[^"]+)"', page)[-1:]:
                        check(browser, html.unescape(link))
            check(browser, f"{homes['organiser']}{rng.choice(['table', 'organise'])}?unit={unit}")
        if not step(referee, rng):
            break
    for tab in ("units", "log"):
        check(browser, homes["Red"] + tab)
    assert seat_view.state.result


def test_junk_in_a_query_is_ignored(served, browse):
    (game_id, referee), rng = start(served, "ground", "companion"), Random(1)
    browser, homes = seated(served, browse, game_id, referee)
    while (seat_view := referee.seat_view(None)).state.phase != "ground_attacks":
        step(referee, rng)
    for junk in JUNK:
        query = dict.fromkeys(["unit", "target", "weapon", "range", "focus", "cover", "try"], junk)
        for address in (homes[seat_view.waiting[0]] + "table", homes["organiser"] + "organise"):
            assert browser.get(address, params=query).status_code == 200, junk


@pytest.mark.parametrize(
    ("label", "then"), [("Move up to the nearest wall", "Hunker down"), ("Move into contact with First Squad", "Focus")]
)
def test_a_squad_reaches_contact_with_one_tap(served, browse, label, then):
    forces = [
        {"seat": "Red", "units": [{"profile": "Rebel Soldier Squad", "name": "Rangers"}]},
        {"seat": "Blue", "units": [{"profile": "Stormtrooper Squad", "name": "First Squad"}]},
    ]
    game_id, referee = start(served, "ground", "screen", forces=forces)
    while (seat_view := referee.seat_view(None)).state.phase == "deployment":
        referee.submit(seat_view.waiting[0], {"type": "deploy_the_rest"})
    for unit, x, y in (("Rangers", 12, 17), ("First Squad", 16, 18.3)):
        referee.submit("organiser", {"type": "place_unit", "unit": unit, "x": x, "y": y, "heading": 0})
    if seat_view.waiting[0] == "Blue":
        referee.submit("Blue", {"type": "move", "unit": "First Squad"})
        referee.submit("Blue", {"type": "no_action"})
    browser, homes = seated(served, browse, game_id, referee)
    order = json.loads(
        html.unescape(re.search(f'value="([^"]+)"[^>]*>{label}', check(browser, homes["Red"] + "table"))[1])
    )
    del order["_then"]
    referee.submit("Red", order)
    assert re.search(f'value="[^"]+"[^>]*>{then}<', check(browser, homes["Red"] + "table"))
    assert touches(*(unit.base for unit in referee.seat_view(None).state.units.values())) == ("contact" in label)


@pytest.mark.parametrize(
    ("fault", "reason"),
    [
        ({"accuracy": 99}, "at most 40"),
        ({"weapons.0.damage": -1}, "Cannon, Base Damage: expected"),
        ({"weapons.1.damage": 7, "weapons.1.range": 1}, "Weapon 2 needs a name"),
        ({"hull": "2.5"}, "Hull: expected a whole number."),
        ({"hull": 0}, "needs a hull"),
    ],
)
def test_the_editor_says_what_is_wrong_and_keeps_what_was_typed(served, browse, fault, reason):
    form = {"name": "Tank", "kind": "vehicle", "points": 37, "accuracy": 1, "agility": 5, "hull": 8, "movement": 6}
    form |= {"weapons.0.name": "Cannon", "weapons.0.damage": 3, "weapons.0.range": 3} | fault
    answer = browse(served.host_path, PROFILE_PATH).send_form(PROFILE_PATH, **form)
    notice, _, fields = answer.text.partition('id="notice"')[2].partition("<main")
    assert answer.status_code == 422
    assert reason in notice
    for name in ("points", "weapons.0.name", next(iter(fault))):
        assert f'name="{name}" value="{form[name]}"' in fields
    assert "Tank" not in PROFILES.everything(served.data_folder.shelf)


def test_a_battle_with_its_own_criticals_lists_them(served, browse):
    row = {"location": "wings", "effect": "Sheared foil", "hull": 2}
    game_id, referee = start(served, "space", "screen", criticals=[row] * 6)
    browser, homes = seated(served, browse, game_id, referee)

    page = words_on(check(browser, homes["Red"] + "units"))

    assert "Sheared foil" in page and "hull -2" in page


def test_the_panels_quote_the_groups_figures(served, browse):
    forces = [{"seat": seat, "units": [{"profile": "Stormtrooper Squad", "name": seat}]} for seat in ("Red", "Blue")]
    tables = {"deployment_depth": 9, "ground.bonus_beyond": 2, "actions.charge_range": 1, "scales.ground.bands.0": 5}
    game_id, referee = start(served, "ground", "companion", forces=forces, tables=tables)
    browser, homes = seated(served, browse, game_id, referee)
    (first,) = referee.seat_view(None).waiting

    def asked():
        return words(panel(browser.get(f"{homes[first]}table").text))

    assert "within 9 inches of your edge" in asked()
    for _ in forces:
        referee.submit(referee.seat_view(None).waiting[0], {"type": "deploy_the_rest"})
    assert "It moves 2 inches or less" in asked()
    referee.submit(first, {"type": "move", "unit": first})
    assert "Suppress reaches 13 inches and Charge reaches 5 inches" in asked()


def test_a_short_move_is_no_longer_than_the_squad_can_go(served, browse):
    forces = [{"seat": seat, "units": [{"profile": "Stormtrooper Squad", "name": seat}]} for seat in ("Red", "Blue")]
    game_id, referee = start(served, "ground", "companion", forces=forces, tables={"ground.bonus_beyond": 5})
    browser, homes = seated(served, browse, game_id, referee)
    for _ in forces:
        referee.submit(referee.seat_view(None).waiting[0], {"type": "deploy_the_rest"})

    assert "It moves 3 inches or less" in browser.get(f"{homes[referee.seat_view(None).waiting[0]]}table").text


@pytest.mark.parametrize(("special", "bands"), [("PLX-1", (8, 16, 24)), ("Grenade Launcher", (8, 16))])
def test_the_table_draws_the_reach_of_the_weapons_that_a_squad_carries(served, special, bands):
    forces = [{"seat": seat, "units": [{"profile": "Rebel Soldier Squad", "special": special}]} for seat in "AB"]
    _, referee = start(served, "ground", "screen", forces=forces, tables={"squads.rebels.weapons.plx_1.range": 3})
    for _ in forces:
        referee.submit(referee.seat_view(None).waiting[0], {"type": "deploy_the_rest"})
    state = referee.seat_view(None).state

    assert table._reach(state, state.units["Rebel Soldier Squad"]).bands == bands


def test_the_new_game_form_shows_the_figures_of_the_chosen_set(served, browse):
    figures = {"squads.rebels.points": 35, "criticals.1.hull": 4}
    with served.data_folder.shelf.changing("tcs-house-rules") as sets:
        sets["Ours"] = {"name": "Ours", "figures": figures}
    host = browse(served.host_path)

    ours, gone = (host.get(f"/new/tcs?_house_rules={name}").text for name in ("Ours", "Gone"))

    assert "Rebel Soldier Squad, 35" in ours and "Stormtrooper Squad, 20" in ours
    assert re.findall(r'value="(\d+)"[^>]* disabled', ours) == ["4"]
    assert 'href="?_house_rules=Ours&amp;scenario=space"' in ours
    assert "Rebel Soldier Squad, 20" in gone
