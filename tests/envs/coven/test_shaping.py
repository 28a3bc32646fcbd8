"""Shaping moves reward in time, and never changes what a game is worth."""

import numpy as np
import pytest
from positions import Model, Players, Table
from random_play import advance, started

from coven_rl import envs


class Paid(Players):
    """Takes over a Table with shaping on, and adds up player 0's rewards."""

    def __init__(self, table):
        env = envs.make("coven", shaping=1)
        env.restore(table.snapshot, seed=0)
        super().__init__(env)
        self.total = 0.0
        for index, model in table.models.items():
            self._seat(model, index)

    def _play(self, action):
        super()._play(action)
        self.total += self.env.rewards["player_0"]


def test_healing_takes_back_what_the_injury_paid():
    acolyte, patient = Model("acolyte", 10, 10), Model("acolyte: auto-chirurgeon", 10, 12)
    table = Paid(Table([acolyte, Model("acolyte", 0, 23)], [patient, Model("acolyte", 0, 0)]))
    table.stand(acolyte)
    table.attack(patient, dice=[5])
    assert (patient.injuries, table.total > 0) == (1, True)
    table.activate(patient)
    assert (patient.injuries, table.total) == (0, pytest.approx(0))


def test_injuries_beyond_the_fatal_one_pay_nothing():
    totals = []
    for dice in ([5, 5, 5, 1, 1, 1], [5] * 6):
        acolyte, victim = Model("acolyte: brutal weapon", 10, 10), Model("acolyte", 10, 12)
        table = Paid(Table([acolyte], [victim]))
        table.stand(acolyte)
        table.attack(victim, "Brutal Weapon", dice=dice)
        totals.append(table.total)
    assert totals[0] == totals[1] > 0


def test_the_weight_scales_the_shaping():
    light, heavy = started(shaping=0.5), started(shaping=2)
    paid = np.array(
        [
            [advance(env, 1, step).rewards["player_0"] for env in (light, heavy)]
            for step in range(80)
        ]
    )
    assert paid.any()
    assert paid[:, 1] == pytest.approx(4 * paid[:, 0])


def test_a_batchs_shaped_returns_sum_to_the_outcome():
    batch = envs.make_batch("coven", size=16, seed=0, shaping=1)
    batch.reset()
    returns, games, early = np.zeros((16, 2)), 0, 0
    while games < 40:
        view = batch.step(batch.random_actions())
        returns += view.rewards
        early += view.rewards[~view.done].any()
        for row, game in view.finished.items():
            assert returns[row] == pytest.approx(game.outcome, abs=1e-5)
            returns[row], games = 0, games + 1
    assert early
