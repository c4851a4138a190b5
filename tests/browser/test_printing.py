"""From a phone to paper."""

import re

import pytest

from tests.installed import case, needs


def sheets(page, paper):
    return len(re.findall(rb"/Type /Page\b", page.pdf(format=paper)))


@needs("mechops")
def test_a_player_finds_the_cards_and_eight_fit_a_sheet(served, phone):
    game_id, _ = served.start("mechops")
    red = phone(served.join_path(game_id, "Red")).tab("Cards").open("Print cards").sees("88 × 63 mm")
    red.tap("Everybody").sees("Colossus").look("print-cards")

    card = red.page.locator(".unit-card").first.bounding_box()
    assert [round(card[side] * 25.4 / 96) for side in ("width", "height")] == [88, 63]
    assert [sheets(red.page, paper) for paper in ("A4", "Letter")] == [1, 1]

    red.page.evaluate("void (window.print = () => (document.title = 'printing'))")
    assert red.tap("Print, or save as PDF").page.title() == "printing"


@pytest.mark.parametrize(
    "game", [*map(case, ["battletech", "mechops", "nachtfalke", "operators", "silentdeath", "tcs"])]
)
def test_a_quick_reference_fits_one_side(phone, game):
    reader = phone(f"/rules/{game}").tap("Print a quick reference").sees("Print, or save as PDF").look(f"print-{game}")

    assert [sheets(reader.page, paper) for paper in ("A4", "Letter")] == [1, 1]
