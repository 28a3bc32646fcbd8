"""ONNX files, as onnxruntime plays them, against the policies that they came from."""

import json
from types import SimpleNamespace

import numpy as np
import pytest
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import FlattenExtractor
from stable_baselines3.common.vec_env import VecNormalize
from toy_game import Race
from typer.testing import CliRunner

from coven_rl import agents, envs
from coven_rl.envs import InputError
from coven_rl.train import cli, exports
from coven_rl.train.exports import export, open_session

SMALL = {"n_steps": 8, "batch_size": 32, "n_epochs": 1, "seed": 0, "device": "cpu"}


class Branching(FlattenExtractor):
    def forward(self, observations):
        return observations if observations.sum() > 0 else -observations


def races(**options):
    return agents.make_vec_env(Race.name, 4, **options)


MODELS = {
    "narrow candidate": lambda: MaskablePPO(
        agents.CandidatePolicy, races(), policy_kwargs={"width": 12, "row_width": 5}, **SMALL
    ),
    "normalised multi-input": lambda: MaskablePPO(
        "MultiInputPolicy", VecNormalize(races()), **SMALL
    ),
    "normalised mlp without masks": lambda: PPO(
        "MlpPolicy", VecNormalize(races(observation="flat", illegal="forfeit")), **SMALL
    ),
}


@pytest.fixture(scope="module")
def champion(tmp_path_factory):
    path = tmp_path_factory.mktemp("exports") / "champion.onnx"
    command = ["export", "champion", "--out", str(path), "--games", "2", "--json"]
    report = json.loads(CliRunner().invoke(cli.app, command, catch_exceptions=False).stdout)
    return SimpleNamespace(path=path, report=report, session=open_session(path.read_bytes()))


def views(game, size, steps, **options):
    batch = envs.make_batch(game, size, seed=3, **options)
    view = batch.reset()
    for _ in range(steps):
        yield view
        view = batch.step(batch.random_actions())


def inputs_for(view):
    seen = view.observation
    return (seen if isinstance(seen, dict) else {"observation": seen}) | {
        "action_mask": view.action_mask
    }


def assert_plays_as(session, agent, view, alone):
    """All rows together, and each row of `alone` by itself."""
    inputs, wanted = inputs_for(view), agent.choose_batch(view)
    own_probabilities, own_values = agent.appraise(view.observed("flat"), view.action_mask)
    for rows in (slice(None), *([row] for row in alone)):
        actions, probabilities, values = session.run(None, {k: v[rows] for k, v in inputs.items()})
        assert np.array_equal(actions, wanted[rows])
        assert np.allclose(probabilities, own_probabilities[rows], atol=1e-4)
        assert np.allclose(values, own_values[rows], atol=1e-4)
        assert not probabilities[view.action_mask[rows] == 0].any()


def test_a_level_plays_alike_in_every_kind_of_decision(champion):
    agent, facts = agents.load("champion"), envs.load_game("coven").layout.facts
    columns, met = [at for at, name in enumerate(facts) if name.startswith("decision.")], set()
    for view in views("coven", 64, 150, missions=["corpses", "heretech relic"]):
        kinds, firsts = np.unique(
            view.observation["facts"][:, columns].argmax(1), return_index=True
        )
        assert_plays_as(champion.session, agent, view, alone=firsts)
        met.update(kinds)
    assert len(met) == len(columns)


def test_a_row_with_no_legal_action_spoils_no_other(champion):
    inputs = inputs_for(next(views("coven", 2, 1)))
    _, before, _ = champion.session.run(None, inputs)
    inputs["action_mask"][0] = 0
    _, after, values = champion.session.run(None, inputs)
    assert not after[0].any()
    assert np.allclose(after[1], before[1])
    assert np.isfinite(values).all()


def test_the_file_stands_alone_and_says_what_it_plays(champion):
    metadata = champion.session.get_modelmeta().custom_metadata_map
    assert metadata.items() >= {"format": "1", "env": "coven-v0"}.items()
    assert list(champion.path.parent.iterdir()) == [champion.path]
    assert b"candidates.py" not in champion.path.read_bytes()


def test_the_command_reports_its_check(champion, capsys):
    report = champion.report
    assert report["same_actions"] == report["positions"] > 100
    assert report["inputs"]["action_mask"] == [616]
    cli.data.show_export(exports.ExportResult(**report | {"positions": 9, "same_actions": 7}))
    assert (
        "in 7 of 9 positions, and one that ties with it in the other 2" in capsys.readouterr().out
    )


@pytest.mark.parametrize("kind", MODELS)
def test_a_users_model_of_their_own_game_plays_alike(kind, tmp_path):
    model = MODELS[kind]().learn(32)
    for weights in model.policy.parameters():
        torch.nn.init.normal_(weights, std=0.3)  # a new policy is nearly uniform, whatever it sees
    agent, path = agents.from_sb3(model), tmp_path / "race.onnx"
    export(agent, path, Race.name, games=2)
    session = open_session(path.read_bytes())
    for view in views(Race.name, 32, 30, observation=agent.header.observation):
        assert_plays_as(session, agent, view, alone=[0])
    assert model.learn(32).num_timesteps == 32  # tracing has left the model fit to train


def test_a_file_that_plays_otherwise_is_not_kept(champion, tmp_path, monkeypatch):
    monkeypatch.setattr(exports, "traced", lambda *_: champion.path.read_bytes())
    (path := tmp_path / "novice.onnx").write_bytes(b"earlier")
    with pytest.raises(InputError, match="gives other probabilities"):
        export("novice", path, games=1)
    assert path.read_bytes() == b"earlier"


def test_a_policy_that_cannot_be_traced_is_refused(tmp_path):
    settings = {"features_extractor_class": Branching}
    model = MaskablePPO("MlpPolicy", races(observation="flat"), policy_kwargs=settings, **SMALL)
    with pytest.raises(InputError, match="cannot turn this policy into ONNX"):
        export(agents.from_sb3(model), tmp_path / "race.onnx", Race.name)


@pytest.mark.parametrize(
    ("agent", "name", "options", "cause"),
    [
        ("tactician", "a.onnx", {}, "Tactician is a script or a search"),
        ("mcts", "a.onnx", {}, "MCTS is a script or a search"),
        ("grandmaster", "a.onnx", {}, "the policy that guides it"),
        ("champion,strength=0.5", "a.onnx", {}, "samples its actions"),
        ("champion", "policy.safetensors", {}, "must end in .onnx"),
        ("champion", "a.onnx", {"games": 0}, "games is a whole number"),
    ],
)
def test_mistakes_are_named(agent, name, options, cause, tmp_path):
    with pytest.raises(InputError, match=cause):
        export(agent, tmp_path / name, **options)
    assert not list(tmp_path.iterdir())
