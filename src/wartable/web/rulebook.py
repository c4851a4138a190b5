"""The searchable rule reference. With the usual figures, it needs no link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from wartable.engine.reference import Rule
from wartable.engine.sheets import Sheet
from wartable.web import house_figures
from wartable.web.hosting.host import rules_or_404
from wartable.web.marking import marked, marked_sheets

ORIGINS = {
    "text": "From the text",
    "ruling": "Our ruling",
    "stand-in": "Stand-in",
    "base game": "Base game",
    "referee": "Referee",
}


def _words(rule: Rule, sheets: list[Sheet]) -> str:
    cells = (str(cell) for sheet in sheets for row in sheet.rows for cell in row)
    return " ".join([rule.title, rule.section, ORIGINS[rule.origin], rule.text, *cells]).casefold()


def reference(request: HttpRequest, game: str) -> HttpResponse:
    """All of it, what fits the search `q`, or `only` the rule with that key."""
    rules, query, only = rules_or_404(game), request.GET.get("q", ""), request.GET.get("only")
    house, wanted = house_figures.asked_for(request, rules), query.casefold().split()
    tables, usual_tables = rules.rule_tables_with(house.changes), rules.rule_tables_with(())
    found = [
        {
            "rule": rule,
            "section": rule.section,
            "origin": ORIGINS[rule.origin],
            "text": marked(rule.text, rules.reference[key].text),
            "sheets": marked_sheets(tables.get(key, []), usual_tables.get(key, [])),
            "is_changed": rule != rules.reference[key] or tables.get(key) != usual_tables.get(key),
        }
        for key, rule in rules.reference_with(house.changes).items()
        if key.partition(".")[0] in (game, "referee")
        and only in (None, key)
        and all(word in _words(rule, tables.get(key, [])) for word in wanted)
    ]
    context = {"rules": rules, "found": found, "query": query, "house": house, "usual_url": request.path}
    return house.kept_in_links(render(request, "wartable/rules.html", context), game)
