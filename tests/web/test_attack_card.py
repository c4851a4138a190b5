"""The record of an attack roll, and the card that shows it."""

import re
from fractions import Fraction

import pytest

from tests.referee.bazaar import Gamble, Pray
from tests.referee.conftest import bazaar_installed  # noqa: F401
from tests.referee.playing import AWKWARD, do, start, texts
from tests.web.browsing import in_seat, words_on
from wartable.engine.attacks import ATTACK_EFFECT, ATTACK_ROLL, Attack, Combatant, read_attack
from wartable.engine.dice import D6, TWO_D6, Roll
from wartable.web.citations import Terms
from wartable.web.dice_tags import drawn
from wartable.web.playing.attacks import volleys

CART = f"{{0}} {AWKWARD}"


def throw_a_stone(self, state, seat, table):
    """At the rival's cart. It hits on 8 or more, and then dents it by a d6."""
    rolled = table.roll(TWO_D6, seat, "the stone")
    attack = Attack(
        attacker=Combatant(seat, "sling", "Sling"),
        target=Combatant(self.rival, "cart", CART),
        weapon="Stone",
        rolls=table.rolls[-1:],
        needed="8+",
        chance="5/12",
        success=rolled >= 8,
    )
    table.attack(attack, "{seat} aims at {cart}.", seat=seat, cart=CART)
    if attack.success:
        table.record(ATTACK_EFFECT, "Dents: {dents}.", dents=table.roll(D6, seat, "the dents"))


@pytest.fixture
def game(monkeypatch):
    monkeypatch.setattr(Gamble, "carry_out", throw_a_stone)
    return start("typed")


def miss(game, seat, rival):
    do(game, seat, "gamble", rival=rival)
    do(game, seat, "roll", total=3)


def attackers(game, player, seq=None, thread=""):
    return [each.attacker.seat for each in volleys(game.journal, seq or game.seq, player, thread)]


def test_the_log_keeps_the_record_and_a_players_text_stays_text(game):
    miss(game, "Ann", "Bob")
    (line,) = game.records(ATTACK_ROLL)
    attack = read_attack(line.facts)
    assert texts(game)[-1] == f"Ann aims at {CART}."
    assert (attack.odds, attack.success, attack.rolls) == (Fraction(15, 36), False, [Roll("2d6", 3)])


def test_attacks_stay_until_the_viewers_own_next_order(game):
    miss(game, "Ann", "Cy")
    miss(game, "Bob", "Cy")
    assert [attackers(game, seat) for seat in ("Ann", "Bob", "Cy")] == [["Bob", "Ann"], ["Bob"], ["Bob", "Ann"]]
    do(game, "Cy", "done")
    assert attackers(game, "Cy") == []
    do(game, "Cy", "undo")
    assert attackers(game, "Cy") == ["Bob", "Ann"]


def test_those_who_watch_see_an_attack_until_both_sides_have_moved_on(game):
    miss(game, "Ann", "Bob")
    step = do(game, "Ann", "done")
    do(game, "Bob", "done")
    assert (attackers(game, None, step), attackers(game, None)) == (["Ann"], [])


def test_an_attack_that_is_taken_back_goes(game):
    miss(game, "Ann", "Bob")
    do(game, "organiser", "rewind", before=1)
    assert attackers(game, "Bob") == []


def test_two_orders_at_one_target_are_two_attacks(game):
    miss(game, "Ann", "Bob")
    miss(game, "Ann", "Bob")
    assert (attackers(game, "Ann"), attackers(game, "Bob")) == (["Ann"], ["Ann", "Ann"])


def test_a_fight_within_the_game_has_its_own_attacks(game, monkeypatch):
    def in_a_side_street(self, state, seat, table):
        with table.in_thread("street"):
            throw_a_stone(Gamble(rival="Bob"), state, seat, table)

    monkeypatch.setattr(Pray, "carry_out", in_a_side_street)
    do(game, "Ann", "pray")
    do(game, "Ann", "roll", total=3)
    assert (attackers(game, "Bob"), attackers(game, "Bob", thread="street")) == ([], ["Ann"])


def test_a_game_without_pages_gets_the_card_with_what_later_dice_settle(game, served):
    do(game, "Ann", "gamble", rival="Bob")
    do(game, "Ann", "roll", faces=[6, 3])
    do(game, "Ann", "roll", total=4)
    game_id = served.data_folder.add(game)
    for seat in ("Ann", "Bob"):
        with in_seat(served, game_id, seat) as (browser, home):
            for address in (home, f"{home}replay/?step=3"):
                card = re.search(r'(?s)<article class="attack-card.*</article>', browser.get(address).text)[0]
                assert re.findall(r"dice.svg#(\w+)", card) == ["pips6", "pips3"]
                said = " ".join(words_on(card).split())
                assert said.startswith(f"Hit Sling → {CART}")
                assert "Stone needs 8+ · 41.7% 5/12 Dents: 4." in said


def test_only_a_modifier_opens_its_rule_and_a_players_text_stays_text():
    terms = Terms("bazaar", {"wind": "wind", "range": ".*range"})
    line = terms.within("<wind> at long range: long range 4 - wind 1 + <b> 2", ["wind", "range", "long range", "<b>"])
    assert re.findall(r'#bazaar.(\w+)">(.*?)<', line) == [("range", "long range"), ("wind", "wind")]
    assert line.startswith("&lt;wind&gt; at long range: <a")
    assert line.endswith("&lt;b&gt; 2")


@pytest.mark.parametrize(
    ("roll", "shapes", "text"),
    [
        (Roll("4 Fate dice", 1, (1, 0, -1, 1)), ["fate1", "fate0", "fate-1", "fate1"], ""),
        (Roll("4 Fate dice", -2), ["cube"] * 4, "−2"),
        (Roll("2d6", 7), ["cube"] * 2, "7"),
        (Roll("3d8", 11), ["d8"] * 3, "11"),
        (Roll("1d6", 5), ["pips5"], ""),
        (Roll("1d10", 10), ["d10"], "10"),
        (Roll("1d7", 7), ["cube"], "7"),
    ],
)
def test_dice_are_drawn_as_far_as_their_faces_are_known(roll, shapes, text):
    assert re.findall(r"dice.svg#([\w-]+)", drawn(roll)) == shapes
    assert words_on(drawn(roll)).strip() == text
