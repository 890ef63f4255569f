"""Pairing rows with columns, one to one, at the lowest total cost."""

import numpy as np
from numpy.typing import ArrayLike

from detcore.boxes import Floats, Indices


def cheapest_pairs(cost: ArrayLike) -> tuple[Indices, Indices]:
    """The rows and the columns of the cheapest pairing, by the Hungarian method.

    Every row or every column is paired, whichever are fewer. Rows come in rising order.
    Taking the cheapest pair first would cost 1 + 9 here:

    >>> rows, columns = cheapest_pairs([[1, 2], [2, 9]])
    >>> rows.tolist(), columns.tolist()
    ([0, 1], [1, 0])
    """
    table = np.asarray(cost, dtype=np.float64)
    if table.ndim != 2 or not np.isfinite(table).all():
        raise ValueError(f"cost must be a table of finite numbers; its shape is {table.shape}")
    if len(table) > table.shape[1]:
        owners = _owners(table.T)
        rows = np.flatnonzero(owners >= 0)
        return rows, owners[rows]
    owners = _owners(table)
    return np.arange(len(table)), np.argsort(owners)[len(owners) - len(table) :]


def _owners(cost: Floats) -> Indices:
    """The row that gets each column, or -1. There are at least as many columns as rows.

    Rows join one at a time. A newcomer may take a column whose owner then moves on, and so forth,
    along the cheapest such chain. Prices keep each row on the column that suits it best.
    """
    owners, prices = np.full(cost.shape[1], -1), np.zeros(cost.shape[1])
    for row in range(len(cost)):
        distances = cost[row] + prices
        came_from, is_open = np.full(len(owners), -1), np.ones(len(owners), dtype=bool)
        while owners[column := np.where(is_open, distances, np.inf).argmin()] >= 0:
            is_open[column] = False
            elsewhere = cost[owners[column]] + prices
            through = distances[column] + elsewhere - elsewhere[column]
            is_shorter = is_open & (through < distances)
            distances[is_shorter], came_from[is_shorter] = through[is_shorter], column
        prices[~is_open] += distances[column] - distances[~is_open]
        while came_from[column] >= 0:
            owners[column], column = owners[came_from[column]], came_from[column]
        owners[column] = row
    return owners
