"""The Crucible's rule data for three to five players."""

import functools
from pathlib import Path
from typing import Any, Self

from pydantic import model_validator

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.files import read_toml
from coven_rl.envs.crucible.multiplayer.state import Rules
from coven_rl.envs.crucible.rulebook import Rulebook
from coven_rl.envs.crucible.sheet import Sheet, printed_sheet
from coven_rl.envs.multiplayer.sheet import FormatRules, printed_format

REPLACED = {
    "deployment_depth": "Set zone_width and zone_depth instead.",
    "control_vp": "Set objective_vp instead.",
}


class MultiplayerSheet(Sheet, FormatRules):
    @model_validator(mode="after")
    def _suits_the_format(self) -> Self:
        for name, advice in REPLACED.items():
            if getattr(self, name) != getattr(printed_sheet(), name):
                raise InputError(f"{name} has no effect in Multiplayer Battles. {advice}")
        return self


@functools.cache
def printed_multiplayer_sheet() -> MultiplayerSheet:
    own = read_toml(Path(__file__).parent / "data" / "rules.toml")
    return MultiplayerSheet.read({**printed_sheet().model_dump(), **printed_format(), **own})


class MultiplayerRulebook(Rulebook):
    record_type: Any = Rules
    sheet: MultiplayerSheet

    def __init__(
        self, sheet: MultiplayerSheet, automatic_setup: bool, pick_order: tuple[int, ...] | None
    ) -> None:
        super().__init__(sheet, automatic_setup)
        self.pick_order = pick_order
