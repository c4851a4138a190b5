"""A photo as a phone made it, turned into a small upright square that says nothing of where it was taken."""

import struct
from contextlib import suppress
from io import BytesIO
from threading import Lock

from PIL import Image, ImageCms, ImageOps, UnidentifiedImageError

from wartable.engine.refusals import Malformed
from wartable.formats.text import RULE

MAX_BYTES = 40 * 2**20
MAX_MEGAPIXELS = 70
SIDE = 384  # in pixels
MEDIA_TYPE = "image/webp"
HEIC_MARKS = (b"ftypheic", b"ftypheix", b"ftypmif1")

_decoding = Lock()  # a large PNG takes hundreds of megabytes


def shrunk(data: bytes, name: str = "The photo") -> bytes:
    too_large = Malformed(f"{name} is larger than the limit of {MAX_MEGAPIXELS} megapixels.", RULE)
    try:
        with _decoding, Image.open(BytesIO(data), formats=("JPEG", "PNG", "WEBP")) as image:
            if image.width * image.height > MAX_MEGAPIXELS * 1e6:
                raise too_large
            square = _square(image)
    except (Image.DecompressionBombError, Image.DecompressionBombWarning):
        raise too_large from None
    except UnidentifiedImageError:
        if data[4:12] in HEIC_MARKS:
            advice = "Save or share it as a JPEG, or take a screenshot of it."
            raise Malformed(f"{name} is a HEIC picture, which can't be read here. {advice}", RULE) from None
        raise Malformed(f"{name} is not a JPEG, PNG or WebP picture.", RULE) from None
    except (OSError, SyntaxError, ValueError):
        raise Malformed(f"{name} is damaged, or only a part of it arrived.", RULE) from None
    square.info.clear()
    square.save(small := BytesIO(), "WEBP", quality=80)
    return small.getvalue()


def _square(image: Image.Image) -> Image.Image:
    """Its middle, in the colours that browsers assume."""
    image.draft("RGB", (2 * SIDE, 2 * SIDE))  # a JPEG is then never unpacked at its full size
    mode = "RGBA" if image.has_transparency_data else "RGB"
    square = ImageOps.fit(image if image.mode == mode else image.convert(mode), (SIDE, SIDE), Image.Resampling.LANCZOS)
    with suppress(SyntaxError, struct.error):  # editors spoil the EXIF data of sound pictures
        ImageOps.exif_transpose(square, in_place=True)
    if profile := image.info.get("icc_profile"):
        with suppress(ImageCms.PyCMSError):
            ImageCms.profileToProfile(square, BytesIO(profile), ImageCms.createProfile("sRGB"), inPlace=True)
    return square
