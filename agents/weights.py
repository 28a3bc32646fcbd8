"""What a weights file says about its policy, and building that policy again."""

import itertools
from dataclasses import asdict
from typing import Annotated, Any, Literal, Self

from gymnasium import spaces
from pydantic import Field, model_validator
from sb3_contrib.common.maskable.policies import (
    MaskableActorCriticPolicy,
    MaskableMultiInputActorCriticPolicy,
)
from stable_baselines3.common.policies import (
    ActorCriticPolicy,
    BasePolicy,
    MultiInputActorCriticPolicy,
)
from stable_baselines3.common.torch_layers import CombinedExtractor, FlattenExtractor
from torch import nn

from coven_rl.agents.policy import CandidatePolicy
from coven_rl.envs import Game, InputError, Layout, Rows
from coven_rl.envs.core.names import look_up
from coven_rl.envs.core.schema import Schema, Versioned

# Plain and maskable stock policies have the same tensors, so both come back as maskable ones.
STOCK_POLICIES = (
    ActorCriticPolicy,
    MultiInputActorCriticPolicy,
    MaskableActorCriticPolicy,
    MaskableMultiInputActorCriticPolicy,
)
ACTIVATIONS: dict[str, type[nn.Module]] = {
    kind.__name__: kind
    for kind in (
        nn.Tanh,
        nn.ReLU,
        nn.ReLU6,
        nn.LeakyReLU,
        nn.ELU,
        nn.SELU,
        nn.GELU,
        nn.SiLU,
        nn.Mish,
    )
}
MISFIT = "its tensors do not fit the policy."
MOST_WIDTH = 8192
LARGEST_VALUE = 1e38  # in 32 bits
MOST_FEATURES = 1_000_000  # in a whole observation
Width = Annotated[int, Field(ge=1, le=MOST_WIDTH)]
Layers = Annotated[list[Width], Field(max_length=16)]
Bounds = Annotated[dict[str, Annotated[int, Field(ge=0, le=255)]], Field(max_length=4096)]


class SavedRows(Schema):
    count: Annotated[int, Field(ge=0, le=16384)]
    features: Bounds


class SavedLayout(Schema):
    facts: Bounds
    cells: SavedRows
    models: SavedRows
    options: SavedRows

    @property
    def features(self) -> int:
        kinds = (self.cells, self.models, self.options)
        return len(self.facts) + sum(rows.count * len(rows.features) for rows in kinds)

    @model_validator(mode="after")
    def _has_a_size(self) -> Self:
        if not 0 < self.features <= MOST_FEATURES or not self.layout().actions:
            raise InputError(f"a game has actions, and from 1 to {MOST_FEATURES:,} features.")
        return self

    def layout(self) -> Layout:
        kinds = (self.cells, self.models, self.options)
        return Layout(self.facts, *(Rows(rows.count, rows.features) for rows in kinds))


class CandidateShape(Schema):
    kind: Literal["candidate"] = "candidate"
    width: Width
    row_width: Width

    def fewest_weights(self, layout: SavedLayout) -> int:
        return self.width * (self.width + self.row_width + len(layout.facts)) + self.row_width**2


class StockShape(Schema):
    kind: Literal["stock"] = "stock"
    pi: Layers
    vf: Layers
    activation: str

    def fewest_weights(self, layout: SavedLayout) -> int:
        nets = (layout.features, *self.pi, layout.layout().actions), (layout.features, *self.vf)
        return sum(inputs * outputs for net in nets for inputs, outputs in itertools.pairwise(net))


class CustomShape(Schema):
    """A user's own class. The name is only for the message that asks for it."""

    kind: Literal["custom"] = "custom"
    name: str


Shape = CandidateShape | StockShape | CustomShape


class Normalisation(Schema):
    """VecNormalize's settings; its statistics are among the tensors."""

    clip: Annotated[float, Field(ge=0, le=LARGEST_VALUE)]
    epsilon: Annotated[float, Field(ge=0, le=LARGEST_VALUE)]


class WeightsHeader(Versioned):
    env: str
    rules: str  # a digest of the rule data that it was trained under
    layout: SavedLayout
    observation: Literal["structured", "flat"]
    policy: Shape
    normalisation: Normalisation | None = None
    shaping: float = 0.0  # the weight of the potential in the rewards that its values predict


def header_for(
    policy: BasePolicy, game: Game, normalisation: Normalisation | None = None
) -> WeightsHeader:
    form = "structured" if isinstance(policy.observation_space, spaces.Dict) else "flat"
    fits = policy.observation_space == game.layout.space(form)
    if not fits or policy.action_space != spaces.Discrete(game.layout.actions):
        raise InputError(
            f"this model's observations or actions are not those of {game.id}. Pass game= if it "
            "plays another game or board, or write an Agent that applies your wrappers."
        )
    return WeightsHeader.read(
        {
            "env": game.id,
            "rules": game.rules_digest,
            "layout": asdict(game.layout),
            "observation": form,
            "policy": shape_of(policy),
            "normalisation": normalisation,
        }
    )


def shape_of(policy: Any) -> Shape:
    if type(policy) is CandidatePolicy:
        return CandidateShape(width=policy.width, row_width=policy.row_width)
    if (
        type(policy) in STOCK_POLICIES
        and policy.features_extractor_class in (FlattenExtractor, CombinedExtractor)
        and policy.activation_fn in ACTIVATIONS.values()
    ):
        layers = policy.net_arch
        pi, vf = (
            layers.get(key, []) if isinstance(layers, dict) else layers for key in ("pi", "vf")
        )
        return StockShape(pi=pi, vf=vf, activation=policy.activation_fn.__name__)
    return CustomShape(name=type(policy).__name__)


def no_optimiser(*_: Any, **__: Any) -> None:
    """A policy that only plays needs none, and the first that torch builds takes seconds."""


def check_size(header: WeightsHeader, weights: int) -> None:
    """Of a file with so many `weights`, or a wrong header could have gigabytes allocated."""
    shape = header.policy
    if not isinstance(shape, CustomShape) and shape.fewest_weights(header.layout) > weights:
        raise InputError(MISFIT)


def blank_policy(header: WeightsHeader) -> BasePolicy:
    layout, shape = header.layout.layout(), header.policy
    space: Any = layout.space(header.observation)
    arguments = space, spaces.Discrete(layout.actions), lambda _: 0.0
    if isinstance(shape, CustomShape):
        raise InputError(
            f"these weights are for a {shape.name} with parts of your own, and files never name "
            "code. Build that model again, and call agents.load(path, policy=model.policy)."
        )
    if isinstance(shape, CandidateShape):
        return CandidatePolicy(
            *arguments, shape.width, shape.row_width, optimizer_class=no_optimiser
        )
    flat = header.observation == "flat"
    return (MaskableActorCriticPolicy if flat else MaskableMultiInputActorCriticPolicy)(
        *arguments,
        net_arch={"pi": shape.pi, "vf": shape.vf},
        activation_fn=look_up("activation", shape.activation, ACTIVATIONS),
        ortho_init=False,
        optimizer_class=no_optimiser,  # type: ignore[arg-type]
    )
