"""Bots in the seats of a live game, and deadlines."""

import doctest
from datetime import timedelta
from importlib.metadata import EntryPoint
from pathlib import Path

import pytest

import wartable
from tests.installed import needs
from tests.referee import bazaar
from tests.referee.playing import do, refused, start, texts, view
from wartable.bots.bot import Bot, Decision, RandomBot
from wartable.bots.playbook import Playbook
from wartable.plugin import Plugin
from wartable.referee import absences, bot_driver
from wartable.referee.bot_driver import BotDriver
from wartable.referee.bot_run import play_run
from wartable.referee.referee import Referee
from wartable.referee.view_at_row import ViewAtRow
from wartable.registry import installed, rule_set


class Thrifty(Bot):
    """Buys one thing, and steps when it may."""

    def decide(self, view, choices):
        if choices.seat not in view.shopping:
            return Decision(bazaar.Step())
        if view.goods[choices.seat]:
            return Decision(bazaar.Done())
        return Decision(bazaar.Buy("dates"), f"It knows of {sorted(view.sealed)}.")


class BazaarPlaybook(Playbook):
    bots = {"random": RandomBot, "thrifty": Thrifty}

    def delegated(self, view, seat):
        return "servant" in view.goods[seat] and seat in view.shopping

    def routine(self, view, seat):
        return bazaar.Gamble() if "dice" in view.goods[seat] and seat not in view.luck else None

    def passes(self, view, seat):
        return [bazaar.Done()]


PLAYBOOK = BazaarPlaybook()
PLUGIN = Plugin(bazaar.RULES, playbook=f"{__name__}:PLAYBOOK")


def last_choice(view, choices):
    return choices[-1]


@pytest.fixture(autouse=True)
def bots_installed(monkeypatch, bazaar_installed):
    for group, name, target in (("rulesets", "bazaar", "PLUGIN"), ("bots", "bazaar.hasty", "last_choice")):
        monkeypatch.setitem(installed(f"wartable.{group}"), name, EntryPoint(name, f"{__name__}:{target}", group))


@pytest.fixture
def hours_pass(monkeypatch):
    def let_pass(hours):
        then = absences.clock() + timedelta(hours=hours)
        monkeypatch.setattr(absences, "clock", lambda: then)

    return let_pass


def new(players=("Ann", "Bob"), seed=1, path=None, **setup):
    return wartable.new("bazaar", {"players": list(players), **setup}, seed, path)


def standing(game, seat=None):
    return [line["text"] for line in game.log(seat) if not line["undone"]]


def give(game, seat, *kinds):
    for kind in kinds:
        game.submit(seat, {"type": kind})


def test_a_bot_from_the_setup_has_moved_when_each_call_returns_and_is_saved(path):
    with new(bots={"Bob": "thrifty"}, path=path) as game:
        assert standing(game) == ["The thrifty bot plays Bob.", "Bob buys dates.", "Bob is done."]
        give(game, "Ann", "done")
    with wartable.load(path) as game:
        assert game.submit("Ann", {"type": "step"}) == game.seq == 5
        assert (game.waiting, game.bots, game.view()["steps"]) == (["Ann"], {"Bob": "thrifty"}, 2)


def test_a_seat_is_given_and_taken_back_by_its_player_or_the_organiser_alone(game):
    assert "Only Bob or the organiser" in refused(game, "Ann", "seat_bot", seat="Bob").reason
    assert "Say which seat" in refused(game, "organiser", "seat_bot").reason
    assert "Use hasty, random or thrifty" in refused(game, "Ann", "seat_bot", bot=f"{__name__}:last_choice").reason
    assert "No bot plays Ann" in refused(game, "Ann", "unseat_bot").reason
    do(game, "Ann", "seat_bot")
    do(game, "organiser", "seat_bot", seat="Bob", bot="hasty")
    assert view(game)["bots"] == {"Ann": "thrifty", "Bob": "hasty"}
    BotDriver(game).play_on()
    do(game, "Bob", "unseat_bot")

    assert view(game)["bots"] == {"Ann": "thrifty"}
    assert texts(game)[-2:] == ["Bob is done.", "Bob takes the seat back from the hasty bot."]


@pytest.mark.parametrize("bots", [{"Dee": "random"}, {"Ann": "os:system"}])
def test_a_setup_with_an_unknown_seat_or_bot_starts_no_game(bots):
    with pytest.raises(wartable.Refused, match=r"no player 'Dee'|no bot 'os:system'"):
        new(bots=bots)


@needs("mechops")
def test_bots_alone_play_a_real_game_to_its_end_and_a_seed_repeats_it():
    def played(seed):
        game = wartable.new("mechops", seed=seed)
        game.seat_bot("Red", "random")
        game.seat_bot("Blue", "random")
        assert game.result
        return standing(game)

    assert played(3) == played(3)


def test_a_users_own_bot_is_saved_by_name_only_and_can_be_seated_again(path):
    with new(path=path) as game:
        game.seat_bot("Bob", last_choice)
        give(game, "Ann", "done")
    with wartable.load(path) as game:
        give(game, "Ann", "step")
        assert (game.bots, game.waiting) == ({"Bob": "last_choice"}, ["Bob"])
        game.seat_bot("Bob", last_choice)
        assert game.waiting == ["Ann"]


@pytest.mark.parametrize("answer", [lambda view, _: view["my secret"], lambda *_: {"type": "step"}, lambda *_: None])
def test_the_next_best_takes_over_a_decision_that_a_bot_fails_at(answer):
    game = new()
    game.seat_bot("Bob", answer)

    assert game.waiting == ["Ann"]
    assert standing(game)[1].endswith("The thrifty bot takes this decision.")
    assert "my secret" not in str(game.log("Ann"))
    assert standing(game, "Bob")[2].startswith("The fault: ")


def test_if_every_bot_fails_a_person_is_asked_once_and_the_bots_then_try_again(monkeypatch):
    game = new()
    with monkeypatch.context() as broken:
        broken.setattr(bazaar.Buy, "carry_out", None)
        broken.setattr(bazaar.Done, "carry_out", None)
        assert game.seat_bot("Bob") == game.play_bots()
    assert standing(game)[-1] == "The random bot failed while playing Bob (TypeError). A person has to act for Bob."
    game.submit("Bob", {"type": "buy", "item": "figs"})
    assert game.waiting == ["Ann"]


def test_a_bot_leaves_its_dice_to_the_referee_and_people_roll_their_own():
    game = new(dice="typed", players=("Ann", "Bob", "Cy"), bots={"Bob": "thrifty"})
    game.submit("Ann", {"type": "gamble", "rival": "Bob"})
    game.submit("Ann", {"type": "roll", "total": 7})
    assert (game.view()["roll"], list(game.view()["luck"])) == (None, ["Ann", "Bob"])

    game.submit("Cy", {"type": "gamble"})
    game.seat_bot("Cy")
    assert game.waiting == ["Ann"]


def test_a_delegated_decision_is_the_best_bots_with_the_referees_dice():
    game = new(dice="typed")
    for item in ("dice", "servant"):
        game.submit("Ann", {"type": "buy", "item": item})
    assert (game.waiting, game.bots, list(game.view()["luck"])) == (["Bob"], {}, ["Ann"])


def test_undo_takes_the_bots_answer_back_too():
    game = new(bots={"Bob": "thrifty"})
    give(game, "Ann", "done", "step", "step")
    game.undo("Ann")
    assert (game.view()["steps"], game.waiting) == (2, ["Ann"])
    game.undo("Ann")
    game.undo("Ann")
    assert game.view()["shopping"] == ["Ann"]


def test_undo_in_a_shared_phase_leaves_a_bots_orders_unless_they_depend_on_it(game):
    do(game, "Ann", "buy", item="figs")
    do(game, "Bob", "seat_bot")
    BotDriver(game).play_on()
    do(game, "Ann", "undo")
    assert view(game)["goods"] == {"Ann": [], "Bob": ["dates"], "Cy": []}

    borrower = new()
    borrower.submit("Ann", {"type": "buy", "item": "figs"})
    borrower.seat_bot("Bob", lambda seen, _: {"type": "borrow", "lender": "Ann"} if seen["goods"]["Ann"] else _[-1])
    borrower.undo("Ann")
    assert borrower.view()["goods"] == {"Ann": [], "Bob": []}


def test_a_roll_can_be_undone_against_bots_but_not_while_another_person_plays(game):
    do(game, "Bob", "seat_bot")
    do(game, "Ann", "gamble")
    assert "Dice have been rolled" in refused(game, "Ann", "undo").reason
    assert "Take it back first" in refused(game, "Bob", "undo").reason
    do(game, "Cy", "seat_bot")
    do(game, "Ann", "undo")
    assert (view(game)["luck"], view(game)["bots"]) == ({}, {"Bob": "thrifty", "Cy": "thrifty"})


def test_bots_agree_to_going_back(game):
    do(game, "Bob", "seat_bot")
    do(game, "Ann", "ask_undo", before=do(game, "Ann", "gamble"))
    assert view(game)["undo_request"]["unanswered"] == ["Cy"]
    do(game, "Cy", "seat_bot")
    assert (view(game)["undo_request"], view(game)["luck"]) == (None, {})


def test_a_suggestion_comes_from_the_seats_view_and_changes_nothing():
    game = new()
    game.submit("Bob", {"type": "hide", "word": "plums"})
    order = {"type": "buy", "item": "dates"}
    expected = {"seq": 1, "order": order, "text": "Buy dates", "reason": "It knows of ['Ann'].", "bot": "thrifty"}
    assert (game.suggest("Ann"), game.seq) == (expected, 1)
    give(game, "Ann", "done")
    with pytest.raises(wartable.Refused, match="Waiting for Bob"):
        game.suggest("Ann")


def test_a_deadline_outlasts_a_restart_and_applies_each_standing_choice(path, hours_pass):
    game = start().save_as(path)
    do(game, "organiser", "set_deadline", hours=48)
    do(game, "Bob", "set_standing_choice", choice="pass")
    hours_pass(47)
    do(game, "Ann", "buy", item="figs")
    BotDriver(game).play_on()
    assert view(game)["shopping"] == ["Ann", "Bob", "Cy"]
    game.close()

    hours_pass(1)
    game = Referee.open(path)
    BotDriver(game).play_on()
    assert (view(game)["shopping"], view(game)["bots"]) == (["Ann"], {"Cy": "thrifty"})
    assert view(game)["goods"] == {"Ann": ["figs"], "Bob": [], "Cy": ["dates"]}
    assert "Bob's deadline has passed, so the referee passes for Bob." in texts(game)


def test_each_phase_has_a_new_clock_and_a_bot_decides_where_there_is_no_pass(hours_pass):
    game = new()
    game.submit("organiser", {"type": "set_deadline", "hours": 1})
    game.submit("organiser", {"type": "set_standing_choice", "choice": "pass", "seat": "Ann"})
    give(game, "Bob", "done")
    for steps, waiting in ((0, "Ann"), (1, "Bob")):
        hours_pass(1)
        game.play_bots()
        assert (game.view()["shopping"], game.view()["steps"], game.waiting, game.bots) == ([], steps, [waiting], {})
    game.submit("organiser", {"type": "set_deadline"})
    hours_pass(1000)
    assert game.seq == game.play_bots()


def test_a_view_at_a_row_knows_only_what_its_reader_knew_then(game):
    do(game, "Ann", "hide", word="plums")
    do(game, "Bob", "buy", item="figs")
    do(game, "Bob", "undo")
    do(game, "organiser", "look_at_secrets")
    do(game, "Cy", "expose", whom="Ann")

    assert texts(ViewAtRow(game, "Ann", 2)) == ["You hide plums.", "Bob buys figs."]
    assert [len(ViewAtRow(game, None, step).records("sales")) for step in (1, 2, 3)] == [0, 1, 0]
    for reader in (None, "Bob"):
        then = ViewAtRow(game, reader, 4)
        assert "plums" not in str([view(then, "Ann"), then.log("organiser")])
    assert "A replay takes no orders" in refused(then, "Bob", "done").reason


def test_bots_alone_are_halted_until_a_person_acts(monkeypatch):
    monkeypatch.setattr(bot_driver, "MOST_AT_A_STRETCH", 6)
    game = new(bots={"Ann": "thrifty", "Bob": "thrifty"})
    assert (game.view()["steps"], game.play_bots()) == (2, 7)
    assert standing(game)[-1].startswith("Bots have given 6 orders in a row.")
    give(game, "Ann", "step")
    assert game.view()["steps"] == 9


def test_handing_a_seat_over_revokes_every_link_that_holds_it(path):
    game = start().save_as(path)
    before, shared, others = game.tokens(), game.links.issue(["Ann", "Bob"]), game.links.issue(["Bob", "Cy"])
    game.hand_over("Ann")

    assert [game.links.find(token) for token in (before["Ann"], shared.token, others.token)] == [None, None, others]
    assert game.tokens() | {"Ann": ""} == before | {"Ann": ""} != game.tokens()
    assert texts(game) == ["The host hands Ann's seat to a new player."]


@needs("mechops")
def test_the_manuals_bot():
    failed, tried = doctest.testfile(str(Path(__file__).parents[2] / "docs" / "bots.md"), module_relative=False)
    assert tried
    assert not failed


@needs("mechops")
def test_a_run_of_bots_orders_makes_the_same_game_as_single_decisions():
    rules = rule_set("mechops")
    seats = start_of(rules).seats
    in_runs, singly = (start_of(rules, bots=dict.fromkeys(seats, "heuristic")) for _ in range(2))
    assert BotDriver(in_runs).play_a_run()
    assert in_runs.seq > 1
    BotDriver(in_runs).play_on()
    BotDriver(singly, run=lambda run: []).play_on()

    assert in_runs.seat_view(None).state.result
    assert [each.journal.state(each.seq) for each in (in_runs, singly)] == [singly.journal.state(singly.seq)] * 2
    assert [line["text"] for line in in_runs.log(None)] == [line["text"] for line in singly.log(None)]
    assert in_runs.verify() == singly.seq + 1


@needs("mechops")
def test_a_run_is_dropped_if_somebody_acts_meanwhile():
    rules = rule_set("mechops")
    game = start_of(rules, bots=dict.fromkeys(start_of(rules).seats, "heuristic"))

    def interrupted(run):
        game.submit("organiser", {"type": "look_at_secrets"})
        return play_run(run)

    BotDriver(game, run=interrupted).play_a_run()
    assert game.seq == 1


def start_of(rules, **setup):
    return Referee.start(rules, rules.shipped_setup("demo") | setup, 1)
