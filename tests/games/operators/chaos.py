"""Random play of odd forces, tables and numbers, mixed with corrections at every moment. For a long run:

python -m tests.games.operators.chaos 2000
"""

import sys
from collections import Counter
from itertools import combinations
from random import Random

from tests.chaos import play_out, set_up
from tests.games.operators.helpers import KNIFE, ORGANISER, RIFLE, blue, piece, red, setup
from wartable import Refused
from wartable.tabletop import bases, terrain
from wartable_games.operators.rules import RULES

ODD_NUMBERS = {
    "extra_turns": [-4, -2],
    "attacker_zone": [2, 16],
    "defender_zone": [2, 20],
    "holding_width": [5, 24],
    "holding_depth": [2, 60],
    "prisoner_mp": [1, 40],
    "pinning_range": [0, 3],
    "capture_point": [2, 6, 26],
    "ransom_zones": [2, 13],
    "zones_apart": [0, 4],
    "leaving_melee": [0, 40],
}


def random_model(side, rng):
    return side(
        rng.choice(["Scout", "Scout 1", "Prisoner", "{x}"]),
        pv=rng.choice([0, 20]),
        mp=rng.choice([1, 7, 8, 40]),
        count=rng.randint(1, 2),
        wounds=rng.randint(1, 2),
        base_mm=rng.choice([10, 25, 25, 50, 120]),
        leader=rng.random() < 0.3,
        weapons=[RIFLE | {"mp": rng.choice([0, 3])}, KNIFE][: rng.randint(1, 2)],
    )


def random_piece(width, height, rng):
    (left, right), (bottom, top) = (sorted(rng.sample(range(side + 1), 2)) for side in (width, height))
    return piece(rng.choice(["blocking", "woods"]), left, bottom, right, min(top, bottom + 3))


def random_setup(seed, rng):
    width, height = rng.choice([(48, 36), (48, 36), (28, 28), (90, 30)])
    pieces = [random_piece(width, height, rng) for _ in range(rng.randint(0, 5))]
    return setup(
        *(random_model(side, rng) for side in (red, blue) for _ in range(rng.randint(1, 3))),
        scenario=("smash_and_grab", "ransom", "confrontation")[seed % 3],
        play=("screen", "screen", "companion")[seed // 3 % 3],
        combat=("quick", "reported")[seed % 2],
        races=rng.sample(["Union", "Growlers", "Guards"], 2),
        numbers={name: rng.choice(values) for name, values in ODD_NUMBERS.items() if rng.random() < 0.2},
    ) | {"attacker": None, "table": {"name": "Odd", "width": width, "height": height, "pieces": pieces}}


def meddling(state, rng):
    """A correction, or a player's order with little regard for the moment."""
    model, other = rng.choices(list(state.figures), k=2)
    near, seat = state.figures[other].base, rng.choice([state.to_play, *state.seats])
    x, y = (each + rng.choice([0, 1, rng.uniform(-6, 6)]) for each in (near.centre if near else (20, 18)))
    place = {"x": x, "y": y} if state.on_screen else {}
    called = place or {"inches": rng.uniform(0, 4), "engages": [other] * rng.randint(0, 2)}
    rescued = [name for name in state.prisoners if rng.random() < 0.2]
    harm = [{"model": name, "wounds": 1} for name in rng.choices(list(state.figures), k=2)]
    volley = rng.choice([{}, {"target": other, "weapon": rng.choice(["Rifle", "Knife"]), "attacks": rng.randint(1, 2)}])
    by, order, fields = rng.choice(
        [
            *[(ORGANISER, "place_model", {"model": model, "x": x, "y": y})] * 3,
            (ORGANISER, "correct_model", {"model": model, "wounds": rng.randint(0, 2)}),
            (ORGANISER, "correct_model", {"model": model, "done": rng.random() < 0.5}),
            (ORGANISER, "correct_prisoners", {"released": rng.random() < 0.8, "rescued": rescued}),
            (ORGANISER, "correct_turn", {rng.choice(["turn", "turns"]): rng.randint(1, 8)}),
            *[(seat, "move", {"model": model} | called)] * 3,
            *[(seat, name, {"model": model}) for name in ("name_first", "end_activation")],
            *[(seat, name, {}) for name in ("deploy_the_rest", "hold_the_rest", "advance_the_rest", "run_for_it")],
            *[(seat, "act", {"model": model, "done": rng.random() < 0.5} | place | volley)] * 3,
            (seat, "place_holding_area", {"x": x} if place else {}),
            (seat, "seize_hostage", {"hostage": model, "taker": other} | place),
            (seat, "deploy", {"model": model} | place),
            (seat, "move_prisoner", {"prisoner": model} | (place or {"pinned_by": [other]})),
            (seat, "attack", {"model": model, "target": other, "weapon": rng.choice(["Rifle", "Knife"])}),
            (seat, "report_attack", {"model": model, "target": other, "mp": 1, "harm": harm}),
            (seat, "spend_mp", {"model": model, "mp": 2}),
        ]
    )
    return by, {"type": order} | fields


def playing(state, rng):
    (seat,) = RULES.waiting(state)
    choice = RULES.any_choice(state, seat, rng.random)
    assert choice, "a dead end"
    assert RULES.prompt(state, seat)
    assert choice.describe(state)
    return seat, choice.as_dict()


def check(state, lines):
    assert lines
    assert RULES.summary(state, None)
    assert state.turn <= state.turns
    assert state.rosters == state.copy().rosters
    standing = [model for model in state.models.values() if model.status == "active"]
    for model in state.models.values():
        assert (model.wounds > 0) == (model.status != "destroyed")
        assert 0 <= state.mp_left(model) <= model.profile.mp
        assert all(model.name in state.models[enemy].engaged for enemy in model.engaged)
    if not state.on_screen:
        return
    for each in state.figures.values():
        if each.status == "active":
            assert terrain.on_table(state.field, each.base)
            assert terrain.is_clear(state.field, each.base)
    for one, other in combinations(standing, 2):
        names, touch = {one.name, other.name}, bases.touches(one.base, other.base)
        assert not bases.overlaps(one.base, other.base)
        assert touch or names != {state.taker, state.hostage}
        assert (other.name in one.engaged) == (touch and one.seat != other.seat and state.hostage not in names)


def opening(seed, rng):
    while True:
        try:
            return set_up(RULES, random_setup(seed, rng))
        except Refused as refused:
            assert "room" in refused.reason or "inches deep" in refused.reason


def play(seed):
    """One game to its end, with meddling for its first 100 orders. Returns how often each order was carried out."""
    rng = Random(seed)
    state = opening(seed, rng)

    def next_order(given):
        meddle = given < 100 and rng.random() < 0.7
        return *(meddling if meddle else playing)(state, rng), meddle

    return play_out(RULES, state, seed, next_order, check)


if __name__ == "__main__":
    print(sum(map(play, range(int(sys.argv[1]))), Counter()))
