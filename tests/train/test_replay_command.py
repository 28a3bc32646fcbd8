import functools
import json
import sys

import pytest
from PIL import Image
from random_play import DATA, advance, started
from toy_game import WALK, Race

from coven_rl import envs
from coven_rl.envs.core.seeds import Deal

FIXTURE = DATA / "replay.json"
ESCAPE = "\x1b[2J"


class Unregistered(Race):
    name = "unregistered"


@pytest.fixture
def replay(coven):
    return functools.partial(coven, "replay")


def test_it_prints_the_scenario_the_dice_and_the_result(replay):
    status, out, _ = replay(FIXTURE)
    lines = [line.strip() for line in out.splitlines()]
    assert (status, lines[0]) == (0, "coven-v0: Player 0 (tactician) against Player 1 (greedy)")
    assert {"Player 1: Corpses", "D6 for the roll-off to place first: 6, 1"} <= set(lines)
    search = lines.index("27. Player 0 (tactician): Demagogue searches the Corpse at (6, 13)")
    assert lines[search + 1] == "D6 for a search: 3"
    assert lines[-2] == "Player 0 wins, 4 to 3."


def test_json_is_one_document(replay):
    game = json.loads(replay(FIXTURE, "--json")[1])
    assert (game["outcome"], game["counters"]["vp"], len(game["steps"])) == ([1, -1], [4, 3], 116)
    assert (game["opening"][0]["dice"], game["steps"][26]["dice"]) == ([6, 1], [3])


def test_names_stay_text_in_print_and_in_a_gif(replay):
    names = ["[bold]Zoë[/bold]", f"{ESCAPE}\n\x9b\ud800"]
    advance(started(0), 2).replay(names).save("game.json")
    status, out, _ = replay("game.json", "--gif", "films/game.gif")
    assert status == 0
    assert r"Player 0 ([bold]Zoë[/bold]) against Player 1 (\x1b[2J\n\x9b\ud800)" in out
    assert out.replace("\n", "").isprintable()
    with Image.open("films/game.gif") as gif:
        assert gif.n_frames == 4


def test_a_game_of_ones_own_is_named_on_the_command_line(replay, monkeypatch):
    monkeypatch.setitem(sys.modules, "my_games", sys.modules[__name__])
    envs.Replay.record(Unregistered(goal=2), Deal(0, 0), [WALK], forfeit=ESCAPE).save("game.json")
    assert "--game module:Class" in replay("game.json")[2]
    assert (
        r"Player 1 forfeits: \x1b[2J." in replay("game.json", "--game", "my_games:Unregistered")[1]
    )


def test_a_damaged_replay_prints_and_writes_nothing(replay, tmp_path):
    saved = json.loads(FIXTURE.read_text("utf-8"))
    del saved["steps"][40]
    (tmp_path / "game.json").write_text(json.dumps(saved))
    status, out, errors = replay("game.json", "--gif", "game.gif")
    assert (status, out, errors.count("\n")) == (2, "", 1)
    assert errors.startswith("Error: game.json: step 41: ")
    assert not (tmp_path / "game.gif").exists()


def test_mistaken_paths_are_named(replay):
    assert replay("absent.json")[2].startswith("Error: cannot read absent.json")
    assert "ends in .gif" in replay(FIXTURE, "--gif", "game.json")[2]
