"""SOAP (Vyas and others, 2024): Adam along the principal axes of each matrix's gradients."""

from collections.abc import Iterable
from typing import Any

import torch
from torch import Tensor

STEPS_BETWEEN_AXES = 20
SIDES = ("left", "right")


class Soap(torch.optim.Optimizer):
    """Small networks learn far more from each sample with it than with Adam, at little cost.

    Its state is flat tensors, so that a checkpoint needs no pickle.
    """

    def __init__(
        self,
        params: Iterable[Tensor],
        lr: float,
        betas: tuple[float, float] = (0.9, 0.99),
        eps: float = 1e-8,
        weight_decay: float = 0.01,
    ) -> None:
        super().__init__(params, {"lr": lr, "betas": betas, "eps": eps, "decay": weight_decay})

    @torch.no_grad()
    def step(self, closure: Any = None) -> None:  # type: ignore[override]
        for group in self.param_groups:
            for weights in group["params"]:
                if weights.grad is not None:
                    update = self._update(self.state[weights], weights.grad, group)
                    weights.mul_(1 - group["lr"] * group["decay"]).sub_(update, alpha=group["lr"])

    def _update(self, state: dict[str, Tensor], gradient: Tensor, group: dict[str, Any]) -> Tensor:
        (fast, slow), is_matrix = group["betas"], gradient.ndim == len(SIDES)
        if not state:
            state.update(blank_state(gradient))
        step = int(state["step"].add_(1))
        mean = state["mean"].lerp_(gradient, 1 - fast) / (1 - fast**step)
        if is_matrix:
            follow_axes(state, gradient, slow, step)
            left, right = state["left_axes"], state["right_axes"]
            gradient, mean = left.T @ gradient @ right, left.T @ mean @ right
        square = state["square"].lerp_(gradient.square(), 1 - slow) / (1 - slow**step)
        update: Tensor = mean / (square.sqrt() + group["eps"])
        return left @ update @ right.T if is_matrix else update


def blank_state(gradient: Tensor) -> dict[str, Tensor]:
    state = {name: torch.zeros_like(gradient) for name in ("mean", "square")}
    if gradient.ndim == len(SIDES):
        for side, size in zip(SIDES, gradient.shape, strict=True):
            state[side] = gradient.new_zeros(size, size)
            state[f"{side}_axes"] = torch.eye(size, device=gradient.device)
    return state | {"step": torch.zeros(())}


def follow_axes(state: dict[str, Tensor], gradient: Tensor, slow: float, step: int) -> None:
    """Every so often, a step of power iteration turns the axes towards the gradients' own."""
    for dim, (side, rows) in enumerate(zip(SIDES, (gradient, gradient.T), strict=True)):
        spread = state[side].addmm_(rows, rows.T, beta=slow, alpha=1 - slow)
        if step % STEPS_BETWEEN_AXES == 0:
            turned = spread @ state[f"{side}_axes"]
            order = (state[f"{side}_axes"] * turned).sum(dim=0).argsort(descending=True)
            state[f"{side}_axes"] = torch.linalg.qr(turned[:, order]).Q.contiguous()
            state["square"] = state["square"].index_select(dim, order)
