"""The estimates, the luck and the mistakes, on games whose truth is known."""

from types import SimpleNamespace

import numpy as np
import pytest
from toy_game import DASH, WALK, Race

from coven_rl import agents, envs
from coven_rl.agents.shipped import Analysts
from coven_rl.agents.table import review
from coven_rl.agents.table.history import History
from coven_rl.agents.table.judges import PlayoutJudge, PolicyJudge, as_score, judge_for
from coven_rl.agents.table.opponents import Opponents

GAME = envs.load_game("coven")


@pytest.fixture(scope="module")
def judge():
    return judge_for(GAME, Opponents(GAME, {}))


def test_win_estimates_come_true_about_as_often_as_they_say(judge):
    batch, champion = envs.make_batch("coven", 256, seed=7, split="test"), agents.load("champion")
    view, results, claims = batch.reset(), np.full(batch.size, np.nan), []
    for step in range(1000):
        if not (going := np.flatnonzero(np.isnan(results))).size:
            break
        if step % 10 == 0:
            scores = judge.scores([batch.bank.state(row) for row in going])
            claims += zip(going, scores[:, 0], strict=True)
        view = batch.step(champion.choose_batch(view))
        ended = going[view.done[going]]
        results[ended] = as_score(view.rewards[ended, 0])
    claimed, actual = np.array([(claim, results[row]) for row, claim in claims]).T
    for low in (0, 0.2, 0.4, 0.6, 0.8):
        band = (low <= claimed) & (claimed < low + 0.2)
        assert actual[band].mean() == pytest.approx(claimed[band].mean(), abs=0.08)


def played(choose, dice=None):
    history = History.begin(GAME, 3, dice and [6, 1])
    while not history.state.done:
        action, faces = choose(envs.Position(history.state)), []
        while dice and (roll := history.roll_for(action, faces)):
            faces += dice(history.state.player, roll)
        history.play(action, faces if dice else None)
    return history


def test_the_side_with_loaded_dice_is_the_lucky_one(judge):
    def loaded(player, roll):
        if roll.purpose == "an Attack":
            return [2 if player else 5] * roll.dice
        return [(index + 1) % roll.sides + 1 for index in range(roll.dice)]

    history = played(agents.load("greedy", seed=0).choose, loaded)
    lucky, unlucky = review.luck_of(history, judge)
    assert [each.tallies[0].actual for each in (lucky, unlucky)] == history.state.counters()[
        "injuries"
    ]
    assert lucky.tallies[0].actual > 1.3 * lucky.tallies[0].expected
    assert unlucky.tallies[0].actual < 0.3 * unlucky.tallies[0].expected
    assert lucky.swing == pytest.approx(-unlucky.swing)
    assert lucky.swing > 0.2
    assert history.steps[lucky.best[0] - 1].dice


def test_a_planted_blunder_is_the_only_mistake_found(judge):
    champion, planted = agents.load("champion"), []

    def choose(position):
        if position.player == 0 and "Smite" in position.prompt():
            planted.extend(
                a
                for a in position.legal_actions()
                if "own Acolyte" in position.describe(a) or "own Gunner" in position.describe(a)
            )
            return planted[0]
        return champion.choose(position)

    history = played(choose)
    (mistake,) = review.costliest(history, judge, [[0], [1]])
    assert (mistake.step.action, mistake.step.player) == (planted[0], 0)
    assert mistake.better.startswith("Smite enemy")


def test_a_board_that_the_policy_cannot_read_is_judged_by_playouts():
    game = envs.load_game("coven", rules={"most_models": 12})
    opponents = Opponents(game, {})
    with pytest.raises(envs.InputError, match="champion: this policy was trained on another board"):
        opponents.check("champion", game)
    assert isinstance(judge_for(game, opponents), PlayoutJudge)


def test_among_three_or_more_each_seat_is_judged_from_its_own_view():
    class Reader:
        """Values a Race by the observer's distance, with an error that all of the seats share."""

        header = SimpleNamespace(shaping=0)

        def appraise(self, flat, masks):
            return masks, flat[:, 0] / 10 + 0.4

    state = Race().new_state(0)
    state.distances = [1, 6, 2]
    scores = PolicyJudge(Analysts("", ""), Reader()).scores([state])
    assert scores[0] == pytest.approx([0.4, 0.65, 0.45])


def test_a_position_is_judged_once_unless_undo_has_replaced_it():
    game, asked = Race(), []

    class Counting(PlayoutJudge):
        def scores(self, states):
            asked.append(len(states))
            return super().scores(states)

    history, judge = History.begin(game, 0), Counting(None)
    history.play(WALK)
    review.estimates_of(history, judge)
    history.cut(0)
    history.play(DASH), history.play(WALK)
    estimates = review.estimates_of(history.up_to(2), judge)
    assert (review.estimates_of(history, judge), asked) == (estimates, [2, 2])
    assert [each.scores for each in estimates] == judge.scores(history.states).round(3).tolist()


def test_dice_that_could_have_been_rerolled_still_count_as_luck():
    class Indifferent(PlayoutJudge):
        def scores(self, states):
            return np.zeros((len(states), 2))

    rules = {"reroll_cost": 0, "rounds": 2}  # so that every Attack waits for a decision
    game = envs.load_game("crucible", lists="red-choir", rules=rules)
    history, guide, greedy = History.begin(game, 0), game.guide(), agents.load("greedy", game)
    while not history.state.done:
        action, faces = guide.keeping(history.state), []
        action = action or greedy.choose(envs.Position(history.state))
        while roll := history.roll_for(action, faces):
            faces += [1] * roll.dice if roll.purpose == "an Attack" else [1, 2]
        history.play(action, faces)
    (tally,) = review.luck_of(history, Indifferent(None))[0].tallies
    assert (tally.actual, tally.expected > 3) == (0, True)
