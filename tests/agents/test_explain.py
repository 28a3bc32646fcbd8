import numpy as np
import pytest
from random_play import randomly_played

from coven_rl import agents, envs
from coven_rl.envs import InputError

EVERY_KIND = [
    "random",
    "greedy",
    "tactician",
    "mcts,simulations=16",
    "champion",
    "champion,strength=0.2",
    "grandmaster,simulations=16",
]


class Last(agents.Agent):
    def choose(self, position):
        return position.legal_actions()[-1]


@pytest.fixture(scope="module")
def view():
    return randomly_played(12, 60)


@pytest.mark.parametrize("name", EVERY_KIND)
def test_an_explanation_is_of_the_choice_that_would_be_made(name, view):
    chooser, explainer = (agents.load(name, seed=1) for _ in range(2))
    for position in map(view.position, range(len(view))):
        why = explainer.explain(position, top=3)
        assert why.action == chooser.choose(position)
        assert why.action in [each.action for each in why.alternatives]
        assert 2 <= len(why.alternatives) <= 3
        for each in why.alternatives:
            assert each.description == position.describe(each.action)
            assert (each.probability, each.value) != (None, None)
        assert [line[0] for line in str(why).splitlines()].count(">") == 1


def test_a_policy_gives_every_probability_in_order(view):
    position = view.position(0)
    why = agents.load("champion").explain(position, top=None)
    probabilities = [each.probability for each in why.alternatives]
    assert sorted(each.action for each in why.alternatives) == position.legal_actions()
    assert probabilities == sorted(probabilities, reverse=True)
    assert (why.alternatives[0].action, sum(probabilities)) == (why.action, pytest.approx(1))


def test_a_script_takes_the_action_that_it_values_most(view):
    script = agents.load("tactician", seed=0)
    values = script.values(view)
    assert np.array_equal(np.isfinite(values), view.action_mask)
    assert np.array_equal(values[np.arange(12), script.choose_batch(view)], values.max(axis=1))
    assert script.explain(view.position(3)).alternatives[0].value == values[3].max()


def test_an_agent_that_only_chooses_names_its_choice(view):
    position = view.position(0)
    last = position.legal_actions()[-1]
    assert str(Last().explain(position)) == f">  {position.describe(last)}"
    with pytest.raises(InputError, match="top"):
        Last().explain(position, top=0)


def test_a_weakened_policy_gives_the_chances_that_it_plays_by(view):
    position = view.position(0)
    why = agents.load("champion,strength=0").explain(position, top=None)
    even = 1 / len(position.legal_actions())
    assert all(each.probability == pytest.approx(even, rel=0.01) for each in why.alternatives)


@pytest.mark.parametrize("name", EVERY_KIND)
def test_a_finished_game_has_nothing_to_explain(name):
    env, player = envs.make("coven", map="foundry"), agents.load("random", seed=0)
    env.reset(seed=0)
    while not env.terminations["player_0"]:
        env.step(player.act(env))
    with pytest.raises(envs.IllegalAction, match="the game is over"):
        agents.load(name).explain(env.position())
