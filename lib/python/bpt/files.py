"""Writing a file so that a failure leaves the old one whole."""

from ._abi.library import lib
from ._scalars import PathLike, c_path


def write_file(path: PathLike, contents: bytes | str) -> None:
    """Replaces the file whole or not at all, as `Universe.save` does. Text is written as UTF-8."""
    data = contents.encode() if isinstance(contents, str) else bytes(contents)
    lib.file_replace(c_path(path), data, len(data))
