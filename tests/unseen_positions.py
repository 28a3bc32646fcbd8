"""What the small positions of both of The Unseen's games share: names, and a way to play them."""

import json
import random

import numpy as np

from coven_rl.envs.core.errors import DiceNeeded

COLOURS = ["blue", "yellow", "red", "green", "purple", "black"]
LEVELS = [*COLOURS, "white"]

BRIGHT_BLADE, PATIENCE, BRIGHT_BOW = "Bright Blade", "Axe of Patience", "Bright Bow"
BRIGHT_CROSSBOW, BREATH = "Bright Crossbow", "The Breath of Life"
SHIELD, ARMOR, LANTERN = "Shield", "Armor", "Burst Lantern"
SOARING, GUARDIAN, WARRIOR = "Soaring Angel", "Guardian Angel", "Warrior Angel"

YES, NO, END = "Yes", "No", "End the turn"
MAIN, ALTERNATE, WORN = "Main hand", "Alternate hand", "Armor slot"
DISCERNMENT, REINFORCEMENT = "Pray for Discernment", "Pray for Reinforcement"
MIRACLE = "Pray for a Miracle"


class Seated:
    """A wielder at a table. Its attributes are what is true of it now."""

    table = seat = None

    def __getattr__(self, name):
        if name.startswith("__"):
            raise AttributeError(name)
        return self.shown(name, getattr(self.table.world.wielders[self.seat], name))

    def shown(self, name, value):
        return list(value) if isinstance(value, tuple) else value


class BaseTable:
    """A game's table has a `state` and `wielders`, and says what its legal `_actions` mean."""

    @property
    def world(self):
        return self.state.world

    @property
    def asked(self):
        """Who decides, and the kind of decision."""
        return self.wielders[self.state.player], self.state.question.ask.name

    @property
    def offers(self):
        return set(self._actions())

    def action(self, choice):
        actions = self._actions()
        assert choice in actions, f"{choice} is not among {self.offers}. {self.state.prompt()}"
        return actions[choice]

    def _play(self, choices, faces):
        """It must roll exactly these."""
        self.state.supply_dice(None)
        self.state.supply_dice(faces)
        self.events = []
        for choice in choices:
            self.state.apply(self.action(choice))
            self.events += self.state.events()
        assert [face for event in self.events for face in event.dice] == faces, self.state.prompt()
        self.state.checkpoint.check()

    def next_roll(self, *choices, dice=()):
        """What a die is wanted for once these have been rolled, if one is. It is only a trial."""
        state = self.state
        self.state = state.copy()
        try:
            self.play(*choices, dice=dice)
        except DiceNeeded as needed:
            return needed.purpose
        finally:
            self.state = state
        return ""


def named(names, values):
    """A row of an observation, without the features that are 0."""
    return {name: int(value) for name, value in zip(names, values, strict=True) if value}


def by_kind(state, rng):
    """A legal action, for which all the cells together count as a single choice."""
    choices = state.game.choices
    legal = state.legal_actions()
    cells = [action for action in legal if isinstance(choices[action], int)]
    kinds = [[action] for action in legal[len(cells) :]] + [cells] * (2 * bool(cells))
    return rng.choice(rng.choice(kinds))


def played(state, seed, steps):
    """The state itself, at each decision of random play."""
    rng = random.Random(seed)
    for _ in range(steps):
        if state.done:
            return
        yield state
        state.apply(by_kind(state, rng))


def assert_restores_alike(state):
    restored = state.game.restore(json.loads(json.dumps(state.snapshot(), sort_keys=True)), 0)
    assert (restored.prompt(), restored.snapshot()) == (state.prompt(), state.snapshot())
    assert np.array_equal(restored.observe(state.player), state.observe(state.player))
    twins = state.sample(1), restored.sample(1)
    for twin in twins:
        twin.apply(state.legal_actions()[-1])
    assert twins[0].snapshot() == twins[1].snapshot()
