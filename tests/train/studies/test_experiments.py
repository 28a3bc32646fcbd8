import json
import shutil

import known_game
import pytest

from coven_rl import agents, envs, train
from coven_rl.train.studies.design import read_design
from coven_rl.train.studies.folder import StudyFolder
from coven_rl.train.studies.jobs import FILES
from coven_rl.train.studies.training import Training

DESIGN = """
seeds = 3
games = 200
snapshots = 2

[settings]
game = "wager"
steps = 2048
n_envs = 32
n_steps = 4
batch_size = 128
width = 16
row_width = 8

[variants.frozen]
learning_rate = 1e-9

[variants.learning]
learning_rate = 0.01
"""


def test_an_experiment_shows_which_variant_learns_and_its_shards_agree(coven, tmp_path, request):
    (tmp_path / "rates.toml").write_text(DESIGN)
    experiment = "experiment", "rates.toml", "--workers", 1
    report = json.loads(coven(*experiment, "--out", "whole", "--json")[1])
    curves = {(row["variant"], row["steps"]): row["score"] for row in report["curves"]}
    assert list(curves) == [(v, at) for v in ("frozen", "learning") for at in (0, 1024, 2048)]
    assert curves["frozen", 0] == curves["learning", 0] < curves["learning", 2048]
    assert curves["learning", 2048] > 0.75
    assert report["leads"][0]["lead"] == pytest.approx(
        curves["learning", 2048] - curves["frozen", 2048]
    )
    request.getfixturevalue("training_here")
    for shard in "12":
        coven(*experiment, "--out", shard, "--shard", f"{shard}/2")
    merged = json.loads(coven("merge", "1", "2", "--out", "merged", "--json")[1])
    assert merged["curves"] == report["curves"]
    for run in merged["runs"]:
        assert isinstance(agents.load(tmp_path / "merged" / run["folder"], "wager"), agents.Agent)


def test_a_run_goes_on_in_the_studys_folder_or_else_sends_its_files_home(tmp_path):
    settings = {"game": "wager", "steps": 256, "n_envs": 8, "n_steps": 4, "evaluation_games": 0}
    job = Training("one", settings, known_game.Wager, StudyFolder(tmp_path / "study"))
    assert "runs/one/policy.safetensors" in job.run()[FILES]
    assert not job.folder.path.exists()
    job.folder.journals.mkdir(parents=True)
    job.folder.plan_file.touch()
    first = job.run()
    shutil.rmtree(job.path / "tensorboard")
    assert job.run() == first
    assert not (job.path / "tensorboard").exists()


def test_an_experiment_notices_changed_files_and_reordered_variants(tmp_path):
    def begin(name, **changes):
        """As a shard that has nothing to do."""
        design = {"seeds": 1, "against": str(tmp_path / "rival"), "variants": variants} | changes
        return train.experiment(design, out=tmp_path / name, shard="9/9")

    rules, variants = tmp_path / "house.toml", {"x": {}, "y": {"gamma": 0.9}}
    rules.write_text("move = 5")
    agents.load("novice").save(tmp_path / "rival" / "policy.safetensors")
    assert begin("plain") is begin("plain") is begin("grid", grid={"rules": [str(rules)]}) is None
    with pytest.raises(envs.InputError, match="differs in variants"):
        begin("plain", variants=dict(reversed(variants.items())))
    rules.write_text("move = 4")
    with pytest.raises(envs.InputError, match="differs in variants"):
        begin("grid", grid={"rules": [str(rules)]})
    agents.load("veteran").save(tmp_path / "rival" / "policy.safetensors")
    with pytest.raises(envs.InputError, match="differs in against"):
        begin("plain")


def test_variants_are_crossed_with_the_grid():
    design = {
        "settings": {"minutes": 2, "gamma": 0.9},
        "variants": {"long": {"Steps": 9}, "usual": {}},
        "grid": {"learning rate": [0.1, 0.2]},
    }
    assert read_design({"seeds": "2"})[0].seeds == [0, 1]
    assert read_design(design)[1] == {
        "long, learning rate=0.1": {"gamma": 0.9, "steps": 9, "learning_rate": 0.1},
        "long, learning rate=0.2": {"gamma": 0.9, "steps": 9, "learning_rate": 0.2},
        "usual, learning rate=0.1": {"minutes": 2, "gamma": 0.9, "learning_rate": 0.1},
        "usual, learning rate=0.2": {"minutes": 2, "gamma": 0.9, "learning_rate": 0.2},
    }


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("seeds = [1, 1]", "twice"),
        ("seeds = 0", "seeds"),
        ("", "is empty"),
        ("seeds = true", "seeds"),
        ("[grid]\nlerning_rate = [1]", "learning_rate"),
        ("[grid]\ngamma = [1, 2]", "gamma=2"),
        ("[grid]\ngamma = [1, 1]", "twice"),
        ("[grid]\nseed = [1, 2]", "sets seed itself"),
        ("[variants.a]\nmap = 'nowhere'", "a: .*nowhere"),
        ("[settings]\nopponents = 'os:system'", "is code"),
        ("against = 'os:system'", "is code"),
        ("against = 'gredy'", "greedy"),
        ("format = 2", "Upgrade"),
        ("settings.steps = 1000", "first rollout"),
    ],
)
def test_a_mistake_is_named_before_any_training(text, cause, tmp_path):
    (tmp_path / "design.toml").write_text(text)
    with pytest.raises(envs.InputError, match=cause):
        train.experiment(tmp_path / "design.toml", out=tmp_path / "out", progress=pytest.fail)
    assert not (tmp_path / "out").exists()
