"""A campaign's battle as BattleTech: what goes in, the report that comes out, and the sheets in between."""

from random import Random

import msgspec
import pytest

from tests.games.nachtfalke.bridge.helpers import NODE, confirm, filed
from tests.games.nachtfalke.helpers import ORGANISER, campaign, melee, refused, skirmish
from tests.web.printing import story
from wartable.engine.parsing import plain
from wartable_games.battletech.rules.units.stand_ins import shipped_designs
from wartable_games.nachtfalke.bridges.battletech.scars import scars_of, sheet_from
from wartable_games.nachtfalke.bridges.battletech.sheets import sheets_of
from wartable_games.nachtfalke.bridges.state import LinkedCampaign

GUNNER = next(
    design
    for design in shipped_designs().values()
    if (design.kind, design.tech) == ("mech", "is")
    and any(design.bins[m].family == "ballistic" and design.bins[m].tons == 1 for m in design.bins)
)
BIN = next(mount for mount, held in GUNNER.bins.items() if held.family == "ballistic" and held.tons == 1)
FULL = GUNNER.mounts[BIN].shots


def duel(*factions):
    """Red's Ace, a gunner, attacks Blue's Brute."""
    club = campaign(*factions)
    club.give("Blue", NODE)
    club.add("Blue", NODE, name="Brute", pilot="Bea")
    club.attack(club.add("Red", "Northtown", tons=GUNNER.tons, design=GUNNER.name, name="Ace", pilot="Ada"))
    return club


def begin(club):
    for seat in [seat for side in club.battle()["sides"] for seat in side["seats"]]:
        club.do(seat, "agree_to_battletech", node=NODE)
    return club


def battle(club):
    return club.view()["battletech_links"][NODE]["fight"]


def act(club, seat, order, **fields):
    club.submit(seat, "in_fight", node=NODE, order={"type": order, **fields})
    while call := club.view()["roll"]:
        club.roll(
            2 + club.seats.index(call["seat"]) if "initiative" in call["why"] else 12 if "or more" in call["why"] else 4
        )


def mark(club, unit, box, value, **fields):
    act(club, battle(club)["units"][unit]["seat"], "mark", unit=unit, box=box, value=value, **fields)


def sheet(club, unit):
    state = msgspec.convert(club.view(), LinkedCampaign, str_keys=True)
    return sheets_of(state.units[unit], state.design_of(state.units[unit]))[0]


def test_one_game_is_on_offer_at_a_time():
    club = duel()
    club.do("Red", "agree_to_mechops", node=NODE)
    club.do("Blue", "agree_to_battletech", node=NODE)
    assert (club.battle()["agreed"], club.waiting) == (["Blue"], ["Red"])
    club.do("Red", "agree_to_battletech", node=NODE, on_screen=True)
    assert (club.battle()["agreed"], club.waiting) == (["Red"], ["Blue"])
    begin(club)
    assert club.battle()["stage"] == "away"
    with refused("resolve_now", "No bot can take over"):
        club.do("Red", "resolve_now", node=NODE)
    with refused("nachtfalke.battletech", "is BattleTech"):
        act(club, "Red", "hold")


def test_a_unit_goes_in_with_all_that_it_is():
    club = duel()
    club.give("Red", "Relay")
    abilities = [{"ability": "tactical_genius"}, {"ability": "weapon_specialist", "weapon": "medium laser"}]
    club.correct("correct_pilot", pilot="pA1", rating="veteran", wounds=2, abilities=abilities)
    club.correct("correct_unit", unit="A1", ballistic=1)

    fight = battle(begin(club))

    ace = fight["units"]["Ace"]
    assert [ace["pilot"][key] for key in ("name", "piloting", "gunnery", "wounds")] == ["Ada", 4, 3, 2]
    assert (ace["pilot"]["specialities"], ace["design"]["chassis"]) == (["Medium Laser"], GUNNER.chassis)
    assert ace["sheet"]["spent"]
    assert [(force["seats"], force["edge"]) for force in fight["forces"]] == [(["Blue"], "south"), (["Red"], "north")]
    assert "Red: 2d6 2 + HPG 2 + Tactical Genius 2 = 6" in club.log()


def test_allies_on_separate_sides_are_no_enemies():
    club = melee(3, ("Red", "Gold"), factions=("is", "is", "clan"))
    club.do("Gold", "take_side", node=NODE)
    forces = {force["seats"][0]: force for force in battle(begin(club))["forces"]}
    assert (forces["Red"]["allies"], forces["Blue"]["allies"]) == (["Gold"], [])
    assert [each["value"] for each in forces["Gold"]["initiative"]] == [-2]


def test_the_sealed_note_hides_units_and_is_read_out_as_they_appear():
    club = skirmish(defenders=2)
    club.do("Blue", "hide_units", node=NODE, units={"B2": "hex 0507"})
    assert [name for name, unit in battle(begin(club))["units"].items() if unit["hidden"]] == ["Medium 'Mech 2"]
    assert "0507" not in club.log("Red") + str(club.view("Red"))
    act(club, "Blue", "reveal", unit="Medium 'Mech 2")
    assert "0507" in club.log("Red")


@pytest.mark.parametrize(
    ("lost", "damage"),
    [(["LA"], "crippled"), (["LA", "RA"], "crippled"), (["LA", "RA", "HD"], "destroyed"), (["CT"], "destroyed")],
)
def test_the_report_classes_a_sheet_by_the_authors_words(lost, damage):
    club = begin(duel())
    for location in lost:
        mark(club, "Ace", "structure", 0, location=location)
    if not battle(club)["result"]:
        act(club, "Red", "concede")
    report = filed(club)["units"]["A1"]
    assert (filed(club)["winner"], report["damage"], report.get("headless", False)) == ("Blue", damage, "HD" in lost)


def test_a_sheet_stays_until_it_is_repaired_and_reloaded_separately():
    club = begin(duel())
    mark(club, "Ace", "armor", 1, location="CT")
    mark(club, "Ace", "ammunition", 0, mount=BIN)
    mark(club, "Ace", "wounds", 1)
    act(club, "Blue", "concede")
    report = filed(club)["units"]["A1"]
    assert (report["damage"], report["ballistic"], report["wounds"]) == ("damaged", 1, 1)
    confirm(club)
    if club.phase == "combat":
        club.do("Blue", "fall_back", node=NODE, to="Southtown")
    assert (sheet(club, "A1").armor, sheet(club, "A1").spent) == (GUNNER.armor | {"CT": 1}, {BIN: FULL})
    club.do("Red", "repair", unit="A1")
    assert (sheet(club, "A1").armor, sheet(club, "A1").spent) == (GUNNER.armor, {BIN: FULL})
    assert club.cost("Red", "reload", unit="A1") == 3
    assert not sheet(club, "A1").spent


def test_leaving_before_any_attack_pays_the_fare():
    club = begin(duel())
    before = club.wp("Blue")
    act(club, "Blue", "concede")
    confirm(club)
    club.do("Blue", "fall_back", node=NODE, to="Southtown")
    assert before - club.wp("Blue") == 10
    assert club.pilot("A1")["career"] == {}


def test_an_ejected_pilot_goes_with_the_field_and_the_mech_is_salvage():
    club = begin(duel())
    act(club, "Red", "eject", unit="Ace")
    confirm(club)
    assert (club.unit("A1")["owner"], club.unit("A1")["damage"]) == ("Blue", "none")
    prisoner = club.view()["prisoners"]["pA1"]
    assert (prisoner["captor"], prisoner["pilot"]["career"]) == ("Blue", {"battles": 1, "captures": 1})
    assert "Blue captures Red's pilot Ada" in story(club.game)


def test_orders_that_both_games_have_reach_the_fight_and_so_do_corrections():
    club = begin(duel())
    act(club, "Red", "move", unit="Ace", how="walked", hexes=2)
    club.do(ORGANISER, "correct_fight", node=NODE, order={"type": "correct_unit", "unit": "Ace", "prone": True})
    ace = battle(club)["units"]["Ace"]
    assert (ace["turn"]["hexes"], ace["prone"]) == (2, True)


def test_damage_without_a_sheet_gets_the_stand_in_of_its_class():
    club = duel()
    club.correct("correct_unit", unit="A1", damage="damaged")
    assert sheet(club, "A1").armor == {place: points // 2 for place, points in GUNNER.armor.items()}
    club.correct("correct_unit", unit="A1", damage="crippled")
    assert (sheet(club, "A1").armor["CT"], sheet(club, "A1").systems) == (GUNNER.armor["CT"] // 4, {"engine": 1})


def test_a_point_fights_as_five_and_keeps_its_losses():
    club = campaign("clan", "is")
    club.add("Blue", NODE)
    club.attack(club.add("Red", "Northtown", "protomech", name="Pack"))
    assert len(battle(begin(club))["units"]) == 6
    mark(club, "Pack (1)", "structure", 0, location="T")
    act(club, "Blue", "concede")
    assert (filed(club)["units"]["A1"]["damage"], "left" in filed(club)["units"]["A1"]) == ("damaged", False)
    club.correct("settle", node=NODE, winner="Red", units=filed(club)["units"])
    club.correct("correct_unit", unit="B1", node="Mine")
    club.correct("correct_unit", unit="A1", node="Mine")
    club.start("combat", 2)
    club.do("Red", "choose_edge", node="Mine", edge="west")
    for seat in club.seats:
        club.do(seat, "agree_to_battletech", node="Mine")
    names = club.view()["battletech_links"]["Mine"]["units"]
    assert [name for name, unit in names.items() if unit == "A1"] == [f"Pack ({n})" for n in (2, 3, 4, 5)]


def test_a_design_is_kept_once_and_must_be_what_is_paid_for():
    club = campaign()
    club.do("Red", "buy", kind="mech", tons=GUNNER.tons, design=GUNNER.name)
    club.do("Red", "buy", kind="mech", tons=GUNNER.tons, design=plain(GUNNER))
    assert (club.unit("A1")["name"], len(club.view()["designs"])) == (GUNNER.name, 1)
    with refused("designs", "not a"):
        club.do("Red", "buy", kind="mech", tons=100, design=GUNNER.name)
    with refused("battletech.designs", "can't be played"):
        club.do("Red", "buy", kind="mech", tons=GUNNER.tons, design=plain(GUNNER) | {"slots": {}})
    with refused("designs", "has a design already"):
        club.do("Red", "set_design", unit="A1", design=GUNNER.name)


@pytest.mark.parametrize("seed", range(2))
def test_after_random_play_the_campaign_has_the_sheets_that_the_battle_left(seed):
    club, chance = campaign("clan", "wob", seed=seed), Random(seed)
    for seat in club.seats:
        for kind in ("mech", "vehicle", "vtol", "battle_armor")[:: 1 if seed else -1]:
            club.add(seat, NODE, kind, rating="ultra_elite")
    club.start("combat")
    club.do("Blue", "choose_edge", node=NODE, edge="west")
    club.do(ORGANISER, "set_dice", dice="server")
    begin(club)
    while not club.battle()["filing"]:
        choices = club.game.choices(club.waiting[0])
        attacks = [each for each in choices if "target" in each["order"]]
        passes = [each for each in choices if each["order"]["type"] == "pass"]
        club.game.submit(club.waiting[0], chance.choice(attacks or passes))
    link = msgspec.convert(club.view(), LinkedCampaign, str_keys=True).battletech_links[NODE]
    kills = filed(club)["kills"]
    confirm(club)
    assert kills
    for name, unit in link.fight.units.items():
        left = msgspec.structs.replace(unit.sheet, malfunctions=[], broken=sorted(unit.sheet.broken))
        left.hit_slots = {at: sorted(hit) for at, hit in left.hit_slots.items() if not left.has_lost(at)}
        assert sheet_from(unit.design, scars_of(unit.design, unit.sheet, None)) == left
        if link.units[name] in club.view()["units"]:
            assert sheet(club, link.units[name]) == left
