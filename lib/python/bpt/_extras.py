"""Imports the optional packages, each when it is first needed."""

import importlib
from typing import Any


def extra(module: str, package: str) -> Any:
    """The module, or an ImportError that says what to install."""
    try:
        return importlib.import_module(module)
    except ImportError as error:
        raise ImportError(f"this needs {package}: pip install {package}") from error
