"""What must hold in every game. A rule set gets these tests by being installed."""

import json
import os
import random
import subprocess
import sys
from collections import Counter, defaultdict
from functools import cache
from itertools import islice

import msgspec
import pytest
from msgspec.structs import replace

import wartable
from wartable.engine.dice import SeededRoller
from wartable.engine.fields import fields_of
from wartable.engine.orders import read_order
from wartable.engine.parsing import parse
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable.referee.position import Position, copied, position_after
from wartable.referee.referee import Referee
from wartable.referee.seat_view import SeatView
from wartable.registry import rule_set

SEED = 7
MAX_ORDERS = 20_000

# Shipped setups with other house rules, beyond what the demo's cover. With them, each of Operators' scenarios is
# played in both kinds of combat, and beside miniatures.
VARIANTS = {
    "operators": {
        "ransom-quick": {"combat": "quick"},
        "ransom-companion": {"play": "companion"},
        "confrontation-quick": {"combat": "quick"},
        "confrontation-companion": {"combat": "quick", "play": "companion"},
    }
}


def setups(game):
    """The shipped setups, and the demo with each other value of each house rule."""
    rules = rule_set(game)
    found = {name: rules.shipped_setup(name) for name in rules.setup_names()}
    demo = found["demo"]
    options = getattr(parse(demo, rules.setup_type, "The demo", ""), "options", None)
    for field in fields_of(type(options)) if options else ():
        for value in (True, False) if field.kind == "switch" else field.choices:
            if value != getattr(options, field.name):
                found[f"{field.name}={value}"] = demo | {"options": demo.get("options", {}) | {field.name: value}}
    for name, options in VARIANTS.get(game, {}).items():
        scenario = found[name.partition("-")[0]]
        found[name] = scenario | {"options": scenario.get("options", {}) | options}
    return found


every_game = pytest.mark.parametrize("game", wartable.games())
every_setup = pytest.mark.parametrize(
    ("game", "setup"),
    [
        pytest.param(game, setup, id=f"{game}-{name}")
        for game in wartable.games()
        for name, setup in setups(game).items()
    ],
)


def start(game, **changes):
    rules = rule_set(game)
    return Referee.start(rules, rules.shipped_setup("demo") | changes, SEED)


def by_type(choices):
    groups = defaultdict(list)
    for choice in choices:
        groups[choice.type_name()].append(choice)
    return list(groups.values())


def pick(choices, chance):
    """A type first, so that a rare order isn't drowned by a common one."""
    return chance.choice(chance.choice(by_type(choices)))


def bare_play(game, setup, seed):
    """Random play through the gate alone, as simulations do it: each state, and the order about to be given."""
    rules, chance, roller = rule_set(game), random.Random(seed), SeededRoller(seed)
    state = rules.set_up(parse(setup, rules.setup_type, "The setup", ""))
    rules.advance(state, Table(roller))
    for _ in range(MAX_ORDERS):
        if state.result:
            yield state, None, None
            return
        waiting = rules.waiting(state)
        assert waiting, f"nobody is waited for in {rules.stage(state)}"
        assert set(waiting) <= set(state.seats)
        seat = chance.choice(waiting)
        choices = list(rules.choices(state, seat))
        assert choices, f"{seat} has no choice in {rules.stage(state)}"
        order = pick(choices, chance)
        yield state, seat, order
        rules.play(state, seat, order, Table(roller))
    pytest.fail("the game doesn't end")


@cache
def script(game):
    """The orders of one whole demo, and its last state."""
    steps = list(bare_play(game, rule_set(game).shipped_setup("demo"), SEED))
    return [(seat, order.as_dict()) for _, seat, order in steps[:-1]], steps[-1][0]


@cache
def played(game):
    referee = start(game)
    for seat, order in script(game)[0]:
        referee.submit(seat, order)
    return referee


def tried(rules, state, seat, order):
    after, table = copied(state), Table(SeededRoller(0))
    rules.play(after, seat, order, table)
    return after, table


def sight(rules, state, seat):
    """All that a seat is shown of a state."""
    seat_view = SeatView(rules, Position(state, "server"), 0, seat)
    described = [seat_view.describe(choice) for choice in seat_view.choices]
    return seat_view.shown(), seat_view.offered(), described, seat_view.summary()


def transcript(referee):
    readers = (None, ORGANISER, *referee.seats)
    return [(referee.seat_view(seat).shown(), [line | {"at": ""} for line in referee.log(seat)]) for seat in readers]


@every_setup
def test_random_play_reaches_an_end(game, setup):
    for seed in range(4):
        *_, (state, _, _) = bare_play(game, setup, seed)

        assert set(state.result.winners) <= set(state.seats)
        assert state.result.reason
        for seat in (None, ORGANISER, *state.seats):
            shown, offered, _, _ = sight(rule_set(game), state, seat)
            assert shown["waiting"] == offered["choices"] == []


@every_setup
def test_every_choice_is_accepted_and_can_be_put_into_words(game, setup):
    rules = rule_set(game)
    for state, _, _ in islice(bare_play(game, setup, 11), 0, None, 5):
        for seat in [] if state.result else rules.waiting(state):
            _, offered, described, sheets = sight(rules, state, seat)
            assert described
            assert all(described)
            assert all(len(row) == len(sheet.columns) for sheet in sheets for row in sheet.rows)
            for choice in json.loads(json.dumps(offered["choices"], allow_nan=False)):
                after, table = tried(rules, state, seat, read_order(choice, rules.order_types))
                assert all(line.text for line in table.lines)
                assert copied(after) == after


@every_setup
def test_an_order_out_of_place_is_legal_or_is_refused_and_changes_nothing(game, setup):
    rules, chance = rule_set(game), random.Random(SEED)
    strays = [order for _, _, order in bare_play(game, setup, 12) if order]
    refusals = 0
    for state, _, _ in bare_play(game, setup, 13):
        saved = msgspec.msgpack.encode(state)
        for _ in range(4):
            seat, order = chance.choice([*state.seats, ORGANISER]), pick(strays, chance)
            if refusal := rules.why_not(state, seat, order):
                assert refusal.reason
                assert refusal.rule in rules.reference
                refusals += 1
            else:
                tried(rules, state, seat, order)
        assert msgspec.msgpack.encode(state) == saved
    assert refusals


@every_setup
def test_an_order_with_a_spoilt_field_is_legal_or_is_refused(game, setup):
    rules, chance = rule_set(game), random.Random(SEED)
    junk = [None, True, -1, 0, 2**63 - 1, 0.5, "", "nobody", ORGANISER, [], ["nobody"], {}, {"nobody": {}}]
    for state, seat, order in bare_play(game, setup, 15):
        for field in order.__struct_encode_fields__ if order else ():
            for value in chance.sample([*junk, *state.seats], 4):
                try:
                    spoilt = read_order(order.as_dict() | {field: value}, rules.order_types)
                    copied(tried(rules, state, seat, spoilt)[0])
                except wartable.Refused as refused:
                    assert refused.rule in rules.reference


@every_game
def test_a_finished_game_takes_no_order(game):
    referee = played(game)
    before = transcript(referee)
    for seat, order in script(game)[0][::20]:
        with pytest.raises(wartable.Refused):
            referee.submit(seat, order)

    assert transcript(referee) == before


@every_game
def test_saving_and_loading_at_every_step_changes_nothing(game, tmp_path):
    orders, never_saved = script(game)
    path = tmp_path / "game.wartable"
    start(game).save_as(path).close()
    for seat, order in orders:
        with wartable.load(path) as opened:
            opened.submit(seat, order)

    referee = Referee.open(path)
    assert referee.verify() == len(orders) + 1
    assert position_after(len(orders), referee.journal, referee.rules).state == never_saved
    assert transcript(referee) == transcript(played(game))


@every_game
def test_the_same_seed_gives_the_same_game_in_another_process(game):
    """A set of strings has another order there, which would show."""
    code = f"""
import json, sys, wartable
game = wartable.new({game!r}, seed={SEED})
for seat, order in json.load(sys.stdin):
    game.submit(seat, order)
print(json.dumps([game.view(), [line["text"] for line in game.log()]]))
"""
    orders, environment = json.dumps(script(game)[0]).encode(), os.environ | {"PYTHONHASHSEED": "1"}
    printed = subprocess.check_output([sys.executable, "-c", code], input=orders, env=environment)

    here = played(game)
    assert json.loads(printed) == [here.seat_view(None).view(), [line["text"] for line in here.log(None)]]


@every_game
def test_typed_dice_give_the_same_game_as_rolled_ones(game):
    rolled, typed = played(game), start(game, dice="typed")
    for row in rolled.journal.rows():
        if row.entry.seq:
            typed.submit(row.entry.seat, row.entry.order)
        for roll in row.entry.rolls:
            typed.submit(typed.seat_view(None).call.seat, {"type": "roll", "faces": list(roll.faces)})
        assert not typed.seat_view(None).call

    for seat in (None, *rolled.seats):
        assert typed.seat_view(seat).view() == rolled.seat_view(seat).view() | {"dice": "typed"}
        assert [line["text"] for line in typed.log(seat)] == [line["text"] for line in rolled.log(seat)]


def is_secret(rules, state, seat, order):
    """Does the order seal something away, and either say so in private or change nothing else?"""
    after, table = tried(rules, state, seat, order)
    private = any(line.audience for line in table.lines[:1]) or replace(after, sealed=state.sealed) == state
    return private and after.sealed.get(seat) != state.sealed.get(seat) and not table.revealed


def seen_by_others(rules, state, lines, keeper):
    return [
        (sight(rules, state, seat), [line.text for line in lines if line.audience is None or seat in line.audience])
        for seat in (None, ORGANISER, *state.seats)
        if seat != keeper
    ]


@every_setup
def test_changing_one_seats_secret_changes_nothing_that_another_can_see(game, setup):
    rules, compared, public = rule_set(game), 0, Counter()
    if not rules.has_secrets:
        assert not any(state.sealed for state, _, _ in bare_play(game, setup, 0))
        return
    steps = (step for seed in range(40) for step in bare_play(game, setup, seed))
    for state, seat, _ in steps:
        for alike in by_type(rules.choices(state, seat)):
            pair, name = (alike[0], alike[-1]), alike[0].type_name()
            if len(alike) < 2 or public[name] >= 10:  # a type that is never secret isn't worth more tries
                continue
            if not all(is_secret(rules, state, seat, order) for order in pair):
                public[name] += 1
                continue
            (first, told), (second, told_otherwise) = (tried(rules, state, seat, order) for order in pair)
            swapped = replace(first, sealed=first.sealed | {seat: second.sealed[seat]})
            expected = seen_by_others(rules, first, told.lines, seat)
            assert seen_by_others(rules, second, told_otherwise.lines, seat) == expected
            assert seen_by_others(rules, swapped, told.lines, seat) == expected
            compared += 1
        if compared >= 5:
            return
    if not compared:
        pytest.skip("random play met no choice between two secrets")


@every_game
def test_undo_restores_the_state(game):
    referee, chance = start(game), random.Random(SEED)

    def state():
        return position_after(referee.journal.seq, referee.journal, referee.rules).state

    opening = state()
    while waiting := referee.seat_view(None).waiting:
        seat = chance.choice(waiting)
        before, order = state(), pick(referee.seat_view(seat).choices, chance).as_dict()
        final = referee.journal.entry(referee.submit(seat, order)).final
        referee.submit(ORGANISER if final else seat, {"type": "undo"})
        assert state() == before
        referee.submit(seat, order)

    referee.submit(ORGANISER, {"type": "rewind", "before": 3})  # the first order, given again
    assert state() == opening


@every_game
def test_each_calculator_explains_itself_and_works_out_its_own_example(game):
    rules = rule_set(game)
    for name, shape in rules.calculators.items():
        example = {
            field.name: next(iter(field.choices), None) if field.example is None else field.example
            for field in fields_of(shape)
        }
        assert shape.__doc__
        assert json.dumps(wartable.calc(game, name, **example))


@every_game
def test_no_order_takes_the_name_of_another(game):
    rules = rule_set(game)
    referees = {"roll", "undo", "ask_undo", "answer_undo", "rewind", "set_dice", "look_at_secrets"}

    assert len(rules.order_types.keys() - referees) == len(rules.orders)
