"""What must hold of the rules alone, in every setup."""

import json
from random import Random
from typing import Any

from msgspec import msgpack

from wartable.engine.orders import read_order
from wartable.engine.refusals import Refusal, Refused
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import ORGANISER, copied, seen_by
from wartable.testing.plays import Plays, by_type, require, sight, some_of_each, tried

SAMPLED_ORDERS = 8  # at a step
SPOILT_VALUES = 4  # of a field
JUNK: list[object] = [None, True, -1, 0, 2**63 - 1, 0.5, "", "nobody", ORGANISER, [], ["nobody"], {}, {"nobody": {}}]


def random_play_reaches_an_end(plays: Plays) -> None:
    for play in plays:
        state = play.end
        require(set(state.result.winners) <= set(state.seats), "a winner has no seat")
        require(state.result.reason, "the result gives no reason")
        for seat in (None, ORGANISER, *state.seats):
            seen = sight(plays.rules, state, seat)
            require(seen["view"]["waiting"] == seen["choices"] == [], "the game is over, but goes on")


def every_state_is_read_back_as_it_was_saved(plays: Plays) -> None:
    for play in plays:
        for step in play.steps:
            if not step.reloads:
                plays.at(play.setup, play.seed, step.number)
                require(False, f"the state after {step.order} doesn't fit the types that it declares")


def looking_at_a_game_changes_nothing(plays: Plays) -> None:
    for _, step, state in plays.samples(Random(1)):
        before = msgpack.encode(state)
        sight(plays.rules, state, step.seat)
        require(msgpack.encode(state) == before, "why_not, proposals or what words the game changed the state")


def every_choice_is_accepted_and_can_be_put_into_words(plays: Plays) -> None:
    rules, chance = plays.rules, Random(2)
    for _, _, state in plays.samples(chance):
        for seat in rules.waiting(state):
            seen = sight(rules, state, seat)
            require(seen["choices"], f"a dead end: {seat} is waited for, but has no choice")
            require(all(seen["buttons"]), "a choice has no description")
            for sheet in seen["summary"]:
                require(all(len(row) == len(sheet.columns) for row in sheet.rows), f"{sheet.title} has a ragged row")
            sent = json.loads(json.dumps(seen["choices"], allow_nan=False))
            orders = [read_order(choice, rules.order_types) for choice in sent]
            for order in some_of_each(by_type(orders), SAMPLED_ORDERS, chance):
                after, table = tried(rules, state, seat, order)
                require(all(line.text for line in table.lines), f"{order} writes an empty line in the log")
                require(copied(after) == after, f"the state after {order} isn't read back as it was saved")


def _require_citation(rules: RuleSet[Any], refusal: Refusal | Refused) -> None:
    require(refusal.reason, f"a refusal under {refusal.rule} gives no reason")
    require(refusal.rule in rules.reference, f"the reference has no rule {refusal.rule!r}, cited by: {refusal.reason}")


def a_refusal_cites_a_known_rule_and_changes_nothing(plays: Plays) -> None:
    """Tries the proposals that the gate weeds out, and orders from other moments, given by any seat."""
    rules, chance = plays.rules, Random(3)
    strays = {(play.setup, play.seed): by_type(step.order for step in play.steps) for play in plays}
    for play, step, state in plays.samples(chance):
        before = msgpack.encode(state)
        for order in rules.proposals(seen_by(state, step.seat), step.seat):
            if refusal := rules.why_not(state, step.seat, order):
                _require_citation(rules, refusal)
        for alike in strays[play.setup, play.seed]:
            seat, order = chance.choice([*state.seats, step.seat, ORGANISER]), chance.choice(alike)
            if refusal := rules.why_not(state, seat, order):
                _require_citation(rules, refusal)
            else:
                tried(rules, state, seat, order)
        require(msgpack.encode(state) == before, "why_not changed the state")


def an_order_with_a_spoilt_field_is_legal_or_is_refused(plays: Plays) -> None:
    rules, chance = plays.rules, Random(4)
    for _, step, state in plays.samples(chance):
        for field in step.order.__struct_encode_fields__:
            for value in chance.sample([*JUNK, *state.seats], SPOILT_VALUES):
                try:
                    spoilt = read_order(step.order.as_dict() | {field: value}, rules.order_types)
                    copied(tried(rules, state, step.seat, spoilt)[0])
                except Refused as refused:
                    _require_citation(rules, refused)
