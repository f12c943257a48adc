"""Writes a safe C# method for each call whose pointers all have a known length.

bpt_universe_step(universe, ticks) becomes universe.Step(ticks). A pointer with a count becomes a
span, a last pointer that C fills becomes the result, and a failure becomes an exception.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field

from csharp import HEADING, array_type, camel, named, raw_type, summary
from model import Api, Function, Type, Variable, pascal, short

#: C# has files and threads of its own.
LEFT_OUT = ("files.h", "task.h", "workers.h")
#: These are safe beside any other call, and must not wait for one.
UNLOCKED = {
    f"bpt_universe_{name}" for name in ("tick", "epoch", "poll", "submit", "take_events", "cancel")
}
COUNTS = ("count", "capacity", "length", "size", "texels", "cells")
#: The items of each buffer whose length no parameter gives.
LENGTHS = {
    "bpt_player_paint.rgba": "4.0 * width * height",
    "bpt_scene_bake_skin.rgba": "4.0 * width * height",
    "bpt_scene_mesh.indices": "6.0 * columns * rows",
    "bpt_scene_mesh.vertices": "(columns + 1.0) * (rows + 1.0)",
    "bpt_scene_paint_skin.rgba": "4.0 * texels",
    "bpt_shape_atlas.tiles": "(double)side * side * Constants.ShapeCount",
    "bpt_universe_density.density": "(double)columns * rows",
    "bpt_universe_field.rgba": "4.0 * cells",
    "bpt_universe_paint.rgba": "4.0 * width * height",
    "bpt_universe_potential.potential": "(double)columns * rows",
}


class Unsafe(Exception):
    """The call takes memory of unknown length, or lends some: only Native has it."""


@dataclass
class Method:
    """The parts of a method, gathered from its call's parameters in turn."""

    parameters: list[str] = field(default_factory=list)
    optional: list[str] = field(default_factory=list)
    before: list[str] = field(default_factory=list)
    #: The `using` statements, by handle type: locks are taken in that order.
    holds: list[tuple[str, str]] = field(default_factory=list)
    pins: list[str] = field(default_factory=list)
    arguments: list[str] = field(default_factory=list)
    result: str = "void"
    returned: str = ""


def owner_of(api: Api, call: Function) -> str | None:
    """The handle or the struct that the call is named for, if it takes or makes one."""
    taken = [each.type.base for each in call.parameters[:1] + call.parameters[-1:]]
    types = [base for base in taken if base in api.handles or base in api.structs]
    return next((base for base in types if call.name.startswith(base + "_")), None)


class Builder:
    def __init__(self, api: Api, call: Function) -> None:
        self.api, self.call, self.method = api, call, Method()
        self.owner = owner_of(api, call)
        first = call.parameters[0].type if call.parameters else Type("void")
        self.static = first.base != self.owner or first.stars != 1
        rest = list(call.parameters)
        while rest:
            self.add(rest.pop(0), rest)
        if not self.method.returned:
            self.convert_result()

    def add(self, parameter: Variable, rest: list[Variable]) -> None:
        passed, name = parameter.type, camel(parameter.name)
        is_self = parameter is self.call.parameters[0] and not self.static
        needed = LENGTHS.get(f"{self.call.name}.{parameter.name}")
        counted = rest and rest[0].type == Type("size_t") and rest[0].name in COUNTS
        may_return = not rest and str(self.call.result) in ("void", "bpt_status") and not is_self
        if parameter.name in ("row_size", "stride", "pitch"):
            raise Unsafe
        if not passed.as_parameter.stars:
            self.add_value(passed, name)
        elif passed.base in self.api.handles and passed.stars == 1:
            self.add_handle(passed, name, is_self)
        elif needed:
            self.add_span(passed, name)
            self.method.before.append(
                f"Marshalling.Require({name}.Length, {needed}, nameof({name}));"
            )
        elif counted and passed.stars == 1:
            rest.pop(0)
            self.add_span(passed, name)
            self.method.arguments.append(f"(UIntPtr){name}.Length")
        elif passed.is_text:
            self.method.parameters.append(f"string {name}")
            text = f"Marshalling.Utf8({name}, nameof({name}))"
            self.method.arguments.append(self.pin("byte", name, text))
        elif passed.base == "bpt_host":
            self.method.optional.append("Host? host = null")
            self.method.before.append("var ownHost = host.GetValueOrDefault();")
            self.method.arguments.append("host.HasValue ? &ownHost : null")
        elif may_return and self.is_output(passed):
            self.add_output(passed)
        else:
            self.add_reference(passed, name, is_self)

    def add_value(self, passed: Type, name: str) -> None:
        if passed.base == "size_t":
            self.method.parameters.append(f"int {name}")
            self.method.arguments.append(f"(UIntPtr)checked((uint){name})")
        else:
            self.method.parameters.append(f"{named(passed.base)} {name}")
            self.method.arguments.append(name)

    def add_handle(self, passed: Type, name: str, is_self: bool) -> None:
        if not is_self:
            self.method.parameters.append(f"{named(passed.base)} {name}")
        locked = "false" if self.call.name in UNLOCKED else "true"
        hold = f'Handle.Hold({"this" if is_self else name}, "{name}", {locked})'
        self.method.holds.append((passed.base, f"using (var {name}Held = {hold})"))
        self.method.arguments.append(f"{name}Held.Pointer")

    def pin(self, item: str, name: str, memory: str) -> str:
        self.method.pins.append(f"fixed ({item}* {name}At = {memory})")
        return f"{name}At"

    def add_span(self, passed: Type, name: str) -> None:
        item = "byte" if passed.base == "void" else named(passed.base)
        self.method.parameters.append(f"{'ReadOnly' * passed.const}Span<{item}> {name}")
        self.method.arguments.append(self.pin(item, name, f"&MemoryMarshal.GetReference({name})"))

    def is_output(self, passed: Type) -> bool:
        """A struct with defaults is the caller's to begin, so C changes it and does not make it."""
        if passed.stars == 2:
            return passed.base in self.api.handles and not passed.const
        if passed.const or f"{passed.base}_default" in self.api.functions:
            return False
        single = passed.base in ("uint32_t", "uint64_t", "size_t", "double")
        return bool(passed.length) or single or passed.base in [*self.api.structs, *self.api.enums]

    def add_output(self, passed: Type) -> None:
        method, struct = self.method, self.api.structs.get(passed.base)
        kind = array_type(passed) if passed.length else raw_type(self.api, passed)[:-1]
        start = f"{kind}.Default" if struct and struct.has_size else f"default({kind})"
        method.before.append(f"var output = {start};")
        method.arguments.append(f"({raw_type(self.api, passed.as_parameter)})&output")
        method.result, method.returned = kind, "output"
        if passed.stars == 2:
            method.result = named(passed.base)
            method.returned = f"new {method.result}(output)"
        elif passed.base == "char":
            method.result, method.returned = "string", "Marshalling.Text((byte*)&output)"
        elif passed.base == "size_t":
            method.result, method.returned = "int", "checked((int)output)"

    def add_reference(self, passed: Type, name: str, is_self: bool) -> None:
        struct = self.api.structs.get(passed.base)
        holds_pointers = struct and any(member.type.stars for member in struct.fields)
        counter = passed == Type("uint64_t", stars=1)
        if not (passed.length or counter or (struct and passed.stars == 1 and not holds_pointers)):
            raise Unsafe
        kind = array_type(passed) if passed.length else named(passed.base)
        if not is_self:
            self.method.parameters.append(f"{'in' if passed.const else 'ref'} {kind} {name}")
        if passed.const and not is_self:
            # Mono's compiler cannot pin an `in` parameter.
            self.method.before.append(f"var {name}Copy = {name};")
            address = f"&{name}Copy"
        else:
            address = self.pin(kind, name, "&this" if is_self else f"&{name}")
        self.method.arguments.append(f"({named(passed.base)}*){address}")

    def convert_result(self) -> None:
        result = self.call.result
        if result.is_text:
            self.method.result, self.method.returned = "string", "Marshalling.Text(result)"
        elif result.stars:
            raise Unsafe
        elif result.base == "size_t":
            self.method.result, self.method.returned = "int", "checked((int)result)"
        elif result.base not in ("void", "bpt_status"):
            self.method.result, self.method.returned = named(result.base), "result"

    def lines(self) -> Iterator[str]:
        call, method = self.call, self.method
        name = pascal(call.name.removeprefix(f"{self.owner}_"))
        sizes = [f"(UIntPtr)sizeof({named(record)})" for record in call.sized]
        invoked = f"Native.{call.symbol}({', '.join(method.arguments + sizes)})"
        statement = {"void": f"{invoked};", "bpt_status": f"BptException.Check({invoked});"}.get(
            str(call.result), f"var result = {invoked};"
        )
        body = [*method.before, *(hold for _, hold in sorted(method.holds)), *method.pins]
        body += [
            "{",
            f"    {statement}",
            *[f"    return {method.returned};"] * bool(method.returned),
        ]
        yield from summary(call.help)
        parameters = ", ".join(method.parameters + method.optional)
        yield f"        public {'static ' * self.static}{method.result} {name}({parameters})"
        yield "        {"
        yield from (f"            {line}" for line in [*body, "}"])
        yield "        }"


def whole_table(name: str, reader: Function) -> Iterator[str]:
    row, method = named(reader.sized[0]), pascal(name)
    yield from summary("All of them, in a new array.")
    yield f"        public {row}[] {method}() => ReadAll<{row}>({method});"


def class_heading(api: Api, owner: str | None) -> Iterator[str]:
    if owner is None:
        yield "    public static unsafe partial class Library\n    {"
    elif owner in api.structs:
        yield f"    public unsafe partial struct {pascal(owner)}\n    {{"
    else:
        yield from summary(api.handles[owner].help, indent=4)
        yield f"    public sealed unsafe partial class {pascal(owner)} : Handle\n    {{"
        yield f"        internal {pascal(owner)}(IntPtr pointer) : base(pointer) {{ }}"
        yield f"        internal override void Destroy() => Native.{owner}_destroy(handle);"


def lines(api: Api) -> Iterator[str]:
    members: dict[str | None, list[str]] = {}
    for call in api.functions_outside(*LEFT_OUT):
        if not short(call.name).endswith(("_default", "_destroy")):
            try:
                built = Builder(api, call)
            except Unsafe:
                continue
            members.setdefault(built.owner, []).extend(built.lines())
    for name, reader in api.tables.items():
        members["bpt_universe"].extend(whole_table(name, reader))

    yield HEADING
    for owner, methods in members.items():
        yield from class_heading(api, owner)
        yield from methods
        yield "    }"
    yield "}"
