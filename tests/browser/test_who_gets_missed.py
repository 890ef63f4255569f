"""Chapter 10's labs, with the real detectors, from disk."""

import shutil

from playwright.sync_api import expect

from tests.browser.labs import live_lab, output, set_field, settled

PAGE = "chapters/10-who-gets-missed.html"


def count(lab, name):
    return int(output(lab, name).text_content().split(" / ")[0].replace(",", ""))


def test_the_detector_breaks_as_the_picture_shrinks_and_the_trials_are_kept(open_page):
    lab = live_lab(open_page(PAGE, "file"), "resolution")
    recorded = count(lab, "found")
    set_field(lab, "width", 0)
    expect(lab).to_contain_text("How many objects can you still make out?")
    start = lab.locator("[data-field=run] button")
    expect(start).to_contain_text(" MB)")
    start.click()
    expect(output(lab, "found")).to_be_visible(timeout=120_000)
    worst = count(settled(lab), "found")
    best = count(set_field(lab, "width", 8), "found")
    assert worst < recorded / 4 and abs(best - recorded) <= recorded / 3
    bars = lab.locator(".fig-bars").first.locator("li > :last-child")
    expect(bars).to_have_text([str(best), *"–" * 7, str(worst)])


def test_a_census_can_be_stopped_and_keeps_unreadable_files_apart(open_page, site_folder, tmp_path):
    lab = live_lab(open_page(PAGE, "file"), "census")
    set_field(lab, "cameras", 48)
    lab.locator("[data-field=run] button").click()
    expect(lab).not_to_contain_text("are recorded")
    expect(lab).to_contain_text("Street 2: machine", timeout=120_000)
    lab.get_by_role("button", name="Stop").click()
    expect(lab.locator(".lab-status progress")).to_have_count(0)
    counted = count(settled(lab), "read")
    assert 2 <= counted < 48
    assert lab.locator("figcaption", has_text="not counted yet").count() == 48 - counted

    person = shutil.copy(site_folder / "assets/pictures/astronaut.webp", tmp_path)
    broken = shutil.copy(__file__, tmp_path / "broken.jpg")
    lab.locator("[name=own]").set_input_files([person, broken])
    expect(output(lab, "unreadable")).to_have_text("1", timeout=120_000)
    expect(lab).to_contain_text("broken.jpg: could not be read: it is damaged")
    expect(lab.locator("tbody")).to_contain_text("Person")
    assert count(lab, "read") == 1

    lab.locator("[data-field=run] button").click()
    expect(output(settled(lab), "read")).to_have_text("1 / 2")
    expect(lab.locator("[data-field=cameras]")).to_be_hidden()
    lab.get_by_role("button", name="Clear").click()
    expect(lab).to_contain_text("Street 1: machine")
