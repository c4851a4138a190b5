"""Opening a workbook. openpyxl's `load_workbook` parses the whole of a sheet that states no size, to look for one."""

from io import BytesIO
from typing import Any

from openpyxl.reader.excel import ExcelReader
from openpyxl.worksheet._read_only import ReadOnlyWorksheet


class _Unsized(ReadOnlyWorksheet):
    def _get_size(self) -> None:
        """It isn't needed, and some programs write a wrong one."""


def visible_sheets(data: bytes, values: bool) -> dict[str, Any]:
    """By title. With `values`, a formula's cell holds the value that was saved with it."""
    sheets = {}

    class Lazy(ExcelReader):
        def read_worksheets(self: Any) -> None:
            for sheet, part in self.parser.find_sheets():
                if sheet.state == "visible" and part.target in self.valid_files and "chartsheet" not in part.Type:
                    sheets[sheet.name] = _Unsized(self.wb, sheet.name, part.target, self.shared_strings)
            self.parser.assign_names = lambda: None  # names of ranges, which look for their sheets in the book

    Lazy(BytesIO(data), read_only=True, data_only=values, keep_links=False).read()
    return sheets
