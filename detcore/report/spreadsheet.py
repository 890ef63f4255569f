"""An evaluation as CSV. An undefined figure is an empty cell, and no name can be a formula."""

import csv
import io
import re
from collections.abc import Iterable, Sequence

from detcore.evaluation import Evaluation
from detcore.report.data import counts_data, per_class

# Without the byte-order mark, Excel reads Thai names in the locale's encoding.
CSV_ENCODING = "utf-8-sig"


def as_csv(evaluation: Evaluation) -> str:
    """A row for each class."""
    columns = ["objects", *evaluation.summary, *counts_data(evaluation.at_threshold)]
    rows = ([inert(name), *figures.values()] for name, figures in per_class(evaluation).items())
    return csv_text(["class", *columns], rows)


def sweep_csv(evaluation: Evaluation) -> str:
    """A row for every score at which the counts change, from the highest down."""
    sweep = evaluation.sweep
    recall = sweep.recall.tolist() if sweep.objects else [None] * len(sweep)
    before = (sweep.min_scores, sweep.tp, sweep.fp, sweep.fn, sweep.precision)
    rows = zip(*(column.tolist() for column in before), recall, sweep.f1.tolist(), strict=True)
    return csv_text(list(counts_data(evaluation.at_threshold)), rows)


def inert(name: str) -> str:
    """Spreadsheets run a cell that starts with = + - or @, but not one that starts with '.

    One that splits cells at semicolons or tabs would find a cell after those too.
    """
    return re.sub(r"(^|[;\t\r\n])(?=[\s\"]*[=+\-@＝＋－＠])", r"\1'", name)


def csv_text(headers: Sequence[str], rows: Iterable[Sequence[object]]) -> str:
    text = io.StringIO()
    writer = csv.writer(text)
    writer.writerow(headers)
    writer.writerows(rows)
    return text.getvalue()
