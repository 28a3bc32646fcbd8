"""Data sets, as Minari loads them, against the games that they claim to hold."""

import json
import socket

import minari
import numpy as np
import pytest
from gymnasium.utils.env_checker import data_equivalence
from toy_game import Race, RaceState
from typer.testing import CliRunner

from coven_rl import agents, envs
from coven_rl.envs import InputError
from coven_rl.train import cli, datasets
from coven_rl.train.datasets import collect


class Quitter(agents.Agent):
    """Presses Ctrl+C once some episodes have been written."""

    moves = 0

    def choose(self, position):
        Quitter.moves += 1
        if Quitter.moves > 100:
            raise KeyboardInterrupt
        return position.legal_actions()[0]


class Noise(Race):
    """Its observation is what Minari takes for an image."""

    layout = envs.Layout({"blank": 255}, options=envs.Rows(32, {f"{n}": 255 for n in range(32)}))

    def new_state(self, seed):
        return NoiseState(self, seed)


class NoiseState(RaceState):
    def observe(self, seat):
        return np.random.default_rng(self.moves).integers(256, size=1 + 32 * 32, dtype=np.uint8)


@pytest.fixture(autouse=True)
def root(tmp_path, monkeypatch):
    monkeypatch.setenv("MINARI_DATASETS_PATH", str(tmp_path / "sets"))
    monkeypatch.setattr(socket.socket, "connect", lambda *_: pytest.fail("used the network"))
    monkeypatch.chdir(tmp_path)
    return tmp_path / "sets"


def collected(*arguments, **options):
    return minari.load_dataset(collect(*arguments, **options).dataset_id)


def facts_of(dataset):
    return list(dataset.storage.get_episode_metadata(dataset.episode_indices))


def seats_of(dataset):
    return [(facts["game"], facts["seat"]) for facts in facts_of(dataset)]


def replayed(env, facts):
    """What the seat is shown at each decision and at the end, and what it plays."""
    env.reset(seed=facts["seed"])
    moves, shown, actions = list(facts["game_actions"]), [], []
    for name in env.agent_iter():
        _, _, terminated, truncated, _ = last = env.last()
        action = None if terminated or truncated else moves.pop(0)
        if name == f"player_{facts['seat']}":
            shown.append(last)
            actions.append(action)
        env.step(action)
    assert not moves
    return shown, actions[:-1]


def row_of(observations, at):
    if isinstance(observations, dict):
        return {name: part[at] for name, part in observations.items()}
    return observations[at]


def assert_replays(dataset, env):
    for episode, facts in zip(dataset, facts_of(dataset), strict=True):
        shown, actions = replayed(env, facts)
        seen, rewards, terminations, truncations, infos = zip(*shown, strict=True)
        for at, each in enumerate(seen):
            assert data_equivalence(row_of(episode.observations, at), each["observation"], True)
        assert np.array_equal(episode.infos["action_mask"], [each["action_mask"] for each in seen])
        assert episode.actions.tolist() == actions
        assert episode.rewards == pytest.approx([sum(rewards[:2]), *rewards[2:]], abs=1e-6)
        assert episode.rewards.sum() == pytest.approx(facts["outcome"], abs=1e-5)
        assert tuple(episode.terminations) == terminations[1:]
        assert tuple(episode.truncations) == truncations[1:]
        assert facts["counters"] == infos[-1]
        assert json.loads(facts["scenario"]) == json.loads(json.dumps(env.scenario()))
    assert dataset.total_steps == sum(map(len, dataset)) > 0


def test_self_play_keeps_both_seats_of_games_from_the_train_split():
    dataset = collected("greedy", games=3)
    assert seats_of(dataset) == [(game, seat) for game in range(3) for seat in range(2)]
    assert len({facts["seed"] for facts in facts_of(dataset)}) == 3
    assert_replays(dataset, envs.make("coven", split="train"))
    assert list(minari.list_local_datasets()) == ["coven-greedy-v0"]
    on_disk = (dataset.storage.data_path / "main_data.hdf5").stat().st_size
    assert on_disk < dataset.total_steps * len(envs.load_game("coven").layout.flat_bounds) / 10


def test_against_an_opponent_only_the_agents_seat_is_kept():
    options = {"observation": "flat", "shaping": 0.5, "missions": "corpses", "split": "test"}
    dataset = collected("greedy", "random", games=4, seed=3, **options)
    assert seats_of(dataset) == [(0, 0), (1, 1), (2, 0), (3, 1)]
    assert [facts["outcome"] for facts in facts_of(dataset)] == [1] * 4
    assert_replays(dataset, envs.make("coven", **options))
    wanted = {"format": 1, "env": "coven-v0", "agent": "greedy", "opponent": "random", "seed": 3}
    assert dataset.storage.metadata["coven_rl"].items() >= (wanted | {"options": options}).items()


def test_the_recovered_environment_shows_what_an_episode_began_with():
    dataset = collected("random", "greedy", games=1, setup="auto", first_turn=0)
    env = dataset.recover_environment(seat=0)
    observation, info = env.reset(seed=facts_of(dataset)[0]["seed"])
    assert (env.observation_space, env.action_space) == (
        dataset.observation_space,
        dataset.action_space,
    )
    assert data_equivalence(observation, row_of(dataset[0].observations, 0), True)
    assert np.array_equal(info["action_mask"], dataset[0].infos["action_mask"][0])
    assert env.spec.kwargs["opponent"] == "greedy"
    assert dataset.recover_environment(eval_env=True).spec.kwargs["split"] == "test"


def test_an_opponent_that_has_no_name_must_be_given_again():
    dataset = collected(agents.load("random"), games=1, game="toy_race")
    with pytest.raises(InputError, match="not an Agent"):
        dataset.recover_environment()
    assert dataset.recover_environment(opponent="random").action_space.n == 3


def test_a_list_follows_its_agent():
    dataset = collected("random", "greedy", games=2, own={"lists": "flagellants"})
    lists = {json.loads(facts["scenario"])["lists"][facts["seat"]] for facts in facts_of(dataset)}
    assert len(lists) == 1
    assert dataset.env_spec is None


def test_a_game_of_three_may_be_truncated_and_outlast_a_batch(monkeypatch):
    monkeypatch.setattr(datasets, "GAMES_AT_ONCE", 2)
    dataset = collected("random", games=10, game="toy_race", most_moves=16)
    assert seats_of(dataset) == [(game, seat) for game in range(10) for seat in range(3)]
    assert {episode.truncations[-1] for episode in dataset} == {True, False}
    assert_replays(dataset, envs.make("toy_race", most_moves=16))


def test_a_seat_that_never_decides_has_no_episode():
    assert seats_of(collected("random", games=1, game=Race(most_moves=2))) == [(0, 0), (0, 1)]


def test_the_agent_plays_all_of_its_team(monkeypatch):
    monkeypatch.setattr(Race, "teams", (0, 1, 0))
    dataset = collected("random", "mcts,simulations=2", games=2, game="toy_race")
    assert seats_of(dataset) == [(0, 0), (0, 2), (1, 1)]
    assert dataset.recover_environment().spec.kwargs["teammate"] == "random"
    monkeypatch.setattr(Race, "teams", (0, 0, 0))
    with pytest.raises(InputError, match="co-operative"):
        collect("random", "mcts", game="toy_race")


def test_bytes_that_look_like_an_image_are_kept_exactly():
    dataset = collected("random", games=1, game=Noise())
    assert minari.dataset.minari_storage.is_image_space(dataset.observation_space["options"])
    assert_replays(dataset, envs.make(Noise()))


def test_a_seed_fixes_the_games():
    def games(dataset_id, seed):
        dataset = collected("random", games=5, dataset_id=dataset_id, game="toy_race", seed=seed)
        return [episode.actions.tolist() for episode in dataset]

    assert games("a-v0", 1) == games("ours/b-v0", 1) != games("c-v0", 2)


def test_a_data_set_is_never_overwritten():
    first = collect("random", games=2, game="toy_race")
    with pytest.raises(InputError, match="already exists"):
        collect("random", games=1, game="toy_race")
    assert len(minari.load_dataset(first.dataset_id)) == first.episodes == 6


def test_an_interrupted_run_leaves_nothing(root):
    listed = []
    with pytest.raises(KeyboardInterrupt):
        collect(
            Quitter(),
            game="toy_race",
            progress=lambda _: listed.append(minari.list_local_datasets()),
        )
    assert listed[0] == {}
    assert not list(root.iterdir())


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ({"games": 0}, "games is a whole number"),
        ({"dataset_id": "games"}, "a Minari id is like"),
        ({"dataset_id": "../games-v0"}, "a Minari id is like"),
        ({"illegal": "forfeit"}, "only legal actions"),
        ({"out": __file__}, "cannot write"),
    ],
)
def test_mistakes_are_named(options, cause):
    with pytest.raises(InputError, match=cause):
        collect("random", game="toy_race", **options)


def test_the_command_says_how_to_load_what_it_saved(root):
    command = ["collect", "random", "--game", "toy_race", "--games", "2", "--out", "sets"]
    said = CliRunner().invoke(cli.app, command).stdout
    assert 'minari.load_dataset("toy_race-random-v0")' in said
    result = json.loads(
        CliRunner().invoke(cli.app, [*command, "--id", "ours/b-v1", "--json"]).stdout
    )
    assert result["root"] == str(root)
    assert result["steps"] == minari.load_dataset("ours/b-v1").total_steps
