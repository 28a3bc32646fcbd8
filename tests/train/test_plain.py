from pathlib import Path

import pytest
import torch
import typer

from coven_rl import agents, train
from coven_rl.train import plain


def test_credit_stops_at_the_end_of_a_game():
    blank = plain.Steps(*[None] * len(plain.Steps._fields))
    rollout = blank._replace(
        values=torch.tensor([[0.2], [0.4], [0.1]]),
        rewards=torch.tensor([[0.0], [-1.0], [0.0]]),
        done=torch.tensor([[False], [True], [False]]),
    )
    gains = plain.advantages(rollout, torch.tensor([0.3]))[:, 0].tolist()
    assert gains == pytest.approx([0.2 - 1.4 * plain.GAE_LAMBDA, -1.4, 0.2])


def test_it_learns_to_play_both_seats(monkeypatch):
    ticks = iter(range(1000))  # a second an update, whatever the machine
    monkeypatch.setattr(plain, "monotonic", lambda: next(ticks))
    agent = plain.selfplay(minutes=0.4, games=256)
    result = train.match(agent, "random", 128, map="foundry")
    assert min(seat.score for seat in result.by_seat.values()) > 0.8


def test_its_command_saves_a_policy_and_overwrites_nothing(tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    monkeypatch.setenv("USERPROFILE", str(tmp_path))
    plain.main(minutes=1e-9, out=tmp_path / "plain", seed=2**70)
    assert isinstance(agents.load(tmp_path / "plain"), agents.TrainedAgent)
    for taken in (tmp_path / "plain", Path("~/plain")):
        with pytest.raises(typer.BadParameter, match="already exists"):
            plain.main(minutes=1e-9, out=taken)
    with pytest.raises(typer.BadParameter, match="above 0"):
        plain.main(minutes=0, out=tmp_path / "other")


@pytest.mark.parametrize(
    ("out", "seed", "cause"), [("file/plain", 0, "not a writable folder"), ("a/b", -1, "seed")]
)
def test_its_command_refuses_before_it_trains(tmp_path, monkeypatch, out, seed, cause):
    monkeypatch.delattr(plain, "collect")
    (tmp_path / "file").touch()
    with pytest.raises(typer.BadParameter, match=cause):
        plain.main(out=tmp_path / out, seed=seed)
    assert [path.name for path in tmp_path.iterdir()] == ["file"]
