"""A run or a study goes on after a kill or a full disk, at whichever of its writes that falls."""

import errno
import gc
import itertools
import json
import os
import shutil
import signal
import subprocess
import sys
import threading
import time
from pathlib import Path

import pytest
import tomli_w
from known_game import Trier, but_for_times, decisions_in
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator
from tensorboard.summary.writer.record_writer import RecordWriter

from coven_rl import train
from coven_rl.envs import InputError
from coven_rl.envs.core.files import is_partial, write_atomically
from coven_rl.train.league import roster
from coven_rl.train.run_folder import RunFolder

TINY = {"game": "wager", "n_envs": 8, "n_steps": 2, "width": 8, "row_width": 8, "optimiser": "adam"}
TINY |= {"evaluation_games": 0, "checkpoint_seconds": 1e-9}
ROLLOUT = 16
NO_ROOM = OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))
PATIENCE_SECONDS = 120


def wrecks_of(work, folder):
    """Copies of `folder`, as a kill in the middle of each write would have left it."""
    wrecks = []

    def copy(_):
        wrecks.append(shutil.copytree(folder, folder.with_name(f"wreck-{len(wrecks)}")))

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(os, "fsync", copy)
        work(folder)
    return wrecks


def fail(*_):
    raise NO_ROOM


def fill_the_disk(patch, after):
    writes = itertools.count()
    patch.setattr(os, "fsync", lambda _: next(writes) < after or fail())


def files_in(folder):
    """But for TensorBoard's, of which each sitting has its own."""
    files = (path for path in folder.rglob("*") if path.is_file())
    return {file.relative_to(folder) for file in files if file.parent.name != "tensorboard"}


def points_in(folder):
    curves = EventAccumulator(str(folder / "tensorboard")).Reload()
    return [point.step for point in curves.Scalars("rating/learner")]


def test_a_run_killed_at_any_write_ends_with_all_its_files(tmp_path):
    def run(folder):
        train.train(folder, steps=4 * ROLLOUT, snapshots=2, **TINY)

    whole = tmp_path / "whole"
    unbegun, *wrecks = wrecks_of(run, whole)
    with pytest.raises(InputError, match="give its command again"):
        train.train(unbegun, resume=True)
    run(unbegun)
    kept = [RunFolder(wreck).read_progress().steps for wreck in wrecks]
    assert sorted(set(kept)) == list(range(0, 5 * ROLLOUT, ROLLOUT))
    for wreck in [unbegun, *wrecks]:
        assert train.train(wreck, resume=True).steps == 4 * ROLLOUT
        assert files_in(wreck) == files_in(whole)
        assert points_in(wreck) == points_in(whole) == [ROLLOUT, 2 * ROLLOUT, 3 * ROLLOUT]


def test_a_curriculum_killed_at_any_write_keeps_its_keywords_for_every_stage(tmp_path):
    for name, earlier in {"a": None, "b": "a.toml", "c": "b.toml"}.items():
        settings = TINY | {"steps": 4 * ROLLOUT} | ({"start_from": earlier} if earlier else {})
        (tmp_path / f"{name}.toml").write_text(tomli_w.dumps(settings))

    def run(folder):
        train.train(folder, tmp_path / "c.toml", steps=ROLLOUT + 8, checkpoint_seconds=60, seed=5)

    for wreck in wrecks_of(run, tmp_path / "whole"):
        train.train(wreck, resume=True) if RunFolder(wreck).has_begun else run(wreck)
        for stage in map(RunFolder, (wreck, wreck / "stages/1-a", wreck / "stages/2-b")):
            assert (stage.read_settings().seed, stage.read_progress().steps) == (5, ROLLOUT + 8)


def test_one_command_with_a_settings_file_both_begins_and_resumes(tmp_path):
    (tmp_path / "run.toml").write_text(tomli_w.dumps(TINY | {"steps": 2 * ROLLOUT}))
    for _ in range(2):
        assert train.train(tmp_path / "run", tmp_path / "run.toml", True).steps == 2 * ROLLOUT


def test_results_are_not_left_behind_a_longer_run(tmp_path):
    train.train(tmp_path / "run", steps=2 * ROLLOUT, **TINY)
    *_, last = wrecks_of(
        lambda folder: train.train(folder, resume=True, steps=2 * ROLLOUT), tmp_path / "run"
    )
    train.train(last, resume=True)
    assert json.loads((last / "results.json").read_text())["steps"] == 4 * ROLLOUT


@pytest.mark.parametrize("writes", [1, 2, 3, 4])
def test_a_full_disk_stops_a_run_until_there_is_room(tmp_path, monkeypatch, writes):
    with monkeypatch.context() as patch:
        fill_the_disk(patch, after=writes)
        with pytest.raises(InputError, match=r"cannot write .*safetensors: No space left"):
            train.train(tmp_path, steps=2 * ROLLOUT, snapshots=1, **TINY)
    assert not any(map(is_partial, tmp_path.rglob("*")))
    train.train(tmp_path, resume=True)
    assert list(RunFolder(tmp_path).snapshots()) == [0, 2 * ROLLOUT]


@pytest.mark.filterwarnings("error::pytest.PytestUnhandledThreadExceptionWarning")
def test_a_full_disk_under_the_curves_is_one_message(tmp_path, monkeypatch):
    with monkeypatch.context() as patch:

        def fill(status):
            if status.fraction > 0.5:
                patch.setattr(RecordWriter, "write", fail)

        with pytest.raises(InputError, match=r"cannot write .*tfevents.*No space left"):
            train.train(tmp_path, steps=4 * ROLLOUT, progress=fill, **TINY)
    assert train.train(tmp_path, resume=True).steps == 4 * ROLLOUT


def test_training_keeps_nothing_from_one_update_to_the_next(tmp_path, monkeypatch):
    """Python's own blocks count every array and tensor, and far more exactly than pages do."""
    monkeypatch.setattr(roster, "LATEST_GAMES", 4)  # so that it is soon full
    updates, blocks = 100, {}

    def count(status):
        if status.fraction in (0.5, 1):
            sys._clear_type_cache()
            gc.collect()
            blocks[status.fraction] = sys.getallocatedblocks()

    pool = {"pool_size": 2, "updates_per_pool_entry": 2, "checkpoint_seconds": 60}
    train.train(tmp_path, steps=2 * updates * ROLLOUT, progress=count, **TINY | pool)
    assert blocks[1] - blocks[0.5] < updates


def tournament(folder):
    field = {"idle": Trier(0), "keen": Trier(3)}
    return train.tournament(field, 32, "wager", replays=1, out=folder, resume=True, workers=1)


@pytest.fixture
def no_page(monkeypatch):
    """Its charts are slow to draw, and it is written as the other files are."""
    monkeypatch.setitem(sys.modules, "coven_rl.train.reports.page", sys.modules[__name__])
    monkeypatch.setitem(globals(), "page_of", lambda report: report.title)


def test_a_study_killed_at_any_write_ends_as_an_unbroken_one(tmp_path, no_page):
    whole = tmp_path / "whole"
    for wreck in wrecks_of(tournament, whole):
        assert but_for_times(tournament(wreck)) == but_for_times(tournament(whole))
        assert {file for file in files_in(wreck) if not is_partial(file)} == files_in(whole)
        assert (wreck / "games.csv").read_bytes() == (whole / "games.csv").read_bytes()


def test_a_full_disk_stops_a_study_at_any_write_until_there_is_room(tmp_path, monkeypatch, no_page):
    writes = len(wrecks_of(tournament, tmp_path / "whole"))
    expected = but_for_times(tournament(tmp_path / "whole"))
    for room in range(writes):
        with monkeypatch.context() as patch:
            fill_the_disk(patch, after=room)
            with pytest.raises(InputError, match=r"cannot write .*: No space left"):
                tournament(tmp_path / str(room))
        assert but_for_times(tournament(tmp_path / str(room))) == expected


def test_two_writers_with_one_process_id_do_not_share_a_partial_file(tmp_path, monkeypatch):
    both_are_writing = threading.Barrier(2, timeout=PATIENCE_SECONDS)
    monkeypatch.setattr(os, "fsync", lambda _: both_are_writing.wait())
    other = threading.Thread(target=write_atomically, args=[tmp_path / "file", b"longer"])
    other.start()
    write_atomically(tmp_path / "file", b"ab")
    other.join()
    assert (tmp_path / "file").read_bytes() in (b"longer", b"ab")


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs a device that is always full")
def test_output_to_a_full_disk_is_one_message(coven, monkeypatch):
    monkeypatch.setattr(sys, "stdout", Path("/dev/full").open("w"))  # noqa: SIM115
    status, _, errors = coven("check", "congregation", "--json")
    assert (status, errors) == (2, "Error: cannot write the output: No space left on device.\n")


STUCK_STUDY = """
from known_game import Tally, Wager
from coven_rl import train
train.tournament([Tally({tally!r}, pause=3600), "random"], 2, Wager(), workers=2)
"""


@pytest.mark.skipif(os.name == "nt", reason="needs process groups")
def test_a_busy_worker_does_not_outlive_its_study(tmp_path):
    tally = tmp_path / "tally"
    tally.touch()
    paths = os.pathsep.join([*sys.path, str(Path(__file__).parent.parent)])
    study = subprocess.Popen(
        [sys.executable, "-c", STUCK_STUDY.format(tally=str(tally))],
        env=os.environ | {"PYTHONPATH": paths, "TMPDIR": str(tmp_path)},
        stderr=subprocess.PIPE,
        start_new_session=True,
    )
    while study.poll() is None and not decisions_in(tally):
        time.sleep(0.05)
    study.kill()
    try:
        study.communicate(timeout=PATIENCE_SECONDS / 4)  # its workers hold the pipe until they end
    except subprocess.TimeoutExpired:
        os.killpg(study.pid, signal.SIGKILL)
        raise
    assert set(decisions_in(tally)) - {str(study.pid)}
