"""The one search, on a wager small enough to work out by hand, and on every game that has it."""

from collections import Counter
from itertools import islice
from random import Random

import pytest
from msgspec import msgpack

import wartable
from wartable import registry
from wartable.bots.bot import Choices, Decision
from wartable.bots.playbook import Playbook
from wartable.bots.search import Candidate, SearchBot
from wartable.bots.trial_dice import BATCH, TrialDice
from wartable.engine.dice import D6, SeededRoller, numbered
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.ruleset import RuleSet
from wartable.engine.state import Result, State, seen_by
from wartable.engine.table import QuietTable
from wartable.lab.match import play_on, play_out
from wartable.lab.trial import checked_setup


class Wager(State[int]):
    """Blue has hidden a number from 1 to 4."""

    won: float = 0


class Take(Order[Wager]):
    amount: float

    def why_not(self, state, seat):
        return Refusal("Too much.", "referee.orders") if self.amount > 1 else None

    def carry_out(self, state, seat, table):
        state.won = self.amount


class Name(Order[Wager]):
    number: int

    def carry_out(self, state, seat, table):
        state.won = float(self.number == state.sealed["Blue"])


class Throw(Order[Wager]):
    needs: int

    def carry_out(self, state, seat, table):
        state.won = float(table.roll(D6, seat, "the wager") >= self.needs)


class Wagers(RuleSet[Wager]):
    set_up = stage = prompt = summary = None

    def waiting(self, state):
        return ["Red"]

    def proposals(self, state, seat):
        return [Take(0)]

    def advance(self, state, table):
        state.result = Result([], "Settled.")


class Gambler(SearchBot[Wager]):
    budget = 2000

    def __init__(self, chance, orders):
        super().__init__(chance)
        self.orders, self.played = orders, 0

    def candidates(self, view, choices):
        return [Candidate(Decision(order)) for order in self.orders]

    def guess(self, view, seat, chance):
        return Wager(seats=view.seats, sealed={"Blue": chance.randint(1, 4)})

    def value(self, state, seat):
        self.played += 1
        return state.won


def wager(*orders, hidden=1, seed=0):
    view, bot = seen_by(Wager(seats=["Red", "Blue"], sealed={"Blue": hidden}), "Red"), Gambler(Random(seed), orders)
    return bot.decide(view, Choices(Wagers(), view, "Red")).order, bot.played


@pytest.mark.parametrize("seed", range(5))
def test_it_finds_the_best_chance(seed):
    assert wager(Take(0.3), Throw(5), Throw(2), Throw(6), Name(1), seed=seed)[0] == Throw(2)


@pytest.mark.parametrize("hidden", [1, 2, 3, 4])
def test_it_takes_a_sure_thing_over_a_secret_that_it_would_have_to_guess(hidden):
    assert wager(*map(Name, range(1, 5)), Take(0.7), hidden=hidden)[0] == Take(0.7)


def test_it_throws_by_the_odds_and_not_by_the_die_that_is_coming():
    def played(seed):
        state, bot = Wager(seats=["Red", "Blue"], sealed={}), Gambler(Random(seed), [Take(0.25), Throw(4)])
        [(_, order)] = play_on(Wagers(), Playbook(), state, {"Red": bot}, seed, QuietTable(SeededRoller(seed)))
        return order.type_name(), state.won

    assert set(map(played, range(20))) == {("throw", 0), ("throw", 1)}


def test_it_leaves_out_what_is_illegal_and_tries_nothing_if_one_order_is_left():
    assert wager(Take(5), Take(0.1), Take(0.1)) == (Take(0.1), 0)


def test_its_reason_counts_all_the_ideas_that_were_tried():
    view = Wager(seats=["Red", "Blue"], sealed={})

    decision = Gambler(Random(1), [Take(0.1), Take(0.5), Take(0.9)]).decide(view, Choices(Wagers(), view, "Red"))

    assert decision.reason.startswith("Of 3 ideas, this did best in ")


def test_it_takes_any_choice_if_no_candidate_is_legal():
    assert wager(Take(5)) == (Take(0), 0)


def test_it_keeps_to_its_budget_between_orders_that_are_as_good():
    assert all(wager(Name(1), Name(2), seed=seed)[1] <= Gambler.budget for seed in range(10))


def test_trial_dice_repeat_a_trial_and_fall_evenly_over_a_batch():
    dice, d8 = TrialDice(Random(1), lambda seat, why: why), numbered(1, BATCH)

    def rolled(trial):
        dice.begin(trial)
        return dice.roll_all(d8, "Red", ["hit", "hit", "save"])

    batch = [rolled(trial) for trial in range(BATCH)]

    assert batch == [rolled(trial) for trial in range(BATCH)]
    assert all(Counter(column) == Counter(d8.faces) for column in zip(*batch, strict=True))
    assert len(set(zip(*batch, strict=True))) == 3


def test_rolls_in_turn_are_trial_dice_too():
    dice = TrialDice(Random(1), lambda seat, why: why)
    whys = [f"casualty {number}" for number in range(10)]
    together = dice.roll_all(D6, "Red", whys)

    dice.begin(0)

    assert list(dice.roll_in_turn(D6, "Red", whys)) == together


@pytest.fixture(params=[game for game in wartable.games() if "search" in registry.playbook(game).bots])
def game(request):
    return request.param


def positions(game, count=6):
    """From all through a demo between heuristic bots, each with the seat that is waited for."""
    rules, playbook = registry.rule_set(game), registry.playbook(game)
    state = rules.set_up(checked_setup(rules, rules.shipped_setup("demo")))
    bots = {seat: playbook.bots["heuristic"](Random(seat)) for seat in state.seats}
    saved = [msgpack.encode(state) for _ in islice(play_out(rules, playbook, state, bots, 1), 400) if not state.result]
    for packed in saved[:: len(saved) // count]:
        state = msgpack.decode(packed, type=rules.state_type)
        yield state, rules.waiting(state)[0]


def test_a_games_search_changes_nothing_and_repeats_itself(game, monkeypatch):
    rules, search = registry.rule_set(game), registry.playbook(game).bots["search"]
    monkeypatch.setattr(search, "budget", min(search.budget, 200))
    for state, seat in positions(game):
        before, view = msgpack.encode(state), seen_by(state, seat)

        first, again = (search(Random(1)).decide(view, Choices(rules, view, seat)) for _ in range(2))

        assert msgpack.encode(state) == before
        assert first == again
        assert not rules.why_not(state, seat, first.order)


def test_a_games_search_uses_up_none_of_the_referees_dice(game, monkeypatch):
    monkeypatch.setattr(registry.playbook(game).bots["search"], "budget", 50)
    searched, replayed = (wartable.new(game, seed=1) for _ in range(2))
    while not searched.result and searched.seq < 40:
        seat = searched.waiting[0]
        order = searched.suggest(seat)["order"]
        searched.submit(seat, order)
        replayed.submit(seat, order)

    assert [searched.view(seat) for seat in searched.seats] == [replayed.view(seat) for seat in searched.seats]
