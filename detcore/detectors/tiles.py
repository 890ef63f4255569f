"""Looking at a picture in overlapping parts, so that small objects survive the squeeze."""

from collections.abc import Sequence
from math import ceil, floor

import numpy as np

from detcore.detections import Detections
from detcore.detectors.cards import Card
from detcore.detectors.selection import without_duplicates
from detcore.wording import InputError, t

Window = tuple[int, int, int, int]

MOST_TILES = 8
OVERLAP = 0.25  # the share of a tile's side that its neighbour also sees
EDGE = 0.05  # a box this near a tile's edge, as a share of its side, may be cut off


def check_tiles(tiles: int) -> None:
    if not 1 <= tiles <= MOST_TILES:
        raise InputError(
            t(
                "Tiles must be from 1 to {most_tiles} a side, not {tiles}.",
                most_tiles=MOST_TILES,
                tiles=tiles,
            )
        )


def tile_windows(width: int, height: int, tiles: int) -> list[Window]:
    """The whole picture and then, if `tiles` > 1, a `tiles` × `tiles` grid, as x1, y1, x2, y2.

    >>> tile_windows(700, 350, 2)[:3]
    [(0, 0, 700, 350), (0, 0, 400, 200), (300, 0, 700, 200)]
    """
    check_tiles(tiles)
    grid = [(x1, y1, x2, y2) for y1, y2 in _spans(height, tiles) for x1, x2 in _spans(width, tiles)]
    return list(dict.fromkeys([(0, 0, width, height), *grid]))


def merge_tiles(card: Card, windows: Sequence[Window], found: Sequence[Detections]) -> Detections:
    """One answer from those for each of `tile_windows`, which are in their windows' own pixels.

    A box at a tile's inner edge is dropped: a neighbour, or the whole picture, sees that object
    uncut. NMS then settles what several views saw, even for a detector that needs none on one.
    """
    if len(windows) == 1:
        return found[0]
    view = np.repeat(np.arange(len(windows)), [len(part) for part in found])
    frames = np.array(windows, dtype=np.float64)[view]
    merged = Detections(
        np.vstack([part.boxes for part in found]) + np.tile(frames[:, :2], 2),
        np.concatenate([part.scores for part in found]),
        np.concatenate([part.labels for part in found]),
        card.classes,
    )
    near_edge = np.abs(merged.boxes - frames) <= EDGE * np.tile(frames[:, 2:] - frames[:, :2], 2)
    cut = (near_edge & (frames != windows[0])).any(axis=1)
    return without_duplicates(card, merged.take(~cut))


def _spans(side: int, tiles: int) -> list[tuple[int, int]]:
    length = side / (tiles - (tiles - 1) * OVERLAP)
    starts = (index * length * (1 - OVERLAP) for index in range(tiles))
    return [(floor(start), min(ceil(start + length), side)) for start in starts]
