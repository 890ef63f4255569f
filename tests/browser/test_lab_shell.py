"""The shell that all labs share, driven through labs that only repeat their values."""

import re

from PIL import Image
from playwright.sync_api import expect

from tests.browser.labs import expect_status, live_lab, output, set_field, settled
from tests.browser.workshop.examples.labs.library import workout


def test_controls_reach_python_and_the_address(open_workshop):
    page = open_workshop("controls.html")
    lab = live_lab(page, "controls")

    set_field(lab, "share", 0.75)
    set_field(lab, "words", "<b>ไทย</b> & more")
    assert output(lab, "share").text_content() == "0.75"
    assert output(lab, "words").text_content() == "<b>ไทย</b> & more"
    assert lab.locator("[data-field=share] .lab-readout").text_content() == "75%"
    expect(lab.locator(".lab-announcer")).to_contain_text("share 0.75")

    # Enter presses the button, whose `sets` follow the values. A number is brought within range.
    guess = lab.get_by_label("Guess")
    guess.fill("25")
    guess.press("Enter")
    expect(output(lab, "round")).to_have_text("2")
    assert output(settled(lab), "guess").text_content() == "20"
    expect(guess).to_be_focused()

    expect(page).to_have_url(re.compile(r"controls\.guess=20"))
    assert "round" not in page.url
    page.reload()
    lab = live_lab(page, "controls")
    assert lab.get_by_label("Share").input_value() == "0.75"
    assert [output(lab, name).text_content() for name in ("share", "round")] == ["0.75", "1"]


def test_what_a_view_asks_of_the_shell(open_workshop):
    page = open_workshop("controls.th.html")
    lab = live_lab(page, "controls")

    # A bounded slider stays at its end, steps back from there, and can be hidden.
    assert output(set_field(lab, "steps", 9), "step").text_content() == "9"
    lab.locator('[data-nudge="-1"]').click()
    expect(output(lab, "step")).to_have_text("8")
    expect(set_field(lab, "stepping", False).locator("[data-field=step]")).to_be_hidden()

    # The picture is drawn at four times its size. The box stops at the edge without shrinking.
    box = lab.locator("[data-drag]")
    box.hover()
    start = box.bounding_box()
    page.mouse.down()
    page.mouse.move(start["x"] + start["width"] / 2 + 60, start["y"], steps=5)
    expect(output(lab, "left")).to_have_text("25")
    page.mouse.move(1000, start["y"])
    page.mouse.up()
    expect(output(lab, "right")).to_have_text("100")
    page.keyboard.press("Shift+ArrowLeft")
    page.keyboard.press("ArrowLeft")
    expect(output(lab, "left")).to_have_text("69")
    expect(box).to_be_focused()

    page.evaluate("""() => {
        const counter = document.querySelector('output[name=countdown]');
        window.seen = [];
        new MutationObserver(() => seen.push(counter.textContent))
            .observe(counter, { characterData: true, childList: true, subtree: true });
    }""")
    lab.get_by_role("button", name="Count down").click()
    page.wait_for_function("seen.join() === '3,2,1,0'")

    with page.expect_download() as saving:
        lab.get_by_role("button", name="Save").click()
    assert saving.value.suggested_filename == "share.txt"
    assert saving.value.path().read_text(encoding="utf-8") == "สัดส่วน 0.3"


def test_the_newest_value_wins(open_workshop):
    lab = live_lab(open_workshop("controls.html"), "controls")
    painted = lab.evaluate("""async (lab) => {
        const [slider, shown] = lab.querySelectorAll('[name=share]');
        const painted = [];
        new MutationObserver(() => painted.push(shown.textContent))
            .observe(shown, { characterData: true, childList: true, subtree: true });
        for (let value = 31; value <= 90; value++) {
            slider.value = value / 100;
            slider.dispatchEvent(new Event('input', { bubbles: true }));
        }
        while ('busy' in lab.dataset) await new Promise(requestAnimationFrame);
        return painted;
    }""")
    assert painted == ["0.31", "0.9"]


def test_unfit_values_in_a_link_are_named_and_replaced(open_workshop):
    query = "controls.share=NaN&controls.steps=7&controls.left=20&unruly.manner=calm&other=kept"
    page = open_workshop(f"pair.html?{query}")
    lab = live_lab(page, "controls")
    expect_status(lab, "cannot use (share, steps)")
    shown = [output(lab, name).text_content() for name in ("share", "steps", "left")]
    assert shown == ["0.3", "5", "20"]
    assert lab.get_by_label("Share").input_value() == "0.3"
    assert page.url.endswith("?controls.left=20&unruly.manner=calm&other=kept")


def test_files_and_folders_reach_python_under_their_own_names(open_workshop, tmp_path):
    folder = tmp_path / "กล้อง"
    for camera in ("constructor", "cam2"):
        (folder / camera).mkdir(parents=True)
        (folder / camera / "0001.txt").write_text(f"ป้าย {camera}", encoding="utf-8")
    turned = Image.Exif()
    turned[0x0112] = 6
    Image.new("RGB", (40, 20), "black").save(folder / "turned.JPG", exif=turned)
    Image.new("RGBA", (3, 2000), (9, 9, 9, 0)).save(folder / "clear.png")

    page = open_workshop("device.html")
    lab = live_lab(page, "device")
    lab.locator("[webkitdirectory]").set_input_files(folder)
    expect(lab.locator("li")).to_have_text(
        [
            "กล้อง/cam2/0001.txt: ป้าย cam2",
            "กล้อง/clear.png: 3x2000 [255, 255, 255]",
            "กล้อง/constructor/0001.txt: ป้าย constructor",
            "กล้อง/turned.JPG: 20x40 [0, 0, 0]",
        ]
    )

    for kind, event in (("drop", "DragEvent"), ("paste", "ClipboardEvent")):
        page.evaluate(f"""() => {{
            const data = new DataTransfer();
            for (const text of ['one', 'two']) data.items.add(new File([text], '{kind}.txt'));
            const options = {{ dataTransfer: data, clipboardData: data, bubbles: true }};
            document.body.dispatchEvent(new {event}('{kind}', options));
        }}""")
        expect(lab.locator("li")).to_have_text([f"(2)/{kind}.txt: two", f"{kind}.txt: one"])

    Image.new("1", (9248, 6936)).save(tmp_path / "large.png")
    lab.locator("[name=own]").set_input_files(tmp_path / "large.png")
    expect(lab.locator("li")).to_have_text(["large.png: 4624x3468 [0, 0, 0]"])

    Image.new("1", (16000, 16000)).save(tmp_path / "huge.png")
    (tmp_path / "broken.jpg").write_bytes(b"\xff\xd8 not a picture")
    for name, reason in (("huge.png", "it has more than 250"), ("broken.jpg", "it is damaged")):
        lab.locator("[name=own]").set_input_files(tmp_path / name)
        expect(lab.locator(".lab-status")).to_have_text(re.compile(f"^{name}: {reason}"))
        expect(lab.locator(".lab-view")).to_have_text("There is no result for these inputs.")


def test_files_are_copied_when_chosen_and_can_be_cleared(open_workshop, tmp_path):
    small, large = tmp_path / "small.txt", tmp_path / "large.txt"
    small.write_text("as chosen", encoding="utf-8")
    lab = live_lab(open_workshop("device.html"), "device")
    lab.locator("[name=own]").set_input_files(small)
    settled(lab)
    small.write_text("saved again, and longer", encoding="utf-8")
    expect(set_field(lab, "letters", 6).locator("li")).to_have_text("small.txt: as cho")

    with large.open("wb") as file:  # too large to copy
        file.write(b"as chosen")
        file.truncate(300_000_000)
    lab.locator("[name=own]").set_input_files(large)
    expect(lab.locator("li")).to_have_text("large.txt: as cho")
    large.write_text("saved again", encoding="utf-8")
    expect_status(set_field(lab, "letters", 5), "changed or moved after you chose it")

    lab.get_by_role("button", name="Clear").click()
    expect(settled(lab).locator(".lab-status")).to_have_text("")
    expect(lab.locator(".lab-chosen")).to_have_text("or drop or paste here")
    expect(lab.locator("li")).to_have_count(0)


def test_enter_presses_only_the_button_that_a_field_names(open_workshop):
    lab = live_lab(open_workshop("controls.html"), "controls")
    lab.get_by_label("Words").fill("done")
    lab.get_by_label("Words").press("Enter")
    assert [output(settled(lab), name).text_content() for name in ("words", "answer")] == [
        "done",
        "0",
    ]


def test_a_view_fades_while_a_field_shows_what_is_not_yet_its_value(open_workshop):
    lab = live_lab(open_workshop("controls.html"), "controls")
    lab.get_by_label("Guess").fill("25")
    expect(lab.locator(".lab-view")).to_have_attribute("data-stale", "")
    lab.get_by_label("Guess").fill("0")
    expect(lab.locator(".lab-view[data-stale]")).to_have_count(0)


def test_a_shared_address_leads_to_its_lab(open_page):
    page = open_page("chapters/06-suppression.html#top")
    set_field(live_lab(page, "nms"), "min_score", 0.12)
    shared = open_page(page.url[page.url.index("chapters/") :])
    lab = settled(shared.locator("[data-lab=nms]"))
    expect(lab.locator(".lab-title")).to_be_in_viewport()
    assert lab.locator("[name=min_score]").input_value() == "0.12"


def test_the_trimmed_library_holds_all_that_the_book_uses(open_workshop):
    chances = set()
    for _ in range(2):
        lab = live_lab(open_workshop("library.html"), "library")
        chances.add(output(lab, "chance").text_content())
    assert len(chances) == 2, "the snapshot froze the random generator"
    assert output(lab, "workout").text_content() == workout()

    lab.get_by_role("button", name="Run").click()
    imported = output(settled(lab), "imported").text_content().split()
    assert "detcore.suppression" in imported and "detcore.inference" not in imported
