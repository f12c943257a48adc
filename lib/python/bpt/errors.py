"""The exceptions. Each carries the C library's own message, and is also the built-in that fits."""


class Error(Exception):
    """The base of every exception below."""


class ArgumentError(Error, ValueError):
    """A value, a name or a text is not valid."""


class StateError(Error, RuntimeError):
    """The call is not allowed in this epoch, or while a step is in flight."""


class LimitError(Error, ValueError):
    """The input is past a stated limit."""


class OutOfMemoryError(Error, MemoryError):
    """The library could not get the memory that it needs."""


class FileError(Error, OSError):
    """A file could not be read or written."""


class SnapshotError(Error, ValueError):
    """A snapshot is damaged, or of a newer format."""


class NotFoundError(Error, LookupError):
    """Nothing has that id, or lies at that place."""


class ClosedError(Error, ValueError):
    """The universe, scene, player or renderer has been closed."""


class PhysicsVersionWarning(UserWarning):
    """An older release's snapshot continues under newer physics, so no digest is promised."""


class EventsDroppedWarning(UserWarning):
    """Events found their buffer full."""
