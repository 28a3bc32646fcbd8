"""Squads on a large board for three to five, in plain Python: units, reserves and objectives."""

import random

import numpy as np

from coven_rl import envs
from coven_rl.envs.core.guide import Card, Guide
from coven_rl.envs.core.scene import Event, Marker, Panel, Place, Scene, Token, Wording, Zone
from coven_rl.envs.core.terrain import Terrain

WIDTH, HEIGHT, ROUNDS, REACH, DIE = 60, 44, 2, 6, 8
SQUAD, SQUADS = 6, 2  # models in one, and how many a player has; the second starts in reserve
FIRST_POST = 5 * SQUADS
POSTS = [(x + 0.5, y + 0.5) for y in (4, 20, 36) for x in (4, 17, 28, 39, 52)]
HOMES = (0, 14, 4, 10, 2)
FLAGS = (6, 7, 8)
ROWS = tuple(
    "".join(
        "%" if 24 <= x < 34 and 17 <= y < 26 else "+" if y in (12, 31) and 20 < x < 24 else "."
        for x in range(WIDTH)
    )
    for y in range(HEIGHT)
)


class Squads(envs.Game):
    """Pick a squad and send it to a free post, where it rolls a die for each model."""

    name = "toy_squads"
    counter_names = ("eights",)
    layout = envs.Layout(facts={"turn": 99}, options=envs.Rows(FIRST_POST + len(POSTS), {"one": 1}))

    def __init__(self, players=4):
        self.players = players

    def new_state(self, seed):
        return SquadsState(self, seed)

    def guide(self):
        return SquadsGuide(self)


class SquadsState(envs.State):
    def __init__(self, game, seed):
        self.game, self.turn, self.chosen, self.happened = game, 0, None, []
        self.posts = {SQUADS * seat: HOMES[seat] for seat in range(game.players)}
        self.eights = [0] * game.players
        self.reseed(seed)

    @property
    def player(self):
        return self.turn % self.game.players

    @property
    def done(self):
        return self.turn == ROUNDS * self.game.players

    def legal_actions(self):
        if self.done:
            return []
        if self.chosen is None:
            return list(range(SQUADS * self.player, SQUADS * (self.player + 1)))
        return [FIRST_POST + post for post in range(len(POSTS)) if post not in self.posts.values()]

    def play(self, action):
        self.happened = []
        if self.chosen is None:
            self.chosen = action
            return
        kind = "move" if self.chosen in self.posts else "place"
        self.posts[self.chosen] = action - FIRST_POST
        for each in self.models(self.chosen):
            text = f"{each.unit_name} takes a post" * (each.id == each.unit)
            self.happened.append(Event(kind, text, Place((each.x, each.y), each.id)))
        dice = tuple(self.dice.randint(1, DIE) for _ in range(SQUAD))
        self.happened.append(Event("roll", f"Rolls {', '.join(map(str, dice))}", dice=dice))
        self.eights[self.player] += dice.count(DIE)
        self.turn, self.chosen = self.turn + 1, None

    def holder(self, post):
        return next((squad // SQUADS for squad, at in self.posts.items() if at == post), None)

    def scores(self):
        holders = [self.holder(post) for post in FLAGS]
        return [eights + 5 * holders.count(seat) for seat, eights in enumerate(self.eights)]

    def outcome(self):
        scores = np.array(self.scores())
        return (np.sign(scores[:, None] - scores).sum(axis=1) / (len(scores) - 1)).tolist()

    def observe(self, seat):
        return np.array([self.turn] + [1] * self.game.layout.actions, np.uint8)

    def reseed(self, seed):
        self.dice = random.Random(seed)

    def counters(self):
        return {"eights": list(self.eights)}

    def describe(self, action):
        return f"Pick Squad {action + 1}" if action < FIRST_POST else f"Post {action - FIRST_POST}"

    def place(self, action):
        if action < FIRST_POST:
            return Place(token=SQUAD * action)
        return Place(POSTS[action - FIRST_POST])

    def events(self):
        return self.happened

    def models(self, squad):
        x, y = POSTS[self.posts.get(squad, 0)]
        shared = {"unit": SQUAD * squad, "unit_name": f"Squad {squad + 1}", "ready": True}
        return [
            Token(
                *(SQUAD * squad + n, squad // SQUADS, f"Trooper {n + 1}", f"T{n + 1}"),
                *(x + n % 3, y + n // 3 * 2, 2, int(n == 1)),
                active=squad == self.chosen,
                **shared,
            )
            for n in range(SQUAD)
        ]

    def scene(self):
        seats, deciding = range(self.game.players), None if self.done else self.player
        homes = [POSTS[HOMES[seat]] for seat in seats]
        return Scene(
            heading=f"Squads: round {min(self.turn // len(seats) + 1, ROUNDS)}",
            prompt=self.prompt(),
            panels=tuple(
                Panel(f"Player {seat}", score, deciding=seat == deciding)
                for seat, score in enumerate(self.scores())
            ),
            terrain=Terrain("Plain", ROWS),
            zones=tuple(Zone(n, x - 2.5, y - 2.5, 8, 8) for n, (x, y) in enumerate(homes)),
            markers=tuple(
                Marker("objective", "Objective", *POSTS[post], None, REACH, self.holder(post))
                for post in FLAGS
            ),
            tokens=tuple(model for squad in self.posts for model in self.models(squad)),
            wording=Wording(health="CT", die=DIE),
        )


class SquadsGuide(Guide):
    def player_counts(self):
        return (3, 4, 5)

    def cards(self, state):
        squads = [state.models(squad) for squad in range(SQUADS * self.game.players)]
        return [Card.of_unit(each[0].unit_name, list(map(Card.of, each))) for each in squads]
