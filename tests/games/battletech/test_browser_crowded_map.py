"""Names and moves on a crowded map of hexes."""

from tests.browser.overlaps import clashes, labels_shown
from tests.browser.slides import NOTE_SLIDES
from tests.games.battletech.helpers import blue, red
from tests.games.battletech.pages import on_screen, play_until
from tests.games.battletech.test_browser_on_screen import tap_hex


def test_names_cover_nothing_and_a_watcher_sees_a_move_slide(served, phone):
    units = [red("Ace", hex="0804", facing=3), red("Quartermaster", hex="0704"), red("Wolverine", hex="0904")]
    units += [blue(f"Marauder {number}", hex=place) for number, place in enumerate(("0810", "0811", "0710", "0910"), 1)]
    game_id, referee = served.start("battletech", on_screen(*units))
    play_until(referee, "movement", "Red")
    mover = phone(served.join_path(game_id, "Red"))
    watcher = phone(served.join_path(game_id), reduced_motion="no-preference").look("map-crowded")
    assert clashes(watcher.page) == []
    assert "Ace" in labels_shown(watcher.page)

    watcher.page.evaluate(NOTE_SLIDES)
    assert clashes(mover.tap("Ace", "#panel").page) == []
    tap_hex(mover, "0806").tap("Walk")
    watcher.page.wait_for_function("() => slides.length > 0")
    assert watcher.page.evaluate("slides") == [["0px -104px", "0px -52px", "0px"]]  # two hexes south, one by one
