"""The candidate-scoring network as a policy for stock MaskablePPO."""

from typing import Any

import torch
from gymnasium import spaces
from sb3_contrib.common.maskable.distributions import MaskableDistribution
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from coven_rl.agents.network import CandidateNetwork, Choices
from coven_rl.agents.network.candidates import ROW_WIDTH, WIDTH

ILLEGAL_LOGIT = -1e8


class CandidatePolicy(MaskableActorCriticPolicy):
    """Pass it to MaskablePPO in place of "MlpPolicy", with the structured observation.

    It scores legal actions only, and bypasses SB3's masked distribution, which would cost more
    than the network. `width` and `row_width` go in `policy_kwargs`.
    """

    last_choices: Choices  # of `forward`, from which SB3 passes on only the actions

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        width: int = WIDTH,
        row_width: int = ROW_WIDTH,
        **kwargs: Any,
    ) -> None:
        self.width, self.row_width = width, row_width
        super().__init__(observation_space, action_space, lr_schedule, **kwargs)

    def _build(self, lr_schedule: Schedule) -> None:
        assert isinstance(self.action_space, spaces.Discrete)
        self.actions = int(self.action_space.n)
        self.network = CandidateNetwork(
            self.observation_space, self.actions, self.width, self.row_width
        )
        settings: dict[str, Any] = {"lr": lr_schedule(1), **self.optimizer_kwargs}
        self.optimizer = self.optimizer_class(self.parameters(), **settings)

    def _get_constructor_parameters(self) -> dict[str, Any]:
        sizes = {"width": self.width, "row_width": self.row_width}
        return super()._get_constructor_parameters() | sizes

    def appraise(self, obs: Any, action_masks: Any) -> tuple[Choices, Tensor]:
        """The legal actions with their probabilities, and each game's value."""
        device = obs["facts"].device
        if action_masks is None:
            masks = torch.ones(len(obs["facts"]), self.actions, device=device)
        else:
            masks = torch.as_tensor(action_masks, device=device).reshape(-1, self.actions)
        choices, values = self.network(obs, masks)
        return choices, values[:, None]

    def forward(
        self, obs: Any, deterministic: bool = False, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        choices, values = self.appraise(obs, action_masks)
        self.last_choices = choices._replace(log_probs=choices.log_probs.detach())
        actions = choices.pick() if deterministic else choices.sample()
        return actions, values, choices.log_prob_of(actions)

    def _predict(
        self, observation: Any, deterministic: bool = False, action_masks: Any = None
    ) -> Tensor:
        return self.forward(observation, deterministic, action_masks)[0]

    def evaluate_actions(
        self, obs: Any, actions: Tensor, action_masks: Any = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        choices, values = self.appraise(obs, action_masks)
        return values, choices.log_prob_of(actions), choices.entropy()

    def predict_values(self, obs: Any) -> Tensor:
        values: Tensor = self.network.value_head(self.network.read(obs).context)
        return values

    def get_distribution(self, obs: Any, action_masks: Any = None) -> MaskableDistribution:
        choices, _ = self.appraise(obs, action_masks)
        logits = choices.spread(choices.log_probs, self.actions, ILLEGAL_LOGIT)
        return self.action_dist.proba_distribution(logits)
