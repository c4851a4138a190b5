"""Random play of every shipped setup in both ways, mixed with corrections at every moment. For a long run:

python -m tests.games.tcs.chaos 500
"""

import sys
from collections import Counter
from itertools import combinations
from random import Random

from tests.chaos import play_out, set_up
from tests.games.tcs.helpers import ORGANISER
from wartable.tabletop import bases, terrain
from wartable_games.tcs.rules import RULES
from wartable_games.tcs.rules.odds import shot_odds


def random_setup(seed, rng):
    names = RULES.setup_names()
    options = {
        "play": ("screen", "companion")[seed % 2],
        "turn_limit": 6,
        "air_ignores_terrain": rng.random() < 0.5,
        "morale_trigger": rng.choice(["total", "dice"]),
        "morale_effects": rng.choice(["game", "turn"]),
    }
    return RULES.shipped_setup(names[seed // 2 % len(names)]) | {"options": options}


def meddling(state, rng):
    """A correction, or a player's order with little regard for the moment."""
    unit, other = rng.choices(list(state.units), k=2)
    near = state.units[other].base
    x, y = (each + rng.uniform(-4, 4) for each in (near.centre if near else (20, 18)))
    place = {"x": x, "y": y, "heading": rng.uniform(0, 360)}
    call = rng.choice([None, {"range": rng.randint(1, 4), "touching": rng.random() < 0.3, "cover": True}])
    fields = {
        "status": rng.choice(["active", "active", "removed"]),
        "alive": [rng.randint(0, 6), rng.randint(0, 1), rng.randint(0, 1)],
        "altitude": rng.choice(["high", "low"]),
        "broken": rng.random() < 0.5,
        **{name: rng.randint(0, 2) for name in ("shields", "hull", "stress", "focus", "evade")},
    }
    weapon, seat = rng.choice(state.units[unit].profile.weapons).name, rng.choice(state.seats)
    return rng.choice(
        [
            *[
                (
                    ORGANISER,
                    {"type": "correct_unit", "unit": unit} | dict(rng.sample(list(fields.items()), rng.randint(1, 2))),
                )
            ]
            * 12,
            *[(ORGANISER, {"type": "place_unit", "unit": unit} | place)] * 8,
            *[(ORGANISER, {"type": "correct_turn", "turn": rng.randint(1, 4)})] * (rng.random() < 0.3),
            *[(seat, {"type": name, "unit": unit} | place) for name in ("move", "deploy")],
            *[(seat, {"type": name, "unit": unit}) for name in ("move", "rally", "fly", "hold_fire")],
            *[(seat, {"type": name, "target": other, "call": call}) for name in ("charge", "suppress", "target_lock")],
            *[(seat, {"type": name}) for name in ("hold_fire", "deploy_the_rest", "defend", "flown", "focus")],
            (seat, {"type": "attack", "unit": unit, "target": other, "weapon": weapon, "call": call}),
            (seat, {"type": "unload", "squad": unit, "bearing": place["heading"], "special": "PLX-1"}),
            (seat, {"type": "set_dial", "unit": unit, "shape": "straight", "speed": 2}),
        ]
    )


def playing(state, rng):
    seat = rng.choice(RULES.waiting(state))
    choices = list(RULES.choices(state, seat))
    assert choices, "a dead end"
    assert RULES.prompt(state, seat)
    choice = rng.choice([each for each in choices if not getattr(each, "off_table", False) or rng.random() < 0.1])
    assert choice.describe(state)
    if choice.type_name() == "attack" and rng.random() < 0.1:
        odds = shot_odds(state, choice.shot(state))
        assert 0 <= odds.breaks <= odds.shock <= odds.hit <= sum(odds.losses.values()) == 1
    return seat, choice.as_dict()


def check(state, lines):
    for unit in state.units.values():
        assert min(unit.stress, unit.focus, unit.evade, unit.shields, unit.hull, *unit.alive) >= 0
    for unit in state.active:
        assert sum(unit.alive) or unit.hull
        assert bool(unit.base) == state.on_screen
        assert not unit.base or terrain.on_table(state.field, unit.base)
        assert not unit.base or unit.is_aerial or terrain.is_clear(state.field, unit.base)
    for one, other in combinations([unit for unit in state.active if unit.base], 2):
        if one.is_aerial == other.is_aerial and (not one.is_aerial or state.mode == "space"):  # else one may drop
            assert not bases.overlaps(one.base, other.base)


def play(seed, **setup):
    """One game to its end, with meddling for its first 200 orders. Returns how often each order was carried out."""
    rng = Random(seed)
    state = set_up(RULES, random_setup(seed, rng) | setup)

    def next_order(given):
        meddle = given < 200 and rng.random() < 0.5
        return *(meddling if meddle else playing)(state, rng), meddle

    return play_out(RULES, state, seed, next_order, check)


if __name__ == "__main__":
    print(sum(map(play, range(int(sys.argv[1]))), Counter()))
