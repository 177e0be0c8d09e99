"""From a picture's file to a small, upright WebP, with at most one copy of the full picture in memory.

It runs as a short-lived program, without Django: a server would never give that much memory back.
"""

import struct
import sys
from contextlib import suppress
from io import BytesIO
from math import ceil
from typing import IO

from PIL import ExifTags, Image, ImageOps, JpegImagePlugin

FORMATS = ("PNG", "JPEG", "WEBP", "GIF")
MAX_MEGAPIXELS = 65  # At four bytes each.
MAX_WEBP_MEGAPIXELS = 16  # Its decoder holds four copies.
MAX_PROGRESSIVE_MEGAPIXELS = 25  # Its decoder holds up to eight bytes for each, at any scale.
MAX_SIDE = 50_000  # Each row costs memory too.
TOO_LARGE = 3  # The exit status. The limit is then written in place of the picture.
_STRIP = 32  # Rows of the result.
_HALVED_COLOR = 2  # Pillow's number for 4:2:0, which cameras and phones write.


class _TooLarge(Exception):
    """Its text is the limit."""


def _as_webp(file: IO[bytes], side: int) -> bytes:
    try:
        small = _opened_small(file, side)
    except Image.DecompressionBombError as error:
        raise _TooLarge(f"pixels {MAX_MEGAPIXELS}") from error
    small.thumbnail((side, side))
    ImageOps.exif_transpose(small, in_place=True)
    small.save(webp := BytesIO(), "WEBP", quality=85, method=2)
    return webp.getvalue()


def _opened_small(file: IO[bytes], side: int) -> Image.Image:
    """Under twice `side`. The full picture is freed on return."""
    with Image.open(file, formats=FORMATS) as image:
        _check_size(image)
        scale = min(1, side / max(image.size))
        image.draft(None, (ceil(image.width * scale), ceil(image.height * scale)))
        image.load()  # The decoder frees its own memory before the result takes any.
        small = _reduced(image, max(1, max(image.size) // side))
        # Only this tag is carried over: Pillow can't write a mistyped one back.
        with suppress(SyntaxError, ValueError, struct.error):
            small.getexif()[ExifTags.Base.Orientation] = image.getexif().get(ExifTags.Base.Orientation)
    return small


def _check_size(image: Image.Image) -> None:
    megapixels, kind = MAX_MEGAPIXELS, "pixels"
    is_progressive = image.info.get("progressive") and image.mode != "L"
    if image.format == "WEBP":
        megapixels, kind = MAX_WEBP_MEGAPIXELS, "webp"
    elif is_progressive and JpegImagePlugin.get_sampling(image) != _HALVED_COLOR:
        megapixels = MAX_PROGRESSIVE_MEGAPIXELS
        kind = "progressive"
    if image.width * image.height > megapixels * 10**6:
        raise _TooLarge(f"{kind} {megapixels}")
    if max(image.size) > MAX_SIDE:
        raise _TooLarge(f"side {MAX_SIDE}")


def _reduced(image: Image.Image, factor: int) -> Image.Image:
    """Strip by strip, since Pillow copies whatever it converts or reduces."""
    mode = "RGBA" if image.has_transparency_data else "RGB"
    small = Image.new(mode, (ceil(image.width / factor), ceil(image.height / factor)))
    for top in range(0, image.height, _STRIP * factor):
        strip = image.crop((0, top, image.width, min(image.height, top + _STRIP * factor)))
        small.paste(_converted(strip, mode).reduce(factor), (0, top // factor))
    return small


def _converted(strip: Image.Image, mode: str) -> Image.Image:
    if strip.mode != "I;16":
        return strip.convert(mode)
    # Pillow would clip 16-bit grey at 255, not scale it.
    grey = strip.point(lambda value: value / 257 + 0.5).convert("L").convert("RGB")
    if mode == "RGBA":
        opacities = [255] * 2**16
        opacities[strip.info["transparency"]] = 0
        grey.putalpha(strip.convert("I").point(opacities, "L"))
    return grey


if __name__ == "__main__":
    try:
        sys.stdout.buffer.write(_as_webp(BytesIO(sys.stdin.buffer.read()), int(sys.argv[1])))
    except _TooLarge as limit:
        sys.stdout.buffer.write(str(limit).encode())
        sys.exit(TOO_LARGE)
