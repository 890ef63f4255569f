"""A comparison's sentences and tables, already worded, for the terminal and the page alike."""

from collections.abc import Mapping

import numpy as np

from detcore.evaluation import Comparison, Difference, Evaluation, Group
from detcore.evaluation.dataset import Flags, Integers
from detcore.evaluation.ordering import falling
from detcore.evaluation.resampling import FEW_UNITS, LEVEL
from detcore.figures import decimal, format_number, percent, words
from detcore.report import sentences
from detcore.report.tables import Table, size_names
from detcore.wording import later, not_defined, t

_FINDINGS = {
    "a_higher": later("A is higher"),
    "b_higher": later("B is higher"),
    "could_be_chance": later("could be chance"),
    "too_few_pictures": later("too few pictures"),
}


def pairing(comparison: Comparison) -> list[str]:
    """Which detector is which, and how each was read. What holds for both is said once."""
    a, b = sentences.pairing(comparison.a), sentences.pairing(comparison.b)
    lines = []
    for letter, title, own, other in zip("AB", comparison.titles, (a, b), (b, a), strict=True):
        said = [title, *(line for line in own if line not in other)]
        lines += [f"{letter}: {line}" for line in said if line]
    return lines + [line for line in a if line in b]


def in_brief(comparison: Comparison) -> list[str]:
    """Which is better, if that can be told, and what could make the comparison unfair."""
    overall, cameras = comparison.overall, len(comparison.truth.pictures.cameras[0])
    lines = [_outcome(name, one, overall.pictures) for name, one in overall.figures.items()]
    if 1 < cameras < FEW_UNITS and overall.pictures >= FEW_UNITS:
        lines.append(
            t(
                "There are only {count:,} cameras, so on other cameras the difference may lie "
                "outside its interval.",
                count=cameras,
            )
        )
    lines.append(
        t(
            "Objects that only A found: {only_a:,}. Objects that only B found: {only_b:,}.",
            only_a=overall.only_a,
            only_b=overall.only_b,
        )
    )
    lines += _handicaps("A", comparison.a, comparison.b)
    lines += _handicaps("B", comparison.b, comparison.a)
    return list(dict.fromkeys(lines))


def differences(comparison: Comparison) -> list[Table]:
    """For each figure: all objects and each size, and then each class that has objects."""
    sizes, classes = _sizes(comparison), _classes(comparison)
    meaning = t(
        "Brackets hold {level:.0%} intervals, from the same resampled pictures for both "
        "detectors. No threshold is applied. A row needs objects in at least {least} pictures.",
        level=LEVEL,
        least=FEW_UNITS,
    )
    luck = t(
        "Even between equal detectors, about one row in twenty shows a difference by chance. "
        "Classes without labelled objects are not listed."
    )
    return [
        Table(
            f"{title}: {figure}",
            [header, t("Result"), "A", "B", "B − A", t("Pictures")],
            [[name, *_cells(group, figure)] for name, group in groups.items()],
            note if figure == "AP" else "",
            text_columns=2,
        )
        for title, header, groups, note in (
            (t("By size"), t("Size"), sizes, meaning),
            (t("By class"), words.label, classes, luck),
        )
        for figure in comparison.overall.figures
    ]


def all_tables(comparison: Comparison, most_objects: int) -> list[Table]:
    """The differences, then who found what, listing at most so many objects for each."""
    found = [
        [name, f"{group.objects:,}", f"{group.only_a:,}", f"{group.only_b:,}"]
        for groups in (_sizes(comparison), _classes(comparison))
        for name, group in groups.items()
    ]
    headers = [t("Size or class"), words.objects, *map(only, "AB")]
    return [
        *differences(comparison),
        _thresholds(comparison),
        Table(t("Objects that only one found"), headers, found),
        _objects(comparison, "A", most_objects),
        _objects(comparison, "B", most_objects),
    ]


def only(letter: str) -> str:
    return t("Found only by {letter}", letter=letter)


def surest_first(finder: Evaluation, objects: Flags) -> Integers:
    """These objects' rows, by the falling score of the box that found each."""
    rows = np.flatnonzero(objects)
    return rows[falling(finder.matching.found_at[rows])]


def scores_on(comparison: Comparison, row: int) -> list[float | None]:
    """The score of A's correct box on an object, and B's, even below the threshold."""
    scores = (float(side.matching.found_at[row]) for side in (comparison.a, comparison.b))
    return [score if np.isfinite(score) else None for score in scores]


def _outcome(figure: str, one: Difference | None, pictures: int) -> str:
    if one is None:
        return t("There are no labelled objects to find, so AP is not defined.")
    both = t("{figure} is {a:.3f} for A and {b:.3f} for B.", figure=figure, a=one.a, b=one.b)
    if one.interval is None:
        finding = t(
            "There are too few pictures to tell which is better: objects are labelled in "
            "{pictures:,}, and it takes at least {least}.",
            pictures=pictures,
            least=FEW_UNITS,
        )
    elif one.interval == (0, 0):
        finding = t("There is no difference on these pictures.")
    elif one.finding == "could_be_chance":
        finding = t("The difference cannot be told from chance: B − A is {gap}.", gap=_gap(one))
    else:
        finding = t(
            "{letter} is better, by more than chance explains: B − A is {gap}.",
            letter="A" if one.finding == "a_higher" else "B",
            gap=_gap(one),
        )
    return f"{both} {finding}"


def _handicaps(letter: str, own: Evaluation, other: Evaluation) -> list[str]:
    """Signs that a detector was not given the same task as the other."""
    truth, mine, theirs = own.truth, own.detections, other.detections
    if not len(mine):
        return [t("{letter} has no detections at all.", letter=letter)]
    lines = []
    lacking = np.setdiff1d(np.intersect1d(truth.labels, theirs.labels), mine.labels)
    if len(lacking):
        lines.append(
            t(
                "{letter} has no box of these classes, and scores 0 on them: {classes}. If it "
                "does not know them, use --rename or --ignore.",
                letter=letter,
                classes=", ".join(truth.class_names[label] for label in lacking),
            )
        )
    if blank := len(np.setdiff1d(np.intersect1d(truth.picture, theirs.picture), mine.picture)):
        lines.append(
            t(
                "Pictures with objects where only the other detector has boxes: {count:,}. These "
                "count as misses for {letter}, so check that it was run on them.",
                letter=letter,
                count=blank,
            )
        )
    lowest, others_lowest = mine.scores.min(), theirs.scores.min(initial=1)
    if lowest > others_lowest + 0.1:
        lines.append(
            t(
                "{letter} has no score below {lowest:.2f}, but the other goes down to "
                "{other:.2f}. A higher cut-off lowers AP, so run both with a low minimum score.",
                letter=letter,
                lowest=lowest,
                other=others_lowest,
            )
        )
    return lines


def _sizes(comparison: Comparison) -> Mapping[str, Group]:
    names = size_names()
    sizes = {names[size]: group for size, group in comparison.by_size.items()}
    return {t("All"): comparison.overall, **sizes}


def _classes(comparison: Comparison) -> Mapping[str, Group]:
    """The most common first."""
    ordered = sorted(comparison.by_class.items(), key=lambda one: -one[1].objects)
    return {name: group for name, group in ordered if group.objects}


def _cells(group: Group, figure: str) -> list[str]:
    if (one := group.figures[figure]) is None:
        return [not_defined(), *"–" * 3, "0"]
    finding = t(_FINDINGS[one.finding])
    return [finding, decimal(one.a, 3), decimal(one.b, 3), _gap(one), f"{group.pictures:,}"]


def _gap(one: Difference) -> str:
    gap = _signed(one.difference)
    if one.interval is None:
        return gap
    low, high = map(_signed, one.interval)
    return t("{gap} ({low} to {high})", gap=gap, low=low, high=high)


def _signed(value: float) -> str:
    """With more places near zero, since the side of zero is what decides the result."""
    places = next((places for places in range(3, 7) if round(value, places)), 0)
    return f"{value:+.{places}f}" if places else "0.000"


def _thresholds(comparison: Comparison) -> Table:
    rows = []
    for letter, side in zip("AB", (comparison.a, comparison.b), strict=True):
        counts = side.at_threshold
        why = t("its best F1") if counts.tp else t("no box is correct")
        rows.append(
            [
                letter,
                why if side.chosen_min_score is None else t("your choice"),
                sentences.threshold(side, side.min_score),
                *(f"{count:,}" for count in (counts.tp, counts.fp, counts.fn)),
                percent(counts.precision, 1),
                percent(counts.recall, 1),
            ]
        )
    counted = [words.correct, words.false_alarms, words.missed, words.precision, words.recall]
    fair = t(
        "One score means different things to two detectors, so each has its own threshold. A "
        "detector can find more by making more false alarms: compare those too."
    )
    return Table(
        t("Thresholds for the objects below"),
        [t("Detector"), t("Chosen by"), words.min_score, *counted],
        rows,
        f"{fair}\n{sentences.rule(comparison.a)}",
        text_columns=2,
    )


def _objects(comparison: Comparison, letter: str, most: int) -> Table:
    truth = comparison.truth
    if letter == "A":
        rows = surest_first(comparison.a, comparison.only_a)
    else:
        rows = surest_first(comparison.b, comparison.only_b)
    places = 0 if truth.in_pixels else 3
    cells = [
        [
            truth.pictures.names[truth.picture[row]],
            truth.class_names[truth.labels[row]],
            " ".join(format_number(edge, f".{places}f") for edge in truth.boxes[row]),
            *("–" if score is None else decimal(score, 3) for score in scores_on(comparison, row)),
        ]
        for row in rows[:most]
    ]
    scores = [t("Score in {letter}", letter=one) for one in "AB"]
    note = t("Where the other detector has a score too, it is below that detector's threshold.")
    if len(rows) > most:
        note += "\n" + t(
            "The {shown:,} highest scores of {count:,}. --json lists them all.",
            shown=most,
            count=len(rows),
        )
    headers = [words.picture, words.label, f"{words.box} (x1 y1 x2 y2)", *scores]
    return Table(only(letter), headers, cells, note, text_columns=3)
