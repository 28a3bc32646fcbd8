"""Giving a trained network wider rows, without changing what it computes."""

import torch
from torch import Tensor

from coven_rl.agents.network.attention import HEADS, MESSAGE_WIDTH, POOLS
from coven_rl.agents.network.candidates import CandidateNetwork


@torch.no_grad()
def take_over(wide: CandidateNetwork, narrow: CandidateNetwork) -> None:
    """The new units keep their fresh weights, but no old unit or score listens to them yet."""
    tensors = wide.state_dict()
    for name, old in narrow.state_dict().items():
        new, (outputs, inputs) = tensors[name], places(name, old, wide, narrow)
        if ".query." in name:
            new.zero_()
        new[outputs] = 0
        new[(outputs,) if old.ndim == 1 else (outputs[:, None], inputs)] = old.to(new.device)


def places(
    name: str, old: Tensor, wide: CandidateNetwork, narrow: CandidateNetwork
) -> tuple[Tensor, Tensor]:
    """Of a layer's old outputs and inputs. They come first, unless it joins several rows."""
    row, stride = torch.arange(narrow.row_width), wide.row_width
    outputs, inputs = torch.arange(len(old)), torch.arange(old.shape[-1])
    if name.startswith("scorers.models.query."):
        outputs = torch.cat([row, stride + row])
    elif name == "encoder.reflect.0.weight":
        inputs = torch.cat([row, stride + torch.arange(HEADS * MESSAGE_WIDTH)])
    elif name == "gather.weight" and narrow.encoder:
        pools = (narrow.width + pool * stride + row for pool in range(POOLS))
        inputs = torch.cat([torch.arange(narrow.width), *pools])
    return outputs, inputs
