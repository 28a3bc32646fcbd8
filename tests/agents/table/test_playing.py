"""Games played through the server, as the page plays them."""

import json

import pytest
from served_table import Tab, serving
from toy_game import Race

from coven_rl import agents, envs
from coven_rl.agents.table import hall
from coven_rl.agents.table.saves import Saves
from coven_rl.agents.table.seating import Seat


def position(view):
    return view["frame"], view["steps"], view["actions"]


def test_a_whole_game_is_saved_as_a_replay_that_agrees_with_the_log(served):
    tab = served.start(None, "tactician").finish()
    replay = envs.Replay.load(served.hall.saves.path(tab.id))
    assert list(replay.outcome) == tab.view["outcome"]
    assert replay.players == ("Blue", "tactician")
    shown = [
        [face for event in step["events"] for face in event["dice"]] for step in tab.view["steps"]
    ]
    assert shown == [list(step.dice) for step in replay]
    assert "Player" not in json.dumps([tab.view["steps"], tab.view["frame"]["prompt"]])


@pytest.mark.parametrize("name", agents.names("coven"))
def test_every_shipped_agent_plays_and_says_why(served, name):
    tab = served.start(name, name)
    tab.do("think")
    reasons = tab.get("frames/0/why").json
    assert (reasons["by"], reasons["action"]) == (name, reasons["played"])
    assert tab.view["names"] == [f"{name} (Blue)", f"{name} (Orange)"]


def test_the_reasons_shown_are_those_that_the_agent_gave(served):
    table = served.hall.table
    sitting = table.start(table.game, [Seat(agent="champion")] * 2)
    given = sitting.think(envs.Position(sitting.history.state))
    sitting.follow(given)
    assert len(given.alternatives) > 1
    assert sitting.reason_for(0) == given
    assert sitting.reason_for(1) is None


def test_an_agent_says_why_while_its_choice_waits_for_real_dice(served):
    table = served.hall.table
    sitting = table.start(table.game, [Seat(agent="greedy")] * 2, dice=[6, 1])
    while not sitting.roll:
        given = sitting.think(envs.Position(sitting.history.state))
        sitting.follow(given)
    assert table.why(sitting, len(sitting.history)) == ("greedy", given)


def test_undo_goes_back_to_the_persons_last_decision_and_keeps_the_dice(served):
    tab = served.start().until(
        lambda view: "choose a target" in view["frame"]["prompt"] and view["actions"]
    )
    before = position(tab.view)
    played = tab.advance()["steps"][-1]
    tab.own_turn()
    while len(tab.view["steps"]) > len(before[1]):
        tab.do("undo")
        assert tab.view["awaited"] == "person"
    assert position(tab.view) == before
    assert tab.advance()["steps"][-1] == played
    assert any(event["dice"] for event in played["events"])


def test_a_stale_illegal_or_repeated_click_changes_nothing_and_says_why(served):
    tab = served.start(None, None).own_turn(steps=3)
    old, action = tab.view["version"], tab.first
    now = position(tab.advance())
    legal = {each["action"] for each in tab.view["actions"]}
    assert "moved on" in tab.attempt("choose", action=action, version=old).error
    assert "moved on" in tab.attempt("undo", version=old).error
    for wrong in (min(set(range(600)) - legal), -1, 10**30):
        assert "not allowed now" in tab.attempt("choose", action=wrong).error
    for malformed in ("3", 3.5, True, None):
        assert "action" in tab.attempt("choose", action=malformed).error
    assert "person's turn" in tab.attempt("think").error
    assert "person's turn" in tab.attempt("dice", typed="1").error
    assert position(tab.visit()) == now


def test_a_person_cannot_move_for_the_ai(served):
    tab = served.start().until(lambda view: view["awaited"] == "agent")
    assert tab.view["actions"] == []
    assert "not your turn" in tab.attempt("choose", action=0).error


def test_a_second_tab_changes_nothing_until_it_insists(served):
    first = served.start().own_turn()
    second = Tab(served, first.id, "second")
    assert second.view["elsewhere"]
    assert "another tab" in second.attempt("choose", action=second.first).error
    assert position(first.visit()) == position(second.view)
    second.visit(insist=True)
    assert "another tab" in first.attempt("choose", action=first.first).error
    second.post("leave", tab="second")
    assert not first.visit()["elsewhere"]


def test_an_idle_game_is_evicted_and_comes_back_whole(served, monkeypatch):
    idle, busy = served.start().own_turn(steps=30), served.start()
    served.hall.rooms[idle.id].used -= hall.IDLE_SECONDS + 1
    served.hall.evict()
    assert set(served.hall.rooms) == {busy.id}
    before = idle.view
    assert idle.visit() == before
    monkeypatch.setattr(hall, "MOST_OPEN", 2)
    newest = served.start()
    assert set(served.hall.rooms) == {idle.id, newest.id}
    assert busy.finish().view["outcome"]


def test_a_folder_that_cannot_hold_saves_comes_with_its_remedy(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(envs.InputError, match=r"cannot write .* with --saves"):
        Saves(tmp_path / "file")


def test_a_game_that_cannot_be_written_says_so_and_stays_in_memory(served):
    tab = served.start().own_turn()
    path = served.hall.saves.path(tab.id)
    path.unlink()
    path.mkdir()
    served.hall.rooms[tab.id].stamp = served.hall.saves.stamp(tab.id)
    assert "cannot write" in tab.advance()["unsaved"]
    served.hall.rooms[tab.id].used -= hall.IDLE_SECONDS + 1
    served.hall.evict()
    assert len(envs.Replay.from_json(tab.get("file").body.decode())) == len(tab.view["steps"])
    path.rmdir()
    assert tab.advance()["unsaved"] is None


def test_two_tables_that_share_a_folder_do_not_undo_each_other(served, tmp_path):
    here = served.start().own_turn()
    with serving(tmp_path / "saves") as other:
        there = Tab(other, here.id, "other").own_turn(steps=10)
    assert "moved on" in here.attempt("choose", action=here.first).error
    assert position(here.visit()) == position(there.view)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_downloaded_game_resumes_where_it_was(served, encoding):
    tab = served.start().own_turn(steps=40)
    text = tab.get("file").body.decode().replace("\n", "\r\n")
    resumed = served.upload(text.encode(encoding))
    assert resumed.id != tab.id
    assert position(resumed.view) == position(tab.view)
    assert position(resumed.advance()) == position(tab.advance())


def test_a_replay_is_only_looked_at_until_it_is_taken_over(served):
    env = envs.make("coven")
    env.reset(seed=4)
    agent = agents.load("greedy", seed=0)
    while not env.terminations["player_0"]:
        env.step(agent.act(env))
    replay = env.replay()
    tab = served.upload(replay.to_json())
    assert (tab.view["awaited"], tab.view["canUndo"]) == ("nobody", False)
    assert "Take over" in tab.attempt("choose", action=0).error
    scores = tab.get("estimates").json["scores"]
    assert len(scores) == len(replay) + 1
    assert scores[-1] == [(outcome + 1) / 2 for outcome in replay.outcome]
    assert "steps 0 to" in tab.get("frames/-1").error

    seats = [{"name": "Ada"}, {"name": "Bo"}]
    assert "earlier" in tab.post("take-over", number=len(replay), seats=seats).error
    branch = served.opened(tab.post("take-over", number=50, seats=seats))
    assert branch.view["frame"]["tokens"] == tab.get("frames/50").json["tokens"]
    assert [each["action"] for each in branch.view["actions"]] == replay.state_after(
        50
    ).legal_actions()
    branch.advance()
    assert len(tab.visit()["steps"]) == len(replay)


def test_the_record_keeps_each_games_first_result(served):
    lost = served.start().own_turn()
    lost.do("concede")
    assert lost.view["frame"]["prompt"] == "Blue forfeits: conceded."
    lost.do("undo"), lost.do("concede")
    served.upload(lost.get("file").body)
    helped = served.start().own_turn()
    helped.post(f"frames/{len(helped.view['steps'])}/hint")
    helped.do("concede")
    assert "another tab" in served.send("DELETE", f"/api/games/{helped.id}").error
    helped.post("leave", tab=helped.name)
    assert served.send("DELETE", f"/api/games/{helped.id}").status == 200
    taken = served.opened(lost.post("take-over", number=0, seats=[{}, {"agent": "greedy"}]))
    taken.own_turn().do("concede")
    served.start(None, None).do("concede")
    (standing,) = served.get("home").json["record"]
    counts = {"wins": 0, "draws": 0, "losses": 2, "assisted": 1, "mean_place": None}
    assert standing == {"game": "Coven", "opponent": "greedy"} | counts


def test_copies_of_a_game_count_once(served):
    save = served.start().own_turn().get("file").body
    for _ in range(2):
        served.upload(save).do("concede")
    assert served.hall.saves.record("coven-v0")["greedy"].losses == 1


def test_a_decision_that_ends_after_its_tab_has_left_does_not_claim_the_game(served):
    tab = served.start("greedy", "greedy")
    tab.post("leave", tab=tab.name)
    tab.do("think")
    assert not Tab(served, tab.id, "later").view["elsewhere"]


def test_with_real_dice_undo_takes_back_one_entry_at_a_time(served):
    tab, entries = served.start(real_dice=True, rolled=[6, 1]), []
    while len(tab.view["steps"]) < 70:
        if tab.view["awaited"] != "agent":
            entries.append((tab.view["steps"], tab.view["roll"]))
        tab.advance()
    assert any(roll and any(event["dice"] for event in roll["events"]) for _, roll in entries)
    for steps, roll in reversed(entries):
        tab.do("undo")
        assert (tab.view["steps"], tab.view["roll"]) == (steps, roll)


def test_a_win_from_the_second_seat_is_recorded_as_a_win(served):
    tab = served.start("random", None)
    while tab.view["awaited"] != "nobody":
        state = served.hall.room(tab.id).sitting.history.state
        best = agents.load("tactician", seed=0).choose(envs.Position(state))
        tab.do("choose", action=best) if tab.view["awaited"] == "person" else tab.advance()
    assert tab.view["outcome"] == [-1, 1]
    assert served.hall.saves.record("coven-v0")["random"].wins == 1


def test_real_dice_are_asked_for_and_used_for_both_sides(served):
    wishes = {"seats": [{}, {"agent": "greedy"}], "real_dice": True}
    assert served.post("games", wishes).json["roll"]["text"].endswith("give Blue's first.")
    tied = served.post("games", wishes | {"typed": "3 3"}).json
    tab = served.opened(served.post("games", wishes | {"rolled": tied["rolled"], "typed": "2,5"}))
    assert tab.view["frame"]["player"] == 1
    typed = [3, 3, 2, 5]
    while tab.view["awaited"] != "nobody":
        if roll := tab.view["roll"]:
            faces = [(len(typed) + each) % roll["sides"] + 1 for each in range(roll["dice"])]
            tab.do("dice", typed="".join(map(str, faces)))
            typed += faces
        else:
            tab.advance()
    replay = envs.Replay.from_json(tab.get("file").body.decode())
    assert [3, 3, 2, 5, *(face for step in replay for face in step.dice)] == typed
    assert len(typed) > 30


def test_a_roll_says_what_it_is_for_refuses_wrong_faces_and_survives_eviction(served):
    tab = served.start(real_dice=True, rolled=[6, 1])
    tab.until(lambda view: view["roll"] and "for an Attack" in view["roll"]["text"])
    roll = tab.view["roll"]
    assert roll["events"][0]["kind"] in ("attack", "smite")
    assert "cannot show 7" in tab.attempt("dice", typed="7" * roll["dice"]).error
    assert "you gave" in tab.attempt("dice", typed="1" * (roll["dice"] + 1)).error
    assert "type the number" in tab.attempt("dice", typed="six").error
    served.hall.rooms.clear()
    assert tab.visit()["roll"] == roll


class Broken(agents.Agent):
    def choose(self, position):
        raise RuntimeError("no idea")


def test_an_agent_that_fails_is_reported_and_the_game_is_kept(tmp_path):
    with serving(tmp_path, opponents={"mine": Broken()}) as served:
        tab = served.start("mine", "mine")
        assert "could not decide: RuntimeError('no idea')" in tab.attempt("think").error
    with serving(tmp_path) as served:
        tab = Tab(served, tab.id, "later")
        assert "--opponent" in tab.attempt("think").error


def test_a_plain_game_for_three_needs_no_code_of_its_own(tmp_path):
    with serving(tmp_path, Race()) as served:
        assert served.get("setup").json["catalogues"] == [None] * 3
        assert "3 seats" in served.post("games", {"seats": [{}]}).error
        tab = served.start(None, "random", "mcts").own_turn()
        assert tab.post("frames/0/hint").json["by"] == "mcts"
        tab.finish()
        assert max(tab.get("estimates").json["scores"][-1]) == 1
        assert len(tab.get("summary").json["luck"]) == 3
