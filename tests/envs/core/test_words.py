"""The grammar that the games' descriptions share."""

import pytest

from coven_rl import envs
from coven_rl.envs.core.words import agreeing, counted


@pytest.mark.parametrize(
    ("parts", "words"),
    [((1, "die"), "1 die"), ((0, "hit"), "0 hits"), (("D3", "Injury", "more"), "D3 more Injuries")],
)
def test_a_noun_agrees_with_its_number(parts, words):
    assert counted(*parts) == words


@pytest.mark.parametrize(
    ("one", "several"),
    [("is placed", "are placed"), ("fights", "fight"), ("may not pass", "may not pass")],
)
def test_a_verb_agrees_with_its_subject(one, several):
    assert (agreeing(one, False), agreeing(one, True)) == (one, several)


def test_the_pit_has_its_article_in_a_sentence():
    state = envs.load_game("unseen_coop").new_state(0)
    assert state.cell_name(state.game.board.pit) == "the Pit"
