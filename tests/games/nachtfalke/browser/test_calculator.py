"""The calculator on a phone."""


def test_the_calculator_is_reached_from_another_games(phone):
    anybody = phone("/").tap("Calculator", "#mechops")
    anybody.tap("Operation: Nachtfalke").tap("Salvage").fill("Tech base", "Clan").sees("60", "#answer").look("salvage")
    anybody.fill("Tons", 150).sees("Clans never buy superheavy", "#answer")
