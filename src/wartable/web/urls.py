"""Every route. Only those under api/ are public names; pages may move."""

from django.urls import path

from wartable.registry import working_games
from wartable.web import api, calculator, errors, openapi, rulebook, scenery_files
from wartable.web.hosting import game_list, host, managing, notices, restoring, seating
from wartable.web.lab import pages as lab
from wartable.web.pages import pages_of
from wartable.web.playing import photos, rematch, seat, spectator, spreadsheets, talk, uploads
from wartable.web.printouts import chronicle, printing
from wartable.web.shelf import editors, pictures, shelf_files

urlpatterns = [
    path("", game_list.home),
    path("host/<token>", host.enter),
    path("new/<game>", host.new_game),
    path("new/<game>/preview", shelf_files.preview_for_setup),
    path("demo/<game>", host.demo),
    path("learn/<game>", host.first_game),
    path("rules/<game>", rulebook.reference),
    path("rules/<game>/print", printing.reference),
    path("calc/<game>", calculator.calculator),
    path("calc/<game>/<rule>", calculator.calculator),
    path("shelf/<game>", editors.contents),
    path("shelf/<game>/<kind>", editors.edit),
    path("shelf/<game>/<kind>/upload", shelf_files.take_in),
    path("shelf/<game>/<kind>/file.<suffix>", shelf_files.download),
    path("shelf/<game>/<kind>/picture", pictures.in_editor),
    path("scenery/<digest>.svg", scenery_files.file),
    path("backups", restoring.index),
    path("backups/<name>", restoring.shelf_page),
    path("upload", uploads.from_host),
    *lab.routes,
    path("join/<game_id>/<token>", seat.join),
    path("games/<game_id>/seats", seating.seats),
    path("games/<game_id>/notices", notices.page),
    path("games/<game_id>/manage", managing.page),
    path("games/<game_id>/backups", restoring.page),
    path("games/<game_id>/picture", pictures.of_game),
    path("games/<game_id>/photo/<digest>.webp", photos.file),
    path("games/<game_id>/export", host.download),
    path("games/<game_id>/chronicle", chronicle.download),
    path("games/<game_id>/watch/events", spectator.events),
    path("games/<game_id>/watch/replay/", spectator.replay),
    path("games/<game_id>/watch/replay/<slug>", spectator.replay),
    path("games/<game_id>/watch/talk", talk.for_spectator),
    path("games/<game_id>/watch/rematch", rematch.from_screen),
    path("games/<game_id>/watch/", spectator.screen),
    path("games/<game_id>/watch/<slug>", spectator.screen),
    path("games/<game_id>/<place>/replay/", seat.replay),
    path("games/<game_id>/<place>/replay/<slug>", seat.replay),
    path("games/<game_id>/<place>/rematch", rematch.from_seat),
    path("games/<game_id>/<place>/events", seat.events),
    path("games/<game_id>/<place>/talk", talk.page),
    path("games/<game_id>/<place>/photos", photos.page),
    path("games/<game_id>/<place>/take", seat.take_phone),
    path("games/<game_id>/<place>/seen", seat.dismiss_news),
    path("games/<game_id>/<place>/guide", seat.switch_guide),
    path("games/<game_id>/<place>/upload", uploads.from_seat),
    path("games/<game_id>/<place>/download/<slug>", uploads.to_seat),
    path("games/<game_id>/<place>/spreadsheets", spreadsheets.page),
    path("games/<game_id>/<place>/spreadsheets/<sheet>.<suffix>", spreadsheets.download),
    path("games/<game_id>/<place>/print/<slug>", printing.page),
    path("games/<game_id>/<place>/", seat.page),
    path("games/<game_id>/<place>/<slug>", seat.page),
    path("api/openapi.json", openapi.description),
    path("api/games/<game_id>", api.show),
    path("api/games/<game_id>/orders", api.orders),
    path("api/games/<game_id>/log", api.log),
    path("api/games/<game_id>/talk", api.talk),
    path("api/games/<game_id>/suggestion", api.suggestion),
    *(route for game in working_games() for route in pages_of(game).routes),
]

handler400 = errors.bad_request
handler404 = errors.not_found
handler500 = errors.server_error
