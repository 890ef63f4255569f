"""What stands under a block belongs to the code on the page, or says that it does not."""

from playwright.sync_api import expect

from tests.browser.accessibility import PHONE, serious_violations, sideways_scroll
from tests.browser.blocks import CHAPTER, run_block, verify
from tests.browser.static_labs import static_labs  # noqa: F401

STALE = ".example-output[data-stale]"
SOLVED = (
    "def suppresses(a, b, same):\n    from detcore import iou\n    return same and iou(a, b) > 0.5"
)


def block(page, cell):
    return page.locator(f'[data-example$="#{cell}"]')


def change(block, before, after):
    field = block.locator("textarea")
    assert before in field.input_value()
    field.fill(field.input_value().replace(before, after))


def test_the_books_output_never_passes_for_an_edits(open_page):
    page = open_page(CHAPTER)
    floor = block(page, "floor")
    published = floor.locator(".example-output").inner_html()
    change(floor, "settings.MIN_SCORE", "0.01")
    expect(floor.locator(STALE)).to_contain_text("the book’s result, without your edit.")
    run_block(floor)
    expect(floor.locator(STALE)).to_have_count(0)

    page.reload()
    expect(floor.locator(STALE)).to_contain_text("the book’s result, without your edit.")
    assert verify(page)["outputs-mismatched"] == 0
    page.locator(".language-link").click()
    expect(floor.locator(STALE)).to_contain_text("นี่คือผลลัพธ์ของหนังสือ")
    floor.locator("[data-action=reset]").click()
    expect(page.locator(STALE)).to_have_count(0)
    assert floor.locator(".example-output").inner_html() == published


def test_blocks_build_on_edits_and_go_stale_with_them(open_page):
    page = open_page(CHAPTER, viewport=PHONE)
    floor, later, figure = (block(page, cell) for cell in ("floor", "ten-lines", "funnel"))
    published = later.locator(".printed").inner_text()
    change(floor, "settings.MIN_SCORE", "0.01")
    expect(block(page, "candidates").locator(STALE)).to_have_count(0)
    for one in (later, figure):
        expect(one.locator(STALE)).to_contain_text("without your edit of an earlier block")
    assert sideways_scroll(page) <= 0
    assert serious_violations(page) == []

    later.locator("[data-action=run-again]").click()
    expect(later).to_contain_text("Ran on this device")
    expect(later.locator(STALE)).to_have_count(0)
    assert len(later.locator(".printed").inner_text()) > len(published)

    change(floor, "0.01", "0.02")
    expect(later.locator(STALE)).to_contain_text("before you changed an earlier block")
    expect(later).not_to_contain_text("Ran on this device")
    floor.locator("[data-action=reset]").click()
    expect(later.locator(".example-output")).to_have_text(published)


def test_correct_goes_as_soon_as_the_answer_changes(open_page):
    exercise = open_page(CHAPTER).locator("[data-exercise]")
    expect(run_block(exercise, SOLVED)).to_contain_text("Correct")
    change(exercise, "0.5", "0.9")
    expect(exercise).not_to_contain_text("Correct")
    expect(exercise).not_to_contain_text("Ran on this device")
    expect(run_block(exercise).locator(".feedback code")).to_have_text("settings.IOU_LIMIT")


def test_an_edit_during_a_run_makes_its_result_stale(open_page):
    first = block(open_page(CHAPTER), "candidates")
    first.locator("textarea").fill("print(6 * 7)")
    first.evaluate("""(block) => {
        block.querySelector("[data-action=run]").click();
        const field = block.querySelector("textarea");
        field.value = "print(0)";
        field.dispatchEvent(new Event("input"));
    }""")
    expect(first.locator(STALE)).to_contain_text("42")
    expect(first.locator(STALE)).to_contain_text("before your last edit")


def test_a_broken_claim_is_explained_and_the_block_runs_on(open_page):
    soft = block(open_page(CHAPTER), "soft")
    change(soft, "settings.IOU_LIMIT", "0.99")
    output = run_block(soft)
    expect(output.locator(".false-claim")).to_contain_text("0 < lowered[1] < scores[1]")
    expect(output.locator(".printed")).to_have_text("[0.9 0.8]")
    expect(output).not_to_contain_text("AssertionError")


def test_a_stopped_run_keeps_its_output_or_leads_to_the_block_that_held_it_up(open_page):
    page = open_page(CHAPTER)
    first, later = block(page, "candidates"), block(page, "floor")
    first.locator("textarea").fill("print('<b>so far</b>')\nwhile True:\n    pass")
    for one, said in ((first, "<b>so far</b>"), (later, "an earlier one did not finish")):
        one.locator("[data-action=run]").click()
        expect(one).to_contain_text("Running…")
        page.wait_for_timeout(3000)
        one.locator("[data-action=stop]").click()
        expect(one.locator(".example-output:not([data-stale])")).to_contain_text(said)
    later.locator("[data-action=show-earlier]").click()
    expect(first.locator("textarea")).to_be_focused()
