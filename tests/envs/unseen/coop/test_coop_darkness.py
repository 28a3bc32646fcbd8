"""The Darkness Phase, the four difficulties, Dark Status, defeat and Call for Backup."""

import pytest
from coop_positions import (
    APPROACHING,
    CHALLENGES,
    COUNTING,
    DARKNESS,
    DIFFICULTIES,
    DOUBT,
    FAILS,
    FEAR,
    GATES,
    GUILT,
    HATRED,
    HEALING,
    HOLDS,
    KING,
    MISS,
    MIST,
    PIT,
    PLAIN,
    PRINCE,
    REJUVENATION,
    SPIRITUAL,
    TRAP,
    TWISTED,
    ZONES,
    Table,
    Wielder,
    game_of,
    monarch,
)
from unseen_positions import (
    ARMOR,
    BRIGHT_BOW,
    COLOURS,
    END,
    GUARDIAN,
    MAIN,
    NO,
    SHIELD,
    SOARING,
    YES,
)

SPAWNING = {"spawns": 1}
BACKUP = {"backups": 1}
ALL_ACTIVE = dict.fromkeys(COLOURS, 1)


def test_each_wielder_guards_once_against_a_monarch_or_else_a_card_or_else_a_breach():
    wielders = first, second, third, _ = [Wielder(zone) for zone in (DOUBT, GUILT, FEAR, PIT)]
    stacks = {DOUBT: 1, GUILT: [PLAIN, "Guilt 2"]}
    table = Table(*wielders, monarchs=[monarch(KING, DOUBT)], stacks=stacks, deck=["Hatred 3"])
    table.end_round(dice=HOLDS * 3)
    assert table.guards == [(first, KING, 3), (second, "Guilt 2", 2), (third, "Hatred 3", 3)]
    assert (table.monarchs, table.stacks) == ({KING: DOUBT}, stacks | {DOUBT: [PLAIN]})


def test_a_colour_is_rolled_for_each_wielder_and_its_breach_spawns_one_card_or_two_at_plus_1():
    wielders = [Wielder(PIT) for _ in range(4)]
    table = Table(*wielders, rules=SPAWNING, breaches={"blue": 1, "black": 2})
    table.end_round(dice=["blue", "red", "black", "black"])
    assert table.heights == {DOUBT: 1, HATRED: 4}


def test_a_spiritual_attack_strikes_the_leader_and_is_discarded():
    leader = Wielder(PIT)
    table = Table(leader, rules=SPAWNING, breaches={"blue": 1}, deck=[SPIRITUAL])
    table.end_round(dice=["blue", *FAILS, "red"])
    assert (table.guards, leader.burdens, table.stacks) == ([(leader, SPIRITUAL, 2)], 1, {})
    assert table.world.darkness.cards == ()


def test_the_discards_are_shuffled_back_when_the_deck_runs_out():
    table = Table(Wielder(DOUBT), deck=[])
    table.end_round(dice=HOLDS)
    assert len(table.world.darkness.discards) == len(table.guards) == 1


@pytest.mark.parametrize("scenario", ["Chapter 1", MIST])
class TestHordes:
    def after_moving(self, scenario, stacks, zones=("Street 2", "Street 6"), guards=0):
        table = Table(*map(Wielder, zones), scenario=scenario, stacks=stacks, breaches={})
        table.end_round(dice=HOLDS * guards)
        return table

    def test_five_cards_move_in_on_a_wielder_next_door_and_four_do_not(self, scenario):
        stacks = {"Street 3": 5, "Street 5": 4, "Hall 2": 5}
        table = self.after_moving(scenario, stacks)
        assert table.heights == {"Street 2": 5, "Street 5": 4, "Hall 2": 5}

    def test_one_goes_on_top_of_the_cards_that_are_there(self, scenario):
        stacks = {"Street 2": ["Fear 2"], "Street 3": [*[PLAIN] * 4, "Guilt 3"]}
        table = self.after_moving(scenario, stacks, guards=1)
        assert table.stacks == {"Street 2": ["Fear 2", *[PLAIN] * 4, "Guilt 3"]}

    def test_one_stays_with_a_wielder_and_no_other_joins_it(self, scenario):
        stacks = {"Street 2": 5, "Street 1": 5, HATRED: 5}
        table = self.after_moving(scenario, stacks, ("Street 2", "Street 3", HATRED), guards=2)
        assert table.heights == stacks

    def test_only_one_of_two_moves_in(self, scenario):
        table = self.after_moving(scenario, {"Street 1": 5, "Street 3": 6})
        assert table.heights == {"Street 2": 5, "Street 3": 6}

    def test_one_splits_evenly_between_wielders_and_leaves_the_remainder(self, scenario):
        table = self.after_moving(scenario, {PIT: 7}, ("Street 3", "Street 4"))
        assert table.heights == {"Street 3": 3, "Street 4": 3, PIT: 1}

    def test_one_leaves_a_dark_zone_for_the_nearest_zone(self, scenario):
        assert self.after_moving(scenario, {DOUBT: 5, FEAR: 4}).heights == {"Street 1": 5, FEAR: 4}


def test_a_horde_that_leaves_a_dark_zone_leaps_over_other_hordes():
    table = Table(Wielder(PIT), stacks={DOUBT: 6, "Street 1": 5})
    table.end_round()
    assert table.heights == {"Street 1": 5, "Street 2": 6}


@pytest.mark.parametrize(
    ("difficulty", "limit"), list(zip(DIFFICULTIES, (4, 3, 3, 3), strict=True))
)
def test_the_burdens_that_overwhelm_a_wielder_and_end_its_turn(difficulty, limit):
    ours, ally = Wielder(PIT, burdens=limit - 2, actions=3), Wielder()
    table = Table(ours, ally, difficulty=difficulty, stacks={PIT: 1})
    table.play(DARKNESS, dice=[MISS, *FAILS])
    assert table.asked == (ours, "turn")
    table.play(DARKNESS, dice=[MISS, *FAILS])
    assert (table.asked, ours.burdens) == ((ally, "turn"), limit)


@pytest.mark.parametrize(("difficulty", "burdens"), [("Easy", 4), ("Normal", 3), ("Hard", 3)])
def test_below_very_hard_nothing_strikes_the_overwhelmed(difficulty, burdens):
    down = Wielder(PIT, burdens=burdens)
    table = Table(Wielder(), down, difficulty=difficulty, stacks={PIT: 1})
    table.end_round()
    assert (table.guards, down.zone) == ([], PIT)


def test_on_very_hard_a_fourth_burden_takes_a_wielder_off_the_board_for_good():
    ours, down = Wielder(PIT, angels=[GUARDIAN]), Wielder(PIT, burdens=3)
    table = Table(ours, down, difficulty="Very Hard", stacks={PIT: ["Fear 1"]})
    table.end_round(dice=[*HOLDS, *FAILS])
    assert (down.zone, table.asked) == (None, (ours, "turn"))
    assert not table.offers & {HEALING, REJUVENATION}
    table.play(GUARDIAN)
    assert down.burdens == 4


@pytest.mark.parametrize("difficulty", ["Easy", "Normal"])
def test_darkness_strikes_then_moves_then_spawns(difficulty):
    position = {"stacks": {DOUBT: 4, HATRED: 5}, "rules": SPAWNING, "difficulty": difficulty}
    table = Table(Wielder("Street 1"), Wielder("Street 6"), **position)
    table.end_round(dice=["blue", "red"])
    assert (table.guards, table.heights) == ([], {DOUBT: 5, FEAR: 1, "Street 6": 5})


@pytest.mark.parametrize("difficulty", ["Hard", "Very Hard"])
def test_on_hard_and_very_hard_it_spawns_then_moves_then_strikes(difficulty):
    ours = Wielder("Street 1")
    table = Table(ours, stacks={DOUBT: 4}, rules=SPAWNING, difficulty=difficulty)
    table.end_round(dice=["blue", "red", *FAILS])
    assert (ours.burdens, table.heights) == (1, {"Street 1": 5, FEAR: 1})


@pytest.mark.parametrize(
    ("difficulty", "status", "lights", "added_sp"),
    [
        *((difficulty, 1, (12, 13), 0) for difficulty in DIFFICULTIES[:3]),
        ("Normal", 2, (13, 14), 1),
        ("Very Hard", 1, (13, 13), 1),
        ("Very Hard", 2, (14, 14), 2),
    ],
)
def test_dark_status_sets_the_light_needed_and_adds_sp(difficulty, status, lights, added_sp):
    ours = Wielder("Street 2")
    enemies = {"stacks": {"Street 2": ["Doubt 2"]}, "monarchs": [monarch(PRINCE, PIT)]}
    table = Table(ours, difficulty=difficulty, status=status, **enemies)
    assert (table.light_needed(DARKNESS), table.light_needed(PRINCE)) == lights
    table.play(DARKNESS, PRINCE, dice=[lights[0] - 1, *HOLDS, lights[1] - 1, *HOLDS])
    assert table.guards == [(ours, "Doubt 2", 2 + added_sp), (ours, PRINCE, 3 + added_sp)]


@pytest.mark.parametrize("scenario", [TWISTED, GATES, APPROACHING, COUNTING])
@pytest.mark.parametrize(
    ("defeated", "rules", "status"), [(2, CHALLENGES, 1), (3, CHALLENGES, 2), (3, None, 1)]
)
def test_the_optional_challenge_is_dark_status_2_after_three_monarchs(
    scenario, defeated, rules, status
):
    wielders = [Wielder("Street 1") for _ in range(4)]
    table = Table(*wielders, scenario=scenario, rules=rules, defeated=COLOURS[:defeated])
    table.play(END)
    assert table.world.status == status


@pytest.mark.parametrize("scenario", ["Chapter 1", TRAP])
def test_the_campaign_and_the_trap_have_no_such_challenge(scenario):
    ours = Wielder("Exit 1", levels=COLOURS)
    table = Table(ours, scenario=scenario, rules=CHALLENGES, defeated=COLOURS[1:4])
    table.play(END)
    assert table.world.status == 1


@pytest.mark.parametrize(
    ("share", "others", "is_lost"),
    [
        (1, [{"burdens": 3}] * 3, True),
        (1, [{"burdens": 3}, {"burdens": 3}, {"burdens": 2}], False),
        (1, [{"burdens": 3}, {"afflictions": ["shackled"]}, {"afflictions": ["shackled"]}], True),
        (0.5, [{"burdens": 3}, {}, {}], True),
        (0.5, [{}, {}, {}], False),
        (0, [{}, {}, {}], True),
    ],
)
def test_a_team_loses_once_its_share_is_overwhelmed_or_the_rest_shackled(share, others, is_lost):
    wielders = Wielder(PIT, burdens=2), *(Wielder(**each) for each in others)
    table = Table(*wielders, stacks={PIT: 1}, rules={"defeat_share": share})
    table.play(DARKNESS, dice=[MISS, *FAILS])
    assert table.outcome == ([-1] * 4 if is_lost else None)


def test_a_team_that_falls_in_the_last_darkness_phase_is_beaten_and_not_out_of_time():
    position = {"stacks": {PIT: 1}, "rules": {"round_limit": 1}}
    table = Table(Wielder(PIT, burdens=2), Wielder(burdens=3), **position)
    table.end_round(dice=FAILS)
    assert (table.outcome, table.state.truncated) == ([-1, -1], False)


def overwhelmed_team(**position):
    kit = {"main_hand": BRIGHT_BOW, "armor": ARMOR, "armory": [SHIELD], "levels": ["red"]}
    ours, ally = Wielder(PIT, burdens=2, **kit), Wielder(burdens=3, afflictions=["webbed"])
    table = Table(ours, ally, rules=BACKUP, stacks={PIT: 1, "Street 5": 1}, lp=[9], **position)
    table.play(DARKNESS, PIT, dice=[MISS, *FAILS])
    return table, ours, ally


def test_call_for_backup_brings_fresh_wielders_with_their_levels_and_armories_only():
    table, ours, ally = overwhelmed_team()
    table.play(YES)
    assert table.zones == set(ZONES) - {"Threshold 1", "Hall 1", "Exit 1"}
    table.play("Street 4")
    assert (table.angels, ours.zone, ally.zone) == ([(SOARING, "Street 4")], *["Street 4"] * 2)
    assert (ours.name, ally.name, table.world.lp) == ("W1", "W0", (0,))
    assert (ours.burdens, ally.burdens, ally.afflictions) == (0, 0, [])
    assert (ours.levels, ours.equipped, ours.armory) == (["red"], [], [SHIELD])
    assert table.world.discernment.discards == (BRIGHT_BOW, ARMOR)


def test_backup_shares_its_armories_and_faces_a_darkness_phase_before_a_new_leader_is_rolled():
    leaders = set()
    for seed in range(6):
        table, _, ally = overwhelmed_team(seed=seed)
        table.play(YES, "Street 5", SHIELD, ally, SHIELD, MAIN, dice=HOLDS * 2)
        assert (ally.main_hand, len(table.guards), table.world.round) == (SHIELD, 2, 2)
        leaders.add((table.world.leader, table.state.player))
    assert leaders == {(0, 0), (1, 1)}


def test_backup_may_be_declined_and_comes_only_as_often_as_the_rules_say():
    table, *_ = overwhelmed_team()
    table.play(NO)
    assert table.outcome == overwhelmed_team(backups_called=1)[0].outcome == [-1, -1]


def test_a_deck_of_nothing_but_spiritual_attacks_is_empty():
    every_card = [card for card in game_of().rulebook.darkness_deck if card != SPIRITUAL]
    table = Table(Wielder("Street 2"), stacks={"Exit 6": every_card}, deck=[SPIRITUAL])
    table.play("Threshold 2", dice=[4, 4, 4])
    assert (table.guards, list(table.stacks)) == ([], ["Exit 6"])
