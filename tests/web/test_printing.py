"""Print pages: what each game puts on paper, and that no secret gets there."""

import re

import pytest

import wartable
from tests.games.nachtfalke.helpers import ORGANISER, skirmish
from tests.games.silentdeath.helpers import afterwards, battle, founded
from tests.referee.conftest import bazaar_installed  # noqa: F401
from tests.web.browsing import AWKWARD, RAW_VALUE, host, in_seat, words
from wartable.web.printouts.printer import boxes
from wartable.web.printouts.printing import PRINTOUTS


def printed(served, game, seat, *addresses):
    with in_seat(served, host(served, game), seat) as (browser, home):
        return [browser.get(f"{home}print/{address}").raise_for_status().text for address in addresses]


def ticks(page):
    """Each row of boxes: how many are ticked, and how many there are."""
    return [(int(ticked), int(count)) for ticked, count in re.findall(r'"(\d+) of (\d+) ticked"', page)]


@pytest.mark.parametrize("game_id", ["mechops", "operators", "tcs"])
def test_a_battle_prints_each_unit_for_its_own_player(served, game_id):
    game = wartable.new(game_id, "demo", seed=1)
    units = game.view()["models" if game_id == "operators" else "units"].values()
    own, others = ([unit["name"] for unit in units if (unit["seat"] == "Red") == mine] for mine in (True, False))

    pages = briefing, roster, cards, _, all_cards = printed(served, game, "Red", *PRINTOUTS, "cards?of=")

    assert all(name in words(briefing) for name in own + others)
    assert all(name in words(roster) for name in own)
    assert not any(name in words(roster) for name in others)
    assert re.findall("<h2>(.*?)</h2>", cards) == own
    assert re.findall("<h2>(.*?)</h2>", all_cards) == own + others
    assert set(RAW_VALUE.findall(words("".join(pages)))) <= {"D10", "A280"}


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


def test_a_ships_card_has_its_old_damage_and_spent_ammunition_ticked(served):
    club = afterwards({"A1": {"damage": 7, "spent": {"Missile": 4}}})

    (cards,) = printed(served, club.game, "Red", "cards")

    assert ticks(cards)[:4] == [(4, 20), (4, 10), (0, 4), (0, 20)]  # three boxes were repaired free


def test_a_silent_death_briefing_waits_for_everybodys_ships(served):
    club = founded()
    club.meet({"Red": "offensive"}, {"Blue": "sweep"})
    club.do("Red", "commit_ships", ships=["A1"])
    briefing, cards = printed(served, club.game, "Red", "briefing", "cards")
    assert "once every player has committed" in briefing
    assert cards.count('class="unit-card ') == 5

    briefing, cards = printed(served, battle("offensive").game, "Red", "briefing", "cards")
    assert "10 turns" in words(briefing)
    assert "Offensive · 100 TPV" in words(briefing)
    assert cards.count('class="unit-card ') == 2


@pytest.mark.parametrize(
    ("game", "row"),
    [
        ("nachtfalke", "'Mech, 85 t 170 190"),
        ("silentdeath", "Sweep 50% 33% 40"),
        ("mechops", "±4 pilot killed"),
        ("operators", "9-10 7 8"),
        ("tcs", "Ground 8 16 24 32"),
    ],
)
def test_the_quick_reference_needs_no_link_and_has_the_authors_tables(browse, game, row):
    assert row in words(browse().get(f"/rules/{game}/print").text)


def test_a_campaigns_quick_reference_has_its_own_figures(served):
    setup = {"players": [{"name": "Red"}, {"name": "Blue"}], "tables": {"prices": {"mech_85": {"clan": 333}}}}

    (page,) = printed(served, wartable.new("nachtfalke", setup | {"options": {"turn_limit": 9}}), "Red", "reference")

    assert "'Mech, 85 t 170 333" in words(page)
    assert "Turn limit: 9." in words(page)


def test_too_many_boxes_become_a_line_to_write_on():
    assert boxes(12, 3).count("<i ") == 12
    assert words(boxes(1000, 3)) == "997 of 1000 left. Now:"


def test_a_game_without_pages_has_print_pages_all_the_same(served):
    game = wartable.new("bazaar", "demo", seed=1)

    briefing, roster, cards, reference = printed(served, game, game.seats[0], *PRINTOUTS)

    assert "This game has no briefings." in briefing
    assert game.seats[0] in words(roster)
    assert "no units" in cards
    assert "<h3>" in reference
