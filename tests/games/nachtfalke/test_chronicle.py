"""The chronicle: its story, and what it leaves out."""

import re
from base64 import b64encode

import wartable
from tests.games.nachtfalke.helpers import MAP, ORGANISER, skirmish
from tests.pictures import png
from tests.web.browsing import AWKWARD, words
from tests.web.printing import story
from wartable.web.printouts.chronicle import write_chronicle

WRECKED = {"B1": {"damage": "destroyed", "pilot": "captured"}}


def test_a_turn_tells_its_battle_losses_and_captures():
    club = skirmish()
    club.fight("Red", WRECKED)
    club.do("Red", "execute", pilot=next(iter(club.view()["prisoners"])))
    club.finish("allocation")

    told = story(club.game)

    for fact in (
        "Battle of Nifleheim Blue defending, with",
        "Red from the north, with",
        "The field at Nifleheim is held by Red.",
        "destroyed, pilot captured",
        "Red salvages Blue's",
        "Red executes Blue's pilot",
        "Turn 1 Red 2 nodes Blue 1 node",
    ):
        assert fact in told


def test_undone_orders_and_secrets_are_left_out():
    club = skirmish(defenders=2)
    club.do("Blue", "hide_units", node="Nifleheim", units={"B2": "hex 0304"})
    report = club.game.seq + 1
    club.fight("Red", WRECKED)
    club.submit(ORGANISER, "rewind", before=report)

    told = story(club.game)

    assert "It is yet to be decided." in told
    assert not re.search("0304|held by Red\\.|salvages", told)


def test_the_file_needs_nothing_else_and_keeps_names_as_text():
    picture = png(64, 48)
    players = [{"name": AWKWARD}, {"name": "</defs><script>"}]
    game = wartable.new("nachtfalke", {"name": AWKWARD, "players": players, "map": MAP, "picture": picture})

    page = write_chronicle(game._referee)

    links = set(re.findall('(?:href|src)="(.*?)"', page))
    inline = f"data:image/png;base64,{b64encode(picture).decode()}"
    assert links - {f"#{name}" for name in re.findall(' id="(.*?)"', page)} == {inline}
    assert AWKWARD in words(page)
    assert not re.search("<李>|<script", page)
