"""Self-play PPO in plain PyTorch, on the batch API. Copy this file, and make it your own.

    python -m coven_rl.train.plain --minutes 5 --out plain.safetensors

One network decides for both sides of a duel, and learns from both. A player often decides several
times in a row, so credit changes sign when the decider changes, and not at every step.
"""

import os
from contextlib import suppress
from pathlib import Path
from time import monotonic
from typing import NamedTuple

import numpy as np
import torch
import typer
from torch import Tensor

from coven_rl import agents, envs
from coven_rl.envs.core.files import expanded

STEPS = 32  # of every game, between updates
MINIBATCH = 512
LEARNING_RATE = 1.5e-3  # falls to nothing
WARM_UP = 10  # updates; at the full rate, the first ones kill the value head's ReLUs
GAE_LAMBDA = 0.95  # it counts both players' decisions; with 0.8, little is learnt
CLIP, ENTROPY, VALUE, MOST_GRADIENT = 0.2, 0.001, 1.0, 0.5
SHAPING = 1.0
TYPICAL_GAME = 128  # decisions


class Steps(NamedTuple):
    """One step of every game or, stacked, a rollout."""

    observations: Tensor
    masks: Tensor
    actions: Tensor
    log_probs: Tensor
    signs: Tensor  # 1 where the first player decided, and -1 where the second did
    values: Tensor  # these and the rewards are the first player's
    rewards: Tensor
    done: Tensor


def selfplay(minutes: float, games: int = 256, seed: int = 0) -> agents.TrainedAgent:
    batch = envs.make_batch("coven", games, seed=seed, observation="flat", shaping=SHAPING)
    torch.manual_seed(seed % 2**64)
    layout = batch.game.layout
    network = agents.CandidateNetwork(layout.space("structured"), layout.actions)
    optimiser = torch.optim.Adam(network.parameters())
    view, started, updates = staggered(batch), monotonic(), 0
    with suppress(KeyboardInterrupt):  # Ctrl-C keeps what has been learnt
        while (left := 1 - (monotonic() - started) / (60 * minutes)) > 0:
            rollout, view, last_values = collect(network, batch, view)
            updates += 1
            optimiser.param_groups[0]["lr"] = LEARNING_RATE * min(updates / WARM_UP, left)
            learn(network, optimiser, layout, rollout, advantages(rollout, last_values))
    return agents.from_network(network, batch.game, shaping=SHAPING)


def staggered(batch: envs.Batch) -> envs.View:
    """Games that began together would all be at the same stage, and so would each rollout."""
    view = batch.reset()
    for rows in np.array_split(batch.rows, TYPICAL_GAME):
        batch.start(rows)
        view = batch.step(batch.random_actions())
    return view


@torch.no_grad()
def collect(
    network: agents.CandidateNetwork, batch: envs.Batch, view: envs.View
) -> tuple[Steps, envs.View, Tensor]:
    """A rollout, the view after it, and that view's values."""
    steps: list[Steps] = []
    while True:
        seen, masks = torch.as_tensor(view.observation), torch.as_tensor(view.action_mask)
        signs = torch.as_tensor(np.where(view.player == 0, 1, -1))
        choices, values = network(batch.game.layout.shaped(seen, "structured"), masks)
        if len(steps) == STEPS:
            return Steps(*map(torch.stack, zip(*steps, strict=True))), view, values * signs
        actions = choices.sample()
        view = batch.step(actions.numpy())
        rewards, done = torch.as_tensor(view.rewards[:, 0]), torch.as_tensor(view.done)
        log_probs = choices.log_prob_of(actions)
        steps.append(Steps(seen, masks, actions, log_probs, signs, values * signs, rewards, done))


def advantages(rollout: Steps, last_values: Tensor) -> Tensor:
    """GAE for the first player. In a duel, the second player's is its negative."""
    gains = torch.empty_like(rollout.values)
    gain, next_values = torch.zeros_like(last_values), last_values
    for step in reversed(range(len(gains))):
        later = (next_values + GAE_LAMBDA * gain) * ~rollout.done[step]
        gains[step] = rollout.rewards[step] + later - rollout.values[step]
        gain, next_values = gains[step], rollout.values[step]
    return gains


def learn(
    network: agents.CandidateNetwork,
    optimiser: torch.optim.Optimizer,
    layout: envs.Layout,
    rollout: Steps,
    gains: Tensor,
) -> None:
    """One pass: fresh games cost less than a second look at these."""
    samples = Steps(*(each.flatten(0, 1) for each in rollout))
    gains = gains.flatten() * samples.signs
    returns = gains + samples.values * samples.signs
    gains = (gains - gains.mean()) / gains.std()
    for rows in torch.randperm(len(gains)).split(MINIBATCH):
        seen = layout.shaped(samples.observations.index_select(0, rows), "structured")
        choices, values = network(seen, samples.masks[rows])
        ratio = (choices.log_prob_of(samples.actions[rows]) - samples.log_probs[rows]).exp()
        clipped = torch.min(gains[rows] * ratio, gains[rows] * ratio.clamp(1 - CLIP, 1 + CLIP))
        loss = VALUE * (values - returns[rows]).square() - clipped - ENTROPY * choices.entropy()
        optimiser.zero_grad()
        loss.mean().backward()
        torch.nn.utils.clip_grad_norm_(network.parameters(), MOST_GRADIENT, error_if_nonfinite=True)
        optimiser.step()


def check_free(out: Path) -> None:
    """Before training, since a refusal after it would lose the policy."""
    if os.path.lexists(out):
        raise typer.BadParameter(f"{out} already exists.", param_hint="--out")
    folder = next(each for each in out.absolute().parents if os.path.lexists(each))
    if not (folder.is_dir() and os.access(folder, os.W_OK)):
        raise typer.BadParameter(f"{folder} is not a writable folder.", param_hint="--out")


def main(minutes: float = 5, out: Path = Path("plain.safetensors"), seed: int = 0) -> None:
    """Train by self-play, and save a policy that `coven match` and `agents.load` open."""
    if not minutes > 0:
        raise typer.BadParameter("it must be above 0.", param_hint="--minutes")
    check_free(expanded(out))
    try:
        selfplay(minutes, seed=seed).save(out)
    except envs.InputError as error:
        raise typer.BadParameter(str(error)) from None
    print(f"Saved {out}. Try: coven match {out} greedy")


if __name__ == "__main__":
    typer.run(main)
