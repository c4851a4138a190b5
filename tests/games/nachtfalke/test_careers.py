"""Pilots' careers, and a Weapon Specialist's weapon."""

import msgspec

from tests.games.nachtfalke.bridge.helpers import NODE, amend, begin, confirm, shoot
from tests.games.nachtfalke.helpers import campaign, refused, skirmish
from tests.web.printing import story
from wartable.engine.dice import no_dice
from wartable.engine.table import Table
from wartable_games.nachtfalke.bridges.ruleset import RULES
from wartable_games.nachtfalke.rules.abilities import ChooseWeapon
from wartable_games.nachtfalke.rules.terms import Ability
from wartable_games.nachtfalke.rules.units import Talent


def test_a_typed_report_adds_to_careers_and_the_chronicle_remembers_the_dead():
    club = skirmish()
    ace, victim = club.pilot("A1")["name"], club.pilot("B1")["name"]
    units = {"A1": {"wounds": 2}, "B1": {"damage": "destroyed", "pilot": "killed"}}
    with refused("careers", "still in action"):
        club.do("Red", "report", node=NODE, winner="Red", units=units, kills={"A1": "B1"})
    club.do("Red", "report", node=NODE, winner="Red", units=units, kills={"B1": "A1"})
    confirm(club)
    club.do("Red", "heal", pilot="pA1")

    assert club.pilot("A1")["career"] == {"battles": 1, "kills": 1, "wounds": 2}
    told = story(club.game)
    assert f"{ace} Red 1 1 2 0" in told
    assert f"{victim} † Blue 1 0 0 0" in told


def test_a_withdrawal_is_no_battle():
    club = skirmish()
    club.do("Red", "withdraw", node=NODE)
    assert club.pilot("A1")["career"] == club.pilot("B1")["career"] == {}


def test_mech_operations_credits_its_kills():
    club = begin(skirmish())
    amend(club, "B1", armor=0, structure=1)
    shoot(club, "A1", "B1", 3, ruin=0)
    confirm(club)
    assert club.pilot("A1")["career"] == {"battles": 1, "kills": 1}


def test_a_specialist_names_a_real_weapon():
    club = campaign()
    club.add("Red", "Redfort")
    specialist = {"pilot": "pA1", "ability": "weapon_specialist"}
    with refused("weapon_specialist", "such as Medium Laser"):
        club.do("Red", "buy_ability", **specialist, weapon="Banana")
    with refused("weapon_specialist", "Did you mean Gauss Rifle"):
        club.do("Red", "buy_ability", **specialist, weapon="Gaus Rifel")
    club.do("Red", "buy_ability", **specialist, weapon="lrm-15")
    assert club.pilot("A1")["abilities"][0]["weapon"] == "LRM 15"
    with refused("weapon_specialist", "yet to be chosen"):
        club.do("Red", "choose_weapon", pilot="pA1", weapon="PPC")


def test_an_older_games_unknown_weapon_is_chosen_again_for_free():
    state = msgspec.convert(skirmish().view("Red"), RULES.state_type)
    pilot, treasury = state.units["A1"].pilot, state.players["Red"].treasury
    pilot.abilities = [Talent(Ability.WEAPON_SPECIALIST, "Banana")]
    RULES.play(state, "Red", ChooseWeapon("pA1", "ppc"), Table(no_dice))
    assert (pilot.abilities[0].weapon, state.players["Red"].treasury) == ("PPC", treasury)
