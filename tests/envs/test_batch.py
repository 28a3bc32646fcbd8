"""Many games in step."""

import numpy as np
import pytest
from every_game import alike
from random_play import outcome_of, started

from coven_rl import envs


def flat_batch(size=8, seed=0, **options):
    return envs.make_batch("coven", size=size, seed=seed, observation="flat", **options)


def views(batch, steps):
    yield batch.reset()
    for _ in range(steps):
        yield batch.step(batch.random_actions())


def arrays(view):
    fields = view.observation, view.action_mask, view.player, view.rewards, view.done
    return [*fields, *view.counters.values()]


# Large batches write observations another way, and are played a part at a time.
@pytest.mark.parametrize(("size", "threads"), [(67, 2), (300, 2), (523, 5)])
def test_threads_and_shared_arrays_change_no_result(size, threads):
    plain = flat_batch(size, shaping=1)
    tuned = flat_batch(size, shaping=1, threads=threads, copy=False)
    finished = 0
    for ours, theirs in zip(views(plain, 200), views(tuned, 200), strict=True):
        assert alike(arrays(ours), arrays(theirs))
        finished += ours.done.sum()
    assert finished >= size // 2
    for row in range(size):
        assert np.array_equal(theirs.observation[row], theirs.position(row).observation("flat"))
    tuned.close()


@pytest.mark.parametrize("threads", [1, 2])
def test_a_step_shows_every_game_as_it_now_stands(threads):
    batch, restarts = flat_batch(301, threads=threads, copy=False), 0
    for view in views(batch, 170):
        afresh = batch.decisions(batch.rows)
        assert np.array_equal(view.observation, afresh.observation)
        assert np.array_equal(view.action_mask, afresh.action_mask)
        restarts += view.done.sum()
    assert restarts > 100


def test_a_view_outlasts_later_steps_unless_copying_is_off():
    kept = [(view, [each.copy() for each in arrays(view)]) for view in views(flat_batch(), 200)]
    assert all(alike(arrays(view), then) for view, then in kept)
    first, second = views(flat_batch(copy=False), 1)
    assert np.shares_memory(first.observation, second.observation)
    with pytest.raises(envs.InputError, match="moved on"):
        first.position(0)


def test_structured_observations_have_a_row_for_each_game():
    batch = envs.make_batch("coven", size=3, seed=0)
    for view in views(batch, 40):
        for row in range(3):
            observation = {name: part[row] for name, part in view.observation.items()}
            assert observation in batch.observation_space
            assert alike(observation.values(), view.position(row).observation().values())


def test_a_done_row_pays_both_sides_once_and_shows_its_next_game():
    batch, endings, movers = flat_batch(48), set(), None
    setting_up = list(batch.game.layout.facts).index("setting_up")
    for view in views(batch, 450):
        assert (view.action_mask.sum(axis=1) > 1).all()
        assert (view.observation <= batch.game.layout.flat_bounds).all()
        assert np.flatnonzero(view.done).tolist() == list(view.finished)
        assert not view.rewards[~view.done].any()
        assert not view.truncated.any()
        for row, game in view.finished.items():
            assert view.rewards[row].tolist() == game.outcome == outcome_of(game.counters["vp"])
            assert {n: each[row].tolist() for n, each in view.counters.items()} == game.counters
            assert view.observation[row, setting_up] > game.observation(0)[setting_up]
            endings.add((movers[row], game.outcome[movers[row]]))
        movers = view.player
    assert endings == {(seat, reward) for seat in (0, 1) for reward in (-1, 0, 1)}


def test_a_reset_with_a_seed_repeats_the_run():
    batch = flat_batch(seed=4)
    first = [arrays(view) for view in views(batch, 200)]
    assert alike(arrays(batch.reset(seed=4)), first[0])
    assert all(alike(arrays(batch.step(batch.random_actions())), then) for then in first[1:])


@pytest.mark.parametrize(
    ("action", "complaint"),
    [(0, "is not legal"), (-1, "is out of range"), (2**16 + 600, "is out of range")],
)
def test_an_illegal_action_raises_before_any_game_moves(action, complaint):
    batch, untouched = flat_batch(), flat_batch()
    batch.reset()
    untouched.reset()
    actions = batch.random_actions()
    with pytest.raises(envs.IllegalAction, match=f"game 7: action {action} {complaint}"):
        batch.step([*actions[:7], action])
    assert alike(arrays(batch.step(actions)), arrays(untouched.step(actions)))


@pytest.mark.parametrize("actions", [[0] * 7, [0.0] * 8, [[0]] * 8, [True] * 8, None, 3], ids=str)
def test_actions_of_the_wrong_shape_or_type_are_refused(actions):
    batch = flat_batch()
    batch.reset()
    with pytest.raises(envs.IllegalAction, match="expected 8 whole numbers"):
        batch.step(actions)


def test_in_forfeit_mode_only_the_offender_loses():
    batch = flat_batch(illegal="forfeit")
    offender = batch.reset().player[2]
    actions = batch.random_actions()
    actions[2] = -1
    view = batch.step(actions)
    assert np.flatnonzero(view.done).tolist() == [2]
    assert (view.rewards[2, offender], view.rewards[2, 1 - offender]) == (-1, 1)
    assert np.abs(view.rewards).sum() == 2
    assert view.action_mask.any(axis=1).all()


def test_a_new_scenario_applies_to_every_game_that_starts_after_it():
    batch = flat_batch(32, lists="summoners", map="foundry")
    for _ in views(batch, 20):
        pass
    batch.set_scenario(lists="flagellants", map="cathedral")
    played = [[] for _ in batch.rows]
    while min(map(len, played)) < 2:
        for row, game in batch.step(batch.random_actions()).finished.items():
            played[row].append((game.scenario["map"], game.scenario["lists"]))
    old, new = (started(lists=name).scenario()["lists"] for name in ("summoners", "flagellants"))
    assert all(games[:2] == [("Foundry", old), ("Cathedral", new)] for games in played)


@pytest.mark.parametrize("option", ["size", "threads"])
@pytest.mark.parametrize("count", [0, -1, 2.5, "8", 10**9])
def test_a_bad_count_is_named(option, count):
    with pytest.raises(envs.InputError, match=f"{option} is a whole number from 1"):
        envs.make_batch("coven", **{option: count})


@pytest.mark.parametrize("threads", [1, 2])
def test_an_interrupted_step_asks_for_a_reset(monkeypatch, threads):
    def interrupt():
        raise KeyboardInterrupt

    batch = flat_batch(64, threads=threads)
    first = batch.reset(seed=0)
    with monkeypatch.context() as patch:
        patch.setattr(batch.bank, "counters", interrupt)
        with pytest.raises(KeyboardInterrupt):
            batch.step(batch.random_actions())
    with pytest.raises(envs.InputError, match="interrupted, so call reset"):
        batch.random_actions()
    assert alike(arrays(batch.reset(seed=0)), arrays(first))
    batch.step(batch.random_actions())


def test_a_forfeit_is_the_same_on_two_threads():
    seen = []
    for threads in (1, 2):
        batch = flat_batch(80, threads=threads, illegal="forfeit")
        batch.reset()
        seen.append(batch.step(np.where(batch.rows % 9, batch.random_actions(), 0)))
    assert seen[0].done.sum() == 9
    assert alike(*map(arrays, seen))


def test_a_row_that_is_not_there_is_not_drawn():
    batch = flat_batch(4, render_mode="ansi")
    batch.reset()
    with pytest.raises(envs.InputError, match="rows 0 to 3, not 9"):
        batch.render(9)


def test_a_batch_asks_for_a_reset_first():
    with pytest.raises(envs.InputError, match="call reset"):
        flat_batch().step([0] * 8)


def next_face(batch, row):
    state = batch.bank.state(row)
    while not (faces := [face for event in state.events() for face in event.dice]):
        state.play(state.legal_actions()[0])
    return faces[0]


@pytest.mark.parametrize("sixths", range(6))
def test_turned_dice_show_the_real_faces_moved_round(sixths):
    batch = flat_batch(24, missions="dark ritual")
    batch.reset()
    turned = batch.turned(sixths / 6)
    real = np.array([next_face(batch, row) for row in batch.rows])
    faces = np.array([next_face(turned, row) for row in batch.rows])
    assert len(set(real)) > 3
    assert np.array_equal(faces, (real - 1 + sixths) % 6 + 1)
