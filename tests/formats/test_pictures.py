"""Measuring a picture."""

import pytest

import wartable
from tests.pictures import png
from wartable.formats.pictures import measure


@pytest.mark.parametrize(
    ("start", "media_type"),
    [
        (png(300, 200)[:24], "image/png"),
        (b"\xff\xd8\xff\xe0\0\4JF\xff\xc2\0\x11\x08\0\xc8\x01\x2c", "image/jpeg"),
        (b"RIFF\0\0\0\0WEBPVP8 \0\0\0\0\0\0\0\x9d\x01\x2a\x2c\x01\xc8\0", "image/webp"),
        (b"RIFF\0\0\0\0WEBPVP8L\0\0\0\0\x2f\x2b\xc1\x31\0", "image/webp"),
        (b"RIFF\0\0\0\0WEBPVP8X\0\0\0\0\0\0\0\0\x2b\x01\0\xc7\0\0", "image/webp"),
    ],
)
def test_a_picture_is_measured_unless_it_is_cut_short_or_too_large(start, media_type):
    picture = measure(start)

    assert (picture.media_type, picture.width, picture.height) == (media_type, 300, 200)
    for wrong in (*(start[:end] for end in range(len(start))), start + bytes(1_000_000)):
        with pytest.raises(wartable.Refused):
            measure(wrong)
