"""`boxes.iou` for NMS's inner loops: the same numbers, with no checks and few new arrays."""

import numpy as np

from detcore.boxes import Floats


def iou_of_columns(a: Floats, b: Floats) -> Floats:
    """IoU of checked boxes whose *first* axis is x1, y1, x2, y2. The other axes broadcast."""
    shared: Floats = np.minimum(a[2], b[2])
    shared -= np.maximum(a[0], b[0])
    np.maximum(shared, 0, out=shared)
    height = np.minimum(a[3], b[3])
    height -= np.maximum(a[1], b[1])
    np.maximum(height, 0, out=height)
    shared *= height
    union = np.add((a[2] - a[0]) * (a[3] - a[1]), (b[2] - b[0]) * (b[3] - b[1]), out=height)
    union -= shared
    # Two boxes with no area would be 0 / 0. This makes it 0, and changes no other quotient.
    np.maximum(union, 5e-324, out=union)
    shared /= union
    return shared
