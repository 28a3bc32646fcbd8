"""Rules and maps from a user's files: as people save them, and with mistakes."""

import re
from pathlib import Path

import pytest
from arena_positions import AXE, BLADE, BOW, CROSSBOW, FORGE, PRAYER
from unseen_positions import LEVELS

from coven_rl.envs.core.errors import InputError
from coven_rl.envs.unseen import arena
from coven_rl.envs.unseen.arena.game import UnseenArena
from coven_rl.envs.unseen.arena.gifts import KINDS

DATA = Path(arena.__file__).parent / "data"
TEXTS = {
    "rules": (DATA / "rules.toml").read_text(),
    "map": (DATA / "maps" / "sea-of-glass.toml").read_text(),
}
DISPLAYS = {  # by the numbers of the Gifts in the book's list
    "Sparrow": (BOW, [2, 8, 17, 26, 20, 38, 21]),
    "Peter": (BLADE, [28, 9, 4, 31, 19, 13, 41]),
    "Aria": (AXE, [6, 22, 24, 5, 35, 33, 15]),
    "River": (PRAYER, [7, 25, 29, 23, 36, 18, 42]),
    "Fifth": (CROSSBOW, [14, 16, 40, 3, 39, 30, 12]),
    "Sixth": (PRAYER, [1, 10, 11, 27, 34, 37, 32]),
}
PLAIN = BLADE, AXE, BOW, CROSSBOW, PRAYER
SAVED_AS = {
    "with Windows line ends": lambda text: text.replace("\n", "\r\n").encode(),
    "with a byte order mark": lambda text: text.encode("utf-8-sig"),
    "in UTF-16": lambda text: text.encode("utf-16"),
    "with tabs": lambda text: re.sub("  +", "\t", text).encode(),
    "with no-break spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "with curly quotes": lambda text: text.replace('"', "\u201d").replace("'", "\u2019").encode(),
    "indented, with blank lines": lambda text: text.replace("\n", " \n\n  ").encode(),
    "in other capitals": lambda text: re.sub("blue|Petra|Plain|S1", swapped, text).encode(),
}


def swapped(match):
    return match[0].swapcase()


def content(game):
    weapons = list(map(game.sheet.starting_weapon, game.sheet.wielders))
    rules = game.sheet.model_dump(exclude={"wielders": {"__all__": "weapon"}})
    return rules, weapons, game.board.map.model_dump()


@pytest.fixture
def edited(tmp_path):
    def write(option, old, new):
        assert old in TEXTS[option]
        path = tmp_path / f"my-{option}.toml"
        path.write_text(TEXTS[option].replace(old, new, 1))
        return path

    return write


def test_the_six_wielders_share_out_the_42_gifts_with_variants_for_their_weapons():
    game = UnseenArena()
    for name, (weapon, numbers) in DISPLAYS.items():
        gifts = [game.rulebook.gift_at(name, level) for level in LEVELS]
        assert [KINDS.index(type(gift)) + 1 for gift in gifts] == numbers
        assert game.rulebook.displays[name].weapon == weapon
        assert all(gift.covers(game.cards.items[weapon]) for gift in gifts if gift.variant)


@pytest.mark.parametrize("option", TEXTS)
@pytest.mark.parametrize("how", SAVED_AS)
def test_a_file_means_the_same_however_it_was_saved(tmp_path, option, how):
    path = tmp_path / "mine.toml"
    path.write_bytes(SAVED_AS[how](TEXTS[option]))
    assert content(UnseenArena(**{option: path})) == content(UnseenArena())


def test_a_rules_file_need_hold_only_what_it_changes(tmp_path):
    path = tmp_path / "mine.toml"
    path.write_text("team_size = 1\n[trust]\nmiracle = 11\n")
    game = UnseenArena(rules=path)
    assert (game.players, game.sheet.trust.miracle, game.sheet.trust.discernment) == (2, 11, 3)
    assert game.rules_digest != UnseenArena().rules_digest
    assert UnseenArena(rules=path, team_size=3).players == 6


@pytest.mark.parametrize(
    ("option", "old", "new", "complaint"),
    [
        ("rules", '"Petra"', '"Petrol"', "wielders.1.gifts.0: unknown Gift 'Petrol'. Did you mean"),
        ("rules", " (crossbows)", "", "wielders.4.gifts.0: unknown Gift 'Dual Wield'. Did you"),
        ("rules", '"Petra", ', "", "wielders.1.gifts: a wielder has 7, one for each level, not 6"),
        ("rules", '"Plain Axe"', '"Shield"', "wielders.2.weapon: unknown starting weapon 'Shield'"),
        ("rules", '"Peter"', '"sparrow"', "wielders: 'Sparrow' is there twice"),
        ("rules", "team_size = 2", "team_size = 4", "team_size: .*3, not 4"),
        ("rules", "team_size = 2", "team_size = 0", "team_size: .*1, not 0"),
        ("rules", "team_size = 2", "team_size = 1.5", "team_size: .*not 1.5"),
        ("rules", "teams = 2", "teams = 1", "teams: .*2, not 1"),
        ("rules", "teams = 2", "teems = 2", "unknown key 'teems'. Did you mean 'teams'"),
        ("rules", 'blue = "red"', 'blue = "green"', "forges: each of the six chambers needs"),
        ("rules", 'blue = "red"', 'blue = "pink"', "forges.blue: unknown colour 'pink'"),
        ("rules", "format = 1", "format = 2", "its format is 2.*Upgrade"),
        ("rules", "format = 1", 'items = [{ name = "Lid", form = "shield" }]', "items.0.copies"),
        (
            "rules",
            "format = 1",
            'items = [{ name = "Lid", form = "pan" }]',
            "items.0.form: unknown",
        ),
        ("map", "S1  .", "S1  #", r"zones: the map is not connected: .* \(0, 3\)"),
        ("map", "walls = []", "walls = [[[5, 3], [6, 3]]]", r"zones: .*not connected: .* \(6, 3\)"),
        ("map", "walls = []", "walls = [[[1, 1], [3, 1]]]", "walls.0: .* not neighbouring zones"),
        ("map", ".  W ", ".  . ", "zones: the map needs one W, and has 0"),
        ("map", "S1  .", "S1  red", "zones: the map needs one red, and has 2"),
        ("map", "S1  .", "S1", "zones: row 4 has 6 words; row 1 has 7"),
        ("map", "purple", "purpel", "zones: unknown zone 'purpel'. Did you mean 'purple'"),
    ],
)
def test_a_mistake_is_told_by_its_file_field_and_cause(edited, option, old, new, complaint):
    path = edited(option, old, new)
    with pytest.raises(InputError, match=f"^{re.escape(str(path))}: {complaint}"):
        UnseenArena(**{option: path})


def test_three_teams_need_a_third_start(edited):
    path = edited("map", "#  S3 ", "#  # ")
    assert UnseenArena(map=path).players == 4
    with pytest.raises(InputError, match=r"my-map\.toml: zones: three teams need an S3"):
        UnseenArena(map=path, teams=3)


@pytest.mark.parametrize("option", TEXTS)
def test_a_file_that_is_missing_or_is_not_toml_is_named(edited, tmp_path, option):
    with pytest.raises(InputError, match=r"cannot read .*absent\.toml"):
        UnseenArena(**{option: tmp_path / "absent.toml"})
    with pytest.raises(InputError, match=rf"my-{option}\.toml is not valid TOML.*line"):
        UnseenArena(**{option: edited(option, "format = 1", "format = ")})


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        ({"team_size": 4}, "team_size: .*3, not 4"),
        ({"team_size": True}, "team_size: expected a whole number"),
        ({"teams": 4}, "teams: .*3, not 4"),
        ({"teams": 3, "mode": FORGE}, "teams: Tuning the Forge is for two teams"),
        ({"mode": "light chaser"}, "unknown mode .* Did you mean 'Light Chasers'"),
        ({"map": "sea of grass"}, "unknown map .* Did you mean 'sea-of-glass'"),
        (
            {"rules": {"items": [{"name": n, "form": "bow"} for n in (*PLAIN, "Red")]}},
            "items: the rules need the name 'Red'",
        ),
    ],
)
def test_an_impossible_option_is_refused_with_the_cause(options, complaint):
    with pytest.raises(InputError, match=complaint):
        UnseenArena(**options)
