"""The network's arithmetic, against slower and plainer ways to the same numbers."""

import math

import numpy as np
import pytest
import torch
from random_play import randomly_played

from coven_rl import agents, envs
from coven_rl.agents.network import Choices
from coven_rl.agents.network.frozen import FrozenNetwork, can_freeze
from coven_rl.agents.network.geometry import grid_of
from coven_rl.agents.network.rows import Blocks
from coven_rl.agents.network.widening import take_over

LAYOUT = envs.load_game("coven").layout
MODELS = slice(LAYOUT.cells.count, LAYOUT.cells.count + LAYOUT.models.count)


@pytest.fixture(scope="module")
def network():
    """With loud weights, since a new network's are nearly uniform whatever it sees."""
    torch.manual_seed(0)
    network = agents.CandidateNetwork(LAYOUT.space("structured"), LAYOUT.actions, 32, 16)
    for weights in network.parameters():
        torch.nn.init.normal_(weights, std=0.15)
    return network.requires_grad_(False)


@pytest.fixture(scope="module")
def games():
    """At every stage, from the choice of edges on."""
    batch = envs.make_batch("coven", 96, seed=0, observation="flat")
    view = batch.reset()
    for row in range(96):
        batch.start(batch.rows[row : row + 1])
        view = batch.step(batch.random_actions())
    return torch.as_tensor(view.observation), torch.as_tensor(view.action_mask)


def outputs(network, flat, masks):
    choices, values = network(LAYOUT.shaped(flat, "structured"), masks)
    return choices.spread(choices.log_probs.exp(), LAYOUT.actions), values


def test_a_game_is_judged_alike_alone_and_among_others(network, games):
    flat, masks = games
    together, values = outputs(network, flat, masks)
    assert torch.equal(together > 0, masks.bool())
    for row in range(len(flat)):
        alone, value = outputs(network, flat[row : row + 1], masks[row : row + 1])
        assert torch.allclose(alone[0], together[row], atol=1e-5)
        assert value.item() == pytest.approx(values[row].item(), abs=1e-4)


@pytest.mark.parametrize("emptied", [slice(0), slice(2), slice(None)])
def test_the_compiled_pass_agrees_with_torch(network, games, emptied):
    flat, masks = (each.clone() for each in games)
    seen = LAYOUT.shaped(flat.numpy(), "structured")
    seen["models"][:, emptied] = 0
    masks[::2, MODELS] = 1
    probabilities, values = FrozenNetwork(network).appraise(seen, masks.numpy())
    expected, expected_values = outputs(network, flat, masks)
    assert np.allclose(probabilities, expected, atol=1e-5)
    assert np.allclose(values, expected_values, atol=1e-4)


def test_a_subclass_is_left_to_torch(network):
    class Altered(agents.CandidateNetwork):
        pass

    assert can_freeze(network)
    assert not can_freeze(Altered(LAYOUT.space("structured"), LAYOUT.actions))


def test_the_order_of_the_models_does_not_matter(network, games):
    flat, masks = (each.clone() for each in games)
    order = torch.randperm(LAYOUT.models.count, generator=torch.Generator().manual_seed(0))
    models = LAYOUT.shaped(flat, "structured")["models"]
    models[:], masks[:, MODELS] = models[:, order], masks[:, MODELS][:, order]
    expected, expected_values = outputs(network, *games)
    expected[:, MODELS] = expected[:, MODELS][:, order]
    shuffled, values = outputs(network, flat, masks)
    assert torch.allclose(shuffled, expected, atol=1e-5)
    assert torch.allclose(values, expected_values, atol=1e-4)


def test_a_models_features_place_it_on_the_cell_that_shows_it(games):
    seen, grid = LAYOUT.shaped(games[0], "structured"), grid_of(LAYOUT.space("structured"))
    occupant = list(LAYOUT.cells.features).index("occupant")
    for models, cells in zip(seen["models"], seen["cells"], strict=True):
        places = set(grid.places_of(models).tolist()) - {-1}
        assert places == set(cells[:, occupant].nonzero()[:, 0].tolist())


def test_nearness_has_sharp_edges_at_melee_and_at_a_charge():
    grid = grid_of(LAYOUT.space("structured"))
    nearness = grid.nearness(torch.tensor([[0, -1]]), torch.arange(576)[None])[0]
    for cell in range(576):
        distance = math.hypot(*divmod(cell, 24))
        assert nearness[0, 0, cell].item() == pytest.approx(float(distance <= 2), abs=1e-4)
        if not 8 < distance < 8.3:
            assert nearness[0, 1, cell].item() == pytest.approx(float(distance <= 8), abs=1e-4)
    assert not nearness[1].any()


def test_a_board_that_is_not_square_is_read_from_the_bounds():
    game = envs.load_game("coven", rules={"board_width": 20, "board_height": 28})
    grid = grid_of(game.layout.space("structured"))
    assert (grid.x[45].item(), grid.y[45].item()) == (5, 2)


def test_blocks_keep_games_apart():
    games, rows = torch.tensor([0, 0, 0, 2, 3, 3]), torch.arange(1, 7)
    pairs, whole = Blocks.of_size(games, 4, 2), Blocks.one_each(games, 4)
    assert pairs.games.tolist() == [0, 0, 2, 3]
    assert pairs.pack(rows).tolist() == [[1, 2], [3, 0], [4, 0], [5, 6]]
    assert whole.pack(rows).tolist() == [[1, 2, 3], [0, 0, 0], [4, 0, 0], [5, 6, 0]]
    assert all(torch.equal(each.unpack(each.pack(rows)), rows) for each in (pairs, whole))


def test_sampling_follows_the_probabilities():
    games = torch.arange(4000).repeat_interleave(2)
    log_probs = torch.tensor([0.2, 0.8]).log().repeat(4000)
    torch.manual_seed(0)
    sampled = Choices(games, torch.tensor([3, 7]).repeat(4000), log_probs, 4000).sample()
    assert (sampled == 7).float().mean() == pytest.approx(0.8, abs=0.02)


def test_a_bare_network_becomes_an_agent_that_saves(network, games, tmp_path):
    agents.from_network(network, shaping=0.5).save(tmp_path / "bare")
    loaded = agents.load(tmp_path / "bare")
    probabilities, _ = loaded.appraise(*(each.numpy() for each in games))
    assert np.allclose(probabilities, outputs(network, *games)[0], atol=1e-6)
    assert loaded.header.shaping == 0.5


@pytest.mark.parametrize("extra", [0, 5])
def test_a_widened_network_computes_what_it_did_and_can_use_its_new_units(extra):
    view, narrow = randomly_played(64, 170), agents.load("veteran").policy.network
    wide = agents.CandidateNetwork(view.batch.observation_space, 616, narrow.width, 48 + extra)
    take_over(wide, narrow)
    seen = {name: torch.as_tensor(part) for name, part in view.observation.items()}
    (ours, values), (theirs, old_values) = (
        network(seen, torch.as_tensor(view.action_mask)) for network in (wide, narrow)
    )
    assert torch.allclose(ours.log_probs, theirs.log_probs, atol=1e-4)
    assert torch.allclose(values, old_values, atol=1e-5)
    values.sum().backward()
    assert wide.gather.weight.grad[:, -1].any()
