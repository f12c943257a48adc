"""Derives a C struct's layout, its NumPy dtype and its attributes from one annotated class."""

import ctypes
import inspect
import itertools
import re
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Self, get_args

import numpy as np

from .._scalars import real, unsigned
from .._units import without_unit
from ..errors import ArgumentError
from .library import RECORD_SIZES, lib
from .names import Names

#: Every struct.
RECORDS: list[type["Record"]] = []


class Field:
    """One member of a struct, read and written as a Python value.

    Its annotation is `Annotated[python type, C type, unit, help]`, then the `Names` of its codes
    or, for an array, of its indices.
    """

    def __init__(self, name: str, annotation: Any) -> None:
        self.name = name
        self.python_type, self.ctype, self.unit, self.help, *names = get_args(annotation)
        self.names: Names | None = names[0] if names else None
        self.__doc__ = f"[{self.unit}] {self.help}" if self.unit else self.help

    def __get__(self, record: "Record | None", _: type) -> Any:
        if record is None:
            return self
        value = getattr(record._struct, self.name)
        if isinstance(value, ctypes.Structure):
            return self.python_type.from_bytes(bytes(value))
        if isinstance(value, ctypes.Array):
            return dict(zip(self.names, value, strict=False)) if self.names else tuple(value)
        if isinstance(value, bytes):
            return value.decode()
        return self.names[value] if self.names else self.python_type(value)

    def __set__(self, record: "Record", value: Any) -> None:
        setattr(record._struct, self.name, self._encoded(value))

    def _encoded(self, value: Any) -> Any:
        if isinstance(value, Record):
            return value._struct
        if issubclass(self.ctype, ctypes.Array):
            if self.names:
                return self.ctype(*[value[name] for name in self.names])
            if np.shape(value) != (self.ctype._length_,):
                raise ArgumentError(f"{self.name} needs {self.ctype._length_} numbers: {value!r}")
            return self.ctype(*without_unit(self.name, value, self.unit))
        if self.names:
            return self.names.code(value)
        if self.python_type is float:
            return real(self.name, value, self.unit)
        return unsigned(self.name, value, bits=8 * ctypes.sizeof(self.ctype))


class Record(Mapping[str, Any]):
    """A C struct whose fields are both attributes and keys.

    A field that begins with an underscore is hidden, and `_size` is filled in.
    """

    c_name: ClassVar[str]
    raw: ClassVar[type[ctypes.Structure]]
    dtype: ClassVar[np.dtype[np.void]]
    fields: ClassVar[dict[str, Field]] = {}
    _struct: ctypes.Structure

    def __init_subclass__(cls) -> None:
        annotations = inspect.get_annotations(cls)
        if hasattr(cls, "raw"):
            return
        members = list(itertools.starmap(Field, annotations.items()))
        layout = [(member.name, member.ctype) for member in members]
        cls.c_name = "bpt" + re.sub("(?=[A-Z])", "_", cls.__name__).lower()
        cls.raw = type(cls.c_name, (ctypes.Structure,), {"_fields_": layout})
        RECORDS.append(cls)
        RECORD_SIZES[cls.c_name] = ctypes.sizeof(cls.raw)
        cls.dtype = np.dtype([(name, _dtype(ctype)) for name, ctype in layout], align=True)
        cls.fields = {each.name: each for each in members if not each.name.startswith("_")}
        for name, field in cls.fields.items():
            setattr(cls, name, field)

    def __init__(self, **values: Any) -> None:
        self._struct = self._initial()
        for name, value in values.items():
            setattr(self, name, value)

    @classmethod
    def _initial(cls) -> ctypes.Structure:
        """The library's own default, where it has one; otherwise zeros."""
        sized = hasattr(cls.raw, "_size")
        struct = cls.raw(_size=ctypes.sizeof(cls.raw)) if sized else cls.raw()
        if default := getattr(lib, cls.c_name.removeprefix("bpt_") + "_default", None):
            default(ctypes.byref(struct))
        return struct

    @classmethod
    def from_bytes(cls, struct: bytes) -> Self:
        """The record whose C struct has these bytes."""
        record = cls.__new__(cls)
        record._struct = cls.raw.from_buffer_copy(struct)
        return record

    @property
    def _as_parameter_(self) -> Any:
        return ctypes.byref(self._struct)

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self.fields and name != "_struct":
            known = ", ".join(self.fields)
            raise ArgumentError(f"{type(self).__name__} has no field {name!r}; it has {known}")
        super().__setattr__(name, value)

    def __getitem__(self, name: str) -> Any:
        return getattr(self, self.fields[name].name)

    def __iter__(self) -> Iterator[str]:
        return iter(self.fields)

    def __len__(self) -> int:
        return len(self.fields)

    def __reduce__(self) -> tuple[Any, ...]:
        return self.from_bytes, (bytes(self._struct),)

    def __repr__(self) -> str:
        values = ", ".join(f"{name}={value!r}" for name, value in self.items())
        return f"{type(self).__name__}({values})"


def _dtype(ctype: Any) -> np.dtype[Any]:
    return np.dtype(np.uintp if ctype in (ctypes.c_void_p, ctypes.c_char_p) else ctype)
