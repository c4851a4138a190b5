"""Random play, mixed with orders that `choices` never offers.

For a long run: python -m tests.games.silentdeath.chaos 500
"""

import random
import sys
from itertools import combinations

import msgspec

from tests.games.silentdeath.helpers import CATALOGUE, ORGANISER, SEATS
from wartable.engine.dice import SeededRoller
from wartable.engine.orders import read_order
from wartable.engine.parsing import parse
from wartable.engine.state import copied, seen_by
from wartable.engine.table import LEDGER, Table
from wartable_games.silentdeath.rules import RULES
from wartable_games.silentdeath.rules.operations import CommitShips

OPERATIONS = ["offensive", "sweep", "defensive"]


def any_setup(chance, players):
    options = {
        "houses": chance.choice(["chosen", "diced"]),
        "session_limit": chance.randint(1, 4),
        "early_sessions": chance.randint(0, 2),
        "full_house": chance.choice(["auto", "always", "never"]),
        "victory_points": chance.choice(["best", "cumulative"]),
        "pilot_sequence": chance.choice(["two", "one"]),
    }
    entrants = [{"name": seat} for seat in SEATS[:players]]
    return {"players": entrants, "catalogue": chance.choice(["sample", CATALOGUE]), "options": options}


def any_report(chance, ship):
    return {
        "fate": chance.choice(["on_map", "on_map", "on_map", "left", "destroyed"]),
        "damage": chance.randint(0, 7),
        "patched": chance.choice([0, 0, 0, 2, 30]),
        "drive": chance.choice([None, 0, 1, 5]),
        "crew": {member.id: chance.choice(["fine", "fine", "killed", "ejected"]) for member in ship.aboard},
        "spent": {name: chance.randint(0, count) for name, count in ship.ammunition.items()},
        "relief_pilot": chance.random() < 0.05,
    }


def stray(state, chance):
    """A seat and a plausible order, whatever the phase."""
    pick, seat = chance.choice, chance.choice(state.seats)
    own = state.ships_of(seat)
    ship, other = (pick(own).id if own else "none" for _ in range(2))
    crew = pick([member.id for member in state.crew_of(seat)] or ["none"])
    item = pick([name for each in own for name in each.ammunition] or ["none"])
    design, few = pick(list(state.classes)), chance.randint(1, 6)
    force = [each for each in own if each.id in state.session.forces.get(seat, ())]
    prizes = state.session.reckoning.prizes if state.session.reckoning else []
    some = chance.sample(state.seats, chance.randint(2, len(state.seats)))
    orders = {
        "buy_ships": {"ships": [{"ship_class": design, "skills": pick([[], [few] * 2])}], "crewed": few > 2},
        "return_ship": {"ship": ship},
        "attend": {"present": few > 2},
        "choose_operation": {"operation": pick(OPERATIONS)},
        "commit_ships": {"ships": [ship, other][:few]},
        "mark": {"ship": ship, "news": pick(["left", "destroyed", "pilot_killed", "pilot_ejected", "fine"])},
        "mark_damage": {"ship": ship, "marked": 2 * few},
        "patch_damage": {"ship": ship, "boxes": pick([1, 1, -1])},
        "mark_shots": {"ship": ship, "item": item, "left": few},
        "mark_critical": {"ship": ship, "drive": few - 1},
        "mark_crew": {"ship": ship, "crew": {crew: pick(["killed", "fine"])}},
        "eject": {"ship": ship},
        "report_ships": {"ships": {each.id: any_report(chance, each) for each in force if chance.random() < 0.7}},
        "share_prizes": {"prizes": {prize: pick([seat, *some]) for prize in prizes}},
        "reload": pick([{}, {"ship": ship}, {"item": item}, {"ship": ship, "item": item, "count": few}]),
        "move_ammunition": {"source": other, "ship": ship, "item": item, "count": few},
        "confirm_reports": {},
        "strike_off": {"ship": ship},
        "cannibalize": {"donor": other, "ship": ship, "boxes": few},
        "repair": {"ship": ship, "boxes": few},
        "hire": {"ship": ship, "post": pick([None, 0, 1])},
        "transfer": {"crew": crew, "ship": pick([None, ship])},
        "rename_ship": {"ship": ship, "name": "{0}"},
        "rename_crew": {"crew": crew, "name": "{x}"},
        "call_session": pick([{"present": some}, {"sides": [some[:1], some[1:few]], "present": some}]),
        "correct_purse": {"player": seat, "change": str(chance.randint(-999, 999) / 10)},
        "correct_house": {"player": seat} | pick([{"out": few > 5}, {"last_operation": pick([None, *OPERATIONS])}]),
        "correct_record": {"player": seat, "category": "fighter", "bought": few, "limited": 1},
        "add_ship": {"owner": seat, "ship_class": design, "skill": pick([None, few])},
        "correct_ship": {"ship": ship}
        | pick([{"owner": some[0]}, {"damage": few}, {"hulk": few > 3}, {"fought": True}, {"removed": True}]),
        "add_crew": {"owner": seat, "gunnery": few, "piloting": pick([None, few])},
        "correct_crew": {"crew": crew} | pick([{"piloting": 10}, {"gunnery": few}, {"removed": True}]),
    }
    if chance.random() < 0.1:
        orders |= {"resign": {}, "correct_session": {"number": state.number + (few > 3) or 1}}
    name = pick(list(orders))
    return ORGANISER if RULES.order_types[name].by_organiser else seat, {"type": name, **orders[name]}


def check(state, ledger):
    assert copied(state) == state
    crew = [member for seat in state.seats for member in state.crew_of(seat)]
    assert len({member.id for member in crew}) == len(crew)
    assert all(1 <= member.gunnery <= 10 and 0 <= member.piloting <= 10 for member in crew)
    for seat, player in state.players.items():
        assert 0 <= player.purse == ledger[seat]
        assert all(count > 0 for count in player.stores.values())
    for ship in state.ships.values():
        design = state.design(ship)
        assert 0 <= ship.damage < design.boxes
        assert all(member.is_pilot == (post == 0) for post, member in enumerate(ship.crew) if member)
        assert all(0 <= ship.ammunition[load.name] <= load.count for load in design.ammunition)
    assert len(set(state.pending)) == len(state.pending)
    assert set(state.pending) <= set(state.playing)
    assert all(len(row) == len(sheet.columns) for sheet in RULES.summary(state, None) for row in sheet.rows)


def check_forces(state, seat, choices):
    ships = [ship.id for ship in state.ready(seat)]
    if len(choices) < 2 and len(ships) <= 10:
        forces = (list(force) for size in range(len(ships)) for force in combinations(ships, size + 1))
        assert sum(not CommitShips(force).why_not(state, seat) for force in forces) == 1


def play(seed, players, strays=0.5, place=None):
    """A whole campaign through the gate. With `place`, every player always takes the choice in that place."""
    chance, roller = random.Random(seed), SeededRoller(seed)
    state = RULES.set_up(parse(any_setup(chance, players), RULES.setup_type, "The setup", ""))
    table, ledger = Table(roller), dict.fromkeys(state.seats, 0)
    RULES.advance(state, table)
    for _ in range(100_000):
        assert all(line.text for line in table.lines)
        for line in table.lines:
            if line.topic == LEDGER:
                ledger[line.facts["seat"]] += line.facts["points"]
        if table.lines:
            check(state, ledger)
        if state.result:
            assert state.result.winners
            return state
        table = Table(roller)
        if chance.random() < strays:
            seat, plain = stray(state, chance)
            order, before = read_order(plain, RULES.order_types), msgspec.msgpack.encode(state)
            if refusal := RULES.why_not(state, seat, order):
                assert refusal.rule in RULES.reference
                assert msgspec.msgpack.encode(state) == before
                continue
        else:
            seat = chance.choice(RULES.waiting(state))
            choices = list(RULES.choices(state, seat))
            assert choices, f"{seat} has no choice in {RULES.stage(state)}"
            if state.phase == "forces":
                check_forces(state, seat, choices)
            order = chance.choice(choices) if place is None else choices[place]
        assert order.describe(seen_by(state, seat))
        RULES.play(state, seat, order, table)
    raise AssertionError("the campaign doesn't end")


if __name__ == "__main__":
    for number in range(int(sys.argv[1])):
        print(number, end="\r")
        play(number, 2 + number % 7, (0.5, 0.9)[number % 2], (None, None, None, 0, -1)[number % 5])
