"""Tracing a trained agent into an ONNX graph."""

import contextlib
import logging
import warnings
from collections.abc import Iterator, Mapping
from typing import Any

import torch
from torch import Tensor, nn
from torch.distributions import Distribution

from coven_rl import envs
from coven_rl.agents.trained import TrainedAgent

FLAT, MASK = "observation", "action_mask"
OUTPUTS = ("action", "probabilities", "value")
OPSET = 18  # the oldest that torch writes directly, so the most runtimes can read it
EXAMPLE_GAMES = 2  # torch would take a size of 1 for a constant
EXPORTERS = ("torch.onnx", "torch.export", "onnx_ir", "onnxscript")


class Graph(nn.Module):
    """The agent's own arithmetic, with a row of results for each game."""

    def __init__(self, agent: TrainedAgent) -> None:
        super().__init__()
        self.agent, self.policy = agent, agent.policy

    def forward(self, inputs: dict[str, Tensor]) -> tuple[Tensor, Tensor, Tensor]:
        parts = {name: part for name, part in inputs.items() if name != MASK}
        legal = inputs[MASK].bool()
        choices, values = self.agent.weigh(parts.get(FLAT, parts), legal)
        log_probs = choices.spread(choices.log_probs, legal.shape[1], -torch.inf)
        return log_probs.argmax(1), log_probs.exp(), values[:, 0]


def inputs_of(view: envs.Decisions, form: str) -> dict[str, Any]:
    """What the graph takes, by name."""
    observed = view.observed(form)
    return (observed if isinstance(observed, dict) else {FLAT: observed}) | {MASK: view.action_mask}


def traced(agent: TrainedAgent, game: envs.Game, metadata: Mapping[str, str]) -> bytes:
    """The contents of a file, weights included."""
    view = envs.make_batch(game, EXAMPLE_GAMES, seed=0).reset()
    example = {
        name: torch.tensor(array, device=agent.policy.device).contiguous()
        for name, array in inputs_of(view, agent.header.observation).items()
    }
    model = translated(Graph(agent).eval(), example)
    for part in (model.graph, *model.graph.node, *model.graph.value_info):
        del part.metadata_props[:]  # stack traces, which hold the user's paths
    for key, value in metadata.items():
        model.metadata_props.add(key=key, value=value)
    return bytes(model.SerializeToString())


def translated(graph: Graph, example: dict[str, Tensor]) -> Any:
    batch = {0: torch.export.Dim("batch")}
    try:
        with quietly(), unvalidated():
            program = torch.onnx.export(
                graph,
                (),
                kwargs={"inputs": example},
                input_names=list(example),
                output_names=OUTPUTS,
                opset_version=OPSET,
                dynamic_shapes={"inputs": dict.fromkeys(example, batch)},
                dynamo=True,
                verbose=False,
            )
    except torch.onnx.OnnxExporterError as error:
        cause = str(error.__cause__ or error).strip().partition("\n")[0]
        raise envs.InputError(f"torch cannot turn this policy into ONNX: {cause}") from error
    assert program is not None
    return program.model_proto


@contextlib.contextmanager
def unvalidated() -> Iterator[None]:
    """A stock policy's distribution checks its logits, by a branch that cannot be traced."""
    before = Distribution._validate_args
    Distribution.set_default_validate_args(False)
    try:
        yield
    finally:
        Distribution.set_default_validate_args(before)


@contextlib.contextmanager
def quietly() -> Iterator[None]:
    """The exporters warn of their own workings, which a user can do nothing about."""
    levels = {logger: logger.level for logger in map(logging.getLogger, EXPORTERS)}
    try:
        for logger in levels:
            logger.setLevel(logging.ERROR)
        with warnings.catch_warnings(action="ignore"):
            yield
    finally:
        for logger, level in levels.items():
            logger.setLevel(level)
