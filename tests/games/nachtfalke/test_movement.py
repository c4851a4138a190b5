"""Movement, riding, taking nodes and queued routes."""

import pytest

from tests.games.nachtfalke.helpers import calc, campaign, refused

# kind, tons, WP a node, moves a turn, WP into a river crossing, WP into a mountain pass
MOVEMENT = [
    ("battle_armor", None, 5, 1, 5, 3),
    ("vehicle", 35, 7, 3, 14, 14),
    ("vtol", None, 7, 3, 14, 14),
    ("vehicle", 55, 9, 2, 18, 18),
    ("vehicle", 75, 11, 2, 22, 22),
    ("vehicle", 80, 12, 1, 24, 24),
    ("protomech", None, 6, 2, 6, 6),
    ("mech", 15, 8, 4, 4, 16),
    ("mech", 35, 8, 4, 4, 16),
    ("mech", 40, 10, 3, 5, 20),
    ("mech", 60, 12, 3, 6, 24),
    ("mech", 100, 18, 2, 9, 36),
    ("mech", 105, 25, 1, 13, 50),
]


def marching(*factions, **options):
    """Red's A1 at Redfort and Blue's B1 at Bluefort, both medium 'Mechs. Red is to move."""
    club = campaign(*factions, **options)
    club.add("Red", "Redfort", name="Hunchback")
    club.add("Blue", "Bluefort")
    club.start("movement")
    return club


@pytest.mark.parametrize(("kind", "tons", "wp", "limit", "river", "mountain"), MOVEMENT)
def test_each_unit_has_its_cost_and_its_limit(kind, tons, wp, limit, river, mountain):
    club = marching()
    unit = club.add("Red", "Redfort", kind, tons)
    path = ["Suburb", "Redfort"] * 3

    club.march(unit, *path[:limit])

    assert club.wp("Red") == 1000 - wp * limit
    with refused("movement", "has made its"):
        club.march(unit, path[limit])
    assert calc("move", kind=kind, tons=tons, node="RC") == {"wp": river, "limit": limit}
    assert calc("move", kind=kind, tons=tons, node="MP") == {"wp": mountain, "limit": limit}


def test_terrain_changes_the_cost_of_entering_and_not_of_leaving():
    """Ruling 9."""
    club = marching()
    club.give("Red", "Pass")
    mech = club.add("Red", "Ford")

    club.march(mech, "Nifleheim", "Pass")

    assert club.wp("Red") == 1000 - 10 - 20


def test_the_lowest_roll_moves_first_and_players_alternate():
    club = marching()
    club.submit("organiser", "correct_phase", turn=1, phase="movement")
    club.roll(7, 7, 9, 4)

    with refused("movement", "Blue's move"):
        club.do("Red", "move", unit="A1", to="Northtown")
    club.do("Blue", "move", unit="B1", to="Southtown")
    assert club.waiting == ["Red"]


@pytest.mark.parametrize(
    ("order", "rule", "words"),
    [
        ({"unit": "A1", "to": "Nifleheim"}, "movement", "No route leads"),
        ({"unit": "A1", "to": "Nowhere"}, "nodes", "no node"),
        ({"unit": "B1", "to": "Southtown"}, "referee.seats", "belongs to Blue"),
        ({"unit": "Z9", "to": "Suburb"}, "referee.orders", "no unit"),
    ],
)
def test_a_move_takes_an_own_unit_along_a_route(order, rule, words):
    with refused(rule, words):
        marching().do("Red", "move", **order)


def test_a_move_has_to_be_paid_for():
    club = marching()
    club.add("Red", "Redfort", "battle_armor")
    club.fund("Red", 9)

    with refused("movement", "costs 10 WP, and you have 9"):
        club.do("Red", "move", unit="A1", to="Suburb")


@pytest.mark.parametrize("barred_by", ["control", "a unit"])
def test_a_unit_stops_where_it_meets_the_enemy(barred_by):
    """Ruling 11."""
    club = marching()
    if barred_by == "control":
        club.give("Blue", "Northtown")
    else:
        club.add("Blue", "Northtown")
    club.add("Red", "Redfort")

    with refused("ruling.11", "stops there"):
        club.march("A1", "Northtown", "Mine")


def test_a_wreck_neither_moves_nor_blocks_but_a_crippled_mech_marches():
    """Ruling 20."""
    club = marching()
    club.add("Blue", "Northtown", damage="destroyed")
    wreck = club.add("Red", "Redfort", damage="destroyed")
    club.correct("correct_unit", unit="A1", damage="crippled")

    with refused("ruling.20"):
        club.march(wreck, "Suburb")
    club.march("A1", "Northtown", "Mine")


def test_a_player_who_passes_is_done_moving():
    club = marching()
    club.do("Red", "pass")

    with refused("ruling.11"):
        club.do("Red", "move", unit="A1", to="Suburb")


def test_a_player_who_cannot_move_is_skipped_but_has_not_passed():
    club = marching()
    club.fund("Red", 0)
    assert club.waiting == ["Blue"]

    club.fund("Red", 10)
    club.do("Blue", "move", unit="B1", to="Southtown")

    assert club.waiting == ["Red"]


@pytest.mark.parametrize("owner", [None, "Blue"])
def test_a_node_is_taken_at_the_end_of_the_turn_and_not_in_passing(owner):
    """Rulings 11 and 14."""
    club = marching()
    club.give(owner, "Mine")
    club.march("A1", "Northtown", "Mine")
    club.finish("movement")
    assert club.owner("Mine") == owner

    club.finish("allocation")

    assert (club.owner("Northtown"), club.owner("Mine")) == (None, "Red")


def test_a_wreck_takes_no_node_and_passes_to_whoever_does():
    club = campaign()
    club.add("Red", "Mine")
    wreck = club.add("Blue", "Mine", damage="destroyed")
    club.add("Blue", "Farm", damage="destroyed")

    club.finish("allocation")

    assert (club.owner("Mine"), club.owner("Farm")) == ("Red", None)
    assert club.unit(wreck)["owner"] == "Red"
    assert club.spares("Blue") == ["pB1"]


def test_enemies_who_share_a_node_at_the_turns_end_fight_next_turn():
    club = campaign()
    club.add("Red", "Bluefort")

    club.add("Blue", "Bluefort")
    club.finish("allocation")
    club.finish("movement")

    assert club.owner("Bluefort") == "Blue"
    assert club.sides("Bluefort") == [("Blue", None), ("Red", None)]


# Riding


@pytest.fixture
def riders():
    """Beside A1: A2 is a medium OmniMech, and A3 a squad that can ride."""
    club = marching()
    club.add("Red", "Redfort", omni=True)
    club.add("Red", "Redfort", "battle_armor")
    return club


def test_a_riding_squad_pays_its_own_cost_and_goes_as_far_as_the_omnimech(riders):
    riders.march("A2", "Northtown", "Mine", "Relay", rider="A3")

    assert riders.unit("A3")["node"] == "Relay"
    assert riders.wp("Red") == 1000 - 3 * (10 + 5)


def test_only_an_omnimech_carries_and_only_an_able_squad_beside_it_rides(riders):
    unable = riders.add("Red", "Redfort", "battle_armor", rides=False)
    away = riders.add("Red", "Suburb", "battle_armor")

    for carrier, rider in [("A1", "A3"), ("A2", "A1"), ("A2", unable), ("A2", away)]:
        with refused("ruling.12"):
            riders.march(carrier, "Northtown", rider=rider)


def test_a_squad_that_has_ridden_cannot_walk_on(riders):
    riders.march("A2", "Northtown", rider="A3")

    with refused("movement", "has made its"):
        riders.march("A3", "Mine")


def test_moving_a_rider_by_hand_drops_the_route_that_it_was_part_of(riders):
    riders.do("Red", "move", unit="A1", to="Suburb")
    riders.do("Red", "queue_route", unit="A1", path=["Redfort"])
    riders.do("Red", "queue_route", unit="A2", path=["Northtown"], rider="A3")
    riders.correct("correct_unit", unit="A1", moves=3)
    riders.do("Blue", "pass")

    riders.do("Red", "move", unit="A3", to="Suburb")

    assert [route["unit"] for route in riders.routes("Red")] == ["A1"]


# Queued routes: ruling 15


def test_a_route_is_secret_and_is_played_a_step_at_each_go():
    club = marching()

    club.do("Blue", "queue_route", unit="B1", path=["Southtown", "Nifleheim"])
    assert list(club.view("Red")["sealed"]) == ["Red"]
    assert "Southtown" not in club.log("Red")

    club.do("Red", "move", unit="A1", to="Suburb")
    assert (club.unit("B1")["node"], club.waiting) == ("Southtown", ["Red"])
    club.do("Red", "pass")
    assert (club.unit("B1")["node"], club.waiting) == ("Nifleheim", ["Blue"])


@pytest.mark.parametrize(
    ("path", "rule", "words"),
    [
        (["Northtown", "Mine", "Relay", "Mine"], "movement", "3 moves left, not 4"),
        (["Northtown", "Relay"], "movement", "No route leads"),
        (["Suburb", "Redfort"], "ruling.11", "has to end there"),
        (["Northtown", "Mine", "Relay"], "movement", "costs 30 WP"),
    ],
)
def test_a_route_that_cannot_work_is_refused(path, rule, words):
    club = marching()
    club.give("Blue", "Suburb")
    club.fund("Red", 25)

    with refused(rule, words):
        club.do("Red", "queue_route", unit="A1", path=path)


def test_a_route_stops_to_ask_before_an_enemy_who_has_stepped_into_the_way():
    club = marching()
    scout = club.add("Red", "Nifleheim")
    club.do("Blue", "queue_route", unit="B1", path=["Southtown", "Nifleheim"])
    club.do("Blue", "finish_moving")

    club.do("Red", "move", unit=scout, to="Southtown")

    assert (club.unit("B1")["node"], club.waiting) == ("Bluefort", ["Blue"])
    assert "blocked" in club.view("Blue")["prompt"]
    club.do("Blue", "cancel_route", unit="B1")
    assert (club.routes("Blue"), club.waiting) == ([], ["Blue"])


def test_the_last_step_of_a_route_is_taken_whoever_is_there():
    club = marching()
    scout = club.add("Red", "Nifleheim")
    club.do("Blue", "queue_route", unit="B1", path=["Southtown"])

    club.do("Red", "move", unit=scout, to="Southtown")

    assert club.unit("B1")["node"] == "Southtown"


def test_under_the_queued_option_nothing_moves_until_all_have_finished():
    club = marching(movement="queued")
    with refused("ruling.15"):
        club.do("Red", "move", unit="A1", to="Suburb")
    club.do("Red", "queue_route", unit="A1", path=["Northtown", "Nifleheim"])
    club.do("Red", "finish_moving")
    club.do("Blue", "queue_route", unit="B1", path=["Southtown", "Nifleheim"])
    assert (club.unit("A1")["node"], club.waiting) == ("Redfort", ["Blue"])

    club.do("Blue", "finish_moving")

    assert club.sides() == [("Red", None), ("Blue", "south")]
