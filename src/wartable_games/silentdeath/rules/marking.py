"""At the table: the orders with which players mark their ships' displays."""

from typing import Annotated

from msgspec import Meta

from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Table
from wartable.engine.words import counted, listed, quoted
from wartable_games.silentdeath.rules.ammunition import Count
from wartable_games.silentdeath.rules.battle import note_marks, why_cant_mark
from wartable_games.silentdeath.rules.display import ALL_OF_IT, Display, display_of, keep
from wartable_games.silentdeath.rules.reports import why_not_possible
from wartable_games.silentdeath.rules.state import Boxes, Campaign, CrewFate

RULE = "silentdeath.display"

Rating = Annotated[int, Meta(ge=0, le=100)]


class Marking(Order[Campaign]):
    """A change to the display of one of the player's ships. A ship that has gone can still be put right."""

    ship: str

    def why_not_on(self, display: Display, turn: int) -> str | None:
        return None

    def applied(self, display: Display, turn: int) -> Display:
        raise NotImplementedError

    def news(self, display: Display) -> str:
        """What the ship does, given its display before the change."""
        raise NotImplementedError

    def why_not(self, state: Campaign, seat: str) -> Refusal | None:
        if refusal := why_cant_mark(state, seat, self.ship):
            return refusal
        display, turn = display_of(state, state.ships[self.ship]), state.session.turn
        if reason := self.why_not_on(display, turn):
            return Refusal(reason, RULE)
        if (after := self.applied(display, turn)) == display:
            return Refusal(f"That is how {display.ship.name} is marked already.", RULE)
        return why_not_possible(state, display.ship, after.report)

    def carry_out(self, state: Campaign, seat: str, table: Table) -> None:
        night = state.session
        table.say("{seat}'s {news}.", seat=seat, news=self.describe(state))
        keep(state, self.applied(display_of(state, state.ships[self.ship]), night.turn))
        if seat not in night.on_displays:
            night.on_displays.append(seat)
        note_marks(state, table)

    def describe(self, state: Campaign) -> str:
        ship = state.ships[self.ship]
        return f"{ship.name} {self.news(display_of(state, ship))}"


class MarkDamage(Marking):
    """`marked` counts every marked box, old damage too, so that a repeated order marks nothing twice."""

    marked: Boxes

    def why_not_on(self, display: Display, turn: int) -> str | None:
        ship, boxes = display.ship, display.design.boxes
        if self.marked > boxes:
            return f"{ship.name} has {counted(boxes, 'box', 'boxes')}, not {self.marked}."
        if self.marked < ship.damage:
            return f"{ship.name} came to the battle with {ship.damage} damage, which stays marked."
        return None

    def applied(self, display: Display, turn: int) -> Display:
        more = self.marked - display.marked
        return display.after_damage(more, turn) if more >= 0 else display.after_erasing(-more)

    def news(self, display: Display) -> str:
        more = self.marked - display.marked
        if more < 0:
            return f"erases {-more} damage"
        if more == display.boxes_left:
            return f"takes {more} damage, and is destroyed"
        hits = listed(hit.label for hit in display.hits_from(more))
        return f"takes {more} damage" + (f": {hits}" if hits else "")


class PatchDamage(Marking):
    """Damage control. Fewer boxes than none takes this turn's patches back."""

    boxes: Annotated[int, Meta(ge=-100, le=100)] = 1

    def why_not_on(self, display: Display, turn: int) -> str | None:
        name, rating, report = display.ship.name, display.design.damage_control, display.report
        if report.fate != "on_map":
            return f"{name} isn't on the map."
        if not self.boxes or -self.boxes > min(display.patched_in(turn), report.patched):
            return "Patch at least one box, or take back one that was patched in this turn."
        if self.boxes > report.damage:
            return f"{name} has {report.damage} damage from this battle to patch."
        if self.boxes > display.can_patch(turn):
            return (
                f"{name} patches {counted(rating, 'box', 'boxes')} a turn, and has patched {display.patched_in(turn)}."
            )
        return None

    def applied(self, display: Display, turn: int) -> Display:
        return display.after_patching(self.boxes, turn)

    def news(self, display: Display) -> str:
        return (
            f"{'patches' if self.boxes > 0 else 'takes back its patch of'} {counted(abs(self.boxes), 'box', 'boxes')}"
        )


class MarkShots(Marking):
    """How much of an `item` is `left` aboard."""

    item: str
    left: Count

    def why_not_on(self, display: Display, turn: int) -> str | None:
        ship = display.ship
        if self.item not in ship.ammunition:
            return f"{ship.name} carries no {quoted(self.item)}."
        if self.left > (had := ship.ammunition[self.item]):
            return f"{ship.name} came to the battle with {had} of {self.item}, not {self.left}."
        return None

    def applied(self, display: Display, turn: int) -> Display:
        return display.after_spending(self.item, display.rounds(self.item) - self.left)

    def news(self, display: Display) -> str:
        spent = display.rounds(self.item) - self.left
        return f"{'spends' if spent > 0 else 'takes back'} {abs(spent)} × {self.item}"


class MarkCritical(Marking):
    """A critical effect: the `drive` or the `dr` as it now stands, or a `weapon` that is `lost` or isn't."""

    drive: Rating | None = None
    dr: Rating | None = None
    weapon: str | None = None
    lost: bool = True

    def why_not_on(self, display: Display, turn: int) -> str | None:
        for what, given, most in (("drive", self.drive, display.track_drive), ("DR", self.dr, display.track_dr)):
            if given is not None and given > most:
                return f"{display.ship.name}'s track gives it a {what} of {most} at most, not {given}."
        return None

    def applied(self, display: Display, turn: int) -> Display:
        if self.drive is not None and self.drive != display.drive:
            lost = display.track_drive - self.drive if self.drive else ALL_OF_IT
            display = display.after_losing_drive(lost - display.report.drive_lost)
        if self.dr is not None and self.dr != display.dr:
            display = display.after_losing_dr(display.track_dr - self.dr - display.report.dr_lost)
        return display if self.weapon is None else display.after_losing_weapon(self.weapon, self.lost)

    def news(self, display: Display) -> str:
        facts = (
            self.drive not in (None, display.drive) and f"has a drive of {self.drive}",
            self.dr not in (None, display.dr) and f"has a DR of {self.dr}",
            self.weapon and f"{'loses' if self.lost else 'still has'} its {self.weapon}",
        )
        return listed(fact for fact in facts if fact)


class MarkCrew(Marking):
    """What has become of some of the `crew`, by their ids, or of an escort's EW and engineering crew."""

    crew: dict[str, CrewFate] = {}
    technicians_lost: Annotated[int, Meta(ge=0, le=60)] | None = None
    relief_pilot: bool | None = None

    def applied(self, display: Display, turn: int) -> Display:
        report = display.report
        lost = report.technicians_lost if self.technicians_lost is None else self.technicians_lost
        relief = report.relief_pilot if self.relief_pilot is None else self.relief_pilot
        return display.after_crew(self.crew).after_technicians(lost, relief)

    def news(self, display: Display) -> str:
        fates = {"fine": "still has {} aboard", "killed": "has {} killed", "ejected": "ejects {}"}
        facts = (
            *(fates[self.crew[each.id]].format(each.name) for each in display.ship.aboard if each.id in self.crew),
            self.technicians_lost is not None and f"has lost {self.technicians_lost} EW or engineering crew",
            self.relief_pilot is not None and f"has {'a' if self.relief_pilot else 'no'} relief pilot",
        )
        return listed(fact for fact in facts if fact)


class Eject(Marking):
    """The pilot and the gunners who are still aboard take to the life pods."""

    def applied(self, display: Display, turn: int) -> Display:
        return display.after_ejecting()

    def news(self, display: Display) -> str:
        return f"ejects {listed(member.name for member in display.aboard)}"


ORDERS = (MarkDamage, PatchDamage, MarkShots, MarkCritical, MarkCrew, Eject)
