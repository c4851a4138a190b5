"""The guided first game: one 'Mech against a lighter one, on a small map."""

from functools import partial

from wartable.engine.reference import shipped_toml
from wartable.web.guide.lessons import FirstGame, Lesson, Tap, button_for
from wartable_games.battletech.rules.melee.physical import NoAttack
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.shooting.firing import Fire, HoldFire
from wartable_games.battletech.rules.state import Battle

STAY = Tap("Stand still, for a steady shot.", f"#still :is({button_for(Move)})")
GO = Tap("Check the arrow's facing, then go.", "#moving .primary")
HOLD_FIRE = Tap("There is no shot, so hold fire.", button_for(HoldFire))
AIM = Tap("Tap the enemy 'Mech.", "#targets a")

LESSONS: list[Lesson[Battle]] = [
    Lesson(
        when=lambda now: now.state.phase == "movement" and now.state.turn == 1,
        taps=[STAY, GO],
        why="Everybody moves, then everybody fires. Walking or running would make your own shots harder.",
        rule="battletech.turn",
    ),
    Lesson(
        when=lambda now: now.state.phase == "movement",
        taps=[STAY, Tap("Tap a lit hex near the enemy.", ".hex-area:last-of-type"), GO],
        why="Each hex and each turn costs MP. Short range is easier, and a fast target is harder to hit.",
        rule="battletech.movement",
    ),
    Lesson(
        when=lambda now: now.state.phase == "weapons" and not now.has_given(Fire),
        taps=[HOLD_FIRE, AIM, Tap("Read the odds, then fire.", "#trigger .primary")],
        why="Two dice have to reach your Gunnery, plus range and movement. Another roll says where it hits.",
        rule="battletech.to_hit",
    ),
    Lesson(
        when=lambda now: now.state.phase == "weapons",
        taps=[HOLD_FIRE, AIM, Tap("Check the heat, then fire.", "#trigger .primary")],
        why="Weapons heat your 'Mech. Too much slows it and spoils its aim, so untick some when it runs hot.",
        rule="battletech.heat",
    ),
    Lesson(
        when=lambda now: now.state.phase == "physical",
        taps=[Tap("Make no attack.", button_for(NoAttack)), AIM, Tap("Punch or kick it.", "#blows .primary")],
        why="From the next hex you can also strike a blow. A kick that misses may topple you.",
        rule="battletech.physical",
    ),
]

FIRST_GAME = FirstGame(
    setup=partial(shipped_toml, "wartable_games.battletech.web", "first_game.toml"),
    lessons=LESSONS,
    afterwards="See the damage on the Sheets tab. Next, try lance against lance, among woods and hills.",
)
