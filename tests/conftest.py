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


@pytest.hookimpl(optionalhook=True)
def pytest_xdist_auto_num_workers(config):
    """Tests that are picked by path or by name run in this process, unless `-n` is given."""
    if config.args_source is config.ArgsSource.ARGS or config.option.keyword:
        return 0
    return min(loky.cpu_count(), MOST_WORKERS)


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
