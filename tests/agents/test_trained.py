"""The candidate policy, and saving and loading any trained policy."""

import json

import numpy as np
import pytest
import safetensors
import safetensors.torch
import torch
from random_play import randomly_played
from sb3_contrib import MaskablePPO
from stable_baselines3 import PPO
from stable_baselines3.common.torch_layers import FlattenExtractor
from stable_baselines3.common.vec_env import VecNormalize

from coven_rl import agents, envs
from coven_rl.envs import InputError

SMALL = {"n_steps": 8, "batch_size": 32, "n_epochs": 1, "seed": 0, "device": "cpu"}


class OwnExtractor(FlattenExtractor):
    pass


def vec_env(**options):
    return agents.make_vec_env("coven", 4, **options)


def with_own_extractor():
    settings = {"features_extractor_class": OwnExtractor}
    return MaskablePPO("MlpPolicy", vec_env(observation="flat"), policy_kwargs=settings, **SMALL)


MODELS = {
    "candidate": lambda: MaskablePPO(
        agents.CandidatePolicy, vec_env(), policy_kwargs={"width": 24}, **SMALL
    ),
    "multi-input": lambda: MaskablePPO("MultiInputPolicy", vec_env(), **SMALL),
    "mlp": lambda: MaskablePPO(
        "MlpPolicy",
        vec_env(observation="flat"),
        policy_kwargs={"net_arch": [16, 8], "activation_fn": torch.nn.ReLU},
        **SMALL,
    ),
    "normalised": lambda: MaskablePPO(
        "MlpPolicy", VecNormalize(vec_env(observation="flat")), **SMALL
    ),
}


@pytest.fixture(scope="module")
def view():
    return randomly_played(64, 170)


@pytest.fixture(scope="module")
def model():
    return MODELS["candidate"]().learn(32)


@pytest.fixture
def weights(model, tmp_path):
    agents.from_sb3(model).save(tmp_path / "weights.safetensors")
    return tmp_path / "weights.safetensors"


def rewrite(path, **changes):
    with safetensors.safe_open(path, "pt") as file:
        header = json.loads(file.metadata()["coven-rl"]) | changes
    tensors = safetensors.torch.load(path.read_bytes())
    path.write_bytes(safetensors.torch.save(tensors, {"coven-rl": json.dumps(header)}))


@pytest.mark.parametrize("kind", MODELS)
def test_a_saved_model_plays_as_the_model_did(kind, view, tmp_path):
    model = MODELS[kind]().learn(32)
    agents.from_sb3(model).save(tmp_path / "é policy")
    loaded = agents.load(tmp_path / "é policy")
    observation = view.observed(loaded.header.observation)
    if wrapper := model.get_vec_normalize_env():
        observation = wrapper.normalize_obs(observation)
    expected, _ = model.predict(observation, action_masks=view.action_mask, deterministic=True)
    assert loaded.choose_batch(view).tolist() == expected.tolist()
    assert loaded.choose(view.position(5)) == expected[5]


def test_a_policy_that_knows_no_masks_still_plays_legally(view, tmp_path):
    model = PPO("MlpPolicy", vec_env(observation="flat", illegal="forfeit"), **SMALL).learn(32)
    agents.from_sb3(model).save(tmp_path / "ppo")
    assert view.action_mask[np.arange(64), agents.load(tmp_path / "ppo").choose_batch(view)].all()


def test_a_users_own_network_loads_into_their_own_class(view, tmp_path):
    trained = agents.from_sb3(with_own_extractor().learn(32))
    trained.save(tmp_path / "own")
    with pytest.raises(InputError, match=r"policy=model\.policy"):
        agents.load(tmp_path / "own")
    loaded = agents.load(tmp_path / "own", policy=with_own_extractor().policy)
    assert loaded.choose_batch(view).tolist() == trained.choose_batch(view).tolist()


def test_the_sparse_distribution_agrees_with_sb3s(model, view):
    observation, _ = model.policy.obs_to_tensor(view.observation)
    actions, _, log_probs = model.policy(observation, action_masks=view.action_mask)
    dense = model.policy.get_distribution(observation, view.action_mask)
    _, evaluated, entropy = model.policy.evaluate_actions(observation, actions, view.action_mask)
    assert view.action_mask[np.arange(64), actions].all()
    assert torch.allclose(log_probs, dense.log_prob(actions), atol=1e-5)
    assert torch.allclose(evaluated, log_probs, atol=1e-5)
    assert torch.allclose(entropy, dense.entropy(), atol=1e-4)


def test_a_sampling_agent_follows_its_seed(weights, view):
    def choices(seed):
        return agents.load(weights, seed=seed, deterministic=False).choose_batch(view).tolist()

    assert choices(1) == choices(1) != choices(2)


def test_sb3s_own_save_and_load_work_but_its_zip_is_refused_as_an_agent(model, view, tmp_path):
    model.save(tmp_path / "model.zip")
    again = agents.from_sb3(MaskablePPO.load(tmp_path / "model.zip"))
    assert again.choose_batch(view).tolist() == agents.from_sb3(model).choose_batch(view).tolist()
    with pytest.raises(InputError, match="from_sb3"):
        agents.load(tmp_path / "model.zip")


@pytest.mark.parametrize("kept", [0, 5, 500, -1])
def test_truncated_weights_are_refused(weights, kept):
    weights.write_bytes(weights.read_bytes()[:kept])
    with pytest.raises(InputError, match="cut short"):
        agents.load(weights)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"format": 2, "novelty": 1}, "Upgrade coven-rl"),
        ({"env": "coven-v9"}, "plays coven-v9, not coven-v0"),
        ({"policy": {"kind": "candidate", "width": 9, "row_width": 32}}, "do not fit"),
    ],
)
def test_weights_that_cannot_be_used_say_why(weights, changes, message):
    rewrite(weights, **changes)
    with pytest.raises(InputError, match=message):
        agents.load(weights)


def test_other_rules_earn_a_notice(weights):
    env = envs.make("coven", rules={"move": 7})
    env.reset(seed=0)
    with pytest.warns(UserWarning, match="other rules"):
        env.step(agents.load(weights).act(env))


def test_the_flat_observation_is_refused_with_the_remedy():
    with pytest.raises(InputError, match="structured"):
        MaskablePPO(agents.CandidatePolicy, vec_env(observation="flat"), **SMALL)
