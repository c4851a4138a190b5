"""A campaign that began on paper."""

import pytest

import wartable
from tests.games.nachtfalke.helpers import MAP, ORGANISER, campaign

SETUP = """
map = "continent"
players = [{ name = "Red" }, { name = "Blue", faction = "clan" }]

[position]
turn = 6
phase = "movement"
units = "roster.csv"
players = [
  { player = "Red", wp = 140, nodes = ["eisenwacht", "Otterfurt"] },
  { player = "Blue", wp = 85, nodes = ["Falkhorst"] },
]
prisoners = [{ player = "Blue", pilot = "Vlad", captor = "Red" }]
"""
ROSTER = """Player,Unit,Kind,Tons,Pilot,Rating,At,Wounds,Damage,Ballistic spent,Only the
red,Hunchback,Mech,50,Kai,Veteran,otterfurt,2,crippled,1.5,
Red,Hulk,Mech,20,,,,,destroyed,,unit
Blue,Adder,Mech,35,,,,,,,
"""
HELD = [{"player": "Red", "nodes": ["Redfort"]}, {"player": "Blue", "nodes": ["Bluefort"]}]


def from_paper(**position):
    players = [{"name": "Red", "faction": "comstar"}, {"name": "Blue"}]
    return wartable.new("nachtfalke", {"players": players, "map": MAP, "position": position}, seed=1)


def test_a_setup_file_and_its_roster_carry_on_from_turn_6(tmp_path):
    (tmp_path / "paper.toml").write_text(SETUP)
    (tmp_path / "roster.csv").write_text(ROSTER)
    game = wartable.new("nachtfalke", tmp_path / "paper.toml", seed=1)
    view = game.view()
    hunchback, hulk, adder = view["units"].values()
    assert (view["turn"], view["phase"]) == (6, "movement")
    assert [player["treasury"] for player in view["players"].values()] == [140, 85]
    assert (hunchback["node"], hunchback["damage"], hunchback["ballistic"]) == ("Otterfurt", "crippled", 1.5)
    assert (hunchback["pilot"]["rating"], hunchback["pilot"]["wounds"]) == ("veteran", 2)
    assert (hulk["pilot"], hulk["node"], adder["node"]) == (None, "Eisenwacht", "Falkhorst")
    assert [(each["pilot"]["name"], each["captor"]) for each in view["prisoners"].values()] == [("Vlad", "Red")]
    assert [line["facts"]["wp"] for line in game.log(None) if line.get("topic") == "ledger"] == [140, 85]
    while game.view()["turn"] == 6:
        game.submit(game.waiting[0], game.choices(game.waiting[0])[-1])
    assert game.view()["phase"] == "movement"


def test_without_a_turn_the_organiser_types_in_the_rest():
    game = from_paper(players=HELD[:1])
    play_on = {"type": "correct_phase", "turn": 6, "phase": "allocation"}
    assert game.waiting == [ORGANISER]
    with pytest.raises(wartable.Refused, match="Blue has neither a node nor a unit"):
        game.submit(ORGANISER, play_on)
    game.submit(ORGANISER, {"type": "correct_holdings", **HELD[1]})
    game.submit(ORGANISER, {"type": "correct_holdings", "player": "Red", "wp": 99, "nodes": ["Relay"], "hpg": "Relay"})
    game.submit(ORGANISER, play_on)
    game.submit("Red", {"type": "buy", "kind": "mech", "tons": 20})
    assert (game.view()["units"]["A1"]["node"], game.view()["nodes"]["Redfort"]["owner"]) == ("Relay", None)


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        ({"players": [*HELD, HELD[0]]}, "Red is listed twice"),
        ({"players": [HELD[0], {"player": "Blue", "nodes": ["Redfort"]}]}, "Red holds Redfort"),
        ({"players": [HELD[1] | {"hpg": "Relay"}]}, "Only ComStar"),
        ({"units": [{"player": "Red", "name": "Flea", "kind": "mech", "tons": 20}]}, r"unit 1 \(Flea\).*no base"),
        ({"units": [{"kind": "battle_armor", "node": "Mine"}]}, "unit 1: Say whose"),
        ({"players": HELD[:1], "turn": 6}, "Blue has neither"),
    ],
)
def test_a_position_that_cant_be_names_the_cause(position, reason):
    with pytest.raises(wartable.Refused, match=reason):
        from_paper(**position)


def test_an_empty_unit_from_a_roster_kills_nobody(tmp_path):
    (tmp_path / "roster.csv").write_text("Player,Unit,Kind,Tons,Only the\nRed,Hulk,Mech,20,unit\n")
    game = campaign().game
    game.enlist(ORGANISER, tmp_path / "roster.csv")
    assert game.view()["units"]["A1"]["pilot"] is None
    assert game.log(None)[-1]["text"].endswith("at Redfort, without a pilot.")


def test_a_player_renames_only_their_own_spare():
    club = campaign()
    club.correct("add_pilot", owner="Red")
    club.do("Red", "rename_pilot", pilot="pA1", name="Kai")
    assert club.view()["players"]["Red"]["spares"][0]["name"] == "Kai"
    with pytest.raises(wartable.Refused, match="You have no pilot"):
        club.do("Blue", "rename_pilot", pilot="pA1", name="Mud")


def test_a_stack_sets_out_whole_or_not_at_all():
    club = campaign(wp=1000)
    routes = [{"unit": club.add("Red", "Redfort"), "path": ["Northtown"]} for _ in range(3)]
    club.start("movement")
    fare = wartable.calc("nachtfalke", "move", kind="mech", tons=50, node="SC")["wp"]
    club.fund("Red", 3 * fare - 1)
    with pytest.raises(wartable.Refused, match=f"That costs {3 * fare} WP"):
        club.do("Red", "queue_routes", routes=routes)
    with pytest.raises(wartable.Refused, match="only one route"):
        club.do("Red", "queue_routes", routes=routes[:1] * 2)
    club.fund("Red", 3 * fare)
    club.do("Red", "queue_routes", routes=routes)
    assert {unit["node"] for unit in club.view()["units"].values()} == {"Northtown"}
