"""A network's weights as they are now, laid out for its compiled forward pass."""

from collections.abc import Mapping

import numpy as np
from torch import Tensor, nn

from coven_rl.agents.network import compiled
from coven_rl.agents.network.attention import KEY_WIDTH
from coven_rl.agents.network.candidates import CandidateNetwork
from coven_rl.agents.network.compiled import Layer, Parts
from coven_rl.envs.batch import Floats
from coven_rl.envs.core.cache import NUMBA
from coven_rl.envs.core.game import Mask
from coven_rl.envs.core.layout import Bytes


def can_freeze(network: nn.Module) -> bool:
    """The compiled pass is for a board with models and options. A subclass may compute anything."""
    return (
        type(network) is CandidateNetwork
        and network.grid is not None
        and set(network.scales) == set(Parts._fields)
        and network.gather.weight.is_cpu
        and not NUMBA.DISABLE_JIT
    )


class FrozenNetwork:
    def __init__(self, network: CandidateNetwork) -> None:
        self._weights = weights_of(network)

    def appraise(self, observed: Mapping[str, Bytes], masks: Mask) -> tuple[Floats, Floats]:
        """Every action's probability, and each game's value."""
        seen = Parts._make(np.ascontiguousarray(observed[name]) for name in Parts._fields)
        chances, values = np.zeros(masks.shape, np.float32), np.empty(len(masks), np.float32)
        compiled.forward(self._weights, seen, np.ascontiguousarray(masks), chances, values)
        return chances, values


def weights_of(network: CandidateNetwork) -> compiled.Weights:
    grid, encoder, fields, norm = network.grid, network.encoder, network.fields, network.norm
    assert grid
    assert encoder
    tables = grid.features, grid.x, grid.y, grid.slopes[:, 0], grid.peaks[:, 0]
    scorers = {
        name: compiled.Scoring(*(layer(getattr(scorer, part)) for part in compiled.Scoring._fields))
        for name, scorer in network.scorers.items()
    }
    return compiled.Weights(
        board=compiled.Board(grid.columns, *map(array, tables)),
        scales=Parts._make(array(network.get_buffer(f"scales.{n}.factors")) for n in Parts._fields),
        facts=layer(network.facts[0]),
        encoder=compiled.Encoding(
            own=layer(encoder.own),
            situation=layer(encoder.situation),
            speak=layer(encoder.speak),
            reflect=(layer(encoder.reflect[0]), layer(encoder.reflect[-1])),
            gates=layer(encoder.gates),
            key_width=KEY_WIDTH,
        ),
        gather=layer(network.gather),
        ponder=layer(network.ponder[1]),
        norm=compiled.Norm(array(norm.weight), array(norm.bias), norm.eps),
        value_head=(layer(network.value_head[0]), layer(network.value_head[-1])),
        fields=compiled.Casting(layer(fields.own), layer(fields.situation), layer(fields.cast)),
        **scorers,
    )


def layer(linear: nn.Module) -> Layer:
    assert isinstance(linear, nn.Linear)
    weights = array(linear.weight.T)
    bias = np.zeros_like(weights[0]) if linear.bias is None else array(linear.bias)
    return Layer(weights, bias[None])


def array(tensor: Tensor) -> Floats:
    return np.array(tensor.detach().numpy(), np.float32, order="C")
