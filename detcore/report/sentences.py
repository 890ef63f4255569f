"""The report's sentences, as plain text."""

from collections.abc import Mapping
from decimal import ROUND_FLOOR, Decimal

import numpy as np

from detcore.evaluation import Counts, Evaluation
from detcore.evaluation.coco import CAP
from detcore.evaluation.resampling import FEW_UNITS, LEVEL, Interval
from detcore.figures import format_number, percent
from detcore.wording import later, nothing_detected, plural, t

PAIRING = later("What was compared")
IN_BRIEF = later("In brief")


def pairing(evaluation: Evaluation) -> list[str]:
    """What was read, how the two sides were paired, and what was set aside."""
    truth, detections = evaluation.truth, evaluation.detections
    pictures, classes = len(truth.pictures), len(truth.class_names)
    sentences = [
        t(
            "{detections} against {objects} of {classes}, in {pictures}.",
            detections=plural("{count:,} detection", "{count:,} detections", len(detections)),
            objects=plural("{count:,} labelled object", "{count:,} labelled objects", len(truth)),
            classes=plural("{count:,} class", "{count:,} classes", classes),
            pictures=plural("{count:,} picture", "{count:,} pictures", pictures),
        ),
        *map(t, [*truth.notes, *detections.notes]),
        _set_aside(t("Objects set aside"), truth.set_aside),
        _set_aside(t("Detections set aside"), detections.set_aside),
    ]
    if optional := len(truth) - evaluation.at_threshold.objects:
        kind = t("a crowd")
        if evaluation.protocol != "coco":
            kind = t("difficult or a crowd")
        sentences.append(
            plural(
                "{count:,} object marked as {kind} need not be found; "
                "a box on one is neither right nor wrong.",
                "{count:,} objects marked as {kind} need not be found; "
                "a box on one is neither right nor wrong.",
                optional,
                kind=kind,
            )
        )
    if past_cap := evaluation.past_cap:
        sentences.append(
            t(
                "COCO's figures use the best {cap} boxes of each class in each picture, which "
                "leaves out {past_cap:,}. Counts, mistakes and advice use them all.",
                cap=CAP,
                past_cap=past_cap,
            )
        )
    if not truth.in_pixels:
        sentences.append(t("Picture sizes are unknown, so figures by object size are not defined."))
    return [sentence for sentence in sentences if sentence]


def managers_summary(evaluation: Evaluation) -> list[str]:
    """The threshold, misses and false alarms per 100 objects, how sure, and the worst camera."""
    counts = evaluation.at_threshold
    sentences = [_outcome(evaluation), _choice(evaluation), _doubt(evaluation)]
    if evaluation.cameras and counts.fp + counts.fn:
        name, worst = next(iter(evaluation.cameras.items()))
        sentences.append(
            t("The worst camera is {name}: {worst}.", name=name, worst=_mistake_rates(worst))
        )
    return [sentence for sentence in sentences if sentence]


def rule(evaluation: Evaluation) -> str:
    """What counts as correct."""
    return t(
        "A box is correct when it has the right class and overlaps an unclaimed object at IoU "
        "{match_iou:g} or more.",
        match_iou=evaluation.match_iou,
    )


def threshold(evaluation: Evaluation, min_score: float) -> str:
    """A threshold in the fewest digits that still show exactly the same boxes.

    Rounding 0.4567 to 0.46 would drop the very box that the advice counts on.
    """
    if min_score != evaluation.chosen_min_score:
        scores = evaluation.detections.scores  # not the sweep's: a census counts boxes on crowds
        lower = scores[scores < min_score]
        # The lowest score has no neighbour to stay above, so it stays within a ten-thousandth.
        next_lower = lower.max() if len(lower) else min_score * (1 - 1e-4)
        for places in range(2, 17):
            short = Decimal(repr(min_score)).quantize(Decimal(10) ** -places, ROUND_FLOOR)
            if float(short) > next_lower:
                return f"{short:f}"
    return np.format_float_positional(min_score, min_digits=2)


def per_100(count: int, objects: int) -> str | None:
    """A count per 100 objects, in enough digits that a few never read as none, nor most as all."""
    if not objects:
        return None
    rate = 100 * count / objects
    if rate < 10:
        return f"{rate:.2g}"
    return percent(count / objects).removesuffix("%") if rate < 100 else f"{rate:,.0f}"


def price(cost: float) -> str:
    """A total cost, with decimal places only where it has them."""
    return f"{cost:,.0f}" if cost >= 1000 else format_number(float(cost))


def no_score_below(lowest: float) -> str:
    return t(
        "The file holds no score below {lowest:g}, so it cannot show what the detector would "
        "add below that.",
        lowest=lowest,
    )


def span(interval: Interval) -> str:
    return f"{percent(interval[0]).removesuffix('%')}–{percent(interval[1])}"


def _outcome(evaluation: Evaluation) -> str:
    counts, level = evaluation.at_threshold, threshold(evaluation, evaluation.min_score)
    if not (evaluation.detections.scores >= counts.min_score).any():
        nothing = nothing_detected(counts.min_score)
        return t("There is {nothing}: {counts}.", nothing=nothing, counts=_mistake_rates(counts))
    return t(
        "At a minimum score of {level}, the detector makes {counts}.",
        level=level,
        counts=_mistake_rates(counts),
    )


def _mistake_rates(counts: Counts) -> str:
    if not counts.objects:
        return plural(
            "{count:,} false alarm, with no labelled objects to find",
            "{count:,} false alarms, with no labelled objects to find",
            counts.fp,
        )
    misses, alarms = (per_100(count, counts.objects) for count in (counts.fn, counts.fp))
    return t(
        "{misses} and {alarms} per 100 objects",
        misses=plural("{rate} miss", "{rate} misses", 1 if misses == "1" else 2, rate=misses),
        alarms=plural(
            "{rate} false alarm", "{rate} false alarms", 1 if alarms == "1" else 2, rate=alarms
        ),
    )


def _choice(evaluation: Evaluation) -> str:
    scores = evaluation.detections.scores
    if evaluation.chosen_min_score is None and evaluation.at_threshold.tp:
        return t(
            "That threshold gives the best F1, the balance of the two, on these very pictures; "
            "expect a little less on new ones."
        )
    if len(scores) and evaluation.min_score < (lowest := scores.min()):
        return no_score_below(lowest)
    return ""


def _doubt(evaluation: Evaluation) -> str:
    intervals = evaluation.intervals
    if intervals.recall is None or intervals.precision is None:
        return ""
    units = t("pictures") if intervals.unit == "pictures" else t("cameras")
    found, right = span(intervals.recall), span(intervals.precision)
    sentence = t(
        "On other {units} like these, expect it to find {found} of the objects, and {right} of "
        "its boxes to be right ({level:.0%} intervals, resampling {count:,} {units}).",
        units=units,
        found=found,
        right=right,
        level=LEVEL,
        count=intervals.units,
    )
    if intervals.units < FEW_UNITS:
        sentence += t(" With so few {units}, the true range may be wider.", units=units)
    return sentence


def _set_aside(title: str, counts: Mapping[str, int]) -> str:
    listed = ", ".join(f"{name} ({count:,})" for name, count in counts.items())
    return t("{title}: {listed}.", title=title, listed=listed) if counts else ""
