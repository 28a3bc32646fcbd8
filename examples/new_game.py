"""A new game in one file, which gets PettingZoo, batches, search and matches by registering.

In Three Gates, two players take turns to roll a die and post it at one of three gates. A gate has
room for two dice from each player. When all are full, the higher total holds each gate, but a
total above 7 is a rabble and counts for nothing. Whoever holds more gates wins.
"""

import numpy as np
from numpy.typing import NDArray

from coven_rl import agents, envs, train

GATES = ("west", "middle", "east")
PLAYERS, ROOM, SIDES, LIMIT = 2, 2, 6, 7


class ThreeGates(envs.Game):
    name = "three_gates"
    players = PLAYERS
    # Every feature has a name and an upper bound. Each action has a row of its own.
    layout = envs.Layout(
        facts={"roll": SIDES, "deciding": 1},
        options=envs.Rows(
            len(GATES),
            {"mine": ROOM * SIDES, "theirs": ROOM * SIDES, "my_room": ROOM, "their_room": ROOM},
        ),
    )

    def new_state(self, seed: int) -> "Siege":
        return Siege(self, seed)


class Siege(envs.State):
    def __init__(self, game: ThreeGates, seed: int) -> None:
        self.game = game
        self.totals = np.zeros((PLAYERS, len(GATES)), int)
        self.room = np.full_like(self.totals, ROOM)
        self.turn = 0
        self.reseed(seed)
        self.roll_die()

    def reseed(self, seed: int) -> None:
        """Search calls this on its copies. The roll on the table is known, so it stays."""
        self.dice = np.random.default_rng(seed)

    def roll_die(self) -> None:
        self.roll = int(self.dice.integers(1, SIDES, endpoint=True))

    @property
    def player(self) -> int:
        return self.turn % PLAYERS

    @property
    def done(self) -> bool:
        return not self.room.any()

    def legal_actions(self) -> list[int]:
        return self.room[self.player].nonzero()[0].tolist()

    def play(self, action: int) -> None:
        self.totals[self.player, action] += self.roll
        self.room[self.player, action] -= 1
        self.turn += 1
        self.roll_die()

    def outcome(self) -> list[float]:
        first, second = np.where(self.totals > LIMIT, 0, self.totals)
        lead = np.sign(first - second).sum()  # in gates
        return [float(np.sign(lead)), float(np.sign(-lead))]

    def observe(self, seat: int) -> NDArray[np.uint8]:
        """The seat's own side comes first, so that one policy can play either."""
        sides = [seat, 1 - seat]
        gates = np.concatenate([self.totals[sides], self.room[sides]]).T
        return np.array([self.roll, seat == self.player, *gates.flat], np.uint8)

    def describe(self, action: int) -> str:
        return f"Player {self.player} posts a {self.roll} at the {GATES[action]} gate"


envs.register(ThreeGates.name, ThreeGates)


def show_a_game(agent: agents.Agent) -> None:
    env = envs.make("three_gates")
    env.reset(seed=0)
    while not env.terminations["player_0"]:
        action = agent.act(env)
        print(env.describe(action))
        env.step(action)
    print(env.rewards)


def main(games: int = 100, simulations: int = 60) -> train.MatchResult:
    mcts = agents.load("mcts", "three_gates", simulations=simulations, seed=0)
    show_a_game(mcts)
    result = train.match(mcts, "random", games=games, game="three_gates")
    print(f"mcts against random: {result.score:.2f} ({result.low:.2f} to {result.high:.2f})")
    return result


if __name__ == "__main__":
    main()
