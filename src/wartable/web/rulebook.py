"""The searchable rule reference. It holds no secret, so it needs no link."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from wartable.engine.reference import Rule
from wartable.engine.sheets import Sheet
from wartable.web.hosting.host import rules_or_404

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
    tables, wanted = rules.rule_tables(), query.casefold().split()
    found = [
        {"rule": rule, "section": rule.section, "origin": ORIGINS[rule.origin], "sheets": tables.get(key, [])}
        for key, rule in rules.reference.items()
        if key.partition(".")[0] in (game, "referee")
        and only in (None, key)
        and all(word in _words(rule, tables.get(key, [])) for word in wanted)
    ]
    return render(request, "wartable/rules.html", {"rules": rules, "found": found, "query": query})
