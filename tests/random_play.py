"""Seeded random play, and what must hold at every step of any game, and of Coven."""

import copy
import json
import os
import random
import re
import subprocess
import sys
from pathlib import Path

import numpy as np

from coven_rl import agents, envs

TESTS = Path(__file__).parent
DATA = TESTS / "data"
AT_RANDOM = 0.2  # of purposeful actions


def started(seed=0, game="coven", **options):
    env = envs.make(game, **options)
    env.reset(seed=seed)
    return env


def randomly_played(size, steps):
    """A batch's view after some random steps. By 170, its games are at every stage."""
    batch = envs.make_batch("coven", size, seed=0)
    batch.reset()
    for _ in range(steps):
        view = batch.step(batch.random_actions())
    return view


def legal(env):
    return np.flatnonzero(env.observe(env.agent_selection)["action_mask"]).tolist()


def is_over(env):
    return all(env.terminations[agent] or env.truncations[agent] for agent in env.agents)


def random_actions(env, seed=0):
    """An action for each decision until the game ends. The caller plays it."""
    rng = random.Random(seed)
    while not is_over(env):
        actions = legal(env)
        yield actions[int(rng.random() * len(actions))]


def purposeful_actions(env, seed=0):
    """Mostly the tactician's, for a game in which random players seldom meet or score."""
    tactician = agents.load("tactician", env.game, seed)
    for action in random_actions(env, seed):
        yield action if tactician.rng.random() < AT_RANDOM else tactician.act(env)


def advance(env, steps, seed=0, actions=random_actions):
    for _, action in zip(range(steps), actions(env, seed), strict=False):
        env.step(action)
    return env


def faces(game):
    """The dice of the last step, of an environment or a state."""
    return [face for event in game.events() for face in event.dice]


def rolls(state):
    """The dice that a state rolls, from here to the end, under one run of random picks."""
    rng, rolled = random.Random(0), []
    while not state.done:
        state.apply(rng.choice(state.legal_actions()))
        rolled += faces(state)
    return rolled


def transcript(env, seed=0, actions=random_actions):
    """Play to the end, and say what was asked, chosen and rolled."""
    lines = []
    for action in actions(env, seed):
        lines += [env.prompt(), f"  > {action}: {env.describe(action)}"]
        env.step(action)
        lines += [f"  {event.text}" for event in env.events() if event.text]
    return [*lines, env.prompt()]


def play_out(env, seed=0):
    """Each agent's return as the usual PettingZoo loop sees it, and who moved last."""
    returns, actions, last = dict.fromkeys(env.agents, 0.0), random_actions(env, seed), None
    for agent in env.agent_iter():
        _, reward, terminated, truncated, _ = env.last(observe=False)
        returns[agent] += reward
        if terminated or truncated:
            env.step(None)
        else:
            last = env.possible_agents.index(agent)
            env.step(next(actions))
    return list(returns.values()), last


def outcome_of(vp):
    return [int(np.sign(vp[0] - vp[1])), int(np.sign(vp[1] - vp[0]))]


def seen(env):
    """Every seat's observation and mask."""
    masks = [env.observe(agent)["action_mask"] for agent in env.possible_agents]
    return np.concatenate([env.state(), *masks])


def check_position(snapshot):
    rules, terrain, models = snapshot["rules"], snapshot["map"]["terrain"], snapshot["models"]
    cells = [tuple(model["cell"]) for model in models if model["cell"]]
    assert len(set(cells)) == len(cells), "two models share a cell"
    assert all(terrain[y][x] != "#" for x, y in cells + snapshot["corpses"])
    assert snapshot["turn"] == 0 or len(cells) == len(models), "a model was never placed"
    assert 0 <= snapshot["turn"] <= rules["turns"]
    assert snapshot["attacks_made"] <= rules["most_attacks"]
    run = max(rules["most_models"], 10)
    for seat, side in enumerate(snapshot["sides"]):
        assert sum(model["index"] // run == seat for model in models) <= rules["most_models"]
        assert len(side["used_orders"]) <= snapshot["turn"]
    relic = snapshot["relic"]
    if relic and relic["carrier"] is not None:
        assert relic["carrier"] in [model["index"] for model in models]
        assert relic["spot"] is None


def sampled(env, seed, every):
    """Random actions with their snapshots, marking each new kind of decision and every nth step.

    Restoring a snapshot takes far longer than a step, so most tests restore only those marked.
    """
    met = set()
    for number, action in enumerate(random_actions(env, seed)):
        snapshot = env.snapshot()
        step = snapshot["agenda"][0]["step"]
        yield action, snapshot, step not in met or number % every == 0
        met.add(step)


def checked_steps(env, seed, restore_every=50, actions=random_actions):
    """Play any game to its end at random, checking what the interface promises.

    It yields the snapshot of every decision, and then of the ended game.
    """
    twin, met = copy.deepcopy(env), set()
    for number, action in enumerate(actions(env, seed)):
        kind = tuple(filter(str.islower, re.findall(r"\w+", env.prompt())))  # without its names
        marked, snapshot = kind not in met or number % restore_every == 0, env.snapshot()
        met.add(kind)
        check_decision(env, thoroughly=marked)
        if marked:
            check_restores(twin, env, snapshot)
        yield snapshot
        env.step(action)
        check_shared(list(env.rewards.values()), env.game.teams)
    check_restores(twin, env, env.snapshot())
    assert is_over(twin)
    yield env.snapshot()


def check_shared(rewards, teams):
    """Team-mates are paid alike, and what one team gains, any others lose."""
    by_team = dict(zip(teams, rewards, strict=True))
    assert [by_team[team] for team in teams] == list(rewards)
    assert len(by_team) == 1 or abs(sum(rewards)) < 1e-9


def check_decision(env, thoroughly):
    actions = legal(env)
    assert len(actions) > 1, "a decision with one legal action is played automatically"
    assert actions == env.position().legal_actions()
    named = actions if thoroughly else actions[-10:]
    assert len({env.describe(each) for each in named}) == len(named), env.prompt()
    for agent in env.agents:
        observed = env.observe(agent)
        assert observed in env.observation_space(agent)
        assert observed["action_mask"].any() == (agent == env.agent_selection)


def check_restores(twin, env, snapshot):
    twin.restore(json.loads(json.dumps(snapshot)), seed=0)
    assert (twin.snapshot(), twin.prompt()) == (snapshot, env.prompt())
    assert np.array_equal(seen(twin), seen(env)), env.prompt()


def checked_game(env, seed, restore_every=50):
    """Play a Coven battle, checking every step. Returns the kinds of decision that it reached."""
    env.reset(seed=seed)
    steps, vp = set(), [0, 0]
    for snapshot in checked_steps(env, seed, restore_every):
        check_position(snapshot)
        assert all(np.greater_equal(env.counters()["vp"], vp)), "VP fell"
        vp = env.counters()["vp"]
        if not snapshot["done"]:
            steps.add(snapshot["agenda"][0]["step"])
    assert (snapshot["done"], snapshot["turn"]) == (True, snapshot["rules"]["turns"])
    assert list(env.rewards.values()) == outcome_of(vp)
    return steps


def in_another_process(code, **variables):
    """What some code prints, with this folder's modules importable."""
    path = os.pathsep.join(filter(None, (str(TESTS), os.environ.get("PYTHONPATH"))))
    environment = os.environ | {"PYTHONPATH": path, "PYTHONUTF8": "1"} | variables
    result = subprocess.run(
        [sys.executable, "-c", code], env=environment, capture_output=True, encoding="utf-8"
    )
    assert result.returncode == 0, result.stderr
    return result.stdout


def differences(env, agent, twin, its_agent):
    """The names of the features that two agents see differently."""
    ours, theirs, layout = env.observe(agent), twin.observe(its_agent), env.game.layout
    found = set() if np.array_equal(ours["action_mask"], theirs["action_mask"]) else {"mask"}
    for part, rows in ours["observation"].items():
        names = list(layout.facts if part == "facts" else getattr(layout, part).features)
        columns = np.nonzero(rows != theirs["observation"][part])[-1]
        found |= {f"{part}.{names[column]}" for column in columns}
    return found
