"""A group's own figures: on the shelf, in a new game, in the reference and the calculators, and in the lab."""

import re

import pytest
from django.http import QueryDict

from tests.installed import needs
from tests.web.browsing import in_seat, upload, words
from wartable.registry import rule_set
from wartable.web.lab.form import LabForm

pytestmark = needs("nachtfalke")

KIND = "nachtfalke-house-rules"
EDITOR = f"/shelf/nachtfalke/{KIND}"
NAME = "Lean & <mean>"
FIELDS = {"figure-prices-mech_50-is": "80", "figure-force_limit": "12", "figure-healing": "10"}
SAVED = {"name": NAME, "figures": {"prices.mech_50.is": 80, "force_limit": 12}}
PLAYERS = {"players.0.name": "Red", "players.1.name": "Blue"}


@pytest.fixture
def host(served, browse):
    browser = browse(served.host_path, EDITOR)
    browser.send_form(EDITOR, name=NAME, **FIELDS).raise_for_status()
    return browser


@pytest.fixture
def game_id(served, host):
    host.send_form("/new/nachtfalke", name="Ours", _house_rules=NAME, **PLAYERS).raise_for_status()
    return "ours"


def test_a_set_keeps_only_what_differs(served, host):
    assert served.data_folder.shelf.read(KIND) == {NAME: SAVED}
    assert "50 t 'Mech price, Inner Sphere: 80 (usually 100)" in words(host.get("/shelf/nachtfalke").text)


def test_every_bad_figure_has_its_message_and_nothing_typed_is_lost(served, host):
    bad = {
        "figure-force_limit": "0",
        "figure-healing": "2.5",
        "figure-sides_limit": "x",
        "figure-reloads-missile": "1e999",
    }
    answer = host.send_form(EDITOR, name="Other", **FIELDS | bad)
    errors = dict(re.findall(r'id="figure-([\w-]+)-error">([^<]*)', answer.text))

    assert answer.status_code == 422
    assert errors == {
        "force_limit": "Expected a whole number of at least 1.",
        "healing": "Expected a whole number.",
        "sides_limit": "Expected a number, such as 1500 or 0.5.",
        "reloads-missile": "Expected a number no larger than 100,000.",
    }
    assert all(re.search(f'name="{name}"\\s+value="{value}"', answer.text) for name, value in (FIELDS | bad).items())
    assert list(served.data_folder.shelf.read(KIND)) == [NAME]


@pytest.mark.parametrize("suffix", ["csv", "xlsx"])
def test_a_set_goes_out_and_comes_back_as_a_spreadsheet(served, host, suffix):
    file = host.get(f"{EDITOR}/file.{suffix}", params={"name": NAME}).content
    template = host.get(f"{EDITOR}/file.{suffix}").content
    host.send_form(EDITOR + "?name=Lean+%26+%3Cmean%3E", name=NAME, **{"figure-healing": "1"})
    for content in file, template:
        host.send_form(str(upload(host, f"{EDITOR}/upload", content, f"ours.{suffix}").url)).raise_for_status()

    assert served.data_folder.shelf.read(KIND) == {
        NAME: SAVED,
        "Our house rules": {"name": "Our house rules", "figures": {}},
    }


def test_a_spreadsheets_faults_name_their_rows(host):
    rows = "Set,Figure,Value\nOurs,Most unit in a force,3\n,Wounds that kill a pilot,0\n"
    rows += ",healing,1\n,WP to heal a wound,2\nAgreed in May\n"
    said = words(upload(host, f"{EDITOR}/upload", rows.encode()).text)

    assert "row 2: This game has no figure 'Most unit in a force'. Did you mean Most units in a force?" in said
    assert "row 3: Wounds that kill a pilot: expected a whole number of at least 1." in said
    assert "row 5: WP to heal a wound is given twice, as 1 and as 2." in said
    assert "row 6: the house rule set needs a row with a Figure." in said


def test_a_game_keeps_its_figures_and_every_link_leads_to_them(served, host, game_id):
    host.send_form(EDITOR + "?name=Lean+%26+%3Cmean%3E", name=NAME, **{"figure-force_limit": "5"})

    with in_seat(served, game_id, "Red") as (red, home):
        log = red.get(f"{home}log").text
        rules = red.get("/rules/nachtfalke?in-game=ours").text
        price = red.get("/calc/nachtfalke/price?in-game=ours&kind=mech&tons=50").text
        papers = [red.get(path).text for path in (f"{home}print/reference", "/rules/nachtfalke/print?in-game=ours")]

    assert "Most units in a force: 12 (usually 24)" in words(log)
    assert "No player may have more than 12 (usually 24) units" in words(rules)
    assert "'Mech, 50 t 80 (usually 100) 110" in words(rules)
    assert "By the group's own figures WP 80" in words(price)
    assert all('At most <mark class="house">12</mark>' in paper for paper in papers)
    for page in log, rules, price, papers[1]:
        links = re.findall(r'href="(/(?:rules|calc)/nachtfalke[^"]*)"', page)
        assert links and all("?in-game=ours" in link or link.endswith("?usual") for link in links)


def test_only_those_who_may_see_a_game_or_the_shelf_see_its_figures(served, host, game_id, browse):
    stranger = browse(served.join_path(served.start("nachtfalke")[0], "Red"))
    spectator = browse(served.join_path(game_id))

    for path in "/rules/nachtfalke", "/rules/nachtfalke/print", "/calc/nachtfalke":
        assert stranger.get(path, params={"in-game": game_id}).status_code == 401
        assert spectator.get(path, params={"house-rules": NAME}).status_code == 401
        assert "12 (usually 24)" in words(spectator.get(path, params={"in-game": game_id}).text)
        assert "12 (usually 24)" in words(host.get(path, params={"house-rules": NAME}).text)
        assert "(usually" not in stranger.get(path).text


def test_a_set_that_has_gone_starts_no_game(host):
    answer = host.send_form("/new/nachtfalke", _house_rules="Gone", **PLAYERS)

    assert answer.status_code == 422
    assert "The shelf has no house rule set 'Gone'." in words(answer.text)


def test_the_lab_compares_a_set_with_the_usual_figures(served, host):
    link = re.search(r'href="(/lab/[^"]+)"', host.get(EDITOR, params={"name": NAME}).text)[1]
    change = re.search(r'name="change" value="([^"]+)"', host.get(link).text)[1]
    sent = QueryDict(mutable=True)
    sent.update({"change": f"house:{NAME}", "bot": "random", "against": "random", "games": "2"})
    usual, own = LabForm(rule_set("nachtfalke"), served.data_folder.shelf, sent).brief().request.plan().variants

    assert words(change) == f"house:{NAME}"
    assert not usual.setup.get("tables")
    assert own.label == f"Nachtfalke demo [{NAME}]"
    assert own.setup["tables"] == {"prices": {"mech_50": {"is": 80}}, "force_limit": 12}


@pytest.mark.parametrize(
    ("game", "field", "prose"),
    [
        pytest.param("silentdeath", "percent-sweep", "3% (usually 50%) for Sweep", marks=needs("silentdeath")),
        pytest.param("operators", "leader_reach", "within 3 (usually 6) inches", marks=needs("operators")),
    ],
)
def test_other_games_have_the_same_editor(served, browse, game, field, prose):
    host = browse(served.host_path, f"/new/{game}")
    host.send_form(f"/shelf/{game}/{game}-house-rules", name="Ours", **{f"figure-{field}": "3"}).raise_for_status()

    assert prose in words(host.get(f"/rules/{game}?house-rules=Ours").text)
    assert '<mark class="house">3' in host.get(f"/rules/{game}/print?house-rules=Ours").text


def test_a_huge_figure_is_told_its_own_limit(served, browse):
    editor = "/shelf/nachtfalke/nachtfalke-house-rules"
    huge = {"name": "Huge", "figure-abilities_limit": "9" * 20}
    told = words(browse(served.host_path, editor).send_form(editor, **huge).text)
    assert re.search(r"Expected a whole number of at most \d\d?\.", told)
