"""A sample of every file format. They stand for users' files, so they are never made again."""

from random_play import DATA

FORMATS = DATA / "formats"
OPTIONS = {"list.toml": "lists", "map.toml": "map", "rules.toml": "rules"}
OTHER_OPTIONS = {
    "coven_multiplayer": {"players": 3},
    "crucible_multiplayer": {"players": 3},
    "unseen_coop": {"difficulty": "gentle"},
}


def content_of(game, folder=None):
    """The options that play a game with its samples. Coven's list names its Designation."""
    files = {option: (folder or FORMATS / game) / name for name, option in OPTIONS.items()}
    found = {option: file for option, file in files.items() if file.exists()}
    return found | OTHER_OPTIONS.get(game, {})
