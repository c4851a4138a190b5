"""A campaign's battle as BattleTech on screen: its ground, its secrets, and bots in it."""

import json
from datetime import timedelta
from random import Random

import msgspec
import pytest

from tests.games.nachtfalke.bridge.helpers import NODE, confirm, filed
from tests.games.nachtfalke.bridge.random_battles import check_battle
from tests.games.nachtfalke.bridge.test_battletech import act, battle
from tests.games.nachtfalke.helpers import campaign, melee, refused, skirmish
from wartable.bots.bot import Choices
from wartable.engine.parsing import plain
from wartable.referee import absences
from wartable.referee.bot_driver import BotDriver
from wartable_games.battletech.bots.search import BattleSearch
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.nachtfalke.bridges.battletech.bridge import BATTLETECH
from wartable_games.nachtfalke.bridges.battletech.credibility import is_credible
from wartable_games.nachtfalke.bridges.state import LinkedCampaign

FLAT = plain(Board.of(16, 17, {}))


def begin(club):
    for seat in [seat for side in club.battle()["sides"] for seat in side["seats"]]:
        club.do(seat, "agree_to_battletech", node=NODE, on_screen=True)
    return club


def own(club, seat):
    return [name for name, unit in battle(club)["units"].items() if unit["seat"] == seat]


@pytest.mark.parametrize(("defenders", "sheets"), [(3, 1), (4, 2), (8, 3), (12, 4)])
def test_mapsheets_go_by_the_number_of_units(defenders, sheets):
    board = battle(begin(skirmish(defenders=defenders)))["board"]
    assert board["width"] * board["height"] == sheets * 16 * 17


def test_a_house_rule_on_mapsheets_reaches_the_screen():
    board = battle(begin(skirmish(tables={"mapsheets_up_to": [1, 8, 12]})))["board"]
    assert board["width"] * board["height"] == 2 * 16 * 17


def test_a_node_keeps_its_sheets_whatever_becomes_of_the_generator(monkeypatch):
    club = begin(skirmish())
    board = battle(club)["board"]
    act(club, "Red", "concede")
    confirm(club)
    monkeypatch.setattr("wartable_games.nachtfalke.bridges.battletech.battlefields.battlefield", None)
    club.start("allocation", turn=3)
    club.start("movement", turn=4)
    club.attack("A1")
    assert battle(begin(club))["board"] == board


def test_the_organiser_gives_a_node_a_board_with_room_for_a_battle():
    club = skirmish(defenders=5)
    with refused("nachtfalke.battletech.on_screen", "room of a mapsheet"):
        club.correct("correct_mapsheets", node=NODE, boards=[plain(Board.of(2, 2, {}))])
    club.correct("correct_mapsheets", node=NODE, boards=[FLAT])
    assert battle(begin(club))["board"] == FLAT


def test_the_defenders_edge_is_opposite_the_attackers():
    assert [force["edge"] for force in battle(begin(skirmish()))["forces"]] == ["south", "north"]


def test_five_sides_set_up():
    club = begin(melee(5))
    for _ in club.seats:
        act(club, club.waiting[0], "deploy_rest")
    assert battle(club)["turn"] == 1
    assert len({force["edge"] for force in battle(club)["forces"][1:]}) == 4


def test_a_hidden_units_hex_is_known_only_to_its_side_also_while_dice_are_awaited():
    club = skirmish(defenders=2)
    club.correct("correct_mapsheets", node=NODE, boards=[FLAT])
    hider = own(begin(club), "Blue")[0]
    act(club, "Blue", "deploy_hidden", unit=hider, hex="1316")
    act(club, "Blue", "deploy_rest")
    club.submit("Red", "in_fight", node=NODE, order={"type": "deploy_rest"})

    assert "initiative" in club.view()["roll"]["why"]
    assert club.view("Blue")["sealed"]["Blue"]["hideouts"][NODE][hider][0] == "1316"
    for reader in ("Red", None, "organiser"):
        assert '"1316"' not in json.dumps(club.view(reader))
        assert "1316" not in club.log(reader)


@pytest.mark.parametrize(("battles", "links"), [("battletech", "battletech_links"), ("mechops", "links")])
def test_the_option_says_what_is_resolved_now_without_real_dice(battles, links):
    club = skirmish(seed=1, battles=battles)
    for seat in club.seats:
        club.submit(seat, "resolve_now", node=NODE)
    assert club.view()[links][NODE]["fight"]["result"]
    assert (filed(club)["by"], club.waiting) == ("the referee", ["Red", "Blue"])
    assert "bot failed" not in club.log()


def test_a_bot_offers_the_screen_accepts_mech_operations_and_never_comes_to_the_table():
    club = skirmish(seed=1)
    club.do("Red", "agree_to_battletech", node=NODE)
    club.game.seat_bot("Blue")
    assert [club.battle()[key] for key in ("agreed", "game", "on_screen")] == [["Blue"], "battletech", True]
    club.do("Red", "agree_to_mechops", node=NODE)
    assert NODE in club.view()["links"]


def test_a_bot_that_is_seated_mid_battle_plays_on():
    club = begin(skirmish(seed=1))
    club.game.seat_bot("Blue")
    assert club.waiting == ["Red"]
    club.do("Red", "resolve_now", node=NODE)
    assert battle(club)["result"]


def test_battletechs_search_plays_in_a_campaigns_battle_with_a_hidden_enemy():
    club = skirmish(defenders=2, seed=1)
    club.correct("correct_mapsheets", node=NODE, boards=[FLAT])
    act(begin(club), "Blue", "deploy_hidden", unit=own(club, "Blue")[0], hex="1316")
    for seat in ("Blue", "Red"):
        act(club, seat, "deploy_rest")
    for _ in range(3):
        seat = club.waiting[0]
        fight = BATTLETECH.as_known(msgspec.convert(club.view(seat), LinkedCampaign), NODE, seat)
        decision = BattleSearch(Random(1)).decide(fight, Choices(BATTLETECH.rules, fight, seat))
        club.submit(seat, "in_fight", node=NODE, order=decision.order.as_dict())
        assert seat == "Blue" or "trial game" in decision.reason


def test_a_battle_that_is_resolved_for_its_players_isnt_searched(monkeypatch):
    monkeypatch.setattr(BattleSearch, "decide", None)
    club = skirmish(seed=1, battles="battletech")
    for seat in club.seats:
        club.submit(seat, "resolve_now", node=NODE)
    assert battle(club)["result"]
    assert "bot failed" not in club.log()


FORGERIES = {
    "armor": lambda design: {"armor": dict.fromkeys(design["armor"], 99)},
    "weightless": lambda design: {"mounts": design["mounts"] + [{"item": "ba_support_ppc", "location": "CT"}] * 99},
    "no slots": lambda design: {"slots": dict.fromkeys(design["slots"], [None] * 6)},
    "no engine": lambda design: {"walk": 20},
    "clan": lambda design: {"mounts": [each | {"item": "clan_er_small_laser"} for each in design["mounts"]]},
}


@pytest.mark.parametrize("forgery", FORGERIES)
def test_against_a_bot_a_forged_design_fights_as_a_stand_in(forgery):
    assert all(map(is_credible, shipped_designs().values()))
    forged = plain(next(each for each in shipped_designs().values() if (each.kind, each.tons) == ("mech", 20)))
    forged |= {"chassis": "Forgery"} | FORGERIES[forgery](forged)
    club = campaign(seed=1)
    club.add("Blue", NODE, tons=20)
    club.attack(club.add("Red", "Northtown", tons=20, design=forged, name="Ace"))
    club.game.seat_bot("Blue")
    club.do("Red", "agree_to_battletech", node=NODE, on_screen=True)
    assert battle(club)["units"]["Ace"]["design"]["chassis"] != "Forgery"
    assert "Nobody could build Ace's design" in club.log()


@pytest.mark.parametrize(("faction", "troopers"), [("is", 4), ("comstar", 6), ("wob", 6), ("clan", 5)])
def test_a_squad_without_a_design_is_of_its_factions_size(faction, troopers):
    club = campaign(faction, "is")
    club.add("Blue", NODE)
    club.attack(club.add("Red", "Northtown", "battle_armor", name="Squad"))
    assert len(battle(begin(club))["units"]["Squad"]["sheet"]["structure"]) == troopers


def test_a_house_rules_tactical_genius_counts():
    club = skirmish(tables={"initiative": {"tactical_genius": 5}})
    club.correct("correct_pilot", pilot=club.pilot("A1")["id"], abilities=[{"ability": "tactical_genius"}])
    begin(club)
    for seat in ("Blue", "Red"):
        act(club, seat, "deploy_rest")
    assert any(
        "5" in line and "Tactical Genius" in line for line in club.log().splitlines() if "Initiative for" in line
    )


def test_a_rosters_unit_gets_the_shipped_design_that_it_is_named_after(tmp_path):
    name = next(name for name, each in shipped_designs().items() if (each.tech, each.tons) == ("is", 20))
    (tmp_path / "roster.csv").write_text(f"Unit,Kind,Tons\n{name.upper()},Mech,20\n{name},Mech,25\n")
    assert [order.get("design") for order in campaign().game.enlist("Red", tmp_path / "roster.csv")] == [name, None]


@pytest.mark.parametrize("seed", range(3))
def test_the_report_agrees_with_the_sheets(seed):
    assert check_battle(seed) > 0


def test_a_watcher_is_shown_a_bots_moves_one_by_one_only_in_a_fight_of_their_own():
    club = begin(skirmish(seed=1))
    referee = club.game._referee
    referee.submit("Blue", {"type": "seat_bot"})
    assert not BotDriver(referee).play_a_run(watched=True)
    referee.submit("Red", {"type": "resolve_now", "node": NODE})
    assert BotDriver(referee).play_a_run(watched=True)


def test_a_missed_deadline_sets_a_players_units_up():
    club = begin(skirmish(seed=1))
    club.correct("set_standing_choice", seat="Blue", choice="pass")
    club.correct("set_deadline", hours=1)
    with pytest.MonkeyPatch.context() as patch:
        later = absences.clock() + timedelta(hours=2)
        patch.setattr(absences, "clock", lambda: later)
        club.game.play_bots()
    assert club.waiting == ["Red"]
    assert battle(club)["units"][own(club, "Blue")[0]]["place"]


def test_the_prompt_names_an_offer_and_keeps_to_the_fight_in_hand():
    club = campaign()
    for node in ("Nifleheim", "Mine"):
        club.add("Blue", node)
        club.add("Red", node)
    club.give("Blue", "Nifleheim", "Mine")
    club.start("combat")
    for node in ("Nifleheim", "Mine"):
        club.do("Red", "choose_edge", node=node, edge="north")
        club.do("Blue", "agree_to_battletech", node=node, on_screen=True)
    assert club.view("Red")["prompt"].startswith("Answer the offer from Blue of a fight for ")

    club.do("Red", "agree_to_battletech", node=NODE, on_screen=True)
    assert club.view("Red")["prompt"] == "Blue to act at Nifleheim. Another battle needs you."
