"""Turn order, the Fight step and the end of the battle, played through Coven."""

from brawls import Brawl, idlers, owner
from positions import Model

MISS = [1]


def apart(players=4, **position):
    return Brawl(*(idlers(1, 5 * seat) for seat in range(players)), **position)


def test_a_player_activates_every_unit_and_then_only_those_yet_to_go_roll_off():
    table = apart(turns=[2])
    first, second = sorted(table.targets(), key=lambda model: model.index)
    table.rest(first)
    assert (table.step, table.subject, owner(second)) == ("move", second, 2)
    table.end_player_turn(dice=[5, 2, 5, 1, 3])
    assert (table.step, table.player) == ("next_player", 3)
    assert table.options() == {f"Player {seat} takes the next turn" for seat in (0, 1, 3)}
    table.name(1)
    assert (table.step, table.player, table.war["turns"]) == ("activate", 1, [2, 1])


def test_the_last_player_goes_without_a_roll_and_a_new_round_has_everyone_roll():
    table = apart(turns=[2, 0, 3])
    table.end_player_turn()
    assert (table.step, table.player) == ("activate", 1)
    table.end_player_turn(dice=[1, 2, 6, 3])
    assert (table.turn, table.step, table.player, len(table.options())) == (3, "next_player", 2, 4)


def test_the_battle_ends_after_the_fifth_round_or_as_a_house_rule_says():
    for round, rules, ends in ((4, None, False), (5, None, True), (2, {"rounds": 2}, True)):
        table = apart(3, turns=[0, 1, 2], round=round, rules=rules)
        table.end_player_turn(dice=[] if ends else [1, 2, 3])
        assert (table.step == "over") == ends


def test_with_the_switch_off_roll_offs_set_an_order_in_which_units_alternate():
    table = apart(3, turns=[0, 1, 2], rules={"whole_army_turns": False})
    table.end_turn(dice=[6, 1, 2])
    table.name(2, dice=[1, 4])
    table.name(0)
    activated = []
    while len(activated) < 5:
        activated.append(table.player)
        table.rest(table.subject if table.step == "move" else min(table.targets(), key=repr))
    assert [*activated, table.player] == [2, 0, 1, 2, 0, 1]
    assert not any(seat["scored"] for seat in table.war["seats"])


def melee(**position):
    """Two models of each player, all engaged. Player 1 has activated both without attacking."""
    armies = [[Model("acolyte", 4 + seat, y, ready=seat != 1) for y in (4, 5)] for seat in range(3)]
    return Brawl(*armies, turns=[1], **position), armies


def test_every_engaged_unit_fights_once_in_anyones_turn_against_anyone():
    table, (left, middle, right) = melee()
    for model in (middle[0], right[0], left[0], middle[1], right[1]):
        assert (table.step, table.subject) == ("target", model)
        assert table.war["fighting"]
        table.attack(min(table.targets(), key=repr), dice=MISS)
    assert table.targets() == {*middle, right[1]}
    table.attack(right[1], dice=[*MISS, 1, 2])
    assert (table.step, table.war["fighting"]) == ("next_player", False)


def test_a_melee_attack_in_its_activation_uses_up_a_units_fight_for_that_player_turn_only():
    charger, victim = Model("acolyte", 4, 4), Model("acolyte", 4, 5)
    table = Brawl([charger], [victim], [Model("acolyte", 30, 30)])
    table.stand(charger)
    table.attack(victim, dice=MISS)
    assert table.subject == victim
    table.skip(dice=[1, 6])
    table.name(2)
    table.skip()
    assert (table.step, table.subject) == ("target", charger)


def test_the_active_player_sets_the_order_of_the_fight_where_a_game_has_it_chosen():
    table, (left, middle, right) = melee(rules={"choose_fight_order": True})
    assert (table.step, table.player, len(table.options())) == ("fight_order", 1, 3)
    table.name(2)
    table.name(0)
    for army in (right, left, middle):
        assert (table.step, table.targets()) == ("fighter", set(army))
        table.choose(army[1])
        table.skip()
    assert (table.step, table.subject) == ("target", right[0])


def test_with_the_switch_off_there_is_no_fight_step():
    table, _ = melee(rules={"fight_step": False})
    assert table.step == "next_player"
