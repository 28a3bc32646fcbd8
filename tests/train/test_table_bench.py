"""The table's benchmark."""

import contextlib
import json

import pytest
from served_table import serving

from coven_rl import envs
from coven_rl.train.bench import table as table_bench


@pytest.mark.parametrize(
    ("name", "options"),
    [("unseen_arena", {"team_size": 2}), ("unseen_coop", {"team_size": 3})],
)
def test_it_fills_every_seat_however_the_seats_are_teamed(name, options, tmp_path, monkeypatch):
    game, seated = envs.load_game(name, **options), []

    @contextlib.contextmanager
    def served(*flags):
        with serving(tmp_path, game) as table:
            yield f"127.0.0.1:{table.port}"

    def sit_down(player, seats):
        seated.append(len(seats))
        player.ask("start", "games", {"seats": seats})

    monkeypatch.setattr(table_bench, "served", served)
    monkeypatch.setattr(table_bench.Player, "play", sit_down)
    monkeypatch.setattr(table_bench, "spread", len)  # no game is played, so nothing is timed
    table_bench.bench_table("random", games=1, pause=0, seed=0)
    assert seated == [game.players]


@pytest.mark.slow
def test_a_whole_game_is_timed_on_a_table_of_its_own(coven):
    arguments = "--table", "random", "--games", 1, "--pause", 0, "--json"
    waits = json.loads(coven("bench", *arguments)[1])
    assert waits["click"]["count"] == waits["hover"]["count"] > 10
    assert waits["AI decision"]["count"] >= waits["AI reply"]["count"] > 10
