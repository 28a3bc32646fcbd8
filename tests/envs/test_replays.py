"""Games recorded, played again, and damaged."""

import copy
import json
import os
import pickle
import random
import shutil

import pytest
from PIL import Image
from random_play import DATA, advance, legal, random_actions, started
from toy_game import DASH, WALK, Race, RaceState

from coven_rl import envs
from coven_rl.envs import Replay
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.coven import describe
from coven_rl.envs.coven.game import CovenState
from coven_rl.envs.coven.house_rules import DATA as SHIPPED

FIXTURE = DATA / "replay.json"  # never regenerate it: it stands for the files that users keep
WHOLE_GAME = 1000


def reloaded(replay, game=None):
    return Replay.from_json(replay.to_json(), game)


def last_state(replay):
    return replay.state_after(len(replay))


def assert_replays(env):
    replay = reloaded(env.replay())
    assert last_state(replay).snapshot() == env.snapshot()
    assert last_state(replay).events() == env.events()
    return replay


@pytest.fixture
def saved():
    return json.loads(FIXTURE.read_text("utf-8"))


def assert_refused(data, message):
    with pytest.raises(envs.InputError, match=message):
        Replay.from_json(json.dumps(data))


def test_a_replay_from_the_first_release_still_plays():
    replay = Replay.load(FIXTURE)
    assert (len(replay), replay.players, replay.outcome) == (116, ("tactician", "greedy"), (1, -1))
    assert last_state(replay).counters()["vp"] == [4, 3]
    assert sum(sum(step.dice) for step in replay) == 430


def test_checks_depend_on_neither_wording_nor_observations(monkeypatch):
    for purpose in describe.PURPOSES:
        monkeypatch.setitem(describe.PURPOSES, purpose, "luck")
    monkeypatch.setattr(describe.Narrator, "name", lambda *_: "Somebody")
    monkeypatch.setattr(CovenState, "look", None)
    assert "luck" in next(iter(Replay.load(FIXTURE))).events[0].text


def test_a_whole_game_is_a_small_file():
    assert len(advance(started(0), WHOLE_GAME).replay(["Ann", "Bo"]).to_json()) < 7000


def test_a_game_can_be_taken_over_at_any_step():
    replay = Replay.load(FIXTURE)
    state = replay.state_after(1)  # a step whose dice were supplied
    for action in replay.actions[1:]:
        state.apply(action)
    assert state.snapshot() == last_state(replay).snapshot()
    with pytest.raises(envs.InputError, match="steps 0 to 116, not 117"):
        replay.state_after(117)


def test_an_unfinished_game_replays_and_later_steps_leave_it_alone():
    env = started(3)
    assert len(assert_replays(env)) == 0
    replay = advance(env, 30).replay()
    advance(env, 5)
    assert (len(replay), replay.outcome, replay.result()) == (30, None, "The game is unfinished.")
    with pytest.raises(envs.InputError, match="call reset"):
        envs.make("coven").replay()


def test_later_and_unseeded_resets_replay():
    env = advance(started(None), 10)
    assert_replays(env)
    env.reset(options={"missions": "corpses", "lists": "summoners"})
    advance(env, 40).set_scenario(map="foundry")
    assert len(assert_replays(env)) == 40


def test_a_restored_game_replays_under_the_snapshots_rules():
    snapshot = advance(started(4, rules={"move": 3}, first_turn=1), 60).snapshot()
    env = advance(started(0), 5)
    env.restore(snapshot)
    snapshot["models"].clear()
    assert assert_replays(advance(env, WHOLE_GAME)).game.rulebook.core.move == 3


def test_supplied_dice_replay_however_they_were_queued():
    env, rng = envs.make("coven"), random.Random(0)
    env.reset(seed=0, options={"dice": iter([1, 6, 2])})
    for number, action in enumerate(random_actions(env)):
        if number == 90:
            env.supply_dice(None)
        while True:
            try:
                env.step(action)
                break
            except envs.DiceNeeded as needed:
                env.supply_dice([rng.randint(1, needed.sides), 7, 1])
            except envs.InputError:
                pass  # the 7 is dropped, with the 1 after it
    steps = json.loads(assert_replays(env).to_json())["steps"]
    assert any(len(step) == 3 for step in steps[:90])
    assert all(len(step) == 2 for step in steps[90:])


def test_a_refused_action_is_not_recorded_and_a_forfeit_is():
    env = advance(started(0), 7)
    with pytest.raises(envs.IllegalAction):
        env.step(-1)
    assert len(assert_replays(env)) == 7
    env = advance(started(0, illegal="forfeit"), 7)
    loser = env.position().player
    env.step("nonsense")
    replay = assert_replays(env)
    assert replay.result() == f"Player {loser} forfeits: an illegal action."
    assert (len(replay), replay.outcome[loser], replay.outcome[1 - loser]) == (7, -1, 1)


def test_copies_of_an_environment_keep_their_own_replays():
    env = advance(started(5), 20)
    twins = [copy.deepcopy(env), pickle.loads(pickle.dumps(env)), env]
    lengths = [len(assert_replays(advance(twin, 3 + n, n))) for n, twin in enumerate(twins)]
    assert lengths == [23, 24, 25]


def test_it_outlives_the_users_files(tmp_path):
    shutil.copy(SHIPPED / "lists" / "summoners.toml", tmp_path / "list.toml")
    shutil.copy(SHIPPED / "maps" / "foundry.toml", tmp_path / "map.toml")
    shutil.copy(DATA / "rust-choir.toml", tmp_path / "choir.toml")
    (tmp_path / "rules.toml").write_text("turns = 2\nunits.heretic.hp = 1")
    env = started(
        lists=[tmp_path / "list.toml", None],
        designations=[None, tmp_path / "choir.toml"],
        map=tmp_path / "map.toml",
        rules=tmp_path / "rules.toml",
    )
    shutil.rmtree(tmp_path)
    assert tmp_path.name not in assert_replays(advance(env, WHOLE_GAME)).to_json()


@pytest.mark.parametrize("condition", [("Heretech", "Demon Sword"), ("First turn", "with")])
def test_a_batchs_games_replay_as_they_were_dealt(condition):
    game = envs.load_game("coven").levers().forced(1, condition).game
    batch, actions, games = envs.make_batch(game, size=1, seed=0), [], 0
    batch.reset()
    while games < 2:  # the second draws a pooled map
        actions.append(batch.random_actions()[0])
        if finished := batch.step(actions[-1:]).finished.get(0):
            replay = reloaded(Replay.record(game, finished.deal, actions, ["a", "b"]))
            assert replay.scenario() == finished.scenario
            assert last_state(replay).counters() == finished.counters
            actions, games = [], games + 1


def test_what_was_never_played_cannot_be_recorded():
    game, deal = Race(goal=1), Deal(0, 0)
    assert reloaded(Replay.record(game, deal, [], forfeit="too slow")).outcome == (-1, 0.5, 0.5)
    with pytest.raises(envs.InputError, match="step 2: action 0 is not legal"):
        Replay.record(game, deal, [WALK, WALK])
    with pytest.raises(envs.InputError, match="nobody can forfeit"):
        Replay.record(game, deal, [WALK], forfeit="too slow")
    with pytest.raises(envs.InputError, match="a name for each of the 3 seats"):
        Replay.record(game, deal, [WALK], ["alone"])


@pytest.mark.parametrize("number", [1, 30, 116])
def test_another_legal_action_is_refused_at_its_step(saved, number):
    step = saved["steps"][number - 1]
    step[0] = max(set(Replay.load(FIXTURE).state_after(number - 1).legal_actions()) - {step[0]})
    assert_refused(saved, f"step {number}: action {step[0]} does not give the recorded")


@pytest.mark.parametrize(
    ("path", "value", "message"),
    [
        (("steps", 9, 0), 100_000, "step 10: action 100000 is out of range"),
        (("steps", 9, 1), "000000", "step 10: "),
        (("steps", 9), "move", "step 10 should be an action"),
        (("steps", 0, 2), [2, 2], "step 1: action 601 does not give"),
        (("steps", 0, 2), [2], "step 1: it lacks supplied dice"),
        (("steps", 0, 2), [9, 9], "step 1: a D. cannot show 9"),
        (("start", "dice"), [5, 1], "step 0: the game does not begin as"),
        (("start", "seed"), 7, "step 0: its seed"),
        (("start", "options", "rules", "summon_range"), 2, "step 0: .* rule data"),
        (("start", "options", "map", "terrain", 0), "+" * 24, "step 0: .* map"),
        (("start", "options"), None, "step 0: "),
        (("end", "outcome"), [-1, 1], "step 116: the outcome is"),
        (("end", "outcome"), None, "step 116: the outcome is"),
        (("env",), "coven-v9", "'coven-v9', which coven-v0 cannot play"),
        (("env",), "chess-v0", "unknown game 'chess'.* registered first"),
        (("format",), 2, "format is 2.* Upgrade"),
        (("kind",), "weights", "not a replay"),
    ],
)
def test_damage_is_named(saved, path, value, message):
    table = saved
    for key in path[:-1]:
        table = table[key]
    table[path[-1]] = value
    assert_refused(saved, message)


def test_missing_steps_are_named(saved):
    steps = saved["steps"]
    assert_refused(saved | {"steps": steps[:100]}, "step 101: 116 steps were recorded")
    assert_refused(saved | {"steps": steps[:50] + steps[51:]}, "step 51: ")


@pytest.mark.parametrize(
    ("text", "message"),
    [(FIXTURE.read_text("utf-8")[:4000], "cut short"), ("", "not a replay"), ("[1]", "not a")],
    ids=["truncated", "empty", "a list"],
)
def test_what_is_no_replay_is_refused(text, message, tmp_path):
    (tmp_path / "game.json").write_text(text)
    with pytest.raises(envs.InputError, match=f"game.json: it is {message}"):
        Replay.load(tmp_path / "game.json")


def test_a_json_tool_may_sort_the_keys_and_hold_numbers_as_doubles():
    env = envs.make("coven")
    env.restore(advance(started(0, missions="heretech relic"), 25).snapshot(), seed=2**62 + 1)
    text = advance(env, 60).replay().to_json()
    as_javascript = {"parse_int": lambda text: int(float(text)), "parse_float": float}
    rewritten = json.dumps(json.loads(text.replace(".0", ""), **as_javascript), sort_keys=True)
    assert last_state(Replay.from_json(rewritten)).snapshot() == env.snapshot()


class Marathon(Race):
    """It keeps no attribute under its option's name."""

    name = "marathon"

    def __init__(self, laps=1):
        super().__init__(goal=10 * laps)


envs.register("long_race", Marathon)


@pytest.mark.parametrize(
    ("game", "options", "goal"),
    [("toy_race", {"goal": 20}, 20), (Race(goal=3), {}, 3), ("long_race", {"laps": 2}, 20)],
)
def test_a_users_game_replays_with_its_options(game, options, goal):
    env = advance(started(1, game, **options), WHOLE_GAME)
    replay = reloaded(env.replay())
    assert (replay.game.goal, last_state(replay).counters()) == (goal, env.counters())
    assert list(replay.outcome) == list(env.rewards.values())


def test_a_game_whose_options_are_unknown_must_be_given():
    replay = advance(started(1, Marathon(laps=2)), WHOLE_GAME).replay()
    assert reloaded(replay, Marathon(laps=2)).outcome == replay.outcome
    with pytest.raises(envs.InputError, match="Build the game as it was"):
        reloaded(replay)
    with pytest.raises(envs.InputError, match=r"step \d+: "):
        reloaded(replay, Marathon(laps=1))
    with pytest.raises(envs.InputError, match="which coven-v0 cannot play"):
        reloaded(replay, "coven")


def test_changed_code_is_caught_at_the_step_that_it_alters(monkeypatch):
    replay = Replay.record(Race(), Deal(0, 0), [DASH, DASH, WALK, DASH])
    play = RaceState.play
    monkeypatch.setattr(RaceState, "play", lambda state, action: play(state, action or None))
    with pytest.raises(envs.InputError, match=r"step 3: .* code has changed"):
        reloaded(replay)


def test_a_game_that_ignores_its_seed_cannot_be_recorded(monkeypatch):
    shared = random.Random(0)
    monkeypatch.setattr(RaceState, "reseed", lambda state, _: setattr(state, "dice", shared))
    with pytest.raises(envs.InputError, match="cannot be recorded: step"):
        Replay.record(Race(goal=30), Deal(0, 0), [DASH] * 12)


@pytest.mark.parametrize("game", ["coven", "toy_race"])
def test_a_gif_has_a_frame_a_step_and_holds_the_last(game, tmp_path):
    env = advance(started(0, game), 3)
    env.step(legal(env)[0])
    env.replay().save_gif(tmp_path / "game.gif")
    with Image.open(tmp_path / "game.gif") as gif:
        durations = [gif.seek(frame) or gif.info["duration"] for frame in range(gif.n_frames)]
    assert len(durations) == 6
    assert durations[-1] > 2 * max(durations[:-1])


def test_names_from_a_file_system_in_another_encoding_are_read_back(tmp_path):
    name = os.fsdecode(b"arm\xe9e")
    rows = envs.load_game("coven").new_state(0).setup.terrain.rows
    (file := tmp_path / f"{name}.toml").write_text("terrain = '''{}'''".format("\n".join(rows)))
    game = envs.load_game("coven", map=file)
    envs.Replay.record(game, Deal(0, 0), [], [name, "me"], name).save(tmp_path / "game.json")
    replay = envs.Replay.load(tmp_path / "game.json")
    assert replay.players[0] == replay.forfeit == r"arm\udce9e"
