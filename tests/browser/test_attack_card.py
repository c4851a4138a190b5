"""The attack card on a phone, while others attack."""

from playwright.sync_api import expect

from tests.referee.conftest import bazaar_installed  # noqa: F401
from tests.web.test_attack_card import game, miss  # noqa: F401


def test_the_latest_attack_comes_into_sight_and_the_others_unfold(served, phone, game):  # noqa: F811
    for _ in range(2):
        miss(game, "Ann", "Cy")
    game_id = served.data_folder.add(game)
    cy = phone(served.join_path(game_id, "Cy"), color_scheme="dark")
    cards = cy.part(".attack-card")
    cards.last.scroll_into_view_if_needed()

    miss(served.data_folder.game(game_id), "Bob", "Cy")
    expect(cards).to_have_count(3)
    expect(cards.first).to_be_in_viewport(ratio=0.99)
    cy.sees("Bob aims", cards.first).look("attack-folded").tap("Unfold the attacks").look("attack-unfolded")
    for card in cards.all():
        expect(card).to_be_in_viewport(ratio=0.99)
