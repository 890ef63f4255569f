"""A chapter's numbers and claims stand in its lesson, and its drawing code apart from them."""

import ast
import sys

import pytest

from detcore.book import packaged_book
from tests.press.tiny_book import page_data
from tests.site.copies import run

EXAMPLES = packaged_book().examples
FIGURES = sorted(EXAMPLES.glob("*/figures.py"))


def test_every_number_of_a_chapter_comes_from_a_few_lines_of_its_lesson(built_site):
    pages = [page_data(page.read_text("utf-8")) for page in built_site.glob("chapters/*.html")]
    numbers = [one for page in pages for one in page["numbers"].values()]
    computed = [one for one in numbers if one["kind"] == "computed"]
    assert len(computed) > 100
    assert {one["file"].rpartition("/")[2] for one in computed} == {"lesson.py"}
    assert [one["expression"] for one in computed if one["code"].count("\n") >= 20] == []


@pytest.mark.parametrize("figures", FIGURES, ids=lambda path: path.parent.name)
def test_figures_claim_nothing_and_run_alone(figures):
    text = figures.read_text("utf-8")
    assert not [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Assert)]
    assert ".lesson import" not in text.partition("# %%")[2], "the page would run it twice"
    assert run(sys.executable, "-m", f"{figures.parent.name}.figures", cwd=EXAMPLES)


def test_no_lesson_or_lab_takes_a_cards_threshold_for_the_books():
    scripts = EXAMPLES.glob("*/*.py")
    calls = [
        (script, node)
        for script in scripts
        for node in ast.walk(ast.parse(script.read_text(encoding="utf-8")))
        if isinstance(node, ast.Call) and ast.unparse(node.func) == "samples.detections"
    ]
    assert calls
    assert [script for script, call in calls if len(call.args) < 3 and not call.keywords] == []
