"""The `calc` command, apart from the others so that it can run without typer."""

from collections.abc import Sequence

from wartable.cli import display, reading
from wartable.cli.terminal import print_json
from wartable.engine.refusals import WartableError
from wartable.registry import rule_set


def calculate(game: str, rule: str | None, pairs: Sequence[str], as_json: bool, setup: str | None = None) -> None:
    rules = rule_set(game)
    if rule is not None:
        arguments = reading.calculator_arguments(pairs, rules.calculators.get(rule))
        if setup:
            from wartable.formats.setups import load_setup  # slow to import, and seldom needed

            if not (house := rules.house_tables):
                raise WartableError(f"A setup changes none of {rules.title}'s calculators. Leave out --setup.")
            arguments[house.field] = load_setup(rules, setup).get(house.field, {})
        (print_json if as_json else display.answer)(rules.calculate(rule, arguments, from_text=True))
    elif as_json:
        print_json({name: display.about_calculator(shape) for name, shape in rules.calculators.items()})
    else:
        display.calculators(rules)
