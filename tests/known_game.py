"""A duel whose true odds are known, for checking what studies say about it."""

import copy
import math
import os
import random
import signal
import time
from pathlib import Path

import numpy as np

from coven_rl import agents, envs
from coven_rl.envs.core.levers import Forced, Levers, rivals

EFFORTS, STEP = 8, 0.5  # an action is an effort, and each step up is worth this in log odds
PARTS = {"a": 0.0, "b": -0.3, "c": 0.5, "d": 0.1, "e": -0.1}  # a list is four of them
CHARMS = {"plain": 0.0, "lucky": 1.0}


class Wager(envs.Game):
    """Each side picks an effort, and then one lot, fixed by the scenario, decides."""

    name = "wager"
    scenario_options = ("lists",)
    layout = envs.Layout(facts={"turn": 2}, options=envs.Rows(EFFORTS, {"effort": EFFORTS}))

    def __init__(self, lists=(None, None), rules=()):
        self.lists, self.charms = lists, ["plain", "plain"]
        self.worths = CHARMS | {name: worth for layer in rules for name, worth in layer.items()}

    @property
    def rules_digest(self):
        return str(self.worths)

    def with_scenario(self, lists):
        game = copy.copy(self)
        game.lists = lists
        return game

    def new_state(self, seed):
        return WagerState(self, seed)

    def levers(self):
        return WagerLevers(self)


class WagerState(envs.State):
    def __init__(self, game, seed):
        self.game, self.efforts, self.seed = game, [], seed
        self.reseed(seed)

    @property
    def player(self):
        return len(self.efforts) % 2

    @property
    def done(self):
        return len(self.efforts) == 2

    def legal_actions(self):
        return [] if self.done else list(range(EFFORTS))

    def play(self, action):
        self.efforts.append(action)

    def power(self, seat):
        game = self.game
        line = game.lists[seat] or game.levers().random_list(self.seed + seat)
        worth = sum(PARTS[part] for part in line.split(";")) if any(game.lists) else 0
        return STEP * self.efforts[seat] + worth + game.worths[game.charms[seat]]

    def outcome(self):
        won = self.lot < 1 / (1 + math.exp(self.power(1) - self.power(0)))
        return [1.0, -1.0] if won else [-1.0, 1.0]

    def observe(self, seat):
        return np.array([len(self.efforts), *range(EFFORTS)], np.uint8)

    def reseed(self, seed):
        self.lot = random.Random(f"lot {seed}").random()


class WagerLevers(Levers):
    def choices(self):
        return rivals("Charm", {("Charm", charm): [charm] for charm in CHARMS})

    def forced(self, seat, condition):
        game = copy.copy(self.game)
        game.charms = [condition[1] if each == seat else "plain" for each in range(2)]
        return Forced(game)

    def line_of(self, source):
        line = source.read_text() if isinstance(source, Path) else source
        return ";".join(sorted(self.parts_of(line)))

    def random_list(self, seed):
        return ";".join(sorted(random.Random(seed).choices(list(PARTS), k=4)))

    def varied_list(self, line, seed):
        rng = random.Random(seed)
        return ";".join(sorted([*rng.sample(self.parts_of(line), 3), rng.choice(list(PARTS))]))

    def parts_of(self, line):
        return line.split(";")


class Trier(agents.Agent):
    stateless = True

    def __init__(self, effort=0):
        self.effort = effort

    def choose(self, position):
        return self.effort


class Tally(Trier):
    """Notes its process in a file at each decision, and may strike it down at one of them."""

    def __init__(self, file, dies_at=None, every_time=False, pause=0.0):
        super().__init__()
        self.file, self.dies_at, self.every_time, self.pause = file, dies_at, every_time, pause

    def choose(self, position):
        with Path(self.file).open("a") as file:
            file.write(f"{os.getpid():>9}\n")
            file.flush()
            count = file.tell() // 10
        if self.every_time or count == self.dies_at:
            os.kill(os.getpid(), signal.SIGTERM if os.name == "nt" else signal.SIGKILL)
        time.sleep(self.pause)
        return 0


def decisions_in(file):
    return Path(file).read_text().split()


def but_for_times(report):
    return {name: rows for name, rows in report.as_json().items() if name != "times"}


envs.register(Wager.name, Wager)
