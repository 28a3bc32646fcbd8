"""Drawing any game's scene: as text, as a picture or in a window."""

from coven_rl.envs.render.renderer import Renderer

__all__ = ["Renderer"]
