"""Compiled code is built once and shared, and a cache that fails costs only time."""

import ast
import errno
import importlib.util
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import platformdirs
import pytest

from coven_rl.envs.core import cache

ROOT = Path(__file__).parents[3]
COMPILERS = {"kernel", "inlined", "allocating", "entry"}
KERNELS = """
from coven_rl.envs.core.jit import entry, kernel

@kernel
def bonus():
    return {bonus}

def adder(step):
    def add(number):
        return number + step + bonus()
    return entry(add)
"""
TOGETHER = """
from kernels import adder
add = adder(1)
print("ready", flush=True)
input()
print(add(1), len(add.stats.cache_misses))
"""

pytestmark = pytest.mark.skipif(cache.NUMBA.DISABLE_JIT, reason="nothing is compiled")


@pytest.fixture
def home(tmp_path, monkeypatch):
    """The cache's. Games that were loaded earlier keep the usual one."""
    monkeypatch.setenv("COVEN_RL_CACHE", str(tmp_path / "cache"))
    cache.say_once.cache_clear()
    yield tmp_path / "cache"
    cache.cache_folder.cache_clear()


@pytest.fixture
def start(home, tmp_path, monkeypatch):
    """Calls an entry point as a new process would. Gives its answer, and whether it compiled."""
    monkeypatch.setattr(cache, "ENVS", tmp_path)  # the games' text is slow to read
    monkeypatch.setattr(sys, "dont_write_bytecode", True)

    def call(number=1, step=1, bonus=10):
        (tmp_path / "kernels.py").write_text(KERNELS.format(bonus=bonus))
        cache.cache_folder.cache_clear()
        spec = importlib.util.spec_from_file_location("kernels", tmp_path / "kernels.py")
        monkeypatch.setitem(sys.modules, "kernels", module := importlib.util.module_from_spec(spec))
        spec.loader.exec_module(module)
        add = module.adder(step)
        return add(number), bool(add.stats.cache_misses)

    return call


def test_a_second_start_loads_in_silence(start, capsys):
    assert start() == (12, True)
    assert "compiling" in capsys.readouterr().err
    cache.say_once.cache_clear()
    assert start() == (12, False)
    assert capsys.readouterr().err == ""


@pytest.mark.parametrize(
    ("change", "answer"), [({"bonus": 20}, 22), ({"step": 2}, 13), ({"number": 0.5}, 11.5)]
)
def test_another_callee_closure_or_type_has_its_own_code(start, change, answer):
    start()
    assert start(**change) == (answer, True)
    assert (start(), start(**change)) == ((12, False), (answer, False))


def test_specialised_code_is_that_of_its_own_arguments(home):
    add = cache.cached(lambda records, step: records[1].value + step, {})
    for kind in ([("value", "i8")], [("before", "i8"), ("value", "f8")]):
        records = np.zeros(2, kind)
        records["value"][1] = 7
        for step in (1, 0.5):
            assert cache.specialised(add, records, step)(records, step) == 7 + step


@pytest.mark.parametrize(
    "spoilt",
    [
        lambda data: b"",
        lambda data: data[: len(data) // 2],
        lambda data: data[:500] + bytes(500) + data[1000:],
    ],
    ids=["empty", "cut short", "a hole in the machine code"],
)
def test_a_damaged_file_is_never_run_and_is_replaced(start, home, spoilt):
    start()
    (file,) = home.rglob("*.code")
    file.write_bytes(spoilt(file.read_bytes()))
    assert (start(), start()) == ((12, True), (12, False))


def sources_for_kernels(file):
    """The files that a file's kernels take names from, annotations apart."""
    nodes = list(ast.walk(ast.parse(file.read_bytes())))
    used = {
        name.id
        for node in nodes
        if COMPILERS & set(map(ast.unparse, getattr(node, "decorator_list", ())))
        for line in node.body
        for name in ast.walk(line)
        if isinstance(name, ast.Name)
    }
    for node in nodes:
        is_ours = isinstance(node, ast.ImportFrom) and node.module.startswith("coven_rl.")
        for alias in node.names if is_ours else ():
            if (alias.asname or alias.name) in used:
                path = ROOT.joinpath(*node.module.split(".")[1:])
                yield (path / alias.name if path.is_dir() else path).with_suffix(".py")


def test_an_edit_to_anything_that_kernels_use_compiles_again():
    files = [*ROOT.glob("envs/**/*.py"), *ROOT.glob("agents/**/*.py")]
    texts = {source: source.read_bytes() for file in files for source in sources_for_kernels(file)}
    assert ROOT / "envs" / "crucible" / "sheet.py" in texts
    missed = [
        file for file, text in texts.items() if not any(map(text.count, cache.COMPILED_MARKS))
    ]
    assert missed == []


def fill_the_disk(monkeypatch, home):
    def no_room(_):
        raise OSError(errno.ENOSPC, os.strerror(errno.ENOSPC))

    monkeypatch.setattr(os, "fsync", no_room)


def block_the_folder(monkeypatch, home):
    home.touch()


def lose_the_home(monkeypatch, home):
    def homeless(_):
        raise RuntimeError("could not determine the home directory")

    monkeypatch.delenv("COVEN_RL_CACHE")
    monkeypatch.setattr(platformdirs, "user_cache_dir", homeless)


@pytest.mark.parametrize("spoil", [fill_the_disk, block_the_folder, lose_the_home])
def test_a_cache_that_cannot_be_written_earns_one_notice(
    start, home, tmp_path, monkeypatch, capsys, spoil
):
    spoil(monkeypatch, home)
    assert (start(), start()) == ((12, True), (12, True))
    assert capsys.readouterr().err.count("COVEN_RL_CACHE") == 1
    assert not any(file.stat().st_size for file in home.rglob("*") if file.is_file())
    assert {path.name for path in tmp_path.iterdir()} <= {"kernels.py", "cache"}


def test_a_cache_that_cannot_be_locked_is_still_read(start, home):
    start()
    for lock in home.rglob("*.lock"):
        lock.unlink()
    (code,) = home.rglob("*.code")
    code.with_name(f"{code.name.rpartition('-')[0]}.lock").mkdir()
    assert start() == (12, False)


def test_of_two_processes_that_start_together_one_compiles(home, tmp_path):
    (tmp_path / "kernels.py").write_text(KERNELS.format(bonus=10))
    options = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "cwd": tmp_path}
    processes = [subprocess.Popen([sys.executable, "-c", TOGETHER], **options) for _ in range(2)]
    assert [process.stdout.readline() for process in processes] == ["ready\n"] * 2
    for process in processes:
        print(file=process.stdin, flush=True)
    assert sorted(process.communicate()[0] for process in processes) == ["12 0\n", "12 1\n"]
