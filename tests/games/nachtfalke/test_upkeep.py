"""Fix all. A medium 'Mech's repair is 30 WP, or 60 if destroyed; a ton of missiles 6; a wound 10."""

from tests.games.nachtfalke.helpers import campaign, refused
from wartable_games.nachtfalke.rules.terms import in_tons


def battered(wp):
    club = campaign(wp=wp)
    club.add("Red", "Redfort", damage="damaged")
    club.add("Red", "Redfort", "vehicle", damage="damaged")
    club.correct("correct_unit", unit="A2", missile=2)
    club.correct("correct_pilot", pilot="pA1", wounds=2)
    return club


def needs(club):
    return club.unit("A1")["damage"], club.unit("A2")["missile"], club.pilot("A1")["wounds"]


def test_one_order_repairs_reloads_and_heals_and_one_undo_takes_it_back():
    club = battered(100)

    assert club.cost("Red", "fix_all") == 30 + 12 + 20
    assert (needs(club), club.unit("A2")["damage"]) == (("none", 0, 0), "damaged")
    with refused("repairs", "nothing to repair"):
        club.do("Red", "fix_all")

    club.do("Red", "undo")
    assert (needs(club), club.wp("Red")) == (("damaged", 2, 2), 100)


def test_what_cant_be_paid_for_is_skipped():
    club = battered(29)

    assert (club.cost("Red", "fix_all"), needs(club)) == (12, ("damaged", 0, 2))
    with refused("repairs", "That costs 30 WP, and you have 17"):
        club.do("Red", "fix_all")


def test_it_never_spends_more_than_it_is_told():
    club = battered(100)

    assert (club.cost("Red", "fix_all", wp=45), needs(club)) == (42, ("none", 0, 2))


def test_wrecks_are_restored_only_up_to_the_limit_and_only_those_are_reloaded():
    club = campaign()
    for _ in range(2):
        club.correct("correct_unit", unit=club.add("Red", "Redfort"), damage="destroyed", missile=1)
    club.do("Red", "buy_force", units=[{"type": "buy", "kind": "battle_armor"}] * 23)

    assert club.cost("Red", "fix_all") == 60 + 6
    assert [(club.unit(id)["damage"], club.unit(id)["missile"]) for id in ("A1", "A2")] == [
        ("none", 0),
        ("destroyed", 1),
    ]


def test_nothing_is_repaired_where_an_enemy_stands():
    club = battered(100)
    club.add("Blue", "Redfort")

    assert (club.cost("Red", "fix_all"), needs(club)) == (32, ("damaged", 0, 0))


def test_ammunition_is_shown_to_a_hundredth_of_a_ton():
    shown = [in_tons(tons) for tons in (0, 1 / 200, 1 / 15, 1.5, 12.25)]

    assert shown == ["0 t", "under 0.01 t", "0.07 t", "1.5 t", "12.25 t"]
