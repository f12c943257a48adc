"""Writes everything that follows from the public headers.

    python3 lib/bindgen                  the files that are kept in the repository
    python3 lib/bindgen --check          fails if one of those is out of date
    python3 lib/bindgen --js FOLDER      the JavaScript declarations and WebAssembly's exports
    python3 lib/bindgen --csharp FOLDER  the C# declarations
    python3 lib/bindgen --abi FILE       the ABI, for a release to keep

The C table and the Python declarations are kept so that building the library needs no Python.
"""

import argparse
import sys
from collections.abc import Iterable
from pathlib import Path

import abi
import c_table
import csharp
import csharp_methods
import javascript
import python
import reference
from headers import HeaderError, read_api
from model import Api

ROOT = Path(__file__).resolve().parents[2]

Outputs = dict[Path, Iterable[str]]


def kept_files(api: Api, root: Path) -> Outputs:
    package = root / "lib/python/bpt/_abi"
    return {
        root / "lib/query/records/descriptions.c": c_table.lines(api),
        root / "docs/reference.md": reference.lines(api),
        package / "constants.py": python.constants(api),
        package / "enums.py": python.enums(api),
        package / "functions.py": python.functions(api),
        package / "structs.py": python.structs(api),
    }


def js_files(api: Api, folder: Path) -> Outputs:
    return {
        folder / "constants.js": javascript.constants(api),
        folder / "constants.d.ts": javascript.constants_types(api),
        folder / "structs.js": javascript.structs(api),
        folder / "structs.d.ts": javascript.structs_types(api),
        folder / "functions.js": javascript.functions(api),
        folder / "functions.d.ts": javascript.functions_types(api),
        folder / "exports.txt": javascript.exports(api),
    }


def csharp_files(api: Api, folder: Path) -> Outputs:
    return {
        folder / "Declarations.g.cs": csharp.lines(api),
        folder / "Methods.g.cs": csharp_methods.lines(api),
    }


def main() -> None:
    parser = argparse.ArgumentParser(
        "bindgen", description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("--check", action="store_true")
    parser.add_argument("--js", type=Path, metavar="FOLDER")
    parser.add_argument("--csharp", type=Path, metavar="FOLDER")
    parser.add_argument("--abi", type=Path, metavar="FILE")
    options = parser.parse_args()
    try:
        api = read_api(ROOT / "include/bpt")
    except HeaderError as error:
        sys.exit(str(error))

    if options.js:
        outputs = js_files(api, options.js)
    elif options.csharp:
        outputs = csharp_files(api, options.csharp)
    elif options.abi:
        outputs = {options.abi: abi.lines(api)}
    else:
        outputs = kept_files(api, ROOT)
    for path, lines in outputs.items():
        text = ("\n".join(lines).rstrip() + "\n").encode()
        if path.exists() and path.read_bytes() == text:
            continue
        if options.check:
            sys.exit(f"{path} is out of date: run `make generate`")
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text)


if __name__ == "__main__":
    main()
