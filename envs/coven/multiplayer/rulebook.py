"""Coven's rule data for three to five players, and the maps that suit it."""

import functools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Self

import numpy as np
from pydantic import model_validator

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.files import read_toml, shipped_files
from coven_rl.envs.core.records import dtype_of
from coven_rl.envs.core.terrain import WALL, Terrain
from coven_rl.envs.coven import maps
from coven_rl.envs.coven.house_rules import printed_rules
from coven_rl.envs.coven.multiplayer.state import Rules
from coven_rl.envs.coven.rulebook import Rulebook
from coven_rl.envs.coven.sheet import CoreRules, Designation, Range
from coven_rl.envs.multiplayer.sheet import FormatRules, checked_picks, printed_format
from coven_rl.envs.multiplayer.state import SEATS

DATA = Path(__file__).parent / "data"
DIRECTIONS = ((0, 0), (0, -1), (1, 0), (0, 1), (-1, 0))  # of the objectives, from the centre
REPLACED = {
    "turns": "Set rounds instead.",
    "deployment_depth": "Set zone_width and zone_depth instead.",
    "only_owner_scores_mission": "They have no Missions.",
    "command_points": "Coven has nothing to spend them on.",
}


class MultiplayerRules(CoreRules, FormatRules):
    objective_spacing: Range
    objective_range: Range

    @property
    def objectives(self) -> tuple[tuple[int, int], ...]:
        """In half inches."""
        step = 2 * self.objective_spacing
        return tuple(
            (self.board_width + step * x, self.board_height + step * y) for x, y in DIRECTIONS
        )

    @model_validator(mode="after")
    def _suits_the_format(self) -> Self:
        printed = {**printed_rules().model_dump(), **printed_format()}
        for name, advice in REPLACED.items():
            if getattr(self, name) != printed[name]:
                raise InputError(f"{name} has no effect in Multiplayer Battles. {advice}")
        if not 0 < 2 * self.objective_spacing < min(self.board_width, self.board_height):
            raise InputError("objective_spacing must keep the objectives apart, and on the board.")
        return self


@functools.cache
def printed_multiplayer_rules() -> MultiplayerRules:
    own = read_toml(DATA / "rules.toml")
    return MultiplayerRules.read({**printed_rules().model_dump(), **printed_format(), **own})


class MultiplayerRulebook(Rulebook):
    """It has a Designation for each player, and its record has room for every seat."""

    core: MultiplayerRules

    def __init__(
        self,
        core: CoreRules,
        designations: Sequence[Designation],
        automatic_setup: bool = False,
        pick_order: Any = None,
    ) -> None:
        super().__init__(core, designations, automatic_setup)
        self.pick_order = checked_picks(pick_order, len(designations))
        self.records[0].objectives = list(self.core.objectives)

    def _blank_records(self) -> Any:
        return np.zeros(1, dtype_of(Rules, players=SEATS))

    def named_maps(self) -> dict[str, Path]:
        return shipped_files(DATA / "maps")

    def check_map(self, terrain: Terrain) -> None:
        maps.check_board(terrain, self.core)
        for cells in map(maps.site_of, self.core.objectives):
            if all(terrain.rows[y][x] == WALL for x, y in cells):
                raise InputError(f"a wall covers the objective at {max(cells)}.")

    def generated_map(self, seed: int, split: str) -> Terrain:
        core = self.core
        return maps.generate(seed, split, core.board_width, core.board_height, core.objectives)
