"""Three to five players, units of several models and a large board, in a plain game."""

import pytest
from playwright.sync_api import expect
from served_table import serving
from table_screen import drawn
from toy_squads import POSTS, SQUAD, WIDTH, Squads

from coven_rl import envs
from coven_rl.agents.table import words

TABLET = {"viewport": {"width": 1180, "height": 820}, "has_touch": True, "is_mobile": True}
VIEW_WIDTH = "document.querySelector('.board').viewBox.baseVal.width"
MOVING = "[...document.querySelectorAll('.token')].filter((t) => t.getAnimations().length).length"


@pytest.fixture
def served(tmp_path):
    with serving(tmp_path, Squads()) as table:
        yield table


def test_every_registered_game_is_offered_for_any_number_that_it_takes(served):
    setup = served.get("setup?players=5").json
    assert [name for name, _ in setup["games"]] == ["toy_squads", *envs.names()]
    assert (setup["counts"], len(setup["colours"])) == ([3, 4, 5], 5)
    assert served.get("setup?game=coven").json["usual"] == "veteran"
    assert "for 3 or 4 or 5 players, not 6" in served.get("setup?players=6").error
    assert "Coven is for 2 players" in served.get("setup?game=coven&players=3").error
    assert "unknown game" in served.get("setup?game=toy_squads:Squads").error


def test_the_map_editor_is_offered_only_the_games_own_terrain(served):
    assert [each for each, _ in served.get("setup?game=coven").json["brushes"]] == [
        *("#", "+", "123456")
    ]


def test_a_game_for_five_is_undone_saved_and_opened_again(served):
    seats = [{"agent": "random"}, {}, *[{"agent": "random"}] * 3]
    tab = served.opened(served.post("games?players=5", {"seats": seats})).own_turn(steps=5)
    tab.do("undo")
    assert (len(tab.view["steps"]), tab.view["frame"]["player"]) == (3, 1)
    served.hall.rooms.clear()
    before = tab.view
    assert tab.visit() == before


def test_sentences_name_players_one_by_one_or_in_a_list(served):
    sitting = served.hall.room(served.start(None, "random", "random", "mcts").id).sitting
    told = sitting.words("Player 1 beats Players 0, 2 and 3, 5 to 1. Player 9 is nobody.")
    assert told == "Orange beats Blue, Green and mcts, 5 to 1. Player 9 is nobody."


def test_places_follow_the_score_and_only_first_place_is_a_win(served):
    places = []
    for _ in range(8):
        view = served.start(None, "random", "random", "random").finish().view
        scores = [panel["score"] for panel in view["frame"]["panels"]]
        assert view["places"] == [sorted(scores, reverse=True).index(s) + 1 for s in scores]
        places.append(view["places"])
    assert {1, 2} <= {each[0] for each in places}
    (standing,) = served.get("home").json["record"]
    assert standing["opponent"] == "3 x random"
    assert standing["wins"] == sum(each[0] == 1 and each.count(1) == 1 for each in places)
    assert standing["losses"] == sum(each[0] > 1 for each in places)
    assert standing["mean_place"] == sum(each[0] for each in places) / len(places)


@pytest.mark.parametrize("columns", [80, 130, 200])
def test_the_board_fills_a_terminal_and_no_more(served, monkeypatch, columns):
    monkeypatch.setenv("COLUMNS", str(columns))
    sitting = served.hall.room(served.start(*[None] * 4).id).sitting
    assert columns - WIDTH < max(map(len, words.board(sitting, 0)[:46])) <= columns


def test_cards_in_a_terminal_group_by_unit_and_tell_of_reserves(served):
    sitting = served.hall.room(served.start(*[None] * 4).id).sitting
    assert list(words.cards(sitting))[:5] == [
        "Blue's Squad 1: damage 1/12.",
        "    Trooper 1: damage 0/2. ",
        "    Trooper 2: damage 1/2. ",
        "    Trooper 3 and 3 more: damage 0/2. ",
        "Blue's Squad 2: damage 1/12. [to deploy]",
    ]


def test_three_are_seated_and_play_by_units_and_cards_to_their_places(screen):
    page = screen.page
    screen.new_game()
    page.get_by_label("Number of players").select_option("3")
    expect(page.locator(".side")).to_have_count(3)
    for colour in ("Orange", "Green"):
        page.get_by_label(f"Who plays {colour}").select_option(label="AI: random")
    screen.press("Start the game")
    screen.ready()
    last = screen.history.state.models(0)[-1]
    screen.stepped(lambda: page.mouse.click(*screen.at([last.x, last.y])))
    assert screen.history.steps[0].description == "Pick Squad 1"
    screen.click_something()
    screen.stepped(page.locator(".card", has_text="To deploy").first.click)
    screen.click_something()
    assert len(screen.history.state.posts) > 3
    expect(page.locator(".places li")).to_have_count(3)
    assert screen.tokens() == drawn(screen.history.state)
    expect(page.locator(".log .die text")).to_have_count(6 * SQUAD)
    expect(page.locator(".graph .own")).to_have_count(3)


def test_a_units_models_move_together(screens, served):
    screen, tab = screens(speed="0.5"), served.start(*[None] * 4)
    tab.advance()
    screen.open(tab)
    screen.page.evaluate(
        f"new MutationObserver(() => setTimeout(() => (window.moving ??= {MOVING})))"
        ".observe(document.querySelector('.layer-units'), { childList: true })"
    )
    screen.click_something()
    assert screen.page.evaluate("window.moving") == SQUAD


def test_the_wheel_zooms_a_drag_pans_and_the_view_follows_the_keys(screen, served):
    tab, page = served.start(*[None] * 4), screen.page
    tab.advance()
    screen.open(tab)
    whole, (x, y) = page.evaluate(VIEW_WIDTH), screen.at(POSTS[7])
    page.mouse.move(x, y)
    page.mouse.wheel(0, -500)
    page.wait_for_function(f"() => {VIEW_WIDTH} < {whole / 2}")
    assert screen.at(POSTS[7]) == pytest.approx([x, y], abs=3)
    page.mouse.down()
    page.mouse.move(x + 100, y + 60, steps=4)
    page.mouse.up()
    assert screen.at(POSTS[7]) == pytest.approx([x + 100, y + 60], abs=3)
    assert len(screen.history) == 1  # the drag ended on a choice, and was no click
    for _ in range(6):
        page.keyboard.press("Shift+ArrowRight")
    box = page.locator(".board").bounding_box()
    assert box["x"] < screen.at(POSTS[9])[0] < box["x"] + box["width"]
    page.keyboard.press("0")
    assert page.evaluate(VIEW_WIDTH) == whole


def test_on_a_tablet_a_pinch_zooms_and_so_does_the_tap_that_looks(screens, served):
    screen, tab = screens(**TABLET), served.start(*[None] * 4)
    tab.advance()
    screen.open(tab)
    page, (x, y) = screen.page, screen.at(POSTS[7])
    whole, touch = page.evaluate(VIEW_WIDTH), page.context.new_cdp_session(page)
    for kind, span in [("Start", 40), ("Move", 60), ("Move", 80), ("Move", 120), ("End", 0)]:
        fingers = [{"x": x + side * span, "y": y, "id": side + 1} for side in (-1, 1) if span]
        touch.send("Input.dispatchTouchEvent", {"type": f"touch{kind}", "touchPoints": fingers})
    page.wait_for_function(f"() => {VIEW_WIDTH} < {whole / 2}")
    screen.press("Show the whole board")
    page.touchscreen.tap(x, y)
    expect(page.locator(".tooltip")).to_contain_text("Tap again")
    assert page.evaluate(VIEW_WIDTH) < whole / 2
    screen.stepped(lambda: page.touchscreen.tap(x, y))
    assert screen.history.steps[-1].description == "Post 7"
