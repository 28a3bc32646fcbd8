"""Everything that shapes a training run. docs/training.md explains each setting."""

import math
import tomllib
from collections.abc import Iterable, Mapping
from pathlib import Path
from typing import Annotated, Any, Self

import numpy as np
from pydantic import Field, model_validator

from coven_rl.envs.core.errors import InputError, located
from coven_rl.envs.core.files import Source, names_a_file, read_toml
from coven_rl.envs.core.names import spelling
from coven_rl.envs.core.schema import Versioned

DEFAULT_MINUTES = 5
Positive = Annotated[float, Field(gt=0)]
Weight = Annotated[float, Field(ge=0)]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1)]


class Settings(Versioned):
    # The run.
    minutes: Positive | None = None
    steps: Count | None = None
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    device: str = "auto"
    threads: Count | None = None
    checkpoint_seconds: Positive = 30.0
    evaluation_games: Annotated[int, Field(ge=0)] = 1000

    # The game. Those left out keep the game's defaults.
    game: str = "coven"
    lists: Any = None
    missions: Any = None
    map: str | None = None
    rules: str | dict[str, Any] | None = None
    designations: Any = None
    setup: str | None = None
    split: str | None = None
    shaping: Weight = 1.0

    # The opponents.
    script: str | None = None  # by default, the game's second strongest
    script_share: Share = 0.25
    pool_size: Count = 8
    updates_per_pool_entry: Count = 10

    # The network.
    width: Annotated[int, Field(ge=1, le=8192)] = 128
    row_width: Annotated[int, Field(ge=1, le=8192)] = 32

    # MaskablePPO.
    n_envs: Count = 1024
    n_steps: Annotated[int, Field(ge=2)] = 16
    batch_size: Annotated[int, Field(ge=2)] = 512
    n_epochs: Count = 1
    learning_rate: Positive = 4e-3  # falls to nothing over the run
    gamma: Share = 1.0
    gae_lambda: Share = 0.9
    clip_range: Positive = 0.2
    ent_coef: Weight = 0.005
    vf_coef: Weight = 0.5

    @model_validator(mode="after")
    def _minibatches_have_a_spread(self) -> Self:
        if self.n_envs * self.n_steps % self.batch_size == 1:
            raise InputError("batch_size leaves a last minibatch of one, which PPO cannot use.")
        return self

    @property
    def seconds(self) -> float:
        """The time allowed. A run with neither budget has the default one."""
        return 60 * (self.minutes or (math.inf if self.steps else DEFAULT_MINUTES))

    def game_options(self) -> dict[str, Any]:
        return {name: value for name in GAME_OPTIONS if (value := getattr(self, name)) is not None}

    def ppo_options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PPO_OPTIONS}


GAME_OPTIONS = ("lists", "missions", "map", "rules", "designations", "setup", "split")
PPO_OPTIONS = (
    "n_steps",
    "batch_size",
    "n_epochs",
    "gamma",
    "gae_lambda",
    "clip_range",
    "ent_coef",
    "vf_coef",
)
# The options that may hold paths, and what stands for None inside them, since TOML has no null.
BLANKS = {"lists": "random", "missions": "random", "map": "", "rules": "", "designations": ""}
# A checkpoint's tensors and games depend on these.
FIXED_FOR_A_RUN = ("game", "width", "row_width")


def read_settings(path: Source) -> dict[str, Any]:
    """The settings that a file gives. Paths in it start from its own folder."""
    data = read_toml(path)
    with located(path):
        given = Settings.read(data).model_dump(exclude_unset=True)
    return anchored(given, Path(path).expanduser().parent)


def parse_assignments(assignments: Iterable[str]) -> dict[str, Any]:
    """`NAME=VALUE`, where the value is TOML or else plain text."""
    settings = {}
    for assignment in assignments:
        name, equals, text = assignment.partition("=")
        if not equals:
            raise InputError(f"expected NAME=VALUE, not {assignment!r}.")
        try:
            value = tomllib.loads(f"value = {text}")["value"]
        except tomllib.TOMLDecodeError:
            value = text.strip()
        settings[spelling("setting", name.strip(), Settings.model_fields)] = value
    return settings


def anchored(settings: Mapping[str, Any], folder: Path) -> dict[str, Any]:
    """With absolute paths and plain values, so that a run can be resumed from anywhere."""

    def plain(value: Any, blank: str) -> Any:
        if names_a_file(value):
            return str((folder / Path(value).expanduser()).resolve())
        if isinstance(value, Mapping):
            return {plain(key, blank): plain(each, blank) for key, each in value.items()}
        if type(value) in (list, tuple):
            return [plain(each, blank) for each in value]
        if isinstance(value, tuple):  # a list of units, which prints as its line
            return str(value)
        return blank if value is None else value.item() if isinstance(value, np.generic) else value

    given = {name: value for name, value in settings.items() if value is not None}
    return given | {name: plain(given[name], BLANKS[name]) for name in BLANKS if name in given}
