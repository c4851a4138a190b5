"""What is it worth? In the toy game, Boots truly are worth 10, Gloves 6, a Hat 0, Soap -5 and a Winch 200."""

import multiprocessing
from pathlib import Path
from random import Random
from statistics import fmean

import pytest
from distributed import LocalCluster

import wartable
from tests.installed import needs
from wartable.bots.price_list import Thing
from wartable.lab.appraisal import Appraisal
from wartable.lab.pricing import PricingRequest
from wartable.lab.questions import RunOptions
from wartable.lab.skirmishes import Skirmish, bought, price_list
from wartable.lab.worth import Margins, Worth
from wartable.registry import game_ids, playbook, rule_set


def worth(things, **how):
    return wartable.worth("tug", things, **{"bot": "random", "games": 320} | how)


def test_true_prices_are_found_though_one_seat_is_favoured():
    found = {each["name"]: each for each in worth(["kit", "Adult"], within=0)["things"]}
    truths = {
        "Boots": (10, "overpriced"),
        "Gloves": (6, "underpriced"),
        "Hat": (0, "no effect"),
        "Soap": (-5, "overpriced"),
        "Adult": (40, "price fits"),
    }
    for name, (truth, finding) in truths.items():
        assert found[name]["low"] < truth < found[name]["high"] < found[name]["low"] + 4 + abs(truth) / 4
        assert found[name]["finding"] == finding


def test_a_worth_beyond_the_budgets_gets_no_figure():
    """The largest budget is one and a half times a force of 120 points, and four people have a Winch."""
    found = worth("Winch")
    assert [found["things"][0][key] for key in ("value", "low", "high", "games")] == [None, 45, None, 80]
    assert found["verdict"][0].startswith("Winch is worth 45 points or more, and the lab found no upper limit.")
    assert "M-6 4 0 9l-6 5" in found.html()  # an arrowhead


def test_too_few_games_tell_nothing():
    assert worth("Boots", games=2)["verdict"] == ["2 games are too few to price Boots.", "To tell, play more games."]


def test_a_small_effect_has_no_measurable_worth():
    [said] = worth("Charm")["verdict"]
    assert said.startswith("Charm has no measurable worth: ")
    assert said.endswith("It costs 20 points, so it is overpriced.")


@pytest.mark.parametrize(("price", "judged"), [(-30, "too little"), (-90, "too much")])
def test_a_price_below_nothing_is_a_saving(price, judged):
    green = Appraisal(Thing("Green", "Ratings", price, None), "WP", [-175, 0, 175])
    green.worth = Worth(-51, -65, -40)
    green.margins.against[0].append(-0.2)
    assert green.sentence() == (
        f"Green does harm: it is worth about -51 WP (probably -65 to -40). It saves {-price} WP, which is {judged}."
    )


def test_an_interval_that_holds_both_nothing_and_the_price_is_no_finding():
    assert worth("Soap", games=12)["verdict"][0].endswith("and 12 games can't tell if that is right.")


def test_each_thing_stops_when_it_is_sure_however_the_work_is_shared(tmp_path, monkeypatch):
    alone = worth(["Boots", "Soap"])
    assert [each["games"] for each in alone["things"]] == [80, 320]
    (installed := tmp_path / "tug-1.dist-info").mkdir()  # for processes that start afresh
    (installed / "METADATA").write_text("Name: tug")
    (installed / "entry_points.txt").write_text("[wartable.rulesets]\ntug = tests.lab.tug:PLUGIN")
    monkeypatch.syspath_prepend(tmp_path)
    spawn = multiprocessing.get_context("spawn")
    with monkeypatch.context() as patched:
        patched.setattr(multiprocessing, "get_context", lambda method=None: spawn)
        assert worth(["Boots", "Soap"], jobs=2) == alone
    local = {"host": "127.0.0.1", "protocol": "tcp", "dashboard_address": "127.0.0.1:0", "processes": False}
    with LocalCluster(n_workers=2, threads_per_worker=1, **local) as cluster:
        assert worth(["Boots", "Soap"], scheduler=cluster.scheduler_address) == alone


def test_an_early_look_has_a_wider_interval():
    early, planned = worth("Boots")["things"][0], worth("Boots", games=80)["things"][0]
    assert (early["games"], early["value"]) == (planned["games"], planned["value"])
    assert early["low"] < planned["low"] < planned["high"] < early["high"]


def test_a_run_that_is_stopped_reports_on_the_games_so_far():
    pricing = PricingRequest("tug", {}, ["Boots"], bot="random", within=0).question()
    pricing.answer(RunOptions(until=lambda: pricing.played == 30))
    assert pricing.summary()["things"] == worth("Boots", games=30)["things"] != []


def test_failed_battles_are_named_and_left_out():
    found = worth("Boots", games=60, changes={"breaks_on": 6})
    assert 0 < found["things"][0]["games"] < 60
    assert "failed, and those seeds count for nothing. ZeroDivisionError: the rope breaks" in found["verdict"][-1]


def test_a_failed_battle_can_be_opened_by_its_matchup_and_seed(run):
    asked = ("worth", "tug", "Boots", "--bot", "random", "--games", 20, "--set", "breaks_on=6")
    troubles = run.json(*asked)["troubles"]
    name = "Boots for Blue, 30 points for Red"
    assert [each["matchup"] for each in troubles[:2]] == ["Boots for Red, 30 points for Blue", name]
    seeds = troubles[1]["seeds"]
    assert f"Seeds of {name}: {seeds[0]}, " in run(*asked)
    for seed in range(10):
        said = run(*asked, "--matchup", name.lower(), "--replay", seed, "--save", f"{seed}.wartable")
        assert f"Game {seed + 1} (seed {seed}) · {name} · " in said
        with wartable.load(f"{seed}.wartable") as game:
            assert (game.result is None) == (seed in seeds)


def test_on_a_straight_line_the_interval_is_fiellers():
    """A margin of 0.3 that falls by 0.6 in 101 seeds: sums of squared deviations 3 + 1 unseen and 9, no covariance."""
    margins = Margins([-100, 0, 100], guess=50)
    for one, other in [(0, 0), *[(1, 1), (1, -1), (-1, 1), (-1, -1)] * 25]:
        margins.against[0].append(margin := 0.3 + one * 0.03**0.5)
        margins.against[100].append(margin - 0.6 + other * 0.3)
    q = 1.984**2 / 100 / 101  # Student's t at 100 degrees of freedom
    a, b, c = 0.36 - 9 * q, 0.18, 0.09 - 4 * q
    low, high = (100 * (b + sign * (b * b - a * c) ** 0.5) / a for sign in (-1, 1))
    found = margins.worth(0.05)
    assert (found.value, found.low, found.high) == pytest.approx((50, low, high), abs=0.11)


@pytest.mark.parametrize(("guess", "tried"), [(-999, range(-40, 31, 10)), (25, [20, 30]), (999, [20, 30, 40])])
def test_budgets_are_tried_from_the_price_to_the_two_round_the_even_battle(guess, tried):
    """The margin is far from a straight line, but falls evenly from 0.1 at 20 to -0.3 at 30."""
    margins = Margins(range(-40, 41, 10), guess)
    while budgets := margins.still_to_play(50):
        for budget in budgets:
            margins.against[budget] += [{20: 0.1, 30: -0.3, 40: -0.31}.get(budget, 0.9)] * 50

    assert [budget for budget, played in margins.against.items() if played] == list(tried)
    assert margins.worth(0.05).value == pytest.approx(22.5)


def test_what_a_thing_is_worth_goes_to_the_enemy_and_what_it_lacks_to_its_holder():
    """An Adult costs 40, and the stock's average is 30."""
    played = {name: worth(name, games=40)["matchups"] for name in ("Adult", "Soap")}
    assert "Adult for Red, 60 points for Blue" in played["Adult"]
    assert "Soap and 30 points for Red" in played["Soap"]


@pytest.mark.parametrize("budget", [5, 70])
def test_a_budget_is_spent_exactly_on_average(budget):
    stock, chance = [Thing("", "", price, None) for price in (10, 50)], Random(1)
    spent = fmean(sum(unit.price for unit in bought(stock, budget, chance)) for _ in range(5000))
    assert spent == pytest.approx(budget, abs=0.6)


@pytest.mark.parametrize(
    ("game", "asked", "complaint"),
    [
        ("tug", {"things": "Boot"}, "Did you mean Boots"),
        ("tug", {"things": "Boots,Hat"}, "each name by itself"),
        ("tug", {"things": "Kite string"}, "Kit and People, which `wartable worth tug` lists"),
        ("tug", {"things": []}, "a whole group: Kit or People"),
        ("tug", {"bot": "search"}, "played by .*random"),
        ("tug", {"way": "chess"}, "in one way only"),
        ("tug", {"games": 1}, "at least 2"),
        ("tug", {"within": -1}, "at least 0"),
        ("darts", {}, "Darts has no price list"),
    ],
)
def test_a_bad_question_says_what_to_change(game, asked, complaint):
    with pytest.raises(wartable.WartableError, match=complaint):
        wartable.worth(game, **{"things": "Boots", "bot": "random"} | asked)


@needs("nachtfalke")
def test_the_command_knows_names_as_people_type_them(run):
    assert 'in quotes: "Weapon Specialist"' in run.error("worth", "nachtfalke", "Dodge", "weapon", "specialist")
    assert "Name what to price" in run.error("worth", "nachtfalke", "")
    assert run.json("worth", "nachtfalke", "Dodge", "--way", "MechOps", "--games", 2)["way"] == "mechops"


def test_the_command_lists_prices_and_writes_its_files(run):
    assert {"group": "Kit", "name": "Boots", "price": 20} in run.json("worth", "tug")
    out = run("worth", "tug", "boots", "--bot", "random", "--games", 80, "--report", "r.html", "--csv", "r.csv")
    for text in (out, Path("r.html").read_text(encoding="utf-8")):
        assert "It costs 20 points, so it is overpriced." in text
    assert "Boots,Kit,20," in Path("r.csv").read_text(encoding="utf-8")


@pytest.mark.parametrize("game", [game for game in game_ids() if playbook(game).price_list])
def test_a_games_things_have_names_of_their_own_and_its_battle_is_fought_and_replayed(game):
    prices = price_list(game, playbook(game).unattended(rule_set(game).shipped_setup("demo")), None)
    things = prices.things()
    assert len({thing.name for thing in things}) == len(things)
    skirmish = Skirmish(game, prices, "heuristic", things[0], 0, "Blue")
    battle, replayed = skirmish.play(1), skirmish.recorded("", 1).latest()[1].state
    assert not battle.failure
    assert 0 < abs(battle.margin) <= 1
    assert battle.margin == prices.share_left(replayed, "Blue") - prices.share_left(replayed, "Red")
