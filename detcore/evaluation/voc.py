"""PASCAL VOC's average precision for each class."""

import numpy as np

from detcore.evaluation.curves import Method
from detcore.evaluation.matching import Matching
from detcore.evaluation.ordering import rising
from detcore.evaluation.protocols import SIZES
from detcore.evaluation.rankings import Ranking


def voc_ranking(matching: Matching, size: str | None = None) -> Ranking:
    """At the matching's own IoU.

    VOC has no size bands. For a `size`, objects and false alarms go by their own area, as in
    `Matching.by_size`, and a box on an object of another size is neither right nor wrong.
    """
    truth, detections = matching.truth, matching.detections
    wanted, alarms = matching.counted, matching.false_alarm
    if size:
        objects_in_band, boxes_in_band = (bands == SIZES.index(size) for bands in matching.sizes)
        wanted, alarms = wanted & objects_in_band, alarms & boxes_in_band
    order = matching.order[rising(detections.labels[matching.order])]
    places = np.flatnonzero(np.append(wanted, False)[matching.claimed[order]])
    hits = np.ones(len(places), dtype=np.int64)
    method: Method = "11-point" if matching.protocol == "voc07" else "all-point"
    return Ranking(truth, detections, wanted, order, alarms[order], places, hits, hits, 1, method)
