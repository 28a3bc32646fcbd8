"""More for fuzzing.py: the files of agents and of training."""

import json

import safetensors.torch
import torch
from fuzzing import Target, as_json, as_toml, written
from samples import FORMATS

from coven_rl import agents, envs
from coven_rl.agents.shipped import recipes
from coven_rl.agents.tensor_files import HEADER_KEY, read_tensors
from coven_rl.envs.core.files import read_toml
from coven_rl.train.league.cast import cast_for
from coven_rl.train.run_folder import RunFolder
from coven_rl.train.settings import Settings
from coven_rl.train.settings_sources import overridden
from coven_rl.train.studies.design import read_design

TYPES = [torch.float64, torch.float16, torch.int8, torch.bool]


def altered(tensor, rng):
    with_value = torch.full_like(tensor, rng.choice([0, -1, float("nan")]))
    return rng.choice([with_value, tensor[:1], tensor[None], tensor.to(rng.choice(TYPES))])


def weights(path):
    """The header is changed, and now and then a tensor."""
    tensors, header = read_tensors(path)
    position = envs.Position(envs.load_game(header["env"]).new_state(0))

    def load(header, rng):
        saved = dict(tensors)
        if rng.random() < 0.3:
            tensor = saved.pop(name := rng.choice(sorted(saved)))
            saved |= rng.choice([{}, {name: altered(tensor, rng).contiguous()}])
        data = safetensors.torch.save(saved, {HEADER_KEY: as_json(header)})
        agent = agents.load(written("weights.safetensors", data, rng), position.game)
        agent.check(position.game)
        return agent

    def play(agent, rng):
        assert agent.explain(position).action in position.legal_actions()

    return Target([header], load, play)


def settings(name):
    """As far as the cast of a run. What is accepted must be saved, and read again the same."""
    every_key = json.loads(Settings(game=name, steps=10).model_dump_json(exclude_none=True))
    shipped = [read_toml(path) for path in recipes(name).values()]
    samples = [every_key | each | {"start_from": ""} for each in [{}, *shipped]]
    samples.append(every_key | {"rules": {"board_width": 24}, "lists": {"random": 1}})

    def choose(document, rng):
        source = as_toml("settings", document, rng)
        given = overridden(None, source) if source is document else overridden(source, {})
        chosen = cast_for(Settings.read(given), {}, is_new=True)[1]
        RunFolder("run").write_settings(chosen)
        return chosen

    def save(chosen, rng):
        assert RunFolder("run").read_settings() == chosen
        assert chosen.seconds > 0

    return Target(samples, choose, save)


def experiments():
    def read(document, rng):
        return read_design(as_toml("experiment", document, rng))

    def check(opened, rng):
        design, variants = opened
        assert design.seeds
        assert all(Settings.read(each) for each in variants.values())

    return Target([read_toml(FORMATS / "experiment.toml")], read, check)
