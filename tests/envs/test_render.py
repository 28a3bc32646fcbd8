"""The render modes, on made-up scenes and on real games."""

import copy
import io
import pickle
import subprocess
import sys
import time
from dataclasses import replace

import numpy as np
import pytest
from pettingzoo.test import render_test

from coven_rl import envs
from coven_rl.envs.core.scene import (
    FOE,
    Area,
    Badge,
    FloorPlan,
    Marker,
    Panel,
    Passage,
    Scene,
    Token,
    Wording,
    Zone,
)
from coven_rl.envs.core.terrain import Terrain, parse_terrain
from coven_rl.envs.render import Renderer
from coven_rl.envs.render.geometry import MARGIN, frame_size, plan_for
from coven_rl.envs.render.legend import entries
from coven_rl.envs.render.palette import PAGE, SIDES

GUNNER = Token(0, 0, "Gunner 1", "G1", 0.5, 2.5, hp=3, injuries=1, equipment=("Blaster",))
CORPSE = Marker("corpse", "Corpse", 3.5, 2.5)
ALTAR = Marker("altar", "Altar", 5, 1, count=0)
FLAG = Marker("objective", "Objective", 3.5, 0.5)
SCENE = Scene(
    heading="Turn 1",
    prompt="Ann: move.",
    panels=(Panel("Ann", 2, ("Mission: Corpses",), deciding=True), Panel("Bob", 0)),
    terrain=parse_terrain("Yard", "#+2...\n......\n......"),
    markers=(CORPSE, ALTAR),
    tokens=(GUNNER, Token(1, 1, "Gunner 1", "G1", 1.5, 2.5, hp=3, injuries=0)),
    wording=Wording("Injuries", doomed="Doomed"),
)


def with_gunner(**changes):
    return replace(SCENE, tokens=(replace(GUNNER, **changes), SCENE.tokens[1]))


def with_first_row(row):
    return replace(SCENE, terrain=Terrain("Yard", (row, *SCENE.terrain.rows[1:])))


def with_ann(**changes):
    return replace(SCENE, panels=(replace(SCENE.panels[0], **changes), SCENE.panels[1]))


BOARD_CHANGES = {
    "injuries": with_gunner(injuries=2),
    "hp": with_gunner(hp=4),
    "position": with_gunner(y=1.5),
    "owner": with_gunner(owner=1),
    "label": with_gunner(label="G2"),
    "leader": with_gunner(leader=True),
    "ready": with_gunner(ready=True),
    "active": with_gunner(active=True),
    "carrier": with_gunner(carrying=True),
    "wall": with_first_row(".+2..."),
    "cover": with_first_row("#.2..."),
    "height": with_first_row("#+3..."),
    "large terrain": with_first_row("#+2%.."),
    "zone": replace(SCENE, zones=(Zone(0, 0, 0, 6, 1),)),
    "counters": replace(SCENE, markers=(CORPSE, replace(ALTAR, count=1))),
    "stack": replace(SCENE, markers=(CORPSE, CORPSE, ALTAR)),
    "corpse underfoot": replace(SCENE, markers=(CORPSE, ALTAR, replace(CORPSE, x=GUNNER.x))),
    "relic on an altar": replace(SCENE, markers=(CORPSE, ALTAR, Marker("relic", "Relic", 5, 1))),
    "unknown marker": replace(SCENE, markers=(CORPSE, ALTAR, Marker("flag", "Flag", 3.5, 1.5))),
}
OTHER_CHANGES = {
    "score": with_ann(score=3),
    "notes": with_ann(lines=("Mission: Dark Ritual",)),
    "decider": with_ann(deciding=False),
    "equipment": with_gunner(equipment=("Evil Eye",)),
    "heading": replace(SCENE, heading="Turn 2"),
    "prompt": replace(SCENE, prompt="Ann: shoot."),
}


HALL, CELLAR = Area("Hall", 0, 0, 3, 3, "Hall"), Area("the cellar", 3, 0, 3, 3, "Red", "red")
PETER = Token(
    0, 0, "Peter", "Pe", 1.5, 1.5, hp=0, injuries=0, awards=(Badge("level", "blue level"),)
)
CROWN = Token(6, FOE, "Monarch", "", 4.5, 1.5, hp=0, injuries=0, emblem="monarch", tint="red")
BAR = ((3, 1), (3, 2))  # across the door between them
PAGE_MARKER = Marker("page", "Blue page", 5.5, 1.5, tint="blue")
ROOMS = Scene(
    heading="Round 1",
    prompt="Peter: move.",
    panels=(Panel("Team 0", 2),),
    terrain=Terrain("House", ("......",) * 3),
    markers=(PAGE_MARKER,),
    tokens=(PETER, CROWN),
    wording=Wording(score="LP"),
    floor=FloorPlan((HALL, CELLAR), (Passage((1.5, 1.5), (4.5, 1.5), one_way=True),), spots=False),
    foe=Panel("The Darkness", None),
)


def with_floor(**changes):
    return replace(ROOMS, floor=replace(ROOMS.floor, **changes))


ROOM_CHANGES = {
    "label": with_floor(areas=(replace(HALL, label="Hut"), CELLAR)),
    "way": with_floor(passages=(Passage((1.5, 1.5), (4.5, 1.5)),)),
    "shut door": with_floor(walls=(BAR,)),
    "marker's tint": replace(ROOMS, markers=(replace(PAGE_MARKER, tint="green"),)),
    "marker's kind": replace(ROOMS, markers=(replace(PAGE_MARKER, kind="forge"),)),
    "foe's tint": replace(ROOMS, tokens=(PETER, replace(CROWN, tint="black"))),
    "condition": replace(
        ROOMS, tokens=(replace(PETER, conditions=(Badge("frozen", "cold"),)), CROWN)
    ),
}
SIDE_CHANGES = {
    "award": replace(ROOMS, tokens=(replace(PETER, awards=()), CROWN)),
    "badge": replace(ROOMS, panels=(Panel("Team 0", 2, badges=(Badge("seal", "Seal"),)),)),
    "foe": replace(ROOMS, foe=Panel("The Darkness", None, ("Dark Status 2",))),
}


def text(scene):
    return Renderer("ansi").render(scene)


def picture(scene):
    return Renderer("rgb_array").render(scene)


def board(scene):
    box = plan_for(scene.terrain, frame_size(scene)).board
    return picture(scene)[box.top : box.bottom, box.left : box.right]


def crowd(terrain):
    """Five players with thirty models each, and names that fit nowhere."""
    name = "Interminable " * 30
    tokens = tuple(
        Token(n, n % 5, name, f"M{n}", n % 20 + 0.5, n // 20 + 0.5, 12, n % 14, (name,))
        for n in range(150)
    )
    markers = tuple(Marker(f"kind {n}", name, n, 10) for n in range(1, 12))
    return Scene(name, name, (Panel(name, 100, (name,) * 12),) * 5, terrain, (), markers, tokens)


@pytest.fixture
def no_tkinter(monkeypatch):
    monkeypatch.setitem(sys.modules, "tkinter", None)


@pytest.fixture
def watched():
    """A renderer whose window is open."""
    renderer = Renderer("human")
    renderer.render(SCENE)
    if renderer._window is None:
        pytest.skip("there is no display")
    yield renderer
    renderer.close()


def test_text_in_full():
    assert text(SCENE).splitlines() == [
        "Turn 1",
        "",
        "    0  1  2  3  4  5",
        " 0 ### +  2  .  .==.",
        " 1  .  .  .  .  .==.",
        " 2 @G1%G1 .  x  .  .",
        "",
        "# wall   + low cover   1-6 platform height",
        "@ Ann   % Bob   x corpse   = altar",
        "",
        "@ Ann: score 2 (to decide)",
        "  Mission: Corpses",
        "  @G1 Gunner 1  (0, 2)    injuries 1/3  Blaster",
        "",
        "% Bob: score 0",
        "  %G1 Gunner 1  (1, 2)    injuries 0/3",
        "",
        "x Corpse at (3, 2)",
        "= Altar at the north-west corner of (5, 1), counters: 0",
        "",
        "Ann: move.",
    ]


@pytest.mark.parametrize("change", BOARD_CHANGES | OTHER_CHANGES)
def test_text_shows(change):
    assert text((BOARD_CHANGES | OTHER_CHANGES)[change]) != text(SCENE)


@pytest.mark.parametrize("change", BOARD_CHANGES)
def test_the_drawn_board_shows(change):
    assert not np.array_equal(board(BOARD_CHANGES[change]), board(SCENE))


@pytest.mark.parametrize("change", OTHER_CHANGES)
def test_the_picture_shows_beside_the_board(change):
    assert not np.array_equal(picture(OTHER_CHANGES[change]), picture(SCENE))
    assert np.array_equal(board(OTHER_CHANGES[change]), board(SCENE))


def test_a_floor_plan_in_text():
    assert text(ROOMS).splitlines()[2:] == [
        "+--------+--------+",
        "|  @Pe   >  mR  pB|",
        "|  Hall  |  Red   |",
        "+--------+--------+",
        "",
        "< > ^ v one way   colours go by their initials, and K is black",
        "@ Team 0   p page   m monarch",
        "",
        "@ Team 0: LP 2",
        "  @Pe Peter  in Hall",
        "      blue level",
        "",
        "! The Darkness",
        "  mR  Monarch  in the cellar",
        "",
        "p Blue page in the cellar",
        "",
        "Peter: move.",
    ]


def test_a_shut_door_is_barred_in_text():
    assert "|  @Pe   #  mR  pB|" in text(ROOM_CHANGES["shut door"])


@pytest.mark.parametrize(
    ("label", "shown"), [("Threshold 12", "|Thres 12|"), ("Green: Sickness", "|Sickness|")]
)
def test_a_label_that_is_too_long_keeps_what_tells_it_apart(label, shown):
    assert shown in text(with_floor(areas=(replace(HALL, label=label), CELLAR)))


def test_a_model_on_a_label_leaves_no_scraps_of_it():
    lower = replace(ROOMS, tokens=(replace(PETER, y=2.5), CROWN))
    assert "|  @Pe   |  Red   |" in text(lower)


@pytest.mark.parametrize("change", ROOM_CHANGES | SIDE_CHANGES)
def test_a_floor_plan_shows(change):
    changed = (ROOM_CHANGES | SIDE_CHANGES)[change]
    assert text(changed) != text(ROOMS)
    assert not np.array_equal(picture(changed), picture(ROOMS))
    assert np.array_equal(board(changed), board(ROOMS)) == (change in SIDE_CHANGES)


@pytest.mark.parametrize("draw", [text, board])
def test_an_objectives_reach_and_holder_show(draw):
    flags = [FLAG, *(replace(FLAG, reach=2, holder=holder) for holder in (None, 0, 1))]
    drawn = {np.asarray(draw(replace(SCENE, markers=(flag,)))).tobytes() for flag in flags}
    assert len(drawn) == len(flags)


def test_a_unit_is_shown_as_one():
    apart = replace(SCENE, tokens=(GUNNER, replace(GUNNER, id=1, label="G2", x=2.5, injuries=0)))
    unit = replace(apart, tokens=tuple(replace(t, unit=0, unit_name="Choir") for t in apart.tokens))
    assert "@G1 Choir (2 models)  (0, 2)    injuries 1/6  Blaster" in text(unit)
    assert "G1 (0, 2) 1/3  G2 (2, 2)" in text(unit)
    cell = len(board(unit)) // SCENE.terrain.height
    between = round(2.5 * cell), round(1.5 * cell)
    assert (board(unit)[between] != board(apart)[between]).any()


def test_words_and_the_legend_are_the_games_own():
    words = Wording(terrain={".": "open ground", "%": "large terrain", "+": "scatter"})
    scene = replace(with_first_row("%+...."), wording=words)
    assert "\n^ large terrain   + scatter\n" in text(scene)
    assert "damage 1/3" in text(scene)
    captions = [caption for caption, _ in entries(scene)]
    assert captions[:2] == ["Large terrain", "Scatter"]
    assert not {"Wall", "Doomed", "Carrier"} & set(captions)


def test_a_model_is_doomed_once_its_injuries_reach_its_hp():
    assert "doomed" not in text(with_gunner(injuries=2))
    assert "doomed" in text(with_gunner(injuries=3))


def test_a_model_is_drawn_in_its_cell_in_its_sides_colour():
    pixels = board(SCENE)
    cell = len(pixels) // SCENE.terrain.height
    for seat, token in enumerate(SCENE.tokens):
        rows, columns = np.nonzero((pixels == SIDES[seat]).all(axis=2))
        assert set(zip(columns // cell, rows // cell, strict=True)) == {(int(token.x), 2)}


def test_a_frame_belongs_to_its_caller():
    renderer = Renderer("rgb_array")
    first = renderer.render(SCENE)
    kept = first.copy()
    first[:] = 0
    renderer.render(with_gunner(y=1.5))
    assert np.array_equal(renderer.render(SCENE), kept)


def test_frames_keep_the_first_ones_size():
    renderer, large = Renderer("rgb_array"), crowd(Terrain("", ("." * 44,) * 60))
    shapes = {renderer.render(scene).shape for scene in (SCENE, large, crowd(None))}
    assert shapes == {picture(SCENE).shape} != {picture(large).shape}


@pytest.mark.parametrize("terrain", [None, Terrain("Vast " * 50, ("." * 44,) * 60)])
def test_a_crowd_with_long_names_stays_inside_the_margin(terrain):
    assert (picture(crowd(terrain))[:, 2 - MARGIN :] == PAGE).all()


def test_a_table_without_terrain_holds_every_model():
    scene = replace(with_gunner(x=30.5, y=40.5), terrain=None)
    (row,) = (line for line in text(scene).splitlines() if line.startswith("40 "))
    assert row.index("@G1") == 3 + 3 * 30


@pytest.mark.parametrize("mission", ["Corpses", "Dark Ritual", "Heretech Relic"])
def test_a_whole_game_is_ascii_and_of_one_size(mission):
    env, rng = envs.make(missions=mission, render_mode="rgb_array"), np.random.default_rng(0)
    env.reset(seed=0)
    shapes = {env.render().shape}
    while not env.terminations["player_0"]:
        env.step(rng.choice(np.flatnonzero(env.last()[0]["action_mask"])))
        shapes.add(env.render().shape)
        assert text(env.scene()).isascii()
    assert len(shapes) == 1


@pytest.mark.usefixtures("no_tkinter")
def test_pettingzoo_accepts_every_mode():
    render_test(envs.make)


def test_no_mode_warns():
    with pytest.warns(UserWarning, match="render_mode"):
        assert Renderer(None).render(SCENE) is None


@pytest.mark.usefixtures("no_tkinter")
@pytest.mark.parametrize(("encoding", "shown"), [("ascii", "Zo? ?"), ("cp1252", "Zoë ?")])
def test_human_mode_prints_on_any_console(monkeypatch, encoding, shown):
    console = io.TextIOWrapper(io.BytesIO(), encoding, newline="")
    monkeypatch.setattr(sys, "stdout", console)
    assert Renderer("human").render(with_ann(name="Zoë 龍")) is None
    assert console.buffer.getvalue().decode(encoding).strip() == text(with_ann(name=shown))


@pytest.mark.skipif(sys.platform != "linux", reason="other systems always have a display")
def test_human_mode_prints_without_a_display(monkeypatch, capsys):
    monkeypatch.delenv("DISPLAY", raising=False)
    Renderer("human").render(SCENE)
    assert text(SCENE) in capsys.readouterr().out


def test_the_window_is_paced(watched):
    start = time.monotonic()
    for _ in range(3):
        watched.render(SCENE)
    assert time.monotonic() - start >= 0.5


def test_the_game_goes_on_when_the_window_is_closed(watched, capsys):
    root = watched._window._root
    root.tk.call("after", 0, root.protocol("WM_DELETE_WINDOW"))  # a click on the close button
    watched.render(SCENE)
    watched.render(SCENE)
    assert not watched._window.is_open
    assert capsys.readouterr().out == ""


def test_a_copy_leaves_the_window_behind(watched):
    assert copy.deepcopy(watched)._window is None
    assert pickle.loads(pickle.dumps(watched))._window is None
    assert watched._window.is_open


def test_a_copy_draws_the_same_frames():
    renderer = Renderer("rgb_array")
    renderer.render(crowd(Terrain("", ("." * 44,) * 60)))
    for twin in (copy.deepcopy(renderer), pickle.loads(pickle.dumps(renderer))):
        assert np.array_equal(twin.render(SCENE), renderer.render(SCENE))


def test_importing_loads_neither_pillow_nor_tkinter():
    code = "import sys, coven_rl.envs.render; print({'PIL', 'tkinter'} & set(sys.modules))"
    assert subprocess.check_output([sys.executable, "-c", code], text=True).strip() == "set()"
