"""The commands that work on a game's file, and `serve`."""

import io
import json
import os
import subprocess
import sys
from pathlib import Path
from types import SimpleNamespace

import platformdirs
import pytest

import wartable
from tests.installed import needs
from tests.referee.playing import AWKWARD
from wartable.cli import reading
from wartable.cli.commands import app

FILE = "club.wartable"
MARKUP = "[bold]:smile:[/red]"


@pytest.fixture
def bazaar(run):
    run("new", "bazaar", FILE)


@pytest.fixture
def awkward(run):
    players = ", ".join(f"{{ name = '{name}' }}" for name in (AWKWARD, MARKUP))
    Path("setup.toml").write_text(f"players = [{players}]", "utf-8")
    return run("new", "nachtfalke", FILE, "--setup", "setup.toml")


@needs("nachtfalke")
def test_new_gives_an_id_and_a_token_for_each_seat(run):
    made = run.json("new", "nachtfalke", f"games/{FILE}", "--seed", 7)

    assert (made["id"], list(made["seats"])) == ("club", ["Red", "Blue", "Gold"])
    assert len({*made["seats"].values(), made["organiser"]}) == 4
    assert wartable.load(f"games/{FILE}").view() == wartable.new("nachtfalke", seed=7).view()
    assert "exists already" in run.error("new", "nachtfalke", f"games/{FILE}")


def test_json_output_is_what_the_library_gives(run, bazaar):
    assert run.json("do", FILE, "--seat", "Ann", '{"type": "hide", "word": "李"}') == {"seq": 1}
    game = wartable.load(FILE)

    for flags, seat in (([], None), (["--seat", "Ann"], "Ann")):
        shown = {"seq": 1, "waiting": game.waiting, "result": None, "view": game.view(seat)}
        assert run.json("show", FILE, *flags) == shown
        assert run.json("log", FILE, *flags) == game.log(seat)
    assert run.json("orders", FILE, "--seat", "Ann") == {"seq": 1, "choices": game.choices("Ann")}
    assert run.json("verify", FILE) == {"ok": True, "seq": 1}


def test_a_person_picks_an_order_by_its_number_and_takes_it_back(run, bazaar):
    assert ["1", "Buy", "figs"] in [line.split() for line in run("orders", FILE, "--seat", "Ann").splitlines()]
    assert run("do", FILE, "--seat", "Ann", 1) == "Ann buys figs.\nShopping (step 1). Your turn.\n"
    assert "nothing to take back" in run.error("undo", FILE, "--seat", "Bob")
    assert "Ann takes back an order." in run("undo", FILE, "--seat", "Ann")
    assert "[undone] Ann buys figs." in run("log", FILE)


def test_undo_without_a_seat_is_the_organisers(run, bazaar):
    run("do", FILE, "--seat", "Ann", '{"type": "gamble"}')

    assert run.json("undo", FILE) == {"seq": 2}


def test_an_order_may_come_on_standard_input(run, bazaar, monkeypatch):
    monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO('{"type": "buy", "item": "李"}'.encode("utf-16"))))

    assert "Ann buys 李." in run("do", FILE, "--seat", "Ann", "-")


def test_a_roll_that_is_called_for_says_how_to_type_it(run, bazaar):
    run("do", FILE, "--seat", "organiser", '{"type": "set_dice", "dice": "typed"}')
    assert "Roll 2d6 for luck." in run("do", FILE, "--seat", "Ann", '{"type": "gamble"}')

    assert '"faces"' in run("orders", FILE, "--seat", "Ann")


def test_a_number_never_lands_on_a_changed_position(run, bazaar, monkeypatch):
    def overtaken(seat_view, number, choose=reading.numbered_choice):
        wartable.load(FILE).submit("Bob", {"type": "done"})
        return choose(seat_view, number)

    monkeypatch.setattr(reading, "numbered_choice", overtaken)

    assert "moved on" in run.error("do", FILE, "--seat", "Ann", 1)
    assert wartable.load(FILE).seq == 1


@pytest.mark.parametrize("order", ["1", '{"type": "done"}'])
def test_seq_ties_an_order_to_an_earlier_listing(run, bazaar, order):
    run("do", FILE, "--seat", "Ann", "--seq", 0, order)

    assert "moved on" in run.error("do", FILE, "--seat", "Bob", "--seq", 0, order)


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["do", FILE, "--seat", "Ann", "0"], "from 1 to 2"),
        (["do", FILE, "--seat", "Ann", "3"], "from 1 to 2"),
        (["do", FILE, "--seat", "Ann", "9" * 5000], "not valid JSON"),
        (["do", FILE, "--seat", "Ann", "[" * 100_000], "not valid JSON"),
        (["do", FILE, "--seat", "Ann", "{type: done}"], "not valid JSON"),
        (["do", FILE, "--seat", "Ann", "null"], 'an object with a "type"'),
        (["do", FILE, "--seat", "Ann", '{"type": "step"}', "--json"], "It isn't your turn (Trade)."),
        (["do", FILE, "--seat", "organiser", "1"], "no orders to choose from"),
        (["do", FILE, "1"], "--seat"),
        (["show", FILE, "--seat", "Eve"], "The seats are Ann, Bob and Cy"),
        (["show", "lost.wartable"], "There is no game file"),
        (["verify", "."], "There is no game file"),
        (["new", "chess", "chess.wartable"], "The games are"),
        (["new", "bazaar", "new.wartable", "--setup", "lost.toml"], "lost.toml can't be read"),
        (["export", FILE, FILE], "won't be overwritten"),
        (["export", FILE, f"{FILE}/out.json"], "could not be written"),
        (["import", FILE, "new.wartable"], "not a wartable export"),
        (["import", "lost.json", "new.wartable"], "can't be read"),
        (["serve", "--port", "70000"], "--port"),
        (["serve", "--lan", "--host", "127.0.0.1"], "not both"),
        (["dance"], "No such command"),
    ],
    ids=range(21),
)
def test_an_error_is_a_message_and_changes_nothing(run, bazaar, arguments, complaint):
    before = Path(FILE).read_bytes()

    assert complaint in run.error(*arguments)
    assert {file.name: file.read_bytes() for file in Path().iterdir()} == {FILE: before}


def test_a_bug_is_called_one_and_shows_its_traceback_only_on_request(run, bazaar, monkeypatch):
    command = ["do", FILE, "--seat", "Ann", '{"type": "bug", "how": "raise"}']
    assert "has a bug" in run.error(*command)

    monkeypatch.setenv("WARTABLE_DEBUG", "1")
    with pytest.raises(ZeroDivisionError):
        run(*command)


def test_export_and_import_move_a_game_and_renew_its_tokens(run):
    old = run.json("new", "bazaar", FILE)
    run("do", FILE, "--seat", "Ann", 1)
    assert run.json("export", FILE, "out.json") == {"file": "out.json", "seq": 1}
    new = run.json("import", "out.json", "copy.wartable")

    assert run.json("log", "copy.wartable") == run.json("log", FILE)
    assert new["seats"].keys() == old["seats"].keys()
    assert not {*new["seats"].values(), new["organiser"]} & {*old["seats"].values(), old["organiser"]}
    assert "exists already" in run.error("import", "out.json", FILE)


def test_damage_fails_verify_export_and_import(run, bazaar):
    for _ in range(2):
        run("do", FILE, "--seat", "Ann", 1)
    run("export", FILE, "out.json")
    for file in map(Path, (FILE, "out.json")):
        file.write_bytes(file.read_bytes().replace(b"buys figs", b"buys gold"))

    for command in (["verify", FILE], ["export", FILE, "new.json"], ["import", "out.json", "new.wartable"]):
        assert "is damaged" in run.error(*command)
    assert {file.name for file in Path().iterdir()} == {FILE, "out.json"}


@needs("nachtfalke")
def test_names_are_shown_as_they_are(run, awkward):
    for shown in (awkward, run("show", FILE), run("log", FILE)):
        assert AWKWARD in shown
        assert MARKUP in shown


def program(*arguments, encoding="utf-8", stdout=subprocess.PIPE):
    environment = os.environ | {"PYTHONIOENCODING": encoding, "PYTHONUNBUFFERED": ""}
    command = [sys.executable, "-m", "wartable", *arguments]
    return subprocess.run(command, env=environment, stdout=stdout, stderr=subprocess.PIPE, check=False)


@needs("nachtfalke")
def test_a_console_without_unicode_still_gets_everything(awkward):
    shown = program("show", FILE, encoding="cp1252")
    assert (shown.returncode, shown.stderr) == (0, b"")
    assert 'Götterdämmerung "Gùn" & <\\u674e>' in shown.stdout.decode("cp1252")

    assert AWKWARD in json.loads(program("show", FILE, "--json", encoding="ascii").stdout)["view"]["seats"]


@needs("nachtfalke")
@pytest.mark.parametrize("command", [["show", FILE], ["show", FILE, "--json"], ["log", FILE]], ids=" ".join)
def test_a_closed_pipe_is_no_news(awkward, command):
    reader, writer = os.pipe()
    os.close(reader)
    try:
        assert program(*command, stdout=writer).stderr == b""
    finally:
        os.close(writer)


@pytest.mark.parametrize(
    ("flags", "expected"),
    [
        ([], (platformdirs.user_data_path("wartable", appauthor=False), 8420, "127.0.0.1", False)),
        (["--data", "games", "--port", "9000", "--lan", "--demo"], (Path("games"), 9000, "0.0.0.0", True)),
        (["--data", "games", "--host", "::1"], (Path("games"), 8420, "::1", False)),
    ],
)
def test_serve_hands_its_flags_to_the_server(run, monkeypatch, flags, expected):
    calls = []
    monkeypatch.setitem(
        sys.modules, "wartable.web.serving.server", SimpleNamespace(serve=lambda *given: calls.append(given))
    )
    run("serve", *flags)

    assert calls == [expected]


def test_every_command_has_help_and_is_in_the_manual(run):
    manual = (Path(__file__).parents[2] / "docs" / "cli.md").read_text(encoding="utf-8")
    for command in app.registered_commands:
        name = command.name or command.callback.__name__
        flags = {word for word in run(name, "--help").split() if word.startswith("--")}
        assert f"`{name} " in manual
        assert all(flag in manual for flag in flags)


@needs("mechops")
def test_bots_are_seated_suggest_moves_and_have_moved_when_a_command_returns(run):
    run("new", "mechops", "game.wartable", "--seed", 1, "--bot", "Blue=random")
    assert run.json("show", "game.wartable")["waiting"] == ["Red"]
    suggested = run.json("suggest", "game.wartable", "--seat", "Red")
    assert suggested["reason"] in run("suggest", "game.wartable", "--seat", "Red")
    seq = run.json("do", "game.wartable", "--seat", "Red", json.dumps(suggested["order"]))["seq"]
    assert run.json("bot", "game.wartable") == {"seq": seq}

    assert "no bot 'clever'" in run.error("bot", "game.wartable", "--seat", "Red", "clever")
    assert "Blue takes the seat back" in run("bot", "game.wartable", "--seat", "Blue", "--off")
    run("bot", "game.wartable", "--seat", "Red", "random")
    assert run.json("show", "game.wartable")["waiting"] == ["Blue"]
