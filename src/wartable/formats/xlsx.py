"""Excel workbooks, as rows of text."""

import io
import re
import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cache, partial
from itertools import islice
from typing import Any
from zipfile import ZipFile

from wartable.engine.refusals import Malformed
from wartable.engine.sheets import Sheet
from wartable.formats.delimited import without_formula_escape
from wartable.formats.text import RULE
from wartable.formats.xlsx_limits import MAX_CELLS, check_parts, past_limit

BATCH_ROWS = 50
MENU_ROWS = 500

# How the format spells a character that XML can't hold, and the underscore of text that looks like such a spelling.
_ESCAPED = re.compile(r"_x((?!D[89A-F])[0-9A-F]{4})_", re.IGNORECASE)
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def read_sheets(data: bytes, name: str) -> dict[str, Callable[[], Iterator[list[str]]]]:
    """A way to go through the rows of each sheet that isn't hidden, by its title. Rows are parsed only when asked for.

    A formula gives the value that was saved with it.
    """
    with _parsing(name), ZipFile(io.BytesIO(data)) as archive:
        has_formulas = check_parts(archive, len(data), name)
        sheets = _sheets(data, values=True)
    formulas = cache(partial(_sheets, data, values=False))

    def parsed(title: str) -> Iterator[list[str]]:
        written, count = formulas()[title].iter_rows() if has_formulas else None, 0
        for cells in sheets[title].iter_rows():
            if (count := count + (len(cells) or 1)) > MAX_CELLS:
                raise past_limit(name, f"{MAX_CELLS:,} cells")
            yield [_text(*pair) for pair in zip(cells, next(written) if written else cells, strict=True)]

    return {title: partial(_in_batches, parsed, title, name) for title in sheets}


@contextmanager
def _parsing(name: str) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):
            yield
    except Malformed:
        raise
    except Exception:  # openpyxl raises whatever a broken part happens to cause
        raise Malformed(f"{name} is damaged, or is no Excel workbook. Save it again as .xlsx or .csv.", RULE) from None


def _in_batches(parsed: Callable[[str], Iterator[list[str]]], title: str, name: str) -> Iterator[list[str]]:
    """So that `_parsing` covers the parser, and not what the caller does with a row."""
    rows = parsed(title)
    while True:
        with _parsing(name):
            batch = list(islice(rows, BATCH_ROWS))
        if not batch:
            return
        yield from batch


def _sheets(data: bytes, values: bool) -> dict[str, Any]:
    from wartable.formats.xlsx_reader import visible_sheets  # slow to import

    return visible_sheets(data, values)


def _text(cell: Any, written: Any) -> str:
    """A formula that was saved without its value stands for itself, and so is never taken for an empty cell."""
    value = written.value if cell.value is None and cell.data_type == "n" else cell.value
    if isinstance(value, str):
        text = _ESCAPED.sub(lambda found: chr(int(found[1], 16)), value).strip()
        # A workbook that began as one of our CSV files still has the apostrophes. Ours mark those that are meant.
        return without_formula_escape(text) if text.startswith("'") and not cell.style_array.quotePrefix else text
    return "" if value is None else f"{value:.15g}" if isinstance(value, float) else str(value)


def write_xlsx(sheets: Iterable[Sheet], menus: Mapping[str, Sequence[str]]) -> bytes:
    """A workbook without formulas. A column whose heading is in `menus` offers those choices."""
    from openpyxl import Workbook

    from wartable.formats.xlsx_writer import saved

    book = Workbook()
    book.remove(book.worksheets[0])
    for sheet in sheets:
        _fill(book.create_sheet(sheet.title), sheet, menus)
    return saved(book)


def _fill(page: Any, sheet: Sheet, menus: Mapping[str, Sequence[str]]) -> None:
    from openpyxl.styles import Font
    from openpyxl.worksheet.datavalidation import DataValidation

    for row, values in enumerate([sheet.columns, *sheet.rows], 1):
        for column, value in enumerate(values, 1):
            if isinstance(value, str) and value:
                cell = page.cell(row, column, _TO_ESCAPE.sub(lambda found: f"_x{ord(found[0]):04X}_", value))
                cell.data_type, cell.quotePrefix = "s", value[0] in "=+-@'"  # text still, after somebody edits it
            elif value != "":
                page.cell(row, column, value)
    for heading, *cells in page.iter_cols():
        letter, menu = heading.column_letter, ",".join(menus.get(heading.value, ()))
        heading.font = Font(bold=True)
        page.column_dimensions[letter].width = min(
            max(len(str(each.value or "")) for each in [heading, *cells]) + 2, 60
        )
        if 0 < len(menu) <= 255:  # Excel's limit
            page.add_data_validation(DataValidation("list", f'"{menu}"', sqref=f"{letter}2:{letter}{MENU_ROWS}"))
    page.freeze_panes = "A2"
