"""A game can be removed: nothing outside its two folders imports it, and the referee doesn't name it."""

import re
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
GAMES = sorted(path.parent.name for path in (ROOT / "src/wartable_games").glob("*/__init__.py"))
HELP_EXAMPLE = re.compile(r'such as [\w-]+|public name: "[\w-]+"', re.IGNORECASE)


def games_imported_under(folder, but=None):
    paths = [path for path in folder.rglob("*.py") if but not in path.parents]
    lines = (line for path in paths for line in path.read_text(encoding="utf-8").splitlines())
    pattern = re.compile(r"\s*(?:from|import) (?:wartable_games|tests\.games)(?:\.| import )(\w+)")
    return {found[1] for line in lines if (found := pattern.match(line))}


@pytest.mark.parametrize("game", GAMES)
def test_a_games_tests_import_no_game_but_its_own_and_its_battle_games(game):
    allowed = {game} | games_imported_under(ROOT / "src/wartable_games" / game)

    assert games_imported_under(ROOT / "tests/games" / game) <= allowed


def test_the_referees_tests_import_no_game():
    assert games_imported_under(ROOT / "tests", but=ROOT / "tests/games") == set()


def test_the_referee_names_a_game_only_as_an_example():
    name = re.compile(rf"\b(?:{'|'.join(GAMES)})\b")
    naming = [
        path.name
        for kind in ("py", "html", "js", "css")
        for path in (ROOT / "src/wartable").rglob(f"*.{kind}")
        if name.search(HELP_EXAMPLE.sub("", path.read_text(encoding="utf-8")))
    ]

    assert set(naming) <= {"megamek.py"}  # the public name of one game's library, which the referee never imports
