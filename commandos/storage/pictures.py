"""Players' pictures. Their size is checked before they are decoded."""

import hashlib
import io
import struct
import warnings
from contextlib import suppress
from functools import cached_property
from typing import TYPE_CHECKING

from attrs import field, frozen

from commandos.engine.errors import Refusal
from commandos.engine.i18n import _

if TYPE_CHECKING:
    from PIL.Image import Image

LARGEST_PICTURE = 8 * 2**20  # bytes, of one that a mission names
MOST_PIXELS, MOST_FOR_A_FIGURE = 100_000_000, 4_000_000
KEPT_SIDE, _KEPT_FOR_A_FIGURE = 2400, 400  # pixels, once imported
SUFFIXES = (".png", ".jpg", ".jpeg", ".webp")
_FORMATS = ("PNG", "JPEG", "WEBP")
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError)


@frozen
class Picture:
    name: str = ""  # of its file
    data: bytes = field(default=b"", repr=False)
    missing: str = ""  # the digest of data that a save names, and that was not found beside it

    @cached_property
    def digest(self) -> str:
        return self.missing or hashlib.sha256(self.data).hexdigest()


def is_picture(data: bytes) -> bool:
    return data.startswith((b"\x89PNG", b"\xff\xd8\xff")) or (data[:4], data[8:12]) == (b"RIFF", b"WEBP")


def pixels_in(data: bytes) -> int:
    """From its header alone. A damaged one has none, and is left for `opened` to refuse."""
    from PIL import Image

    try:
        with warnings.catch_warnings(action="ignore"), Image.open(io.BytesIO(data), formats=_FORMATS) as image:
            return image.width * image.height
    except Image.DecompressionBombError:
        return MOST_PIXELS
    except _DAMAGE:
        return 0


def opened(data: bytes, also: tuple[str, ...] = (), most_pixels: int = MOST_PIXELS) -> "Image":
    """Upright, as a camera meant it. `also` are further formats, by Pillow's names."""
    from PIL import Image, ImageOps

    too_large = Refusal(_("The picture has over {limit} million pixels. Make it smaller.", limit=most_pixels // 10**6))
    try:
        with warnings.catch_warnings(action="ignore"):
            image = Image.open(io.BytesIO(data), formats=(*_FORMATS, *also))
            if image.width * image.height > most_pixels:
                raise too_large
            image.load()
            with suppress(SyntaxError, ValueError, TypeError, struct.error):  # damaged notes spoil no picture
                ImageOps.exif_transpose(image, in_place=True)
            return image.convert("RGBA")
    except Image.DecompressionBombError:
        raise too_large from None
    except _DAMAGE:
        raise Refusal(_("The picture is damaged, or is not a PNG, a JPEG or a WebP. Save it again as one.")) from None


def as_portrait(image: "Image", name: str) -> Picture:
    """Small enough to keep, with its clear background if it has one."""
    image.thumbnail((_KEPT_FOR_A_FIGURE, _KEPT_FOR_A_FIGURE))
    image.save(file := io.BytesIO(), "PNG")
    return Picture(f"{name}.png", file.getvalue())


def as_background(image: "Image") -> Picture:
    """Small enough to keep. It is given its name when its mission is written."""
    from PIL import Image

    image.thumbnail((KEPT_SIDE, KEPT_SIDE))
    flat, file = Image.new("RGB", image.size, (34, 36, 38)), io.BytesIO()
    flat.paste(image, mask=image)
    flat.save(file, "JPEG", quality=86)
    return Picture(data=file.getvalue())
