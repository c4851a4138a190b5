"""The pages of a battle on its map, as a browser without JavaScript reads them."""

import html
import re
from random import Random

import pytest

from tests.games.battletech.helpers import blue, mech, protomech, red, squad, tank, vtol
from tests.games.battletech.pages import (
    SIX_WEAPONS,
    check,
    check_every_panel,
    on_screen,
    orders_on,
    play_until,
    state_of,
)
from tests.games.battletech.test_electronics import STEALTHY
from tests.web.browsing import AWKWARD, JUNK, seated, words
from wartable_games.battletech.rules.state import Place

ABILITIES = ["acrobat", "dodge", "maneuvering_ace", "marksman", "melee_specialist", "speed_demon"]


class Game:
    def __init__(self, served, browse, *units, **more):
        self.id, self.referee = served.start("battletech", on_screen(*units, **more), 1)
        self.browser, self.homes = seated(served, browse, self.id, self.referee)

    def page(self, seat, query=""):
        return check(self.browser, f"{self.homes[seat]}battle?{query}")

    def give(self, seat, query, kind, **fields):
        """Press the first button on that page for such an order."""
        wanted = fields | {"type": kind}
        order = next(each for each in orders_on(self.page(seat, query)) if wanted.items() <= each.items())
        self.referee.submit(seat, {name: value for name, value in order.items() if name != "_then"})

    def __getitem__(self, name):
        return state_of(self.referee).units[name]


@pytest.fixture
def start(served, browse):
    return lambda *units, **more: Game(served, browse, *units, **more)


def pickable(page):
    return re.search(r'data-pickable="(.*?)"', page)[1].split()


def tokens(page):
    return list(map(html.unescape, re.findall(r'class="hex-token[^>]*?aria-label="(.*?)"', page)))


def test_every_page_renders_throughout_a_battle(start):
    units = [red(AWKWARD, SIX_WEAPONS, abilities=ABILITIES), red("Squad", squad()), red("Gnat", vtol())]
    units += [blue("Brute", hex="0807"), blue("Tank", tank(), hex="0907"), blue("Imp", protomech())]
    game, rng, seen = start(*units, sides={"Red": {"may_hide": True}}, turn_limit=2), Random(1), set()
    while not (view := game.referee.seat_view(None)).state.result:
        seat = view.waiting[0]
        if (view.state.phase, seat) not in seen:
            seen.add((view.state.phase, seat))
            first, *_ = check_every_panel(game.browser, game.homes[seat], ["battle"])
            if "data-pickable" in first:
                game.page(seat, f"to={rng.choice(pickable(first))}&target=Brute")
        orders = [each.as_dict() for each in game.referee.seat_view(seat).choices]
        game.referee.submit(seat, rng.choice([order for order in orders if order["type"] != "pass"] or orders))
    assert {"setup", "movement", "weapons"} <= {phase for phase, _ in seen}
    check_every_panel(game.browser, game.homes["organiser"], ["battle", "organise"])
    for step in range(0, game.referee.seq, game.referee.seq // 3):
        assert "hex-map" in check(game.browser, f"{game.homes['Red']}replay/?step={step}")


def test_junk_in_a_query_is_ignored(start):
    game = start(red("Ace", vtol(), hex="0805"), blue("Brute", hex="0808"))
    play_until(game.referee, "movement", "Red")
    for junk in JUNK[::2]:
        for more in ({}, {"to": "0806"}):
            query = dict.fromkeys(["unit", "to", "facing", "how", "climb", "target", "pilot"], junk) | more
            assert game.browser.get(game.homes["Red"] + "battle", params=query).status_code == 200


def test_a_tap_on_an_enemy_names_what_is_in_the_way(start):
    game = start(red("Ace", hex="0805", facing=3), blue("Brute", hex="0809", facing=0), ground={"0807": "3"})
    play_until(game.referee, "movement", "Red")
    assert "4 hexes, and out of sight: high ground in 0807." in words(game.page("Red", "target=Brute"))
    assert "Nothing is in the way" in words(game.page("Red", "to=0707&target=Brute"))
    assert "high ground in 0807" in words(game.page("Blue", "unit=Brute&target=Ace"))


def test_abilities_add_to_the_reach_and_go_into_the_order(start):
    game = start(red("Ace", abilities=["speed_demon"], hex="0801", facing=3), blue("Brute", hex="0117"))
    play_until(game.referee, "movement", "Red")
    assert max(place for place in pickable(game.page("Red")) if place[:2] == "08") == "0807"
    game.give("Red", "speed_demon=true&to=0809", "move", how="ran")
    assert (game["Ace"].place, game["Ace"].turn.speed_demon) == (Place("0809", 3), True)


def test_a_vtol_climbs_and_a_unit_leaves_by_its_edge(start):
    game = start(red("Gnat", vtol(), hex="0805", facing=3), blue("Brute", hex="0816", facing=3), blue("B", hex="0101"))
    play_until(game.referee, "movement", "Red")
    game.give("Red", "climb=2&to=0807&facing=3", "move")
    assert game["Gnat"].place == Place("0807", 3, 3)
    assert "Gnat, Red, in 0807, facing south, elevation 3" in tokens(game.page("Blue"))
    play_until(game.referee, "movement", "Blue")
    game.give("Blue", "unit=Brute", "withdraw")
    assert game["Brute"].status == "withdrawn"


def test_a_pilot_ejects_and_is_walked(start):
    game = start(red("Ace", hex="0808"), red("Two", hex="0101"), blue("Brute", hex="1617"))
    play_until(game.referee, "movement", "Red")
    game.give("Red", "unit=Ace", "eject")
    while (view := game.referee.seat_view(None)).state.turn == 1:
        game.referee.submit(view.waiting[0], {"type": "pass"})
    assert "Walk Ace's pilot" in words(game.page("Red"))
    game.give("Red", "pilot=Ace&to=0708", "walk_pilot")
    assert "Ace's pilot, on foot in 0708" in tokens(game.page("Blue"))


@pytest.fixture
def ambush(start):
    units = red("Lurker"), red("Bait", hex="0101"), blue("Brute", mech(), hex="0812", facing=0)
    return start(*units, sides={"Red": {"may_hide": True}})


def test_a_defender_is_told_where_the_enemy_comes_from(ambush):
    edge = state_of(ambush.referee).force_of("Blue").edge
    assert f"The enemy comes from the {edge}." in words(ambush.page("Red"))


def test_a_hidden_unit_is_seen_only_by_its_side_until_it_fires_point_blank(served, ambush):
    ambush.give("Red", "to=0809&facing=3", "deploy_hidden")
    assert "Lurker, Red, in 0809, facing south, hidden" in tokens(ambush.page("Red"))
    play_until(ambush.referee, "movement", "Blue")
    watched = [ambush.page("Blue"), ambush.page("Blue", "unit=Lurker"), ambush.page("organiser")]
    watched.append(ambush.browser.get(served.join_path(ambush.id)).text)
    assert not [name for page in watched for name in tokens(page) if "Lurker" in name]
    assert "0809" in pickable(watched[0])

    ambush.give("Blue", "to=0810&facing=0", "move")
    ambush.give("Red", "target=Brute", "fire")
    assert "Lurker → Brute" in words(ambush.page("Blue"))


def test_a_shared_phone_is_covered_while_a_unit_hides(served, browse, ambush):
    phone = browse()
    phone.get(served.join_path(ambush.id, "Red", "Blue"))
    assert "hex-map" not in phone.get(ambush.homes["Red"] + "battle").text
    ambush.give("Red", "to=0809", "deploy_hidden")
    assert "hex-map" not in phone.get(ambush.homes["Red"] + "battle").text
    assert [name.split(",")[0] for name in tokens(phone.get(ambush.homes["Blue"] + "battle").text)] == ["Bait", "Brute"]


def test_a_neighbour_can_be_kicked(start):
    game = start(red("Ace", hex="0805", facing=3), blue("Brute", hex="0806", facing=0), blue("Far", hex="0117"))
    play_until(game.referee, "physical", "Red")
    assert re.search(r'id="targets".*?Brute.*?kick, punch', game.page("Red"), re.DOTALL)
    game.give("Red", "target=Brute", "kick")
    assert re.search("(Hit|Miss) Ace → Brute.* Kick needs 3", words(game.page("Blue")))


def captions(page):
    return words(re.search(r'id="captions">(.*?)</div>', page, re.DOTALL)[1])


def test_an_attack_stays_in_sight_until_the_viewers_next_order(start):
    game = start(red("Ace", hex="0805", facing=3), blue("Brute", hex="0806", facing=0), blue("Far", hex="0117"))
    play_until(game.referee, "weapons", "Red")
    game.give("Red", "target=Brute", "fire")
    assert "Ace → Brute" in words(game.page("Blue"))
    game.referee.submit("Blue", {"type": "pass"})
    assert "Ace → Brute" in words(game.page("Red"))
    assert "Ace → Brute" not in words(game.page("Blue"))


def test_the_map_says_why_a_unit_is_out_of_the_fight(start):
    game = start(red("Ace", hex="0808"), red("Two", hex="0101"), blue("Brute", hex="1617"))
    play_until(game.referee, "movement", "Red")
    game.give("Red", "unit=Ace", "eject")
    assert "ejects, and Ace is left as salvage" in captions(game.page("Blue"))


def test_a_target_out_of_sight_is_offered_with_its_spotter(start):
    archer = red("Archer", mech(("lrm_10", "LT"), ("lrm_10_ammo", "LT")), hex="0802", facing=3)
    game = start(archer, red("Scout", hex="0612"), blue("Brute", hex="0809"), ground={"0804": "3"})
    play_until(game.referee, "weapons", "Red")
    page = game.page("Red", "unit=Archer")
    assert "7 hexes · spotted by Scout" in words(page)
    game.give("Red", html.unescape(re.search(r'class="item" href="[^"]*\?([^"]*target[^"]*)"', page)[1]), "fire")
    assert "Archer → Brute" in words(game.page("Blue"))


def test_stealth_armor_has_a_switch(start):
    game = start(red("Ghost", STEALTHY, hex="0802"), blue("Brute", hex="0809"))
    play_until(game.referee, "movement", "Red")
    game.give("Red", "", "switch_stealth")
    assert game["Ghost"].stealth_off


def test_a_tokens_caption_keeps_its_words_whole(start):
    game = start(red("Hunchback HBK-4G #2", hex="0804"), blue("Thunderbolt TDR-5S", hex="0812"))
    play_until(game.referee, "movement", "Red")
    assert {"Hunchback 2", "Thunderbolt"} <= set(re.findall(r"<text[^>]*>(.*?)</text>", game.page("Red")))
