"""The bot for beginners, which comes with every heuristic."""

from tests.installed import needs
from wartable import simulate
from wartable.bots.bot import RandomBot
from wartable.bots.playbook import Playbook


def test_it_comes_with_a_heuristic_and_is_never_the_best():
    class Clever(Playbook):
        bots = {"random": RandomBot, "heuristic": RandomBot}

    assert list(Clever().bots) == ["random", "gentle", "heuristic"]
    assert list(Playbook().bots) == ["random"]


@needs("mechops")
def test_it_beats_random_play_and_loses_to_the_heuristic():
    def wins(opponent):
        return simulate("mechops", games=10, bots=["gentle", opponent], seed=1, jobs=1)["wins_by_bot"]

    assert wins("random")["gentle"] > 5
    assert wins("heuristic")["heuristic"] > 5
