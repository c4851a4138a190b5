"""What the heuristic and the doctrines buy, each in a position where it pays."""

import pytest

from tests.games.nachtfalke.bots.helpers import allocation, of_type, order_of
from tests.games.nachtfalke.helpers import campaign
from wartable_games.nachtfalke.rules.tables import TABLES


def with_wp(wp, *factions, **options):
    return campaign(*factions, wp=wp, **{"battles": "mechops"} | options)


def nothing_left_to_grab(wp, **options):
    club = with_wp(wp, **options)
    club.give("Red", *(name for name, node in club.view()["nodes"].items() if not node["owner"]))
    return club


@pytest.mark.parametrize(
    ("row", "bought"),
    [
        ("mech_40", ("mech", 40)),
        ("mech_80", ("mech", 80)),
        ("mech_105", ("mech", 120)),
        ("medium_vehicle", ("vehicle", 50)),
        ("assault_vehicle", ("vehicle", 85)),
        ("protomech", ("protomech", None)),
        ("battle_armor", ("battle_armor", None)),
    ],
)
def test_it_buys_whatever_kind_a_groups_prices_favour(row, bought):
    prices = {name: dict.fromkeys(map(str, columns), 900) for name, columns in TABLES.prices.items() if name != row}
    order = order_of(with_wp(300, "wob", "is", tables={"prices": prices}))

    assert (order["type"], order["kind"], order.get("tons")) == ("buy", *bought)


def test_it_buys_vtols_if_their_card_is_the_best():
    club = with_wp(100)
    card = {
        "name": "VTOL",
        "weight": "light",
        "walk": 9,
        "short": 4,
        "medium": 4,
        "long": 0,
        "armor": 8,
        "structure": 4,
    }
    club.correct("correct_generic_card", card=card)

    assert order_of(club)["kind"] == "vtol"


def test_it_buys_battle_armor_for_a_base_that_is_about_to_be_attacked():
    club = with_wp(60)
    assert order_of(club)["kind"] == "mech"

    club.give("Blue", "Northtown")
    club.add("Blue", "Northtown", tons=20, rating="green")

    assert order_of(club)["kind"] == "battle_armor"


def test_it_buys_better_pilots_when_places_in_the_force_are_few():
    assert order_of(with_wp(600, tables={"force_limit": 2}))["rating"] in ("veteran", "elite", "ultra_elite")


def test_it_trains_the_pilot_of_its_strongest_unit_first():
    club = nothing_left_to_grab(30)
    club.add("Red", "Northtown", tons=20)
    assault = club.add("Red", "Northtown", tons=100)

    assert order_of(club) == {"type": "train", "pilot": club.pilot(assault)["id"]}


def test_it_makes_a_specialist_in_a_weapon_that_the_unit_carries():
    club = nothing_left_to_grab(400, battles="battletech", tables={"force_limit": 1})
    club.add("Red", "Northtown", tons=100, rating="regular", design="Landgrave LGV-9X")

    assert "Gauss Rifle" in [order.get("weapon") for order in of_type(allocation(club), "buy_ability")]


def test_it_teaches_abilities_to_an_ace():
    club = nothing_left_to_grab(200)
    club.add("Red", "Northtown", tons=100, rating="ultra_elite")

    assert len(of_type(allocation(club), "buy_ability")) == 2


def test_it_repairs_and_crews_a_wreck_that_is_worth_it():
    """A headless 'Mech at the front costs as much to mend as a new one, which would have to march there."""
    club = with_wp(30)
    wreck = club.add("Red", "Northtown", tons=15, damage="crippled", empty=True)
    club.correct("correct_unit", unit=wreck, headless=True)

    allocation(club)

    assert club.unit(wreck)["damage"] == "none"
    assert club.pilot(wreck)


def test_it_sells_a_wreck_that_is_worth_more_as_scrap():
    """A 100 t 'Mech fights no better than one of 80 t, and its wreck fetches 200 - 130 WP."""
    club = with_wp(0)
    wreck = club.add("Red", "Northtown", tons=100, damage="destroyed", empty=True)

    assert order_of(club) == {"type": "sell", "unit": wreck}


def test_it_gives_a_recruits_seat_to_a_spare_veteran():
    club = with_wp(0)
    unit = club.add("Red", "Northtown")
    club.correct("add_pilot", owner="Red", rating="veteran")

    allocation(club)

    assert club.pilot(unit)["rating"] == "veteran"


def test_it_buys_an_omnimech_for_a_squad_that_has_no_carrier():
    club = with_wp(200, "clan", "is", tables={"prices": {"mech_20": {"clan": 10}}})
    club.add("Red", "Redfort", "battle_armor")

    assert order_of(club)["omni"]


@pytest.mark.parametrize(("bot", "sales"), [("heuristic", 1), ("rush", 0)])
def test_at_the_limit_it_sells_a_unit_only_for_a_much_better_one(bot, sales):
    club = nothing_left_to_grab(500, tables={"force_limit": 1})
    club.add("Red", "Redfort", tons=15, rating="green")

    assert len(of_type(allocation(club, bot), "sell")) == sales


def test_the_doctrines_buy_what_their_names_say():
    def bought(bot):
        orders = of_type(allocation(with_wp(270), bot), "buy")
        return [(order["tons"], order.get("rating", "ultra_green")) for order in orders]

    assert bought("swarm") == [(15, "ultra_green")] * 9
    assert bought("rush") == [(15, "regular")] * 3
    assert {rating for _, rating in bought("elite_lance")} <= {"regular", "veteran", "elite"}


def test_combined_arms_buys_every_kind_of_unit_and_only_mechs_and_squads_that_go_together():
    orders = of_type(allocation(with_wp(600, "wob", "is"), "combined_arms"), "buy")

    assert {order["kind"] for order in orders} == {"mech", "vehicle", "vtol", "battle_armor", "protomech"}
    assert all(order.get("omni") for order in orders if order["kind"] == "mech")
    assert all(order.get("rides", True) for order in orders)
