"""An evaluation as HTML: a body for the lab, and a page that needs no other file."""

from pathlib import Path

from detcore import figures, wording
from detcore.evaluation import Evaluation
from detcore.figures import Style, decimal, percent, words
from detcore.report import drawings, sentences, tables
from detcore.report.drawings import PictureUrl
from detcore.report.recognition import PAGE_BODY, PAGE_ENDING, sealed_page
from detcore.report.tables import Table
from detcore.wording import escape, speaking, t

_ROWS_IN_VIEW = 15


def html_page(
    evaluation: Evaluation,
    language: str | None = None,
    picture_url: PictureUrl | None = None,
    *,
    notice: str = "",
) -> str:
    """A complete page, by default in the language in force.

    `picture_url` must give `data:` URLs. A `notice`, such as that this is a sample, is text that
    stands under the title.
    """
    with speaking(language):
        body = html_body(evaluation, picture_url, heading_level=2)
        return whole_page(t("Detector evaluation"), notice, body)


def whole_page(title: str, notice: str, body: str) -> str:
    styles = figures.STYLESHEET.read_text(encoding="utf-8") + stylesheet()
    banner = f'<p class="report-notice" role="note">{escape(t(notice))}</p>' if notice else ""
    return sealed_page(
        wording.language(),
        f"<title>{title}</title><style>{styles}</style></head>"
        f"{PAGE_BODY}<main><h1>{title}</h1>{banner}{body}{PAGE_ENDING}",
    )


def html_body(
    evaluation: Evaluation,
    picture_url: PictureUrl | None = None,
    *,
    heading_level: int = 3,
    advice_controls: str = "",
) -> str:
    """The report, styled by figures.css and `stylesheet()`.

    `advice_controls` is HTML to go under the advice, such as buttons for `advised_thresholds`.
    """
    advice, summary = tables.advice(evaluation), tables.summary(evaluation)
    counting = tables.counting(evaluation)
    counts = [make(evaluation) for make in (tables.cameras, tables.at_threshold, tables.classes)]
    figures_shown = (
        (name, name, value) for name, value in zip(summary.headers, summary.rows[0], strict=True)
    )
    sections = {
        t(sentences.PAIRING): bullets(sentences.pairing(evaluation), "report-pairing"),
        t(sentences.IN_BRIEF): _brief(evaluation),
        advice.title: drawings.curves(evaluation) + folded_table(advice) + advice_controls,
        counting.title: folded_table(counting),
        t(tables.MISTAKES): drawings.mistake_bars(evaluation),
        t(tables.WORST_PICTURES): _worst_pictures(evaluation, picture_url),
        **{table.title: folded_table(table) for table in counts},
        t(drawings.CONFUSION): drawings.confusion_matrix(evaluation),
        summary.title: f'<div class="report-figures">{figures.outputs(*figures_shown)}</div>'
        + _notes(summary.note),
    }
    return sectioned(sections, heading_level)


def sectioned(sections: dict[str, str], heading_level: int) -> str:
    """Each section that has content, under its title."""
    tag = f"h{heading_level}"
    parts = (
        f'<section><{tag} class="report-heading">{escape(title)}</{tag}>{content}</section>'
        for title, content in sections.items()
        if content
    )
    return f'<div class="report">{"".join(parts)}</div>'


def stylesheet() -> str:
    """The report's own styles, which go after figures.css."""
    return Path(__file__).with_name("report.css").read_text(encoding="utf-8")


def _brief(evaluation: Evaluation) -> str:
    counts = evaluation.at_threshold
    outcome, *more = sentences.managers_summary(evaluation)
    headline = figures.outputs(
        ("threshold", words.min_score, sentences.threshold(evaluation, counts.min_score)),
        (
            "misses_per_100",
            t("Missed, per 100 objects"),
            sentences.per_100(counts.fn, counts.objects),
        ),
        (
            "false_alarms_per_100",
            t("False alarms, per 100 objects"),
            sentences.per_100(counts.fp, counts.objects),
        ),
    )
    details = figures.outputs(
        ("tp", words.correct, counts.tp),
        ("fp", words.false_alarms, counts.fp),
        ("fn", words.missed, counts.fn),
        ("precision", words.precision, percent(counts.precision, 1)),
        ("recall", words.recall, percent(counts.recall, 1)),
        ("f1", "F1", decimal(counts.f1, limits=(0, 1))),
        ("cost", t(tables.TOTAL_COST), sentences.price(evaluation.cost)),
    )
    return (
        f"{outcome_line(outcome)}"
        f'<div class="report-headline">{headline}</div>{bullets(more, "report-brief")}'
        f"{details}{_notes(sentences.rule(evaluation))}"
    )


def _worst_pictures(evaluation: Evaluation, picture_url: PictureUrl | None) -> str:
    """Each with its boxes drawn on. Without their picture boxes say little, so those are listed."""
    drawn, listed = [], []
    for worst in evaluation.mistakes.worst_pictures(evaluation.min_score):
        url = picture_url(worst.name) if picture_url else None
        if url and (drawing := drawings.mistakes_on_picture(evaluation, worst, url)):
            drawn.append(drawing)
        else:
            listed.append(worst)
    key: list[tuple[Style, str]] = [
        ("correct", words.correct),
        ("false-alarm", words.false_alarms),
        ("missed", words.missed),
    ]
    content = drawings.gallery(drawn, key) if drawn else ""
    if listed:
        why = t("These are not drawn, because the picture files or their sizes were not given.")
        content += folded_table(tables.pictures(listed)) + figures.note(why)
    hint = t("Check the labels too: a real object that nobody labelled makes a false alarm.")
    return content and figures.note(hint) + content


def folded_table(table: Table) -> str:
    """A long table shows its first rows, and folds the rest away."""
    if not table.rows:
        return ""
    content = figures.table(table.headers, table.rows[:_ROWS_IN_VIEW])
    if rest := table.rows[_ROWS_IN_VIEW:]:
        more = t("{count:,} more", count=len(rest))
        content += (
            f"<details><summary>{more}</summary>{figures.table(table.headers, rest)}</details>"
        )
    return content + _notes(table.note)


def outcome_line(sentence: str) -> str:
    return f'<p class="report-outcome">{escape(sentence)}</p>'


def bullets(items: list[str], style: str) -> str:
    lines = "".join(f"<li>{escape(item)}</li>" for item in items)
    return f'<ul class="{style}">{lines}</ul>' if items else ""


def _notes(text: str) -> str:
    return "".join(figures.note(line) for line in text.splitlines())
