"""What goes on paper, and that no secret gets there."""

import wartable
from tests.games.nachtfalke.helpers import ORGANISER, skirmish
from tests.web.browsing import AWKWARD, words
from tests.web.printing import printed
from wartable.web.printouts.printing import PRINTOUTS


def test_a_nachtfalke_briefing_sets_the_battle_up_and_keeps_the_hidden_note_off_paper(served):
    club = skirmish(defenders=3, attackers=2)
    club.do("Blue", "hide_units", node="Nifleheim", units={"B1": "hex 0304"})

    pages = printed(served, club.game, "Blue", *PRINTOUTS)

    for fact in ("Battle of Nifleheim", "2 mapsheets", "may hide 1 unit", "Blue defends", "Red enters from the north"):
        assert fact in words(pages[0])
    assert "0304" not in "".join(pages)


def test_names_stay_text_on_paper(served):
    club = skirmish()
    club.add("Red", "Redfort", name=AWKWARD)

    for page in printed(served, club.game, ORGANISER, "roster", "cards"):
        assert AWKWARD in words(page)
        assert "<李>" not in page


def test_a_campaigns_quick_reference_has_its_own_figures(served):
    setup = {"players": [{"name": "Red"}, {"name": "Blue"}], "tables": {"prices": {"mech_85": {"clan": 333}}}}

    (page,) = printed(served, wartable.new("nachtfalke", setup | {"options": {"turn_limit": 9}}), "Red", "reference")

    assert "'Mech, 85 t 170 333" in words(page)
    assert "Turn limit: 9." in words(page)
