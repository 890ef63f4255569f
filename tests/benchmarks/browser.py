"""The site in Chromium: start-up beside stock Pyodide, sliders, the camera, weight and memory.

It uses the site named by `DETCORE_TEST_SITE`, else `site/`. Times come from the page's own clock.
Linux only.
"""

import gzip
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path
from urllib.parse import urlsplit

from playwright.sync_api import sync_playwright

import detcore
from detcore.book import current_book
from detcore.press.runtime.bytecode import pyodide_folder
from detcore.press.runtime.interpreter import browser_wheels
from tests.benchmarks._processes import slowed, tab_peak_megabytes, wait_for_rest
from tests.benchmarks.evaluation import write_files
from tests.benchmarks.harness import Row
from tests.browser.driving import launch_chromium, served
from tests.browser.labs import live_lab, output, page_of, set_field, settled
from tests.evaluation.made_up import coco_like

SPEEDS = {1: "", 6: ", CPU slowed 6×"}
START_ROUNDS = {1: 3, 6: 1}
MOVES = {1: 40, 6: 10}
CAMERA_FRAMES = {1: 60, 6: 10}

STOCK_PAGE = """<!doctype html><script type="module">
    import { loadPyodide } from "./pyodide.mjs";
    const python = await loadPyodide();
    await python.loadPackage(new URL("%s", location).href);
    await python.pyimport("micropip").install(new URL("%s", location).href);
    if (python.runPython("import numpy; int(numpy.arange(4).sum())") === 6) {
        document.body.dataset.state = "live";
    }
</script>"""
TELL_WHEN_LIVE = """new MutationObserver((changes) => {
    if (changes.some(({ target }) => target.dataset.state === 'live')) {
        console.log('live', performance.now());
    }
}).observe(document, { subtree: true, attributeFilter: ['data-state'] })"""
# A move ends when its result is on the screen, rastering included: the browser reports that moment
# for a piece of text that is added in the same frame.
SLIDE = """async (lab, [name, values]) => {
    const slider = lab.querySelector(`input[name=${name}]`);
    const patched = () => new Promise((done) => new MutationObserver((_, watcher) => {
        if (!('busy' in lab.dataset)) watcher.disconnect(), done();
    }).observe(lab, { attributeFilter: ['data-busy'] }));
    const holder = document.body.appendChild(document.createElement('div'));
    holder.style = 'position:fixed;top:0;width:20px;height:20px;z-index:99;contain:strict';
    const shown = () => new Promise((done) => {
        new PerformanceObserver((_, watcher) => (watcher.disconnect(), done()))
            .observe({ type: 'element' });
        holder.innerHTML = '<p elementtiming="mark" style="margin:0">.</p>';
    });
    const times = [], tasks = [0];
    new PerformanceObserver((list) => tasks.push(...list.getEntries().map((task) => task.duration)))
        .observe({ type: 'longtask' });
    for (const value of values) {
        const start = performance.now();
        slider.value = value;
        slider.dispatchEvent(new Event('input', { bubbles: true }));
        if (!('busy' in lab.dataset)) continue;
        await patched();
        await shown();
        times.push(performance.now() - start);
        await new Promise((done) => setTimeout(done, 10));
    }
    return [times, Math.max(...tasks)];
}"""
MODEL_RUNS = """(count) => new Promise((done) => {
    const runs = [];
    new PerformanceObserver((list, watcher) => {
        runs.push(...list.getEntriesByName('model').map((run) => run.toJSON()));
        if (runs.length > count) watcher.disconnect(), done(runs);
    }).observe({ type: 'measure' });
})"""
TIME_NEXT_LOAD = """(lab) => {
    let start;
    lab.addEventListener('change', () => start = performance.now(), { capture: true, once: true });
    window.loadTime = new Promise((done) => new MutationObserver(() => {
        if (start && !('busy' in lab.dataset)) done(performance.now() - start);
    }).observe(lab, { attributeFilter: ['data-busy'] }));
}"""


def run(seed):
    site = Path(os.environ.get("DETCORE_TEST_SITE", current_book().root / "site"))
    with sync_playwright() as playwright, served(site) as address, _stock_site() as stock:
        pages = {
            name: address + page_of(site, name)
            for name in ("nms", "threshold", "photo", "your-data")
        }
        with launch_chromium(playwright) as browser:
            yield from _start_up(browser, f"{pages['nms']}#lab-nms", stock)
            yield from _weights(browser, site, address)
            yield from _camera(browser, pages["photo"])
        # Frames are drawn as soon as they are ready, so that no time is spent waiting for 60 Hz.
        with launch_chromium(playwright, "--disable-frame-rate-limit") as browser:
            yield from _sliders(browser, pages)
            yield from _your_data(browser, pages["your-data"], seed)


@contextmanager
def _new_page(browser, **options):
    with browser.new_context(service_workers="block", **options) as context:
        context.set_default_timeout(300_000)
        yield context.new_page()


@contextmanager
def _open_lab(browser, address, name, **options):
    with _new_page(browser, viewport={"width": 1280, "height": 1000}, **options) as page:
        page.goto(address)
        yield live_lab(page, name)


def _start_up(browser, chapter, stock):
    def milliseconds(address, factor):
        with _new_page(browser) as page:
            page.add_init_script(TELL_WHEN_LIVE)
            wait_for_rest(browser)
            with (
                slowed(browser, factor),
                page.expect_console_message(lambda said: said.text.startswith("live ")) as said,
            ):
                page.goto(address, wait_until="commit")
            return float(said.value.text.split()[1])

    for factor, suffix in SPEEDS.items():
        rounds = [
            (milliseconds(chapter, factor), milliseconds(stock, factor))
            for _ in range(START_ROUNDS[factor])
        ]
        ours, theirs = map(statistics.median, zip(*rounds, strict=True))
        work = f"Opening a chapter, cold, to a live lab{suffix}"
        peer, target = "stock Pyodide, micropip, NumPy", None if suffix else 2
        yield Row(work, ours, peer=peer, theirs=theirs, least_ratio=target)


def _sliders(browser, pages):
    with _open_lab(browser, pages["nms"], "nms") as lab:
        yield from _slide(browser, lab, "nms", "min_score", median=16, worst=50)
        set_field(lab, "min_score", 0)
        assert output(lab, "passing").text_content() == "1,917"
        yield from _slide(browser, lab, "nms on all 1,917 boxes", "iou_limit", worst=50)
    with _open_lab(browser, pages["threshold"], "threshold") as lab:
        yield from _slide(browser, lab, "threshold", "min_score", median=16, worst=50)


def _slide(browser, lab, title, slider, median=None, worst=None, most_moves=None):
    """Moves `slider` across its whole range."""
    lab.locator(".lab-view").evaluate("view => view.scrollIntoView({ block: 'center' })")
    wait_for_rest(browser)
    for factor, suffix in SPEEDS.items():
        moves = min(MOVES[factor], most_moves or MOVES[factor])
        with slowed(browser, factor):
            times, task = lab.evaluate(SLIDE, [slider, [move / moves for move in range(moves)]])
        settled(lab)
        work = f"Slider to repaint, {title}{suffix}"
        yield Row(f"{work}: median", statistics.median(times), most=None if suffix else median)
        yield Row(f"{work}: worst", max(times), most=None if suffix else worst)
        long_task = "longest main-thread task (0 if none passes 50 ms)"
        yield Row(f"{work}: {long_task}", task, most=None if suffix else worst)


def _weights(browser, site, address):
    with _new_page(browser, viewport={"width": 360, "height": 640}) as page:
        paths = set()
        page.on("request", lambda request: paths.add(urlsplit(request.url).path[1:]))
        page.goto(address + page_of(site, "nms", "th"), wait_until="networkidle")
        chapter = {path for path in paths if (site / path).is_file()}
        live_lab(page, "nms")
    lab = {path for path in paths - chapter if "/runtime/" in path}
    python = {path for path in lab if "/runtime/files." not in path}

    def size(paths):
        return sum(len(gzip.compress((site / path).read_bytes())) for path in paths)

    yield Row("A chapter before Python loads, gzipped", size(chapter) / 1e3, "kB", most=500)
    yield Row("Python, NumPy and detcore, gzipped", size(python) / 1e6, "MB", most=13)
    yield Row("The book's recordings, gzipped", size(lab - python) / 1e6, "MB")


def _camera(browser, address):
    with _open_lab(browser, address, "photo", permissions=["camera"]) as lab:
        lab.locator("input[name=camera]").check()
        [worker] = lab.page.workers
        worker.evaluate(MODEL_RUNS, 30)  # the browser optimises the model's code as it runs
        alone = {}
        for factor, suffix in SPEEDS.items():
            with slowed(browser, factor):
                runs = worker.evaluate(MODEL_RUNS, CAMERA_FRAMES[factor])
            frame = (runs[-1]["startTime"] - runs[0]["startTime"]) / (len(runs) - 1)
            alone[factor] = statistics.mean(run["duration"] for run in runs[:-1])
            target = None if suffix else 1 / 1.3
            peer = "the ONNX run alone"
            yield Row(f"Camera frame{suffix}", frame, "ms", peer, alone[factor], least_ratio=target)
        yield Row("Slowing by 6×, as the worker's ONNX run felt it", alone[6] / alone[1], "times")
        peak = tab_peak_megabytes(browser)
        yield Row("The tab's peak memory, with a model running", peak, "MB", most=400)


def _your_data(browser, address, seed):
    work = "your-data, 5,000 pictures and 40,000 detections"
    with tempfile.TemporaryDirectory() as folder, _open_lab(browser, address, "your-data") as lab:
        truth, detections = write_files(coco_like(seed, 5000, 40_000), Path(folder), seed)
        expected = detcore.evaluate(truth, detections).summary["AP"]

        def choose(name, path):
            lab.evaluate(TIME_NEXT_LOAD)
            lab.locator(f'[data-field="{name}"] input').first.set_input_files(path)
            return lab.page.evaluate("loadTime")

        choose("truth", truth)
        for factor, suffix in SPEEDS.items():
            wait_for_rest(browser)
            copy = shutil.copy(detections, Path(folder, f"detections-{factor}.json"))
            with slowed(browser, factor):
                milliseconds = choose("detections", copy)
            assert output(lab, "AP").text_content() == f"{expected:.3f}"
            yield Row(f"From files to report, {work}{suffix}", milliseconds)
        yield from _slide(browser, lab, work, "min_score", most_moves=5)
        yield Row(f"The tab's peak memory, {work}", tab_peak_megabytes(browser), "MB")


@contextmanager
def _stock_site():
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(shutil.copytree(pyodide_folder(), Path(scratch, "stock")))
        numpy = next(wheel for wheel in browser_wheels() if wheel.name.startswith("numpy"))
        shutil.copy(numpy, folder)
        fetch = [sys.executable, "-m", "pip", "download", "-q", "--no-deps", "micropip"]
        subprocess.run([*fetch, "--python-version=3.14", "-d", folder], check=True)
        page = STOCK_PAGE % (next(folder.glob("micropip*.whl")).name, numpy.name)
        (folder / "index.html").write_text(page, encoding="utf-8")
        with served(folder) as address:
            yield address
