"""A race for three in plain Python, written as a user would write a game of their own."""

import random

import numpy as np

from coven_rl import envs

WALK, DASH, WAIT = range(3)
FARTHEST = 40


class Race(envs.Game):
    """Walk one step, or dash a D4 less one. Only a leader may wait."""

    name = "toy_race"
    players = 3
    counter_names = ("distance",)
    layout = envs.Layout(
        facts={"mine": FARTHEST, "next": FARTHEST, "last": FARTHEST},
        options=envs.Rows(3, {"half_steps": 3}),
    )

    def __init__(self, goal=8, most_moves=1000):
        self.goal, self.most_moves = goal, most_moves

    def new_state(self, seed):
        return RaceState(self, seed)


class RaceState(envs.State):
    def __init__(self, game, seed):
        self.game, self.distances, self.moves = game, [0] * game.players, 0
        self.reseed(seed)

    @property
    def player(self):
        return self.moves % self.game.players

    @property
    def won(self):
        return max(self.distances) >= self.game.goal

    @property
    def truncated(self):
        return not self.won and self.moves >= self.game.most_moves

    @property
    def done(self):
        return self.won or self.truncated

    def legal_actions(self):
        if self.done:
            return []
        leads = self.distances[self.player] == max(self.distances) > 0
        return [WALK, DASH, WAIT] if leads else [WALK, DASH]

    def play(self, action):
        self.distances[self.player] += self.dice.randrange(4) if action == DASH else action == WALK
        self.moves += 1

    def outcome(self):
        if not self.won:
            return [0.0] * self.game.players
        return [1.0 if distance >= self.game.goal else -0.5 for distance in self.distances]

    def observe(self, seat):
        return np.array([*self.distances[seat:], *self.distances[:seat], 2, 3, 0], np.uint8)

    def reseed(self, seed):
        self.dice = random.Random(seed)

    def counters(self):
        return {"distance": list(self.distances)}


envs.register(Race.name, Race)
