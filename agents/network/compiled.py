"""The network's forward pass again, compiled, for search. A test holds the two together.

A search makes dozens of calls of a few rows each, and torch spends most of such a call on starting
its hundreds of operations. This takes one game at a time, so it needs no blocks, and a game's
answer does not depend on which others it is asked with.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from coven_rl.envs.batch import Floats
from coven_rl.envs.core.bank import Ints
from coven_rl.envs.core.game import Mask
from coven_rl.envs.core.jit import allocating, entry, unmasked, unsigned, widen
from coven_rl.envs.core.layout import Bytes

ZERO, ONE = np.float32(0), np.float32(1)  # a plain number would widen a loop to 64 bits
CELLS_AT_ONCE = 64  # BLAS would share a larger product among threads


class Layer(NamedTuple):
    weights: Floats  # a row for each input
    bias: Floats


class Norm(NamedTuple):
    gain: Floats
    bias: Floats
    epsilon: float


class Board(NamedTuple):
    """The tables of a `Grid`."""

    columns: int
    features: Floats
    x: Floats
    y: Floats
    slopes: Floats
    peaks: Floats


class Scoring(NamedTuple):
    mix: Layer
    shift: Layer
    query: Layer


class Encoding(NamedTuple):
    own: Layer
    situation: Layer
    speak: Layer
    reflect: tuple[Layer, Layer]
    gates: Layer
    key_width: int


class Casting(NamedTuple):
    own: Layer
    situation: Layer
    cast: Layer


class Parts(NamedTuple):
    """An array for each part of an observation."""

    facts: NDArray[Any]
    cells: NDArray[Any]
    models: NDArray[Any]
    options: NDArray[Any]


class Weights(NamedTuple):
    board: Board
    scales: Parts
    facts: Layer
    encoder: Encoding
    gather: Layer
    ponder: Layer
    norm: Norm
    value_head: tuple[Layer, Layer]
    fields: Casting
    cells: Scoring
    models: Scoring
    options: Scoring


class Reading(NamedTuple):
    """Of one game. `rows`, `places` and `tokens` are those of the models that are present."""

    context: Floats
    rows: Ints
    places: Ints
    tokens: Floats


def forward_rows(net: Weights, seen: Parts, masks: Mask, chances: Floats, values: Floats) -> None:
    """Fill in each game's value, and the chances of its legal actions."""
    first_model = seen.cells.shape[1]
    first_option = first_model + seen.models.shape[1]
    for game in range(len(masks)):
        reading = read(net, seen.facts[game : game + 1], seen.models[game])
        hidden = rectified(through(net.value_head[0], reading.context))
        values[game] = through(net.value_head[1], hidden)[0, 0]
        legal, scores = masks[game], chances[game]
        cells, models = allowed(legal[:first_model]), allowed(legal[first_model:first_option])
        options = allowed(legal[first_option:])
        if len(cells):
            score_cells(net, reading, seen.cells[game], cells, scores)
        if len(models):
            asked = asking(net.models, reading.context)
            score(net.models, asked, tokens_of(reading, models), models, scores[first_model:])
        if len(options):
            rows = option_rows(seen.options[game], options, net.scales.options)
            asked = asking(net.options, reading.context)
            score(net.options, asked, rows, options, scores[first_option:])
        soften(scores, allowed(legal))


forward = entry(forward_rows)


@allocating
def read(net: Weights, facts: Bytes, models: Bytes) -> Reading:
    known = rectified(through(net.facts, scaled(facts, np.arange(1), net.scales.facts)))
    rows, places = placed(models, net.board.columns)
    features = joined(scaled(models, rows, net.scales.models), picked(net.board.features, places))
    tokens = encoded(net.encoder, features, known, nearness(net.board, places, places))
    pooled = squashed(through(net.encoder.gates, tokens)).T @ tokens
    gathered = through(net.gather, joined(known, pooled.reshape(1, pooled.size)))
    pondered = rectified(through(net.ponder, rectified(gathered.copy())))
    return Reading(normalised(added(pondered, gathered), net.norm), rows, places, tokens)


@allocating
def placed(models: Bytes, columns: int) -> tuple[Ints, Ints]:
    """The rows that are not empty, and their places."""
    rows, places, count = np.empty(len(models), np.int64), np.empty(len(models), np.int64), 0
    for row, model in enumerate(models):
        x, y = widen(model[0]) - 1, widen(model[1]) - 1
        rows[count], places[count] = row, max(y * columns + x, -1)
        count += model.any()
    return rows[:count], places[:count]


@allocating
def encoded(encoder: Encoding, features: Floats, known: Floats, near: Floats) -> Floats:
    tokens = rectified(added(through(encoder.own, features), through(encoder.situation, known)))
    if len(tokens) == 0:
        return tokens
    heads, spoken = len(near) // len(tokens), through(encoder.speak, tokens)
    first_key, first_message = heads * encoder.key_width, (heads + 1) * encoder.key_width
    queries = spoken[:, :first_key].copy().reshape(len(near), encoder.key_width)
    weights = queries @ spoken[:, first_key:first_message].copy().T
    scale = np.float32(encoder.key_width**-0.5)
    for query in range(len(weights)):
        for other in range(len(tokens)):
            reach = near[query, other]
            weights[query, other] = reach * sigmoid(scale * weights[query, other]) if reach else 0
    heard = (weights @ spoken[:, first_message:].copy()).reshape(len(tokens), -1)
    hidden = rectified(through(encoder.reflect[0], joined(tokens, heard)))
    return added(through(encoder.reflect[1], hidden), tokens)


@allocating
def nearness(board: Board, these: Ints, those: Ints) -> Floats:
    """A row for each reach of each of `these` places, and a column for each of `those`."""
    reaches = len(board.slopes)
    near = np.empty((len(these) * reaches, len(those)), np.float32)
    distances = np.empty(len(those), np.float32)
    for number, this in enumerate(these):
        for column, that in enumerate(those):
            across, down = board.x[this] - board.x[that], board.y[this] - board.y[that]
            distances[column] = math.sqrt(across * across + down * down)
        for reach in range(reaches):
            row = unsigned(number * reaches + reach)
            slope, peak = board.slopes[reach], board.peaks[reach]
            for column in range(len(those)):
                near[row, column] = min(max(distances[column] * slope + peak, ZERO), ONE)
    return near


@allocating
def score_cells(net: Weights, reading: Reading, seen: Bytes, legal: Ints, scores: Floats) -> None:
    own = through(net.fields.own, reading.tokens)
    hidden = rectified(added(own, through(net.fields.situation, reading.context)))
    strengths, reaches = through(net.fields.cast, hidden), len(net.board.slopes)
    by_reach = strengths.reshape(len(hidden) * reaches, strengths.shape[1] // reaches)
    asked = asking(net.cells, reading.context)
    for first in range(0, len(legal), CELLS_AT_ONCE):
        cells = legal[first : first + CELLS_AT_ONCE]
        plain = joined(scaled(seen, cells, net.scales.cells), picked(net.board.features, cells))
        fields = nearness(net.board, reading.places, cells).T @ by_reach
        score(net.cells, asked, joined(plain, fields), cells, scores)


@allocating
def tokens_of(reading: Reading, models: Ints) -> Floats:
    """A legal model whose row is empty has no token, and takes one of zeros."""
    tokens = np.zeros((len(models), reading.tokens.shape[1]), np.float32)
    for number, model in enumerate(models):
        for present, row in enumerate(reading.rows):
            for column in range(tokens.shape[1] if row == model else 0):
                tokens[number, column] = reading.tokens[present, column]
    return tokens


@allocating
def option_rows(seen: Bytes, options: Ints, scales: Floats) -> Floats:
    own = np.zeros((len(options), len(seen)), np.float32)
    for number, option in enumerate(options):
        own[number, option] = 1
    return joined(scaled(seen, options, scales), own)


@allocating
def asking(scorer: Scoring, context: Floats) -> tuple[Floats, Floats]:
    return through(scorer.shift, context), through(scorer.query, context)[0]


@allocating
def score(
    scorer: Scoring, asked: tuple[Floats, Floats], rows: Floats, actions: Ints, scores: Floats
) -> None:
    shift, query = asked
    mixed = rectified(added(through(scorer.mix, rows), shift))
    plain, deep = rows @ query[: rows.shape[1]], mixed @ query[rows.shape[1] :]
    for number, action in enumerate(actions):
        scores[action] = plain[number] + deep[number]


@allocating
def soften(scores: Floats, actions: Ints) -> None:
    """A softmax over some actions."""
    best, total = -np.inf, 0.0
    for action in actions:
        best = max(best, scores[action])
    for action in actions:
        scores[action] = math.exp(scores[action] - best)
        total += scores[action]
    for action in actions:
        scores[action] /= total


# Operations on rows of numbers. Loops compile far sooner than NumPy's broadcasting, and
# they take no views of rows, since each would be counted.


@allocating
def allowed(mask: Mask) -> Ints:
    actions, count = np.empty(len(mask), np.int64), 0
    for action in range(len(mask)):
        actions[count] = action
        count += mask[action] != 0
    return actions[:count]


@allocating
def scaled(table: Bytes, rows: Ints, scales: Floats) -> Floats:
    found = np.empty((len(rows), len(scales)), np.float32)
    for number, row in enumerate(rows):
        for column in range(len(scales)):
            found[number, column] = np.float32(table[row, column]) * scales[column]
    return found


@allocating
def picked(table: Floats, rows: Ints) -> Floats:
    found = np.empty((len(rows), table.shape[1]), np.float32)
    for number, row in enumerate(rows):
        for column in range(table.shape[1]):
            found[number, column] = table[row, column]
    return found


@allocating
def joined(left: Floats, right: Floats) -> Floats:
    both = np.empty((len(left), left.shape[1] + right.shape[1]), np.float32)
    for row in range(len(both)):
        for column in range(left.shape[1]):
            both[row, column] = left[row, column]
        for column in range(right.shape[1]):
            both[row, unsigned(left.shape[1] + column)] = right[row, column]
    return both


@allocating
def through(layer: Layer, rows: Floats) -> Floats:
    # For one row, BLAS is quicker with a vector than with a matrix.
    product = (rows[0] @ layer.weights).reshape(1, -1) if len(rows) == 1 else rows @ layer.weights
    return added(product, layer.bias)


@allocating
def added(rows: Floats, more: Floats) -> Floats:
    """In place, like those below. `more` has as many rows, or one for all."""
    for row in range(len(rows)):
        source = unsigned(min(row, len(more) - 1))
        for column in range(rows.shape[1]):
            rows[row, column] += more[source, column]
    return rows


@allocating
def rectified(rows: Floats) -> Floats:
    numbers = rows.reshape(rows.size)
    for at in range(len(numbers)):
        numbers[at] = unmasked(max(numbers[at], ZERO))
    return rows


@allocating
def squashed(rows: Floats) -> Floats:
    numbers = rows.reshape(rows.size)
    for at in range(len(numbers)):
        numbers[at] = sigmoid(numbers[at])
    return rows


@allocating
def normalised(rows: Floats, norm: Norm) -> Floats:
    for row in rows:
        mean, deviation = row.mean(), math.sqrt(row.var() + norm.epsilon)
        for column in range(len(row)):
            row[column] = (row[column] - mean) / deviation * norm.gain[column] + norm.bias[column]
    return rows


@allocating
def sigmoid(number: Any) -> Any:
    return ONE / (ONE + np.exp(-number))
