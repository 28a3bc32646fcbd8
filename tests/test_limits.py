"""The limits of docs/limits.md: each is refused when passed, and works when reached."""

import functools
import itertools
import operator
import random
import re
import tracemalloc

import pydantic
import pytest
from damage import changed
from every_game import NAMES
from fuzzing import look_at, play_and_restore
from mutation import entries
from samples import FORMATS

from coven_rl import agents, envs, train
from coven_rl.agents.tensor_files import read_tensors, write_tensors
from coven_rl.envs.core.files import MOST_TEXT_BYTES, parse_json, read_toml
from coven_rl.envs.coven import lists
from coven_rl.envs.coven.mixes import Mixes
from coven_rl.envs.coven.sheet import Designation
from coven_rl.envs.crucible.sheet import printed_sheet
from coven_rl.train.run_folder import RunFolder
from coven_rl.train.settings import Settings

FAR_TOO_MANY = 10**9
# At their limits, these would leave no legal list or no room on the board, or else are refused in
# Multiplayer Battles.
ENTANGLED = re.compile(
    r"format|least|most|hands|units|points|sp|copies|(large|scatter|terrain|zone|deployment)_\w+"
    r"|objective_spacing|turns|command_points|control_vp"
)
SALVAGE = {"Salvage": {"kind": "corpses", "corpses": 40, "search_on": 1, "vp": 40}}
SOLDIER = {"defense": 4, "hp": 3}


def numbered(count, entry, name="Entry"):
    return {f"{name} {number}": entry for number in range(count)}


def designation(**tables):
    plain = {"name": "Mine", "list": {"units": 3, "heretech": False}}
    return plain | {"units": {"Soldier": SOLDIER}, "missions": SALVAGE} | tables


def at_its_limits(sheet):
    """With every number as high as it may be. Each must have a limit."""
    data = sheet.model_dump(mode="json")
    numbers = [path for path, value in entries(data) if type(value) is int and is_free(path)]
    with pytest.raises(pydantic.ValidationError) as refusal:
        sheet.model_validate(with_numbers(data, dict.fromkeys(numbers, FAR_TOO_MANY)))
    limits = {error["loc"]: error["ctx"]["le"] for error in refusal.value.errors()}
    assert set(limits) == set(numbers)
    return with_numbers(data, limits)


def is_free(path):
    return not ENTANGLED.fullmatch(next(key for key in reversed(path) if isinstance(key, str)))


def with_numbers(data, numbers):
    for (*parents, key), number in numbers.items():
        functools.reduce(operator.getitem, parents, data)[key] = number
    return data


def greatest_options(name):
    game = envs.load_game(name)
    if name.startswith("coven"):
        book = game.rulebook
        designations = at_its_limits(book.designations[0])
        return {"rules": at_its_limits(book.core), "designations": designations}
    return {"rules": at_its_limits(game.sheet if "unseen" in name else game.rulebook.sheet)}


@pytest.mark.parametrize("name", NAMES)
def test_every_number_has_a_limit_and_all_can_be_reached_at_once(name):
    options = greatest_options(name)
    assert options["rules"].get("die", options["rules"].get("prayers")) in (20, 10)
    play_and_restore(envs.load_game(name, **options).new_state(0), random.Random(0))


def test_an_observation_keeps_its_bounds_whatever_an_objective_is_worth():
    rules = {"objective_vp": [40] * 5, "most_objectives_vp": 40, "move": 40}
    state = envs.load_game("coven_multiplayer", rules=rules, setup="auto").new_state(0)
    rng, stakes = random.Random(0), []
    for _ in range(60):
        state.apply(rng.choice(state.legal_actions()))
        cells = state.game.layout.shaped(state.observe(state.player), "structured")["cells"]
        stakes.append(cells[:, list(state.game.layout.cells.features).index("stake.vp")].max())
    assert max(stakes) == state.game.layout.cells.features["stake.vp"]


@pytest.mark.parametrize(
    ("game", "key", "least", "most"),
    [
        ("coven", "board_width", 14, 48),
        ("coven", "board_height", 14, 48),
        ("coven", "most_models", 5, 20),
        ("coven", "die", 2, 20),
        ("coven", "turns", 1, 20),
        ("coven", "improvised_dice", 0, 40),
        ("coven_multiplayer", "board_width", 26, 48),
        ("coven_multiplayer", "most_models", 5, 20),
        ("coven_multiplayer", "die", 2, 20),
        ("coven_multiplayer", "rounds", 1, 20),
        ("crucible", "board_width", 24, 72),
        ("crucible", "board_height", 24, 72),
        ("crucible", "most_units", 1, 12),
        ("crucible", "die", 8, 20),
        ("crucible", "models.Rifleman.attacks", 1, 10),
        ("crucible", "points", 130, 10_000),
        ("crucible_multiplayer", "die", 8, 20),
        ("crucible_multiplayer", "most_units", 1, 12),
        ("crucible_multiplayer", "rounds", 1, 20),
        ("unseen_arena", "team_size", 1, 3),
        ("unseen_arena", "teams", 2, 3),
        ("unseen_coop", "team_size", 2, 6),
        ("unseen_coop", "round_limit", 1, 10_000),
    ],
)
def test_a_rule_is_refused_just_outside_its_range(game, key, least, most):
    """Building a game compiles nothing."""
    for value in (least, most):
        envs.load_game(game, rules={key: value})
    for value in (least - 1, most + 1):
        with pytest.raises(envs.InputError):
            envs.load_game(game, rules={key: value})


@pytest.mark.parametrize(
    ("table", "entry", "most"),
    [
        ("units", SOLDIER, 12),
        ("equipment", {}, 24),
        ("heretech", {}, 12),
        ("orders", {}, 6),
        ("missions", SALVAGE["Salvage"], 6),
    ],
)
def test_the_tables_of_a_designation(table, entry, most):
    envs.load_game("coven", designations=designation(**{table: numbered(most, entry)}))
    with pytest.raises(envs.InputError, match=f"{table}: .*at most {most}"):
        envs.load_game("coven", designations=designation(**{table: numbered(most + 1, entry)}))


def largest_designation(name, units):
    """Every table is full. Each unit's three weapons summon the next, but for the last two's."""
    gear = numbered(14, {"hands": 1}, f"{name} item")
    types = numbered(12, SOLDIER | {"hands": 2}, name)
    for carrier, summoned in list(itertools.pairwise(types))[:10]:
        gear[f"{carrier} rod"] = {"weapon": {"dice": 40, "crit_summons": summoned}}
        types[carrier] = SOLDIER | {"carries": [f"{carrier} rod"] * 3}
    pieces = numbered(12, {"companion": f"{name} 0"}, f"{name} piece")
    return designation(
        name=name, list={"units": units}, units=types, equipment=gear, heretech=pieces
    )


def test_five_of_the_largest_designations_fit_in_one_battle():
    sheets = [largest_designation(name, 10) for name in "ABCDE"]
    game = envs.load_game("coven_multiplayer", players=5, designations=sheets, setup="auto")
    assert len(game.rulebook.gear_names) == 1 + 5 * (12 + 24 + 12)
    look_at(state := game.new_state(0))
    state.play_out(0)
    assert state.done


def test_a_list_is_drawn_at_once_from_millions_of_mixes():
    muster = lists.Muster(Designation.read(largest_designation("A", 20)))
    assert len(muster.mixes) == 84_672_315
    for split in ("train", "test"):
        army = muster.draw(iter(functools.partial(random.Random(0).getrandbits, 32), None), split)
        assert (len(army), army.split) == (20, split)


def test_mixes_are_numbered_in_order_and_none_is_missed():
    limits = {"A": (1, 2), "B": (0, 0), "C": (0, 9), "D": (1, 3)}
    units = {name: SOLDIER | {"least": low, "most": top} for name, (low, top) in limits.items()}
    mixes = Mixes(Designation.read(designation(units=units, list={"units": 4, "heretech": False})))
    assert list(map("".join, mixes)) == ["ADDD", "ACDD", "ACCD", "AADD", "AACD"]
    assert [mixes.counts_of(name) for name in limits] == [[1, 2], [0], [0, 1, 2], [1, 2, 3]]


def test_too_many_lists_are_not_listed(monkeypatch):
    monkeypatch.setattr(lists, "MOST_LISTS", 1000)
    with pytest.raises(envs.InputError, match="has over 1,000 lists"):
        envs.load_game("coven", designations=largest_designation("A", 10)).all_lists()


@pytest.mark.parametrize(("table", "like"), [("units", "Haruspex"), ("models", "Sergeant")])
def test_the_crucibles_armies(table, like):
    entry = getattr(printed_sheet(), table)[like].model_dump()
    with pytest.raises(envs.InputError, match="64"):
        envs.load_game("crucible", rules={table: numbered(64, entry)})
    look_at(envs.load_game("crucible", rules={table: numbered(50, entry)}).new_state(0))


def test_a_file_may_be_as_large_as_the_limit(tmp_path):
    (path := tmp_path / "rules.toml").write_bytes(b"turns = 2\n#".ljust(MOST_TEXT_BYTES))
    assert envs.load_game("coven", rules=path).rulebook.core.turns == 2


def test_what_could_not_be_read_again_is_not_written(tmp_path):
    pool = [[f"list {number}" * 10 for number in range(15_000)]]
    with pytest.raises(envs.InputError, match="larger than 1,000,000 bytes"):
        RunFolder(tmp_path).write_settings(Settings(lists=pool))
    assert not any(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("a." * 1500 + "a = 1", "nested 32 or more deep"),
        ("turns = 0x" + "f" * 5000, "more than 64 bits"),
        ("turns = " + "9" * 5000, "not valid TOML"),
        ("\n".join(f"k{number} = 1" for number in range(501)), "at most 500 keys"),
    ],
    ids=["deep", "hex", "digits", "wide"],
)
def test_toml_that_is_too_much_to_handle(tmp_path, text, complaint):
    (tmp_path / "rules.toml").write_text(text)
    with pytest.raises(envs.InputError, match=complaint):
        envs.load_game("coven", rules=tmp_path / "rules.toml")


@pytest.mark.parametrize("text", ["[" * 900 + "]" * 900, '"\\ud800"', "9" * 5000], ids=len)
def test_json_that_is_too_much_to_handle(text):
    with pytest.raises(envs.InputError, match="not valid JSON"):
        parse_json(text)


@pytest.mark.parametrize("weight", [1e308, 10**400, 5e-324], ids=["large", "long", "small"])
def test_a_pools_weights_can_be_added_up(weight):
    with pytest.raises(envs.InputError, match="weight"):
        envs.load_game("coven", lists=[{"random": weight, "summoners": weight}])


def allocated_in_refusing(attempt, complaint):
    tracemalloc.start()
    try:
        with pytest.raises(envs.InputError, match=complaint):
            attempt()
        return tracemalloc.get_traced_memory()[1]
    finally:
        tracemalloc.stop()


def test_a_huge_file_is_not_read(tmp_path):
    with (path := tmp_path / "huge.toml").open("wb") as file:
        file.truncate(50 * MOST_TEXT_BYTES)
    assert allocated_in_refusing(lambda: read_toml(path), "larger than") < 2 * MOST_TEXT_BYTES


@pytest.mark.parametrize(
    ("options", "complaint"),
    [({"size": 200_001}, "1 to 200,000"), ({"size": 200_000, "threads": 257}, "1 to 256")],
)
def test_a_huge_batch_is_not_allocated(options, complaint):
    game = envs.load_game("coven")
    assert allocated_in_refusing(lambda: envs.make_batch(game, **options), complaint) < 10_000_000


def test_a_header_cannot_ask_for_more_than_its_file_holds(tmp_path, monkeypatch):
    monkeypatch.setattr("coven_rl.agents.trained.blank_policy", lambda _: pytest.fail("built"))
    tensors, header = read_tensors(FORMATS / "stock.safetensors")
    write_tensors(tmp_path / "w", tensors, changed(header, ("policy", "pi"), [8192] * 16))
    with pytest.raises(envs.InputError, match="do not fit"):
        agents.load(tmp_path / "w", "unseen_coop")


@pytest.mark.parametrize(
    "settings",
    [
        {"n_envs": 200_001},
        {"n_envs": 100_000, "n_steps": 101},
        {"threads": 257},
        {"width": 8193},
        {"steps": 10**15 + 1},
        {"evaluation_games": 10_000_001},
        {"minutes": True},
    ],
    ids=str,
)
def test_a_run_that_asks_too_much_never_begins(tmp_path, settings):
    with pytest.raises(envs.InputError, match=next(iter(settings))):
        train.train(tmp_path / "run", **settings)
    assert not any(tmp_path.iterdir())
