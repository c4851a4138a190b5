"""Excel workbooks, as rows of text."""

import io
import re
import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from wartable.engine.refusals import Malformed
from wartable.engine.sheets import Sheet
from wartable.formats.delimited import without_formula_escape
from wartable.formats.text import RULE

MAX_UNPACKED_BYTES = 20_000_000
MAX_PARTS = 500
MAX_CELLS = 1_500_000  # a blank row counts as one
MAX_RATIO = 100  # of unpacked to packed; real workbooks stay under 30
MENU_ROWS = 500

# How the format spells a character that XML can't hold, and the underscore of text that looks like such a spelling.
_ESCAPED = re.compile(r"_x((?!D[89A-F])[0-9A-F]{4})_", re.IGNORECASE)
_TO_ESCAPE = re.compile(r"[\x00-\x08\x0b-\x1f\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4})")


def read_sheets(data: bytes, name: str) -> dict[str, list[list[str]]]:
    """The rows of each sheet that isn't hidden, by its title. A formula gives the value that was saved with it."""
    try:
        with ZipFile(io.BytesIO(data)) as archive, warnings.catch_warnings(action="ignore"):
            has_formulas = _check_parts(archive, len(data), name)
            return _read(data, name, has_formulas)
    except Malformed:
        raise
    except Exception:  # openpyxl raises whatever a broken part happens to cause
        raise _refusal(f"{name} is damaged, or is no Excel workbook. Save it again as .xlsx or .csv.") from None


def _refusal(reason: str) -> Malformed:
    return Malformed(reason, RULE)


def _check_parts(archive: ZipFile, packed: int, name: str) -> bool:
    """Refuse bombs before any XML is parsed, and say whether there are formulas."""
    parts = archive.infolist()
    unpacked = sum(part.file_size for part in parts)
    if len(parts) > MAX_PARTS:
        raise _refusal(f"{name} has more than the limit of {MAX_PARTS} parts.")
    if unpacked > MAX_UNPACKED_BYTES:
        raise _refusal(f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 1_000_000} MB.")
    if unpacked > max(packed * MAX_RATIO, 1_000_000):
        raise _refusal(f"{name} unpacks to more than the limit of {MAX_RATIO} times its size.")
    has_formulas = False
    for part in parts:
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others can't be unpacked a little at a time
            raise BadZipFile
        with archive.open(part) as file:
            content = file.read(part.file_size).replace(b"\0", b"")  # XML may be in UTF-16
        if b"<!ENTITY" in content:
            raise _refusal(f"{name} defines XML entities, which no spreadsheet program does. It is not read.")
        has_formulas = has_formulas or b"<f>" in content
    return has_formulas


def _read(data: bytes, name: str, has_formulas: bool) -> dict[str, list[list[str]]]:
    sheets: dict[str, list[list[str]]] = {}
    formulas = _rows(data, name, values=False) if has_formulas else None
    for title, cells in _rows(data, name, values=True):
        written = next(formulas)[1] if formulas else cells
        sheets.setdefault(title, []).append([_text(*pair) for pair in zip(cells, written, strict=True)])
    return sheets


def _rows(data: bytes, name: str, values: bool) -> Iterator[tuple[str, Sequence[Any]]]:
    from openpyxl import load_workbook  # slow to import

    count = 0
    for sheet in load_workbook(io.BytesIO(data), read_only=True, data_only=values, keep_links=False).worksheets:
        sheet.reset_dimensions()  # some programs write wrong ones
        for cells in sheet.iter_rows() if sheet.sheet_state == "visible" else ():
            if (count := count + (len(cells) or 1)) > MAX_CELLS:
                raise _refusal(f"{name} has more than the limit of {MAX_CELLS:,} cells.")
            yield sheet.title, cells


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
