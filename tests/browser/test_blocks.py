"""Editing and running a block, the notes on numbers, and verify."""

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import PHONE, serious_violations, sideways_scroll
from tests.browser.blocks import CHAPTER, EDITABLE, page_data, run_block, verify
from tests.browser.static_labs import static_labs  # noqa: F401

ENDLESS = "while True:\n    pass"


@pytest.mark.parametrize(("path", "via"), [(CHAPTER, "http"), (f"th/{CHAPTER}", "file")])
def test_run_prints_what_the_build_printed(open_page, path, via):
    page = open_page(path, via)
    block = page.locator(f"{EDITABLE}:has(.printed)").last
    published = block.locator(".example-output").text_content()
    assert run_block(block).text_content() == published
    assert block.get_attribute("data-run") == "done"


def test_the_page_works_on_after_stop_an_error_and_a_flood(open_page):
    page = open_page(f"th/{CHAPTER}", viewport=PHONE)
    block = page.locator(EDITABLE).first
    original, published = block.locator("textarea").input_value(), block.locator(".example-output")
    published_html = published.inner_html()

    block.locator("textarea").fill(ENDLESS)
    block.locator("[data-action=run]").click()
    expect(block).to_contain_text("กำลังรัน…")
    block.locator("[data-action=stop]").click()
    expect(block).to_contain_text("หยุดแล้ว")
    expect(block.locator("[data-action=run]")).to_be_focused()

    output = run_block(block, "left = 1\nprint('<b>กรอบ</b>' * 99_999)\n1 / 0")
    assert output.locator(".printed").inner_text().startswith("<b>กรอบ</b>")
    assert len(output.inner_text()) < 25_000
    expect(output.locator(".output-cut")).to_be_visible()
    expect(output.locator(".error")).to_contain_text("บรรทัด 3: 1 / 0")
    assert sideways_scroll(page) <= 0
    expect(run_block(block, "print(left)")).to_contain_text("NameError")

    block.locator("[data-action=reset]").click()
    expect(block.locator("textarea")).to_have_value(original)
    assert published.inner_html() == published_html
    block.locator("[data-action=undo-reset]").click()
    expect(block.locator("textarea")).to_have_value("print(left)")


def test_an_endless_loop_is_ended_after_thirty_seconds(open_page):
    page = open_page(CHAPTER)
    page.clock.install()
    block = page.locator(EDITABLE).first
    block.locator("textarea").fill(ENDLESS)
    page.keyboard.press("Control+Enter")
    expect(block).to_contain_text("Running…")
    page.clock.fast_forward(25_000)
    assert block.get_attribute("data-run") == "running"
    page.clock.fast_forward(5_000)
    expect(block.locator("[data-tone=failure]")).to_be_visible(timeout=2_000)
    expect(run_block(block, "print(6 * 7)")).to_have_text("42")


def test_the_editor_indents_highlights_and_never_traps_the_keyboard(open_page):
    page = open_page(CHAPTER, "file")
    block = page.locator(EDITABLE).first
    field, run = block.locator("textarea"), block.locator("[data-action=run]")
    field.focus()
    page.keyboard.press("Tab")
    expect(run).to_be_focused()

    field.fill("")
    page.keyboard.type("if True:\nprint('ก่อน')\n")
    page.keyboard.press("Backspace")
    page.keyboard.type("x")
    expect(field).to_have_value("if True:\n    print('ก่อน')\nx")
    expect(block.locator(".hljs-string")).to_have_text("'ก่อน'")
    page.keyboard.press("ControlOrMeta+a")
    page.keyboard.press("Tab")
    expect(field).to_have_value("    if True:\n        print('ก่อน')\n    x")
    page.keyboard.press("Shift+Tab")
    expect(field).to_have_value("if True:\n    print('ก่อน')\nx")
    page.keyboard.press("ControlOrMeta+z")
    expect(field).to_have_value("    if True:\n        print('ก่อน')\n    x")
    page.keyboard.press("Escape")
    page.keyboard.press("Tab")
    expect(run).to_be_focused()


def first_number(page, kind):
    numbers = page_data(page)["numbers"]
    for key, source in numbers.items():
        shown = page.locator(f'article p span[data-number="{key}"]:visible')
        if source["kind"] == kind and shown.count():
            return shown.first, source
    raise AssertionError(f"The chapter has no {kind} number.")


def test_a_number_shows_its_code_or_its_citation(open_page):
    page = open_page(CHAPTER, "file", viewport=PHONE)
    note = page.locator(".number-note")
    number, source = first_number(page, "fact")
    number.click()
    expect(note).to_contain_text(source["citation"])

    number, source = first_number(page, "computed")
    number.focus()
    assert note.locator("pre").text_content() == source["code"]
    expect(note).to_be_in_viewport()
    assert sideways_scroll(page) <= 0
    assert serious_violations(page) == []
    page.keyboard.press("Enter")
    expect(note).to_be_focused()
    page.keyboard.press("Escape")
    expect(note).to_be_hidden()
    expect(number).to_be_focused()


def test_verify_points_at_a_wrong_number_and_a_wrong_output_and_ignores_edits(open_page):
    page = open_page(CHAPTER)
    number, source = first_number(page, "computed")
    number.evaluate("(number) => number.textContent = '987,654'")
    page.locator("[data-example] .printed").last.evaluate("(output) => output.append('!')")
    run_block(page.locator(EDITABLE).first, "print('edited')")

    counts = verify(page)

    assert (counts["mismatched"], counts["outputs-mismatched"]) == (1, 1)
    assert counts["verified"] > 0
    report = page.locator(".verify-report")
    expect(report).to_contain_text(f"the page says 987,654, this device got {source['text']}")
    expect(report.locator("[data-passed=false]")).to_be_visible()
    expect(page.locator("[data-differs]")).to_have_count(2)
    report.locator("[data-action=show-difference]").first.click()
    expect(number).to_be_focused()
    expect(number).to_be_in_viewport()


def test_a_numbers_note_leads_to_the_lines_that_compute_it(open_page):
    page = open_page(CHAPTER)
    page.locator("[data-number=first_removed]").click()
    page.get_by_role("link", name="Go to this code").click()
    field = page.locator("textarea:focus")
    expect(field).to_be_in_viewport()
    chosen = field.evaluate("(at) => at.value.slice(at.selectionStart, at.selectionEnd)")
    assert chosen.splitlines()[-1].startswith("first_removed = ")
