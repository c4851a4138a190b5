from wartable.registry import rule_set

RULES = rule_set("nachtfalke")


def test_every_ruling_is_there_and_none_passes_for_the_authors():
    for number in range(1, 36):
        origin = "stand-in" if number == 1 or number >= 30 else "ruling"
        assert RULES.reference[f"nachtfalke.ruling.{number}"].origin == origin
    assert {rule.origin for key, rule in RULES.reference.items() if ".umpire." in key} == {"ruling"}
