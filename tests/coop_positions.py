"""Small positions of the co-operative game, played with supplied dice.

    aria = Wielder("Street 2")
    table = Table(aria, stacks={"Street 2": ["Fear 1"]})
    table.play(DARKNESS, dice=[MISS, *FAILS, "green"])
    assert (aria.zone, aria.burdens) == ("Sickness Dark Zone", 1)

Zones and Monarchs go by their names, and a colour stands for its face of the coloured die. Every
play checks that it rolled exactly the dice that it was given.

The stand-in numbers are pinned here, so that tuning them breaks no test. Most are 0: nothing
spawns, no Event is drawn, and neither a level nor a favoured weapon boosts a roll, unless a test's
`rules` say so.
"""

import functools
import json
import re

from unseen_positions import COLOURS, END, LEVELS, NO, BaseTable, Seated

from coven_rl.envs.core.files import read_toml
from coven_rl.envs.core.seeds import Deal
from coven_rl.envs.unseen.coop.game import UnseenCoop
from coven_rl.envs.unseen.coop.pieces import Monarch
from coven_rl.envs.unseen.coop.sheet import DATA
from coven_rl.envs.unseen.referee import Model, Referee
from coven_rl.envs.unseen.sheet import CARDS
from coven_rl.envs.unseen.world import Deck, without

CHAPTERS = [f"Chapter {number}" for number in range(1, 8)]
TWISTED, TRAP, GATES, APPROACHING, MIST, COUNTING, ARROGANCE = MISSIONS = [
    "Twisted Words",
    "It's a Trap!",
    "The Barred Gates of Death",
    "The Approaching Darkness",
    "Hordes of the Black Mist Strongholds",
    "Who's Counting?",
    "Arrogance of the Beast",
]
SCENARIOS = [*CHAPTERS, *MISSIONS]
DIFFICULTIES = ["Easy", "Normal", "Hard", "Very Hard"]

# The street runs 1, 2, 3, Pit, 4, 5, 6. From each street zone, a line of Threshold, Hall and Exit
# leads one way into a dark zone, which opens on that street. Fear's and Sickness's adjoin.
PIT = "Pit"
DOUBT, GUILT, FEAR, SICKNESS, SUFFERING, HATRED = DARK_ZONES = [
    f"{sin} Dark Zone" for sin in ("Doubt", "Guilt", "Fear", "Sickness", "Suffering", "Hatred")
]
PRINCE, QUEEN, COUNSELOR, DUKE, KING, LORD, BEAST = MONARCHS = [
    "the Prince of Doubt",
    "the Queen of Guilt",
    "the Counselor of Fear",
    "the Duke of Sickness",
    "the King of Suffering",
    "the Lord of Hatred",
    "the Beast",
]
COLOUR_OF = dict(zip(MONARCHS, [*COLOURS, "beast"], strict=True))

MELEE, PRAYER, RANGED = WEAPONS = ["melee", "prayer", "ranged"]
DARKNESS, BREACH, STRONGHOLD = "Attack Darkness", "Attack a breach", "Attack a stronghold"
TAKE_PAGE, GIVE_PAGE, TAKE_ARMOR = "Take the page", "Trade a page", "Take the Armor of Light"
SEAL, FREE_CAPTIVE = "Seal the stronghold", "Free the captive"
CURE, ARMORY = "Remove an affliction", "Access the armory"
HEALING, REJUVENATION = "Pray for Healing", "Pray for Rejuvenation"
REVEAL = "Pray to reveal the Monarch"
BUY_ANGEL, LIGHT_LANTERN = "Turn in LP for an angel", "Light a lantern"
DRAW_ITEM, DRAW_ANGEL = "Draw a Discernment card", "Draw a Heaven's Armies card"

HIT, MISS = 20, 1  # Light
FAILS, HOLDS = [6, 1], [1, 10]  # a guard's Strike and Faith
PLAIN, SPIRITUAL = "Doubt 1", "Spiritual Attack"  # Doubt adds nothing to its burden

NO_BOOST = dict.fromkeys(("moves", "actions", "light", "faith", "strike", "trust"), 0)
PINNED = {
    **{key: read_toml(CARDS)[key] for key in ("distances", "heavens_armies", "items")},
    **{"round_limit": 200, "team_size": 4, "defeat_share": 1, "spawns": 0},
    **{"favoured_light": 0, "sickness": 1, "status_2_light": 1},
    "wielders": [{"name": f"W{seat}", "favours": WEAPONS[seat % 3]} for seat in range(6)],
    "trust": {"healing": 5, "rejuvenation": 10},
    "difficulties": {name: {"sp": [0, 1]} for name in DIFFICULTIES[:3]},
    "levels": dict.fromkeys(LEVELS, NO_BOOST),
    "darkness": {
        "cards": [
            {"sp": 1, "lp": 1, "copies": 20},
            {"sp": 2, "lp": 4, "copies": 4},
            {"sp": 3, "lp": 7, "copies": 2},
        ],
        "spiritual_attacks": 6,
        "spiritual_attack_sp": 2,
    },
    "angels": {"price": 10, "soaring_zones": 3, "guardian_faith": 2, "warrior_slays": 3},
    "events": dict.fromkeys(("reopening", "gathering", "provision", "relief"), 0) | {"gathered": 2},
}
EVENTS = {"events": {"gathering": 1}}  # each rolls the coloured die, for two cards in a dark zone
CHALLENGES = {"optional_challenges": True}
SUBURB = read_toml(DATA / "maps" / "suburb.toml") | {
    "vigil": "Street 3",
    "lairs": [f"Hall {number}" for number in range(1, 7)],
    "pages": {
        colour: [f"Exit {number}", f"Threshold {number % 6 + 1}"]
        for number, colour in enumerate(COLOURS, start=1)
    },
}
ZONES = list(SUBURB["zones"])


def game_of(scenario=CHAPTERS[0], difficulty="Normal", seats=2, rules=None):
    return _game(scenario, difficulty, seats, json.dumps(rules))


@functools.cache
def _game(scenario, difficulty, seats, rules):
    size, names = seats // (1 + (scenario == COUNTING)), [f"W{seat}" for seat in range(seats)]
    return UnseenCoop(scenario, difficulty, size, names, SUBURB, [PINNED, json.loads(rules)])


def outfitted(state):
    """Each choice is declined, or else the first is taken, until the first round has begun."""
    while not state.world.round:
        declined = state.game.action_of[NO]
        state.apply(declined if state.is_legal(declined) else state.legal_actions()[0])
    return state


@functools.cache
def first_round(game):
    return outfitted(game.new_state(0)).checkpoint


class Wielder(Seated):
    def __init__(self, zone="Street 1", **start):
        self.start = {"zone": ZONES.index(zone), **start}

    def __repr__(self):
        return f"<wielder {self.seat}>"

    def shown(self, name, value):
        if name == "zone":
            return None if value < 0 else ZONES[value]
        return [each.colour for each in value] if name == "carried" else super().shown(name, value)


def monarch(name, zone, *marks, **more):
    return Monarch(COLOUR_OF[name], ZONES.index(zone), marks=marks, **more)


def frozen(value):
    return tuple(value) if isinstance(value, list) else value


class Table(BaseTable):
    """A scenario's own board, in which the first wielder leads, and has just begun its turn.

    There is no Darkness but `stacks`, each a list with its active card last or a number of plain
    cards. The cards of `deck` are the only ones not discarded; by default they are all plain.
    Wielders have only what they are given, and a lone one gets an ally far away. `arrange` may
    change the world in any other way.
    """

    def __init__(
        self,
        *wielders,
        scenario=CHAPTERS[0],
        difficulty="Normal",
        rules=None,
        stacks=None,
        deck=None,
        arrange=None,
        seed=0,
        **fields,
    ):
        self.wielders = [*wielders, Wielder("Street 6")][: max(len(wielders), 2)]
        game = game_of(scenario, difficulty, len(self.wielders), rules)
        world = first_round(game).clone()
        self._seat(world, game.set_up(0).wielders)
        self._deal(world, stacks or {}, deck)
        if "monarchs" in fields:
            met = [*(each.colour for each in fields["monarchs"]), *fields.get("defeated", ())]
            world.unmet = tuple(colour for colour in COLOURS if colour not in met)
        for name, value in fields.items():
            assert hasattr(world, name)
            value = list(map(ZONES.index, value)) if name in ("blind", "openings") else value
            setattr(world, name, value if name == "monarchs" else frozen(value))
        if arrange:
            arrange(world)
        world.check()
        self.state = game.state_type(game, world, seed)
        self.state.run(Referee((), self.state.luck))

    @classmethod
    def at_the_start(cls, scenario, seed=0, dice=None, outfit=True, **options):
        """Of a real game."""
        table, game = cls.__new__(cls), game_of(scenario, **options)
        table.state = game.deal(Deal(seed, seed), dice and faces_of(dice))
        table.wielders = [Wielder() for _ in range(game.players)]
        for seat, each in enumerate(table.wielders):
            each.table, each.seat = table, seat
        if outfit:
            outfitted(table.state)
        return table

    def _seat(self, world, fresh):
        world.wielders, world.leader, world.active = fresh, 0, 0
        world.waiting = tuple(range(1, len(fresh)))
        vars(fresh[0]).update(actions=2, prayers=1)
        for seat, each in enumerate(self.wielders):
            each.table, each.seat = self, seat
            vars(fresh[seat]).update({name: frozen(value) for name, value in each.start.items()})

    def _deal(self, world, stacks, deck):
        world.stacks = {
            ZONES.index(zone): (PLAIN,) * cards if isinstance(cards, int) else tuple(cards)
            for zone, cards in stacks.items()
        }
        rest = less(world.rulebook.darkness_deck, *world.stacks.values())
        deck = [card for card in rest if card == PLAIN] if deck is None else deck
        world.darkness = Deck(tuple(deck), less(rest, deck))
        held = [(*each.equipped, *each.armory) for each in world.wielders]
        world.discernment = Deck(less(world.cards.discernment, *held))
        angels = [each.angels for each in world.wielders]
        world.heavens_armies = Deck(less(world.cards.heavens_armies, *angels))

    # The position.

    @property
    def stacks(self):
        return {ZONES[zone]: list(cards) for zone, cards in self.world.stacks.items()}

    @property
    def heights(self):
        return {zone: len(cards) for zone, cards in self.stacks.items()}

    @property
    def monarchs(self):
        return {str(each): ZONES[each.zone] for each in self.world.monarchs}

    @property
    def strongholds(self):
        return {each.colour: ZONES[each.zones[0]] for each in self.world.strongholds}

    @property
    def angels(self):
        return [(angel.name, ZONES[angel.zone]) for angel in self.world.angels]

    def tokens(self, kind):
        return {ZONES[each.zone]: each.colour for each in self.world.tokens if each.kind == kind}

    @property
    def outcome(self):
        return list(self.state.outcome()) if self.state.done else None

    # The choices.

    @property
    def zones(self):
        return self.offers & set(ZONES)

    def targets(self, choice):
        """The zones in which it can be attacked."""
        targets = self.state.question.about["reach"].targets
        found = targets.get(Model(6 + MONARCHS.index(choice)) if choice in MONARCHS else choice, ())
        return {ZONES[target.zone] for target in found}

    def _actions(self):
        return {self.meaning(action): action for action in self.state.legal_actions()}

    def meaning(self, action):
        choice = self.state.game.choices[action]
        if isinstance(choice, Model):
            return MONARCHS[choice.row - 6] if choice.row >= 6 else self.wielders[choice.row]
        return ZONES[choice] if isinstance(choice, int) else choice

    def play(self, *choices, dice=()):
        self._play(choices, faces_of(dice))

    def end_round(self, *choices, dice=()):
        """Every turn that is left ends with nothing done. `choices` answer the Darkness Phase."""
        self._play(self._passing(choices), faces_of(dice))

    def _passing(self, choices):
        begun = self.world.round
        while not self.state.done and self.world.round == begun:
            who, kind = self.asked
            if kind not in ("turn", "next"):
                break
            yield END if kind == "turn" else who
        yield from choices

    def light_needed(self, *choices):
        """On the die itself."""
        return int(re.search(r"needs (\d+)", self.next_roll(*choices))[1])

    # What happened in the last play.

    @property
    def guards(self):
        """Who guarded, against what, and its SP."""
        found = (re.match(r"W(\d)'s guard against (.*) \(SP (\d+)", e.text) for e in self.events)
        return [(self.wielders[int(each[1])], each[2], int(each[3])) for each in found if each]

    @property
    def events_drawn(self):
        return [event.text.split()[-1][:-1] for event in self.events if event.kind == "event"]


def faces_of(dice):
    return [COLOURS.index(die) + 1 if die in COLOURS else die for die in dice]


def less(cards, *piles):
    return functools.reduce(without, (card for pile in piles for card in pile), tuple(cards))


def cards_held(wielder):
    return len(wielder.equipped) + len(wielder.armory)
