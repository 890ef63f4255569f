"""The labs of the large detectors, and the recordings and weights that they load on demand."""

import json
import re
import shutil
import sys

import pytest
from playwright.sync_api import expect

from detcore import samples
from detcore.book import packaged_book
from detcore.inference import prepare
from detcore.press.runtime.payloads import LARGE
from tests.browser.driving import served
from tests.browser.labs import live_lab, output, page_of, set_field, settled
from tests.press.tiny_book import Folder
from tests.site.copies import run


def requests_of(page):
    asked = []
    page.on("request", lambda request: asked.append(request.url.rpartition("/")[2]))
    return asked


def test_words_follows_what_is_typed_and_loads_only_its_own_recordings(open_page, site_folder):
    page = open_page("th/index.html")
    asked = requests_of(page)
    page.goto(page.url.replace("th/index.html", page_of(site_folder, "words", "th")))
    lab = live_lab(page, "words")
    ginger = output(lab, "best").text_content()

    set_field(lab, "phrase", "รองเท้าผ้า").get_by_role("button", name="รองเท้าผ้าใบ").click()
    expect(settled(lab).locator(".lab-view")).to_contain_text("a photo of sneaker")
    expect(lab.locator("[name=phrase]")).to_have_value("รองเท้าผ้าใบ")
    assert output(set_field(lab, "phrase", "ginger cat"), "best").text_content() == ginger
    assert {name.split(".")[0] for name in asked if name.startswith("files-")} == {"files-owl-vit"}


def test_attention_starts_from_the_surest_query_of_each_picture(open_page, site_folder):
    lab = live_lab(open_page(page_of(site_folder, "attention"), "file"), "attention")
    set_field(lab, "rank", 60)
    expect(lab.locator(".lab-view")).to_contain_text("answers “no object”")
    surest = samples.candidates("cats", "detr").best_class().scores.argmax()
    expect(output(set_field(lab, "picture", "cats"), "query")).to_have_text(str(surest))


def test_a_plain_build_says_that_it_has_no_detr(open_page, site_folder):
    if any(site_folder.glob(f"assets/runtime/{LARGE}*")):
        pytest.skip("this site was built with --large-models")
    switch = live_lab(open_page("workbench/photo.html"), "photo").locator("[data-field=large]")
    expect(switch).to_contain_text("not in this copy")
    expect(switch.locator("input")).to_be_disabled()


@pytest.fixture(scope="module")
def full_site(tmp_path_factory):
    """The lab `photo` alone, built as by `make full`, with no slow recording to check."""
    book, handbook = Folder(tmp_path_factory.mktemp("full")), packaged_book()
    book.write(
        "mkdocs.yml",
        "site_name: Full\nuse_directory_urls: false\nplugins: [handbook]\n"
        "theme: { name: readthedocs, highlightjs: false }\n",
    )
    book.write("docs/index.md", "# Photo\n\n{{ lab photo }}\n")
    listed = (handbook.models / "recordings/recorded.toml").read_text(encoding="utf-8")
    astronaut = listed[listed.index("[pictures.astronaut]") : listed.index("[pictures.chelsea]")]
    book.write(
        "models/recordings/recorded.toml", re.sub("models = .*", 'models = ["photo"]', astronaut)
    )
    book.write("examples/labs/__init__.py", "")
    scripts = "examples/settings.py", "examples/labs/photo.py", "examples/labs/nms.py"
    for file in (*scripts, "models/photo.toml", "models/detr.toml", "photographs.lock"):
        shutil.copy(handbook.root / file, book.root / file)
    run(sys.executable, "-m", "detcore", "build", "--large-models", cwd=book.root)
    return book.site


def test_detr_comes_only_on_request_and_knows_more(full_site, new_context):
    assert f"/{LARGE}" not in json.dumps(
        json.loads((full_site / "release.json").read_bytes())["files"]
    )
    with served(full_site) as address:
        page = new_context().new_page()
        asked = requests_of(page)
        page.goto(f"{address}index.html?photo.large=1")
        lab = live_lab(page, "photo")
        expect(lab.locator("[data-field=large]")).to_contain_text(re.compile(r"loads \d\d\S* MB"))
        lab.locator("[name=own]").set_input_files(prepare(packaged_book()).pictures["boats"])
        expect(output(settled(lab), "candidates")).to_have_text("1,917")
        assert not [name for name in asked if name.startswith(LARGE)]

        expect(output(set_field(lab, "large", True), "candidates")).to_have_text("100")
        expect(lab.locator(".fig-table")).to_contain_text("boat")
        expect(lab.locator("[name=min_score]")).to_have_value("0.89")
        expect(output(set_field(lab, "large", False), "candidates")).to_have_text("1,917")
        expect(lab.locator("[name=min_score]")).to_have_value("0.3")


def test_a_device_without_the_memory_is_told_so(full_site, new_context):
    page = new_context().new_page()
    page.add_init_script("Object.defineProperty(navigator, 'deviceMemory', { value: 1 })")
    page.goto((full_site / "index.html").as_uri())
    lab = live_lab(page, "photo")
    expect(lab.locator("[data-field=large]")).to_contain_text("too little memory")
    expect(lab.locator("[name=large]")).to_be_disabled()
    expect(lab.locator("[name=camera]")).to_be_enabled()
