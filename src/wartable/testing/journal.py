"""What must hold of the demo when a referee runs it."""

import json
import os
import random
import subprocess
import sys
from collections import Counter
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from wartable.engine.refusals import Refused
from wartable.engine.state import ORGANISER
from wartable.referee.position import position_after
from wartable.referee.referee import Referee
from wartable.testing.plays import MAX_ORDERS, Broken, Play, Plays, pick, require

SEED = 0
ORDERS_ON_DISK = 30
STRAY_MOMENTS = 5  # stages in which other orders are tried while a roll is awaited
UNDOS = 3  # of each type of order

REPLAY = """
import json, sys, wartable
game = wartable.new(sys.argv[1], seed=int(sys.argv[2]))
for seat, order in json.load(sys.stdin):
    game.submit(seat, order)
print(json.dumps([game.view(), [line["text"] for line in game.log()]]))
"""


def _demo(plays: Plays) -> Play:
    return plays.play("demo", SEED)


def _start(plays: Plays, **changes: object) -> Referee[Any]:
    plays.at("demo", SEED)
    return Referee.start(plays.rules, plays.rules.shipped_setup("demo") | changes, SEED)


def _refereed(plays: Plays) -> Referee[Any]:
    """A referee reads the state back from its journal before every order."""
    if not plays.refereed:
        referee = _start(plays)
        for step in _demo(plays).steps:
            plays.at("demo", SEED, step.number)
            referee.submit(step.seat, step.order.as_dict())
        plays.refereed = referee
    plays.at("demo", SEED)
    return plays.refereed


def _state(referee: Referee[Any]) -> Any:
    return position_after(referee.seq, referee.journal, referee.rules).state


def _texts(referee: Referee[Any], seat: str | None) -> list[str]:
    return [line["text"] for line in referee.log(seat)]


def _transcript(referee: Referee[Any]) -> list[object]:
    return [(referee.seat_view(seat).shown(), referee.log(seat)) for seat in (None, ORGANISER, *referee.seats)]


def the_same_seed_gives_the_same_game(plays: Plays) -> None:
    first, global_random = _demo(plays), random.getstate()
    again = plays.play_afresh("demo", SEED)
    plays.at("demo", SEED)
    require(random.getstate() == global_random, "the rules draw on the global `random`, not on the table's dice")
    same_orders = [step.order for step in again.steps] == [step.order for step in first.steps]
    require(same_orders and again.end == first.end, "a second play went differently")


def saving_and_loading_changes_nothing(plays: Plays) -> None:
    referee, never_saved = _refereed(plays), _demo(plays)
    require(_state(referee) == never_saved.end, "the game ends differently if it is saved after each order")
    with TemporaryDirectory() as folder:
        with closing(referee.save_as(Path(folder, "whole.wartable"))) as opened:
            require(opened.verify() == len(never_saved.steps) + 1, "the file has lost or gained rows")
            require(_transcript(opened) == _transcript(referee), "the file reads differently")
        path = Path(folder, "begun.wartable")
        with closing(_start(plays)) as begun:
            begun.save_as(path).close()
        for step in never_saved.steps[:ORDERS_ON_DISK]:
            with closing(Referee.open(path)) as opened:
                require(plays.visit(never_saved, step) == _state(opened), "the file opens with another state")
                opened.submit(step.seat, step.order.as_dict())


def a_finished_game_takes_no_order(plays: Plays) -> None:
    referee = _refereed(plays)
    before = _transcript(referee)
    for step in {step.order.type_name(): step for step in _demo(plays).steps}.values():
        try:
            referee.submit(step.seat, step.order.as_dict())
        except Refused:
            continue
        raise Broken(f"{step.order} was accepted")
    require(_transcript(referee) == before, "a refused order changed the game")


def _try_strays(plays: Plays, typed: Referee[Any], seat: str) -> None:
    """A seat that has to roll is refused every type of order."""
    for order in {step.order.type_name(): step.order for step in _demo(plays).steps}.values():
        try:
            typed.submit(seat, order.as_dict())
        except Refused:
            continue
        raise Broken(f"{order} was accepted in place of a roll")


def typed_dice_give_the_same_game_as_rolled_ones(plays: Plays) -> None:
    rolled, strays_tried = _refereed(plays), Counter[str]()
    with closing(_start(plays, dice="typed")) as typed:
        for entry in (row.entry for row in rolled.journal.rows()):
            plays.at("demo", SEED, entry.seq)
            if entry.seq:
                typed.submit(entry.seat, entry.order)
            for roll in entry.rolls:
                if not (call := typed.seat_view(None).call):
                    raise Broken("fewer rolls are called for")
                if strays_tried[stage := typed.seat_view(None).stage] == 0 and strays_tried.total() < STRAY_MOMENTS:
                    strays_tried[stage] += 1
                    _try_strays(plays, typed, call.seat)
                typed.submit(call.seat, {"type": "roll", "faces": list(roll.faces)})
            require(not typed.seat_view(None).call, "more rolls are called for")
        for seat in (None, *rolled.seats):
            require(typed.seat_view(seat).view() == rolled.seat_view(seat).view() | {"dice": "typed"}, "a view differs")
            require(_texts(typed, seat) == _texts(rolled, seat), "the log differs")


def undo_restores_the_state(plays: Plays) -> None:
    """Dice are fresh after an undo, so this is a play of its own."""
    chance, undone = random.Random(SEED), Counter[str]()
    with closing(_start(plays)) as referee:
        opening = _state(referee)
        for number in range(1, MAX_ORDERS):
            if not (waiting := referee.seat_view(None).waiting):
                break
            plays.at("demo", SEED, number)
            seat = chance.choice(waiting)
            order = pick(referee.seat_view(seat).choices, chance).as_dict()
            if undone[order["type"]] < UNDOS:
                undone[order["type"]] += 1
                before = _state(referee)
                final = referee.journal.entry(referee.submit(seat, order)).final
                referee.submit(ORGANISER if final else seat, {"type": "undo"})
                require(_state(referee) == before, f"undoing {order} left another state")
            referee.submit(seat, order)
        referee.submit(ORGANISER, {"type": "rewind", "before": 3})  # the first order, given again
        require(_state(referee) == opening, "rewinding to the start left another state")


def the_same_seed_gives_the_same_game_in_another_process(plays: Plays) -> None:
    """A set of strings has another order there, which would show."""
    here = _refereed(plays)
    hash_seed = "2" if os.environ.get("PYTHONHASHSEED") == "1" else "1"
    there = subprocess.run(
        [sys.executable, "-c", REPLAY, plays.game, str(SEED)],
        input=json.dumps([(step.seat, step.order.as_dict()) for step in _demo(plays).steps]),
        env=os.environ | {"PYTHONHASHSEED": hash_seed, "PYTHONPATH": os.pathsep.join(sys.path)},
        capture_output=True,
        text=True,
    )
    require(there.returncode == 0, there.stderr)
    same = json.loads(there.stdout) == [here.seat_view(None).view(), _texts(here, None)]
    require(same, "the view or the log differs. Do the rules go through a set?")
