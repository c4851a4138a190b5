"""Many files at once: a zip, a folder or an upload. Nothing is unpacked to disk."""

import io
import os
import re
import zlib
from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from functools import partial
from itertools import islice
from pathlib import Path, PurePath
from zipfile import ZIP_DEFLATED, ZIP_STORED, BadZipFile, ZipFile, ZipInfo

from wartable.engine.refusals import Malformed
from wartable.formats.file_positions import tidy
from wartable.formats.spreadsheets import Unrecognised
from wartable.formats.text import RULE, read_bytes, too_large
from wartable_games.nachtfalke.files.megamek.entities import UnitList
from wartable_games.nachtfalke.files.megamek.files import MAX_BYTES, SKUNK_WERKS, TABLES, Contents, read_file

MAX_FILES = 100_000
MAX_UNITS = 200_000
MAX_ZIP_BYTES = 200_000_000
MAX_UNPACKED_BYTES = 500_000_000
MAX_SHRINKAGE = 50  # unit files shrink to about a quarter
TOO_SMALL_FOR_A_BOMB = 5_000_000
MAX_ZIP_DEPTH = 2  # MegaMek's folder of units holds a zip, and people zip that folder

_FILLED_LINE = re.compile(rb"\w.*")
_BROKEN_ZIP = (BadZipFile, zlib.error, EOFError, OSError, ValueError, NotImplementedError, OverflowError)


class PastTheLimit(Malformed):
    """It stops the whole collection, where one bad file is only skipped."""


def read_path(path: Path) -> Contents:
    if not os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises on a name that is too long)
        return read_uploads([(str(path), read_limited(path))])
    collector = _Collector(str(path))
    files = []
    for folder, _, names in os.walk(path):
        collector.count(len(names), 0)
        files += [Path(folder, name) for name in names]
    wanted = []
    for file in sorted(files):
        if _is_wanted(name := file.relative_to(path).as_posix()) and file.is_file():
            collector.count(0, file.stat().st_size)
            wanted.append((name, partial(read_limited, file)))
    collector.take_all(wanted)
    return collector.result()


def read_uploads(files: Iterable[tuple[str, bytes]]) -> Contents:
    """Each is a name and a content. A file that comes alone must be sound."""
    given = list(files)
    if len(given) == 1 and not _is_zip(*given[0]):
        return read_file(given[0][1], given[0][0])
    collector = _Collector(given[0][0] if len(given) == 1 else "The upload")
    collector.count(len(given), 0)
    if len(given) == 1:
        collector.unzip(*given[0], 1)
    else:
        collector.take_all([(name, partial(bytes, data)) for name, data in given if _is_wanted(name)])
    return collector.result()


def read_limited(path: Path) -> bytes:
    return read_bytes(path, _limit(path.name))


def _limit(name: str) -> int:
    return MAX_BYTES.get(PurePath(name).suffix.lower(), MAX_ZIP_BYTES)


def _is_zip(name: str, data: bytes) -> bool:
    return name.lower().endswith(".zip") or (data.startswith(b"PK\x03\x04") and not name.lower().endswith(".xlsx"))


def _is_wanted(name: str) -> bool:
    """A Mac leaves a hidden twin beside each file."""
    path = PurePath(name.replace("\\", "/"))
    return path.suffix.lower() in (*MAX_BYTES, *TABLES, SKUNK_WERKS, ".zip") and not path.name.startswith("._")


def _units_at_a_glance(name: str, content: Callable[[], bytes]) -> int:
    """Without parsing. Workbooks and inner zips are counted when they are read."""
    match PurePath(name).suffix.lower():
        case ".mtf" | ".blk":
            return 1
        case ".mul":
            return content().count(b"<entity")
        case ".json":
            return content().count(b'"BFArmor"')
        case ".csv" | ".tsv" if b"chassis" in (data := content())[:10_000].lower():
            return sum(1 for _ in islice(_FILLED_LINE.finditer(data), 1, MAX_UNITS + 2))
    return 0


class _Collector:
    def __init__(self, name: str) -> None:
        self.name, self.contents = name, Contents()
        self.files = self.bytes = self.units = 0

    def count(self, files: int, size: int) -> None:
        self.files, self.bytes = self.files + files, self.bytes + size
        if self.files > MAX_FILES:
            raise PastTheLimit(f"{self.name} holds more than the limit of {MAX_FILES:,} files.", RULE)
        if self.bytes > MAX_UNPACKED_BYTES:
            limit = f"{MAX_UNPACKED_BYTES // 1_000_000} MB"
            raise PastTheLimit(f"{self.name} holds more than the limit of {limit}, once unpacked.", RULE)

    def take_all(self, files: Sequence[tuple[str, Callable[[], bytes]]], depth: int = 0) -> None:
        """The units are counted first, since reading as many as the limit takes far longer."""
        units = self.units
        for name, content in files:
            with suppress(Malformed):  # reading it says so
                units += _units_at_a_glance(name, content)
            self._check_units(units)
        for name, content in files:
            self._take(name, content, depth)

    def _check_units(self, units: int) -> None:
        if units > MAX_UNITS:
            raise PastTheLimit(f"{self.name} holds more than the limit of {MAX_UNITS:,} units.", RULE)

    def _take(self, name: str, content: Callable[[], bytes], depth: int) -> None:
        try:
            if name.lower().endswith(".zip"):
                self.unzip(name, content(), depth + 1)
            else:
                self._add(read_file(content(), name))
        except PastTheLimit:
            raise
        except Malformed as fault:
            if not (isinstance(fault, Unrecognised) and name.lower().endswith(TABLES)):
                self.contents.skipped.append(tidy(fault.reason))

    def _add(self, more: Contents) -> None:
        sizes = (len(each.units) + len(each.on_foot) if isinstance(each, UnitList) else 1 for each in more.found)
        self.units += sum(sizes) + len(more.skipped)
        self._check_units(self.units)
        self.contents.found += more.found
        self.contents.skipped += more.skipped

    def unzip(self, name: str, data: bytes, depth: int) -> None:
        if depth > MAX_ZIP_DEPTH:
            raise PastTheLimit(f"{name} is a zip in a zip in a zip, which is past the limit. Unpack it first.", RULE)
        if len(data) > MAX_ZIP_BYTES:
            raise too_large(name, MAX_ZIP_BYTES)
        self.count(data.count(b"PK\x01\x02"), 0)  # each begins an entry of its index, which is slow to read
        try:
            archive = ZipFile(io.BytesIO(data))
        except _BROKEN_ZIP:
            raise Malformed(f"{name} is not a zip, or is cut short.", RULE) from None
        members = [member for member in archive.infolist() if _is_wanted(member.filename)]
        size = sum(member.file_size for member in members)
        if size > max(MAX_SHRINKAGE * len(data), TOO_SMALL_FOR_A_BOMB):
            cause = f"it would unpack to more than the limit of {MAX_SHRINKAGE} times its size, as a zip bomb does"
            raise PastTheLimit(f"{name} is refused: {cause}.", RULE)
        self.count(0, size)
        members.sort(key=lambda each: each.filename)
        self.take_all([(each.filename, partial(_unpacked, archive, each)) for each in members], depth)

    def result(self) -> Contents:
        if not self.contents.found:
            cause = next(iter(self.contents.skipped), "It should hold .mtf or .blk files, or Alpha Strike lists.")
            raise Malformed(f"{self.name} has no unit that can be read. {cause}", RULE)
        return self.contents


def _unpacked(archive: ZipFile, member: ZipInfo) -> bytes:
    """Never more than the size that the zip declares, which has been checked."""
    name = member.filename
    if member.file_size > (limit := _limit(name)):
        raise too_large(name, limit)
    if member.flag_bits & 1:
        raise Malformed(f"{name} is locked with a password.", RULE)
    if member.compress_type not in (ZIP_STORED, ZIP_DEFLATED):  # the others can't be unpacked a little at a time
        raise Malformed(f"{name} is packed in an unusual way. Make an ordinary zip.", RULE)
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)
    except _BROKEN_ZIP:
        raise Malformed(f"{name} is damaged in the zip.", RULE) from None
