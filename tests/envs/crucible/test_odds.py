"""Exact odds, against a table worked out beforehand, against icepool, and against the engine."""

import json
import math
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import icepool
import pytest
from crucible_positions import Field, Squad, block, row

from coven_rl import envs
from coven_rl.envs.crucible.odds import attack_odds

TRIALS = 1500
SIGMAS = 4.5
FULL_CHOIR = "dirge choir: autocannon + grenades"


def odds(attacker, weapon, target, game="crucible", rules=None, **conditions):
    loaded = envs.load_game(game, rules=rules)
    return attack_odds(loaded, attacker=attacker, weapon=weapon, target=target, **conditions)


def shares(ways):
    return tuple(Fraction(each, sum(ways)) for each in ways)


class Row(NamedTuple):
    attack: tuple[str, str, str]
    conditions: dict
    mean: str
    kills: str
    ways: tuple[int, ...] = ()  # of dealing 0, 1, 2... damage

    def odds(self):
        return odds(*self.attack, **self.conditions)


# fmt: off
TABLE = {
    "rifle": Row(
        ("marshal", "rifle", "haruspex"), {}, "8", "3583/4096",
        (81, 0, 0, 432, 108, 0, 864, 432, 54, 768, 576, 144, 268, 256, 96, 16, 1),
    ),
    "riflemen": Row(("dirge choir", "rifle", "prognosticators"), {}, "9", "3.969136"),
    "unarmed": Row(("rifleman", "melee", "prognosticator"), {}, "1/2", "1/8", (5, 2, 1)),
    "autocannon": Row(
        ("heavy gunner", "autocannon", "prognosticators"), {"distance": 20, "cover": True},
        "27/8", "3/2", (64, 0, 144, 48, 108, 72, 39, 27, 9, 1),
    ),
    "knives": Row(("prognosticators", "melee", "marshal"), {}, "75/4", "0.999946"),
    "bolt": Row(
        ("nesheph", "invoker bolt", "marshal"), {"reroll_ones": True}, "99/16", "11201571/16777216",
        (130321, 0, 987696, 246924, 2807136, 1403568, 3721302, 2659392, 2344464, 1735020, 629856,
         104976, 6561),
    ),
    "flail": Row(
        ("sergeant", "flail", "haruspex"), {"zeal": True}, "9/4", "35/256",
        (27, 108, 171, 136, 57, 12, 1),
    ),
}
# fmt: on


@pytest.mark.parametrize("name", TABLE)
def test_the_table_of_exact_odds(name):
    expected, found = TABLE[name], TABLE[name].odds()
    assert found.mean == Fraction(expected.mean)
    assert abs(found.mean_kills - Fraction(expected.kills)) <= 5e-7 * ("." in expected.kills)
    assert sum(found.distribution) == sum(found.kills) == 1
    assert not expected.ways or found.distribution == shares(expected.ways)


def test_slain_is_of_the_whole_unit():
    assert TABLE["autocannon"].odds().kills == shares((1, 3, 3, 1))
    assert TABLE["autocannon"].odds().slain == 0
    assert TABLE["rifle"].odds().slain == Fraction(3583, 4096)


def staged(name):
    """A position of the table's in which the target is about to be named."""
    horde = Squad("prognosticators", *block(20, 8, 5, 2))
    haruspex, marshal = Squad("haruspex", (20, 10)), Squad("marshal", (20, 10))
    ring = [cell for cell in block(18, 8, 5, 5) if 0 < math.dist(cell, (20, 10)) <= 2][:10]
    attacker, target, options = {
        "rifle": (Squad("marshal", (20, 20)), haruspex, {}),
        "riflemen": (Squad("dirge choir", *row(20, 20, 5)), horde, {}),
        "unarmed": (
            Squad("dirge choir", (20, 12), (20, 14)),
            Squad("prognosticators", (20, 10)),
            {},
        ),
        "autocannon": (
            Squad("dirge choir: autocannon", (20, 30)),
            horde,
            {"terrain": {"%": block(19, 5, 7, 6)}},
        ),
        "knives": (Squad("prognosticators", *ring), marshal, {}),
        "bolt": (Squad("nesheph", (20, 20)), marshal, {"momentum": (2, 0)}),
        "flail": (Squad("dirge choir", (20, 15)), haruspex, {"momentum": (3, 0)}),
    }[name]
    field = Field([attacker], [target], **options)
    if name == "flail":
        field.choose((20, 12))
        field.choose("Fanatical Zeal")
    return field, target


@pytest.mark.parametrize("name", TABLE)
def test_the_engines_own_rolls_agree_with_the_table(name):
    field, target = staged(name)
    action, position, kills, damage = field.action(target), field.env.position(), Counter(), 0
    for seed in range(TRIALS):
        state = position.sample(seed)
        state.apply(action)
        while "reroll" in state.prompt():
            options = {state.describe(each)[:10]: each for each in state.legal_actions()}
            state.apply(options.get("Reroll all", options["Keep the d"]))
        kills[state.counters()["slain"][1]] += 1
        damage += state.counters()["damage"][0]
    exact = TABLE[name].odds()
    for count, chance in enumerate(exact.kills):
        spread = math.sqrt(TRIALS * chance * (1 - chance))
        assert abs(kills[count] - TRIALS * chance) <= SIGMAS * spread + 1
    assert kills.keys() <= set(range(len(exact.kills)))
    assert 0 < damage < TRIALS * exact.mean * 1.1, "the counter leaves out overkill"


def die(needs, damage, reroll_ones=False):
    d8 = icepool.d8.reroll([1], depth=1) if reroll_ones else icepool.d8
    return d8.map(lambda face: (face >= needs) * damage + (face == 8))


def removed(dice, cts):
    def land(left, damage):
        return left and (left[1:] if damage >= left[0] else (left[0] - damage, *left[1:]))

    left = icepool.Die([tuple(cts)])
    for each in dice:
        left = icepool.map(land, left, each, star=False)
    return left.map(lambda survivors: len(cts) - len(survivors), star=False)


@pytest.mark.parametrize(
    ("attack", "conditions", "dice", "cts"),
    [
        ((FULL_CHOIR, "ranged", "prognosticators"), {}, [(4, 1)] * 12 + [(4, 2)] * 6, [2] * 10),
        (
            (FULL_CHOIR, "ranged", "nesheph"),
            {"cover": True, "scour": True, "hymn": True},
            [(5, 1)] * 12 + [(3, 2)] * 3 + [(4, 2)] * 4,
            [5],
        ),
        (
            (FULL_CHOIR, "ranged", "prognosticators"),
            {"distance": 12.5, "geometry": True, "cover": True, "moved": True},
            [(6, 1)] * 12 + [(6, 2)] * 3,
            [2] * 10,
        ),
        (
            (FULL_CHOIR, "melee", "haruspex"),
            {"cover": True},
            [(6, 1)] * 4 + [(5, 1)] * 3 + [(6, 1)] * 2,
            [4],
        ),
        (("flamer", "ranged", "haruspex"), {"cover": True, "moved": True}, [(4, 2)] * 3, [4]),
        (
            ("prognosticators", "ritual knives", FULL_CHOIR),
            {"reroll_ones": True},
            [(4, 1, True)] * 30,
            [3] * 6 + [4],
        ),
        (("haruspex", "veil tear", "purifier"), {"distance": 12}, [(5, 2)] * 3, [4]),
        (("cannoneer", "cannon", "prognosticators"), {"distance": 18}, [(4, 3)] * 2, [2] * 10),
    ],
)
def test_icepool_agrees(attack, conditions, dice, cts):
    found, pool = odds(*attack, **conditions), [die(*each) for each in dice]
    for ours, theirs in ((found.distribution, sum(pool)), (found.kills, removed(pool, cts))):
        assert ours == tuple(map(theirs.probability, range(theirs.max_outcome() + 1)))


def test_odds_follow_house_rules_and_are_the_same_for_more_players():
    attack = "marshal", "rifle", "haruspex"
    assert odds(*attack, rules={"models.Haruspex.toughness": 5}).mean == Fraction(13, 2)
    assert odds(*attack, game="crucible_multiplayer") == odds(*attack)


@pytest.mark.parametrize(
    ("attack", "conditions", "complaint"),
    [
        (("marshall", "rifle", "haruspex"), {}, "attacker: unknown unit .* 'Marshal'"),
        (("marshal", "rifle", "riflman"), {}, "target: unknown .* 'Rifleman'"),
        (("marshal", "riffle", "haruspex"), {}, "Did you mean 'Rifle'"),
        (("dirge choir", "autocannon", "haruspex"), {}, "has no Autocannon. Choose from: Rifle"),
        (("prognosticators", "ranged", "marshal"), {}, "no ranged weapon"),
        (("purifier", "ranged", "marshal"), {}, "Flamer or Grenades"),
        (("marshal", "rifle", "haruspex"), {"distance": 18.5}, 'out of range, which is 18"'),
        (("marshal", "rifle", "haruspex"), {"distance": 1}, "cannot shoot"),
        (("marshal", "melee", "haruspex"), {"distance": 1.5}, 'melee reaches 1"'),
        (("marshal", "rifle", "haruspex"), {"distance": -1}, "from 0 to 72"),
        (("marshal", "rifle", "haruspex"), {"distance": math.nan}, "from 0 to 72"),
        (("marshal", "rifle", "haruspex"), {"geometry": True}, "depends on the distance"),
        (("marshal", "rifle", "sergeant"), {"geometry": True, "distance": 15}, "no Shrouded"),
        (("nesheph", "veil rip", "marshal"), {"hymn": True}, "no Purifying Hymn"),
        (("nesheph", "veil rip", "marshal"), {"zeal": True}, "no Fanatical Zeal"),
        (("marshal", "rifle", "haruspex"), {"zeal": True}, "in melee only"),
        ((FULL_CHOIR, "ranged", "nesheph"), {"scour": True, "distance": 15}, "has Scour"),
    ],
)
def test_an_attack_that_cannot_be_made_is_refused(attack, conditions, complaint):
    with pytest.raises(envs.InputError, match=complaint):
        odds(*attack, **conditions)


def test_the_command_gives_exact_odds_as_json_and_as_tables(coven):
    command = "odds --game crucible --attacker autocannon --weapon ranged --target prognosticators"
    arguments = *command.split(), "--distance", 20, "--cover"
    found = json.loads(coven(*arguments, "--json")[1])
    assert (found["mean"], found["slain"], found["exact"]["mean_kills"]) == (27 / 8, 0, "3/2")
    assert found["distribution"] == list(shares(TABLE["autocannon"].ways))
    assert all(words in coven(*arguments)[1] for words in ("3.375", "Models removed", "37.50%"))
    assert json.loads(coven(*arguments, "--moved", "--json")[1])["mean"] == 21 / 8


@pytest.mark.parametrize(
    ("command", "complaint"),
    [
        ("--game crucible --attacker marshal --fury", "--fury is not a rule of crucible"),
        ("--game crucible --attacker marshal --designation x", "crucible takes no designations"),
        ("--game crucible", "needs an attacker"),
        ("--attacker gunner --distance 0", "--distance is not a rule of coven"),
        ("--game coven_multiplayer --reroll-ones", "--reroll-ones is not a rule of coven_multi"),
    ],
)
def test_the_command_refuses_what_belongs_to_the_other_game(coven, command, complaint):
    status, output, errors = coven("odds", "--weapon", "rifle", "--target", "x", *command.split())
    assert (status, output, errors.count("\n")) == (2, "", 1)
    assert complaint in errors
