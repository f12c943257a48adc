"""Lists what a built program relies on, a fact to a line. A later library may only add lines."""

from collections.abc import Iterator

from model import Api, Type


def spelt(declared: Type) -> str:
    return f"{declared}[{declared.length}]" if declared.length else str(declared)


def lines(api: Api) -> Iterator[str]:
    for enum in api.enums.values():
        yield from (f"{value.name} = {value.value}" for value in enum.values)
    for name, struct in api.structs.items():
        layout = api.layout(struct, 8)
        if struct.is_fixed:
            yield f"{name} has {layout.size} bytes"
        for member in struct.fields:
            yield f"{name}.{member.name}: {spelt(member.type)} at {layout.offsets[member.name]}"
    for call in api.functions.values():
        types = [spelt(each.type) for each in call.parameters]
        yield f"{call.symbol}({', '.join(types + call.sized)}): {call.result}"
