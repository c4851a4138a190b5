"""Which combat a game uses when a bot plays, and where none can."""

from datetime import timedelta

import pytest

import wartable
from tests.games.operators.helpers import ORGANISER, blue, confrontation, piece, red, refused, setup
from tests.web.browsing import seated
from wartable.cli.game_files import new
from wartable.referee import absences

FORM = {"sides.0.seat": "Red", "sides.0.force": "Union sample", "sides.1.seat": "Blue"}
FORM |= {"sides.1.force": "Growler sample", "name": "Raid", "options.combat": ""}


def duel(**options):
    return confrontation(red("Ann", 24, 10, wounds=9), blue("Bob", 24, 14), **options)


@pytest.mark.parametrize(
    ("options", "bots", "combat"),
    [({}, {}, "reported"), ({}, {"Blue": "random"}, "quick"), ({"combat": "reported"}, {"Blue": "random"}, "reported")],
)
def test_the_default_combat_depends_on_who_plays(options, bots, combat):
    game = wartable.new("operators", setup() | {"options": options, "bots": bots})

    assert game.view()["options"]["combat"] == combat


def test_a_bot_from_the_command_line_brings_quick_combat(tmp_path):
    new("operators", tmp_path / "ours.wartable", "ransom", bot=["Blue"])

    with wartable.load(tmp_path / "ours.wartable") as game:
        assert (game.view()["options"]["combat"], game.bots) == ("quick", {"Blue": "search"})


@pytest.mark.parametrize(("bot", "combat"), [("", "reported"), ("random", "quick")])
def test_and_so_does_one_from_the_form(served, browse, bot, combat):
    browse(served.host_path).send_form("/new/operators", _bots=bot, **FORM)

    assert served.data_folder.game("raid").seat_view(None).state.options.combat == combat


def test_in_a_reported_game_only_the_bot_attacks_by_quick_combat():
    game = duel(combat="reported")
    game.game.seat_bot("Red", lambda view, choices: next((c for c in choices if c["type"] == "attack"), choices[-1]))
    if game.view["roll"]:  # Bob's save, which outlasts the bot's seat
        game.game.unseat_bot("Red")
        game.roll(1)

    assert "Ann attacks Bob with the Rifle" in game.log
    for model, target in (("Ann", "Bob"), ("Bob", "Ann")):
        with refused("reported"):
            game.attack(model, target, by=game[model].seat)


@pytest.mark.parametrize("bot", ["random", "heuristic"])
def test_the_shipped_bots_fight_a_reported_game_and_make_nothing_up(bot):
    game = wartable.new("operators", setup(combat="reported", numbers={"zones_apart": 2}) | {"dice": "server"}, seed=1)
    game.seat_bot("Blue", bot)
    while game.waiting:
        game.submit("Red", {"type": "hold_the_rest" if game.view()["turn"] else "deploy_the_rest"})

    log = " ".join(line["text"] for line in game.log())
    assert " attacks " in log
    assert not any(words in log for words in ("fires at", "strikes at", "failed"))


def report(*hurt, mp=3, target="Bob"):
    harm = [{"model": name, "wounds": 1} for name in hurt]
    return {"type": "report_attack", "model": "Ann", "target": target, "mp": mp, "harm": harm}


def against_a_bot(**more):
    """It is Red's activation, and a wall hides Bea."""
    models = red("Ann", 24, 10), blue("Bob", 24, 14), blue("Bea", 34, 10)
    game = confrontation(*models, terrain=[piece("blocking", 28, 7, 30, 12)], **more).game
    game.seat_bot("Blue", "random")
    return game


def test_by_default_nothing_is_reported_for_as_long_as_a_bot_holds_a_seat():
    game = against_a_bot(combat=None)
    with refused("reported", "quick combat"):
        game.submit("Red", report("Bob"))
    assert "attack" in {choice["type"] for choice in game.choices("Red")}

    game.unseat_bot("Blue")
    game.submit("Red", report("Bob"))

    assert game.view()["models"]["Bob"]["status"] == "destroyed"


def test_with_the_book_chosen_a_report_against_a_bot_harms_one_model_in_sight():
    game = against_a_bot(combat="reported")
    for forged in (report("Bob", "Bea"), report("Bea"), report("Bob", mp=0)):
        with refused("reported", "Against a bot"):
            game.submit("Red", forged)
    with refused("cover", "line of sight"):
        game.submit("Red", report("Bea", target="Bea"))

    game.submit("Red", report("Bob"))

    assert game.view()["models"]["Bob"]["status"] == "destroyed"


def test_no_bot_takes_a_force_without_weapons():
    game = confrontation(red("Ann"), blue("Bob", weapons=[]), combat="reported")

    with pytest.raises(wartable.Refused, match="no weapons"):
        game.game.seat_bot("Blue")


@pytest.mark.parametrize(
    "ask",
    [
        lambda game: game.seat_bot("Blue"),
        lambda game: game.suggest("Red"),
        lambda game: game.submit("Red", {"type": "set_standing_choice", "choice": "bot"}),
        lambda _: wartable.new("operators", setup(play="companion") | {"bots": {"Blue": "random"}}),
    ],
)
def test_no_bot_plays_beside_miniatures(ask):
    with pytest.raises(wartable.Refused, match="can't see a real table"):
        ask(duel(play="companion").game)


def test_there_a_missed_deadline_passes(monkeypatch):
    game, later = duel(play="companion"), absences.clock() + timedelta(hours=2)
    game.do("set_deadline", by=ORGANISER, hours=1)
    monkeypatch.setattr(absences, "clock", lambda: later)

    game.game.play_bots()

    assert (game.game.bots, game.waiting) == ({}, "Blue")


def test_and_no_page_offers_one(served, browse):
    game_id, referee = served.start("operators", setup(play="companion") | {"dice": "server"}, 1)
    browser, homes = seated(served, browse, game_id, referee)
    host, (due,) = browse(served.host_path), referee.seat_view(None).waiting

    pages = [browser.get(homes[due] + "seat"), browser.get(homes[ORGANISER] + "organise")]
    for page in (*pages, host.get(homes[due].rsplit("/", 2)[0] + "/seats")):
        assert page.status_code == 200
        assert not any(offer in page.text for offer in ("Normal bot", "A bot minds", "suggest="))
    answer = host.send_form("/new/operators", _bots="random", **FORM | {"options.play": "companion"})
    assert answer.status_code == 422
