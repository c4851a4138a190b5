"""The host's pages: the list of games, and new games."""

import logging
from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from wartable.engine.refusals import Refused, WartableError
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER
from wartable.referee.referee import BotsFor, Referee
from wartable.registry import bot_names, game_ids, rule_set
from wartable.store.links import same_token
from wartable.store.transfer import export
from wartable.web import access, position_entry
from wartable.web.errors import Unauthorized
from wartable.web.forms import read_form
from wartable.web.pages import Context, Download, pages_of
from wartable.web.playing.seat import see_other
from wartable.web.playing.uploads import attachment
from wartable.web.seat_styles import seat_styles
from wartable.web.serving.data_folder import DataFolder
from wartable.web.serving.site import game_or_404, site_of


def rules_or_404(game: str) -> RuleSet[Any]:
    if game not in game_ids():
        raise Http404
    return rule_set(game)


@require_GET
def enter(request: HttpRequest, token: str) -> HttpResponse:
    if not same_token(token, site_of(request).data_folder.host_token):
        raise Unauthorized("That is not the host's link. wartable prints the right one when it starts.")
    response = see_other("/")
    access.set_cookie(request, response, access.HOST_COOKIE, token)
    return response


def home(request: HttpRequest) -> HttpResponse:
    """The host sees every game; anybody else, those in which this browser holds a seat."""
    hosting = access.is_host(request)
    ids = site_of(request).data_folder.ids() if hosting else access.games_held(request)
    games = [card for card in (_game_card(request, game_id) for game_id in ids) if hosting or card.get("linked", True)]
    context = {
        "is_host": hosting,
        "games": games,
        "rule_sets": [(rule_set(game), pages_of(game).collections) for game in game_ids()],
    }
    return render(request, "wartable/home.html", context)


def _game_card(request: HttpRequest, game_id: str) -> Context:
    site, card = site_of(request), {"name": game_id, "url": access.game_url(game_id)}
    try:
        referee = game_or_404(request, game_id)
        links, seat_view = access.links_held(request, game_id, referee), referee.seat_view(None)
        held = [seat for link in links for seat in link.seats]
        return card | {
            "name": referee.journal.header.name,
            "backup_trouble": site.data_folder.without_path(site.backup_job.troubles.get(game_id, "")),
            "stage": f"{referee.rules.title} · {seat_view.stage}",
            "prompt": seat_view.prompt,
            "seat_styles": seat_styles(referee.seats),
            "linked": bool(links),
            "held": [(seat, access.seat_url(game_id, referee, seat)) for seat in dict.fromkeys(held)],
        }
    except (WartableError, Http404) as error:
        return card | {"trouble": site.data_folder.without_path(error)}
    except Exception:  # an imported game may hold anything, and mustn't hide the others
        logging.getLogger("wartable").exception("%r can't be shown.", game_id)
        return card | {"trouble": "This game is in a state that its rules can't make sense of."}


def new_game(request: HttpRequest, game: str) -> HttpResponse:
    access.require_host(request)
    rules = rules_or_404(game)
    pages, data_folder, refused = pages_of(game), site_of(request).data_folder, None
    if request.method == "POST":
        try:
            uploads = {field: (file.name or field, file.read()) for field, file in request.FILES.items()}  # type: ignore[union-attr]
            setup = pages.read_setup(rules, read_form(request.POST), uploads, data_folder.shelf)
            bot = request.POST.get("_bots")
            referee = Referee.start(rules, setup, None, from_text=True, bots_for=_opposing(bot) if bot else None)
            return see_other(_admit(data_folder, referee, against_bots=bool(bot)))
        except Refused as error:
            refused = error
    form = (request.POST or request.GET).dict()
    context = {"rules": rules, "refused": refused, "form": form, "stylesheets": pages.stylesheets}
    context |= {"opponents": _opponents(game), "opponent": form.get("_bots")}
    return render(
        request,
        pages.setup_template,
        context | pages.setup_context(rules, form, data_folder.shelf),
        status=422 if refused else 200,
    )


def _admit(data_folder: DataFolder, referee: Referee[Any], *, against_bots: bool) -> str:
    """Take a new game into the data folder, and return the page that its host needs first."""
    game_id = data_folder.add(referee)
    if ORGANISER in referee.seat_view(None).waiting:
        return access.seat_url(game_id, referee, ORGANISER) + position_entry.SLUG
    if against_bots:
        return access.join_url(game_id, next(link for link in referee.links.all() if link.seats == (referee.seats[0],)))
    return f"{access.game_url(game_id)}seats"


def _opponents(game: str) -> dict[str, str]:
    return {"": "People play every seat"} | {
        bot: f"I play the first seat, against the {bot} bot" for bot in bot_names(game)[::-1]
    }


def _opposing(bot: str) -> BotsFor:
    """The bot has every seat but the first."""
    return lambda seats: dict.fromkeys(seats[1:], bot)


def start_demo(data_folder: DataFolder, game: str) -> str:
    """Start a game's demo, and return the link that holds all its seats."""
    rules = rule_set(game)
    referee = Referee.start(rules, rules.shipped_setup("demo"), None)
    link = referee.links.issue(referee.seats)
    return access.join_url(data_folder.add(referee), link)


@require_POST
def demo(request: HttpRequest, game: str) -> HttpResponse:
    access.require_host(request)
    data_folder, rules = site_of(request).data_folder, rules_or_404(game)
    if "bots" in request.POST:
        referee = Referee.start(rules, rules.shipped_setup("demo"), None, bots_for=_opposing(""))
        return see_other(_admit(data_folder, referee, against_bots=True))
    return see_other(start_demo(data_folder, rules.id))


@require_GET
def download(request: HttpRequest, game_id: str) -> HttpResponse:
    access.require_host(request)
    return attachment(Download(f"{game_id}.json", export(game_or_404(request, game_id).journal), "application/json"))
