import pytest

from coven_rl import agents, envs, train
from coven_rl.envs import InputError

USERS_MODULE = """
from coven_rl import agents

class First(agents.Agent):
    def __init__(self, offset=0):
        self.offset = offset

    def choose(self, position):
        return position.legal_actions()[self.offset]

class Unfinished(agents.Agent):
    pass

class Stranger:
    pass
"""


@pytest.fixture
def users_module(tmp_path, monkeypatch):
    (tmp_path / "users_bots.py").write_text(USERS_MODULE)
    monkeypatch.syspath_prepend(tmp_path)


def transcript(name, seed):
    env, agent, actions = envs.make("coven"), agents.load(name, seed=seed), []
    env.reset(seed=0)
    while not env.terminations["player_0"]:
        actions.append(agent.act(env))
        env.step(actions[-1])
    return actions


@pytest.mark.parametrize("name", ["random", "greedy", "tactician"])
def test_a_seed_fixes_an_agents_play(name):
    assert transcript(name, 1) == transcript(name, 1) != transcript(name, 2)


@pytest.mark.parametrize("name", ["greedy", "tactician"])
def test_scripts_play_other_rules_and_designations(name, request):
    second = request.config.rootpath / "tests" / "agents" / "wardens.toml"
    options = {"own": {"designations": second}, "rules": {"move": 8, "turns": 5}, "split": "train"}
    assert train.match(name, "random", 64, **options).score > 0.85


def test_greedy_beats_random():
    assert train.match("greedy", "random", 128, split="train").score >= 0.95


def test_a_stale_view_is_refused():
    batch = envs.make_batch("coven", 4, seed=0)
    view = batch.reset()
    batch.step(batch.random_actions())
    with pytest.raises(InputError, match="moved on"):
        agents.load("greedy").choose_batch(view)


@pytest.mark.usefixtures("users_module")
def test_a_users_class_needs_only_choose_and_takes_keywords():
    agent = agents.load("users_bots:First", seed=0, offset=-1)
    view = envs.make_batch("coven", 3, seed=0).reset()
    last_legal = [mask.nonzero()[0][-1] for mask in view.action_mask]
    assert agent.choose_batch(view).tolist() == last_legal


@pytest.mark.usefixtures("users_module")
@pytest.mark.parametrize(
    ("source", "message"),
    [
        ("tactican", "Did you mean 'tactician'"),
        ("users_bots:Frist", "Did you mean 'First'"),
        ("users_bots:Unfinished", "must define choose"),
        ("greedy,strength=0.5", "only a trained policy takes strength"),
        ("greedy,strength=1,strength_x=2", "'strength_x'"),
        ("users_bots:Stranger", "not a subclass of agents.Agent"),
        ("no_such_module:Bot", "No module named 'no_such_module'"),
        (r"C:\runs\first", r"no file or folder C:\\runs\\first"),
        ("C:/runs/first", "no file or folder C:/runs/first"),
        (7, "not an Agent"),
    ],
)
def test_an_agent_that_cannot_be_loaded_says_why(source, message):
    with pytest.raises(InputError, match=message):
        agents.load(source)


def test_names_ignore_case_and_unknown_keywords_are_named():
    assert type(agents.load(" Greedy")) is type(agents.load("greedy"))
    with pytest.raises(InputError, match="depth"):
        agents.load("greedy", depth=3)
