"""The arena's scripts: their order of strength, and positions with one plainly best move."""

import json

import pytest
from arena_positions import (
    BLADE,
    BLUE,
    BOW,
    CHASERS,
    EAST,
    FAR_EAST,
    FAR_WEST,
    FORGE,
    GRAB_ARMOR,
    GRAB_SEAL,
    MODES,
    PAGES,
    PORTAL,
    RED,
    S1,
    S2,
    STRUCTURE,
    TAKE_PAGE,
    TESTED,
    USE_LANTERN,
    WELL,
    WEST,
    ZONES,
    Table,
    Wielder,
    displays_of,
)
from unseen_positions import BRIGHT_BLADE, COLOURS, LANTERN

from coven_rl import agents, envs, train
from coven_rl.envs.unseen.arena.gifts import GIFTS

GAME = "unseen_arena"
both_scripts = pytest.mark.parametrize("script", ["greedy", "tactician"])


def choice_of(script, table):
    """An option, a wielder or a zone."""
    action = agents.load(script, table.state.game, seed=0).choose(envs.Position(table.state))
    choice = table.state.game.choices[action]
    if isinstance(choice, int):
        return ZONES[choice // 9]
    return choice if isinstance(choice, str) else table.wielders[choice.row]


@pytest.mark.parametrize("mode", MODES)
def test_the_tactician_beats_random_in_every_mode(mode):
    assert train.match("tactician", "random", 10, game=GAME, mode=mode).score >= 0.9


def test_the_tactician_beats_greedy():
    assert train.match("tactician", "greedy", 40, game=GAME).low > 0.55


@both_scripts
@pytest.mark.parametrize(
    ("zone", "setting", "best"),
    [
        (BLUE, {"mode": PAGES}, TAKE_PAGE),
        (BLUE, {"mode": TESTED, "colour": "blue"}, STRUCTURE),
        (WELL, {"mode": FORGE}, GRAB_ARMOR),
        (WELL, {"mode": CHASERS}, GRAB_SEAL),
    ],
)
def test_it_takes_the_objective_that_it_stands_on(script, zone, setting, best):
    assert choice_of(script, Table([Wielder(zone, prayers=0)], [Wielder(S2)], **setting)) == best


@both_scripts
def test_it_carries_the_seal_home(script):
    carrier = Wielder(WEST, prayers=0)
    assert (
        choice_of(script, Table([carrier], [Wielder(S2)], mode=CHASERS, prize=carrier)) == FAR_WEST
    )


@both_scripts
def test_it_attacks_whoever_keeps_it_from_a_page(script):
    rival = Wielder(BLUE)
    assert choice_of(script, Table([Wielder(BLUE, prayers=0)], [rival])) is rival


def test_the_tactician_shoots_a_carrier_rather_than_a_bystander():
    bystander, carrier = Wielder(WEST), Wielder(FAR_EAST)
    archer = Wielder(WELL, BOW, prayers=0, actions=1)
    table = Table([archer], [bystander, carrier], mode=CHASERS, prize=carrier)
    assert choice_of("tactician", table) is carrier


def test_the_tactician_freezes_a_carrier():
    carrier = Wielder(EAST)
    table = Table([Wielder(WELL, armory=[LANTERN])], [carrier], mode=CHASERS, prize=carrier)
    assert choice_of("tactician", table) == USE_LANTERN


def test_the_tactician_tries_the_portal_and_refuses_a_chamber_that_is_further_away():
    table = Table([Wielder(WELL, prayers=0)], [Wielder(S2)], mode=TESTED, colour="red")
    assert choice_of("tactician", table) == PORTAL
    table.play(PORTAL, dice=[COLOURS.index("green") + 1])
    assert choice_of("tactician", table) == "No"


def test_tacticians_share_out_the_pages():
    held = [colour for colour in COLOURS if colour not in ("blue", "red")]
    table = Table([Wielder((3, 1), prayers=0), Wielder(BLUE)], [Wielder(S1)], pages=[held, []])
    assert choice_of("tactician", table) == (RED[0] - 1, RED[1])


@both_scripts
def test_it_takes_up_a_better_weapon(script):
    table = Table([Wielder(S1, BLADE)], [Wielder(S2)], on_top=[BRIGHT_BLADE])
    table.play("Pray for Discernment", dice=[12])
    for best in (BRIGHT_BLADE, "Main hand"):
        assert choice_of(script, table) == best
        table.play(best)


@both_scripts
@pytest.mark.parametrize("mode", MODES)
def test_it_plays_every_gift_legally_and_leaves_the_position_alone(script, mode):
    gifts = [*GIFTS, *GIFTS][:56]
    rules = {"wielders": displays_of(gifts), "round_limit": 6}
    game = envs.load_game(GAME, mode=mode, team_size=3, rules=rules)
    agent = agents.load(script, game, seed=0)
    for seed in range(3):
        snapshot = game.new_state(seed).snapshot() | {"tape": []}
        for wielder in snapshot["world"]["wielders"]:
            wielder["levels"] = [*COLOURS, "white"]
        state = game.restore(snapshot, seed)
        while not state.done:
            before = json.dumps(game.schema().dump_python(state.world, mode="json"))
            action = agent.choose(envs.Position(state))
            assert json.dumps(game.schema().dump_python(state.world, mode="json")) == before
            state.apply(action)


def test_a_script_refuses_another_game():
    env = envs.make("unseen_coop")
    env.reset(seed=0)
    with pytest.raises(envs.InputError, match="plays unseen_arena, not unseen_coop"):
        agents.load("tactician", GAME).act(env)
