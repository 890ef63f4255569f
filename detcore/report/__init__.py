"""An evaluation or a comparison as data, as terminal tables, and as a self-contained HTML page."""

from detcore.report.comparison import (
    comparison_body,
    comparison_data,
    comparison_page,
    comparison_pictures,
    comparison_text,
)
from detcore.report.data import as_data
from detcore.report.drawings import PictureUrl, pictures_shown
from detcore.report.page import html_body, html_page, stylesheet
from detcore.report.spreadsheet import as_csv, sweep_csv
from detcore.report.text import as_text
from detcore.report.thresholds import AdvisedThreshold, advised_thresholds

__all__ = [
    "AdvisedThreshold",
    "PictureUrl",
    "advised_thresholds",
    "as_csv",
    "as_data",
    "as_text",
    "comparison_body",
    "comparison_data",
    "comparison_page",
    "comparison_pictures",
    "comparison_text",
    "html_body",
    "html_page",
    "pictures_shown",
    "stylesheet",
    "sweep_csv",
]
