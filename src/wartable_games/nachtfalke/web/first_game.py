"""The guided first game: buy a 'Mech, march on the base next door, and fight for it as Mech Operations."""

from functools import partial

from wartable.engine.reference import shipped_toml
from wartable.web.guide.lessons import FirstGame, Lesson, Progress, Tap, button_for, within
from wartable_games.mechops.rules.state import Fight
from wartable_games.mechops.web import first_game as mechops
from wartable_games.nachtfalke.bridges.agreeing import AgreeToMechops
from wartable_games.nachtfalke.bridges.games import acting
from wartable_games.nachtfalke.bridges.mechops.hiding import as_known
from wartable_games.nachtfalke.bridges.state import LinkedCampaign
from wartable_games.nachtfalke.rules.forces import BuyForce
from wartable_games.nachtfalke.rules.movement import Pass, may_march
from wartable_games.nachtfalke.rules.reports import Confirm
from wartable_games.nachtfalke.rules.retreats import FallBack
from wartable_games.nachtfalke.rules.shop import Buy
from wartable_games.nachtfalke.rules.terms import Phase
from wartable_games.nachtfalke.rules.turn import Done

Now = Progress[LinkedCampaign]

HOME, GOAL = "Fort Alder", "Camp Flint"  # nodes of the setup's map


def _has_yet_to_buy(now: Now) -> bool:
    return now.state.phase is Phase.ALLOCATION and now.state.turn == 1 and not now.has_given(Buy, BuyForce)


def _can_attack(now: Now) -> bool:
    state = now.state
    at_home = [unit for unit in state.force(now.seat) if unit.node == HOME and may_march(state, unit)]
    return state.phase is Phase.MOVEMENT and bool(at_home) and not state.hostile(HOME, now.seat)


def _fight(now: Now) -> Fight | None:
    nodes = (node for node in acting(now.state, now.seat) if node in now.state.links)
    return next((as_known(now.state, node, now.seat) for node in nodes), None)


LESSONS: list[Lesson[LinkedCampaign]] = [
    Lesson(
        when=_has_yet_to_buy,
        taps=[
            Tap("Pick a weight of 'Mech to buy.", "#prices a"),
            Tap("Add a design to your order.", "#designs .deal a"),
            Tap("Review your order.", "#basket"),
            Tap("Buy it.", button_for(BuyForce)),
        ],
        why="War Points (WP) pay for units, repairs and marching. Keep about 30 for the road.",
        rule="nachtfalke.construction",
        tab="shop",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.ALLOCATION and now.state.turn == 1,
        taps=[Tap("Tap Done, to end the turn.", button_for(Done))],
        why="Each new turn brings WP: a roll of the dice, and the tax from every node that you hold.",
        rule="nachtfalke.resources",
    ),
    Lesson(
        when=_can_attack,
        taps=[
            Tap(f"Tap a 'Mech that is at {HOME}.", "#movers a"),
            Tap(f"Tap {GOAL} to send it there.", f"main:has(#sending) #map a[aria-label^='{GOAL},']"),
        ],
        why="Players move one unit at a time. Where enemies share a node, there will be a battle.",
        rule="nachtfalke.movement",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.MOVEMENT,
        taps=[Tap("When you have moved enough, Pass.", button_for(Pass))],
        why="Movement ends when everybody has passed. Then the battles are fought.",
        rule="nachtfalke.movement",
    ),
    *within(mechops.LESSONS, _fight, tab="fight"),
    Lesson(
        when=lambda now: any(battle.filing for battle in now.state.battles.values()),
        taps=[Tap("Read the report, and confirm it.", button_for(Confirm))],
        why="Damage carries over into the campaign, and whoever holds the field takes the wrecks.",
        rule="nachtfalke.salvage",
        tab="battles",
    ),
    Lesson(
        when=lambda now: now.state.retreats,
        taps=[Tap("Choose where to fall back.", button_for(FallBack))],
        why="The losers of a battle leave for a node next to it.",
        rule="nachtfalke.umpire.retreats",
        tab="battles",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.COMBAT and not acting(now.state, now.seat),
        taps=[Tap("Agree to Mech Operations.", button_for(AgreeToMechops))],
        why="A battle can be played with miniatures, or on the phones. This is the quickest way.",
        rule="nachtfalke.bridge",
        tab="battles",
    ),
    Lesson(
        when=lambda now: now.state.phase is Phase.ALLOCATION,
        taps=[Tap("Tap Done, to end the campaign.", button_for(Done))],
        why="This is when you would repair and buy. This campaign ends here: the most nodes wins.",
        rule="nachtfalke.allocation",
    ),
]

FIRST_GAME = FirstGame(
    setup=partial(shipped_toml, "wartable_games.nachtfalke.web", "first_game.toml"),
    lessons=LESSONS,
    afterwards="Next, try a continent with three players, where alliances and salvage begin to count.",
)
