"""Print pages: what each game puts on paper, and that no secret gets there."""

import re

import pytest

import wartable
from tests.installed import case, needs
from tests.referee.conftest import bazaar_installed  # noqa: F401
from tests.web.browsing import RAW_VALUE, words
from tests.web.printing import printed
from wartable.cli import main
from wartable.web.printouts.printer import Printer, boxes


@pytest.mark.parametrize("game_id", [case("mechops"), case("operators"), case("tcs")])
def test_a_battle_prints_each_unit_for_its_own_player(served, game_id):
    game = wartable.new(game_id, "demo", seed=1)
    units = game.view()["models" if game_id == "operators" else "units"].values()
    own, others = ([unit["name"] for unit in units if (unit["seat"] == "Red") == mine] for mine in (True, False))

    pages = briefing, roster, cards, _, all_cards = printed(served, game, "Red", *Printer.kinds, "cards?of=")

    assert all(name in words(briefing) for name in own + others)
    assert all(name in words(roster) for name in own)
    assert not any(name in words(roster) for name in others)
    assert re.findall("<h2>(.*?)</h2>", cards) == own
    assert re.findall("<h2>(.*?)</h2>", all_cards) == own + others
    assert set(RAW_VALUE.findall(words("".join(pages)))) <= {"D10", "A280"}


@pytest.mark.parametrize(
    ("game", "row"),
    [
        case("nachtfalke", "'Mech, 85 t 170 190"),
        case("silentdeath", "Sweep 50% 33% 40"),
        case("mechops", "±4 pilot killed"),
        case("operators", "9-10 7 8"),
        case("battletech", "To hit +1 +2 +3 +4 Heat 8+ 13+ 17+ 24+"),
        case("tcs", "Space Ground Range 1 6 8 Range 2 12 16 Range 3 18 24 Target Lock 24 32"),
    ],
)
def test_the_quick_reference_needs_no_link_and_has_the_authors_tables(browse, game, row):
    assert row in words(browse().get(f"/rules/{game}/print").text)


def test_too_many_boxes_become_a_line_to_write_on():
    assert boxes(12, 3).count("<i ") == 12
    assert words(boxes(1000, 3)) == "997 of 1000 left. Now:"


def test_a_game_without_pages_has_print_pages_all_the_same(served):
    game = wartable.new("bazaar", "demo", seed=1)

    briefing, roster, cards, reference = printed(served, game, game.seats[0], *Printer.kinds)

    assert "This game has no briefings." in briefing
    assert game.seats[0] in words(roster)
    assert "no units" in cards
    assert "<h3>" in reference


@needs("mechops")
def test_the_command_explains_that_a_battle_has_no_chronicle(tmp_path, capsys):
    main(["new", "mechops", str(tmp_path / "battle")])

    assert main(["chronicle", str(tmp_path / "battle"), str(tmp_path / "story.html")]) == 1
    assert "Only a campaign has a chronicle" in capsys.readouterr().err
