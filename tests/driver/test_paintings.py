"""Every kind of PNG or JPEG paints the universe of its pixels, in the driver and Python alike."""

import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from PIL import Image, ImageOps
from program import SMALL, refusal, report, succeed

import bpt

GREY, RGB, PALETTE, GREY_ALPHA, RGBA = 0, 2, 3, 4, 6
# First column, first row and their steps, for each pass.
ADAM7 = [
    (0, 0, 8, 8),
    (4, 0, 8, 8),
    (0, 4, 4, 8),
    (2, 0, 4, 4),
    (0, 2, 2, 4),
    (1, 0, 2, 2),
]
ADAM7 += [(0, 1, 1, 2)]
HEIGHT, WIDTH = 29, 37


def chunk(name, data):
    return struct.pack(">I", len(data)) + name + data + struct.pack(">I", zlib.crc32(name + data))


def header(width, height, depth=8, kind=RGBA, interlaced=False):
    fields = struct.pack(">IIBBBBB", width, height, depth, kind, 0, 0, interlaced)
    return b"\x89PNG\r\n\x1a\n" + chunk(b"IHDR", fields)


def packed(row, depth):
    bits = (row.reshape(-1, 1) >> np.arange(depth)[::-1]) & 1
    return b"\0" + np.packbits(bits.astype(np.uint8)).tobytes()


def png(samples, depth=8, kind=RGBA, interlaced=False, extra=b""):
    """Written from the specification, since Pillow saves only some of the kinds."""
    passes = ADAM7 if interlaced else [(0, 0, 1, 1)]
    rows = [packed(row, depth) for x, y, dx, dy in passes for row in samples[y::dy, x::dx]]
    start = header(samples.shape[1], samples.shape[0], depth, kind, interlaced) + extra
    return start + chunk(b"IDAT", zlib.compress(b"".join(rows))) + chunk(b"IEND", b"")


def digest_of(data):
    Path("painting.png").write_bytes(data)
    digest = report("run", *SMALL, "--paint", "painting.png", "--until", 0)["digest"]
    assert python_digest("painting.png") == digest
    return digest


def python_digest(image):
    with bpt.Universe(model_level=4) as universe:
        universe.paint(image)
        return universe.digest


def refusal_of(data):
    """The driver's message, which Python must share."""
    Path("logo.png").write_bytes(data)
    message = refusal("run", "--paint", "logo.png")
    with pytest.raises(bpt.Error) as error:
        python_digest("logo.png")
    assert message == f"bpt: {error.value}\n"
    assert "logo.png" in message
    return message


def saved(image, file_format, **settings):
    file = io.BytesIO()
    image.save(file, file_format, **settings)
    return file.getvalue()


def photograph():
    return Image.fromarray(noise(256, 3).astype(np.uint8))


def noise(levels, channels):
    return np.random.default_rng(5).integers(levels, size=(HEIGHT, WIDTH, channels))


def as_rgba(values):
    """Eight-bit samples of one to four channels."""
    channels = values.shape[2]
    colour = values[..., :3] if channels >= 3 else values[..., :1].repeat(3, axis=2)
    alpha = values[..., -1:] if channels % 2 == 0 else np.full_like(values[..., :1], 255)
    return np.dstack([colour, alpha])


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize(
    ("kind", "channels", "depth"),
    [(GREY, 1, depth) for depth in (1, 2, 4)]
    + [(k, c, d) for k, c in [(GREY, 1), (GREY_ALPHA, 2), (RGB, 3), (RGBA, 4)] for d in (8, 16)],
)
def test_grey_and_colour_at_every_depth(kind, channels, depth, interlaced):
    levels = min(2**depth, 256)
    values = noise(levels, channels) * 255 // (levels - 1)
    samples = values * (2**depth - 1) // 255
    assert digest_of(png(samples, depth, kind, interlaced)) == digest_of(png(as_rgba(values)))


@pytest.mark.parametrize("interlaced", [False, True])
@pytest.mark.parametrize("channels", [3, 4])
@pytest.mark.parametrize("depth", [1, 4, 8])
def test_palettes_with_and_without_alpha(depth, channels, interlaced):
    palette = noise(256, channels).reshape(-1, channels)[: 2**depth]
    extra = chunk(b"PLTE", palette[:, :3].astype(np.uint8).tobytes())
    if channels == 4:
        extra += chunk(b"tRNS", palette[:, 3].astype(np.uint8).tobytes())
    indices = noise(2**depth, 1)
    plain = png(as_rgba(palette[indices[..., 0]]))
    assert digest_of(png(indices, depth, PALETTE, interlaced, extra)) == digest_of(plain)


@pytest.mark.parametrize("depth", [8, 16])
@pytest.mark.parametrize(
    "note",
    [
        chunk(b"sRGB", b"\0"),
        chunk(b"gAMA", struct.pack(">I", 45455)),
        chunk(b"tEXt", b"a\0b"),
    ],
    ids=["sRGB", "gAMA", "tEXt"],
)
def test_an_editors_notes_change_nothing(note, depth):
    values = noise(256, 4)
    samples = values * (2**depth - 1) // 255
    assert digest_of(png(samples, depth, extra=note)) == digest_of(png(values))


@pytest.mark.parametrize(
    ("kind", "channels", "depth"),
    [(GREY, 1, depth) for depth in (1, 2, 4, 8, 16)] + [(RGB, 3, 8), (RGB, 3, 16)],
)
def test_one_colour_marked_as_clear(kind, channels, depth):
    full = 2**depth - 1
    plain = as_rgba(noise(2, channels) * 255)
    plain[(plain == 255).all(axis=2), 3] = 0
    key = chunk(b"tRNS", struct.pack(">H", full) * channels)
    marked = png(noise(2, channels) * full, depth, kind, extra=key)
    assert digest_of(marked) == digest_of(png(plain))


@pytest.mark.parametrize(("kind", "channels"), [(GREY, 1), (GREY_ALPHA, 2), (RGB, 3), (RGBA, 4)])
def test_sixteen_bits_keep_their_high_byte(kind, channels):
    samples = noise(2**16, channels)
    assert digest_of(png(samples, 16, kind)) == digest_of(png(as_rgba(samples >> 8)))


@pytest.mark.parametrize(
    ("mode", "settings"),
    [("RGB", {}), ("L", {}), ("RGB", {"progressive": True}), ("RGB", {"subsampling": 0})],
)
def test_a_jpeg_paints_its_decoded_pixels(mode, settings):
    data = saved(photograph().convert(mode), "JPEG", **settings)
    decoded = np.asarray(Image.open(io.BytesIO(data)).convert("RGBA"))
    assert digest_of(data) == digest_of(png(decoded))


@pytest.mark.parametrize("file_format", ["JPEG", "PNG"])
@pytest.mark.parametrize("orientation", range(1, 9))
def test_a_photograph_is_turned_upright(orientation, file_format):
    exif = Image.Exif()
    exif[0x0112] = orientation
    data = saved(photograph(), file_format, exif=exif)
    upright = ImageOps.exif_transpose(Image.open(io.BytesIO(data))).convert("RGBA")
    assert digest_of(data) == digest_of(png(np.asarray(upright)))
    assert python_digest(Image.open(io.BytesIO(data))) == python_digest(upright)


def test_pillows_own_limit_on_pixels_does_not_apply(monkeypatch):
    expected = digest_of(png(noise(256, 4)))
    monkeypatch.setattr(Image, "MAX_IMAGE_PIXELS", 10)
    assert digest_of(png(noise(256, 4))) == expected


def test_a_pillow_image_of_floats_is_read_right_or_refused():
    grey = noise(256, 1)[..., 0]
    assert python_digest(Image.fromarray(np.float32(grey / 255))) == python_digest(grey)
    for samples, cause in [(np.float32(grey), "floats from 0 to 1"), (np.int32(grey), "32-bit")]:
        with pytest.raises(bpt.ArgumentError, match=cause):
            python_digest(Image.fromarray(samples))


def test_linear_light_is_brought_to_srgb():
    linear = png(
        np.full((2, 2, 3), 128),
        kind=RGB,
        extra=chunk(b"gAMA", struct.pack(">I", 100000)),
    )
    encoded = round(255 * (128 / 255) ** (1 / 2.2))
    assert digest_of(linear) == digest_of(png(np.full((2, 2, 3), encoded), kind=RGB))


def test_another_painting_is_another_universe():
    assert digest_of(png(noise(256, 4))) != digest_of(png(noise(255, 4)))


@pytest.mark.parametrize("real_format", ["GIF", "BMP", "TIFF", "WebP"])
def test_another_format_named_png_is_called_by_its_name(real_format):
    assert f"in {real_format} format" in refusal_of(saved(photograph(), real_format))


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (b"a shopping list", "not a PNG"),
        (png(noise(256, 4))[:500], "cut short"),
        (png(noise(256, 4)).replace(b"IHDR\0\0\0", b"IHDR\0\0\1"), "CRC"),
        (saved(photograph(), "JPEG")[:-200], "cut short"),
        (saved(photograph().convert("CMYK"), "JPEG"), "CMYK"),
        (saved(photograph().convert("F"), "TIFF"), "TIFF"),
        (saved(photograph().convert("I"), "TIFF"), "TIFF"),
        (header(16385, 9) + chunk(b"IDAT", b""), "limit of 16384"),
        (header(2**30, 2**30) + chunk(b"IDAT", b""), "limit of 16384"),
    ],
    ids=[
        "empty",
        "text",
        "short",
        "flipped",
        "short-jpeg",
        "cmyk",
        "float",
        "32-bit",
        "wide",
        "vast",
    ],
)
def test_a_file_that_cannot_be_painted_says_why(data, cause):
    assert cause in refusal_of(data)


def test_a_universe_past_its_filling_takes_no_painting():
    Path("logo.png").write_bytes(png(noise(256, 4)))
    succeed("run", *SMALL, "--until", "physical_nova", "--save", "u.bpt")
    assert "--paint" in refusal("run", "--load", "u.bpt", "--paint", "logo.png")
