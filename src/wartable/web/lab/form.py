"""The form that starts a run. It offers only what it has listed, so it can name no file and no module."""

from functools import cached_property
from typing import Any

from django.http import QueryDict

from wartable.engine.refusals import WartableError
from wartable.engine.ruleset import RuleSet
from wartable.engine.words import spaced
from wartable.formats.text import read_toml
from wartable.lab import defaults
from wartable.lab.changes import read_sweep, read_value, written
from wartable.lab.plan import Request, check_number
from wartable.lab.recording import named
from wartable.lab.variants import Setting, Variant
from wartable.lab.workers import check_scheduler
from wartable.store.shelf import Shelf
from wartable.web.bot_offers import BotOffer, lab_offers, usual_bot
from wartable.web.lab.change_search import Change, found
from wartable.web.lab.runs import Brief
from wartable.web.pages import Context
from wartable.web.shelf.house_rules import CHOICE, house_rule_sets

USUAL_GAMES, MAX_GAMES = 200, 1_000_000
VERSUS, HOUSE = "setup:", "house:"


def keep_setup(rules: RuleSet[Any], shelf: Shelf, name: str, content: bytes) -> str:
    """Put an uploaded setup on offer. Returns its key."""
    setup, key = read_toml(content, name), f"{name.removesuffix('.toml')[:80]}.toml"
    Variant.given(rules.id, setup)
    with shelf.changing(f"lab-{rules.id}") as setups:
        setups[key] = setup
    return key


class LabForm:
    def __init__(self, rules: RuleSet[Any], shelf: Shelf, sent: QueryDict) -> None:
        self.rules, self.shelf, self.sent = rules, shelf, sent
        self.sets = house_rule_sets(rules.id)
        self.change = HOUSE + self._text(CHOICE) if self._text(CHOICE) else self._text("change")
        shipped = sorted(rules.setup_names(), key=lambda name: name != defaults.SETUP)
        self.setups = {name: rules.shipped_setup(name) for name in shipped} | shelf.read(f"lab-{rules.id}")
        self.chosen = self._text("setup") if self._text("setup") in self.setups else shipped[0]
        self.bots = {name for offer in lab_offers(rules.id) for name in (offer.name, offer.lab_name)}
        self.setting = next((each for each in self.settings if each.path == self._text("change")), None)

    def _text(self, field: str, default: str = "") -> str:
        return str(self.sent.get(field, default)).strip()

    @cached_property
    def settings(self) -> list[Setting]:
        return Variant.of(self.rules.id, self.setups[self.chosen]).settings()

    def title(self, key: str) -> str:
        name = self.setups[key].get("name") or spaced(key).capitalize()
        return f"{name} ({key})" if key.endswith(".toml") else name

    def _changes(self) -> list[Change]:
        house_rules = self.shelf.read(self.sets.kind) if self.sets else {}
        return [
            *(Change(HOUSE + name, "House rules from the shelf", name) for name in house_rules),
            *(Change(VERSUS + key, "Another setup", self.title(key)) for key in self.setups if key != self.chosen),
            *(Change(each.path, each.group, f"{each.title}: {each.in_words(each.value)}") for each in self.settings),
        ]

    def under_house_rules(self, key: str, name: str) -> dict[str, Any]:
        if not self.sets:
            raise WartableError("This game has no house rule sets.")
        own = self.sets.house.laid_over(self.setups[key], self.sets.changes(self.shelf, name))
        return named(own, f"{self.title(key)} [{name}]")

    def scheduler(self) -> str | None:
        if address := self._text("scheduler"):
            check_scheduler(address)
        return address or None

    def context(self) -> Context:
        changes, usual, setting = self._changes(), BotOffer(usual_bot(self.rules.id)).lab_name, self.setting
        return found(changes, self._text("find"), self.change) | {
            "setups": {key: self.title(key) for key in self.setups},
            "setup": self.chosen,
            "change": self.change if any(each.key == self.change for each in changes) else "",
            "setting": setting,
            "now": setting and setting.in_words(setting.value),
            "alternatives": setting and _alternatives(setting),
            "bots": {offer.lab_name: offer.label for offer in lab_offers(self.rules.id)},
            "form": {"bot": usual, "against": usual, "games": USUAL_GAMES, "seed": defaults.SEED} | self.sent.dict(),
        }

    def brief(self) -> Brief:
        bots = list(dict.fromkeys((self._text("bot"), self._text("against"))))
        if not {*bots} <= self.bots:
            raise WartableError("Choose the bots from the list.")
        games: Any = read_value(self._text("games"))
        seed: Any = read_value(self._text("seed", "0"))
        check_number("The number of games", games, 1, MAX_GAMES)
        check_number("The seed", seed, 0, 10**9)
        request = Request(self.rules.id, self.setups[self.chosen], games, bots, seed, **self._change())
        plan = request.plan()
        title = f"{plan.swept}, swept" if plan.swept else " against ".join(each.label for each in plan.variants[::-1])
        return Brief(title, [each.full_label for each in plan.variants], request, scheduler=self.scheduler())

    def _change(self) -> dict[str, Any]:
        change = self.change
        if change.startswith(HOUSE):
            return {"versus": self.under_house_rules(self.chosen, change.removeprefix(HOUSE))}
        if not self.setting:
            if change and change.removeprefix(VERSUS) not in self.setups:
                raise WartableError("Choose the change from the list.")
            return {"versus": self.setups[change.removeprefix(VERSUS)]} if change else {}
        if not (value := self._text("value")):
            raise WartableError(f"Give a value to try for {self.setting.title}.")
        if last := self._text("last"):
            return {"sweep": read_sweep(f"{change}={value}..{last}:{self._text('step') or 1}")}
        if read_value(value) == self.setting.value:
            raise WartableError(f"{self.setting.title} is {value} already. Give another value to compare with that.")
        return {"compare": {change: read_value(value)}}


def _alternatives(setting: Setting) -> dict[str, str]:
    """The other values of a switch or a choice."""
    if isinstance(setting.value, bool):
        return {written(not setting.value): setting.in_words(not setting.value).capitalize()}
    choices = setting.option.choices if setting.option else {}
    return {value: label for value, label in choices.items() if value != str(setting.value)}
