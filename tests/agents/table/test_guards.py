"""What the server refuses."""

import json
import re
import sys

import pytest
from served_table import HOST

from coven_rl.agents.table import server
from coven_rl.agents.table.guard import Guard
from coven_rl.envs.core.files import MOST_TEXT_BYTES
from coven_rl.envs.replays.file import Start

NEW_GAME = {"seats": [{}, {}]}
LIST = 'units = "demagogue: brutal weapon + demon sword; gunner; gunner; heretic; heretic"'


@pytest.mark.parametrize(
    "headers",
    [
        {"Host": "other.example"},
        {"Host": "127.0.0.1.other.example"},
        {"Host": "["},
        {"Origin": "http://other.example"},
        {"Origin": "http://127.0.0.1:1"},
        {"Origin": "null"},
        {"Sec_Fetch_Site": "cross-site"},
        {"Sec_Fetch_Site": "same-site", "Sec_Fetch_Mode": "navigate"},
    ],
    ids=str,
)
def test_another_sites_requests_are_refused(served, headers):
    assert served.send("POST", "/api/games", NEW_GAME, **headers).status == 403
    assert served.send("GET", "/api/home", **headers).status == 403
    assert served.get("home").json["games"] == []


def test_our_own_page_a_tunnel_and_a_link_are_admitted(served):
    tunnel = {"Host": "localhost:9000", "Origin": "http://localhost:9000"}
    assert served.send("POST", "/api/games", NEW_GAME, **tunnel).status == 200
    page = served.send("GET", "/", Sec_Fetch_Site="cross-site", Sec_Fetch_Mode="navigate")
    assert page.status == 200
    assert page.headers["content-security-policy"].startswith("default-src 'self'")


def test_a_table_for_the_whole_network_answers_to_addresses_but_not_to_other_names():
    everywhere, here = Guard(None, "0.0.0.0"), Guard(None, HOST)
    assert everywhere.is_ours("192.0.2.7:8028")
    assert not everywhere.is_ours("other.example:8028")
    assert not here.is_ours("192.0.2.7:8028")


def test_the_page_names_no_other_site():
    for path in server.PAGE.iterdir():
        text = path.read_text("utf-8")
        assert set(re.findall(r"https?://[^\s\"']+", text)) <= {"http://www.w3.org/2000/svg"}
        assert "innerHTML" not in text


def test_an_upload_has_a_size_limit(served):
    too_long = {"Content_Length": str(MOST_TEXT_BYTES + 1)}
    assert served.send("POST", "/api/uploads", b"", **too_long).status == 413
    in_chunks = iter([b" " * MOST_TEXT_BYTES, b" "])  # with no length declared
    assert served.send("POST", "/api/uploads", in_chunks).status == 413


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "not a replay"),
        (b'{"kind": "replay"', "cut short"),
        (b"PNG\0\0\0", "not text"),
        (b"\x89PNG\0\0", "not Unicode text, at line 1"),
    ],
)
def test_a_file_that_is_no_replay_is_refused(served, data, cause):
    assert cause in served.post("uploads", data).error


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        ({"format": 2}, "Upgrade"),
        ({"seats": [{}]}, "2 seats"),
        ({"seats": [{}, {}], "real_dice": True, "waiting": {"action": 0}}, "not legal"),
    ],
)
def test_a_save_with_impossible_seating_is_refused(served, table, cause):
    saved = served.start().get("file").json
    assert cause in served.post("uploads", saved | {"table": table}).error


def test_a_damaged_save_is_listed_and_names_its_step(served):
    tab = served.start().own_turn(steps=10)
    path, saved = served.hall.saves.path(tab.id), tab.get("file").json
    saved["steps"][6][1] = "000000"
    path.write_text(json.dumps(saved))
    assert "step 7" in tab.post("visit", tab="first").error
    path.write_text("{")
    assert "Damaged" in served.get("home").json["games"][0]["heading"]


def test_nothing_from_the_page_is_taken_for_a_path_or_a_module(served, tmp_path, monkeypatch):
    """Each of these would work on the command line."""
    monkeypatch.syspath_prepend(tmp_path)
    (tmp_path / "own_bot.py").write_text("from coven_rl.agents.base import RandomAgent as Bot")
    (tmp_path / "list.toml").write_text(LIST)
    (tmp_path / "rules.toml").write_text("turns = 4")
    weights = server.PAGE.parents[1] / "coven" / "levels" / "novice.safetensors"
    for agent in ("own_bot:Bot", str(weights), "champion,strength=0"):
        assert "unknown opponent" in served.post("games", {"seats": [{}, {"agent": agent}]}).error
    listed = str(tmp_path / "list.toml")
    assert "unknown unit" in served.post("games", NEW_GAME | {"lists": [listed]}).error
    assert "unknown unit" in served.post("draft", {"seat": 0, "text": listed}).json["problem"]
    assert "unknown key" in served.post("games", NEW_GAME | {"rules": "rules.toml"}).error

    saved = served.start().get("file").json
    seats = [{"agent": "own_bot:Bot"}] * 2
    uploaded = served.upload(saved | {"table": {"seats": seats}})
    assert "no opponent" in uploaded.attempt("think").error
    assert uploaded.get("frames/0/why").json["by"] == "grandmaster"
    assert "unknown game" in served.post("uploads", saved | {"env": "own_bot:Bot"}).error
    for changes in ({"lists": [listed] * 2}, {"rules": str(tmp_path / "rules.toml")}):
        start = Start.read(saved["start"] | {"options": saved["start"]["options"] | changes})
        resealed = start.model_dump() | {"digest": start.digested()}
        assert next(iter(changes))[:-1] in served.post("uploads", saved | {"start": resealed}).error
    assert "own_bot" not in sys.modules


def test_only_the_page_and_the_saves_are_served(served, tmp_path):
    (tmp_path / "saves" / "notes.json").write_bytes(served.start().get("file").body)
    for path in ("/api/games/notes/file", "/api/games/..%2Fx/file", "/../server.py", "/docs"):
        assert served.send("GET", path).status == 404
    assert served.send("DELETE", "/api/games/notes").status == 404


def test_a_port_in_use_gets_a_clear_message(coven, served):
    status, _, error = coven("play", "--port", served.port, "--no-browser", "--saves", "saves")
    assert status == 2
    assert f"port {served.port} is in use" in error
