"""Writes the declarations of the Python package: a module for each kind."""

import json
import keyword
import re
from collections.abc import Iterator

from model import Api, Enum, Struct, Variable, pascal, quoted, short

CTYPES = {
    "char": "c_char",
    "uint8_t": "c_uint8",
    "int32_t": "c_int32",
    "uint32_t": "c_uint32",
    "int64_t": "c_int64",
    "uint64_t": "c_uint64",
    "float": "c_float",
    "double": "c_double",
}


def heading(subject: str) -> str:
    return (
        f'"""{subject}. Written by `make generate` from the C headers; do not edit."""\n\n'
        "# ruff: noqa\n# fmt: off\n"
    )


def constants(api: Api) -> Iterator[str]:
    yield heading("The constants, without their prefix")
    flags = [member for enum in api.enums.values() if not enum.names for member in enum.members]
    for constant in api.macros + flags:
        yield f"{short(constant.name)} = {json.dumps(constant.value)}"


def plural(enum: Enum) -> str:
    """bpt_epoch as EPOCHS."""
    name = short(enum.name).upper()
    if name.endswith("_BY"):
        return name
    return re.sub("Y$", "IE", name) + ("ES" if name.endswith("S") else "S")


def enums(api: Api) -> Iterator[str]:
    yield heading("The enums, as tuples of names")
    yield "from .names import Names\n"
    for enum in api.enums.values():
        if enum.names:
            yield f"{plural(enum)} = Names({quoted(short(enum.name))}, {json.dumps(enum.names)})"


def functions(api: Api) -> Iterator[str]:
    yield heading("The calls, without their prefix")
    yield "#: The result's type, the parameters' types, and the records whose sizes follow those."
    yield "SIGNATURES: dict[str, tuple[str, list[str], list[str]]] = {"
    for name, call in api.functions.items():
        parameters = json.dumps([str(each.type.as_parameter) for each in call.parameters])
        yield f'    "{short(name)}": ("{call.result}", {parameters}, {json.dumps(call.sized)}),'
    yield "}"


def types_of(api: Api, member: Variable) -> tuple[str, str]:
    """Its type in Python, and in ctypes."""
    base, length = member.type.base, member.type.length
    if member.type.stars:
        python, ctype = ("str", "c_char_p") if member.type.is_text else ("int", "c_void_p")
    elif base in api.structs:
        python, ctype = pascal(base), f"{pascal(base)}.raw"
    else:
        python, ctype = "float" if base in ("float", "double") else "int", CTYPES[base]
    named = api.enum_of(member)
    if not length:
        return "str" if named else "bool" if member.is_flag else python, ctype
    if base == "char":
        return "str", f"c_char * {length}"
    items = ", ".join([python] * length if length <= 4 else [python, "..."])
    return f"dict[str, {python}]" if named else f"tuple[{items}]", f"{ctype} * {length}"


def field_line(api: Api, struct: Struct, member: Variable) -> str:
    hidden = struct.is_hidden(member) or member.type.base == "function" or member.name == "user"
    name = "_" * hidden + member.name + "_" * keyword.iskeyword(member.name)
    names = f", enums.{plural(enum)}" if (enum := api.enum_of(member)) else ""
    python, ctype = types_of(api, member)
    about = f"{quoted(member.unit)}, {quoted(member.help)}{names}"
    return f"    {name}: Annotated[{python}, {ctype}, {about}]"


def structs(api: Api) -> Iterator[str]:
    yield heading("The structs")
    yield f"from ctypes import c_char_p, c_void_p, {', '.join(CTYPES.values())}"
    yield "from typing import Annotated\n"
    yield "from . import enums\nfrom .record import Record as _Record"
    for name, struct in api.structs.items():
        yield f'\n\nclass {pascal(name)}(_Record):\n    ""{quoted(struct.help)}""\n'
        yield from (field_line(api, struct, member) for member in struct.fields)
