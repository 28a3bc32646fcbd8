"""What a seat observes: each feature is what its name says, and no card to come shows."""

import numpy as np
import pytest
from arena_positions import (
    AXE,
    BLACK,
    BLADE,
    BLUE,
    CHASERS,
    EQUIP,
    FAILS,
    FAR_EAST,
    FORGE,
    GRAB_ARMOR,
    GREEN,
    HIT,
    MODES,
    PRAYER,
    RED,
    S1,
    S2,
    STRUCTURE,
    TESTED,
    WELL,
    WEST,
    Table,
    Wielder,
    cell_of,
)
from unseen_positions import (
    ALTERNATE,
    ARMOR,
    BREATH,
    BRIGHT_BOW,
    BRIGHT_CROSSBOW,
    COLOURS,
    DISCERNMENT,
    GUARDIAN,
    LANTERN,
    REINFORCEMENT,
    SHIELD,
    SOARING,
    WARRIOR,
    YES,
    named,
    played,
)

from coven_rl.envs.unseen.arena.game import UnseenArena
from coven_rl.envs.unseen.arena.gifts import GIFTS


class Seen:
    """A seat's observation by its names, without the features that are 0."""

    def __init__(self, table, wielder):
        self.game = table.state.game
        self.parts = self.game.layout.shaped(table.state.observe(wielder.seat), "structured")
        self.facts = named(self.game.layout.facts, self.parts["facts"])

    def model(self, wielder):
        return named(self.game.layout.models.features, self.parts["models"][wielder.seat])

    def option(self, name):
        row = self.parts["options"][self.game.named_options.index(name)]
        return named(self.game.layout.options.features, row)

    def cell(self, zone, spot="middle"):
        return named(self.game.layout.cells.features, self.parts["cells"][cell_of(zone, spot)])

    def within(self, prefix):
        return {k.removeprefix(prefix): v for k, v in self.facts.items() if k.startswith(prefix)}


@pytest.fixture(scope="module")
def chase():
    kit = {"alternate_hand": SHIELD, "armor": ARMOR, "armory": [LANTERN, BREATH]}
    ours = Wielder(WEST, BRIGHT_BOW, "Guided Strike", "Burst", angels=[SOARING], actions=1, **kit)
    ally = Wielder(FAR_EAST, PRAYER, frozen=1, protectors=[0], angels=[GUARDIAN], prayers=0)
    carrier, other = Wielder(FAR_EAST, AXE, angels=[WARRIOR]), Wielder(WELL, PRAYER)
    position = {"mode": CHASERS, "prize": carrier, "seals": (1, 0), "round": 7, "leader": 1}
    return Table([ours, ally], [carrier, other], **position), ours, ally, carrier, other


def test_the_rows_of_wielders(chase):
    table, ours, ally, carrier, other = chase
    seen = Seen(table, ours)
    assert seen.model(ours) == {
        **dict.fromkeys(("is_me", "active", "has_lantern", "is_subject", "holds.Soaring Angel"), 1),
        **{"actions": 1, "prayers": 1, "armory": 2, "to_goal": 3, "to_my_goal": 3},
        **{"chambers_to_goal": 4, "jump_saves": 2},  # the chambers are 2, 2, 4, 4, 6 and 6 away
        **{"gift.Guided Strike": 1, "gift.Burst": 1, "levels": 2, "reach": 3, "armor": 1},
        **{"main_hand.bow": 1, "main_hand.light": 1, "main_hand.distance": 2},
        **{"alternate_hand.shield": 1, "alternate_hand.faith": 1},
    }
    assert seen.model(ally) == {
        **dict.fromkeys(("waiting", "frozen", "protected", "opposed", "at_goal"), 1),
        **{"holds.Guardian Angel": 1, "actions": 2, "to_me": 3, "chambers_to_goal": 4},
        **{"main_hand.prayer": 1, "main_hand.distance": 1, "reach": 1},
    }
    assert seen.model(carrier) == {
        **dict.fromkeys(("is_opponent", "carrying", "holds.Warrior Angel", "main_hand.axe"), 1),
        **{"to_goal": 1, "to_me": 3, "chambers_to_goal": 5},
    }
    assert seen.model(other) == {
        **{"is_opponent": 1, "in_well": 1, "to_goal": 3, "to_me": 1, "to_my_goal": 2},
        **{"main_hand.prayer": 1, "main_hand.distance": 1, "reach": 1, "chambers_to_goal": 5},
    }
    assert not seen.parts["models"][4:].any()


def test_the_facts_from_either_side(chase):
    table, ours, _, carrier, _ = chase
    mine, yours = Seen(table, ours), Seen(table, carrier)
    for seen, wielder, flag in ((mine, ours, "our_turn"), (yours, carrier, "we_lead_off")):
        plain = {
            k: v for k, v in seen.facts.items() if not k.startswith(("me.", "ours.", "theirs."))
        }
        assert plain == {"mode.Light Chasers": 1, "ask.turn": 1, flag: 1, "round": 7, "waiting": 1}
        assert seen.within("me.") == seen.model(wielder)
    assert mine.within("ours.") == {"progress": 8, "score": 1, "standing": 2}
    assert mine.within("theirs.") == {"progress": 5, "standing": 2, "to_goal": 1}
    assert (yours.within("ours."), yours.within("theirs.")) == (
        mine.within("theirs."),
        mine.within("ours."),
    )


def test_the_rows_of_spots(chase):
    table, ours, *_ = chase
    seen = Seen(table, ours)
    assert seen.cell(WELL, "n") == {
        **{"to_goal": 2, "goals_around": 2, "to_their_goal": 3, "to_subject": 1, "to_ally": 2},
        **{"to_own_goal": 2, "to_start": 3, "opponents": 1, "targets": 2, "threats": 1},
    }
    assert seen.cell(FAR_EAST, "s") == {
        **{"to_their_goal": 1, "to_subject": 3, "to_well": 2, "to_start": 5, "at_goal": 1},
        **{"allies": 1, "opponents": 1, "targets": 2, "threats": 1},
    }
    assert {"at_their_goal": 1, "to_opponent": 1}.items() <= seen.cell(S2).items()


def test_the_rows_of_colours_and_items():
    ours, ally, theirs = Wielder(WELL, levels=["red"]), Wielder(BLUE), Wielder(WELL)
    table = Table([ours, ally], [theirs, Wielder(S2)], pages=(["blue"], ["red"]))
    table.play(theirs, dice=[*HIT, *FAILS])
    seen = Seen(table, ours)
    assert seen.option("blue") == {"we_lack_level": 2, "we_hold_page": 1, "chamber_to_them": 4}
    assert seen.option("red") == {
        **{"we_lack_level": 1, "they_hold_page": 1, "chamber_to_us": 4, "chamber_to_them": 3}
    }
    assert seen.option(BRIGHT_CROSSBOW) == {"crossbow": 1, "light": 1, "distance": 2}
    assert seen.option(ARMOR) == {"armor": 1, "strike": 1}
    assert seen.option(LANTERN) == {"lantern": 1, "distance": 1}


def test_a_decision_shows_the_item_the_shortfall_or_the_wielder_that_it_is_about():
    ours, theirs = Wielder(WELL, BLADE, "Jawbone", armory=[SHIELD]), Wielder(WELL)
    table = Table([ours], [theirs])
    table.play(EQUIP, SHIELD)
    assert Seen(table, ours).within("item.") == {"shield": 1, "faith": 1}
    table.play(ALTERNATE, theirs, dice=[12, 1, 5, 4, 5])
    assert {"ask.re-roll": 1, "shortfall": 3}.items() <= Seen(table, ours).facts.items()
    table.play(YES, dice=[6, GREEN], placing=False)
    seen = Seen(table, ours)
    assert ["is_subject" in seen.model(each) for each in (ours, theirs)] == [False, True]


def test_elimination_shows_and_so_does_a_loose_prize():
    ours, out = Wielder(WELL), Wielder(None)
    seen = Seen(Table([ours], [Wielder(S2), out], elimination=True), ours)
    assert (seen.facts["elimination"], seen.facts["theirs.standing"]) == (1, 1)
    assert (seen.model(out), seen.model(ours)["to_goal"]) == ({}, 3)
    assert "prize_lies_loose" in Seen(Table([ours], [Wielder(S2)], mode=FORGE), ours).facts


@pytest.mark.parametrize("mode", [TESTED, FORGE])
def test_no_zone_is_the_goal_between_one_armor_and_the_next(mode):
    ours = Wielder(RED if mode == TESTED else BLUE, levels=["red"], angels=[WARRIOR])
    table = Table([ours], [Wielder(BLACK)], mode=mode, prize=ours, colour="red", on_top=[SOARING])
    table.play(STRUCTURE, dice=HIT)
    seen = Seen(table, ours)
    assert (table.asked, seen.facts["theirs.to_goal"]) == ((ours, "angel"), 8)


def test_each_gift_has_the_flag_of_its_name():
    for name in GIFTS:
        ours = Wielder(S1, BLADE, name)
        flags = Seen(Table([ours], [Wielder(S2)]), ours).within("me.gift.")
        assert flags == {name.partition(" (")[0]: 1}


@pytest.mark.parametrize("mode", MODES)
def test_observations_and_snapshots_are_alike_whatever_is_to_come(mode):
    for state in played(UnseenArena(mode=mode).new_state(0), 0, 150):
        sample = state.sample(1)
        assert sample.snapshot() == state.snapshot()
        assert all(np.array_equal(sample.observe(seat), state.observe(seat)) for seat in range(4))


@pytest.mark.parametrize(
    ("choice", "dice", "drawn", "kinds"),
    [
        (DISCERNMENT, [3], lambda world: world.wielders[0].armory, 8),
        (REINFORCEMENT, [10], lambda world: world.wielders[0].angels, 3),
        (GRAB_ARMOR, [], lambda world: world.prize.colour, 6),
    ],
)
def test_copies_draw_the_card_to_come_and_samples_draw_any(choice, dice, drawn, kinds):
    table = Table([Wielder(WELL)], [Wielder(S2)], mode=FORGE)
    real = table.state

    def draw(state):
        table.state = state
        table.play(choice, dice=dice)
        return drawn(table.world)

    assert len({draw(real.sample(seed)) for seed in range(60)}) == kinds
    assert len({draw(real.copy()) for _ in range(10)}) == 1


def test_samples_do_not_know_which_armor_is_walled_in_next():
    table = Table([Wielder(RED)], [Wielder(S2)], mode=TESTED, colour="red")
    real, colours = table.state, set()
    for seed in range(40):
        table.state = real.sample(seed)
        table.play(STRUCTURE, dice=HIT)
        colours.add(table.world.prize.colour)
    assert colours == set(COLOURS) - {"red"}


def test_a_sample_owes_nothing_to_the_real_games_luck():
    worlds = []
    for seed in (1, 2):
        sample = Table([Wielder(WELL)], [Wielder(S2)], mode=FORGE, seed=seed).state.sample(5)
        for _ in played(sample, 0, 100):
            pass
        worlds.append(sample.snapshot())
    assert worlds[0] == worlds[1]
