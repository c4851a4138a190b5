"""A finished game's summary and rematch."""

from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from types import SimpleNamespace

import msgspec
import pytest

import wartable
from tests.installed import needs
from tests.serving import serving
from tests.web.browsing import Browser, words
from wartable.engine.attacks import Attack, Combatant
from wartable.engine.parsing import parse
from wartable.referee import rematch
from wartable.referee.exports import from_export
from wartable.referee.luck import luck_of, public_attacks
from wartable.referee.referee import Referee
from wartable.referee.turning_points import Course
from wartable.registry import rule_set
from wartable.store.journal import Journal
from wartable.store.transfer import export
from wartable.web.playing.summary import luck_row, summary_of


def played_out(game="mechops"):
    """Bots play it, and then leave the seats to people."""
    played = wartable.new(game, seed=3)
    for seat in played.seats:
        played.seat_bot(seat, "heuristic")
    while not played.result:
        assert played.seq < played.play_bots()
    for seat in played.seats:
        played.unseat_bot(seat)
    return played


@pytest.fixture(scope="module")
def saved():
    return export(played_out()._referee.journal)


@pytest.fixture
def over(served, saved):
    game_id = served.data_folder.add(from_export(saved, "over"))
    return game_id, served.data_folder.game(game_id)


def tap_rematch(browser, game_id, place):
    browser.cookies.set("wartable_csrf", "c" * 32, domain="127.0.0.1")  # also where no page has shown a form
    return browser.send_form(f"/games/{game_id}/{place}/rematch")


def shots(*chances_and_hits):
    red, blue = Combatant("Red", "a", "A"), Combatant("Blue", "b", "B")
    return [
        Attack(attacker=red, target=blue, weapon="", rolls=[], needed="", chance=chance, success=hit)
        for chance, hit in chances_and_hits
    ]


def test_luck_is_the_exact_tail_of_unlike_chances():
    """At least two of 1/2, 1/3 and 1/6: (5 + 2 + 1 + 1) / 36."""
    luck = luck_of(shots(("1/2", True), ("1/3", False), ("1/6", True)))["Red"]
    assert (luck.hits, luck.expected, luck.as_extreme) == (2, 1, pytest.approx(1 / 4))

    row = luck_row(luck_of(shots(*[("1/2", False)] * 6))["Red"])
    assert (row.verdict, row.tally) == ("Very unlucky", "0 hits from 6 attacks, where the odds expected 3.")
    assert "1.6%" in row.rarity


def test_luck_stays_right_over_a_long_campaign():
    """Of an odd number of even chances, more than half hit in half of all games."""
    luck = luck_of(shots(*[("1/2", number % 2 == 0) for number in range(1001)]))["Red"]
    assert (luck.expected, luck.as_extreme) == (Fraction(1001, 2), pytest.approx(0.5))


@pytest.mark.parametrize("game", wartable.games())
def test_a_kept_setup_sets_up_the_same_game(game):
    rules = rule_set(game)
    given = rules.shipped_setup("demo")
    kept = msgspec.msgpack.decode(Referee.start(rules, given, 1).journal.setup())
    assert parse(kept, rules.setup_type, "", "") == parse(given, rules.setup_type, "", "")


@pytest.mark.parametrize(("sides", "moved"), [("A B", "BA"), ("A B C", "BCA"), ("AB CD", "CDAB"), ("AC BD", "BADC")])
def test_everybody_moves_one_side_on(monkeypatch, sides, moved):
    monkeypatch.setattr(rematch, "sides_of", lambda _: [tuple(side) for side in sides.split()])
    assert rematch.next_seats(SimpleNamespace()) == dict(zip("ABCD", moved, strict=False))


@needs("mechops")
def test_a_rematch_in_the_library_swaps_the_bot_and_waits_for_the_end(saved):
    game = wartable.Game(from_export(saved, "over"))
    first, second = game.seats
    game.seat_bot(second, "random")
    again = game.rematch(seed=5)
    assert (again.bots, again.result) == ({first: "random"}, None)
    with pytest.raises(wartable.Refused, match="isn't over"):
        again.rematch()


@needs("mechops")
def test_a_game_without_its_setup_starts_again_from_its_opening(saved):
    new = from_export(saved, "over").journal
    old = Journal.in_memory(msgspec.structs.replace(new.header, setup=b""))
    for row in new.rows():
        old.append_saved(row)
    again = rematch.rematch_of(Referee(old))
    assert again.latest()[1].state == wartable.new("mechops", seed=3)._referee.latest()[1].state
    assert any("opening rolls" in line["text"] for line in again.log(None))


@needs("mechops")
def test_the_summary_leaves_out_what_was_undone(over):
    _, referee = over
    attacks = public_attacks(referee.journal)
    assert sum(int(row.tally.split()[3]) for row in summary_of(referee).luck) == len(attacks) > 0
    referee.submit("organiser", {"type": "rewind", "before": attacks[0][0]})
    assert (summary_of(referee).luck, summary_of(referee).moments) == ([], [])


@needs("mechops")
def test_taps_at_once_start_one_rematch_and_each_link_leads_to_its_own_place(served, browse, over):
    game_id, referee = over
    first, second = referee.seats
    holds = {"1": [first], "2": [second], "organiser": ["organiser"], "watch": []}
    browsers = {place: browse(served.join_path(game_id, *seats)) for place, seats in holds.items()}
    shared = browse(served.join_path(game_id, first, second))
    assert "Any player can start" in words(tap_rematch(browsers["watch"], game_id, "watch").text)
    assert served.data_folder.ids() == [game_id]

    with ThreadPoolExecutor() as pool:
        list(pool.map(lambda place: tap_rematch(browsers[place], game_id, place), ["1", "2", "1", "2"]))
    (new_id,) = {*served.data_folder.ids()} - {game_id}
    assert "Join the rematch" in browsers["2"].get(f"/games/{game_id}/2/").text

    def opened(browser):
        return {place for place in holds if browser.get(f"/games/{new_id}/{place}/").status_code == 200}

    for place, new_place in {"1": "2", "2": "1", "organiser": "organiser", "watch": "watch"}.items():
        assert tap_rematch(browsers[place], game_id, place).url.path == f"/games/{new_id}/{new_place}/"
        assert opened(browsers[place]) == {new_place, "watch"}
    tap_rematch(shared, game_id, "1")
    assert opened(shared) == {"1", "2", "watch"}
    exported = export(referee.journal).decode()
    assert not any(link.token in exported for link in served.data_folder.game(new_id).links.all())
    referee.verify()


@needs("mechops")
def test_a_link_that_was_replaced_in_either_game_gives_no_seat(served, browse, over):
    game_id, referee = over
    one, two = (browse(served.join_path(game_id, seat)) for seat in referee.seats)
    new_id = tap_rematch(one, game_id, "1").url.path.split("/")[2]
    served.data_folder.game(new_id).hand_over(referee.seats[1])
    referee.hand_over(referee.seats[1])

    assert tap_rematch(one, game_id, "1").status_code == tap_rematch(two, game_id, "2").status_code == 401
    successor = browse(served.join_path(game_id, referee.seats[1]))
    assert tap_rematch(successor, game_id, "2").url.path == f"/games/{new_id}/1/"


@needs("mechops")
def test_an_archived_game_starts_no_rematch_but_leads_to_one_that_has_begun(served, browse, over):
    game_id, referee = over
    one, two = (browse(served.join_path(game_id, seat)) for seat in referee.seats)
    served.data_folder.set_archived(game_id, True)
    for place in ("1", "watch"):
        page = tap_rematch(one, game_id, place).text
        assert ("out of the archive" in page, '/rematch"' in page) == (True, False)
    assert served.data_folder.ids() == [game_id]

    served.data_folder.set_archived(game_id, False)
    new_id = tap_rematch(one, game_id, "1").url.path.split("/")[2]
    served.data_folder.set_archived(game_id, True)
    assert tap_rematch(two, game_id, "2").url.path == f"/games/{new_id}/1/"


@needs("mechops")
def test_a_rematch_outlasts_a_restart_and_its_deletion_is_explained(tmp_path, saved):
    with serving(tmp_path) as served, Browser(served) as browser:
        game_id = served.data_folder.add(from_export(saved, "over"))
        paths = [served.join_path(game_id, seat) for seat in served.data_folder.game(game_id).seats]
        browser.get(paths[0])
        new_id = tap_rematch(browser, game_id, "1").url.path.split("/")[2]
    with serving(tmp_path) as served, Browser(served) as browser:
        browser.get(paths[1])
        assert tap_rematch(browser, game_id, "2").url.path == f"/games/{new_id}/1/"
        served.data_folder.delete(new_id)
        assert "The rematch was deleted" in tap_rematch(browser, game_id, "2").text
        assert served.data_folder.ids() == [game_id]


@needs("mechops")
def test_a_guided_game_s_rematch_is_an_ordinary_game():
    rules = rule_set("mechops")
    guided = Referee.start(rules, rules.shipped_setup("demo"), 3, guided=True)
    game = wartable.Game(guided)
    for seat in game.seats:
        game.seat_bot(seat)
    assert not rematch.rematch_of(guided).journal.header.guided


def test_a_reroll_is_no_second_attack():
    miss, hit = shots(("1/2", False), ("1/2", True))
    row = luck_row(luck_of([miss, msgspec.structs.replace(hit, is_reroll=True)])["Red"])

    assert row.tally == "1 hit from 1 attack and 1 re-roll, where the odds expected 1."


@needs("mechops")
def test_the_course_of_a_game_leaves_out_rounds_that_the_organiser_set_back():
    game = wartable.new("mechops", seed=3)
    for number in (5, 6, 2):
        game.submit("organiser", {"type": "correct_round", "round": number})
    game.submit("Blue", {"type": "concede"})

    course = Course(game._referee)

    assert [sample.turn for sample in course.samples] == [0, 1, 2]
    assert [(point.side, point.seq) for point in course.turning_points()] == [(("Red",), game.seq)]
