"""Saving a workbook in memory. openpyxl's own `save` takes each sheet through a temporary file, which may not fit."""

from io import BytesIO
from typing import Any
from zipfile import ZIP_DEFLATED, ZipFile

from openpyxl import Workbook
from openpyxl.worksheet._writer import WorksheetWriter
from openpyxl.writer.excel import ExcelWriter


def saved(book: Workbook) -> bytes:
    """For a workbook of cells alone, without drawings, links or comments."""
    out = BytesIO()
    archive = ZipFile(out, "w", ZIP_DEFLATED)

    class InMemory(ExcelWriter):
        def write_worksheet(self, ws: Any) -> None:
            xml = BytesIO()
            WorksheetWriter(ws, xml).write()
            archive.writestr(ws.path.removeprefix("/"), xml.getvalue())
            self.manifest.append(ws)

    InMemory(book, archive).save()
    return out.getvalue()
