"""The host's page for a game's backups. It works without opening the game, which may be damaged."""

from pathlib import Path

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render

from wartable.engine.refusals import WartableError
from wartable.referee.backups import back_up, restore
from wartable.store.backups import backups_of, folder_for
from wartable.web import access
from wartable.web.playing.seat import see_other
from wartable.web.serving.site import Site, game_or_404, site_of


def page(request: HttpRequest, game_id: str) -> HttpResponse:
    access.require_host(request)
    site, refused = site_of(request), None
    if not (file := site.data_folder.file(game_id)):
        raise Http404
    if request.method == "POST":
        try:
            done = _restore(site, file, request.POST["restore"]) if "restore" in request.POST else _back_up(site, file)
            return see_other(f"{access.game_url(game_id)}backups?done={done}")
        except WartableError as error:
            refused = site.data_folder.without_path(error)
    try:
        referee = game_or_404(request, game_id)
        referee.journal.row(referee.seq)
        name, trouble = referee.journal.header.name, site.backup_job.troubles.get(game_id)
    except WartableError as error:
        name, trouble = game_id, str(error)
    context = {
        "name": name,
        "url": access.game_url(game_id),
        "trouble": trouble and site.data_folder.without_path(trouble),
        "backups": backups_of(file),
        "folder": folder_for(file),
        "done": not refused and request.GET.get("done"),
        "refused": refused,
    }
    return render(request, "wartable/backups.html", context, status=422 if refused else 200)


def _back_up(site: Site, file: Path) -> str:
    back_up(file)
    site.backup_job.start_afresh(file.stem)
    return "backup"


def _restore(site: Site, file: Path, name: object) -> str:
    if not (backup := next((each for each in backups_of(file) if each.path.name == name), None)):
        raise WartableError("That backup has made way for a newer one. Choose another.")
    site.data_folder.close_game(file.stem)
    restored = restore(file, backup.path)
    site.backup_job.start_afresh(file.stem)
    site.live_updates.publish(file.stem, None)
    return "restore" if restored.links_kept else "restore-with-old-links"
