"""Every release must open the files of the first, and refuse those of a later one."""

import json
import shutil

import numpy as np
import pytest
from every_game import NAMES
from random_play import advance
from samples import FORMATS, content_of

from coven_rl import agents, envs, train
from coven_rl.agents.table.table import Table
from coven_rl.agents.tensor_files import read_tensors, write_tensors
from coven_rl.envs.core.files import read_json, read_text, read_toml
from coven_rl.train.run_folder import RunFolder
from coven_rl.train.settings_sources import read_settings
from coven_rl.train.studies.design import read_design
from coven_rl.train.studies.workers import LocalWorkers

FINISHED, WAITING = "0123456789ab", "ba9876543210"  # games at the table
REPLAYS = {
    "coven": (60, (0, 0), "injuries", [11, 2]),
    "crucible": (43, (1, -1), "vp", [3, 0]),
    "coven_multiplayer": (197, (1, -0.5, -0.5), "vp", [10, 7, 7]),
    "crucible_multiplayer": (97, (-0.5, 1, -0.5), "vp", [0, 20, 0]),
    "unseen_arena": (125, (0, 0), "levels", [1, 1]),
    "unseen_coop": (150, None, "darkness_slain", [4, 1]),
}
DUEL = {"game": "unseen_arena", "rules": {"round_limit": 6, "team_size": 1}}
STUDIES = {
    "tournament": lambda **where: train.tournament(["greedy", "random"], 4, **DUEL, **where),
    "balance": lambda **where: train.balance(
        "random", 4, value="mission", rules={"turns": 1}, **where
    ),
    "experiment": lambda **where: train.experiment(FORMATS / "experiment.toml", **where),
}

pytestmark = pytest.mark.filterwarnings("ignore:.*too few lists", "ignore:.*other rules")


@pytest.fixture
def copied(tmp_path):
    return shutil.copytree(FORMATS, tmp_path / "formats")


@pytest.mark.parametrize("game", NAMES)
def test_a_replay_plays_to_its_end(game):
    steps, outcome, counter, totals = REPLAYS[game]
    replay = envs.Replay.load(FORMATS / game / "replay.json")
    assert (len(replay), replay.outcome) == (steps, outcome)
    assert replay.state_after(steps).counters()[counter] == totals


@pytest.mark.parametrize("game", NAMES)
def test_content_makes_the_game_that_was_recorded_with_it(game):
    replay, env = (
        envs.Replay.load(FORMATS / game / "replay.json"),
        envs.make(game, **content_of(game)),
    )
    env.reset(seed=5)
    for action in replay.actions:
        env.step(action)
    assert env.snapshot() == replay.state_after(len(replay)).snapshot()


@pytest.mark.parametrize("game", NAMES)
def test_a_snapshot_goes_on_from_where_it_was_taken(game):
    replay, env = (
        envs.Replay.load(FORMATS / game / "replay.json"),
        envs.make(game, **content_of(game)),
    )
    taken = replay.state_after(2 * len(replay) // 3 + 1)
    env.restore(read_json(FORMATS / game / "snapshot.json"), seed=0)
    assert (env.prompt(), env.snapshot()) == (taken.prompt(), taken.snapshot())
    assert advance(env, 5).snapshot() != taken.snapshot()


@pytest.mark.parametrize("game", NAMES)
def test_a_json_tool_may_sort_the_keys_of_a_new_replay_or_snapshot(game):
    def resorted(data):
        return json.dumps(data, sort_keys=True)

    env, other = envs.make(game, **content_of(game)), envs.make(game, **content_of(game))
    env.reset(seed=5)
    replay = envs.Replay.from_json(resorted(json.loads(advance(env, 12).replay().to_json())))
    assert replay.state_after(len(replay)).snapshot() == env.snapshot()
    other.restore(json.loads(resorted(env.snapshot())), seed=0)
    assert (other.prompt(), other.snapshot()) == (env.prompt(), env.snapshot())


def test_a_house_rule_that_sets_a_default_is_kept_in_snapshots():
    game = envs.load_game("crucible", rules={"models.Purifier.points": 0})
    restored = envs.load_game("crucible").restore(game.new_state(0).snapshot(), 0)
    assert restored.game.rulebook.sheet.models["Purifier"].points == 0


@pytest.mark.parametrize(
    ("file", "game", "chances", "value"),
    [
        ("run", "coven", [0.247225, 0.250339], 0.001937),
        ("stock.safetensors", "unseen_coop", [0.498202, 0.501798], 0.026185),
    ],
)
def test_weights_give_the_same_answers(file, game, chances, value):
    state = envs.load_game(game).new_state(0)
    flat, mask = state.look(state.player)
    found, values = agents.load(FORMATS / file, game).appraise(flat[None], mask[None])
    assert found[0][mask > 0][:2] == pytest.approx(chances, abs=1e-6)
    assert values[0] == pytest.approx(value, abs=1e-6)


def test_weights_for_another_game_are_refused_by_their_path():
    with pytest.raises(envs.InputError, match="run: this policy plays coven-v0, not unseen_coop"):
        agents.load(FORMATS / "run", "unseen_coop")


def test_a_run_is_resumed_with_its_optimiser_and_its_past_selves(copied):
    folder = RunFolder(copied / "run")
    before, _ = read_tensors(folder.checkpoint_file)
    assert read_json(folder.results_file)["scores"]["random"]["draws"] == 2
    assert folder.read_progress().past_selves == ("step 128",)
    assert train.train(folder.path, resume=True, steps=128, evaluation_games=0).steps == 320
    after, _ = read_tensors(folder.checkpoint_file)
    assert before["optimiser/0/step"] == 2 < after["optimiser/0/step"]


def test_settings_are_those_that_their_run_used():
    given, used = read_settings(FORMATS / "settings.toml", "coven"), RunFolder(FORMATS / "run")
    assert (given["seed"], given["rules"], given["learning_rate"]) == (7, {"turns": 1}, 0.002)
    assert given.items() <= used.read_settings().model_dump().items()


@pytest.mark.parametrize("study", STUDIES)
def test_a_study_is_resumed_without_doing_a_job_again(copied, monkeypatch, study):
    monkeypatch.setattr(LocalWorkers, "run", lambda *_: pytest.fail("a job was done again"))
    monkeypatch.setattr(train.Report, "save", lambda *_: None)  # its charts are slow
    report = STUDIES[study](out=copied / "studies" / study, resume=True)
    saved = read_json(FORMATS / "studies" / study / "results.json")
    for table in (tables := report.keys()):
        assert report[table] == [pytest.approx(row, abs=1e-3) for row in saved[table]]
    assert len(tables) > 2


def test_a_saved_game_goes_on_with_its_real_dice(copied):
    table = Table(envs.load_game("coven"), {}, copied / "table")
    sitting = table.open(read_text(table.saves.path(WAITING)))
    assert (sitting.names, str(sitting.roll)) == (["Zoë", "Noël"], "Roll 2D6 for an Order's Move.")
    sitting.enter_dice("3 4")
    assert (len(sitting.history), sitting.history.steps[-1].dice) == (2, (3, 4))


def test_a_table_lists_its_games_and_keeps_its_record(copied):
    saves = Table(envs.load_game("coven"), {}, copied / "table").saves
    assert {game["id"]: game["open"] for game in saves.listing()} == {
        FINISHED: False,
        WAITING: True,
    }
    assert str(saves.record("coven-v0")["random"]) == "Against random: won 0, drawn 0, lost 1."


def test_a_data_set_is_opened_by_minari(copied, monkeypatch):
    import minari

    monkeypatch.setenv("MINARI_DATASETS_PATH", str(copied / "datasets"))
    data = minari.load_dataset("sample-v0")
    assert data.storage.metadata["coven_rl"]["format"] == 1
    assert sum(len(episode) for episode in data) == 45
    assert data.recover_environment().observation_space == data.observation_space


def test_an_exported_policy_agrees_with_its_weights():
    from coven_rl.train.exports import open_session

    session = open_session((FORMATS / "policy.onnx").read_bytes())
    game = envs.load_game("coven")
    state = game.new_state(0)
    flat, mask = (part[None] for part in state.look(state.player))
    given = game.layout.shaped(flat, "structured") | {"action_mask": mask}
    _, chances, _ = session.run(None, given)
    assert session.get_modelmeta().custom_metadata_map["format"] == "1"
    assert np.allclose(chances, agents.load(FORMATS / "run").appraise(flat, mask)[0], atol=1e-5)


def header_of(file):
    readers = {".toml": read_toml, ".json": read_json, ".safetensors": lambda f: read_tensors(f)[1]}
    return readers[file.suffix](file)


def test_every_file_carries_its_format():
    """A journal and a study's CSV files go by the study.json beside them."""
    files = [
        file for kind in ("toml", "json", "safetensors") for file in FORMATS.rglob(f"*.{kind}")
    ]
    ours = [file for file in files if "datasets" not in file.relative_to(FORMATS).parts]
    assert len(ours) > 40
    assert {header_of(file)["format"] for file in ours} == {1}


def from_a_later_release(file, key="format"):
    """It has a key that we do not know, which must not be what is complained of."""
    if file.suffix == ".toml":
        text = file.read_text("utf-8").replace("format = 1", f"novelty = 1\n{key} = 2", 1)
        file.write_text(text, "utf-8")
    elif file.suffix == ".json":
        file.write_text(json.dumps(read_json(file) | {key: 2, "novelty": 1}))
    else:
        tensors, header = read_tensors(file)
        write_tensors(file, tensors, header | {key: 2, "novelty": 1})
    return file


def opened_as_content(file):
    envs.load_game(file.parent.name, **content_of(file.parent.name, file.parent))


def opened_as_a_snapshot(file):
    envs.load_game(file.parent.name).restore(read_json(file), 0)


OPENERS = {
    **{
        f"{game}/{file.name}": opened_as_content
        for game in NAMES
        for file in sorted((FORMATS / game).glob("*.toml"))
    },
    **{f"{game}/snapshot.json": opened_as_a_snapshot for game in NAMES},
    "coven/replay.json": envs.Replay.load,
    "settings.toml": lambda file: read_settings(file, "coven"),
    "experiment.toml": read_design,
    "stock.safetensors": lambda file: agents.load(file, "unseen_coop"),
    "run/settings.toml": lambda file: train.train(file.parent, resume=True),
    "run/checkpoint.safetensors": lambda file: train.train(file.parent, resume=True),
    "studies/balance/study.json": lambda file: train.merge(file.parent),
}


@pytest.mark.parametrize("name", OPENERS)
def test_a_later_format_is_refused(copied, name):
    with pytest.raises(envs.InputError, match=r"its format is 2.*Upgrade coven-rl"):
        OPENERS[name](from_a_later_release(copied / name))


def test_a_later_format_is_refused_in_any_letter_case(copied):
    with pytest.raises(envs.InputError, match="Upgrade coven-rl"):
        opened_as_content(from_a_later_release(copied / "coven" / "map.toml", "Format"))


def test_a_table_names_what_a_later_release_saved(copied):
    table = Table(envs.load_game("coven"), {}, copied / "table")
    saved = read_json(table.saves.path(WAITING))
    with pytest.raises(envs.InputError, match=r"table: its format is 2.*Upgrade coven-rl"):
        table.open(json.dumps(saved | {"table": saved["table"] | {"format": 2}}))
    from_a_later_release(next((copied / "table" / "results").iterdir()))
    with pytest.warns(UserWarning, match="Upgrade coven-rl"):
        assert table.saves.records() == {}
