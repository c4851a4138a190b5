"""Designs into a campaign, a battle out to MegaMek, and its result back."""

from xml.etree import ElementTree

import pytest

import wartable
from tests.games.nachtfalke.helpers import campaign, muster, refused
from tests.games.nachtfalke.megamek.battle import DESIGNS, FERRET, MASTIFF, MULE, WISP, Lobby, battle
from tests.games.nachtfalke.megamek.files import (
    CENTRE,
    HEAD,
    LEFT_ARM,
    LEFT_TORSO,
    RIGHT_TORSO,
    ammo,
    armor,
    at,
    entity,
    hit,
    lost,
    mul,
    pilot,
    record,
    zipped,
)
from wartable import megamek
from wartable_games.nachtfalke.files.megamek.ammunition import round_of

NODE = "Nifleheim"


@pytest.fixture
def catalogue(save):
    return megamek.Catalogue(save("designs.zip", zipped(DESIGNS)))


@pytest.fixture
def draft(save):
    return lambda club, text, **more: megamek.read_report(club.game, NODE, save("after.mul", text), **more)


def lobby_of(club):
    return Lobby(*(megamek.unit_list(club.game, NODE, seat) for seat in ("Red", "Blue")))


def told(drafted, unit):
    return {key: value for key, value in drafted["order"]["units"].get(unit, {}).items() if key != "scars"}


def bins(cannon, missiles):
    return at(LEFT_TORSO, ammo(4, "IS Ammo AC/10", cannon), ammo(5, "IS Ammo LRM-10", missiles))


def test_a_design_is_priced_from_the_buyers_column(catalogue):
    club = campaign("is", "clan")

    assert [club.cost(seat, "buy", **catalogue.buy(MASTIFF)) for seat in club.seats] == [100, 110]
    assert club.cost("Red", "buy", **catalogue.buy(MULE)) == 50
    with pytest.raises(wartable.Refused, match="priced"):
        catalogue.buy("Gnat")


def test_a_starting_force_is_bought_whole_or_not_at_all(catalogue, save):
    club, ferret = muster(), entity(chassis="Ferret", model="FRT-1", crew=pilot("Bo", gunnery=2, piloting=6))

    with refused("construction", "That costs 250 WP, and you have 200"):
        club.game.submit("Red", catalogue.buy_force(save("a.mul", mul(entity(), ferret))))
    club.game.submit("Red", catalogue.buy_force(save("a.mul", mul(ferret, ferret))))

    assert club.wp("Red") == 200 - 2 * (60 + 30)
    assert (club.unit("A2")["name"], club.pilot("A2")["name"], club.pilot("A2")["rating"]) == (FERRET, "Bo", "green")


def test_a_force_must_fit_under_the_limit(catalogue, save):
    with refused("force_size", "room for 24"):
        campaign(wp=9000).game.submit("Red", catalogue.buy_force(save("a.mul", mul(*[entity()] * 25))))


def test_the_bridge_fights_with_a_designs_values_from_the_games_file_alone(catalogue, tmp_path):
    battle(catalogue).game._referee.save_as(tmp_path / "a.wartable").close()

    with wartable.load(tmp_path / "a.wartable") as game:
        for seat in game.seats:
            game.submit(seat, {"type": "agree_to_mechops", "node": NODE})
        units = game.view()["links"][NODE]["fight"]["units"]

    assert (units[MASTIFF]["card"]["armor"], units[MASTIFF]["card"]["long"]) == (7, "0*")
    assert units[FERRET]["card"]["name"] == "Light 'Mech"


def test_a_sides_list_has_its_pilots_and_no_secret(catalogue):
    club = battle(catalogue, blue=(FERRET, MULE))
    club.correct("correct_pilot", pilot="pB1", wounds=2)
    before = megamek.unit_list(club.game, NODE, "Blue")
    club.do("Blue", "hide_units", node=NODE, units={"B2": "In the woods"})

    ferret, mule = ElementTree.fromstring(before)

    assert [(each.get("chassis"), each.get("model"), each.get("type")) for each in (ferret, mule)] == [
        ("Ferret", "FRT-1", "Biped"),
        ("Mule Carrier", "(LRM)", "Wheeled"),
    ]
    assert [ferret[0].get(key) for key in ("name", "gunnery", "piloting", "hits")] == ["Uma", "4", "5", "2"]
    assert megamek.unit_list(club.game, NODE, "Blue") == before


def test_the_record_fills_in_the_report(catalogue, draft):
    club = battle(catalogue, red=(MASTIFF, MASTIFF), blue=(FERRET, MULE, MASTIFF))
    club.correct("correct_pilot", pilot="pA1", wounds=1)
    lobby = lobby_of(club)
    text = record(
        survivors=[lobby.unit("Ada", at(HEAD, armor()), bins(7, 11), hits=3)],
        salvage=[
            lobby.unit("Bo", at(CENTRE, hit(1))),
            lobby.unit("Uma", lost(RIGHT_TORSO), ejected="true"),
            lobby.on_foot("Uma", picked_up_by="Ada", hits=1),
            lobby.unit("Wen", lost(HEAD), hits="Dead"),
        ],
        retreated=[lobby.unit("Vic", at(0, ammo(2, "IS Machine Gun Ammo - Half", 50)))],
    )

    drafted = draft(club, text)

    assert (drafted["questions"], drafted["unmatched"]) == ({}, [])
    assert told(drafted, "A1") == {"damage": "damaged", "ballistic": 0.3, "missile": 0.083333, "wounds": 2}
    assert told(drafted, "A2") == {"damage": "crippled", "left": True}
    assert told(drafted, "B1") == {
        "damage": "destroyed",
        "left": True,
        "wounds": 1,
        "pilot": "captured",
        "captor": "Red",
    }
    assert told(drafted, "B2") == {"ballistic": 0.25}
    assert told(drafted, "B3") == {"damage": "crippled", "headless": True, "left": True, "wounds": 6, "pilot": "killed"}


@pytest.mark.parametrize(
    ("section", "carrier", "fate"),
    [
        ("retreated", None, "escaped"),
        ("devastated", None, "killed"),
        ("salvage", "Vic", "escaped"),
        ("salvage", None, None),
    ],
)
def test_an_ejected_pilots_fate(catalogue, draft, section, carrier, fate):
    club = battle(catalogue, blue=(FERRET, MULE))
    lobby = lobby_of(club)
    sections = {"survivors": [lobby.unit("Ada")], "salvage": [lobby.unit("Uma", ejected="true"), lobby.unit("Vic")]}
    sections.setdefault(section, []).append(lobby.on_foot("Uma", carrier))

    drafted = draft(club, record(**sections))

    assert (told(drafted, "B1").get("pilot"), "B1" in drafted["questions"]) == (fate, fate is None)


@pytest.mark.parametrize(("kills", "left", "asked"), [(0, None, False), (1, None, True), (2, True, False)])
def test_an_enemy_in_salvage_is_a_wreck_only_if_it_is_among_the_kills(catalogue, draft, kills, left, asked):
    club = battle(catalogue, blue=(FERRET, FERRET))
    lobby, names = lobby_of(club), [f"{FERRET} (Blue)", f"{FERRET} #2 (Blue)"]

    sections = {"survivors": [lobby.unit("Ada")], "salvage": map(lobby.unit, ("Uma", "Vic"))}

    drafted = draft(club, record(names[:kills], killer=lobby.id_of("Ada"), **sections))

    assert (told(drafted, "B2").get("left"), "B2" in drafted["questions"]) == (left, asked)


def test_what_only_the_unit_file_settles_is_asked_without_it(catalogue, draft):
    club = campaign()
    club.give("Blue", NODE)
    club.add("Blue", NODE, name=MASTIFF, pilot="Uma")
    club.attack(club.add("Red", "Northtown", name="Homebrew", pilot="Ada"))
    text = mul(lobby_of(club).unit("Uma", lost(LEFT_TORSO)))

    without, knowing = draft(club, text), draft(club, text, catalogue=catalogue)

    assert (set(without["questions"]["B1"]), told(without, "B1")) == ({"damage", "ammunition"}, {})
    assert told(knowing, "B1") == {"damage": "crippled", "ballistic": 1, "missile": 1}
    assert knowing["questions"] == {"A1": {"damage": "The file has no word of it. How did it fare?"}}


def test_without_ids_units_match_by_name_and_twins_are_asked_about(catalogue, draft):
    club = battle(catalogue, red=(MASTIFF, MASTIFF, MASTIFF))
    stranger = pilot("Unnamed")
    text = mul(
        entity(lost(LEFT_ARM), crew=pilot("BO")),
        entity(at(HEAD, armor()), crew=stranger),
        entity(crew=stranger),
        entity(at(HEAD, armor()), chassis="ferret", model="FRT-1", crew=stranger),
    )

    drafted, answered = draft(club, text), draft(club, text, matches={1: "A3", 2: "A1"})

    assert [told(drafted, unit).get("damage") for unit in ("A1", "A2", "A3", "B1")] == [
        None,
        "crippled",
        None,
        "damaged",
    ]
    assert ([each["place"] for each in drafted["unmatched"]], set(drafted["questions"])) == ([1, 2], {"A1", "A3"})
    assert (told(answered, "A3"), answered["unmatched"], answered["questions"]) == ({"damage": "damaged"}, [], {})


@pytest.mark.parametrize(("namesake", "fate"), [("Ada", "escaped"), ("Uma", None)])
def test_without_ids_an_ejected_pilot_is_joined_by_a_name_that_is_unique(catalogue, draft, namesake, fate):
    units = [entity(crew=pilot(namesake)), entity(chassis="Ferret", model="FRT-1", crew=pilot("Uma"))]
    on_foot = entity(chassis="MechWarrior", model="Uma", type="Leg", crew=pilot("Uma"))

    drafted = draft(battle(catalogue), record(survivors=units, retreated=[on_foot]))

    assert (told(drafted, "B1").get("pilot"), "B1" in drafted["questions"]) == (fate, fate is None)


def test_an_old_vehicles_bin_counts_once_and_an_odd_one_is_asked_about(catalogue, draft):
    club = battle(catalogue, blue=(MULE,))
    body = at(0, *(ammo(slot, "IS Ammo LRM-5", 18) for slot in (1, "N/A")), ammo(3, "ISAMS Ammo", 2))

    drafted = draft(club, mul(lobby_of(club).unit("Uma", body)))

    assert told(drafted, "B1") == {"missile": 0.25}
    assert "ISAMS Ammo" in drafted["questions"]["B1"]["ammunition"]


def test_ammunition_that_was_reported_by_hand_is_taken_from_the_designs_bins(catalogue):
    club = battle(catalogue)
    club.correct("correct_unit", unit="A1", ballistic=0.4, missile=1)

    assert shots(ElementTree.fromstring(megamek.unit_list(club.game, NODE, "Red"))) == [6, 0]


def next_battle(club, drafted):
    """Red wins, and holds the field until Blue comes back."""
    club.game.submit("Red", drafted["order"] | {"winner": "Red"})
    club.do("Blue", "confirm", node=NODE)
    club.start("allocation", 2)

    def attack():
        club.attack(club.add("Blue", "Southtown", pilot="Zed"))
        return ElementTree.fromstring(megamek.unit_list(club.game, NODE, "Red"))

    return attack


def shots(unit):
    return [int(slot.get("shots")) for slot in unit.iter("slot") if slot.get("shots")]


@pytest.fixture
def worn(catalogue, draft):
    club = battle(catalogue)
    lobby = lobby_of(club)
    text = mul(lobby.unit("Ada", at(HEAD, armor(4)), lost(LEFT_ARM), bins(3, 5)), lobby.unit("Uma"))
    return club, next_battle(club, draft(club, text))


def test_damage_and_ammunition_carry_over_and_are_counted_once(worn, draft):
    club, attack = worn

    [unit] = attack()
    drafted = draft(club, mul(lobby_of(club).unit("Ada", at(HEAD, armor(4)), lost(LEFT_ARM), bins(1, 5))))

    assert unit.find("location[@index='0']/armor").get("points") == "4"
    assert (unit.find("location[@index='5']").get("isDestroyed"), shots(unit)) == ("true", [3, 5])
    assert told(drafted, "A1") == {"damage": "crippled", "ballistic": 0.2}


def test_a_reload_fills_the_bins_and_leaves_the_damage(worn):
    club, attack = worn
    club.do("Red", "reload", unit="A1", ballistic=0.5)

    [unit] = attack()

    assert (shots(unit), len(unit.findall("location"))) == ([8, 5], 3)


def test_a_repair_mends_the_damage_and_leaves_the_bins(worn):
    club, attack = worn
    club.correct("correct_unit", unit="A1", node="Redfort")
    club.do("Red", "repair", unit="A1")
    club.correct("correct_unit", unit="A1", node="Nifleheim")

    [unit] = attack()

    assert (shots(unit), len(unit.findall("location"))) == ([3, 5], 1)


def test_a_point_goes_out_as_five_protomechs_and_the_fallen_stay_behind(catalogue, draft):
    club = battle(catalogue, blue=(WISP,), red=(MASTIFF,))
    lobby = lobby_of(club)
    point = [lobby.unit("Uma", lost(2), hits="Dead"), *(lobby.unit(f"Uma {number}") for number in range(2, 6))]

    drafted = draft(club, mul(lobby.unit("Ada"), *point))
    club.game.submit("Red", drafted["order"] | {"winner": "Blue"})
    club.do("Blue", "confirm", node=NODE)
    club.attack(club.add("Red", "Northtown"))

    assert told(drafted, "B1") == {"damage": "damaged"}
    assert len(ElementTree.fromstring(megamek.unit_list(club.game, NODE, "Blue"))) == 4


@pytest.mark.parametrize(
    ("name", "kind", "per_ton"),
    [
        *((f"IS Ammo AC/{size}", "ballistic", ton) for size, ton in ((2, 45), (5, 20), (10, 10), (20, 5))),
        *((f"Clan Ammo LRM-{size}", "missile", ton) for size, ton in ((5, 24), (10, 12), (15, 8), (20, 6))),
        *((f"Clan Streak SRM {size} Ammo", "missile", ton) for size, ton in ((2, 50), (4, 25), (6, 15))),
        ("Clan Ultra AC/20 Ammo", "ballistic", 5),
        ("IS LB 10-X Cluster Ammo", "ballistic", 10),
        ("ISLBXAC10 CL Ammo", "ballistic", 10),
        ("IS Ammo LRM-5 Artemis-capable", "missile", 24),
        ("ISGauss Ammo", "ballistic", 8),
        ("IS Ammo MG - Full", "ballistic", 200),
        ("ISMG Ammo (100)", "ballistic", 200),
        ("IS Ammo AC/10 Precision", None, None),
        ("IS Ammo AC/10 Primitive", None, None),
        ("BA-SRM2 Ammo", None, None),
        ("ISAMS Ammo", None, None),
    ],
)
def test_shots_a_ton(name, kind, per_ton):
    held = round_of(name)

    assert (held and held.kind, held and held.per_ton) == (kind, per_ton)


@pytest.mark.parametrize("name", ["IS Machine Gun Ammo - Half", "ISMG Ammo (100)", "IS Machine Gun Ammo (1/2 ton)"])
def test_half_a_ton(name):
    assert round_of(name).per_bin == 100
