"""One line changes the book's IoU limit everywhere, and `detcore check` says where."""

import html
import re
import sys

import pytest

from detcore.book import Book
from detcore.press.copying import copy_book
from detcore.press.pages.reading import read_pages
from detcore.press.live.numbers import format_number
from tests.site.copies import REPOSITORY, lend_results, run

OLD, NEW = 0.5, 0.41
KEY = "settings.IOU_LIMIT"


@pytest.fixture(scope="module")
def changed(tmp_path_factory):
    book = Book(tmp_path_factory.mktemp("changed"))
    copy_book(Book(REPOSITORY), book.root)
    lend_results(book.root / ".cache/results")
    settings = book.examples / "settings.py"
    text = settings.read_text(encoding="utf-8")
    assert f"IOU_LIMIT = {OLD} " in text
    settings.write_text(text.replace(f"IOU_LIMIT = {OLD}", f"IOU_LIMIT = {NEW}"), encoding="utf-8")
    return book


def test_check_names_each_affected_sentence_in_both_languages(changed):
    said = run(sys.executable, "-m", "detcore", "check", cwd=changed.root, status=1)
    languages = set()
    for page in read_pages(changed).values():
        for part in page.of_kind("number"):
            if part.text.startswith(KEY):
                old, new = (format_number(v, part.text.partition(":")[2]) for v in (OLD, NEW))
                entry = f"{page.file}:{part.line}: {part.text}: {old} → {new}\n"
                assert entry in said
                assert new in said.partition(entry)[2].partition("\n")[0]
                languages.add(page.language)
    assert languages == {"en", "th"}
    assert "the output of lab nms" in said
    assert "the output of example" in said


def test_the_old_value_is_left_nowhere(changed, built_site):
    # A draft, because the change may also make a claim false.
    run(sys.executable, "-m", "detcore", "build", "--draft", cwd=changed.root)
    site, old, sliders = changed.root / "site", rf"(?<![\d.]){re.escape(str(OLD))}0?(?!\d)", 0
    for page in read_pages(changed).values():
        if not page.is_bilingual:
            continue  # the reference gives the library's default, which is not the book's setting
        built = site / ("th" if page.language == "th" else "") / f"{page.name}.html"
        source = built.read_text(encoding="utf-8")
        for spec, text in re.findall(rf'data-number="{KEY}:?([^"]*)"[^>]*>([^<]*)', source):
            assert text == format_number(NEW, spec), page.file
        for slider in re.findall(r'<input[^>]*name="iou_limit"[^>]*>', source):
            assert f'value="{NEW}"' in slider, page.file
            sliders += 1
        if page.name.startswith("models/"):
            # A card has a default of its own, and says at which limit it was once measured.
            source = re.sub(r"(?s)<(dl|table)\b.*?</\1>", "", source)
        words = html.unescape(re.sub(r"<[^>]+>", "", source))
        assert not re.search(rf"(?i)(iou.?limit|NMS at)\W{{1,5}}(float = )?{old}", words), page.file
        if KEY in page.text:
            typed = (part.text for part in page.of_kind("formula", "code", "fence", "typed"))
            assert not re.search(old, " ".join(typed)), page.file
    assert sliders >= 2

    def scripts(folder):
        return {file.name for file in folder.glob("assets/**/*.js")}

    assert scripts(site) != scripts(built_site), "the browser was given the old settings.py"
