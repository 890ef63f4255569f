"""NumPy arrays from whatever a user holds: lists, arrays, or another library's tensors."""

from typing import Any

import numpy as np
from numpy.typing import DTypeLike, NDArray


def as_array(values: Any, dtype: DTypeLike | None = None) -> NDArray[Any]:
    """`np.asarray`, also for a tensor that tracks gradients, lies on a GPU or is bfloat16."""
    for step in ("detach", "cpu", "double") if dtype is np.float64 else ("detach", "cpu"):
        if hasattr(type(values), step):
            values = getattr(values, step)()
    return np.asarray(values, dtype)
