"""Small positions of the Sword Drill Arena, played with supplied dice.

    aria, river = Wielder(WELL, AXE), Wielder(WELL)
    table = Table([aria], [river])
    table.play(river, dice=[16, 5, 7, 2, 5, GREEN])
    assert river.zone == GREEN

Zones are (column, row) on the map below. A chamber also stands for its face of the coloured die.
Every play checks that it rolled exactly the dice that it was given.
"""

import copy
import functools
import json

from unseen_positions import COLOURS, END, LEVELS, BaseTable, Seated

from coven_rl.envs.unseen.arena.game import UnseenArena
from coven_rl.envs.unseen.referee import Model

SEA_OF_GLASS = """
#   #      #  S3      #  #      #
#   blue   .  yellow  .  red    #
#   .      #  .       #  .      #
S1  .      .  W       .  .      S2
#   .      #  .       #  .      #
#   green  .  purple  .  black  #
"""
ZONES = [
    (x, y)
    for y, row in enumerate(SEA_OF_GLASS.strip().splitlines())
    for x, word in enumerate(row.split())
    if word != "#"
]
SPOTS = ["nw", "n", "ne", "w", "middle", "e", "sw", "s", "se"]
BLUE, YELLOW, RED, GREEN, PURPLE, BLACK = CHAMBERS = (1, 1), (3, 1), (5, 1), (1, 5), (3, 5), (5, 5)
S1, S2, S3 = STARTS = (0, 3), (6, 3), (3, 0)
FAR_WEST, WEST, WELL, EAST, FAR_EAST = ((x, 3) for x in range(1, 6))
NORTH, SOUTH = (3, 2), (3, 4)

PAGES, TESTED, FORGE, CHASERS = MODES = (
    "Storm of Pages",
    "Tested Armor",
    "Tuning the Forge",
    "Light Chasers",
)
BLADE, AXE, BOW = "Plain Blade", "Plain Axe", "Plain Bow"
CROSSBOW, PRAYER = "Plain Crossbow", "Plain Prayer"

EQUIP, PORTAL, STRUCTURE = "Equip or trade", "Portal of Light", "Attack the wall or forge"
PLAY_ANGEL, USE_LANTERN = "Play your angel", "Use a Burst Lantern"
TAKE_PAGE, GRAB_ARMOR, GRAB_SEAL = "Take a page", "Grab the Armor", "Grab the Seal"
DELIVERANCE, RELEASE = "Pray for Deliverance, to jump", "Pray for Deliverance, to thaw"

# Light, Strike and Faith; and a guard's Strike and Faith.
HIT, MISS, PERFECT = [15, 4, 6], [1, 4, 6], [20, 1, 10]
FAILS, HOLDS = [1, 1], [6, 10]
DISPERSES, GUARDED = [*HIT, *FAILS, GREEN], [*HIT, *HOLDS]
IDLE_GIFT = "Joyful"  # on every level that a test leaves alone


class Wielder(Seated):
    """Its `gifts` are revealed, from the white level down. `hidden` has Gifts by their levels."""

    def __init__(self, zone, weapon=BLADE, *gifts, spot=None, hidden=(), levels=(), **start):
        revealed = dict(zip(reversed(LEVELS), gifts, strict=False))
        self.display = [(revealed | dict(hidden)).get(level, IDLE_GIFT) for level in LEVELS]
        levels = [level for level in LEVELS if level in revealed or level in levels]
        self.start = {"main_hand": weapon, "levels": levels, **start}
        self.place = zone, spot

    def __repr__(self):
        return f"<wielder {self.seat} from {self.place[0]}>"

    def shown(self, name, value):
        if name in ("zone", "spot"):
            return None if value < 0 else ZONES[value] if name == "zone" else SPOTS[value % 9]
        return super().shown(name, value)


class Table(BaseTable):
    """A position in which the first wielder of the first team has just begun its turn.

    The teams start from S1, S2 and S3. `seals`, `pages` and `armor` are by team, and `prize` is a
    zone or a carrier. The cards `on_top` are the only ones not discarded.
    """

    def __init__(
        self,
        *teams,
        mode=PAGES,
        rules=None,
        map=None,
        seals=(0, 0, 0),
        pages=((), (), ()),
        armor=((), (), ()),
        prize=WELL,
        colour=None,
        forges=("red", "green", "purple", "black", "blue", "yellow"),
        on_top=(),
        seed=0,
        **world,
    ):
        size = max(len(team) for team in teams)
        homes = STARTS[: len(teams)]
        seated = [
            each
            for team, home in zip(teams, homes, strict=True)
            for each in (*team, *(Wielder(home) for _ in range(size - len(team))))
        ]
        displays = [
            {"name": f"W{seat}", "weapon": BLADE, "gifts": each.display}
            for seat, each in enumerate(seated)
        ]
        options = {"teams": len(teams), "team_size": size, "mode": mode, "map": map}
        options |= {"rules": [{"wielders": displays}, rules]}
        options |= {"wielders": [each["name"] for each in displays]}
        game, snapshot = blank(json.dumps(options))
        self.wielders, snapshot = seated, copy.deepcopy(snapshot) | {"tape": []}
        saved = snapshot["world"]
        self._seat(saved, size)
        self._deal(saved, on_top)
        for team, home, *held in zip(saved["teams"], homes, seals, pages, armor, strict=False):
            team.update(zip(("seals", "pages", "armor"), held, strict=True))
            team["start"] = ZONES.index(home)
        saved["prize"] = prize_of(mode, prize, colour)
        saved.update({"round": 1, "active": 0, "forges": forges if mode == FORGE else ()} | world)
        self.state = game.restore(snapshot, seed)

    def _seat(self, saved, size):
        taken = {cell_of(*each.place) for each in self.wielders if each.place[1]}
        for seat, (each, record) in enumerate(zip(self.wielders, saved["wielders"], strict=True)):
            each.table, each.seat = self, seat
            zone, spot = each.place
            if zone:
                spots = [cell_of(zone, name) for name in ("middle", "n", "s", *SPOTS)]
                cell = cell_of(zone, spot) if spot else next(s for s in spots if s not in taken)
                taken.add(cell)
                record.update(zone=ZONES.index(zone), spot=cell)
            if zone and seat < size:
                record.update(actions=2, prayers=1, waiting=seat > 0)
            record.update(each.start)

    def _deal(self, saved, on_top):
        slots = "main_hand", "alternate_hand", "armor"
        held = [each[slot] for each in saved["wielders"] for slot in slots]
        held += [card for each in saved["wielders"] for card in (*each["armory"], *each["angels"])]
        for deck in (saved["discernment"], saved["heavens_armies"]):
            top = [card for card in on_top if card in deck["cards"]]
            for card in (*held, *top):
                if card in deck["cards"]:
                    deck["cards"].remove(card)
            if top:
                deck.update(cards=top, discards=deck["cards"])

    @property
    def offers(self):
        """Wielders, the names of options, and the zones that have a spot on offer."""
        return {meaning for meaning in self._actions() if not is_spot(meaning)}

    @property
    def zones(self):
        return {meaning for meaning in self.offers if isinstance(meaning, tuple)}

    def spots(self, zone):
        return {spot for spot in SPOTS if (zone, spot) in self._actions()}

    @property
    def prize(self):
        """Its carrier, or its zone."""
        prize = self.world.prize
        if prize.carrier is not None:
            return self.wielders[prize.carrier]
        return ZONES[prize.zone] if prize.zone >= 0 else None

    @property
    def angels(self):
        return [(angel.kind, ZONES[angel.zone]) for angel in self.world.angels]

    def _actions(self):
        actions = {}
        for action in self.state.legal_actions():
            choice = self.state.game.choices[action]
            if isinstance(choice, int):
                zone, spot = ZONES[choice // 9], SPOTS[choice % 9]
                actions[zone, spot] = action
                if zone not in actions or spot == "middle":
                    actions[zone] = action
            else:
                actions[self.wielders[choice.row] if isinstance(choice, Model) else choice] = action
        return actions

    def play(self, *choices, dice=(), placing=True):
        """With `placing`, whoever can go to one zone only is put there without being told to."""
        faces = [CHAMBERS.index(die) + 1 if die in CHAMBERS else die for die in dice]
        self._play(self._with_places(choices) if placing else choices, faces)

    def _with_places(self, choices):
        for choice in choices:
            yield choice
            while not self.state.done and self._has_one_place():
                yield from self.zones

    def _has_one_place(self):
        return self.asked[1] == "place" and len(self.zones) == 1

    def pass_to(self, wielder):
        """Turns end with nothing done until the wielder's next one has begun."""
        self.play(END)
        while self.asked != (wielder, "turn"):
            if self.asked[1] == "next":
                self.play(wielder if wielder in self.offers else self.asked[0])
            else:
                self.play(END)

    # Trials, which leave the game as it was.

    def light_needed(self, *choices, before=()):
        """The lowest face that forces a guard."""
        rolls = ([*before, face, 4, 6] for face in range(1, 21))
        return next(dice[-3] for dice in rolls if "guard" in self.next_roll(*choices, dice=dice))

    def edge(self, *choices, before=()):
        """By how much a guard's dice must beat the attack's: 0 unless something boosts them."""
        for faith in range(1, 11):
            if "dispersal" not in self.next_roll(*choices, dice=[*before, 19, 3, 5, 3, faith]):
                return faith - 5
        raise AssertionError("no guard holds")


def is_spot(meaning):
    return isinstance(meaning, tuple) and isinstance(meaning[1], str)


def cell_of(zone, spot):
    return ZONES.index(zone) * 9 + SPOTS.index(spot)


def prize_of(mode, prize, colour):
    if mode == TESTED:
        prize = CHAMBERS[COLOURS.index(colour)] if colour else None
    if mode == PAGES or prize is None:
        return {}
    if isinstance(prize, Wielder):
        return {"carrier": prize.seat, "colour": colour}
    return {"zone": ZONES.index(prize), "colour": colour}


@functools.cache
def blank(options):
    game = UnseenArena(**json.loads(options))
    return game, game.new_state(0).snapshot()


# Random play.


def displays_of(gifts):
    """Wielders who have these Gifts between them, seven each."""
    weapons = [BLADE, BOW, PRAYER, CROSSBOW, AXE]
    return [
        {"name": f"W{at}", "weapon": weapons[at % len(weapons)], "gifts": gifts[7 * at :][:7]}
        for at in range(len(gifts) // 7)
    ]
