"""A host makes a set of house rules on a phone, and plays by it."""

from playwright.sync_api import expect

from tests.installed import needs


@needs("nachtfalke")
def test_a_set_from_its_editor_to_a_rule_in_its_game(served, phone):
    host = phone(served.host_path).visit("/new/nachtfalke").tap("House rules").tap("Make a set of your own")
    rows = host.page.locator(".figure-row:visible")
    host.fill("Name of the set", "Lean years").look("house-new")
    host.fill("Search the figures", "50 mech")
    expect(rows).to_have_count(2)
    host.fill("50 t 'Mech price, Inner Sphere", 80).fill("50 t 'Mech price, Clan", 1).sees("2 changed")
    host.look("house-search").tap("Reset", rows.last).sees("1 changed")
    host.fill("Search the figures", "most units").fill("Most units in a force", 0).fill("Search the figures", "opening")
    host.fill("with 2 players", 300).tap("Save the house rule set")
    host.sees("Expected a whole number of at least 1.", rows.last).look("house-fault")
    host.fill("Most units in a force", 12).tap("Save the house rule set").sees("Lean years is saved")
    host.fill("Search the figures", "").fill("Changed only", True)
    expect(rows).to_have_count(3)
    host.look("house-saved").tap("Test it in the lab")
    expect(host.page.get_by_role("radio", name="Lean years")).to_be_checked()
    host.look("house-lab").page.go_back()

    host.settle().tap("New game").look("house-new-game", whole=True).tap("Start the game")
    red = phone(host.page.get_by_label("Link for Red").input_value()).sees("300 WP", ".tally")
    red.tap("Rules", "#top").fill("Search the rules", "opening warchest").settle()
    red.sees("300 (usually 200) WP each").look("house-rules")
    red.tap("Calculator").fill("Kind of unit", "'Mech").settle().sees("80", "#answer").look("house-calculator")
    red.fill("Tons", 52).settle().page.locator("#answer .cite").click()
    red.sees("80 (usually 100)", "dialog").look("house-dialog").tap("Close", "dialog")
    red.tap("Rules").tap("Print a quick reference").sees("Most units in a force: 12").look("house-print")


@needs("mechops")
def test_figures_are_taken_as_people_type_them_and_saving_says_so(served, phone):
    host = phone(served.host_path).visit("/shelf/mechops/mechops-house-rules").fill("Name of the set", "Ours")
    field = host.fill("Search the figures", "after a jump").page.get_by_label("To hit, after a jump")
    for typed, taken, doubt in (("1,5", "1.5", ""), ("1,000", "1.000", "Is that 1000 or 1?"), ("−2", "-2", "")):
        field.fill("")
        field.press_sequentially(typed)
        assert (field.input_value(), field.evaluate("field => field.validationMessage")[:18]) == (taken, doubt)
    host.fill("Search the figures", "").tap("Save the house rule set").sees("Ours is saved")
    field.select_text()
    host.page.keyboard.insert_text("–3")
    host.tap("Save the house rule set")
    expect(field).to_have_value("-3")
    expect(host.page.locator("#saved")).to_be_in_viewport()

    host.visit("/shelf/mechops/mechops-house-rules").fill("Name of the set", "Ours").tap("Save the house rule set")
    expect(host.page.get_by_label("Name of the set")).to_be_focused()
