"""Every game's calculators. With the usual figures, they need no game and no link."""

from fractions import Fraction
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from wartable.engine.fields import Field, fields_of
from wartable.engine.refusals import Refused
from wartable.engine.ruleset import Calculator, RuleSet
from wartable.engine.words import spaced
from wartable.registry import rule_set, working_games
from wartable.web import house_figures
from wartable.web.forms import field_rows
from wartable.web.hosting.host import rules_or_404
from wartable.web.pages import Context


def calculators_with_pages(rules: RuleSet[Any]) -> list[str]:
    """One that takes a whole table, or the lines of a file, is for scripts."""
    return [name for name, shape in rules.calculators.items() if all(map(_fits_a_form, fields_of(shape)))]


def _fits_a_form(field: Field) -> bool:
    return field.kind != "table" and "\n" not in str(field.example)


def _arguments(shape: type[Calculator], query: dict[str, Any]) -> dict[str, Any]:
    """What the form shows, which until it is sent is the calculator's own example."""
    arguments = {}
    for name, field, value in field_rows(shape, query):
        if field.item_choices:
            arguments[name] = value
        elif field.kind == "list":
            arguments[name] = value.replace(",", " ").split()
        elif value != "":
            arguments[name] = value
        elif field.choices:
            arguments[name] = next(iter(field.choices))
    return arguments


def _answer(shape: type[Calculator], answer: dict[str, Any]) -> Context:
    named = {shape.results.get(key, spaced(key).capitalize()): value for key, value in answer.items()}
    if not shape.gives_chances:
        return {"figures": [(label, _in_words(value)) for label, value in named.items()]}
    return {
        "figures": [(label, value) for label, value in named.items() if isinstance(value, int)],
        "chances": [(label, Fraction(value)) for label, value in named.items() if not isinstance(value, dict | int)],
        "spreads": [
            (label, [(key, Fraction(chance)) for key, chance in value.items()])
            for label, value in named.items()
            if isinstance(value, dict)
        ],
    }


def _in_words(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return f"{round(value, 2) + 0:.12g}"  # adding 0 drops the sign of -0
    return ", ".join(map(str, value)) if isinstance(value, list) else spaced(str("none" if value is None else value))


def calculator(request: HttpRequest, game: str, rule: str = "") -> HttpResponse:
    ticked = {name.removesuffix("[]"): values for name, values in request.GET.lists() if name.endswith("[]")}
    rules, query = rules_or_404(game), request.GET.dict() | ticked
    offered = calculators_with_pages(rules)
    rule = rule or next(iter(offered), "")
    if rule not in offered:
        raise Http404
    shape, house = rules.calculators[rule], house_figures.asked_for(request, rules)
    context: Context = {
        "rules": rules,
        "games": [each for each in map(rule_set, working_games()) if each.calculators],
        "rule": rule,
        "calculators": [(name, spaced(name).capitalize()) for name in offered],
        "house": house,
        "usual_url": request.path,
        "about": shape.__doc__,
        "fields": field_rows(shape, query),
    }
    try:
        arguments = _arguments(shape, query)
        own = rules.house_tables.laid_over(arguments, house.changes) if rules.house_tables else arguments
        answer = rules.calculate(rule, own, from_text=True)
        context |= _answer(shape, answer)
        context["is_changed"] = house.changes and answer != rules.calculate(rule, arguments, from_text=True)
    except Refused as refused:
        context["objection"] = refused
    return house.kept_in_links(render(request, "wartable/calculator.html", context), game)
