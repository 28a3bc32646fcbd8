import copy
import pickle

import pytest

from coven_rl.envs.core.records import Record, blank, dtype_of


class Wound(Record):
    depth: int


class Fighter(Record):
    speed: float
    wound: Wound


def test_fields_are_read_and_written_as_attributes():
    fighters = blank(2, dtype_of(Fighter))
    fighters[1].speed = 1.5
    fighters[1].wound.depth = 3
    assert fighters["speed"].tolist() == [0, 1.5]
    assert [fighter.wound.depth for fighter in fighters] == [0, 3]


def test_a_record_has_only_its_own_fields():
    fighter = blank(1, dtype_of(Fighter))[0]
    assert fighter.wound.depth == 0
    for name in ("luck", "depth"):
        with pytest.raises(AttributeError, match=name):
            getattr(fighter, name)


def test_a_field_that_numpy_would_hide_is_refused():
    class Giant(Record):
        size: int

    with pytest.raises(TypeError, match="size"):
        dtype_of(Giant)


@pytest.mark.parametrize("copied", [copy.deepcopy, lambda it: pickle.loads(pickle.dumps(it))])
def test_a_copy_keeps_its_attributes(copied):
    fighters = blank(1, dtype_of(Fighter))
    fighters[0].wound.depth = 3
    assert copied(fighters)[0].wound.depth == 3
