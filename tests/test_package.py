"""The package as users install and import it, and the manual as they follow it."""

import os
import re
import shutil
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

from coven_rl import envs

ROOT = Path(__file__).parent.parent
FOLDERS = ("envs", "agents", "train")
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def python(*arguments, **options):
    result = subprocess.run([sys.executable, *arguments], capture_output=True, text=True, **options)
    assert result.returncode == 0, result.stderr
    return result.stdout


def test_scripts_and_environments_need_no_torch():
    program = """
import sys
from coven_rl import agents, envs
env = envs.make("coven")
env.reset(seed=0)
env.step(agents.load("random").act(env))
print("torch" in sys.modules)
"""
    assert python("-c", program).strip() == "False"


def test_a_wheel_has_every_file_and_runs_beside_a_users_own_train_and_envs(tmp_path):
    source, site, work = (tmp_path / name for name in ("source", "site", "work"))
    for folder in FOLDERS:
        shutil.copytree(
            ROOT / folder, source / folder, ignore=shutil.ignore_patterns("__pycache__")
        )
    files = {path.relative_to(source).as_posix() for path in source.rglob("*") if path.is_file()}
    for name in ("pyproject.toml", "README.md"):
        shutil.copy(ROOT / name, source)
    python("-m", "build", "--wheel", "--no-isolation", cwd=source)
    with zipfile.ZipFile(next((source / "dist").glob("*.whl"))) as wheel:
        assert {f"coven_rl/{name}" for name in files} <= set(wheel.namelist())
        wheel.extractall(site)

    (work / "envs").mkdir(parents=True)
    (work / "train.py").write_text("raise SystemExit('the user has a train.py')")
    options = {"cwd": work, "env": os.environ | {"PYTHONPATH": str(site)}}
    assert str(site) in python("-c", "import coven_rl.envs as e; print(e.__file__)", **options)
    assert "demon sword" in python("-m", "coven_rl.train", "check", "congregation", **options)
    installed = set(site.rglob("*"))
    match = "match", "greedy", "random", "--games", "2", "--json"
    assert '"wins"' in python("-m", "coven_rl.train", *match, **options)
    written = set(site.rglob("*")) - installed  # so an install may be read-only
    assert {path for path in written if "__pycache__" not in path.parts} == set()


@pytest.mark.parametrize(
    "page",
    [page for page in PAGES if "```python" in page.read_text("utf-8")],
    ids=lambda page: page.name,
)
def test_the_manuals_examples_run(page, tmp_path, monkeypatch, capsys):
    """A page's files are saved under the names in their first lines; its Python is one program."""
    monkeypatch.chdir(tmp_path)
    text, program = page.read_text("utf-8"), {"__name__": "manual"}
    for content, name in re.findall(r"```toml\n(# (\S+\.toml)\n.*?)```", text, re.DOTALL):
        Path(name).write_text(content, "utf-8")
    for example in re.findall(r"```python\n(.*?)```", text, re.DOTALL):
        exec(example.replace("1_000_000", "1"), program)
    assert capsys.readouterr().out


def test_the_manual_names_every_feature():
    layout, page = (
        envs.load_game("coven").layout,
        (ROOT / "docs" / "observation.md").read_text("utf-8"),
    )
    features = [
        *layout.facts,
        *layout.cells.features,
        *layout.models.features,
        *layout.options.features,
    ]
    names = {part for feature in features for part in feature.split(".") if not part.isdigit()}
    assert {name for name in names if f"`{name}`" not in page} == set()
