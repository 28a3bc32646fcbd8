import json
import math
import os
import signal
import tomllib
from pathlib import Path

import numpy as np
import pytest
import tomli_w
import torch
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from coven_rl import agents, train
from coven_rl.agents.shipped import recipes
from coven_rl.agents.tensor_files import read_tensors, write_tensors
from coven_rl.envs import InputError
from coven_rl.train.settings import Settings

TINY = {"n_envs": 8, "n_steps": 8, "batch_size": 32, "evaluation_games": 0, "map": "foundry"}
pytestmark = pytest.mark.filterwarnings("ignore:the budget ended within the first rollout")


def checkpoint(folder):
    return read_tensors(folder / "checkpoint.safetensors")


def test_a_short_run_learns(tmp_path):
    result = train.train(tmp_path, steps=80_000, n_envs=256, batch_size=256, evaluation_games=128)
    assert result.scores["random"].score > 0.9
    assert result.scores["greedy"].score > 0.5  # an untrained policy scores about 0.05
    assert json.loads((tmp_path / "results.json").read_text())["steps"] == result.steps
    curves = EventAccumulator(str(tmp_path / "tensorboard")).Reload()
    ratings, anchors = (
        [point.value for point in curves.Scalars(name)]
        for name in ("rating/learner", "train/anchor")
    )
    assert min(ratings) < ratings[-1] == pytest.approx(result.ratings["learner"])
    assert result.ratings["random"] < result.ratings["learner"] < result.ratings["tactician"] == 0
    assert anchors == sorted(anchors, reverse=True)
    assert anchors[0] > 100 * anchors[-1]


def test_a_seed_fixes_a_run_that_is_limited_by_steps(tmp_path):
    for name, seed in (("a", 1), ("b", 1), ("c", 2)):
        train.train(tmp_path / name, steps=300, seed=seed, **TINY)
    a, b, c = (checkpoint(tmp_path / name)[0]["policy/network.gather.weight"] for name in "abc")
    assert torch.equal(a, b)
    assert not torch.equal(a, c)


def test_ctrl_c_leaves_a_checkpoint_that_resumes_with_its_optimiser_and_pool(tmp_path):
    def interrupt(status):
        if status.fraction > 0.5:
            signal.raise_signal(signal.SIGINT)

    # Not always Python's defaults: a shell's background job starts with Ctrl-C ignored.
    handlers = {number: signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM)}
    stopped = train.train(
        tmp_path, steps=1024, progress=interrupt, updates_per_pool_entry=3, **TINY
    )
    before, header = checkpoint(tmp_path)
    assert stopped.interrupted
    assert 512 < stopped.steps == header["steps"] < 1024
    assert isinstance(agents.load(tmp_path), agents.Agent)

    finished = train.train(tmp_path, resume=True)
    after, _ = checkpoint(tmp_path)
    assert (finished.steps, finished.interrupted) == (1024, False)
    resumed = checkpoint(tmp_path)[1]["updates"] - header["updates"]
    assert resumed <= after["optimiser/0/step"] - before["optimiser/0/step"] <= 2 * resumed
    assert torch.equal(*(each["past/1/network.gather.weight"] for each in (before, after)))
    assert train.train(tmp_path, resume=True, steps=64).steps == 1088
    assert {number: signal.getsignal(number) for number in handlers} == handlers


def test_a_longer_budget_keeps_the_ratings_and_does_not_bring_the_anchor_back(tmp_path):
    first = train.train(tmp_path, steps=1024, imitation_fade=0.5, **TINY)
    again = train.train(tmp_path, resume=True, steps=8, imitation_fade=100)
    assert again.ratings == first.ratings
    assert len(set(first.ratings.values())) > 1
    assert checkpoint(tmp_path)[1]["faded"] == 1


def test_fine_tuning_starts_from_a_level_and_imitates_nobody(tmp_path):
    with pytest.warns(UserWarning, match="nothing was learnt"):
        train.train(tmp_path, start_from="novice", steps=8, **TINY)
    tuned, novice = (agents.load(each).policy.state_dict() for each in (tmp_path, "novice"))
    assert all(torch.equal(tuned[name], novice[name]) for name in novice)
    used = tomllib.loads((tmp_path / "settings.toml").read_text(encoding="utf-8"))
    assert (used["imitation"], used["learning_rate"]) == (0, 5e-4)


class Remembering(agents.Agent):
    def choose(self, position):
        return position.legal_actions()[0]


def write_stages(folder, **stages):
    for name, settings in stages.items():
        (folder / f"{name}.toml").write_text(tomli_w.dumps(TINY | settings))


def test_a_blank_start_overrules_the_files(tmp_path):
    write_stages(tmp_path, last={"start_from": "novice"})
    train.train(tmp_path / "run", tmp_path / "last.toml", start_from="", steps=64, width=8)
    assert "start_from" not in (tmp_path / "run/settings.toml").read_text(encoding="utf-8")


def test_a_settings_file_to_start_from_is_trained_first_and_resumes_as_one_run(tmp_path):
    def interrupt(status):
        if status.stage == "first: Training" and status.fraction > 0.5:
            signal.raise_signal(signal.SIGINT)

    write_stages(
        tmp_path, first={"steps": 256, "width": 8}, last={"steps": 8, "start_from": "first.toml"}
    )
    run = tmp_path / "run"
    assert train.train(run, tmp_path / "last.toml", progress=interrupt, seed=5).interrupted
    assert train.train(run, resume=True).steps == 8
    (first, header), (last, _) = checkpoint(run / "stages/1-first"), checkpoint(run)
    assert header["steps"] == 256
    assert torch.equal(*(each["policy/network.gather.weight"] for each in (first, last)))
    assert "seed = 5" in (run / "stages/1-first/settings.toml").read_text(encoding="utf-8")


@pytest.mark.filterwarnings("ignore:.*nothing was learnt")
def test_keywords_from_every_sitting_reach_the_stages_that_have_not_begun(tmp_path):
    def interrupt(status):
        if status.stage == "a: Training":
            signal.raise_signal(signal.SIGINT)

    write_stages(
        tmp_path, a={"steps": 4096}, b={"start_from": "a.toml"}, c={"start_from": "b.toml"}
    )
    run = tmp_path / "run"
    assert train.train(run, tmp_path / "c.toml", progress=interrupt, width=8).interrupted
    assert train.train(run, resume=True, progress=interrupt, steps=32).interrupted
    assert train.train(run, resume=True).steps == 32
    assert checkpoint(run / "stages/2-b")[1]["steps"] == 32
    assert agents.load(run).policy.width == 8


@pytest.mark.filterwarnings("ignore:.*nothing was learnt")
def test_branches_share_their_earlier_stage_and_are_averaged(tmp_path):
    branch = {"steps": 256, "start_from": "trunk.toml"}
    write_stages(
        tmp_path,
        trunk={"steps": 256, "width": 8},
        left=branch | {"seed": 1},
        right=branch | {"seed": 2},
        last={"steps": 8, "start_from": ["left.toml", "right.toml"]},
    )
    with pytest.raises(InputError, match="would train alike"):
        train.train(tmp_path / "run", tmp_path / "last.toml", seed=5)
    train.train(tmp_path / "run", tmp_path / "last.toml")
    stages = sorted(file.parent for file in tmp_path.glob("run/stages/**/policy.safetensors"))
    assert [stage.name for stage in stages] == ["1-trunk", "2-left", "3-right"]
    left, right, last = (
        agents.load(each).policy.network.gather.weight for each in (*stages[1:], tmp_path / "run")
    )
    assert not torch.equal(left, right)
    assert torch.equal(last, (left + right) / 2)


@pytest.mark.parametrize(
    ("first", "last", "message"),
    [
        ({"start_from": "last.toml"}, {}, "starts from itself"),
        ({"start_from": "missing.toml"}, {}, "cannot read missing.toml"),
        ({}, {"opponents": "gredy"}, "Did you mean 'greedy'"),
        ({"opponents": "gredy"}, {}, "Did you mean 'greedy'"),
        ({"width": 8}, {"width": 16}, "width must be 8"),
        ({"row_width": 64}, {"start_from": ["first.toml", "novice"]}, "of one size"),
        ({}, {"device": "tpu"}, "no device 'tpu'"),
    ],
)
def test_a_mistake_in_a_stage_is_found_before_any_training(tmp_path, first, last, message):
    write_stages(tmp_path, first=first, last={"start_from": "first.toml"} | last)
    with pytest.raises(InputError, match=message):
        train.train(tmp_path / "run", tmp_path / "last.toml")
    assert not (tmp_path / "run").exists()


def test_a_levels_name_gives_its_recipe(tmp_path):
    train.train(tmp_path, "Veteran", steps=8, **TINY)
    recipe, used = (
        tomllib.loads(path.read_text("utf-8"))
        for path in (recipes("coven")["veteran"], tmp_path / "settings.toml")
    )
    assert used == recipe | TINY | {"steps": 8}


def test_agents_paths_start_from_the_file_and_outlast_the_working_folder(tmp_path, monkeypatch):
    agents.load("novice").save(tmp_path / "rival")
    (tmp_path / "run.toml").write_text('opponents = "rival, strength=0.5"\nstart_from = "rival"')
    monkeypatch.chdir(os.sep)
    train.train(tmp_path / "run", tmp_path / "run.toml", steps=64, **TINY)
    result = train.train(tmp_path / "run", resume=True, evaluation_games=2)
    assert list(result.scores) == [f"{tmp_path / 'rival'}, strength=0.5"]


def test_a_file_never_gets_code_imported(tmp_path):
    own = "coven_rl.agents.base:RandomAgent"
    train.train(tmp_path / "run", opponents=[own], steps=64, **TINY)
    with pytest.raises(InputError, match="is code"):
        train.train(tmp_path / "run", resume=True, steps=64)
    with pytest.raises(InputError, match="is code"):
        train.train(tmp_path / "other", tmp_path / "run" / "settings.toml")
    assert train.train(tmp_path / "run", resume=True, steps=64, opponents=[own]).steps == 128


def test_a_run_killed_between_its_writes_is_mended(tmp_path):
    (tmp_path / ".settings.toml.7.partial").write_text("min")
    train.train(tmp_path, steps=128, **TINY)
    policy = (tmp_path / "policy.safetensors").read_bytes()
    (tmp_path / "policy.safetensors").rename(tmp_path / ".policy.safetensors.7.partial")
    assert train.train(tmp_path, resume=True).steps == 128
    assert (tmp_path / "policy.safetensors").read_bytes() == policy
    assert not list(tmp_path.glob("*.partial"))


def test_a_damaged_checkpoint_says_how_to_go_on(tmp_path):
    train.train(tmp_path / "run", steps=64, **TINY)
    damaged = tmp_path / "run" / "checkpoint.safetensors"
    damaged.write_bytes(damaged.read_bytes()[:-9])
    with pytest.raises(InputError, match=r"cut short.*--start-from"):
        train.train(tmp_path / "run", resume=True)
    assert train.train(tmp_path / "next", start_from=tmp_path / "run", steps=64, **TINY).steps == 64


@pytest.mark.parametrize("optimiser", ["soap", "adam"])
@pytest.mark.parametrize(
    ("name", "tensor", "cause"),
    [
        ("0/step", torch.zeros(2), "do not fit"),
        ("first/step", torch.zeros(()), "do not fit"),
        ("0/other", torch.zeros(()), "do not fit"),
        ("0/step", torch.tensor(torch.nan), "not numbers"),
    ],
)
def test_a_checkpoints_moments_are_checked(tmp_path, optimiser, name, tensor, cause):
    train.train(tmp_path, steps=256, **TINY | {"optimiser": optimiser})
    tensors, header = checkpoint(tmp_path)
    tensors[f"optimiser/{name}"] = tensor
    write_tensors(tmp_path / "checkpoint.safetensors", tensors, header)
    with pytest.raises(InputError, match=f"checkpoint.safetensors: .*{cause}"):
        train.train(tmp_path, resume=True, steps=64)


def test_a_folder_in_use_is_never_overwritten(tmp_path):
    (tmp_path / "notes.txt").write_text("mine")
    with pytest.raises(InputError, match="never overwritten"):
        train.train(tmp_path, steps=8, **TINY)
    with pytest.raises(InputError, match="no run to resume"):
        train.train(tmp_path, resume=True)
    assert [path.name for path in tmp_path.iterdir()] == ["notes.txt"]


def test_two_runs_never_share_a_folder(tmp_path):
    refusals = []

    def intrude(status):
        for resume in (False, True) if status.stage == "Preparing" else ():
            with pytest.raises(InputError) as refusal:
                train.train(tmp_path, resume=resume, steps=8, **TINY)
            refusals.append(str(refusal.value))

    assert train.train(tmp_path, steps=128, progress=intrude, **TINY).steps == 128
    assert "never overwritten" in refusals[0]
    assert "another process is training" in refusals[1]
    assert train.train(tmp_path, resume=True, steps=64).steps == 192


def test_a_files_budget_counts_once_and_gives_way_whole(tmp_path):
    write_stages(tmp_path, run={"steps": 128})
    for resume in (False, True):
        assert train.train(tmp_path / "a", tmp_path / "run.toml", resume).steps == 128
    train.train(tmp_path / "b", tmp_path / "run.toml", minutes=1e-6)
    assert "steps" not in tomllib.loads((tmp_path / "b" / "settings.toml").read_text("utf-8"))


def test_keywords_beat_the_file_whose_paths_work_from_anywhere(tmp_path, monkeypatch):
    (tmp_path / "house.toml").write_text("turns = 2")
    (tmp_path / "run.toml").write_bytes(
        'Seed = 3\r\nsteps = 9999\r\nrules = "house.toml"'.encode("utf-16")
    )
    monkeypatch.chdir(tmp_path.parent)
    assert (
        train.train(tmp_path / "run", Path(tmp_path.name, "run.toml"), steps=64, **TINY).steps == 64
    )
    monkeypatch.chdir(os.sep)
    assert train.train(tmp_path / "run", resume=True, steps=64).steps == 128
    assert "seed = 3" in (tmp_path / "run" / "settings.toml").read_text(encoding="utf-8")
    with pytest.raises(InputError, match="width cannot change"):
        train.train(tmp_path / "run", resume=True, width=7)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"learnig_rate": 1}, "Did you mean 'learning_rate'"),
        ({"minutes": -1}, "minutes: Input should be greater than 0"),
        ({"device": "tpu"}, "no device 'tpu'"),
        ({"opponent_share": 0.8, "past_share": 0.3}, "add up to more than 1"),
        ({"n_envs": 8, "n_steps": 10**12}, "over the limit"),
        ({"opponents": []}, "at least 1 item"),
        ({"opponents": ["greedy", "champoin"]}, "Did you mean 'champion'"),
        ({"start_from": "tactician"}, "not from this Tactician"),
        ({"start_from": "novice", "width": 8}, "width must be"),
        ({"start_from": "novice", "row_width": 8}, "at least 48"),
        ({"start_from": ["novice", "champion"]}, "of one size"),
        ({"rerolls": 1, "game": "coven_multiplayer"}, "one or two teams"),
        ({"rerolls": 1, "opponents": [Remembering()]}, "Remembering might remember"),
        ({"own_list": "summoners", "lists": "summoners"}, "not both"),
        ({"config": "champoin"}, "Did you mean 'champion'"),
        ({"lists": "gunner; gunner"}, "exactly 5 units"),
    ],
)
def test_a_bad_setting_is_named_and_leaves_no_folder(tmp_path, settings, message):
    with pytest.raises(InputError, match=message):
        train.train(tmp_path / "run", **settings)
    assert not (tmp_path / "run").exists()


@pytest.mark.parametrize("name", ["checkpoint.safetensors", "settings.toml"])
@pytest.mark.parametrize("is_emptied", [False, True])
def test_a_policy_without_the_rest_of_its_run_is_not_trained_over(tmp_path, name, is_emptied):
    train.train(tmp_path, steps=64, **TINY)
    (tmp_path / name).unlink()
    if is_emptied:
        (tmp_path / name).touch()
    policy = (tmp_path / "policy.safetensors").read_bytes()
    with pytest.raises(InputError, match=f"{name}.*--start-from"):
        train.train(tmp_path, resume=True, steps=64)
    assert (tmp_path / "policy.safetensors").read_bytes() == policy


def test_resuming_a_finished_run_changes_nothing(tmp_path):
    train.train(tmp_path, steps=64, **TINY | {"evaluation_games": 2})
    results = (tmp_path / "results.json").read_bytes()
    assert train.train(tmp_path, resume=True, evaluation_games=0).steps == 64
    assert (tmp_path / "results.json").read_bytes() == results


def test_divergence_is_named_and_keeps_the_last_checkpoint(tmp_path):
    train.train(tmp_path, steps=128, **TINY)
    kept = (tmp_path / "checkpoint.safetensors").read_bytes()
    with pytest.raises(InputError, match="diverged"):
        train.train(tmp_path, resume=True, steps=2000, learning_rate=1e30)
    assert (tmp_path / "checkpoint.safetensors").read_bytes() == kept
    assert train.train(tmp_path, resume=True, steps=64, learning_rate=1e-3).steps == 192


def test_a_budget_of_steps_has_no_time_limit():
    assert [Settings(**given).seconds for given in ({}, {"steps": 9})] == [300, math.inf]


@pytest.mark.filterwarnings("ignore:.*too few lists")
def test_any_game_options_train_to_the_end_and_resume(tmp_path, request):
    wardens = request.config.rootpath / "tests" / "agents" / "wardens.toml"
    options = {
        "designations": [None, wardens],
        "lists": ["summoners", None],
        "missions": ["corpses", None],
        "rules": {"turns": np.int64(2)},
    }
    train.train(tmp_path, steps=64, **TINY, **options)
    assert train.train(tmp_path, resume=True, evaluation_games=2).scores["random"].games == 2
