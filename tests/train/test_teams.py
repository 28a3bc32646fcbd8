"""Matches, the league and studies, with teams of several seats and with one team alone."""

import json

import numpy as np
import pytest
from random_play import started
from team_game import CALLS, HIDE, TURNS, Chorus, Singer
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

from coven_rl import agents, envs, train
from coven_rl.agents.search.mcts import HORIZON, played_out
from coven_rl.train.league.cast import cast_for
from coven_rl.train.league.imitation import advice_of
from coven_rl.train.league.run import Run
from coven_rl.train.run_folder import RunFolder
from coven_rl.train.settings import Settings

SMALL = {"n_envs": 64, "n_steps": 8, "batch_size": 128, "width": 16, "row_width": 8, "threads": 1}
SMALL |= {"game": Chorus.name}
with_any_teams = pytest.mark.parametrize("teams", [1, 2, 3])


@pytest.mark.parametrize("teams", [2, 3])
def test_a_match_gives_one_agent_each_whole_team_in_turn(teams):
    result = train.match(Singer(), Singer(0), 60, Chorus.name, teams=teams, team_size=3)
    assert list(result.by_seat) == [f"team_{team}" for team in range(teams)]
    assert all(side.score > 0.95 for side in result.by_seat.values())
    assert (list(result.by_mission), result.truncated) == (["Dawn", "Dusk"], 0)


def test_a_match_gives_the_share_of_each_modes_games_that_a_limit_ended():
    between = train.match(Singer(hides_in="Dusk"), Singer(0), 40, Chorus.name)
    alone = train.match(Singer(hides_in="Dusk"), games=40, game=Chorus.name, teams=1)
    assert between.truncated_by_mission == alone.truncated_by_mission == {"Dawn": 0, "Dusk": 1}
    assert between.by_mission["Dusk"].score == 0.5
    assert (alone.by_mission["Dawn"].score, alone.by_mission["Dusk"].score) == (1, 0)
    assert alone.truncated == alone.losses / 40


def test_the_command_takes_an_opponent_exactly_when_there_are_rivals(coven):
    def match(*arguments):
        return coven("match", "random", *arguments, "--game", Chorus.name, "--games", 20)

    status, out, _ = match("--teams", 1, "--mode", "Dawn")
    assert (status, "against the game" in out, "At the limit" in out) == (0, True, True)
    assert list(json.loads(match("random", "--team-size", 1, "--json")[1])["by_seat"]) == [
        "player_0",
        "player_1",
    ]
    assert "co-operative, so it takes no opponent" in match("random", "--teams", 1)[2]
    assert "name an opponent" in match()[2]
    assert "chorus takes no difficulty" in match("random", "--difficulty", "easy")[2]


@pytest.mark.parametrize(
    ("arguments", "consequence"),
    [
        (("train", "--opponent", "random"), "it takes no opponent"),
        (("exploit", "random"), "there is no opponent to exploit"),
        (("balance",), "it has no sides to balance"),
        (("collect", "random", "mcts"), "it takes no opponent"),
        (("tournament", "random", "mcts", "--sequential"), "it has no sequential stop"),
    ],
)
def test_what_needs_rivals_is_refused_in_coop(coven, arguments, consequence):
    status, _, errors = coven(*arguments, "--game", Chorus.name, "--teams", 1)
    assert (status, errors) == (2, f"Error: chorus is co-operative, so {consequence}.\n")


def test_a_learner_may_hold_its_whole_team_or_one_seat_of_it():
    def seats_met(teammate):
        env = agents.make_vec_env(Chorus.name, 1, seat=3, teammate=teammate, opponent=Singer())
        env.reset()
        seats, done = [], False
        while not done:
            seats.append(env.view.player[0])
            _, rewards, (done,), _ = env.step(env.view.observation["options"][..., 0].argmin(1))
        return seats, rewards[0]

    assert seats_met("learner") == ([2, 3] * TURNS, -1)
    assert seats_met(Singer()) == ([3] * TURNS, -1)


def rollout(tmp_path, **settings):
    """A run that has filled its buffer once, and not yet learnt from it."""
    given = SMALL | {"n_steps": 40, "margin": 0, "gae_lambda": 1} | settings
    cast, chosen = cast_for(Settings(**given), {"singer": Singer()}, is_new=True)
    run = Run(RunFolder(tmp_path), chosen, cast, lambda status: None)
    run.model.train, run._save = run._stopping.set, lambda: None
    run.model.policy.network.value_head[-1].bias.data.fill_(5)  # which no return may include
    run.learn()
    return run.model.rollout_buffer


@with_any_teams
def test_the_learner_decides_in_every_seat_of_its_team_and_a_limit_ends_its_returns(
    tmp_path, teams
):
    league = {} if teams == 1 else {"opponents": "singer", "opponent_share": 1, "past_share": 0}
    buffer = rollout(tmp_path, teams=teams, shaping=0, **league)
    turns = buffer.observations["facts"][..., 0][buffer.ready]
    assert set(turns % (2 * teams)) == set(range(2 * teams))
    assert np.mean(turns % 2) == pytest.approx(0.45, abs=0.1)
    hid = buffer.ready & (buffer.actions[..., 0] == HIDE)
    assert hid.sum() > 100
    assert buffer.returns[hid] == pytest.approx(-1 if teams == 1 else 0, abs=1e-4)


@with_any_teams
def test_one_policy_learns_to_play_a_whole_team(tmp_path, teams):
    train.train(tmp_path, teams=teams, steps=6000, evaluation_games=0, **SMALL)
    opponent = None if teams == 1 else Singer(0)
    assert train.match(tmp_path, opponent, 60, Chorus.name, teams=teams).score > 0.9
    guided = agents.load(tmp_path, Chorus.name, simulations=32, confidence=1)
    assert train.match(guided, opponent, 6, Chorus.name, teams=teams).score > 0.8


def test_a_cooperative_run_logs_its_curve_is_set_beside_the_scripts_and_resumes(coven, tmp_path):
    flags = [f"--set={name}={value}" for name, value in SMALL.items()]
    status, out, _ = coven("train", "--teams", 1, "--steps", 20_000, "--out", "run", *flags)
    assert (status, "this policy" in out) == (0, True)
    results = json.loads((tmp_path / "run" / "results.json").read_text())
    assert results["scores"]["the game"]["low"] > 0.9 > 0.1 > results["baselines"]["random"]["high"]
    events = EventAccumulator(str(tmp_path / "run" / "tensorboard")).Reload()
    won, hid = (
        [e.value for e in events.Scalars(t)] for t in ("score/the game", "rollout/truncated")
    )
    assert won[0] < 0.2 < 0.6 < won[-1]
    assert hid[0] > 0.4 > 0.1 > hid[-1]
    assert coven("train", "--out", "run", "--resume", "--steps", 64)[0] == 0


def test_any_teacher_with_values_teaches_which_actions_are_nearly_as_good():
    class Critic(Singer):
        def values(self, view):
            return np.tile(np.float32([1, 0.99, 0, 0, -np.inf]), (len(view), 1))

    (advice,) = advice_of(Critic(), envs.make_batch(Chorus.name, 1, seed=0).reset())
    assert advice[0] > advice[1] > 0.4 > advice[2] > advice[4] == 0


def test_a_cooperative_tournament_scores_each_agent_on_the_same_scenarios(tmp_path):
    field = {"shy": Singer(hides_in="Dusk"), "keen": Singer(), "deaf": Singer(0)}
    report = train.tournament(field, 100, Chorus.name, teams=1, workers=1, out=tmp_path, replays=1)
    keen, shy, deaf = report["scores"]
    assert [row["agent"] for row in report["scores"]] == ["keen", "shy", "deaf"]
    assert (keen["score"], shy["score"], deaf["truncated"]) == (1, 1 - shy["truncated"], 0)
    assert report["leads"][0]["lead"] == pytest.approx(shy["truncated"])
    assert len({(row["mission"], row["games"]) for row in report["by_mission"]}) == 2
    assert "were ended by a limit" in report.findings[-1]
    assert train.merge(tmp_path).as_json() == report.as_json()
    assert len(list(tmp_path.glob("replays/*/*.json"))) == 3


@pytest.mark.parametrize(("games", "verdict"), [(2, "do not separate"), (20, "a clear difference")])
def test_a_clean_sweep_in_co_op_is_clear_only_over_enough_games(tmp_path, games, verdict):
    field = {"keen": Singer(), "deaf": Singer(0)}
    report = train.tournament(field, games, Chorus.name, teams=1, workers=1, out=tmp_path)
    assert verdict in report.findings[0]


@pytest.mark.parametrize("teams", [2, 3])
def test_a_tournament_of_teams_ranks_its_agents_and_counts_each_team_once(teams):
    field = {"deaf": Singer(0), "keen": Singer(), "fair": Singer(0.5)}
    report = train.tournament(field, 60, Chorus.name, teams=teams, workers=1)
    assert [row["agent"] for row in report["ratings"]] == ["keen", "fair", "deaf"]
    assert [row["seat"] for row in report["by_seat"]] == [f"team_{n}" for n in range(teams)] * 3


@pytest.mark.usefixtures("training_here")
def test_a_cooperative_experiment_scores_its_runs_against_the_game():
    settings = {name: value for name, value in SMALL.items() if name != "threads"}
    design = {"seeds": 1, "games": 40, "snapshots": 1, "settings": settings | {"teams": 1}}
    design["settings"]["steps"] = 6000
    first, last = train.experiment(design, workers=1)["curves"]
    assert (last["opponent"], last["score"]) == ("the game", 1)
    assert first["steps"] < last["steps"]
    with pytest.raises(envs.InputError, match="against nobody"):
        train.experiment(design | {"against": "random"})


def test_a_search_in_coop_counts_on_its_team_mate():
    env = started(0, Chorus.name, teams=1)
    env.step(Singer().act(env))
    env.step((Singer().act(env) + 1) % CALLS)  # now both of the last two calls must be right
    why = agents.load("mcts", env.game, seed=0, simulations=600).explain(env.position())
    best, *others = why.alternatives
    assert why.action == best.action == Singer().act(env)
    assert ({each.value for each in others}, best.value > -0.8) == ({-1}, True)


def test_a_playout_of_a_slow_game_stops_short_and_is_judged_by_the_potential():
    class Marathon(Chorus):
        is_slow = True

    state = Marathon(team_size=50).new_state(0)
    state.legal_actions = lambda: [state.cue if state.player < 20 else (state.cue + 1) % CALLS]
    values = played_out(state, seed=0)
    assert (state.turn, state.potential()[0]) == (HORIZON, 2)
    assert 1 > values[0] == -values[-1] > 0.8


def test_a_wide_match_table_cuts_no_label_or_figure(coven, monkeypatch, tmp_path):
    monkeypatch.setenv("COLUMNS", "80")
    (rules := tmp_path / "short.toml").write_text("round_limit = 1")
    options = "--game=unseen_arena", "--teams=3", "--games=3", f"--rules={rules}"
    status, out, _ = coven("match", "random", "random", *options)
    assert (status, "team_2" in out, "…" in out) == (0, True, False)
