"""A battle of two sides: the briefing, the report, and falling back."""

import pytest

from tests.games.nachtfalke.helpers import calc, campaign, refused, skirmish

HERE = {"node": "Nifleheim"}


@pytest.mark.parametrize(
    ("start", "edge"),
    [("Northtown", "north"), ("Ford", "east"), ("Southtown", "south"), ("Pass", "west"), ("Works", "north")],
)
def test_the_home_edge_faces_where_the_attacker_came_from(start, edge):
    """The author's example: into Nifleheim from the north."""
    club = campaign()
    club.add("Blue", "Nifleheim")

    club.attack(club.add("Red", start))

    assert club.sides() == [("Blue", None), ("Red", edge)]


def test_the_first_unit_to_come_decides_the_edge():
    club = campaign()
    club.add("Blue", "Nifleheim")
    north, west = club.add("Red", "Northtown"), club.add("Red", "Pass")

    club.attack(west, north)

    assert club.sides()[1] == ("Red", "west")


def test_a_unit_placed_by_the_organiser_is_there_before_the_next_to_arrive():
    club = campaign()
    attacker = club.add("Red", "Northtown")
    club.add("Blue", "Nifleheim")

    club.attack(attacker)

    assert club.sides()[0] == ("Blue", None)


def test_the_controller_defends_though_it_came_last_and_the_other_chooses_an_edge():
    """Ruling 16."""
    club = campaign()
    club.give("Blue", "Nifleheim")
    club.add("Red", "Nifleheim")
    club.attack(club.add("Blue", "Southtown"))

    with refused("ruling.16"):
        club.do("Blue", "choose_edge", **HERE, edge="west")
    club.do("Red", "choose_edge", **HERE, edge="west")

    assert club.sides() == [("Blue", None), ("Red", "west")]


@pytest.mark.parametrize(("units", "sheets"), [(2, 1), (4, 1), (5, 2), (8, 2), (9, 3), (12, 3), (13, 4), (48, 4)])
def test_more_units_take_more_mapsheets(units, sheets):
    assert calc("battle", attackers=units - 1, defenders=1)["mapsheets"] == sheets


def test_mapsheets_suit_the_node_and_are_remembered():
    club = skirmish(defenders=3, attackers=2)
    assert club.briefing().mapsheets == ["City (Skyscraper)", "DropPort #1"]

    club.do("Red", "record_mapsheets", **HERE, sheets=["Our own city"])

    assert club.briefing().mapsheets == ["Our own city", "City (Skyscraper)"]
    club.fight("Blue")
    assert club.view()["nodes"]["Nifleheim"]["mapsheets"] == ["Our own city"]


def test_four_tactical_geniuses_give_2_initiative_and_stack_with_one_hpg():
    club = skirmish(attackers=4)
    for pilot in ("pA1", "pA2", "pA3", "pA4"):
        club.correct("correct_pilot", pilot=pilot, abilities=[{"ability": "tactical_genius"}])
    assert club.briefing().initiative == [0, 2]

    club.give("Red", "Relay")

    assert club.briefing().initiative == [0, 4]


def test_the_defender_hides_up_to_half_rounded_down():
    club = skirmish(defenders=3)

    with refused("hidden", "1 may hide, not 2"):
        club.do("Blue", "hide_units", **HERE, units={"B1": "hex 0304", "B2": "hex 0305"})
    with refused("hidden", "Only the defender"):
        club.do("Red", "hide_units", **HERE, units={"A1": "hex 0304"})
    club.do("Blue", "hide_units", **HERE, units={"B1": "hex 0304"})


def test_the_note_of_hidden_units_is_secret_until_the_battle_is_over():
    club = skirmish(defenders=2)
    club.do("Blue", "hide_units", **HERE, units={"B1": "hex 0304"})
    club.do("Red", "report", **HERE, winner="Blue")

    for seat in ("Red", "organiser", None):
        assert "0304" not in f"{club.view(seat)} {club.log(seat)}"
    with refused("hidden", "stays as it is"):
        club.do("Blue", "hide_units", **HERE, units={})
    club.do("Blue", "confirm", **HERE)
    assert "hex 0304" in club.log("Red")


# Reports: ruling 17


def test_a_report_takes_effect_once_the_other_side_confirms_it():
    club = skirmish()
    harm = {"damage": "crippled", "ballistic": 1.5, "missile": 0.5, "wounds": 2}

    club.do("Red", "report", **HERE, winner="Red", units={"A1": harm})
    assert (club.waiting, club.unit("A1")["damage"]) == (["Blue"], "none")
    with refused("ruling.17"):
        club.do("Red", "confirm", **HERE)
    with refused("ruling.17", "confirm or dispute"):
        club.do("Blue", "report", **HERE, winner="Blue")
    club.do("Blue", "confirm", **HERE)

    mech = club.unit("A1")
    assert (mech["damage"], mech["ballistic"], mech["missile"], mech["pilot"]["wounds"]) == ("crippled", 1.5, 0.5, 2)
    assert club.owner("Nifleheim") == "Red"


def test_an_answer_cannot_land_on_a_report_that_has_changed():
    club = skirmish()
    club.do("Red", "report", **HERE, winner="Blue")
    number = club.battle()["filing"]["number"]
    club.do("Red", "report", **HERE, winner="Red")

    with refused("ruling.17", "changed the report"):
        club.do("Blue", "confirm", **HERE, number=number)


def test_the_organiser_settles_a_dispute():
    club = skirmish()
    club.do("Red", "report", **HERE, winner="Red")
    club.do("Blue", "dispute", **HERE, complaint="We held.")
    assert club.waiting == ["organiser"]

    with refused("referee.organiser"):
        club.do("Red", "settle", **HERE, winner="Red")
    club.correct("settle", **HERE, winner="Blue")

    assert (club.owner("Nifleheim"), club.unit("A1")["node"]) == ("Blue", "Northtown")


def test_after_a_dispute_the_players_can_agree_on_a_new_report():
    club = skirmish()
    club.do("Red", "report", **HERE, winner="Red")
    club.do("Blue", "dispute", **HERE)

    club.fight("Blue")

    assert club.phase == "allocation"


@pytest.mark.parametrize(
    ("report", "rule", "words"),
    [
        ({"node": "Mine"}, "combat", "no battle"),
        ({"winner": "Gold"}, "ruling.17", "didn't fight"),
        ({"units": {"Z9": {}}}, "ruling.17", "didn't fight"),
        ({"winner": "Red", "units": {"A1": {"headless": True}}}, "ruling.20", "no unit left"),
        ({"units": {"A1": {"pilot": "captured", "captor": "Red"}}}, "ruling.17", "another side"),
        ({"units": {"B2": {"damage": "crippled"}}}, "repairs", "never crippled"),
        ({"units": {"A1": {"wounds": -1}}}, "referee.orders", "wounds"),
    ],
)
def test_an_impossible_report_is_refused(report, rule, words):
    club = skirmish()
    club.add("Blue", "Nifleheim", "vehicle")

    with refused(rule, words):
        club.do("Red", "report", **HERE | report)


def test_a_unit_keeps_the_worse_of_its_old_and_new_damage():
    club = skirmish()
    club.correct("correct_unit", unit="B1", damage="crippled", missile=0.5)

    club.fight("Blue", {"B1": {"damage": "damaged", "missile": 0.25}})

    assert (club.unit("B1")["damage"], club.unit("B1")["missile"]) == ("crippled", 0.75)


@pytest.mark.parametrize(("wounds", "alive"), [(1, True), (2, False)])
def test_the_sixth_wound_kills(wounds, alive):
    """Ruling 25."""
    club = skirmish(defenders=2)
    club.correct("correct_pilot", pilot="pB1", wounds=4)

    club.fight("Blue", {"B1": {"wounds": wounds}})

    assert (bool(club.pilot("B1")), club.spares("Blue")) == (alive, [])


def test_a_defender_who_withdraws_gives_up_the_node():
    club = skirmish()

    club.do("Blue", "withdraw", **HERE)
    club.do("Blue", "fall_back", **HERE, to="Southtown")

    assert (club.owner("Nifleheim"), club.phase) == ("Red", "allocation")


def test_nobody_withdraws_from_a_reported_battle():
    club = skirmish()
    club.do("Red", "report", **HERE, winner="Red")

    with refused("ruling.17"):
        club.do("Blue", "withdraw", **HERE)


@pytest.mark.parametrize("owner", ["Blue", None])
def test_after_a_draw_the_defender_stays_and_the_attacker_falls_back(owner):
    club = skirmish(owner=owner)

    club.fight(None)
    assert (club.owner("Nifleheim"), club.unit("A1")["node"]) == (owner, "Northtown")

    club.finish("allocation")
    assert club.owner("Nifleheim") == "Blue"


def test_units_abandoned_in_a_draw_on_neutral_ground_do_not_take_it():
    club = skirmish(owner=None)

    club.fight(None, {"A1": {"left": True}, "B1": {"damage": "destroyed"}})
    club.finish("allocation")

    assert club.owner("Nifleheim") is None
    assert (club.spares("Red"), club.spares("Blue")) == (["pA1"], ["pB1"])


# Falling back: ruling 18


def test_falling_back_is_free_and_takes_no_node():
    club = skirmish()
    wp = club.wp("Red")

    club.fight("Blue")
    assert (club.unit("A1")["node"], club.wp("Red")) == ("Northtown", wp)

    club.finish("allocation")
    assert club.owner("Northtown") is None


def test_beaten_defenders_choose_any_nodes_without_the_enemy():
    club = skirmish(defenders=2)
    club.give("Red", "Ford")
    club.add("Red", "Pass")
    club.fight("Red")

    for node in ("Ford", "Pass", "Bluefort"):
        with refused("ruling.18"):
            club.do("Blue", "fall_back", **HERE, to=node)
    club.do("Blue", "fall_back", **HERE, to="Farm", units=["B2"])
    club.do("Blue", "fall_back", **HERE, to="Works")

    assert (club.unit("B1")["node"], club.unit("B2")["node"]) == ("Works", "Farm")


def test_an_attacker_whose_way_back_is_hostile_needs_a_friendly_node():
    club = skirmish()
    club.give("Blue", "Northtown")
    club.give("Red", "Ford")

    club.fight("Blue")

    assert club.unit("A1")["node"] == "Ford"


def test_an_attacker_with_nowhere_to_go_is_captured():
    club = skirmish()
    club.add("Blue", "Northtown")

    club.fight("Blue")

    assert (club.unit("A1")["owner"], club.pilot("A1")) == ("Blue", None)
    assert club.view()["prisoners"]["pA1"]["captor"] == "Blue"
