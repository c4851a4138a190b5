"""The guided first game: three troopers against three sentries, for three turns."""

from functools import partial

from wartable.engine.reference import shipped_toml
from wartable.web.guide.lessons import FirstGame, Lesson, Tap, button_for
from wartable_games.operators.rules.acting import Act
from wartable_games.operators.rules.activation import EndActivation
from wartable_games.operators.rules.attacks import Attack
from wartable_games.operators.rules.deployment import DeployTheRest
from wartable_games.operators.rules.state import Mission, Phase

FINISH = Tap("It has no shot left. End its go.", button_for(EndActivation))
AIM = Tap("Tap an enemy's name, to aim at it.", "#panel nav[aria-label=Attack] a")
RUN = Tap("It has no shot from here, so get closer.", "#plans .primary")
PLAN = "#plans div:has(.chance) .primary"
FIRE = Tap("Read the odds, then fire.", button_for(Attack))

LESSONS: list[Lesson[Mission]] = [
    Lesson(
        when=lambda now: now.state.phase is Phase.DEPLOYMENT,
        taps=[Tap("Tap “Deploy the rest for me”.", button_for(DeployTheRest))],
        why="Your three troopers line up within rifle range. Destroy more than you lose in three turns.",
        rule="operators.deployment",
    ),
    Lesson(
        when=lambda now: not now.has_given(Attack, Act),
        taps=[FINISH, RUN, Tap("Tap a ready plan, to shoot.", PLAN), FIRE],
        why="Roll your skill or less on a D10 to hit. Then the target's armor may still save it.",
        rule="operators.ruling.14",
    ),
    Lesson(
        when=lambda now: now.state.activation,
        taps=[FINISH, AIM, Tap("It has MP left, so fire.", FIRE.control)],
        why="A model spends its MP on shots and on moving, in any order. A rifle can fire twice in a turn.",
        rule="operators.ruling.3",
    ),
    Lesson(
        when=lambda now: now.state.turn == 1,
        taps=[FINISH, RUN, Tap("Now your next trooper: pick a plan.", PLAN), FIRE],
        why="The sides take turns, one model at a time. Shoot first at those who have yet to act.",
        rule="operators.activation",
    ),
    Lesson(
        when=lambda now: now.state.turn == 2,
        taps=[FINISH, RUN, Tap("Take a plan, or tap an enemy to aim.", PLAN), FIRE],
        why="A trooper has 10 MP a turn, to spend in any order: 3 for a shot, and 1 for an inch.",
        rule="operators.ruling.3",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.ACTIVATIONS,
        taps=[FINISH, RUN, Tap("Take a plan, or drag it into cover.", PLAN), FIRE],
        why="A model that touches woods, or is partly hidden, is harder to hit.",
        rule="operators.cover",
    ),
]

FIRST_GAME = FirstGame(
    setup=partial(shipped_toml, "wartable_games.operators.web", "first_game.toml"),
    lessons=LESSONS,
    afterwards="Next, try Smash and Grab: full squads with leaders, and prisoners to get out alive.",
)
