"""How many taps the first turn of Smash and Grab takes on a phone."""

import re

from tests.browser.table import on_screen

MOST_TAPS = 35
COUNT_TAPS = "addEventListener('pointerdown', () => (sessionStorage.taps = Number(sessionStorage.taps ?? 0) + 1), true)"


def test_both_sides_set_up_and_play_the_first_turn_in_35_taps(served, phone):
    """The demo on one phone. Every model moves or shoots, and the players choose who goes and where for some."""
    game_id, referee = served.start("operators")
    both = phone(served.join_path(game_id, "Red", "Blue"))
    both.page.context.add_init_script(COUNT_TAPS)
    both.page.reload()

    both.tap("Put the holding area here").tap("Deploy the rest for me").tap("Deploy the rest for me")
    deployed = referee.seat_view(None).state
    both.look("ops-first-go")
    for _ in range(MOST_TAPS):
        if (state := referee.seat_view(None).state).turn == 2:
            break
        both.page.wait_for_selector(f"body[data-seq='{referee.journal.seq}']")
        ready = state.yet_to_activate(state.to_play)
        if len(ready) == 5 and not state.activation:
            x, y = ready[-1].base.centre
            both.tap(ready[-1].name, "[aria-label=Model]").page.wait_for_timeout(500)  # the board glides to it
            both.page.touchscreen.tap(*on_screen(both.page, x, y + (4 if state.to_play == state.attacker else -4)))
            both.look("ops-own-move").tap("Move and end")
            assert referee.seat_view(None).state.models[ready[-1].name].done
        else:
            both.tap(re.compile("shot|Run"), "#plans").look("ops-plans")

    assert state.turn == 2
    log = "\n".join(line["text"] for line in referee.log(None))
    for name, model in deployed.models.items():
        assert re.search(f"^{name} (moves|attacks)", log, re.MULTILINE) or state.models[name].status != model.status
    assert log.count(" with the ") >= 9
    assert int(both.page.evaluate("sessionStorage.taps")) <= MOST_TAPS
