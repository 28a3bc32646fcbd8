"""Numbers given as dice."""

import pytest

from coven_rl.envs import InputError
from coven_rl.envs.core.notation import parse_amount


@pytest.mark.parametrize(
    ("typed", "written", "most"),
    [(6, "6", 6), ("0", "0", 0), ("d3", "D3", 3), ("1D6", "D6", 6), (" 2 d6 + 1", "2D6+1", 13)],
)
def test_an_amount_is_read_and_written(typed, written, most):
    amount = parse_amount(typed)
    assert (str(amount), amount.most) == (written, most)
    assert parse_amount(written) == amount


@pytest.mark.parametrize("typed", [-1, 1.5, True, None, "", "D", "D0", "2D6-1", "six", "7D6"])
def test_what_is_no_amount_is_refused(typed):
    with pytest.raises(InputError, match=r"expected a whole number|over the limit"):
        parse_amount(typed)
