"""Saving the book, and never mixing two releases."""

import json
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest
from playwright.sync_api import expect

from detcore.press.site.offline import WORKER_BUNDLE, seal_release
from tests.browser.blocks import CHAPTER, EDITABLE, run_block
from tests.browser.driving import served

PANEL = "[data-save-offline]"


class Host:
    """A tiny book with the real shell, on a server that lets browsers cache for ten minutes."""

    def __init__(self, folder, site_folder):
        self.folder, self.requests, self.broken = folder, [], set()
        (folder / "assets").mkdir()
        for script in ["assets/shell.js", WORKER_BUNDLE]:
            shutil.copyfile(site_folder / script, folder / script)
        (folder / "assets/same.bin").write_bytes(bytes(300_000))
        self.publish("first")

    def publish(self, edition):
        page = (
            f'<!doctype html><html lang="en"><head></head><article><h1>{edition}</h1><h2></h2>'
            '<div data-save-offline></div></article><script src="assets/edition.js"></script>'
            '<script src="assets/shell.js"></script>'
        )
        for name in ["index.html", "other.html"]:
            (self.folder / name).write_text(page, encoding="utf-8")
        script = f"document.querySelector('h2').append('{edition}')"
        (self.folder / "assets/edition.js").write_text(script, encoding="utf-8")
        seal_release(self.folder)
        self.requests.clear()


class CachingHandler(SimpleHTTPRequestHandler):
    def do_GET(self):
        host, name = self.server.host, self.path.partition("?")[0].lstrip("/")
        host.requests.append(name)
        # Editions are published within a second, which modification times cannot tell apart.
        del self.headers["If-Modified-Since"]
        if name not in host.broken and "everything" not in host.broken:
            super().do_GET()

    def end_headers(self):
        self.send_header("Cache-Control", "max-age=600")
        super().end_headers()

    def log_message(self, *arguments):
        pass


@pytest.fixture
def host(tmp_path, site_folder):
    handler = partial(CachingHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        server.host = Host(tmp_path, site_folder)
        server.host.url = f"http://127.0.0.1:{server.server_port}/"
        threading.Thread(target=server.serve_forever, args=(0.05,), daemon=True).start()
        yield server.host
        server.shutdown()


@pytest.fixture
def page(host, new_context):
    page = new_context().new_page()
    page.goto(host.url)
    return page


def save(page, outcome="saved"):
    page.locator("[data-action=save-offline]").click()
    expect(page.locator(PANEL)).to_have_attribute("data-state", outcome)


def expect_edition(page, edition):
    expect(page.locator("h1, h2")).to_have_text([edition, edition])


def look_for_update(page):
    """As the browser does by itself after a visit; it returns when the attempt has ended."""
    page.evaluate("""async () => {
      const worker = (await (await navigator.serviceWorker.ready).update()).installing;
      while (worker?.state === "installing") await new Promise((on) => worker.onstatechange = on);
    }""")


def test_the_whole_book_runs_with_the_server_gone(new_context, site_folder):
    files = json.loads((site_folder / "release.json").read_bytes())["files"]
    size = sum(file["size"] for file in files.values())
    page = new_context().new_page()
    with served(site_folder, "/a class/คู่มือ/") as root:
        page.goto(root)
        expect(page.locator(PANEL)).to_contain_text(f"{size / 1e6:.0f} MB")
        save(page)
    page.context.set_offline(True)

    page.goto(f"{root}th/{CHAPTER}")
    expect(run_block(page.locator(EDITABLE).first, "print(6 * 7)")).to_have_text("42")
    page.locator(".book-search input").fill("กรอบ")
    expect(page.locator(".search-results a").first).to_be_visible()
    page.goto(root)
    expect(page.locator(PANEL)).to_have_attribute("data-state", "saved")


def test_an_interrupted_save_is_not_used_and_carries_on(host, page):
    host.broken = {"other.html"}
    save(page, "failed")
    expect(page.locator(PANEL)).to_contain_text("the connection broke")
    assert page.evaluate("navigator.serviceWorker.getRegistration()") is None
    kept = page.evaluate("""async () => (await (await caches.open("handbook /")).keys())
      .map(({ url }) => new URL(url).pathname.slice(1))""")

    host.broken, host.requests = set(), []
    save(page)
    assert kept
    assert set(kept).isdisjoint(host.requests)
    host.broken = {"everything"}
    page.goto(f"{host.url}other.html")
    expect_edition(page, "first")


def test_a_file_of_another_release_is_never_saved(host, page):
    (host.folder / "other.html").write_text("half-published", encoding="utf-8")
    save(page, "failed")
    expect(page.locator(PANEL)).to_contain_text("other.html is missing or from another edition")


def test_a_saved_book_changes_release_whole_and_in_every_tab(host, page):
    save(page)
    host.publish("second")
    host.broken = {"assets/edition.js"}
    look_for_update(page)
    tab = page.context.new_page()
    tab.goto(f"{host.url}other.html")
    expect_edition(tab, "first")
    assert page.locator(".new-edition").count() == 0

    host.broken = set()
    look_for_update(page)
    page.reload()
    expect_edition(page, "first")
    page.locator("[data-action=new-edition]").click()
    expect_edition(page, "second")
    expect_edition(tab, "second")
    assert "assets/same.bin" not in host.requests

    page.locator("[data-action=remove-offline]").click()
    page.locator("[data-action=confirm-remove]").click()
    expect(page.locator(PANEL)).to_have_attribute("data-state", "unsaved")
    assert page.evaluate("caches.keys()") == []


def test_removing_the_copy_asks_first_and_leaves_the_page_open(host, page):
    save(page)
    page.reload()
    host.broken = {"everything"}
    page.locator("[data-action=remove-offline]").click()
    assert page.evaluate("caches.keys()") == ["handbook /"]
    page.locator("[data-action=keep-offline]").click()
    expect(page.locator(PANEL)).to_have_attribute("data-state", "saved")

    page.locator("[data-action=remove-offline]").click()
    page.locator("[data-action=confirm-remove]").click()
    expect(page.locator(PANEL)).to_contain_text("is removed")
    host.broken = set()
    page.evaluate("fetch('other.html').then((response) => response.text())")
    assert page.evaluate("caches.keys()") == []
    save(page)


def test_short_addresses_open_with_the_server_gone(new_context, tmp_path, site_folder):
    (tmp_path / "book/part").mkdir(parents=True)
    (tmp_path / "book/part/index.html").write_text("<h1>part</h1>", encoding="utf-8")
    Host(tmp_path / "book", site_folder)
    page = new_context().new_page()
    with served(tmp_path) as root:
        page.goto(f"{root}book/")
        save(page)
    page.context.set_offline(True)
    for address, title in [("book", "first"), ("book/other", "first"), ("book/part", "part")]:
        page.goto(root + address)
        expect(page.locator("h1")).to_have_text(title)


def test_run_on_a_page_that_outlived_its_release_offers_the_new_one(open_page):
    page = open_page(CHAPTER, viewport={"width": 800, "height": 400})
    page.wait_for_load_state("networkidle")
    page.route("**/release.json", lambda asked: asked.fulfill(json={"id": "newer", "files": {}}))
    page.route("**/assets/runtime/**", lambda asked: asked.fulfill(status=404))
    block = page.locator(EDITABLE).first
    block.locator("[data-action=run]").click()
    expect(block.locator("[data-tone=failure]")).to_be_visible()
    assert "new edition" in block.locator("[data-tone=failure]").text_content()
    expect(page.locator("[data-action=new-edition]")).to_be_visible()


def test_a_reader_who_did_not_save_gets_past_the_http_cache(host, page):
    expect(page.locator(PANEL)).to_have_attribute("data-state", "unsaved")
    host.publish("second")
    page.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(page.locator(".new-edition")).to_be_visible()
    # A new page must not use the cached script, and the cached page must not stay.
    page.goto(f"{host.url}other.html")
    expect_edition(page, "second")
    page.goto(host.url)
    expect_edition(page, "second")


def test_the_panel_says_why_saving_is_off(open_page, new_context, site_url):
    expect(open_page("th/index.html", "file").locator(PANEL)).to_contain_text("จากโฟลเดอร์")
    page = new_context().new_page()
    # Browsers trust this machine's own address, so it stands in for a classroom's plain HTTP.
    page.add_init_script("Object.defineProperty(self, 'isSecureContext', { value: false })")
    page.goto(site_url())
    expect(page.locator(PANEL)).to_contain_text("only over HTTPS")
    assert page.locator(f"{PANEL} button").count() == 0
