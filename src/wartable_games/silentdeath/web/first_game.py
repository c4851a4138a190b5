"""The guided first game: buy a small fleet, and fly one night's battle on the map."""

from functools import partial

from wartable.engine.reference import shipped_toml
from wartable.web.guide.lessons import FirstGame, Lesson, Progress, Tap, button_for
from wartable_games.silentdeath.rules.confirmation import ConfirmReports
from wartable_games.silentdeath.rules.ending import Done, why_indefensible
from wartable_games.silentdeath.rules.fight.agreeing import AgreeToFight
from wartable_games.silentdeath.rules.fight.firing import Fire
from wartable_games.silentdeath.rules.fight.setting_up import LineUp
from wartable_games.silentdeath.rules.operations import ChooseOperation
from wartable_games.silentdeath.rules.reckoning import SharePrizes
from wartable_games.silentdeath.rules.shipyard import BuyShips
from wartable_games.silentdeath.rules.sides import Attend
from wartable_games.silentdeath.rules.state import Campaign, Phase

Now = Progress[Campaign]


def _step(now: Now) -> str:
    return now.state.fight.step if now.state.fight else ""


def _spending(design: str, points: int) -> Lesson[Campaign]:
    """That many points pay for such a ship, with any crew that it may be dealt."""
    return Lesson(
        when=lambda now: now.state.phase is Phase.AFTERWARDS and now.state.players[now.seat].purse >= points,
        taps=[
            Tap(f"Pick a ship, such as a {design}.", f"main a[href$='design={design}']"),
            Tap("Buy it, with a crew.", button_for(BuyShips)),
        ],
        why="Spend your pay: only ships and crews count towards your fleet's value.",
        rule="silentdeath.crew",
        tab="yard",
    )


LESSONS: list[Lesson[Campaign]] = [
    Lesson(
        when=lambda now: now.state.phase is Phase.FOUNDING and why_indefensible(now.state, now.seat),
        taps=[
            Tap("Buy more ships: a fleet needs several.", "#founding a[href$=yard]"),
            Tap("Buy a ready fleet.", button_for(BuyShips)),
        ],
        why="Points buy ships and crews. What they cost is their value (TPV), and the largest fleet wins.",
        rule="silentdeath.fleets",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.FOUNDING,
        taps=[Tap("Your fleet is ready. Tap Done.", button_for(Done))],
        why="Points that you haven't spent are kept for after the battle.",
        rule="silentdeath.fleets",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.ATTENDANCE,
        taps=[Tap("Tap Here, to join tonight's battle.", button_for(Attend))],
        why="Each club night is one battle. Those who have come are drawn into two sides.",
        rule="silentdeath.session",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.OPERATIONS,
        taps=[Tap("Go Defensive.", button_for(ChooseOperation, operation="defensive"))],
        why="An operation limits how much of your fleet may fly. The less you bring, the more it pays.",
        rule="silentdeath.operations",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.FORCES,
        taps=[
            Tap("Tap “Suggest a force”.", "#force [data-ticks]"),
            Tap("Commit these ships.", "#force:has(:checked) .primary"),
        ],
        why="Both sides pick their ships in secret. A ship that is destroyed is gone for good.",
        rule="silentdeath.forces",
    ),
    Lesson(
        when=lambda now: _step(now) == "setup",
        taps=[Tap("Tap “Line up”.", button_for(LineUp))],
        why="Your ships start on your side of the map, facing the enemy.",
        rule="silentdeath.fight.setting_up",
    ),
    Lesson(
        when=lambda now: _step(now) == "movement",
        taps=[
            Tap("Tap a lit hex near the enemy.", ".hex-area.reach"),
            Tap("Face towards the enemy.", ".facings:has(button:enabled)"),
            Tap("Choose a facing that has a target.", ".facings button:has(span)"),
        ],
        why="Hexes and turns both cost drive. Most guns point ahead, and a slow ship is easier to hit.",
        rule="silentdeath.fight.flying",
    ),
    Lesson(
        when=lambda now: _step(now) == "fire",
        taps=[Tap("Read the odds, then fire.", f".steps :is({button_for(Fire)}):last-child")],
        why="Three dice have to reach the target's defence. It is easier from close by, and from behind.",
        rule="silentdeath.fight.firing",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.BATTLE and not now.state.fight,
        taps=[Tap("Tap “Fight it here”.", button_for(AgreeToFight))],
        why="A club would now play with miniatures. On screen you fly by our simpler stand-in rules.",
        rule="silentdeath.ruling.20",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.REPORTS,
        taps=[Tap("Read the result, and confirm it.", button_for(ConfirmReports))],
        why="Your operation pays win or lose, and you earn more for destroying more than you lost.",
        rule="silentdeath.points",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.CAPTURES,
        taps=[Tap("Claim the ships that are adrift.", button_for(SharePrizes))],
        why="The side that holds the field takes them as prizes.",
        rule="silentdeath.captures",
    ),
    _spending("Mule", 110),
    _spending("Dart", 45),
    Lesson(
        when=lambda now: now.state.phase is Phase.AFTERWARDS,
        taps=[Tap("Buy more if you can, then tap Done.", button_for(Done))],
        why="This is also when you repair, reload and train. Tonight ends it: the largest fleet wins.",
        rule="silentdeath.repairs",
    ),
]

FIRST_GAME = FirstGame(
    setup=partial(shipped_toml, "wartable_games.silentdeath.web", "first_game.toml"),
    lessons=LESSONS,
    afterwards="Next, try five nights with four Houses, where damage lasts and crews grow in skill.",
)
