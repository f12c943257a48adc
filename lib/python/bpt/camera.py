"""The camera: what it looks at, its gestures and its flights."""

import ctypes
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any, Self, TypeAlias

from ._abi import structs
from ._abi.constants import POSE_TEXT_SIZE
from ._abi.library import lib
from ._abi.structs import View
from ._scalars import c_string, instance, real, sides
from .errors import ArgumentError

if TYPE_CHECKING:
    from .scene import Scene

#: "galaxy:brightest", "galaxy:ID", "body:ID", "well:ID", "star:GALAXY/STAR", "star:GALAXY" or a
#: place, as (ring, tube). Settings may follow, as `str(camera)` writes them.
Target: TypeAlias = str | Sequence[float] | None

_MAX_SIDE = 2**32 - 1


def view_of(view: View | None, **settings: Any) -> View:
    """A new view: the default, then `view`, then the settings."""
    return View(**(dict(view) if view else {}) | settings)


def pose_of(look_at: Target, settings: dict[str, Any]) -> structs.Pose:
    pose = structs.Pose()
    text = look_at if isinstance(look_at, str) else ""
    lib.pose_from_text(c_string("look_at", text), pose)
    if not isinstance(look_at, str | None):
        if not isinstance(look_at, Sequence) or len(look_at) != 2:
            raise ArgumentError(
                f'look_at is a text such as "galaxy:12", or (ring, tube); not {look_at!r}'
            )
        pose.target = structs.Target(kind="place", ring=look_at[0], tube=look_at[1])
    for name, value in settings.items():
        if value is not None:
            setattr(pose, name, value)
    return pose


class Camera:
    """Orbits, zooms, follows and flies, from the whole universe down to one star.

    A `zoom` of 1 fits the universe, and None suits the target. `size` is in pixels. The other
    keywords are fields of `bpt.Pose`, such as `azimuth`, `elevation` and `tilt`, in degrees.
    """

    def __init__(
        self,
        look_at: Target = None,
        zoom: float | None = None,
        size: tuple[int, int] = (1280, 720),
        **pose: float,
    ) -> None:
        self._record = structs.Camera(pose=pose_of(look_at, {"zoom": zoom} | pose))
        self.size = size

    @property
    def size(self) -> tuple[int, int]:
        """The picture's width and height, in pixels."""
        return self._record.width, self._record.height

    @size.setter
    def size(self, size: tuple[int, int]) -> None:
        if len(size) != 2 or not all(sides(_MAX_SIDE, width=size[0], height=size[1])):
            raise ArgumentError(f"size must be at least 1 by 1 pixels, not {size}")
        self._record.width, self._record.height = size

    @property
    def pose(self) -> structs.Pose:
        """A copy of where it stands, or will when its flight ends."""
        return self._record.pose

    @property
    def flying(self) -> bool:
        return self._record.flown < 1

    def aim(self, scene: "Scene", view: View | None = None, seconds: float = 0) -> View:
        """Lets `seconds` of any flight pass, and gives `view` with this camera in it."""
        aimed = view_of(view)
        self._act(lib.camera_aim, scene, real("seconds", seconds, "s"), aimed)
        return aimed

    def fly(
        self,
        scene: "Scene",
        look_at: Target = None,
        zoom: float | None = None,
        *,
        seconds: float = 0,
        view: View | None = None,
        **pose: float,
    ) -> None:
        """Starts a flight, which `aim` plays. 0 `seconds` suits the distance."""
        to = pose_of(look_at, {"zoom": zoom} | pose)
        self._act(lib.camera_fly, scene, view_of(view), to, real("seconds", seconds, "s"))

    def orbit(self, scene: "Scene", dx: float, dy: float, view: View | None = None) -> None:
        """A drag by so many pixels, which turns the universe or circles the target."""
        self._act(lib.camera_orbit, scene, view_of(view), real("dx", dx), real("dy", dy))

    def pan(self, scene: "Scene", dx: float, dy: float, view: View | None = None) -> None:
        """Slides along the skin by so many pixels."""
        self._act(lib.camera_pan, scene, view_of(view), real("dx", dx), real("dy", dy))

    def zoom_by(
        self, scene: "Scene", factor: float, x: float = -1, y: float = -1, view: View | None = None
    ) -> None:
        """Multiplies the zoom. What lies at pixel (x, y), or else the target, stays there."""
        amounts = real("factor", factor), real("x", x), real("y", y)
        self._act(lib.camera_zoom, scene, view_of(view), *amounts)

    def _act(self, function: Any, scene: "Scene", *arguments: Any) -> None:
        from .scene import Scene  # That module imports this one.

        instance("scene", scene, Scene)
        scene._call(lambda pointer: function(self._record, pointer, *arguments))

    def __copy__(self) -> Self:
        twin = object.__new__(type(self))
        twin._record = structs.Camera.from_bytes(bytes(self._record._struct))
        return twin

    def __str__(self) -> str:
        """Its pose, which `look_at` reads back."""
        text = ctypes.create_string_buffer(POSE_TEXT_SIZE)
        lib.pose_to_text(self.pose, text)
        return text.value.decode()

    def __repr__(self) -> str:
        return f"Camera({str(self)!r}, size={self.size})"
