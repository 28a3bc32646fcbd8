"""The single-learner views: Gymnasium's Env and VectorEnv, and SB3's VecEnv."""

import copy
import pickle

import gymnasium
import numpy as np
import pytest
from stable_baselines3.common.vec_env import SubprocVecEnv

from coven_rl import agents, envs

ID = "coven_rl.agents:Coven-v0"


class Diarist(agents.Agent):
    """Remembers its seat, which goes wrong if one instance plays two games at once."""

    def reset(self, seed=None):
        super().reset(seed)
        self.seat = None

    def choose(self, position):
        assert self.seat in (None, position.player)
        self.seat = position.player
        return self.rng.choice(position.legal_actions())


def random_legal(masks, rng):
    return (np.asarray(masks) * rng.random(np.shape(masks))).argmax(axis=-1)


def play_out(env, seed):
    rng, rewards = np.random.default_rng(seed), []
    _, info = env.reset(seed=seed)
    while True:
        _, reward, terminated, _, info = env.step(random_legal(info["action_mask"], rng))
        rewards.append(reward)
        if terminated:
            return rewards, info


@pytest.mark.parametrize("seat", [0, 1])
def test_a_loss_is_paid_once_whoever_moves_last(seat):
    env, outcomes = gymnasium.make(ID, opponent="greedy", seat=seat), []
    for seed in range(12):
        rewards, info = play_out(env, seed)
        assert not any(rewards[:-1])
        assert (rewards[-1], info["seat"]) == (info["outcome"], seat)
        outcomes.append(rewards[-1])
    assert outcomes.count(-1) >= 10


def test_shaped_rewards_add_up_to_the_outcome():
    rewards, info = play_out(gymnasium.make(ID, opponent="greedy", shaping=1.0), 3)
    assert any(rewards[:-1])
    assert sum(rewards) == pytest.approx(info["outcome"], abs=1e-5)


def test_an_agent_can_take_the_learners_seat():
    env, agent = gymnasium.make(ID, opponent="random", missions="corpses"), agents.load("tactician")
    env.reset(seed=0)
    terminated = False
    while not terminated:
        _, reward, terminated, _, info = env.step(agent.act(env))
    assert reward == 1
    assert info["vp"] > 0


def test_an_illegal_action_raises_and_changes_nothing():
    env = gymnasium.make(ID).unwrapped
    _, info = env.reset(seed=0)
    before, illegal = env.position().snapshot(), int(info["action_mask"].argmin())
    for action in (illegal, 10_000, -1, 1.5):
        with pytest.raises(envs.IllegalAction, match=f"action {action}"):
            env.step(action)
    assert env.position().snapshot() == before


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_goes_on_with_the_same_game(duplicate):
    env, rng = gymnasium.make(ID, opponent="greedy").unwrapped, np.random.default_rng(0)
    env.reset(seed=0)
    for _ in range(20):
        env.step(random_legal(env.action_masks(), rng))
    twin = duplicate(env)
    for _ in range(15):
        action = random_legal(env.action_masks(), rng)
        assert np.array_equal(env.step(action)[0]["models"], twin.step(action)[0]["models"])


def test_the_vector_env_restarts_in_the_same_step():
    env = gymnasium.make_vec(ID, num_envs=16, opponent=[Diarist(), "greedy"], observation="flat")
    _, info = env.reset(seed=0)
    rng, seats = np.random.default_rng(0), set()
    for _ in range(120):
        observation, rewards, terminated, _, info = env.step(random_legal(info["action_mask"], rng))
        assert env.observation_space.contains(observation)
        assert info["action_mask"].any(axis=1).all()
        assert not rewards[~terminated].any()
        for row in terminated.nonzero()[0]:
            assert rewards[row] == info["final_info"]["outcome"][row]
            assert not np.array_equal(info["final_obs"][row], observation[row])
            seats.add(info["final_info"]["seat"][row])
    assert seats == {0, 1}


def test_the_vec_env_reports_episodes_and_never_reuses_arrays():
    env = agents.make_vec_env("coven", 16, opponent="greedy", shaping=1.0, seed=0)
    observation, rng = env.reset(), np.random.default_rng(0)
    returns, episodes = np.zeros(16), 0
    for _ in range(150):
        last, kept = observation["cells"], observation["cells"].copy()
        observation, rewards, dones, infos = env.step(
            random_legal(env.env_method("action_masks"), rng)
        )
        assert np.array_equal(last, kept)
        returns += rewards
        for row in dones.nonzero()[0]:
            assert returns[row] == pytest.approx(infos[row]["outcome"], abs=1e-4)
            assert returns[row] == pytest.approx(infos[row]["episode"]["r"], abs=1e-4)
            assert env.observation_space.contains(infos[row]["terminal_observation"])
            returns[row], episodes = 0, episodes + 1
    assert episodes > 16


def test_seeding_the_vec_env_fixes_its_games_once():
    env = agents.make_vec_env("coven", 8)

    def first_games(seed=None):
        if seed is not None:
            env.seed(seed)
        return env.reset()["models"].tobytes()

    assert first_games(1) == first_games(1) != first_games() != first_games(2)


def test_a_curriculum_reaches_the_vec_env():
    env = agents.make_vec_env("coven", 4, seed=0)
    env.env_method("set_scenario", lists="flagellants", missions="corpses")
    env.reset()
    sides = env.view.position(3).snapshot()["sides"]
    assert {(side["mission"], side["army"].count("acolyte")) for side in sides} == {("Corpses", 4)}


def test_spawned_workers_play_the_same_games():
    workers = SubprocVecEnv([lambda: gymnasium.make(ID, observation="flat")], "spawn")
    workers.seed(5)
    here, _ = gymnasium.make(ID, observation="flat").reset(seed=5)
    assert np.array_equal(workers.reset()[0], here)
    workers.close()
