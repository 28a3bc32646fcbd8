"""What Coven's own rules become in Multiplayer Battles."""

import pytest
from brawls import NORTH, Brawl, idlers, reserve
from positions import Model

ROLL_OFF, NEW_ROUND, LAST = [1, 2], [1, 2, 6], [1, 2, 0]


def holders(table):
    return [marker.holder for marker in table.env.scene().markers]


def test_five_objectives_stand_at_the_centre_and_six_from_it():
    markers = Brawl(idlers(0, 0), idlers(0, 9), idlers(0, 20)).env.scene().markers
    assert {(m.kind, m.reach, m.holder) for m in markers} == {("objective", 1.5, None)}
    assert [(m.x, m.y) for m in markers] == [(18, 18), (18, 12), (24, 18), (18, 24), (12, 18)]


@pytest.mark.parametrize(
    ("own", "rival", "holder"),
    [
        ([(16, 11)], [], 0),
        ([(16, 10)], [], None),
        ([(16, 11)], [(19, 12)], None),
        ([(16, 11)], [(19, 12), (19, 11)], 1),
    ],
)
def test_most_models_within_an_inch_hold_an_objective_doomed_or_not(own, rival, holder):
    mine = [Model("acolyte", *cell) for cell in own]
    theirs = [Model("acolyte", *cell, injuries=3) for cell in rival]
    assert holders(Brawl(mine, theirs, idlers(0, 0)))[1] == holder


def test_orders_follow_the_first_roll_off_from_its_winner_and_last_the_round():
    gunner, victim = Model("gunner", 4, 4), Model("acolyte", 4, 14)
    table = Brawl([gunner], [victim], idlers(30, 30), turns=[0, 1, 2], orders_left=True)
    table.end_turn(dice=[1, 6, 2])
    for player, order in ((1, "Faith"), (2, "Faith"), (0, "Fury")):
        assert (table.step, table.player) == ("order", player)
        table.choose(order)
    assert (table.step, table.player) == ("next_player", 1)
    table.name(2)
    table.end_player_turn(dice=[6, 1])
    table.name(0)
    table.stand(gunner)
    table.attack(victim, dice=[6, 6, 6, 4, 4, 1])
    assert (victim.injuries, table.vp[0]) == (1, 1)


def test_a_round_after_the_orders_are_spent_has_none():
    table = Brawl(
        *(idlers(0, 9 * seat) for seat in range(3)), turns=LAST, round=4, order={0: "Fury"}
    )
    table.end_turn(NEW_ROUND)
    assert (table.turn, table.step, table.snapshot["sides"][0]["order"]) == (5, "next_player", None)


def test_smite_scores_but_not_on_a_friend():
    own, enemy = Model("demagogue", 0, 0), Model("demagogue", 0, 9)
    table = Brawl([own], [enemy], idlers(0, 20), turns=LAST, orders_left=True)
    table.end_turn(dice=[6, 1, 2])
    for order in ("Smite", "Smite", "Fury"):
        table.choose(order)
    table.choose(enemy, dice=[6, 6, 6, 1])
    table.choose(enemy, dice=[6, 1, 1, 1])
    assert [seat["wounds"] for seat in table.war["seats"]] == [[[enemy.index, 3]], [], []]


def test_the_doomed_act_until_the_round_ends_and_then_return_whole_with_their_gear():
    doomed = Model("acolyte: brutal weapon + demon sword", *NORTH, injuries=5)
    table = Brawl(idlers(0, 0), [doomed], idlers(0, 20), turns=[2, 0])
    table.end_player_turn()
    assert (table.step, table.subject) == ("move", doomed)
    table.end_turn(NEW_ROUND)
    assert (table.in_reserve(doomed), table.vp[1], holders(table)[1]) == (True, 10, None)
    table.name(1)
    table.choose((35, 35), dice=ROLL_OFF)
    assert (doomed.cell, doomed.injuries) == ((35, 35), 0)
    assert (doomed.saved["items"], doomed.saved["heretech"]) == (["Brutal Weapon"], "Demon Sword")


@pytest.mark.parametrize("bearer_falls", [False, True])
def test_a_unit_returns_only_once_it_is_wiped_out(bearer_falls):
    bearer = Model("acolyte: cyber-familiar", 4, 4, injuries=3 * bearer_falls)
    familiar = Model("familiar", 5, 4, injuries=1, companion_of=bearer)
    table = Brawl([bearer, familiar, *idlers(0, 35)], idlers(0, 20), idlers(30, 0), turns=LAST)
    table.end_turn(NEW_ROUND)
    assert [table.in_reserve(bearer), table.in_reserve(familiar)] == [bearer_falls] * 2
    table.name(0)
    assert (familiar.saved["cell"], familiar in table.targets()) == (None, False)


def summoning(reserves):
    bearer, victim = Model("acolyte: cursed tome", 4, 4), Model("demagogue", 4, 14)
    army = [bearer, *(reserve("acolyte") for _ in range(reserves))]
    table = Brawl(army, [victim], [Model("acolyte: brutal weapon", 4, 7)], turns=LAST)
    table.stand(bearer)
    table.attack(victim, dice=[6, 1])
    return table


def test_reserves_count_towards_the_ten_models():
    assert [summoning(reserves).step for reserves in (8, 9)] == ["summon", "activate"]


def test_a_summoned_model_never_returns_but_its_wounds_still_score():
    table = summoning(1)
    table.choose((4, 5))
    heretic = table.model_at(4, 5)
    while table.player != 2:
        table.skip()
    table.attack(heretic, "Brutal Weapon", dice=[6] * 6 + NEW_ROUND)
    assert heretic.slain
    table.name(2)
    table.end_player_turn(ROLL_OFF)
    assert table.vp[2] == 2


def test_the_active_player_orders_the_rivals_reactions_and_each_has_one_shot():
    mover = Model("acolyte", 10, 4, injuries=2)
    gunners = [[Model("gunner", 4 * seat + place, 30) for place in (0, 1)] for seat in (1, 2)]
    table = Brawl([mover, *idlers(0, 0)], *gunners, idlers(34, 0))
    table.activate(mover)
    table.choose((10, 8))
    assert (table.step, table.player) == ("intervene", 0)
    assert table.options() == {"Player 1 reacts next", "Player 2 reacts next"}
    table.name(2)
    for player in (2, 1):
        assert (table.step, table.player, mover.cell) == ("marksman", player, (10, 4))
        table.choose(gunners[player - 1][0], dice=[6])
    assert (table.step, mover.cell, mover.injuries) == ("activate", (10, 8), 4)
    assert [seat["wounds"] for seat in table.war["seats"]] == [[], [], [[mover.index, 1]], []]


def test_an_open_hands_reaction_scores_and_does_not_use_up_its_fight():
    mover, hand = Model("demagogue", 4, 4), Model("acolyte: open hand", 4, 5)
    table = Brawl([mover], [hand], idlers(30, 0))
    table.choose((5, 5), dice=[6, 1, 1, 1])
    while table.player == 0:
        table.skip()
    assert (table.step, table.subject) == ("target", hand)
    assert table.war["seats"][1]["wounds"] == [[mover.index, 1]]


def test_a_move_by_an_order_draws_no_shot():
    table = Brawl(
        idlers(0, 0), [Model("gunner", 0, 20)], idlers(30, 0), turns=LAST, orders_left=True
    )
    table.end_turn(dice=[6, 1, 2])
    table.choose("Zeal")
    table.choose("Fury")
    table.choose("Fury", dice=[3, 3])
    table.choose((0, 5), dice=[1, 1])
    assert (table.step, table.player) == ("zeal_move", 0)


@pytest.mark.parametrize(
    ("vp", "placer"), [([0, 50, 5, 9], 3), ([9, 50, 9, 0], 2), ([9, 0, 0, 9], 3), ([9, 0, 0, 0], 0)]
)
def test_the_rival_with_most_vp_and_then_the_next_seat_places_a_failed_oubliette(vp, placer):
    bearer = Model("acolyte: subspace oubliette", 4, 4)
    table = Brawl(idlers(0, 20), [bearer], idlers(0, 30), idlers(30, 0), turns=[1], vp=vp)
    table.skip()
    table.choose("teleports", dice=[2])
    assert (table.step, table.player, table.subject) == ("teleport", placer, bearer)
