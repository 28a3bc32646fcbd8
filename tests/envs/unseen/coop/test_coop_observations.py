"""What a seat observes, what stays hidden, and the rewards and counters."""

import numpy as np
import pytest
from coop_positions import (
    BREACH,
    COUNTING,
    DARKNESS,
    DOUBT,
    FAILS,
    GATES,
    GUILT,
    HEALING,
    HIT,
    HOLDS,
    KING,
    MELEE,
    MISS,
    MIST,
    MONARCHS,
    PIT,
    PLAIN,
    PRAYER,
    REVEAL,
    STRONGHOLD,
    TAKE_ARMOR,
    TRAP,
    ZONES,
    Table,
    Wielder,
    game_of,
    monarch,
)
from unseen_positions import ARMOR, BRIGHT_BOW, DISCERNMENT, REINFORCEMENT, WARRIOR, named


class Seen:
    """A seat's observation by its names, without the features that are 0."""

    def __init__(self, table, wielder):
        self.game, self.layout = table.state.game, table.state.game.layout
        self.parts = self.layout.shaped(table.state.observe(wielder.seat), "structured")
        self.facts = named(self.layout.facts, self.parts["facts"])

    def model(self, row):
        return named(self.layout.models.features, self.parts["models"][row])

    def zone(self, name):
        return named(self.layout.cells.features, self.parts["cells"][ZONES.index(name)])

    def option(self, name):
        row = self.game.action_of[name] - self.layout.cells.count - self.layout.models.count
        return named(self.layout.options.features, self.parts["options"][row])


@pytest.fixture(scope="module")
def street():
    ours = Wielder("Street 2", main_hand=BRIGHT_BOW, armor=ARMOR, burdens=1, angels=[WARRIOR])
    ally = Wielder("Street 1", burdens=3, afflictions=["webbed"], levels=["red", "green"])
    stacks = {"Street 2": ["Fear 3"], GUILT: [*[PLAIN] * 4, "Guilt 2"]}
    monarchs = [monarch(KING, PIT, PRAYER)]
    return Table(ours, ally, stacks=stacks, monarchs=monarchs, lp=[12], round=7), ours, ally


def test_the_facts(street):
    table, ours, _ = street
    assert Seen(table, ours).facts == {
        **{"mission.Chapter 1": 1, "ask.turn": 1, "round": 7, "breaches": 6, "strongholds": 1},
        **{"yet_to_go": 1, "lp": 12, "actions": 2, "prayers": 1, "to_goal": 2, "darkness_here": 1},
        **{"me.burdens": 1, "me.burdens_to_spare": 2, "me.light_boost": 1, "me.guard_boost": 1},
        **{"me.free_hands": 1, "me.holds.Warrior Angel": 1},
    }


def test_the_rows_of_wielders_and_monarchs(street):
    table, ours, ally = street
    seen = Seen(table, ours)
    assert seen.model(ally.seat) == {
        **dict.fromkeys(("is_wielder", "to_me", "yet_to_go", "overwhelmed", "webbed"), 1),
        **{"burdens": 3, "free_hands": 2, "levels": 2},
    }
    assert seen.model(6 + MONARCHS.index(KING)) == {
        **{"is.purple": 1, "to_me": 2, "marked.prayer": 1, "a_hit_tells": 1},
        **{"hit_chance": 9, "harm_chance": 9},  # twentieths: Light 13 - 1, and SP 3 - 1
    }
    assert [row for row in range(13) if seen.model(row)] == [0, 1, 10]


def test_the_rows_of_the_zones_and_options_on_offer(street):
    table, ours, ally = street
    seen = Seen(table, ours)
    assert seen.zone("Street 1") == {
        **{"nearer_goal": 1, "to_goal": 1, "allies": 1, "allies_burdens": 3}
    }
    assert seen.zone(GUILT) == {
        **{"further_from_goal": 1, "to_goal": 3, "to_allies": 2},
        **{"darkness": 5, "active_sp": 2, "horde": 1, "breach": 1},
    }
    assert seen.option(DARKNESS) == {"chance": 10, "harm_chance": 9, "is_here": 1, "need": 1}
    assert seen.option(HEALING) == {"chance": 13, "is_here": 1, "need": 1}
    assert seen.zone(PIT) == seen.option(STRONGHOLD) == Seen(table, ally).zone(GUILT) == {}


def test_the_harm_of_a_spawn_strike_is_that_of_the_whole_deck():
    ours, cards = Wielder(), [{"sp": 1, "lp": 1, "copies": 1}, {"sp": 4, "lp": 1, "copies": 2}]
    table = Table(ours, rules={"darkness": {"cards": cards, "spiritual_attacks": 0}})
    assert Seen(table, ours).option(BREACH)["harm_chance"] == (7 + 13 + 13) / 3


def test_no_harm_is_foreseen_in_a_blind_zone():
    ours = Wielder(PIT)
    table = Table(ours, stacks={PIT: 1}, blind=[PIT])
    assert "harm_chance" not in Seen(table, ours).option(DARKNESS)


def test_a_change_of_difficulty_between_games_shows_in_the_burdens_to_spare():
    normal, spare = game_of(), []
    at = list(normal.layout.facts).index("me.burdens_to_spare")
    for game in (normal, normal.with_scenario(difficulty="Easy")):
        spare.append(game.new_state(0).observe(0)[at])
    assert spare == [3, 4]


def test_counts_stop_at_their_bounds():
    ours = Wielder(PIT)
    seen = Seen(Table(ours, stacks={PIT: 20}, lp=[999], round=300), ours)
    assert [seen.facts[name] for name in ("darkness_here", "lp", "round")] == [10, 100, 200]


def test_rivals_and_their_lp_show():
    wielders = [Wielder() for _ in range(4)]
    seen = Seen(Table(*wielders, scenario=COUNTING, lp=[3, 8]), wielders[2])
    assert (seen.facts["lp"], seen.facts["rival_lp"]) == (8, 3)
    assert ["is_rival" in seen.model(seat) for seat in range(4)] == [True, True, False, False]


def test_the_cards_left_in_the_deck_are_not_observed():
    tables = [Table(Wielder(DOUBT), deck=[card]) for card in ("Fear 3", PLAIN)]
    assert np.array_equal(*(table.state.observe(0) for table in tables))


@pytest.mark.parametrize(
    ("scenario", "zone", "choice", "dice", "drawn", "kinds"),
    [
        (TRAP, "Exit 1", "Hall 1", [], lambda table: next(iter(table.monarchs)), 6),
        (GATES, "Threshold 1", REVEAL, [5], lambda table: list(table.monarchs)[-1], 6),
        (MIST, "Exit 1", TAKE_ARMOR, [], lambda table: table.wielders[0].carried[0], 6),
        (TRAP, "Exit 1", DISCERNMENT, [3], lambda table: table.wielders[0].armory[0], 8),
        (TRAP, "Exit 1", REINFORCEMENT, [10], lambda table: table.wielders[0].angels[0], 3),
        ("Chapter 1", DOUBT, BREACH, [MISS, *HOLDS], lambda table: table.guards[0][1], 3),
    ],
)
def test_a_copy_turns_up_the_same_hidden_card_and_a_sample_any(
    scenario, zone, choice, dice, drawn, kinds
):
    deck = [PLAIN, "Fear 2", "Guilt 3"]
    table = Table(Wielder(zone), Wielder("Exit 5"), scenario=scenario, deck=deck)
    real = table.state

    def draw(state):
        assert np.array_equal(state.observe(0), real.observe(0))
        table.state = state
        table.play(choice, dice=dice)
        return drawn(table)

    assert len({draw(real.sample(seed)) for seed in range(60)}) == kinds
    assert len({draw(real.copy()) for _ in range(5)}) == 1


def test_the_potential_rises_with_progress_and_falls_with_burdens():
    table = Table(Wielder(DOUBT))
    assert table.state.potential() == [0, 0]
    table.play(BREACH, dice=[MISS, *FAILS])
    assert table.state.potential() == pytest.approx([-0.2 / 6] * 2)
    table.play(BREACH, dice=[HIT])
    assert table.state.potential() == pytest.approx([1 / 4 / 7 - 0.2 / 6] * 2)


def test_between_two_teams_the_potential_is_the_lead_in_lp():
    table = Table(*(Wielder() for _ in range(4)), scenario=COUNTING, lp=[30, 10])
    assert table.state.potential() == pytest.approx([0.2, 0.2, -0.2, -0.2])


def test_the_counters():
    ours = Wielder(DOUBT, actions=5)
    table = Table(ours, stacks={DOUBT: ["Doubt 2"]}, monarchs=[monarch(KING, DOUBT)])
    table.play(DARKNESS, DARKNESS, BREACH, KING, MELEE, dice=[MISS, *FAILS, HIT, HIT, HIT])
    own = ("darkness_slain", "monarch_hits", "breaches_closed", "burdens_taken")
    assert table.state.counters() == {
        **{"progress": [4, 4], "lp": [4, 4], "rounds": [1, 1], "levels": [1, 1]},
        **{name: [1, 0] for name in own},
    }
