"""A policy as an ONNX file, which is kept only if it plays as the policy does."""

import os
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coven_rl import agents, envs
from coven_rl.agents.loading import AgentSource
from coven_rl.agents.trained import TrainedAgent
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.extras import require
from coven_rl.envs.core.files import Source, expanded, write_atomically
from coven_rl.envs.core.options import checked_count
from coven_rl.envs.core.seeds import checked_seed, derive
from coven_rl.train.onnx_graph import OUTPUTS, inputs_of, traced
from coven_rl.train.scenarios import play_out, scenario_seeds

FORMAT = 1
SUFFIX = ".onnx"
GAMES, MOST_GAMES = 32, 1000
RANDOM_SHARE = 0.25  # of the check's moves, so that it meets decisions that the policy avoids
TOLERANCE = 1e-3  # far above the rounding of 32-bit floats, and far below a real fault


@dataclass(frozen=True)
class ExportResult:
    """The file, and how it compared with the policy."""

    path: str
    env: str
    size: int  # in bytes
    inputs: dict[str, list[int]]  # the shape of each, after the batch dimension
    outputs: list[str]
    positions: int
    same_actions: int  # any others are ties, which rounding broke the other way
    probability_error: float  # the largest
    value_error: float


class Comparison(NamedTuple):
    """How a file differs from its policy, in each of some positions."""

    same_action: NDArray[np.bool_]
    probability_error: NDArray[np.floating]
    value_error: NDArray[np.floating]


def export(
    agent: AgentSource,
    out: Source,
    game: str | envs.Game = "coven",
    seed: int = 0,
    games: int = GAMES,
    progress: Callable[[str, float], None] = lambda stage, done: None,
    **options: Any,
) -> ExportResult:
    """Write a trained policy to `out`, once it has been checked on `games` fresh games."""
    require("onnx", "exporting a policy", "onnx", "onnxscript", "onnxruntime")
    path = expanded(out)
    if path.suffix.lower() != SUFFIX:
        raise envs.InputError(f"the file's name must end in {SUFFIX}, and {out} does not.")
    seeds = scenario_seeds(checked_seed(seed), range(checked_count("games", games, MOST_GAMES)))
    batch = envs.make_batch(game, games, derive(seed, "check"), **options)
    policy = exportable(agents.load(agent, batch.game))
    policy.check(batch.game)
    progress("Exporting", 0.0)
    contents = traced(policy, batch.game, metadata_of(policy))
    session = open_session(contents)
    found = checked(session, policy, batch, seeds, lambda done: progress("Checking", done))
    write_atomically(path, contents)
    return ExportResult(
        path=str(path),
        env=policy.header.env,
        size=len(contents),
        inputs={each.name: each.shape[1:] for each in session.get_inputs()},
        outputs=list(OUTPUTS),
        positions=len(found.same_action),
        same_actions=int(found.same_action.sum()),
        probability_error=float(found.probability_error.max()),
        value_error=float(found.value_error.max()),
    )


def exportable(agent: agents.Agent) -> TrainedAgent:
    if isinstance(agent, agents.GuidedSearch):
        raise envs.InputError(
            "a search needs the rules, which an ONNX file cannot hold. Export the policy that "
            "guides it instead."
        )
    if not isinstance(agent, TrainedAgent):
        raise envs.InputError(
            f"only a trained policy can be exported, and {type(agent).__name__} is a script or a "
            "search. Give a level, a run folder, a weights file or agents.from_sb3(model)."
        )
    if agent.temperature:
        raise envs.InputError(
            "this agent samples its actions, and a file gives the likeliest. Export it "
            "deterministic and at full strength, and sample from the file's probabilities."
        )
    return agent


def metadata_of(policy: TrainedAgent) -> dict[str, str]:
    facts = policy.header.model_dump(include={"env", "rules", "observation", "shaping"})
    return {name: str(fact) for name, fact in {"format": FORMAT, **facts}.items()}


def open_session(contents: bytes) -> Any:
    os.environ.setdefault("ORT_DISABLE_TELEMETRY", "1")  # or it reports each use to its makers
    import onnxruntime

    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # its idle threads spin, and would hold up torch's
    return onnxruntime.InferenceSession(contents, options, providers=["CPUExecutionProvider"])


def checked(
    session: Any,
    policy: TrainedAgent,
    batch: envs.Batch,
    seeds: list[int],
    progress: Callable[[float], None],
) -> Comparison:
    """Every decision of some games. They end one by one, so batches of many sizes are tried."""
    rng, found = np.random.default_rng(seeds[0]), []

    def choose(view: envs.Decisions) -> Ints:
        actions = policy.choose_batch(view)
        found.append(compared(session, policy, view, actions))
        at_random = batch.bank.pick_legal(view.rows, rng.random(len(view)))
        return np.where(rng.random(len(view)) < RANDOM_SHARE, at_random, actions)

    for ended, _ in enumerate(play_out(batch, seeds, choose), 1):
        progress(ended / len(seeds))
    return Comparison(*map(np.concatenate, zip(*found, strict=True)))


def compared(session: Any, policy: TrainedAgent, view: envs.Decisions, wanted: Ints) -> Comparison:
    actions, chances, values = session.run(OUTPUTS, inputs_of(view, policy.header.observation))
    own_chances, own_values = policy.appraise(view.observed("flat"), view.action_mask)
    found = Comparison(
        actions == wanted, abs(chances - own_chances).max(1), abs(values - own_values)
    )
    rows = np.arange(len(view))
    errors = {
        "probabilities": found.probability_error,
        "values": found.value_error / np.maximum(abs(own_values), 1),
        "actions": 1 - own_chances[rows, actions] / own_chances[rows, wanted],
    }
    for name, error in errors.items():
        if not (error <= TOLERANCE).all():  # so written to catch NaN too
            raise envs.InputError(
                f"in onnxruntime this policy gives other {name}, so no file was written."
            )
    return found
