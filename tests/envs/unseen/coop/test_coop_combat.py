"""Attacks, strike backs, guards, breaches, strongholds and Monarchs."""

import pytest
from coop_positions import (
    APPROACHING,
    BREACH,
    COUNSELOR,
    DARK_ZONES,
    DARKNESS,
    DOUBT,
    DUKE,
    EVENTS,
    FAILS,
    GUILT,
    HATRED,
    HIT,
    HOLDS,
    KING,
    LORD,
    MELEE,
    MISS,
    MIST,
    PIT,
    PRAYER,
    PRINCE,
    QUEEN,
    RANGED,
    STRONGHOLD,
    SUFFERING,
    TWISTED,
    WEAPONS,
    Table,
    Wielder,
    monarch,
)
from unseen_positions import ARMOR, BRIGHT_BLADE, COLOURS, SHIELD

HERE = "Street 2"


def facing(name, zone=HERE, *marks, **position):
    ours = Wielder(HERE)
    return Table(ours, monarchs=[monarch(name, zone, *marks)], breaches={}, **position), ours


def test_light_12_slays_the_active_card_for_its_lp():
    ours = Wielder(HERE)
    table = Table(ours, stacks={HERE: ["Fear 3", "Guilt 2"]})
    table.play(DARKNESS, dice=[12])
    assert (table.stacks, table.world.lp, ours.actions) == ({HERE: ["Fear 3"]}, (4,), 1)


def test_light_11_misses_and_the_active_card_strikes_back():
    ours = Wielder(HERE)
    table = Table(ours, stacks={HERE: ["Fear 3", "Guilt 2"]})
    table.play(DARKNESS, dice=[11, *HOLDS])
    assert (table.guards, table.heights, ours.burdens) == ([(ours, "Guilt 2", 2)], {HERE: 2}, 0)


def test_a_card_cannot_strike_back_out_of_its_zone():
    table = Table(Wielder(HERE), stacks={HERE: 1, "Street 3": 1})
    table.play(DARKNESS, "Street 3", dice=[MISS])
    assert table.guards == []


@pytest.mark.parametrize(
    ("zone", "weapons"), [(HERE, WEAPONS), ("Street 3", [PRAYER, RANGED]), (PIT, [RANGED])]
)
def test_melee_reaches_0_zones_a_prayer_1_and_a_ranged_weapon_2(zone, weapons):
    table, _ = facing(PRINCE, zone)
    (target,) = next(iter(table.state.question.about["reach"].targets.values()))
    assert sorted(target.weapons) == weapons


def test_range_follows_the_open_doors():
    stacks = dict.fromkeys(("Street 4", "Threshold 1", "Hall 2", "Exit 2", DOUBT), 1)
    assert Table(Wielder(HERE), stacks=stacks).targets(DARKNESS) == {"Hall 2", DOUBT}


@pytest.mark.parametrize(("zone", "needed"), [(HERE, 9), ("Street 3", 12), (PIT, 12)])
def test_the_best_weapon_in_reach_is_used_on_darkness(zone, needed):
    ours = Wielder(HERE, main_hand=BRIGHT_BLADE, favours=MELEE)
    table = Table(ours, stacks={zone: 1}, rules={"favoured_light": 2})
    assert table.light_needed(DARKNESS) == needed


@pytest.mark.parametrize(
    ("kit", "strike", "faith", "holds"),
    [
        ({}, 4, 7, True),
        ({}, 4, 6, False),
        ({"main_hand": SHIELD}, 4, 6, True),
        ({"main_hand": SHIELD}, 4, 5, False),
        ({"armor": ARMOR}, 4, 6, True),
        ({"armor": ARMOR}, 4, 5, False),
        ({"armory": [SHIELD, ARMOR]}, 4, 6, False),
    ],
)
def test_a_guard_holds_when_faith_reaches_strike_plus_sp(kit, strike, faith, holds):
    ours = Wielder(HERE, **kit)
    Table(ours, stacks={HERE: ["Hatred 3"]}).play(DARKNESS, dice=[MISS, strike, faith])
    assert ours.burdens == (not holds)


@pytest.mark.parametrize(("faith", "burdens"), [(10, 0), (9, 1)])
def test_a_natural_faith_10_always_blocks_and_a_boosted_one_does_not(faith, burdens):
    ours = Wielder(HERE, main_hand=SHIELD, levels=COLOURS)
    table = Table(ours, monarchs=[monarch(PRINCE, HERE)], difficulty="Very Hard", status=2)
    table.play(PRINCE, MELEE, dice=[MISS, 6, faith])
    assert (table.guards, ours.burdens) == ([(ours, PRINCE, 6)], burdens)


@pytest.mark.parametrize(
    ("sin", "afflictions"),
    [
        ("Doubt", []),
        ("Guilt", ["webbed"]),
        ("Sickness", ["sick"]),
        ("Suffering", ["shackled"]),
        ("Hatred", []),
    ],
)
def test_each_failed_guard_is_a_burden_but_afflictions_do_not_stack(sin, afflictions):
    ours = Wielder(HERE)
    table = Table(ours, stacks={HERE: [f"{sin} 1"]})
    table.play(DARKNESS, dice=[MISS, *FAILS])
    table.end_round(dice=FAILS)
    assert (ours.burdens, ours.afflictions, ours.zone) == (2, afflictions, HERE)


@pytest.mark.parametrize(("colour", "zone"), list(zip(COLOURS, DARK_ZONES, strict=True)))
def test_fear_sends_its_victim_to_a_rolled_dark_zone(colour, zone):
    ours = Wielder(HERE)
    Table(ours, stacks={HERE: ["Fear 1"]}).play(DARKNESS, dice=[MISS, *FAILS, colour])
    assert (ours.zone, ours.burdens) == (zone, 1)


def test_darkness_shields_a_breach_and_both_shield_a_monarch():
    ours = Wielder(HERE, actions=3)
    position = {"stacks": {GUILT: 1}, "monarchs": [monarch(QUEEN, GUILT)]}
    table = Table(ours, breaches={"yellow": 1}, **position)
    for target in (DARKNESS, BREACH):
        assert table.offers & {DARKNESS, BREACH, QUEEN} == {target}
        assert table.light_needed(target) == 13
        table.play(target, dice=[13])
    assert table.offers & {DARKNESS, BREACH, QUEEN} == {QUEEN}


@pytest.mark.parametrize("side", [1, 2])
def test_one_hit_closes_a_breach_and_a_miss_brings_a_spawn_strike(side):
    ours = Wielder(HERE)
    table = Table(ours, breaches={"yellow": side}, deck=["Guilt 3"])
    table.play(BREACH, dice=[11, *FAILS])
    assert (table.guards, ours.afflictions) == ([(ours, "Guilt 3", 3)], ["webbed"])
    assert (table.stacks, table.world.darkness.cards) == ({}, ())
    table.play(BREACH, dice=[12])
    assert (table.world.breaches, ours.breaches_closed) == ({}, 1)


@pytest.mark.parametrize(
    ("zone", "beyond"), [("Street 1", "Threshold 1"), ("Threshold 1", "Street 1")]
)
def test_a_stronghold_falls_to_a_hit_of_each_type_from_either_side(zone, beyond):
    table = Table(Wielder(zone, levels=["blue"], actions=4))
    table.play(STRONGHOLD, PRAYER, dice=[12])
    table.play(STRONGHOLD)
    assert table.offers == {MELEE, RANGED}
    table.play(MELEE, dice=[12])
    assert beyond not in table.zones
    table.play(STRONGHOLD, dice=[12])
    assert (table.strongholds, beyond in table.zones) == ({}, True)


def test_a_missed_stronghold_spawn_strikes_and_none_is_attacked_from_afar():
    ours = Wielder("Street 1", levels=["blue"])
    table = Table(ours, deck=["Hatred 2"])
    table.play(STRONGHOLD, MELEE, dice=[11, *HOLDS])
    assert (table.guards, table.world.strongholds[0].marks) == ([(ours, "Hatred 2", 2)], ())
    assert STRONGHOLD not in Table(Wielder("Street 2", levels=["blue"])).offers


@pytest.mark.parametrize("name", [PRINCE, QUEEN, KING, LORD])
def test_light_13_marks_a_monarch_pushes_it_toward_the_pit_and_draws_an_event(name):
    table, _ = facing(name, rules=EVENTS)
    table.play(name, MELEE, dice=[13, "black"])
    assert (table.monarchs, table.world.monarchs[0].marks) == ({name: "Street 3"}, (MELEE,))
    assert (table.events_drawn, table.heights) == (["Gathering"], {HATRED: 2})


def test_a_monarch_falls_to_any_hit_once_all_three_types_have_marked_it():
    table = Table(Wielder(PIT, actions=5), monarchs=[monarch(PRINCE, PIT)])
    for weapon in (MELEE, MELEE, PRAYER, RANGED):
        table.play(PRINCE, weapon, dice=[HIT])
        assert table.monarchs == {PRINCE: PIT}
    table.play(PRINCE, PRAYER, dice=[HIT])
    assert (table.monarchs, table.world.defeated) == ({}, ("blue",))


def test_light_12_misses_a_monarch_which_strikes_back_at_any_distance():
    table, ours = facing(KING, PIT)
    table.play(KING, dice=[12, *FAILS])
    assert (table.guards, ours.burdens, ours.afflictions) == ([(ours, KING, 3)], 1, ["shackled"])
    assert table.monarchs == {KING: PIT}


@pytest.mark.parametrize("scenario", ["Chapter 1", TWISTED, APPROACHING, MIST])
@pytest.mark.parametrize(("levels", "sp"), [(2, 3), (3, 4)])
def test_monarchs_have_3_sp_and_4_once_any_wielder_has_three_levels(scenario, levels, sp):
    ours, ally = Wielder("Hall 2"), Wielder(levels=COLOURS[:levels])
    table = Table(ours, ally, scenario=scenario, monarchs=[monarch(PRINCE, "Hall 2")])
    table.play(PRINCE, MELEE, dice=[MISS, *HOLDS])
    assert table.guards == [(ours, PRINCE, sp)]


def test_the_counselor_leaps_at_his_attacker_and_flees_when_hit():
    table, _ = facing(COUNSELOR, PIT)
    table.play(COUNSELOR, dice=[MISS, *HOLDS])
    assert table.monarchs == {COUNSELOR: HERE}
    table.play(COUNSELOR, MELEE, dice=[HIT, "purple"])
    assert table.monarchs == {COUNSELOR: SUFFERING}


@pytest.mark.parametrize("dice", [[HIT], [MISS, *HOLDS]])
def test_the_duke_comes_toward_a_distant_attacker_and_melee_cannot_move_him(dice):
    far, _ = facing(DUKE, PIT)
    far.play(DUKE, dice=dice)
    near, _ = facing(DUKE)
    near.play(DUKE, MELEE, dice=dice)
    assert (far.monarchs, near.monarchs) == ({DUKE: "Street 3"}, {DUKE: HERE})


@pytest.mark.parametrize(("guard", "zone"), [(FAILS, "Street 3"), (HOLDS, HERE)])
def test_the_lord_of_hatred_moves_one_zone_after_he_hits(guard, zone):
    table, _ = facing(LORD)
    table.play(LORD, MELEE, dice=[MISS, *guard])
    assert table.monarchs == {LORD: zone}


def test_the_event_reopening_activates_a_rolled_breach():
    table, _ = facing(PRINCE, rules={"events": {"reopening": 1}})
    table.play(PRINCE, MELEE, dice=[HIT, "green"])
    assert table.world.breaches == {"green": 1}


def test_the_event_provision_draws_a_discernment_card():
    table, ours = facing(PRINCE, rules={"events": {"provision": 1}})
    table.play(PRINCE, MELEE, dice=[HIT])
    assert (table.events_drawn, len(ours.armory)) == (["Provision"], 1)


@pytest.mark.parametrize(("burdens", "drawn"), [(1, ["Relief"]), (0, [])])
def test_the_event_relief_lifts_a_burden_and_is_not_drawn_without_one(burdens, drawn):
    ours = Wielder(HERE, burdens=burdens)
    table = Table(ours, monarchs=[monarch(PRINCE, HERE)], rules={"events": {"relief": 1}})
    table.play(PRINCE, MELEE, dice=[HIT])
    assert (table.events_drawn, ours.burdens) == (drawn, 0)
