"""Estimating who will win: with a trained policy, by playouts, or by the game's own measure."""

import contextlib
from abc import ABC, abstractmethod
from collections.abc import Sequence
from typing import TYPE_CHECKING, cast

import numpy as np

from coven_rl.agents import shipped
from coven_rl.agents.search.budget import Budget, Meter, Reals
from coven_rl.agents.search.memo import Memo
from coven_rl.agents.search.rollouts import Rollouts, appraise, squeezed
from coven_rl.agents.table.opponents import Opponents
from coven_rl.envs import Game, InputError, Position, State
from coven_rl.envs.core.bank import Bank, Ints

if TYPE_CHECKING:
    from coven_rl.agents.trained import TrainedAgent

PLAYOUTS = 16  # for each estimate
DEPTH, DECAY = 16, 0.9  # of a policy's rollouts


def as_score(outcomes: Sequence[float] | Reals) -> Reals:
    """A win is 1, a draw a half and a loss 0."""
    return (np.asarray(outcomes, np.float64) + 1) / 2


def bank_of(states: Sequence[State]) -> Bank:
    bank = states[0].game.new_bank(len(states), threads=1)
    for row, state in enumerate(states):
        bank.put(row, state)
    return bank


class Judge(ABC):
    name: str
    adviser: str  # the opponent that gives hints

    def scores(self, states: Sequence[State]) -> Reals:
        """Each player's expected score in each of some positions of one game."""
        found = np.empty((len(states), states[0].game.players))
        done = np.array([state.done for state in states])
        if done.any():
            found[done] = [as_score(state.outcome()) for state in states if state.done]
        if not done.all():
            found[~done] = self._estimates([state for state in states if not state.done])
        return found

    @abstractmethod
    def _estimates(self, states: Sequence[State]) -> Reals: ...


class ProgressJudge(Judge):
    """For a game that neither a policy nor playouts can foresee. Its scores are not chances."""

    name = "the game's own measure of progress"

    def __init__(self, game: Game) -> None:
        self.adviser = next(reversed(shipped.scripts(game)))

    def _estimates(self, states: Sequence[State]) -> Reals:
        return as_score(squeezed(np.array([state.potential() for state in states], np.float64)))


class Critic(Judge):
    """It can also say what a decision cost."""

    @abstractmethod
    def favourites(self, states: Sequence[State]) -> list[int]:
        """What it would play in each."""

    @abstractmethod
    def trials(self, states: Sequence[State], actions: Sequence[int], seeds: Ints) -> Reals:
        """For each position and seed, the decider's score after its action and fresh dice."""


class PolicyJudge(Critic):
    def __init__(self, analysts: shipped.Analysts, policy: "TrainedAgent") -> None:
        self.adviser, self.name = analysts
        self._policy = policy

    def _estimates(self, states: Sequence[State]) -> Reals:
        """Of two teams, the other gets what the decider's does not."""
        teams, policy = np.array(states[0].game.teams), Memo(self._policy)
        if len(set(teams.tolist())) > 2:
            return np.array([self._seat_by_seat(policy, state) for state in states])
        seen = appraise(policy, bank_of(states), np.arange(len(states)))
        own = as_score(seen.values)[:, None]
        return np.where(teams == teams[seen.players, None], own, 1 - own)

    def _seat_by_seat(self, policy: Memo, state: State) -> Reals:
        """One player's value says nothing of how the rivals rank, so each is asked.

        A policy learns only from its own decisions, and errs much alike for everyone who is
        waiting. Outcomes sum to zero, so centring the values takes that error out.
        """
        seats = range(state.game.players)
        masks = np.zeros((len(seats), state.game.layout.actions), np.int8)
        masks[:, -1] = 1  # a value does not depend on the choices, but there must be one
        _, estimates = policy.appraise(np.array([state.observe(seat) for seat in seats]), masks)
        values = estimates + policy.shaping * np.array(state.potential())
        return as_score(squeezed(values - values.mean()))

    def favourites(self, states: Sequence[State]) -> list[int]:
        seen = appraise(Memo(self._policy), bank_of(states), np.arange(len(states)))
        return list(map(int, seen.probabilities.argmax(axis=1)))

    def trials(self, states: Sequence[State], actions: Sequence[int], seeds: Ints) -> Reals:
        rows = np.arange(len(states)).repeat(len(seeds))
        samples = bank_of(states).sample(rows, np.tile(seeds, len(states)))
        rollouts = Rollouts(Memo(self._policy), samples, np.array(actions, np.int64)[rows, None])
        values = rollouts.evaluate(DEPTH, DECAY, Meter(Budget(None, None, len(rows))))
        return as_score(values).reshape(len(states), len(seeds))


class PlayoutJudge(Critic):
    name, adviser = "random playouts", "mcts"

    def __init__(self, opponents: Opponents) -> None:
        self._opponents = opponents

    def _estimates(self, states: Sequence[State]) -> Reals:
        played = [[played_out(state, seed) for seed in range(PLAYOUTS)] for state in states]
        return np.asarray(np.mean(played, axis=1))

    def favourites(self, states: Sequence[State]) -> list[int]:
        agent = self._opponents.load(self.adviser, states[0].game, seed=0)
        return [agent.choose(Position(state)) for state in states]

    def trials(self, states: Sequence[State], actions: Sequence[int], seeds: Ints) -> Reals:
        return np.array(
            [
                [played_out(state, seed, action)[state.player] for seed in seeds.tolist()]
                for state, action in zip(states, actions, strict=True)
            ]
        )


def played_out(state: State, seed: int, action: int | None = None) -> Reals:
    sample = state.sample(seed)
    if action is not None:
        sample.play(action)
    sample.play_out(seed)
    return as_score(sample.outcome())


def judge_for(game: Game, opponents: Opponents) -> Judge:
    if analysts := shipped.analysts(game):
        policy = cast("TrainedAgent", opponents.shipped(analysts.judge, game))
        with contextlib.suppress(InputError):  # a house rule may have resized the board
            policy.check(game)
            return PolicyJudge(analysts, policy)
    return PlayoutJudge(opponents) if game.guide().playouts_tell else ProgressJudge(game)
