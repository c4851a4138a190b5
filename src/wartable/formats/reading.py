"""What is in a file that players already have, as plain data."""

from os import PathLike
from pathlib import Path
from typing import Any

from wartable.engine.refusals import Malformed
from wartable.formats.megamek.archives import read_path
from wartable.formats.megamek.spots import RULE


def read(source: str | PathLike[str]) -> dict[str, Any]:
    if not isinstance(source, str | PathLike):
        raise Malformed("Give the path of a file or a folder.", RULE)
    contents = read_path(Path(source))
    return {"units": contents.facts()} | ({"skipped": contents.skipped} if contents.skipped else {})
