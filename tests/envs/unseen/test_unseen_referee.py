"""Steps that run again for each decision, supplied dice, and copies."""

import pickle
from collections import Counter

import pytest
from arena_positions import GUARDED, HIT, HOLDS, MISS, S2, WELL, Table, Wielder, cell_of
from unseen_positions import DISCERNMENT, NO, played

from coven_rl.envs.core.errors import DiceNeeded, IllegalAction, InputError
from coven_rl.envs.unseen.arena.game import UnseenArena
from coven_rl.envs.unseen.dice import COLOURED, FAITH, GUIDANCE, LIGHT, STRIKE
from coven_rl.envs.unseen.referee import Ask, Luck, Pause, Referee

ASK = Ask("test", "{who}: choose.")


def duel():
    ours, theirs = Wielder(WELL), Wielder(WELL)
    return Table([ours], [theirs]), ours, theirs


def story(state, steps=150):
    return [[event.text for event in state.events()] for _ in played(state, 0, steps)][1:]


def test_a_single_choice_makes_itself_and_several_pause_the_step():
    referee = Referee((), Luck(1, 2))
    assert referee.choose(3, ASK, ["only"], {}) == "only"
    with pytest.raises(Pause) as pause:
        referee.choose(3, ASK, iter(["this", "that"]), {})
    assert (pause.value.question.seat, pause.value.question.choices) == (3, ["this", "that"])


def test_a_tape_is_repeated_without_using_luck_or_logging_again():
    first = Referee((), Luck(1, 2))
    results = first.roll("a test", (LIGHT, FAITH)), first.chance(1000)
    again = Referee(first.tape, Luck(3, 4))
    assert (again.roll("a test", (LIGHT, FAITH)), again.chance(1000)) == results
    assert (again.luck, again.log, again.repeating) == (Luck(3, 4), [], False)


@pytest.mark.parametrize(
    ("die", "sides"), [(LIGHT, 20), (STRIKE, 6), (FAITH, 10), (GUIDANCE, 12), (COLOURED, 6)]
)
def test_each_face_comes_up_about_as_often_as_any_other(die, sides):
    counts = Counter(Referee((), Luck(1, 2)).roll("a test", (die,) * 1000 * sides))
    assert set(counts) == set(range(1, sides + 1))
    assert 880 < min(counts.values()) <= max(counts.values()) < 1120


def test_dice_that_run_out_change_nothing_and_say_what_is_wanted():
    table, _, theirs = duel()
    state, before = table.state, table.state.snapshot()
    state.supply_dice(HIT)
    with pytest.raises(DiceNeeded, match="D6 for W1's guard"):
        state.apply(table.action(theirs))
    assert state.snapshot() == before
    state.supply_dice(HOLDS)
    state.apply(table.action(theirs))
    assert [list(event.dice) for event in state.events() if event.dice] == [HIT, HOLDS]


def test_a_face_that_its_die_lacks_is_dropped_with_those_after_it():
    table, _, theirs = duel()
    table.state.supply_dice([15, 7, 6, 6, 10])
    with pytest.raises(InputError, match="a D6 cannot show 7"):
        table.state.apply(table.action(theirs))
    table.state.supply_dice([4, 6, *HOLDS])
    table.state.apply(table.action(theirs))
    assert [list(event.dice) for event in table.state.events() if event.dice] == [HIT, HOLDS]


@pytest.mark.parametrize("faces", [[0], [21], [1.5], ["6"], [None], 6, [1] * 100_000])
def test_what_is_no_list_of_faces_is_refused(faces):
    with pytest.raises(InputError):
        duel()[0].state.supply_dice(faces)


def test_supplying_dice_changes_no_card():
    cards = []
    for misses in (0, 1):
        table, ours, theirs = duel()
        table.play(*[theirs, NO] * misses, DISCERNMENT, dice=[*MISS * misses, 3])
        cards.append(ours.armory)
    assert cards[0] == cards[1] != []


def test_each_event_of_a_step_is_told_once():
    table, ours, theirs = duel()
    table.play(theirs, dice=MISS)
    assert [event.kind for event in table.state.events()] == ["attack", "roll", "miss"]
    table.play(ours, dice=GUARDED)
    assert [event.kind for event in table.state.events()] == ["attack", "roll", "roll", "guard"]


def test_an_illegal_action_changes_nothing():
    state = duel()[0].state
    before = state.snapshot()
    with pytest.raises(IllegalAction):
        state.apply(cell_of(S2, "n"))
    assert state.snapshot() == before


def test_a_seed_is_one_game_which_copies_and_pickles_play_too():
    game = UnseenArena()
    state = game.new_state(3)
    twins = [state.copy(), pickle.loads(pickle.dumps(state)), game.new_state(3)]
    told = story(state)
    assert [story(twin) == told for twin in (*twins, game.new_state(4))] == [*[True] * 3, False]
