"""How a row's state is compressed: against an earlier row's, since one order changes little of it."""

import zlib

import zstandard

MAX_STATE_BYTES = 16_000_000
LEVEL = 5  # lower ones miss much of what a large state shares with its base
STRIDES = (1, 8, 64)
WHOLE_EVERY = 512  # rows


class Unreadable(Exception):
    """A compressed state is damaged, or too large."""


def base_of(seq: int) -> int | None:
    """The row against which this one is compressed. No row is more than 21 steps from one that stands alone."""
    if seq % WHOLE_EVERY == 0:
        return None
    return seq - max(stride for stride in STRIDES if seq % stride == 0)


def _dictionary(base: bytes) -> zstandard.ZstdCompressionDict | None:
    return zstandard.ZstdCompressionDict(base, dict_type=zstandard.DICT_TYPE_RAWCONTENT) if base else None


def compress(state: bytes, base: bytes) -> bytes:
    """With a checksum of its own, so that a damaged base can't yield a wrong state."""
    return zstandard.ZstdCompressor(LEVEL, _dictionary(base), write_checksum=True).compress(state)


def size_of(compressed: bytes) -> int:
    """The state's size, without unpacking it. Zstandard holds it to that."""
    try:
        size = zstandard.frame_content_size(compressed)
    except zstandard.ZstdError as error:
        raise Unreadable(error) from None
    if not 0 <= size <= MAX_STATE_BYTES:
        raise Unreadable("it is too large")
    return size


def decompress(compressed: bytes, base: bytes) -> bytes:
    size_of(compressed)
    try:
        return zstandard.ZstdDecompressor(_dictionary(base)).decompress(compressed)
    except zstandard.ZstdError as error:
        raise Unreadable(error) from None


def compress_format_1(state: bytes) -> bytes:
    return zlib.compress(state, 1)


def decompress_format_1(compressed: bytes) -> bytes:
    inflater = zlib.decompressobj()
    try:
        state = inflater.decompress(compressed, MAX_STATE_BYTES)
    except zlib.error as error:
        raise Unreadable(error) from None
    if not inflater.eof:
        raise Unreadable("it is too large, or cut short")
    return state
