"""What the public headers declare, and what follows from their conventions."""

import json
import os
import re
from dataclasses import dataclass, field

#: The bytes of each type that a field may have, which are also its alignment.
SCALAR_BYTES = {
    "char": 1,
    "uint8_t": 1,
    "int32_t": 4,
    "uint32_t": 4,
    "float": 4,
    "int64_t": 8,
    "uint64_t": 8,
    "double": 8,
}


def short(name: str) -> str:
    """A public name without its prefix."""
    return re.sub("^(bpt|BPT)_", "", name)


def pascal(name: str) -> str:
    """bpt_history_row as HistoryRow."""
    return "".join(word.capitalize() for word in short(name).split("_"))


def one_line(text: str) -> str:
    return " ".join(text.split())


def quoted(text: str) -> str:
    """A string literal on one line, for C or Python."""
    return json.dumps(one_line(text), ensure_ascii=False)


@dataclass(frozen=True)
class Type:
    """A C type. A pointer to a function is a pointer to the base `function`."""

    base: str
    const: bool = False
    stars: int = 0
    #: Of an array, or 0.
    length: int = 0

    def __str__(self) -> str:
        pointers = " " + "*" * self.stars if self.stars else ""
        return "const " * self.const + self.base + pointers

    @property
    def is_text(self) -> bool:
        return self == Type("char", const=True, stars=1)

    @property
    def as_parameter(self) -> "Type":
        """An array is passed as a pointer."""
        return Type(self.base, self.const, self.stars + bool(self.length))


@dataclass
class Variable:
    """A field or a parameter."""

    name: str
    type: Type
    unit: str = ""
    help: str = ""

    @property
    def is_flag(self) -> bool:
        words = re.match(r"Nonzero|1 (if|for|while|when|once)\b", self.help)
        return bool(words) and self.type == Type("uint32_t")


@dataclass
class Constant:
    name: str
    value: int | float | str
    help: str


@dataclass
class Enum:
    """An enum without a tag is named for the prefix of its members."""

    name: str
    help: str
    members: list[Constant]
    tagged: bool
    #: The enum whose values come before this one's.
    base: "Enum | None" = None

    @property
    def values(self) -> list[Constant]:
        return [member for member in self.members if not member.name.endswith("_COUNT")]

    @property
    def prefix(self) -> str:
        shared = os.path.commonprefix([member.name for member in self.values])
        return shared[: shared.rindex("_") + 1]

    @property
    def names(self) -> list[str]:
        """Each value as text, by its code. Bit flags have none."""
        before = self.base.names if self.base else []
        if any(each.value != code for code, each in enumerate(self.values, len(before))):
            return []
        own = [member.name.removeprefix(self.prefix) for member in self.values]
        # Spectral classes are capitals.
        return before + [name if len(name) == 1 else name.lower() for name in own]


@dataclass
class Struct:
    name: str
    help: str
    fields: list[Variable]

    @property
    def has_size(self) -> bool:
        return (self.fields[0].name, self.fields[0].type) == ("size", Type("uint32_t"))

    @property
    def is_fixed(self) -> bool:
        return "Fixed layout" in self.help

    def is_hidden(self, member: Variable) -> bool:
        """Whether a field is the ABI's business, and no user's."""
        return member.name.startswith("reserved") or (self.has_size and member is self.fields[0])

    @property
    def visible(self) -> list[Variable]:
        return [member for member in self.fields if not self.is_hidden(member)]


@dataclass
class Handle:
    """A struct that only the library sees into."""

    name: str
    help: str


@dataclass
class Callback:
    name: str
    help: str
    declaration: str


@dataclass
class Function:
    """A call as C source writes it. The exported symbol takes the sizes of `sized` too."""

    name: str
    help: str
    result: Type
    parameters: list[Variable]
    declaration: str
    sized: list[str] = field(default_factory=list)

    @property
    def symbol(self) -> str:
        return self.name + "_sized" * bool(self.sized)


Declaration = Constant | Enum | Struct | Handle | Callback | Function


@dataclass
class Header:
    name: str
    help: str
    declarations: list[Declaration]


@dataclass
class Layout:
    size: int
    alignment: int
    offsets: dict[str, int]


class Api:
    """Every header, each after those that it includes."""

    def __init__(self, headers: list[Header]) -> None:
        self.headers = headers
        every = [each for header in headers for each in header.declarations]
        self.enums = {each.name: each for each in every if isinstance(each, Enum)}
        self.structs = {each.name: each for each in every if isinstance(each, Struct)}
        self.handles = {each.name: each for each in every if isinstance(each, Handle)}
        self.callbacks = {each.name: each for each in every if isinstance(each, Callback)}
        self.functions = {each.name: each for each in every if isinstance(each, Function)}
        self.macros = [each for each in every if isinstance(each, Constant)]
        self.constants = self.macros + [m for each in self.enums.values() for m in each.members]

    def functions_outside(self, *headers: str) -> list[Function]:
        return [
            each
            for header in self.headers
            for each in header.declarations
            if isinstance(each, Function) and header.name not in headers
        ]

    def enum_of(self, member: Variable) -> Enum | None:
        """The enum that names a field's values or, for an array, its indices."""
        if prefix := re.search(r"(BPT_\w+_) values", member.help):
            return next(each for each in self.enums.values() if each.prefix == prefix[1])
        pattern = r"\bby (bpt_\w+)" if member.type.length else r"^An? (bpt_\w+)"
        named = re.search(pattern, member.help)
        enum = self.enums.get(named[1]) if named else None
        return enum if enum and enum.names else None

    @property
    def tables(self) -> dict[str, Function]:
        """The calls `size_t bpt_universe_NAME(universe, rows, capacity)`, by NAME."""
        return {
            name.removeprefix("bpt_universe_"): function
            for name, function in self.functions.items()
            if function.sized
            and function.result == Type("size_t")
            and [str(each.type) for each in function.parameters]
            == ["const bpt_universe *", f"{function.sized[0]} *", "size_t"]
        }

    def layout(self, struct: Struct, pointer_bytes: int) -> Layout:
        end, widest, offsets = 0, 1, {}
        for member in struct.fields:
            if member.type.stars:
                size = alignment = pointer_bytes
            elif member.type.base in self.structs:
                nested = self.layout(self.structs[member.type.base], pointer_bytes)
                size, alignment = nested.size, nested.alignment
            else:
                size = alignment = SCALAR_BYTES[member.type.base]
            offsets[member.name] = end + -end % alignment
            end = offsets[member.name] + size * max(1, member.type.length)
            widest = max(widest, alignment)
        return Layout(end + -end % widest, widest, offsets)
