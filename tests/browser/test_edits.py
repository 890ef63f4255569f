"""A reader's edits are never lost, and can be taken away or wiped."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from tests.browser.blocks import CHAPTER, EDITABLE, page_data
from tests.browser.firefox import FIREFOX, firefox
from tests.browser.static_labs import static_labs  # noqa: F401

# As a reader's browser holds it. Never regenerate this file: readers still have such entries.
FORMAT_1 = Path(__file__).parent / "fixtures" / "edits-format-1.json"
ANSWER = "[data-exercise] textarea"
EXAMPLE = f"{EDITABLE} textarea >> nth=0"


def downloaded(page):
    with page.expect_download() as download:
        page.locator("[data-action=download-edits]").click()
    return download.value.path().read_text(encoding="utf-8")


@pytest.mark.parametrize("via", ["subpath", "file"])
def test_edits_survive_a_reload_and_a_language_switch(open_page, via):
    page = open_page(CHAPTER, via)
    page.locator(EXAMPLE).fill("print('กรอบ')")
    page.locator(ANSWER).fill("")
    page.reload()
    expect(page.locator(EXAMPLE)).to_have_value("print('กรอบ')")
    if via == "file":
        # Firefox gives the twin page a storage of its own.
        page.add_init_script("localStorage.clear()")
    page.locator(".language-link").click()
    expect(page.locator("html")).to_have_attribute("lang", "th")
    expect(page.locator(EXAMPLE)).to_have_value("print('กรอบ')")
    expect(page.locator(ANSWER)).to_have_value("")
    assert "edits=" not in page.url


def test_edits_from_an_earlier_release_are_all_still_there(open_page):
    page = open_page(CHAPTER)
    exercise = page.locator("[data-exercise]").get_attribute("data-exercise")
    entries = json.loads(FORMAT_1.read_text(encoding="utf-8").replace("NAME", exercise))
    page.evaluate("(entries) => Object.assign(localStorage, entries)", entries)
    page.reload()

    expect(page.locator(ANSWER)).to_have_value("# คำตอบของฉัน")
    expect(page.locator("[data-exercise]")).to_contain_text("your edit of an earlier edition")
    panel = page.locator("[data-edits]")
    expect(panel.locator("details[open]")).to_contain_text("print('<b>block gone</b>')")
    script = downloaded(page)
    for code in ["คำตอบของฉัน", "block gone", "page gone", "cut short"]:
        assert code in script


def test_two_tabs_keep_each_others_edits_and_clear_together(open_page):
    first = open_page(CHAPTER)
    second = first.context.new_page()
    second.goto(first.url)
    starter = second.locator(ANSWER).input_value()
    first.evaluate("localStorage.setItem('another site', 'kept')")
    first.locator(EXAMPLE).fill("one = 1")
    second.locator(ANSWER).fill("two = 2")
    expect(second.locator(EXAMPLE)).to_have_value("one = 1")
    expect(first.locator(ANSWER)).to_have_value("two = 2")

    first.once("dialog", lambda question: question.dismiss())
    first.locator("[data-action=clear-edits]").click()
    expect(first.locator(ANSWER)).to_have_value("two = 2")
    first.once("dialog", lambda question: question.accept())
    first.locator("[data-action=clear-edits]").click()
    for tab in (first, second):
        expect(tab.locator(ANSWER)).to_have_value(starter)
    left = first.evaluate("Object.values(localStorage).join()")
    assert "kept" in left
    assert "one = 1" not in left


def test_when_storage_is_refused_the_reader_is_told_and_can_download(open_page):
    page = open_page(CHAPTER)
    page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error('full') } }")
    page.locator(ANSWER).fill("mine = 1")
    expect(page.locator("[data-exercise]")).to_contain_text("will not keep your edit")
    assert "mine = 1" in downloaded(page)
    with page.expect_event("dialog") as warning:
        page.close(run_before_unload=True)
    assert warning.value.type == "beforeunload"
    warning.value.accept()


@pytest.mark.skipif(not FIREFOX, reason="Firefox is not installed")
def test_edits_cross_the_language_switch_from_disk_in_firefox(site_folder, tmp_path):
    with firefox(tmp_path) as tab:
        tab.command("Navigate", url=(site_folder / CHAPTER).as_uri())

        def press(name, selector, **parameters):
            found = tab.command("FindElement", using="css selector", value=selector)
            tab.command(name, id=next(iter(found["value"].values())), **parameters)

        press("ElementSendKeys", ANSWER, text="\n# ของฉัน")
        press("ElementClick", ".language-link")
        assert "/th/" in tab.command("GetCurrentURL")["value"]
        script = f"return document.querySelector('{ANSWER}').value"
        assert "# ของฉัน" in tab.command("ExecuteScript", script=script)["value"]


def test_an_edit_follows_its_block_to_a_renamed_script(open_page):
    page = open_page(CHAPTER)
    published = {cell["id"]: cell["code"] for cell in page_data(page)["cells"]}
    name = "chapters/06-suppression"
    for block, code, original in [
        ("suppression.py#floor", "by_cell = 1", "what it was then"),
        ("gone.py#gone", "by_code = 2", published["suppression/lesson.py#soft"]),
    ]:
        edit = {"page": name, "block": block, "code": code, "original": original, "savedAt": 1}
        page.evaluate(
            "([key, edit]) => localStorage.setItem(key, edit)",
            [f"handbook-edit:1:{name}:{block}", json.dumps(edit)],
        )
    for _ in range(2):
        page.reload()
        for cell, code in (("floor", "by_cell = 1"), ("soft", "by_code = 2")):
            field = page.locator(f'[data-example="suppression/lesson.py#{cell}"] textarea')
            expect(field).to_have_value(code)
        expect(page.locator("[data-edits] details")).to_have_count(2)
