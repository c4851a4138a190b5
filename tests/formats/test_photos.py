"""Photos as phones make them."""

import struct
import zlib
from io import BytesIO

import pytest
from PIL import ExifTags, Image

from wartable.engine.refusals import Malformed
from wartable.formats.photos import shrunk


def saved(image, kind="JPEG", **how):
    image.save(file := BytesIO(), kind, **how)
    return file.getvalue()


def snapshot(colour="red"):
    return saved(Image.new("RGB", (80, 60), colour))


def strongest(image, spot):
    pixel = image.getpixel(spot)[:3]
    return "RGB"[pixel.index(max(pixel))]


def claiming(width, height):
    """A PNG whose header alone is that large."""
    png, header = saved(Image.new("1", (1, 1)), "PNG"), b"IHDR" + struct.pack(">IIBBBBB", width, height, 1, 0, 0, 0, 0)
    return png[:12] + header + struct.pack(">I", zlib.crc32(header)) + png[33:]


@pytest.mark.parametrize("kind", ["JPEG", "PNG", "WEBP"])
def test_a_photo_is_turned_upright_and_forgets_where_it_was_taken(kind):
    lying = Image.new("RGB", (400, 300), "blue")
    lying.paste("red", (0, 0, 200, 300))
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation], exif[ExifTags.Base.Make] = 6, "Snapper"  # its left side is the top
    exif[ExifTags.IFD.GPSInfo] = {ExifTags.GPS.GPSLatitude: (52.0, 31.0, 7.0)}

    small = shrunk(saved(lying, kind, exif=exif, xmp=b"<x>Snapper</x>"))

    image = Image.open(BytesIO(small))
    assert image.size == (384, 384)
    assert [strongest(image, spot) for spot in ((20, 20), (360, 20), (20, 360))] == ["R", "R", "B"]
    assert not image.getexif()
    assert b"Snapper" not in small


def test_spoilt_exif_data_is_left_out():
    image = Image.new("RGB", (80, 60), "red")
    assert shrunk(saved(image, exif=b"Exif\0\0not what it should be")) == shrunk(saved(image))


@pytest.mark.parametrize("mode", ["RGBA", "P", "LA"])
def test_transparency_is_kept(mode):
    image = Image.open(BytesIO(shrunk(saved(Image.new("RGBA", (50, 90)).convert(mode), "PNG"))))
    assert image.getpixel((9, 9))[3] == 0


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a JPEG, PNG or WebP"),
        (b"<svg onload='alert(1)'/>", "not a JPEG, PNG or WebP"),
        (b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "HEIC"),
        (snapshot()[:-40], "only a part"),
        *((claiming(side, side), "70 megapixels") for side in (9_000, 60_000)),
    ],
    ids=range(6),
)
def test_what_is_no_photo_is_refused_with_the_cause(data, cause):
    with pytest.raises(Malformed, match=cause):
        shrunk(data)
