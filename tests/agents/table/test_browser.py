"""The page in real Chromium. It is played by what is on the screen, and checked by the server."""

import re

import pytest
from playwright.sync_api import expect
from served_table import serving
from table_screen import asking, drawn
from toy_game import Race

from coven_rl import envs

MARKUP = '<img src=x onerror="alert(1)">'


def test_a_whole_game_by_clicking(screen):
    screen.start(orange="AI: champion")
    screen.ready()
    while not screen.history.state.done:
        screen.click_something()
    page, history = screen.page, screen.history
    expect(screen.prompt).to_have_text(re.compile("wins|drawn"))
    assert screen.tokens() == drawn(history.state)
    rolled = [face for each in (*history.opening, *history.steps) for face in each.dice]
    shown = page.locator(".log .die").evaluate_all("all => all.map(die => +die.ariaLabel)")
    assert shown == rolled
    expect(page.locator(".record")).to_contain_text("Against champion")
    expect(page.locator(".summary table")).to_contain_text("Injuries dealt")
    page.locator(".mistakes button").first.click()
    expect(page.locator(".reasons .tag")).to_have_text("Played")


def test_undo_and_reload_keep_the_game(screen, served):
    screen.open(served.start().own_turn(steps=30))
    before = screen.tokens(), screen.prompt.inner_text(), len(screen.history)
    screen.click_something()
    after = screen.tokens(), screen.prompt.inner_text(), len(screen.history)
    screen.page.reload()
    screen.ready()
    assert (screen.tokens(), screen.prompt.inner_text(), len(screen.history)) == after
    screen.press("Undo")
    expect(screen.page.locator(".log > li")).to_have_count(before[2] + 1)
    assert (screen.tokens(), screen.prompt.inner_text(), len(screen.history)) == before


def test_a_saved_file_resumes(screen, served, tmp_path):
    screen.open(served.start().own_turn(steps=30))
    tokens, url = screen.tokens(), screen.page.url
    with screen.page.expect_download() as download:
        screen.page.get_by_role("link", name="Save").click()
    download.value.save_as(tmp_path / "mine.json")
    screen.page.get_by_role("link", name="Home").click()
    screen.page.locator("input[type=file]").set_input_files(tmp_path / "mine.json")
    screen.ready()
    assert (screen.tokens(), screen.page.url != url) == (tokens, True)
    screen.click_something()


def test_a_replay_is_stepped_scrubbed_and_taken_over(screen, served, tmp_path):
    replay = envs.Replay.from_json(
        served.start("greedy", "tactician").finish().get("file").body.decode()
    )
    plain = envs.Replay(replay.game, replay.file.model_copy(update={"table": None}))
    plain.save(tmp_path / "replay.json")
    page = screen.page
    page.goto(served.url)
    page.locator("input[type=file]").set_input_files(tmp_path / "replay.json")
    expect(page.locator(".readout")).to_contain_text("Win estimate")
    assert page.locator(".graph .estimate").get_attribute("d").count("L") == len(replay)
    for act, number in [
        (lambda: page.get_by_role("slider").fill("60"), 60),
        (lambda: screen.press("Next step"), 61),
        (lambda: page.keyboard.press(","), 60),
        (lambda: screen.press("First step"), 0),
        (page.locator(".log > li").nth(45).locator("button").first.click, 45),
    ]:
        act()
        expect(page.locator(".readout")).to_contain_text(f"Step {number} of")
        assert screen.tokens() == drawn(replay.state_after(number))
    screen.press("Take over from here")
    screen.press("Play from here")
    expect(page.locator(".log > li")).to_have_count(46)
    screen.ready()
    screen.click_something()
    assert len(screen.history) > 45


def test_pointing_shows_sight_and_odds(screen, served):
    tab = served.start(None, None).until(asking('up to 6"'))
    screen.open(tab)
    assert len(screen.choices()) == len(tab.view["actions"])
    screen.page.mouse.move(*screen.at(screen.choices()[0]))
    expect(screen.page.locator(".tooltip")).to_contain_text("moves to")
    assert screen.page.locator(".out-of-sight").get_attribute("d")

    tab = served.start(None, None).until(asking("choose a target for"))
    screen.open(tab)
    expect(screen.prompt).to_contain_text("choose a target")
    screen.page.mouse.move(*screen.at(screen.choices()[0]))
    (way, *_) = screen.history.game.guide().preview(screen.history.state, tab.first).chances
    expect(screen.page.locator(".tooltip")).to_contain_text(way.lines[0])
    expect(screen.page.locator(".tooltip .bars").first).to_contain_text(
        f"{int(100 * way.distribution[0] + 0.5)}%"
    )


def test_a_marker_under_a_model_still_shows(screen, served):
    def on_a_corpse(view):
        spots = {(token["x"], token["y"]) for token in view["frame"]["tokens"]}
        return any((each["x"], each["y"]) in spots for each in view["frame"]["markers"])

    tab = served.start("tactician", "tactician", missions=["Corpses", "Corpses"])
    tab.until(on_a_corpse).post("leave", tab=tab.name)
    screen.page.goto(f"{served.url}#/game/{tab.id}")
    expect(screen.page.locator(".layer-underfoot .corpse").first).to_be_visible()


def test_a_hint_and_the_ais_reasons_are_heat_maps(screen, served):
    screen.open(served.start(None, "veteran").until(asking('up to 6"')))
    screen.press("Hint")
    expect(screen.page.locator(".reasons li")).to_have_count(5)
    assert screen.page.locator(".layer-heat rect").count() > 1
    screen.stepped(screen.page.locator(".reasons button").first.click)
    screen.page.locator(".log li.step", has_text="veteran").filter(
        has_text="deploys at"
    ).get_by_text("Why?").first.click()
    expect(screen.page.locator(".reasons")).to_contain_text("As veteran sees it")
    assert screen.page.locator(".layer-heat rect").count() > 1
    screen.press("Back to the game")
    screen.ready()


def test_a_double_click_an_illegal_click_and_a_second_tab_say_why(screens, served):
    screen = screens()
    screen.open(served.start(None, None).until(asking("unit to activate")))
    steps = len(screen.history)
    screen.page.mouse.dblclick(*screen.at(screen.choices()[0]), delay=60)
    expect(screen.toast).to_contain_text("double click")
    expect(screen.prompt).to_contain_text("move")
    far = next([x, y] for x in (0.5, 23.5) for y in (0.5, 23.5) if [x, y] not in screen.choices())
    screen.page.mouse.click(*screen.at(far))
    expect(screen.toast).to_contain_text("not one of your choices")

    second = screens()
    second.page.goto(screen.page.url)
    expect(second.page.locator(".prompt")).to_contain_text("another tab")
    second.page.mouse.click(*second.at(screen.choices()[0]))
    expect(second.toast).to_contain_text("another tab")
    second.press("Play here instead")
    second.ready()
    screen.page.mouse.click(*screen.at(screen.choices()[0]))
    expect(screen.toast).to_contain_text("another tab")
    assert len(screen.history) == steps + 1


def test_the_keyboard_alone_plays(screen, served):
    screen.open(served.start(None, None).until(asking("unit to activate")))
    keys = screen.page.keyboard
    screen.stepped(lambda: keys.press("1"))
    mover = next(token for token in screen.history.state.scene().tokens if token.active)
    steps = {"ArrowUp": (0, -1), "ArrowDown": (0, 1), "ArrowLeft": (-1, 0), "ArrowRight": (1, 0)}
    goals = {key: [mover.x + across, mover.y + down] for key, (across, down) in steps.items()}
    key = next(key for key, goal in goals.items() if goal in screen.choices())
    keys.press(key), keys.press(key)  # the first shows the cursor, on the model
    screen.stepped(lambda: keys.press("Enter"))
    assert f"({int(goals[key][0])}, {int(goals[key][1])})" in screen.history.steps[-1].description
    keys.press("u")
    expect(screen.prompt).to_contain_text(f"move {mover.name}")


@pytest.mark.parametrize(("width", "height"), [(820, 1180), (1180, 820)])
def test_on_a_tablet_one_tap_looks_and_a_second_moves(screens, served, width, height):
    screen = screens(viewport={"width": width, "height": height}, has_touch=True, is_mobile=True)
    screen.open(served.start(None, None).until(asking('up to 6"')))
    assert screen.page.evaluate("document.documentElement.scrollWidth") <= width
    expect(screen.prompt).to_be_in_viewport()
    steps, spot = len(screen.history), screen.at(screen.choices()[0])
    screen.page.touchscreen.tap(*spot)
    expect(screen.page.locator(".tooltip")).to_contain_text("Tap again")
    assert len(screen.history) == steps
    screen.stepped(lambda: screen.page.touchscreen.tap(*spot))


def test_lists_maps_missions_and_names_are_set_up_and_stay_text(screen):
    page = screen.page
    screen.new_game()
    blue, start = page.locator(".side").first, page.get_by_role("button", name="Start the game")
    page.get_by_label("Blue's list as text").fill(
        "demagogue: brace; gunner; gunner; gunner; heretic"
    )
    expect(blue.locator(".verdict")).to_contain_text("at most 2 of the Gunner")
    expect(start).to_be_disabled()
    page.get_by_label("Blue's unit 2", exact=True).select_option("Heretic")
    expect(blue.locator(".verdict")).to_contain_text("exactly one piece of Heretech")
    page.get_by_label("Blue's unit 5: Heretech").select_option("Cursed Tome")
    expect(blue.locator(".verdict")).to_contain_text("legal")

    screen.press("Empty")
    page.mouse.move(*screen.at([0.5, 9.5]))
    page.mouse.down()
    page.mouse.move(*screen.at([23.5, 9.5]), steps=3)
    page.mouse.up()
    expect(page.locator(".map-editor .verdict")).to_contain_text("Walls cut off")
    expect(start).to_be_disabled()
    screen.press("Empty")
    page.get_by_text("Low cover").click()
    page.mouse.click(*screen.at([5.5, 5.5]))
    page.get_by_label("Blue's Mission").select_option("Dark Ritual")
    page.get_by_label("Blue's name").fill(MARKUP)
    start.click()
    expect(page.locator(".game .side h3").first).to_have_text(MARKUP)
    state = screen.history.state
    assert (
        state.scenario()["lists"][0]
        == "demagogue: brace of pistols; gunner; gunner; heretic: cursed tome; heretic"
    )
    assert state.scenario()["missions"][0] == "Dark Ritual"
    rows = state.scene().terrain.rows
    assert (rows[5][5], rows[18][18], "".join(rows).count(".")) == ("+", "+", 24 * 24 - 2)
    page.get_by_role("link", name="Home").click()
    expect(page.locator(".games")).to_contain_text(MARKUP)

    screen.new_game()
    screen.press("As last time")
    expect(page.get_by_label("Blue's name")).to_have_value(MARKUP)
    start.click()
    page.wait_for_selector(".game")
    rematch = screen.history.state
    assert rematch is not state
    assert rematch.scenario()["lists"] == state.scenario()["lists"]
    assert rematch.scene().terrain.rows == rows


def test_real_dice_are_typed_in(screen):
    screen.new_game()
    screen.page.get_by_label("Blue's Mission").select_option("Corpses")
    screen.page.get_by_label("Orange's Mission").select_option("Corpses")
    screen.page.get_by_label("Type in real dice").check()
    screen.press("Start the game")
    faces = screen.page.locator(".dice-form input")
    faces.fill("9 1"), faces.press("Enter")
    expect(screen.toast).to_contain_text("cannot show 9")
    faces.fill("6 1"), faces.press("Enter")
    screen.page.locator("[data-action]").first.click()
    expect(screen.prompt).to_contain_text("Roll a D3 for the number of Corpses")
    screen.page.locator(".face").nth(1).click()
    screen.stepped(lambda: screen.press("Enter"))
    assert screen.history.steps[0].dice == (2,)
    screen.press("Undo")
    expect(faces).to_be_focused()
    screen.page.keyboard.press("u")
    expect(screen.prompt).to_contain_text("edge")


def test_a_double_click_rolls_once_and_takes_over_once(screen, served):
    line = "demagogue: brace + cursed tome; gunner; gunner; heretic; heretic"
    tab = served.start("greedy", "greedy", real_dice=True, rolled=[6, 1], lists=[line] * 2)
    tab.until(lambda view: view["roll"] and "number of Attack dice" in view["roll"]["text"])
    screen.open(tab)
    screen.page.get_by_role("button", name="Roll for me").dblclick(delay=60)
    expect(screen.prompt).to_contain_text("for an Attack")
    assert len(screen.history) == len(tab.view["steps"])
    screen.page.locator(".log > li").nth(5).locator("button").first.click()
    screen.press("Take over from here")
    screen.page.get_by_role("button", name="Play from here").dblclick()
    expect(screen.page.locator(".log > li")).to_have_count(6)
    assert len(served.hall.saves.listing()) == 2


def test_a_finished_game_can_be_reviewed_on_a_tablet(screens, served):
    screen = screens(viewport={"width": 1180, "height": 820}, has_touch=True, is_mobile=True)
    screen.open(served.start("greedy", "random").finish())
    expect(screen.page.locator(".summary table")).to_contain_text("Injuries dealt")
    screen.press("Previous step")
    screen.press("Take over from here")
    expect(screen.page.get_by_role("button", name="Play from here")).to_be_visible()


def test_two_agents_are_watched_with_animation_and_can_be_paused(screens):
    screen = screens(speed="2.5")
    screen.start("AI: greedy", "AI: random")
    screen.page.wait_for_function("() => document.querySelector('.token')?.getAnimations().length")
    screen.page.keyboard.press("p")
    expect(screen.page.get_by_role("button", name="Resume")).to_be_visible()
    steps = len(screen.history)
    screen.press("One step")
    expect(screen.page.locator(".readout")).to_contain_text(f"Step {steps + 1} of {steps + 1}")


def test_a_plain_game_appears_with_no_code_of_its_own(screens, tmp_path):
    with serving(tmp_path / "race", Race(goal=3)) as served:
        screen = screens(served)
        screen.start(orange="AI: random")
        screen.ready()
        while not screen.history.state.done:
            screen.click_something()
        expect(screen.page.locator(".summary table")).to_contain_text("Distance")
        screen.page.close()
