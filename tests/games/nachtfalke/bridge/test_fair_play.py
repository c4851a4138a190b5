"""What a bot won't take on trust, and conceding, allies, prisoners and hidden units in a fight."""

import pytest
from msgspec import convert

from tests.games.nachtfalke.bridge.helpers import (
    CARD,
    NODE,
    act,
    amend,
    begin,
    confirm,
    fight,
    fighter,
    filed,
    name_of,
    settle_initiative,
    shoot,
    turn_of,
)
from tests.games.nachtfalke.bridge.test_bots import advice, seen
from tests.games.nachtfalke.helpers import melee, skirmish
from tests.games.nachtfalke.megamek.test_pages import press
from wartable import Refused
from wartable_games.nachtfalke.bots import PLAYBOOK
from wartable_games.nachtfalke.rules.blueprints import Blueprint


def as_a_bot(club, seat):
    club.game.submit(seat, PLAYBOOK.routine(seen(club, seat), seat).as_dict())


def test_a_report_that_a_bot_left_to_the_organiser_can_give_way_to_a_fight():
    club = skirmish(battles="mechops")
    as_a_bot(club, "Blue")
    club.do("Red", "report", node=NODE, winner="Red", units={"B1": {"damage": "destroyed"}})
    as_a_bot(club, "Blue")
    assert filed(club)["disputed_by"] == "Blue"

    club.submit("Red", "agree_to_mechops", node=NODE)

    assert (club.battle()["stage"], filed(club)) == ("away", None)


def test_the_organise_page_offers_a_players_card_until_it_is_approved(served, browse):
    club = skirmish(battles="mechops")
    club.do("Red", "set_card", unit="A1", card=CARD | {"armor": 99})
    game_id, host = served.data_folder.add(club.game._referee), browse(served.host_path)
    name = club.view()["units"]["A1"]["name"]

    page = press(host, host.get(f"/games/{game_id}/organiser/organise"), f"Approve the card of {name}")

    assert "cards to approve" not in page.text
    assert served.data_folder.game(game_id).seat_view(None).state.approved_cards["A1"].armor == 99


@pytest.mark.parametrize("approved", [False, True])
def test_a_players_card_counts_against_a_bot_only_if_the_organiser_set_it(approved):
    club = skirmish(battles="mechops")
    club.do("Red", "set_card", unit="A1", card=CARD | {"armor": 99})
    if approved:
        club.correct("correct_card", unit="A1", card=CARD | {"armor": 99})
    as_a_bot(club, "Blue")
    club.submit("Red", "agree_to_mechops", node=NODE)
    settle_initiative(club)

    assert fighter(club, "A1")["armor"] == (99 if approved else fighter(club, "B1")["armor"])


@pytest.mark.parametrize(
    ("moved", "zone_of", "seat", "left"),
    [("A1", "B1", "Red", ["A1"]), ("A1", "B1", "Blue", ["B1"]), ("B1", "A1", "Red", [])],
)
def test_conceding_leaves_units_on_the_field(moved, zone_of, seat, left):
    club = begin(skirmish())
    amend(club, moved, zone=fighter(club, zone_of)["zone"])

    act(club, seat, "concede")

    assert [unit for unit, report in filed(club)["units"].items() if report["left"]] == left


@pytest.mark.parametrize(("defenders", "fate"), [(1, "captured"), (2, None)])
def test_a_pilot_taken_out_among_enemies_alone_is_captured(defenders, fate):
    club = begin(skirmish(defenders=defenders))
    amend(club, "A1", zone=fighter(club, "B1")["zone"])
    amend(club, "B1", status="taken_out")
    if not filed(club):
        act(club, "Blue", "concede")

    assert filed(club)["units"]["B1"].get("pilot") == fate


def test_allies_on_separate_sides_dont_fight_each_other():
    club = melee(3, ("Red", "Blue"))
    for seat in club.battle()["undecided"]:
        club.do(seat, "take_side", node=NODE)
    begin(club)
    assert len(fight(club)["sides"]) == 3
    with pytest.raises(Refused, match="an ally"):
        act(club, turn_of(club, "A1"), "attack", target=name_of(club, "B1"))

    act(club, club.seats[2], "concede")

    assert filed(club)["winner"] == "Red"


def ambush():
    club = skirmish(defenders=4)
    club.do("Blue", "hide_units", node=NODE, units={"B1": "south"})
    return begin(club)


def south(club):
    return next(zone for zone in fight(club)["zones"] if zone.startswith("South"))


def test_a_hidden_unit_cant_be_located_or_attacked_until_an_enemy_enters_its_zone():
    club = ambush()
    assert fighter(club, "B1")["zone"] != south(club)
    with pytest.raises(Refused, match="hidden"):
        act(club, turn_of(club, "A1"), "attack", target=name_of(club, "B1"))

    amend(club, "A1", zone=south(club))

    assert (fighter(club, "B1")["zone"], fighter(club, "B1")["hidden"]) == (south(club), False)


def test_a_hidden_unit_is_revealed_by_acting_from_where_it_hides():
    club = ambush()
    act(club, turn_of(club, "B1"), "hold")
    assert fighter(club, "B1")["hidden"]

    act(club, turn_of(club, "B1"), "attack", -4, target=name_of(club, "A1"))

    assert (fighter(club, "B1")["zone"], fighter(club, "B1")["hidden"]) == (south(club), False)


def test_a_bot_looks_for_an_enemy_that_stays_hidden():
    club = ambush()
    for unit in ("B2", "B3", "B4"):
        amend(club, unit, status="fled")
    amend(club, "A1", zone=fighter(club, "B1")["zone"])
    turn_of(club, "A1")

    assert advice(club)["order"]["type"] == "move"


@pytest.mark.parametrize("attacked", [False, True])
def test_conceding_before_any_attack_pays_the_fare_of_a_withdrawal(attacked):
    withdrawing = skirmish()
    withdrawing.do("Red", "withdraw", node=NODE)
    club = begin(skirmish())
    before = club.wp("Red")
    if attacked:
        shoot(club, "B1", "A1", -4)

    act(club, "Red", "concede")
    confirm(club)

    assert withdrawing.wp("Red") < before
    assert club.wp("Red") == (before if attacked else withdrawing.wp("Red"))


def test_a_design_with_incredible_values_fights_a_bot_with_the_generic_card():
    state = seen(skirmish(), "Red")
    unit = state.units["A1"]
    generic = state.card_of(unit)
    for armor, accepted in ((generic.armor + 1, True), (99, False)):
        unit.blueprint = convert(
            {"chassis": "Test", "values": {"walk": 4, "armor": armor, "structure": 4, "damage": [2, 2, 1]}}, Blueprint
        )
        assert state.standard_card(unit).armor == (armor if accepted else generic.armor)


@pytest.mark.parametrize("author", ["Red", "Gold"])
def test_an_ally_neither_reports_nor_confirms_for_a_bot(author):
    club = melee(3, ("Red", "Blue"))
    club.do("Blue", "take_side", node=NODE, ally="Red")
    as_a_bot(club, "Blue")
    club.do(author, "report", node=NODE, winner="Red", units={"B1": {"left": True}})
    club.do("Gold" if author == "Red" else "Red", "confirm", node=NODE)
    as_a_bot(club, "Blue")

    assert (club.waiting, club.unit("B1")["owner"]) == (["organiser"], "Blue")
