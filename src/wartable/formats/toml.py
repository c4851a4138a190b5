"""TOML within limits. tomllib's time and memory grow with the square of a key's parts, so those are counted first."""

import re
import tomllib
from itertools import accumulate
from typing import Any

MAX_DEPTH = 16  # of a dotted key, and of brackets
MAX_ITEMS = 100_000  # keys, their parts, and values

# A closing quote is optional, so that no text is scanned twice.
_TEXT_OR_COMMENT = re.compile(
    "|".join(
        [
            r'"""(?:[^"\\]+|\\[\s\S]|"(?!""))*"{0,5}',
            r"'''(?:[^']+|'(?!''))*'{0,5}",
            r'"(?:[^"\\\n]+|\\.)*"?',
            r"'[^'\n]*'?",
            r"#.*",
        ]
    )
)
_LONG_KEY = re.compile(rf"(?:\.[\w \t-]+){{{MAX_DEPTH}}}")


class PastLimit(ValueError):
    """Its message goes on from the file's name."""


def loads(text: str) -> dict[str, Any]:
    bare = _TEXT_OR_COMMENT.sub(lambda found: "_" + "\n" * found[0].count("\n"), text)
    if key := _LONG_KEY.search(bare):
        line = bare.count("\n", 0, key.start()) + 1
        raise PastLimit(f"has a key with more than the limit of {MAX_DEPTH} parts, on line {line}")
    depths = accumulate(1 if bracket in "[{" else -1 for bracket in re.findall(r"[\[\]{}]", bare))
    if any(depth > MAX_DEPTH for depth in depths):
        raise PastLimit(f"is nested more deeply than the limit of {MAX_DEPTH} brackets")
    if sum(map(bare.count, "=.,[{")) > MAX_ITEMS:
        raise PastLimit(f"has more than the limit of {MAX_ITEMS:,} keys and values")
    return tomllib.loads(text)
