"""The guided first game: a ship and a squad on each side, for three turns."""

from typing import Any

from wartable.engine.parsing import plain
from wartable.engine.reference import shipped_toml
from wartable.web.guide.lessons import FirstGame, Lesson, Tap, button_for
from wartable_games.tcs.rules.actions import Focus, NoAction
from wartable_games.tcs.rules.attacks import ATTACK_PHASES, Attack, HoldFire
from wartable_games.tcs.rules.deployment import DeployTheRest
from wartable_games.tcs.rules.profiles import shipped
from wartable_games.tcs.rules.shortcuts import FlyAndAct, MoveAndAct
from wartable_games.tcs.rules.state import Battle, Phase

PATCHED_UP = {"name": "Patched-up TIE Fighter", "hull": 2}

HOLD_FIRE = Tap("There is no shot, so hold fire.", button_for(HoldFire))
ATTACK = Tap("Read the odds, then tap Attack.", button_for(Attack))
MOVE = Tap("Finish your squad's move.", "#move .primary")


def _setup() -> dict[str, Any]:
    """One hit brings the enemy's ship down."""
    setup = shipped_toml("wartable_games.tcs.web", "first_game.toml")
    ship = setup["forces"][1]["units"][0]
    ship["profile"] = plain(shipped().profiles[ship["profile"]]) | PATCHED_UP
    return setup


LESSONS: list[Lesson[Battle]] = [
    Lesson(
        when=lambda now: now.state.phase is Phase.DEPLOYMENT,
        taps=[Tap("Tap “Deploy the rest for me”.", button_for(DeployTheRest))],
        why="Your ship and squad line up at the near edge. Destroy more than you lose in three turns.",
        rule="tcs.umpire.deployment",
    ),
    Lesson(
        when=lambda now: now.state.shot and now.state.shot.awaits == "casualty",
        taps=[Tap("Choose which trooper falls.", "#panel .offers button")],
        why="Each point of damage costs a squad one trooper. The dice usually say which.",
        rule="tcs.casualties",
    ),
    Lesson(
        when=lambda now: now.state.shot,
        taps=[Tap("Choose whether to spend a token.", "#panel .offers button:last-of-type")],
        why="Tokens shift the odds of one attack. Focus and evade are gone when the turn ends, so use them.",
        rule="tcs.umpire.tokens",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.PLANNING,
        taps=[
            Tap("On the dial, tap speed 1, straight.", "#dial [aria-label='speed 1 straight']"),
            Tap("It will end at the outline. Set it.", ".set-dial button"),
        ],
        why="Ships plan their move in secret, before anything moves. Keep yours on the table.",
        rule="tcs.maneuvers",
    ),
    Lesson(
        when=lambda now: now.state.acting and now.state.step == "action",
        taps=[Tap("Take no action.", button_for(NoAction)), Tap("Take the Focus action.", button_for(Focus))],
        why="After its move a unit gets one action. A focus token improves one attack or one defence.",
        rule="tcs.actions",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.GROUND and any(unit.broken for unit in now.state.eligible),
        taps=[Tap("Roll to rally your squad.", "#panel .offers button"), MOVE],
        why="A broken squad has to pass a roll each turn before it can move or act.",
        rule="tcs.broken",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.GROUND and now.state.turn == 1,
        taps=[MOVE, Tap("Leave your squad there, and Focus.", "#move [name=action][value=focus]")],
        why="Ground units move first, then take one action. A focus token improves one attack or defence.",
        rule="tcs.activation",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.GROUND,
        taps=[MOVE, Tap("Advance, or drag your squad.", f"#move :is({button_for(MoveAndAct, action='focus')})")],
        why="A squad that moves more than an inch is harder to hit.",
        rule="tcs.movement",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.AERIAL,
        taps=[
            Tap("Reveal your dial, and fly.", "#panel .primary"),
            Tap("Fly your dial, and Focus.", button_for(FlyAndAct, action="focus")),
        ],
        why="Ships fly from the lowest pilot skill up, so the better pilot sees more before acting.",
        rule="tcs.maneuvers",
    ),
    Lesson(
        when=lambda now: now.state.phase in ATTACK_PHASES and not now.has_given(Attack),
        taps=[HOLD_FIRE, ATTACK],
        why="Two dice plus your Accuracy have to reach the target's Agility. Ships fire first.",
        rule="tcs.attacks",
    ),
    Lesson(
        when=lambda now: now.state.phase in ATTACK_PHASES,
        taps=[HOLD_FIRE, Tap("Pick a target, then Attack.", ATTACK.control)],
        why="Only a destroyed unit scores, so finish off the weak.",
        rule="tcs.ruling.21",
    ),
]

FIRST_GAME = FirstGame(
    setup=_setup,
    lessons=LESSONS,
    afterwards="Next, try combined arms on a full table, with walkers, cover and low flying.",
)
