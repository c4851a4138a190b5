"""The panels for an attack, with its modifiers and exact odds, and for the decisions within one."""

from fractions import Fraction

from msgspec import Struct
from msgspec.structs import replace

from wartable.engine.words import counted, percent
from wartable.web.pages import Context
from wartable.web.playing.common_tabs import whole_number
from wartable.web.viewer import Viewer
from wartable_games.tcs.rules import shots
from wartable_games.tcs.rules.attacks import Attack, Defend, HoldFire, UseLock, possible_attacks
from wartable_games.tcs.rules.odds import shot_odds
from wartable_games.tcs.rules.profiles import Weapon
from wartable_games.tcs.rules.proposals import decisions
from wartable_games.tcs.rules.state import Battle, Shot, Unit
from wartable_games.tcs.rules.tape import Call
from wartable_games.tcs.web.modifier_rules import TERMS

SWITCHES = {"cover": "In cover", "woods": "Target in woods", "own_woods": "Attacker in woods"}

Chip = tuple[str, str, bool]  # its label, its link, and whether it is chosen


def _chances(state: Battle, shot: Shot) -> list[tuple[str, Fraction]]:
    odds, squad = shot_odds(state, shot), state.units[shot.target].is_infantry
    losses = [
        (counted(points, "casualty", "casualties") if squad else f"{points} damage", chance)
        for points, chance in odds.losses.items()
        if points
    ]
    shocks = [("Morale test", odds.shock), ("Broken", odds.breaks)] if squad else [("Critical", odds.shock)]
    return [(TERMS.link(label), chance) for label, chance in (("Hit", odds.hit), *losses, *shocks)]


class _Draft(Struct):
    """An attack as the player has put it together so far. Each chip links to the draft with one thing changed."""

    viewer: Viewer[Battle]
    unit: Unit
    target: Unit
    weapon: Weapon

    @property
    def asked(self) -> dict[str, str]:
        named = {"unit": self.unit.name, "target": self.target.name, "weapon": self.weapon.name}
        query = self.viewer.query
        return named | {name: query[name] for name in ("range", "keep_focus", *SWITCHES) if name in query}

    @property
    def may_focus(self) -> bool:
        return bool(self.unit.focus and self.weapon.range)

    @property
    def call(self) -> Call | None:
        if self.viewer.state.on_screen:
            return None
        band = min(whole_number(self.asked.get("range")) or 1, self.weapon.range) or 1
        return Call(band, not self.weapon.range, *(name in self.asked for name in SWITCHES))

    @property
    def order(self) -> Attack:
        focus = self.may_focus and "keep_focus" not in self.asked
        return Attack(self.unit.name, self.target.name, self.weapon.name, focus, self.call)

    def chip(self, label: str, chosen: bool, **change: object) -> Chip:
        return label, self.viewer.url("table", **self.asked | change), chosen

    def toggle(self, name: str, label: str) -> Chip:
        return self.chip(label, name in self.asked, **{name: None if name in self.asked else 1})

    def _tokens(self) -> list[Chip]:
        spends = self.order.focus
        both = [self.chip("Spend focus", spends, keep_focus=None), self.chip("Keep it", not spends, keep_focus=1)]
        return both if self.may_focus else []

    def rows(self) -> dict[str, list[Chip]]:
        call, weapons = self.call, self.unit.weapons
        bands = range(1, self.weapon.range + 1)
        terrain = [name for name in SWITCHES if call and bands and _matters(name, self.unit, self.target)]
        return {
            "Weapon": [self.chip(each.name, each is self.weapon, weapon=each.name) for each in weapons if weapons[1:]],
            "Range": [self.chip(f"Range {band}", band == call.range, range=band) for band in bands if call],
            "Terrain": [self.toggle(name, SWITCHES[name]) for name in terrain],
            "Token": self._tokens(),
        }


def _weapon(viewer: Viewer[Battle], unit: Unit, target: Unit, legal: list[Attack]) -> Weapon:
    """The one that was picked, or else the first that can be used."""
    usable = next((each.weapon for each in legal if each.target == target.name), "")
    wanted = viewer.query.get("weapon", usable)
    return next((each for each in unit.weapons if each.name == wanted), unit.weapons[0])


def _likeliest(unit: Unit, legal: list[Attack]) -> str:
    """The target to offer first: the one that the unit has a lock on, if it can be shot."""
    return min((each.target for each in legal), key=lambda name: name != unit.lock, default="")


def _sums(shot: Shot) -> Context:
    return {"accuracy": TERMS.sum(shot.aim.accuracy), "agility": TERMS.sum(shot.aim.agility)}


def _odds(state: Battle, shot: Shot) -> Context:
    return _sums(shot) | {"chances": _chances(state, shot)}


def attack(viewer: Viewer[Battle], unit: Unit) -> Context:
    state, here = viewer.state, viewer.url("table")
    enemies = {each.name: each for each in state.enemies_of(unit)}
    legal = list(possible_attacks(state, unit))
    target = enemies.get(viewer.query.get("target", "")) or enemies.get(_likeliest(unit, legal))
    hold = [viewer.button(HoldFire(unit.name), "Hold fire", then=here)]
    if not target:
        return {"template": "tcs/step_offers.html", "offers": hold}
    draft = _Draft(viewer, unit, target, _weapon(viewer, unit, target, legal))
    links = {name: viewer.url("table", unit=unit.name, target=name) for name in enemies}
    reachable = {each.target for each in legal} | {target.name}
    targets = [(name, url, name == target.name) for name, url in links.items() if name in reachable]
    offer = viewer.button(draft.order, f"Attack {target.name}", then=here)
    return {
        "template": "tcs/step_attack.html",
        "target": target,
        "links": links,
        "rows": [("Target", targets), *draft.rows().items()],
        "offer": offer,
        "hold": hold,
        "hold_all": viewer.button_if_legal(HoldFire(), then=here) if state.eligible[1:] else [],
    } | ({} if offer.why_not else _odds(state, draft.order.shot(state)))


def _matters(switch: str, unit: Unit, target: Unit) -> bool:
    return not (unit if switch == "own_woods" else target).is_aerial


def decision(viewer: Viewer[Battle], shot: Shot) -> Context:
    state, offers, chances = viewer.state, [], []
    for order in decisions(shot):
        if viewer.why_not(order):
            continue
        label = order.describe(state)
        if isinstance(order, Defend):
            hit = shot_odds(state, replace(shot, aim=shots.defended(state, shot.aim, order.focus, order.evade))).hit
            chances.append((label, hit))
            label += f" · {percent(hit)} to be hit"
        elif isinstance(order, UseLock) and order.spend:
            chances.append(("A new roll hits", hit := shot_odds(state, shot).hit))
            label += f" · {percent(hit)} to hit"
        offers.append(viewer.button(order, label, then=viewer.url("table")))
    return {
        "template": "tcs/step_offers.html",
        "offers": offers,
        "hint": f"{shot.weapon.name}, {shot.damage} damage." if shot.awaits == "defence" else "",
        "chances": chances,
        **_sums(shot),
        "unit": state.units[shot.attacker],
        "target": state.units[shot.target],
    }
