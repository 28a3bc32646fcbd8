"""Each kind of input, for fuzzing: real samples, how it is opened, and what must then work."""

import contextlib
import functools
import json
import random
from collections import Counter
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np
import tomli_w
from every_game import variants_of
from mutation import ORIGIN, mutated, spoilt
from random_play import DATA

from coven_rl import envs
from coven_rl.agents.table import documents
from coven_rl.agents.table.seating import Seat
from coven_rl.agents.table.table import Table
from coven_rl.envs.core.compiled import CompiledGame
from coven_rl.envs.core.files import read_toml
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.replays.file import ReplayFile
from coven_rl.envs.replays.journal import Journal, with_options
from coven_rl.envs.unseen.arena.modes import MODES
from coven_rl.envs.unseen.coop.missions import MISSIONS

LOOKS = 4  # at an accepted game, with some steps between them
STEPS_A_LOOK = 12
DRIFT = 0.9  # how often the last accepted input is changed further, so that extremes pile up
SPOILT_FILES = 0.05
RULE_DATA = ("rules", "designations", "recipe", "map")
COVEN_DATA = Path(envs.__file__).parent / "coven" / "data"


class Target(NamedTuple):
    samples: list
    open: Callable  # of an input and a generator. It may raise `InputError`, and nothing else
    use: Callable  # of what was opened and a generator. It may raise nothing


def fuzz(target, cases, seed=0):
    """How many inputs were refused, and how many accepted. Files go in the current folder."""
    rng, tally, accepted = random.Random(seed), Counter(), None
    for _ in range(cases):
        base = accepted if accepted and rng.random() < DRIFT else rng.choice(target.samples)
        data = mutated(base, rng, rng.choice(target.samples))
        if is_accepted(target, data, rng):
            accepted = data
        tally["accepted" if accepted is data else "refused"] += 1
    return tally


def is_accepted(target, data, rng):
    try:
        opened = target.open(data, rng)
    except envs.InputError as error:
        message = str(error)
    else:
        target.use(opened, rng)
        return True
    assert 0 < len(message) < 1000, message
    return False


def written(name, data, rng):
    path = Path(name)
    path.write_bytes(spoilt(data, rng) if rng.random() < SPOILT_FILES else data)
    return path


def as_toml(name, document, rng):
    """A file, or the document itself if no file could hold it."""
    try:
        return written(f"{name}.toml", tomli_w.dumps(document).encode(), rng)
    except (TypeError, AttributeError, UnicodeEncodeError):
        return document


def as_json(document):
    return json.dumps(document, default=str)


def look_at(state):
    bounds = state.game.layout.flat_bounds
    for seat in {0, state.player}:
        assert np.all(state.observe(seat) <= bounds)
    assert np.all(np.isfinite(state.potential()))
    legal = state.legal_actions()
    assert bool(legal) != state.done
    for action in [*legal[:1], *legal[-1:]]:
        assert state.describe(action)
        state.place(action)
    assert state.prompt()
    state.events(), state.scene(), json.dumps(state.snapshot(), allow_nan=False)


def play_on(state, rng):
    """A compiled game goes on to its end. The others would take thousands of steps."""
    for _ in range(LOOKS):
        look_at(state)
        for _ in range(rng.randrange(2 * STEPS_A_LOOK)):
            if not state.done:
                state.apply(rng.choice(state.legal_actions()))
    if isinstance(state.game, CompiledGame):
        state.play_out(rng.randrange(2**32))
        look_at(state)
        assert len(state.outcome()) == state.game.players


def play_and_restore(state, rng):
    """A game that began properly must also take its own snapshots."""
    for _ in range(rng.randrange(LOOKS * STEPS_A_LOOK * 4)):
        if not state.done:
            state.apply(rng.choice(state.legal_actions()))
    restored = state.game.restore(json.loads(as_json(state.snapshot())), 0)
    assert restored.legal_actions() == state.legal_actions()
    play_on(state, rng)


@functools.cache
def games_of(name):
    """With every number of players, or in every mode."""
    if name == "unseen_arena":
        return [envs.load_game(name, mode=mode) for mode in MODES]
    if name == "unseen_coop":
        return [envs.load_game(name, scenario=title, team_size=2) for title in MISSIONS]
    return [variant.load() for variant in variants_of(name)]


def random_game(game, seed, steps):
    """Each position, with the action that is then played in it."""
    state, rng = game.new_state(seed), random.Random(seed)
    for _ in range(steps):
        if not state.done:
            yield state, (action := rng.choice(state.legal_actions()))
            state.apply(action)


def from_options(name, samples):
    """Each option that is a table reaches the game as a file."""

    def begin(options, rng):
        files = {
            option: as_toml(option, value, rng) if isinstance(value, dict) else value
            for option, value in options.items()
            if option.isidentifier() and len(option) < 20
        }
        return envs.load_game(name, **files).new_state(rng.randrange(100))

    return Target(samples, begin, play_and_restore)


def rules(name):
    """Every number as a house rule, with Coven's Designations and The Unseen's cards."""
    samples = []
    for game in games_of(name):
        recipe = game.new_state(0).recipe()
        samples.append(game.built_with | {"rules": recipe["rules"]})
    if name.startswith("coven"):
        files = DATA / "rust-choir.toml", COVEN_DATA / "designations" / "terra-28.toml"
        samples = [each | {"designations": read_toml(file)} for each in samples for file in files]
    return from_options(name, samples)


def maps(name):
    samples = []
    for game in games_of(name):
        saved = game.new_state(0).recipe()["map"]
        if "terrain" in saved:
            saved["terrain"] = "\n".join(saved["terrain"])
        samples.append(game.built_with | {"map": saved})
    return from_options(name, samples)


def lists(name):
    """As a line, as a file and in a pool. The Unseen has a line of wielders."""
    game = games_of(name)[0]
    scenarios = [game.new_state(seed).scenario() for seed in range(8)]
    if "lists" not in game.scenario_options:
        samples = [{"wielders": ", ".join(each["wielders"])} for each in scenarios]
    else:
        lines = [each["lists"][0] for each in scenarios]
        samples = [{"lists": line} for line in lines]
        samples += [{"lists": {"format": 1, "units": line.split(";")}} for line in lines[:4]]
        samples += [{"lists": [{lines[0]: 2, lines[1]: 0.5, "random": 1}]}]

    def begin(options, rng):
        given = {
            option: as_toml("list", value, rng) if isinstance(value, dict) else value
            for option, value in options.items()
        }
        return game.with_scenario(**given).new_state(0)

    return Target(samples, begin, play_on)


def snapshots(name, steps=150):
    """The last of each kind of decision. Most keep their rules, which are slow to read."""
    states = {}
    for number, game in enumerate(games_of(name)):
        for state, _ in random_game(game, number, steps):
            kind = " ".join(word for word in state.prompt().split()[1:] if word.islower())
            states[kind] = state.copy()
    saved = [(state.game, json.loads(as_json(state.snapshot()))) for state in states.values()]
    samples = [
        {key: value for key, value in whole.items() if key not in RULE_DATA or number % 4 == 0}
        | {ORIGIN: number}
        for number, (_, whole) in enumerate(saved)
    ]

    def restore(document, rng):
        game, whole = saved[document[ORIGIN]]
        snapshot = {key: whole[key] for key in RULE_DATA if key in whole} | document
        del snapshot[ORIGIN]
        return game.restore(snapshot, 0)

    return Target(samples, restore, play_on)


def recorded(game, seed, steps=12):
    actions = [action for _, action in random_game(game, seed, steps)]
    return envs.Replay.record(game, Deal(seed, seed), actions)


def resealed(document):
    """With the digest of its changed start, or that one check would refuse nearly all."""
    with contextlib.suppress(envs.InputError):
        start = ReplayFile.read(json.loads(as_json(document))).start
        digest = with_options(start, start.options).digest
        return document | {"start": document["start"] | {"digest": digest}}
    return document


def replays(name):
    first, *others = games_of(name)[:3]
    middle = recorded(first, 0).state_after(12).snapshot()
    samples = [recorded(game, 1) for game in (first, *others)]
    samples.append(envs.Replay.of(Journal(first, Deal(0, 0), snapshot=middle)))

    def load(document, rng):
        return envs.Replay.load(written("game.json", as_json(resealed(document)).encode(), rng))

    def watch(replay, rng):
        assert len(list(replay)) == len(replay)
        assert replay.result()
        replay.label(0), replay.to_json()
        look_at(replay.state_after(len(replay)))

    return Target([json.loads(each.to_json()) for each in samples], load, watch)


def saves(name):
    """Only the table's own part is changed, since the rest is a replay."""
    game = games_of(name)[0]
    table, seats = Table(game, {}, "saves", seed=0), [Seat(name="Zoë")] * game.players
    sitting = table.start(game, seats)
    sitting = table.take_over(sitting, 0, seats, real_dice=True)
    rng, samples = random.Random(0), []
    while sitting.awaited == "person" and len(sitting.history) < 100:
        sitting.choose(rng.choice(sitting.history.state.legal_actions()))
    whole = json.loads(sitting.to_json())
    for changes in ({}, {"waiting": None, "real_dice": False}, {"seats": None}):
        samples.append({"table": whole["table"] | changes, "players": whole["players"]})

    def load(part, rng):
        return table.take_in(as_json(whole | part))

    def sit_down(sitting, rng):
        documents.game(sitting)
        table.saves.write("0" * 12, sitting)
        assert "game" in documents.home(table)["games"][0]
        if sitting.awaited == "person":
            sitting.choose(rng.choice(sitting.history.state.legal_actions()))

    return Target(samples, load, sit_down)


OF_EACH_GAME = (lists, maps, rules, snapshots, replays, saves)
