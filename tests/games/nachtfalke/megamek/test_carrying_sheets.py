"""A record sheet passes both ways between the referee's BattleTech and MegaMek's lists."""

from xml.etree import ElementTree

from tests.games.nachtfalke.bridge.helpers import NODE, filed
from tests.games.nachtfalke.bridge.test_battletech import BIN, FULL, GUNNER, act, begin, mark, sheet
from tests.games.nachtfalke.helpers import campaign
from tests.games.nachtfalke.megamek.battle import Lobby
from tests.games.nachtfalke.megamek.files import CENTRE, LEFT_LEG, ammo, armor, at, hit, lost, record
from wartable import megamek
from wartable_games.battletech.rules.terms import MECH_LOCATIONS


def place_of(mount):
    location = GUNNER.mounts[mount].location
    return MECH_LOCATIONS.index(location), GUNNER.slots[location].index(mount) + 1


BINS = [
    {"location": place_of(mount)[0], "slot": place_of(mount)[1], "ammunition": f"IS {held.name}"}
    for mount, held in GUNNER.bins.items()
]
NAME = f"IS {GUNNER.bins[BIN].name}"


def duel():
    club = campaign()
    club.add("Blue", NODE, name="Brute", pilot="Bea")
    blueprint = {"chassis": GUNNER.chassis, "model": GUNNER.model, "build": {"bins": BINS}}
    ace = {"design": GUNNER.name, "blueprint": blueprint, "name": "Ace", "pilot": "Ada"}
    club.attack(club.add("Red", "Northtown", tons=GUNNER.tons, **ace))
    return club


def fight_again(club, units):
    """The battle is settled as a draw, and Red comes back."""
    club.correct("settle", node=NODE, units=units)
    club.correct("correct_unit", unit="A1", node=NODE)
    club.start("combat", 2)
    club.do("Red", "choose_edge", node=NODE, edge="north")


def exported(club):
    return ElementTree.fromstring(megamek.unit_list(club.game, NODE, "Red"))


def test_the_referees_sheet_goes_into_the_list():
    club = begin(duel())
    mark(club, "Ace", "armor", 2, location="CTR")
    mark(club, "Ace", "slot", 1, location="CT", slot=1)
    mark(club, "Ace", "ammunition", FULL - 2, mount=BIN)
    act(club, "Blue", "concede")
    fight_again(club, filed(club)["units"])

    listed = exported(club)

    assert listed.find(".//location[@index='1']/armor").attrib == {"points": "2", "type": "Rear"}
    assert listed.find(".//location[@index='1']/slot[@index='1']").get("isHit") == "true"
    location, slot = place_of(BIN)
    held = listed.find(f".//location[@index='{location}']/slot[@index='{slot}']")
    assert (held.get("type"), held.get("shots")) == (NAME, str(FULL - 2))
    assert listed.find(".//tally") is None


def test_megameks_record_becomes_the_referees_sheet(save):
    club = duel()
    lobby = Lobby(*(megamek.unit_list(club.game, NODE, seat) for seat in ("Red", "Blue")))
    location, slot = place_of(BIN)
    ace = lobby.unit("Ada", at(CENTRE, armor(3), hit(4)), lost(LEFT_LEG), at(location, ammo(slot, NAME, 1)))
    wreck = lobby.unit("Bea", lost(CENTRE), hits="Dead")
    saved = record(["Brute"], lobby.id_of("Ada"), survivors=[ace], salvage=[wreck])

    order = megamek.read_report(club.game, NODE, save("after.mul", saved))["order"]
    club.game.submit("organiser", order | {"type": "settle", "winner": "Red"})

    marked = sheet(club, "A1")
    assert (marked.armor["CT"], marked.systems["gyro"], marked.structure["LL"]) == (3, 1, 0)
    assert marked.spent == {BIN: FULL - 1}
    assert club.pilot("A1")["career"] == {"battles": 1, "kills": 1}


def test_damage_without_a_sheet_goes_as_the_stand_in():
    club = duel()
    fight_again(club, {"A1": {"damage": "damaged"}})
    assert exported(club).find(".//location[@index='1']/armor").get("points") == str(GUNNER.armor["CT"] // 2)
