"""Writes the JavaScript declarations for WebAssembly, each module with its TypeScript types."""

import json
from collections.abc import Iterator
from typing import Any

from model import Api, Enum, Function, Type, Variable, one_line, short

HEADING = "// Written by lib/bindgen from the C headers. Do not edit."
POINTER_BYTES = 4
#: A page has no files, no cJSON and no threads.
LEFT_OUT = ("files.h", "json.h", "task.h", "workers.h")
#: As DataView names them. Whatever is missing is an enum.
KINDS = {
    "char": "Char",
    "void": "Uint8",
    "uint8_t": "Uint8",
    "int": "Int32",
    "int32_t": "Int32",
    "uint32_t": "Uint32",
    "size_t": "Uint32",
    "int64_t": "BigInt64",
    "uint64_t": "BigUint64",
    "float": "Float32",
    "double": "Float64",
}
#: Every other field of 64 bits is a count, which a number holds exactly.
WHOLE_BITS = ("digest", "seed")


def offered(api: Api) -> list[Function]:
    return [
        call
        for call in api.functions_outside(*LEFT_OUT)
        if not any(
            each.name == "path" or each.type.base in api.callbacks for each in call.parameters
        )
    ]


def exports(api: Api) -> Iterator[str]:
    yield json.dumps(["_malloc", "_free", *(f"_{call.symbol}" for call in offered(api))])


def doc(text: str, unit: str = "", indent: str = "") -> Iterator[str]:
    if text:
        yield f"{indent}/** {f'[{unit}] ' * bool(unit)}{one_line(text)} */"


def literal(members: dict[str, Any]) -> str:
    """An object whose values are code already. Empty ones are left out."""
    return "{ " + ", ".join(f"{key}: {code}" for key, code in members.items() if code != "") + " }"


def names_code(enum: Enum | None) -> str:
    return f"names.{short(enum.name)}" if enum and enum.names else ""


def name_or_code(enum: Enum | None) -> str:
    return f'number | Name<"{short(enum.name)}">' if enum and enum.names else "number"


# ---- Constants


def constant_values(api: Api) -> dict[str, dict[str, Any]]:
    return {
        "constants": {short(each.name): each.value for each in api.constants},
        "names": {short(name): enum.names for name, enum in api.enums.items() if enum.names},
    }


def constants(api: Api) -> Iterator[str]:
    yield HEADING
    for name, values in constant_values(api).items():
        yield f"export const {name} = Object.freeze({json.dumps(values)});"


def constants_types(api: Api) -> Iterator[str]:
    yield HEADING
    yield "/** The C constants, without `BPT_`. */\nexport const constants: {"
    for each in api.constants:
        yield from doc(each.help, indent="  ")
        kind = "string" if isinstance(each.value, str) else "number"
        yield f"  readonly {short(each.name)}: {kind};"
    yield "};\n/** The names of each enum's values, by code. */\nexport const names: {"
    for name, values in constant_values(api)["names"].items():
        yield f"  readonly {name}: readonly {json.dumps(values)};"
    yield "};\nexport type Name<Enum extends keyof typeof names> = (typeof names)[Enum][number];"


# ---- Structs


def field_entry(api: Api, member: Variable, offset: int) -> str:
    base = member.type.base
    if member.type.stars:
        kind = '"Text"' if member.type.is_text else '"Uint32"'
    else:
        kind = base if base in api.structs else f'"{KINDS[base]}"'
    return literal(
        {
            "offset": offset,
            "kind": kind,
            "length": member.type.length or "",
            "names": names_code(api.enum_of(member)),
            "bigint": "true" * (member.name in WHOLE_BITS),
            "unit": json.dumps(member.unit),
            "help": json.dumps(member.help),
        }
    )


def structs(api: Api) -> Iterator[str]:
    yield HEADING
    yield 'import { names } from "./constants.js";'
    for name, struct in api.structs.items():
        layout = api.layout(struct, POINTER_BYTES)
        default = api.functions.get(f"{name}_default")
        yield f"export const {name} = {{\n  size: {layout.size},"
        yield f"  hasSize: {json.dumps(struct.has_size)},"
        yield f"  defaults: {json.dumps(default and default.symbol)},\n  fields: {{"
        for member in struct.visible:
            entry = field_entry(api, member, layout.offsets[member.name])
            yield f"    {member.name}: {entry},"
        yield "  },\n};"


def field_type(api: Api, member: Variable, given: bool) -> str:
    """Its type when read or, if `given`, all that may be written to it."""
    if member.type.is_text or member.type.base == "char":
        return "string"
    if member.type.base in api.structs and not member.type.stars:
        item = member.type.base + "_input" * given
    elif member.name in WHOLE_BITS:
        item = "bigint"
    elif given and not member.type.length:
        item = "number | boolean" if member.is_flag else name_or_code(api.enum_of(member))
    else:
        item = "number"
    if not member.type.length:
        return item
    return f"ArrayLike<{item}>" if given else f"{item}[]"


def structs_types(api: Api) -> Iterator[str]:
    yield HEADING
    yield 'import type { Name } from "./constants.js";\nimport type { Layout } from "./layout.js";'
    for name, struct in api.structs.items():
        for given in (False, True):
            yield from doc(struct.help)
            yield f"export interface {name}{'_input' * given} {{"
            for member in struct.visible:
                yield from doc(member.help, member.unit, "  ")
                yield f"  {member.name}{'?' * given}: {field_type(api, member, given)};"
            yield "}"
        yield f"export const {name}: Layout<{name}>;"


# ---- Functions


def parameter_entry(api: Api, parameter: Variable) -> str:
    passed = parameter.type.as_parameter
    if passed.stars == 1 and passed.base in api.structs:
        kind = f"c.{passed.base}"
    else:
        kind = f'"{KINDS.get(passed.base, "Uint32") if passed.stars < 2 else "Uint32"}"'
    is_handle = passed.stars == 1 and passed.base in api.handles
    return literal(
        {
            "name": json.dumps(parameter.name),
            "kind": kind,
            "length": parameter.type.length or "",
            "names": names_code(api.enums.get(passed.base)),
            "pointer": "true" * bool(passed.stars),
            "written": "true" * is_written(passed),
            "handle": json.dumps(short(passed.base)) if is_handle else "",
        }
    )


def is_written(passed: Type) -> bool:
    return passed.stars == 2 or (passed.stars == 1 and not passed.const)


def result_kind(result: Type) -> str:
    special = {"bpt_status": "Status", "void": "Void", "const char *": "Text"}
    return special.get(str(result)) or KINDS.get(str(result), "Uint32")


def functions(api: Api) -> Iterator[str]:
    yield HEADING
    yield 'import { names } from "./constants.js";\nimport * as c from "./structs.js";'
    yield "export const signatures = {"
    for call in offered(api):
        entry = {
            "symbol": json.dumps(call.symbol),
            "result": json.dumps(result_kind(call.result)),
            "parameters": f"[{', '.join(parameter_entry(api, p) for p in call.parameters)}]",
            "sizes": f"[{', '.join(f'c.{record}.size' for record in call.sized)}]",
        }
        yield f"  {short(call.name)}: {literal(entry)},"
    yield "};"


def given_type(api: Api, parameter: Variable) -> str:
    passed = parameter.type.as_parameter
    if not passed.stars:
        wide = {
            "uint64_t": "number | bigint",
            "int64_t": "number | bigint",
            "int": "number | boolean",
        }
        return wide.get(passed.base) or name_or_code(api.enums.get(passed.base))
    if passed.is_text:
        return "string | Memory"
    if passed.stars == 1 and passed.base in api.structs:
        return f"c.{passed.base}_input | readonly c.{passed.base}_input[] | Memory"
    return "ArrayLike<number> | Memory"


def output_type(api: Api, call: Function) -> str | None:
    """What the call returns when its last argument is left out, if it may be."""
    if not call.parameters or result_kind(call.result) not in ("Status", "Void"):
        return None
    last = call.parameters[-1].type
    if not is_written(last.as_parameter) or str(last).removesuffix(" *") in [*api.handles, "void"]:
        return None
    if last.length:
        return "string" if last.base == "char" else "number[]"
    return f"c.{last.base}" if last.stars == 1 and last.base in api.structs else "number"


def raw_type(passed: Type) -> str:
    return {"void": "void", "uint64_t": "bigint", "int64_t": "bigint"}.get(str(passed), "number")


def functions_types(api: Api) -> Iterator[str]:
    yield HEADING
    yield 'import type { Name } from "./constants.js";'
    yield 'import type { Signature } from "./layout.js";'
    yield 'import type * as c from "./structs.js";'
    yield "/** Memory to copy, an address, a handle, or NULL. */"
    yield "export type Memory = ArrayBufferView | number | { readonly pointer: number } | null;"
    yield "export const signatures: Record<keyof Calls, Signature>;\nexport interface Calls {"
    for call in offered(api):
        given = [f"{each.name}_: {given_type(api, each)}" for each in call.parameters]
        special = {"Status": "void", "Text": "string"}
        result = special.get(result_kind(call.result)) or raw_type(call.result)
        yield from doc(call.help, indent="  ")
        yield f"  {short(call.name)}({', '.join(given)}): {result};"
        if output := output_type(api, call):
            yield f"  {short(call.name)}({', '.join(given[:-1])}): {output};"
    yield "}\nexport interface Native {"
    yield "  memory: WebAssembly.Memory;\n  malloc(bytes: number): number;"
    yield "  free(pointer: number): void;"
    for call in offered(api):
        raw = [f"{each.name}_: {raw_type(each.type.as_parameter)}" for each in call.parameters]
        yield f"  {call.name}({', '.join(raw)}): {raw_type(call.result)};"
    yield "}"
