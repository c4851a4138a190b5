"""The guided first game: two 'Mechs against two lighter ones. A campaign's first fight has the same lessons."""

from functools import partial
from urllib.parse import urlencode

from wartable.engine.reference import shipped_toml
from wartable.web.guide.lessons import FirstGame, Lesson, Progress, Tap, button_for
from wartable_games.mechops.rules.actions import Hold
from wartable_games.mechops.rules.attacks import Attack
from wartable_games.mechops.rules.damage import Deal
from wartable_games.mechops.rules.moves import Move, StandUp
from wartable_games.mechops.rules.state import Fight, Unit

HOLD = Tap("End this 'Mech's go.", button_for(Hold))
FIRE = button_for(Attack)


def _targets(now: Progress[Fight]) -> list[Unit]:
    return [unit for unit in now.state.fighting if not Attack(unit.name).why_not(now.state, now.seat)]


def _token(unit: Unit) -> str:
    return f".unit-token[href$='{urlencode({'unit': unit.name})}']"


def _aim(now: Progress[Fight]) -> Tap:
    """At the target that is nearest to being taken out."""
    target = min(_targets(now), key=lambda unit: unit.health)
    return Tap(f"Tap {target.name}, to aim at it.", _token(target))


def _close_in(now: Progress[Fight]) -> Tap:
    fight = now.state
    enemies = ", ".join(_token(unit) for unit in fight.fighting if fight.are_enemies(fight.actor, unit))
    return Tap("Move towards the enemy.", f".zone:has({enemies}) :is({button_for(Move)})")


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
        when=lambda now: _targets(now) and not now.has_given(Attack),
        taps=lambda now: [_aim(now), Tap("Read the odds, then roll.", FIRE)],
        why="Your Gunnery plus four Fate dice, each −, 0 or +, has to reach the target's Piloting.",
        rule="mechops.attack",
    ),
    Lesson(
        when=_targets,
        taps=lambda now: [_aim(now), Tap("Tag an aspect if you like, then roll.", FIRE)],
        why="Each tag adds 1, but a pilot has only a few for the whole fight. Save them for close calls.",
        rule="mechops.aspects",
    ),
    Lesson(
        when=_is_apart,
        taps=lambda now: [HOLD, _close_in(now)],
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
