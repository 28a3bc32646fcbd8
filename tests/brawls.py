"""Small positions of Coven's Multiplayer Battles, played with supplied dice, as in positions.py."""

import copy
import functools
import json

import numpy as np
from positions import MODELS_A_SIDE, Model, Players, Table

from coven_rl import envs
from coven_rl.envs.core.seeds import Deal

GAME = "coven_multiplayer"
SIDE = 36
ZONES = {3: ["north-west", "north-east", "south"]}
ZONES[4] = ["north-west", "north-east", "south-east", "south-west"]
ZONES[5] = [*ZONES[4], None]
MOST_DECISIONS = 5000
ORDERS = ["Fury", "Faith", "Smite", "Zeal"]
# A cell at each objective: the centre, and then north, east, south and west of it.
CENTRE, NORTH, EAST, SOUTH, WEST = (18, 18), (18, 12), (24, 18), (18, 24), (12, 18)


def reserve(unit, **condition):
    model = Model(unit, 0, 0, **condition)
    model.start["cell"] = None
    return model


class Crowd(Players):
    @property
    def war(self):
        return self.snapshot["war"]

    @property
    def turn(self):
        return self.war["round"]

    @property
    def vp(self):
        return list(self.env.counters()["vp"])

    def in_reserve(self, model):
        return model.saved["cell"] is None and model.injuries == 0

    def name(self, player, dice=()):
        self.choose(f"Player {player}", dice)

    def _do_nothing(self):
        if self.step in ("next_player", "intervene", "fight_order", "fighter"):
            self._play(min(self.choices().values()))
        elif self.step == "enter":
            self._play(max(self.choices().values()))
        else:
            super()._do_nothing()

    def end_player_turn(self, dice=()):
        """Everyone does nothing until the active player has scored."""
        now = self.turn, self.war["active"]
        with self.rolling(dice):
            while (self.turn, self.war["active"]) == now and self.step != "over":
                self._do_nothing()


class Brawl(Crowd):
    """A position in which the last player of `turns` is about to activate a unit.

    Those before have had their turns, and every Order is spent unless `orders_left`.
    """

    def __init__(
        self, *armies, turns=(0,), round=2, vp=(), rules=None, orders_left=False, walls=(), order=()
    ):
        game, snapshot = blank(len(armies), json.dumps(rules))
        self.models, snapshot, active = {}, copy.deepcopy(snapshot), turns[-1]
        saved = [
            m for seat, army in enumerate(armies) for m in Table._muster(self, game, seat, army)
        ]
        agenda = [
            {"step": "next_activation", "value": 0},
            {"step": "start_fight"},
            {"step": "score"},
        ]
        agenda += [{"step": "turn_roll_off"}] * (len(turns) < len(armies)) + [{"step": "end_round"}]
        rows = ["".join(".#"[(x, y) in walls] for x in range(SIDE)) for y in range(SIDE)]
        snapshot |= {"models": saved, "map": {"name": "test", "terrain": rows}}
        snapshot["agenda"] = [task | {"player": active} for task in agenda]
        snapshot["war"] |= {"round": round, "active": active, "turns": list(turns)}
        for seat, army in enumerate(armies):
            used = [] if orders_left else ORDERS
            snapshot["sides"][seat] |= {"listed": len(army), "units": 0, "used_orders": used}
            snapshot["sides"][seat]["order"] = dict(order).get(seat)
            snapshot["war"]["seats"][seat] |= {
                "zone": ZONES[len(armies)][seat],
                "scored": seat in turns[:-1],
                "objective_vp": vp[seat] if vp else 0,
            }
        self.env, self._rolled = envs.make(game), []
        self.env.restore(snapshot, seed=0)
        self._look()


def new_brawl(dice, seed=0, **options):
    """A battle from its start, whose roll-off for zones takes exactly these dice."""
    env = envs.make(GAME, **options)
    env.reset(seed=seed, options={"dice": dice})
    assert [face for event in env.events() for face in event.dice] == dice
    return Crowd(env)


def owner(model):
    return model.index // MODELS_A_SIDE


def idlers(x, y):
    """Two models that cannot shoot, so that their player's turn waits for a decision."""
    return [Model("acolyte", x, y), Model("acolyte", x + 1, y)]


@functools.cache
def blank(players, rules):
    env = envs.make(GAME, players=players, rules=json.loads(rules), map="crossroads")
    env.reset(seed=0)
    return env.game, env.snapshot()


def check_random_battles(game, games, seed):
    """Play many at once on one map, checking every position. Returns the final VP."""
    bank, rng, rows = game.new_bank(games, 1), np.random.default_rng(seed), np.arange(games)
    bank.start(rows, [Deal(seed * games + row, seed) for row in range(games)])
    states, walls = bank.arrays(rows)[0]["state"], bank.state(0).setup.terrain.cells_with("#")
    vp = bank.counters()["vp"]
    for _ in range(MOST_DECISIONS):
        assert (states["legal_count"][rows] > 1).all()
        assert (states["player"][rows] < game.players).all()
        rows = rows[~bank.play(rows, bank.pick_legal(rows, rng.random(len(rows))))]
        check_models(states, walls, game.rulebook.core)
        vp = checked_vp(states, vp, game.players)
        if not len(rows):
            break
    assert not len(rows), "a battle did not end"
    assert (states["war"]["battle_round"] == game.rulebook.core.rounds).all()
    assert states["war"]["seats"]["scored"][:, : game.players].all()
    assert np.allclose(bank.outcomes(np.arange(games)).sum(axis=1), 0)
    return vp


def check_models(states, walls, rules):
    cells, alive = states["models"]["cell"].copy(), states["models"]["alive"].copy()
    placed, ordered = cells >= 0, np.sort(cells, axis=1)
    assert not ((np.diff(ordered) == 0) & (ordered[:, 1:] >= 0)).any(), "two models share a cell"
    assert not (placed & (walls[cells] | ~alive)).any()
    assert (np.take_along_axis(states["occupied"], cells, axis=1) >= placed).all()
    by_side = (len(states), -1, MODELS_A_SIDE)
    listed = np.arange(MODELS_A_SIDE) < states["listed"][..., None]
    assert (alive.reshape(by_side) == listed | placed.reshape(by_side)).all(), (
        "only summons are lost"
    )
    assert (alive.reshape(by_side).sum(axis=2) <= rules.most_models).all()


def checked_vp(states, before, players):
    """At most 25 a turn, and never less than before."""
    seats, rounds = states["war"]["seats"], states["war"]["battle_round"][:, None]
    vp, scorings = seats["vp"].copy(), np.maximum(rounds - 1, 0) + seats["scored"]
    assert (vp == seats["objective_vp"] + seats["wound_vp"]).all()
    assert (seats["objective_vp"] <= 15 * scorings).all()
    assert (seats["wound_vp"] <= np.minimum(10 * scorings, states["sides"]["injuries"])).all()
    assert (vp[:, :players] >= before).all()
    assert not vp[:, players:].any()
    return vp[:, :players]
