"""Small Coven positions, played with supplied dice.

    acolyte, gunner = Model("acolyte: brutal weapon", 10, 10), Model("gunner", 10, 12)
    table = Table([acolyte], [gunner])
    table.stand(acolyte)
    table.attack(gunner, "Brutal Weapon", dice=[1, 2, 3, 4, 5, 6])
    assert gunner.injuries == 3

Cells are (column, row) from the north-west; player 0 has the south edge. Every move checks that
it rolled exactly the dice that it was given, so one that is given none must roll none.
"""

import copy
import functools
import json
from contextlib import contextmanager

from coven_rl import envs
from coven_rl.envs.core.names import find

SIDE = 24
MODELS_A_SIDE = 10


class Model:
    """A model to stand on a Table. Once there, it reports how it is doing."""

    def __init__(self, unit, x, y, *, injuries=0, ready=True, companion_of=None):
        self.unit, self.companion_of = unit, companion_of
        self.start = {"cell": [x, y], "injuries": injuries, "ready": ready}
        self.table = self.index = None

    def __repr__(self):
        return f"<{self.unit} from {tuple(self.start['cell'])}>"

    @property
    def saved(self):
        """Its entry in the snapshot, or None once it is slain."""
        return next((m for m in self.table.snapshot["models"] if m["index"] == self.index), None)

    @property
    def slain(self):
        return self.saved is None

    @property
    def injuries(self):
        return self.saved["injuries"]

    @property
    def ready(self):
        return self.saved["ready"]

    @property
    def cell(self):
        return tuple(self.saved["cell"])


class Players:
    """Plays a Coven environment by what its actions mean."""

    def __init__(self, env):
        self.env, self.models, self._rolled = env, {}, []
        self._look()

    def _look(self):
        self.snapshot = self.env.snapshot()
        self._rolled += [face for event in self.env.events() for face in event.dice]

    # The pending decision

    @property
    def step(self):
        return "over" if self.snapshot["done"] else self.snapshot["agenda"][0]["step"]

    @property
    def player(self):
        return self.snapshot["agenda"][0]["player"]

    @property
    def subject(self):
        return self._model(self.snapshot["agenda"][0]["model"])

    def state(self):
        """A playable copy of the game, with dice of its own."""
        return self.env.position().sample(0)

    def choices(self):
        """Each legal action, under its cell, its Model or else its description."""
        return {self._meaning(action): action for action in self.env.position().legal_actions()}

    def _meaning(self, action):
        place = self.env.place(action)
        if place.point:
            return tuple(map(int, place.point))
        return self.env.describe(action) if place.token is None else self._model(place.token)

    def _model(self, index):
        if index not in self.models:
            self._seat(Model(f"model {index}", 0, 0), index)
        return self.models[index]

    def _seat(self, model, index):
        model.table, model.index, self.models[index] = self, index, model

    def cells(self):
        return {choice for choice in self.choices() if isinstance(choice, tuple)}

    def targets(self):
        return {choice for choice in self.choices() if isinstance(choice, Model)}

    def options(self):
        return {choice for choice in self.choices() if isinstance(choice, str)}

    def action(self, choice):
        """The action for a cell, a Model, or words from one option's description."""
        choices = self.choices()
        found = [
            action
            for meaning, action in choices.items()
            if meaning == choice or (type(meaning) is type(choice) is str and choice in meaning)
        ]
        assert len(found) == 1, f"{choice!r} is not one of {list(choices)}. {self.env.prompt()}"
        return found[0]

    # The battle

    @property
    def turn(self):
        return self.snapshot["turn"]

    @property
    def vp(self):
        return [side["vp"] for side in self.snapshot["sides"]]

    @property
    def corpses(self):
        return sorted(map(tuple, self.snapshot["corpses"]))

    @property
    def sacrifices(self):
        """North-west, north-east, south-west and south-east."""
        return self.snapshot["sacrifices"]

    @property
    def carrier(self):
        index = self.snapshot["relic"]["carrier"]
        return None if index is None else self._model(index)

    def model_at(self, x, y):
        (index,) = (m["index"] for m in self.snapshot["models"] if m["cell"] == [x, y])
        return self._model(index)

    # Moves

    @contextmanager
    def rolling(self, dice):
        """The moves made inside must roll these dice and no others."""
        self._rolled = []
        self.env.supply_dice(dice)
        yield
        assert self._rolled == list(dice), f"rolled {self._rolled} of {list(dice)}"

    def _play(self, action):
        self.env.step(action)
        self._look()

    def choose(self, choice, dice=()):
        with self.rolling(dice):
            self._play(self.action(choice))

    def _do_nothing(self):
        if self.step in ("move", "zeal_move"):
            self._play(self.action(self.subject.cell))
        elif self.step == "activate":
            self._play(min(self.choices().values()))
        else:
            assert self.step in ("marksman", "target", "attack_again", "steal", "interact")
            self._play(min(a for meaning, a in self.choices().items() if isinstance(meaning, str)))

    def skip(self, dice=()):
        """Stand still, or pass."""
        with self.rolling(dice):
            self._do_nothing()

    def activate(self, model):
        """A side's last unit is activated without asking."""
        if self.step == "activate":
            self.choose(model)
        assert (self.step, self.subject) == ("move", model), self.env.prompt()

    def stand(self, model):
        """Activate a model, and leave its unit where it is."""
        self.activate(model)
        self._skip_own(("move",))

    def hold_fire(self, model):
        """Activate a model, and neither move nor attack."""
        self.activate(model)
        self._skip_own(("move", "target"))

    def finish(self):
        """Do nothing for the rest of the current activation."""
        self._skip_own(("move", "target", "attack_again", "steal", "interact"))

    def rest(self, model):
        """Activate a model, and do nothing at all."""
        self.activate(model)
        self.finish()

    def _skip_own(self, steps):
        acting = self._acting()
        while self.step in steps and self._acting() == acting:
            self.skip()

    def _acting(self):
        return [model["index"] for model in self.snapshot["models"] if model["acting"]]

    def attack(self, target, weapon=None, *, dice):
        """Name the weapon where there is a choice. With only Improvised, nobody is asked."""
        assert self.step in ("target", "attack_again"), self.env.prompt()
        with self.rolling(dice):
            self._play(self.action(target))
            if self.step == "weapon" or weapon not in (None, "Improvised"):
                self._play(self.action(f"({weapon})"))

    def end_turn(self, dice=()):
        """Everyone does nothing until the turn is over."""
        turn = self.turn
        with self.rolling(dice):
            while self.turn == turn and self.step != "over":
                self._do_nothing()


class Table(Players):
    """A position in which the player with the initiative is about to activate a unit.

    `terrain` gives the cells of each map symbol. `relic` is its Heretech, and its carrier or its
    spot in inches. With `before_orders`, the turn has yet to begin.
    """

    def __init__(
        self,
        south,
        north,
        *,
        terrain=None,
        rules=None,
        turn=2,
        initiative=0,
        before_orders=False,
        orders=(None, None),
        used_orders=((), ()),
        missions=None,
        vp=(0, 0),
        corpses=(),
        sacrifices=(0, 0, 0, 0),
        relic=None,
    ):
        game, snapshot = blank(json.dumps(rules))
        self.models = {}
        saved = [*self._muster(game, 0, south), *self._muster(game, 1, north)]
        if before_orders:  # the engine itself then ends the turn before, and begins this one
            saved, turn = [model | {"ready": False} for model in saved], turn - 1
        usual = "Heretech Relic" if relic else "Corpses" if corpses else "Dark Ritual"
        snapshot = copy.deepcopy(snapshot) | {
            "turn": turn,
            "initiative": initiative,
            "models": saved,
            "map": {"name": "test", "terrain": map_rows(terrain or {})},
            "corpses": list(corpses),
            "sacrifices": list(sacrifices),
            "relic": relic and saved_relic(*relic),
            "agenda": [{"step": s, "player": initiative} for s in ("next_activation", "end_turn")],
        }
        for seat, side in enumerate(snapshot["sides"]):
            side.update(edge=("south", "north")[seat], vp=vp[seat], order=orders[seat], units=0)
            side.update(mission=missions[seat] if missions else usual)
            side.update(used_orders=list(used_orders[seat]))
        self.env, self._rolled = envs.make(game), []
        self.env.restore(snapshot, seed=0)
        self._look()

    def _muster(self, game, seat, models):
        designation = game.rulebook.designations[seat]
        for place, model in enumerate(models):
            self._seat(model, seat * MODELS_A_SIDE + place)
            yield {
                "index": model.index,
                "unit": models.index(model.companion_of or model),
                "companion": model.companion_of is not None,
                **saved_unit(designation, model.unit),
                **model.start,
            }


def new_battle(dice, seed=0, **options):
    """A battle from its start, whose roll-off takes exactly these dice."""
    env = envs.make("coven", **options)
    env.reset(seed=seed, options={"dice": dice})
    assert [face for event in env.events() for face in event.dice] == dice
    return Players(env)


@functools.cache
def blank(rules):
    env = envs.make("coven", rules=json.loads(rules))
    env.reset(seed=0)
    return env.game, env.snapshot()


def saved_unit(designation, unit):
    """List notation, without its limits."""
    kind, _, listed = unit.partition(":")
    gear = [name for name in listed.split("+") if name]
    heretech = next((name for name in gear if find(name, designation.heretech)), None)
    carried = designation.units[find(kind, designation.units)].carries
    items = [*carried, *(name for name in gear if name != heretech)]
    return {"type": kind, "items": items, "heretech": heretech}


def saved_relic(heretech, where):
    held = {"carrier": where.index} if isinstance(where, Model) else {"spot": where}
    return {"heretech": heretech, **held}


def map_rows(terrain):
    symbols = {cell: symbol for symbol, cells in terrain.items() for cell in cells}
    return ["".join(symbols.get((x, y), ".") for x in range(SIDE)) for y in range(SIDE)]


def disc(x, y, radius):
    """The board's cells whose centres are within `radius` of a cell's."""
    cells = ((column, row) for column in range(SIDE) for row in range(SIDE))
    return {cell for cell in cells if (cell[0] - x) ** 2 + (cell[1] - y) ** 2 <= radius**2}
