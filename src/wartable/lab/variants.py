"""The setups that a run plays: one as it stands, and others to compare with it."""

from collections.abc import Iterator, Mapping, Sequence
from copy import deepcopy
from typing import Any

from msgspec import Struct

from wartable import registry
from wartable.engine.fields import Field, fields_of
from wartable.engine.refusals import Refused, WartableError
from wartable.engine.words import spaced
from wartable.lab.changes import EVERY, check_steps, in_full, parts, places, written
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
        labels = self.option.choices if self.option else {}
        return "none" if value is None else labels.get(str(value), written(value))


class Variant(Struct, frozen=True):
    game: str
    label: str
    setup: dict[str, Any]
    step: str = ""  # its value, in a sweep

    @staticmethod
    def of(game: str, setup: dict[str, Any], label: str = "") -> "Variant":
        """A setup as the lab plays it: with the referee's dice, and nobody at the table."""
        named = checked_setup(registry.rule_set(game), setup).name
        ready = registry.playbook(game).unattended(deepcopy(setup)) | {"dice": "server", "bots": {}}
        return Variant(game, label or named or "The setup", ready)

    def _in_full(self) -> dict[str, Any]:
        spelled_out = registry.playbook(self.game).spelled_out(deepcopy(self.setup))
        setup: dict[str, Any] = in_full(checked_setup(registry.rule_set(self.game), spelled_out))
        return setup

    def changed(self, changes: Changes, prefix: str = "", step: str = "") -> "Variant":
        setup = self._in_full()
        for path, value in changes.items():
            for table, key in places(setup, path):
                table[key] = deepcopy(value)
        try:
            variant = Variant.of(self.game, setup)
        except Refused as refused:
            raise Refused(f"With {_as_typed(changes)}: {refused}", refused.rule) from None
        if variant.setup != setup:
            raise WartableError(f"The lab can't play with {_as_typed(changes)}: that is for games with people in them.")
        return Variant(self.game, prefix + self._in_words(changes), variant.setup, step)

    def swept(self, path: str, values: Sequence[object]) -> list["Variant"]:
        check_steps(len(values))
        setting = self.setting(path)
        return [self.changed({path: value}, step=setting.in_words(value)) for value in values]

    def _in_words(self, changes: Changes) -> str:
        named = [(self.setting(path), value) for path, value in changes.items()]
        return "; ".join(f"{setting.title}: {setting.in_words(value)}" for setting, value in named)

    def setting(self, path: str) -> Setting:
        known = {each.path: each for each in self.settings()}
        return known.get(path) or known.get(f"options.{path}") or Setting(path, "", _titled(path.split(".")), None)

    def settings(self) -> list[Setting]:
        """The options, then every other number and switch."""
        setup = self._in_full()
        options = getattr(checked_setup(registry.rule_set(self.game), setup), "options", None)
        fields = fields_of(type(options)) if isinstance(options, Struct) else []
        values = setup.pop("options") if fields else {}
        found = [Setting(f"options.{each.name}", "Options", each.title, values[each.name], each) for each in fields]
        return [*found, *_numbers(setup, "", [])]


def _numbers(node: object, path: str, words: list[str]) -> Iterator[Setting]:
    """A title needn't say "units" before a unit's name."""
    if isinstance(node, int | float):
        yield Setting(path[1:], _titled(words[:-1][:2]) or "Setup", _titled(words), node)
    elif isinstance(node, dict):
        for name, key in parts(node).items():
            yield from _numbers(node[key], f"{path}.{name}", [*words, name])
    elif isinstance(node, list) and not any(isinstance(entry, list) for entry in node):  # not an outline's corners
        for name, key in parts(node).items():
            word = f"{words[-1]} no. {name}" if name == str(key + 1) else name
            yield from _numbers(node[key], f"{path}.{name}", [*words[:-1], word])


def _titled(words: list[str]) -> str:
    title = " › ".join("all" if word == EVERY else spaced(word) for word in words)
    return title[:1].upper() + title[1:]


def _as_typed(changes: Changes) -> str:
    return ", ".join(f"{path}={value!r}" for path, value in changes.items())
