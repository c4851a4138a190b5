"""Small designs, and a battle with typed dice in which every order goes through the gate.

    game = battle(red("Ace"), blue("Brute", design=TANK)).to("weapons")
    game.do("fire", 8, 7, unit="Ace", ...)  # the dice come before the fields, in the order in which they are asked for
    game["Brute"].sheet.armor  # the live state, which a test may also change

The sides act in the order in which they are first listed, in every turn.
"""

from functools import partial

import msgspec

from tests.refusing import refused_in
from wartable.engine.dice import Roll
from wartable.engine.orders import read_order
from wartable.engine.parsing import parse, plain
from wartable.engine.state import ORGANISER
from wartable.engine.table import Table
from wartable_games.battletech.rules import RULES
from wartable_games.battletech.rules.units.designs import Design, Mount
from wartable_games.battletech.rules.units.equipment import Ammunition, items

ARM = ("shoulder", "upper_arm", "lower_arm", "hand")
LEG = ("hip", "upper_leg", "lower_leg", "foot")
FRAME = {
    "HD": ("life_support", "sensors", "cockpit", None, "sensors", "life_support"),
    "CT": (*["engine"] * 3, *["gyro"] * 4, *["engine"] * 3),
    "RT": (),
    "LT": (),
    "RA": ARM,
    "LA": ARM,
    "RL": LEG,
    "LL": LEG,
}
ARMOR = {"HD": 9, "CT": 20, "RT": 16, "LT": 16, "RA": 12, "LA": 12, "RL": 16, "LL": 16, "CTR": 6, "RTR": 5, "LTR": 5}
STRUCTURE = {"HD": 3, "CT": 16, "RT": 12, "LT": 12, "RA": 8, "LA": 8, "RL": 12, "LL": 12}

refused = partial(refused_in, "battletech")


def mount(item, location, **fields):
    """An item by its id, or its name. A bin is full."""
    row = items().get(item) or next(row for row in items().values() if row.name == item)
    return Mount(row.id, location, **({"shots": row.shots} if isinstance(row, Ammunition) else {}) | fields)


def _mounts(mounts):
    return tuple(each if isinstance(each, Mount) else mount(*each) for each in mounts)


def mech(*mounts, **fields):
    """50 tons, 4/6, with 10 heat sinks. Each mount, as (item, location), takes the first free slots there."""
    mounts = _mounts(mounts) or (mount("Medium Laser", "RA"),)
    frame = FRAME | ({"RA": LEG, "LA": LEG} if fields.get("motion") == "quad" else {})
    slots = {location: list(systems) for location, systems in frame.items()}
    for number, each in enumerate(mounts):
        there = slots[each.location]
        for _ in range(max(items()[each.item].slots, 1)):
            if None in there:
                there[there.index(None)] = number
            else:
                there.append(number)
    size = {location: 6 if systems == LEG or location == "HD" else 12 for location, systems in frame.items()}
    slots = {location: (*there, *[None] * (size[location] - len(there))) for location, there in slots.items()}
    usual = {"kind": "mech", "motion": "biped", "tons": 50, "walk": 4, "heat_sinks": 10, "slots": slots}
    return _design("Mech", mounts, usual | {"armor": ARMOR, "structure": STRUCTURE} | fields)


def tank(*mounts, **fields):
    """50 tons and tracked, 4/6, with a turret."""
    armor = {"FR": 30, "RS": 20, "LS": 20, "RR": 10, "TU": 20}
    usual = {"kind": "vehicle", "motion": "tracked", "tons": 50, "walk": 4, "armor": armor}
    usual["structure"] = dict.fromkeys(armor, 5)
    return _design("Tank", _mounts(mounts or [("Medium Laser", "TU")]), usual | fields)


def vtol(*mounts, **fields):
    armor = {"FR": 12, "RS": 8, "LS": 8, "RR": 6, "RO": 2}
    usual = {"kind": "vtol", "motion": "vtol", "tons": 20, "walk": 10, "armor": armor}
    usual["structure"] = dict.fromkeys(armor, 2)
    return _design("VTOL", _mounts(mounts or [("Medium Laser", "FR")]), usual | fields)


def squad(*mounts, troopers=4, **fields):
    armor = {f"T{number + 1}": 6 for number in range(troopers)}
    usual = {"kind": "battle_armor", "motion": "leg", "tons": 1, "walk": 1, "jump": 3, "armor": armor}
    usual["structure"] = dict.fromkeys(armor, 1)
    return _design("Squad", _mounts(mounts or [("Small Laser", "SQ")]), usual | fields)


def protomech(*mounts, **fields):
    armor = {"HD": 3, "T": 10, "RA": 2, "LA": 2, "L": 6, "MG": 3}
    structure = {"HD": 2, "T": 6, "RA": 2, "LA": 2, "L": 4, "MG": 1}
    usual = {"kind": "protomech", "motion": "biped", "tons": 6, "walk": 5, "armor": armor, "structure": structure}
    return _design("ProtoMech", _mounts(mounts or [("Medium Laser", "MG")]), usual | fields)


def _design(chassis, mounts, fields):
    return Design(**{"chassis": chassis, "tech": "is", "mounts": mounts} | fields)


def entrant(side, name, design=None, **fields):
    """Gunnery 4 and Piloting 5, in a `mech()` with a medium laser."""
    return side, plain({"name": name, "design": design or mech()} | fields)


red, blue, gold = (partial(entrant, side) for side in ("Red", "Blue", "Gold"))


def setup(*units, sides=None, **options):
    """`sides` gives more fields of a side, by its name."""
    parties = {}
    for side, unit in units or (red("Ace"), blue("Brute")):
        parties.setdefault(side, {"seats": [side], "units": []} | (sides or {}).get(side, {}))["units"].append(unit)
    return {"dice": "typed", "sides": list(parties.values()), "options": options}


def battle(*units, initiative=(), **more):
    return Skirmish(setup(*units, **more), initiative)


class Skirmish:
    def __init__(self, setup, initiative=()):
        with RULES.citing():
            self.state = RULES.set_up(parse(setup, RULES.setup_type, "The setup", "battletech.setup"))
        self.initiative = list(initiative)  # its rolls; when they run out, the sides go in their order
        self.dice, self.calls, self.lines = [], [], []
        self.spare = None  # what any roll shows after those that are given; None fails the test
        self._run(RULES.advance, self.state)

    def __getitem__(self, name):
        return self.state.units[name]

    @property
    def waiting(self):
        return RULES.waiting(self.state)

    @property
    def log(self):
        return "\n".join(line.text for line in self.lines)

    def choices(self, seat=None):
        return [order.as_dict() for order in RULES.choices(self.state, seat or self.waiting[0])]

    def do(self, order, *dice, by=None, **fields):
        """From the owner of `unit`, or else whoever is waited for. All the dice must be used."""
        with RULES.citing():
            given = read_order(plain({"type": order, **fields}), RULES.order_types)
            unit = self.state.units.get(fields.get("unit"))
            seat = by or (ORGANISER if given.by_organiser else unit.seat if unit else self.waiting[0])
            self.run(partial(RULES.play, self.state, seat, given), *dice)
        return self

    def run(self, rule, *dice):
        """Call `rule(table)` with these dice, for a rule that has no order of its own."""
        self.dice = list(dice)
        answer = self._run(rule)
        assert not self.dice, f"{self.dice} were never rolled:\n{self.log}"
        assert msgspec.msgpack.decode(msgspec.msgpack.encode(self.state), type=RULES.state_type) == self.state
        return answer

    def end_phase(self, *dice):
        """Everybody who has yet to act passes. The dice are for what follows, up to the next decision."""
        return self._pass_until(lambda now=(self.state.turn, self.state.phase): self._now != now, dice)

    def to(self, phase, *dice):
        """Pass until that phase, in this turn or the next."""
        last = self.state.turn + 1
        self._pass_until(lambda: self.state.phase == phase or self.state.turn > last, dice)
        assert self.state.phase == phase, f"Nobody had anything to do in that phase:\n{self.log}"
        return self

    def next_turn(self, *dice):
        return self._pass_until(lambda now=self.state.turn: self.state.turn != now, dice)

    @property
    def _now(self):
        return self.state.turn, self.state.phase

    def _pass_until(self, arrived, dice):
        def passes(table):
            while not arrived() and not self.state.result:
                order = {"type": "hide" if self.state.phase == "setup" else "pass"}
                RULES.play(self.state, self.waiting[0], read_order(order, RULES.order_types), table)

        self.run(passes, *dice)
        return self

    def _run(self, rule, *arguments):
        table = Table(self._roll)
        answer = rule(*arguments, table)
        self.lines += table.lines
        return answer

    def _roll(self, call):
        if call.why == "initiative":
            side = self.state.forces.index(self.state.force_of(call.seat))
            return Roll(call.dice.name, self.initiative.pop(0) if self.initiative else (2, 7, 10, 11, 12)[side])
        self.calls.append(call)
        assert self.dice or self.spare, f"No dice are left for {call.why}:\n{self.log}"
        total = self.dice.pop(0) if self.dice else min(max(self.spare, call.dice.totals[0]), call.dice.totals[-1])
        assert total in call.dice.totals, f"{call.dice.name} can't show {total}, for {call.why}"
        return Roll(call.dice.name, total)
