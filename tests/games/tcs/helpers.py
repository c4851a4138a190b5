"""Small battles with typed dice, and short ways to play them. Everything goes through the gate.

Red has the initiative. Unless told otherwise, Red's Rebels face Blue's Troopers across 4 inches of open ground.
"""

from functools import partial
from math import cos, radians, sin
from types import SimpleNamespace

import pytest

import wartable
from tests.playing import Playing
from tests.refusing import refused_in
from wartable_games.tcs.rules.state import Battle

ORGANISER = "organiser"
BASE = 40 / 25.4
SHAPES = ("straight", "bank", "turn", "k_turn", "sloop", "troll")
COLOURS = {1: "white", 2: "white", 3: "white", 4: "red", 5: "green"}
GUN = {"name": "Gun", "damage": 3, "range": 3}
MACHINE = {"points": 10, "accuracy": 0, "agility": 7, "hull": 5, "weapons": [GUN], "actions": ["focus", "target_lock"]}
SHIP = MACHINE | {
    "name": "Ship",
    "kind": "aerial",
    "dial": [
        {"shape": shape, "speed": speed, "colour": colour} for shape in SHAPES for speed, colour in COLOURS.items()
    ],
}
TANK = MACHINE | {"name": "Tank", "kind": "vehicle", "movement": 6}


def unit(seat, name, profile, x, y, heading=None, **entrant):
    """Red faces up the table and Blue down it. `altitude` is for aircraft, and the rest for the setup."""
    heading = 180 * (seat == "Blue") if heading is None else heading
    altitude = entrant.pop("altitude", "high")
    place = {"x": x, "y": y, "heading": heading}
    return SimpleNamespace(
        seat=seat, entrant=entrant | {"name": name, "profile": profile}, place=place, altitude=altitude
    )


def beyond(gap):
    """The y of a small base that is so far from one at y = 12."""
    return 12 + BASE + gap


def rebels(x=20, y=12, heading=None, name="Rebels", seat="Red", special="Grenade Launcher", **more):
    return unit(seat, name, "Rebel Soldier Squad", x, y, heading, special=special, **more)


def troopers(x=20, y=None, heading=None, name="Troopers", seat="Blue", gap=4):
    return unit(seat, name, "Stormtrooper Squad", x, y or beyond(gap), heading)


def tank(seat="Blue", x=20, y=20, heading=None, name="Tank", **profile):
    return unit(seat, name, TANK | profile, x, y, heading)


def ship(seat, name, x, y, heading=None, altitude="high", **profile):
    return unit(seat, name, SHIP | profile, x, y, heading, altitude=altitude)


def arriving(aircraft, inches=6):
    """Set back, so that a speed 1 straight brings it to its place."""
    angle = radians(aircraft.place["heading"])
    aircraft.place["x"] -= inches * sin(angle)
    aircraft.place["y"] -= inches * cos(angle)
    return aircraft


def piece(kind, left, bottom, right, top):
    return {"kind": kind, "points": [[left, bottom], [right, bottom], [right, top], [left, top]]}


def setup(*units, terrain=(), mode="ground", tables=(), **options):
    units = units or (rebels(), troopers())
    forces = [{"seat": seat, "units": [u.entrant for u in units if u.seat == seat]} for seat in ("Red", "Blue")]
    table = {"name": "Test range", "width": 48, "height": 60, "pieces": list(terrain)}
    return {"dice": "typed", "mode": mode, "table": table, "forces": forces, "options": options, "tables": dict(tables)}


def undeployed(*units, **more):
    game = Game(setup(*units, **more))
    game.roll(12, 2)
    return game


def battle(*units, until=None, **more):
    game = undeployed(*units, **more)
    game.do("deploy_the_rest")
    game.do("deploy_the_rest")
    for each in units or (rebels(), troopers()):
        if each.altitude == "low":
            game.correct(each.entrant["name"], altitude="low")
        if more.get("play") != "companion" and not each.entrant.get("carried"):
            game.place(each.entrant["name"], **each.place)
    if until:
        game.until(until)
    return game


def firefight(*units, **more):
    return battle(*units, until="ground_attacks", **more)


refused = partial(refused_in, "tcs")


class Game(Playing):
    state_type = Battle

    def __init__(self, setup):
        self.game = wartable.new("tcs", setup)

    def __getitem__(self, name):
        return SimpleNamespace(**self.view["units"][name])

    @property
    def choices(self):
        return self.game.choices(self.game.waiting[0])

    def at(self, name):
        base = self[name].base
        return pytest.approx((base["x"], base["y"], base["heading"]), abs=1e-3)

    def roll(self, *dice):
        """The dice must be just those that the order calls for."""
        super().roll(*dice)
        assert not self.view["roll"]

    def correct(self, unit, **fields):
        self.do("correct_unit", by=ORGANISER, unit=unit, **fields)

    def place(self, unit, x, y, heading=0):
        self.do("place_unit", by=ORGANISER, unit=unit, x=x, y=y, heading=heading)

    def dial(self, unit, shape="straight", speed=1, side=None):
        self.do("set_dial", by=self[unit].seat, unit=unit, shape=shape, speed=speed, side=side)

    def idle(self):
        """Do the least that moves the game on. Aircraft fly a speed 1 straight, and broken squads stay down."""
        state, first = self.state, self.choices[0]
        if state.phase == "planning":
            self.dial(first["unit"])
        elif state.acting:
            self.do({"action": "no_action", "flying": "flown"}[state.step])
        elif first["type"] == "rally":
            self.do("rally", 1, unit=first["unit"])
        else:
            self.do({"ground": "move", "aerial": "fly"}.get(state.phase, "hold_fire"), unit=first["unit"])

    def until(self, phase, unit=None):
        """Idle up to a phase, or to a unit's go in it."""
        turn = self.view["turn"]
        while (
            (state := self.state).phase != phase or state.acting or (unit and state.units[unit] not in state.eligible)
        ):
            assert state.turn <= turn + 1, f"{phase} never comes"
            self.idle()

    def next_turn(self):
        turn = self.view["turn"]
        while self.view["turn"] == turn and not self.game.result:
            self.idle()

    def act(self, unit, action, *dice, **fields):
        """Stay put, and take an action."""
        self.until("ground", unit)
        self.do("move", unit=unit)
        self.do(action, *dice, **fields)

    def attack(self, unit, target, *dice, **fields):
        self.until("aerial_attacks" if self[unit].profile["kind"] == "aerial" else "ground_attacks", unit)
        self.do("attack", *dice, unit=unit, target=target, **fields)

    def needs(self, unit, target, **fields):
        """The Accuracy and the Agility that an attack is made with, as the log gives them. It is taken back."""
        self.until("aerial_attacks" if self[unit].profile["kind"] == "aerial" else "ground_attacks", unit)
        with self.trying():
            self.game.submit(self[unit].seat, {"type": "attack", "unit": unit, "target": target, **fields})
            if self.view["shot"] and not self.view["roll"]:
                self.game.submit(self[target].seat, {"type": "defend"})
            while self.view["roll"]:
                self.game.submit(self.game.waiting[0], {"type": "roll", "total": 2})
            line = next(line for line in reversed(self.log.splitlines()) if line.startswith("Dice"))
        rolled, agility = (int(side.split()[-1]) for side in line.split(":")[0].split(" against "))
        return rolled - 2, agility
