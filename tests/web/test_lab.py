import csv
import os
import re
import sys
from contextlib import closing

import pytest
from distributed import LocalCluster

from tests.installed import needs
from tests.referee.playing import AWKWARD
from tests.web.browsing import words
from wartable.engine.attacks import ATTACK_ROLL
from wartable.engine.refusals import WartableError
from wartable.lab.plan import Request
from wartable.lab.study import Study
from wartable.referee.referee import Referee
from wartable.registry import rule_set
from wartable.web.lab import job_process
from wartable.web.lab.report import Report
from wartable.web.lab.runs import ENOUGH, Run

pytestmark = needs("mechops")

RUN = {"setup": "demo", "change": "", "bot": "random", "against": "random", "games": "4", "seed": "0"}


@pytest.fixture
def host(browse, served):
    return browse(served.host_path, "/lab/mechops")


def test_only_the_host_may_use_the_lab(browse):
    guest = browse()
    paths = ("/lab/", "/lab/mechops", "/lab/runs/1/", "/lab/runs/1/report.html", "/lab/runs/1/games/0/0/")
    assert {guest.get(path).status_code for path in paths} == {401}


@pytest.mark.parametrize(
    ("fields", "complaint"),
    [
        ({"bot": "os:getcwd"}, "Choose the bots from the list"),
        ({"games": "0"}, "must be at least 1"),
        ({"change": "scene", "value": "x.toml"}, "Choose the change from the list"),
        ({"change": "options.round_limit"}, "Give a value to try for Round limit"),
        ({"change": "options.round_limit", "value": "0"}, "at least 1"),
        ({"change": "tables.actions", "value": "1.5"}, "“Actions in a round: 1.5” can&#x27;t be played: expected a"),
        ({"change": "tables.actions", "value": "2"}, "Actions in a round is 2 already"),
        ({"change": "options.round_limit", "value": "1", "last": "900"}, "2 to 50 values"),
        ({"scheduler": "my cluster"}, "Give one such as tcp://"),
        ({"files": {"file": ("bad.toml", b"sides = 3")}}, "expected a list"),
    ],
)
def test_a_bad_form_starts_nothing(host, served, fields, complaint):
    page = host.send_form("/lab/mechops", **RUN | fields)
    assert (page.status_code, complaint in page.text) == (422, True)
    assert served.server.site.lab_jobs.runs() == []


def test_a_scheduler_needs_dask(host, monkeypatch):
    monkeypatch.setattr("wartable.web.lab.jobs.JobProcess", pytest.fail)
    monkeypatch.setitem(sys.modules, "distributed", None)
    assert "pip install distributed" in host.send_form("/lab/mechops", **RUN, scheduler="127.0.0.1:1").text


def test_a_run_plays_on_the_cluster_that_the_form_names(host, served, monkeypatch):
    monkeypatch.setattr("wartable.web.lab.jobs.JobProcess", lambda folder: None)
    monkeypatch.setattr("wartable.lab.workers.CONNECT_SECONDS", 1)
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "processes": False}
    with LocalCluster(n_workers=1, threads_per_worker=1, **local) as cluster:
        host.send_form("/lab/mechops", **RUN | {"seed": "2"}, scheduler=cluster.scheduler_address)
        run = served.server.site.lab_jobs.run(1)
        job_process.play(run, Study(run.brief.request.plan()))
        assert cluster.scheduler.n_tasks

    numbers = {row["seed"]: row["game"] for row in csv.DictReader(run.read("games.csv").splitlines())}
    assert numbers == {"2000000000": "1", "2000000001": "2", "2000000002": "3", "2000000003": "4"}
    number, seed = re.search(r"Game (\d) \(seed (\d+)\)", host.get(run.url).text).groups()
    assert numbers[seed] == number
    assert "number from 1 to 4." in host.get(f"{run.url}?game=5").text
    with pytest.raises(WartableError, match=r"can't be reached.*Give the address"):
        job_process.play(run, Study(run.brief.request.plan()))


@needs("operators")
def test_a_report_and_its_replays_cite_the_figures_that_were_played(host, served, browse, monkeypatch):
    monkeypatch.setattr("wartable.web.lab.jobs.JobProcess", lambda folder: None)
    with served.data_folder.shelf.changing("operators-house-rules") as sets:
        sets["Sticky"] = {"name": "Sticky", "figures": {"leaving_melee": 7}}
    host.send_form("/lab/operators", **RUN | {"change": "house:Sticky", "games": "1", "bot": "normal"})
    run = served.server.site.lab_jobs.run(1)
    job_process.play(run, study := Study(run.brief.request.plan()))
    usual = rule_set("operators").house_tables.usual["leaving_melee"]
    melee = re.findall(r"Melee \((.*?)\)\.</strong>.*?takes (\d+) MP", host.get(run.url).text)
    assert melee == [(run.brief.labels[0], str(usual)), ("VOR Operators demo [Sticky]", "7")]

    job_process.record(run, study, 1, 0)
    with closing(Referee.open(run.game_file(1, 0))) as game:
        attacks = [seq for seq, _ in game.journal.on_topic(ATTACK_ROLL)]
    pages = (host.get(f"{run.url}games/1/0/?step={step}").text for step in attacks)
    cited = next(link for page in pages for link in re.findall(r'href="(/rules/operators[^"#]*)', page))
    assert f"takes 7 (usually {usual}) MP" in words(host.get(cited).text)
    assert browse().get(cited).status_code == 401
    others = (cited.replace("operators", "mechops"), f"{cited}1", f"{cited}/..")
    assert {host.get(path).status_code for path in others} == {404}


def test_a_search_keeps_the_chosen_change_in_sight(host):
    page = host.get("/lab/mechops?change=options.round_limit&find=xyzzy").text
    assert "Nothing fits." in page
    assert re.search(r'value="options.round_limit" checked', page)


def test_an_uploaded_setup_is_on_offer_with_its_values(host):
    sides = "".join(f"[[sides]]\nseats = ['{seat}']\nunits = [{{card = 'Light scout'}}]\n" for seat in (AWKWARD, "Bo"))
    page = host.send_form("/lab/mechops", files={"file": ("duel.toml", sides.encode())}).text
    assert '<option value="duel.toml" selected>' in page
    page = host.get("/lab/mechops?setup=duel.toml&find=GUNNERY+unit+1").text
    assert (page.count('type="radio"'), "2 found." in page) == (3, True)
    assert "Unit 1&#x27;s gunnery (" in page
    assert "&lt;李&gt;): 4" in page


@pytest.mark.skipif(sys.platform == "win32", reason="asks for a Unix priority")
def test_a_run_has_the_lowest_priority_and_can_be_cancelled_and_deleted(host, served):
    run = host.send_form("/lab/mechops", **RUN | {"games": "1000000"}).url.path
    process = served.server.site.lab_jobs._processes["playing"]._process
    assert os.getpriority(os.PRIO_PROCESS, process.pid) == 19
    assert "busy with another run" in host.send_form("/lab/mechops", **RUN).text
    assert "was stopped" in host.send_form(run, cancel="").text
    assert process.poll() is not None
    assert host.get(f"{run}report.html").status_code == 404
    host.send_form(run, delete="")
    assert host.get(run).status_code == 404


def test_a_run_that_is_stopped_early_reports_on_the_games_so_far(tmp_path):
    run = Run(tmp_path)
    request = Request("mechops", rule_set("mechops").shipped_setup("demo"), games=1000, bots="random")
    run.write(ENOUGH, b"")
    study = Study(request.plan()).run(until=lambda: run.is_stopping)
    assert "1 game, played by the random bot" in Report(study).body(run.url)


def test_a_stopped_runs_page_says_so_and_its_replays_name_the_setup_that_was_changed(host, served, monkeypatch):
    monkeypatch.setattr("wartable.web.lab.jobs.NICENESS", 0)
    host.send_form("/lab/mechops", **RUN | {"games": "1000000", "change": "options.round_limit", "value": "1"})
    (run,) = served.server.site.lab_jobs.runs()
    run.write(ENOUGH, b"")
    served.server.site.lab_jobs._processes["playing"]._process.wait(timeout=90)

    assert f"stopped after {run.played} of 1000000 games, and reports on those" in words(host.get(run.url).text)
    name = "Game 1 (seed 0) · Mech Operations demo [Round limit: 1]"
    assert name in words(host.get(f"{run.url}games/1/0/").text)
    assert Study(run.brief.request.plan()).recorded(1, 0).journal.header.name == name


def test_a_run_ends_when_the_server_lets_go_of_it(host, served, monkeypatch):
    monkeypatch.setattr("wartable.web.lab.jobs.NICENESS", 0)  # or it would wait for all the other tests
    host.send_form("/lab/mechops", **RUN | {"games": "1000000"})
    process = served.server.site.lab_jobs._processes["playing"]._process
    process.stdin.close()  # as the system does when a server dies
    process.stdin = None
    assert process.wait(timeout=90) == 1
