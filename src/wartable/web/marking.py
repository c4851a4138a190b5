"""Marking a group's own figures, in text and in tables, by comparing them with the usual ones."""

import re
from collections.abc import Sequence

from django.utils.html import format_html, format_html_join
from msgspec.structs import replace

from wartable.engine.sheets import Sheet

_NUMBER = re.compile(r"((?:(?<!\w)[-+−])?\d+(?:[.,]\d+)*%?)")


def _mark(own: str, usual: str) -> str:
    return format_html('<mark class="house">{}</mark><small class="usual"> (usually {})</small>', own, usual)


def marked(own: object, usual: object) -> str:
    """Each number that differs. If they don't pair off, all of it."""
    if own == usual:
        return own if isinstance(own, str) else str(own)
    ours, theirs = _NUMBER.split(str(own)), _NUMBER.split(str(usual))
    if len(ours) != len(theirs) or ours[1::2] == theirs[1::2]:
        return _mark(str(own), str(usual))
    parts = (_mark(a, b) if at % 2 and a != b else a for at, (a, b) in enumerate(zip(ours, theirs, strict=True)))
    return format_html_join("", "{}", zip(parts))


def marked_sheets(own: Sequence[Sheet], usual: Sequence[Sheet]) -> Sequence[Sheet]:
    return own if own == usual else [_marked_sheet(*pair) for pair in zip(own, usual, strict=True)]


def _marked_sheet(own: Sheet, usual: Sheet) -> Sheet:
    """A table whose very size depends on a figure is left as it is."""
    if list(map(len, own.rows)) != list(map(len, usual.rows)):
        return own
    return replace(own, rows=[list(map(marked, *pair)) for pair in zip(own.rows, usual.rows, strict=True)])
