"""The report's tables, with cells already worded, for the terminal and the page alike."""

from collections.abc import Mapping
from dataclasses import dataclass

from detcore.evaluation import SIZES, Counts, Evaluation
from detcore.evaluation.mistakes import NEARBY_IOU, WORDING
from detcore.evaluation.resampling import LEVEL, Interval
from detcore.evaluation.result import Goal
from detcore.figures import decimal, percent, words
from detcore.report.sentences import span, threshold
from detcore.wording import later, t

MISTAKES = later("What goes wrong")
WORST_PICTURES = later("Pictures with the most mistakes")
MEANINGS = {
    "sloppy": later("right class, but too loose a fit"),
    "duplicate": later("a second box on an object already found"),
    "wrong_class": later("on an object of another class"),
    "nothing_there": later(
        "no labelled object near it (IoU < {nearby_iou})", nearby_iou=NEARBY_IOU
    ),
    "missed": later("an object without a correct box"),
}


@dataclass(frozen=True)
class Table:
    """The first `text_columns` columns hold words, and the rest numbers."""

    title: str
    headers: list[str]
    rows: list[list[str]]
    note: str = ""
    text_columns: int = 1


def summary(evaluation: Evaluation) -> Table:
    meanings = {
        "coco": t(
            "AP is the mean over classes and ten IoUs from 0.50 to 0.95; AP50 and AP75 use one. "
            "AR1, AR10 and AR100 are recall with that many boxes per class and picture. s, m and "
            "l are small, medium and large objects."
        ),
        "voc": t("All-point AP"),
        "voc07": t("11-point AP"),
    }
    note = meanings[evaluation.protocol]
    if evaluation.protocol != "coco":
        note += t(" at IoU {match_iou:g}, the mean over classes.", match_iou=evaluation.match_iou)
    return Table(
        f"{t('Standard figures')} ({evaluation.protocol.upper()})",
        list(evaluation.summary),
        [[decimal(value, 3) for value in evaluation.summary.values()]],
        note + t(" No threshold is applied."),
        text_columns=0,
    )


def at_threshold(evaluation: Evaluation) -> Table:
    """All objects, and each size."""
    sizes = evaluation.matching.by_size(evaluation.min_score)
    size_names = (f"{words.small} (< 32² px)", words.medium, f"{words.large} (≥ 96² px)")
    names = dict(zip(SIZES, size_names, strict=True))
    groups = {t("All"): evaluation.at_threshold}
    groups |= {names[size]: counts for size, counts in sizes.items()}
    return _counts_table(t("By size"), t("Size"), groups)


def cameras(evaluation: Evaluation) -> Table:
    title = t("By camera, worst first")
    return _counts_table(title, t("Camera"), evaluation.cameras)


def classes(evaluation: Evaluation) -> Table:
    """The classes with objects or shown boxes, the most common first."""
    every = evaluation.matching.by_class(evaluation.min_score)
    present = [name for name, counts in every.items() if counts.objects or counts.shown]
    present.sort(key=lambda name: -every[name].objects)
    figures = [name for name in ("AP", "AP50") if name in evaluation.summary]
    rows = [
        [name, *_count_cells(every[name])]
        + [decimal(evaluation.class_summaries[name][figure], 3) for figure in figures]
        for name in present
    ]
    absent = len(every) - len(present)
    note = t("Classes with neither objects nor shown boxes, not listed: {absent:,}.", absent=absent)
    headers = [words.label, *_count_headers(), *figures]
    return Table(t("By class"), headers, rows, note if absent else "")


def advice(evaluation: Evaluation) -> Table:
    rows, unreached = [], []
    for goal, name in _goal_names(evaluation).items():
        if (one := evaluation.advice[goal]) is None:
            rows.append([name, *"–" * 5])
            unreached.append(f"{name}: {_why_not(evaluation, goal)}")
            continue
        counts, intervals = one.counts, one.intervals
        rows.append(
            [
                name,
                threshold(evaluation, counts.min_score),
                _with_interval(counts.precision, intervals.precision),
                _with_interval(counts.recall, intervals.recall),
                f"{counts.fp:,}",
                f"{counts.fn:,}",
            ]
        )
    headers = [t("Goal"), words.min_score, words.precision, words.recall]
    return Table(
        t("Which threshold to use"),
        [*headers, words.false_alarms, words.missed],
        rows,
        "\n".join([*unreached, *_advice_notes(evaluation)]),
    )


def mistakes(evaluation: Evaluation) -> Table:
    kinds = evaluation.mistakes.tally(evaluation.min_score)
    return Table(
        t(MISTAKES),
        [t("Mistake"), t("Meaning"), t("Count")],
        [[t(WORDING[kind]), t(MEANINGS[kind]), f"{count:,}"] for kind, count in kinds.items()],
        text_columns=2,
    )


def mix_ups(evaluation: Evaluation, most: int = 8) -> Table:
    """The confusion matrix's largest cells between two different classes."""
    names = evaluation.truth.class_names
    cells = [
        (count, names[true], names[detected])
        for true, detected, count in evaluation.mistakes.confusion_cells(
            evaluation.min_score
        ).tolist()
        if true != detected and max(true, detected) < len(names)
    ]
    cells.sort(key=lambda cell: -cell[0])
    return Table(
        t("Most common mix-ups"),
        [words.truth, t("Detected as"), t("Count")],
        [[true, detected, f"{count:,}"] for count, true, detected in cells[:most]],
        text_columns=2,
    )


def worst_pictures(evaluation: Evaluation) -> Table:
    return Table(
        t(WORST_PICTURES),
        [words.picture, words.correct, words.false_alarms, words.missed],
        [
            [worst.name, f"{worst.tp:,}", f"{worst.fp:,}", f"{worst.fn:,}"]
            for worst in evaluation.mistakes.worst_pictures(evaluation.min_score)
        ],
    )


def _counts_table(title: str, header: str, groups: Mapping[str, Counts]) -> Table:
    rows = [[name, *_count_cells(counts)] for name, counts in groups.items()]
    return Table(title, [header, *_count_headers()], rows)


def _count_cells(counts: Counts) -> list[str]:
    return [
        *(f"{count:,}" for count in (counts.objects, counts.tp, counts.fp, counts.fn)),
        percent(counts.precision, 1),
        percent(counts.recall, 1),
        decimal(counts.f1),
    ]


def _with_interval(value: float | None, interval: Interval | None) -> str:
    return percent(value) + ("" if interval is None else f" ({span(interval)})")


def _goal_names(evaluation: Evaluation) -> dict[Goal, str]:
    goals = evaluation.goals
    precision, recall = f"{goals.precision * 100:g}%", f"{goals.recall * 100:g}%"
    miss, alarm = f"{goals.miss_cost:g}", f"{goals.false_alarm_cost:g}"
    return {
        "best_f1": t("Best F1"),
        "most_recall": t("Most recall at precision ≥ {precision}", precision=precision),
        "most_precision": t("Most precision at recall ≥ {recall}", recall=recall),
        "lowest_cost": t("Lowest cost (miss {miss}, false alarm {alarm})", miss=miss, alarm=alarm),
        "smallest_counting_error": t("Smallest counting error"),
    }


def _why_not(evaluation: Evaluation, goal: Goal) -> str:
    sweep = evaluation.sweep
    if not sweep.tp.any():
        return t("no box is correct at any threshold.")
    if goal not in ("most_recall", "most_precision"):
        return t("no threshold does better than showing nothing.")
    best = percent((sweep.precision if goal == "most_recall" else sweep.recall).max(), 1)
    return t("no threshold reaches that; the most is {best}.", best=best)


def _advice_notes(evaluation: Evaluation) -> list[str]:
    notes = []
    if (error := evaluation.counting_error) is not None:
        notes.append(
            t(
                "Even at its best threshold, the counts are off by {error:.2f} objects a picture, "
                "adding up the error of each class.",
                error=error,
            )
        )
    lowest = evaluation.sweep.min_scores[-1:]
    if any(one.counts.min_score in lowest for one in evaluation.advice.values() if one):
        level = threshold(evaluation, float(lowest[0]))
        notes.append(
            t(
                "{level} is the lowest score in the file. A lower threshold may do better: run "
                "the detector again with a lower minimum score to find out.",
                level=level,
            )
        )
    if any(one and one.intervals.recall for one in evaluation.advice.values()):
        notes.append(t("Brackets hold {level:.0%} intervals.", level=LEVEL))
    return notes


def _count_headers() -> list[str]:
    return [
        words.objects,
        f"{words.correct} (TP)",
        f"{words.false_alarms} (FP)",
        f"{words.missed} (FN)",
        words.precision,
        words.recall,
        "F1",
    ]
