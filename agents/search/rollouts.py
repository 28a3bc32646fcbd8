"""Many samples of games, played on together by a policy."""

from typing import NamedTuple

import numpy as np

from coven_rl.agents.search.budget import Meter, Reals
from coven_rl.agents.search.memo import Memo
from coven_rl.envs.batch import Floats
from coven_rl.envs.core.bank import Bank, Flags, Ints
from coven_rl.envs.core.game import DUEL, Mask
from coven_rl.envs.core.records import NONE

MOST_ROWS = 8192  # in one call of the network, which bounds memory
SURE = 0.8  # estimates beyond this are squeezed


class Appraisal(NamedTuple):
    """What a policy makes of some decisions."""

    players: Ints
    masks: Mask
    probabilities: Floats
    values: Reals  # the outcome that each decider expects
    estimates: Reals  # the network's own, which leave out the potential


def appraise(policy: Memo, bank: Bank, rows: Ints) -> Appraisal:
    observations, masks = bank.game.layout.empty(len(rows))
    bank.observe(rows, observations, masks)
    probabilities, given = policy.appraise(observations, masks)
    players, estimates = bank.players(rows), given.astype(np.float64)
    values = expected(policy, bank, rows, players, estimates)
    return Appraisal(players, masks, probabilities, values, estimates)


def expected(policy: Memo, bank: Bank, rows: Ints, players: Ints, estimates: Reals) -> Reals:
    """The outcomes that some players' estimates stand for, given their potentials now."""
    if not policy.shaping:
        return squeezed(estimates)
    potentials = bank.potentials(rows)[np.arange(len(rows)), players]
    return squeezed(estimates + policy.shaping * potentials)


def squeezed(values: Reals) -> Reals:
    """A network may overshoot. Its values keep their order, but only an ended game is won."""
    plain, room = values.clip(-SURE, SURE), 1 - SURE
    excess = values - plain
    return np.asarray(plain + room * excess / (room + abs(excess)))


def in_parts(count: int, size: int = MOST_ROWS) -> list[slice]:
    return [slice(first, first + size) for first in range(0, count, size)]


class Rollouts:
    """A sample for each plan, in which the plan's first action has been played.

    A plan lists actions for the searcher's next decisions. The policy's likeliest action stands
    in wherever it has NONE, or one that the dice have made illegal, and for every other player.
    """

    def __init__(self, policy: Memo, samples: Bank, plans: Ints) -> None:
        self._policy, self._bank = policy, samples
        self._plans = np.pad(plans, ((0, 0), (0, 1)), constant_values=NONE)
        self.live = np.arange(len(plans))
        self._searchers = samples.players(self.live)
        self._decided = np.ones(len(plans), np.int64)  # by the searcher, up to the plan's length
        self._outcomes = np.full(len(plans), np.nan)
        is_crowded = len(set(samples.game.teams)) > DUEL
        self._estimates = self.appraise().estimates if is_crowded else None  # the searchers' latest
        self._play(plans[:, 0].copy())

    def appraise(self) -> Appraisal:
        """Of the live rows."""
        return appraise(self._policy, self._bank, self.live)

    def at_step(self, step: int, seen: Appraisal) -> Flags:
        """Which live rows wait on this step of their plans."""
        return np.asarray(self._is_searcher(seen) & (self._decided[self.live] == step))

    def advance(self, seen: Appraisal, going: Flags | slice = slice(None)) -> None:
        """Make one decision in each live row that is `going` on, and abandon the others."""
        own, decided = self._is_searcher(seen), self._decided[self.live]
        planned = self._plans[self.live, decided]
        follows = own & (planned != NONE) & (seen.masks[np.arange(len(own)), planned] != 0)
        self._decided[self.live] = np.minimum(decided + own, self._plans.shape[1] - 1)
        self.live = self.live[going]
        self._play(np.where(follows, planned, seen.probabilities.argmax(axis=1))[going])

    def evaluate(self, depth: int, decay: float, meter: Meter) -> Reals:
        """Each searcher's outcome, or the TD(lambda) average of the values along the way.

        Early values carry less of the dice's noise, and late ones less of the network's error.
        """
        averages, latest = np.zeros(len(self._plans)), np.zeros(len(self._plans))
        for step in range(depth):
            if len(self.live) == 0:
                break
            seen = self.appraise()
            values = self._for_searchers(seen)
            averages[self.live] += decay**step * (values - latest[self.live])
            latest[self.live] = values
            if step == depth - 1 or meter.is_out_of_time():
                break
            self.advance(seen)
        return np.where(np.isnan(self._outcomes), averages, self._outcomes)

    def _is_searcher(self, seen: Appraisal) -> Flags:
        return np.asarray(seen.players == self._searchers[self.live])

    def _for_searchers(self, seen: Appraisal) -> Reals:
        """In a duel, what one team gains the other loses.

        Among more, a rival's hopes say little of the searcher's. So while rivals decide, its team's
        last estimate stands, and only its potential moves.
        """
        teams, searchers = np.array(self._bank.game.teams), self._searchers[self.live]
        allied = teams[seen.players] == teams[searchers]
        if self._estimates is None:
            return np.where(allied, seen.values, -seen.values)
        self._estimates[self.live[allied]] = seen.estimates[allied]
        held = expected(self._policy, self._bank, self.live, searchers, self._estimates[self.live])
        return np.where(allied, seen.values, held)

    def _play(self, actions: Ints) -> None:
        done = self._bank.play(self.live, actions)
        ended, self.live = self.live[done], self.live[~done]
        outcomes = self._bank.outcomes(ended)
        self._outcomes[ended] = outcomes[np.arange(len(ended)), self._searchers[ended]]
