"""A picture's kind and size, from how it begins. It is never decoded here, only handed to browsers."""

from struct import error as cut_short
from struct import unpack_from

from msgspec import Struct

from wartable.engine.refusals import Malformed
from wartable.formats.text import RULE

MAX_BYTES = 1_000_000
SIDES = range(16, 8_001)  # in pixels
JPEG_FRAMES = {0xC0, 0xC1, 0xC2}  # baseline, extended and progressive: those that browsers show


class Picture(Struct, frozen=True):
    media_type: str
    width: int
    height: int


def measure(data: bytes, name: str = "The picture") -> Picture:
    if len(data) > MAX_BYTES:
        raise Malformed(f"{name} is larger than the limit of 1 MB.", RULE)
    try:
        picture = _png(data) or _jpeg(data) or _webp(data)
    except cut_short:
        picture = None
    if not picture:
        raise Malformed(f"{name} is not a PNG, JPEG or WebP picture.", RULE)
    if picture.width not in SIDES or picture.height not in SIDES:
        raise Malformed(f"{name} must have sides of {SIDES[0]} to {SIDES[-1]:,} pixels.", RULE)
    return picture


def _png(data: bytes) -> Picture | None:
    if not data.startswith(b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR"):
        return None
    return Picture("image/png", *unpack_from(">II", data, 16))


def _jpeg(data: bytes) -> Picture | None:
    at = 2
    while data.startswith(b"\xff\xd8") and data[at : at + 1] == b"\xff":
        marker, length = unpack_from(">BH", data, at + 1)
        if marker in JPEG_FRAMES:
            height, width = unpack_from(">HH", data, at + 5)
            return Picture("image/jpeg", width, height)
        at += 1 if marker == 0xFF else 2 + length  # a marker may be padded
    return None


def _webp(data: bytes) -> Picture | None:
    match data[:4] + data[8:16]:
        case b"RIFFWEBPVP8 ":
            width, height = (side & 0x3FFF for side in unpack_from("<HH", data, 26))
        case b"RIFFWEBPVP8L":
            (bits,) = unpack_from("<I", data, 21)
            width, height = (bits & 0x3FFF) + 1, (bits >> 14 & 0x3FFF) + 1
        case b"RIFFWEBPVP8X":
            width, height = (int.from_bytes(side, "little") + 1 for side in unpack_from("3s3s", data, 24))
        case _:
            return None
    return Picture("image/webp", width, height)
