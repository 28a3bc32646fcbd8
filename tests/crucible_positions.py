"""Small positions of The Crucible, played with supplied dice.

    marshal, haruspex = Squad("marshal", (10, 20)), Squad("haruspex", (10, 10))
    field = Field([marshal], [haruspex])
    field.choose(haruspex, dice=[1, 2, 3, 4])
    assert haruspex.damage == 3

Cells are (column, row) from the north-west; player 0 has the south edge. As in `positions`, every
move checks that it rolled exactly the dice that it was given.
"""

import copy
import functools
import json

from positions import Players

from coven_rl import envs

WIDTH, HEIGHT = 48, 36
TABLE = 60, 44  # of Multiplayer Battles
CORNERS = ["north-west", "north-east", "south-east", "south-west"]
ZONES = {3: [*CORNERS[:2], "south"], 4: CORNERS, 5: [*CORNERS, None]}
TOKENS_A_UNIT = 10
ANY_ARMY = {"points": 5000}
RED_CHOIR, VEILBORN = "red choir", "veilborn"
MISS, HIT, CRIT = 2, 7, 8


class Squad:
    """A unit's last so many models, from the first to take damage to its leader."""

    def __init__(self, unit, *cells, **start):
        self.unit, self.start = unit, {"cells": [list(cell) for cell in cells], **start}
        self.table = self.index = None

    def __repr__(self):
        return f"<{self.unit} from {self.start['cells']}>"

    def __getattr__(self, name):
        """What the snapshot says of it now."""
        if name.startswith("__"):
            raise AttributeError(name)
        seat, place = divmod(self.index, self.table.env.game.rulebook.sheet.most_units)
        saved = self.table.snapshot["sides"][seat]["units"][place][name]
        return [tuple(cell) for cell in saved] if name == "cells" else saved


def row(x, y, count):
    return [(x + step, y) for step in range(count)]


def block(left, top, width, height):
    return [(x, y) for x in range(left, left + width) for y in range(top, top + height)]


def squared(here, there):
    return (here[0] - there[0]) ** 2 + (here[1] - there[1]) ** 2


def within(here, there, inches):
    """Between the edges of one-inch bases."""
    return squared(here, there) <= (inches + 1) ** 2


def disc(centre, radius):
    return {cell for cell in block(0, 0, WIDTH, HEIGHT) if squared(cell, centre) <= radius**2}


def map_rows(terrain, width=WIDTH, height=HEIGHT):
    symbols = {cell: symbol for symbol, cells in terrain.items() for cell in cells}
    return ["".join(symbols.get((x, y), ".") for x in range(width)) for y in range(height)]


class Commanders(Players):
    """Plays a Crucible environment by what its actions mean."""

    def _model(self, token):
        return self.squad(token // TOKENS_A_UNIT)

    def squad(self, index):
        if index not in self.models:
            self._seat(Squad(f"unit {index}"), index)
        return self.models[index]

    @property
    def subject(self):
        return self.squad(self.snapshot["agenda"][0]["unit"])

    def targets(self):
        return {choice for choice in self.choices() if isinstance(choice, Squad)}

    def offers(self, words):
        return any(words in option for option in self.options())

    @property
    def round(self):
        return self.snapshot["round"]

    @property
    def momentum(self):
        return [side["momentum"] for side in self.snapshot["sides"]]

    @property
    def actions(self):
        return self.snapshot["activation"]["actions"]

    def _do_nothing(self):
        passes = [a for meaning, a in self.choices().items() if isinstance(meaning, str)]
        self._play(min(passes or self.choices().values()))

    def activate(self, squad):
        """A side's last unit is activated without asking."""
        if self.step == "activate":
            self.choose(squad)
        assert (self.step, self.subject) == ("action", squad), self.env.prompt()

    def rest(self, squad):
        self.activate(squad)
        self.skip()

    def attack(self, target, dice):
        """With no Momentum spent on it."""
        with self.rolling(dice):
            self._play(self.action(target))
            while self.step in ("scour", "reroll"):
                self._do_nothing()

    def end_round(self, dice=(8, 1)):
        """Everyone does nothing until the next round's initiative has been rolled."""
        number = self.round
        with self.rolling(dice):
            while self.round == number and self.step != "over":
                self._do_nothing()

    def outcome_of(self, target, dice):
        """The damage that an Attack would deal. The game is left as it was."""
        trial = copy.copy(self)
        trial.env = copy.deepcopy(self.env)
        trial.attack(target, dice)
        return trial.env.counters()["damage"][self.player] - self.dealt

    @property
    def dealt(self):
        return self.env.counters()["damage"][self.player]

    def needs(self, target, count, die=0):
        """The lowest face with which one of an Attack's `count` dice does damage."""
        rolls = ([face if at == die else 1 for at in range(count)] for face in range(1, 9))
        return next(dice[die] for dice in rolls if self.outcome_of(target, dice))


class Field(Commanders):
    """A position in which a player is about to activate a unit.

    A side that is given no commander has lost him. `terrain` gives each map symbol's cells.
    """

    def __init__(
        self,
        south,
        north,
        *,
        terrain=None,
        rules=None,
        objectives=(),
        momentum=(0, 0),
        triggered=((), ()),
        vp=(0, 0),
        round=2,
        player=0,
    ):
        game, snapshot = blank("crucible", json.dumps({"rules": [ANY_ARMY, rules]}))
        self.models, snapshot = {}, copy.deepcopy(snapshot)
        snapshot["recipe"]["map"]["terrain"] = map_rows(terrain or {})
        for seat, squads in enumerate((south, north)):
            snapshot["recipe"]["lists"][seat], units = self.muster(game, seat, squads)
            snapshot["sides"][seat].update(edge=("south", "north")[seat], units=units, vp=vp[seat])
            snapshot["sides"][seat].update(momentum=momentum[seat], triggered=triggered[seat])
        agenda = [{"step": step, "player": player} for step in ("next_activation", "end_round")]
        snapshot.update(round=round, objectives=objectives, agenda=agenda, last_to_activate=1)
        self.begin(game, snapshot)

    def begin(self, game, snapshot):
        self.env, self._rolled = envs.make(game), []
        self.env.restore(snapshot, seed=0)
        self._look()

    def muster(self, game, seat, squads):
        """Its list, and its units as a snapshot has them."""
        muster = game.rulebook.muster
        waiting = [(muster.parse_unit(squad.unit), squad) for squad in squads]
        if not any(muster.is_commander(unit) for unit, _ in waiting):
            name = muster.commanders[muster.faction_of(waiting[0][0])]
            waiting.append((muster.parse_unit(name), Squad(name, destroyed=True)))
        army = muster.in_order(unit for unit, _ in waiting)
        waiting.sort(key=lambda pair: army.index(pair[0]))
        for place, (_, squad) in enumerate(waiting):
            self._seat(squad, seat * muster.sheet.most_units + place)
        return str(army), [squad.start for _, squad in waiting]


class Brawl(Field):
    """A multiplayer position in which the last player of `turns` is about to activate a unit.

    Those before have had their turns. A squad with no cells is in reserve.
    """

    def __init__(
        self,
        *armies,
        turns=(0,),
        round=2,
        rules=None,
        terrain=None,
        objectives=(),
        momentum=(0,) * 5,
        triggered=((),) * 5,
        vp=(0,) * 5,
    ):
        players, active = len(armies), turns[-1]
        options = {"players": players, "rules": [ANY_ARMY, rules]}
        game, snapshot = blank("crucible_multiplayer", json.dumps(options))
        self.models, snapshot = {}, copy.deepcopy(snapshot)
        snapshot["recipe"]["map"]["terrain"] = map_rows(terrain or {}, *TABLE)
        for seat, (squads, zone) in enumerate(zip(armies, ZONES[players], strict=True)):
            snapshot["recipe"]["lists"][seat], units = self.muster(game, seat, squads)
            side = {"units": units, "momentum": momentum[seat], "triggered": triggered[seat]}
            snapshot["sides"][seat].update(side)
            score = {"zone": zone, "objective_vp": vp[seat], "scored": seat in turns[:-1]}
            snapshot["war"]["seats"][seat].update(score)
        steps = ["start_fight", "score", *["turn_roll_off"] * (len(turns) < players), "end_round"]
        agenda = [{"step": "next_activation", "value": 0}, *({"step": step} for step in steps)]
        snapshot.update(round=round, objectives=objectives)
        snapshot["agenda"] = [task | {"player": active} for task in agenda]
        snapshot["war"].update(round=round, active=active, turns=list(turns))
        self.begin(game, snapshot)

    @property
    def vp(self):
        return list(self.env.counters()["vp"])

    @property
    def active(self):
        return self.snapshot["war"]["active"]

    def end_turn(self, dice=()):
        """Everyone does nothing until the active player has scored."""
        now = self.round, self.active
        with self.rolling(dice):
            while (self.round, self.active) == now and self.step != "over":
                self._do_nothing()


def new_battle(dice, game="crucible", **options):
    """A battle from its start, whose roll-off takes exactly these dice."""
    env = envs.make(game, **{"lists": [RED_CHOIR, VEILBORN]} | options)
    env.reset(seed=0, options={"dice": dice})
    assert [face for event in env.events() for face in event.dice] == dice
    return Commanders(env)


@functools.cache
def blank(name, options):
    env = envs.make(name, **json.loads(options))
    env.reset(seed=0)
    return env.game, env.snapshot()
