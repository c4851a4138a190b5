"""A workbook's limits, checked on its bytes: parsing takes far too long to find out that it is past one."""

import re
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile

from wartable.formats.delimited import MAX_COLUMNS
from wartable.formats.text import RULE, TooLarge

MAX_UNPACKED_BYTES = 20_000_000
MAX_PARTS = 500
MAX_CELLS = 1_500_000  # a blank row counts as one, and so does each gap in a row
MAX_ROWS, HEADER_WITHIN = 100_000, 50  # of any table: the rows under its header, and those down to it
MAX_OTHER_TAGS = 500_000  # styles and the like
MAX_RATIO = 100  # of unpacked to packed; real workbooks stay under 30

_SHEET = re.compile(rb"<(\w{1,20}:)?sheetData[\s>]")
_VALUE = re.compile(rb"<v>[^<]|<is>")
_COLUMN = re.compile(rb' r="([A-Z]{1,3})')


def past_limit(name: str, limit: str) -> TooLarge:
    return TooLarge(f"{name} has more than the limit of {limit}.", RULE)


def check_parts(archive: ZipFile, packed: int, name: str) -> bool:
    """Refuse what is past a limit, and say whether there are formulas."""
    parts = archive.infolist()
    unpacked = sum(part.file_size for part in parts)
    if len(parts) > MAX_PARTS:
        raise past_limit(name, f"{MAX_PARTS} parts")
    if unpacked > MAX_UNPACKED_BYTES:
        raise TooLarge(f"{name} unpacks to more than the limit of {MAX_UNPACKED_BYTES // 1_000_000} MB.", RULE)
    if unpacked > max(packed * MAX_RATIO, 1_000_000):
        raise TooLarge(f"{name} unpacks to more than the limit of {MAX_RATIO} times its size.", RULE)
    has_formulas, cells, other_tags = False, 0, 0
    for part in parts:
        if part.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others can't be unpacked a little at a time
            raise BadZipFile
        with archive.open(part) as file:
            xml = file.read(part.file_size).replace(b"\0", b"")  # it may be in UTF-16
        if b"<!ENTITY" in xml:
            raise TooLarge(f"{name} defines XML entities, which no spreadsheet program does. It is not read.", RULE)
        if b"sheetData" in xml and (sheet := _SHEET.search(xml)):
            if prefix := sheet[1]:
                xml = xml.replace(b"<" + prefix, b"<").replace(b"</" + prefix, b"</")
            cells += _cells(xml, name)
        if cells > MAX_CELLS:
            raise past_limit(name, f"{MAX_CELLS:,} cells")
        other_tags += xml.count(b"<") - xml.count(b"</") - _tags(xml, b"row", b"c", b"v", b"f", b"is", b"t")
        if other_tags > MAX_OTHER_TAGS:
            raise past_limit(name, f"{MAX_OTHER_TAGS:,} texts, styles and other settings")
        has_formulas = has_formulas or b"<f>" in xml
    return has_formulas


def _tags(xml: bytes, *names: bytes) -> int:
    return sum(xml.count(b"<" + name + end) for name in names for end in (b" ", b">", b"/"))


def _cells(xml: bytes, name: str) -> int:
    """Counted only as far as the limit."""
    if (written := max(_tags(xml, b"c"), _tags(xml, b"row"))) > MAX_CELLS:
        return written
    cells, filled, start = max(_tags(xml, b"row") - xml.count(b"</row>"), 0), 0, 0
    while cells <= MAX_CELLS and (end := xml.find(b"</row>", start)) >= 0:
        row, start = xml[start:end], end + 1
        if (width := max(row.count(b"<c"), _last_column(row), 1)) > MAX_COLUMNS:
            raise past_limit(name, f"{MAX_COLUMNS:,} cells in a row")
        if (filled := filled + bool(_VALUE.search(row))) > MAX_ROWS + HEADER_WITHIN:
            raise past_limit(name, f"{MAX_ROWS:,} rows")
        cells += width
    return cells


def _last_column(row: bytes) -> int:
    number = 0
    if letters := _COLUMN.match(row, max(row.rfind(b' r="'), 0)):
        for letter in letters[1]:
            number = number * 26 + letter - ord("A") + 1
    return number
