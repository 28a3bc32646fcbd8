"""The Crucible and Multiplayer Battles, chosen at a Coven table and played by clicking."""

import re

from playwright.sync_api import expect
from table_screen import drawn


def choose(screen, game, title):
    screen.new_game()
    screen.page.get_by_label("Game", exact=True).select_option(game)
    expect(screen.page).to_have_title(f"New game · {title}")


def start_with_people(screen):
    for seat in screen.page.get_by_label("Who plays").all():
        seat.select_option(label="A person")
    screen.press("Start the game")
    screen.ready()


def click_towards(screen, x, y):
    """The offered cell or unit that is nearest to a point, or else the first button."""
    if not (points := screen.choices()):
        return screen.stepped(screen.page.locator("[data-action]").first.click)
    nearest = min(points, key=lambda at: (at[0] - x) ** 2 + (at[1] - y) ** 2)
    return screen.stepped(lambda: screen.page.mouse.click(*screen.at(nearest)))


def test_a_crucible_army_is_built_and_a_unit_is_shot_through_any_of_its_models(screen):
    page = screen.page
    choose(screen, "crucible", "Crucible")
    blue, orange = page.locator(".side").all()
    blue.get_by_role("button", name="Red choir").click()
    orange.get_by_role("button", name="Veilborn").click()
    expect(blue.locator(".points")).to_have_text("470 of 500 points")
    page.get_by_label("Blue's unit 3", exact=True).select_option("Canticle Cannoneer")
    expect(blue.locator(".verdict")).to_contain_text("at most 500 points; this has 600")
    page.get_by_label("Blue's unit 2: equipment").select_option("Autocannon")
    expect(blue.locator(".points")).to_have_text("490 of 500 points")
    screen.press("Remove Blue's unit 3")
    expect(blue.locator(".points")).to_have_text("360 of 500 points")
    expect(page.locator(".brush")).to_have_text(["Large terrain", "Scatter", "Erase"])
    screen.press("Empty")
    page.mouse.move(*screen.at([2.5, 10.5]))
    page.mouse.down()
    page.mouse.move(*screen.at([7.5, 15.5]), steps=3)
    page.mouse.up()
    start_with_people(screen)
    assert (
        screen.history.state.scenario()["lists"][0] == "cardinal-marshal; dirge choir: autocannon"
    )
    assert "".join(screen.history.state.scene().terrain.rows).count("%") == 2 * 6 * 6

    shot = page.get_by_role("button", name=re.compile("(Shoot|Fight) Orange's Prognosticators"))
    while not shot.count():
        click_towards(screen, 24, 18)
    state = screen.history.state
    follower = next(t for t in state.scene().tokens if t.owner == 1 and t.id != t.unit)
    page.mouse.move(*screen.at([follower.x, follower.y]))
    expect(page.locator(".tooltip")).to_contain_text("Models removed")
    screen.stepped(lambda: page.mouse.click(*screen.at([follower.x, follower.y])))
    assert "Player 1's Prognosticators" in screen.history.steps[-1].description
    assert screen.tokens() == drawn(screen.history.state)
    assert not re.search("Injur|Doomed|Mission|Player", page.locator(".game").inner_text())


def test_five_play_coven_and_the_fifth_comes_on_from_a_card(screen):
    page = screen.page
    choose(screen, "coven_multiplayer", "Coven Multiplayer")
    page.get_by_label("Number of players").select_option("5")
    expect(page.locator(".side")).to_have_count(5)
    start_with_people(screen)
    reserve = page.locator(".card.offered", has_text="In reserve")
    while not reserve.count():
        scene = screen.history.state.scene()
        waiting = set(range(5)) - {zone.owner for zone in scene.zones}
        if "next turn" in scene.prompt:
            colour = ("Blue", "Orange", "Green", "Pink", "Yellow")[waiting.pop()]
            screen.stepped(page.locator("[data-action]", has_text=f"{colour} takes").click)
        else:
            click_towards(screen, 18, 18)
    fifth = screen.history.state.player
    screen.stepped(reserve.first.click)
    click_towards(screen, 18, 0)
    assert [token.owner for token in screen.history.state.scene().tokens].count(fifth) == 1
    assert screen.tokens() == drawn(screen.history.state)
    assert not re.search(r"Players? \d", page.locator(".game").inner_text())
    screen.press("Concede")
    page.get_by_role("dialog").get_by_role("button", name="Concede").click()
    expect(page.locator(".places li").last).to_contain_text("5th")
