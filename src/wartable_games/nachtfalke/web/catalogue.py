"""The club's catalogue of BattleTech designs: its file, and the host's page."""

from threading import Lock
from typing import Any
from urllib.parse import urlencode

import msgspec
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from wartable.engine.refusals import Refused
from wartable.engine.words import counted
from wartable.formats.text import RULE
from wartable.registry import rule_set
from wartable.store.files import write_whole
from wartable.web.access import require_host
from wartable.web.pages import Context
from wartable.web.responses import see_other
from wartable.web.serving.pending_uploads import Upload
from wartable.web.serving.site import Site, site_of
from wartable_games.battletech.web.catalogue import catalogue_path, read_catalogue
from wartable_games.mechops.web.editors import CARDS
from wartable_games.nachtfalke.files.megamek.archives import read_uploads
from wartable_games.nachtfalke.files.megamek.catalogue import Catalogue
from wartable_games.nachtfalke.files.megamek.designs import Design

SHOWN = 30
MOST_CARDS_AT_ONCE = 200  # each is an entry in every menu of the new-game form

_changing = Lock()


def catalogue_of(site: Site | None) -> Catalogue:
    return read_catalogue(site, Design, Catalogue)


def page(request: HttpRequest) -> HttpResponse:
    require_host(request)
    site, key, refused, preview = site_of(request), request.GET.get("upload"), None, None
    try:
        if request.method == "POST":
            return see_other("/catalogue?" + urlencode({"q": request.GET.get("q", ""), "done": _act(request, site)}))
        preview = _preview(site, site.pending_uploads.get(key)) if key else None
    except Refused as error:
        refused = error
    catalogue = catalogue_of(site)
    context = {
        "rules": rule_set("nachtfalke"),
        "size": len(catalogue.designs),
        "rated": sum(bool(design.values) for design in catalogue.designs.values()),
        "query": request.GET.get("q", ""),
        "done": {"added": "The catalogue has them.", "on_shelf": "The card is on the shelf."}.get(
            request.GET.get("done", "")
        ),
        "preview": preview,
        "refused": refused,
        **({} if preview else _listing(site, catalogue, request.GET.get("q", ""))),
    }
    return render(request, "nachtfalke/catalogue.html", context, status=422 if refused else 200)


def _listing(site: Site, catalogue: Catalogue, query: str) -> Context:
    found, on_shelf = catalogue.search(query), site.data_folder.shelf.read(CARDS.kind)
    rows = []
    for label in found[:SHOWN]:
        card = catalogue.card(label)
        is_on_shelf = card and card.name in on_shelf and CARDS.read(on_shelf[card.name]) == card
        action = "" if not card or is_on_shelf else "Replace the card" if card.name in on_shelf else "Shelve its card"
        rows.append({"label": label, "gist": catalogue.designs[label].gist, "action": action, "on_shelf": is_on_shelf})
    return {"rows": rows, "more": len(found) - len(rows)}


def _designs_in(upload: Upload) -> list[Design]:
    if designs := upload.read(read_uploads).designs:
        return designs
    advice = "A .mul list names units without describing them: take it to a campaign's shop."
    raise Refused(f"{upload.name}: there is no design in it. {advice}", RULE)


def _cards(catalogue: Catalogue) -> dict[str, Any]:
    return {card.name: msgspec.to_builtins(card) for card in map(catalogue.card, catalogue.designs) if card}


def _preview(site: Site, upload: Upload) -> Context:
    new, old = Catalogue(_designs_in(upload)), catalogue_of(site)
    cards, skipped = _cards(new), upload.read(read_uploads).skipped
    return {
        "name": upload.name,
        "size": len(new.designs),
        "known": sum(old.find(design.name) is not None for design in new.designs.values()),
        "cards": len(cards),
        "may_put_on_shelf": 0 < len(cards) <= MOST_CARDS_AT_ONCE,
        "replaced_cards": len(cards.keys() & site.data_folder.shelf.read(CARDS.kind).keys()),
        "skipped": skipped[:SHOWN],
        "skipped_in_all": len(skipped),
        "rows": [{"label": label, "gist": new.designs[label].gist} for label in list(new.designs)[:SHOWN]],
        "more": max(len(new.designs) - SHOWN, 0),
    }


def _act(request: HttpRequest, site: Site) -> str:
    if "empty" in request.POST:
        catalogue_path(site).unlink(missing_ok=True)
        return ""
    if label := request.POST.get("card"):
        catalogue = catalogue_of(site)
        if not (card := label in catalogue.designs and catalogue.card(label)):
            raise Refused("The catalogue no longer has values for that design.", RULE)
        _put_on_shelf(site, {card.name: msgspec.to_builtins(card)})
        return "on_shelf"
    key = request.GET.get("upload", "")
    designs = _designs_in(site.pending_uploads.get(key))
    if "with_cards" in request.POST:
        _put_on_shelf(site, _cards(Catalogue(designs)))
    with _changing:
        write_whole(catalogue_path(site), msgspec.json.encode(catalogue_of(site).adding(designs).sources))
    site.pending_uploads.drop(key)
    return "added"


def _put_on_shelf(site: Site, cards: dict[str, Any]) -> None:
    if len(cards) > MOST_CARDS_AT_ONCE:
        raise Refused(f"That is more than the limit of {counted(MOST_CARDS_AT_ONCE, 'card')} at once.", RULE)
    with site.data_folder.shelf.changing(CARDS.kind) as on_shelf:
        on_shelf |= cards
