"""A short run of each command, in every game."""

import functools
import json

import pytest
from every_game import (
    ONE_OF_EACH,
    TEAM_GAMES,
    among,
    in_compiled_games,
    in_every_game,
    variants_of,
    with_teams,
)
from PIL import Image
from random_play import advance

from coven_rl import agents
from coven_rl.agents.shipped import levels
from coven_rl.train.studies.balance.values import kinds_of

in_team_games = among(game for game in ONE_OF_EACH if game.name in TEAM_GAMES)
TINY = {"n_envs": 8, "n_steps": 8, "batch_size": 32, "width": 16, "row_width": 8, "threads": 1}
TINY_RUN = ["--steps", 200, *(f"--set={name}={value}" for name, value in TINY.items())]
LENGTHS = {"coven": "turns"} | dict.fromkeys(TEAM_GAMES, "round_limit")


def brief(game):
    """House rules for a game of two rounds, where only its being played matters."""
    return {LENGTHS.get(game.name, "rounds"): 2}


@pytest.fixture
def run(coven, game, tmp_path):
    """Gives the document of a command that succeeds."""

    def run(*arguments, **options):
        status, out, errors = coven(*arguments, *game.flags(tmp_path, **options), "--json")
        assert status == 0, errors
        return json.loads(out)

    return run


@in_compiled_games
def test_a_match_finds_each_script_better_than_random(game, run):
    players = game.load().players
    for script in ("greedy", "tactician"):
        result = run("match", script, "random", "--games", 4 * players)
        assert result["score"] > 1.5 / players
        assert [seat["games"] for seat in result["by_seat"].values()] == [4] * players


@with_teams
def test_a_match_takes_each_option_and_gives_an_agent_each_team_in_turn(game, run):
    result = run("match", *["random"] * min(game.sides, 2), "--games", game.sides)
    assert [side["games"] for side in result["by_seat"].values()] == [1] * game.sides
    if title := game.options.get("mode") or game.options.get("scenario"):
        assert result["truncated_by_mission"] == {title: result["truncated"]}


@in_team_games
def test_a_tournament_of_teams_finds_the_tactician_better_and_its_replays_play(
    game, run, coven, tmp_path
):
    arguments = "--games", 4, "--replays", 1, "--workers", 1, "--out", "study"
    winnable = {} if game.sides > 1 else {"scenario": "Trap", "difficulty": "Easy"}
    options = winnable | {"rules": {"round_limit": 60}}
    report = run("tournament", "random", "tactician", *arguments, **options)
    best, worst = report["ratings" if game.sides > 1 else "scores"]
    assert (best["agent"], worst["agent"], report["forfeits"]) == ("tactician", "random", [])
    status, out, _ = coven("replay", min(tmp_path.glob("study/replays/*/*.json")))
    assert status == 0
    assert all(word in out for word in (game.name, "(random) and Player 1 (random)", "Outcome: "))


@in_team_games
@pytest.mark.parametrize("arguments", [("check", "x"), ("odds", "--weapon=x", "--target=y")])
def test_a_command_about_lists_is_refused(game, coven, arguments):
    status, _, errors = coven(*arguments, "--game", game.name)
    assert (status, errors) == (2, f"Error: {game.name} has no lists or odds.\n")


@in_compiled_games
def test_a_tournament_rates_the_scripts_and_its_replays_play(game, run, coven, tmp_path):
    arguments = "--games", 6, "--replays", 1, "--workers", 1, "--out", "study"
    report = run("tournament", "random", "greedy", "tactician", *arguments)
    assert (report["ratings"][-1]["agent"], report["forfeits"]) == ("random", [])
    assert len(report["by_seat"]) == 3 * game.load().players
    status, out, _ = coven("replay", min(tmp_path.glob("study/replays/*/*.json")))
    assert status == 0
    assert all(word in out for word in (game.name, "(random)", "(greedy)", "Outcome: "))


@in_every_game
def test_a_replay_is_filmed(game, coven):
    advance(game.started(setup="auto"), 5).replay().save("game.json")
    assert coven("replay", "game.json", "--gif", "game.gif")[0] == 0
    with Image.open("game.gif") as gif:
        assert gif.n_frames == 7


@in_compiled_games
def test_every_choice_can_be_forced_from_every_seat(game):
    played = game.load(setup="auto")
    levers = played.levers()
    conditions = {each for choice in levers.choices() for each in (*choice.taken, *choice.instead)}
    assert conditions
    for number, condition in enumerate(sorted(conditions)):
        state = levers.forced(number % played.players, condition).game.new_state(0)
        state.play_out(number)
        assert state.done


@in_compiled_games
def test_balance_values_choices_and_lists_before_and_after_a_change(game, run):
    played = game.load()
    levers, kind = played.levers(), kinds_of(played)[0]
    lines = [levers.random_list(0)]
    lines.append(levers.varied_list(levers.random_list(1), 0))
    assert all(levers.line_of(line) == line and levers.parts_of(line) for line in lines)
    change = "move=5" if game.name.startswith("coven") else "rounds=1"
    arguments = "--value", kind, "--change", change, *(f"--list={line}" for line in lines)
    report = run("balance", "greedy", "--games", 2, "--workers", 1, *arguments, rules=brief(game))
    assert {row["kind"] for row in report["values"]} == {kind}
    assert {row["kind"] for row in report["changes"]} == {"The game", "Matchups", kind}
    assert sum(row["score"] for row in report["matchups"]) == pytest.approx(1)
    assert report["forfeits"] == []


@in_every_game
def test_the_searches_choose_and_explain(game):
    env = advance(game.started(setup="auto"), 30, actions=game.actions)
    layout = env.game.layout
    network = agents.CandidateNetwork(layout.space("structured"), layout.actions, 16, 8)
    guided = agents.GuidedSearch(agents.from_network(network, env.game, shaping=1), 16)
    for agent in (agents.load("mcts", env.game, simulations=16), guided):
        agent.reset(seed=0)
        why = agent.explain(env.position())
        assert why.action in env.position().legal_actions()
        assert all(each.value is None or abs(each.value) <= 1 for each in why.alternatives)


@pytest.mark.filterwarnings("error")
@in_every_game
def test_each_level_plays_at_every_player_count(game):
    for name in levels(game.name):
        for variant in variants_of(game.name):
            env = variant.started(rules=None)
            env.step(agents.load(name, env.game).act(env))


@in_every_game
def test_a_run_trains_resumes_and_is_exploited(game, run):
    sides, run = game.sides, functools.partial(run, rules=brief(game))
    result = run("train", "--out", "run", *TINY_RUN, f"--set=evaluation_games={sides}")
    scores = result["scores" if sides > 1 else "baselines"]
    assert list(scores) == ["random", "greedy", "tactician"]
    assert len(scores["random"]["by_seat"]) == sides
    resumed = run("train", "--out", "run", "--resume", "--steps", 80, "--set=evaluation_games=0")
    assert resumed["steps"] == 280
    if sides > 1:
        assert run("exploit", "run", *TINY_RUN, "--games", sides)["games"] == sides


@pytest.mark.slow
@in_every_game
def test_a_policy_is_exported(game, run):
    run("train", "--out", "run", *TINY_RUN, "--set=evaluation_games=0")
    result = run("export", "run", "--out", "policy.onnx", "--games", 1)
    assert result["env"] == f"{game.name}-v0"
    assert result["same_actions"] > 0.9 * result["positions"]


@in_every_game
def test_games_are_collected(game, run):
    result = run("collect", "greedy", "--games", 1, "--out", "data")
    assert (result["episodes"], result["steps"] > 20) == (game.load().players, True)


@in_every_game
def test_the_bench_times_this_game(game, run):
    at_once = "--seconds", 0, "--rounds", 1, "--size", 1, "--training", 0, "--no-peers"
    (result,) = run("bench", *at_once, "--threads", 1)["games"].values()
    assert (result["env"], result["players"]) == (f"{game.name}-v0", game.load().players)
    assert min(result["steps_per_second"][name] for name in ("AEC", "batch", "playouts")) > 0


@in_every_game
def test_an_option_that_it_lacks_is_named(game, coven):
    flag = "--points=500" if game.name.startswith("coven") else "--missions=corpses"
    status, _, errors = coven("match", "random", "random", "--game", game.name, flag)
    assert status == 2
    assert f"{game.name} takes no {flag[2:].partition('=')[0]}" in errors
