"""The rule reference."""

from wartable_games.tcs.rules import RULES


def test_every_ruling_is_there_and_the_stand_ins_are_marked():
    origins = [RULES.reference[f"tcs.ruling.{number}"].origin for number in range(1, 22)]

    assert origins == ["ruling"] * 16 + ["stand-in"] * 5


def test_every_table_is_printed_under_a_rule():
    assert set(RULES.rule_tables_with(())) <= set(RULES.reference)
