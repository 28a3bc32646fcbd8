"""Reading a compiled game as bytes gives what its fields hold."""

import random

from coven_rl import envs


def test_only_the_offered_actions_are_legal():
    """Half of one action and half of the next can spell a third, as 0x0100 and 0x0101 do."""
    state, rng = envs.make("coven").game.new_state(0), random.Random(0)
    actions = [-1, *range(state.game.layout.actions + 1), 2**40]
    while not state.done:
        offered = sorted(state.record.legal[: state.record.legal_count].tolist())
        assert list(filter(state.is_legal, actions)) == state.legal_actions() == offered
        assert state.player == state.record.player
        state.play(rng.choice(offered))
    assert not any(map(state.is_legal, actions))


def test_an_observation_outlasts_the_next():
    state = envs.make("coven").game.new_state(0)
    (parts, mask), flat = state.look(state.player, "structured"), state.observe(state.player)
    kept = [array.tolist() for array in (*parts.values(), mask, flat)]
    state.play_out(0)
    state.look(0)
    assert [array.tolist() for array in (*parts.values(), mask, flat)] == kept
