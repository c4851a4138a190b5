"""What a campaign keeps of a Mech Operations fight."""

from wartable_games.mechops.rules.state import Fight
from wartable_games.nachtfalke.bridges.link import Link


class MechopsLink(Link[Fight], kw_only=True):
    armor: dict[str, int]  # what each unit went in with
    geniuses: list[str] = []  # the units whose pilots went in with Tactical Genius
    hid_in: dict[str, str] = {}  # by unit, once it is revealed: the zone that it started in
    searched: list[str] = []  # the zones that attackers have entered while units were hidden
    stranded: list[str] = []  # the units that conceding left on the field
    captors: dict[str, str] = {}  # by unit: the seat that took its pilot
    taken_out_by: dict[str, str] = {}  # by unit: the unit that did it
