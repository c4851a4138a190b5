"""Games that were saved by a release must open, whole, and play on.

A file in a game's `saved` folder is never changed or removed. For a new game or a new format, add one with
`python -m tests.test_saved_games`.
"""

import random
import shutil
from pathlib import Path

import pytest

import wartable
from wartable.referee.exports import from_export
from wartable.referee.referee import Referee
from wartable.store.rows import FORMAT
from wartable.store.transfer import export

GAMES = Path(__file__).with_name("games")
ORDERS = 60
# Of the files that were played by hand.
ROWS = {
    "mid-retreat": 26,
    "awaiting-a-die": 4,
    "cannibalized": 18,
    "mid-casualties": 15,
    "mid-estimate": 18,
    "mid-fight": 29,
    "mid-reports": 18,
}
WITHOUT_TURN_LIMIT = {"mid-retreat"}


def play(game, orders, chance):
    for _ in range(orders):
        if game.waiting:
            seat = chance.choice(game.waiting)
            game.submit(seat, chance.choice(game.choices(seat)))


@pytest.mark.parametrize("game", wartable.games())
def test_every_game_has_a_saved_one_in_this_format(game):
    assert (GAMES / game / "saved" / f"format-{FORMAT}.wartable").is_file()


@pytest.mark.parametrize(
    "saved", sorted(GAMES.glob("*/saved/*.wartable")), ids=lambda path: f"{path.parents[1].name}-{path.stem}"
)
def test_a_saved_game_opens_whole_and_plays_to_its_end(saved, tmp_path):
    referee = Referee.open(Path(shutil.copy(saved, tmp_path)))
    assert referee.verify() == ROWS.get(saved.stem, ORDERS + 1)

    game = wartable.Game(from_export(export(referee.journal), saved.name))
    referee.close()
    if saved.stem in WITHOUT_TURN_LIMIT:
        turn = game.view(None)["turn"]
        play(game, 300, random.Random(1))
        assert game.view(None)["turn"] > turn
    else:
        play(game, 20_000, random.Random(1))
        assert game.result


if __name__ == "__main__":
    for name in wartable.games():
        if not (path := GAMES / name / "saved" / f"format-{FORMAT}.wartable").exists():
            with wartable.new(name, seed=3, path=path) as new:
                play(new, ORDERS, random.Random(3))
