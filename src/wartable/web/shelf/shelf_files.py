"""Spreadsheets onto the club's shelf or into a new game, after a preview, and off the shelf."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from wartable.engine.refusals import Refused, enforce
from wartable.formats.records import as_filled_sheet
from wartable.formats.setups import read_part
from wartable.formats.spreadsheets import SUFFIXES, Reading, files_of, read_spreadsheet, write_spreadsheet
from wartable.web.access import require_host
from wartable.web.hosting.host import rules_or_404
from wartable.web.pages import Context
from wartable.web.playing.spreadsheets import spreadsheet_file, suffix_or_404
from wartable.web.responses import see_other
from wartable.web.serving.site import site_of
from wartable.web.shelf.collection import Collection
from wartable.web.shelf.editors import collection_or_404


@require_GET
def download(request: HttpRequest, game: str, kind: str, suffix: str) -> HttpResponse:
    """The thing of a `name`, all of the club's `own`, or else the template."""
    collection, shelf = collection_or_404(request, game, kind), site_of(request).data_folder.shelf
    layout, name, things = collection.layout, request.GET.get("name"), collection.everything(shelf)
    if not layout or (name and name not in things):
        raise Http404
    chosen = [name] if name else list(shelf.read(kind)) if "own" in request.GET else None
    file = f"{name or kind}{'-template' * (chosen is None)}{suffix_or_404(suffix)}"
    data = None if chosen is None else [collection.portable(things[each]) for each in chosen]
    return spreadsheet_file(file, write_spreadsheet(layout, data, file))


def take_in(request: HttpRequest, game: str, kind: str) -> HttpResponse:
    collection, site, key = collection_or_404(request, game, kind), site_of(request), request.GET.get("upload", "")
    if not collection.layout:
        raise Http404
    context: Context = {"rules": rules_or_404(game), "collection": collection, "here": request.path}
    try:
        name, data = site.pending_uploads.get(key).files[0]
        reading = read_spreadsheet(data, name, [collection.layout])
        things = _things(collection, reading)
    except Refused as refused:
        return render(request, "wartable/shelf_preview.html", context | {"trouble": refused}, status=422)
    if request.method == "POST":
        with site.data_folder.shelf.changing(kind) as own:
            for thing in things:
                own[thing.name] = own.get(thing.name, {}) | collection.portable(thing)
        return see_other(f"/shelf/{game}")
    own, shipped = site.data_folder.shelf.read(kind), collection.shipped()
    context |= {
        "file": name,
        "remarks": reading.remarks,
        "things": [(each.name, collection.gist(each), each.name in own, each.name in shipped) for each in things],
        "sheet": as_filled_sheet(reading.layout, reading.records),
    }
    return render(request, "wartable/shelf_preview.html", context)


@require_POST
def preview_for_setup(request: HttpRequest, game: str) -> HttpResponse:
    """A part of a page, for under the file field of a new-game form. That takes the first kind that a setup can."""
    require_host(request)
    rules = rules_or_404(game)
    layout = next((each for each in files_of(game).layouts if each.one_for), None)
    file = next(iter(request.FILES.getlist("file")), None)
    if not (layout and file):
        raise Http404
    name, data, remarks = file.name or "", file.read(), list[str]()
    try:
        part = read_part(rules, (layout.all_for or layout.one_for)[0], data, name)
        if layout.all_for or name.lower().endswith(SUFFIXES):
            reading = read_spreadsheet(data, name, [layout])
            records, remarks = reading.records, reading.remarks
        else:
            records = [layout.from_data(part)]
    except Refused as refused:
        return render(request, "wartable/setup_preview.html", {"trouble": refused}, status=422)
    context = {"size": len(records), "noun": layout.noun, "remarks": remarks, "sheet": as_filled_sheet(layout, records)}
    return render(request, "wartable/setup_preview.html", context)


def _things(collection: Collection[Any], reading: Reading[Any]) -> list[Any]:
    """A roster may give one card to several units."""
    things: dict[str, Any] = {}
    for row, record in reading.rows:
        try:
            thing = collection.read(reading.layout.to_thing(record))
            enforce(collection.why_not(thing))
        except Refused as refused:
            raise row.wrong(refused.reason) from None
        if things.setdefault(thing.name, thing) != thing:
            raise row.wrong(f"a different {collection.noun} above is called {thing.name} too.")
    return list(things.values())
