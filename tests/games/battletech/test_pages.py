"""BattleTech's pages, as a browser without JavaScript reads them."""

import re
from random import Random

import msgspec
import pytest

from tests.games.battletech.helpers import blue, mech, protomech, red, setup, squad, tank, vtol
from tests.games.battletech.pages import SIX_WEAPONS, check, check_every_panel, orders_on, play_until, state_of
from tests.web.browsing import AWKWARD, JUNK, seated, words
from wartable_games.battletech.files.catalogue import Listing
from wartable_games.battletech.web.catalogue import catalogue_path

ABILITIES = ["acrobat", "dodge", "maneuvering_ace", "marksman", "melee_specialist", "speed_demon"]
FORM = {"sides.0.seats": "Red", "sides.1.seats": "Blue", "sides.1.units.0.design": "Farrier FRR-3C"}


@pytest.mark.parametrize(("seed", "dice"), [(1, "server"), (2, "typed")])
def test_every_page_renders_throughout_a_battle(served, browse, seed, dice):
    units = [red(AWKWARD, SIX_WEAPONS, abilities=ABILITIES), red("Squad", squad()), red("Gnat", vtol())]
    units += [blue("Brute"), blue("Tank", tank()), blue("Imp", protomech())]
    chosen = setup(*units, sides={"Blue": {"may_hide": True}}, turn_limit=2) | {"dice": dice}
    rng, seen = Random(seed), set()
    game_id, referee = served.start("battletech", chosen, seed)
    browser, homes = seated(served, browse, game_id, referee)
    while True:
        view = referee.seat_view(None)
        seat = view.call.seat if view.call else next(iter(view.waiting), "Red")
        if (now := (view.state.phase, seat, bool(view.call), bool(view.state.result))) not in seen:
            seen.add(now)
            check_every_panel(browser, homes[seat], ["battle"])
        if view.state.result:
            break
        orders = [{"type": "roll"}] if view.call else [each.as_dict() for each in referee.seat_view(seat).choices]
        referee.submit(seat, rng.choice([order for order in orders if order["type"] != "pass"] or orders))
    assert {"setup", "movement", "weapons", "physical"} <= {phase for phase, *_ in seen}
    for step in range(0, referee.seq, referee.seq // 4):
        check(browser, f"{homes['Red']}replay/?step={step}")


@pytest.fixture
def duel(served, browse):
    """Gives Red's page at that phase, by its query."""
    units = red("Ace", SIX_WEAPONS, abilities=ABILITIES), blue("Brute", mech())
    game_id, referee = served.start("battletech", setup(*units) | {"dice": "server"})
    browser, homes = seated(served, browse, game_id, referee)

    def page(phase, **query):
        play_until(referee, phase, "Red")
        answer = browser.get(homes["Red"] + "battle", params=query)
        assert answer.status_code == 200, query
        return answer.text

    page.referee, page.browser, page.homes = referee, browser, homes
    return page


def given(page, kind):
    return [order for order in orders_on(page) if order["type"] == kind]


def test_every_distance_has_a_button_and_abilities_add_to_them(duel):
    def farthest(**query):
        return {move.get("how", "still"): move.get("hexes", 0) for move in given(duel("movement", **query), "move")}

    assert farthest() == {"still": 0, "walked": 4, "ran": 6, "jumped": 4}
    assert farthest(speed_demon="true", acrobat="true") == {"still": 0, "walked": 4, "ran": 8, "jumped": 5}


def test_the_call_goes_into_the_numbers_and_the_order(duel):
    call = {"hexes": 4, "side": "rear", "target_woods": "light", "modifier": 1, "modifier_for": "smoke"}
    page = duel("weapons", target="Brute", **call)
    # Gunnery 4 - Marksman 1 + medium range 2 + woods 1 + smoke 1 = 7, which 21 of the 36 rolls make.
    assert "Medium Laser (RA) 5 dmg, 3 heat · medium range +2 7+ 58.3% 7/12" in words(page)
    (order,) = (each for each in given(page, "fire") if not each.get("more"))
    assert order["call"] == {"hexes": 4, "side": "rear", "target_woods": "light"}
    assert order["by_hand"] == [{"label": "smoke", "value": 1}]


def test_a_weapon_that_cannot_fire_says_why(duel):
    assert "The Medium Laser reaches only 9 hexes" in words(duel("weapons", target="Brute", hexes=10))


def test_a_melee_specialist_chooses_and_may_dodge_instead(duel):
    assert given(duel("physical"), "dodge")
    assert "kick: 11 damage" in words(duel("physical", target="Brute", specialist="damage")).lower()  # 50 t / 5, and 1


def test_the_rarer_orders_have_buttons_when_they_apply(served, browse):
    units = [red("Lurker"), red("Tank", tank()), red("Squad", squad(("small_laser", "SQ"), ("ba_battle_claw", "SQ")))]
    chosen = setup(*units, blue("Brute"), blue("Bully"), sides={"Red": {"may_hide": True}}) | {"dice": "server"}
    game_id, referee = served.start("battletech", chosen)
    browser, homes = seated(served, browse, game_id, referee)

    def offered(seat, query=""):
        return {order["type"] for order in orders_on(check(browser, f"{homes[seat]}battle?{query}"))}

    assert "hide" in offered("Red")
    referee.submit("Red", {"type": "hide", "units": ["Lurker"]})
    play_until(referee, "movement", "Blue")
    assert {"eject", "withdraw", "pass", "concede"} <= offered("Blue")
    referee.submit("Blue", {"type": "eject", "unit": "Bully"})
    assert "escape" in offered("Blue")
    assert {"capture", "reveal"} <= offered("Red")
    referee.submit("Red", {"type": "mark", "unit": "Tank", "box": "effect", "effect": "turret_jam", "value": 1})
    play_until(referee, "weapons", "Red")
    assert "clear_fault" in offered("Red", "unit=Tank")
    assert {"leg_attack", "swarm"} <= offered("Red", "unit=Squad&target=Brute")


def test_junk_in_a_query_is_ignored(duel):
    names = "unit sheet mark hexes side between twist spotter aimed_at modifier modifier_for pick mode0 hazard0 arm"
    for phase in ("movement", "weapons", "physical"):
        for junk in JUNK[::2]:
            duel(phase, **dict.fromkeys(names.split(), junk) | {"target": "Brute", "hexes": 3})


def test_the_organiser_corrects_a_unit_its_move_its_pilot_and_its_sheet(duel):
    pages = check_every_panel(duel.browser, duel.homes["organiser"], ["organise"])
    offered = {order["type"] for page in pages for order in orders_on(page)}
    assert {"correct_unit", "correct_move", "correct_pilot", "correct_turn"} <= offered
    page = check(duel.browser, duel.homes["organiser"] + "sheets?sheet=Brute&mark=location.CT")
    duel.referee.submit("organiser", given(page, "correct_sheet")[0])
    assert state_of(duel.referee).units["Brute"].sheet.armor["CT"] == 15  # the first button takes off 5


@pytest.fixture
def new_game(served, browse):
    browser = browse()
    browser.get(served.host_path)
    browser.get("/new/battletech")
    return lambda fields: browser.send_form("/new/battletech", **FORM | fields)


def test_the_form_gives_a_pilot_skills_and_abilities(served, new_game):
    unit = {"design": "Beadle BDL-5T", "gunnery": 2, "abilities.dodge": "true", "speciality": "Medium Laser"}
    answer = new_game({f"sides.0.units.0.{name}": value for name, value in unit.items()})
    pilot = state_of(served.data_folder.game(answer.url.path.split("/")[2])).units["Beadle"].pilot
    assert (pilot.gunnery, pilot.abilities, pilot.specialities) == (2, ["dodge", "weapon_specialist"], ["Medium Laser"])


def test_the_form_finds_a_design_in_the_catalogue_and_offers_its_weapons(served, new_game):
    catalogue_path(served).parent.mkdir(exist_ok=True)
    catalogue_path(served).write_bytes(
        msgspec.json.encode([Listing("Kite", "K-2", packed=msgspec.msgpack.encode(mech()))])
    )
    redrawn = new_game({"sides.0.units.0.found": "kite", "_redraw": 1}).text
    menu = re.search(r'name="sides.0.units.0.speciality".*?</select>', redrawn, re.DOTALL)[0]
    assert re.findall('value="(.*?)"', menu) == ["", "Medium Laser"]
    answer = new_game({"sides.0.units.0.found": "kite"})
    assert state_of(served.data_folder.game(answer.url.path.split("/")[2])).units["Mech"].design == mech()


def test_the_form_puts_a_game_against_a_bot_on_screen(new_game):
    redrawn = new_game({"_bots": "heuristic", "options.play": "companion", "_redraw": 1}).text
    assert 'name="options.play" value="screen"' in redrawn
    assert "With real miniatures" not in redrawn


def test_the_form_says_what_is_missing(new_game):
    assert "Side 1 has no units." in words(new_game({}).text)
    assert "no design called 'Banana'" in words(new_game({"sides.0.units.0.found": "Banana"}).text)


def test_stealth_armor_shows_its_setting_before_and_after_it_is_switched(served, browse):
    stealthy = mech(("guardian_ecm", "LT"), built_with=("stealth_armor",))
    game_id, referee = served.start("battletech", setup(red("Ace", stealthy), blue("Brute", stealthy)), 1)
    browser, homes = seated(served, browse, game_id, referee)
    while (view := referee.seat_view(None)).state.phase != "movement" or view.call:
        seat = view.waiting[0]
        referee.submit(seat, {"type": "roll"} if view.call else referee.seat_view(seat).choices[0].as_dict())
    seat = view.waiting[0]
    assert "Stealth armor is on." in words(browser.get(homes[seat]).text)

    referee.submit(seat, {"type": "switch_stealth", "unit": "Ace" if seat == "Red" else "Brute", "on": False})

    said = words(browser.get(homes[seat]).text)
    assert "Stealth armor is off, and can be switched again next turn." in said
    assert "Spreadsheets" not in said


def test_a_unit_whose_weapons_have_no_range_is_told_so(served, browse):
    ranges = dict.fromkeys(["short_range", "medium_range", "long_range"], 0)
    chosen = setup(red("Ace"), blue("Brute")) | {"dice": "server", "tables": {"weapons": {"medium_laser": ranges}}}
    game_id, referee = served.start("battletech", chosen)
    browser, homes = seated(served, browse, game_id, referee)
    play_until(referee, "weapons", "Red")

    assert "reaches only 0 hexes" in check(browser, homes["Red"] + "battle?target=Brute")
