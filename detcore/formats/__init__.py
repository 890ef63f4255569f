"""Labels and detections as tools write them, in any mix.

Each reader makes a `table.BoxTable` in its file's own names and units. `reading` checks it, pairs
the two sides, and hands the evaluator plain columns.
"""

from detcore.evaluation import evaluate
from detcore.formats.class_filter import ClassFilter
from detcore.formats.contents import contents_of
from detcore.formats.pictures import find_pictures
from detcore.formats.reading import read_both, read_detections, read_truth
from detcore.formats.regroup import parse_names, parse_only, parse_renames

__all__ = [
    "ClassFilter",
    "contents_of",
    "evaluate",
    "find_pictures",
    "parse_names",
    "parse_only",
    "parse_renames",
    "read_both",
    "read_detections",
    "read_truth",
]
