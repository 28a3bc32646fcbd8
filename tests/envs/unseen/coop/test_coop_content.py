"""Options, and rules and maps from a user's files, with and without mistakes."""

import re

import pytest
import tomli_w
from coop_positions import COUNTING, FEAR, GUILT, MIST, PIT, SICKNESS, SUBURB, TRAP, outfitted
from damage import REMOVED, changed
from unseen_positions import COLOURS

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.core.files import read_toml
from coven_rl.envs.unseen.coop.game import UnseenCoop
from coven_rl.envs.unseen.coop.sheet import DATA

FILES = {"rules": read_toml(DATA / "rules.toml"), "map": SUBURB}


def without_door(*zones):
    return [door for door in SUBURB["doors"] if door != list(zones)]


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("campaign", "Chapter 1"),
        ("chapter-4", "Chapter 4"),
        ("the beast", "Chapter 7"),
        ("TRAP", TRAP),
        ("it\u2019s a trap!", TRAP),
        ("black_mist", MIST),
        ("whos counting", COUNTING),
    ],
)
def test_a_scenario_goes_by_its_title_or_a_short_one_however_it_is_typed(name, title):
    assert UnseenCoop(name).scenario == title


def test_a_rules_file_need_hold_only_what_it_changes_and_may_add_a_difficulty(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("team_size = 6\n[difficulties.Gentle]\noverwhelmed_at = 5\n")
    game = UnseenCoop(difficulty="gentle", rules=path)
    assert (game.players, game.new_state(0).world.difficulty.overwhelmed_at) == (6, 5)
    assert UnseenCoop(COUNTING, rules=path).teams == (0, 0, 0, 1, 1, 1)


def test_a_map_of_ones_own_is_played_with_the_same_actions():
    plan = changed(SUBURB, ("zones", "Alley"), {"at": [0, 12], "size": [2, 2]})
    plan |= {"start": "alley", "doors": [*plan["doors"], ["Alley", "Street 2"]]}
    game = UnseenCoop(map=plan)
    state = outfitted(game.new_state(0))
    moves = [state.describe(action) for action in state.legal_actions() if action < 40]
    assert [move.split(" moves to ")[1] for move in moves] == ["Street 2"]
    assert game.layout == UnseenCoop().layout


@pytest.mark.parametrize(
    ("option", "path", "value", "complaint"),
    [
        ("rules", ["team_size"], 7, "team_size: .*6, not 7"),
        ("rules", ["team_size"], 1, "team_size: .*2, not 1"),
        ("rules", ["defeat_share"], 50, "defeat_share: .*1, not 50"),
        ("rules", ["spawn"], 2, "unknown key 'spawn'. Did you mean 'spawns'"),
        ("rules", ["levels", "purpel"], {}, "levels.purpel: unknown level .* 'purple'"),
        ("rules", ["levels", "red"], {"lite": 1}, "levels.red: unknown key 'lite'"),
        ("rules", ["wielders", 1, "favours"], "axe", "wielders.1.favours: unknown weapon type"),
        ("rules", ["difficulties", "Easy", "removed_at"], 3, "difficulties.Easy: removed_at"),
        ("rules", ["darkness", "cards"], [{"sp": 1, "lp": 1, "copies": 0}], "darkness: .*no cards"),
        ("rules", ["missions", "seals_to_win"], 7, "missions.seals_to_win: .*6, not 7"),
        ("map", ["doors"], without_door("Street 5", "Street 6"), "doors: .*not connected: .*6'"),
        ("map", ["doors"], without_door(FEAR, SICKNESS), "doors: .* but through the Pit"),
        ("map", ["doors", 0, 1], "Stret 2", "doors: unknown zone 'Stret 2'. Did you mean"),
        ("map", ["doors", 0, 1], "Hall 1", "doors: 'Hall 1' is a room"),
        ("map", ["pages"], {c: ["Exit 1", "Hall 2"] for c in COLOURS}, "pages: .*not connected"),
        ("map", ["pages", "red", 0], PIT, "pages: 'Pit' is not a room"),
        ("map", ["lairs", 0], "Exit 2", "lairs: each building must have one"),
        ("map", ["gates", 0], "Street 1", "gates: 'Street 1' is not beside the Pit"),
        ("map", ["start"], PIT, "start: 'Pit' is not a street"),
        ("map", ["buildings", "red", "dark_zone"], GUILT, "buildings: 'Guilt .* is used twice"),
        ("map", ["buildings", "red"], REMOVED, "buildings: .*at least 6"),
        ("map", ["pit"], REMOVED, "pit: this key is required"),
    ],
)
def test_a_mistake_is_told_by_its_file_field_and_cause(tmp_path, option, path, value, complaint):
    file = tmp_path / f"my-{option}.toml"
    file.write_text(tomli_w.dumps(changed(FILES[option], path, value)))
    with pytest.raises(InputError, match=f"^{re.escape(str(file))}: {complaint}"):
        UnseenCoop(**{option: file})


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"team_size": 7}, "team_size: in Chapter 1 a team has 2 to 6 wielders, not 7"),
        ({"team_size": 1}, "team_size: .*not 1"),
        ({"team_size": 2.5}, "team_size: .*not 2.5"),
        ({"scenario": COUNTING, "team_size": 4}, "team_size: .* 2 to 3 wielders, not 4"),
        ({"scenario": "twisted word"}, "unknown scenario .* Did you mean 'Twisted Words'"),
        ({"scenario": "Chapter 8"}, "unknown scenario 'Chapter 8'"),
        ({"difficulty": "very hrd"}, "unknown difficulty .* Did you mean 'Very Hard'"),
        ({"map": "suburbs"}, "unknown map .* Did you mean 'suburb'"),
    ],
)
def test_an_impossible_option_is_refused_with_the_cause(options, complaint):
    with pytest.raises(InputError, match=complaint):
        UnseenCoop(**options)


def test_the_next_game_cannot_have_other_teams():
    with pytest.raises(InputError, match=r"scenario: Who's Counting\? has other teams"):
        UnseenCoop().with_scenario(scenario=COUNTING)
