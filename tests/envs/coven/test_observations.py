"""What a seat is told of fights and objectives, against sums worked by hand."""

import pytest
from positions import MODELS_A_SIDE, SIDE, Model, Table

COULD_HOLD, HOLDS = 1, 2
NORTH_WEST_ALTAR, SOUTH_EAST_ALTAR = (5, 5), (18, 18)  # cells that touch them


class Seen:
    def __init__(self, table, seat=0):
        self.layout, self.seat = table.env.game.layout, seat
        self.parts = table.env.observe(f"player_{seat}")["observation"]
        self.facts = dict(zip(self.layout.facts, self.parts["facts"].tolist(), strict=True))

    def model(self, model, *names):
        row = self.parts["models"][(model.index + self.seat * MODELS_A_SIDE) % (2 * MODELS_A_SIDE)]
        return [row[list(self.layout.models.features).index(name)] for name in names]

    def fight(self, model):
        names = "attack", "finish", "threat", "charge", "exposure"
        return self.model(model, *(f"fight.{name}" for name in names))

    def cell(self, x, y, name):
        return self.parts["cells"][y * SIDE + x][list(self.layout.cells.features).index(name)]

    def altar(self, rank):
        return [self.facts[f"altars.{rank}.{name}"] for name in ("due", "own_hold", "enemy_hold")]


def reserve(x=23, y=23):
    """A second unit, so that the first is not activated without asking."""
    return Model("acolyte", x, y)


@pytest.mark.parametrize("seat", [0, 1])
def test_models_a_move_apart_threaten_each_other_in_melee(seat):
    acolyte, heretic = Model("acolyte: brutal weapon", 4, 12), Model("heretic", 4, 4)
    seen = Seen(Table([acolyte, reserve()], [heretic]), seat)
    # 6 dice on 3+ make 4 Injuries. 3.5 dice on 4+, with Crits counting twice, make 2 1/3.
    assert seen.fight(acolyte) == [32, 16, 19, 19, 19]
    assert seen.fight(heretic) == [19, 12, 32, 32, 32]


def test_an_inch_further_only_shots_count():
    acolyte, heretic = Model("acolyte: brutal weapon", 4, 13), Model("heretic", 4, 4)
    seen = Seen(Table([acolyte, reserve()], [heretic]))
    assert seen.fight(acolyte) == [0, 0, 11, 0, 11]


@pytest.mark.parametrize(
    ("terrain", "threat"),
    [({}, 8), ({"+": [(4, 19)]}, 5), ({"+": [(4, 3)]}, 8), ({"#": [(4, 10)]}, 0)],
)
def test_a_shot_needs_sight_and_is_spoilt_by_its_targets_cover(terrain, threat):
    acolyte = Model("acolyte", 4, 20)
    seen = Seen(Table([acolyte, reserve()], [Model("gunner", 4, 2)], terrain=terrain))
    assert seen.model(acolyte, "fight.threat") == [threat]


@pytest.mark.parametrize(
    ("condition", "expected"), [({"ready": False}, [0, 8]), ({"injuries": 3}, [8, 0])]
)
def test_the_activated_are_no_threat_now_and_the_doomed_none_later(condition, expected):
    acolyte, gunner = Model("acolyte", 4, 20), Model("gunner", 4, 2, **condition)
    seen = Seen(Table([acolyte, reserve()], [gunner, reserve(23, 0)]))
    assert seen.model(acolyte, "fight.threat", "fight.exposure") == expected


def test_engagement_and_the_leaders_aura():
    led, alone = Model("acolyte", 4, 12), reserve()
    enemies = [Model("gunner", 4, 10), Model("gunner", 2, 12)]
    seen = Seen(Table([Model("demagogue", 6, 12), led, alone], enemies))
    assert seen.model(led, "fight.engaged", "fight.aura") == [2, 1]
    assert seen.model(alone, "fight.engaged", "fight.aura") == [0, 0]


def test_corpses_and_the_relic_are_in_reach_by_a_path():
    near, walled = Model("acolyte", 10, 18), Model("acolyte", 10, 4)
    table = Table(
        [near, walled],
        [reserve(23, 0)],
        terrain={"#": [(x, 6) for x in range(3, 18)]},
        missions=("Corpses", "Heretech Relic"),
        corpses=[(10, 10), (10, 11), (10, 9)],
        relic=("Demon Sword", (10, 12)),
    )
    assert Seen(table).model(near, "corpses_in_reach", "relic_in_reach") == [2, 1]
    assert Seen(table).model(walled, "corpses_in_reach", "relic_in_reach") == [0, 0]


def test_altars_are_ranked_by_their_counters_and_those_that_are_due():
    holder, hopeful = Model("acolyte", *NORTH_WEST_ALTAR), Model("acolyte", 18, 12)
    doomed = Model("acolyte", 22, 22, injuries=3)
    rival = Model("acolyte", *SOUTH_EAST_ALTAR, ready=False)
    table = Table([holder, hopeful], [doomed, rival], sacrifices=(1, 0, 0, 2))
    ours, theirs = Seen(table), Seen(table, 1)
    assert [ours.altar(0), ours.altar(1)] == [[3, COULD_HOLD, HOLDS], [1, HOLDS, 0]]
    assert [theirs.altar(0), theirs.altar(1)] == [[3, HOLDS, COULD_HOLD], [1, 0, HOLDS]]
    assert (ours.facts["mine.altars_held"], ours.facts["mine.altars_in_reach"]) == (1, 3)
    assert (ours.facts["theirs.altars_held"], ours.facts["theirs.altars_in_reach"]) == (3, 0)
    claim = "claim.at_altar", "claim.stake", "claim.in_reach", "claim.quarter.due"
    assert ours.model(holder, *claim) == [1, 1, 1, 1]
    assert ours.model(hopeful, *claim) == [0, 0, 3, 3]
    assert ours.model(doomed, *claim) == [0, 0, 0, 3]


def test_an_altar_that_two_friends_hold_is_at_stake_with_neither():
    first, second = Model("acolyte", *NORTH_WEST_ALTAR), Model("acolyte", 6, 6)
    seen = Seen(Table([first, second], [reserve()], sacrifices=(2, 0, 0, 0)))
    assert seen.model(first, "claim.at_altar", "claim.stake") == [1, 0]


def test_a_cell_shows_the_enemy_that_could_best_be_finished_and_the_altar_a_move_on():
    acolyte = Model("acolyte: archaic pistol + open hand", 5, 17)
    enemies = [Model("heretic", 5, 10, injuries=3), Model("heretic", 10, 17)]
    table = Table([acolyte, reserve()], enemies, sacrifices=(2, 0, 0, 0))
    table.activate(acolyte)
    seen = Seen(table)
    # Beside the fresh Heretic it cannot shoot, and 4 dice on 3+ take two thirds of its HP.
    assert (seen.cell(5, 17, "finish"), seen.cell(9, 17, "finish")) == (16, 11)
    assert (seen.cell(3, 12, "altar_in_reach"), seen.cell(5, 14, "altar_in_reach")) == (2, 0)
