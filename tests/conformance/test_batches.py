"""Every game in a batch, and through the single-learner views."""

import gymnasium
import numpy as np
import pytest
from every_game import alike, at_every_count, in_every_game
from gymnasium.utils.env_checker import check_env
from random_play import check_shared, is_over
from stable_baselines3.common.env_checker import check_env as sb3_check_env

from coven_rl import agents
from coven_rl.agents.shipped import scripts

IDS = {
    "coven": "Coven-v0",
    "crucible": "Crucible-v0",
    "coven_multiplayer": "CovenMultiplayer-v0",
    "crucible_multiplayer": "CrucibleMultiplayer-v0",
    "unseen_arena": "UnseenArena-v0",
    "unseen_coop": "UnseenCoop-v0",
}


@at_every_count
@pytest.mark.parametrize("options", [{}, {"shaping": 0.5, "setup": "auto", "split": "test"}])
def test_a_batch_of_one_plays_the_envs_run_of_games(game, options):
    batch, env = game.batch(1, 5, **options), game.started(5, observation="flat", **options)
    view, games = batch.reset(), 0
    while games < 2:
        observed = env.observe(env.agent_selection)
        assert env.agent_selection == f"player_{view.player[0]}"
        assert alike(observed.values(), [view.observation[0], view.action_mask[0]])
        actions = batch.random_actions()
        view = batch.step(actions)
        env.step(actions[0])
        assert view.rewards[0] == pytest.approx(list(env.rewards.values()), abs=1e-6)
        assert {name: each[0].tolist() for name, each in view.counters.items()} == env.counters()
        assert view.done[0] == is_over(env)
        assert view.truncated[0] == all(env.truncations.values())
        if view.done[0]:
            assert view.finished[0].scenario == env.scenario()
            last = map(view.finished[0].observation, range(env.game.players))
            assert np.array_equal(np.concatenate(list(last)), env.state())
            games += 1
            env.reset()


@at_every_count
def test_every_row_plays_the_game_that_the_env_gives_for_its_seed(game):
    batch, seeds = game.batch(4), range(10, 14)
    singles = [game.started(seed, observation="flat") for seed in seeds]
    batch.start(batch.rows, seeds)
    rows, rng = batch.rows, np.random.default_rng(0)
    while len(rows):
        pending = batch.decisions(rows)
        actions = np.array([rng.choice(np.flatnonzero(mask)) for mask in pending.action_mask])
        result = batch.play(rows, actions)
        for index, env in enumerate(singles[row] for row in rows):
            observed = env.observe(env.agent_selection).values()
            assert alike(observed, [pending.observation[index], pending.action_mask[index]])
            env.step(actions[index])
            assert alike([result.rewards[index]], [np.float32(list(env.rewards.values()))])
        rows = np.setdiff1d(rows, list(result.finished))
    assert all(map(is_over, singles))


@at_every_count
def test_many_games_stay_in_bounds_and_threads_change_none_of_them(game):
    size = 64 if game.is_compiled else 8
    plain, tuned = game.batch(size, shaping=1), game.batch(size, shaping=1, threads=2, copy=False)
    ours, theirs, returns, games = plain.reset(), tuned.reset(), 0.0, 0
    while games < size / 2:
        assert (ours.observation <= plain.game.layout.flat_bounds).all()
        assert (ours.action_mask.sum(axis=1) > 1).all()
        actions = plain.random_actions()
        ours, theirs = plain.step(actions), tuned.step(actions)
        assert alike([ours.observation, ours.rewards], [theirs.observation, theirs.rewards])
        returns += ours.rewards
        for row, ended in ours.finished.items():
            assert returns[row] == pytest.approx(ended.outcome, abs=1e-4)
            check_shared(ended.outcome, plain.game.teams)
            returns[row], games = 0, games + 1
    tuned.close()


@at_every_count
def test_each_script_chooses_legally_in_a_batch_and_leaves_the_dice_alone(game):
    names = list(scripts(game.name))
    assert names == ["random", "greedy", "tactician"]
    crew = [agents.load(name, game.load(), seed=0) for name in names]
    consulted, untouched = game.batch(3), game.batch(3)
    view, twin = consulted.reset(), untouched.reset()
    while not view.done.any():
        choices = np.array([agent.choose_batch(view) for agent in crew])
        assert view.action_mask[consulted.rows, choices].all()
        view, twin = consulted.step(choices.diagonal()), untouched.step(choices.diagonal())
    assert np.array_equal(view.observation, twin.observation)


@at_every_count
@pytest.mark.parametrize("form", ["structured", "flat"])
@pytest.mark.filterwarnings("ignore:.*unconventional shape")
def test_gymnasiums_and_sb3s_checkers_pass(game, form):
    options = game.options | {"illegal": "forfeit", "observation": form, "opponent": "greedy"}
    options |= {"teammate": "tactician"}
    env = gymnasium.make(f"coven_rl.agents:{IDS[game.name]}", **options).unwrapped
    check_env(env)
    sb3_check_env(env)
    assert env.observation_space.contains(env.reset(seed=0)[0])
    assert (env.game.name, env.game.players) == (game.name, game.load().players)


@in_every_game
def test_a_learner_is_paid_its_own_seats_outcome(game):
    env = agents.make_vec_env(game.name, 4, shaping=1.0, seed=0, **game.options)
    rng, returns, seats = np.random.default_rng(0), np.zeros(4), []
    env.reset()
    while len(seats) < 4:
        assert np.array_equal(env.view.player, env.versus.seats)
        masks = env.action_masks()
        _, rewards, dones, infos = env.step((masks * rng.random(masks.shape)).argmax(axis=1))
        returns += rewards
        for row in dones.nonzero()[0]:
            assert returns[row] == pytest.approx(infos[row]["outcome"], abs=1e-4)
            assert env.observation_space.contains(infos[row]["terminal_observation"])
            returns[row] = 0
            seats.append(infos[row]["seat"])
    assert len(set(seats)) > 1
