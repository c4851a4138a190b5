"""The start page. The host sees every game; anybody else, those in which this browser holds a seat."""

import logging
from datetime import datetime
from time import monotonic

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render

from wartable.engine.refusals import WartableError
from wartable.referee.naming import name_of
from wartable.registry import rule_set, working_games
from wartable.web import access
from wartable.web.bot_offers import bot_offers, usual_bot
from wartable.web.pages import Context, pages_of
from wartable.web.seat_styles import seat_styles
from wartable.web.serving.sent_forms import new_key
from wartable.web.serving.site import site_of
from wartable.web.serving.verifier import BeingVerified

PATIENCE_SECONDS = 0.5  # for all the files that are being verified


def home(request: HttpRequest) -> HttpResponse:
    hosting, site = access.is_host(request), site_of(request)
    ids, until = site.data_folder.ids() if hosting else access.games_held(request), monotonic() + PATIENCE_SECONDS
    cards = (_card(request, game_id, max(until - monotonic(), 0)) for game_id in ids)
    games = [card for card in cards if hosting or card.get("linked", True)]
    context = {
        "is_host": hosting,
        "games": games,
        **{group: [card for card in games if card["group"] == group] for group in ("live", "finished", "archived")},
        "shelf_troubles": [*map(site.data_folder.without_path, site.backup_job.shelf_troubles())] if hosting else [],
        "rule_sets": [(rule_set(game), pages_of(game), _bots(game)) for game in working_games()],
        "once": new_key(),
    }
    return render(request, "wartable/home.html", context)


def _bots(game: str) -> Context:
    return {"offers": {offer.name: offer.described() for offer in bot_offers(game)}, "usual": usual_bot(game)}


def _card(request: HttpRequest, game_id: str, patience: float) -> Context:
    site = site_of(request)
    is_archived = site.data_folder.is_archived(game_id)
    card: Context = {"name": game_id, "url": access.game_url(game_id), "group": "archived" if is_archived else "live"}
    try:
        if not (referee := site.data_folder.game(game_id, patience)):
            return card | {"trouble": "This game's file has just been removed."}
        links, seat_view, journal = (
            access.links_held(request, game_id, referee),
            referee.seat_view(None),
            referee.journal,
        )
        held = [seat for link in links for seat in link.seats]
        return card | {
            "name": name_of(journal),
            "group": "finished" if seat_view.state.result and not is_archived else card["group"],
            "started": datetime.fromisoformat(journal.header.created),
            "played": datetime.fromisoformat(journal.entry(seat_view.seq).at),
            "backup_trouble": site.data_folder.without_path(site.backup_job.troubles.get(game_id, "")),
            "stage": f"{referee.rules.title} · {seat_view.stage}",
            "prompt": seat_view.prompt,
            "seat_styles": seat_styles(referee.seats),
            "linked": bool(links),
            "held": [(seat, access.seat_url(game_id, referee, seat)) for seat in dict.fromkeys(held)],
        }
    except BeingVerified as error:
        return card | {"being_verified": site.data_folder.without_path(error)}
    except WartableError as error:
        return card | {"trouble": site.data_folder.without_path(error)}
    except Exception:  # an imported game may hold anything, and mustn't hide the others
        logging.getLogger("wartable").exception("%r can't be shown.", game_id)
        return card | {"trouble": "This game is in a state that its rules can't make sense of."}
