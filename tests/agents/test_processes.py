"""Batches, environments and agents play on in other processes, however those were started."""

import multiprocessing
import zlib

import cloudpickle
import gymnasium
import pytest
import torch
from stable_baselines3.common.vec_env import DummyVecEnv, SubprocVecEnv

from coven_rl import agents, envs

METHODS = multiprocessing.get_all_start_methods()
PATIENCE_SECONDS = 60

pytestmark = pytest.mark.filterwarnings("ignore:.*multi-threaded, use of fork")
needs_fork = pytest.mark.skipif("fork" not in METHODS, reason="this system cannot fork")


def played(batch, env, agent):
    view = batch.reset(seed=1)
    agent.reset(seed=0)
    for _ in range(3):
        view = batch.step(agent.choose_batch(view))
    env.step(agent.act(env))
    return zlib.crc32(view.observed("flat").tobytes()), env.snapshot()


def seated(name, threads):
    env = envs.make("coven", map="foundry", setup="auto")
    env.reset(seed=0)
    batch = envs.make_batch("coven", 64, 0, threads, map="foundry", setup="auto")
    things = batch, env, agents.load(name)
    played(*things)  # which starts the threads
    return things


def reply(connection, things):
    connection.send(played(*things))


def answer_of(process, connection):
    process.start()
    try:
        assert connection.poll(PATIENCE_SECONDS), "the worker hangs"
        return connection.recv()
    finally:
        process.kill()
        process.join()


@pytest.fixture
def two_torch_threads():
    threads = torch.get_num_threads()
    torch.set_num_threads(2)
    yield
    torch.set_num_threads(threads)


@needs_fork
@pytest.mark.parametrize(("name", "threads"), [("greedy", 2), ("novice", 1)])
def test_threads_that_ran_before_a_fork_are_not_awaited_after_it(two_torch_threads, name, threads):
    things, (ours, theirs) = seated(name, threads), multiprocessing.Pipe()
    process = multiprocessing.get_context("fork").Process(target=reply, args=(theirs, things))
    assert answer_of(process, ours) == played(*things)


class Errand:
    """By value, since a new process cannot import a test's module."""

    def __init__(self, *things):
        self.code = cloudpickle.dumps(lambda connection: reply(connection, things))

    def __reduce__(self):
        return cloudpickle.loads, (self.code,)


@pytest.mark.parametrize("method", [method for method in METHODS if method != "fork"])
def test_a_new_process_plays_on_alike(request, method):
    cloudpickle.register_pickle_by_value(request.module)
    things, (ours, theirs) = seated("greedy", threads=2), multiprocessing.Pipe()
    process = multiprocessing.get_context(method).Process(target=Errand(*things), args=[theirs])
    assert answer_of(process, ours) == played(*things)


@needs_fork
def test_vector_envs_in_forked_workers_play_the_games_of_this_process():
    def make():
        return gymnasium.make("coven_rl.agents:Coven-v0", opponent="greedy", observation="flat")

    seen = []
    for vector in (
        gymnasium.vector.SyncVectorEnv([make]),
        gymnasium.vector.AsyncVectorEnv([make], context="fork"),
    ):
        _, info = vector.reset(seed=0)
        actions = info["action_mask"].argmax(axis=1)
        seen.append(vector.step(actions)[0].tobytes())
        vector.close()
    for vector in (DummyVecEnv([make]), SubprocVecEnv([make], "fork")):
        vector.seed(0)
        vector.reset()
        seen.append(vector.step(actions)[0].tobytes())
        vector.close()
    assert len(set(seen)) == 1
