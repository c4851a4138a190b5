"""A setup, from a shipped name, a TOML file or a dict."""

from collections.abc import Mapping
from os import PathLike
from os.path import isfile
from pathlib import Path
from typing import Any

from msgspec import inspect

from wartable.bots.levels import LEVELS
from wartable.engine.parsing import bare
from wartable.engine.refusals import Malformed
from wartable.engine.ruleset import RuleSet
from wartable.engine.words import listed, quoted
from wartable.formats.pictures import measure
from wartable.formats.spreadsheets import SUFFIXES, files_of, read_spreadsheet
from wartable.formats.text import read_bytes, read_toml
from wartable.formats.tidying import with_figures_tidied, with_names_respelt, with_values_tidied

SetupSource = str | PathLike[str] | Mapping[str, Any]
BOTS = ("random", *LEVELS, *LEVELS.values())
MAX_DEPTH = 6  # at which a setup may name a file


def load_setup(rules: RuleSet[Any], source: SetupSource) -> dict[str, Any]:
    """The setup as plain data, with the files that it names read in."""
    if isinstance(source, Mapping):
        return dict(_with_files(rules, source, Path()))
    if not isinstance(source, str | PathLike):
        raise Malformed("A setup is a shipped name, a TOML file or a dict.", "referee.setup")
    if isinstance(source, str) and source in rules.setup_names():
        return rules.shipped_setup(source)
    path = Path(source)
    if not path.suffix and not isfile(path):  # noqa: PTH113 (Path.is_file raises on a name that is too long)
        shipped = listed(rules.setup_names(), "or")
        raise Malformed(f"There is no setup {quoted(str(source))}. Use {shipped}, or a TOML file.", "referee.setup")
    return read_setup(rules, read_bytes(path), str(path), path.parent)


def read_setup(rules: RuleSet[Any], data: bytes, name: str, folder: Path | None = None) -> dict[str, Any]:
    """A setup file. Only one that lies in a `folder` may name other files."""
    info, files = inspect.type_info(rules.setup_type), files_of(rules.id)
    setup = with_values_tidied(read_toml(data, name), info)
    if "tables" in setup:
        setup["tables"] = with_figures_tidied(setup["tables"], files.tables)
    setup = _with_files(rules, setup, folder) if folder else setup
    return dict(with_names_respelt(setup, info, [*files.shipped_names(), *BOTS]))


def read_part(rules: RuleSet[Any], field: str, data: bytes, name: str) -> Any:
    """What a TOML file or a spreadsheet gives for a field of a setup, such as "map" or "sides.force"."""
    layouts = [each for each in files_of(rules.id).layouts if field in each.one_for + each.all_for]
    if not layouts or (field in rules.setup_files and not name.lower().endswith(SUFFIXES)):
        info = _type_of(rules, field)
        return with_names_respelt(with_values_tidied(read_toml(data, name), info), info)
    reading = read_spreadsheet(data, name, layouts)
    layout, records = reading.layout, reading.records
    if field in layout.all_for:
        return [entry for record in records for entry in layout.in_list(record)]
    if records[1:]:
        raise reading.rows[1][0].wrong(f"a second {layout.noun} begins here, and the setup takes only one.")
    return layout.to_thing(records[0])


def _type_of(rules: RuleSet[Any], field: str) -> inspect.Type:
    info: Any = inspect.type_info(rules.setup_type)
    for name in field.split("."):
        holder: Any = bare(getattr(bare(info), "item_type", info))
        info = next(each.type for each in holder.fields if each.encode_name == name)
    return info  # type: ignore[no-any-return]


def _with_files(rules: RuleSet[Any], data: Any, folder: Path, path: tuple[object, ...] = (), depth: int = 0) -> Any:
    """The path of a field leads through lists without naming their entries."""
    if isinstance(data, Mapping) and depth < MAX_DEPTH:
        return {key: _with_files(rules, value, folder, (*path, key), depth + 1) for key, value in data.items()}
    if isinstance(data, list) and depth < MAX_DEPTH:
        return [_with_files(rules, each, folder, path, depth + 1) for each in data]
    if path == ("picture",) and isinstance(data, str | PathLike):
        measure(picture := read_bytes(folder / data), str(folder / data))
        return picture
    if isinstance(data, PathLike) or (isinstance(data, str) and data.lower().endswith((".toml", *SUFFIXES))):
        field, layouts = ".".join(map(str, path)), files_of(rules.id).layouts
        if field in rules.setup_files or any(field in each.one_for + each.all_for for each in layouts):
            return read_part(rules, field, read_bytes(folder / data), str(folder / data))
    if isinstance(data, str | PathLike):
        return files_of(rules.id).read_for_setup(".".join(map(str, path)), folder / data) or data
    return data
