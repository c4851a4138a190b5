"""Pages for paper: briefings, rosters, unit cards and the quick reference."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET

from wartable.engine.ruleset import RuleSet
from wartable.web.hosting.host import rules_or_404
from wartable.web.pages import Context
from wartable.web.playing.seat import visit_of
from wartable.web.printouts.paper import Leaflet, printer_of, public_visit
from wartable.web.printouts.story import chronicler_of
from wartable.web.visit import Visit

PRINTOUTS = {"briefing": "Briefing", "roster": "Roster", "cards": "Cards", "reference": "Quick reference"}
STYLE = {"stylesheets": ["wartable/print.css"]}


def _reference(rules: RuleSet[Any], state: object = None) -> Context:
    sections = printer_of(rules.id).reference(rules, state)
    return {"leaflets": [Leaflet(rules.title, "Quick reference", sections)], "is_reference": True}


def _briefings(visit: Visit[Any], public: Visit[Any]) -> Context:
    """Of several battles, the address may name one."""
    printer = printer_of(visit.rules.id)
    leaflets = printer.briefings(public)
    titles = [each.title for each in leaflets]
    chosen = visit.query.get("of") if visit.query.get("of") in titles else None
    picks = [(title or "All", visit.url("print/briefing", of=title), title == chosen) for title in [None, *titles]]
    return {
        "leaflets": [each for each in leaflets if chosen in (None, each.title)],
        "picks": picks if len(leaflets) > 1 else [],
        "nothing": printer.no_battle,
    }


def _forces(visit: Visit[Any], public: Visit[Any], slug: str) -> Context:
    """A seat's own, unless the address names another's, or nobody's for everybody's."""
    printer, everybody = printer_of(visit.rules.id), public.state.seats
    chosen = visit.query.get("of", visit.seat)
    chosen = chosen if chosen in everybody else ""
    seats = [chosen] if chosen else everybody
    picks = [(seat or "Everybody", visit.url(f"print/{slug}", of=seat), seat == chosen) for seat in [*everybody, ""]]
    if slug == "roster":
        return {"picks": picks, "leaflets": [printer.roster(public, seat) for seat in seats]}
    cutouts = [card for seat in seats for card in printer.cards(public, seat)]
    return {"picks": picks, "cutouts": cutouts, "nothing": "There are no units to make cards of."}


@require_GET
def page(request: HttpRequest, game_id: str, place: str, slug: str) -> HttpResponse:
    visit = visit_of(request, game_id, place)
    if slug not in PRINTOUTS:
        raise Http404
    public = public_visit(visit.referee, visit.outlook.seq, game_id)
    if slug == "reference":
        content = _reference(visit.rules, public.state)
    else:
        content = _briefings(visit, public) if slug == "briefing" else _forces(visit, public, slug)
    context = {
        "rules": visit.rules,
        "liveries": visit.liveries,
        "title": f"{PRINTOUTS[slug]} · {visit.name}",
        "source": visit.name if slug == "reference" else f"{visit.name} · {public.outlook.stage}",
        "back": visit.home,
        "chronicle": chronicler_of(visit.rules.id) and f"{visit.game_url}chronicle",
        "printouts": [(title, visit.url(f"print/{each}"), each == slug) for each, title in PRINTOUTS.items()],
    }
    return render(request, "printing/page.html", STYLE | context | content)


@require_GET
def reference(request: HttpRequest, game: str) -> HttpResponse:
    """It needs no game and no link."""
    rules = rules_or_404(game)
    context = {"rules": rules, "title": f"Quick reference · {rules.title}", "back": f"/rules/{rules.id}"}
    return render(request, "printing/page.html", STYLE | context | _reference(rules))
