"""A seat's page of spreadsheets: downloads, and a roster to preview and take in."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_http_methods

from wartable.engine.refusals import Refused
from wartable.formats.spreadsheets import write_spreadsheet
from wartable.referee import spreadsheets
from wartable.web.pages import Context, Download
from wartable.web.playing.seat import viewer_of
from wartable.web.playing.uploads import attachment
from wartable.web.responses import see_other
from wartable.web.serving.site import site_of

MEDIA_TYPES = {
    ".csv": "text/csv; charset=utf-8",
    ".xlsx": "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet",
}


def suffix_or_404(ending: str) -> str:
    if f".{ending}" not in MEDIA_TYPES:
        raise Http404
    return f".{ending}"


def spreadsheet_file(name: str, content: bytes) -> HttpResponse:
    return attachment(Download(name, content, MEDIA_TYPES[name[name.rindex(".") :]]))


@require_GET
def download(request: HttpRequest, game_id: str, place: str, sheet: str, suffix: str) -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    name, roster = f"{viewer.name} - {sheet}{suffix_or_404(suffix)}", spreadsheets.roster_of(viewer.rules.id)
    if sheet == "template" and roster:
        return spreadsheet_file(name, write_spreadsheet(roster, None, name))
    if sheet not in spreadsheets.sheet_names(viewer.rules.id):
        raise Http404
    return spreadsheet_file(name, spreadsheets.write_game_sheet(viewer.referee, sheet, viewer.seat, name))


@require_http_methods(["GET", "HEAD", "POST"])
def page(request: HttpRequest, game_id: str, place: str) -> HttpResponse:
    viewer = viewer_of(request, game_id, place)
    context: Context = {
        "viewer": viewer,
        "rules": viewer.rules,
        "seat_styles": viewer.seat_styles,
        "here": request.path,
        "sheets": spreadsheets.sheet_names(viewer.rules.id),
        "takes_rosters": spreadsheets.roster_of(viewer.rules.id),
    }
    try:
        if key := request.GET.get("upload"):
            name, data = site_of(request).pending_uploads.get(key).files[0]
            if request.method == "POST":
                spreadsheets.enlist(viewer.referee, viewer.seat, data, name, key)
                site_of(request).live_updates.publish(game_id, viewer.referee.journal.seq)
                return see_other(viewer.url("log"))
            context |= {"file": name, "preview": spreadsheets.rehearse(viewer.referee, viewer.seat, data, name)}
    except Refused as refused:
        context["trouble"] = refused
    return render(request, "wartable/spreadsheets.html", context, status=422 if "trouble" in context else 200)
