"""Reads the public headers. It knows only the C that they use, and refuses any other by line."""

import re
from collections.abc import Iterator
from pathlib import Path

from model import (
    SCALAR_BYTES,
    Api,
    Callback,
    Constant,
    Declaration,
    Enum,
    Function,
    Handle,
    Header,
    Struct,
    Type,
    Variable,
    one_line,
)

_COMMENT = r"/\*(?:(?!\*/).)*\*/"
_BRACES = rf"\{{(?P<body>(?:{_COMMENT}|[^}}])*)\}}"
_TRAILING = r"(?:\s*(?P<after>/\*\*<(?:(?!\*/).)*\*/))?"
_STATEMENTS = {
    kind: re.compile(pattern, re.DOTALL)
    for kind, pattern in {
        "space": r"\s+|BPT_BEGIN|BPT_END",
        "comment": _COMMENT,
        "forward": r"#define (?P<name>\w+)\(\.\.\.\)(?P<body>(?:\\\n|[^\n])*)",
        "macro": rf"#define (?P<name>BPT_\w+) (?P<body>(?:\\\n|(?!/\*)[^\n])*){_TRAILING}",
        "directive": r"#(?:\\\n|[^\n])*",
        "inline": r"static inline .*?\n\}",
        "handle": r"typedef struct (?P<name>\w+) \w+;",
        "struct": rf"typedef struct (?P<name>\w+) {_BRACES} \w+;",
        "enum": rf"(?:typedef )?enum (?:(?P<name>\w+) )?{_BRACES} ?\w*;",
        "callback": r"typedef [\w *]+?\b(?P<name>\w+)\([^;]*\);",
        "function": r"BPT_API (?P<head>[\w\s*]+)\((?P<body>[^;]*)\);",
    }.items()
}


class HeaderError(Exception):
    """A header holds something that the bindings could not follow."""


def comment_text(comment: str | None) -> str:
    """Without the comment's marks. Lines keep their indent."""
    inside = re.sub(r"^/\*\*?<? ?|\s*\*/$", "", comment or "")
    margin = "  ?" if (comment or "").startswith("/**") else " ?"
    return re.sub(rf"\n *\*(?:{margin})?", "\n", inside)


def members_of(body: str, end: str) -> Iterator[tuple[str, str]]:
    """Each member of a struct or an enum, with the comment above or beside it."""
    member = rf"\s*(?P<above>(?:{_COMMENT}\s*)*)(?P<code>\w[^{end}/]*){end}?{_TRAILING}"
    for found in re.finditer(member, body, re.DOTALL):
        above = [c for c in re.findall(_COMMENT, found["above"], re.DOTALL) if c.startswith("/**")]
        comment = found["after"] or (above[-1] if above else None)
        yield one_line(found["code"]), one_line(comment_text(comment))


class Reader:
    """Reads headers in turn, keeping the constants and types that later ones use."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.headers: dict[str, Header] = {}
        self.values: dict[str, int | float | str] = {"UINT32_MAX": 2**32 - 1}
        self.values["UINT64_MAX"] = 2**64 - 1
        self.known: dict[str, Declaration] = {}

    def read(self, name: str) -> None:
        if name in self.headers:
            return
        path = self.folder / name
        text = path.read_text(encoding="utf-8")
        for included in re.findall(r'^#include "(.+)"', text, re.MULTILINE):
            self.read(included)
        header = Header(name, comment_text(text[: text.index("*/") + 2]), [])
        at, comment = 0, ""
        while at < len(text):
            try:
                kind, found = self.statement(text, at)
                if declared := self.declare(kind, found, comment):
                    header.declarations.append(declared)
                    self.known[declared.name] = declared
            except HeaderError as error:
                raise HeaderError(f"{path}:{text.count(chr(10), 0, at) + 1}: {error}") from None
            if kind != "space":
                comment = comment_text(found[0]) if found[0].startswith("/**") else ""
            at = found.end()
        self.headers[name] = header

    @staticmethod
    def statement(text: str, at: int) -> tuple[str, re.Match[str]]:
        for kind, pattern in _STATEMENTS.items():
            if found := pattern.match(text, at):
                return kind, found
        raise HeaderError("this is no declaration that the bindings can follow")

    def declare(self, kind: str, found: re.Match[str], comment: str) -> Declaration | None:
        match kind:
            case "macro":
                return self.macro(found, comment or comment_text(found["after"]))
            case "handle":
                return Handle(found["name"], comment)
            case "struct":
                return Struct(found["name"], comment, list(self.fields(found["body"])))
            case "enum":
                return self.enum(found["name"], found["body"], comment)
            case "callback":
                return Callback(found["name"], comment, one_line(found[0]))
            case "function":
                return self.function(found["head"], found["body"], comment)
            case "forward":
                self.forward(found["name"], found["body"])
        return None

    def evaluate(self, expression: str) -> int | float | str:
        if re.fullmatch(r'"[^"]*"', expression):
            return expression[1:-1]
        plain = re.sub(r"U?INT\d+_C|(?<=\d)[uUfF]\b(?!\w)", "", expression.replace("\\\n", " "))
        if unknown := set(re.findall(r"\b[A-Za-z_]\w*", plain)) - set(self.values):
            raise HeaderError(f"{', '.join(unknown)} is no constant")
        value: int | float = eval(plain, {"__builtins__": {}}, self.values)
        return value

    def macro(self, found: re.Match[str], comment: str) -> Constant | None:
        if found["name"] in ("BPT_API", "BPT_BEGIN", "BPT_END"):
            return None
        self.values[found["name"]] = self.evaluate(found["body"].strip())
        return Constant(found["name"], self.values[found["name"]], one_line(comment))

    def enum(self, tag: str | None, body: str, comment: str) -> Enum:
        enum = Enum(tag or "", comment, [], tagged=bool(tag))
        value = -1
        for code, help_line in members_of(body, ","):
            name, _, given = (part.strip() for part in code.partition("="))
            value = int(self.evaluate(given)) if given else value + 1
            self.values[name] = value
            enum.members.append(Constant(name, value, help_line))
            if given.endswith("_COUNT"):
                enums = [each for each in self.known.values() if isinstance(each, Enum)]
                enum.base = next(each for each in enums if each.members[-1].name == given)
        if not tag:
            last = enum.members[-1].name
            counted = last.endswith("_COUNT")
            enum.name = (last.removesuffix("_COUNT") if counted else enum.prefix + "flags").lower()
        return enum

    def variables(self, code: str) -> Iterator[Variable]:
        """What `const double *a, b[3]` declares."""
        if pointer := re.search(r"\(\*(\w+)\)", code):
            yield Variable(pointer[1], Type("function", stars=1))
            return
        parts = re.fullmatch(r"(const )?(\w+)\b(.*)", one_line(code))
        for declarator in parts[3].split(",") if parts else [""]:
            found = re.fullmatch(r"\s*((?:\*(?:const )?)*)\s*(\w+)(?:\[([^]]+)\])?", declarator)
            if not parts or not found:
                raise HeaderError(f"cannot read `{code}`")
            length = int(self.evaluate(found[3])) if found[3] else 0
            yield Variable(found[2], Type(parts[2], bool(parts[1]), found[1].count("*"), length))

    def fields(self, body: str) -> Iterator[Variable]:
        for code, comment in members_of(body, ";"):
            unit = re.match(r"\[(.*?)\] *", comment)
            for member in self.variables(code):
                nested = isinstance(self.known.get(member.type.base), Struct)
                if not (member.type.stars or nested or member.type.base in SCALAR_BYTES):
                    raise HeaderError(f"`{code}` needs a type of fixed width")
                member.unit = unit[1] if unit else ""
                member.help = comment[unit.end() :] if unit else comment
                yield member

    def function(self, head: str, body: str, comment: str) -> Function:
        (named,) = self.variables(head)
        codes = [one_line(code) for code in body.split(",") if code.strip() != "void"]
        parameters = [each for code in codes for each in self.variables(code)]
        function = Function(named.name, comment, named.type, parameters, "")
        if named.name.endswith("_sized"):
            function.name = named.name.removesuffix("_sized")
            while parameters and re.fullmatch(r"size_t \w+_size", codes[-1]):
                codes.pop()
                parameters.pop()
        result = one_line(head).removesuffix(named.name)
        if function.name.endswith("_default") and function.name != named.name:
            # An inline function returns the struct that the exported one fills.
            function.sized = [parameters[0].type.base]
            result, codes = function.sized[0] + " ", codes[1:]
        function.declaration = f"{result}{function.name}({', '.join(codes) or 'void'});"
        return function

    def forward(self, name: str, body: str) -> None:
        """The macro in front of a _sized function names the records whose sizes it passes."""
        function = self.known.get(name)
        if not isinstance(function, Function):
            raise HeaderError(f"{name}_sized() must be declared above its macro")
        function.sized = re.findall(r"sizeof\((\w+)\)", body)


def read_api(folder: Path) -> Api:
    reader = Reader(folder)
    for name in ["universe.h", *sorted(path.name for path in folder.glob("*.h"))]:
        reader.read(name)
    return Api([header for header in reader.headers.values() if header.declarations])
