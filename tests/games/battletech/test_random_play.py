"""Whole battles: seeded random ones with every kind of unit, and one that is read line by line."""

import os
from pathlib import Path
from random import Random
from zipfile import ZipFile

import msgspec
import pytest
from msgspec.structs import replace

import wartable
from tests.games.battletech.helpers import RULES, battle, blue, mech, red, refused, setup, tank
from tests.games.battletech.on_a_board import on_board
from wartable.engine.dice import SeededRoller
from wartable.engine.table import Table
from wartable_games.battletech.files import read_unit_file
from wartable_games.battletech.rules.moving.footing import Hazard, hazards_for
from wartable_games.battletech.rules.moving.movement import Move
from wartable_games.battletech.rules.options import Options
from wartable_games.battletech.rules.setup import BattleSetup, Entrant, Party
from wartable_games.battletech.rules.tape import Call
from wartable_games.battletech.rules.terms import Ability
from wartable_games.battletech.rules.units.stand_ins import shipped_designs

REAL_DESIGNS = Path(__file__).parents[4] / "shared" / "battletech" / "designs.zip"
TRANSCRIPT = Path(__file__).with_name("transcript.txt")
SEEDS = range(int(os.environ.get("WARTABLE_BATTLES", 4)))
SIDES = ("front", "front", "left", "right", "rear")
SELDOM = {"pass": 0.05, "hold_fire": 0.1, "withdraw": 0.1, "eject": 0.1}


def random_setup(designs, chance):
    by_kind = {}
    for design in designs:
        by_kind.setdefault(design.kind, []).append(design)

    def entrant():
        design = chance.choice(by_kind[chance.choice(["mech", "mech", *by_kind])])
        return Entrant(design, gunnery=chance.randint(1, 4), abilities=chance.sample(Ability.__args__, 2))

    sides = [
        Party([f"Side {number}"], [entrant() for _ in range(chance.randint(1, 4))], may_hide=not number)
        for number in range(chance.choice((2, 2, 3, 5)))
    ]
    if len(sides) > 2:
        sides[1].allies = sides[2].seats
    return BattleSetup(sides=sides, options=Options(turn_limit=12))


def varied(order, state, chance):
    """As a real table might have it: another side and range, or terrain on the way."""
    if isinstance(order, Move) and (met := hazards_for(state.units[order.unit], order.how)):
        return replace(order, hazards=(Hazard(chance.choice(met)),), go_prone=chance.random() < 0.1)
    if hasattr(order, "call"):
        hexes = chance.randint(1, order.call.hexes if order.call else 1)
        return replace(order, call=Call(hexes, chance.choice(SIDES), partial_cover=chance.random() < 0.2))
    return order


def marks(state):
    sheets = {name: unit.sheet for name, unit in state.units.items()}
    left = {(name, "armor", at): points for name, sheet in sheets.items() for at, points in sheet.armor.items()}
    left |= {
        (name, "structure", at): points for name, sheet in sheets.items() for at, points in sheet.structure.items()
    }
    for name, unit in state.units.items():
        left |= {
            (name, "bin", at): unit.design.mounts[at].shots - unit.sheet.spent.get(at, 0) for at in unit.design.bins
        }
    return left


def play_out(designs, seed):
    chance, table = Random(seed), Table(SeededRoller(seed))
    state = RULES.set_up(random_setup(designs, chance))
    RULES.advance(state, table)
    while not state.result:
        seat, before = chance.choice(RULES.waiting(state)), marks(state)
        choices = list(RULES.choices(state, seat))
        order = chance.choices(choices, [SELDOM.get(each.type_name(), 1) for each in choices])[0]
        if chance.random() < 0.4 and not RULES.why_not(state, seat, other := varied(order, state, chance)):
            order = other
        assert order.describe(state) and RULES.prompt(state, seat)
        RULES.play(state, seat, order, table)
        assert all(0 <= left <= before[box] for box, left in marks(state).items()), order
    assert all(line.text for line in table.lines) and RULES.summary(state, None)
    assert msgspec.msgpack.decode(msgspec.msgpack.encode(state), type=RULES.state_type) == state
    assert all(unit.pilot.fate != "ejected" for unit in state.units.values())
    assert all(unit.pilot.fate == "aboard" for unit in state.fighting)
    return table


@pytest.fixture(scope="module")
def real_designs():
    if not REAL_DESIGNS.exists():
        pytest.skip("the real designs aren't here")
    with ZipFile(REAL_DESIGNS) as archive:
        names = Random(0).sample([name for name in archive.namelist() if name[-1] != "/"], min(1000, 30 * len(SEEDS)))
        return [design for name in names if (design := read_unit_file(archive.read(name), name).design)]


@pytest.mark.parametrize("seed", SEEDS)
def test_a_battle_of_shipped_designs_ends_and_nothing_comes_from_nothing(seed):
    play_out(shipped_designs().values(), seed)


@pytest.mark.parametrize("seed", SEEDS)
def test_so_does_one_of_real_designs(real_designs, seed):
    play_out(real_designs, seed)


def test_no_bot_sits_at_a_real_table():
    game = wartable.new("battletech", setup())

    with refused("referee.bots", "real table"):
        game.submit("organiser", {"type": "seat_bot", "seat": "Blue", "bot": "random"})


def test_a_short_battle_reads_as_its_transcript():
    """After a change that is meant, set UPDATE_TRANSCRIPTS=1 to write the file anew, and read the difference."""
    gunner = mech(("PPC", "RA"), ("PPC", "LA"), ("Medium Laser", "CT"))
    game = battle(red("Ace", gunner), blue("Brute"), blue("Mule", tank()), initiative=[6, 6, 3, 9])
    volley = [{"mount": mount} for mount in range(3)]

    game.do("move", unit="Ace", how="walked", hexes=3)
    game.do("move", 6, unit="Brute", how="ran", hexes=4, hazards=[{"terrain": "rubble"}])
    game.do("move", unit="Mule")
    game.do("fire", 9, 8, 5, 10, 2, 8, 1, 4, unit="Ace", target="Brute", call={"hexes": 4}, weapons=volley)
    game.do("fire", 11, 12, unit="Brute", target="Ace", call={"hexes": 4, "light_woods": 1}, weapons=volley[:1])
    game.do("pass", 7, 7, 5, 7, 9)
    game.next_turn(8)
    game.do("move", unit="Ace")
    game.do("eject", unit="Brute")
    game.do("withdraw", unit="Mule")

    assert_reads_as(game, TRANSCRIPT)


def test_so_does_one_on_a_board():
    units = red("Ace"), red("Pal"), blue("Brute")
    game = on_board(*units, terrain={"0505": "0l", "0508": "0u"}, sides={"Red": {"may_hide": True}})
    laser = [{"mount": 0}]

    game.do("deploy_hidden", unit="Ace", hex="0505", facing=3).do("deploy", unit="Pal", hex="0502")
    game.do("deploy", unit="Brute", hex="0509")
    game.do("move", unit="Ace").do("eject", unit="Pal")
    game.do("move", 7, unit="Brute", how="ran", steps="FFFF")
    game.do("fire", 6, 7, unit="Ace", target="Brute", weapons=laser)
    game.do("fire", 9, 8, unit="Brute", target="Ace", weapons=laser)
    game.do("kick", 10, 2, 9, unit="Brute", target="Ace")
    game.do("concede", by="Red")

    assert_reads_as(game, TRANSCRIPT.with_name("transcript_on_a_board.txt"))


def assert_reads_as(game, transcript):
    if os.environ.get("UPDATE_TRANSCRIPTS"):
        transcript.write_text(game.log + "\n", encoding="utf-8")
    assert game.log.splitlines() == transcript.read_text(encoding="utf-8").splitlines()
