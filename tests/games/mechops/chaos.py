"""Random play, mixed with concessions and corrections at every moment. For a long run:

python -m tests.games.mechops.chaos 2000
"""

import sys
from collections import Counter
from random import Random

from tests.chaos import play_out, set_up
from tests.games.mechops.helpers import GUN, ORGANISER, ZONES, mech, setup
from wartable_games.mechops.rules import RULES
from wartable_games.mechops.rules.odds import attack_odds
from wartable_games.mechops.rules.state import Ability

ASPECTS = [GUN, "Grit", "Rain", "Hill Cover", "Smoke", "Prone", "Flanked"]


def random_setup(rng):
    seats = {side: [f"{side} {n}" for n in range(rng.randint(1, 3))] for side in ["Red", "Blue", "Gold", "Green"]}
    units = []
    for side in list(seats)[: rng.randint(2, 4)]:
        for _ in range(rng.randint(1, 4)):
            card = {band: rng.choice([0, "0*", 1, 2, 5]) for band in ("short", "medium", "long")}
            card |= {"walk": rng.randint(0, 8), "jump": rng.random() < 0.5, "melee_weapon": rng.random() < 0.5}
            skills = {skill: rng.randint(0, 6) for skill in ("gunnery", "piloting", "operations")}
            abilities = [ability.value for ability in rng.choices(list(Ability), k=rng.choice([0, 0, 2, 4]))]
            units.append(mech("Mech", side, card, zone=rng.choice([None, "Hill"]), abilities=abilities, **skills))
    options = {"psr_cost": rng.choice(["dealt", "forgone"]), "tags_reach_specials": rng.random() < 0.5}
    return setup(*units, seats=seats, round_limit=rng.choice([None, 6]), **options)


def meddling(state, rng):
    unit, zone, aspect = rng.choice(list(state.units)), rng.choice(ZONES), rng.choice(ASPECTS)
    if state.hit and rng.random() < 0.5:
        unit = rng.choice([state.hit.target, state.actor.name])
    fields = {
        "seat": rng.choice(state.seats),
        "zone": zone,
        "status": rng.choice(["fighting", "fighting", "fighting", "taken_out", "fled", "conceded"]),
        "outmaneuvered_by": rng.choice([None, *state.units]),
        **{name: rng.randint(0, 5) for name in ("armor", "structure", "gunnery", "piloting", "operations", "block")},
        **{name: rng.random() < 0.5 for name in ("prone", "flanked")},
    }
    holder = rng.choice([{}, {"on": "zone", "name": zone}, {"on": "unit", "name": unit}])
    return rng.choice(
        [
            *[(ORGANISER, {"type": "correct_unit", "unit": unit} | dict(rng.sample(list(fields.items()), 2)))] * 6,
            *[(ORGANISER, {"type": "strike_tag", "number": len(state.tags) - rng.randint(0, 1)})] * 4,
            (ORGANISER, {"type": "correct_aspect", "aspect": aspect, "remove": rng.random() < 0.5} | holder),
            (ORGANISER, {"type": "correct_round", "round": rng.randint(1, 8)}),
            (rng.choice(state.seats), {"type": "concede", "concede": rng.random() < 0.5}),
        ]
    )


def playing(state, rng):
    (seat,) = RULES.waiting(state)
    choices = list(RULES.choices(state, seat))
    assert choices, "a dead end"
    assert RULES.prompt(state, seat)
    choice = rng.choice(choices[:4] if rng.random() < 0.4 else choices)  # attacks come first
    assert choice.describe(state)
    order = choice.as_dict()
    if order["type"] == "attack":
        odds = attack_odds(state, choice)
        assert 0 < odds.critical <= odds.taken_out <= odds.hit <= 1
        assert odds.hit == odds.critical + sum(odds.damage.values())
    if hasattr(choice, "tags") and rng.random() < 0.4:
        holders = [None, None, "unit", "target"]
        order["tags"] = [{"aspect": aspect, "of": rng.choice(holders)} for aspect in rng.choices(ASPECTS[:5], k=2)]
    return seat, order


def check(state, lines):
    assert lines
    for unit in state.units.values():
        assert 0 <= unit.armor <= unit.card.armor
        assert 0 <= unit.structure <= unit.card.structure
        assert unit.structure or unit.status == "taken_out"
        assert not unit.ruin or unit.status == "taken_out"
        assert unit.operations >= 0
        assert unit.seat in state.sides[unit.side].seats
        assert unit.heading is None or state.zones[unit.zone].distance[unit.heading] == 1
    for name, side in state.sides.items():
        in_the_fight = {unit.seat for unit in state.fighting if unit.side == name}
        assert not side.conceding or set(side.conceding) < in_the_fight or state.hit
    if state.result:
        assert not state.hit
        assert RULES.waiting(state) == []
        return
    assert len({unit.side for unit in state.fighting}) > 1
    assert state.actor.status == "fighting"
    assert len(set(state.to_act)) == len(state.to_act)
    if state.hit:
        assert state.units[state.hit.target].status == "fighting"
    else:
        assert state.actions_left in (1, 2)


def play(seed):
    """One game to its end, with meddling for its first 300 orders. Returns how often each order was carried out."""
    rng = Random(seed)
    state = set_up(RULES, random_setup(rng))

    def next_order(given):
        meddle = given < 300 and rng.random() < (0.6 if state.hit else 0.2)
        return *(meddling if meddle else playing)(state, rng), True  # even a choice, as it may get tags

    return play_out(RULES, state, seed, next_order, check, most=20_000)


if __name__ == "__main__":
    print(sum(map(play, range(int(sys.argv[1]))), Counter()))
