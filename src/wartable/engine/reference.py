"""The rule reference: every rule that a refusal can cite, and where it came from."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, Literal

import msgspec
from msgspec import Struct


class Rule(Struct, frozen=True, forbid_unknown_fields=True):
    key: str
    section: str
    title: str
    origin: Literal["text", "ruling", "stand-in", "base game", "referee"]
    text: str


def shipped_toml(package: str, name: str) -> dict[str, Any]:
    return tomllib.loads(files(package).joinpath(name).read_text(encoding="utf-8"))


def shipped_names(package: str, folder: str) -> list[str]:
    names = (file.name for file in files(package).joinpath(folder).iterdir())
    return sorted(name.removesuffix(".toml") for name in names if name.endswith(".toml"))


@cache
def load_reference(package: str, name: str = "reference.toml") -> dict[str, Rule]:
    rules = msgspec.convert(shipped_toml(package, name)["rule"], list[Rule])
    return {rule.key: rule for rule in rules}


def referee_rules() -> dict[str, Rule]:
    """The rules that hold in every game."""
    return load_reference("wartable.engine")
