"""Every example runs on a tiny budget, away from its own folder, and does what it says."""

import importlib
import json
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import torch

from coven_rl import agents, envs, train

EXAMPLES = Path(__file__).parent.parent / "examples"
NAMES = sorted(path.stem for path in EXAMPLES.glob("*.py"))
STEPS_A_ROLLOUT = 16  # of each game, in both SB3 examples

pytestmark = pytest.mark.filterwarnings("ignore:PettingZoo in TorchRL is tested")


@pytest.fixture
def example(request, monkeypatch, tmp_path):
    """The example that the test's name begins with."""
    (name,) = (name for name in NAMES if request.node.name.startswith(f"test_{name}_"))
    monkeypatch.syspath_prepend(EXAMPLES)
    monkeypatch.chdir(tmp_path)
    return importlib.import_module(name)


def coven(command):
    """Its JSON, when run in the examples folder."""
    arguments = [sys.executable, "-P", "-m", "coven_rl.train", *command.split(), "--json"]
    result = subprocess.run(arguments, cwd=EXAMPLES, capture_output=True, text=True)
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)


@pytest.mark.parametrize("name", NAMES)
def test_each_example_has_a_test_an_entry_point_and_a_line_in_the_index(name):
    assert any(test.startswith(f"test_{name}_") for test in globals())
    source = (EXAMPLES / f"{name}.py").read_text("utf-8")
    assert source.endswith('if __name__ == "__main__":\n    main()\n')
    assert f"`python examples/{name}.py`" in (EXAMPLES / "README.md").read_text("utf-8")


def test_own_agent_beats_random(example, capsys):
    score = example.main(games=16)["random"]
    assert score > 0.8
    assert f"Against random: {score:.2f}" in capsys.readouterr().out


def test_own_agent_loads_by_name_from_its_folder(example):
    result = coven("match own_agent:Opportunist,caution=0.5 random --games 4")
    assert result["score"] == train.match(example.Opportunist(0.5), "random", games=4).score > 0.5


def test_maskable_ppo_saves_the_policy_that_it_trained(example):
    size = 16
    model = example.main(steps=3 * size * STEPS_A_ROLLOUT, games_at_once=size, games=2)
    saved = agents.load("maskable_ppo.safetensors").policy.state_dict()
    untrained = type(model)(agents.CandidatePolicy, model.env, seed=0).policy.state_dict()
    assert all(torch.equal(saved[name], each) for name, each in model.policy.state_dict().items())
    assert not all(torch.equal(saved[name], each) for name, each in untrained.items())
    assert train.match("maskable_ppo.safetensors", "random", games=2).games == 2


def test_curriculum_charges_for_the_slain_and_for_nothing_else(example):
    plain = agents.make_vec_env("coven", 4, opponent="greedy", seed=0)
    costly, charged = example.make_env(4), 0
    plain.reset(), costly.reset()
    for _ in range(150):
        actions = plain.action_masks().argmax(axis=1)
        _, rewards, dones, infos = plain.step(actions)
        _, own_rewards, _, own_infos = costly.step(actions)
        costs = [example.COST_OF_A_MODEL * info.get("slain", 0) for info in infos]
        assert own_rewards == pytest.approx(rewards - costs)
        for row in dones.nonzero()[0]:
            assert own_infos[row]["episode"]["r"] == infos[row]["outcome"] - costs[row]
        charged += sum(costs)
    assert charged > 0


def test_curriculum_trains_each_stage_on_its_own_lists(example, monkeypatch):
    size, stages, learn = 8, [], example.MaskablePPO.learn

    def learn_and_note_the_lists(model, steps):
        learn(model, steps)
        states = map(model.env.unwrapped.versus.batch.bank.state, range(size))
        stages.append({line for state in states for line in state.scenario()["lists"]})

    def line_of(name):
        env = envs.make("coven", lists=name)
        env.reset(seed=0)
        return env.scenario()["lists"][0]

    monkeypatch.setattr(example.MaskablePPO, "learn", learn_and_note_the_lists)
    rewards = example.main(steps_a_stage=size * STEPS_A_ROLLOUT, games_at_once=size, games=2)
    one, named, random = stages
    assert one == {line_of("congregation")}
    assert one < named <= {line_of(name) for name in example.STAGES[1]}
    assert len(random - named) > size
    assert np.isfinite(rewards).all()


def test_torchrl_selfplay_changes_the_weights(example, monkeypatch):
    monkeypatch.setattr(example, "ROLLOUT", example.MINIBATCH)
    trained, new = example.main(rollouts=1, games=2), example.Policy()
    for after, before in zip(trained.scores, new.scores, strict=True):
        assert after.weight.isfinite().all()
        assert not torch.equal(after.weight, before.weight)


def test_torchrl_selfplay_plays_legally_and_credits_whoever_decided(example, monkeypatch):
    steps, played, step = 384, [], envs.GameEnv.step

    def step_and_note(env, action):
        seat, legal = env.position().player, action in env.position().legal_actions()
        step(env, action)
        rewards, vp = list(env.rewards.values()), env.counters()["vp"]
        played.append((seat, int(action), legal, rewards, np.sign(vp[0] - vp[1])))

    torch.manual_seed(0)
    monkeypatch.setattr(example, "ROLLOUT", steps)
    policy, cell_features = example.Policy(), list(envs.load_game("coven").layout.cells.features)
    # Random players mostly draw, so these head for VP.
    policy.scores[0].weight.data[0, cell_features.index("in_reach")] = 20
    collector = example.make_collector(example.make_actor(policy), steps)
    monkeypatch.setattr(envs.GameEnv, "step", step_and_note)
    (rollout,) = collector
    seats, actions, legal, rewards, leads = map(np.array, zip(*played, strict=True))
    assert legal.all()
    assert rollout["agents", "action"][range(steps), seats].tolist() == actions.tolist()
    assert (seats[1:] == seats[:-1]).any()  # so turns did not simply alternate

    # With a critic of zeros and no decay, an advantage is all that the player has yet to earn.
    example.give_credit(rollout, example.make_critic(), decay=1.0)
    ends = rollout["next", "done"].flatten().nonzero().flatten().numpy() + 1
    to_come = np.concatenate([game[::-1].cumsum(0)[::-1] for game in np.split(rewards, ends)])
    assert rollout["value_target"][..., 0].numpy() == pytest.approx(to_come, abs=1e-4)
    credit = to_come * np.eye(2)[seats]
    assert rollout["advantage"][..., 0].numpy() == pytest.approx(credit, abs=1e-4)
    outcomes = leads[ends - 1]
    assert outcomes.any()
    assert to_come[[0, *ends[:-1]]] == pytest.approx(np.outer(outcomes, [1, -1]), abs=1e-4)


def test_house_rule_changes_the_odds_and_the_match(example):
    odds = "odds --attacker gunner --weapon blaster --target acolyte"
    # Two dice, and then three, that each injure on a 4 or more.
    assert [coven(odds + rules)["mean"] for rules in ("", " --rules quagmire.toml")] == [1, 1.5]
    printed, muddy = example.main(games=40).values()
    assert printed != muddy


def test_designation_fields_its_own_units_and_wins_some_games(example, capsys):
    assert 0 < example.main(games=40) < 1
    assert "A random list: ferryman" in capsys.readouterr().out


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_new_game_passes_pettingzoos_tests(example):
    from pettingzoo.test import api_test, seed_test

    api_test(envs.make(example.ThreeGates.name))
    seed_test(lambda: envs.make(example.ThreeGates.name))
    state = example.ThreeGates().new_state(0)
    state.totals[:] = [[7, 8, 3], [6, 2, 4]]  # the 8 is a rabble
    assert state.outcome() == [-1, 1]


def test_new_game_is_won_by_mcts_against_random(example):
    assert example.main(games=60, simulations=24).low > 0.5
