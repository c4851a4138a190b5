"""Rosters into a campaign, and out."""

import pytest

import wartable
from tests.formats.sheets import rows_of
from tests.games.nachtfalke.helpers import campaign, muster

LANCE = """\
Player,Unit,Kind,Tons,Pilot,Rating,Abilities
,=Wasp,'Mech,20,Ada,green,"Dodge, weapon specialist (PPC)"
red,Squad,Battle Armor,,,,
Blue,Theirs,mech,20,,,
"""


def test_a_player_buys_their_own_rows_as_if_order_by_order(csv_file):
    game, by_hand = muster().game, muster().game
    previewed, before = game.enlist("Red", csv_file(LANCE), preview=True), game.seq
    assert not game.view()["units"]

    assert game.enlist("Red", csv_file(LANCE)) == previewed
    by_hand.submit(
        "Red", {"type": "buy", "kind": "mech", "tons": 20, "name": "=Wasp", "pilot": "Ada", "rating": "green"}
    )
    by_hand.submit("Red", {"type": "buy_ability", "pilot": "pA1", "ability": "dodge"})
    by_hand.submit("Red", {"type": "buy_ability", "pilot": "pA1", "ability": "weapon_specialist", "weapon": "PPC"})
    by_hand.submit("Red", {"type": "buy", "kind": "battle_armor", "name": "Squad"})
    assert (game.view(), game.seq) == (by_hand.view(), before + 4)


@pytest.mark.parametrize(
    ("seat", "text", "complaint"),
    [
        ("Red", "Kind,Tons\nmech,20\n" + "mech,100\n" * 20, r"row \d+: .* WP"),
        ("Red", "Kind,Tons,Damage\nmech,20\nmech,20,crippled", "row 3: the shop sells new units. Clear Damage"),
        ("Red", "Player,Kind,Tons\nRed,mech,20\nRad,mech,20", "row 3: Player: 'Rad' isn't in this game"),
        ("organiser", "Player,Kind,Tons\nRed,mech,20\n,mech,20", "row 3: Player is empty"),
        ("organiser", "Player,Kind,Tons,At\nRed,mech,20\nRed,mech,20,Atlantis", "row 3: .*Atlantis"),
    ],
)
def test_one_wrong_row_stops_them_all(csv_file, seat, text, complaint):
    game = muster().game
    before = game.view()
    with pytest.raises(wartable.Refused, match=complaint):
        game.enlist(seat, csv_file(text))
    assert game.view() == before


def test_the_organiser_carries_a_roster_from_one_campaign_to_another(tmp_path):
    old, new = campaign(), campaign()
    wreck = old.add("Red", "Nifleheim", damage="crippled", name="@Old", built_by="clan", omni=True)
    old.correct("place_pilot", pilot=old.pilot(wreck)["id"])
    hurt = old.add(
        "Blue",
        old.game.view()["nodes"]["Nifleheim"]["routes"][0],
        "vehicle",
        40,
        rating="elite",
        blueprint={"chassis": "Hetzer"},
    )
    old.correct("correct_pilot", pilot=old.pilot(hurt)["id"], wounds=2, abilities=[{"ability": "dodge"}])
    old.correct("correct_unit", unit=hurt, ballistic=0.25)
    old.game.write(tmp_path / "all.xlsx", "roster")

    new.game.enlist("organiser", tmp_path / "all.xlsx")

    assert rows_of(new.game, "roster", tmp_path) == rows_of(old.game, "roster", tmp_path)
    assert [(u["tech"], u["damage"], u["ballistic"], bool(u["pilot"])) for u in new.view()["units"].values()] == [
        ("clan", "crippled", 0, False),
        ("is", "none", 0.25, True),
    ]
    assert [row[4] for row in rows_of(new.game, "roster", tmp_path, "Blue")] == ["Chassis", "Hetzer"]


def test_the_template_fits_the_smallest_warchest(tmp_path):
    """100 WP: a 20-ton 'Mech 40, a Green pilot 30, Dodge 20 and battle armor 10."""
    game = muster("is", "is", "is", "is").game
    wartable.write(tmp_path / "lance.csv", "nachtfalke-roster")
    game.enlist("Red", tmp_path / "lance.csv")

    assert game.view()["players"]["Red"]["treasury"] == 0


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("Kind,Tons,Abilities\nmech,50,Dodgy", "row 2: Abilities: there is no 'Dodgy'. Did you mean Dodge?"),
        ("Kind,Tons\n" + "mech,50\n" * 5001, "row 5002: that is past the limit of 5,000 rows."),
    ],
    ids=lambda value: value[:30],
)
def test_a_wrong_roster_is_refused_with_the_row_and_the_cause(read, text, complaint):
    with pytest.raises(wartable.Refused) as caught:
        read(text)
    assert complaint in caught.value.reason
