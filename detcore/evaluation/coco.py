"""COCO's twelve box figures for each class, equal to pycocotools' within 1e-9."""

from collections.abc import Iterator
from itertools import starmap

import numpy as np

from detcore.evaluation.claims import claim
from detcore.evaluation.dataset import DetectionSet, Flags, Floats, Integers, Truth
from detcore.evaluation.ordering import best_first, earlier_in_group, places, rising
from detcore.evaluation.pairs import joined, overlapping, picture_and_class
from detcore.evaluation.protocols import SIZE_LIMITS
from detcore.evaluation.rankings import Ranking

IOUS = np.linspace(0.5, 0.95, 10)
CAP = 100  # detections of one class in one picture
FIGURES = ("AP", "AP50", "AP75", "APs", "APm", "APl", "AR1", "AR10", "AR100", "ARs", "ARm", "ARl")

# Both ends belong to a band. Under band b and IoU i, a setting is bit 10·b + i.
_BANDS = {"": (0, 1e10), "s": (0, SIZE_LIMITS[0]), "m": SIZE_LIMITS, "l": (SIZE_LIMITS[1], 1e10)}
_EVERY_IOU = (1 << len(IOUS)) - 1
_EVERY_BAND = sum(1 << (len(IOUS) * band) for band in range(len(_BANDS)))


def coco_figures(truth: Truth, detections: DetectionSet) -> tuple[dict[str, Floats], int]:
    """Each figure per class (NaN where undefined), and how many detections were past the cap."""
    rankings, rank = coco_rankings(truth, detections)
    figures = {name: np.full(len(truth.class_names), np.nan) for name in FIGURES}
    for suffix, ranking in zip(_BANDS, rankings, strict=False):
        by_iou = ranking.average_precisions()
        figures[f"AP{suffix}"] = by_iou.mean(axis=0)
        if suffix:
            figures[f"AR{suffix}"] = _average_recall(ranking, ranking.hits)
        else:
            figures["AP50"], figures["AP75"] = by_iou[0], by_iou[5]
            for most in (1, 10, CAP):
                hits = ranking.hits * (rank[ranking.places] < most)
                figures[f"AR{most}"] = _average_recall(ranking, hits)
    return figures, int(np.count_nonzero(rank >= CAP))


def coco_rankings(truth: Truth, detections: DetectionSet) -> tuple[Iterator[Ranking], Integers]:
    """All objects, then each size if known; and each place's rank in its picture and class."""
    order = best_first(detections)
    order = order[rising(detections.labels[order])]
    rank = earlier_in_group(picture_and_class(detections, truth)[order])
    correct, claiming = _match_every_setting(truth, detections, order, rank < CAP)
    rows = np.flatnonzero(claiming)
    correct, claiming, areas = correct[rows], claiming[rows], detections.box_areas[order]

    def ranking(band: int, suffix: str) -> Ranking:
        wanted = _in_band(truth.areas, suffix) & ~truth.crowd
        eligible = _in_band(areas, suffix) & (rank < CAP)
        hits, claims = ((bits >> (len(IOUS) * band)) & _EVERY_IOU for bits in (correct, claiming))
        return Ranking(
            truth, detections, wanted, order, eligible, rows, hits, claims, len(IOUS), "101-point"
        )

    return starmap(ranking, enumerate(_BANDS if truth.in_pixels else [""])), rank


def _match_every_setting(
    truth: Truth, detections: DetectionSet, order: Integers, within_cap: Flags
) -> tuple[Integers, Integers]:
    """Per detection in `order`: the settings where it is correct, and where it claims anything."""
    turn = places(order)
    batches = overlapping(truth, detections, IOUS[0])
    pairs = joined(batch.take(within_cap[turn[batch.detection]]) for batch in batches)
    ious_reached = np.searchsorted(IOUS, pairs.iou, side="right").astype(np.int64)
    ignored = np.zeros(len(truth), dtype=np.int64)
    for band, suffix in enumerate(_BANDS):
        outside = truth.crowd | ~_in_band(truth.areas, suffix)
        ignored |= outside * np.int64(_EVERY_IOU << (len(IOUS) * band))
    fits = ((np.int64(1) << ious_reached) - 1) * _EVERY_BAND
    claims = claim(pairs, fits, turn=turn, ignored=ignored, shared=truth.crowd)

    # A detection's claims never share a setting, so adding their bits joins them.
    correct, claiming = np.zeros_like(order), np.zeros_like(order)
    np.add.at(correct, turn[claims.detection], claims.settings & ~ignored[claims.object])
    np.add.at(claiming, turn[claims.detection], claims.settings)
    return correct, claiming


def _average_recall(ranking: Ranking, hits: Integers) -> Floats:
    labels, objects = ranking.labels, ranking.objects
    found = np.bincount(labels.astype(np.intp, copy=False), np.bitwise_count(hits), len(objects))
    return found / np.where(objects > 0, objects * len(IOUS), np.nan)


def _in_band(areas: Floats, suffix: str) -> Flags:
    low, high = _BANDS[suffix]
    return (areas >= low) & (areas <= high)
