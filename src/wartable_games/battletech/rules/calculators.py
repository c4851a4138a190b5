"""Single rules, without a battle, through the functions that play uses."""

from typing import Annotated, Any, Literal

from msgspec import Meta, Struct
from msgspec.structs import asdict

from wartable.engine.fields import about
from wartable.engine.refusals import Refusal, Refused, enforce, why_unknown
from wartable.engine.ruleset import Calculator
from wartable.engine.table import total
from wartable.engine.words import quoted
from wartable.hexes.grid import Facing
from wartable_games.battletech.rules.ground import line_of_sight, paths
from wartable_games.battletech.rules.ground.board_text import parse_board
from wartable_games.battletech.rules.ground.boards import Board
from wartable_games.battletech.rules.harm import heat_scale
from wartable_games.battletech.rules.harm.locations import on_biped
from wartable_games.battletech.rules.shooting import target_numbers
from wartable_games.battletech.rules.shooting.clusters import cluster_hits
from wartable_games.battletech.rules.tables import TABLES, Tables
from wartable_games.battletech.rules.tape import Hexes
from wartable_games.battletech.rules.terms import MECH_LOCATIONS, REAR_ARMOR, Ability, Moved, Side
from wartable_games.battletech.rules.units.record_sheet import RecordSheet, armor_facing, is_past_damage, mark_damage

RULE = "referee.calc"
EXAMPLE_BOARD = 'size 1 3\nhex 0101 0 "" ""\nhex 0102 0 "woods:1" ""\nhex 0103 1 "" ""\nend'

Points = Annotated[int, Meta(ge=0, le=1000)]
TwoDice = Annotated[Annotated[int, Meta(ge=2, le=12)], about("The 2d6", example=7)]


class ToHit(Calculator):
    """The 2d6 that a weapon needs, and its chance."""

    results = {"target": "Target number", "chance": "Hit"}
    gives_chances = True

    gunnery: Annotated[Annotated[int, Meta(ge=0, le=12)], about("Gunnery", example=4)]
    hexes: Annotated[Hexes, about("Range in hexes", example=5)]
    ranges: Annotated[
        tuple[Hexes, Hexes, Hexes], about("Ranges", "The last hex of short, medium and long.", example=(3, 6, 9))
    ]
    minimum: Annotated[Hexes, about("Minimum range")] = 0
    moved: Annotated[Moved, about("The attacker")] = "still"
    target_hexes: Annotated[Hexes, about("Hexes that the target moved")] = 0
    target_jumped: Annotated[bool, about("The target jumped")] = False
    heat: Annotated[Points, about("The attacker's heat")] = 0
    terrain: Annotated[Points, about("Woods and cover", "The sum of their modifiers.")] = 0
    abilities: Annotated[tuple[Ability, ...], about("Abilities")] = ()

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        if sorted(self.ranges) != list(self.ranges):
            raise Refused("The ranges go from short to long.", RULE)
        enforce(target_numbers.why_out_of_range(self.hexes, self.ranges))
        modifiers = [
            *target_numbers.range_modifiers(tables, self.hexes, self.ranges, self.minimum, self.abilities),
            target_numbers.attacker_movement(tables, self.moved),
            *target_numbers.target_movement(tables, self.target_hexes, self.target_jumped),
            *target_numbers.ability_modifiers(
                tables, self.abilities, self.moved, "weapon_specialist" in self.abilities
            ),
        ]
        target = self.gunnery + total(modifiers) + heat_scale.effects(tables, self.heat).fire + self.terrain
        return {"target": target, "chance": str(target_numbers.chance_to_hit(target))}


class Cluster(Calculator):
    """How many missiles or pellets of a salvo hit."""

    results = {"hits": "Hits"}

    size: Annotated[Annotated[int, Meta(ge=1, le=max(TABLES.clusters))], about("Size of the salvo", example=10)]
    roll: TwoDice

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        return {"hits": cluster_hits(tables, self.size, self.roll)}


class Location(Calculator):
    """Where a shot hits a biped 'Mech."""

    results = {"location": "Location"}

    side: Annotated[Side, about("Side")]
    roll: TwoDice

    def answer(self) -> dict[str, Any]:
        hit = on_biped(self.side, self.roll)
        return {"location": hit.location and armor_facing(hit.location, hit.rear)}


class Heat(Calculator):
    """What a level of heat does to a 'Mech."""

    results = {
        "movement": "Walking MP lost",
        "fire": "Added to its shots",
        "shutdown": "The 2d6 that avoids a shutdown",
        "explosion": "The 2d6 that avoids an explosion",
    }

    heat: Annotated[Points, about("Heat", example=15)]

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        return asdict(heat_scale.effects(tables, self.heat))


class Damage(Struct, forbid_unknown_fields=True):
    location: Literal["HD", "CT", "RT", "LT", "RA", "LA", "RL", "LL"]
    damage: Points
    rear: bool = False


class Transfer(Calculator):
    """What hits leave of a biped 'Mech, without critical hits."""

    results = {"armor": "Armor", "structure": "Structure"}

    armor: Annotated[
        dict[str, Points], about("Armor", example=dict.fromkeys((*MECH_LOCATIONS, *REAR_ARMOR.values()), 8))
    ]
    structure: Annotated[dict[str, Points], about("Structure", example=dict.fromkeys(MECH_LOCATIONS, 6))]
    hits: Annotated[list[Damage], Meta(max_length=1000), about("Hits", example=[{"location": "LA", "damage": 20}])]

    def answer(self) -> dict[str, Any]:
        for given, known in ((self.armor, (*MECH_LOCATIONS, *REAR_ARMOR.values())), (self.structure, MECH_LOCATIONS)):
            for location in given:
                enforce(why_unknown(location, known, "location", RULE))
        if missing := [location for location in MECH_LOCATIONS if location not in self.structure]:
            raise Refused(f"The structure of {', '.join(missing)} is missing.", RULE)
        sheet = RecordSheet(dict(self.armor), dict(self.structure))
        for location in filter(sheet.has_lost, MECH_LOCATIONS):
            sheet.lose(location)
        for hit in self.hits:
            if not is_past_damage("mech", sheet):
                list(mark_damage(sheet, "mech", hit.location, hit.damage, rear=hit.rear))
        return {"armor": sheet.armor, "structure": sheet.structure}


BoardText = Annotated[str, about("Board", "The text of a .board file.", example=EXAMPLE_BOARD)]


def _board_with(text: str, *places: str) -> Board:
    board = parse_board(text, "The board").board
    for place in places:
        if place not in board:
            raise Refused(f"The board's hexes are 0101 to {board.hexes[-1]}. It has no {quoted(place)}.", RULE)
    return board


class Sight(Calculator):
    """The range from one standing 'Mech to another, and what woods and cover add to the shot."""

    results = {"hexes": "Range in hexes", "modifier": "Woods and cover, if there is a line of sight"}

    board: BoardText
    start: Annotated[str, about("The attacker's hex", example="0101")]
    end: Annotated[str, about("The target's hex", example="0103")]

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        board = _board_with(self.board, self.start, self.end)
        seen = line_of_sight.sight(tables, board, self.start, self.end)
        return {"hexes": seen.hexes, "modifier": seen.modifier}


class Path(Calculator):
    """What a walk costs a biped 'Mech, and where it ends."""

    results = {"mp": "MP", "end": "Last hex", "facing": "Facing"}

    board: BoardText
    start: Annotated[str, about("First hex", example="0101")]
    facing: Annotated[Facing, about("Facing", "0 is north, and so on clockwise.", example=3)]
    steps: Annotated[
        Annotated[str, Meta(max_length=1000)],
        about("Steps", "F is forward and B back; L and R turn one hexside.", example="FFL"),
    ]

    def answer_by(self, tables: Tables) -> dict[str, Any]:
        board = _board_with(self.board, self.start)
        path = paths.follow(tables, board, self.start, self.facing, self.steps.upper())
        if isinstance(path, Refusal):
            raise Refused(path.reason, path.rule)
        return {"mp": path.mp, "end": path.end, "facing": path.facing}


CALCULATORS: dict[str, type[Calculator]] = {
    "to_hit": ToHit,
    "cluster": Cluster,
    "location": Location,
    "heat": Heat,
    "transfer": Transfer,
    "sight": Sight,
    "path": Path,
}
