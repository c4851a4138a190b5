"""Pages for paper: briefings, rosters, unit cards, record sheets and the quick reference."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET
from msgspec.structs import replace

from wartable.engine.ruleset import RuleSet
from wartable.web import house_figures
from wartable.web.hosting.host import rules_or_404
from wartable.web.house_figures import HouseFigures
from wartable.web.marking import marked, marked_sheets
from wartable.web.pages import Context
from wartable.web.playing.seat import viewer_of
from wartable.web.printouts.chronicler import chronicler_of
from wartable.web.printouts.printer import Printout, Section, printer_of, public_viewer
from wartable.web.viewer import Viewer

PRINTOUTS = {
    "briefing": "Briefing",
    "roster": "Roster",
    "cards": "Cards",
    "sheets": "Record sheets",
    "reference": "Quick reference",
}
STYLESHEET = "wartable/print.css"


def _marked(own: Section, usual: Section) -> Section:
    lines, sheets = list(map(marked, own.lines, usual.lines)), marked_sheets(own.sheets, usual.sheets)
    return replace(own, title=marked(own.title, usual.title), lines=lines, sheets=sheets)


def _reference(rules: RuleSet[Any], house: HouseFigures, state: object = None) -> Context:
    printer = printer_of(rules.id)
    sections = printer.reference(rules, state)
    if house.lines:
        own = map(_marked, printer.reference_with(rules, state, house.changes), sections)
        sections = [Section("The group's own figures, underlined below", ["; ".join(house.lines) + "."]), *own]
    return {"printouts": [Printout(rules.title, "Quick reference", sections)], "is_reference": True}


def _briefings(viewer: Viewer[Any], public: Viewer[Any]) -> Context:
    """Of several battles, the address may name one."""
    printer = printer_of(viewer.rules.id)
    printouts = printer.briefings(public)
    titles = [each.title for each in printouts]
    chosen = viewer.query.get("of") if viewer.query.get("of") in titles else None
    picks = [(title or "All", viewer.url("print/briefing", of=title), title == chosen) for title in [None, *titles]]
    return {
        "printouts": [each for each in printouts if chosen in (None, each.title)],
        "picks": picks if len(printouts) > 1 else [],
        "nothing": printer.no_battle,
    }


def _forces(viewer: Viewer[Any], public: Viewer[Any], slug: str) -> Context:
    """A seat's own, unless the address names another's, or nobody's for everybody's."""
    printer, everybody = printer_of(viewer.rules.id), public.state.seats
    chosen = viewer.query.get("of", viewer.seat)
    chosen = chosen if chosen in everybody else ""
    seats = [chosen] if chosen else everybody
    picks = [(seat or "Everybody", viewer.url(f"print/{slug}", of=seat), seat == chosen) for seat in [*everybody, ""]]
    if slug == "roster":
        return {"picks": picks, "printouts": [printer.roster(public, seat) for seat in seats]}
    if slug == "sheets":
        printouts = [printout for seat in seats for printout in printer.record_sheets(public, seat)]
        return {"picks": picks, "printouts": printouts, "nothing": "There are no units with record sheets."}
    unit_cards = [card for seat in seats for card in printer.cards(public, seat)]
    return {"picks": picks, "unit_cards": unit_cards, "nothing": "There are no units to make cards of."}


@require_GET
def page(request: HttpRequest, game_id: str, place: str, slug: str) -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    printer = printer_of(viewer.rules.id)
    if slug not in PRINTOUTS:
        raise Http404
    public = public_viewer(viewer.referee, viewer.seat_view.seq, game_id)
    if slug == "reference":
        content = _reference(viewer.rules, house_figures.of_game(game_id, viewer.referee), public.state)
    else:
        content = _briefings(viewer, public) if slug == "briefing" else _forces(viewer, public, slug)
    context = {
        "rules": viewer.rules,
        "seat_styles": viewer.seat_styles,
        "title": f"{PRINTOUTS[slug]} · {viewer.name}",
        "source": viewer.name if slug == "reference" else f"{viewer.name} · {public.seat_view.stage}",
        "back": viewer.home,
        "chronicle": chronicler_of(viewer.rules.id) and f"{viewer.game_url}chronicle",
        "kinds": [(PRINTOUTS[each], viewer.url(f"print/{each}"), each == slug) for each in printer.kinds],
        "stylesheets": [STYLESHEET, *printer.stylesheets],
    }
    return render(request, "printing/page.html", context | content)


@require_GET
def reference(request: HttpRequest, game: str) -> HttpResponse:
    """With the usual figures, it needs no game and no link."""
    rules = rules_or_404(game)
    house = house_figures.asked_for(request, rules)
    context = {"rules": rules, "title": f"Quick reference · {rules.title}", "back": f"/rules/{rules.id}"}
    context |= {"source": house.owner, "stylesheets": [STYLESHEET]} | _reference(rules, house)
    return house.kept_in_links(render(request, "printing/page.html", context), game)
