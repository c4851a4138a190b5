"""Seeded random BattleTech battles on screen, with mixed designs and every kind of unit.

python benchmarks/battles.py DESIGNS [--battles N] [--first SEED]

DESIGNS is a zip or a folder of .mtf and .blk files; shipped designs fill in any kind of unit that it lacks.
It reports each battle that raises an exception, comes to a dead end,
gains armor or ammunition, or leaves a unit where it can't be.
"""

import argparse
import sys
import traceback
from collections import Counter
from collections.abc import Iterator
from pathlib import Path
from random import Random
from time import process_time
from typing import get_args
from zipfile import ZipFile

from msgspec import msgpack
from msgspec.structs import replace

from wartable.engine.dice import SeededRoller
from wartable.engine.orders import Order
from wartable.engine.state import seen_by
from wartable.engine.table import Table
from wartable.hexes.grid import distance
from wartable_games.battletech.files import read_unit_file
from wartable_games.battletech.rules import RULES, turn
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.ground.boards import Landscape
from wartable_games.battletech.rules.ground.mapsheets import Mapsheets, Site
from wartable_games.battletech.rules.moving import move_choices
from wartable_games.battletech.rules.options import Options
from wartable_games.battletech.rules.setup import BattleSetup, Entrant, Party
from wartable_games.battletech.rules.state import Battle
from wartable_games.battletech.rules.terms import Ability
from wartable_games.battletech.rules.units.designs import Design
from wartable_games.battletech.rules.units.stand_ins import shipped_designs

TURN_LIMIT, MOST_ORDERS = 15, 5_000
CLOSING_IN = 0.6  # the share of moves that make for the enemy, so that units meet

Designs = dict[str, list[Design]]  # by kind


def unit_files(source: Path) -> Iterator[tuple[bytes, str]]:
    if source.is_dir():
        yield from ((path.read_bytes(), path.name) for path in sorted(source.rglob("*")) if path.is_file())
        return
    with ZipFile(source) as archive:
        yield from ((archive.read(name), name) for name in archive.namelist())


def read_designs(source: Path) -> Designs:
    designs: Designs = {}
    for data, name in unit_files(source):
        if name.lower().endswith((".mtf", ".blk")) and (design := read_unit_file(data, name).design):
            designs.setdefault(design.kind, []).append(design)
    found = set(designs)
    for design in shipped_designs().values():
        if design.kind not in found:
            designs.setdefault(design.kind, []).append(design)
    return designs if found else {}


def random_setup(designs: Designs, chance: Random) -> BattleSetup:
    kinds = [*designs, *["mech"] * 3 * ("mech" in designs)]

    def entrant() -> Entrant:
        design = chance.choice(designs[chance.choice(kinds)])
        return Entrant(design, gunnery=chance.randint(1, 4), abilities=chance.sample(get_args(Ability), 2))

    sides = [
        Party([f"Side {number}"], [entrant() for _ in range(chance.randint(1, 5))], may_hide=not number)
        for number in range(chance.choice((2, 2, 2, 3, 5)))
    ]
    if len(sides) > 2:
        sides[1].allies = sides[2].seats
    site, terrain = chance.choice(get_args(Site)), chance.choice(get_args(Landscape))
    mapsheets = Mapsheets(site, terrain, chance.randrange(4), sheets=chance.choice((1, 1, 2)))
    return BattleSetup(sides=sides, options=Options("screen", TURN_LIMIT), mapsheets=mapsheets)


def closing_in(seen: Battle, seat: str, chance: Random) -> Order[Battle] | None:
    """A move to one of the destinations that are nearest to an enemy."""
    unit = chance.choice(turn.own_units_up(seen, seat))
    enemy = positions.nearest_enemy(seen, unit, positions.whereabouts(seen, unit).hex)
    if not enemy or not (ways := move_choices.ways(unit)):
        return None
    way = chance.choice(ways)
    nearest = sorted(move_choices.destinations(seen, way), key=lambda at: distance(at[0], enemy))[:12]
    if not nearest:
        return None
    to, facing = chance.choice(nearest)
    return replace(way, to=to, facing=facing)


def boxes(battle: Battle) -> list[int]:
    """What is left of every unit's armor, structure and ammunition."""
    left: list[int] = []
    for unit in battle.units.values():
        design, sheet = unit.design, unit.sheet
        left += (*sheet.armor.values(), *sheet.structure.values())
        left += (design.mounts[mount].shots - sheet.spent.get(mount, 0) for mount in design.bins)
    return left


def check_places(battle: Battle) -> None:
    places = [(unit, battle.place_of(unit)) for unit in battle.fighting]
    assert battle.phase == "setup" or all(place for _, place in places), "a unit is nowhere"
    assert not any(unit.hidden and unit.place for unit, _ in places), "a hidden unit's place is public"
    assert all(place.hex in positions.board_of(battle) for _, place in places if place), "a unit is off the map"
    mechs = Counter(place.hex for unit, place in places if place and unit.design.kind == "mech")
    assert max(mechs.values(), default=0) <= 1, "two 'Mechs share a hex"


def play(designs: Designs, seed: int, given: Counter[str]) -> Battle:
    chance, table = Random(seed), Table(SeededRoller(seed))
    battle = RULES.set_up(random_setup(designs, chance))
    RULES.advance(battle, table)
    left = boxes(battle)
    for _ in range(MOST_ORDERS):
        if battle.result:
            break
        assert RULES.waiting(battle), "a dead end: nobody is waited for"
        seat = chance.choice(RULES.waiting(battle))
        seen = seen_by(battle, seat)
        closes = battle.phase == "movement" and not battle.point_blank and chance.random() < CLOSING_IN
        order = (closing_in(seen, seat, chance) if closes else None) or RULES.any_choice(seen, seat, chance.random)
        assert order and order.describe(seen), f"a dead end: {seat} has no choice"
        RULES.play(battle, seat, order, table)
        given[order.type_name()] += 1
        before, left = left, boxes(battle)
        assert all(0 <= now <= was for now, was in zip(left, before, strict=True)), f"{order} made points from nothing"
        check_places(battle)
    assert battle.result, "the battle doesn't end"
    assert all(line.text for line in table.lines) and not battle.sealed
    assert msgpack.decode(msgpack.encode(battle), type=Battle) == battle, "the battle isn't read back as it was saved"
    return battle


def main() -> int:
    parser = argparse.ArgumentParser(description="Seeded random BattleTech battles on screen.")
    parser.add_argument("designs", type=Path, help="a zip or a folder of .mtf and .blk files")
    parser.add_argument("--battles", type=int, default=200)
    parser.add_argument("--first", type=int, default=0, help="the first seed")
    asked = parser.parse_args()
    if not (designs := read_designs(asked.designs)):
        parser.error(f"{asked.designs} holds no design")
    given, broken, started = Counter[str](), 0, process_time()
    for seed in range(asked.first, asked.first + asked.battles):
        try:
            play(designs, seed, given)
        except Exception:
            broken += 1
            print(f"Seed {seed}: {traceback.format_exc(limit=-3)}")
    print("Designs:", ", ".join(f"{len(each)} {kind}" for kind, each in designs.items()))
    print("Orders:", ", ".join(f"{count:,} {name}" for name, count in given.most_common()))
    print(f"{broken} of {asked.battles:,} battles broke, in {process_time() - started:.0f} s.")
    return bool(broken)


if __name__ == "__main__":
    sys.exit(main())
