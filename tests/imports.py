"""Refuses an #include in lib that points the wrong way, or that closes a cycle between files.

python3 tests/imports.py lib
"""

import graphlib
import re
import sys
from pathlib import Path

# A module may import those before it.
MODULES = [
    "core",
    "matter",
    "stars",
    "galaxies",
    "feedback",
    "nova",
    "config",
    "step",
    "snapshot",
    "query",
    "scene",
    "json",
]
# These are hosts: they have the public headers, and those of core that are macros and inlines.
HOSTS = ["player", "render"]
FOR_HOSTS = {"core/assert.h", "core/math/kernel.h", "core/math/vector.h", "core/symbols.h"}
# So that their own public calls check arguments, sizes and the float mode as all others do.
FOR_HOSTS |= {"core/arguments.h", "core/math/float_mode.h", "core/sized.h", "core/status.h"}
# How bodies are laid out is matter's own affair.
PRIVATE = {"matter": ("matter/store/", "matter/gravity/")}


def why_not(source, header):
    """The rule that this import breaks, or None."""
    importer, owner = source.split("/")[0], header.split("/")[0]
    if importer == owner or owner not in MODULES + HOSTS:
        return None
    if importer in HOSTS:
        return None if header in FOR_HOSTS else f"{importer} uses the public headers alone"
    if importer not in MODULES:
        return f"{importer} is not among the modules of {Path(__file__).name}"
    if owner in HOSTS or MODULES.index(owner) > MODULES.index(importer):
        return f"{owner} comes after {importer}"
    if header.startswith(PRIVATE.get(owner, ())):
        return f"that is private to {owner}"
    return None


def faults(lib):
    imports = {}
    for path in sorted(lib.rglob("*.[ch]")):
        source = path.relative_to(lib).as_posix()
        # A source file and its header count as one.
        unit = source[:-2]
        for header in re.findall(r'^#include "(.+)"', path.read_text(), re.MULTILINE):
            if rule := why_not(source, header):
                yield f"{source} imports {header}, but {rule}"
            if header[:-2] != unit:
                imports.setdefault(unit, set()).add(header[:-2])
    while True:
        try:
            return graphlib.TopologicalSorter(imports).prepare()
        except graphlib.CycleError as error:
            cycle = error.args[1][::-1]
            yield "a cycle of imports: " + " -> ".join(cycle)
            imports[cycle[0]].remove(cycle[1])


if __name__ == "__main__":
    sys.exit("\n".join(faults(Path(sys.argv[1]))) or 0)
