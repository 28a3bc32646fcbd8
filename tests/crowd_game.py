"""A game for three to five whose true odds are known, in plain Python."""

import copy
import math
import random

import numpy as np
from known_game import CHARMS, EFFORTS, PARTS, STEP, WagerLevers

from coven_rl import envs
from coven_rl.envs.core.levers import Forced

MOST_PICKS = 50


class Scramble(envs.Game):
    """Players take whole turns of `picks` efforts, and lots fixed by the scenario then place them.

    Of any two, one finishes ahead with the odds of a Wager. The first seat has `edge` more power.
    Without `luck`, equal powers share their places.
    """

    name = "scramble"
    scenario_options = ("lists",)
    layout = envs.Layout(facts={"picks": MOST_PICKS}, options=envs.Rows(EFFORTS, {"effort": 7}))

    def __init__(self, players=4, picks=1, edge=0.0, luck=1.0, lists=None, rules=()):
        if players not in (3, 4, 5):
            raise envs.InputError(f"players is 3 to 5, not {players}.")
        self.players, self.picks, self.edge, self.luck = players, picks, edge, luck
        self.lists, self.charms = lists or [None] * players, ["plain"] * players
        self.worths = CHARMS | {name: worth for layer in rules for name, worth in layer.items()}

    @property
    def rules_digest(self):
        return str(self.worths)

    def with_scenario(self, lists):
        game = copy.copy(self)
        game.lists = lists
        return game

    def new_state(self, seed):
        return ScrambleState(self, seed)

    def levers(self):
        return ScrambleLevers(self)


class ScrambleState(envs.State):
    def __init__(self, game, seed):
        self.game, self.efforts, self.seed = game, [], seed
        self.reseed(seed)

    @property
    def player(self):
        return len(self.efforts) // self.game.picks % self.game.players

    @property
    def done(self):
        return len(self.efforts) == self.game.picks * self.game.players

    def legal_actions(self):
        return [] if self.done else list(range(EFFORTS))

    def play(self, action):
        self.efforts.append(action)

    def power(self, seat):
        game = self.game
        line = game.lists[seat] or game.levers().random_list(self.seed + seat)
        worth = sum(PARTS[part] for part in line.split(";")) if any(game.lists) else 0
        effort = sum(self.efforts[seat * game.picks : (seat + 1) * game.picks])
        return STEP * effort + worth + game.worths[game.charms[seat]] + game.edge * (seat == 0)

    def outcome(self):
        totals = [self.power(seat) + self.game.luck * lot for seat, lot in enumerate(self.lots)]
        leads = np.sign(np.subtract.outer(totals, totals))
        return (leads.sum(axis=1) / (self.game.players - 1)).tolist()

    def potential(self):
        powers = np.array([self.power(seat) for seat in range(self.game.players)])
        return ((powers - powers.mean()) / 10).tolist()

    def observe(self, seat):
        return np.array([len(self.efforts) % self.game.picks, *range(EFFORTS)], np.uint8)

    def reseed(self, seed):
        rng = random.Random(f"lots {seed}")
        self.lots = [-math.log(rng.expovariate(1)) for _ in range(self.game.players)]  # Gumbel's


class ScrambleLevers(WagerLevers):
    def forced(self, seat, condition):
        game = copy.copy(self.game)
        game.charms = [condition[1] if each == seat else "plain" for each in range(game.players)]
        return Forced(game)


envs.register(Scramble.name, Scramble)
