"""A battle in the referee with the ships put where a test wants them, and with the dice that it names.

Red has the south edge and Wasps A1 and A2, and Blue has B1 and B2. Every skill is 3. A Wasp has 20 boxes, a drive of
12, a defensive value of 12, a Cannon (2d8, ranges 3, 6 and 10, the middle die + 3), ten missiles and four torpedoes.
Piloting 3 adds 2 to its defence, and Gunnery 3 rolls a d6 and takes 2 from the damage.
"""

from functools import cache

import msgspec
from msgspec.structs import replace

from tests.games.silentdeath.helpers import MISSILE, battle
from wartable.engine.dice import Roll
from wartable.engine.orders import read_order
from wartable.engine.table import Table
from wartable_games.silentdeath.rules import RULES
from wartable_games.silentdeath.rules.display import display_of
from wartable_games.silentdeath.rules.fight import firing
from wartable_games.silentdeath.rules.fight.state import Place
from wartable_games.silentdeath.rules.state import Campaign

NORTH, SOUTH = 0, 3
FAR_APART = {"A1": ("0930", NORTH), "A2": ("0130", NORTH), "B1": ("0901", SOUTH), "B2": ("1701", SOUTH)}


def agreed(**operations):
    club = battle(**operations)
    for seat in ("Red", "Blue"):
        club.do(seat, "agree_to_fight")
    return club


def volley_called_for():
    """With real dice. The Wasps have flown to 5 hexes apart, and the first fires its Cannon and missiles."""
    club = agreed()
    while club.night["fight"]["step"] != "fire":
        seat, fight = club.game.waiting[0], club.night["fight"]
        if fight["step"] == "setup":
            club.do(seat, "line_up")
        else:
            ship = next(ship for ship in fight["to_move"] if ship in club.night["forces"][seat])
            place = fight["places"][ship]
            club.do(
                seat, "fly", ship=ship, to=place["hex"][:2] + ("18" if seat == "Red" else "13"), facing=place["facing"]
            )
    ship, seat = club.night["fight"]["to_fire"][0], club.game.waiting[0]
    club.do(seat, "fire", ship=ship, targets=dict.fromkeys(["Cannon", MISSILE], "A1" if seat == "Blue" else "B1"))
    return club, seat


@cache
def _lined_up(red):
    club = agreed(red=red)
    while club.night["fight"]["step"] == "setup":
        club.do(club.game.waiting[0], "line_up")
    return msgspec.json.encode(club.view)


class Dogfight:
    def __init__(self, red="sweep", turn=1, **places):
        self.state, self.log = msgspec.json.decode(_lined_up(red), type=Campaign), []
        self.night, self.fight = self.state.session, self.state.session.fight
        self.night.turn = turn
        for ship in self.fight.places:
            self.put(ship, *(FAR_APART | places)[ship])

    def put(self, ship, place, facing, came_from="0000"):
        self.fight.places[ship] = Place(place, facing, came_from)

    def refit(self, ship, **fields):
        """Give the ship a class of its own, fully loaded."""
        own = self.state.ships[ship]
        design = msgspec.convert(
            msgspec.to_builtins(self.state.design(own)) | fields | {"name": ship}, type(self.state.design(own))
        )
        self.state.classes[ship] = design
        self.state.ships[ship] = replace(own, ship_class=ship, ammunition=dict(design.loaded))

    def display(self, ship):
        return display_of(self.state, self.state.ships[ship])

    def attack(self, weapon="Cannon"):
        """Of A1 on B1."""
        (found,) = (each for each in self.display("A1").design.armament if each.name == weapon)
        return firing.shot_at(self.state, "A1", found, "B1").attack

    def do(self, seat, order, /, *dice, **fields):
        """After `dice`, the initiative dice show 1, 2, 1, 2 and so on."""
        left, self.calls = list(dice), []

        def roller(call):
            self.calls.append(call)
            assert left or "initiative" in call.why, call
            return Roll(call.dice.name, left.pop(0) if left else 1 + len(self.calls) % 2)

        table = Table(roller)
        with RULES.citing():
            RULES.play(self.state, seat, read_order({"type": order, **fields}, RULES.order_types), table)
        assert not left
        self.log += [line.text for line in table.lines]

    def move(self, ship, order="fly", /, *dice, last=False, **fields):
        """As if it were that ship's turn. After the `last` move of a turn come the torpedoes."""
        seat, other = self.state.ships[ship].owner, "A2" if ship[0] == "B" else "B2"
        self.fight.step, self.state.pending, self.fight.to_fire = "movement", [seat], []
        self.fight.to_move = [ship] if last else [ship, other]
        self.fight.movers = [self.state.ships[each].owner for each in self.fight.to_move]
        self.do(seat, order, *dice, ship=ship, **fields)

    def fire(self, *dice, weapons=("Cannon",), target="B1"):
        """A1 fires, and then again is to fire, so that the turn doesn't end."""
        self.fight.step, self.state.pending, self.fight.to_fire = "fire", ["Red"], ["A1", "A1"]
        self.do("Red", "fire", *dice, ship="A1", targets=dict.fromkeys(weapons, target))
