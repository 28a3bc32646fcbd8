"""The ways of running our games. Each plays a little, and yields how many steps that was."""

import itertools
import random
import tempfile
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any, TypeVar

from coven_rl import envs
from coven_rl.agents.versus import LONGEST_HEAD_START
from coven_rl.envs.core.seeds import Dealer

T = TypeVar("T")
Stepper = Iterator[int]
OPENINGS = 64  # that playouts start from
POSITIONS = 256  # that are cloned


def aec_steps(env: Any, seed: int, seed_each_game: bool = False) -> Stepper:
    rng = random.Random(seed)
    for game in itertools.count():
        env.reset(seed=seed + game if seed_each_game or game == 0 else None)
        steps = 0
        for _ in env.agent_iter():
            observation, _, terminated, truncated, _ = env.last()
            if terminated or truncated:
                env.step(None)
            else:
                env.step(rng.choice(observation["action_mask"].nonzero()[0].tolist()))
                steps += 1
        yield steps


def batch_steps(batch: envs.Batch) -> Stepper:
    """Games that began together would be timed at one stage, so their starts are spread out."""
    batch.reset()
    length = min(next(aec_steps(envs.make(batch.game), seed=0)), LONGEST_HEAD_START)
    for step in range(length):
        batch.start(batch.rows[batch.rows * length // batch.size == step])
        batch.step(batch.random_actions())
    while True:
        batch.step(batch.random_actions())
        yield batch.size


def playout_steps(game: envs.Game, seed: int) -> Stepper:
    """As a search makes them: sample a position, and play that to the end with no observations."""
    dealer = Dealer(seed)
    openings = [game.deal(dealer.deal()) for _ in range(OPENINGS)]
    for number, opening in enumerate(itertools.cycle(openings)):
        yield opening.sample(number).play_out(number)


def clones(game: envs.Game, seed: int) -> Stepper:
    state, rng, positions = game.new_state(seed), random.Random(seed), []
    while not state.done:
        positions.append(state.copy())
        state.play(rng.choice(state.legal_actions()))
    cloned = spread_over(positions)
    while True:
        for position in cloned:
            position.copy()
        yield len(cloned)


def spread_over(positions: Sequence[T]) -> list[T]:
    """From every stage of a game, since a clone may cost more as it goes on."""
    return [positions[number * len(positions) // POSITIONS] for number in range(POSITIONS)]


def training_rate(game: str, seconds: float, seed: int, **options: Any) -> float:
    """Of `coven train` with its usual settings, by its own clock."""
    from coven_rl.train.selfplay import train

    options |= {"minutes": seconds / 60, "seed": seed, "evaluation_games": 0, "device": "cpu"}
    with tempfile.TemporaryDirectory() as folder:
        result = train(Path(folder, "run"), game=game, **options)
    return result.steps / result.seconds
