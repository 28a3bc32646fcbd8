"""The shipped opponents, their strength, and fine-tuning them."""

import itertools
import json
import tomllib

import numpy as np
import pytest
import torch
from random_play import randomly_played

from coven_rl import agents, train
from coven_rl.agents.shipped import levels, recipes
from coven_rl.envs import InputError
from coven_rl.train.settings import Settings

LEVELS = ["novice", "veteran", "champion", "grandmaster"]
MOST_BYTES = 2_000_000
QUICK = {"map": "foundry", "split": "train"}


@pytest.fixture(scope="module")
def view():
    return randomly_played(64, 170)


def test_every_level_is_named_and_small():
    assert agents.names() == ["random", "greedy", "tactician", "mcts", *LEVELS]
    assert all(level.weights.stat().st_size <= MOST_BYTES for level in levels("coven").values())


@pytest.mark.parametrize("name", LEVELS[:3])
def test_a_levels_record_agrees_with_its_recipe_which_never_sees_the_test_split(name):
    recipe = recipes("coven")[name]
    settings = Settings.read(tomllib.loads(recipe.read_text("utf-8")))
    record = json.loads(recipe.with_suffix(".json").read_text("utf-8"))
    assert 0 <= record["steps"] - settings.steps < settings.n_envs
    assert settings.split == "train"
    assert record["scores"]["tactician"]["games"] >= 2000


@pytest.mark.filterwarnings("error")
def test_the_champion_was_trained_on_todays_rules_and_observation(view):
    assert view.action_mask[np.arange(64), agents.load("champion").choose_batch(view)].all()


def test_the_champion_plays_as_its_record_says():
    record = json.loads(recipes("coven")["champion"].with_suffix(".json").read_text("utf-8"))
    result = train.match("champion", "tactician", 512)
    assert result.score == pytest.approx(record["scores"]["tactician"]["score"], abs=0.05)


def test_the_levels_are_in_order():
    for weaker, stronger in itertools.pairwise(LEVELS[:3]):
        assert train.match(stronger, weaker, 384, **QUICK).low > 0.5


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    "game", ["crucible", "coven_multiplayer", "crucible_multiplayer", "unseen_arena"]
)
def test_each_other_games_champion_is_small_and_plays_as_its_record_says(game):
    recipe = recipes(game)["champion"]
    settings = Settings.read(tomllib.loads(recipe.read_text("utf-8")))
    record = json.loads(recipe.with_suffix(".json").read_text("utf-8"))
    assert (settings.game, settings.split) == (game, "train")
    assert levels(game)["champion"].weights.stat().st_size <= MOST_BYTES
    result = train.match("champion", "tactician", 128, game=game)
    assert result.score == pytest.approx(record["scores"]["tactician"]["score"], abs=0.12)


def test_the_grandmaster_is_the_champion_with_search():
    grandmaster = agents.load("Grandmaster, seconds = 0.5")
    assert isinstance(grandmaster, agents.GuidedSearch)
    assert recipes("coven")["grandmaster"] == recipes("coven")["champion"]
    assert grandmaster.budget.seconds == 0.5
    theirs, champions = (
        each.policy.state_dict() for each in (grandmaster.policy, agents.load("champion"))
    )
    assert all(torch.equal(theirs[name], champions[name]) for name in champions)


def test_lower_strength_strays_further_from_the_best_until_it_is_random(view):
    def agreement(agent):
        return np.mean([agent.choose_batch(view) == best for _ in range(20)])

    best = agents.load("champion").choose_batch(view)
    shares = [agreement(agents.load(f"champion,strength={s}", seed=0)) for s in (1, 0.8, 0.4, 0)]
    assert shares[0] == 1 > shares[1] > shares[2] > shares[3]
    assert shares[3] == pytest.approx(np.mean(1 / view.action_mask.sum(axis=1)), abs=0.03)


@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("champion,strength=2", "strength is a number from 0 to 1, not 2"),
        ("champion,strength=nan", "from 0 to 1"),
        ("champion,strength=high", "not 'high'"),
        ("champion,strenght=.5", "Did you mean 'strength'"),
        ("champion,deterministic=no", "true or false, not 'no'"),
        ("grandmaster,strength=0.5", "fewer simulations"),
        ("champoin,strength=0.5", "Did you mean 'champion'"),
    ],
)
def test_a_bad_keyword_is_named(source, message):
    with pytest.raises(InputError, match=message):
        agents.load(source)


def test_a_path_keeps_its_own_commas(tmp_path):
    agents.load("novice").save(tmp_path / "run,seed=1")
    assert agents.load(f"{tmp_path / 'run,seed=1'}").strength == 1
    assert agents.load(f"{tmp_path / 'run,seed=1'},strength=.5").strength == 0.5


def test_a_users_maskable_ppo_starts_from_a_level_and_leaves_it_alone(view):
    champion = agents.load("champion")
    before = champion.choose_batch(view).tolist()
    model = agents.to_sb3(champion, agents.make_vec_env("coven", 8, seed=0), batch_size=64, seed=0)
    tuned = agents.from_sb3(model)
    assert tuned.choose_batch(view).tolist() == before
    model.learn(256)
    name = "network.facts.0.weight"
    assert not torch.equal(model.policy.state_dict()[name], champion.policy.state_dict()[name])
    assert np.mean(tuned.choose_batch(view) == before) > 0.8
    assert champion.choose_batch(view).tolist() == before


def test_only_a_policy_can_be_fine_tuned():
    with pytest.raises(InputError, match="not from this Greedy"):
        agents.to_sb3("greedy", agents.make_vec_env("coven", 2))
