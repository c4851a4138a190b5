"""Players choose easy, normal or hard."""

import re

import pytest

import wartable
from tests.installed import needs
from wartable import registry
from wartable.bots.bot import RandomBot
from wartable.web.bot_offers import bot_offers, usual_bot

pytestmark = needs("mechops")


class EliteLance(RandomBot):
    """Few 'Mechs, and the best pilots.

    Players don't read this far.
    """


def options(page, field):
    select = re.search(rf'<select name="{field}".*?</select>', page, re.DOTALL)[0]
    return re.findall(r"<option[^>]*?( selected)?>([^<]*)", select)


@pytest.mark.parametrize(("level", "bot"), [("easy", "gentle"), ("Normal", "heuristic"), ("hard", "search")])
def test_a_level_names_a_bot_and_the_log_names_the_level(level, bot):
    game = wartable.new("mechops", seed=1)
    idle = next(seat for seat in game.seats if seat not in game.waiting)
    game.seat_bot(idle, level)
    assert game.bots == {idle: bot}
    assert f"{idle} gives the seat to the {level.lower()} bot." in str(game.log())


def test_the_lab_takes_levels_and_reports_them_as_they_were_named():
    by_level, by_name = (
        wartable.simulate("mechops", games=2, bots=bots, changes={"round_limit": 1})
        for bots in ("easy,normal", "gentle,heuristic")
    )
    assert list(by_level["wins_by_bot"]) == ["easy", "normal"]
    assert by_level["figures"] == by_name["figures"]


def test_doctrines_follow_the_levels_that_a_game_has(monkeypatch):
    bots = {"random": RandomBot, "elite_lance": EliteLance, "heuristic": RandomBot}
    monkeypatch.setattr(registry.playbook("mechops"), "bots", bots)
    offered = [offer.described() for offer in bot_offers("mechops")]
    assert offered == ["Normal", "Elite lance: Few 'Mechs, and the best pilots."]
    with pytest.raises(wartable.Refused, match="no bot 'hard'"):
        wartable.new("mechops").seat_bot("Red", "hard")
    del bots["heuristic"]
    assert usual_bot("mechops") == "elite_lance"


def test_pages_offer_the_levels(browse, served):
    host = browse(served.host_path)
    poster = host.get("/").text.partition('id="mechops"')[2]
    assert options(poster, "bot") == [("", "Easy"), (" selected", "Normal"), ("", "Hard")]
    offered = [label for _, label in options(host.get("/new/mechops").text, "_bots")]
    assert offered == ["People", "Easy bot", "Normal bot", "Hard bot"]
    seat = host.send_form("/demo/mechops", bots="1", bot="gentle").url.path
    assert "Played by the easy bot" in " ".join(host.get("/".join(seat.split("/")[:3]) + "/seats").text.split())
