"""The rule reference has all that this game promises."""

from wartable_games.mechops.rules import RULES


def test_the_eighteen_rulings_are_there_with_two_stand_ins():
    origins = {number: RULES.reference[f"mechops.ruling.{number}"].origin for number in range(1, 19)}

    assert origins == dict.fromkeys(range(1, 19), "ruling") | {16: "stand-in", 18: "stand-in"}


def test_each_table_has_a_rule_to_stand_under():
    assert set(RULES.rule_tables_with(())) <= set(RULES.reference)
