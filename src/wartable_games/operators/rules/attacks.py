"""Attacks: rolled here in quick combat, or reported from the players' own book."""

from collections import Counter
from typing import Annotated

from msgspec import Meta, Struct

from wartable.engine.dice import D10, numbered
from wartable.engine.orders import Order
from wartable.engine.refusals import Refusal
from wartable.engine.table import Modifier, Sum, Table, total
from wartable.engine.words import counted, listed, quoted
from wartable.tabletop import bases, sight
from wartable.tabletop.companion import why_no_call
from wartable.tabletop.inches import in_inches
from wartable_games.operators.rules import activation, ending, melee, quick, tape
from wartable_games.operators.rules.checks import why_cant_act, why_cant_afford
from wartable_games.operators.rules.forces import MOST_MODELS, Weapon
from wartable_games.operators.rules.state import Mission, Model

RULE = "operators.ruling.14"
ENGAGED = "operators.ruling.15"


def uses_left(state: Mission, model: Model, weapon: Weapon) -> int:
    acting = state.activation
    return weapon.uses - (acting.used.count(weapon.name) if acting and acting.model == model.name else 0)


def weapons_at_hand(state: Mission, model: Model) -> list[Weapon]:
    """Those that it has the MP for: close ones if it is engaged, and otherwise ranged ones."""
    mp = state.mp_left(model)
    return [each for each in model.profile.weapons if each.mp <= mp and bool(each.range) != bool(model.engaged)]


def reaches(weapon: Weapon, inches: float, engaged: bool) -> bool:
    """A ranged weapon can't be fired from a melee, and a close one needs base contact."""
    return not engaged and inches <= weapon.range if weapon.range else inches <= bases.CONTACT


def why_cant_use(state: Mission, model: Model, weapon: Weapon) -> Refusal | None:
    if weapon.range and model.engaged:
        return Refusal(f"{model.name} is engaged with {listed(model.engaged)}, and makes only close attacks.", ENGAGED)
    if not uses_left(state, model, weapon):
        return Refusal(f"The {weapon.name} has had its {counted(weapon.uses, 'use')} this turn.", RULE)
    return why_cant_afford(state, model, weapon.mp, f"The {weapon.name}")


def why_out_of_reach(state: Mission, model: Model, target: Model, weapon: Weapon) -> Refusal | None:
    """Range and line of sight, which players judge for themselves at a real table."""
    if not (weapon.range and model.base and target.base):
        return None
    inches = bases.distance(model.base, target.base)
    if not reaches(weapon, inches, engaged=False):
        return Refusal(f"{target.name} is {in_inches(inches)} away; the {weapon.name} reaches {weapon.range:g}.", RULE)
    return why_out_of_sight(state, model, target)


def why_out_of_sight(state: Mission, model: Model, target: Model) -> Refusal | None:
    if model.base and target.base and not sight.can_see(state.field, model.base.centre, target.base):
        return Refusal(f"{model.name} has no line of sight to {target.name}.", "operators.cover")
    return None


def aim(state: Mission, model: Model, target: Model, weapon: Weapon, cover: bool, led: bool) -> quick.Shot:
    numbers, profile = state.numbers, model.profile
    at_risk = melee.melee_round(state, target) if weapon.range else [target]
    to_hit = [Modifier("Ranged", profile.ranged) if weapon.range else Modifier("Close", profile.close)]
    if cover:
        to_hit.append(Modifier("cover", numbers.cover))
    if led:
        to_hit.append(Modifier("leader", numbers.leader))
    if len(at_risk) > 1:
        to_hit.append(Modifier("into melee", numbers.into_melee))
    return quick.Shot(tuple(to_hit), {each.name: each.profile.armor - weapon.power for each in at_risk})


class Attack(Order[Mission]):
    """Beside real miniatures, say if the target has `cover`, and if the model is `near_leader`."""

    model: str
    target: str
    weapon: str
    cover: bool = False
    near_leader: bool = False

    def arms(self, state: Mission) -> Weapon | None:
        return next((each for each in state.models[self.model].profile.weapons if each.name == self.weapon), None)

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if not state.is_quick:
            return Refusal("This game's attacks are settled from the book, and reported.", "operators.reported")
        if refusal := (
            why_cant_act(state, seat, self.model)
            or why_no_call(state.on_screen, tape.COMPANION, self.cover, self.near_leader)
        ):
            return refusal
        model, weapon = state.models[self.model], self.arms(state)
        if not weapon:
            return Refusal(f"{model.name} has no weapon {quoted(self.weapon)}.", RULE)
        if self.near_leader and not tape.leaders_of(state, model):
            return Refusal(f"No leader of {model.name}'s squad is in the fight.", "operators.leaders")
        return (
            why_cant_use(state, model, weapon)
            or melee.why_not_a_target(state, model, self.target, close=not weapon.range)
            or why_out_of_reach(state, model, state.models[self.target], weapon)
        )

    def shot(self, state: Mission) -> quick.Shot:
        model, target, weapon = state.models[self.model], state.models[self.target], self.arms(state)
        assert weapon
        cover, led = self.cover, self.near_leader
        if model.base and target.base:
            cover = tape.has_cover(state.field, model.base.centre, target.base)
            led = bool(tape.leaders_in_reach(state, model))
        return aim(state, model, target, weapon, cover, led)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        model, weapon, shot = state.models[self.model], self.arms(state), self.shot(state)
        assert weapon
        activation.spend(state, model, weapon.mp)
        activation.begin(state, model).used.append(weapon.name)
        most = quick.chance_to_hit(total(shot.to_hit)) * len(D10.faces)
        rolled = table.roll(D10, seat, f"{model.name}'s attack on {self.target}: {most} or less hits")
        hit = quick.hits(total(shot.to_hit), rolled)
        table.say(
            "{model} attacks {target} with the {weapon}: {to_hit}, and rolls {rolled}: " + ("hit." if hit else "miss."),
            model=model.name,
            target=self.target,
            weapon=weapon.name,
            to_hit=Sum(shot.to_hit),
            rolled=rolled,
        )
        if hit:
            struck = state.models[_struck(table, seat, list(shot.saves))]
            if not _saved(table, struck, shot.saves[struck.name], weapon):
                melee.wound(state, table, struck, 1)
                ending.end_if_hostage_killed(state, table, seat)

    def describe(self, state: Mission) -> str:
        return f"Attack {self.target} with {self.model}'s {self.weapon}"


def _struck(table: Table, seat: str, names: list[str]) -> str:
    """Each has an equal share of a D10's faces. A face that is left over is rolled again."""
    if len(names) == 1:
        return names[0]
    die = D10 if len(names) <= len(D10.faces) else numbered(1, len(names))
    share = len(die.faces) // len(names)
    spans = [f"{n * share + 1}-{(n + 1) * share}" if share > 1 else str(n + 1) for n in range(len(names))]
    why = "who is struck: " + ", ".join(f"{span} {name}" for span, name in zip(spans, names, strict=True))
    while (rolled := table.roll(die, seat, why)) > share * len(names):
        table.say("A {rolled} strikes nobody, and is rolled again.", rolled=rolled)
    struck = names[(rolled - 1) // share]
    table.say("In the melee, a {rolled} strikes {struck}.", rolled=rolled, struck=struck)
    return struck


def _saved(table: Table, model: Model, needed: int, weapon: Weapon) -> bool:
    armor = Modifier("Armor", model.profile.armor)
    save = Sum([armor, Modifier("power", -weapon.power)] if weapon.power else [armor])
    if quick.chance_to_save(needed) in (0, 1):
        saved = bool(quick.chance_to_save(needed))
        table.say("{model} has {save}: " + ("it can't be hurt." if saved else "no save."), model=model.name, save=save)
        return saved
    rolled = table.roll(D10, model.seat, f"{model.name}'s save: {needed} or less saves")
    saved = quick.saves(needed, rolled)
    template = "{model} has {save}, and rolls {rolled}: " + ("saved." if saved else "no save.")
    table.say(template, model=model.name, save=save, rolled=rolled)
    return saved


class Harm(Struct, frozen=True, forbid_unknown_fields=True):
    model: str
    wounds: Annotated[int, Meta(ge=0, le=1000)] = 0


class ReportAttack(Order[Mission]):
    """A stray shot or a blast may `harm` others than the target."""

    model: str
    target: str
    mp: activation.MP
    close: bool = False
    harm: Annotated[list[Harm], Meta(max_length=2 * MOST_MODELS)] = []

    def wounds(self) -> Counter[str]:
        return sum((Counter({each.model: each.wounds}) for each in self.harm), Counter())

    def why_not(self, state: Mission, seat: str) -> Refusal | None:
        if refusal := activation.why_not_reported(state) or why_cant_act(state, seat, self.model):
            return refusal
        model = state.models[self.model]
        return (
            melee.why_not_a_target(state, model, self.target, close=self.close)
            or why_cant_afford(state, model, self.mp, "That attack")
            or next(filter(None, (melee.why_not_in_the_fight(state, name) for name in self.wounds())), None)
            or self._why_not_against_a_bot(state, model)
        )

    def _why_not_against_a_bot(self, state: Mission, model: Model) -> Refusal | None:
        """A bot can't check a report, so it gets no more than the referee can see to be possible."""
        target = state.models[self.target]
        hurt = [name for name in self.wounds() if state.models[name].seat in state.bot_seats]
        if not hurt:
            return None
        at_risk = [target] if self.close else melee.melee_round(state, target)
        if not self.mp or len(hurt) > 1 or state.models[hurt[0]] not in at_risk:
            reason = "Against a bot, an attack costs MP and harms one model: its target, or another in that melee."
            return Refusal(reason, "operators.reported")
        return None if self.close else why_out_of_sight(state, model, target)

    def carry_out(self, state: Mission, seat: str, table: Table) -> None:
        activation.spend(state, state.models[self.model], self.mp)
        hurt = self.wounds()
        into_melee = not self.close and len(melee.melee_round(state, state.models[self.target])) > 1
        template = "{model} strikes at {target}" if self.close else "{model} fires at {target}"
        template += ", into melee," * into_melee + " for {mp} MP" + ("." if hurt else ", and does no harm.")
        table.say(template, model=self.model, target=self.target, mp=self.mp)
        for name, wounds in hurt.items():
            melee.wound(state, table, state.models[name], wounds)
        ending.end_if_hostage_killed(state, table, seat)

    def describe(self, state: Mission) -> str:
        hurt = listed(f"{counted(wounds, 'wound')} to {name}" for name, wounds in self.wounds().items())
        return f"Report {self.model}'s attack on {self.target}, for {self.mp} MP: {hurt or 'no harm'}"
