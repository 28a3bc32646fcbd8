"""A game for teams, or for one team against the game, whose best play is known."""

import random

import numpy as np

from coven_rl import agents, envs

CALLS, HIDE = 4, 4  # the actions: four calls, of which the cue names the right one
TURNS = 2  # for each seat
MODES = ("Dawn", "Dusk")


class Chorus(envs.Game):
    """Each right call scores for the team. One team alone needs more than half of its calls right.

    If anybody hides, a limit ends the game: rivals draw, and a team alone loses.
    """

    name = "chorus"
    counter_names = ("right",)
    layout = envs.Layout(facts={"turn": 99}, options=envs.Rows(CALLS + 1, {"cued": 1}))

    def __init__(self, teams=2, team_size=2, mode=None):
        self.team_size, self.players, self.mode = team_size, teams * team_size, mode

    @property
    def teams(self):
        return tuple(seat // self.team_size for seat in range(self.players))

    def new_state(self, seed):
        return ChorusState(self, seed)


class ChorusState(envs.State):
    def __init__(self, game, seed):
        self.game, self.turn, self.hidden, self.right = game, 0, False, [0] * game.players
        self.reseed(seed)
        self.mode, self.cue = game.mode or self.dice.choice(MODES), self.dice.randrange(CALLS)

    @property
    def player(self):
        return self.turn % self.game.players

    @property
    def truncated(self):
        return self.hidden

    @property
    def done(self):
        return self.hidden or self.turn == TURNS * self.game.players

    def legal_actions(self):
        return [] if self.done else list(range(CALLS + 1))

    def play(self, action):
        self.right[self.player] += action == self.cue
        self.turn, self.hidden, self.cue = self.turn + 1, action == HIDE, self.dice.randrange(CALLS)

    def potential(self):
        """A team's mean lead over its rivals, or over what it needs."""
        totals = np.bincount(self.game.teams, self.right)
        others = (totals.sum() - totals) / (len(totals) - 1) if len(totals) > 1 else self.turn / 2
        return [float((totals - others)[team]) / 10 for team in self.game.teams]

    def outcome(self):
        totals = np.bincount(self.game.teams, self.right)
        if len(totals) == 1:
            return [1.0 if totals[0] > self.turn / 2 and not self.hidden else -1.0] * len(
                self.right
            )
        by_team = np.sign(totals[:, None] - totals).sum(axis=1) / (len(totals) - 1)
        return [0.0 if self.hidden else float(by_team[team]) for team in self.game.teams]

    def observe(self, seat):
        return np.array([self.turn, *(call == self.cue for call in range(CALLS + 1))], np.uint8)

    def reseed(self, seed):
        self.dice = random.Random(seed)

    def counters(self):
        return {"right": list(self.right)}

    def scenario(self):
        return {"mode": self.mode}


class Singer(agents.Agent):
    """Heeds the cue with some chance, and otherwise calls at random. It may hide in one mode."""

    stateless = True

    def __init__(self, ear=1.0, hides_in=None):
        self.ear, self.hides_in = ear, hides_in

    def choose(self, position):
        state = position.sample(0)
        if state.mode == self.hides_in:
            return HIDE
        return state.cue if self.rng.random() < self.ear else int(self.rng.integers(CALLS))


envs.register(Chorus.name, Chorus)
