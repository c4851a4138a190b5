"""Text files as people's editors save them."""

import os
import re
from math import inf
from pathlib import Path
from typing import Any

from wartable.engine.refusals import Malformed
from wartable.formats import toml

RULE = "referee.files"
MAX_FILE_BYTES = 500_000_000
MAX_TOML_BYTES = 1_000_000

_ENCODINGS = ["utf_8", "utf_16", "cp1252", "utf_16_le", "utf_16_be"]  # in order of preference
_BOM = "\ufeff"
_DOS_END = "\x1a"

# What word processors, chat programs and web pages put in place of plain characters.
_LOOKALIKES = {
    "“”„‘’«»": 'That is a curly quote: use a straight one, ".',
    "\u00a0\u202f\u3000": "That is a special space: type an ordinary one in its place.",
}


class TooLarge(Malformed):
    """Past a limit, however the file is read."""


def too_large(name: str, limit: int, rule: str = RULE) -> Malformed:
    return Malformed(f"{name} is larger than the limit of {limit // 1_000_000} MB.", rule)


def read_bytes(path: Path, limit: int = MAX_FILE_BYTES) -> bytes:
    """A file that is past the limit is refused unread."""
    try:
        with path.open("rb") as file:
            size = os.fstat(file.fileno()).st_size  # a pipe has none
            data = b"" if size > limit else file.read(size or limit + 1)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Malformed(f"{path} can't be read: {cause}.", "referee.setup") from None
    if max(size, len(data)) > limit:
        raise too_large(str(path), limit)
    return data


def decode(data: bytes, name: str) -> str:
    """UTF-8, UTF-16 or Windows-1252, with or without a byte order mark, with any line ends."""
    from charset_normalizer import from_bytes  # slow to import, and most commands read no text

    # Its own ranking is made for prose, and takes a UTF-8 "Café,€5" for Windows-1252: so every reading is kept.
    readings = from_bytes(data, steps=1, threshold=inf, cp_isolation=_ENCODINGS, preemptive_behaviour=False)
    for reading in sorted(readings, key=lambda each: _ENCODINGS.index(each.encoding)):
        if _is_text(text := str(reading), reading.encoding):
            return re.sub(r"\r+\n?" if "\r\r\n" in text else r"\r\n?", "\n", text).lstrip(_BOM).rstrip(_DOS_END)
    raise Malformed(f"{name} is not a text file in UTF-8, UTF-16 or Windows-1252.", "referee.setup")


def _is_text(text: str, encoding: str) -> bool:
    """Almost any bytes are valid UTF-16, so without a byte order mark a fifth of it must be ASCII."""
    if encoding in ("utf_16_le", "utf_16_be") and len(text.encode("ascii", "ignore")) < len(text) / 5:
        return False
    return "\0" not in text and not text.startswith("ï»¿")  # a UTF-8 mark, on what isn't UTF-8


def read_toml(data: bytes, name: str) -> dict[str, Any]:
    if len(data) > MAX_TOML_BYTES:
        raise too_large(name, MAX_TOML_BYTES, "referee.setup")
    text = decode(data, name)
    try:
        return toml.loads(text)
    except toml.PastLimit as error:
        raise Malformed(f"{name} {error}.", "referee.setup") from None
    except ValueError as error:
        raise Malformed(f"{name} is not valid TOML: {error}.{_hint(text, str(error))}", "referee.setup") from None


def _hint(text: str, complaint: str) -> str:
    """Name the character at fault, if it is one that looks right."""
    if place := re.search(r"line (\d+), column (\d+)", complaint):
        character = text.split("\n")[int(place[1]) - 1][int(place[2]) - 1 :][:1]
        for characters, hint in _LOOKALIKES.items():
            if character and character in characters:
                return f" {hint}"
    return ""
