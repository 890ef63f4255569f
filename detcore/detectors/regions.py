"""Finding things by name: a picture's regions, scored against the embeddings of phrases."""

from dataclasses import dataclass

import numpy as np

from detcore.boxes import Floats, convert
from detcore.detectors.decoding import Outputs


@dataclass(frozen=True, eq=False)
class Regions:
    """What an open-vocabulary detector makes of a picture, before it has read any phrase."""

    boxes: Floats
    """(N, 4), in the picture's pixels. None is clipped."""
    embeddings: Floats
    """(N, width), each of length 1."""
    shifts: Floats
    """(N,). Low where there seems to be no object, whatever the phrase."""
    scales: Floats
    """(N,), each above 0."""


def regions_from(outputs: Outputs, width: int, height: int) -> Regions:
    """The picture graph's outputs, for a picture of that size."""
    boxes, embeddings, shifts, scales = (
        np.asarray(outputs[name], dtype=np.float64)
        for name in ("boxes", "embeddings", "shifts", "scales")
    )
    corners = convert(boxes.reshape(-1, 4), "cxcywh", "xyxy") * [width, height, width, height]
    return Regions(corners, embeddings.reshape(len(corners), -1), shifts.ravel(), scales.ravel())


def phrase_scores(regions: Regions, phrases: Floats) -> Floats:
    """Scores (N, P) for the embeddings (P, width) of phrases, each of length 1.

    A score is sigmoid((cosine + shift) × scale). It does not depend on the other phrases.

    >>> region = Regions(np.zeros((1, 4)), np.array([[1, 0]]), np.array([-0.6]), np.array([5]))
    >>> phrase_scores(region, np.array([[1, 0], [0.6, 0.8], [0, 1]])).round(2).tolist()
    [[0.88, 0.5, 0.05]]
    """
    cosines = regions.embeddings @ phrases.T
    logits = (cosines + regions.shifts[:, None]) * regions.scales[:, None]
    scores: Floats = np.exp(-np.logaddexp(0, -logits))  # the sigmoid, without overflow
    return scores
