"""Targets, dice, Defense, cover, the Leader, and each weapon and unit ability."""

import pytest
from positions import Model, Table

EVERY_FACE = [1, 2, 3, 4, 5, 6]


def attack(unit, weapon, dice, target="gunner", *, injuries=0, friends=(), **position):
    """A named weapon strikes from 1 inch away; None shoots from afar."""
    attacker = Model(unit, 10, 12 if weapon else 20, injuries=injuries)
    victim = Model(target, 10, 10)
    table = Table([attacker, *friends], [victim], **position)
    table.stand(attacker)
    table.attack(victim, weapon, dice=dice)
    return victim.injuries


def targets(unit, cells, terrain=None):
    attacker = Model(unit, 10, 10)
    table = Table([attacker], [Model("acolyte", *cell) for cell in cells], terrain=terrain)
    table.stand(attacker)
    return {target.cell for target in table.targets()} if table.step == "target" else set()


@pytest.mark.parametrize(
    ("target", "defense"),
    [
        ("demagogue", 5),
        ("acolyte", 4),
        ("gunner", 4),
        ("heretic", 3),
        ("familiar", 3),
        ("demagogue: suppression shield", 6),
        ("acolyte: suppression shield", 5),
    ],
)
def test_each_roll_that_equals_or_beats_defense_injures(target, defense):
    assert attack("acolyte: brutal weapon", "Brutal Weapon", EVERY_FACE, target) == 7 - defense


@pytest.mark.parametrize(
    ("unit", "weapon", "dice", "injuries"),
    [
        ("acolyte: brutal weapon", "Brutal Weapon", [6, 6, 4, 3, 2, 1], 3),
        ("acolyte: brace of pistols", None, [5, 3], 1),
        ("acolyte: archaic pistol", None, [6, 4], 2),
        ("acolyte: sanctified weapon", "Sanctified Weapon", [6, 6, 5], 5),
        ("acolyte: open hand", "Open Hand", [6, 4, 3, 1], 2),
        ("gunner", None, [6, 3], 1),
        ("heretic", None, [1, 4], 1),
        ("heretic", None, [3, 6, 5, 3], 3),
        ("heretic", "Writhing Limbs", [1, 6], 2),
        ("heretic", "Writhing Limbs", [6, *EVERY_FACE], 4),
        ("heretic", "Improvised", [6], 2),
        ("acolyte: sanctified weapon", "Improvised", [6], 1),
        ("gunner", "Improvised", [4], 1),
        ("familiar", "Improvised", [6], 1),
    ],
)
def test_each_weapon_rolls_its_own_dice(unit, weapon, dice, injuries):
    assert attack(unit, weapon, dice) == injuries


@pytest.mark.parametrize("unit", ["demagogue", "acolyte"])
@pytest.mark.parametrize(
    ("loadout", "melee", "ranged"),
    [
        ("brutal weapon", ["Brutal Weapon"], False),
        ("brace of pistols", [], True),
        ("archaic pistol + sanctified weapon", ["Sanctified Weapon"], True),
        ("archaic pistol + suppression shield", [], True),
        ("archaic pistol + open hand", ["Open Hand"], True),
        ("sanctified weapon + suppression shield", ["Sanctified Weapon"], False),
        ("sanctified weapon + open hand", ["Sanctified Weapon", "Open Hand"], False),
        ("suppression shield + open hand", ["Open Hand"], False),
    ],
)
def test_each_loadout_offers_its_own_weapons(unit, loadout, melee, ranged):
    assert bool(targets(f"{unit}: {loadout}", [(10, 0)])) == ranged
    attacker, enemy = Model(f"{unit}: {loadout}", 10, 10), Model("gunner", 10, 11)
    table = Table([attacker], [enemy])
    table.stand(attacker)
    table.choose(enemy, dice=[] if melee else [1])
    offered = table.options() if table.step == "weapon" else {"(Improvised)"}
    assert {words.partition("(")[2][:-1] for words in offered} == {"Improvised", *melee}


def test_two_weapons_give_one_attack():
    attacker, enemy = (
        Model("acolyte: sanctified weapon + open hand", 10, 10),
        Model("gunner", 10, 11),
    )
    table = Table([attacker], [enemy])
    table.stand(attacker)
    table.attack(enemy, "Open Hand", dice=[1, 1, 1, 1])
    assert table.subject is enemy


def test_melee_reaches_one_inch_between_bases():
    near, far = {(10, 12), (11, 11), (8, 10)}, {(11, 12), (10, 7), (12, 12)}
    assert targets("acolyte: brutal weapon", near | far) == near


def test_height_counts_in_melee_range():
    cells = [(10, 11), (10, 8), (11, 10)]
    assert targets("acolyte", cells, {"1": cells[:2], "2": cells[2:]}) == {(10, 11)}


def test_a_wall_stops_melee_shots_and_engagement():
    assert targets("gunner", [(10, 12), (10, 20), (0, 10)], {"#": [(10, 11)]}) == {(0, 10)}


def test_shots_have_no_range_limit_and_pass_models_and_low_cover():
    cells = {(13, 13), (14, 14), (23, 23)}
    assert targets("gunner", cells, {"+": [(12, 12)]}) == cells


def test_a_platform_blocks_a_shot_unless_the_shooter_stands_above_it():
    assert targets("gunner", [(10, 20)], {"1": [(10, 12)]}) == set()
    assert targets("gunner", [(10, 20)], {"1": [(10, 12), (10, 10)]}) == {(10, 20)}


@pytest.mark.parametrize("unit", ["gunner", "acolyte: cursed tome", "acolyte: brace of pistols"])
def test_an_enemy_within_an_inch_stops_all_shooting(unit):
    assert targets(unit, [(10, 12), (0, 0)]) == {(10, 12)}
    assert targets(unit, [(11, 12), (0, 0)]) == {(11, 12), (0, 0)}


def test_friends_are_not_targets_and_do_not_stop_a_shot_into_their_melee():
    gunner, enemy = Model("gunner", 10, 20), Model("acolyte", 10, 5)
    table = Table([gunner, Model("acolyte", 11, 20), Model("acolyte", 10, 4)], [enemy])
    table.stand(gunner)
    assert table.targets() == {enemy}


# The Leader


@pytest.mark.parametrize(
    ("leader", "terrain", "injuries"),
    [((12, 20), {}, 1), ((12, 21), {}, 0), ((12, 20), {"#": [(11, 20)]}, 0)],
    ids=["near", "too far", "behind a wall"],
)
def test_the_leader_adds_one_to_rolls_within_an_inch(leader, terrain, injuries):
    friends = [Model("demagogue", *leader)]
    assert attack("gunner", None, [2, 3], friends=friends, terrain=terrain) == injuries


def test_an_enemy_leader_adds_nothing():
    assert attack("gunner", "Improvised", [4], "demagogue") == 0


@pytest.mark.parametrize(("rules", "injuries"), [(None, 4), ({"leader_boosts_himself": False}, 3)])
def test_the_leader_boosts_himself_unless_switched_off(rules, injuries):
    assert attack("demagogue: brutal weapon", "Brutal Weapon", EVERY_FACE, rules=rules) == injuries
    assert attack("gunner", None, [2, 3], friends=[Model("demagogue", 11, 20)], rules=rules) == 1


def test_a_five_with_the_leader_is_no_crit():
    assert attack("demagogue: sanctified weapon", "Sanctified Weapon", [5, 5, 5]) == 3


def test_a_one_misses_even_the_weakest_target():
    assert attack("demagogue: archaic pistol", None, [1, 2], "heretic") == 1


@pytest.mark.parametrize("rules", [None, {"leader_boosts_every_roll": True}])
def test_the_leader_adds_no_dice_to_a_rolled_number(rules):
    friends = [Model("demagogue", 11, 20)]
    assert attack("heretic", None, [1, 3], friends=friends, rules=rules) == 1


# Cover


@pytest.mark.parametrize(
    ("cover", "covered"),
    [
        ([(10, 11)], True),
        ([(10, 12)], True),
        ([(10, 10)], True),
        ([(10, 11), (10, 12)], True),
        ([(10, 13)], False),
        ([(10, 9)], False),
        ([(11, 11), (10, 15)], False),
        ([(10, 19), (10, 20)], False),
    ],
)
def test_one_piece_both_near_the_target_and_on_the_line_adds_one_defense(cover, covered):
    assert attack("gunner", None, [4, 5], terrain={"+": cover}) == 2 - covered


@pytest.mark.parametrize(("row", "injuries"), [(11, 1), (12, 1), (13, 2), (9, 2)])
@pytest.mark.parametrize("side", [0, 1])
def test_a_model_of_either_side_gives_cover(side, row, injuries):
    gunner, target = Model("gunner", 10, 20), Model("acolyte", 10, 10)
    sides = [gunner], [target]
    sides[side].append(Model("familiar", 10, row))
    table = Table(*sides)
    table.stand(gunner)
    table.attack(target, dice=[4, 5])
    assert target.injuries == injuries


def test_a_model_and_terrain_together_add_only_one():
    screen = [Model("acolyte", 10, 12)]
    assert attack("gunner", None, [4, 5], friends=screen, terrain={"+": [(10, 11)]}) == 1


def test_cover_counts_in_melee():
    cover = {"+": [(10, 11)]}
    assert attack("acolyte: brutal weapon", "Brutal Weapon", EVERY_FACE, terrain=cover) == 2


def test_a_shield_adds_to_cover():
    target, cover = "acolyte: suppression shield", {"+": [(10, 11)]}
    assert attack("gunner", None, [5, 6], target, terrain=cover) == 1


@pytest.mark.parametrize("shooter", ["acolyte", "demagogue"])
def test_only_a_six_beats_defense_seven_with_or_without_the_leader(shooter):
    target, cover = "demagogue: suppression shield", {"+": [(10, 11)]}
    assert attack(f"{shooter}: archaic pistol", None, [5, 6], target, terrain=cover) == 1


# Zealous Crusader


@pytest.mark.parametrize("injuries", [1, 2])
def test_an_injured_acolyte_rolls_one_more_die(injuries):
    assert attack("acolyte: archaic pistol", None, [4, 4, 4], injuries=injuries) == 3
    assert attack("acolyte", "Improvised", [4, 4], injuries=injuries) == 2


@pytest.mark.parametrize("unit", ["demagogue", "gunner"])
def test_nobody_else_is_zealous(unit):
    assert attack(unit, "Improvised", [4], injuries=1) == 1


def test_the_largest_attack_has_eleven_dice():
    unit, orders = "acolyte: brutal weapon + demon sword", ("Fury", None)
    assert attack(unit, "Brutal Weapon", [4] * 11, injuries=1, orders=orders) == 11


# Brace of Pistols


def brace(unit="acolyte: brace of pistols", injuries=0, **position):
    shooter = Model(unit, 10, 20, injuries=injuries)
    first, second = Model("acolyte", 5, 5), Model("acolyte", 15, 5)
    table = Table([shooter], [first, second], **position)
    table.stand(shooter)
    return table, first, second


@pytest.mark.parametrize(
    ("setting", "rolls"),
    [
        (None, [[6, 6], [1, 1], [6, 1], [1, 1]]),
        ("each crit", [[6, 6], [6, 6], [1, 1], [1, 1], [1, 1]]),
        ("each attack", [[6, 6], [6, 6], [1, 1]]),
        ("once", [[6, 6], [6, 6]]),
        ("once", [[5, 5]]),
    ],
)
def test_crits_earn_a_brace_more_attacks(setting, rolls):
    table, target, _ = brace(rules=setting and {"repeat_attacks": setting})
    for dice in rolls:
        table.attack(target, dice=dice)
    assert table.step == "activate"
    assert target.injuries == sum(face >= 4 for dice in rolls for face in dice)


def test_a_brace_makes_at_most_eight_attacks():
    table, target, _ = brace()
    for _ in range(8):
        table.attack(target, dice=[6, 6])
    assert (table.step, target.injuries) == ("activate", 16)


def test_a_brace_may_change_target_or_stop():
    table, first, second = brace()
    table.attack(first, dice=[6, 6])
    table.attack(second, dice=[6, 1])
    table.choose("stops")
    assert (table.step, first.injuries, second.injuries) == ("activate", 2, 1)


def test_every_repeat_takes_every_bonus():
    table, target, _ = brace("acolyte: brace of pistols + energy cannon", 1, orders=("Fury", None))
    table.attack(target, dice=[6, 1, 1, 1, 1, 1])
    table.attack(target, dice=[4] * 6)
    assert target.injuries == 7


def test_repeats_left_over_do_not_pass_to_the_next_model():
    first, second = (Model("acolyte: brace of pistols", x, 20) for x in (5, 15))
    target = Model("demagogue", 10, 5)
    table = Table([first], [second, target])
    table.stand(first)
    table.attack(target, dice=[6, 6])
    table.choose("stops")
    table.stand(second)
    table.attack(first, dice=[1, 1])
    assert (table.step, table.subject) == ("move", target)
