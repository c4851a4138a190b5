"""The pages of a campaign's fights."""

from random import Random

import pytest

from tests.games.mechops.pages import check, check_every_panel, check_junk_is_ignored, moment, step
from tests.games.nachtfalke.helpers import skirmish
from tests.web.browsing import host, in_seat, seated, words


def campaign_with_two_fights(served, at_nifleheim="agree_to_mechops"):
    seats = ["Red", "Blue", "Gold"]
    game_id, referee = served.start("nachtfalke", {"players": [{"name": seat} for seat in seats]})
    while referee.seat_view(None).state.phase == "bases":
        step(referee, Random(1))
    fronts = {"Nifleheim": seats, "Otterfurt": seats[:2]}
    for node, owners in fronts.items():
        for owner in owners:
            unit = {"owner": owner, "node": node, "kind": "mech", "tons": 35, "rating": "regular"}
            referee.submit("organiser", {"type": "add_unit", **unit})
    referee.submit("organiser", {"type": "correct_phase", "turn": 1, "phase": "combat"})
    while any(battle.stage != "fight" for battle in referee.seat_view(None).state.battles.values()):
        step(referee, Random(1), "choose_edge")
    for node, owners in fronts.items():
        for owner in owners:
            referee.submit(owner, {"type": at_nifleheim if node == "Nifleheim" else "agree_to_mechops", "node": node})
    return game_id, referee


@pytest.mark.parametrize("dice", ["server", "typed"])
def test_every_page_renders_throughout_two_linked_fights(served, browse, dice):
    (game_id, referee), rng, seen = campaign_with_two_fights(served), Random(2), set()
    if dice == "typed":
        referee.submit("organiser", {"type": "set_dice", "dice": dice})
    browser, homes = seated(served, browse, game_id, referee)
    while True:
        seat_view = referee.seat_view(None)
        if now := {moment(link.fight, seat_view.call) for link in seat_view.state.links.values()} - seen:
            seen |= now
            for home in homes.values():
                check_every_panel(browser, home, ["fight", "battles"])
        if not step(referee, rng, "in_fight"):
            break
    assert all(link.fight.result for link in referee.seat_view(None).state.links.values())


def test_junk_in_a_linked_fights_query_is_ignored(served, browse):
    game_id, referee = campaign_with_two_fights(served)
    fight = next(iter(referee.seat_view(None).state.links.values())).fight
    check_junk_is_ignored(*seated(served, browse, game_id, referee), fight, "fight")


def test_a_player_who_watches_one_fight_is_called_to_the_other(served, browse):
    game_id, referee = campaign_with_two_fights(served)
    browser, homes = seated(served, browse, game_id, referee)
    while (fight := referee.seat_view(None).state.links["Nifleheim"].fight).actor.seat != "Gold":
        referee.submit(fight.actor.seat, {"type": "in_fight", "node": "Nifleheim", "order": {"type": "hold"}})
    assert "Your move at Nifleheim" in words(check(browser, homes["Gold"] + "fight?at=Otterfurt"))
    assert "Your move at" not in check(browser, homes["Gold"] + "fight")


def test_every_page_renders_with_a_battletech_fight_beside_a_mech_operations_one(served, browse):
    game_id, referee = campaign_with_two_fights(served, "agree_to_battletech")
    browser, homes = seated(served, browse, game_id, referee)
    pages = ["fight?at=Nifleheim", "fight?at=Otterfurt", "battles", "forces?unit=A1", "print/sheets"]
    for address in (home + page for home in homes.values() for page in pages):
        check(browser, address)
    assert "home edge" in check(browser, homes["Gold"] + "fight?at=Nifleheim")
    assert "Corrections" in check(browser, homes["organiser"] + "fight?at=Nifleheim")
    for seat in ("Red", "Blue"):
        referee.submit(seat, {"type": "in_fight", "node": "Nifleheim", "order": {"type": "concede"}})
    assert "The fight goes to Gold" in words(check(browser, homes["Gold"] + "fight?at=Nifleheim"))


def test_only_the_last_to_resolve_a_battle_now_is_asked(served):
    club = skirmish()
    for seat, is_asked in (("Red", False), ("Blue", True)):
        with in_seat(served, host(served, club.game), seat) as (browser, home):
            assert ('Go on?">Resolve it now' in browser.get(home + "battles").text) == is_asked
        club.submit(seat, "resolve_now", node="Nifleheim")
