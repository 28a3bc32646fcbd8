"""Which wielders play."""

import pytest

from coven_rl import envs
from coven_rl.envs.core.errors import InputError
from coven_rl.envs.unseen.arena.game import UnseenArena
from coven_rl.envs.unseen.line_ups import line_up

KNOWN = ["Sparrow", "Peter", "Aria", "River", "Fifth", "Sixth"]
TEAMS = 0, 0, 1, 1


def wielders(seed=0, **options):
    return UnseenArena(**options).new_state(seed).scenario()["wielders"]


@pytest.mark.parametrize(
    "option",
    [
        KNOWN[:4],
        tuple(KNOWN[:4]),
        "Sparrow,Peter,Aria,River",
        " sparrow, PETER; aria , River ",
    ],
)
def test_wielders_are_named_in_a_list_or_a_line_however_they_are_spelt(option):
    assert wielders(wielders=option) == KNOWN[:4]


@pytest.mark.parametrize("anybody", [None, "random"])
def test_a_seat_may_be_left_to_chance(anybody):
    game = UnseenArena(team_size=1, wielders=["Aria", anybody])
    line_ups = {tuple(game.new_state(seed).scenario()["wielders"]) for seed in range(40)}
    assert line_ups == {("Aria", name) for name in KNOWN}


def test_wielders_who_share_a_name_are_numbered():
    state = UnseenArena(wielders="Aria, Peter, Aria, Aria").new_state(0)
    assert [each.name for each in state.world.wielders] == ["Aria 1", "Peter", "Aria 2", "Aria 3"]


@pytest.mark.parametrize(
    ("option", "complaint"),
    [
        (
            "Sparow, Peter, Aria, River",
            "wielders: unknown wielder 'Sparow'. Did you mean 'Sparrow'",
        ),
        (KNOWN[:3], "wielders.*4"),
        (KNOWN, "wielders.*4"),
        (7, "wielders"),
    ],
)
def test_a_line_up_that_cannot_play_is_refused(option, complaint):
    with pytest.raises(InputError, match=complaint):
        UnseenArena(wielders=option)


def test_no_line_up_of_the_test_split_is_met_in_training_in_any_order():
    def met(split):
        drawn = (line_up((None,) * 4, TEAMS, KNOWN, seed, split) for seed in range(300))
        return {frozenset([tuple(sorted(each[:2])), tuple(sorted(each[2:]))]) for each in drawn}

    train, test = met("train"), met("test")
    assert train.isdisjoint(test)
    assert len(train) > 2 * len(test) > 40


@pytest.mark.parametrize("split", ["train", "test"])
def test_a_lone_wielder_fills_either_split(split):
    assert line_up((None,) * 4, TEAMS, ["Aria"], 0, split) == ["Aria"] * 4


@pytest.mark.parametrize("name", ["teams", "team_size"])
def test_a_reset_cannot_change_the_seats(name):
    with pytest.raises(InputError, match=f"unknown reset option '{name}'"):
        envs.make("unseen_arena").reset(options={name: 3})


def test_totals_count_what_seats_share_only_once():
    arena = envs.load_game("unseen_arena")
    assert arena.totals({"score": [2, 2, 1, 1], "levels": [2, 2, 1, 1]}) == {
        "score": 3,
        "levels": 6,
    }
    coop = envs.load_game("unseen_coop", scenario="Who's Counting?")
    counters = {"lp": [9, 9, 4, 4], "rounds": [7] * 4, "progress": [50] * 4}
    assert coop.totals(counters) == {"lp": 13, "rounds": 7, "progress": 50}
