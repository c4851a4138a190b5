"""Special abilities in a unit list."""

from wartable_games.nachtfalke.files.megamek.entities import Crew, Entity
from wartable_games.nachtfalke.files.megamek.mul_writing import write_mul
from wartable_games.nachtfalke.files.megamek.pilot_options import advantages, advice
from wartable_games.nachtfalke.rules.tables import TABLES
from wartable_games.nachtfalke.rules.terms import Ability, Kind, Rating
from wartable_games.nachtfalke.rules.units import Pilot, Talent


def pilot(*talents):
    return Pilot("p1", "Kai", Kind.MECH, Rating.REGULAR, abilities=list(talents))


def test_matching_abilities_are_written_as_advantages():
    kai = pilot(Talent(Ability.DODGE), Talent(Ability.WEAPON_SPECIALIST, "Medium Laser"))

    written = write_mul([Entity("Atlas", crew=Crew("Kai", advantages=advantages(kai)))])

    assert b'advantages="dodge_maneuver::weapon_specialist Medium Laser"' in written


def test_the_rest_are_named_for_the_players_to_apply():
    weapons = (Talent(Ability.WEAPON_SPECIALIST, weapon) for weapon in ("PPC::sniper", "PPC", "AC/5"))
    kai = pilot(Talent(Ability.TACTICAL_GENIUS), *weapons)

    assert advantages(kai) == ("weapon_specialist PPC",)
    assert [line.startswith("Apply Kai's") for line in advice(kai, TABLES)] == [True, True, False, True]
