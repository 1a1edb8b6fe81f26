"""Turns any image file into a frame for the display."""

from __future__ import annotations

import warnings
from math import ceil
from pathlib import Path

from PIL import Image, ImageOps

from turnto.books.nodes import Fault

SIZE = 128, 64
MAX_PIXELS = 50_000_000
TOO_LARGE = (Image.DecompressionBombError, Image.DecompressionBombWarning)


def dithered(folder: Path, file: str) -> bytes:
    """Eight rows of 128 columns, bit 0 at the top."""
    try:
        with warnings.catch_warnings(action="error", category=Image.DecompressionBombWarning):
            image = Image.open(folder / file)
        with image:
            if image.width * image.height > MAX_PIXELS:
                raise Image.DecompressionBombError
            image.draft("L", (2 * SIZE[0], 2 * SIZE[1]))
            picture = ImageOps.exif_transpose(image)
            if picture.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
                picture = picture.convert("I").point(lambda level: level / 257)
            picture = picture.convert("RGBA")
    except FileNotFoundError:
        raise Fault(f'there is no picture "{file}" beside the source.') from None
    except TOO_LARGE:
        raise Fault(f'"{file}" has more than the limit of {MAX_PIXELS:,} pixels.') from None
    except (OSError, ValueError, SyntaxError):
        raise Fault(f'"{file}" cannot be read as a picture. Save it as a PNG.') from None
    # Transparent drawings are mostly dark ink, meant for white paper.
    grey = Image.alpha_composite(Image.new("RGBA", picture.size, "white"), picture).convert("L")
    # `pad` fails on a picture so thin that a side comes to less than half a pixel.
    least = ceil(grey.height / SIZE[1]), ceil(grey.width / SIZE[0])
    grey = grey.resize((max(grey.width, least[0]), max(grey.height, least[1])))
    frame = ImageOps.pad(grey, SIZE, Image.Resampling.LANCZOS, color=0).convert("1")
    columns = frame.transpose(Image.Transpose.ROTATE_270).tobytes()  # 8 bytes each, bottom first
    return b"".join(columns[7 - row :: 8] for row in range(8))
