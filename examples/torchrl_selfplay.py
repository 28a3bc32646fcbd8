"""Self-play with TorchRL's PettingZoo wrapper, collector, GAE and PPO loss. Needs `torchrl`.

At every step the wrapper gives each player an observation and a reward, and asks each for an
action, but plays only that of the player whom its "mask" marks. So each player's rewards and values
form a stream of their own, and a player is credited only for the actions that were played.
"""

import torch
from tensordict import TensorDictBase
from tensordict.nn import TensorDictModule
from torch import Tensor, nn
from torchrl.collectors import Collector
from torchrl.envs import MarlGroupMapType, PettingZooWrapper
from torchrl.modules import MaskedCategorical, ProbabilisticActor
from torchrl.objectives import ClipPPOLoss
from torchrl.objectives.value import GAE

from coven_rl import agents, envs, train

ROLLOUT, MINIBATCH = 512, 128  # steps
EPOCHS, LEARNING_RATE, GAE_LAMBDA = 2, 0.01, 0.9
PARTS = ("cells", "models", "options")  # in the order of the actions
SPACE = envs.make("coven").observation_space("player_0")["observation"]
# The wrapper stacks the players in one group. Observations are relative to the seat, so one actor
# and one critic serve both.
SEEN = ("agents", "observation", "observation")
ACTION, LOG_PROB, VALUE = (("agents", key) for key in ("action", "log_prob", "value"))


class Score(nn.Linear):
    """One number from a row of features. The wrapper plays few games, so weights must be few."""

    def __init__(self, part: str) -> None:
        super().__init__(SPACE[part].shape[-1], 1)
        for parameter in self.parameters():
            nn.init.zeros_(parameter)

    def forward(self, features: Tensor) -> Tensor:
        return super().forward(features.float().log1p())


class Policy(nn.Module):
    """A logit for each action, from its own row of the observation."""

    def __init__(self) -> None:
        super().__init__()
        self.scores = nn.ModuleList(Score(part) for part in PARTS)

    def forward(self, *parts: Tensor) -> Tensor:
        scores = [score(part) for score, part in zip(self.scores, parts, strict=True)]
        return torch.cat(scores, dim=-2).squeeze(-1)


class Player(agents.Agent):
    """Lets a policy enter matches, with its likeliest legal action."""

    stateless = True

    def __init__(self, policy: Policy) -> None:
        self.policy = policy

    @torch.no_grad()
    def choose(self, position: envs.Position) -> int:
        seen, legal = position.observation(), list(position.legal_actions())
        logits = self.policy(*(torch.as_tensor(seen[part]) for part in PARTS))
        return legal[logits[legal].argmax()]


def make_actor(policy: Policy) -> ProbabilisticActor:
    return ProbabilisticActor(
        TensorDictModule(policy, [(*SEEN, part) for part in PARTS], [("agents", "logits")]),
        in_keys={"logits": ("agents", "logits"), "mask": ("agents", "action_mask")},
        out_keys=[ACTION],
        distribution_class=MaskedCategorical,
        return_log_prob=True,
        log_prob_key=LOG_PROB,
    )


def make_critic() -> TensorDictModule:
    return TensorDictModule(Score("facts"), [(*SEEN, "facts")], [VALUE])


def make_collector(actor: ProbabilisticActor, steps: int) -> Collector:
    env = PettingZooWrapper(
        envs.make("coven", setup="auto", shaping=1.0),
        group_map=MarlGroupMapType.ALL_IN_ONE_GROUP,
        use_mask=True,
        seed=0,
    )
    return Collector(
        env,
        actor,
        frames_per_batch=ROLLOUT,
        total_frames=steps,
        auto_register_policy_transforms=False,
    )


@torch.no_grad()
def give_credit(rollout: TensorDictBase, critic: TensorDictModule, decay: float) -> None:
    """Adds each player's own value targets, and advantages for whoever decided."""
    gae = GAE(gamma=1.0, lmbda=decay, value_network=critic, deactivate_vmap=True)
    gae.set_keys(value=VALUE, **{key: ("agents", key) for key in ("reward", "done", "terminated")})
    gae(rollout)
    advantage, decided = rollout["advantage"], rollout["agents", "mask"]
    advantage[~decided] = 0  # the waiting player's action was never played


def learn(policy: Policy, steps: int) -> None:
    actor, critic = make_actor(policy), make_critic()
    # An entropy bonus would count the waiting player too.
    ppo = ClipPPOLoss(actor, critic, entropy_bonus=False)
    ppo.set_keys(action=ACTION, sample_log_prob=LOG_PROB, value=VALUE)
    optimiser = torch.optim.Adam(ppo.parameters(), LEARNING_RATE)
    collector = make_collector(actor, steps)
    for rollout in collector:
        give_credit(rollout, critic, GAE_LAMBDA)
        for _ in range(EPOCHS):
            for rows in torch.randperm(ROLLOUT).split(MINIBATCH):
                losses = ppo(rollout[rows])
                optimiser.zero_grad()
                (losses["loss_objective"] + losses["loss_critic"]).backward()
                optimiser.step()
    collector.shutdown()


def main(rollouts: int = 20, games: int = 100) -> Policy:
    torch.manual_seed(0)
    policy = Policy()
    print(f"Training for {rollouts * ROLLOUT:,} steps.")
    learn(policy, rollouts * ROLLOUT)
    for opponent in ("random", "greedy"):
        result = train.match(Player(policy), opponent, games=games)
        print(f"Against {opponent}: {result.score:.2f} ({result.low:.2f} to {result.high:.2f})")
    return policy


if __name__ == "__main__":
    main()
