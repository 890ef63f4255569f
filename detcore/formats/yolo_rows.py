"""What the numbers in a YOLO row mean.

After the class comes a box, a polygon, or a box and its key points. A detection then has its
confidence, and a tracked object its id. Nothing in a row says which, so rows of one length are
judged together.
"""

import numpy as np

from detcore.boxes import Flags, Floats, corners_of

_BOX_ROW = 5
# A prediction's key point may lie a little outside its box, and a box outside its picture.
_SLACK = 0.1


def class_box_and_score(
    rows: Floats, scored: bool, key_points: bool | None
) -> tuple[Floats, Flags]:
    """(N, 6): class, centre, size and score. Also, which rows have no such reading.

    `key_points` says whether long rows hold them; None leaves that to their numbers.
    """
    count, length = rows.shape
    ends_in_id = (rows[:, -1] >= 0) & (rows[:, -1] == np.floor(rows[:, -1]))
    extra = length - _BOX_ROW - scored
    if extra < 0:
        return np.zeros((count, 6)), np.ones(count, np.bool_)
    boxes, tracked, faulty = rows[:, 1:5], extra % 2 == 1, np.zeros(count, np.bool_)
    if extra > 1 and key_points:
        tracked = False
    elif extra > 1:
        polygons = rows[:, 1 : length - scored - tracked].reshape(count, -1, 2)
        # How many numbers may follow the key points, the likeliest first.
        tails = [scored + 1] * bool(ends_in_id.all()) + [scored, 1 - scored, 2]
        may_be_poses = key_points is None and not _are_convex(polygons)
        tail = next((n for n in tails if may_be_poses and _are_key_points(rows, n)), None)
        if tail is None:
            low, high = polygons.min(axis=1), polygons.max(axis=1)
            boxes = np.hstack([(low + high) / 2, high - low])
        else:
            tracked = tail == scored + 1
            faulty[:] = tail not in (scored, scored + 1)
    scores = rows[:, -1 - tracked] if scored else np.zeros(count)
    return np.column_stack([rows[:, 0], boxes, scores]), faulty | (tracked & ~ends_in_id)


def _are_convex(polygons: Floats) -> bool:
    """A box's centre, its size and its key points hardly ever make a convex outline."""
    edges = np.roll(polygons, -1, axis=1) - polygons
    following = np.roll(edges, -1, axis=1)
    turns = edges[:, :, 0] * following[:, :, 1] - edges[:, :, 1] * following[:, :, 0]
    one_way = (turns >= 0).all(axis=1) | (turns <= 0).all(axis=1)
    return bool(one_way.all() and polygons.max() < 2)  # 2 is a key point's "visible".


def _are_key_points(rows: Floats, tail: int) -> bool:
    """Whether a box and its key points, with `tail` numbers after them, explain most rows."""
    numbers = rows[:, _BOX_ROW : rows.shape[1] - tail]
    if not numbers.size:
        return False
    if numbers.shape[1] % 3 == 0:
        points = numbers.reshape(len(rows), -1, 3)
        visibility = points[:, :, 2]
        if np.isin(visibility, (0, 1, 2)).all() and (visibility.size >= 3 or visibility.max() == 2):
            return True
        if _belong_to_their_boxes(rows[:, 1:5], points[:, :, :2], visibility >= 0.5):
            return True
    if numbers.shape[1] % 2:
        return False
    points = numbers.reshape(len(rows), -1, 2)
    return _belong_to_their_boxes(rows[:, 1:5], points, np.abs(points).sum(axis=2) > 0)


def _belong_to_their_boxes(boxes: Floats, points: Floats, seen: Flags) -> bool:
    """Whether most rows' points lie in the box, and in a way that a polygon's would not.

    A polygon's first two points also make a "box", but its other points fill little of that, and
    the second point, read as the size, lies among them.
    """
    centre, size = boxes[:, None, :2], boxes[:, None, 2:]
    offsets = np.where(seen[:, :, None], points - centre, 0)
    inside = (np.abs(offsets) <= size * (0.5 + _SLACK)).all(axis=2)
    holds = (inside & seen).sum(axis=1) >= 0.9 * seen.sum(axis=1)
    in_picture = (np.abs(corners_of(boxes, "cxcywh") - 0.5) <= 0.5 + _SLACK / 5).all(axis=1)
    fills = np.ptp(offsets, axis=1).prod(axis=1) >= 0.25 * boxes[:, 2:].prod(axis=1)
    size_is_apart = (np.abs(size - centre) > size / 2).any(axis=(1, 2))
    judged = seen.any(axis=1)
    fitting = holds & in_picture & (fills | size_is_apart)
    return bool(judged.any() and np.mean(fitting[judged]) >= 0.5)
