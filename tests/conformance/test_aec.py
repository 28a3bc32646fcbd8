"""Every game as a PettingZoo environment: its checks, whole games, dice and pictures."""

import os
import warnings

import numpy as np
import pettingzoo
import pytest
from every_game import NAMES, at_every_count, in_every_game, variants_of
from random_play import (
    DATA,
    advance,
    checked_steps,
    faces,
    in_another_process,
    play_out,
    random_actions,
    transcript,
)

from coven_rl import envs
from coven_rl.envs.render import Renderer

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # it imports PettingZoo's old env modules
    from pettingzoo.test import api_test, seed_test

OPTIONS = [{}, {"observation": "flat", "shaping": 0.5, "setup": "auto", "illegal": "forfeit"}]
GOLDEN_OPTIONS = {"coven": {"missions": ["corpses", "heretech relic"]}}
WHOLE_GAME = 100_000


@at_every_count
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", OPTIONS, ids=["defaults", "options"])
def test_pettingzoos_api_and_seed_tests_pass_without_warnings(game, options):
    env = game.make(**options)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env, num_cycles=1000)
    seed_test(lambda: game.make(**options))


@at_every_count
def test_pettingzoo_makes_the_registered_env_with_options(game):
    env = pettingzoo.make("aec", f"coven_rl/{game.name}-v0", split="test", **game.options)
    env.reset(seed=3)
    assert env.snapshot() == game.started(3, split="test").snapshot() != game.started(3).snapshot()
    assert env.metadata["name"] == f"{game.name}-v0"
    assert len(env.possible_agents) == game.options.get("players", 2)


@pytest.mark.parametrize("name", NAMES)
def test_one_policy_fits_every_player_count_and_another_count_is_refused(name):
    first, *others = (variant.load() for variant in variants_of(name))
    assert all((e.layout, e.rules_digest) == (first.layout, first.rules_digest) for e in others)
    for players in (1, 6, 3.5, "many"):
        with pytest.raises(envs.InputError, match="players"):
            envs.make(name, players=players)


@at_every_count
@pytest.mark.parametrize("setup", ["manual", "auto"])
def test_a_whole_game_keeps_the_interfaces_promises(game, setup):
    assert len(list(checked_steps(game.started(1, setup=setup), seed=1))) > 20


@at_every_count
def test_rewards_add_up_to_an_outcome_that_follows_the_score_and_sums_to_zero(game):
    plain, shaped, outcomes = game.make(setup="auto"), game.make(setup="auto", shaping=2), set()
    for seed in range(4):
        plain.reset(seed=seed)
        shaped.reset(seed=seed)
        returns, _ = play_out(plain, seed)
        assert play_out(shaped, seed)[0] == pytest.approx(returns)
        assert sum(returns) == pytest.approx(0, abs=1e-9)
        assert max(map(abs, returns)) <= 1
        scores = [panel.score for panel in plain.scene().panels]
        leads, gains = (np.sign(np.subtract.outer(each, each)) for each in (scores, returns))
        assert np.array_equal(gains[leads != 0], leads[leads != 0])
        outcomes.add(tuple(returns))
    assert len(outcomes) > 1


@at_every_count
def test_the_final_infos_hold_each_sides_counters(game):
    env = advance(game.started(2), WHOLE_GAME)
    assert tuple(env.counters()) == env.game.counter_names
    assert any(map(any, env.counters().values()))
    for seat, agent in enumerate(env.possible_agents):
        assert env.infos[agent] == {name: each[seat] for name, each in env.counters().items()}
        assert (env.terminations[agent], env.truncations[agent]) == (True, False)
        assert not env.observe(agent)["action_mask"].any()


@at_every_count
def test_whoever_forfeits_is_last_and_rewards_still_sum_to_zero(game):
    env = advance(game.started(illegal="forfeit"), 7)
    offender = env.agent_selection
    env.step(-1)
    assert [agent for agent, reward in env.rewards.items() if reward < 0] == [offender]
    assert (env.rewards[offender], sum(env.rewards.values())) == pytest.approx((-1, 0))


@at_every_count
def test_a_game_replays_from_dice_given_only_when_asked_for(game):
    env, replay, asked = game.started(setup="auto"), game.started(setup="auto"), 0
    replay.supply_dice([])
    for action in random_actions(env):
        env.step(action)
        rolled = faces(env)
        while True:
            try:
                replay.step(action)
                break
            except envs.DiceNeeded as needed:
                count, sides, asked = needed.count, needed.sides, asked + 1
            assert 0 < count <= len(rolled)
            assert max(rolled[:count]) <= sides
            replay.supply_dice(rolled[:count])
            del rolled[:count]
        assert (rolled, replay.events()) == ([], env.events())
    assert asked
    assert replay.snapshot() == env.snapshot()


@at_every_count
def test_a_whole_game_is_drawn_in_ascii_and_in_pictures_of_one_size(game):
    env, frames = game.started(render_mode="rgb_array"), []
    for number, action in enumerate(random_actions(env)):
        if number % 10 == 0:
            assert Renderer("ansi").render(env.scene()).isascii()
        if number % 100 == 0:
            frames.append(env.render())
        env.step(action)
    frames.append(env.render())
    assert len({frame.shape for frame in frames}) == 1
    assert len({frame.tobytes() for frame in frames}) == len(frames)


@in_every_game
def test_the_golden_transcript_is_unchanged(game):
    """After a deliberate change to the rules, run this with UPDATE_GOLDEN=1 and read the diff."""
    env = game.started(11, **GOLDEN_OPTIONS.get(game.name, {}))
    lines = [*env.scenario()["lists"], *env.scene().terrain.rows, *transcript(env)]
    golden = DATA / "transcripts" / f"{game.name}.txt"
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text("\n".join([*lines, ""]), encoding="utf-8", newline="\n")
    assert lines == golden.read_text(encoding="utf-8").splitlines()


@in_every_game
@pytest.mark.slow
def test_no_kernel_reads_out_of_bounds(game):
    code = f"""
from coven_rl import envs

batch, games = envs.make_batch({game.name!r}, 64, seed=0, shaping=1, **{game.options}), 0
batch.reset()
while games < 200:
    games += batch.step(batch.random_actions()).done.sum()
print(games)
"""
    assert int(in_another_process(code, NUMBA_BOUNDSCHECK="1")) >= 200
