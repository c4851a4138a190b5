from wartable.registry import rule_set

RULES = rule_set("nachtfalke")


def test_every_ruling_is_there_and_none_passes_for_the_authors():
    for number in range(1, 33):
        origin = "stand-in" if number in (1, 30, 31, 32) else "ruling"
        assert RULES.reference[f"nachtfalke.ruling.{number}"].origin == origin
    assert {rule.origin for key, rule in RULES.reference.items() if ".umpire." in key} == {"ruling"}
