"""A setup, from a shipped name, a TOML file or a dict."""

from collections.abc import Mapping
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import Any

from wartable.engine.refusals import Malformed
from wartable.engine.ruleset import RuleSet
from wartable.engine.words import listed, quoted
from wartable.formats.text import read_bytes, read_toml

SetupSource = str | PathLike[str] | Mapping[str, Any]


def load_setup(rules: RuleSet[Any], source: SetupSource) -> dict[str, Any]:
    """The setup as plain data, with the files that it names read in."""
    if isinstance(source, Mapping):
        return _with_files(rules, dict(source), Path())
    if not isinstance(source, str | PathLike):
        raise Malformed("A setup is a shipped name, a TOML file or a dict.", "referee.setup")
    if isinstance(source, str) and source in rules.setup_names():
        return rules.shipped_setup(source)
    path = Path(source)
    if not path.suffix and not isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        shipped = listed(rules.setup_names(), "or")
        raise Malformed(f"There is no setup {quoted(str(source))}. Use {shipped}, or a TOML file.", "referee.setup")
    return _with_files(rules, read_toml(read_bytes(path), str(path)), path.parent)


def _with_files(rules: RuleSet[Any], setup: dict[str, Any], folder: Path) -> dict[str, Any]:
    for field in rules.setup_files:
        value = setup.get(field)
        if isinstance(value, PathLike) or (isinstance(value, str) and value.lower().endswith(".toml")):
            path = folder / value
            setup[field] = read_toml(read_bytes(path), str(path))
    return setup
