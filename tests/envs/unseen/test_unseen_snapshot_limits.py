"""Snapshots that no game could have given."""

import pytest

from coven_rl import envs


@pytest.mark.parametrize("game", ["unseen_arena", "unseen_coop"])
@pytest.mark.parametrize(
    ("change", "cause"), [({"name": ""}, "has no name"), ({"actions": 10**9 + 1}, "1,000,000,000")]
)
def test_a_nameless_wielder_or_an_absurd_number_is_refused(game, change, cause):
    env = envs.make(game)
    env.reset(seed=0)
    snapshot = env.snapshot()
    snapshot["world"]["wielders"][0] |= change
    with pytest.raises(envs.InputError, match=cause):
        env.restore(snapshot, seed=0)
