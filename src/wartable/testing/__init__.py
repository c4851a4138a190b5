"""What every game must keep, for ours and for plug-ins. It needs no test framework."""

from collections.abc import Callable, Mapping
from typing import Any

from wartable.engine.words import spaced
from wartable.registry import require_game
from wartable.testing import gate, journal, parts, secrecy
from wartable.testing.plays import Broken, Plays

__all__ = ["check"]

Property = Callable[[Plays], None]

# A fault is reported as the first property that it breaks, so the most basic come first.
OF_EVERY_SETUP: tuple[Property, ...] = (
    gate.random_play_reaches_an_end,
    gate.every_state_is_read_back_as_it_was_saved,
    gate.looking_at_a_game_changes_nothing,
    gate.every_choice_is_accepted_and_can_be_put_into_words,
    gate.a_refusal_cites_a_known_rule_and_changes_nothing,
    gate.an_order_with_a_spoilt_field_is_legal_or_is_refused,
    secrecy.no_seat_can_see_anothers_secret,
)
PROPERTIES: tuple[Property, ...] = (
    parts.every_part_can_be_imported,
    parts.no_order_takes_the_name_of_another,
    parts.each_calculator_explains_itself_and_works_out_its_own_example,
    *OF_EVERY_SETUP,
    journal.the_same_seed_gives_the_same_game,
    journal.saving_and_loading_changes_nothing,
    journal.a_finished_game_takes_no_order,
    journal.typed_dice_give_the_same_game_as_rolled_ones,
    journal.undo_restores_the_state,
    journal.the_same_seed_gives_the_same_game_in_another_process,
)


def check(game: str, setups: Mapping[str, dict[str, Any]] | None = None) -> None:
    """Raise AssertionError if an installed game breaks what every game must keep.

    Given `setups`, by name, it checks random play of those instead.
    """
    require_game(game)
    plays = Plays(game, setups)
    for kept in PROPERTIES if setups is None else OF_EVERY_SETUP:
        check_property(kept, plays)


def check_property(kept: Property, plays: Plays) -> None:
    plays.where = ""
    try:
        kept(plays)
    except Exception as error:
        problem = str(error) if isinstance(error, Broken) else f"{type(error).__name__}: {error}"
        raise AssertionError(f'{plays.game} breaks "{spaced(kept.__name__)}"{plays.where}: {problem}') from error
