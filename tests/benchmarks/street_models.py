"""A frame through `street-yolo` and through `street`, taking turns in one tab."""

import sys
import tempfile
from pathlib import Path

from playwright.sync_api import sync_playwright

from tests.benchmarks.harness import Row
from tests.browser.driving import launch_chromium
from tests.browser.labs import live_lab, output, settled
from tests.press.tiny_book import Folder
from tests.site.copies import run as command

LAB = """\
from statistics import median

from detcore.figures import outputs
from detcore.live.controls import Button, Form

TITLE = "Race"


class Controls(Form):
    start = Button("Start", reloads=True)


async def load(host):
    times = {"street": [], "street-yolo": []}
    picture = await host.picture("street-jam")
    for _ in range(40 if host.controls.start else 0):
        for model in times:
            start = host.clock()
            await host.detect(model, picture)
            times[model].append(1000 * (host.clock() - start))
    yield {model: median(taken[20:] or [0]) for model, taken in times.items()}  # once it is warm


def view(controls, medians):
    return outputs(*((model, model, f"{taken:.1f}") for model, taken in medians.items()))
"""


def run(seed):
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        book = Folder(Path(folder))
        book.write(
            "mkdocs.yml",
            "site_name: Race\nuse_directory_urls: false\nplugins: [handbook]\n"
            "theme: { name: readthedocs, highlightjs: false }\n",
        )
        book.write("docs/index.md", "# Race\n\n{{ lab race }}\n")
        book.write("examples/labs/__init__.py", "")
        book.write("examples/labs/race.py", LAB)
        command(sys.executable, "-m", "detcore", "build", cwd=book.root)
        with launch_chromium(playwright) as browser:
            page = browser.new_page()
            page.set_default_timeout(300_000)
            page.goto((book.site / "index.html").as_uri())
            live_lab(page, "race").get_by_role("button", name="Start").click()
            lab = settled(page.locator("[data-lab]"))
            ssd, yolo = (
                float(output(lab, name).text_content()) for name in ("street", "street-yolo")
            )
    yield Row("A 720p frame through `street-yolo`", yolo, "ms", "`street`", ssd, least_ratio=1 / 3)
