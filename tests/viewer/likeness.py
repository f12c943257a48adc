"""Comparing what a GPU drew with the driver's software picture of the same frame."""

import numpy as np
import program

BLOCK = 8


def driver_picture(path, *arguments):
    program.succeed("render", *arguments, "--out", path)
    return program.pixels(path)


def blocks(picture):
    """The mean of each block of pixels, since the two scatter their tiny stars differently."""
    rows, columns = (side // BLOCK for side in picture.shape[:2])
    whole = picture[: rows * BLOCK, : columns * BLOCK, :3]
    return whole.reshape(rows, BLOCK, columns, BLOCK, 3).mean(axis=(1, 3))


def unlikeness(picture, reference):
    """The root mean square of their difference over that of the reference: 1 if it is black."""
    assert picture.shape[:2] == reference.shape[:2]
    assert reference.max() > 32, "the reference shows nothing"
    return np.linalg.norm(blocks(picture) - blocks(reference)) / np.linalg.norm(blocks(reference))


def assert_alike(picture, reference):
    measured = unlikeness(picture, reference)
    assert measured < 0.1, f"they differ by {measured:.0%}"
