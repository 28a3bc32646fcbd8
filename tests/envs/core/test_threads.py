"""The threads that help a batch."""

import threading

import pytest

from coven_rl.envs.core.threads import Helpers


def test_only_idle_helpers_are_given_work():
    go, begun = threading.Event(), []
    with Helpers(threads=4) as helpers:
        for wanted in (2, 2, 3):
            helpers.keep_busy(wanted, lambda: begun.append(go.wait()))
        go.set()
    assert len(begun) == 3


def test_a_failure_is_raised_once_the_other_helpers_have_finished():
    helpers, finished = Helpers(threads=3), []

    def fail_and_dawdle():
        with helpers:
            helpers.begin(divmod, 1, 0)
            helpers.begin(lambda: finished.append(threading.Event().wait(0.05)))

    with pytest.raises(ZeroDivisionError):
        fail_and_dawdle()
    assert finished
    with helpers:
        helpers.begin(finished.clear)
    assert not finished


@pytest.mark.parametrize(("rows", "wanted"), [(0, 0), (63, 0), (64, 1), (10_000, 3)])
def test_a_few_rows_need_no_help(rows, wanted):
    assert Helpers(threads=4).wanted_for(rows) == wanted
