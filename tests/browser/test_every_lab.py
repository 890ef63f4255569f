"""Each lab of the built book draws in the browser what the build drew."""

import re

import pytest

from detcore.book import current_book
from detcore.press.live.labs import lab_names
from tests.browser.labs import live_lab, page_of

LABS = lab_names(current_book().examples)

# The build's view is read from the page's source, and parsed by the same browser.
BOTH_VIEWS = """(lab, source) => {
    const page = new DOMParser().parseFromString(source, 'text/html');
    const built = page.querySelector(`[data-lab="${lab.dataset.lab}"] .lab-view`);
    return [built, lab.querySelector('.lab-view')].map((view) => {
        const copy = view.cloneNode(true);
        for (const link of copy.querySelectorAll('[href], [src]')) {
            const name = link.hasAttribute('href') ? 'href' : 'src';
            const address = new URL(link.getAttribute(name), location);
            const isMade = ['blob:', 'data:'].includes(address.protocol);
            link.setAttribute(name, isMade ? 'a picture' : address.pathname);
        }
        for (const element of copy.querySelectorAll('*')) {
            const sorted = [...element.attributes].sort((a, b) => a.name.localeCompare(b.name));
            for (const item of sorted) element.setAttributeNode(element.removeAttributeNode(item));
        }
        return copy.innerHTML.replaceAll('><', '>\\n<');
    });
}"""


@pytest.mark.parametrize(("via", "language"), [("http", "en"), ("file", "th")])
@pytest.mark.parametrize("name", LABS)
def test_the_live_view_equals_the_built_one(open_page, site_folder, name, via, language):
    path = page_of(site_folder, name, language)
    lab = live_lab(open_page(path, via), name)
    built, live = lab.evaluate(BOTH_VIEWS, (site_folder / path).read_text(encoding="utf-8"))
    assert live.splitlines() == built.splitlines()
    assert built and "@site/" not in live
    assert lab.locator(".lab-status").text_content() == ""


def test_a_lab_teaches_with_scripts_off(open_page, site_folder):
    page = open_page(page_of(site_folder, "nms"), java_script_enabled=False)
    lab = page.locator("[data-lab=nms]")
    assert lab.get_attribute("data-state") == "static"
    assert int(lab.locator("output[name=kept]").text_content()) > 0
    assert lab.locator("input[name=min_score]").is_disabled()


def test_python_is_not_loaded_until_a_lab_is_near(new_context, site_url, site_folder):
    page = new_context(viewport={"width": 360, "height": 400}).new_page()
    asked = []
    page.on("request", lambda request: asked.append(request.url))
    page.goto(site_url("subpath") + page_of(site_folder, "nms"), wait_until="networkidle")
    assert not [address for address in asked if "/runtime/" in address]
    live_lab(page, "nms")
    parts = [address for address in asked if "/runtime/" in address]
    assert parts and len(parts) == len(set(parts))
    assert not [address for address in parts if re.search("/(onnx|model)-", address)]


def test_the_fonts_load_from_disk(open_page):
    page = open_page("th/index.html", "file")
    statuses = page.evaluate("""async () => {
        await Promise.allSettled([...document.fonts].map((font) => font.load()));
        return [...document.fonts].map((font) => [font.family, font.status]);
    }""")
    assert any("Thai" in family for family, _ in statuses)
    assert {status for _, status in statuses} == {"loaded"}
