"""An agent of your own, which scores each action by its features in the observation.

From this folder, any command can load it:

    coven match own_agent:Opportunist,caution=0.5 greedy
"""

import numpy as np

from coven_rl import agents, envs, train

LAYOUT = envs.load_game("coven").layout
ROWS = {"cells": LAYOUT.cells, "models": LAYOUT.models, "options": LAYOUT.options}  # action order
# What a unit of each feature is worth, in eighths of an Injury. See docs/observation.md.
WORTH = {"attack": 1, "damage": 1, "finish": 0.5, "in_reach": 8, "altar_gain": 8, "near_enemy": 0.1}


class Opportunist(agents.Agent):
    """Takes whatever pays now. `caution` weighs the Injuries that it risks by standing there."""

    stateless = True  # so that one instance can play many games at once

    def __init__(self, caution: float = 0.25) -> None:
        worth = WORTH | {"threat": -caution}
        self.weights = {
            part: np.array([worth.get(feature, 0.0) for feature in rows.features])
            for part, rows in ROWS.items()
        }

    def choose(self, position: envs.Position) -> int:
        seen, legal = position.observation(), np.array(position.legal_actions())
        scores = np.concatenate([seen[part] @ self.weights[part] for part in ROWS])[legal]
        # Ties go to self.rng, which runners seed, so a match can be repeated.
        return int(self.rng.choice(legal[scores == scores.max()]))


def main(games: int = 300) -> dict[str, float]:
    scores = {}
    for opponent in ("random", "greedy"):
        result = train.match(Opportunist(), opponent, games=games)
        print(f"Against {opponent}: {result.score:.2f} ({result.low:.2f} to {result.high:.2f})")
        scores[opponent] = result.score
    return scores


if __name__ == "__main__":
    main()
