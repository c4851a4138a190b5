"""Control of the battlefield, captures, life pods and points."""

import pytest

import wartable
from tests.games.silentdeath.helpers import MISSILE, battle, founded, refused, ship

LEFT, DESTROYED, ADRIFT = {"fate": "left"}, {"fate": "destroyed"}, {"drive": 0}


def ejected(ship, **more):
    return {ship: {"crew": {f"c{ship}": "ejected"}} | more}


def fought(red, blue, reports=None, **options):
    club = battle(red, blue, **options)
    club.report(reports)
    return club


@pytest.mark.parametrize(
    ("red", "blue", "reports", "control", "lost"),
    [
        ("defensive", "sweep", {}, 0, []),
        ("sweep", "sweep", {}, None, []),
        ("defensive", "defensive", {}, None, []),
        ("offensive", "sweep", {"A1": {"fate": "left"}}, 1, ["A2"]),
        ("offensive", "defensive", {}, 1, ["A1", "A2"]),
        ("offensive", "offensive", {}, None, ["A1", "A2", "B1", "B2"]),
        ("offensive", "defensive", {"B1": {"fate": "left"}, "A1": ADRIFT}, 0, []),
        ("sweep", "defensive", {"B1": ADRIFT, "A1": {"drive": 1}}, 1, ["A1"]),
        ("sweep", "defensive", {"B1": {"crew": {"cB1": "killed"}}}, 1, []),
        ("sweep", "sweep", {"A1": {"drive": 1}, "A2": {"drive": 2}}, None, ["A1"]),
        ("sweep", "sweep", {"A1": {"crew": {"cA1": "killed"}}}, None, ["A1"]),
        ("defensive", "sweep", {"B1": {"drive": 1}}, 0, ["B1"]),
        ("defensive", "defensive", {"B1": ADRIFT}, None, []),
        ("offensive", "defensive", {"A1": LEFT, "A2": LEFT, "B1": DESTROYED}, 0, ["B1"]),
        ("defensive", "defensive", {"A1": LEFT, "B1": LEFT}, None, []),
        ("defensive", "defensive", {"A1": LEFT | {"turn": 4}, "B1": LEFT}, 1, []),
        ("defensive", "defensive", {"A1": DESTROYED, "B1": DESTROYED}, None, ["A1", "B1"]),
    ],
)
def test_who_controls_the_field_and_which_ships_are_lost(red, blue, reports, control, lost):
    club = fought(red, blue, reports)
    reckoning = club.night["reckoning"]

    assert (reckoning["control"], reckoning["lost"], reckoning["prizes"]) == (control, lost, [])
    assert len(club.ships) == 10 - len(lost)


def test_a_sweep_never_captures():
    club = fought("sweep", "offensive", {"B1": ADRIFT})

    assert club.view["phase"] == "afterwards"
    assert "B1" not in club.ships


@pytest.mark.parametrize("blue", ["sweep", "offensive"])
@pytest.mark.parametrize("trouble", [ADRIFT, {"crew": {"cB1": "killed"}}])
def test_a_defender_captures_a_ship_that_is_adrift_without_its_crew(blue, trouble):
    club = fought("defensive", blue, {"B1": trouble | {"damage": 7, "spent": {MISSILE: 4}}})
    with refused("ruling.12", "adrift"):
        club.do("Red", "share_prizes", prizes={"B2": "Red"})
    with refused("ruling.12", "Only Red"):
        club.do("Blue", "share_prizes")
    club.do("Red", "share_prizes", prizes={"B1": "Red"})
    prize = club.ships["B1"]

    assert (prize["owner"], prize["crew"], prize["damage"], prize["ammunition"][MISSILE]) == ("Red", [None], 4, 6)
    assert club.player()["bought"] == {"fighter": 5}
    assert club.player("Blue")["spares"] == []
    assert club.night["reckoning"]["casualties"] == [0, 50 if blue == "sweep" else 100]


def allied(gold, reports):
    club = founded(4)
    club.meet({"Red": "defensive", "Gold": gold}, {"Blue": "sweep", "Green": "sweep"})
    club.commit()
    club.report(reports)
    return club


def test_defensive_allies_must_agree_or_the_prize_is_destroyed():
    club = allied("defensive", {"B1": ADRIFT, "B2": ADRIFT, "D1": ADRIFT})
    club.do("Red", "share_prizes", prizes={"B1": "Gold", "B2": "Red"})
    club.do("Gold", "share_prizes", prizes={"B1": "Gold", "B2": "Gold", "D1": "Red"})

    assert club.ships["B1"]["owner"] == "Gold"
    assert not {"B2", "D1"} & club.ships.keys()


def test_a_defenders_ally_shares_the_field_the_pods_and_the_points_but_takes_no_prize():
    club = allied("offensive", {"B1": ADRIFT, "B2": DESTROYED} | ejected("C1", fate="destroyed"))
    with refused("ruling.12", "not Gold"):
        club.do("Red", "share_prizes", prizes={"B1": "Gold"})
    club.do("Red", "share_prizes")

    assert "C2" in club.ships
    assert [spare["id"] for spare in club.player("Gold")["spares"]] == ["cC1"]
    assert [club.earned(seat) for seat in ("Red", "Gold", "Blue", "Green")] == [180, 80, 40, 40]


@pytest.mark.parametrize(("blue", "spares"), [("sweep", 1), ("defensive", 0)])
def test_pods_are_recovered_unless_the_enemy_controls_the_field(blue, spares):
    club = fought("sweep", blue, ejected("A1", fate="destroyed"))

    assert len(club.player()["spares"]) == spares
    assert club.player("Blue")["spares"] == []


def test_a_recovered_pilot_goes_back_to_a_ship_that_came_home():
    club = fought("sweep", "offensive", ejected("A1"))

    assert club.skills("A1") == [(3, 3)]


def test_a_relief_pilot_brings_an_escort_home_and_its_technicians_are_replaced_free():
    report = {"crew": {"cA1": "killed"}, "relief_pilot": True, "technicians_lost": 1}
    club = fought("sweep", "sweep", {"A1": report}, fleet=[ship("Tower")] + [ship()] * 4)

    assert club.skills("A1") == [None, (0, 3), (0, 3)]
    assert club.purse() == 250 + 40


@pytest.mark.parametrize(
    ("inflicted", "taken", "points"),
    [(0, 0, 0), (50, 50, 0), (49, 50, 0), (51, 50, 30), (99, 50, 30), (100, 50, 80), (1, 0, 80)],
)
def test_points_for_casualties(inflicted, taken, points):
    answer = wartable.calc("silentdeath", "points", inflicted=inflicted, taken=taken, operation="offensive")

    assert answer == {"points": points}


@pytest.mark.parametrize(("option", "points"), [("best", 80), ("cumulative", 110)])
def test_wiping_out_the_enemy_earns_10_more(option, points):
    club = fought("offensive", "defensive", {"B1": DESTROYED}, victory_points=option)

    assert (club.purse("Red"), club.purse("Blue")) == (250 + points + 10, 250 + 100)


def test_a_casualty_counts_as_it_was_when_the_battle_began():
    club = fought("sweep", "sweep", ejected("A1", fate="destroyed") | {"B1": DESTROYED, "B2": {"damage": 19}})

    assert club.night["reckoning"]["casualties"] == [50, 50]
    assert (club.earned("Red"), club.earned("Blue")) == (40, 40)


def test_the_first_sessions_pay_125_to_those_who_fight():
    club = founded(3, early_sessions=1)
    for _ in range(2):
        club.quiet_night({"Red": "sweep"}, {"Blue": "sweep"})

    assert (club.purse("Red"), club.purse("Gold")) == (250 + 40 + 125 + 40, 250)


def test_three_sessions_are_early_by_default():
    assert wartable.new("silentdeath").view()["options"]["early_sessions"] == 3
