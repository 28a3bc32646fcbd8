import numpy as np
import pytest

from coven_rl import agents, envs, train
from coven_rl.train.scores import GameResult, score_of


class Witness(agents.Agent):
    """Notes how each of its games was set up."""

    def __init__(self):
        self.games, self.seeds = [], []

    def reset(self, seed=None):
        self.seeds.append(seed)
        self.fresh = True

    def choose(self, position):
        if self.fresh:
            snapshot, self.fresh = position.snapshot(), False
            self.games.append((position.player, snapshot["sides"], snapshot["map"]))
        return position.legal_actions()[-1]


class Cheat(agents.Agent):
    def choose(self, position):
        return int(position.action_mask().argmin())


def test_each_held_out_scenario_is_played_from_both_seats():
    witness = Witness()
    train.match(witness, "random", 6)
    assert [seat for seat, _, _ in witness.games] == [0, 1] * 3
    setups = [
        (str([(s["army"], s["mission"]) for s in sides]), at["name"])
        for _, sides, at in witness.games
    ]
    assert setups[0::2] == setups[1::2]
    assert len(set(setups)) == 3
    muster = envs.load_game("coven").rulebook.musters[0]
    assert {muster.parse(s["army"]).split for _, sides, _ in witness.games for s in sides} == {
        "test"
    }
    assert all(name.startswith("test") for _, name in setups)
    assert len(set(witness.seeds)) == 6


def test_a_list_follows_its_agent():
    witness = Witness()
    train.match(
        witness, "random", 2, own={"lists": "flagellants"}, opponents={"lists": "summoners"}
    )
    for seat, sides, _ in witness.games:
        assert "auto-chirurgeon" in sides[seat]["army"]
        assert "cursed tome" in sides[1 - seat]["army"]


def test_a_seed_fixes_a_match_and_its_parts_add_up():
    result = train.match("random", "random", 131, seed=1)
    assert result == train.match("random", "random", 131, seed=1)
    assert result != train.match("random", "random", 131, seed=2)
    assert result.wins + result.draws + result.losses == result.games == 131
    assert result.score == (result.wins + result.draws / 2) / 131
    assert [part.games for part in result.by_seat.values()] == [66, 65]
    assert len(result.by_mission) == 6
    assert sum(part.wins for part in result.by_mission.values()) == result.wins


def test_an_illegal_action_raises_or_forfeits():
    with pytest.raises(envs.IllegalAction):
        train.match(Cheat(), "random", 2)
    assert train.match(Cheat(), "random", 4, illegal="forfeit").losses == 4


@pytest.mark.parametrize("shared_luck", [0.0, 1.0])
def test_the_interval_covers_the_true_score_95_times_in_100(shared_luck):
    rng, covered = np.random.default_rng(0), 0
    for _ in range(1000):
        luck = rng.random((60, 2))
        luck[:, 1] = np.where(rng.random(60) < shared_luck, luck[:, 0], luck[:, 1])
        score = score_of(
            [GameResult(n, s, "", float(won)) for (n, s), won in np.ndenumerate(luck < 0.7)]
        )
        covered += score.low <= 0.7 <= score.high
    assert 930 <= covered <= 975


def test_a_clean_sweep_is_not_certainty():
    score = score_of([GameResult(number // 2, number % 2, "", 1.0) for number in range(20)])
    assert 0.6 < score.low < 0.8
    assert score.high == 1


@pytest.mark.parametrize("action", [None, 99_999, 1.5])
def test_nonsense_forfeits_like_any_illegal_action(action):
    class Babbler(agents.Agent):
        def choose(self, position):
            return action

    assert train.match(Babbler(), "random", 2, illegal="forfeit").losses == 2


@pytest.mark.parametrize("spoil", [lambda actions: actions + 0.7, lambda actions: actions[:0]])
def test_a_batch_of_choices_is_checked(spoil):
    class Sloppy(Cheat):
        def choose_batch(self, view):
            return spoil(view.action_mask.argmax(axis=1))

    with pytest.raises(envs.IllegalAction, match="whole numbers"):
        train.match(Sloppy(), "random", 2)


def test_an_option_is_for_the_seats_or_for_the_agents():
    with pytest.raises(envs.InputError, match="not both"):
        train.match("random", "random", 2, own={"lists": "summoners"}, lists="flagellants")
