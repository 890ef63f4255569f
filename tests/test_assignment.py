from itertools import permutations

import numpy as np
import pytest

from detcore.assignment import cheapest_pairs


def lowest_total(cost):
    wide = cost if len(cost) <= cost.shape[1] else cost.T
    choices = permutations(range(wide.shape[1]), len(wide))
    return min(wide[range(len(wide)), list(columns)].sum() for columns in choices)


@pytest.mark.parametrize("shape", [(1, 1), (1, 5), (5, 1), (3, 6), (6, 3), (6, 6)])
@pytest.mark.parametrize("values", [3, 1000], ids=["ties", "distinct"])
def test_no_pairing_is_cheaper(shape, values):
    random = np.random.default_rng([*shape, values])
    for _ in range(30):
        cost = random.integers(-values, values, shape).astype(float)
        rows, columns = cheapest_pairs(cost)
        assert len(set(rows)) == len(set(columns)) == len(rows) == min(shape)
        assert rows.tolist() == sorted(rows)
        assert cost[rows, columns].sum() == lowest_total(cost)


@pytest.mark.parametrize("shape", [(0, 0), (0, 3), (3, 0)])
def test_nothing_to_pair(shape):
    assert [part.tolist() for part in cheapest_pairs(np.zeros(shape))] == [[], []]


@pytest.mark.parametrize("cost", [[1, 2], [[np.inf]], [[np.nan]]])
def test_what_is_not_a_table_of_numbers_is_refused(cost):
    with pytest.raises(ValueError, match="table of finite numbers"):
        cheapest_pairs(cost)
