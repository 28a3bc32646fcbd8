"""MaskablePPO, with an anchor to a teacher."""

import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.utils import explained_variance
from torch import Tensor

from coven_rl.agents.policy import CandidatePolicy
from coven_rl.envs import InputError
from coven_rl.train.league.buffer import LeagueBuffer, Minibatch

DIVERGED = (
    "training diverged: the loss is no longer a number. Any earlier checkpoint is kept; resume "
    "with a lower learning_rate."
)
TINY = 1e-8


class AnchoredPPO(MaskablePPO):
    policy: CandidatePolicy
    rollout_buffer: LeagueBuffer  # type: ignore[assignment]
    batch_size: int
    anchor = 0.0  # the weight of the teacher's advice

    def _setup_model(self) -> None:
        super()._setup_model()
        self.rollout_buffer.policy = self.policy

    def train(self) -> None:
        self._update_learning_rate(self.policy.optimizer)
        for _ in range(self.n_epochs):
            for minibatch in self.rollout_buffer.minibatches(self.batch_size):
                self._descend(self._loss(minibatch))
        buffer = self.rollout_buffer
        explained = explained_variance(buffer.values[buffer.ready], buffer.returns[buffer.ready])
        self.logger.record("train/explained_variance", explained)
        self.logger.record("train/anchor", self.anchor)

    def _loss(self, batch: Minibatch) -> Tensor:
        choices, values = self.policy.network(batch.observations, batch.masks)
        log_ratio = choices.log_prob_of(batch.actions) - batch.log_probs
        ratio, clip = log_ratio.exp(), self.clip_range(1.0)  # type: ignore[operator]
        gain = batch.advantages - batch.advantages.mean()
        gain = gain / (gain.std(correction=0) + TINY)
        terms = {
            "policy_loss": (1.0, -torch.min(gain * ratio, gain * ratio.clamp(1 - clip, 1 + clip))),
            "value_loss": (self.vf_coef, (values - batch.returns).square()),
            "entropy": (-self.ent_coef, choices.entropy()),
            "approx_kl": (0.0, (ratio - 1 - log_ratio).detach()),
        }
        if batch.advice is not None:
            terms["imitation_loss"] = self.anchor, choices.cross_entropy(batch.advice)
        means = torch.stack([term for _, term in terms.values()]) @ batch.weights / len(values)
        for name, mean in zip(terms, means.tolist(), strict=True):
            self.logger.record_mean(f"train/{name}", mean)
        return means @ means.new_tensor([weight for weight, _ in terms.values()])

    def _descend(self, loss: Tensor) -> None:
        self.policy.optimizer.zero_grad()
        loss.backward()
        norm = torch.nn.utils.clip_grad_norm_(self.policy.parameters(), self.max_grad_norm)
        if not (loss + norm).isfinite():
            raise InputError(DIVERGED)
        self.policy.optimizer.step()
