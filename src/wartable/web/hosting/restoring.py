"""The host's pages for backups. They work without opening a game, which may be damaged or deleted."""

from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.encoding import escape_uri_path
from django.views.decorators.http import require_GET

from wartable.engine.refusals import WartableError
from wartable.referee.backups import back_up, restore
from wartable.store import backups
from wartable.store.shelf_backups import shelf_files
from wartable.web import access
from wartable.web.pages import Context
from wartable.web.responses import see_other
from wartable.web.serving.site import Site, site_of
from wartable.web.shelf.titles import shelf_title

DONE = {
    "backup": "The game is backed up.",
    "restore": "The game is restored. Its links work as before.",
    "restore-with-old-links": "The game is restored. Its links are those of the backup: "
    "replace any that you have revoked since.",
    "shelf-backup": "The file is backed up.",
    "shelf-restore": "The file is restored.",
}


@require_GET
def index(request: HttpRequest) -> HttpResponse:
    access.require_host(request)
    data_folder = site_of(request).data_folder
    context = {
        "deleted": [(data_folder.name(each), access.game_url(each)) for each in data_folder.deleted_ids()],
        "shelf": [(shelf_title(file.stem), file.name) for file in shelf_files(data_folder.path)],
    }
    return render(request, "wartable/all_backups.html", context)


def page(request: HttpRequest, game_id: str) -> HttpResponse:
    access.require_host(request)
    site = site_of(request)
    if not (file := site.data_folder.file_or_its_place(game_id)):
        raise Http404
    try:
        if referee := site.data_folder.game(game_id):
            referee.journal.row(referee.seq)
        trouble = site.backup_job.troubles.get(game_id) if referee else None
    except WartableError as error:
        trouble = str(error)
    context = {
        "name": site.data_folder.name(game_id),
        "game_url": access.game_url(game_id),
        "question": "Turn the game back to this copy, for every player?",
    }
    return _list_or_act(request, file, trouble, context)


def shelf_page(request: HttpRequest, name: str) -> HttpResponse:
    access.require_host(request)
    site = site_of(request)
    if not (file := next((each for each in shelf_files(site.data_folder.path) if each.name == name), None)):
        raise Http404
    context = {"name": shelf_title(file.stem), "question": "Turn everything in this file back to this copy?"}
    return _list_or_act(request, file, site.backup_job.troubles.get(site.backup_job.key(file)), context)


def _list_or_act(request: HttpRequest, file: Path, trouble: str | None, context: Context) -> HttpResponse:
    site, refused = site_of(request), None
    if request.method == "POST":
        try:
            done = _restore(site, file, request.POST["restore"]) if "restore" in request.POST else _back_up(file)
            site.backup_job.start_afresh(site.backup_job.key(file))
            return see_other(f"{escape_uri_path(request.path)}?done={done}")
        except WartableError as error:
            refused = site.data_folder.without_path(error)
    context |= {
        "trouble": trouble and site.data_folder.without_path(trouble),
        "is_gone": not file.exists(),
        "deleted": backups.as_deleted(file),
        "backups": backups.backups_of(file),
        "set_aside": backups.set_aside_of(file),
        "folder": backups.folder_for(file),
        "done": not refused and DONE.get(request.GET.get("done", "")),
        "refused": refused,
    }
    return render(request, "wartable/backups.html", context, status=422 if refused else 200)


def _back_up(file: Path) -> str:
    back_up(file)
    return "shelf-backup" if backups.is_shelf_file(file) else "backup"


def _restore(site: Site, file: Path, name: object) -> str:
    if not (backup := next((each for each in backups.copies_of(file) if each.path.name == name), None)):
        raise WartableError("That backup has made way for a newer one. Choose another.")
    if backups.is_shelf_file(file):
        restore(file, backup.path)
        return "shelf-restore"
    restored = site.data_folder.restore(file, backup.path)
    site.live_updates.publish(file.stem, None)
    return "restore" if restored.links_kept else "restore-with-old-links"
