"""Every game as a PettingZoo environment: its checks, whole games, dice and pictures."""

import os
import re
import warnings

import numpy as np
import pettingzoo
import pytest
from every_game import (
    NAMES,
    TEAM_GAMES,
    at_every_count,
    in_compiled_games,
    in_every_game,
    variants_of,
    with_either_setup,
    with_teams,
    without_teams,
)
from random_play import (
    DATA,
    advance,
    check_shared,
    checked_steps,
    faces,
    in_another_process,
    is_over,
    play_out,
    transcript,
)

from coven_rl import agents, envs
from coven_rl.envs.render import Renderer

with warnings.catch_warnings():
    warnings.simplefilter("ignore", DeprecationWarning)  # it imports PettingZoo's old env modules
    from pettingzoo.test import api_test, seed_test

OPTIONS = [{}, {"observation": "flat", "shaping": 0.5, "setup": "auto", "illegal": "forfeit"}]
GOLDEN_OPTIONS = {"coven": {"missions": ["corpses", "heretech relic"]}}
GOLDEN_OPTIONS |= {name: {"rules": {"round_limit": 6}} for name in TEAM_GAMES}
WHOLE_GAME = 100_000


@at_every_count
@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("options", OPTIONS, ids=["defaults", "options"])
def test_pettingzoos_api_and_seed_tests_pass_without_warnings(game, options):
    env = game.make(**options)
    for agent in env.possible_agents:
        env.action_space(agent).seed(0)
    api_test(env, num_cycles=1000)
    seed_test(lambda: game.make(**options))


@at_every_count
def test_pettingzoo_makes_the_registered_env_with_options(game):
    env = pettingzoo.make("aec", f"coven_rl/{game.name}-v0", split="test", **game.options)
    env.reset(seed=3)
    assert env.snapshot() == game.started(3, split="test").snapshot() != game.started(3).snapshot()
    assert env.metadata["name"] == f"{game.name}-v0"
    seats = game.options["team_size"] * game.sides if "team_size" in game.options else 2
    assert len(env.possible_agents) == game.options.get("players", seats)


@pytest.mark.parametrize("name", NAMES)
def test_one_policy_fits_every_player_count_and_another_count_is_refused(name):
    first, *others = (variant.load(rules=None) for variant in variants_of(name))
    assert all((e.layout, e.rules_digest) == (first.layout, first.rules_digest) for e in others)
    for players in (1, 6, 3.5, "many"):
        with pytest.raises(envs.InputError, match="players"):
            envs.make(name, players=players)


@with_either_setup
def test_a_whole_game_keeps_the_interfaces_promises(game, setup):
    assert len(list(checked_steps(game.started(1, setup=setup), seed=1, actions=game.actions))) > 20


@without_teams
def test_rewards_add_up_to_an_outcome_that_follows_the_score_and_sums_to_zero(game):
    plain, shaped, outcomes = game.make(setup="auto"), game.make(setup="auto", shaping=2), set()
    for seed in range(4):
        plain.reset(seed=seed)
        shaped.reset(seed=seed)
        returns, _ = play_out(plain, seed)
        assert play_out(shaped, seed)[0] == pytest.approx(returns)
        assert sum(returns) == pytest.approx(0, abs=1e-9)
        assert max(map(abs, returns)) <= 1
        scores = [panel.score for panel in plain.scene().panels]
        leads, gains = (np.sign(np.subtract.outer(each, each)) for each in (scores, returns))
        assert np.array_equal(gains[leads != 0], leads[leads != 0])
        outcomes.add(tuple(returns))
    assert len(outcomes) > 1


@with_teams
def test_the_round_limit_truncates_a_game_which_rivals_draw_and_a_team_alone_loses(game):
    env = game.started(shaping=2, rules={"round_limit": 3})
    twin = game.started(rules={"round_limit": 3})
    twin.restore(advance(twin, WHOLE_GAME).snapshot())
    assert (all(twin.truncations.values()), any(twin.terminations.values())) == (True, False)
    assert play_out(env)[0] == pytest.approx([0 if game.sides > 1 else -1] * env.game.players)


@with_teams
def test_tacticians_end_a_game_by_the_rules_and_each_team_shares_its_outcome(game):
    env = game.started(shaping=2, rules=None)
    tactician, returns, paid = agents.load("tactician", env.game, seed=0), 0, 0
    while not is_over(env):
        env.step(tactician.act(env))
        check_shared(rewards := list(env.rewards.values()), env.game.teams)
        returns, paid = np.add(returns, rewards), paid + any(rewards)
    assert (all(env.terminations.values()), any(env.truncations.values())) == (True, False)
    assert returns == pytest.approx(env.replay().outcome)
    assert (max(map(abs, returns)), paid > 5) == (pytest.approx(1), True)


@at_every_count
def test_the_final_infos_hold_each_sides_counters(game):
    env = advance(game.started(2), WHOLE_GAME, actions=game.actions)
    assert tuple(env.counters()) == env.game.counter_names
    assert any(map(any, env.counters().values()))
    limited = "rules" in game.options and env.position().sample().truncated
    for seat, agent in enumerate(env.possible_agents):
        assert env.infos[agent] == {name: each[seat] for name, each in env.counters().items()}
        assert (env.terminations[agent], env.truncations[agent]) == (not limited, limited)
        assert not env.observe(agent)["action_mask"].any()


@at_every_count
def test_whoever_forfeits_is_last_with_its_team_and_any_others_gain_as_much(game):
    env = advance(game.started(illegal="forfeit"), 7)
    offender, teams = env.position().player, env.game.teams
    env.step(-1)
    check_shared(rewards := list(env.rewards.values()), teams)
    assert [reward < 0 for reward in rewards] == [team == teams[offender] for team in teams]
    assert rewards[offender] == -1


@at_every_count
def test_a_game_replays_from_dice_given_only_when_asked_for(game):
    env, replay, asked = game.started(setup="auto"), game.started(setup="auto"), 0
    replay.supply_dice([])
    for action in game.actions(env):
        env.step(action)
        rolled = faces(env)
        while True:
            try:
                replay.step(action)
                break
            except envs.DiceNeeded as needed:
                count, sides, asked = needed.count, needed.sides, asked + 1
            assert 0 < count <= len(rolled)
            assert max(rolled[:count]) <= sides
            replay.supply_dice(rolled[:count])
            del rolled[:count]
        assert (rolled, replay.events()) == ([], env.events())
    assert asked
    assert replay.snapshot() == env.snapshot()


@at_every_count
def test_a_whole_game_is_drawn_in_ascii_and_in_pictures_of_one_size(game):
    env, frames = game.started(render_mode="rgb_array"), []
    for number, action in enumerate(game.actions(env)):
        if number % 10 == 0:
            assert Renderer("ansi").render(env.scene()).isascii()
        if number % 100 == 0:
            frames.append(env.render())
        env.step(action)
    frames.append(env.render())
    assert len({frame.shape for frame in frames}) == 1
    assert len({frame.tobytes() for frame in frames}) == len(frames)


def actions_in(golden):
    recorded = re.findall(r"^  > (\d+):", golden.read_text(encoding="utf-8"), re.MULTILINE)
    return lambda env, seed: map(int, recorded)


@in_every_game
def test_the_golden_transcript_is_unchanged(game):
    """After a deliberate change to the rules, run this with UPDATE_GOLDEN=1 and read the diff."""
    env = game.started(11, **GOLDEN_OPTIONS.get(game.name, {}))
    golden, actions = DATA / "transcripts" / f"{game.name}.txt", game.actions
    if game.name in TEAM_GAMES and not os.environ.get("UPDATE_GOLDEN"):
        actions = actions_in(golden)  # so that the tactician is free to change
    scenario = env.scenario()
    sides = scenario["lists"] if "lists" in scenario else [f"{k}: {v}" for k, v in scenario.items()]
    lines = [*sides, *env.scene().terrain.rows, *transcript(env, actions=actions)]
    if os.environ.get("UPDATE_GOLDEN"):
        golden.write_text("\n".join([*lines, ""]), encoding="utf-8", newline="\n")
    assert lines == golden.read_text(encoding="utf-8").splitlines()


@pytest.mark.slow
@in_compiled_games
def test_no_kernel_reads_out_of_bounds(game):
    code = f"""
from coven_rl import envs

batch, games = envs.make_batch({game.name!r}, 64, seed=0, shaping=1, **{game.options}), 0
batch.reset()
while games < 200:
    games += batch.step(batch.random_actions()).done.sum()
print(games)
"""
    assert int(in_another_process(code, NUMBA_BOUNDSCHECK="1")) >= 200
