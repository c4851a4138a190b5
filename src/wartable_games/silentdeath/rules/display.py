"""A ship's display in a battle, whether that is fought on the table or in the referee.

What is marked on it is kept as the ship's report, so the report is written when the battle ends.
"""

from msgspec import Struct
from msgspec.structs import replace

from wartable_games.silentdeath.rules.catalogue import ShipClass
from wartable_games.silentdeath.rules.state import Campaign, Crew, CrewFate, Ship, ShipReport
from wartable_games.silentdeath.rules.track import Hit
from wartable_games.silentdeath.rules.weapons import Weapon

BLANK = ShipReport()
ALL_OF_IT = 100  # more drive than any ship has, so that no patch brings it back


class Display(Struct, frozen=True):
    """Nothing here changes the state: each `after_...` gives a new display, which `keep` stores."""

    design: ShipClass
    ship: Ship
    report: ShipReport = BLANK

    @property
    def marked(self) -> int:
        """Boxes, with the damage that the ship came with."""
        return min(self.ship.damage + self.report.damage, self.design.boxes)

    @property
    def boxes_left(self) -> int:
        return self.design.boxes - self.marked

    @property
    def track_drive(self) -> int:
        """Before critical effects."""
        return self.design.drives[self.marked]

    @property
    def track_dr(self) -> int:
        return self.design.drs[self.marked]

    @property
    def drive(self) -> int:
        return max(self.track_drive - self.report.drive_lost, 0)

    @property
    def reported_drive(self) -> int:
        """A typed report gives its drive without the marks that led to it."""
        return self.drive if self.report.drive is None else self.report.drive

    @property
    def dr(self) -> int:
        return max(self.track_dr - self.report.dr_lost, 0)

    def at_post(self, place: int) -> Crew | None:
        """Whoever is still in that seat. 0 is the pilot's."""
        member = self.ship.crew[place]
        return member if member and self.report.crew.get(member.id, "fine") == "fine" else None

    @property
    def pilot(self) -> Crew | None:
        return self.at_post(0)

    @property
    def aboard(self) -> list[Crew]:
        return [member for place in range(len(self.ship.crew)) if (member := self.at_post(place))]

    def rounds(self, magazine: str) -> int:
        return self.ship.ammunition.get(magazine, 0) - self.report.spent.get(magazine, 0)

    def can_fire(self, weapon: Weapon) -> bool:
        loaded = weapon.magazine is None or self.rounds(weapon.magazine) > 0
        return loaded and weapon.name not in self.report.weapons_lost and self.at_post(weapon.gunner) is not None

    @property
    def working_weapons(self) -> list[Weapon]:
        return [weapon for weapon in self.design.armament if self.can_fire(weapon)]

    def patched_in(self, turn: int) -> int:
        last, boxes = self.report.last_patch
        return boxes if last == turn else 0

    def can_patch(self, turn: int) -> int:
        """How many more boxes damage control can restore in this turn. It patches only this battle's damage."""
        return min(self.design.damage_control - self.patched_in(turn), self.report.damage)

    def hits_from(self, damage: int) -> list[Hit]:
        """The critical boxes that so much more damage would mark. A patched box has had its effect."""
        boxes = self.design.damage_track[self.marked + self.report.patched : self.marked + damage]
        return [box.hit for box in boxes if box.hit]

    def _with(self, **marks: object) -> "Display":
        """The report gives the drive once that has fallen."""
        after = Display(self.design, self.ship, replace(self.report, **marks))
        now = after.drive
        drive = now if now < self.design.drives[self.ship.damage] or now <= 1 else None
        return after if drive == after.report.drive else replace(after, report=replace(after.report, drive=drive))

    def after_damage(self, damage: int, turn: int) -> "Display":
        """`damage` is what gets past the DR. Patched boxes go first, and the last box destroys the ship."""
        damage = min(damage, self.boxes_left)
        after = self._with(damage=self.report.damage + damage, patched=max(self.report.patched - damage, 0))
        return after if after.boxes_left else after.after_destruction(turn)

    def after_erasing(self, boxes: int) -> "Display":
        """For boxes that were marked by mistake. Those that were patched are so again."""
        damage, (low, high) = self.report.damage - boxes, self.report.patched_span
        after = self._with(damage=damage, patched=max(high - max(damage, low), 0))
        return after if self.boxes_left else after._with(fate="on_map", turn=None)

    def after_patching(self, boxes: int, turn: int) -> "Display":
        """Fewer than none takes this turn's patches back."""
        damage, patched = self.report.damage - boxes, self.report.patched + boxes
        last_patch = (turn, self.patched_in(turn) + boxes)
        return self._with(
            damage=damage, patched=patched, last_patch=last_patch, patched_span=(damage, damage + patched)
        )

    def after_spending(self, magazine: str, rounds: int) -> "Display":
        spent = self.report.spent | {magazine: self.report.spent.get(magazine, 0) + rounds}
        return self._with(spent={name: count for name, count in spent.items() if count})

    def after_firing(self, weapon: Weapon) -> "Display":
        magazine = weapon.magazine
        return self.after_spending(magazine, min(weapon.salvo, self.rounds(magazine))) if magazine else self

    def after_losing_drive(self, drive: int = ALL_OF_IT) -> "Display":
        return self._with(drive_lost=min(self.report.drive_lost + drive, ALL_OF_IT))

    def after_losing_dr(self, dr: int) -> "Display":
        return self._with(dr_lost=min(self.report.dr_lost + dr, ALL_OF_IT))

    def after_losing_weapon(self, name: str, lost: bool = True) -> "Display":
        others = tuple(other for other in self.report.weapons_lost if other != name)
        return self._with(weapons_lost=(*others, name) if lost else others)

    def after_crew(self, fates: dict[str, CrewFate]) -> "Display":
        """`fates` are by the ids of the crew."""
        return self._with(crew={member: fate for member, fate in (self.report.crew | fates).items() if fate != "fine"})

    def after_technicians(self, lost: int, relief_pilot: bool) -> "Display":
        return self._with(technicians_lost=lost, relief_pilot=relief_pilot)

    def after_ejecting(self) -> "Display":
        return self.after_crew({member.id: "ejected" for member in self.aboard})

    def after_destruction(self, turn: int) -> "Display":
        return self._with(fate="destroyed", turn=turn)

    def after_leaving(self, turn: int) -> "Display":
        return self._with(fate="left", turn=turn)


def display_of(state: Campaign, ship: Ship) -> Display:
    return Display(state.classes[ship.ship_class], ship, state.session.reports.get(ship.id, BLANK))


def keep(state: Campaign, display: Display) -> None:
    state.session.reports[display.ship.id] = display.report
