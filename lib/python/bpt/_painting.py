"""Turns an array, a Pillow image or a file into the RGBA pixels that C paints with."""

import io
import os
from pathlib import Path
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._abi import structs
from ._abi.constants import MAX_PAINTING_BYTES, MAX_PAINTING_SIDE
from ._abi.library import lib
from ._arrays import colour_bytes, numbers
from ._extras import extra
from .errors import ArgumentError, LimitError

_OPAQUE = 255


def rgba_image(image: Any) -> NDArray[np.uint8]:
    """Rows of RGBA pixels, from a grey, RGB or RGBA array, a Pillow image or a PNG or JPEG file."""
    if isinstance(image, str | os.PathLike):
        try:
            return _read_file(Path(image))
        except (ArgumentError, LimitError) as error:
            raise type(error)(f"{os.fspath(image)}: {error}") from None
    if hasattr(image, "getbands"):
        _check_size(*image.size)
        # Older versions of Pillow hold a 16-bit PNG in 32 bits.
        if image.mode == "I" and image.format != "PNG":
            raise ArgumentError("the image has 32-bit samples; scale them to 8 or 16 bits")
        return _from_array(_pillow_pixels(extra("PIL.ImageOps", "pillow").exif_transpose(image)))
    return _from_array(image)


def _read_file(path: Path) -> NDArray[np.uint8]:
    """Pillow only decompresses: C decides what the file means, as it does for the driver."""
    if path.stat().st_size > MAX_PAINTING_BYTES:
        raise LimitError(f"the file is past the limit of {MAX_PAINTING_BYTES} bytes")
    data = path.read_bytes()
    painting = structs.Painting()
    lib.painting_inspect(np.frombuffer(data, np.uint8), len(data), painting)
    decoded = _decompress(data, painting.format)
    rgba = np.empty((painting.height, painting.width, 4), np.uint8)
    if decoded.size != rgba.size:
        raise ArgumentError("the image is damaged: its pixels do not match its header")
    lib.painting_correct(painting, decoded, rgba)
    return rgba


def _decompress(data: bytes, file_format: str) -> NDArray[np.uint8]:
    # Image.open() would apply Pillow's own limit on pixels, which is lower than ours.
    name = file_format.title()
    reader = getattr(extra(f"PIL.{name}ImagePlugin", "pillow"), f"{name}ImageFile")
    try:
        with reader(io.BytesIO(data)) as image:
            image.load()
            if image.mode != "P":
                image.info.pop("transparency", None)
            return _from_array(_pillow_pixels(image))
    except (OSError, SyntaxError, ValueError) as error:
        raise ArgumentError(f"the {file_format.upper()} is damaged: {error}") from None


def _pillow_pixels(image: Any) -> NDArray[Any]:
    """Pillow's own conversion clips deep grey at 255, and rounds floats to 0 or 1."""
    if image.mode == "F":
        return np.asarray(image)
    if image.mode.startswith("I"):
        return np.asarray(image) >> 8
    return np.asarray(image if image.mode == "RGBA" else image.convert("RGBA"))


def _from_array(image: Any) -> NDArray[np.uint8]:
    pixels = numbers("the image", image)
    if pixels.ndim == 2:
        pixels = pixels[..., np.newaxis]
    if pixels.ndim != 3 or pixels.shape[2] not in (1, 3, 4):
        raise ArgumentError(
            f"the image must have the shape (rows, columns), (rows, columns, 3) or "
            f"(rows, columns, 4), not {np.shape(image)}"
        )
    _check_size(pixels.shape[1], pixels.shape[0])
    colours = colour_bytes("the image", pixels)
    if pixels.shape[2] == 4:
        return colours
    rgba = np.full((*pixels.shape[:2], 4), _OPAQUE, np.uint8)
    rgba[..., :3] = colours
    return rgba


def _check_size(width: int, height: int) -> None:
    if max(width, height) > MAX_PAINTING_SIDE:
        raise LimitError(
            f"the image is {width} by {height} pixels; the limit is {MAX_PAINTING_SIDE} a side"
        )
