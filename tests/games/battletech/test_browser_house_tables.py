"""A host changes the book's figures on a phone, and the players see them."""

from tests.games.battletech.helpers import blue, red, setup
from tests.games.battletech.pages import play_until

# Looking for a label among all of the form's thousands takes seconds.
NAME, SEARCH, FOUND = "#editor > section", ".figure-search", ".figure-row:not([hidden])"


def test_the_form_gives_the_books_figures(served, phone):
    host = phone(served.host_path).visit("/new/battletech").tap("House rules").tap("Make a set of your own")
    host.fill("Name of the set", "Long shots", NAME).look("bt-house-groups")
    host.fill("Search the figures", "to hit long", SEARCH).fill("To hit at long range", 3, FOUND)
    host.sees("The book’s: 4").look("bt-house-form").tap("Save the house rule set")
    host.sees("Long shots is saved").tap("New game").tap("Start the game")
    player = phone(host.page.get_by_label("Link for").first.input_value())
    player.tap("Rules", "#top").fill("Search the rules", "short range adds").settle()
    player.sees("long 3 (usually 4)").look("bt-house-rules")
    player.tap("Calculator").fill("Range in hexes", 9).settle().sees("7", "#answer").look("bt-house-calculator")
    player.tap("Rules").tap("Print a quick reference").sees("To hit at long range: 3").look("bt-house-crib", whole=True)


def test_a_blows_modifiers_open_their_rules_from_the_attack_card(served, phone):
    tables = {"physical.to_hit.punch": -1, "heat_scale.fire.0": 5}
    chosen = setup(red("Ace"), blue("Brute")) | {"dice": "server", "tables": tables}
    game_id, referee = served.start("battletech", chosen)
    play_until(referee, "physical", "Red")
    referee.submit("Red", {"type": "punch", "unit": "Ace", "target": "Brute"})

    player = phone(served.join_path(game_id, "Blue")).tap("Unfold the attacks").look("bt-house-punch")
    player.part("#attacks").get_by_role("link", name="punch", exact=True).first.click()

    player.sees("A punch is at -1", "dialog").look("bt-house-punch-rule").tap("Close", "dialog")
    player.tab("Sheets").look("bt-house-sheet", whole=True)


def test_a_changed_weapon_shows_on_the_record_sheet(served, phone):
    host = phone(served.host_path).visit("/new/battletech").tap("House rules").tap("Make a set of your own")
    host.fill("Name of the set", "Hot lasers", NAME).fill("Search the figures", "medium laser damage", SEARCH)
    host.fill("Medium Laser: damage", 37, FOUND).look("bt-house-weapons").tap("Save the house rule set")
    host.sees("Hot lasers is saved").tap("New game").tap("Start the game")

    player = phone(host.page.get_by_label("Link for").first.input_value())

    player.sees("Medium Laser: damage: 37 (usually 5)").tab("Sheets").sees("37").look("bt-house-weapon", whole=True)
    player.tap("Rules", "#top").fill("Search the rules", "plain one").settle()
    player.sees("Medium Laser 3 37 (usually 5)").look("bt-house-weapon-table")
