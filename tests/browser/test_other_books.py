"""Books of an author's own, made by an installed `detcore` and opened from disk."""

import shutil

import pytest
from PIL import Image
from playwright.sync_api import expect

from detcore import samples
from detcore.book import packaged_book
from detcore.inference import prepare
from tests.browser.accessibility import PHONE, serious_violations, sideways_scroll
from tests.browser.blocks import run_block, verify
from tests.browser.labs import live_lab, output, set_field
from tests.press.tiny_book import Folder, fence
from tests.site.copies import run
from tests.site.installing import installed, wheel  # noqa: F401

LANGUAGES = """\
  - i18n:
      languages:
        - { locale: en, name: English, default: true }
        - { locale: th, name: ไทย }
        - { locale: de, name: Deutsch }

nav:"""


@pytest.fixture
def blank(installed, tmp_path):  # noqa: F811
    run(installed[0], "new", "--blank", "my book", cwd=tmp_path)
    book = Folder(tmp_path / "my book")
    book.command = lambda *words: run(installed[0], *words, cwd=book.root)
    return book


def opened(new_context, book, path, **options):
    page = new_context(**options).new_page()
    page.goto((book.site / path).as_uri())
    return page


def test_an_english_only_book(blank, new_context):
    assert "Every number and output matches" in blank.command("check")
    blank.command("build")
    page = opened(new_context, blank, "pendulum.html")
    assert not page.locator(".language-link, .language-menu").count()
    lab = set_field(live_lab(page, "pendulum"), "length", 4)
    expect(output(lab, "period")).to_have_text("4.01")
    assert run_block(page.locator("[data-example]").first, "print(6 * 7)").inner_text() == "42"
    expect(run_block(page.locator("[data-exercise]"))).to_contain_text("undoes a square root")
    counts = verify(page)
    assert counts["verified"] > 3 and counts["mismatched"] == counts["outputs-mismatched"] == 0
    assert page.evaluate("Object.keys(localStorage).filter((key) => key.includes('-edit:'))") == [
        "my book-edit:1:pendulum:pendulum/lesson.py#period"
    ]
    assert serious_violations(page) == []


def test_a_book_in_three_languages(blank, new_context):
    blank.edit("mkdocs.yml", "\nnav:", LANGUAGES)
    for page in list(blank.root.glob("docs/*.md")):
        for code in ("th", "de"):
            shutil.copyfile(page, page.with_suffix(f".{code}.md"))
    blank.command("translate")
    for code, mark in (("th", "ไทย"), ("de", "Deutsch")):
        blank.fill_catalogue(code, lambda english, mark=mark: f"{mark}: {english}")
    blank.command("build")

    page = opened(new_context, blank, "pendulum.html", viewport=PHONE)
    for name, run_button in (("ไทย", "รันและตรวจคำตอบ"), ("Deutsch", "Run and check")):
        page.locator(".language-menu summary").click()
        page.get_by_role("link", name=name, exact=True).click()
        lab = set_field(live_lab(page, "pendulum"), "length", 4)
        expect(lab.locator(".lab-view")).to_contain_text(f"{name}: Period in seconds4.01")
        exercise = page.locator("[data-exercise]")
        expect(exercise.locator("[data-action=run]")).to_have_text(run_button)
        expect(run_block(exercise)).to_contain_text(f"{name}: Twice the time")
        assert sideways_scroll(page) == 0


OWN_PICTURE = """\
from detcore import figures as fig
from detcore import samples

found = samples.detections("pictures/my cat.jpg", "photo")
print(found.names)
fig.show(fig.picture(samples.picture("pictures/my cat.jpg"), fig.detections_layer(found)))"""
OWN_LAB = """\
from detcore.figures import outputs
from detcore.live.controls import Choice, Form

TITLE = "Mine"


class Controls(Form):
    name = Choice("Picture", {"pictures/my cat.jpg": "a", "pictures/cup.png": "b"}, reloads=True)


async def load(host):
    yield (await host.detect("photo", await host.picture(host.controls.name))).best_class()


def view(controls, found):
    return outputs(("best", "Best", found.names[found.scores.argmax()]))
"""


def test_an_authors_own_picture_is_drawn_on_and_detected_in(blank, new_context):
    pictures = prepare(packaged_book()).pictures
    (blank.root / "docs/pictures").mkdir()
    for name, file in (("chelsea", "my cat.jpg"), ("coffee", "cup.png")):
        Image.open(pictures[name]).save(blank.root / "docs/pictures" / file)
    blank.write("examples/labs/mine.py", OWN_LAB)
    blank.write("docs/mine.md", f"# Mine\n\n{fence(OWN_PICTURE)}\n\n{{{{ lab mine }}}}\n")
    blank.edit("mkdocs.yml", "- press:", "- handbook:")
    blank.command("build")

    page = opened(new_context, blank, "mine.html")
    block = page.locator("[data-example]")
    expect(block.locator(".printed")).to_have_text("['Cat']")
    assert block.locator("image").get_attribute("width") == str(samples.picture("chelsea").width)
    assert verify(page)["outputs-verified"] == 1
    other = OWN_PICTURE.replace("my cat.jpg", "cup.png")
    expect(run_block(block, other).locator(".printed")).to_contain_text("Coffee cup")
    lab = live_lab(page, "mine")
    expect(output(lab, "best")).to_have_text("Cat")
    expect(output(set_field(lab, "name", "pictures/cup.png"), "best")).to_have_text("Coffee cup")


def test_sessions_and_formatted_output_in_a_site_with_another_theme(tmp_path, new_context):
    site = Folder(tmp_path)
    site.write(
        "mkdocs.yml",
        "site_name: Mine\nuse_directory_urls: false\nplugins: [press]\n"
        "theme: { name: readthedocs, highlightjs: false }\n",
    )
    blocks = [
        fence("x = 1", ' session="a"'),
        fence("x = 2\ntotal = 5"),
        fence("print([x, open('a.txt').read()])", ' session="a" workdir="docs" result="python"'),
        fence("print('*b*')", ' html="no" source="tabbed-left"'),
    ]
    site.write("docs/index.md", "# Home\n\n" + "\n\n".join(blocks) + "\n\nIt is {{ total }}.\n")
    site.write("docs/a.txt", "mine")
    site.build()
    page = opened(new_context, site, "index.html")
    assert verify(page) == {
        "verified": 1,
        "mismatched": 0,
        "outputs-verified": 2,
        "outputs-mismatched": 0,
    }
    assert run_block(page.locator("[data-example]").nth(2)).inner_text() == "[1, 'mine']"
    expect(page.locator(".example-output em")).to_be_hidden()
    page.get_by_text("Result", exact=True).click()
    expect(page.locator(".example-output em")).to_be_visible()
