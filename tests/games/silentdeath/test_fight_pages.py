"""The pages of a battle in the referee, and the score during any battle."""

import html
import json
import random
import re
from itertools import cycle

import msgspec

from tests.games.silentdeath.dogfight import NORTH, SOUTH, Dogfight, agreed, volley_called_for
from tests.games.silentdeath.helpers import MISSILE, ORGANISER, TORPEDO, battle
from tests.games.silentdeath.test_pages import RAW_VALUE, check_every_page, page_of
from tests.web.browsing import JUNK, host, in_seat, words, words_on
from wartable.engine.dice import no_dice
from wartable.engine.table import Table
from wartable_games.silentdeath.rules.reckoning import reckon
from wartable_games.silentdeath.rules.sorties import Sortie, record_sorties
from wartable_games.silentdeath.web import careers


def about_to_fire():
    club, seat = volley_called_for()
    club.do(seat, "roll", totals=[1] * 6)
    return club, club.game.waiting[0], club.night["fight"]["to_fire"][0]


def order_behind(page, label):
    return json.loads(html.unescape(re.search(f'value="([^"]*)"[^>]*>{label}</button>', page)[1]))


def test_pages_and_replays_render_throughout_a_random_fight(served, browse):
    club, chance, steps, viewers = agreed(red="defensive"), random.Random(2), {}, cycle(("Red", "Blue", ORGANISER))
    while club.view["phase"] in ("battle", "reports"):
        fight = club.night["fight"]
        moment = fight["step"], bool(club.view["roll"]), bool(fight["torpedoes"])
        if moment not in steps:
            steps[moment] = club.game._referee.seq
            check_every_page(served, club.game, next(viewers))
        seat = club.game.waiting[0]
        club.game.submit(seat, chance.choice(club.game.choices(seat)))
    assert {step for step, _, _ in steps} == {"setup", "movement", "fire", "over"}

    game_id = host(served, club.game)
    spectator = browse(served.join_path(game_id))
    for (step, _, _), seq in steps.items():
        page = spectator.get(f"/games/{game_id}/watch/replay/?step={seq}").raise_for_status().text
        assert ('id="hex-map"' in page) == (step != "over")
        assert not RAW_VALUE.findall(words_on(page))


def test_junk_in_the_maps_address_is_ignored(served):
    club, seat, ship = about_to_fire()
    for game, actor in ((club.game, seat), (agreed().game, "Blue")):
        with in_seat(served, host(served, game), actor) as (browser, home):
            for junk in [*JUNK, "A5", "B1", "0000"]:
                query = dict.fromkeys(["move", "to", "at", "look", "w0"], junk) | {"fire": ship}
                assert 'id="hex-map"' in browser.get(home + "tonight", params=query).raise_for_status().text


def test_a_weapon_can_be_held_or_aimed_at_another_ship(served):
    club, seat, ship = about_to_fire()

    page = page_of(served, club.game, seat, f"tonight?fire={ship}&at=B1&w0=hold&w2=B2")

    assert order_behind(page, "Fire")["targets"] == {MISSILE: "B1", TORPEDO: "B2"}
    assert f"Fires {MISSILE} and {TORPEDO} at Wasp 2." in words(page)


def test_whoever_has_handed_over_to_a_bot_is_told_so_and_can_take_over(served):
    club = agreed()
    club.do("Red", "estimate_battle")

    assert "A bot flies your ships. Fly my ships myself" in words(page_of(served, club.game, "Red", "tonight"))


def test_the_big_screen_counts_what_is_destroyed_so_far(served, browse):
    """A Wasp is 50 TPV. Twice the casualties earn 80, a Sweep 40 and a Defensive 100."""
    club = battle("defensive", "sweep")
    club.do("Blue", "mark", ship="B1", news="destroyed")
    game_id = host(served, club.game)

    shown = words(browse(served.join_path(game_id)).get(f"/games/{game_id}/watch/").text)

    assert "50 TPV destroyed Red Defensive, 180 pts vs 0 TPV destroyed Blue Sweep, 40 pts" in shown
    assert "Defensive: May leave from turn 4." in shown


def test_a_kill_goes_on_the_ships_record():
    game, table = Dogfight(A1=("0920", NORTH), B1=("0915", SOUTH)), Table(no_dice)
    game.refit("B1", boxes=2, track=". 12")
    game.fire(8, 8, 6, 6)
    reckon(game.state, table)
    record_sorties(game.state, table, game.night.reckoning)

    flown = msgspec.convert(table.lines[-1].facts["sorties"], list[Sortie])

    assert careers.of_ship(flown, "A1").summary == "1 battle, 1 kill"
    assert careers.of_crew(flown, "cA2").summary == "1 battle"


def question_of(page, label):
    return html.unescape(re.search(f'data-confirm="([^"]*)">{label}</button>', page)[1])


def test_only_the_last_to_leave_the_battle_to_bots_is_asked(served):
    for club, label in ((battle(), "Leave it to bots"), (agreed(), "Let a bot fly my ships")):
        assert not question_of(page_of(served, club.game, "Blue", "tonight"), label)
        club.do("Red", "estimate_battle")
        assert "to its end" in question_of(page_of(served, club.game, "Blue", "tonight"), label)


def test_leaving_the_map_is_asked_about(served):
    club = agreed(red="defensive")
    while club.night["turn"] < 4 or club.view["roll"] or club.game.waiting != ["Red"]:
        seat, fight = club.game.waiting[0], club.night["fight"]
        if club.view["roll"]:
            club.roll_any()
        elif fight["step"] == "setup":
            club.do(seat, "line_up")
        elif fight["step"] == "fire":
            club.do(seat, "fire", ship=fight["to_fire"][0])
        else:
            ship = next(ship for ship in fight["to_move"] if ship in club.night["forces"][seat])
            club.do(seat, "fly", ship=ship, to=fight["places"][ship]["hex"], facing=fight["places"][ship]["facing"])

    assert "can't come back" in question_of(page_of(served, club.game, "Red", "tonight"), "Leave the map")
