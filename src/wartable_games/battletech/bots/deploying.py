"""Setting up: a defender takes cover and hides what it may, and an attacker takes the quickest way in."""

from collections.abc import Iterator
from itertools import islice
from random import Random

from wartable.hexes.arcs import direction
from wartable.hexes.grid import Hex, distance
from wartable_games.battletech.bots.distances import distances_to
from wartable_games.battletech.bots.situation import Situation
from wartable_games.battletech.bots.worth import Idea
from wartable_games.battletech.rules.ground import positions
from wartable_games.battletech.rules.ground.boards import Terrain
from wartable_games.battletech.rules.moving import deployment
from wartable_games.battletech.rules.moving.deployment import Deploy, DeployHidden, DeployRest
from wartable_games.battletech.rules.state import Unit
from wartable_games.battletech.rules.units import condition

PLACES_WEIGHED = 80  # of those that the referee would choose first
COVER = {"light_woods": 3, "heavy_woods": 4}
A_LEVEL, WADING, AN_MP, APART, CROWDED = 1, -4, -0.3, -0.4, -3


def next_unit(situation: Situation) -> Unit:
    """The shortest reach first, since the first are hidden and an ambush suits them."""
    units = (unit for unit in deployment.yet_to_deploy(situation.battle) if unit.seat == situation.seat)
    return min(units, key=lambda unit: max((gun.ranges[-1] for gun in situation.guns(unit).each), default=0))


def ideas(situation: Situation, unit: Unit, random: Random) -> Iterator[Idea]:
    """The best is first. A little chance keeps battles from opening alike."""
    battle, board = situation.battle, positions.board_of(situation.battle)
    defends = deployment.defends(battle, unit.seat)
    middle = board.hexes[board.height // 2 * board.width + board.width // 2]
    goals = tuple(enemy.place.hex for enemy in situation.targets if enemy.place) or (middle,)
    mp = distances_to(unit.tables, board, goals, unit.design.mover, condition.jump_mp(unit) > 1)
    friends = [place.hex for friend in situation.friends if (place := battle.place_of(friend))]

    def worth(where: Hex) -> float:
        apart = min((distance(where, friend) for friend in friends), default=1)
        company = APART * max(0, apart - 2) + CROWDED * (not apart)
        return _ground(board[where], unit) * (1 if defends else 0.3) + AN_MP * mp[where] + company + random.random()

    weighed = [(worth(place.hex), place.hex) for place in islice(deployment.places_for(battle, unit), PLACES_WEIGHED)]
    for value, where in sorted(weighed, reverse=True):
        if deployment.hidings_left(battle, unit.seat) > 0:
            yield Idea(DeployHidden(unit.name, where), value, "hidden, it can wait for the enemy to come into range")
        if defends:
            covered = board[where].is_wooded and unit.design.kind != "vtol"
            reason = "the woods make it harder to hit" if covered else "this is good ground, near the rest of the force"
            yield Idea(Deploy(unit.name, where), value, reason)
        else:
            facing = direction(where, min(goals, key=lambda goal: distance(where, goal)))
            yield Idea(Deploy(unit.name, where, facing), value, "from here it soon reaches the enemy, among friends")
    yield Idea(DeployRest(), 0, "there is no room to choose")


def _ground(terrain: Terrain, unit: Unit) -> float:
    if unit.design.kind == "vtol":
        return 0
    return COVER.get(terrain.ground, 0) + A_LEVEL * min(terrain.level, 2) + WADING * terrain.wading
