"""Search that a trained policy guides, for many games at once."""

from typing import TYPE_CHECKING

import numpy as np

from coven_rl.agents.base import Agent
from coven_rl.agents.explanation import Explanation, explanation
from coven_rl.agents.search.budget import Budget, Meter, Reals, checked_number
from coven_rl.agents.search.halving import SEEDS, Contest, places
from coven_rl.agents.search.memo import Memo
from coven_rl.agents.search.plans import Plans
from coven_rl.agents.search.rollouts import MOST_ROWS, Rollouts, appraise, in_parts
from coven_rl.envs import Decisions, InputError, Position
from coven_rl.envs.core.bank import Bank, Flags, Ints
from coven_rl.envs.core.options import checked_count

if TYPE_CHECKING:
    from coven_rl.agents.trained import TrainedAgent

SIMULATIONS = 512
LARGEST_SETTING = 1000
PROBES = 8  # random games that find out whether the end is near


class GuidedSearch(Agent):
    """Tries a policy's likeliest actions in short rollouts of that policy.

    Near the end of a game it tries every action, and other follow-ups than the policy's, as far
    as the budget allows. docs/search.md explains the settings.
    """

    stateless = True

    def __init__(
        self,
        policy: "TrainedAgent",
        simulations: int | None = None,
        seconds: float | None = None,
        *,
        candidates: int = 4,
        depth: int = 16,
        decay: float = 0.9,
        temperature: float = 0.005,
        confidence: float = 0.97,
        foresight: int = 4,
    ) -> None:
        if not hasattr(policy, "appraise"):
            raise InputError(f"guided search needs a trained policy, not {policy!r}.")
        self.policy, self.budget = policy, Budget(simulations, seconds, SIMULATIONS)
        self.candidates = checked_count("candidates", candidates, LARGEST_SETTING)
        self.depth = checked_count("depth", depth, LARGEST_SETTING)
        self.decay = checked_number("decay", decay, 1)
        self.temperature = checked_number("temperature", temperature, LARGEST_SETTING)
        self.confidence = checked_number("confidence", confidence, 1)
        self.foresight = checked_count("foresight", foresight, LARGEST_SETTING)

    def choose(self, position: Position) -> int:
        return int(self._search(position).actions[0])

    def choose_batch(self, view: Decisions) -> Ints:
        if self.budget.seconds is not None:  # each decision has its own time
            return super().choose_batch(view)
        bank, rows, actions = view.batch.bank, view.live_rows(), np.empty(len(view), np.int64)
        for part in in_parts(len(rows), MOST_ROWS // PROBES):
            actions[part] = Search(self, bank, rows[part], Meter(self.budget)).actions
        return actions

    def _explain(self, position: Position, top: int | None) -> Explanation:
        """Probabilities are the policy's. An action taken unsearched has the policy's value."""
        search = self._search(position)
        action, root = int(search.actions[0]), search.root
        priors = {each: float(root.probabilities[0, each]) for each in position.legal_actions()}
        values = search.contest.values(search.plans.actions[:, 0])
        return explanation(position, action, top, priors, values or {action: float(root.values[0])})

    def _search(self, position: Position) -> "Search":
        meter = Meter(self.budget)
        bank = position.game.new_bank(1, threads=1)
        bank.put(0, position.sample(0))
        return Search(self, bank, np.zeros(1, np.int64), meter)


class Search:
    """One decision in each of some rows of a bank, which is only looked at and sampled."""

    def __init__(self, agent: GuidedSearch, bank: Bank, rows: Ints, meter: Meter) -> None:
        agent.policy.check(bank.game)
        self._agent, self._bank, self._rows, self._meter = agent, bank, rows, meter
        self._seed = int(agent.rng.integers(SEEDS))
        self._policy = Memo(agent.policy)
        self.root = appraise(self._policy, bank, rows)
        self.plans = plans = self._candidates()
        favourites = places(plans.games, plans.surprise) == 0
        self.contest = Contest(plans.games, agent.temperature * plans.surprise, favourites)
        self.actions = plans.actions[self.contest.run(self._simulate, meter, self._seed), 0]

    def _candidates(self) -> Plans:
        agent, breadth, ending = self._agent, self._meter.budget.breadth, self._may_end()
        sure = self.root.probabilities.max(axis=1) >= agent.confidence
        widths = np.where(ending, breadth, np.where(sure, 1, min(agent.candidates, breadth)))
        blank = Plans.blank(len(self._rows), agent.foresight)
        plans = blank.branches(0, self.root, self.root.masks != 0).likeliest(widths)
        for step in range(1, agent.foresight):
            room = ending * (widths - np.bincount(plans.games))
            parents = plans.pick(room[plans.games] > 0)
            plans = plans.plus(self._departures(parents, step, room))
        return plans

    def _may_end(self) -> Flags:
        """Whether each game can end within a rollout, as random play finds without the network."""
        seeds = np.tile(self._seed + np.arange(PROBES), len(self._rows))
        probes = self._bank.sample(self._rows.repeat(PROBES), seeds)
        ended = np.zeros(len(seeds), bool)
        for fractions in self._agent.rng.random((self._agent.depth, PROBES)):
            (live,) = np.nonzero(~ended)
            ended[live] = probes.play(live, probes.pick_legal(live, fractions[live % PROBES]))
        return np.asarray(ended.reshape(-1, PROBES).any(axis=1))

    def _departures(self, parents: Plans, step: int, room: Ints) -> Plans:
        """The likeliest plans that follow one of these to a step, and there overrule the policy."""
        found = parents.pick(slice(0))
        for part in in_parts(len(parents.games)):
            plans = parents.pick(part)
            rollouts = self._rollouts(plans, np.full(len(plans.games), self._seed))
            for _ in range(self._agent.depth - 1):
                if len(rollouts.live) == 0 or self._meter.is_out_of_time():
                    break
                seen = rollouts.appraise()
                arrived = rollouts.at_step(step, seen)
                offered = (seen.masks != 0) & arrived[:, None]
                offered[np.arange(len(offered)), seen.probabilities.argmax(axis=1)] = False
                branches = plans.pick(rollouts.live).branches(step, seen, offered)
                found = found.plus(branches).likeliest(room)
                rollouts.advance(seen, ~arrived)
        return found

    def _simulate(self, candidates: Ints, seeds: Ints) -> Reals:
        values = np.empty(len(candidates))
        for part in in_parts(len(candidates)):
            rollouts = self._rollouts(self.plans.pick(candidates[part]), seeds[part])
            values[part] = rollouts.evaluate(self._agent.depth, self._agent.decay, self._meter)
        return values

    def _rollouts(self, plans: Plans, seeds: Ints) -> Rollouts:
        samples = self._bank.sample(self._rows[plans.games], seeds)
        return Rollouts(self._policy, samples, plans.actions)
