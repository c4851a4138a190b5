"""The setups that a run plays: one as it stands, and others to compare with it."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from copy import deepcopy
from typing import Any

from msgspec import Struct

from wartable import registry
from wartable.engine.fields import Field, fields_of
from wartable.engine.house_tables import Changes as Figures
from wartable.engine.parsing import FieldError
from wartable.engine.refusals import Malformed, Refused, WartableError, did_you_mean
from wartable.engine.words import folded, listed, quoted
from wartable.lab.changes import EVERY, check_steps, in_full, parts, places, written
from wartable.lab.titles import titles
from wartable.lab.trial import checked_setup

Changes = Mapping[str, object]  # new values, by path


class Setting(Struct, frozen=True):
    """A value that the lab can vary."""

    path: str
    group: str
    title: str
    value: Any
    option: Field | None = None

    def in_words(self, value: object) -> str:
        if isinstance(value, bool):
            return "on" if value else "off"
        if isinstance(value, dict) and "name" in value:
            return str(value["name"])
        labels = self.option.choices if self.option else {}
        return "none" if value is None else labels.get(str(value), written(value).removesuffix(".0"))


class Variant(Struct, frozen=True):
    game: str
    label: str
    setup: dict[str, Any]
    step: str = ""  # its value, in a sweep
    base: str = ""  # the label of the setup that was changed, if its own names only the change

    @property
    def full_label(self) -> str:
        return f"{self.base} [{self.label}]" if self.base else self.label

    @staticmethod
    def of(game: str, setup: dict[str, Any], label: str = "") -> "Variant":
        """A setup as the lab plays it: with the referee's dice, and nobody at the table."""
        named = checked_setup(registry.rule_set(game), setup).name
        ready = registry.playbook(game).unattended(deepcopy(setup)) | {"dice": "server", "bots": {}}
        return Variant(game, label or named or "The setup", ready)

    @staticmethod
    def given(game: str, setup: dict[str, Any]) -> "Variant":
        """From a user, who may have picked another game's file."""
        try:
            return Variant.of(game, setup)
        except Malformed as malformed:
            if other := next(
                (each for each in registry.game_ids() if each != game and _is_setup_of(each, setup)), None
            ):
                meant, asked = registry.rule_set(other).title, registry.rule_set(game).title
                problem = f"That is a setup of {meant}, not of {asked}. Give another, or play it as {other}."
                raise Malformed(problem, malformed.rule) from None
            raise

    def house_figures(self) -> Figures:
        """Those in which it departs from the game's tables."""
        rules = registry.rule_set(self.game)
        return rules.house_tables.in_force(rules.set_up(checked_setup(rules, self.setup))) if rules.house_tables else ()

    def about_house_figures(self) -> str:
        house = registry.rule_set(self.game).house_tables
        lines = house.in_words(self.house_figures()) if house else []
        return f"Figures of its own: {'; '.join(lines)}." if lines else ""

    def _in_full(self) -> dict[str, Any]:
        rules = registry.rule_set(self.game)
        spelled_out = registry.playbook(self.game).spelled_out(deepcopy(self.setup))
        if house := rules.house_tables:
            spelled_out[house.field] = house.spelled_out(spelled_out.get(house.field, {}))
        setup: dict[str, Any] = in_full(checked_setup(rules, spelled_out))
        return setup

    def changed(self, changes: Changes, step: str = "") -> "Variant":
        setup = self._in_full()
        for path, value in changes.items():
            for table, key in places(setup, self._whole_path(setup, path)):
                table[key] = deepcopy(value)
        try:
            variant = Variant.of(self.game, setup)
        except Refused as refused:
            why = refused.reason
            if isinstance(refused, FieldError) and len(changes) == 1:  # the change says where
                why = refused.problem.replace(", got a number", "")
            raise Refused(f"“{self._in_words(changes)}” can't be played: {why}", refused.rule) from None
        if variant.setup != setup:
            problem = f"The lab can't play with {_as_typed(changes)}: that is for games with people in them."
            raise WartableError(f"{problem} Leave that change out.")
        return Variant(self.game, self._in_words(changes), variant.setup, step, self.label)

    def swept(self, path: str, values: Sequence[object]) -> list["Variant"]:
        check_steps(len(values))
        setting = self.setting(path)
        return [self.changed({path: value}, step=setting.in_words(value)) for value in values]

    def _in_words(self, changes: Changes) -> str:
        named = [(self.setting(path), value) for path, value in changes.items()]
        return "; ".join(f"{setting.title}: {setting.in_words(value)}" for setting, value in named)

    def setting(self, path: str) -> Setting:
        setup = self._in_full()
        places(setup, path := self._whole_path(setup, path))  # refuses a path that leads nowhere
        return next((each for each in self._options(setup) if each.path == path), None) or self._titled(setup, path)

    def _whole_path(self, setup: dict[str, Any], path: str) -> str:
        """An option's name is enough, and so is any other ending that only one number has."""
        if not isinstance(path, str) or not all(path.split(".")) or path.partition(".")[0].lower() in setup:
            return path
        if path in (setup.get("options") or ()):
            return f"options.{path}"
        found = [each for each, _ in _numbers(setup) if each.lower().endswith(f".{path}".lower())]
        if len(found) > 1:
            some = listed(found[:2], "or")
            raise WartableError(f"{len(found)} values end in {quoted(path)}. Say which, such as {some}.")
        if not found:
            hint = f"{self._path_meant(setup, path)} `wartable sim {self.game} --paths` lists what can be changed."
            raise WartableError(f"The setup has no {quoted(path)}.{hint}")
        return found[0]

    def _path_meant(self, setup: dict[str, Any], typed: str) -> str:
        """It may be a title, a step on the way, or misspelt."""
        settings, (first, dot, rest) = self.settings(), typed.partition(".")
        for each in settings:
            if folded(typed) in map(folded, (each.title, *each.path.split("."))):
                return f" Did you mean {each.path}?"
        endings = [".".join(each.path.split(".")[-1 - typed.count(".") :]) for each in settings]
        others = [key + dot + rest for key in setup if did_you_mean(first, [key])] if EVERY in rest or not rest else []
        return did_you_mean(typed, [*endings, *others])

    def _titled(self, setup: dict[str, Any], path: str, value: object = None) -> Setting:
        house = registry.rule_set(self.game).house_tables
        field, _, rest = path.partition(".")
        if house and field == house.field and (figure := house.figures.get(rest)):
            return Setting(path, figure.group, figure.label, value)
        return Setting(path, *titles(setup, path, registry.playbook(self.game).glossary), value)

    def _options(self, setup: dict[str, Any]) -> list[Setting]:
        options = getattr(checked_setup(registry.rule_set(self.game), self.setup), "options", None)
        fields = fields_of(type(options)) if isinstance(options, Struct) else []
        return [
            Setting(f"options.{each.name}", "Options", each.title, setup["options"][each.name], each) for each in fields
        ]

    def settings(self) -> list[Setting]:
        """The options, then every other number and switch."""
        setup = self._in_full()
        if options := self._options(setup):
            del setup["options"]
        return [*options, *(self._titled(setup, path, value) for path, value in _numbers(setup))]


def _is_setup_of(game: str, setup: dict[str, Any]) -> bool:
    with suppress(Exception):  # a broken plug-in, too
        return bool(checked_setup(registry.rule_set(game), setup))
    return False


def _numbers(node: object, path: str = "") -> Iterator[tuple[str, object]]:
    """Each number and switch by its path, but for an outline's corners."""
    if isinstance(node, int | float):
        yield path[1:], node
    elif isinstance(node, dict) or (isinstance(node, list) and not any(isinstance(entry, list) for entry in node)):
        for name, key in parts(node).items():
            yield from _numbers(node[key], f"{path}.{name}")


def _as_typed(changes: Changes) -> str:
    return ", ".join(f"{path}={value!r}" for path, value in changes.items())
