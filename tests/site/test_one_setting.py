"""One line changes the book's IoU limit everywhere, and `detcore check` says where."""

import html
import re
import sys

import pytest

from detcore.book import Book
from detcore.figures import format_number
from detcore.press.copying import copy_book
from detcore.press.pages.gathering import read_pages
from detcore.press.running import read_settings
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


def test_check_names_each_affected_sentence_once(changed):
    said = run(sys.executable, "-m", "detcore", "check", cwd=changed.root, status=1)
    pages = read_pages(read_settings(changed))[0].values()
    parts = [(page, part) for page in pages for part in page.of_kind("number")]
    moved = [(page, part) for page, part in parts if part.text.startswith(KEY)]
    assert moved
    for page, part in moved:
        old, new = (format_number(value, part.text.partition(":")[2]) for value in (OLD, NEW))
        entry = f"{page.file}:{part.line}: {part.text}: {old} → {new}\n"
        assert (entry in said) == (page.language == "en")
    assert "the output of lab nms" in said
    assert "the output of example" in said


def test_the_old_value_is_left_nowhere(changed, built_site):
    # A draft, because the change may also make a claim false.
    run(sys.executable, "-m", "detcore", "build", "--draft", cwd=changed.root)
    site, old, sliders = changed.root / "site", rf"(?<![\d.]){re.escape(str(OLD))}0?(?!\d)", 0
    for page in read_pages(read_settings(changed))[0].values():
        if page.role != "book":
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
