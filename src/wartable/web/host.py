"""The host's pages: the list of games, new games, and seat links."""

from typing import Any

import segno
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.http import content_disposition_header
from django.utils.safestring import mark_safe
from django.views.decorators.http import require_GET, require_POST

from wartable.engine.refusals import Refused, WartableError
from wartable.engine.ruleset import RuleSet
from wartable.referee.referee import Referee
from wartable.registry import game_ids, rule_set
from wartable.store.links import Link, same_token
from wartable.store.transfer import export
from wartable.web import access, network
from wartable.web.club import Club
from wartable.web.forms import read_form
from wartable.web.liveries import liveries
from wartable.web.middleware import Unwelcome
from wartable.web.pages import Context, pages_of
from wartable.web.seat import see_other
from wartable.web.site import game_or_404, site_of


def rules_or_404(game: str) -> RuleSet[Any]:
    if game not in game_ids():
        raise Http404
    return rule_set(game)


@require_GET
def enter(request: HttpRequest, token: str) -> HttpResponse:
    if not same_token(token, site_of(request).club.host_token):
        raise Unwelcome("That is not the host's link. wartable prints the right one when it starts.")
    response = see_other("/")
    access.set_cookie(request, response, access.HOST_COOKIE, token)
    return response


def home(request: HttpRequest) -> HttpResponse:
    """The host sees every game; anybody else, those in which this browser holds a seat."""
    hosting = access.is_host(request)
    ids = [id_ for id_ in site_of(request).club.ids() if hosting or access.cookie_name("links", id_) in request.COOKIES]
    games = [card for card in (_game_card(request, game_id) for game_id in ids) if hosting or card.get("held")]
    context = {
        "is_host": hosting,
        "games": games,
        "rule_sets": [(rule_set(game), pages_of(game).collections) for game in game_ids()],
    }
    return render(request, "wartable/home.html", context)


def _game_card(request: HttpRequest, game_id: str) -> Context:
    try:
        referee = game_or_404(request, game_id)
        held = [seat for link in access.links_held(request, game_id, referee) for seat in link.seats]
        return {
            "name": referee.journal.header.name,
            "url": access.game_url(game_id),
            "outlook": referee.outlook(None),
            "liveries": liveries(referee.seats),
            "held": [(seat, access.seat_url(game_id, referee, seat)) for seat in dict.fromkeys(held)],
        }
    except (WartableError, Http404) as error:
        return {"name": game_id, "trouble": str(error)}


def new_game(request: HttpRequest, game: str) -> HttpResponse:
    access.require_host(request)
    rules = rules_or_404(game)
    pages, club, refused = pages_of(game), site_of(request).club, None
    if request.method == "POST":
        try:
            uploads = {field: (file.name or field, file.read()) for field, file in request.FILES.items()}  # type: ignore[union-attr]
            setup = pages.read_setup(rules, read_form(request.POST), uploads, club.shelf)
            game_id = club.admit(Referee.start(rules, setup, None, from_text=True))
            return see_other(f"{access.game_url(game_id)}seats")
        except Refused as error:
            refused = error
    form = (request.POST or request.GET).dict()
    context = {"rules": rules, "refused": refused, "form": form, "stylesheets": pages.stylesheets}
    return render(
        request,
        pages.setup_template,
        context | pages.setup_context(rules, form, club.shelf),
        status=422 if refused else 200,
    )


def start_demo(club: Club, game: str) -> str:
    """Start a game's demo, and return the link that holds all its seats."""
    rules = rule_set(game)
    referee = Referee.start(rules, rules.shipped_setup("demo"), None)
    link = referee.links.issue(referee.seats)
    return access.join_url(club.admit(referee), link)


@require_POST
def demo(request: HttpRequest, game: str) -> HttpResponse:
    access.require_host(request)
    return see_other(start_demo(site_of(request).club, rules_or_404(game).id))


def seats(request: HttpRequest, game_id: str) -> HttpResponse:
    access.require_host(request)
    referee, problem = game_or_404(request, game_id), None
    if request.method == "POST":
        try:
            _change_links(request, game_id, referee)
            return see_other(request.path)
        except WartableError as error:
            problem = error
    net = site_of(request).network
    address, here = net.phone_address(), request.get_host()
    origin = network.origin(address, net.port) if address else f"{request.scheme}://{here}"
    links = sorted(referee.links.all(), key=lambda link: len(link.seats))
    context = {
        "name": referee.journal.header.name,
        "rules": referee.rules,
        "url": access.game_url(game_id),
        "seats": referee.seats,
        "liveries": liveries(referee.seats),
        "cards": [_link_card(game_id, link, origin) for link in links],
        "address": address,
        "addresses": network.lan_addresses(),
        "reachable": bool(address) or not network.is_loopback(here.rpartition(":")[0] or here),
        "origin": origin,
        "refused": problem,
    }
    return render(request, "wartable/seats.html", context, status=422 if problem else 200)


def _link_card(game_id: str, link: Link, origin: str) -> Context:
    path = access.join_url(game_id, link)
    code = segno.make(origin + path, error="m").svg_inline(omitsize=True, border=3, light="#fff", svgclass="qr")
    return {"link": link, "path": path, "url": origin + path, "code": mark_safe(code)}


def _change_links(request: HttpRequest, game_id: str, referee: Referee[Any]) -> None:
    site, form = site_of(request), request.POST
    if "address" in form:
        site.network.let_phones_join(str(form["address"]))
    elif "share" in form:
        chosen = [seat for seat in referee.seats if seat in form.getlist("seat")]
        if len(chosen) < 2:
            raise WartableError("Choose at least two players to share a phone.")
        referee.links.issue(chosen)
    elif link := referee.links.find(str(form.get("replace", ""))):
        (referee.links.reissue if len(link.seats) == 1 else referee.links.revoke)(link)
        site.herald.tell(game_id, None)


@require_GET
def download(request: HttpRequest, game_id: str) -> HttpResponse:
    access.require_host(request)
    response = HttpResponse(export(game_or_404(request, game_id).journal), content_type="application/json")
    response["Content-Disposition"] = str(content_disposition_header(True, f"{game_id}.json"))
    return response
