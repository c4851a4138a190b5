"""A small battle of units from a catalogue, and the record that MegaMek might save of it."""

import re

from tests.games.nachtfalke.helpers import campaign
from tests.games.nachtfalke.megamek import files

DESIGNS = {
    "mastiff.mtf": files.mtf(),
    "ferret.mtf": files.mtf("Ferret", "FRT-1", Mass=30, side_engine=3),
    "mule.blk": files.blk(),
    "wisp.blk": files.blk("Wisp", "2", UnitType="ProtoMech", type="Clan Level 2", motion_type="Biped", tonnage=4),
    "gnat.blk": files.blk("Gnat", "", UnitType="Aero"),
    "values.json": files.master_list(),
}
MASTIFF, FERRET, MULE, WISP = "Mastiff MSF-2", "Ferret FRT-1", "Mule Carrier (LRM)", "Wisp 2"
PILOTS = {"Red": ["Ada", "Bo", "Cy"], "Blue": ["Uma", "Vic", "Wen"]}


def battle(catalogue, red=(MASTIFF,), blue=(FERRET,)):
    """Red attacks Blue at Nifleheim."""
    club = campaign("is", "clan")
    club.give("Blue", "Nifleheim")
    for seat, node, designs in (("Blue", "Nifleheim", blue), ("Red", "Northtown", red)):
        for design, name in zip(designs, PILOTS[seat], strict=False):
            order = catalogue.buy(design) | {"type": "add_unit", "owner": seat, "node": node}
            club.game.submit("organiser", order | {"pilot": name, "rating": "regular"})
    club.attack(*(f"A{number}" for number, _ in enumerate(red, 1)))
    return club


class Lobby:
    """Holds the lists that were loaded, and writes their units back with the same ids."""

    def __init__(self, *lists):
        pattern = (
            r'<entity chassis="(.*?)" model="(.*?)" type="(.*?)" externalId="(.*?)">\s*<pilot name="(.*?)".*Id="(.*?)"'
        )
        self.units = {found[4]: found for each in lists for found in re.findall(pattern, each.decode())}

    def id_of(self, name):
        return self.units[name][3]

    def unit(self, name, *inside, **crew):
        chassis, model, motion, unit_id, _, pilot_id = self.units[name]
        pilot = files.pilot(name, externalId=pilot_id, **crew)
        return files.entity(*inside, chassis=chassis, model=model, type=motion, externalId=unit_id, crew=pilot)

    def on_foot(self, name, picked_up_by=None, **crew):
        pilot, carrier = (
            files.pilot(name, externalId=self.units[name][5], **crew),
            picked_up_by and self.id_of(picked_up_by),
        )
        return files.entity(chassis="Pilot", model=name, type="Leg", crew=pilot, pickUpId=carrier)
