"""The ideas of object detection as short NumPy functions.

A box is `x1, y1, x2, y2` with the origin at the top left. Three thresholds have three names:
`min_score` keeps scores ≥ it, `iou_limit` suppresses overlaps > it, and `match_iou` matches
overlaps ≥ it. What is not defined is `None`.
"""

from importlib import import_module
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from detcore.anchors import ssd_anchors
    from detcore.boxes import iou
    from detcore.evaluation import compare, evaluate
    from detcore.formats import read_detections, read_truth
    from detcore.suppression import nms, nms_trace, soft_nms

__all__ = [
    "compare",
    "evaluate",
    "iou",
    "nms",
    "nms_trace",
    "read_detections",
    "read_truth",
    "soft_nms",
    "ssd_anchors",
]
_MODULES = {
    "anchors": ["ssd_anchors"],
    "boxes": ["iou"],
    "evaluation": ["compare", "evaluate"],
    "formats": ["read_detections", "read_truth"],
    "suppression": ["nms", "nms_trace", "soft_nms"],
}


def __getattr__(name: str) -> object:
    # Each loads on first use: the book engine lives in this package too, and needs none of them.
    for module, names in _MODULES.items():
        if name == module or name in names:
            loaded = import_module(f"detcore.{module}")
            globals().update({one: getattr(loaded, one) for one in names})
            return globals()[name]
    raise AttributeError(f"module 'detcore' has no attribute {name!r}")


def __dir__() -> list[str]:
    return sorted({*globals(), *__all__})
