"""A comparison of two detectors as data, as terminal tables and as HTML."""

from dataclasses import asdict

import numpy as np

from detcore import figures
from detcore.evaluation import Comparison, Evaluation, Group
from detcore.evaluation.comparison import PAIRED_RESAMPLES
from detcore.evaluation.dataset import Flags, Integers
from detcore.evaluation.ordering import tally
from detcore.evaluation.resampling import FEW_UNITS, LEVEL
from detcore.report import comparison_tables, drawings, page, sentences, text
from detcore.report.comparison_tables import only, scores_on, surest_first
from detcore.report.data import Data, counts_data, pairing_data
from detcore.report.drawings import PictureUrl
from detcore.wording import Phrase, speaking, t

FORMAT = 1
_OBJECTS_IN_TEXT, _OBJECTS_ON_PAGE, _PICTURES_ON_PAGE = 10, 100, 6


def comparison_data(comparison: Comparison, language: str | None = None) -> Data:
    """Plain dictionaries and lists, ready for JSON. `language` changes only the sentences."""
    a, b = comparison.a, comparison.b
    with speaking(language):
        return {
            "format": FORMAT,
            "protocol": a.protocol,
            "match_iou": a.match_iou,
            "intervals": {
                "level": LEVEL,
                "resamples": PAIRED_RESAMPLES,
                "least_pictures": FEW_UNITS,
            },
            "a": _detector(a, comparison.titles[0]),
            "b": _detector(b, comparison.titles[1]),
            "in_brief": comparison_tables.in_brief(comparison),
            "overall": _group(comparison.overall),
            "per_class": {name: _group(one) for name, one in comparison.by_class.items()},
            "per_size": {name: _group(one) for name, one in comparison.by_size.items()} or None,
            "only_a": _objects(comparison, a, comparison.only_a),
            "only_b": _objects(comparison, b, comparison.only_b),
        }


def comparison_text(comparison: Comparison) -> str:
    """Tables for a terminal. `detcore.wording.localise` gives them in another language."""

    def worded() -> str:
        lists = {
            sentences.PAIRING: comparison_tables.pairing(comparison),
            sentences.IN_BRIEF: comparison_tables.in_brief(comparison),
        }
        return text.laid_out(lists, comparison_tables.all_tables(comparison, _OBJECTS_IN_TEXT))

    return Phrase.of(worded)


def comparison_page(
    comparison: Comparison,
    language: str | None = None,
    picture_url: PictureUrl | None = None,
) -> str:
    """A complete page. The arguments are those of `html_page`."""
    with speaking(language):
        body = comparison_body(comparison, picture_url, heading_level=2)
        return page.whole_page(t("Two detectors compared"), "", body)


def comparison_body(
    comparison: Comparison, picture_url: PictureUrl | None = None, *, heading_level: int = 3
) -> str:
    """The comparison, to go inside a page that has figures.css and `stylesheet()`."""
    tables = comparison_tables.all_tables(comparison, _OBJECTS_ON_PAGE)
    outcome, *more = comparison_tables.in_brief(comparison)
    sections = {
        t(sentences.PAIRING): page.bullets(comparison_tables.pairing(comparison), "report-pairing"),
        t(sentences.IN_BRIEF): page.outcome_line(outcome) + page.bullets(more, "report-brief"),
        **{table.title: page.folded_table(table) for table in tables},
        t("Pictures where they differ most"): _gallery(comparison, picture_url),
    }
    return page.sectioned(sections, heading_level)


def comparison_pictures(comparison: Comparison) -> list[str]:
    """The names of the pictures that the page draws."""
    return [comparison.truth.pictures.names[picture] for picture in _most_disputed(comparison)]


def _detector(evaluation: Evaluation, title: str) -> Data:
    return {
        "title": title or None,
        "pairing": pairing_data(evaluation),
        "summary": dict(evaluation.summary),
        "at_threshold": counts_data(evaluation.at_threshold),
    }


def _group(group: Group) -> Data:
    data = asdict(group)
    differences = data.pop("figures")
    for one in filter(None, differences.values()):
        one["interval"] = one["interval"] and list(one["interval"])
    return data | dict(differences)


def _objects(comparison: Comparison, finder: Evaluation, objects: Flags) -> list[Data]:
    truth = comparison.truth
    return [
        {
            "picture": truth.pictures.names[truth.picture[row]],
            "label": truth.class_names[truth.labels[row]],
            "box": truth.boxes[row].tolist(),
            **dict(zip(("score_a", "score_b"), scores_on(comparison, row), strict=True)),
        }
        for row in surest_first(finder, objects)
    ]


def _most_disputed(comparison: Comparison) -> Integers:
    truth = comparison.truth
    counts = tally(truth.picture[comparison.only_a | comparison.only_b], len(truth.pictures))
    most = np.argsort(-counts, kind="stable")[:_PICTURES_ON_PAGE]
    return most[counts[most] > 0]


def _gallery(comparison: Comparison, picture_url: PictureUrl | None) -> str:
    """The labelled boxes of the objects that only one found, on the pictures at hand."""
    truth, drawn = comparison.truth, []
    for picture in _most_disputed(comparison):
        name, size = truth.pictures.names[picture], drawings.frame(truth, picture)
        if size and picture_url and (url := picture_url(name)):
            here, scale = truth.picture == picture, 1 if truth.in_pixels else np.tile(size, 2)
            drawing = figures.picture(
                figures.Canvas(*size, name, url),
                figures.Layer(truth.boxes[here & comparison.only_a] * scale, "a"),
                figures.Layer(truth.boxes[here & comparison.only_b] * scale, "b"),
                show_legend=False,
            )
            drawn.append(figures.figure(drawing, name))
    return drawings.gallery(drawn, [("a", only("A")), ("b", only("B"))]) if drawn else ""
