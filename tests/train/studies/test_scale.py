"""However a study is divided, stopped or killed, each game counts once and the results agree."""

import json
import os
import signal
import socket
import subprocess
import sys
import tempfile
import time

import loky
import pytest
from known_game import Tally, Trier, Wager, but_for_times, decisions_in
from random_play import TESTS

from coven_rl import envs, train

GAMES = 160  # ten heats, in each of whose games the tally decides once
HEAT = 16


def tallied(tmp_path, games=GAMES, tally=None, **options):
    field = {"tally": Tally(tmp_path / "tally", **tally or {}), "random": "random"}
    return train.tournament(field, games, "wager", **options)


@pytest.fixture(scope="module")
def expected(tmp_path_factory):
    return but_for_times(tallied(tmp_path_factory.mktemp("expected"), workers=1))


def test_coven_gives_the_same_results_on_one_worker_and_on_three():
    field = ["random", "tactician", "novice,strength=0.5"]
    one, three = (train.tournament(field, 140, workers=workers) for workers in (1, 3))
    assert but_for_times(one) == but_for_times(three)
    assert list(one.games()) == list(three.games())


def test_a_thread_stands_in_for_a_worker_only_if_the_agents_are_quick(monkeypatch):
    asked = []

    def refuse(count, **_):
        asked.append(count)
        raise KeyboardInterrupt

    monkeypatch.setattr(loky, "ProcessPoolExecutor", refuse)
    assert train.tournament(["random", "random"], 2, Wager(), workers=2)
    for field in (["random", "random"], [Trier(1), Trier(0)]):
        with pytest.raises(KeyboardInterrupt):
            train.tournament(field, 1000, Wager(), workers=3)
    assert asked == [2, 3]


def test_an_interrupted_study_neither_loses_nor_repeats_a_game(tmp_path, expected):
    def interrupt(status):
        if status.fraction >= 0.4:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        tallied(tmp_path, out=tmp_path / "out", workers=1, progress=interrupt)
    assert len(decisions_in(tmp_path / "tally")) == 4 * HEAT
    with pytest.raises(envs.InputError, match="--resume"):
        tallied(tmp_path, out=tmp_path / "out")
    assert but_for_times(tallied(tmp_path, out=tmp_path / "out", resume=True)) == expected
    assert len(decisions_in(tmp_path / "tally")) == GAMES


def test_more_games_add_to_those_already_played(tmp_path, expected):
    tallied(tmp_path, GAMES // 2, out=tmp_path / "out", workers=1)
    assert (
        but_for_times(tallied(tmp_path, out=tmp_path / "out", resume=True, workers=1)) == expected
    )
    assert len(decisions_in(tmp_path / "tally")) == GAMES


def test_a_study_never_shrinks(tmp_path):
    tallied(tmp_path, out=tmp_path / "out", shard="1/2", workers=1)
    with pytest.raises(envs.InputError, match="160 games"):
        tallied(tmp_path, 8, out=tmp_path / "out", shard="2/2")


def test_only_what_is_torn_or_damaged_in_a_journal_is_played_again(tmp_path, expected):
    tallied(tmp_path, out=tmp_path / "out", workers=1)
    (journal,) = tmp_path.glob("out/journal/*.jsonl")
    journal.write_text(journal.read_text().replace('"points":0.0', '"points":1.0', 1)[:-30])
    with pytest.warns(UserWarning, match="line 1 of .* is damaged"):
        report = tallied(tmp_path, out=tmp_path / "out", resume=True, workers=1)
    assert but_for_times(report) == expected
    assert len(decisions_in(tmp_path / "tally")) == GAMES + 2 * HEAT


def test_another_study_is_never_mixed_in(tmp_path):
    rules, out = tmp_path / "rules.toml", tmp_path / "out"
    asked = {"agents": {"a": "novice", "b": "random"}, "games": 2, "rules": rules, "workers": 1}
    rules.write_text("move = 6")
    train.tournament(**asked, out=out)
    others = {"seed": 1, "missions": "corpses", "agents": {"a": "veteran", "b": "random"}}
    for name, value in others.items():
        with pytest.raises(envs.InputError, match=f"differs in (the agent a|{name})"):
            train.tournament(**asked | {name: value}, out=out, resume=True)
    with pytest.raises(envs.InputError, match="is not a study"):
        train.tournament(**asked, out=tmp_path)
    rules.write_text("move = 5")
    with pytest.raises(envs.InputError, match="rules have changed"):
        train.merge(out)


def test_two_processes_do_not_work_on_one_study(tmp_path):
    def intrude(status):
        tallied(tmp_path, out=tmp_path / "out", resume=True)

    with pytest.raises(envs.InputError, match="another process"):
        tallied(tmp_path, out=tmp_path / "out", workers=1, progress=intrude)


@pytest.mark.parametrize("folders", [["one"] * 3, ["a", "b", "c"]])
def test_shards_merge_into_the_whole(tmp_path, expected, folders):
    folders = [tmp_path / name for name in folders]
    for number in (3, 1):
        assert tallied(tmp_path, out=folders[number - 1], shard=f"{number}/3", workers=1) is None
    with pytest.raises(envs.InputError, match=f"lacks {3 * HEAT} games"):
        train.merge(folders[0], folders[2], out=tmp_path / "merged")
    tallied(tmp_path, out=folders[1], shard="2/3", workers=1)
    assert but_for_times(train.merge(*folders, *folders, out=tmp_path / "merged")) == expected
    assert len(decisions_in(tmp_path / "tally")) == GAMES


def test_shards_of_different_studies_are_refused(tmp_path):
    for seed in (0, 1):
        tallied(tmp_path, out=tmp_path / str(seed), shard=f"{seed + 1}/2", seed=seed, workers=1)
    with pytest.raises(envs.InputError, match="differs in seed"):
        train.merge(tmp_path / "0", tmp_path / "1")


def test_a_sequential_stop_falls_in_the_same_place_with_any_workers():
    one, two = (
        train.tournament([Trier(1), Trier(0)], 4000, Wager(), sequential=True, workers=workers)
        for workers in (1, 2)
    )
    assert but_for_times(one) == but_for_times(two)


def test_a_killed_worker_is_replaced(tmp_path, expected):
    assert but_for_times(tallied(tmp_path, tally={"dies_at": 50}, workers=2)) == expected
    assert len(set(decisions_in(tmp_path / "tally"))) > 1


def test_an_agent_that_always_kills_its_worker_ends_the_study(tmp_path):
    with pytest.raises(envs.InputError, match="a worker died"):
        tallied(tmp_path, HEAT, tally={"every_time": True}, workers=2)


def wait_until(condition):
    deadline = time.monotonic() + 120
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.skipif(os.name == "nt", reason="needs POSIX signals")
@pytest.mark.parametrize("stop", ["SIGTERM", "SIGKILL"])
def test_the_command_goes_on_after_a_signal(tmp_path, coven, stop):
    arguments = ["tournament", "greedy", "random", "--games=768", "--out=out"]
    command = [sys.executable, "-m", "coven_rl.train", *arguments, "--workers=2"]
    with subprocess.Popen(
        command, stderr=subprocess.PIPE, text=True, start_new_session=True
    ) as run:
        journal = tmp_path / "out" / "journal" / "1-of-1.jsonl"
        wait_until(lambda: journal.exists() and journal.stat().st_size)
        (os.kill if stop == "SIGTERM" else os.killpg)(run.pid, getattr(signal, stop))
        errors = run.communicate()[1]
    assert stop == "SIGKILL" or (run.returncode == 130 and "--resume" in errors)
    assert len(journal.read_text().splitlines()) < 6
    report = json.loads(coven(*arguments, "--workers=1", "--resume", "--json")[1])
    assert report["payoffs"][0]["games"] == 768
    keys = [json.loads(line)[0] for line in journal.read_text().splitlines()]
    assert len(keys) == len(set(keys)) == 6


def test_an_address_where_nothing_listens_is_refused_at_once(tmp_path):
    with socket.socket() as ours:
        ours.bind(("127.0.0.1", 0))
        with pytest.raises(envs.InputError, match="no Ray cluster"):
            tallied(tmp_path, ray=f"127.0.0.1:{ours.getsockname()[1]}")


@pytest.fixture(scope="module")
def cluster():
    """Its folder is short, because Ray puts sockets in it."""
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as patch:
        patch.setenv("RAY_TMPDIR", folder)
        patch.setenv("PYTHONPATH", str(TESTS), prepend=os.pathsep)
        command, pipe = [sys.executable, TESTS / "ray_cluster.py"], subprocess.PIPE
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as process:
            process.address = process.stdout.readline().strip()
            assert process.address.startswith("127.0.0.1:")
            yield process


@pytest.mark.slow
@pytest.mark.skipif(os.name == "nt", reason="Ray's test clusters need POSIX")
class TestOnRay:
    def test_coven_gives_the_same_results(self, cluster):
        field = ["greedy", "novice"]
        there = train.tournament(field, 140, ray=cluster.address)
        assert but_for_times(there) == but_for_times(train.tournament(field, 140, workers=1))

    def test_a_balance_study_and_an_experiment_run_there(self, cluster):
        asked = Trier(), 64, "wager"
        there = train.balance(*asked, ray=cluster.address)
        assert there.as_json() == train.balance(*asked, workers=1).as_json()
        settings = {"game": "wager", "steps": 256, "n_envs": 8, "n_steps": 4}
        design = {"seeds": 2, "games": 20, "snapshots": 2, "settings": settings}
        there = train.experiment(design, ray=cluster.address)
        assert there["curves"] == train.experiment(design, workers=2)["curves"]

    def test_a_worker_killed_mid_run_costs_nothing(self, cluster, tmp_path, expected):
        tally = {"dies_at": 50, "pause": 0.02}
        assert but_for_times(tallied(tmp_path, tally=tally, ray=cluster.address)) == expected
        assert len(decisions_in(tmp_path / "tally")) > GAMES
        assert len(set(decisions_in(tmp_path / "tally"))) >= 2

    def test_nor_does_the_loss_of_a_whole_node(self, cluster, tmp_path, expected):
        removed = []

        def remove_a_node(status):
            if status.fraction >= 0.3 and not removed:
                print("remove", file=cluster.stdin, flush=True)
                removed.append(cluster.stdout.readline())

        options = {"tally": {"pause": 0.02}, "ray": cluster.address, "progress": remove_a_node}
        assert but_for_times(tallied(tmp_path, **options)) == expected
        assert removed == ["removed\n"]
