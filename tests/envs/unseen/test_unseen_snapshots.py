"""Going on from a snapshot, and refusing a damaged one."""

import functools
import json
import random

import pytest
from arena_positions import BLADE, FAILS, HIT, MISS, MODES, WELL, Table, Wielder, cell_of
from damage import ODD_VALUES, REMOVED, changed, paths
from unseen_positions import END, MAIN, NO, SHIELD, WARRIOR, assert_restores_alike, played

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.unseen.arena.game import UnseenArena

CLOSE = {"zones": "S1 blue yellow\nred W green\npurple black S2"}
FIRST = "world", "wielders", 0
NAMES = ["red", "white", SHIELD, WARRIOR, ["red"], ["red", "red"], [0], [9, 9], *MODES]


@functools.cache
def snapshots(mode):
    """Its game, and the last snapshot of each kind of decision."""
    game = UnseenArena(mode, map=CLOSE)
    states = {each.question.ask.name: each.copy() for each in played(game.new_state(1), 1, 400)}
    return game, [game.new_state(1).snapshot(), *(each.snapshot() for each in states.values())]


def mid_combat():
    theirs = Wielder(WELL)
    table = Table([Wielder(WELL)], [theirs])
    table.play(theirs, dice=MISS)
    return table.state.game, json.loads(json.dumps(table.state.snapshot()))


def exercise(state, steps):
    for _ in played(state, 0, steps):
        state.observe(state.player)
    if not state.done:
        state.describe(state.legal_actions()[0])
    return state.prompt(), state.scene(), state.potential(), state.observe(0), state.snapshot()


@pytest.mark.parametrize("mode", MODES)
def test_a_game_restored_at_any_decision_looks_and_goes_on_the_same(mode):
    game = UnseenArena(mode, map=CLOSE)
    for state in played(game.new_state(2), 2, 120):
        assert_restores_alike(state)


def test_a_finished_game_is_restored_as_finished():
    theirs = Wielder(WELL)
    table = Table([Wielder(WELL)], [theirs], elimination=True)
    table.play(theirs, dice=[*HIT, *FAILS])
    restored = table.state.game.restore(table.state.snapshot(), 0)
    assert (restored.done, list(restored.outcome())) == (True, [1, -1])


def test_a_snapshot_brings_its_own_rules():
    saved = UnseenArena(rules={"actions": 5}).new_state(0).snapshot()
    assert UnseenArena().restore(saved, 0).recipe()["rules"]["actions"] == 5


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (("format",), 2, "Upgrade coven-rl"),
        (("env",), "coven-v0", "it is of coven-v0"),
        (("world",), REMOVED, "world: this key is required"),
        (("world", "weather"), "fair", "weather"),
        (("world", "round"), 201, "round is out of range"),
        (("world", "mode_title"), "Tag", "unknown mode 'Tag'"),
        (("world", "active"), 1, "must be of the playing team"),
        (("world", "winner"), 0, "done when it is won"),
        (("world", "wielders", 1), REMOVED, "other seats"),
        (("world", "teams", 0, "pages"), ["red", "red"], "each of another colour"),
        ((*FIRST, "armory"), [SHIELD], "Discernment cards do not add up"),
        ((*FIRST, "angels"), [WARRIOR], "angels do not add up"),
        ((*FIRST, "main_hand"), "Spoon", "unknown item"),
        ((*FIRST, "armor"), BLADE, "armor cannot hold that"),
        ((*FIRST, "levels"), ["pink"], "levels are wrong"),
        ((*FIRST, "actions"), 3, "too many tokens"),
        ((*FIRST, "spot"), 0, "not on a spot of its zone"),
        ((*FIRST, "spot"), cell_of(WELL, "n"), "share a spot"),
        (("recipe", "team_size"), 3, "wielders"),
        (("recipe", "map", "zones"), CLOSE["zones"], "teams, map or cards differ"),
        (("recipe", "map"), "mine.toml", "map: expected a table"),
        (("recipe", "rules"), "mine.toml", "rules: expected a table"),
        (("tape", 0), "Take a page", "not an answer to 'turn'"),
        (("tape", 2), [1, 7, 1], "not W0's combat roll"),
        (("tape",), [[1], MAIN, MISS, NO, END], "longer than its step"),
    ],
)
def test_a_damaged_snapshot_is_refused_with_the_cause(path, value, complaint):
    game, snapshot = mid_combat()
    with pytest.raises(InputError, match=f"^snapshot: .*{complaint}"):
        game.restore(changed(snapshot, path, value), 0)


@pytest.mark.parametrize("mode", MODES)
def test_any_damage_is_refused_or_leaves_a_game_that_can_be_played(mode):
    (game, saved), rng, refused = snapshots(mode), random.Random(0), 0
    for _ in range(400):
        snapshot = rng.choice(saved)
        path = rng.choice([each for each in paths(snapshot) if "cards" not in each[:-1]])
        try:
            state = game.restore(changed(snapshot, path, rng.choice([*ODD_VALUES, *NAMES])), 0)
        except InputError:
            refused += 1
        else:
            exercise(state, 15)
    assert 200 < refused < 400
