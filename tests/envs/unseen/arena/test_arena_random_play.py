"""Random play with every Gift revealed keeps the invariants, and every turn ends."""

import itertools
import random

import pytest
from arena_positions import MODES, TESTED, displays_of
from unseen_positions import COLOURS, END, LEVELS, played

from coven_rl.envs.unseen.arena.game import UnseenArena
from coven_rl.envs.unseen.arena.gifts import GIFTS

LONGEST_TEAM_TURN = 300  # decisions


def refined(mode, teams, seed):
    """Three a side and well equipped, with all 51 forms of Gift on nine displays."""
    rng = random.Random(seed)
    gifts = rng.sample(list(GIFTS), len(GIFTS))
    displays = displays_of([*gifts, *rng.choices(gifts, k=9 * 7 - len(gifts))])
    names = [each["name"] for each in displays[:: 1 - 2 * (seed % 2)]][: 3 * teams]
    game = UnseenArena(mode, teams, 3, names, rules={"wielders": displays})
    snapshot = game.new_state(seed).snapshot()
    deck = snapshot["world"]["discernment"]["cards"]
    rng.shuffle(deck)
    for wielder in snapshot["world"]["wielders"]:
        wielder.update(levels=LEVELS, armory=[deck.pop() for _ in range(3)])
    return game.restore(snapshot, seed)


def never_passing(state, rng):
    """An action that neither ends the turn nor, if there is a choice, stands still."""
    actions = [each for each in state.legal_actions() if state.game.choices[each] != END]
    free = [each for each in actions if not isinstance(state.game.choices[each], int)]
    return rng.choice(free or actions)


LINE_UPS = [*itertools.product(MODES, [2]), (TESTED, 3)]


@pytest.mark.parametrize("seed", [0, 1])
@pytest.mark.parametrize(("mode", "teams"), LINE_UPS)
def test_random_play_keeps_the_invariants_and_has_words_for_everything(mode, teams, seed):
    state = refined(mode, teams, seed)
    for step, _ in enumerate(played(state, seed, 1200)):
        state.checkpoint.check()
        assert state.world.wielders[state.player].in_play or state.world.elimination or step < 9
        if state.question.ask.name != "turn" or step % 20 == 0:
            assert "{" not in state.prompt() + state.describe(state.legal_actions()[-1])
            assert state.observe(state.player).shape == state.game.layout.flat_bounds.shape
            assert all(event.text for event in state.events())
    assert sum(state.counters()["dispersals"]) == sum(state.counters()["dispersed"]) > 0


@pytest.mark.parametrize(("mode", "teams"), LINE_UPS)
def test_every_turn_ends_though_nobody_ever_passes(mode, teams):
    state, rng = refined(mode, teams, 2), random.Random(0)
    for _ in played(state, 0, 150):
        pass
    for _ in range(12):
        turn = state.world.round, state.world.playing
        for _ in range(LONGEST_TEAM_TURN):
            if state.done or (state.world.round, state.world.playing) != turn:
                break
            state.apply(never_passing(state, rng))
        else:
            pytest.fail(f"a turn goes on and on: {state.prompt()}")


@pytest.mark.parametrize("mode", MODES)
def test_short_games_are_played_to_a_win_that_the_team_shares(mode):
    short = {"seals_to_eliminate": 1, "captures_to_win": 1, "armor_to_win": 2}
    short["forges"] = {colour: colour for colour in COLOURS} | {"blue": "red", "red": "blue"}
    close = "S1 blue yellow\nred W green\npurple black S2"
    game = UnseenArena(mode, rules=short, map={"zones": close})
    state = game.new_state(0)
    for _ in played(state, 0, 10_000):
        state.checkpoint.check()
    state.checkpoint.check()
    assert list(state.outcome()) in ([1, 1, -1, -1], [-1, -1, 1, 1])
    assert (state.legal_actions(), state.truncated) == ([], False)
