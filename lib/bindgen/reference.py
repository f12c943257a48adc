"""Writes the reference page: every call, record and constant, header by header."""

import re
import textwrap
from collections.abc import Iterator

from model import (
    Api,
    Callback,
    Constant,
    Declaration,
    Enum,
    Function,
    Handle,
    Header,
    Struct,
    one_line,
)

INTRODUCTION = """\
<!-- Written by `make generate` from the public headers. Do not edit. -->
# Reference

Every call, record and constant of the C library. `#include <bpt/bpt.h>` declares them all. The
[Python](python.md), [JavaScript](javascript.md) and [C#](csharp.md) bindings have the same records,
and [records.md](records.md) says how a program reads this description as it runs.
"""
WIDTH = 100


def inline(text: str) -> str:
    """C names become code, and nothing else becomes markup."""
    parts = re.split(r"(`[^`]*`|\b(?:bpt|BPT)_\w+(?:\(\))?)", one_line(text))
    parts[::2] = [re.sub(r"([*<_])", r"\\\1", part) for part in parts[::2]]
    parts[1::2] = [f"`{part.strip('`')}`" for part in parts[1::2]]
    return "".join(parts)


def prose(comment: str) -> Iterator[str]:
    """A comment's paragraphs, lists, code and tags."""
    for paragraph in filter(None, comment.split("\n\n")):
        if paragraph.startswith("    "):
            yield paragraph + "\n"
            continue
        for part in re.split(r"\n\s*(?=@|- |\d\. )|^(?=@)", paragraph):
            part = re.sub(r"^@param +(\w+)", r"- `\1`:", part).replace("@return", "- Returns:")
            if part:
                yield inline(part)
        yield ""


def table(columns: list[str], rows: list[list[str]]) -> Iterator[str]:
    yield f"| {' | '.join(columns)} |\n{'|---' * len(columns)}|"
    for row in rows:
        yield "| " + " | ".join(cell.replace("|", r"\|") for cell in row) + " |"
    yield ""


def value_table(constants: list[Constant]) -> Iterator[str]:
    rows = [[f"`{each.name}`", str(each.value), inline(each.help)] for each in constants]
    return table(["Name", "Value", "Meaning"], rows)


def field_table(struct: Struct) -> Iterator[str]:
    """Fields that were declared together share a row."""
    rows: list[list[str]] = []
    for member in struct.fields:
        length = f"[{member.type.length}]" if member.type.length else ""
        row = [f"`{member.name}`", f"`{member.type}{length}`", member.unit, inline(member.help)]
        if rows and rows[-1][1:] == row[1:]:
            rows[-1][0] += ", " + row[0]
        elif not member.name.startswith("reserved"):
            rows.append(row)
    return table(["Field", "Type", "Unit", "Meaning"], rows)


def prototype(declaration: str) -> str:
    """As an indented block, with lines broken between parameters."""
    glued = re.sub(r"(?<!,) ", "\0", declaration)
    wrapped = textwrap.fill(
        glued, WIDTH, initial_indent=" " * 4, subsequent_indent=" " * 8, break_long_words=False
    )
    return wrapped.replace("\0", " ") + "\n"


def entry(declared: Declaration) -> Iterator[str]:
    name = declared.name
    if isinstance(declared, Enum) and not declared.tagged:
        name = declared.prefix + "…"
    yield f"### `{name}`\n"
    match declared:
        case Function() | Callback():
            yield prototype(declared.declaration)
        case Handle():
            yield "An opaque handle.\n"
    yield from prose(declared.help)
    match declared:
        case Struct():
            yield from field_table(declared)
        case Enum():
            yield from value_table(declared.members)
        case Function() if declared.sized:
            sizes = " and ".join(f"`sizeof({record})`" for record in declared.sized)
            yield f"Exported as `{declared.symbol}`, which takes {sizes} last.\n"


def section(header: Header) -> Iterator[str]:
    yield f"## {header.name}\n"
    yield from prose(header.help)
    if constants := [each for each in header.declarations if isinstance(each, Constant)]:
        yield from value_table(constants)
    for declared in header.declarations:
        if not isinstance(declared, Constant):
            yield from entry(declared)


def lines(api: Api) -> Iterator[str]:
    yield INTRODUCTION
    rows = [
        [
            f"[{header.name}](#{header.name.replace('.', '')})",
            inline(re.split(r"(?<=\.)\s", header.help)[0]),
        ]
        for header in api.headers
    ]
    yield from table(["Header", "Subject"], rows)
    for header in api.headers:
        yield from section(header)
