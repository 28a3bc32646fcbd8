"""The Unseen at the table: teams, a game's own settings, mixed dice and floor plans."""

import functools
import itertools
import math
import random
import re
from dataclasses import replace
from fractions import Fraction
from urllib.parse import quote, urlencode

import pytest
from playwright.sync_api import expect
from served_table import serving
from table_screen import drawn

from coven_rl import agents, envs
from coven_rl.agents.table import review, words
from coven_rl.envs.render.text import as_text
from coven_rl.envs.unseen.arena.modes import MODES
from coven_rl.envs.unseen.coop.floor import floor_of, places
from coven_rl.envs.unseen.coop.missions import ALTERNATE_MISSIONS

PEOPLE = [None] * 4
SCENARIOS = ["Campaign", "Chapter 6", *(mission.title for mission in ALTERNATE_MISSIONS)]


@pytest.fixture
def served(tmp_path):
    options = {"mode": "Light Chasers", "wielders": "Peter, Aria, Peter, Sparrow"}
    with serving(tmp_path, envs.load_game("unseen_arena", **options)) as table:
        yield table


def query(game="unseen_arena", **settings):
    return f"game={game}&settings={quote(urlencode(settings))}"


def positions(game, seed=0, steps=400):
    """Mostly as the tactician plays, since random play seldom reaches an objective."""
    state, rng = game.new_state(seed), random.Random(seed)
    agent = agents.load("tactician", game, seed=seed)
    for _ in range(steps):
        if state.done:
            return
        yield state.copy()
        is_wild = rng.random() < 0.1
        state.play(
            rng.choice(state.legal_actions()) if is_wild else agent.choose(envs.Position(state))
        )


def offered(tab, words):
    return next((a for a in tab.view["actions"] if re.search(words, a.get("text", ""))), None)


def played_until(tab, words):
    """As the tactician would, for every seat, until some choice is offered."""
    history = tab.served.hall.room(tab.id).sitting.history
    agent = agents.load("tactician", history.game, seed=0)
    while not offered(tab, words):
        tab.do("choose", action=int(agent.choose(envs.Position(history.state))))
    return offered(tab, words)


def spot_of(state, action):
    """Where to click for an action, if it is on the board."""
    place = state.place(action)
    pieces = [(each.x, each.y) for each in state.scene().tokens if each.id == place.token]
    if place.point and state.scene().picks_areas:  # below any pieces, which may be targets
        area = state.scene().floor.area_at(*place.point)
        return place.point[0], area.y + area.height - 0.5
    return place.point or next(iter(pieces), None)


def click_to_the_end(screen):
    """As the tactician would play: on the board where that can be done, and else by buttons."""
    agent = agents.load("tactician", screen.history.game, seed=0)
    while not (state := screen.history.state).done:
        action, steps = agent.choose(envs.Position(state)), len(screen.history)
        if spot := spot_of(state, action):
            screen.stepped(functools.partial(screen.page.mouse.click, *screen.at(spot)))
        else:
            screen.stepped(screen.page.locator(f'[data-action="{action}"]').click)
        assert screen.history.steps[steps].action == action
        if state.place(action).others:  # the page answers the next question itself
            expect(screen.prompt).not_to_contain_text("in which zone")
            screen.ready()


def test_settings_change_the_seats_and_keep_each_teams_wielders(served):
    own = served.get("setup").json
    values = {key: setting["value"] for key, setting in own["settings"].items()}
    assert (own["sides"], own["colours"]) == ([0, 0, 1, 1], ["Blue team", "Orange team"])
    larger = served.get(f"setup?{query(**values | {'team_size': 3})}").json
    wielders = [each["value"] for each in larger["settings"].values() if each["seat"] is not None]
    assert wielders == ["Peter", "Aria", "Random", "Peter", "Sparrow", "Random"]
    assert served.get(f"setup?{query(mode='tested armor', teams=3)}").json["sides"][-1] == 2
    assert served.get(f"setup?{query(mode='Light Chasers', teams=3)}").json["sides"][-1] == 1


@pytest.mark.parametrize("key", ["mode", "team_size", "wielder_0_0"])
def test_a_setting_takes_only_what_was_offered(served, key):
    assert "unknown" in served.get(f"setup?{query(**{key: 'rules.toml'})}").error


def test_a_page_cannot_set_an_option_that_names_a_file(served):
    assert served.get(f"setup?{query(map='no.toml', rules='no.toml')}").status == 200


def test_a_team_has_one_colour_one_place_and_one_record(served):
    settings = query(mode="Tested Armor", teams=3, team_size=2)
    seats = [{"name": "Ann"}, {"agent": "tactician"}, *[{"agent": "random"}] * 4]
    tab = served.opened(served.post(f"games?{settings}", {"seats": seats})).own_turn(steps=8)
    assert [token["owner"] for token in tab.view["frame"]["tokens"]] == [0, 0, 1, 1, 2, 2]
    assert tab.do("concede")["places"] == [3, 1, 1]
    home = served.get("home").json
    assert home["games"][0]["title"] == "Ann & tactician v random v random"
    assert home["record"][0]["opponent"] == "4 x random in Tested Armor, with tactician"
    assert len(tab.get("estimates").json["scores"][0]) == 3


def test_a_game_is_undone_saved_and_opened_again(served):
    tab = served.start(None, "tactician", "tactician", "tactician").own_turn(steps=30)
    before = tab.view["frame"]
    tab.advance(), tab.own_turn()
    assert tab.do("undo")["frame"] == before
    assert served.upload(tab.get("file").body).view["frame"] == before


def test_a_targets_odds_are_exact(served):
    tab = served.start(*PEOPLE)
    sitting = served.hall.room(tab.id).sitting
    state = sitting.history.state
    while "take your turn" not in state.prompt():
        state.play(state.legal_actions()[0])
    own = state.checkpoint.wielders[state.player]
    rival = next(each for each in state.checkpoint.wielders if each.team != own.team)
    rival.zone, rival.spot = own.zone, own.zone * 9 + 8
    state = state.game.restore(state.snapshot(), seed=0)
    (attack,) = (a for a in state.legal_actions() if "attacks" in state.describe(a))
    preview = sitting.guide.preview(state, attack)
    dispersed, hit = Fraction(331, 1600), Fraction(9, 20)
    assert preview.chances[0].distribution == tuple(
        map(float, (dispersed, hit - dispersed, 1 - hit))
    )
    assert "may strike back: 20.7%" in preview.lines[0]


def test_real_dice_are_asked_for_one_at_a_time_and_a_colour_by_its_name(served):
    tab = served.start(*PEOPLE, real_dice=True)
    tab.do("choose", action=played_until(tab, "Deliverance")["action"])
    assert (tab.view["roll"]["dice"], tab.view["roll"]["sides"]) == (1, 12)
    assert "4 green" in tab.do("dice", typed="7")["roll"]["text"]
    assert "unknown colour" in tab.attempt("dice", typed="teal").error
    assert "green chamber" in tab.do("dice", typed="Green")["frame"]["prompt"]
    faces = [event["faces"][0] for event in tab.view["steps"][-1]["events"]]
    assert [(face["sides"], face["tint"]) for face in faces] == [(12, ""), (6, "green")]


@pytest.mark.parametrize("mode", MODES)
def test_every_arena_position_is_drawn_and_explained(mode):
    game = envs.load_game("unseen_arena", mode=mode, team_size=3)
    guide, attacks = game.guide(), 0
    for state in positions(game, steps=300):
        scene = state.scene()
        assert as_text(scene).isascii()
        assert all(scene.floor.area_at(each.x, each.y) for each in (*scene.tokens, *scene.markers))
        assert len(guide.cards(state)) == game.players
        assert "{" not in guide.advice(state)
        for action in state.legal_actions()[-12:]:
            odds = guide.preview(state, action).chances
            assert bool(odds) or not re.search(" attacks | strikes back", state.describe(action))
            attacks += len(odds)
    assert attacks


@pytest.mark.parametrize("scenario", SCENARIOS)
def test_every_co_operative_position_is_drawn_and_explained(scenario):
    game = envs.load_game("unseen_coop", scenario=scenario)
    guide, attacks = game.guide(), 0
    for state in positions(game, steps=150):
        scene = state.scene()
        assert as_text(scene).isascii()
        assert all(scene.floor.area_at(each.x, each.y) for each in (*scene.tokens, *scene.markers))
        assert all(marker.text for marker in scene.markers)
        assert {each.id for each in scene.tokens} <= {card.id for card in guide.cards(state)}
        for action in state.legal_actions():
            is_attack = re.search("[Aa]ttack|Use a .* weapon", state.describe(action))
            assert bool(guide.preview(state, action).chances) == bool(is_attack)
            attacks += bool(is_attack)
    assert attacks


def test_co_operative_odds_are_those_that_are_rolled_for():
    game = envs.load_game("unseen_coop", scenario="Barred Gates", difficulty="Very Hard")
    checked = 0
    for state in positions(game):
        for action in state.legal_actions():
            ways, after = game.guide().preview(state, action).chances, state.copy()
            after.play(action)
            rolls = re.findall(
                r"attack on .*needs (\d+)", "\n".join(e.text for e in after.events())
            )
            if rolls:
                assert [way.distribution[0] for way in ways] == [(21 - int(rolls[0])) / 20]
                checked += 1
    assert checked


@pytest.mark.parametrize(("wielders", "others"), [(1, 1), (4, 4), (6, 0), (2, 5), (6, 6)])
def test_a_crowd_stands_apart_and_inside_its_zone(wielders, others):
    floor = floor_of(envs.load_game("unseen_coop").board, frozenset())
    points, width = places(floor, [0] * wielders, [0] * others), 0.84
    (left, top), (right, bottom) = floor.areas[0].bounds(floor.margin - width / 2)
    assert all(left <= x <= right and top <= y <= bottom for x, y in points)
    assert all(math.dist(*pair) >= width for pair in itertools.combinations(points, 2))
    assert len({(int(x), int(y)) for x, y in points}) == wielders + others  # as text has them


@pytest.mark.parametrize(("share", "enough"), [(0, 1), (0.5, 3), (1, 5)])
def test_the_guide_tells_of_defeat_as_the_rules_have_it(share, enough):
    game = envs.load_game("unseen_coop", team_size=5, rules={"defeat_share": share})
    assert f"lose with {enough} overwhelmed" in game.guide().objectives(game.new_state(0))[-1].text


def test_each_step_is_replayed_for_luck_with_dice_of_its_own(served):
    tab = served.start(*PEOPLE)
    tab.do("choose", action=played_until(tab, "Miracle")["action"])
    history, rolls = served.hall.room(tab.id).sitting.history, 16
    step = history.steps[-1]
    banks = (review.replayed(history.states[-2], replace(step, number=n), rolls) for n in (1, 2))
    first, second = ([bank.state(row).events() for row in range(rolls)] for bank in banks)
    assert first != second


def test_cards_in_a_terminal_explain_equipment_and_gifts(served):
    tab = served.opened(
        served.post(f"games?{query(mode='Tested Armor', wielder_0_0='Aria')}", {"seats": [{}] * 4})
    )
    text = "\n".join(words.cards(served.hall.room(tab.id).sitting))
    assert "Plain Axe: A melee weapon for targets in its own zone, hitting on Light 12" in text
    assert "Endurance (white): One more action each turn." in text


def test_the_arena_is_set_up_played_by_clicking_and_summed_up(screen):
    page = screen.page
    screen.new_game()
    page.get_by_label("Who plays Wielder 3").select_option(label="AI: random")
    page.get_by_label("Mode").select_option("Tuning the Forge")
    expect(page.locator(".settings")).to_contain_text("forge of its colour")
    page.get_by_label("Team size").select_option("1")
    expect(page.locator(".member")).to_have_count(2)
    screen.press("Start the game")
    screen.ready()
    assert screen.history.state.scenario()["mode"] == "Tuning the Forge"
    for _ in range(3):
        screen.click_something()
    screen.stepped(page.locator("[data-action]").last.click)
    assert screen.tokens() == drawn(screen.history.state)
    expect(page.locator(".card .player")).to_have_text("random")
    forge = screen.history.state.scene().markers[0]
    page.mouse.move(*screen.at([forge.x, forge.y]))
    expect(page.locator(".tooltip")).to_contain_text("Red forge")
    assert not re.search(r"(Team|Player) \d", page.locator(".game").inner_text())
    screen.press("Concede")
    page.get_by_role("dialog").get_by_role("button", name="Concede").click()
    expect(page.locator(".summary")).to_contain_text("Against random in Tuning the Forge")
    page.get_by_role("link", name="New game").click()
    expect(page.get_by_label("Team size")).to_have_value("1")


def test_pointing_at_an_opponent_gives_the_odds_and_clicking_attacks(screen, served):
    tab = served.start(*PEOPLE)
    attack = played_until(tab, " attacks ")
    screen.open(tab)
    target = next(t for t in screen.history.state.scene().tokens if t.id == attack["token"])
    screen.page.mouse.move(*screen.at([target.x, target.y]))
    expect(screen.page.locator(".tooltip")).to_contain_text(re.compile(r"Dispersed: \d+\.\d%"))
    screen.stepped(lambda: screen.page.mouse.click(*screen.at([target.x, target.y])))
    assert screen.history.steps[-1].description == attack["text"]


@pytest.mark.filterwarnings("ignore:this policy was trained under other rules")
def test_a_whole_arena_game_by_clicking(screens, tmp_path):
    options = {"mode": "Light Chasers", "team_size": 1, "rules": {"captures_to_win": 1}}
    with serving(tmp_path / "short", envs.load_game("unseen_arena", **options)) as table:
        screen = screens(table)
        screen.open(table.start(None, "random"))
        click_to_the_end(screen)
        expect(screen.prompt).to_have_text("Blue team wins Light Chasers.")
        expect(screen.page.locator(".record")).to_contain_text("won 1, drawn 0, lost 0")
        assert screen.tokens() == drawn(screen.history.state)


def test_a_whole_co_operative_game_by_clicking(screen):
    page = screen.page
    screen.new_game()
    page.get_by_label("Game", exact=True).select_option("unseen_coop")
    for setting, value, shown in [
        ("Scenario", "The Approaching Darkness", "drags it to the Pit"),
        ("Difficulty", "Very Hard", "harder to hit"),
    ]:
        page.get_by_label(setting).select_option(value)
        expect(page.locator(".settings")).to_contain_text(shown)
    page.get_by_label("Team size").select_option("2")
    expect(page.locator(".member")).to_have_count(2)
    page.get_by_label("Who plays Wielder 2").select_option(label="AI: random")
    screen.press("Start the game")
    screen.ready()
    click_to_the_end(screen)
    expect(screen.prompt).to_have_text(screen.history.state.result())
    expect(page.locator(".record")).to_contain_text("Darkness on Very Hard, with random")
    expect(page.locator(".summary table")).to_contain_text("Hits on Monarchs")


def test_a_click_on_one_of_several_stacks_attacks_that_one(screen, served):
    settings = query("unseen_coop", scenario="Chapter 6")
    tab = served.opened(served.post(f"games?{settings}", {"seats": [{}] * 4}))
    while not (attack := played_until(tab, "Attack Darkness$"))["others"]:
        tab.do("choose", action=attack["action"])
    screen.open(tab)
    scene = screen.history.state.scene()
    stack = next(each for each in scene.tokens if each.id == attack["others"][-1])
    screen.page.mouse.click(*screen.at([stack.x - 0.3, stack.y]))
    chosen = screen.page.locator(".log > li").nth(len(tab.view["steps"]) + 2)
    expect(chosen).to_contain_text(f"Darkness in {scene.floor.area_at(stack.x, stack.y).name}")
