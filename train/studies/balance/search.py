"""Searching for the list that scores best against a given one, or against random lists.

A few games say little about one list, but much about its parts. So a Gaussian process over the
parts pools every game, and each round tries the lists that it thinks might be the best.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field

import numpy as np

from coven_rl.envs.core.levers import Levers
from coven_rl.envs.core.seeds import derive
from coven_rl.train.scores import Reals
from coven_rl.train.studies.balance.arms import Arm
from coven_rl.train.studies.study import Study

ROUNDS, LISTS_A_ROUND = 6, 24
PARENTS, VARIATIONS, STRANGERS = 8, 60, 200  # the lists that each round chooses among
SHARE_A_TRIAL = 16  # a list's trial has this many times fewer scenarios than its confirmation
# Before any game: the spread in score that one part makes, that a list has beyond its parts, that
# a round's scenarios make, and that one scenario has.
PART_SPREAD, LIST_SPREAD, ROUND_SPREAD, SCENARIO_SPREAD = 0.03, 0.02, 0.3, 0.33
OPTIMISM = 1.5  # standard deviations
DIGITS = 9  # so that machines whose last digits differ still agree on an order


@dataclass
class Beliefs:
    levers: Levers
    scenarios: int  # in each trial
    lines: list[str] = field(default_factory=list)
    rounds: list[int] = field(default_factory=list)
    scores: list[float] = field(default_factory=list)

    def note(self, line: str, round_number: int, score: float) -> None:
        self.lines.append(line)
        self.rounds.append(round_number)
        self.scores.append(score)

    def ranked(self, lines: Sequence[str], optimism: float = 0.0) -> list[str]:
        """The distinct ones, best first."""
        lines = list(dict.fromkeys(lines))
        means, spreads = self._expected(lines)
        hopes = (means + optimism * spreads).round(DIGITS)
        return [lines[at] for at in np.argsort(-hopes, kind="stable")]

    def _expected(self, lines: list[str]) -> tuple[Reals, Reals]:
        tried = len(self.lines)
        likeness = self._likeness([*self.lines, *lines])
        among, between = likeness[:tried, :tried], likeness[:tried, tried:]
        noise = ROUND_SPREAD**2 * np.equal.outer(self.rounds, self.rounds)
        noise += SCENARIO_SPREAD**2 / self.scenarios * np.eye(tried)
        weights = np.linalg.solve(among + noise, between)
        variances = likeness.diagonal()[tried:] - (weights * between).sum(axis=0)
        return (np.array(self.scores) - np.mean(self.scores)) @ weights, np.sqrt(variances.clip(0))

    def _likeness(self, lines: list[str]) -> Reals:
        parts = list(map(self.levers.parts_of, lines))
        known = sorted({part for each in parts for part in each})
        counts = np.array([[each.count(part) for part in known] for each in parts], float)
        counts -= counts[: len(self.lines)].mean(axis=0)  # only differences between lists matter
        same = np.array(lines)[:, None] == np.array(lines)
        return np.asarray(PART_SPREAD**2 * counts @ counts.T + LIST_SPREAD**2 * same)


def best_lists(
    study: Study, arm: Arm, against: str | None, scenarios: int, known: Sequence[str], stage: str
) -> list[str]:
    """Every list that was tried, best first. Choosing biases their scores, so none is given."""
    levers, seed = arm.game.levers(), derive(study.plan.seed, f"search {against}")
    beliefs = Beliefs(levers, max(scenarios // SHARE_A_TRIAL, 1))
    lines = list(dict.fromkeys([*known, *strangers(levers, seed)]))
    for number in range(ROUNDS):
        fresh, trials = derive(seed, f"round {number}"), lines[: max(LISTS_A_ROUND, len(known))]
        matchups = [arm.fielding(line, against) for line in trials]
        played = study.play(f"{stage}, round {number + 1}", matchups, beliefs.scenarios, fresh)
        for line, games in zip(trials, played, strict=True):
            beliefs.note(line, number, float(games.points().mean()))
        lines = beliefs.ranked(hopefuls(beliefs, fresh), OPTIMISM)
    return beliefs.ranked(beliefs.lines)


def strangers(levers: Levers, seed: int) -> list[str]:
    return [levers.random_list(derive(seed, f"list {number}")) for number in range(STRANGERS)]


def hopefuls(beliefs: Beliefs, seed: int) -> list[str]:
    """The best so far, lists one or two changes away from them, and some at random."""
    levers, lines = beliefs.levers, beliefs.ranked(beliefs.lines)[:PARENTS]
    for parent in list(lines):
        for number in range(VARIATIONS):
            lines.append(levers.varied_list(parent, derive(seed, f"{parent} {number}")))
            lines.append(levers.varied_list(lines[-1], derive(seed, f"{parent} {number} again")))
    return lines + strangers(levers, seed)
