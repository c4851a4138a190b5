"""A place in a file, which reads the value that stands there or says what is wrong with it."""

import re
from unicodedata import normalize

from msgspec import Struct

from wartable.engine.refusals import Malformed
from wartable.engine.words import quoted
from wartable.formats.text import RULE

MAX_NAME = 200
MAX_NUMBER = 1_000_000
MAX_TONS = 100_000_000

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\xa0\u2028\u2029\ud800-\udfff]")
_DECIMAL = re.compile(r"\+?[0-9]{1,12}(?:[.,][0-9]*)?(?:[eE][+-]?[0-9]{1,2})?|[.,][0-9]+")
_THOUSANDS_OR_DECIMALS = re.compile(r"[1-9][0-9]{0,2},[0-9]{3}")


def tidy(text: str) -> str:
    """One trimmed line, with ordinary spaces, and accents joined to their letters."""
    return normalize("NFC", _CONTROLS.sub(" ", text)).strip()


def _number(text: str) -> float | None:
    """With a decimal point or a decimal comma."""
    is_clear = _DECIMAL.fullmatch(text := text.strip()) and not _THOUSANDS_OR_DECIMALS.fullmatch(text)
    return float(text.replace(",", ".")) if is_clear else None


def too_large(name: str, limit: int) -> Malformed:
    return Malformed(f"{name} is larger than the limit of {limit // 1_000_000} MB.", RULE)


class Spot(Struct, frozen=True):
    place: str  # "lance.mul, line 7"

    @classmethod
    def line(cls, file: str, number: int) -> "Spot":
        return cls(f"{file}, line {number}")

    def wrong(self, cause: str) -> Malformed:
        return Malformed(f"{self.place}: {cause}", RULE)

    def name(self, what: str, text: str, *, needed: bool = False) -> str:
        if len(text := tidy(text)) > MAX_NAME:
            raise self.wrong(f"{what} is longer than the limit of {MAX_NAME} characters.")
        if needed and not text:
            raise self.wrong(f"{what} is missing.")
        return text

    def whole(self, what: str, text: str, most: int = MAX_NUMBER) -> int:
        number = _number(text)
        if number is None or number > most or not number.is_integer():
            raise self.wrong(f"{what} must be a whole number from 0 to {most:,}, not {quoted(text)}.")
        return int(number)

    def tons(self, what: str, text: str) -> int | float:
        if _THOUSANDS_OR_DECIMALS.fullmatch(text := text.strip()):
            raise self.wrong(f"{what} is {text}, which may be thousands or decimals. Write it without the comma.")
        if (tons := _number(text)) is None or tons > MAX_TONS:
            raise self.wrong(f"{what} must be a number of tons, not {quoted(text)}.")
        return int(tons) if tons.is_integer() else tons
