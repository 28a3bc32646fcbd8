"""Exact odds, against a table worked out beforehand, against icepool, and against the engine."""

import math
import subprocess
import sys
from collections import Counter
from fractions import Fraction
from typing import NamedTuple

import icepool
import pytest
from icepool import d, d6
from positions import Model, Table

from coven_rl import envs
from coven_rl.envs import InputError
from coven_rl.envs.coven.odds import attack_odds

TRIALS = 3000
SIGMAS = 4.5  # one die more or less in any row moves its mean by over 15


def odds(attacker, weapon, target, *flags, rules=None):
    game = envs.load_game("coven", rules=rules)
    named = dict.fromkeys(flags, True)
    return attack_odds(game, attacker=attacker, weapon=weapon, target=target, **named)


class Row(NamedTuple):
    attacker: str | None
    weapon: str
    target: str
    mean: str
    slain: str
    ways: tuple[int, ...] = ()  # of dealing 0, 1, 2... Injuries
    flags: tuple[str, ...] = ()

    def odds(self):
        return odds(self.attacker, self.weapon, self.target, *self.flags)


FIVE_COINS = (1, 5, 10, 10, 5, 1)
SIX_COINS = (1, 6, 15, 20, 15, 6, 1)
NINE_COINS = (1, 9, 36, 84, 126, 126, 84, 36, 9, 1)
BRUTAL, SHIELDED = "demagogue: brutal weapon", "demagogue: suppression shield"
SANCTIFIED = "acolyte: sanctified weapon"
TABLE = [
    Row("acolyte", "Improvised", "acolyte", "1/2", "0", (1, 1)),
    Row("acolyte: brutal weapon", "Brutal Weapon", "acolyte", "3", "21/32", SIX_COINS),
    Row(BRUTAL, "Brutal Weapon", "demagogue", "3", "1/64", SIX_COINS),
    Row(SANCTIFIED, "Sanctified Weapon", "gunner", "2", "1/3", (27, 54, 63, 44, 21, 6, 1)),
    Row("gunner", "Blaster", "acolyte", "2/3", "0", (4, 4, 1), ("cover",)),
    Row("gunner", "Blaster", SHIELDED, "1/3", "0", (25, 10, 1), ("cover",)),
    Row("acolyte: open hand", "Open Hand", "gunner", "5/2", "1/2", FIVE_COINS, ("injured",)),
    Row("heretic", "Evil Eye", "acolyte", "4/3", "17/108", (189, 198, 159, 68, 27, 6, 1)),
    Row(None, "Smite", "acolyte", "2", "5/16", (1, 4, 6, 4, 1), ("cover",)),
    Row(f"{BRUTAL} + demon sword", "Brutal Weapon", "demagogue", "9/2", "65/256", NINE_COINS),
    Row("acolyte: cursed tome", "Cursed Tome", "acolyte", "1", "0", (1, 2, 1)),
]
BRACE = Row("acolyte: brace of pistols", "Brace of Pistols", "acolyte", "1.498220", "11/64")


def row_name(row):
    return f"{row.attacker}, {row.weapon}, {row.target}"


@pytest.mark.parametrize("row", TABLE, ids=row_name)
def test_the_table_of_exact_odds(row):
    found = row.odds()
    assert found.distribution == tuple(Fraction(ways, sum(row.ways)) for ways in row.ways)
    assert (str(found.mean), str(found.slain), found.attacks) == (row.mean, row.slain, 1)
    assert found.backlash == (Fraction(3, 2) if "sword" in str(row.attacker) else 0)
    assert found.summons == (Fraction(1, 3) if row.weapon == "Cursed Tome" else 0)


def test_a_brace_gives_its_whole_chain():
    found = BRACE.odds()
    assert (str(found.slain), sum(found.distribution)) == (BRACE.slain, 1)
    assert found.mean == found.attacks == pytest.approx(float(BRACE.mean), abs=5e-7)


@pytest.mark.parametrize(
    ("attacker", "flags", "percent", "digits"),
    [("acolyte", (), 0.19, 2), ("acolyte: energy cannon", ("fury", "injured"), 31.5, 1)],
)
def test_how_often_a_chain_reaches_its_eighth_attack(attacker, flags, percent, digits):
    seven, eight = (
        odds(attacker, "brace", "acolyte", *flags, rules={"most_attacks": most}).attacks
        for most in (7, 8)
    )
    assert round(float(100 * (eight - seven)), digits) == percent


# icepool as an independent oracle


def injuries(needed, crit=1, die=d6, crit_on=6):
    return die.map(lambda face: crit if face >= crit_on else int(face >= needed))


def after_faith(dealt, ignore_on=4):
    return dealt @ (d6 < ignore_on)


def as_tuple(die):
    return tuple(die.probability(count) for count in range(die.max_outcome() + 1))


ORACLES = [
    (("heretic", "writhing limbs", "gunner"), None, d6 @ injuries(4, 2)),
    (
        ("heretic: demon sword", "writhing limbs", "heretic", "fury"),
        None,
        (d6 + 4) @ injuries(3, 2),
    ),
    (
        ("heretic: energy cannon", "evil eye", "acolyte", "leader"),
        None,
        (d(3) + 2) @ injuries(3, 2),
    ),
    (("heretic", "cursed tome", "acolyte", "faith"), None, after_faith(2 @ injuries(4, 2))),
    (("heretic", "improvised", "familiar", "injured"), None, injuries(3, 2)),
    (("acolyte: energy cannon", "cursed tome", "gunner", "injured"), None, 5 @ injuries(4)),
    (("acolyte: energy cannon", "open hand", "gunner"), None, 4 @ injuries(4)),
    (("gunner: energy cannon", "marksman", "acolyte", "fury", "leader"), None, 2 @ injuries(3)),
    (("demagogue", "archaic pistol", SHIELDED, "cover"), None, 2 @ injuries(6)),
    (("demagogue", "archaic pistol", "gunner", "leader"), None, 2 @ injuries(3)),
    ((None, "smite", "acolyte: suppression shield", "faith"), None, after_faith(4 @ injuries(5))),
    (("demagogue", "open hand", "gunner"), {"leader_boosts_himself": False}, 4 @ injuries(4)),
    (("gunner", "blaster", "gunner", "cover"), {"cover_bonus": 2}, 2 @ injuries(6)),
    (("gunner", "blaster", "gunner", "fury"), {"orders.fury.attack_dice": 3}, 5 @ injuries(4)),
    (
        ("gunner", "improvised", "gunner"),
        {"improvised_dice": "2D3+1"},
        (2 @ d(3) + 1) @ injuries(4),
    ),
    (("heretic", "improvised", "gunner"), {"die": 10, "crit": 9}, injuries(4, 2, d(10), 9)),
    ((None, "smite", "demagogue", "faith"), None, after_faith(4 @ injuries(5))),
    (
        (None, "smite", "demagogue", "faith"),
        {"leader_boosts_every_roll": True},
        after_faith(4 @ injuries(5), ignore_on=3),
    ),
    ((None, "smite", "gunner", "faith"), {"orders.faith.ignore_on": 1}, icepool.Die([0])),
]


@pytest.mark.parametrize(("question", "rules", "oracle"), ORACLES)
def test_one_attack_agrees_with_icepool(question, rules, oracle):
    found = odds(*question, rules=rules)
    assert (found.distribution, found.mean) == (as_tuple(oracle), oracle.mean())


def brace_chain(dice, earns, most):
    """Injuries dealt to Defense 4, and Attacks made."""
    volley = dice @ d6.map(lambda face: icepool.vectorize(int(face >= 4), int(face == 6)))

    def fire(state, roll):
        (dealt, made, owed), (hits, crits) = state, roll
        return (dealt + hits, made + 1, owed - 1 + earns(crits, made)) if owed else state

    ended = icepool.Die([(0, 0, 1)]).map(fire, volley, repeat=most, star=False)
    return ended.marginals[0], ended.marginals[1]


@pytest.mark.parametrize(
    ("setting", "earns"),
    [
        ("each crit", lambda crits, earlier: crits),
        ("each attack", lambda crits, earlier: min(crits, 1)),
        ("once", lambda crits, earlier: 0 if earlier else min(crits, 1)),
    ],
)
@pytest.mark.parametrize("most", [1, 3, 8])
def test_a_chain_follows_the_switch_and_the_cap(setting, earns, most):
    rules = {"repeat_attacks": setting, "most_attacks": most}
    found = odds("acolyte", "brace", "gunner", "fury", "faith", rules=rules)
    dealt, made = brace_chain(3, earns, most)
    assert (found.distribution, found.attacks) == (as_tuple(after_faith(dealt)), made.mean())


def test_an_acolyte_whom_the_sword_injures_is_zealous_for_the_rest_of_a_chain():
    rules = {
        "equipment.open hand.weapon": {"reaction": False, "crit_repeats": True},
        "most_attacks": 2,
    }
    found = odds("acolyte: demon sword", "open hand", "gunner", rules=rules)
    repeats = 1 - Fraction(5, 6) ** 7
    repeats_unhurt = Fraction(5, 6) ** 7 - Fraction(4, 6) ** 7
    dice = 7 + 7 * repeats_unhurt + 8 * (repeats - repeats_unhurt)
    assert (found.mean, found.backlash, found.attacks) == (dice / 2, dice / 6, 1 + repeats)


def test_slain_follows_the_targets_hp():
    assert odds("gunner", "blaster", "gunner", rules={"units.gunner.hp": 2}).slain == Fraction(1, 4)


# The engine's own rolls


def staged(row):
    """The row's position, and the actions that roll its first dice."""
    melee = row.weapon in ("Improvised", "Brutal Weapon", "Sanctified Weapon", "Open Hand")
    injured = int("injured" in row.flags)
    attacker = Model(row.attacker or "demagogue", 10, 12 if melee else 20, injuries=injured)
    target, terrain = Model(row.target, 10, 10), {"+": [(10, 11)] * ("cover" in row.flags)}
    if row.weapon == "Open Hand":
        table = Table([attacker], [target], initiative=1)
        return table, table.action((10, 5))
    table = Table([attacker], [target], terrain=terrain, before_orders=row.weapon == "Smite")
    if row.weapon == "Smite":
        table.choose("Smite")
        table.choose("Fury")
    else:
        table.stand(attacker)
    if melee and row.weapon != "Improvised":
        table.choose(target)
        return table, table.action(row.weapon)
    return table, table.action(target)


def trial(start, action, seed):
    """Injuries dealt, Injuries suffered, Attacks made and whether a summons follows."""
    state, made = start.sample(seed), 1
    state.apply(action)
    while "attack again" in state.prompt():
        state.apply(action)
        made += 1
    suffered = state.record["models"]["injuries"][0] - start.record["models"]["injuries"][0]
    return state.counters()["injuries"][0], int(suffered), made, "summons" in state.prompt()


def is_near(count, chance):
    return abs(count - TRIALS * chance) <= SIGMAS * math.sqrt(TRIALS * chance * (1 - chance)) + 1


def mean_is_near(values, mean):
    seen = sum(values) / TRIALS
    variance = sum((value - seen) ** 2 for value in values) / TRIALS
    return abs(seen - mean) <= SIGMAS * math.sqrt(variance / TRIALS)


@pytest.mark.parametrize("row", [*TABLE, BRACE], ids=row_name)
def test_the_engine_rolls_what_the_odds_say(row):
    exact, (table, action) = row.odds(), staged(row)
    start = table.state()
    dealt, suffered, made, summoned = zip(
        *(trial(start, action, seed) for seed in range(TRIALS)), strict=True
    )
    counts = Counter(dealt)
    assert max(dealt) < len(exact.distribution)
    assert all(is_near(counts[count], chance) for count, chance in enumerate(exact.distribution))
    assert mean_is_near(dealt, exact.mean)
    assert mean_is_near(suffered, exact.backlash)
    assert mean_is_near(made, exact.attacks)
    assert mean_is_near(summoned, Fraction(11, 36) if exact.summons else 0)


# What people type


@pytest.mark.parametrize(
    ("attacker", "weapon", "target"),
    [
        ("  ACOLYTE :Open-Hand+archaic   pistol", "OPEN_HAND", "Acolyte: Brutal Weapon(s)"),
        ("acolyte: suppression shield", "open hand", "acolyte: open hand"),
        ("acolyte: brutal weapon", "open hand", "acolyte: auto-chirugeon"),
        ("acolyte:", "openhand", "gunner: blaster"),
    ],
)
def test_any_spelling_and_any_part_of_a_loadout_is_read(attacker, weapon, target):
    assert odds(attacker, weapon, target) == odds("acolyte", "open hand", "acolyte")


def test_the_marksman_has_two_names():
    assert odds("gunner", "Relentless Marksman", "heretic").mean == Fraction(2, 3)
    assert odds("gunner", "marksman", "heretic").mean == Fraction(2, 3)


@pytest.mark.parametrize(
    ("question", "complaint"),
    [
        (("acolite", "improvised", "gunner"), "attacker: unknown unit 'acolite'.*'Acolyte'"),
        (("gunner", "blaster", "heretik"), "target: unknown unit 'heretik'.*'Heretic'"),
        (("gunner", "blastr", "gunner"), "Did you mean 'Blaster'"),
        (("gunner: demon swrod", "blaster", "gunner"), "Did you mean 'Demon Sword'"),
        (("gunner", "brutal weapon", "gunner"), "the Gunner can never have the Brutal Weapon"),
        (("acolyte", "evil eye", "gunner"), "the Acolyte can never have the Evil Eye"),
        (("acolyte", "marksman", "gunner"), "the Acolyte is not a Relentless Marksman"),
        (("acolyte", "demon sword", "gunner"), "the Demon Sword is not a weapon"),
        (("acolyte: brace + open hand", "brace", "gunner"), "2 hands"),
        (("gunner", "blaster", "gunner: suppression shield"), "no choice of equipment"),
        ((None, "blaster", "gunner"), "needs an attacker"),
        (("gunner", "smite", "gunner"), "attacker does not apply to Smite: no model"),
        ((None, "smite", "gunner", "fury"), "fury does not apply to Smite: a side has one Order"),
        ((None, "smite", "gunner", "leader"), "leader does not apply to Smite"),
        ((None, "smite", "gunner", "injured"), "injured does not apply to Smite"),
    ],
)
def test_a_question_that_cannot_be_asked_is_refused_with_the_reason(question, complaint):
    with pytest.raises(InputError, match=complaint):
        odds(*question)


def test_a_demagogue_who_does_not_boost_himself_has_no_leader_to_be_near():
    with pytest.raises(InputError, match="leader_boosts_himself"):
        odds("demagogue", "open hand", "gunner", "leader", rules={"leader_boosts_himself": False})


def test_another_designation_lends_whichever_order_has_the_effect():
    designation = envs.load_game("coven").rulebook.designations[0].model_dump()
    game = envs.load_game(
        "coven", designations=designation | {"orders": {"Rage": {"attack_dice": 2}}}
    )
    question = {"attacker": "gunner", "weapon": "blaster", "target": "gunner"}
    assert attack_odds(game, **question, fury=True).mean == 2
    with pytest.raises(InputError, match="no Order like Faith"):
        attack_odds(game, **question, faith=True)


def test_odds_need_no_compiling(tmp_path, monkeypatch):
    monkeypatch.setenv("COVEN_RL_CACHE", str(tmp_path))
    script = (
        "from coven_rl.envs.coven.game import Coven;"
        "from coven_rl.envs.coven.odds import attack_odds;"
        "print(attack_odds(Coven(), attacker='gunner', weapon='blaster', target='heretic').mean)"
    )
    run = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True)
    assert (run.stdout, run.stderr) == ("4/3\n", "")
