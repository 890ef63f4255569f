"""What holds for every page of the book. A new page is covered with no new code.

English is read from disk on a desktop, and Thai over HTTP, under a sub-path, on a phone.
"""

import gzip
import re
from urllib.parse import unquote

import pytest
from playwright.sync_api import expect

from detcore.book import current_book
from tests.browser.accessibility import (
    DESKTOP,
    PHONE,
    serious_violations,
    sideways_scroll,
    too_low_for_a_finger,
)
from tests.browser.blocks import page_data, run_block, verify
from tests.browser.static_labs import static_labs  # noqa: F401

DOCS = current_book().docs
PAGES = sorted(
    re.sub(r"^(.*)\.th$", r"th/\1", path.relative_to(DOCS).with_suffix("").as_posix()) + ".html"
    for path in DOCS.rglob("*.md")
)
MAX_CHAPTER_BYTES = 500_000
THAI_LETTER = re.compile("[ก-๛]")


@pytest.mark.parametrize("path", PAGES)
def test_page(path, new_context, site_url, site_folder):
    is_thai = path.startswith("th/")
    root = site_url("subpath" if is_thai else "file")
    page = new_context(viewport=PHONE if is_thai else DESKTOP).new_page()
    requested = set()
    page.on("request", lambda request: requested.add(request.url.partition("?")[0]))
    page.goto(root + path)
    page.evaluate("document.fonts.ready")

    files = [site_folder / unquote(url.removeprefix(root)) for url in requested if root in url]
    assert [file for file in files if not file.is_file()] == []
    if "chapters/" in path:
        assert sum(len(gzip.compress(file.read_bytes())) for file in files) < MAX_CHAPTER_BYTES
        check_python_reproduces(page)
    elif page.locator("[data-action=verify]").count():
        check_python_reproduces(page)

    page.evaluate("document.querySelectorAll('article details').forEach((d) => d.open = true)")
    for exercise in page.locator("[data-exercise]").all():
        (check_starter_fails if is_thai else check_solution_passes)(exercise)
    assert serious_violations(page) == []
    page.set_viewport_size(PHONE)
    assert sideways_scroll(page) <= 0


def check_python_reproduces(page):
    """Verify runs every block in order, and compares each output and number with the build's."""
    numbers = page_data(page)["numbers"]
    keys = page.locator("article [data-number]").evaluate_all(
        "(all) => all.map((number) => number.dataset.number)"
    )
    computed = sum(numbers[key]["kind"] != "fact" for key in keys)
    outputs = page.locator("[data-example] .example-output:has(*)").count()
    counts = verify(page)
    report = page.locator(".verify-report")
    assert report.locator("[data-passed=true]").count() == 1, report.inner_text()
    assert counts["mismatched"] == counts["outputs-mismatched"] == 0
    assert counts["verified"] >= computed
    assert counts["outputs-verified"] == outputs


def check_starter_fails(exercise):
    feedback = run_block(exercise).locator(".feedback[data-passed=false]")
    assert feedback.count() == 1, exercise.inner_text()
    assert THAI_LETTER.search(feedback.inner_text())


def check_solution_passes(exercise):
    output = run_block(exercise, exercise.locator(".solution pre").text_content())
    assert output.locator(".feedback[data-passed=true]").count() == 1, output.inner_text()


def test_every_control_on_a_phone_is_high_enough_for_a_finger(new_context, site_url):
    page = new_context(viewport=PHONE, has_touch=True).new_page()
    too_low = {}
    for path in PAGES:
        page.goto(site_url() + path)
        # Controls that appear only later, such as Stop, are measured too.
        page.evaluate("""() => {
          document.querySelectorAll("article details").forEach((fold) => fold.open = true);
          document.querySelectorAll("article :is(button, .lab-field)[hidden]")
            .forEach((control) => control.hidden = false);
        }""")
        too_low |= {markup: (path, height) for height, markup in too_low_for_a_finger(page)}
    assert too_low == {}


def test_every_page_reads_fully_with_scripts_off(new_context, site_url):
    page = new_context(java_script_enabled=False, viewport=PHONE).new_page()
    # What a reader cannot see, other than by opening a fold.
    unseen = """() => [...document.querySelectorAll(
        "article :is(h1, h2, [data-number], .example-code, .example-output > *, .lab-view > *)"
      )].filter((part) => !part.closest("details, style") && !part.checkVisibility())
        .map((part) => part.outerHTML.slice(0, 200))"""
    for path in PAGES:
        page.goto(site_url("file") + path)
        expect(page.locator("article h1")).to_be_visible()
        assert page.evaluate(unseen) == [], path
        assert page.locator("button[data-action]:visible, .book-search:visible").count() == 0, path
        assert sideways_scroll(page) <= 0, path
        twin = path.removeprefix("th/") if path.startswith("th/") else f"th/{path}"
        link = page.locator(".language-link").evaluate("(link) => link.href")
        assert link == site_url("file") + twin


def test_a_dark_page_prints_in_the_light_colours(open_page):
    page = open_page("chapters/03-iou.html", "file", color_scheme="light")

    def ink():
        return page.locator("article h1").evaluate("(title) => getComputedStyle(title).color")

    light = ink()
    page.evaluate("document.body.dataset.mdColorScheme = 'slate'")
    assert ink() != light
    page.emulate_media(media="print")
    assert ink() == light
