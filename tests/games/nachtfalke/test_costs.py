"""Construction, repairs, reloads and the limit of 24."""

import pytest

from tests.games.nachtfalke.helpers import calc, campaign, refused

# kind, tons, Inner Sphere, Clan
PRICES = [
    ("vehicle", 35, 30, 45),
    ("vtol", None, 30, 45),
    ("vtol", 50, 30, 45),
    ("vehicle", 36, 50, 65),
    ("vehicle", 55, 50, 65),
    ("vehicle", 56, 80, 95),
    ("vehicle", 75, 80, 95),
    ("vehicle", 76, 110, 125),
    ("protomech", None, 50, 50),
    ("mech", 10, 30, 40),
    ("mech", 15, 30, 40),
    ("mech", 20, 40, 50),
    ("mech", 25, 50, 60),
    ("mech", 30, 60, 70),
    ("mech", 35, 70, 80),
    ("mech", 40, 80, 90),
    ("mech", 45, 90, 100),
    ("mech", 50, 100, 110),
    ("mech", 55, 110, 120),
    ("mech", 60, 120, 140),
    ("mech", 65, 130, 150),
    ("mech", 70, 140, 160),
    ("mech", 75, 150, 170),
    ("mech", 80, 160, 180),
    ("mech", 85, 170, 190),
    ("mech", 90, 180, 200),
    ("mech", 95, 190, 210),
    ("mech", 100, 200, 220),
]


@pytest.mark.parametrize(("kind", "tons", "inner_sphere", "clan"), PRICES)
def test_each_faction_pays_from_its_own_column(kind, tons, inner_sphere, clan):
    club = campaign("wob", "clan")

    assert club.cost("Red", "buy", kind=kind, tons=tons) == inner_sphere
    assert club.cost("Blue", "buy", kind=kind, tons=tons) == clan


@pytest.mark.parametrize(("faction", "wp"), [("is", 10), ("comstar", 15), ("wob", 15), ("clan", 20)])
def test_battle_armor_has_a_price_for_each_faction(faction, wp):
    """Ruling 5."""
    assert campaign(faction, "is").cost("Red", "buy", kind="battle_armor") == wp


@pytest.mark.parametrize("faction", ["is", "comstar"])
@pytest.mark.parametrize(("kind", "tons", "wp"), [("protomech", None, 50), ("mech", 105, 250), ("mech", 150, 250)])
def test_starred_units_are_for_the_word_of_blake_unless_the_option_says_all(faction, kind, tons, wp):
    """Ruling 6."""
    club = campaign(faction, "wob")

    with refused("ruling.6"):
        club.do("Red", "buy", kind=kind, tons=tons)
    assert club.cost("Blue", "buy", kind=kind, tons=tons) == wp
    assert campaign(faction, "is", starred_units="all").cost("Red", "buy", kind=kind, tons=tons) == wp


def test_clans_never_buy_superheavies():
    with refused("ruling.6"):
        campaign("clan", "is", starred_units="all").do("Red", "buy", kind="mech", tons=105)


@pytest.mark.parametrize(
    ("order", "rule", "words"),
    [
        ({"kind": "mech"}, "construction", "needs a tonnage"),
        ({"kind": "mech", "tons": 52}, "construction", "steps of 5"),
        ({"kind": "mech", "tons": 55}, "construction", "costs 110 WP, and you have 100"),
        ({"kind": "mech", "tons": 0}, "referee.orders", "tons"),
        ({"kind": "vtol", "omni": True}, "ruling.12", "Only a 'Mech"),
        ({"kind": "vtol", "node": "Bluefort"}, "ruling.21", "Redfort"),
    ],
)
def test_a_purchase_that_cannot_be_made_says_why(order, rule, words):
    with refused(rule, words):
        campaign(wp=100).do("Red", "buy", **order)


def test_a_new_unit_appears_at_the_chosen_base_under_its_own_name():
    club = campaign()
    club.give("Red", "Goldfort")
    name = 'Götterdämmerung "Gùn" & <李> {0}'

    club.do("Red", "buy", kind="mech", tons=50, node="Goldfort", name=name, pilot="Kai")
    club.do("Red", "rename", unit="A1", pilot="Kai Allard")

    assert (club.unit("A1")["node"], club.unit("A1")["name"]) == ("Goldfort", name)
    assert club.pilot("A1")["name"] == "Kai Allard"
    assert name in club.log()


@pytest.mark.parametrize(
    ("tons", "prices"),
    [
        *((15, (15, 30, 45)), (35, (15, 30, 45)), (40, (30, 45, 60)), (55, (30, 45, 60))),
        *((60, (60, 75, 90)), (75, (60, 75, 90)), (80, (90, 110, 130)), (100, (90, 110, 130))),
        (105, (100, 150, 200)),
    ],
)
def test_a_repair_costs_by_weight_and_damage_and_is_made_anywhere(tons, prices):
    club = campaign()
    mechs = [club.add("Red", "Farm", tons=tons, damage=damage) for damage in ("damaged", "crippled", "destroyed")]

    assert tuple(club.cost("Red", "repair", unit=mech) for mech in mechs) == prices
    assert {club.unit(mech)["damage"] for mech in mechs} == {"none"}


def test_a_mine_takes_a_tenth_off_and_the_fraction_rounds_up():
    """Ruling 8: 13.5 WP."""
    club = campaign()
    club.give("Red", "Mine")

    assert club.cost("Red", "repair", unit=club.add("Red", "Farm", tons=20, damage="damaged")) == 14


def test_a_repair_is_all_or_nothing():
    club = campaign(wp=44)

    with refused("repairs", "costs 45 WP"):
        club.do("Red", "repair", unit=club.add("Red", "Redfort", damage="crippled"))


@pytest.mark.parametrize("kind", ["vehicle", "vtol", "battle_armor", "protomech"])
def test_other_units_are_reloaded_but_never_repaired(kind):
    club = campaign()
    unit = club.add("Red", "Farm", kind, damage="damaged")
    club.correct("correct_unit", unit=unit, missile=1)

    with refused("repairs"):
        club.do("Red", "repair", unit=unit)
    assert club.cost("Red", "reload", unit=unit) == 6


@pytest.mark.parametrize(
    ("losses", "damage"),
    [
        ({}, "none"),
        ({"armor": True}, "damaged"),
        *(({"engine": hits}, "crippled") for hits in (1, 2)),
        *(({"limbs": limbs}, "crippled") for limbs in (1, 2)),
        *((loss, "crippled") for loss in ({"gyro": 1}, {"side_torsos": 1}, {"head": True}, {"head": True, "limbs": 1})),
        *((loss, "destroyed") for loss in ({"limbs": 3}, {"side_torsos": 2}, {"gyro": 2}, {"engine": 3})),
        ({"center_torso": True}, "destroyed"),
        ({"head": True, "limbs": 2}, "destroyed"),
    ],
)
def test_damage_is_the_worst_class_that_applies(losses, damage):
    """Ruling 19."""
    assert calc("damage", **losses) == {"damage": damage}


@pytest.mark.parametrize(("nodes", "ballistic", "missile"), [([], 3, 6), (["Works"], 2, 5)])
def test_reloads_cost_by_the_ton_and_1_wp_less_with_industry(nodes, ballistic, missile):
    club = campaign()
    club.give("Red", *nodes)
    club.correct("correct_unit", unit=club.add("Red", "Farm"), ballistic=2, missile=3)

    assert club.cost("Red", "reload", unit="A1", ballistic=2) == 2 * ballistic
    assert club.cost("Red", "reload", unit="A1") == 3 * missile


def test_part_tons_are_kept_and_only_the_bill_is_rounded():
    club = campaign()
    club.correct("correct_unit", unit=club.add("Red", "Farm"), ballistic=1.25)

    assert club.cost("Red", "reload", unit="A1", ballistic=0.5) == 2
    assert club.unit("A1")["ballistic"] == 0.75
    with refused("reloads", "0.75 t"):
        club.do("Red", "reload", unit="A1", ballistic=1)


def test_no_more_than_24_units_can_fight():
    """Ruling 24."""
    club = campaign()
    wreck, empty = club.add("Red", "Redfort", damage="destroyed"), club.add("Red", "Redfort")
    club.do("Red", "dismount", unit=empty)
    for _ in range(23):
        club.do("Red", "buy", kind="battle_armor")
    club.add("Red", "Redfort")

    for order, fields in [("buy", {"kind": "vtol"}), ("repair", {"unit": wreck}), ("crew", {"unit": empty})]:
        with refused("force_size"):
            club.do("Red", order, **fields)
    with refused("force_size"):
        club.add("Red", "Redfort")
    with refused("force_size"):
        club.correct("correct_unit", unit=wreck, damage="none")
    with refused("force_size"):
        club.correct("place_pilot", pilot="pA2", unit=empty)
    club.do("Red", "sell", unit="A3")
    club.do("Red", "sell", unit=empty)
    club.do("Red", "repair", unit=wreck)
