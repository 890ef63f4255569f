"""The book's pictures, answer keys and recorded detector output.

Only cards and recordings are read, so an example needs no model, no pixels and no network, and
gives the same numbers on every machine and in the browser.
"""

from detcore.samples.coco_surveys import CocoSurvey, coco_survey
from detcore.samples.networks import Graph, Layer, TrainingCurve, graph, training_curve
from detcore.samples.pictures import (
    Picture,
    answer_key,
    candidates,
    card,
    detections,
    encodings,
    outputs,
    picture,
    picture_names,
)
from detcore.samples.shelf import RECORDINGS_VARIABLE
from detcore.samples.surveys import Survey, survey, survey_names

__all__ = [
    "RECORDINGS_VARIABLE", "CocoSurvey", "Graph", "Layer", "Picture", "Survey", "TrainingCurve",
    "answer_key", "candidates", "card", "coco_survey", "detections", "encodings", "graph",
    "outputs", "picture", "picture_names", "survey", "survey_names", "training_curve",
]  # fmt: skip
