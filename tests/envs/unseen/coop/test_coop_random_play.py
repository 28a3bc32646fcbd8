"""Random play of every scenario keeps the invariants, and can be saved at any decision."""

import itertools
import random

import pytest
from coop_positions import (
    ARROGANCE,
    BEAST,
    COUNTING,
    DIFFICULTIES,
    HIT,
    MELEE,
    MISSIONS,
    PIT,
    SCENARIOS,
    SEAL,
    TRAP,
    Table,
    Wielder,
    game_of,
    monarch,
)
from damage import ODD_VALUES, changed, paths
from unseen_positions import assert_restores_alike, played

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.unseen.coop.game import UnseenCoop

EVERYTHING = {"backups": 2, "optional_challenges": True, "round_limit": 12}
FIRST = "world", "wielders", 0
NAMES = ["red", "beast", "Fear 1", "Darkness Phase", ["red"], ["red", "red"], [0], [9, 9], TRAP]


def exercise(state):
    """All that a person or a policy may ask of a position."""
    bounds = state.game.layout.flat_bounds
    assert all((state.observe(seat) <= bounds).all() for seat in range(state.game.players))
    assert "{" not in state.prompt() + "".join(map(state.describe, state.legal_actions()))
    assert 0 <= state.progress() <= 1


@pytest.mark.parametrize(
    ("scenario", "difficulty"), list(itertools.product(SCENARIOS, DIFFICULTIES))
)
def test_random_play_keeps_the_invariants_to_the_end(scenario, difficulty):
    seed = DIFFICULTIES.index(difficulty)
    size = (2, 3, 3, 2)[seed] if scenario == COUNTING else (2, 6, 3, 4)[seed]
    state = UnseenCoop(scenario, difficulty, size, rules=EVERYTHING).new_state(seed)
    for step, _ in enumerate(played(state, seed, 5000)):
        if step % 3 == 0:
            state.checkpoint.check()
        if step % 10 == 0:
            exercise(state)
    state.checkpoint.check()
    exercise(state)
    assert state.done
    assert (
        len(set(zip(state.game.teams, state.outcome(), strict=True))) == state.world.mission.teams
    )


@pytest.mark.parametrize("scenario", ["Chapter 3", *MISSIONS])
def test_a_game_restored_at_any_decision_looks_and_goes_on_the_same(scenario):
    game = UnseenCoop(scenario, team_size=2, rules=EVERYTHING)
    for state in played(game.new_state(2), 2, 70):
        assert_restores_alike(state)


def test_a_snapshot_brings_its_own_scenario_difficulty_and_rules():
    saved = UnseenCoop(TRAP, "Easy", 2, rules={"actions": 5}).new_state(0).snapshot()
    recipe = UnseenCoop(team_size=2).restore(saved, 0).recipe()
    assert (recipe["scenario"], recipe["difficulty"], recipe["rules"]["actions"]) == (
        TRAP,
        "Easy",
        5,
    )


def test_a_finished_game_is_restored_as_finished():
    table = Table(Wielder(PIT), scenario=ARROGANCE, monarchs=[monarch(BEAST, PIT)])
    table.play(BEAST, MELEE, dice=[HIT])
    restored = table.state.game.restore(table.state.snapshot(), 0)
    assert (restored.done, list(restored.outcome())) == (True, [1, 1])


@pytest.mark.parametrize(
    ("path", "value", "complaint"),
    [
        (("world", "title"), TRAP, "is no part of Chapter 1"),
        (("world", "status"), 3, "Dark Status is 1 or 2"),
        (("world", "waiting"), [0], "seats yet to go: one of them is there twice"),
        (("world", "stacks"), {"0": ["Fear 3"]}, "Darkness cards do not add up"),
        (("world", "breaches"), {"pink": 1}, "breaches"),
        (("world", "lp"), [-1], "each team has LP"),
        ((*FIRST, "burdens"), 4, "W0 cannot have that many burdens"),
        ((*FIRST, "zone"), 31, "W0 cannot be there"),
        ((*FIRST, "afflictions"), ["sad"], "W0's afflictions"),
        ((*FIRST, "actions"), 999, "W0 has too many tokens"),
        (("world", "monarchs"), [{"colour": "beast", "zone": 3}], "the Beast has no place"),
        (("tape",), [SEAL], "not an answer to 'turn'"),
    ],
)
def test_a_damaged_snapshot_is_refused_with_the_cause(path, value, complaint):
    state = Table(Wielder()).state
    with pytest.raises(InputError, match=f"^snapshot: .*{complaint}"):
        state.game.restore(changed(state.snapshot(), path, value), 0)


@pytest.mark.parametrize("scenario", ["Chapter 2", *MISSIONS])
def test_any_damage_is_refused_or_leaves_a_game_that_can_be_played(scenario):
    game, rng, refused = game_of(scenario, seats=4), random.Random(0), 0
    saved = [
        each.snapshot() for each in itertools.islice(played(game.new_state(1), 1, 80), 0, None, 16)
    ]
    for _ in range(150):
        snapshot = rng.choice(saved)
        places = [("world", *each) for each in paths(snapshot["world"]) if "cards" not in each[:-1]]
        damaged = changed(snapshot, rng.choice(places), rng.choice([*ODD_VALUES, *NAMES]))
        try:
            state = game.restore(damaged, 0)
        except InputError:
            refused += 1
        else:
            for _ in played(state, 0, 10):
                state.observe(state.player), state.prompt(), state.potential()
    assert 75 < refused < 150
