"""A universe in a notebook: as a picture with a summary, and as an explorer."""

import base64
import html
import io
import math
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._abi.constants import MAX_ZOOM
from ._extras import extra
from .camera import Camera
from .errors import NotFoundError
from .player import Player
from .renderer import Renderer, render
from .scene import Scene
from .universe import Universe

_CARD_SIZE = (720, 405)
_NOTABLE_GALAXIES = 15


def _jpeg(pixels: NDArray[np.uint8]) -> bytes:
    file = io.BytesIO()
    extra("PIL.Image", "pillow").fromarray(pixels).save(file, "JPEG", quality=92, subsampling=0)
    return file.getvalue()


def _lines(*texts: str) -> str:
    return "<br>".join(html.escape(line) for text in texts for line in text.splitlines())


def card(universe: Universe) -> str:
    """The HTML that a universe shows itself as."""
    with Scene() as scene:
        scene.capture(universe)
        picture = base64.b64encode(_jpeg(render(scene, Camera(size=_CARD_SIZE)))).decode()
        readouts = scene.readouts()
    summary = _lines(repr(universe.config), readouts["epoch"], readouts["stars"], readouts["wells"])
    return (
        f'<img src="data:image/jpeg;base64,{picture}" alt="{html.escape(readouts["epoch"])}">'
        f'<p style="max-width: {_CARD_SIZE[0]}px">{summary}</p>'
    )


class Explorer:
    """Widgets for the time, the zoom and what to look at, over a picture. See `bpt.explore`."""

    def __init__(self, universe: Universe, size: tuple[int, int]) -> None:
        widgets = extra("ipywidgets", "ipywidgets")
        self.player, self._renderer, self._size = Player(universe), Renderer(), size
        wide = {"layout": {"width": f"{size[0]}px"}, "continuous_update": False}
        last = universe.milestones["dissipated"]
        #: The tick that is shown.
        self.time = widgets.IntSlider(universe.tick, 0, last, description="Tick", **wide)
        #: The zoom; 1 fits the universe.
        self.zoom = widgets.FloatLogSlider(
            1, min=0, max=math.log10(MAX_ZOOM), step=0.02, description="Zoom", **wide
        )
        #: What is looked at, as a camera's target.
        self.target = widgets.Dropdown(
            options=self._targets(), description="Look at", layout=wide["layout"]
        )
        self.picture = widgets.Image(format="jpeg", width=size[0], height=size[1])
        self.caption = widgets.HTML(layout=wide["layout"])
        self.widget = widgets.VBox([self.picture, self.target, self.zoom, self.time, self.caption])
        self.target.observe(self._on_target, "value")
        for slider in (self.time, self.zoom):
            slider.observe(self._draw, "value")
        self._draw()

    def _targets(self) -> list[tuple[str, str]]:
        targets = [("The whole universe", "none")]
        for galaxy in self.player.scene.notable_galaxies(_NOTABLE_GALAXIES):
            name = f"galaxy {galaxy['id']}"
            targets.append((f"{galaxy['morphology'].title()} {name}", f"galaxy:{galaxy['id']}"))
            targets.append((f"\N{EM SPACE}A star of {name}", f"star:{galaxy['id']}"))
        return targets

    def _camera(self, zoom: float | None) -> Camera:
        """On the target or, at a tick when that is not there, on the whole universe."""
        camera, scene = Camera(self.target.value, size=self._size), self.player.scene
        try:
            camera.aim(scene, self.player.view)
        except NotFoundError:
            return Camera(size=self._size)
        if zoom:
            camera.zoom_by(scene, zoom / camera.pose.zoom, view=self.player.view)
        return camera

    def _on_target(self, _: object) -> None:
        before, self.zoom.value = self.zoom.value, self._camera(None).pose.zoom
        if self.zoom.value == before:
            self._draw()

    def _draw(self, _: object = None) -> None:
        self.player.seek(self.time.value)
        self.picture.value = _jpeg(
            self._renderer.render(self.player, self._camera(self.zoom.value))
        )
        scene = self.player.scene
        described = scene.describe(self.target.value, self.player.view)
        self.caption.value = _lines(described, scene.readouts()["epoch"])

    def _repr_mimebundle_(self, **options: Any) -> Any:
        return self.widget._repr_mimebundle_(**options)


def explore(universe: Universe, size: tuple[int, int] = (880, 495)) -> Explorer:
    """Opens a copy of the universe in a notebook, with its time, a zoom and a choice of galaxy.

    The galaxies on offer are the notable ones of its present tick.
    """
    return Explorer(universe, size)
