"""Derives a C struct's layout, its NumPy dtype and its attributes from one annotated class."""

import ctypes
import inspect
import itertools
import re
from collections.abc import Iterator, Mapping
from typing import Any, ClassVar, Self, cast, get_args

import numpy as np

from .._scalars import real, unsigned
from ..errors import ArgumentError
from .enums import Names
from .library import VALUE_TYPES, lib


class Field:
    """One member of a struct, read and written as a Python value.

    Its annotation is `Annotated[python type, C type]`, then the `Names` of its codes or, for an
    array, of its indices. The annotation of a nested struct is its record.
    """

    def __init__(self, name: str, annotation: Any) -> None:
        self.name = name
        self.python_type, self.ctype, *names = get_args(annotation) or (annotation, annotation.raw)
        self.names: Names | None = names[0] if names else None

    def __get__(self, record: "Record | None", _: type) -> Any:
        if record is None:
            return self
        value = getattr(record._struct, self.name)
        if isinstance(value, ctypes.Structure):
            return self.python_type.from_bytes(bytes(value))
        if isinstance(value, ctypes.Array):
            return dict(zip(self.names, value, strict=True)) if self.names else tuple(value)
        if isinstance(value, bytes):
            return value.decode()
        return self.names[value] if self.names else self.python_type(value)

    def __set__(self, record: "Record", value: Any) -> None:
        setattr(record._struct, self.name, self._encoded(value))

    def _encoded(self, value: Any) -> Any:
        if isinstance(value, Record):
            return value._struct
        if issubclass(self.ctype, ctypes.Array):
            items = [value[name] for name in self.names] if self.names else value
            if np.shape(items) != (self.ctype._length_,):
                raise ArgumentError(f"{self.name} needs {self.ctype._length_} numbers: {value!r}")
            return self.ctype(*items)
        if self.names:
            return self.names.code(value)
        if self.python_type is float:
            return real(self.name, value)
        return unsigned(self.name, value, bits=8 * ctypes.sizeof(self.ctype))


class Record(Mapping[str, Any]):
    """A C struct whose fields are both attributes and keys.

    A field that begins with an underscore is hidden, and `_size` is filled in. A subclass's own
    fields follow its parent's.
    """

    c_name: ClassVar[str]
    raw: ClassVar[type[ctypes.Structure]]
    dtype: ClassVar[np.dtype[np.void]]
    fields: ClassVar[dict[str, Field]] = {}
    _struct: ctypes.Structure

    def __init_subclass__(cls) -> None:
        annotations = inspect.get_annotations(cls)
        if not annotations:
            return
        members = [*cls.fields.values(), *itertools.starmap(Field, annotations.items())]
        layout = [(member.name, member.ctype) for member in members]
        cls.c_name = "bpt" + re.sub("(?=[A-Z])", "_", cls.__name__).lower()
        cls.raw = VALUE_TYPES[cls.c_name] = type(
            cls.c_name, (ctypes.Structure,), {"_fields_": layout}
        )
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
        default = getattr(lib, cls.c_name.removeprefix("bpt_") + "_default", None)
        if default:
            return cast(ctypes.Structure, default())
        sized = hasattr(cls.raw, "_size")
        return cls.raw(_size=ctypes.sizeof(cls.raw)) if sized else cls.raw()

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
