"""The render modes. Pillow and tkinter are imported only by the modes that draw."""

import sys
from typing import TYPE_CHECKING, Any

import gymnasium
import numpy as np

from coven_rl.envs.core.scene import Scene
from coven_rl.envs.render.geometry import Size, frame_size
from coven_rl.envs.render.text import as_text

if TYPE_CHECKING:
    from PIL.Image import Image

    from coven_rl.envs.render.window import Window


class Renderer:
    """Its first picture sets the size of every later one, so that they can make a video."""

    def __init__(self, mode: str | None) -> None:
        self.mode = mode
        self._size: Size | None = None
        self._window: Window | None = None
        self._headless = False

    def render(self, scene: Scene) -> Any:
        """A string for "ansi", an array of height x width x 3 bytes for "rgb_array", or None."""
        if self.mode == "ansi":
            return as_text(scene)
        if self.mode == "rgb_array":
            return np.array(self._picture(scene))
        if self.mode == "human":
            self._show(scene)
        else:
            gymnasium.logger.warn(
                "render() does nothing without a render mode. Make the environment with "
                'render_mode="ansi", "rgb_array" or "human".'
            )
        return None

    def close(self) -> None:
        if self._window is not None:
            self._window.close()
        self._window = None

    def __getstate__(self) -> dict[str, Any]:
        """A copy looks for a display of its own."""
        return self.__dict__ | {"_window": None, "_headless": False}

    def _picture(self, scene: Scene) -> "Image":
        from coven_rl.envs.render.picture import as_picture

        self._size = self._size or frame_size(scene)
        return as_picture(scene, self._size)

    def _show(self, scene: Scene) -> None:
        if self._window is None and not self._headless:
            self._window = open_window()
            self._headless = self._window is None
        if self._window is None:
            print_anywhere(as_text(scene))
        elif self._window.is_open:  # once a person has closed it, the game plays on unseen
            self._window.show(self._picture(scene), scene.heading)


def open_window() -> "Window | None":
    """None where there is no tkinter or no display."""
    try:
        from tkinter import TclError

        from coven_rl.envs.render.window import Window
    except ImportError:
        return None
    try:
        return Window()
    except TclError:
        return None


def print_anywhere(text: str) -> None:
    """Print, with "?" for any character that the console lacks."""
    encoding = getattr(sys.stdout, "encoding", None) or "utf-8"
    print(text.encode(encoding, "replace").decode(encoding), end="\n\n", flush=True)
