"""Confrontation's ends, and conceding."""

import pytest

from tests.games.operators.helpers import KILL, blue, both_ways, confrontation, red, refused, undeployed


@both_ways
def test_destroying_the_whole_force_is_a_major_victory(play):
    game = confrontation(red("Ann", 10, 10), blue("Bob", 10, 15), blue("Bea", 15, 10), play=play)
    game.attack("Ann", "Bob", *KILL)
    assert not game.outcome

    game.attack("Ann", "Bea", *KILL)
    assert game.outcome == ("Red", "major")


@both_ways
@pytest.mark.parametrize(("pv", "outcome"), [(39, ("Red", "solid")), (40, (None,)), (41, ("Blue", "solid"))])
def test_after_6_turns_more_pv_destroyed_is_a_solid_victory(play, pv, outcome):
    """Red kills two models of 20 PV and wounds a third; Blue kills one."""
    forces = red("Ann"), red("Abe", pv=pv), blue("Bob"), blue("Bea"), blue("Ben", wounds=2)
    game = confrontation(*forces, play=play, combat="reported")
    game.report("Ann", "Bob", 8, Bob=1, Bea=1, Ben=1)
    game.report("Ben", "Abe", Abe=1)
    game.hold(5)
    assert (game.state.turn, game.outcome) == (6, None)

    game.hold()
    assert game.outcome == outcome


def test_a_blast_that_leaves_nobody_is_a_draw():
    game = confrontation(red("Ann"), blue("Bob"), combat="reported")
    game.report("Ann", "Bob", Ann=1, Bob=1)

    assert game.outcome == (None,)


def test_a_side_may_concede_out_of_turn_and_then_it_is_over():
    game = undeployed()
    game.do("concede", by="Red")

    assert game.outcome == ("Blue", "solid")
    with refused("referee.orders", "over"):
        game.do("deploy_the_rest", by="Blue")
