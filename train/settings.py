"""Everything that shapes a training run. docs/training.md explains each setting."""

import math
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from coven_rl.agents.network.candidates import ROW_WIDTH, WIDTH
from coven_rl.agents.weights import Width
from coven_rl.envs.batch import MOST_GAMES, MOST_THREADS
from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.names import fold
from coven_rl.envs.core.schema import Versioned
from coven_rl.envs.registry import TEAM_OPTIONS
from coven_rl.train import matches

DEFAULT_GAME, DEFAULT_MINUTES = "coven", 5
MOST_STEPS = 10**15
MOST_IN_A_ROLLOUT = 10_000_000  # steps
MOST_REROLLS = 16
Positive = Annotated[float, Field(gt=0)]
Weight = Annotated[float, Field(ge=0)]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=1, le=MOST_STEPS)]
Names = Annotated[
    list[str],
    Field(min_length=1),
    BeforeValidator(lambda each: [each] if isinstance(each, str) else each),
]
NamesOrBlank = Annotated[Names | None, BeforeValidator(lambda each: None if each == "" else each)]


class Settings(Versioned):
    # The run.
    minutes: Positive | None = None
    steps: Count | None = None
    seed: Annotated[int, Field(ge=0, lt=2**32)] = 0
    device: str = "auto"
    threads: Annotated[int, Field(ge=1, le=MOST_THREADS)] | None = None
    checkpoint_seconds: Positive = 30.0
    snapshots: Annotated[int, Field(ge=0, le=1000)] = 0
    evaluation_games: Annotated[int, Field(ge=0, le=matches.MOST_GAMES)] = 1000

    # The game. Those left out keep the game's defaults.
    game: str = DEFAULT_GAME
    players: int | None = None
    points: int | None = None
    mode: str | None = None
    teams: int | None = None
    team_size: int | None = None
    scenario: str | None = None
    difficulty: str | None = None
    wielders: Any = None
    lists: Any = None
    own_list: Any = None  # these two make a specialist
    opponent_list: Any = None
    missions: Any = None
    map: str | None = None
    rules: str | dict[str, Any] | list[str | dict[str, Any]] | None = None
    designations: Any = None
    setup: str | None = None
    split: str | None = None
    shaping: Weight = 1.0
    margin: Weight = 1.5  # falls to nothing over the run
    rerolls: Annotated[int, Field(ge=0, le=MOST_REROLLS)] = 0

    # The league. The rest of its games are against the learner itself.
    opponents: Names | None = None  # by default, the game's scripts
    opponent_share: Share = 0.3
    past_share: Share = 0.1
    pool_size: Count = 12
    updates_per_pool_entry: Count = 15

    # Where the learner starts, and whom it imitates.
    start_from: NamesOrBlank = None  # several are averaged
    teacher: str | None = None  # by default, the game's best script
    imitation: Weight | None = None
    imitation_fade: Annotated[float, Field(gt=0)] = 1.0  # the share of the run that it lasts

    # The network.
    width: Width = WIDTH
    row_width: Width = ROW_WIDTH
    optimiser: Annotated[Literal["soap", "adam"], BeforeValidator(fold)] = "soap"

    # MaskablePPO.
    n_envs: Annotated[int, Field(ge=1, le=MOST_GAMES)] = 1024
    n_steps: Annotated[int, Field(ge=2)] = 16
    batch_size: Annotated[int, Field(ge=2, le=MOST_IN_A_ROLLOUT)] = 1024
    n_epochs: Count = 1
    learning_rate: Positive | None = None  # falls to nothing over the run
    gamma: Share = 1.0
    gae_lambda: Share = 0.9
    clip_range: Positive = 0.2
    ent_coef: Weight = 0.003
    vf_coef: Weight = 3.0

    @model_validator(mode="after")
    def _shares_fit(self) -> Self:
        if self.opponent_share + self.past_share > 1:
            raise InputError("opponent_share and past_share add up to more than 1.")
        return self

    @model_validator(mode="after")
    def _a_rollout_fits(self) -> Self:
        if self.n_envs * self.n_steps > MOST_IN_A_ROLLOUT:
            raise InputError(f"n_envs times n_steps is over the limit of {MOST_IN_A_ROLLOUT:,}.")
        return self

    @property
    def seat(self) -> int | None:
        """A specialist keeps the seat that has its list."""
        return 0 if any(self.sides()) else None

    @property
    def seconds(self) -> float:
        """The time allowed. A run with neither budget has the default one."""
        return 60 * (self.minutes or (math.inf if self.steps else DEFAULT_MINUTES))

    def game_options(self) -> dict[str, Any]:
        return {name: value for name in GAME_OPTIONS if (value := getattr(self, name)) is not None}

    def sides(self) -> tuple[dict[str, Any], dict[str, Any]]:
        """The options that follow the learner, and those that follow its opponents."""
        own, others = self.own_list, self.opponent_list
        return {} if own is None else {"lists": own}, {} if others is None else {"lists": others}

    def ppo_options(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in PPO_OPTIONS}


BUDGET = frozenset({"minutes", "steps"})
SIZES = ("width", "row_width")
GAME_OPTIONS = (
    "players",
    "points",
    "lists",
    "missions",
    "map",
    "rules",
    "designations",
    "setup",
    "split",
    *TEAM_OPTIONS,
)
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
# A checkpoint's tensors and games depend on these.
FIXED_FOR_A_RUN = ("game", *SIZES, "optimiser", "start_from")
