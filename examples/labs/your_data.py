"""Evaluate the reader's own labels and detections, as `detcore evaluate` and `compare` do."""

import json
from collections.abc import AsyncIterator

from detcore import figures, report
from detcore.evaluation import Comparison, Evaluation, Goals
from detcore.live.actions import Download, download_button, set_button
from detcore.live.host import Host, Progress
from detcore.wording import escape, t
from labs._your_data_form import Controls, has_files
from labs._your_data_sets import DataSet, own_set, sample_set
from labs._your_data_sorting import sort_files

__all__ = ["TITLE", "Controls", "download", "load", "sort_files", "view"]

TITLE = t("Lab: evaluate your own detector")
STYLE = f"<style>{report.stylesheet()}</style>"


async def load(host: Host[Controls]) -> AsyncIterator[DataSet | Progress | None]:
    """The data is None until both sides have files."""
    controls = host.controls
    if host.changed == {"min_score"} and host.previous:
        data = host.previous
    elif not has_files(controls):
        data = sample_set(controls)
    elif controls.truth and controls.detections:
        yield Progress(t("Reading your files"))
        data = await own_set(host)
    else:
        yield None
        return
    yield data
    if isinstance(data.result, Comparison):
        shown = report.comparison_pictures(data.result)
    else:
        shown = report.pictures_shown(data.result.at(controls.min_score))
    if await data.album.open(host, shown):
        yield data


def view(controls: Controls, data: DataSet | None) -> str:
    if data is None:
        missing = Controls.detections if controls.truth else Controls.truth
        return figures.note(t("Now add: {label}", label=missing.label), announce=True)
    buttons = [download_button(t("Download the report"), "report")]
    if isinstance(data.result, Comparison):
        buttons.append(download_button(t("Download as JSON"), "json"))
        body = report.comparison_body(data.result, data.album.url)
    else:
        buttons.append(download_button(t("Classes as CSV"), "classes"))
        buttons.append(download_button(t("Thresholds as CSV"), "thresholds"))
        as_set = _as_set(data.result, controls)
        body = report.html_body(as_set, data.album.url, advice_controls=_use_buttons(as_set))
    notice = f'<p class="report-notice">{escape(data.notice)}</p>' if data.notice else ""
    problems = "".join(map(figures.note, data.album.problems.values()))
    return f"{STYLE}{notice}{problems}<p>{' '.join(buttons)}</p>{body}"


def download(controls: Controls, data: DataSet, kind: str) -> Download:
    if isinstance(data.result, Comparison):
        if kind == "json":
            text = json.dumps(report.comparison_data(data.result), indent=2, allow_nan=False)
            return Download("comparison.json", text, "application/json")
        page = report.comparison_page(data.result, picture_url=data.album.embedded.get)
        return Download("comparison.html", page)
    evaluation = _as_set(data.result, controls)
    # CSV has no place for a notice, so the name says it too.
    name = kind if has_files(controls) else f"sample-{kind}"
    if write := {"classes": report.as_csv, "thresholds": report.sweep_csv}.get(kind):
        return Download(f"{name}.csv", "\ufeff" + write(evaluation), "text/csv")
    page = report.html_page(evaluation, picture_url=data.album.embedded.get, notice=data.notice)
    return Download(f"{name}.html", page)


def _as_set(evaluation: Evaluation, controls: Controls) -> Evaluation:
    goals = Goals(
        controls.required_precision,
        controls.required_recall,
        controls.miss_cost,
        controls.false_alarm_cost,
    )
    return evaluation.at(controls.min_score, goals)


def _use_buttons(evaluation: Evaluation) -> str:
    buttons = (
        set_button(t("Use {score}: {goal}", score=one.text, goal=one.name), min_score=one.text)
        for one in report.advised_thresholds(evaluation).values()
    )
    return f"<p>{''.join(buttons)}</p>"
