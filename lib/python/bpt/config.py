"""The parameters that decide a universe. Their names, ranges and help come from the library."""

import ctypes
import inspect
import json
import textwrap
from collections.abc import Callable, Iterator, Mapping
from types import MappingProxyType
from typing import Any, NamedTuple, Self, TypeAlias, TypeVar

import numpy as np

from ._abi import structs
from ._abi.constants import MAX_JSON_BYTES, VALUE_TEXT_SIZE
from ._abi.library import lib
from ._handle import Owner
from ._scalars import PathLike, c_string, real
from ._units import without_unit
from .errors import ArgumentError, LimitError
from .files import write_file

Value: TypeAlias = int | float | bool | str
_Function = TypeVar("_Function", bound=Callable[..., Any])

_AUTO = "auto"
_READERS: dict[str, Callable[[str], Value]] = {
    "seed": int,
    "integer": int,
    "real": float,
    "switch": lambda text: text == "true",
    "choice": str,
}


class Parameter(NamedTuple):
    """One row of the parameter table. A default of "auto" follows from other parameters."""

    name: str
    type: str
    unit: str
    default: Value
    minimum: float
    maximum: float
    choices: tuple[str, ...]
    help: str

    def __str__(self) -> str:
        allowed = {
            "seed": "any 64-bit number",
            "switch": "True or False",
            "choice": " or ".join(self.choices),
        }.get(self.type, f"{self.minimum:.10g} to {self.maximum:.10g} {self.unit}".strip())
        return f"{self.name} = {self.default!r} ({allowed})\n    {self.help}"


def _value(kind: str, text: str) -> Value:
    return text if text == _AUTO else _READERS[kind](text)


def _parameter_at(address: int | None) -> Parameter:
    size = ctypes.sizeof(structs.Parameter.raw)
    row = structs.Parameter.from_bytes(ctypes.string_at(address or 0, size))
    default = _value(row.type, row.default_text)
    choices = tuple(filter(None, row.choices.split("|")))
    return Parameter(
        row.name, row.type, row.unit, default, row.minimum, row.maximum, choices, row.help
    )


_TABLE = [_parameter_at(lib.parameter_at(index)) for index in range(lib.parameter_count())]

#: Every parameter, by name.
PARAMETERS: Mapping[str, Parameter] = MappingProxyType({row.name: row for row in _TABLE})


def takes_parameters(function: _Function) -> _Function:
    """Shows the parameter table in place of `**parameters`, to `help` and to tab completion."""
    signature = inspect.signature(function)
    *own, _ = signature.parameters.values()
    keyword = inspect.Parameter.KEYWORD_ONLY
    own += [inspect.Parameter(row.name, keyword, default=row.default) for row in _TABLE]
    function.__signature__ = signature.replace(parameters=own)  # type: ignore[attr-defined]
    table = textwrap.indent("\n".join(map(str, _TABLE)), "    ")
    function.__doc__ = f"{inspect.getdoc(function)}\n\nParameters:\n{table}"
    return function


def _proper_names(settings: Mapping[str, Any]) -> dict[str, Any]:
    """The settings under the table's own spelling of each name."""
    proper = {}
    for name, value in settings.items():
        address = ctypes.c_void_p()
        lib.parameter_find(c_string("a parameter's name", str(name)), ctypes.byref(address))
        found = _parameter_at(address.value).name
        if found in proper:
            raise ArgumentError(f"{found} is given twice")
        proper[found] = value
    return proper


class _JsonNumber(str):
    """A number as a JSON file spells it, for the library to read."""


def _set(config: Owner, parameter: Parameter, value: Any) -> None:
    """Python reads and writes floats under the host's rounding mode, so C does both."""
    name = parameter.name
    value = without_unit(name, value, parameter.unit)
    if isinstance(value, np.ndarray) and value.ndim == 0:
        value = value[()]
    if isinstance(value, float) or (isinstance(value, np.floating) and parameter.type != "real"):
        lib.config_set_number(config, name.encode(), float(value))
        return
    if value is None and parameter.default != _AUTO:
        raise ArgumentError(f"{name} is null; leave it out to keep its default")
    lib.config_set(config, name.encode(), c_string(name, _AUTO if value is None else str(value)))
    if isinstance(value, _JsonNumber) and parameter.type == "seed":
        # JSON tools round a large number as they pass it on, so it is held to a float's rule.
        lib.config_set_number(config, name.encode(), int(_text(config, name)))


def c_config(settings: Mapping[str, Any]) -> Owner:
    """A C config with these settings."""
    config = Owner(lib.config_destroy).made_by(lambda place: lib.config_create(None, place))
    _set_all(config, settings)
    return config


def _set_all(config: Owner, settings: Mapping[str, Any]) -> None:
    for name, value in settings.items():
        _set(config, PARAMETERS[name], value)


def _text(config: Any, name: str) -> str:
    text = ctypes.create_string_buffer(VALUE_TEXT_SIZE)
    lib.config_get(config, name.encode(), text)
    return text.value.decode()


def _number(config: Any, name: str) -> float:
    number = ctypes.c_double()
    lib.config_get_number(config, name.encode(), ctypes.byref(number))
    return number.value


def read_values(config: Any) -> dict[str, Value]:
    """Every value of a C config."""
    values = {row.name: _value(row.type, _text(config, row.name)) for row in _TABLE}
    reals = [name for name, value in values.items() if isinstance(value, float)]
    return values | {name: _number(config, name) for name in reals}


class Config(Mapping[str, Any]):
    """A checked, unchanging value for every parameter, read as keys or as attributes."""

    __slots__ = ("_values",)

    @takes_parameters
    def __init__(self, base: Mapping[str, Any] | None = None, /, **parameters: Any) -> None:
        """Takes the defaults, then `base`, then the keywords."""
        if not isinstance(base, Mapping | None):
            raise ArgumentError(
                f"a config is a mapping, not {base!r}; give parameters as keywords, "
                "or read a file with Config.load"
            )
        config = c_config(_proper_names(base or {}) | _proper_names(parameters))
        lib.config_check(config)
        self._values = read_values(config)

    @classmethod
    def sandbox(cls, mass: float, /, **parameters: Any) -> Self:
        """A flat skin with gravity alone, for one's own bodies, whose masses add up to `mass`.

        An orbit round that mass has a speed of one cell a flip at any radius, and the life lets
        it cross the field four times. The keywords win over all that.
        """
        settings = _proper_names(parameters)
        config = c_config(settings)
        lib.config_sandbox(config, real("mass", mass, "cell masses"))
        _set_all(config, settings)
        return cls(read_values(config))

    def resolved(self) -> "Config":
        """The same config, with the value in effect in place of each "auto"."""
        config = c_config(self)
        automatic = [name for name, value in self.items() if value == _AUTO]
        return Config(self, **{name: _number(config, name) for name in automatic})

    def changes(self) -> dict[str, Value]:
        """The values that differ from the defaults."""
        return {name: value for name, value in self.items() if value != PARAMETERS[name].default}

    def estimate_memory(self, *, threads: int = 0) -> int:
        """The peak bytes of a whole run, without allocating them."""
        estimate = ctypes.c_uint64()
        host = structs.Host(threads=threads)
        lib.config_estimate_memory(c_config(self), host, ctypes.byref(estimate))
        return estimate.value

    def to_json(self) -> str:
        """JSON that the C driver reads. The seed is a string, since readers round long numbers."""
        config = c_config(self)
        lines = [
            f'  "{name}": "{value}"'
            if name == "seed" or isinstance(value, str)
            else f'  "{name}": {_text(config, name)}'
            for name, value in self.items()
        ]
        return "{\n" + ",\n".join(lines) + "\n}\n"

    @classmethod
    def from_json(cls, text: str | bytes) -> Self:
        """Reads an object of parameters, or the config in a report of `bpt run --json`."""
        saved = text.encode(errors="replace") if isinstance(text, str) else text
        if len(saved) > MAX_JSON_BYTES:
            raise LimitError(f"a config may have at most {MAX_JSON_BYTES} bytes")
        if not json.detect_encoding(saved).startswith("utf-8"):
            raise ArgumentError("the config looks like UTF-16 or UTF-32; save it as UTF-8")
        try:
            settings = json.loads(
                saved,
                parse_int=_JsonNumber,
                parse_float=_JsonNumber,
                object_pairs_hook=_without_duplicates,
            )
        except (json.JSONDecodeError, UnicodeError, RecursionError) as error:
            raise ArgumentError(f"the config is not valid JSON: {error}") from None
        if isinstance(settings, dict) and {"digest", "config"} <= set(settings):
            settings = settings["config"]
        if not isinstance(settings, dict):
            raise ArgumentError('the config must be a JSON object, such as {"seed": 7}')
        return cls(settings)

    def save(self, path: PathLike) -> None:
        """Writes `to_json()` to a file. A save that fails leaves any old file whole."""
        write_file(path, self.to_json())

    @classmethod
    def load(cls, path: PathLike) -> Self:
        """Reads a file as `from_json` reads text."""
        with open(path, "rb") as file:
            return cls.from_json(file.read(MAX_JSON_BYTES + 1))

    def __getitem__(self, name: str) -> Any:
        return self._values[name]

    def __getattr__(self, name: str) -> Any:
        if name not in PARAMETERS:
            raise AttributeError(f"there is no parameter {name!r}", name=name, obj=self)
        return self[name]

    def __dir__(self) -> list[str]:
        return [*super().__dir__(), *PARAMETERS]

    def __iter__(self) -> Iterator[str]:
        return iter(self._values)

    def __len__(self) -> int:
        return len(self._values)

    def __hash__(self) -> int:
        return hash(tuple(self.values()))

    def __reduce__(self) -> tuple[Any, ...]:
        return Config, (self._values,)

    def __repr__(self) -> str:
        changes = ", ".join(f"{name}={value!r}" for name, value in self.changes().items())
        return f"Config({changes})"


def _without_duplicates(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = {}
    for key, value in pairs:
        if key in members:
            raise ArgumentError(f"{key} is given twice")
        members[key] = value
    return members
