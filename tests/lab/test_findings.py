"""What the lab finds in a game whose true odds are known."""

import csv
import io
import re
import tracemalloc

import pytest

from tests.referee.playing import AWKWARD
from wartable import simulate


def covers(estimate, truth):
    return estimate["low"] <= truth <= estimate["high"]


def players(*names):
    return {"players": [{"name": name} for name in names]}


def test_the_first_to_throw_wins_two_games_in_three():
    found = simulate("darts", games=600)
    assert covers(found["win_rate_by_seat"]["Ann"], 2 / 3)
    assert found["first_player_wins"] == found["win_rate_by_seat"]["Ann"]
    assert covers(found["length"], 4 / 3)
    assert found["orders"] == pytest.approx(2 * 600, rel=0.1)
    assert found["verdict"][0].startswith("Ann is favoured")
    assert found["verdict"][1].startswith("Moving first helps")
    assert found["verdict"][-1] == "These results rest on stand-ins: An invented board."


def test_of_seats_that_are_all_waited_for_none_goes_first():
    found = simulate("darts", games=1500, changes={"at_once": True})
    assert covers(found["win_rate_by_seat"]["Ann"], 1 / 2)
    assert found["verdict"][0].startswith("It is fair")


def test_a_few_games_prove_nothing():
    assert simulate("darts", games=3)["verdict"][0].startswith("These are too few games")


def test_bots_take_every_seat_in_turn():
    """Ann always wins, with her first throw."""
    one, two, three = ({"wide": False, "type": "throw"} for _ in range(3))
    bots = [lambda view, choices: one, lambda view, choices: two, lambda view, choices: three]
    found = simulate("darts", players("Ann", "Bob", "Cy", "Di"), games=9, bots=bots, changes={"players.Ann.needs": 1})
    assert found["wins_by_seat"] == {"Ann": 9, "Bob": 0, "Cy": 0, "Di": 0}
    assert list(found["wins_by_bot"].values()) == [3, 3, 3]


def test_the_better_bot_is_named():
    found = simulate("darts", games=60, bots=["random", "heuristic"], changes={"goal": 6})
    assert found["verdict"][0].startswith("The heuristic bot is the strongest")


def test_curves_and_the_early_leader_follow_the_game():
    """Ann never misses, and Bob never hits."""
    found = simulate("darts", games=5, changes={"goal": 3, "players.1.needs": 1, "players.bob.needs": 7})
    assert found["curves"] == {"Hits": {"Ann": [0, 1, 2, 3], "Bob": [0, 0, 0, 0]}}
    assert found["figures"]["Hits"]["Ann"] == {"value": 3, "low": 3, "high": 3, "games": 5}
    assert found["early_leader_wins"]["value"] == 1


def test_a_game_that_is_over_keeps_its_last_amounts_in_a_curve():
    hits = simulate("darts", games=50)["curves"]["Hits"]
    assert hits["Ann"][-1] + hits["Bob"][-1] == pytest.approx(1)


def test_draws_are_counted():
    found = simulate("darts", games=400, changes={"round_limit": 1})
    assert found["draws"] == pytest.approx(100, abs=26)
    assert found["draws"] + sum(found["wins_by_seat"].values()) == 400


def test_failed_and_unfinished_games_are_kept_and_can_be_played_again():
    found = simulate("darts", games=60, seed=3, changes={"breaks_on": 1}, limit=2)
    troubles = {each["end"]: each for each in found["troubles"]}
    assert troubles["failed"]["cause"] == "ZeroDivisionError: the board falls down (__init__.py, in carry_out)"
    assert [len(troubles[end]["seeds"]) for end in ("failed", "unfinished")] == [found["failed"], found["unfinished"]]
    assert found["failed"] + found["unfinished"] + found["wins_by_bot"]["heuristic"] == 60
    unfinished, failed = (found.replay(troubles[end]["seeds"][0]) for end in ("unfinished", "failed"))
    assert (unfinished.seq, unfinished.result) == (2, None)
    with pytest.raises(ZeroDivisionError):
        failed.submit(failed.waiting[0], {"type": "throw"})
    assert all(str(seed) in found.html() for seed in troubles["failed"]["seeds"][-2:])


def test_a_run_in_which_no_game_ends_still_has_a_report():
    found = simulate("darts", games=2, sweep=("goal", [8, 9]), limit=3)
    assert found["typical"] is None
    assert "4 games didn&#x27;t end within 3 orders" in found.html()


def test_a_comparison_is_paired_by_seed():
    """If Ann needs a 3, she wins 2/3 / (1 - 1/3 * 1/2) = 4/5 of the games, not 2/3."""
    found = simulate("darts", games=600, compare={"players.Ann.needs": 3})
    before, after = found["variants"]
    change = after["change"]["win_rate_by_seat"]["Ann"]
    assert covers(change, 4 / 5 - 2 / 3)
    assert change["value"] == pytest.approx((after["wins_by_seat"]["Ann"] - before["wins_by_seat"]["Ann"]) / 600)
    assert change["high"] - change["low"] < 0.07  # unpaired, it would be 0.1
    assert "Ann wins more often" in found["verdict"][0]


def test_a_change_that_never_comes_into_play_is_called_that():
    assert "Every game came out the same" in simulate("darts", games=20, compare={"round_limit": 99})["verdict"][0]


def test_a_sweep_finds_the_even_match():
    """Ann wins 2/3, 1/2 and 2/7 of the games."""
    found = simulate("darts", games=300, sweep=("players.Ann.needs", range(4, 7)))
    assert [
        covers(each["win_rate_by_seat"]["Ann"], odds)
        for each, odds in zip(found["variants"], (2 / 3, 1 / 2, 2 / 7), strict=True)
    ] == [True] * 3
    assert found["verdict"][1] == "The seats come closest to equal at 5."


def test_the_report_stands_alone_and_names_stay_text():
    setup = players(AWKWARD, "=1+1", "<script>alert(1)</script>") | {"name": "</title><b>"}
    found = simulate("darts", setup, games=30, changes={"goal": 3}, compare={"players.*.needs": 5})
    page = found.html()
    assert not re.search(r"<script|<b>|<李|<link|src=|href=|url\(|@import", page)
    assert all(text in page for text in ("<svg", "Gùn&quot; &amp; &lt;李&gt;", "Nobody has measured", "=1+1 throws"))
    rows = [row for row in csv.DictReader(io.StringIO(found.csv())) if row["measure"] == "Wins by seat"]
    assert [row["of"] for row in rows[:2]] == [AWKWARD, "'=1+1"]
    assert float(rows[0]["value"]) == pytest.approx(found["wins_by_seat"][AWKWARD] / 30, abs=1e-6)


def test_memory_does_not_grow_with_the_number_of_games():
    held = {}
    tracemalloc.start()
    try:
        simulate(
            "darts",
            games=600,
            progress=lambda done: done % 200 or held.update({done: tracemalloc.get_traced_memory()[0]}),
        )
    finally:
        tracemalloc.stop()
    assert held[600] - held[200] < 400 * 8


def test_a_seat_is_favoured_only_after_allowing_for_the_setups_that_were_looked_at():
    """Four wins in four stand out among one setup's results, but not among two."""
    sure = {"players": [{"name": "Ann", "needs": 1}, {"name": "Bob"}]}
    assert simulate("darts", sure, games=4)["verdict"][0].startswith("Ann is favoured")
    assert "Ann may be favoured" in simulate("darts", sure, games=4, compare={"round_limit": 9})["verdict"][1]
