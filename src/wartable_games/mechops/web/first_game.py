"""The guided first game: two 'Mechs against two lighter ones. A campaign's first fight has the same lessons."""

from functools import partial

from wartable.engine.reference import shipped_toml
from wartable.web.guide.lessons import FirstGame, Lesson, Progress, Tap, button_for
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.attacks import Attack
from wartable_games.mechops.rules.damage import Deal
from wartable_games.mechops.rules.moves import Move, StandUp
from wartable_games.mechops.rules.state import Fight

HOLD = Tap("End this 'Mech's go.", button_for(Hold))
AIM = Tap("Tap an enemy 'Mech.", ".unit-token.blue")
FIRE = Tap("Read the odds, then roll.", button_for(Attack))


def _has_a_shot(now: Progress[Fight]) -> bool:
    return any(not Attack(unit.name).why_not(now.state, now.seat) for unit in now.state.fighting)


def _is_apart(now: Progress[Fight]) -> bool:
    fight = now.state
    return not any(unit.zone == fight.actor.zone and fight.are_enemies(fight.actor, unit) for unit in fight.fighting)


LESSONS: list[Lesson[Fight]] = [
    Lesson(
        when=lambda now: now.state.hit,
        taps=[Tap("A hit! Deal the damage.", button_for(Deal))],
        why="Damage takes away armor, and then structure. With none left, a 'Mech is out of the fight.",
        rule="mechops.damage",
    ),
    Lesson(
        when=lambda now: now.state.actor.prone,
        taps=[HOLD, Tap("Your 'Mech has fallen. Stand it up.", button_for(StandUp))],
        why="Getting up takes one of its two actions.",
        rule="mechops.move",
    ),
    Lesson(
        when=lambda now: _has_a_shot(now) and not now.has_given(Attack),
        taps=[AIM, FIRE],
        why="Your Gunnery plus four Fate dice, each −, 0 or +, has to reach the target's Piloting.",
        rule="mechops.attack",
    ),
    Lesson(
        when=_has_a_shot,
        taps=[AIM, Tap("Tag an aspect if you like, then roll.", FIRE.control)],
        why="Each tag adds 1, but a pilot has only a few for the whole fight. Save them for close calls.",
        rule="mechops.aspects",
    ),
    Lesson(
        when=_is_apart,
        taps=[HOLD, Tap("Move towards the enemy.", f".zone:has({AIM.control}) :is({button_for(Move)})")],
        why="A 'Mech has two actions a round, and only one can be an attack. Most hit harder up close.",
        rule="mechops.actions",
    ),
    Lesson(
        when=lambda now: now.state.has_attacked,
        taps=[HOLD],
        why="Or tap the enemy and try a Maneuver: if it works, the next attack on it is easier.",
        rule="mechops.maneuver",
    ),
]

FIRST_GAME = FirstGame(
    setup=partial(shipped_toml, "wartable_games.mechops.web", "first_game.toml"),
    lessons=LESSONS,
    afterwards="Next, try lance against lance, where Maneuvers and Blocks decide the fight.",
)
