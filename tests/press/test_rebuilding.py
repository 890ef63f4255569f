"""A preview writes only what changed, and ends up with the site that a fresh one would have."""

import sys

import pytest
from markdown import Markdown

from detcore.book import Book
from detcore.press.running import run_build
from detcore.press.settings import Options
from tests.press.tiny_book import EN, snapshot

PREVIEW = Options(draft=True, preview=True, dirty=True)


@pytest.mark.parametrize(
    ("file", "old", "new", "converted"),
    [
        (EN, "Scores vary.", "Scores differ.", 1),
        (EN, "Scores vary.", "All 12 vary. [Gone](gone.md)", 1),
        (EN, "{#counting}", "{#sums}", 2),
        ("examples/floor.py", "/ len(scores)", "/ 4", 2),
        ("examples/settings.py", "0.3", "0.3  # a remark", 2),
        (EN, "The floor", "The ceiling", 4),
        ("docs/facts/roe2016.toml", "A. Roe", "B. Roe", 4),
        ("mkdocs.yml", "Tiny", "Small", 4),
    ],
)
def test_an_edit_and_its_undoing(tiny, tmp_path, monkeypatch, file, old, new, converted):
    monkeypatch.setattr(sys, "argv", ["detcore", "--dirty"])
    texts, convert = [], Markdown.convert
    monkeypatch.setattr(
        Markdown, "convert", lambda md, text: texts.append(text) or convert(md, text)
    )

    def pages(folder, options):
        run_build(Book(tiny.root), folder, options)
        return {name: data for name, data in snapshot(folder).items() if "runtime/" not in name}

    tiny.edit(file, old, new)
    fresh = pages(tmp_path / "fresh", PREVIEW)
    tiny.edit(file, new, old)
    first = pages(tmp_path / "kept", PREVIEW)
    tiny.edit(file, old, new)
    texts.clear()
    assert pages(tmp_path / "kept", PREVIEW) == fresh
    assert len(texts) == converted
    tiny.edit(file, new, old)
    assert pages(tmp_path / "kept", PREVIEW) == first
