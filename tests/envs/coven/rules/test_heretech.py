"""Each piece of Heretech, both from a list and as the Relic."""

import pytest
from positions import SIDE, Model, Table, disc


@pytest.fixture(params=["listed", "relic", "both"])
def bearing(request):
    """Makes a table whose first model has some Heretech. The same piece twice does not stack."""

    def table_with(heretech, unit, *, enemy=(10, 5), injuries=0, friends=(), **position):
        if request.param != "relic":
            unit += f" + {heretech}" if ":" in unit else f": {heretech}"
        bearer, target = Model(unit, 10, 20, injuries=injuries), Model("acolyte", *enemy)
        relic = None if request.param == "listed" else (heretech, bearer)
        return Table([bearer, *friends], [target], relic=relic, **position), bearer, target

    return table_with


NEAR = (10, 19)


@pytest.mark.parametrize(("before", "after"), [(0, 0), (1, 0), (2, 1)])
def test_the_chirurgeon_heals_one_injury_as_its_bearer_activates(bearing, before, after):
    friend = Model("gunner", 0, 23, injuries=1)
    table, bearer, _ = bearing("auto-chirurgeon", "gunner", injuries=before, friends=[friend])
    assert bearer.injuries == before
    table.activate(bearer)
    assert bearer.injuries == after
    table.end_turn()
    assert (bearer.injuries, friend.injuries) == (after, 1)


@pytest.mark.parametrize(("injuries", "slain"), [(3, False), (4, True)])
def test_the_chirurgeon_saves_a_model_on_exactly_its_hp(bearing, injuries, slain):
    table, bearer, _ = bearing("auto-chirurgeon", "gunner", injuries=injuries)
    table.end_turn()
    assert bearer.slain == slain


def test_the_chirurgeon_is_too_late_once_its_bearer_has_activated(bearing):
    table, bearer, enemy = bearing("auto-chirurgeon", "familiar", enemy=NEAR)
    table.rest(bearer)
    table.stand(enemy)
    table.attack(bearer, dice=[3])
    table.finish()
    assert bearer.slain


def test_an_acolyte_healed_of_his_last_injury_is_no_longer_zealous(bearing):
    table, bearer, enemy = bearing("auto-chirurgeon", "acolyte: archaic pistol", injuries=1)
    table.stand(bearer)
    table.attack(enemy, dice=[4, 4])
    assert enemy.injuries == 2


@pytest.mark.parametrize(
    ("unit", "dice"),
    [
        ("acolyte: archaic pistol", [4] * 4),
        ("acolyte: brace of pistols", [4] * 4),
        ("gunner", [4] * 4),
        ("heretic", [2] + [4] * 4),
    ],
)
def test_the_cannon_adds_two_dice_to_ranged_weapons(bearing, unit, dice):
    table, bearer, enemy = bearing("energy cannon", unit)
    table.stand(bearer)
    table.attack(enemy, dice=dice)
    assert enemy.injuries == 4


def test_the_cannon_is_no_weapon_and_adds_nothing_in_melee(bearing):
    table, bearer, enemy = bearing("energy cannon", "acolyte: brutal weapon")
    table.stand(bearer)
    assert table.subject is enemy
    table, bearer, enemy = bearing("energy cannon", "gunner", enemy=NEAR)
    table.stand(bearer)
    table.attack(enemy, dice=[4])
    assert enemy.injuries == 1


@pytest.mark.parametrize(
    ("unit", "weapon", "dice", "dealt", "suffered"),
    [
        ("gunner", None, [1, 1, 3, 4], 1, 2),
        ("acolyte: brutal weapon", "Brutal Weapon", [1, 2, 2, 2, 2, 2, 2, 4, 4], 2, 1),
        ("demagogue", None, [1, 2, 3, 3], 2, 1),
        ("heretic", "Writhing Limbs", [1, 2, 2, 2, 6], 2, 0),
    ],
)
def test_the_sword_adds_three_melee_dice_and_each_one_injures_its_bearer(
    bearing, unit, weapon, dice, dealt, suffered
):
    table, bearer, enemy = bearing("demon sword", unit, enemy=NEAR)
    table.stand(bearer)
    table.attack(enemy, weapon, dice=dice)
    assert (enemy.injuries, bearer.injuries) == (dealt, suffered)


def test_the_sword_has_no_effect_on_a_shot(bearing):
    table, bearer, enemy = bearing("demon sword", "gunner")
    table.stand(bearer)
    table.attack(enemy, dice=[1, 1])
    assert bearer.injuries == 0


def test_faith_can_ignore_the_swords_injuries(bearing):
    table, bearer, enemy = bearing("demon sword", "gunner", enemy=NEAR, orders=("Faith", None))
    table.stand(bearer)
    table.attack(enemy, dice=[1, 1, 2, 2, 4, 1])
    assert bearer.injuries == 1


def test_the_sword_makes_an_acolyte_zealous_for_later_attacks(bearing):
    table, bearer, enemy = bearing("demon sword", "acolyte: open hand", enemy=NEAR)
    table.stand(bearer)
    table.attack(enemy, "Improvised", dice=[1, 2, 2, 2])
    table.choose((10, 15), dice=[2] * 8)
    assert bearer.injuries == 1


@pytest.mark.parametrize(("face", "chooser"), [(1, 1), (2, 1), (3, 0), (6, 0)])
def test_the_oubliette_goes_to_any_free_cell_chosen_by_the_owner_on_a_three(bearing, face, chooser):
    table, bearer, enemy = bearing("subspace oubliette", "acolyte", terrain={"#": [(3, 3)]})
    table.hold_fire(bearer)
    table.choose("teleports", dice=[face])
    assert table.player == chooser
    assert table.cells() == disc(0, 0, 2 * SIDE) - {(3, 3), enemy.cell}
    table.choose((10, 4))
    assert (bearer.cell, table.subject) == ((10, 4), enemy)


@pytest.mark.parametrize(("rules", "chooser"), [(None, 1), ({"leader_boosts_every_roll": True}, 0)])
def test_the_leader_boosts_the_oubliette_only_if_switched_on(bearing, rules, chooser):
    table, bearer, _ = bearing("subspace oubliette", "demagogue", rules=rules)
    table.hold_fire(bearer)
    table.choose("teleports", dice=[2])
    assert table.player == chooser


def test_a_teleport_draws_no_reactions_keeps_the_relic_and_works_every_turn():
    bearer = Model("acolyte: subspace oubliette", 10, 10)
    north = [Model("acolyte: open hand", 10, 11), Model("gunner", 20, 10)]
    table = Table([bearer], north, relic=("Energy Cannon", bearer))
    for order, cell in [("Fury", (0, 0)), ("Faith", (23, 23))]:
        table.hold_fire(bearer)
        table.choose("teleports", dice=[3])
        table.choose(cell)
        assert (bearer.cell, bearer.injuries, table.carrier) == (cell, 0, bearer)
        table.end_turn()
        table.choose(order)
        table.choose(order)


# The Cursed Tome


def summon(bearing, dice=(6, 1), **position):
    table, bearer, enemy = bearing("cursed tome", "acolyte", **position)
    table.stand(bearer)
    table.attack(enemy, dice=dice)
    return table, enemy


def test_each_crit_of_the_tome_injures_and_summons_a_heretic_beside_its_bearer(bearing):
    table, enemy = summon(bearing, [6, 6], terrain={"#": [(11, 20)]})
    room = disc(10, 20, 2) - {(10, 20), (11, 20), (12, 20), (11, 19), (11, 21)}
    assert (enemy.injuries, table.player, table.cells()) == (2, 0, room)
    table.choose((9, 20))
    assert table.cells() == room - {(9, 20)}
    table.choose((8, 20))
    first, second = table.model_at(9, 20).saved, table.model_at(8, 20).saved
    assert (first["type"], first["injuries"]) == ("Heretic", 0)
    assert first["items"] == ["Evil Eye", "Writhing Limbs"]
    assert len({0, first["unit"], second["unit"]}) == 3


def test_the_tome_summons_nothing_without_a_crit(bearing):
    table, enemy = summon(bearing, [5, 5])
    assert (enemy.injuries, table.subject) == (2, enemy)


def test_the_tome_is_an_extra_weapon_and_is_cruel_in_a_heretics_hands(bearing):
    table, bearer, enemy = bearing("cursed tome", "heretic")
    table.stand(bearer)
    table.attack(enemy, "Cursed Tome", dice=[6, 1])
    assert (enemy.injuries, table.step) == (2, "summon")


def test_a_summoned_heretic_activates_this_turn_and_costs_its_side_the_initiative(bearing):
    table, enemy = summon(bearing)
    table.choose((9, 20))
    table.rest(enemy)
    table.stand(table.model_at(9, 20))
    table.attack(enemy, dice=[1, 4])
    assert (enemy.injuries, table.turn, table.player) == (2, 3, 1)


def test_summons_can_be_switched_to_wait_a_turn(bearing):
    table, enemy = summon(bearing, rules={"summons_act_at_once": False})
    table.choose((9, 20))
    table.rest(enemy)
    assert (table.turn, table.player, table.model_at(9, 20).ready) == (3, 0, True)


@pytest.mark.parametrize(
    ("rules", "heretics", "arrives"),
    [
        (None, 2, True),
        ({"summons_obey_list_limits": True}, 1, True),
        ({"summons_obey_list_limits": True}, 2, False),
        (None, 8, True),
        (None, 9, False),
    ],
)
def test_summons_stop_at_ten_models_or_if_switched_at_the_list_limit(
    bearing, rules, heretics, arrives
):
    friends = [Model("heretic", x, 23) for x in range(heretics)]
    table, _ = summon(bearing, friends=friends, rules=rules)
    assert (table.step == "summon") == arrives


def test_a_summons_with_no_room_is_lost(bearing):
    table, enemy = summon(bearing, terrain={"3": [(10, 20)]})
    assert (table.subject, len(table.snapshot["models"])) == (enemy, 2)


def test_a_summoned_heretic_leaves_a_corpse_and_a_sacrifice():
    bearer, gunner = Model("acolyte: cursed tome", 10, 20), Model("gunner: energy cannon", 10, 5)
    table = Table([bearer], [gunner], missions=("Corpses", "Dark Ritual"))
    table.stand(bearer)
    table.attack(gunner, dice=[6, 1])
    table.choose((12, 20))
    table.stand(gunner)
    table.attack(table.model_at(12, 20), dice=[3, 3, 3, 3])
    table.end_turn()
    assert (table.corpses, table.sacrifices) == ([(12, 20)], [0, 0, 0, 1])


@pytest.mark.parametrize(
    ("own", "relic"), [("cursed tome", "energy cannon"), ("energy cannon", "cursed tome")]
)
def test_a_relic_works_alongside_different_heretech(own, relic):
    bearer, enemy = Model(f"acolyte: {own}", 10, 20), Model("acolyte", 10, 5)
    table = Table([bearer], [enemy], relic=(relic, bearer))
    table.stand(bearer)
    table.attack(enemy, dice=[4, 4, 4, 4])
    assert enemy.injuries == 4


# The Cyber-familiar


@pytest.mark.parametrize(
    ("unit", "face", "injuries"),
    [("demagogue", 3, 0), ("acolyte", 4, 1), ("heretic", 6, 1), ("gunner", 4, 1)],
)
def test_a_familiar_inherits_nothing_from_its_bearer(unit, face, injuries):
    bearer, enemy = Model(f"{unit}: cyber-familiar", 0, 23, injuries=1), Model("acolyte", 10, 9)
    familiar = Model("familiar", 10, 10, companion_of=bearer)
    table = Table([bearer, familiar], [enemy])
    table.stand(familiar)
    table.attack(enemy, dice=[face])
    assert (enemy.injuries, table.subject) == (injuries, enemy)


def test_a_familiar_takes_the_leaders_bonus_and_can_carry_the_relic():
    bearer, enemy = Model("demagogue: cyber-familiar", 10, 12), Model("acolyte", 10, 9)
    familiar = Model("familiar", 10, 10, companion_of=bearer)
    table = Table([bearer, familiar], [enemy], relic=("Energy Cannon", (9, 10)))
    table.stand(familiar)
    table.attack(enemy, dice=[3])
    table.choose("picks up")
    assert (enemy.injuries, table.carrier) == (1, familiar)


def pick_up_a_familiar(unit="acolyte", friends=()):
    finder, enemy = Model(unit, 10, 10), Model("acolyte", 10, 8)
    table = Table([finder, *friends], [enemy], relic=("Cyber-familiar", (10, 11)))
    table.hold_fire(finder)
    table.choose("picks up")
    return table, finder, enemy


def test_a_relic_familiar_joins_the_first_finder_already_activated_and_stays():
    table, finder, thief = pick_up_a_familiar()
    assert table.cells() == disc(10, 10, 2) - {finder.cell, thief.cell}
    table.choose((10, 12))
    familiar = table.model_at(10, 12)
    assert (familiar.saved["type"], familiar.ready) == ("Familiar", False)
    table.stand(thief)
    table.attack(finder, dice=[4])
    table.choose("steals")
    assert (table.turn, table.carrier, len(table.snapshot["models"])) == (3, thief, 3)
    assert familiar.saved["unit"] == finder.saved["unit"]


def test_a_dropped_relic_brings_no_second_familiar():
    table, finder, enemy = pick_up_a_familiar("familiar")
    table.choose((10, 12))
    table.stand(enemy)
    table.attack(finder, dice=[3])
    table.choose("leaves")
    table.choose("Fury")
    table.choose("Fury")
    table.finish()
    table.hold_fire(enemy)
    table.choose("picks up")
    assert (table.turn, table.carrier, len(table.snapshot["models"])) == (4, enemy, 2)


def test_a_relic_familiar_needs_room_under_the_model_cap():
    table, finder, enemy = pick_up_a_familiar(friends=[Model("acolyte", x, 23) for x in range(9)])
    assert (table.carrier, table.subject) == (finder, enemy)


def test_a_relic_familiar_does_not_stack_with_a_listed_one():
    table, finder, enemy = pick_up_a_familiar("acolyte: cyber-familiar")
    assert (table.carrier, table.subject) == (finder, enemy)
