import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from coven_rl.train.cli.common import numbered_folder

LINE = "demagogue: brutal weapon + demon sword; acolyte: archaic pistol + open hand; gunner; gunner; heretic"  # noqa: E501
CHATTY_AGENT = """
from coven_rl.agents import Agent

class Chatty(Agent):
    def choose(self, position):
        print("thinking")
        return position.legal_actions()[0]
"""


def test_check_prints_the_canonical_line(coven):
    typed = "HERETIC ;gunner;Gunner; acolyte:open hand+Archaic  Pistol; Demagogue: demon sword + brutal weapon;"  # noqa: E501
    assert json.loads(coven("check", typed, "--json")[1])["list"] == LINE
    assert coven("check", "Congregation")[1].splitlines()[0] == LINE


def test_odds_are_exact(coven):
    arguments = "odds", "--attacker", "acolyte", "--weapon", "Brutal Weapon", "--target", "acolyte"
    odds = json.loads(coven(*arguments, "--json")[1])
    assert (odds["mean"], odds["slain"], odds["exact"]["slain"]) == (3, 21 / 32, "21/32")
    assert odds["distribution"] == [ways / 64 for ways in (1, 6, 15, 20, 15, 6, 1)]
    assert "Target slain:  65.62%" in coven(*arguments)[1]


def test_odds_follow_house_rules(coven, tmp_path):
    (tmp_path / "house.toml").write_text("[orders.smite]\nsmite_dice = 6")
    arguments = "odds", "--weapon", "smite", "--target", "gunner", "--rules", "house.toml", "--json"
    assert json.loads(coven(*arguments)[1])["mean"] == 3


def test_json_is_alone_on_standard_output_even_with_a_chatty_agent(coven, tmp_path):
    (tmp_path / "chatty_bot.py").write_text(CHATTY_AGENT)
    status, output, errors = coven("match", "greedy", "chatty_bot:Chatty", "--games", "4", "--json")
    result = json.loads(output)
    assert (status, result["wins"] + result["draws"] + result["losses"]) == (0, 4)
    assert result["low"] <= result["score"] <= result["high"]
    assert "thinking" in errors


def test_a_trained_run_resumes_and_plays_a_match(coven):
    small = "--set", "n_envs=8", "--set", "evaluation games=2", "--missions", "corpses,dark ritual"
    status, output, _ = coven("train", "--minutes", "0.005", *small)
    assert status == 0
    assert all(script in output for script in ("random", "greedy", "tactician"))
    first = int(output.split()[2].replace(",", ""))
    resumed = json.loads(
        coven("train", "--out", "runs/1", "--resume", "--minutes", "0.005", "--json")[1]
    )
    assert resumed["steps"] > first
    assert "As player_1" in coven("match", "runs/1", "tactician", "--games", "2", "--list", LINE)[1]


def test_a_specialist_is_fine_tuned_and_then_exploited(coven):
    small = "--steps", "64", "--set", "n_envs=2", "--set", "evaluation_games=2", "--map", "foundry"
    field = "--opponent-list", "summoners", "--opponent-list", "flagellants"
    sides = "--start-from", "novice", "--opponent", "greedy", "--list", LINE, *field
    scores = json.loads(coven("train", *small, *sides, "--json")[1])["scores"]
    assert {name: list(score["by_list"]) for name, score in scores.items()} == {
        "greedy": ["few Acolytes"]
    }
    exploit = json.loads(coven("exploit", "runs/1", *small, "--games", "6", "--json")[1])
    assert (exploit["games"], exploit["steps"]) == (6, 64)
    assert exploit["score"] == (exploit["wins"] + exploit["draws"] / 2) / 6
    assert "The exploiter scores" in coven("exploit", "greedy", *small)[1]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["check", LINE.replace("heretic", "gunner")], "at most 2 of the Gunner"),
        (["check", "missing.toml"], "cannot read missing.toml"),
        (["check", "[bold]; x"], "unknown unit '[bold]'"),
        (["odds", "--weapon", "blastr", "--attacker", "gunner", "--target", "gunner"], "'Blaster'"),
        (["match", "gredy", "random"], "Did you mean 'greedy'"),
        (["match", "random", "random", "--games", "0"], "games is a whole number"),
        (["match", "random", "random", "--seed", "-1"], "a seed is a whole number"),
        (["match", "random", "random", "--game", "covn"], "Did you mean 'coven'"),
        (["match", "random", "random", "--missions", "ritual"], "Did you mean 'Dark Ritual'"),
        (["match", "champion,strength=9", "random"], "strength is a number from 0 to 1"),
        (["exploit", "champoin"], "Did you mean 'champion'"),
        (["train", "--set", "width"], "NAME=VALUE"),
        (["train", "--out", "nowhere", "--resume"], "no run to resume"),
    ],
)
def test_a_mistake_exits_with_2_and_one_message(coven, arguments, message):
    status, output, errors = coven(*arguments)
    assert (status, output) == (2, "")
    assert message in errors
    assert errors.count("\n") == 1


@pytest.mark.parametrize("encoding", ["ascii", "cp1252"])
def test_consoles_need_not_be_utf_8(encoding, tmp_path):
    def run(*arguments):
        command = [sys.executable, "-m", "coven_rl.train", *arguments]
        environment = os.environ | {"PYTHONIOENCODING": encoding}
        return subprocess.run(command, env=environment, cwd=tmp_path, capture_output=True)

    assert b"31.25%" in run("odds", "--weapon", "smite", "--target", "acolyte").stdout
    mistake = run("check", "魔女; gunner")
    assert (mistake.returncode, b"Traceback" in mistake.stderr) == (2, False)


def test_runs_that_start_together_get_a_folder_each(coven):
    runs = Path("runs")
    with numbered_folder(None, False, runs) as first, numbered_folder(None, False, runs) as second:
        assert (first.name, second.name) == ("1", "2")
    assert not first.exists()


def test_a_broken_link_in_place_of_runs_is_named(coven, tmp_path):
    (tmp_path / "runs").symlink_to(tmp_path / "gone")
    status, _, errors = coven("train", "--steps", "8")
    assert (status, "cannot write runs" in errors) == (2, True)
