"""Every number in the rule data is one that the rules really read."""

import functools
import random
import re
import tomllib

import pytest

from coven_rl import envs
from coven_rl.envs.coven.house_rules import DATA

GAMES = 300  # a test stops at the first that differs, which is nearly always among the first few
FIXED = ("board_width", "board_height")  # another size compiles again
# Caps that play seldom meets, and numbers whose next value up is invalid or out of play.
CHANGES = {
    "most_models": 5,
    "most_attacks": 1,
    "units.Demagogue.least": 0,
    "repeat_attacks": "once",
}


def settings(table, prefix=""):
    for key, value in table.items():
        if isinstance(value, dict):
            yield from settings(value, f"{prefix}{key}.")
        elif isinstance(value, int) or re.fullmatch(r"\d*D\d+", str(value)) or key in CHANGES:
            yield prefix + key, value


def changed(key, value):
    if key in CHANGES:
        return CHANGES[key]
    if isinstance(value, bool):
        return not value
    return value + 1 if isinstance(value, int) else f"{value}+1"


def every_change():
    for path in (DATA / "rules.toml", DATA / "designations" / "terra-28.toml"):
        for key, value in settings(tomllib.loads(path.read_text())):
            if key not in FIXED:
                yield key, changed(key, value)


def brawl(game, seed):
    """The choices and events of a game between players who close in and seldom pass."""
    state, rng = game.new_state(seed), random.Random(seed)
    rally = rng.choice([(6, 6), (12, 12), (18, 18)])

    def distance(action):
        point = state.place(action).point
        return abs(complex(*point) - complex(*rally)) if point else 0

    while not state.done:
        legal = state.legal_actions()
        state.apply(min(rng.choices(legal, k=5), key=distance))
        yield legal, state.events()


@functools.cache
def printed_brawl(seed):
    return list(brawl(printed_game(), seed))


@functools.cache
def printed_game():
    return envs.load_game("coven", map="wasteland")


def plays_differently(game, seed):
    steps = zip(brawl(game, seed), printed_brawl(seed), strict=False)
    return any(step != printed for step, printed in steps)


@pytest.mark.parametrize(("key", "value"), list(every_change()))
def test_changing_a_number_changes_play(key, value):
    game = envs.load_game("coven", map="wasteland", rules={key: value})
    assert any(plays_differently(game, seed) for seed in range(GAMES))


def test_restating_a_number_changes_nothing():
    game = envs.load_game("coven", map="wasteland", rules={"move": 6, "units.gunner.hp": 3})
    assert not any(plays_differently(game, seed) for seed in range(3))
