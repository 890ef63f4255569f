"""Search, the language link and the menu."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.accessibility import PHONE, serious_violations, sideways_scroll
from tests.browser.blocks import CHAPTER


def found(page, query):
    page.locator(".book-search input").fill(query)
    expect(page.locator(".search-results [role=status]")).to_have_text(re.compile("match|พบ"))
    return page.locator(".search-results a").evaluate_all("(links) => links.map((a) => a.href)")


@pytest.mark.parametrize("via", ["subpath", "file"])
def test_a_thai_word_is_found_inside_a_sentence(open_page, site_url, via):
    page = open_page(f"th/{CHAPTER}", via, viewport=PHONE)
    assert page.evaluate("typeof handbookSearchIndex") == "undefined"
    prose = page.locator("article > h2 + p").last
    anchor = prose.evaluate("(prose) => prose.previousElementSibling.id")
    middle = max(re.findall("[ก-๎]+", prose.inner_text()), key=len)[4:-4]

    assert f"{site_url(via)}th/{CHAPTER}#{anchor}" in found(page, middle)
    links = found(page, "กรอบ")
    assert len(set(links)) == len(links) > 3
    assert all(link.startswith(f"{site_url(via)}th/") for link in links)
    assert found(page, "กรอบNMS") == found(page, "กรอบ nms") != []
    assert sideways_scroll(page) <= 0


@pytest.mark.parametrize(
    ("folder", "leads_to"),
    [
        (
            "",
            {
                "NMS": "06-suppression",
                "non maximum supression": "06-suppression",
                "softnms": "06-suppression.html#soft-nms",
                "xyxy": "02-boxes.html#layouts",
                "center": "02-boxes.html#layouts",
                "bounding boxes": "02-boxes",
                "What is IoU?": "03-iou",
                "prior box": "04-anchors",
                "treshold": "08-threshold",
                "mAP": "09-average-precision",
                "training": "11-training",
                "fast rcnn": "13-beyond-ssd",
            },
        ),
        (
            "th/",
            {
                "NMS คืออะไร": "06-suppression",
                "anchor": "04-anchors",
                "คอนโวลูชั่น": "05-inside",
                "threshold": "08-threshold",
                "เทรนโมเดล": "11-training",
            },
        ),
    ],
)
def test_a_term_leads_to_its_chapter_before_the_manual(open_page, folder, leads_to):
    page = open_page(f"{folder}glossary.html")
    for query, chapter in leads_to.items():
        links = found(page, query)
        assert chapter in next(link for link in links if "glossary" not in link), query
        in_manual = [bool(re.search("/(reference|contributing)/", link)) for link in links]
        assert in_manual == sorted(in_manual)


@pytest.mark.parametrize(
    ("folder", "pairs"),
    [
        ("", "color/colour labeled/labelling tuktuk/tuk-tuk gray/grey license/licence 1917/1,917"),
        ("th/", "มอเตอร์ไซต์/มอเตอร์ไซค์ ตุกตุก/ตุ๊กตุ๊ก พิกเซิล/พิกเซล"),
    ],
)
def test_two_spellings_find_the_same(open_page, folder, pairs):
    page = open_page(f"{folder}glossary.html")
    for pair in pairs.split():
        one, other = (found(page, word) for word in pair.split("/"))
        assert one == other != [], pair


def test_english_search_by_keyboard(open_page):
    page = open_page(CHAPTER)
    page.keyboard.press("/")
    expect(page.locator(".book-search input")).to_be_focused()
    for nothing in ["zzzzqq", "<img src=x> [(\\ zzzzqq", "viewBox fig-line"]:
        assert found(page, nothing) == []
    links = found(page, "Soft-NMS")
    assert any(CHAPTER in link for link in links)
    assert not any("/th/" in link for link in links)
    assert serious_violations(page) == []
    page.keyboard.press("ArrowDown")
    page.keyboard.press("Enter")
    expect(page).to_have_url(links[0])
    expect(page.locator(".search-results")).to_be_hidden()


@pytest.mark.parametrize("via", ["subpath", "file"])
def test_the_language_link_keeps_the_heading_and_the_labs_settings(open_page, site_url, via):
    page = open_page(CHAPTER, via)
    slider = page.locator("[data-lab=nms] [name=min_score]")
    slider.fill("0.42")
    expect(page).to_have_url(re.compile("0.42"))
    heading = page.locator("article h2").nth(2)
    anchor = heading.get_attribute("id")
    heading.evaluate("(heading) => { heading.scrollIntoView(); scrollBy(0, 150) }")

    for folder in ["th/", ""]:
        page.locator(".language-link").click()
        address = re.escape(f"{site_url(via)}{folder}{CHAPTER}")
        expect(page).to_have_url(re.compile(rf"^{address}\?.*#{anchor}$"))
        expect(page.locator(f"#{anchor}")).to_be_in_viewport()
        expect(slider).to_have_value("0.42")


def test_the_menu_opens_by_keyboard_on_a_phone(open_page):
    page = open_page(CHAPTER, "file", viewport=PHONE)
    menu = page.locator(".md-sidebar--primary")
    expect(menu).to_be_hidden()
    page.locator("header label[for=__drawer]").press("Enter")
    expect(menu).to_be_in_viewport()
    page.keyboard.press("Escape")
    expect(menu).to_be_hidden()
