"""What rule code has to hand while it carries out an order: the dice and the log."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager, contextmanager, nullcontext
from typing import Any

from msgspec import Struct, to_builtins
from msgspec.structs import replace

from wartable.engine.attacks import ATTACK_ROLL, Attack
from wartable.engine.dice import Call, Dice, Roll, Roller, SeededRoller, thrown
from wartable.engine.words import listed

# Topics that pages know
HEADING = "heading"  # opens a phase or a round
LEDGER = "ledger"  # money comes or goes; the facts give the `seat`, a `description`, the amount and the period
STANDINGS = "standings"
INITIATIVE = "initiative"
BATTLE = "battle"  # one begins or ends


class Modifier(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    label: str
    value: int


class Sum(Struct, frozen=True, gc=False):
    """Modifiers as a log line spells them out, when somebody reads it: "Gunnery 4 - dice 1 + Flanked 1 = 4"."""

    terms: Sequence[Modifier]

    def __str__(self) -> str:
        first, *rest = self.terms
        more = "".join(f" {'-' if term.value < 0 else '+'} {term.label} {abs(term.value)}" for term in rest)
        return f"{first.label} {first.value}{more} = {total(self.terms)}" if rest else f"{first.label} {first.value}"


def total(modifiers: Iterable[Modifier]) -> int:
    amount = 0
    for modifier in modifiers:  # a third of the time that `sum` takes over so few
        amount += modifier.value
    return amount


class Line(Struct, gc=False):
    """A log line, not yet put into words. Users' text goes in the facts, never in the template."""

    template: str
    facts: dict[str, Any]
    audience: Sequence[str] | None = None  # None is everybody
    topic: str = ""  # a line with a topic keeps its facts in the journal, for ledgers and charts
    thread: str = ""  # the game within the game that it belongs to, if any

    @property
    def text(self) -> str:
        return self.template.format_map(self.facts)


class Table:
    keeps_log = True  # if not, a line whose facts are dear to work out can be left unsaid

    def __init__(self, roller: Roller) -> None:
        self._roller = roller
        self.rolls: list[Roll] = []
        self.lines: list[Line] = []
        self.revealed: set[str] = set()
        self.thread = self.topic = ""

    def roll(self, dice: Dice, seat: str, why: str, *, follow_up: bool = False) -> int:
        """A `follow_up` only works out what another roll did, and a player may choose to leave those to the referee."""
        return self._roll(Call(dice, seat, why, follow_up))

    def roll_all(self, dice: Dice, seat: str, whys: Sequence[str], *, follow_up: bool = False) -> list[int]:
        """One roll for each of `whys`. A player with real dice is asked for all of them at once."""
        return list(self.roll_in_turn(dice, seat, whys, follow_up=follow_up))

    def roll_in_turn(self, dice: Dice, seat: str, whys: Sequence[str], *, follow_up: bool = False) -> Iterator[int]:
        """Like `roll_all`, where a roll may end the order. Any that were typed in after that one lapse."""
        return (self._roll(Call(dice, seat, why, follow_up, tuple(whys[at + 1 :]))) for at, why in enumerate(whys))

    def roll_each(self, dice: Sequence[Dice], seat: str, whys: Sequence[str]) -> list[int]:
        """Like `roll_all`, where each roll has dice of its own."""
        return [
            self._roll(Call(dice[at], seat, why, then=tuple(whys[at + 1 :]), then_dice=tuple(dice[at + 1 :])))
            for at, why in enumerate(whys)
        ]

    def _roll(self, call: Call) -> int:
        roll = self._roller(call)
        self.rolls.append(roll)
        return roll.total

    def say(self, template: str, /, **facts: object) -> None:
        self.lines.append(Line(template, facts, None, self.topic, self.thread))

    def whisper(self, audience: Sequence[str], template: str, /, **facts: object) -> None:
        self.lines.append(Line(template, facts, tuple(audience), "", self.thread))

    def record(self, topic: str, template: str, /, **facts: object) -> None:
        """Say something whose facts, which must be plain data, can be looked up by topic later."""
        self.lines.append(Line(template, facts, None, topic, self.thread))

    def attack(self, attack: Attack, template: str, /, **facts: object) -> None:
        """Say how an attack roll went, and keep its record with the line."""
        text = template.format_map(facts).replace("{", "{{").replace("}", "}}")
        summed = [term.label for fact in facts.values() if isinstance(fact, Sum) for term in fact.terms]
        attack = replace(attack, modifiers=attack.modifiers or summed)
        self.lines.append(Line(text, to_builtins(attack), None, ATTACK_ROLL, self.thread))

    @contextmanager
    def in_thread(self, thread: str) -> Iterator[None]:
        self.thread = thread
        yield
        self.thread = ""

    @contextmanager
    def on_topic(self, topic: str) -> Iterator[None]:
        self.topic = topic
        yield
        self.topic = ""

    def reveal(self, seat: str) -> None:
        """Mark that a seat's secret has come out, so that no other seat can freely undo this order."""
        self.revealed.add(seat)

    def roll_off(self, names: Sequence[str], roll: Callable[[str], Any]) -> list[str]:
        """The names from lowest roll to highest. Those who tie roll again among themselves."""
        if len(names) < 2:
            return list(names)
        by_roll: dict[Any, list[str]] = {}
        for name in names:
            by_roll.setdefault(roll(name), []).append(name)
        ranked: list[str] = []
        for rolled in sorted(by_roll):
            if len(tied := by_roll[rolled]) > 1:
                if self.keeps_log:
                    self.say("{names} tie, and roll again.", names=listed(tied))
                tied = self.roll_off(tied, roll)
            ranked += tied
        return ranked

    def roll_off_on(self, dice: Dice, seats: Sequence[str], why: str, logged_as: str = "") -> list[str]:
        """A roll-off in which each seat rolls the same dice, and adds nothing."""

        def roll(seat: str) -> int:
            rolled = self.roll(dice, seat, why)
            self.say("{seat} rolls {rolled} for {why}.", seat=seat, rolled=rolled, why=logged_as or why)
            return rolled

        return self.roll_off(seats, roll)


class QuietTable(Table):
    """For a game that nobody watches. It rolls the same dice, and keeps neither them nor the log."""

    keeps_log = False

    def __init__(self, roller: SeededRoller) -> None:
        super().__init__(roller)
        self._seeded = roller

    def roll(self, dice: Dice, seat: str, why: str, *, follow_up: bool = False) -> int:
        if dice.count == 1:
            return dice.faces[self._seeded.draw() % len(dice.faces)]
        return thrown(dice, self._seeded.draw()).total

    def roll_all(self, dice: Dice, seat: str, whys: Sequence[str], *, follow_up: bool = False) -> list[int]:
        return [self.roll(dice, seat, why) for why in whys]

    def roll_in_turn(self, dice: Dice, seat: str, whys: Sequence[str], *, follow_up: bool = False) -> Iterator[int]:
        return (self.roll(dice, seat, why) for why in whys)

    def roll_each(self, dice: Sequence[Dice], seat: str, whys: Sequence[str]) -> list[int]:
        return [thrown(each, self._seeded.draw()).total for each in dice]

    def say(self, template: str, /, **facts: object) -> None:
        pass

    def whisper(self, audience: Sequence[str], template: str, /, **facts: object) -> None:
        pass

    def record(self, topic: str, template: str, /, **facts: object) -> None:
        pass

    def attack(self, attack: Attack, template: str, /, **facts: object) -> None:
        pass

    def on_topic(self, topic: str) -> AbstractContextManager[None]:  # type: ignore[override]
        return nullcontext()
