import shutil

import pytest
from markdown import Markdown

from tests.press.tiny_book import EN, snapshot


@pytest.fixture
def conversions(monkeypatch):
    """The Markdown that was really converted."""
    texts, convert = [], Markdown.convert
    monkeypatch.setattr(
        Markdown, "convert", lambda md, text: texts.append(text) or convert(md, text)
    )
    return texts


def test_a_prose_edit_converts_one_page_and_gives_the_clean_site(tiny, conversions):
    tiny.edit(EN, "Scores vary.", "Scores differ.")
    tiny.build()
    assert ["Scores differ." in text for text in conversions] == [True]
    rebuilt = snapshot(tiny.site)
    (tiny.root / ".cache/results/memo.json").write_bytes(b'{"cut sh')
    tiny.build()
    assert len(conversions) == 5
    assert snapshot(tiny.site) == rebuilt


def test_an_unchanged_page_follows_a_fact_and_the_files_that_it_links_to(tiny):
    tiny.add("[More](reference/more.md) {{ fact.roe2016.ap }}")
    tiny.write("docs/reference/more.md", "# More\n")
    tiny.build()
    tiny.edit("docs/facts/roe2016.toml", "42.0", "43.5")
    tiny.build()
    assert 'tabindex="0">43.5</span>' in tiny.read("site/01-floor.html")
    shutil.rmtree(tiny.root / "docs/reference")
    assert "`reference/more.md` leads nowhere" in tiny.detcore("build").said


def test_a_second_build_repeats_every_fault(tiny):
    tiny.add('We keep 12. [Gone](index.md#gone) $\\nothing$\n\n- ```python exec="on"\n  1\n  ```')
    first, second = tiny.detcore("build"), tiny.detcore("build")
    assert first.status == 1
    assert all(words in first.said for words in ("is typed", "an anchor", "cannot be drawn"))
    assert second == first


def test_an_extension_that_reads_files_is_never_stale(tiny):
    tiny.edit("mkdocs.yml", "tables,", "tables, pymdownx.snippets,")
    tiny.write("docs/reference/a.md", '# A\n\n--8<-- "part.txt"\n')
    for words in ("Old words", "New words"):
        tiny.write("part.txt", words)
        tiny.build()
        assert words in tiny.read("site/reference/a.html")
