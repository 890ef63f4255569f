"""Labels and detections as tools write them: COCO, YOLO, VOC, CVAT and CSV, in any mix.

Each reader makes a `table.BoxTable` in its file's own names and units. `reading` checks it, pairs
the two sides, and hands the evaluator plain columns.
"""

from typing import Any

from detcore import evaluation
from detcore.evaluation import DetectionSet, Evaluation, Goals, Protocol, Truth
from detcore.formats.class_filter import ClassFilter
from detcore.formats.pictures import find_pictures
from detcore.formats.reading import AnyPath, read_both, read_detections, read_truth
from detcore.formats.regroup import parse_names, parse_renames

__all__ = [
    "ClassFilter",
    "evaluate",
    "find_pictures",
    "parse_names",
    "parse_renames",
    "read_both",
    "read_detections",
    "read_truth",
]


def evaluate(
    truth: AnyPath | Truth,
    detections: AnyPath | DetectionSet,
    *,
    protocol: Protocol = "coco",
    match_iou: float = 0.5,
    min_score: float | None = None,
    goals: Goals | None = None,
    **reading: Any,
) -> Evaluation:
    """How well `detections` agree with `truth`. Each is a path, or what its reader returned.

    Args:
        truth: The labels.
        detections: The detector's boxes and scores.
        protocol: `coco`, `voc` (all-point) or `voc07` (11-point).
        match_iou: The overlap that counts as a match. COCO's twelve figures do not depend on it.
        min_score: The threshold for counts and mistakes; by default the one with the best F1.
        goals: The required precision and recall, and the price of each mistake, for the advice.
        **reading: The options of `read_both`, such as `images`, `rename` and `ignore`.
    """
    return evaluation.evaluate(
        *read_both(truth, detections, **reading),
        protocol=protocol,
        match_iou=match_iou,
        min_score=min_score,
        goals=goals,
    )
