"""The bots' judgement in set positions, and what the lab measures."""

from random import Random

import msgspec
import pytest

from tests.games.mechops.chaos import random_setup
from tests.games.mechops.helpers import GUN, ace, brute, fight, mech, setup
from wartable.bots.bot import Choices
from wartable.engine.dice import D10, FATE, TWO_D6, SeededRoller
from wartable.engine.parsing import parse
from wartable.engine.table import QuietTable, Table
from wartable.lab.match import play_out
from wartable_games.mechops.bots import PLAYBOOK
from wartable_games.mechops.bots.habits import Habits
from wartable_games.mechops.rules import RULES

thinking_bots = pytest.mark.parametrize("bot", ["heuristic", "search"])


def decide(bot, skirmish):
    state = skirmish.state
    decision = PLAYBOOK.bots[bot](Random(1)).decide(state, Choices(RULES, state, state.actor.seat))
    assert state == skirmish.state
    return decision.order.as_dict(), decision.reason


def set_up(setup):
    return RULES.set_up(parse(setup, RULES.setup_type, "The setup", ""))


def played(setup, bots, seed):
    state = set_up(setup)
    seated = {seat: PLAYBOOK.bots[bots[n % len(bots)]](Random(seed)) for n, seat in enumerate(state.seats)}
    return state, list(play_out(RULES, PLAYBOOK, state, seated, seed))


@thinking_bots
def test_it_finishes_off_the_enemy_that_is_nearly_gone(bot):
    skirmish = fight(ace(operations=0), brute(), mech("Wreck", "Blue", {"armor": 0, "structure": 2}))
    skirmish.do("block", 0)

    order, reason = decide(bot, skirmish)

    assert (order["type"], order["target"]) == ("attack", "Wreck")
    assert reason.startswith("Ace is 81% to hit Wreck, and 81% to take it out")  # -1 or better: 66 in 81


@thinking_bots
def test_it_closes_in_when_it_cant_fire_from_where_it_is(bot):
    order, _ = decide(bot, fight(ace(card={"long": 0}, zone="West"), brute()))

    assert order == {"type": "move", "to": "Woods"}


@thinking_bots
def test_it_spends_just_the_tags_that_take_a_target_out(bot):
    skirmish = fight(ace(), brute(card={"armor": 0, "structure": 4}), mech("Other", "Blue"))
    skirmish.do("attack", 0, target="Brute")  # 3 damage

    order, _ = decide(bot, skirmish)

    assert order == {"type": "deal", "tags": [{"aspect": GUN, "of": "unit"}]}


@thinking_bots
def test_it_covers_the_friend_that_is_in_danger(bot):
    frail = mech("Frail", "Red", {"armor": 0, "structure": 3, "short": 6, "medium": 6})
    skirmish = fight(ace(), brute(card={"walk": 9, "armor": 20}), frail)
    skirmish.attack(-4)

    order, _ = decide(bot, skirmish)

    assert (order["type"], order["target"]) == ("block", "Frail")


def test_the_heuristic_strikes_when_that_does_more_than_its_guns():
    skirmish = fight(ace(card={"weight": "assault", "short": 1, "melee_weapon": True}), brute(card={"walk": 9}))

    assert decide("heuristic", skirmish)[0]["style"] == "melee_weapon"


def test_the_heuristic_beats_random_play_from_either_seat():
    demo = RULES.shipped_setup("demo")
    for seed in range(5):
        assert played(demo, ["heuristic", "random"], seed)[0].result.winners == ["Red"]
        assert played(demo, ["random", "heuristic"], seed)[0].result.winners == ["Blue"]


@pytest.mark.parametrize(("bot", "games"), [("heuristic", 12), ("search", 1)])
def test_it_fights_odd_setups_to_the_end(bot, games):
    for seed in range(games):
        state, _ = played(random_setup(Random(seed)), [bot, "heuristic"], seed)
        assert "without damage" not in state.result.reason


def test_a_search_can_be_repeated():
    skirmish = fight(ace(), brute(), mech("Other", "Blue", zone="Lake"))

    assert decide("search", skirmish) == decide("search", skirmish)


def test_random_play_can_draw_every_choice_and_nothing_else():
    state, chance = (
        fight(ace(card={"jump": True, "medium": 0}), brute(), mech("Far", "Blue", zone="Lake")).state,
        Random(1),
    )
    choices = Choices(RULES, state, "Red")

    assert {repr(choices.at_random(chance)) for _ in range(400)} == set(map(repr, choices))


def test_a_quiet_table_rolls_the_same_dice():
    def rolls(table):
        return [table.roll(dice, "Red", "luck") for dice in (FATE, TWO_D6, D10) * 10]

    assert rolls(QuietTable(SeededRoller(7))) == rolls(Table(SeededRoller(7)))


def test_a_setup_that_is_spelled_out_is_the_same_fight():
    demo = RULES.shipped_setup("demo")
    spelled_out = PLAYBOOK.spelled_out(demo)

    assert spelled_out["sides"][0]["units"][0]["card"]["armor"] == 3
    assert spelled_out["scene"]["zones"]
    assert msgspec.to_builtins(set_up(spelled_out)) == msgspec.to_builtins(set_up(demo))


def test_the_lab_measures_damage_losses_and_tags():
    skirmish = fight(ace(), brute(), mech("Other", "Blue"))
    skirmish.attack(4, tags=[{"aspect": GUN}])
    state = skirmish.state

    assert PLAYBOOK.first_player(state) == "Red"
    assert PLAYBOOK.standing(state) == {"Red": 10, "Blue": 10}
    assert PLAYBOOK.figures(state)["Units lost"] == {"Red": 0, "Blue": 1}
    assert PLAYBOOK.figures(state)["Aspects tagged"] == {"Red": 1, "Blue": 0}
    assert PLAYBOOK.stand_ins(state) == []
    assert PLAYBOOK.stand_ins(set_up(RULES.shipped_setup("demo"))) == ["mechops.ruling.18"]


@thinking_bots
def test_it_uses_abilities_and_keeps_to_their_conditions(bot):
    abilities = ["acrobat", "speed_demon", "marksman", "melee_specialist", "dodge"]
    units = [
        mech(f"{side} {walk}", side, {"walk": walk, "jump": True}, zone=zone, abilities=abilities)
        for side, zone in (("Red", "West"), ("Blue", "East"))
        for walk in (3, 4)
    ]
    state, chance, orders = set_up(setup(*units)), Random(1), []
    table = QuietTable(SeededRoller(1))
    RULES.advance(state, table)

    while not state.result:
        seat = state.actor.seat
        orders.append(PLAYBOOK.bots[bot](chance).decide(state, Choices(RULES, state, seat)).order)
        RULES.play(state, seat, orders[-1], table)

    assert any(getattr(order, "boosts", None) for order in orders)


def habit(skirmish):
    state = skirmish.state
    return next(filter(Choices(RULES, state, state.actor.seat).allows, Habits(state).orders(state))).as_dict()


def test_in_a_trial_a_unit_tags_its_surroundings_too_if_that_takes_a_target_out():
    skirmish = fight(ace(), brute(card={"armor": 2, "structure": 4}), mech("Other", "Blue"))
    skirmish.do("attack", 0, target="Brute")  # 3 damage

    assert [tag["aspect"] for tag in habit(skirmish)["tags"]] == [GUN, "Grit", "Hill Cover"]


def test_in_a_trial_a_sturdy_unit_keeps_its_tags_for_later():
    skirmish = fight(ace(card={"armor": 20}), brute(card={"armor": 20}))
    skirmish.do("attack", 0, target="Brute")

    assert habit(skirmish) == {"type": "deal"}


def test_in_a_trial_a_unit_closes_in_from_far_out_of_range():
    short_ranged = {"long": 0}

    order = habit(fight(ace(card=short_ranged, zone="West"), brute(card=short_ranged, zone="East")))

    assert order == {"type": "move", "to": "Woods"}
