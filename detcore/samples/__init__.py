"""The book's pictures, answer keys and recorded detector output.

Only cards and recordings are read, so an example needs no model, no pixels and no network, and
gives the same numbers on every machine and in the browser.
"""

from detcore.samples.coco_surveys import CocoSurvey, coco_survey
from detcore.samples.embeddings import phrases, regions
from detcore.samples.networks import (
    Cost,
    Graph,
    Layer,
    TrainingCurve,
    experiments,
    graph,
    training_curve,
)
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
    thumbnail,
)
from detcore.samples.shelf import RECORDINGS_VARIABLE
from detcore.samples.surveys import Survey, survey, survey_names

__all__ = [
    "RECORDINGS_VARIABLE", "CocoSurvey", "Cost", "Graph", "Layer", "Picture", "Survey",
    "TrainingCurve", "answer_key", "candidates", "card", "coco_survey", "detections", "encodings",
    "experiments", "graph", "outputs", "phrases", "picture", "picture_names", "regions", "survey",
    "survey_names", "thumbnail", "training_curve",
]  # fmt: skip
