"""The host's pages: the host's link, and new games."""

from typing import Any

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_GET, require_POST

from wartable.bots.levels import EASY
from wartable.engine.refusals import Refused
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER
from wartable.referee.referee import BotsFor, Referee
from wartable.registry import bot_names, game_ids, rule_set
from wartable.store.links import same_token
from wartable.store.transfer import export
from wartable.web import access, position_entry
from wartable.web.bot_offers import bot_offers, usual_bot
from wartable.web.errors import Unauthorized
from wartable.web.forms import read_form
from wartable.web.pages import Context, Download, pages_of
from wartable.web.playing.uploads import attachment
from wartable.web.responses import see_other
from wartable.web.serving.data_folder import DataFolder
from wartable.web.serving.sent_forms import new_key
from wartable.web.serving.site import game_or_404, site_of
from wartable.web.shelf.house_rules import house_rule_sets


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


def new_game(request: HttpRequest, game: str) -> HttpResponse:
    access.require_host(request)
    rules = rules_or_404(game)
    pages, site, refused = pages_of(game), site_of(request), None
    if request.method == "POST" and "_redraw" not in request.POST:
        try:
            return see_other(site.sent_forms.once(request, lambda: _start_from_form(request, rules)))
        except Refused as error:
            refused = error
    form = (request.POST or request.GET).dict()
    context: Context = {"rules": rules, "refused": refused, "form": form, "stylesheets": pages.stylesheets}
    context |= {"opponents": _opponents(game), "opponent": form.get("_bots"), "once": new_key()}
    if sets := house_rule_sets(game):
        names = {name: name for name in site.data_folder.shelf.read(sets.kind)}
        context["own_figures"] = {"sets": names, "chosen": form.get(sets.setup_field), "kind": sets.kind}
    return render(
        request,
        pages.setup_template,
        context | pages.setup_context(rules, form, site.data_folder.shelf),
        status=422 if refused else 200,
    )


def _start_from_form(request: HttpRequest, rules: RuleSet[Any]) -> str:
    data_folder = site_of(request).data_folder
    uploads = {field: (file.name or field, file.read()) for field, file in request.FILES.items()}  # type: ignore[union-attr]
    setup = pages_of(rules.id).read_setup(rules, read_form(request.POST), uploads, data_folder.shelf)
    if (sets := house_rule_sets(rules.id)) and (name := request.POST.get(sets.setup_field)):
        setup = sets.house.laid_over(setup, sets.changes(data_folder.shelf, name))
    bot = request.POST.get("_bots")
    referee = Referee.start(rules, setup, None, from_text=True, bots_for=_opposing(bot) if bot else None)
    return _admit(data_folder, referee, against_bots=bool(bot))


def _admit(data_folder: DataFolder, referee: Referee[Any], *, against_bots: bool) -> str:
    """Take a new game into the data folder, and return the page that its host needs first."""
    game_id = data_folder.add(referee)
    if ORGANISER in referee.seat_view(None).waiting:
        return access.seat_url(game_id, referee, ORGANISER) + position_entry.SLUG
    if against_bots:
        return access.join_url(game_id, next(link for link in referee.links.all() if link.seats == (referee.seats[0],)))
    return f"{access.game_url(game_id)}seats"


def _opponents(game: str) -> dict[str, str]:
    return {"": "People"} | {offer.name: offer.described("bot") for offer in bot_offers(game)}


def _opposing(bot: str) -> BotsFor:
    """The bot has every seat but the first."""
    return lambda seats: dict.fromkeys(seats[1:], bot)


def _demo_setup(rules: RuleSet[Any]) -> dict[str, Any]:
    return {**rules.shipped_setup("demo"), **pages_of(rules.id).setup_on_pages}


def start_demo(data_folder: DataFolder, game: str) -> str:
    """Start a game's demo, and return the link that holds all its seats."""
    rules = rule_set(game)
    referee = Referee.start(rules, _demo_setup(rules), None)
    link = referee.links.issue(referee.seats)
    return access.join_url(data_folder.add(referee), link)


@require_POST
def demo(request: HttpRequest, game: str) -> HttpResponse:
    access.require_host(request)
    site, rules = site_of(request), rules_or_404(game)

    def start() -> str:
        if "bots" in request.POST:
            opponent = _opposing(request.POST.get("bot") or usual_bot(game))
            referee = Referee.start(rules, _demo_setup(rules), None, bots_for=opponent)
            return _admit(site.data_folder, referee, against_bots=True)
        return start_demo(site.data_folder, rules.id)

    return see_other(site.sent_forms.once(request, start))


@require_POST
def first_game(request: HttpRequest, game: str) -> HttpResponse:
    access.require_host(request)
    site, rules = site_of(request), rules_or_404(game)
    if not (guided := pages_of(game).first_game):
        raise Http404
    opponent = _opposing(EASY if EASY in bot_names(game) else "")

    def start() -> str:
        referee = Referee.start(rules, guided.setup(), None, bots_for=opponent, guided=True)
        return _admit(site.data_folder, referee, against_bots=True)

    return see_other(site.sent_forms.once(request, start))


@require_GET
def download(request: HttpRequest, game_id: str) -> HttpResponse:
    access.require_host(request)
    return attachment(Download(f"{game_id}.json", export(game_or_404(request, game_id).journal), "application/json"))
