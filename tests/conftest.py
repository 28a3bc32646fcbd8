import os
import sys
import warnings

import pytest
from ray_cluster import QUIET

from coven_rl.train import cli

os.environ.update(QUIET)  # Ray reads these once, when it is first imported


@pytest.fixture
def coven(capsys, monkeypatch, tmp_path):
    """Runs the command in a scratch folder, and gives its exit status, output and errors."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "path", list(sys.path))
    monkeypatch.setattr(warnings, "formatwarning", warnings.formatwarning)

    def run(*arguments):
        monkeypatch.setattr(sys, "argv", ["coven", *map(str, arguments)])
        with pytest.raises(SystemExit) as ending:
            cli.main()
        return ending.value.code, *capsys.readouterr()

    return run
