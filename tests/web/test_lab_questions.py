"""The forms for a pricing and a tournament."""

import pytest

from tests.installed import needs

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
