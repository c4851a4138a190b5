"""A place in a file, which reads the value that stands there or says what is wrong with it."""

import re
from unicodedata import normalize

from msgspec import Struct

from wartable.engine.refusals import Malformed
from wartable.engine.words import quoted
from wartable.formats.spelling import Misspelt, read_number
from wartable.formats.text import RULE

MAX_NAME = 200
MAX_NUMBER = 1_000_000
MAX_TONS = 100_000_000

_CONTROLS = re.compile(r"[\x00-\x1f\x7f-\xa0\u2028\u2029\ud800-\udfff]+")


def tidy(text: str) -> str:
    """One trimmed line, with ordinary spaces, and accents joined to their letters."""
    return normalize("NFC", _CONTROLS.sub(" ", text)).strip()


class FilePosition(Struct, frozen=True):
    place: str  # "lance.mul, line 7"

    @classmethod
    def line(cls, file: str, number: int) -> "FilePosition":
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
        number = self._number(what, text)
        if number is None or not 0 <= number <= most or not number.is_integer():
            raise self.wrong(f"{what} must be a whole number from 0 to {most:,}, not {quoted(text)}.")
        return int(number)

    def tons(self, what: str, text: str) -> int | float:
        if (tons := self._number(what, text)) is None or not 0 <= tons <= MAX_TONS:
            raise self.wrong(f"{what} must be a number of tons, not {quoted(text)}.")
        return int(tons) if tons.is_integer() else tons

    def _number(self, what: str, text: str) -> float | None:
        try:
            return read_number(text, ".")
        except Misspelt as fault:
            raise self.wrong(f"{what}: {quoted(text)} {fault}.") from None
