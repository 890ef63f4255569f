"""Some of the other modules' tests again, in the oldest Chromium that the site supports."""

import platform
from pathlib import Path

import pytest

from detcore.downloads import cached_file, content_key, node_modules, run_deno
from tests.browser import (
    test_block_results,
    test_finding_your_way,
    test_offline_saving,
    test_photo_lab,
)
from tests.browser.driving import ISOLATED
from tests.browser.labs import live_lab, page_of
from tests.browser.test_photo_lab import phone_photo  # noqa: F401

PACKAGE = Path(__file__).with_name("oldest_chromium")
UNPACK = """
    import { brotliDecompressSync } from "node:zlib";
    const program = brotliDecompressSync(Deno.readFileSync(Deno.args[0]));
    Deno.writeFileSync(Deno.args[1], program, { mode: 0o755 });
"""

pytestmark = pytest.mark.skipif(
    (platform.system(), platform.machine()) != ("Linux", "x86_64"),
    reason="the package holds a Chromium for x86-64 Linux only",
)


@pytest.fixture(scope="module")
def browser(browser):
    packed = node_modules(PACKAGE) / "@sparticuz/chromium/bin/chromium.br"
    program = cached_file(
        "chromium",
        content_key(PACKAGE / "deno.lock"),
        lambda path: run_deno("eval", UNPACK, packed, path),
    )
    flags = [*ISOLATED, "--disable-gpu"]
    with browser.browser_type.launch(executable_path=program, args=flags) as old:
        assert old.version.startswith("112.")
        yield old


@pytest.mark.parametrize("via", ["http", "file"])
def test_python_starts(open_page, site_folder, via):
    assert live_lab(open_page(page_of(site_folder, "nms"), via), "nms").is_visible()


test_blocks = test_block_results.test_correct_goes_as_soon_as_the_answer_changes
test_search = test_finding_your_way.test_english_search_by_keyboard
test_saving = test_offline_saving.test_the_whole_book_runs_with_the_server_gone
test_model = test_photo_lab.test_an_uploaded_photograph_gets_the_boxes_that_the_command_gives
