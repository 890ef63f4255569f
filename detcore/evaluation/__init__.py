"""How good are these detections, where do they fail, and where should the threshold be?

`evaluate` answers all three. `match` and the functions that take its result are the same steps,
one at a time. `compare` sets two detectors side by side.
"""

from detcore.evaluation.advice import (
    Goals,
    best_f1,
    lowest_cost,
    most_precision,
    most_recall,
)
from detcore.evaluation.comparison import Comparison, Difference, Group, compare
from detcore.evaluation.counting import Count, Counting
from detcore.evaluation.counts import Counts, Sweep
from detcore.evaluation.curves import METHODS, Curve, Method, curve
from detcore.evaluation.dataset import DetectionSet, Pictures, Truth
from detcore.evaluation.matching import Matching, match
from detcore.evaluation.mistakes import Mistakes, Verdict, verdicts
from detcore.evaluation.protocols import PROTOCOLS, SIZE_LIMITS, SIZES, Protocol
from detcore.evaluation.resampling import Intervals, intervals, recall_interval
from detcore.evaluation.result import Advice, Evaluation, evaluate

__all__ = [
    "METHODS",
    "PROTOCOLS",
    "SIZES",
    "SIZE_LIMITS",
    "Advice",
    "Comparison",
    "Count",
    "Counting",
    "Counts",
    "Curve",
    "DetectionSet",
    "Difference",
    "Evaluation",
    "Goals",
    "Group",
    "Intervals",
    "Matching",
    "Method",
    "Mistakes",
    "Pictures",
    "Protocol",
    "Sweep",
    "Truth",
    "Verdict",
    "best_f1",
    "compare",
    "curve",
    "evaluate",
    "intervals",
    "lowest_cost",
    "match",
    "most_precision",
    "most_recall",
    "recall_interval",
    "verdicts",
]
