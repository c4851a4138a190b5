"""The rule reference."""

from wartable_games.operators.rules import RULES


def test_every_ruling_is_there_and_the_stand_ins_are_marked():
    origins = {number: RULES.reference[f"operators.ruling.{number}"].origin for number in range(1, 17)}

    assert origins == {number: "stand-in" if number in (4, 9, 14, 15, 16) else "ruling" for number in range(1, 17)}


def test_the_authors_own_rules_are_marked_as_the_text():
    keys = {key.removeprefix("operators.") for key, rule in RULES.reference.items() if rule.origin == "text"}

    assert keys == {"forces", "length", "activation", "leaders", "smash_and_grab", "ransom"}


def test_every_table_is_printed_under_a_rule():
    assert set(RULES.rule_tables_with(())) <= set(RULES.reference)
