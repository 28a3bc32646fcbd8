"""Drawing any game's scene."""

from typing import Any

from coven_rl.envs.core.scene import Scene


class Renderer:
    def __init__(self, mode: str | None) -> None:
        self.mode = mode

    def render(self, scene: Scene) -> Any:
        raise NotImplementedError

    def close(self) -> None:
        pass
