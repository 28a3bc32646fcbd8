import gc
import os
import sys
import warnings

import loky
import pytest
from ray_cluster import QUIET

MOST_WORKERS = 8  # each takes over a gigabyte
OBJECTS_BETWEEN_SWEEPS = 50_000  # Python's own 700 slows importing and compiling

os.environ.update(QUIET)  # Ray reads these once, when it is first imported
os.environ.setdefault("OMP_NUM_THREADS", "1")  # before NumPy and torch: there is a worker a core
gc.set_threshold(OBJECTS_BETWEEN_SWEEPS)


def is_whole_run(config):
    """Tests that are picked by path or by name run in one process, slow or not."""
    return config.args_source is not config.ArgsSource.ARGS and not config.option.keyword


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    return min(loky.cpu_count(), MOST_WORKERS) if is_whole_run(config) else 0


def pytest_configure(config):
    if is_whole_run(config) and not config.option.markexpr:
        config.option.markexpr = "not slow"


def pytest_collection_finish():
    gc.freeze()  # so that no sweep goes through all that has been imported


@pytest.fixture
def coven(capsys, monkeypatch, tmp_path):
    """Runs the command in a scratch folder, and gives its exit status, output and errors."""
    from coven_rl.train import cli

    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(warnings, "formatwarning", warnings.formatwarning)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["coven", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return ending.value.code, *capsys.readouterr()

    return run


@pytest.fixture
def training_here(monkeypatch):
    """A study with one worker trains in this process, since a new one takes seconds to start."""
    monkeypatch.setattr("coven_rl.train.studies.training.Training.needs_own_process", False)
