"""A host changes the figures on a phone, and a player finds them in the game's reference and calculator."""

from playwright.sync_api import expect


def test_a_set_from_its_editor_to_its_game(served, phone):
    host = phone(served.host_path).visit("/new/tcs").tap("House rules").tap("Make a set of your own")
    host.fill("Name of the set", "Long guns").look("tables-new", whole=True)
    host.fill("Search the figures", "depth").sees("The author’s: 8").sees("Our stand-in: 6")
    host.fill("In space, depth of Range 1", 10).fill("Depth of a deployment zone", 9).look("tables-search")
    host.fill("Search the figures", "flees").fill("Inches that a squad flees", 1).tap("Save the house rule set")
    host.sees("Long guns is saved").tap("New game").tap("Start the game")

    red = phone(host.page.get_by_label("Link for Red").input_value())
    red.tap("Rules", "#top").fill("Search the rules", "Ranges 1, 2").settle().sees("16 (usually 12)").look(
        "tables-rules"
    )
    red.fill("Search the rules", "put to flight").settle().sees("1 (usually 3) inch").look("tables-morale")
    red.tap("Calculator").tap("Range").fill("Inches", 9).settle().sees("1", "#answer").look("tables-calculator")
    red.tap("Rules").tap("Print a quick reference").sees("1 (usually 3) inch").look("tables-print", whole=True)


def test_the_new_game_forms_totals_follow_the_chosen_set(served, phone):
    with served.data_folder.shelf.changing("tcs-house-rules") as sets:
        sets["Dear"] = {"name": "Dear", "figures": {"squads.rebels.points": 120, "criticals.1.hull": 4}}
    host = phone(served.host_path).visit("/new/tcs?scenario=ground").tap("House rules").tap("Criticals")
    total, figures = host.page.locator("#force-0 output"), host.page.get_by_label("Figures")
    usual = int(total.inner_text())
    dear = usual + 100 * host.page.locator("#force-0 option:checked", has_text="Rebel Soldier Squad").count()
    assert dear > usual

    figures.select_option("Dear")
    expect(total).to_have_text(str(dear))
    host.look("tables-totals", whole=True)

    host.page.reload()
    expect(total).to_have_text(str(dear))

    figures.select_option("")
    expect(total).to_have_text(str(usual))
    expect(host.page.get_by_label("Hull lost").first).to_have_value("1")
