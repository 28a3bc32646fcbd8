"""`coven play --terminal`, typed at as a person would."""

import itertools
import re
from pathlib import Path

import pytest

from coven_rl import envs


@pytest.fixture
def terminal(coven, monkeypatch, capsys):
    """Types some lines. A function among them is given all that was printed since the last."""

    def run(lines, *options):
        typing, printed = iter(lines), []

        def type_a_line(prompt):
            printed.append(capsys.readouterr().out + prompt)
            if (line := next(typing, None)) is None:
                raise EOFError
            return line(printed[-1]) if callable(line) else line

        monkeypatch.setattr("builtins.input", type_a_line)
        status, out, error = coven("play", "--terminal", "--saves", "saves", "--seed", 1, *options)
        assert status == 0, error
        return [*printed, out]

    return run


def anything(screen):
    """The first numbered choice, or else the first cell that the board marks."""
    if "Try log" in screen:
        return "quit"
    if "Type the faces" in screen:
        return ""
    if re.search(r"^  1  \w", screen, re.MULTILINE):
        return "1"
    rows = re.findall(r"^([ \d]\d) ([^a-z].*)$", screen[screen.rindex("Coven:") :], re.MULTILINE)
    return next(
        f"{found.start() // 3} {row}"
        for row, cells in rows[1:]
        if (found := re.search("[och]", cells))
    )


def saved_game():
    (path,) = Path("saves").glob("*.json")
    return envs.Replay.load(path)


@pytest.mark.parametrize(
    "options",
    [["--opponent", "greedy", "--seat", 1], ["--opponent", "person", "--real-dice"]],
    ids=["against a script", "two people with real dice"],
)
def test_a_whole_game(terminal, options):
    text = "".join(terminal(itertools.repeat(anything), *options))
    assert saved_game().outcome is not None
    assert "Sorry" not in text
    assert "Injuries on average" in text
    assert "Injuries dealt" in text
    assert ("Against greedy: won" in text) == ("greedy" in options)


def test_a_crucible_game_for_three_is_played_with_each_seats_list(terminal, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    options = ["--game", "crucible_multiplayer", "--players", 3, "--opponent", "person"]
    lists = ["--seat", 1, "--list", "red-choir", "--opponent-list", "veilborn"]
    screens = terminal(["5 5", "25 5", "45 5", "1", "cards"], *options, *lists)
    assert saved_game().scenario()["list_kinds"] == ["Veilborn", "Red Choir", "Veilborn"]
    assert not re.search(r"Sorry|Players? \d|Injur", "".join(screens))
    assert "Orange's Dirge Choir: damage 0/22. [not deployed]" in screens[5]


def test_two_agents_can_be_watched_and_taken_over_from(terminal):
    screens = terminal(["why 20", "board 20", "quit"], "--player", "greedy", "--opponent", "random")
    assert saved_game().players == ("greedy", "random")
    assert "sees it" in screens[1]
    (path,) = Path("saves").glob("*.json")
    assert "Blue: " in terminal(["from 30"], path, "--opponent", "greedy")[1]


def test_what_the_agent_did_is_under_the_board(terminal):
    screens = terminal([anything] * 4, "--opponent", "greedy")
    told = next(screen for screen in screens[1:] if "greedy: " in screen and "deploys" in screen)
    assert told.index("deploys at") > told.index("Coven:")


def test_a_game_in_the_saves_folder_is_played_on_and_not_copied(terminal):
    terminal([anything], "--opponent", "person")
    (path,) = Path("saves").glob("*.json")
    terminal([anything], path)
    assert len(saved_game()) == 2


def test_a_level_goes_by_its_own_name_and_the_usual_opponent_is_the_veteran(terminal):
    terminal([], "--player", "GREEDY")
    assert saved_game().players == ("greedy", "veteran")


def test_a_hint_is_on_record_even_if_nothing_follows(terminal):
    terminal(["hint"], "--opponent", "greedy")
    assert saved_game().file.table["assisted"]


def test_the_list_follows_the_person_to_their_seat(terminal):
    terminal([], "--list", "summoners", "--seat", 1, "--opponent", "greedy")
    assert (
        "cursed tome; acolyte: archaic pistol + suppression shield; g"
        in saved_game().scenario()["lists"][1]
    )


def test_hint_undo_save_and_resume(terminal):
    lines = [anything, anything, "hint", "undo", "save mine.json", "cards", "log", "why"]
    screens = terminal(lines, "--opponent", "greedy")
    assert "As grandmaster sees it" in screens[3]
    assert screens[1].endswith(screens[4][screens[4].rindex("\n\n") :])
    assert "Defense 5" in screens[6]
    assert "As greedy sees it" in screens[8]
    assert terminal([], "mine.json")[0].endswith(screens[4])
    assert "exists already" in terminal(["save mine.json"])[1]


@pytest.mark.parametrize(
    "typed", ["99", "30 30", "hnit", "", "look", "from x", "from", "save", "why 999"]
)
def test_a_slip_changes_nothing_and_says_why(terminal, typed):
    screens = terminal([typed], "--opponent", "person")
    assert screens[1].startswith("Sorry: ")
    assert len(saved_game()) == 0


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        (["--terminal", "--opponent", "nobody"], "unknown agent"),
        (["--terminal", "--seat", 2], "--seat is from 0 to 1"),
        (["--terminal", "missing.json"], "cannot read"),
        (["--terminal", "--port", 1], "not for --terminal"),
        (["--real-dice"], "only for --terminal"),
        (["--port", 70000], "a port is"),
    ],
)
def test_a_mistaken_option_is_one_message(coven, options, cause):
    status, _, error = coven("play", "--saves", "saves", *options)
    assert status == 2
    assert cause in error


@pytest.mark.parametrize(
    ("options", "players"),
    [
        ([], [None, None, "random", "random"]),
        (["--seat", 3, "--teammate", "tactician"], ["random", "random", "tactician", None]),
    ],
)
def test_a_person_plays_a_whole_team_or_one_seat_of_it(terminal, options, players):
    arena = ["--game", "unseen_arena", "--mode", "light chasers", "--opponent", "random"]
    screen, *_ = terminal([], *arena, *options)
    assert [seat["agent"] for seat in saved_game().file.table["seats"]] == players
    assert "Light Chasers: " in screen
    assert "@ Blue team   % Orange team" in screen


def test_a_co_operative_game_is_played_by_numbers_in_eighty_columns(terminal, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    options = ["--game", "unseen_coop", "--team-size", 2, "--teammate", "tactician"]
    *played, cards, hint, ending, _ = terminal([*["1"] * 12, "cards", "hint", "concede"], *options)
    assert "Sorry" not in "".join(played)
    assert max(len(line) for line in played[0].splitlines() if line.startswith("|")) <= 80
    assert "Blue stronghold: Threshold 1" in cards
    assert "As tactician sees it" in hint
    assert "Chapter 1 on Normal, with tactician: won 0, drawn 0, lost 1" in ending
