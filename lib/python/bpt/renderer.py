"""Pictures from the library's software renderer: the same bytes as the driver's."""

import contextlib
import functools
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._abi import structs
from ._abi.constants import MAX_PICTURE_SIDE
from ._abi.library import lib
from ._abi.structs import View
from ._handle import Handle, exclusive
from ._scalars import instance, sides
from .camera import Camera
from .player import Player
from .scene import Scene
from .universe import Universe

_CHANNELS = 3


class Renderer(Handle):
    """Keeps its memory and threads from one picture to the next, as a film wants."""

    _rank = -1

    def __init__(self, *, threads: int = 0, max_lanes: int = 0) -> None:
        host = structs.Host(threads=threads, max_lanes=max_lanes)
        self._open(host, lib.renderer_destroy, functools.partial(lib.renderer_create, host))

    @exclusive
    def render(
        self,
        source: Universe | Scene | Player,
        /,
        camera: Camera | None = None,
        view: View | None = None,
        *,
        exposure: float = 0,
        **settings: Any,
    ) -> NDArray[np.uint8]:
        """As `bpt.render`."""
        with contextlib.ExitStack() as stack:
            if isinstance(source, Universe):
                scene = stack.enter_context(Scene(**self._host))
                scene.capture(source)
            else:
                scene = source.scene if isinstance(source, Player) else source
            with instance("source", scene, Scene)._turnstile, scene._lock:
                budgeted = view is not None or "point_budget" in settings
                view = source.view if view is None and isinstance(source, Player) else view
                camera = camera or (None if view and view.width else Camera())
                aimed = scene._view(view, camera, settings)
                width, height = sides(MAX_PICTURE_SIDE, width=aimed.width, height=aimed.height)
                if not budgeted:
                    aimed.point_budget = scene._call(lib.render_point_budget, width, height)
                pixels = np.empty((height, width, _CHANNELS), np.uint8)
                image = structs.Image(
                    channels=_CHANNELS,
                    exposure=exposure,
                    capacity=pixels.size,
                    pixels=pixels.ctypes.data,
                )
                self._call(lib.render, scene._pointer, aimed, image)
        return pixels


def render(
    source: Universe | Scene | Player,
    /,
    camera: Camera | None = None,
    view: View | None = None,
    *,
    exposure: float = 0,
    **settings: Any,
) -> NDArray[np.uint8]:
    """A picture in sRGB, as `[row, column, rgb]`.

    `exposure` is in stops, and the other keywords are fields of `bpt.View`. The point budget suits
    the picture, unless it or a view is given.
    """
    host = source._host if isinstance(source, Universe | Player) else {}
    with Renderer(**host) as renderer:
        return renderer.render(source, camera, view, exposure=exposure, **settings)
