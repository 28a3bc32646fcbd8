"""Which actions, and which decisions, are worth the cost of learning from.

A Move has a hundred cells, and a policy soon rules out most of them. Many other decisions are
foregone. Leaving those out of the update loses little, and more than halves its cost.
"""

from typing import NamedTuple

import torch
from torch import Tensor

from coven_rl.agents.network.choices import Choices, max_by_game

LEAST_ODDS = 0.01  # against the likeliest action
LEAST_KEPT = 0.25  # of decisions, however foregone
KEPT_BY_DOUBT = 2.0


class Shortlist(NamedTuple):
    masks: Tensor
    log_probs: Tensor  # of the actions taken, among those listed
    chances: Tensor  # of each decision's being learnt from


def shortlist(choices: Choices, taken: Tensor, advice: Tensor | None, actions: int) -> Shortlist:
    """It holds the action taken, and any that the policy or its teacher gives a chance."""
    games, probabilities = choices.games, choices.log_probs.exp()
    is_taken = choices.actions == taken[games]
    advised = probabilities if advice is None else advice[games, choices.actions]
    interest = torch.maximum(probabilities, advised)
    listed = is_taken | (interest > LEAST_ODDS * max_by_game(interest, games, choices.size)[games])
    certainty = choices.sum_by_game(torch.minimum(probabilities, advised) * is_taken)
    return Shortlist(
        choices.spread(listed, actions),
        choices.log_prob_of(taken) - choices.sum_by_game(probabilities * listed).log(),
        (LEAST_KEPT + KEPT_BY_DOUBT * (1 - certainty)).clamp(max=1),
    )
