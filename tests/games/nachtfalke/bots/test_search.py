"""The campaign's search: what it makes of secrets, and which fights it looks ahead in."""

from random import Random

from tests.games.nachtfalke.bots.helpers import order_of
from tests.games.nachtfalke.bridge.helpers import NODE, begin
from tests.games.nachtfalke.bridge.test_bots import seen
from tests.games.nachtfalke.helpers import campaign, skirmish
from wartable_games.nachtfalke.bots.doctrine import Doctrine
from wartable_games.nachtfalke.bots.fight_search import LinkedFightSearch, searching_bot
from wartable_games.nachtfalke.bots.front import Front


def test_the_route_that_an_enemy_has_queued_doesnt_change_its_move():
    def move(*path):
        club = campaign(battles="mechops")
        for seat in club.seats:
            for _ in range(3):
                club.add(seat, f"{seat}fort", tons=15)
        club.start("movement")
        club.do("Blue", "queue_route", unit="B1", path=list(path))
        view = seen(club, "Red")
        assert list(view.sealed) == ["Red"]
        return order_of(club, bot="search")

    assert move("Southtown") == move("Southtown", NODE, "Northtown", "Redfort")


def test_it_looks_ahead_in_a_close_fight_of_the_last_turn_unless_a_player_left_it_to_a_bot():
    def bot(club):
        return searching_bot(Front(seen(club, "Red"), "Red", Doctrine()), NODE)

    assert not bot(begin(skirmish(battles="mechops", turn_limit=9)))
    club = begin(skirmish(battles="mechops", turn_limit=1))
    assert bot(club) is LinkedFightSearch

    view = seen(club, "Red")
    view.battles[NODE].delegated.append("Red")
    assert not searching_bot(Front(view, "Red", Doctrine()), NODE)


def test_a_hidden_enemy_is_guessed_to_be_in_any_zone_that_no_attacker_stands_in():
    club = skirmish(defenders=2, battles="mechops")
    club.do("Blue", "hide_units", node=NODE, units={"B1": "south"})
    fight = seen(begin(club), "Red").links[NODE].fight
    hidden = next(unit.name for unit in fight.fighting if unit.hidden)
    entry = next(unit.zone for unit in fight.fighting if unit.seat == "Red")

    guesses = [LinkedFightSearch(Random(seed)).guess(fight, "Red", Random(seed)).units[hidden] for seed in range(40)]

    assert {unit.zone for unit in guesses} == set(fight.zones) - {entry}
    assert fight.units[hidden].hidden
