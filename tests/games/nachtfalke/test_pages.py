"""Every Nachtfalke page renders in any position, and none depends on another seat's secrets."""

import re
from itertools import cycle

import pytest

import wartable
from tests.games.nachtfalke.chaos import Chaos
from tests.games.nachtfalke.helpers import ORGANISER, campaign, melee, muster, skirmish
from tests.web.browsing import JUNK, PAPERS, RAW_VALUE, UNCHANGING, crawl, host, in_seat, words_on

QUERIES = {
    "map": ["node", "unit", "rider", "via"],
    "forces": ["player", "unit", "pilot", "upload"],
    "shop": ["shelf", "design", "q", "model", "upload", "view", "basket", "page", "class", "until", "most", "owned"],
    "battles": ["at", "report", "won", "upload"],
    "standings": ["ledger", "end"],
    "organise": ["unit", "pilot"],
}
VARYING = re.compile(r'name="(?:csrfmiddlewaretoken|_nonce)" value="\w+"|<time.*?</time>|/games/[\w-]+/')


def check_every_page(served, game, with_papers, but=(), players=None):
    """The organiser and the players look at their tabs, and those `with_papers` at the replay and spreadsheets."""
    game_id = host(served, game)
    for seat in sorted({*(players or game.seats), *with_papers, ORGANISER}):
        pages = crawl(served, game_id, seat, but if seat in with_papers else PAPERS)
        assert {"map", "forces", "battles", "standings", "log"} <= set(pages)
        for address, page in pages.items():
            assert not RAW_VALUE.findall(words_on(page)), (seat, address)


@pytest.mark.parametrize(("seed", "players", "dice"), [(1, 2, "server"), (2, 3, "typed"), (3, 4, "server")])
def test_pages_render_throughout_a_random_game(served, seed, players, dice):
    chaos, seen = Chaos(seed, players, dice=dice), set()
    readers = cycle((*chaos.game.seats, ORGANISER))
    for _ in range(300):
        view = chaos.game.view()
        stages = {battle["stage"] for battle in view["battles"].values()}
        moments = {view["phase"], *stages, bool(view["result"]), "roll" if view["roll"] else ""}
        if moments - seen:
            seen |= moments
            waiting = chaos.game.waiting
            one_of_each = waiting[:1] + [seat for seat in chaos.game.seats if seat not in waiting][:1]
            check_every_page(served, chaos.game, [next(readers)], but=UNCHANGING, players=one_of_each)
        chaos.play(1)
    check_every_page(served, chaos.game, ["P0", ORGANISER])


@pytest.mark.parametrize("alliances", [[], [("Red", "Blue"), ("Red", "Gold")]])
def test_pages_render_while_six_players_sort_out_their_sides(served, alliances):
    check_every_page(served, melee(6, *alliances).game, ["Red"], but=UNCHANGING)


def test_pages_render_after_resignations_and_the_end(served):
    club = skirmish("is", "clan", "wob", defenders=2, attackers=2)
    club.fight("Red", {"B1": {"damage": "crippled", "pilot": "captured"}, "B2": {"pilot": "escaped"}})
    for seat in ("Gold", "Blue"):
        club.do(seat, "resign")
        check_every_page(served, club.game, [seat, "Red", ORGANISER])
    pages = crawl(served, host(served, club.game), "Red", but=PAPERS)
    assert "The campaign is over." in pages["shop"]
    assert not any("design=" in address for address in pages)


@pytest.mark.parametrize("phase", ["movement", "combat", "allocation"])
def test_junk_in_a_query_is_ignored(served, phase):
    club = skirmish()
    club.start(phase, turn=2)
    game_id = host(served, club.game)
    for seat, missing in (("Red", "organise"), (ORGANISER, "shop")):
        with in_seat(served, game_id, seat) as (browser, home):
            for tab in QUERIES.keys() - {missing}:
                for junk in JUNK:
                    query = dict.fromkeys(QUERIES[tab], junk)
                    for each in (query, query | {"unit": "A1", "ledger": "Red", "player": "Red"}):
                        assert browser.get(home + tab, params=each).status_code == 200, (seat, tab, each)


def with_a_route(to):
    club = campaign("is", "is", movement="queued")
    club.add("Red", "Redfort")
    unit = club.add("Blue", "Nifleheim")
    club.start("movement")
    club.do("Blue", "queue_route", unit=unit, path=[to])
    return club.game


def with_a_hidden_unit(unit):
    club = skirmish(defenders=2)
    club.do("Blue", "hide_units", node="Nifleheim", units={unit: "in the woods"})
    return club.game


@pytest.mark.parametrize(("scene", "secrets"), [(with_a_route, ["Ford", "Pass"]), (with_a_hidden_unit, ["B1", "B2"])])
def test_only_its_owner_can_tell_one_secret_from_another(served, scene, secrets):
    games = [host(served, scene(secret)) for secret in secrets]
    for seat in ("Red", "Blue", ORGANISER):
        first, second = ([VARYING.sub("", page) for page in crawl(served, each, seat).values()] for each in games)
        assert (first == second) == (seat != "Blue"), seat


def test_the_shop_says_once_what_bars_every_purchase(served):
    club = muster()
    club.give(None, "Redfort")
    assert words_on(crawl(served, host(served, club.game), "Red", but=PAPERS)["shop"]).count("Without a base") == 1


def test_a_house_rule_for_mixed_alliances_reaches_the_diplomacy_page(served):
    players = [{"name": "Red", "faction": "clan"}, {"name": "Blue", "faction": "is"}]
    tables = {"first_alliance_turn": 0, "initiative": {"mixed_alliance": -5}}
    game = wartable.new("nachtfalke", {"players": players, "tables": tables}, seed=1)
    with in_seat(served, host(served, game), "Red") as (browser, home):
        assert "−5 initiative" in browser.get(home + "diplomacy").text


def test_a_spare_pilot_is_offered_even_where_a_house_rule_makes_recruits_too_dear(served):
    club = campaign(wp=10, tables={"ratings": {"ultra_green": {"wp": 25}}})
    unit = club.add("Red", "Redfort", pilot="Uma")
    club.do("Red", "dismount", unit=unit)

    page = crawl(served, host(served, club.game), "Red", PAPERS)["forces"]

    assert "Put Uma in" in page
    assert "recruit" not in words_on(page)
