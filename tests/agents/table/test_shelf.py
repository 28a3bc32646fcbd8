"""A table's game keeps its options when the page asks for another number of players."""

import pytest

from coven_rl import envs
from coven_rl.agents.table.shelf import Shelf


@pytest.mark.parametrize(
    "given",
    [str, lambda path: path, lambda path: [str(path)], lambda path: (path, {"move": 5})],
    ids=["text", "path", "list", "layers"],
)
def test_house_rules_outlast_a_change_in_the_number_of_players(given, tmp_path):
    path = tmp_path / "short.toml"
    path.write_text("rounds = 2\n")
    game = envs.load_game("coven_multiplayer", players=3, rules=given(path), pick_order=[2, 1, 0])
    larger = Shelf(game).game(players=4)
    assert (larger.players, larger.rulebook.core.rounds) == (4, 2)
