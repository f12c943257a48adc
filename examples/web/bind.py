"""Asks the C compiler what the public headers declare, and writes that down for JavaScript.

    bind.py FOLDER COMPILER [FLAG]...

FOLDER/declarations.js gets every constant, every struct's layout and every call's type, and
FOLDER/exports.txt the calls that the WebAssembly module is to export.
"""

import json
import re
import subprocess
import sys
from pathlib import Path
from typing import Any

Node = dict[str, Any]

# A page has no files, and no cJSON.
LEFT_OUT = re.compile(r"json|_save$|_load$")
ALLOCATOR = {"malloc": "(bytes: number) => number", "free": "(pointer: number) => void"}
SCALARS = {"uint32_t": "Uint32", "uint64_t": "BigUint64", "float": "Float32", "double": "Float64"}


def ask(compiler: list[str], *flags: str) -> str:
    command = [*compiler, *flags, "-x", "c", "include/bpt/bpt.h"]
    return subprocess.run(command, check=True, stdout=subprocess.PIPE, text=True).stdout


def children(node: Node, kind: str) -> list[Node]:
    return [child for child in node.get("inner", []) if child["kind"] == kind]


def constants(tree: Node, macros: str) -> dict[str, float]:
    """The enumerators, and the macros that are plain numbers."""
    plain = re.findall(r"^#define BPT_(\w+) ([\d.]+)$", macros, re.MULTILINE)
    found = {name: json.loads(value) for name, value in plain}
    for enum in children(tree, "EnumDecl"):
        value = -1
        for member in children(enum, "EnumConstantDecl"):
            given = children(member, "ConstantExpr")
            value = int(given[0]["value"]) if given else value + 1
            found[member["name"].removeprefix("BPT_")] = value
    return found


def field(offset: str, c_type: str, length: str, name: str) -> tuple[str, str]:
    """Its entry in a layout, and in a type."""
    if c_type.startswith("struct "):
        kind = js_type = c_type.removeprefix("struct ")
    elif c_type == "const char *":
        kind, js_type = '"Text"', "string"
    else:
        kind, js_type = f'"{SCALARS["uint32_t" if "*" in c_type else c_type]}"', "number"
    more = f", length: {length}" if length else ""
    return (
        f"{name}: {{ offset: {offset}, kind: {kind}{more} }}",
        f"{name}: {js_type}{'[]' if length else ''}",
    )


def structs(layouts: str) -> dict[str, str]:
    """A type and a layout for each, under the struct's own name."""
    found = {}
    record = r"^ +0 \| struct (bpt_\w+)\n(.*?)\| \[sizeof=(\d+)"
    member = r"^ +(\d+) \|   (\S.*?)(?:\[(\d+)\])? (\w+)$"
    for name, body, size in re.findall(record, layouts, re.MULTILINE | re.DOTALL):
        fields = [field(*parts) for parts in re.findall(member, body, re.MULTILINE)]
        entries, types = zip(*fields, strict=True)
        found[name] = (
            f"/** @typedef {{{{ {', '.join(types)} }}}} {name} */\n"
            f'/** @type {{import("./heap.js").Layout<{name}>}} */\n'
            f"export const {name} = {{ size: {size}, fields: {{ {', '.join(entries)} }} }};\n"
        )
    return found


def wasm_type(c_type: str) -> str:
    return {"void": "void", "uint64_t": "bigint"}.get(c_type.strip(), "number")


def signature(function: Node, struct_names: set[str]) -> str:
    """A struct is returned through a pointer that comes first."""
    result = function["type"]["qualType"].split("(")[0].strip()
    parameters = [
        f"{parameter['name']}_: {wasm_type(parameter['type']['qualType'])}"
        for parameter in children(function, "ParmVarDecl")
    ]
    if result in struct_names:
        parameters, result = ["result: number", *parameters], "void"
    return f"({', '.join(parameters)}) => {wasm_type(result)}"


def main(folder: Path, compiler: list[str]) -> None:
    tree = json.loads(ask(compiler, "-fsyntax-only", "-Xclang", "-ast-dump=json"))
    records = structs(ask(compiler, "-fsyntax-only", "-Xclang", "-fdump-record-layouts-complete"))
    calls = ALLOCATOR | {
        function["name"]: signature(function, set(records))
        for function in children(tree, "FunctionDecl")
        if function["name"].startswith("bpt_") and not LEFT_OUT.search(function["name"])
    }
    numbers = json.dumps(constants(tree, ask(compiler, "-E", "-dM")), indent=2)
    members = "".join(f" *   {name}: {call},\n" for name, call in calls.items())
    (folder / "declarations.js").write_text(
        f"export const constants = Object.freeze({numbers});\n"
        f"/** @typedef {{{{\n{members} * }}}} Calls */\n" + "".join(records.values())
    )
    (folder / "exports.txt").write_text(json.dumps([f"_{name}" for name in calls]))


if __name__ == "__main__":
    main(Path(sys.argv[1]), sys.argv[2:])
