"""Whole random battles of Coven at every player count, with the format's invariants."""

import numpy as np
import pytest
from brawls import GAME, check_random_battles
from random_play import checked_steps

from coven_rl import envs

TRICKSTERS = {
    "demagogue: brace + subspace oubliette; acolyte: open hand + archaic pistol; gunner; gunner; "
    "heretic": 1,
    "demagogue: open hand + archaic pistol + cursed tome; gunner; gunner; heretic; heretic": 1,
    "demagogue: brace + cyber-familiar; acolyte: brace; gunner; gunner; heretic": 1,
}
SWITCHED = {"whole_army_turns": False, "choose_fight_order": True, "engagement_range": 6}
CRAMPED = {"zone_width": 2, "zone_depth": 1, "entry_depth": 1, "entry_clearance": 17}


@pytest.mark.parametrize("players", [3, 4, 5])
@pytest.mark.parametrize("rules", [None, SWITCHED, CRAMPED], ids=["printed", "switched", "cramped"])
def test_the_invariants_hold_at_every_step(players, rules):
    lists = TRICKSTERS if rules else None
    game = envs.load_game(GAME, players=players, rules=rules, lists=lists, map="crossroads")
    vp = check_random_battles(game, games=24, seed=players)
    assert np.ptp(vp) > 0


def test_every_decision_of_the_format_is_described_observed_and_restored():
    env = envs.make(GAME, players=5, rules=SWITCHED | {"rounds": 2}, lists=TRICKSTERS)
    env.reset(seed=0)
    steps = {snapshot["agenda"][0]["step"] for snapshot in checked_steps(env, seed=0)}
    setting_up, naming = {"zone", "deploy", "place"}, {"next_player", "intervene", "fight_order"}
    assert steps >= {*setting_up, *naming, "activate", "enter", "fighter"}
