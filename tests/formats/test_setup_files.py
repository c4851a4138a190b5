"""Setup files as people type them, and the spreadsheets that they name."""

import re
from importlib.resources import files

import pytest

import wartable
from tests.installed import case, needs

STRAIT = """\
Name = " The strait "
NODES = [{ Name = "North ", TYPE = "mb", X = "0", y = "0,5" }, { name = "South", type = "Military Base", x = 0, y = 9 }]
Routes = [[" north", "SOUTH"]]
"""
PLAYERS = 'players = [{ name = "Red" }, { name = "Blue" }]\n'


@pytest.fixture
def start(tmp_path):
    def starting(game, text):
        (tmp_path / "setup.toml").write_text(text, encoding="utf-8")
        return wartable.new(game, tmp_path / "setup.toml", seed=1)

    return starting


def untidy(text):
    """Keys, choices and shipped names in capitals, spaces inside all quotes, and quotes round numbers."""
    choices = "dice|mode|map|faction|table|scene|card|profile|house|catalogue|scenario|force|combat|play"
    text = re.sub(rf'\b({choices}) = "[^"]*"', lambda found: found[0].upper(), text)
    text = re.sub(r'"([^"\n]*)"', r'" \1  "', text)
    text = re.sub(r"= (\d+)", r'= "\1"', text)
    return re.sub(r"\w+ =|\[\w+\]", lambda found: found[0].upper(), text)


@pytest.mark.parametrize("game", wartable.games())
def test_an_untidy_demo_starts_the_same_game(start, game):
    demo = (files(f"wartable_games.{game}.rules") / "setups" / "demo.toml").read_text(encoding="utf-8")

    assert start(game, untidy(demo)).view() == wartable.new(game, seed=1).view()


@needs("nachtfalke")
def test_an_untidy_map_and_untidy_tables(start, tmp_path):
    (tmp_path / "strait.toml").write_text(STRAIT, encoding="utf-16")
    view = start("nachtfalke", PLAYERS + 'MAP = " strait.toml"\n[Tables]\nStarting_WP.2 = "700"').view()

    assert (view["map_name"], view["nodes"]["North"]["routes"]) == ("The strait", ["South"])
    assert (view["nodes"]["North"]["place"]["y"], view["players"]["Red"]["treasury"]) == (0.5, 700)


@needs("nachtfalke")
@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ('dice = "typed"\nDice = "server"', "The field dice is given twice"),
        ('options.turn_limit = "1,000"', "turn_limit: expected a whole number"),
        ('dice = "loaded"', "'loaded' isn't one of"),
    ],
)
def test_what_is_ambiguous_or_wrong_is_still_refused(start, text, complaint):
    with pytest.raises(wartable.Refused, match=complaint):
        start("nachtfalke", PLAYERS + text)


@needs("mechops")
def test_orders_stay_strict():
    game = wartable.new("mechops")
    with pytest.raises(wartable.Refused, match="isn't one of"):
        game.submit("organiser", {"type": "set_dice", "dice": "TYPED"})


def two(sides, side):
    return f"{sides} = [{{ {side.replace('SEAT', 'A')} }}, {{ {side.replace('SEAT', 'B')} }}]"


@pytest.mark.parametrize(
    ("game", "kind", "text", "part", "expected"),
    [
        case("nachtfalke", "maps", PLAYERS + "map = FILE", "nodes", "Trolltor"),
        case("silentdeath", "catalogues", PLAYERS + "catalogue = FILE", "classes", "Midge"),
        case("mechops", "cards", two("sides", 'seats = ["SEAT"], units = FILE'), "units", "Ferret 2"),
        case("tcs", "profiles", two("forces", 'seat = "SEAT", units = FILE'), "units", "X-Wing 2"),
        case("operators", "forces", two("sides", 'seat = "SEAT", force = FILE'), "models", "Gunner 2"),
    ],
)
def test_a_spreadsheet_serves_where_a_setup_names_a_file(start, tmp_path, game, kind, text, part, expected):
    wartable.write(tmp_path / "ours.xlsx", f"{game}-{kind}")

    assert expected in start(game, text.replace("FILE", '"ours.xlsx"')).view()[part]
