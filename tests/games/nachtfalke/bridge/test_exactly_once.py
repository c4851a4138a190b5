"""A fight's report is filed once, whatever happens to the game around it."""

import json
import subprocess
import sys

import pytest

import wartable
from tests.games.nachtfalke.bridge.helpers import (
    NODE,
    act,
    begin,
    confirm,
    fight,
    filed,
    name_of,
    settle_initiative,
    turn_of,
)
from tests.games.nachtfalke.helpers import ORGANISER, skirmish
from wartable.referee.exports import from_export, write_export
from wartable.referee.referee import Referee

CONCEDE = {"type": "in_fight", "node": NODE, "order": {"type": "concede"}}

# Gives an order, and stands still at a moment of it.
SUBMITTER = """
import json, sys
from pathlib import Path
from wartable.referee.referee import Referee

path, order, moment = sys.argv[1:]
referee = Referee.open(Path(path))
append = referee.journal.append

def reach(now):
    if now == moment:
        print(now, flush=True)
        sys.stdin.read()

def watched(row):
    reach("played")
    append(row)
    reach("written")

referee.journal.append = watched
referee.submit("Blue", json.loads(order), key="last")
reach("committed")
"""


def reports(game):
    lines = [line for line in game.log(None) if line["text"].startswith("From the referee") and not line["undone"]]
    assert len(lines) == game.view()["reports_filed"]
    return len(lines)


def save(club, path):
    club.game._referee.save_as(path).close()


@pytest.mark.parametrize("moment", ["played", "written", "committed"])
def test_a_process_is_killed_around_the_last_order(moment, tmp_path):
    path = tmp_path / "club.wartable"
    save(begin(skirmish()), path)
    command = [sys.executable, "-c", SUBMITTER, path, json.dumps(CONCEDE), moment]
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as process:
        reached = process.stdout.readline().strip()
        process.kill()
    assert reached == moment

    referee = Referee.open(path)
    with wartable.Game(referee) as game:
        referee.verify()
        assert reports(game) == (moment == "committed")
        assert referee.submit("Blue", CONCEDE, key="last") == referee.submit("Blue", CONCEDE, key="last")
        assert reports(game) == 1


def test_undoing_the_last_order_takes_the_report_back():
    club = begin(skirmish())
    before = club.view()
    act(club, "Blue", "concede")

    club.game.undo("Blue")

    assert (club.view(), reports(club.game)) == (before, 0)
    act(club, "Red", "concede")
    assert (filed(club)["winner"], reports(club.game)) == ("Blue", 1)


def test_rewinding_to_before_the_fights_end_and_to_before_its_start():
    club = skirmish()
    on_the_table, start = club.view(), club.game.seq + 1
    fighting, end = begin(club).view(), club.game.seq + 1
    act(club, "Red", "concede")
    confirm(club)

    club.submit(ORGANISER, "rewind", before=end)
    assert (club.view(), reports(club.game)) == (fighting, 0)
    club.submit(ORGANISER, "rewind", before=start)
    assert club.view() == on_the_table

    act(begin(club), "Red", "concede")
    assert reports(club.game) == 1


@pytest.mark.parametrize("way", ["file", "export"])
def test_the_first_and_last_rolls_are_typed_in_after_reopening(way, tmp_path):
    club = skirmish()

    def reopen():
        path, before = tmp_path / str(club.game.seq), club.view()
        with club.game:
            if way == "file":
                save(club, path)
            else:
                write_export(club.game._referee, path)
        club.game = wartable.load(path) if way == "file" else wartable.Game(from_export(path.read_bytes(), "export"))
        assert club.view() == before

    for seat in club.seats:
        club.submit(seat, "agree_to_mechops", node=NODE)
    reopen()
    settle_initiative(club)
    act(club, turn_of(club, "A1"), "attack", 4, target=name_of(club, "B1"))
    if fight(club)["hit"]:
        act(club, "Red", "deal")
    reopen()
    assert reports(club.game) == 0
    club.roll(3)
    reopen()
    confirm(club)

    with club.game:
        assert (reports(club.game), club.owner(NODE)) == (1, "Red")
        assert [pilot["wounds"] for pilot in club.view()["players"]["Blue"]["spares"]] == [1]
