"""The library as a script uses it."""

import copy
import doctest
from pathlib import Path

import pytest

import wartable
from tests.installed import needs
from tests.referee.playing import AWKWARD
from wartable.referee.orders import RefereeOrder

DOCS = Path(__file__).parents[1] / "docs"
SETUP = """\
name = "Götterdämmerung"
players = [{ name = "Jörg" }, { name = "Zoë", faction = "clan" }]
"""
MAP = """\
name = "Zwei Höfe"
nodes = [{ name = "A", type = "MB", x = 0, y = 0 }, { name = "B", type = "MB", x = 1, y = 0 }]
routes = [["A", "B"]]
"""


def play(game, orders):
    for _ in range(orders):
        seat = game.waiting[0]
        game.submit(seat, game.choices(seat)[0])


@needs("nachtfalke")
def test_the_manuals_example(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    failed, tried = doctest.testfile(str(DOCS / "library.md"), module_relative=False, encoding="utf-8")

    assert tried
    assert not failed


@pytest.mark.parametrize("game_id", wartable.games())
def test_the_manual_names_all_that_is_public(game_id):
    manual = (DOCS / "library.md").read_text(encoding="utf-8")
    methods = [name for name in vars(wartable.Game) if not name.startswith("_")]
    orders = [order.type_name() for order in RefereeOrder.__subclasses__()]

    for name in (*wartable.__all__, *methods, *orders, *wartable.new(game_id).log()[0]):
        assert f"`{name}" in manual


def scribble(data):
    for part in data.values() if isinstance(data, dict) else data:
        if isinstance(part, dict | list):
            scribble(part)
    data.clear()


@pytest.mark.parametrize("game_id", wartable.games())
def test_what_the_library_hands_out_is_the_callers_to_change(game_id):
    game = wartable.new(game_id, seed=1)
    play(game, 5)
    seat = game.waiting[0]

    def results():
        return [game.seats, game.waiting, game.view(seat), game.log(seat), game.choices(seat)]

    expected = copy.deepcopy(results())
    scribble(results())
    assert results() == expected


@needs("nachtfalke")
def test_what_the_library_is_handed_stays_the_callers():
    setup = {"players": [{"name": AWKWARD}, {"name": "Bob"}]}
    game = wartable.new("nachtfalke", setup)
    assert setup == {"players": [{"name": AWKWARD}, {"name": "Bob"}]}
    order = game.choices(game.waiting[0])[0]
    game.submit(game.waiting[0], order)
    before = game.view()

    scribble([setup, order])
    assert game.view() == before


@needs("nachtfalke")
def test_two_handles_on_one_file_see_one_game(tmp_path):
    with wartable.new("nachtfalke", path=tmp_path / "g") as first, wartable.load(str(tmp_path / "g")) as second:
        seat, before = first.waiting[0], first.view()
        play(second, 1)
        assert (first.seq, first.view()) == (1, second.view())
        first.undo(seat)
        assert (second.seq, second.view()) == (2, before)


@pytest.mark.parametrize("game_id", wartable.games())
def test_a_spectator_and_a_seat_that_isnt_waited_for_have_no_choices(game_id):
    game = wartable.new(game_id)

    assert all(game.choices(seat) == [] for seat in (None, *game.seats) if seat not in game.waiting)


@needs("nachtfalke")
@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_setup_and_its_map_are_read_as_editors_save_them(tmp_path, encoding, newline):
    (tmp_path / "club.toml").write_text(SETUP + 'map = "Map.TOML"', encoding, newline=newline)
    (tmp_path / "Map.TOML").write_text(MAP, encoding, newline=newline)
    game = wartable.new("nachtfalke", tmp_path / "club.toml")

    assert (game.seats, game.view()["map_name"]) == (["Jörg", "Zoë"], "Zwei Höfe")


@needs("nachtfalke")
@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("", "players is missing"),
        (SETUP + "dice = typed", "line 3"),
        (SETUP + "dice = “typed”", r"line 3.*curly quote"),
        (SETUP + 'dice =\u00a0"typed"', r"line 3.*special space"),
        (SETUP + 'dice = "real"', "dice: 'real' isn't one of server or typed"),
        (SETUP + 'dize = "typed"', "Did you mean dice"),
        (SETUP + 'map = "lost.toml"', "lost.toml can't be read"),
        (SETUP.replace('"clan"', "3"), "players no. 2, faction: expected text"),
        (SETUP.replace('"Götterdämmerung"', "2025-01-01"), "name: expected text"),
        (SETUP.replace("Zoë", "JÖRG"), "Two players are called"),
        ("a = " + "[" * 5000, "nested more deeply than the limit"),
        ("#" * 1_000_001, "limit of 1 MB"),
    ],
    ids=range(12),
)
def test_a_faulty_setup_names_the_cause_and_makes_no_file(tmp_path, text, complaint):
    (tmp_path / "club.toml").write_text(text, "utf-8")
    with pytest.raises(wartable.Refused, match=complaint):
        wartable.new("nachtfalke", tmp_path / "club.toml", path=tmp_path / "game")

    assert not (tmp_path / "game").exists()


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        ({"game": "chess"}, "The games are"),
        ({"game": None}, "The games are"),
        ({"setup": "dmeo"}, "Use .*demo"),
        ({"setup": ""}, "There is no setup"),
        ({"setup": "x" * 5000}, "There is no setup"),
        ({"setup": 3}, "a shipped name, a TOML file or a dict"),
        ({"seed": "7"}, "A seed is a whole number"),
        ({"seed": 1.5}, "A seed is a whole number"),
        ({"seed": 10**5000}, "A seed is a whole number"),
    ],
    ids=range(9),
)
def test_new_refuses_what_it_cannot_use(arguments, complaint):
    with pytest.raises(wartable.Refused, match=complaint):
        wartable.new(**{"game": wartable.games()[0]} | arguments)


@pytest.mark.parametrize("game_id", wartable.games())
@pytest.mark.parametrize("seed", [0, -1, 2**200])
def test_any_whole_number_is_a_seed(game_id, seed):
    assert wartable.new(game_id, seed=seed).view() == wartable.new(game_id, seed=seed).view()


@needs("nachtfalke")
@pytest.mark.parametrize(
    ("rule", "arguments"),
    [("prize", {}), (["price"], {}), ("price", {}), ("price", {"kind": "mech", "game": 1}), ("price", {"kind": [1]})],
)
def test_calc_refuses_what_it_cannot_use(rule, arguments):
    with pytest.raises(wartable.Refused) as caught:
        wartable.calc("nachtfalke", rule, **arguments)

    assert caught.value.rule == "referee.calc"
