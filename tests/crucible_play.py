"""Whole battles of The Crucible, and what must hold at every step, judged from snapshots alone."""

import itertools
import random

from crucible_positions import squared, within
from random_play import is_over

from coven_rl import agents

MOST_DECISIONS = 5000
CLOSE_QUARTERS = {"deployment_depth": 15, "objective_momentum": 4}


def is_a_chain(cells, inches):
    joined, rest = list(cells[:1]), set(cells[1:])
    for cell in joined:
        near = {other for other in rest if within(cell, other, inches)}
        joined += near
        rest -= near
    return not rest


def uniformly(env, rng):
    return rng.choice(env.position().legal_actions())


def by_kind(env, rng):
    """A cell, a unit or an option first, so that units fight and spend as often as they move."""
    cells, units = env.game.layout.cells.count, env.game.layout.models.count
    actions = env.position().legal_actions()
    kinds = itertools.groupby(actions, lambda action: (action >= cells, action >= cells + units))
    return rng.choice(rng.choice([list(kind) for _, kind in kinds]))


def scripted(name, game):
    """With one decision in five at random."""
    agent = agents.load(name, game=game, seed=0)
    return lambda env, rng: by_kind(env, rng) if rng.random() < 0.2 else agent.act(env)


def played(env, seed, policy):
    """Yields before each decision, and at the end."""
    rng = random.Random(seed)
    env.reset(seed=seed)
    for _ in range(MOST_DECISIONS):
        yield
        if is_over(env):
            return
        env.step(policy(env, rng))
    raise AssertionError("the battle never ends")


class Referee:
    def __init__(self, env):
        self.env, self.sheet = env, env.game.rulebook.sheet
        muster = env.game.rulebook.muster
        self.profiles = [
            [self.sheet.models[soldier.model] for soldier in muster.soldiers(unit)]
            for line in env.scenario()["lists"]
            for unit in muster.parse(line)
        ]
        self.before = None

    def look(self):
        now = self.env.snapshot()
        self.check_position(now)
        if self.before:
            self.check_change(self.before, now)
        self.before = now
        return now

    def check_position(self, now):
        sheet, units = self.sheet, units_of(now)
        cells = [tuple(cell) for unit in units for cell in unit["cells"]]
        assert len(set(cells)) == len(cells), "two models share a cell"
        assert all(0 <= x < sheet.board_width and 0 <= y < sheet.board_height for x, y in cells)
        for unit, profiles in zip(units, self.profiles, strict=True):
            assert is_a_chain([tuple(cell) for cell in unit["cells"]], sheet.coherency)
            assert 0 <= unit["damage"] < (profiles[-len(unit["cells"])].ct if unit["cells"] else 1)
        assert all(0 <= side["momentum"] <= sheet.most_momentum for side in now["sides"])
        assert 0 <= now["round"] <= sheet.rounds
        assert not now["done"] or now["round"] == sheet.rounds
        assert not now["activation"] or 0 <= now["activation"]["actions"] <= sheet.actions
        for pair in itertools.combinations(now["objectives"], 2):
            assert squared(*pair) >= sheet.objective_spacing**2

    def check_change(self, before, now):
        for old, new, profiles in zip(units_of(before), units_of(now), self.profiles, strict=True):
            steps = zip(old["cells"][::-1], new["cells"][::-1], profiles[::-1], strict=False)
            assert all(squared(start, end) <= model.move**2 for start, end, model in steps)
        for old, new in zip(before["sides"], now["sides"], strict=True):
            assert all(old[name] <= new[name] for name in ("vp", "damage", "slain"))
        self.check_scoring(before, now)

    def check_scoring(self, before, now):
        scored = [
            new["vp"] - old["vp"] for old, new in zip(before["sides"], now["sides"], strict=True)
        ]
        rounds = now["round"] + now["done"] - max(before["round"], 1) if now["round"] else 0
        assert scored == [rounds * self.sheet.control_vp * held for held in self.held(now)]
        profiles = iter(self.profiles)
        for side in now["sides"]:
            lost = (
                len(models) - len(unit["cells"])
                for unit, models in zip(side["units"], profiles, strict=False)
                if unit["cells"] or unit["destroyed"]
            )
            assert side["slain"] == sum(lost)

    def held(self, now):
        """How many objectives each side controls."""
        held = [0] * len(now["sides"])
        for objective in now["objectives"]:
            profiles = iter(self.profiles)
            totals = [
                sum(self.ct_near(objective, unit, next(profiles)) for unit in side["units"])
                for side in now["sides"]
            ]
            if totals.count(max(totals)) == 1:
                held[totals.index(max(totals))] += 1
        return held

    def ct_near(self, objective, unit, profiles):
        models = zip(unit["cells"], profiles[-len(unit["cells"]) :], strict=False)
        return sum(
            model.ct - (unit["damage"] if at == 0 else 0)
            for at, (cell, model) in enumerate(models)
            if squared(cell, objective) <= (self.sheet.control_range + 0.5) ** 2
        )


class MultiplayerReferee(Referee):
    """The format scores instead, and a destroyed unit may come back."""

    def check_scoring(self, before, now):
        sheet, rounds = self.sheet, now["round"] - before["round"]
        most_held = sum(sheet.objective_vp) + sheet.most_objectives_vp
        for old, new, side in zip(
            before["war"]["seats"], now["war"]["seats"], now["sides"], strict=True
        ):
            scorings = rounds + new["scored"] - old["scored"]
            assert 0 <= new["objective_vp"] - old["objective_vp"] <= scorings * most_held
            assert 0 <= new["wound_vp"] - old["wound_vp"] <= scorings * sheet.most_wound_vp
            assert new["wound_vp"] <= side["damage"]
        assert all(not side["vp"] for side in now["sides"])
        for old, new, models in zip(units_of(before), units_of(now), self.profiles, strict=True):
            assert len(new["cells"]) <= (len(old["cells"]) or len(models)), "survivors topped up"
            if new["cells"] and not old["cells"] and before["round"]:
                assert all(self.by_an_edge(*cell) for cell in new["cells"])

    def by_an_edge(self, x, y):
        sheet = self.sheet
        rows = min(x, y, sheet.board_width - 1 - x, sheet.board_height - 1 - y)
        return rows < sheet.entry_depth


def units_of(snapshot):
    return [unit for side in snapshot["sides"] for unit in side["units"]]


def checked_battle(env, seed, policy):
    """The snapshot of every decision of one battle, and of its end."""
    referee, referee_type = None, MultiplayerReferee if env.game.players > 2 else Referee
    for _ in played(env, seed, policy):
        referee = referee or referee_type(env)
        yield referee.look()
    assert abs(sum(env.rewards.values())) < 1e-9
