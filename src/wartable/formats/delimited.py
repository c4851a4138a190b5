"""CSV and its kin: cells between commas, semicolons, tabs or bars."""

import csv
import io
import re
from collections.abc import Iterable, Iterator, Sequence

from wartable.engine.refusals import Malformed
from wartable.formats.text import RULE, TooLarge

SEPARATORS = ",;\t|"
MAX_LINES, MAX_COLUMNS = 2**20, 2**14  # as many as a spreadsheet program has, and may save blank
MAX_LINE_LENGTH = 1_000_000

# A spreadsheet program takes such text for a formula, unless an apostrophe comes first. Text that has its own
# apostrophe there gets another, so that taking one off always gives back what was written.
_LIKE_A_FORMULA = re.compile(r"['\s]*[=+\-@]")
_END = "\0"  # in no decoded text


def split(text: str, separator: str, name: str) -> Iterator[list[str]]:
    """The rows of cells, blank ones too, so that they count as a spreadsheet program counts them."""
    reader = csv.reader(_lines(text, name), delimiter=separator, skipinitialspace=True)
    number = 1
    try:
        while (cells := next(reader)) != [_END]:
            if cells and cells[-1].endswith(_END):
                raise Malformed(f"{name}, row {number}: a quotation mark is never closed.", RULE)
            if number > MAX_LINES or len(cells) > MAX_COLUMNS:
                limits = f"{MAX_LINES:,} lines of {MAX_COLUMNS:,} cells"
                raise TooLarge(f"{name}, row {number}: that is past the limit of {limits}.", RULE)
            yield _tidied(cells) if any(cells) else []
            number += 1
    except csv.Error:
        problem = "a cell is too long. Is a quotation mark never closed?"
        raise Malformed(f"{name}, row {number}: {problem}", RULE) from None


def _lines(text: str, name: str) -> Iterator[str]:
    for number, line in enumerate(re.finditer(r".*\n|.+", text), 1):
        if line.end() - line.start() > MAX_LINE_LENGTH:
            raise TooLarge(f"{name}, line {number}: that is past the limit of {MAX_LINE_LENGTH:,} characters.", RULE)
        yield line[0]
    yield _END


def _tidied(cells: list[str]) -> list[str]:
    stripped = list(map(str.strip, cells))
    return list(map(without_formula_escape, stripped)) if "'" in "".join(cells) else stripped


def write_csv(rows: Iterable[Sequence[object]]) -> bytes:
    """A file that is safe to open in a spreadsheet program: UTF-8 with the mark that Excel needs, and no formulas."""
    out = io.StringIO()
    csv.writer(out).writerows([_guarded(cell) for cell in row] for row in rows)
    return out.getvalue().encode("utf-8-sig")


def _guarded(cell: object) -> object:
    return f"'{cell}" if isinstance(cell, str) and _LIKE_A_FORMULA.match(cell) else cell


def without_formula_escape(cell: str) -> str:
    return cell[1:] if cell.startswith("'") and _LIKE_A_FORMULA.match(cell) else cell
