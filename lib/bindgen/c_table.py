"""Writes the description of every record and table, which the library offers in records.h."""

from collections.abc import Iterator

from model import Api, Struct, Variable, quoted, short

FIELD_TYPES = {
    "uint8_t": "U8",
    "int32_t": "I32",
    "uint32_t": "U32",
    "int64_t": "I64",
    "uint64_t": "U64",
    "float": "F32",
    "double": "F64",
    "char": "CHAR",
}


def field_line(api: Api, struct: Struct, member: Variable) -> str:
    enum = api.enum_of(member)
    names = f"{short(enum.name).upper()}_NAMES, {len(enum.names)}" if enum else "NULL, 0"
    kind = "POINTER" if member.type.stars else FIELD_TYPES.get(member.type.base, "RECORD")
    place = f"offsetof({struct.name}, {member.name}), {member.type.length}"
    texts = ", ".join(map(quoted, [member.name, member.unit, member.help]))
    return f"    {{{texts}, {names}, BPT_FIELD_{kind}, {place}}},"


def lines(api: Api) -> Iterator[str]:
    yield "/* Written by `make generate` from the public headers. Do not edit. */"
    yield '/* clang-format off */\n#include "query/records/descriptions.h"\n'
    yield from (f"#include <bpt/{header.name}>" for header in api.headers)
    yield ""
    members = [member for struct in api.structs.values() for member in struct.visible]
    used = {enum.name: enum for member in members if (enum := api.enum_of(member))}
    for enum in used.values():
        names = ", ".join(map(quoted, enum.names))
        yield f"static const char *const {short(enum.name).upper()}_NAMES[] = {{{names}}};"

    for name, struct in api.structs.items():
        upper = short(name).upper()
        yield f"\nstatic const bpt_field {upper}_FIELDS[] = {{"
        yield from (field_line(api, struct, member) for member in struct.visible)
        yield f"}};\nstatic const record_description {upper}_RECORD = {{"
        texts = f"{quoted(short(name))}, {quoted(struct.help)}"
        yield f"    {{{texts}, sizeof({name}), COUNT_OF({upper}_FIELDS)}}, {upper}_FIELDS}};"

    yield "\nconst record_description *const DESCRIBED_RECORDS[] = {"
    yield from (f"    &{short(name).upper()}_RECORD," for name in api.structs)
    yield f"}};\nconst uint32_t DESCRIBED_RECORD_COUNT = {len(api.structs)};\n"

    yield from (f"DEFINE_READER({name})" for name in api.tables)
    yield "\nconst table_description DESCRIBED_TABLES[] = {"
    for name, reader in api.tables.items():
        record = short(reader.sized[0]).upper()
        yield f"    {{{{{quoted(name)}, &{record}_RECORD.record}}, read_{name}}},"
    yield "};\nconst uint32_t DESCRIBED_TABLE_COUNT = COUNT_OF(DESCRIBED_TABLES);"
