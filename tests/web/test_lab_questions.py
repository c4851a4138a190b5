"""The forms for a pricing and a tournament."""

import re

import pytest

from tests.installed import needs
from tests.serving import until

pytestmark = needs("nachtfalke")

SENT = {"setup": "demo", "thing": "Dodge", "bot": "heuristic", "games": "4", "seed": "0"}


def test_only_the_host_may_ask(browse):
    assert {browse().get(f"/lab/nachtfalke/{page}").status_code for page in ("worth", "tournament")} == {401}


@pytest.mark.parametrize(
    ("page", "fields", "complaint"),
    [
        ("worth", {"thing": ""}, "Choose what to price"),
        ("worth", {"bot": "os:getcwd"}, "These battles are played by"),
        ("worth", {"games": "many"}, "must be a whole number"),
        ("worth", {"house-rules": "Gone"}, "no longer on the shelf"),
        ("tournament", {"bots": "os:getcwd"}, "Choose the bots from the list"),
        ("tournament", {"bots": "random"}, "two different bots"),
    ],
)
def test_a_bad_form_starts_nothing(browse, served, page, fields, complaint):
    path = f"/lab/nachtfalke/{page}"
    answer = browse(served.host_path, path).send_form(path, **SENT | fields)
    assert (answer.status_code, complaint in answer.text) == (422, True)
    assert served.server.site.lab_jobs.runs() == []


def test_a_game_without_prices_offers_only_a_tournament(browse, served):
    host = browse(served.host_path)
    assert "What is it worth?" not in host.get("/lab/mechops").text
    assert [host.get(f"/lab/mechops/{page}").status_code for page in ("worth", "tournament")] == [404, 200]


def test_house_rules_from_the_shelf_set_the_prices(browse, served):
    with served.server.site.data_folder.shelf.changing("nachtfalke-house-rules") as sets:
        sets["Cheap"] = {"name": "Cheap", "figures": {"abilities.dodge.wp": 7}}
    host = browse(served.host_path)
    assert "Dodge: 20 WP" in host.get("/lab/nachtfalke/worth").text
    assert "Dodge: 7 WP" in host.get("/lab/nachtfalke/worth?house-rules=Cheap").text


def finished(browse, served, monkeypatch, page, **fields):
    monkeypatch.setattr("wartable.web.lab.jobs.NICENESS", 0)
    host = browse(served.host_path, path := f"/lab/nachtfalke/{page}")
    host.send_form(path, **SENT | fields)
    [run] = served.server.site.lab_jobs.runs()
    until(lambda: run.is_done)
    return host, run


def test_only_games_that_were_played_are_offered_for_replay(browse, served, monkeypatch):
    """The price points to 175 and 350 WP, and the first games to a step less."""
    host, run = finished(browse, served, monkeypatch, "worth", thing="Weapon Specialist", games="20")
    assert re.findall(r"<option[^>]*>\s*Weapon Specialist (.*)", host.get(run.url).text) == [
        "for Red (10 games)",
        "for Blue (10 games)",
        "for Red, 175 WP for Blue (10 games)",
        "for Blue, 175 WP for Red (10 games)",
        "for Red, 350 WP for Blue (8 games)",
        "for Blue, 350 WP for Red (8 games)",
    ]
    page = host.get(f"{run.url}?variant={run.series[-1].place}&game=9").text
    assert "number from 1 to 8." in page
    assert re.search(r"selected[^>]*>\s*Weapon Specialist for Blue, 350 WP", page)
    assert host.get(f"{run.url}?variant=2&game=1").status_code == 404


def test_a_pricing_names_its_house_rules_and_leads_back_to_its_form(browse, served, monkeypatch):
    with served.server.site.data_folder.shelf.changing("nachtfalke-house-rules") as sets:
        sets["Cheap"] = {"name": "Cheap", "figures": {"abilities.dodge.wp": 7}}
    host, run = finished(browse, served, monkeypatch, "worth", **{"house-rules": "Cheap", "bot": "normal"})
    assert 'href="/lab/nachtfalke/worth"' in host.get(run.url).text
    assert "Nachtfalke demo [Cheap] · 4 games · normal" in host.get("/lab/nachtfalke").text
