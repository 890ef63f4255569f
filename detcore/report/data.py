"""An evaluation as plain dictionaries and lists, ready for JSON. Undefined is None."""

from dataclasses import asdict
from typing import Any

from detcore.evaluation import Advice, Count, Counting, Counts, Evaluation, Intervals
from detcore.evaluation.resampling import LEVEL
from detcore.report.sentences import managers_summary, pairing
from detcore.wording import speaking

Data = dict[str, Any]


def as_data(evaluation: Evaluation, language: str | None = None) -> Data:
    """Everything in the report. `language` changes only the sentences."""
    truth, min_score, mistakes = evaluation.truth, evaluation.min_score, evaluation.mistakes
    names = [*truth.class_names, None]
    with speaking(language):
        paired, in_brief = pairing_data(evaluation), managers_summary(evaluation)
    return {
        "pairing": paired,
        "protocol": evaluation.protocol,
        "match_iou": evaluation.match_iou,
        "summary": dict(evaluation.summary),
        "at_threshold": counts_data(evaluation.at_threshold),
        "intervals": _intervals(evaluation.intervals),
        "in_brief": in_brief,
        "per_class": per_class(evaluation),
        "per_size": _each(evaluation.matching.by_size(min_score)) or None,
        "per_camera": _each(evaluation.cameras) or None,
        "mistakes": mistakes.tally(min_score),
        "confusion": [
            {"truth": names[true], "detected": names[detected], "count": count}
            for true, detected, count in mistakes.confusion_cells(min_score).tolist()
        ],
        "worst_pictures": [
            {"name": worst.name, "tp": worst.tp, "fp": worst.fp, "fn": worst.fn}
            for worst in mistakes.worst_pictures(min_score)
        ],
        "goals": asdict(evaluation.goals),
        "cost": evaluation.cost,
        "advice": {goal: _advice(one, evaluation) for goal, one in evaluation.advice.items()},
        "counting": evaluation.counting and _counting(evaluation.counting),
        "counting_error": evaluation.counting_error,
        "sweep": [counts_data(evaluation.sweep.at(step / 100)) for step in range(101)],
    }


def pairing_data(evaluation: Evaluation) -> Data:
    truth = evaluation.truth
    return {
        "pictures": len(truth.pictures),
        "classes": len(truth.class_names),
        "objects": len(truth),
        "objects_not_counted": len(truth) - evaluation.at_threshold.objects,
        "detections": len(evaluation.detections),
        "past_cap": evaluation.past_cap,
        "set_aside": {
            "objects": dict(truth.set_aside),
            "detections": dict(evaluation.detections.set_aside),
        },
        "notes": pairing(evaluation),
    }


def per_class(evaluation: Evaluation) -> dict[str, Data]:
    """Each class's summary figures, and its counts at the threshold."""
    return {
        name: {"objects": counts.objects, **evaluation.class_summaries[name], **counts_data(counts)}
        for name, counts in evaluation.matching.by_class(evaluation.min_score).items()
    }


def counts_data(counts: Counts) -> Data:
    return {**vars(counts), "precision": counts.precision, "recall": counts.recall, "f1": counts.f1}


def _each(groups: dict[str, Counts]) -> dict[str, Data]:
    return {name: counts_data(counts) for name, counts in groups.items()}


def _counting(counting: Counting) -> Data:
    def figures(count: Count) -> Data:
        return {**vars(count), "difference": count.difference}

    return {
        "min_score": counting.min_score,
        **figures(counting.total),
        "on_crowds": counting.on_crowds,
        "per_camera": {name: figures(count) for name, count in counting.cameras.items()},
        "per_class": {name: figures(count) for name, count in counting.classes.items()},
    }


def _intervals(intervals: Intervals) -> Data:
    ends = {"precision": intervals.precision, "recall": intervals.recall, "f1": intervals.f1}
    return {
        **{name: None if pair is None else list(pair) for name, pair in ends.items()},
        "level": LEVEL,
        "unit": intervals.unit,
        "units": intervals.units,
    }


def _advice(advice: Advice | None, evaluation: Evaluation) -> Data | None:
    if advice is None:
        return None
    return {
        **counts_data(advice.counts),
        "cost": evaluation.goals.cost(advice.counts),
        "intervals": _intervals(advice.intervals),
    }
