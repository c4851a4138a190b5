"""A move and attacks in one order, a side's advance, and the records of attacks."""

from tests.games.operators.helpers import KILL, blue, confrontation, raid, red, refused
from wartable.engine.attacks import ATTACK_ROLL, read_attack
from wartable.engine.dice import Roll
from wartable.engine.table import Table
from wartable_games.operators.rules import RULES
from wartable_games.operators.rules.acting import Act
from wartable_games.operators.rules.reports import Harm, ReportAttack
from wartable_games.operators.web.plans import plans

VOLLEY = {"model": "Ann", "target": "Bob", "weapon": "Rifle", "attacks": 2}
MISS = 9


def duel(apart=10, **bob):
    return confrontation(red("Ann", 10, 10), red("Abe", 30, 2), blue("Bob", 10, 11 + apart, **bob), blue("Bea", 30, 34))


def records(state, order, *d10s):
    rolls = iter(d10s)
    table = Table(lambda call: Roll(call.dice.name, next(rolls)))
    RULES.play(state, "Red", order, table)
    return [read_attack(line.facts) for line in table.lines if line.topic == ATTACK_ROLL]


def test_a_model_moves_into_range_and_shoots_in_one_order():
    game = duel(apart=14)

    game.do("act", MISS, *KILL, x=10, y=12, done=True, **VOLLEY)

    assert game.at("Ann") == (10, 12)
    assert (game["Bob"].status, game["Ann"].done, game.waiting) == ("destroyed", True, "Blue")


def test_the_attacks_are_judged_from_the_end_of_the_move():
    game = duel(apart=14)

    with refused("ruling.14", "13 inches away"):
        game.do("act", x=10, y=11, **VOLLEY)
    with refused("ruling.3", "costs 6 MP, and Ann has 5"):
        game.do("act", x=10, y=13, **VOLLEY)
    with refused("ruling.14", "2 uses left"):
        game.do("act", x=10, y=12, **VOLLEY | {"attacks": 3})
    with refused("ruling.3", "Say where"):
        game.do("act", model="Ann", done=True)
    assert game.at("Ann") == (10, 10)


def test_an_early_kill_leaves_the_player_the_rest_of_the_activation():
    game = duel()

    game.do("act", *KILL, done=True, **VOLLEY)

    assert (game.mp("Ann"), game.waiting) == (5, "Red")


def test_dice_that_are_sure_to_be_needed_are_asked_for_together():
    game = duel(wounds=2)

    game.game.submit("Red", {"type": "act", **VOLLEY})
    assert len(game.game._referee.seat_view(None).call.whys) == 2
    game.roll(1, 6, 10, 4)  # two hits; Armor 5 less power 1 saves the second

    assert (game["Bob"].wounds, game.mp("Ann")) == (1, 2)


def test_an_advance_still_takes_turns_with_the_enemy():
    game = raid(red("Ann", 24, 4), red("Abe", 22, 4), blue("Bob", 40, 30), blue("Bea", 44, 30))

    game.do("advance_the_rest")
    assert (game.at("Ann"), game.at("Abe"), game.waiting) == ((24, 12), (22, 4), "Blue")
    game.end("Bob")
    assert (game.at("Abe"), game.waiting) == ((22, 12), "Blue")
    game.end("Bea")
    assert (game.state.turn, game.waiting, game.at("Ann")) == (2, "Red", (24, 12))


def test_a_model_that_is_engaged_before_it_advances_is_left_to_its_player():
    game = confrontation(red("Ann", 5, 4), red("Abe", 30, 10), blue("Bob", 30, 15), blue("Bea", 5, 34))

    game.do("advance_the_rest")
    game.do("act", model="Bob", x=30, y=11, done=True)

    assert (game.waiting, game.at("Abe"), game.mp("Abe")) == ("Red", (30, 10), 8)


def test_an_advance_that_would_move_nobody_is_refused_and_so_restarts_no_deadline():
    game = confrontation(red("Ann", 10, 10), red("Abe", 14, 10), blue("Bob", 12, 12))

    with refused("ruling.3", "No model that is left can advance"):
        game.do("advance_the_rest")


def test_each_attack_is_recorded_with_its_dice_and_its_save():
    miss, hit = records(duel().state, Act(**VOLLEY), 7, 6, 4)

    assert (miss.success, miss.needed, miss.chance, miss.rolls[0].faces) == (False, "6 or less", "3/5", (7,))
    assert (hit.success, hit.opposing_rolls[0].faces, hit.outcome, hit.target.key) == (True, (4,), "saved", "Bob")


def test_a_reported_attack_is_recorded_without_dice():
    state = confrontation(combat="reported").state

    (report,) = records(state, ReportAttack("Ann", "Bob", 3, harm=[Harm("Bob", 1)]))

    assert (report.rolls, report.success, report.outcome) == ([], True, "1 wound")


def test_a_one_tap_plan_says_how_many_mp_it_gives_up():
    state = duel().state
    ann = state.models["Ann"]
    rifle = next(weapon for weapon in ann.profile.weapons if weapon.name == "Rifle")

    unused = {plan.label.split()[0]: plan.unused for plan in plans(state, ann)}

    assert unused == {"Advance": 0, "Stand:": ann.profile.mp - 2 * rifle.mp, "Run": 0}
    assert unused["Stand:"]
