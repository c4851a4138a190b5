"""The host's page for renaming, archiving and deleting a game. A game that can't be opened can still be deleted."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from wartable.engine.refusals import WartableError
from wartable.referee.backups import resume
from wartable.referee.naming import rename
from wartable.store.rows import LogLine
from wartable.web import access
from wartable.web.responses import see_other
from wartable.web.serving.site import game_or_404, site_of


def page(request: HttpRequest, game_id: str) -> HttpResponse:
    access.require_host(request)
    data_folder, url, refused = site_of(request).data_folder, access.game_url(game_id), None
    if not data_folder.file(game_id):
        if data_folder.file_or_its_place(game_id):
            return see_other(f"{url}backups")
        raise Http404
    if request.method == "POST":
        try:
            return see_other(_act(request, game_id))
        except WartableError as error:
            refused = data_folder.without_path(error)
    name = data_folder.name(game_id)
    context = {
        "name": name,
        "typed": request.POST.get("name", name),
        "url": url,
        "is_archived": data_folder.is_archived(game_id),
        "is_asking": "delete" in request.GET,
        "refused": refused,
    }
    return render(request, "wartable/manage.html", context, status=422 if refused else 200)


def _act(request: HttpRequest, game_id: str) -> str:
    site = site_of(request)
    match request.POST.get("action"):
        case "rename":
            rename(game_or_404(request, game_id), request.POST.get("name", ""))
        case "archive":
            site.data_folder.set_archived(game_id, True)
        case "unarchive" if site.data_folder.is_archived(game_id):
            resume(game_or_404(request, game_id), LogLine("The host takes the game out of the archive."))
            site.data_folder.set_archived(game_id, False)
        case "delete":
            site.data_folder.delete(game_id)
            site.backup_job.start_afresh(game_id)
            site.live_updates.publish(game_id, None)
            return f"{access.game_url(game_id)}backups"
    return "/"
