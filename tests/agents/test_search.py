"""Tree search, guided search, and what games supply to them."""

import copy
import functools
import pickle
import random
from types import SimpleNamespace

import numpy as np
import pytest
from positions import Model, Table
from sb3_contrib import MaskablePPO
from toy_game import Race

from coven_rl import agents, envs, train
from coven_rl.agents.search import MCTS, GuidedSearch, budget, rollouts
from coven_rl.agents.search.memo import Memo
from coven_rl.envs import InputError, Position


class Stub:
    """A policy that favours its first or its last legal action, and values everything at 0."""

    def __init__(self, favourite=-1, odds=1000.0, shaping=0.0):
        self.favourite, self.odds = favourite, odds
        self.header, self.calls = SimpleNamespace(shaping=shaping), []

    def check(self, game):
        pass

    def appraise(self, flat, masks):
        self.calls.append(len(flat))
        weights = masks.astype(np.float32)
        last = masks.shape[1] - 1 - masks[:, ::-1].argmax(axis=1)
        weights[np.arange(len(masks)), last if self.favourite else masks.argmax(axis=1)] = self.odds
        return weights / weights.sum(axis=1, keepdims=True), self.values(flat)

    def values(self, flat):
        return np.zeros(len(flat), np.float32)


@pytest.fixture
def asked(monkeypatch):
    """How many rows each step of a search asks about, repeats included."""
    sizes, appraise = [], Memo.appraise

    def counted(memo, flat, masks):
        sizes.append(len(flat))
        return appraise(memo, flat, masks)

    monkeypatch.setattr(Memo, "appraise", counted)
    return sizes


def guided(*budget, policy=None, **settings):
    return GuidedSearch(policy or Stub(0, odds=1.1, shaping=1.0), *budget, **settings)


def seeded(agent, seed=0):
    agent.reset(seed=seed)
    return agent


@functools.cache
def untrained():
    vec_env = agents.make_vec_env("coven", 2)
    return agents.from_sb3(MaskablePPO(agents.CandidatePolicy, vec_env, seed=0, device="cpu"))


def midgame(seed=0, steps=40):
    env, agent = envs.make("coven", map="wasteland"), agents.load("random", seed=seed)
    env.reset(seed=seed)
    for _ in range(steps):
        env.step(agent.act(env))
    return env


both = pytest.mark.parametrize("searcher", [MCTS, guided])


# Forced wins. On the last activation, the enemy wins unless its model at the Altar is slain.

EVERY_DIE_INJURES = {f"units.{unit}.defense": 1 for unit in ("Acolyte", "Gunner", "Heretic")}


def last_stand(defender, bystanders=(), **rules):
    attacker = Model("acolyte: brutal weapon", 6, 12)
    table = Table(
        [attacker],
        [Model(defender, 6, 6, ready=False), *bystanders],
        rules=EVERY_DIE_INJURES | {"only_owner_scores_mission": True, "cover_bonus": 0} | rules,
        turn=4,
        missions=("Corpses", "Dark Ritual"),
        vp=(1, 0),
        sacrifices=(2, 0, 0, 0),
    )
    table.activate(attacker)
    return table.env


def charge():
    return last_stand("heretic")


def charge_under_fire():
    return last_stand("gunner")


def charge_from_an_open_hand():
    """Only the Injuries from the reaction give the Acolyte the seventh die that it needs."""
    guard = Model("acolyte: archaic pistol + open hand", 6, 13, ready=False)
    return last_stand("heretic", [guard], **{"units.Heretic.hp": 7})


def worth(state):
    """To player 0, with the best play on both sides, where dice make no difference."""
    if state.done:
        return state.outcome()[0]
    best = max if state.player == 0 else min
    return best(worth(after(state, action)) for action in state.legal_actions())


def after(state, action):
    state = state.copy()
    state.apply(action)
    return state


@functools.cache
def winning_moves(position):
    state = position().position().sample(0)
    wins = {action for action in state.legal_actions() if worth(after(state, action)) == 1}
    assert 0 < len(wins) < len(state.legal_actions()) / 10
    assert not any(after(state, action).done for action in wins)
    return wins


SEARCHERS = {
    "mcts": lambda: MCTS(2000),
    "guided by a policy that passes": lambda: GuidedSearch(Stub(-1, odds=1e9)),
    "guided by a policy that shoots": lambda: GuidedSearch(Stub(0, odds=1e9)),
    "guided by an untrained network": lambda: GuidedSearch(untrained()),
    "grandmaster": lambda: agents.load("grandmaster"),
}


@pytest.mark.filterwarnings("ignore:this policy was trained under other rules")
@pytest.mark.parametrize("searcher", SEARCHERS)
@pytest.mark.parametrize("position", [charge, charge_under_fire, charge_from_an_open_hand])
def test_it_finds_a_forced_win_that_needs_a_move_and_then_an_attack(position, searcher):
    agent, state = seeded(SEARCHERS[searcher]()), position().position().sample(1)
    why = agent.explain(Position(state), top=1)
    assert why.action in winning_moves(position)
    assert why.alternatives[0].value > 0.7

    state.apply(why.action)
    assert state.player == (position is charge_under_fire)
    while not state.done:
        state.apply(state.legal_actions()[0] if state.player else agent.choose(Position(state)))
    assert state.outcome()[0] == 1


def test_without_foresight_a_policy_that_passes_misses_the_attack():
    agent = seeded(GuidedSearch(Stub(), foresight=1))
    assert agent.choose(charge().position()) not in winning_moves(charge)


def test_a_forced_win_outweighs_any_prior():
    agent = seeded(guided(1000, policy=Stub(0, odds=1e30), temperature=10))
    assert agent.choose(Paths(turn(0, DRAW, WIN)).position()) == 1


# Plain Python games, written out as trees.

WIN, DRAW, LOSS = (1, -1), (0, 0), (-1, 1)


def turn(player, *branches, value=0.0, potential=0.0):
    return SimpleNamespace(player=player, branches=branches, value=value, potential=potential)


def endless(player, value, potential=0.0):
    node = turn(player, value=value, potential=potential)
    node.branches = (node, node)
    return node


class Paths(envs.Game):
    """A node is a `turn`, a tuple of outcomes, or a list of nodes for a die to choose from."""

    name = "paths"
    layout = envs.Layout(facts={"value": 200}, options=envs.Rows(3, {"unused": 1}))

    def __init__(self, root, teams=(0, 1)):
        self.root, self._teams, self.players = root, teams, len(teams)

    @property
    def teams(self):
        return self._teams

    def new_state(self, seed):
        return PathsState(self, self.root, seed)

    def position(self):
        return Position(self.new_state(0))


class PathsState(envs.State):
    def __init__(self, game, node, seed):
        self.game, self.node, self.seed = game, node, seed

    @property
    def player(self):
        return self.node.player

    @property
    def done(self):
        return isinstance(self.node, tuple)

    def legal_actions(self):
        return [] if self.done else list(range(len(self.node.branches)))

    def play(self, action):
        self.node = self.node.branches[action]
        if isinstance(self.node, list):
            self.node, self.seed = random.Random(self.seed).choice(self.node), self.seed + 1

    def outcome(self):
        return self.node

    def observe(self, seat):
        return np.array([round(100 + 100 * self.node.value), 0, 0, 0], np.uint8)

    def potential(self):
        return [self.node.potential * (seat == self.player) for seat in range(self.game.players)]

    def reseed(self, seed):
        self.seed = seed

    def copy(self):
        return copy.copy(self)


class Reader(Stub):
    """Its values are those written in the tree."""

    def values(self, flat):
        return flat[:, 0] / 100 - 1


def values(agent, game):
    why = seeded(agent).explain(game.position(), top=None)
    return {each.action: each.value for each in why.alternatives}


@both
@pytest.mark.parametrize(
    ("root", "teams", "best"),
    [
        pytest.param(
            turn(0, DRAW, turn(0, turn(0, WIN, LOSS), LOSS), DRAW), (0, 1), 1, id="repeated turns"
        ),
        pytest.param(turn(0, turn(1, LOSS, WIN, WIN), DRAW), (0, 1), 1, id="a trap"),
        pytest.param(turn(1, LOSS, WIN), (0, 1), 0, id="the second seat"),
        pytest.param(turn(0, [WIN, WIN, LOSS], [WIN, LOSS, LOSS]), (0, 1), 0, id="better odds"),
        pytest.param(
            turn(0, [turn(0, LOSS, LOSS, WIN), turn(1, WIN, DRAW)], DRAW),
            (0, 1),
            0,
            id="dice choose who decides",
        ),
        pytest.param(
            turn(0, turn(2, (1, -1, 1), (-1, 1, -1)), (0, 0, 0)), (0, 1, 0), 0, id="a team-mate"
        ),
    ],
)
def test_it_plays_plain_python_games(searcher, root, teams, best):
    assert seeded(searcher(400)).choose(Paths(root, teams).position()) == best


def test_in_tree_search_a_third_player_looks_after_itself():
    kingmaker = turn(1, (1, 0, -1), (-1, -1, 1))
    assert values(MCTS(400), Paths(turn(0, kingmaker, (0, 0, 0)), (0, 1, 2)))[0] > 0.8


def test_values_reach_the_searcher_by_team_and_include_the_potential():
    root = turn(0, endless(1, 0.4), endless(2, 0.4, potential=0.1), endless(3, -0.2, potential=0.3))
    agent = guided(60, policy=Reader(odds=1, shaping=2.0))
    assert values(agent, Paths(root, (0, 1, 0, 1))) == pytest.approx({0: -0.4, 1: 0.6, 2: -0.4})


def test_among_three_teams_the_searchers_last_estimate_stands_while_rivals_decide():
    gloating = endless(1, 0.7)
    root = turn(0, gloating, turn(0, gloating, gloating, value=0.5, potential=0.1), value=0.3)
    agent = guided(60, policy=Reader(odds=1, shaping=2.0), decay=1)
    assert values(agent, Paths(root, (0, 1, 2))) == pytest.approx({0: 0.3, 1: 0.5})


@pytest.mark.parametrize(
    ("depth", "decay", "mean"), [(1, 1, 0.8), (2, 1, 0.4), (3, 1, 0), (3, 0, 0.8), (3, 0.5, 0.5)]
)
def test_a_rollout_averages_the_values_along_its_way(depth, decay, mean):
    line = turn(0, turn(0, endless(0, 0.0), value=0.4), value=0.8)
    agent = guided(8, policy=Reader(odds=1), depth=depth, decay=decay)
    assert values(agent, Paths(turn(0, line, line)))[0] == pytest.approx(mean)


@pytest.mark.parametrize(("lead", "choice"), [(0.1, 1), (0.3, 0)])
def test_it_leaves_the_policy_only_for_a_clear_lead(lead, choice):
    agent = guided(8, policy=Reader(odds=np.e**2), temperature=0.1)
    assert agent.choose(Paths(turn(0, endless(0, lead), endless(0, 0.0))).position()) == choice


def test_values_that_overshoot_keep_their_order_below_a_win():
    seen = rollouts.squeezed(np.array([-3, -1.5, -0.5, 0.5, 1.5, 3]))
    assert seen.tolist()[2:4] == [-0.5, 0.5]
    assert (np.diff([-1, *seen, 1]) > 0).all()


@both
def test_candidates_meet_the_same_dice(searcher):
    gamble = [(share / 10, -share / 10) for share in range(10)]
    first, second = values(searcher(50), Paths(turn(0, gamble, gamble))).values()
    assert first == second
    assert 0.2 < first < 0.7


def test_a_confident_policy_is_not_searched_while_the_end_is_far():
    policy, position = Stub(odds=1e6), midgame().position()
    assert GuidedSearch(policy).choose(position) == position.legal_actions()[-1]
    assert policy.calls == [1]


def test_a_policy_is_asked_once_about_each_observation_and_mask():
    policy, flat = Stub(odds=3), np.array([[1], [2], [1], [1]], np.uint8)
    policy.values = lambda flat: flat[:, 0].astype(np.float32)
    memo, masks = Memo(policy), np.array([[1, 1], [1, 1], [1, 0], [1, 1]], np.int8)
    for rows in (slice(None), slice(None, None, -1)):
        probabilities, values = memo.appraise(flat[rows], masks[rows])
        assert probabilities[rows, 0].tolist() == [0.25, 0.25, 1, 0.25]
        assert values[rows].tolist() == [1, 2, 1, 1]
    assert policy.calls == [3]


@both
def test_it_plays_whole_races_in_a_batch(searcher):
    batch, agent = envs.make_batch(Race(goal=4), size=3, seed=0), seeded(searcher(8))
    view, finished = batch.reset(), 0
    for _ in range(20):
        view = batch.step(agent.choose_batch(view))
        finished += view.done.sum()
    assert finished >= 3


def test_tree_search_beats_random_play():
    assert train.match(MCTS(64), "random", games=8, seed=0, map="wasteland").score >= 0.75


# Dice


@both
def test_the_real_dice_neither_sway_it_nor_change(searcher):
    env, explanations = midgame(steps=41), set()
    snapshot = env.snapshot()
    for seed, supplied in enumerate([None, None, [1] * 50, [6] * 50, []]):
        env.restore(snapshot, seed=seed)
        env.supply_dice(supplied)
        before = env._state.slot.tobytes()
        explanations.add(seeded(searcher(32)).explain(env.position(), top=None))
        assert env._state.slot.tobytes() == before
    assert len(explanations) == 1
    assert seeded(searcher(32), seed=1).explain(env.position(), top=None) not in explanations


@both
def test_nor_do_those_of_a_batch(searcher):
    batch = envs.make_batch("coven", size=6, seed=0, map="wasteland")
    batch.reset()
    for _ in range(40):
        batch.step(batch.random_actions())
    chosen = []
    for seed in range(3):
        before = [batch.bank.state(row).slot.tobytes() for row in range(6)]
        chosen.append(seeded(searcher(16)).choose_batch(batch.decisions(batch.rows)).tolist())
        for row in range(6):
            state = batch.bank.state(row)
            assert state.slot.tobytes() == before[row]
            state.reseed(seed)
            state.supply_dice([6] * 20 if seed else None)
            batch.bank.put(row, state)
    assert chosen[0] == chosen[1] == chosen[2]


def test_guided_search_chooses_in_a_batch_as_it_does_alone(monkeypatch, asked):
    monkeypatch.setattr(rollouts.in_parts, "__defaults__", (100,))
    batch, policy = envs.make_batch("coven", size=6, seed=0), Stub(0, odds=1.1, shaping=1.0)
    batch.reset()
    for row, steps in enumerate([5, 40, 60, -9, -4, -2]):
        states, rng = [batch.bank.state(row)], random.Random(row)
        while not states[-1].done:
            states.append(after(states[-1], rng.choice(states[-1].legal_actions())))
        batch.bank.put(row, states[steps])
    agent, view = guided(128, policy=policy), batch.decisions(np.array([4, 0, 5, 2, 3, 1]))
    together = seeded(agent).choose_batch(view).tolist()
    assert max(asked) == 100
    assert together == [seeded(agent).choose(view.position(index)) for index in range(6)]


@pytest.mark.parametrize("game", ["coven", Race(goal=20)])
def test_a_banks_samples_are_those_of_its_states(game):
    batch = envs.make_batch(game, size=3, seed=0)
    batch.reset()
    rows, seeds = np.array([2, 0, 2, 2]), np.array([7, 7, 8, 7])
    samples, endings = batch.bank.sample(rows, seeds), []
    for index, (row, seed) in enumerate(zip(rows, seeds, strict=True)):
        sample, expected = samples.state(index), batch.bank.state(row).sample(seed)
        for state in (sample, expected):
            state.play_out(0)
        assert sample.done
        assert sample.counters() == expected.counters()
        samples.put(index, sample)
        assert samples.outcomes(np.array([index])).tolist() == [expected.outcome()]
        endings.append(sample.counters())
    assert endings[0] == endings[3] != endings[2]


def test_a_playout_stops_when_supplied_dice_run_out():
    state = midgame().position().sample(0)
    state.supply_dice([])
    with pytest.raises(envs.DiceNeeded):
        state.play_out(0)


# Budgets

SCOUTING = 17  # games that guided search plays to find the end, and then to find follow-ups


@pytest.fixture
def played(monkeypatch):
    """The actions played at the roots of trees. The clock moves a millisecond for each."""
    actions, play = [], PathsState.play

    def counted(state, action):
        if state.node is state.game.root:
            actions.append(action)
        play(state, action)

    monkeypatch.setattr(PathsState, "play", counted)
    monkeypatch.setattr(budget, "perf_counter", lambda: len(actions) / 1000)
    return actions


@pytest.mark.parametrize(("searcher", "uncounted"), [(MCTS, 0), (guided, SCOUTING)])
@pytest.mark.parametrize(
    ("simulations", "seconds", "expected"),
    [(1, None, 1), (7, None, 7), (700, None, 700), (None, 0.3, 300), (90, 9, 90), (900, 0.2, 200)],
)
def test_the_first_limit_stops_it(played, searcher, uncounted, simulations, seconds, expected):
    searcher(simulations, seconds).choose(Paths(turn(0, DRAW, LOSS, DRAW)).position())
    assert 0.9 * expected - 1 <= len(played) <= expected + uncounted * (expected == simulations)


def test_time_runs_out_even_in_the_middle_of_a_rollout(monkeypatch, asked):
    policy = Stub(odds=1)
    monkeypatch.setattr(budget, "perf_counter", lambda: len(asked) / 100)
    GuidedSearch(policy, seconds=0.2, depth=500).choose(Paths(endless(0, 0.0)).position())
    assert 18 <= len(asked) <= 20


def test_each_game_of_a_batch_has_its_own_time(monkeypatch, asked):
    policy, batch = Stub(odds=1), envs.make_batch(Paths(endless(0, 0.0)), size=3)
    monkeypatch.setattr(budget, "perf_counter", lambda: len(asked) / 100)
    GuidedSearch(policy, seconds=0.2, depth=500).choose_batch(batch.reset())
    assert 54 <= len(asked) <= 60


@both
@pytest.mark.parametrize("limits", [(1, None), (None, 1e-9)])
def test_the_least_budget_still_gives_a_legal_action(searcher, limits):
    position = charge().position()
    assert searcher(*limits).explain(position).action in position.legal_actions()


@both
@pytest.mark.parametrize("name", ["simulations", "seconds"])
@pytest.mark.parametrize("value", [0, -1, "many", float("nan"), float("inf")])
def test_a_bad_budget_is_named(searcher, name, value):
    with pytest.raises(InputError, match=name):
        searcher(**{name: value})


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("candidates", 0),
        ("depth", 2.5),
        ("decay", 1.1),
        ("temperature", -1),
        ("confidence", "high"),
        ("foresight", 0),
        ("policy", "tactician"),
    ],
)
def test_a_bad_setting_is_named(name, value):
    with pytest.raises(InputError, match=name):
        guided(**{name: value})


def test_a_policy_for_another_game_is_refused():
    with pytest.raises(InputError, match="plays coven"):
        GuidedSearch(untrained()).choose(Position(Race().new_state(0)))


# Explanations


@both
def test_it_and_its_copies_explain_what_it_would_choose(searcher):
    agent, position = seeded(searcher(32)), midgame(steps=41).position()
    twins = copy.deepcopy(agent), pickle.loads(pickle.dumps(agent))
    for _ in range(3):
        action = agent.choose(position)
        assert [twin.explain(position).action for twin in twins] == [action, action]


@both
def test_an_explanation_has_chances_and_expected_outcomes(searcher):
    why = seeded(searcher(900)).explain(Paths(turn(0, LOSS, [WIN, DRAW], DRAW)).position())
    by_action = {each.action: each for each in why.alternatives}
    assert why.action == 1
    assert [by_action[action].value for action in range(3)] == pytest.approx([-1, 0.5, 0], abs=0.1)
    assert sum(each.probability for each in why.alternatives) == pytest.approx(1)
