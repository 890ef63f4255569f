"""The site from disk, in the Firefox that is installed and in one named by `DETCORE_OLD_FIREFOX`.

Marionette is Firefox's own remote control.
"""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest

from tests.browser.blocks import CHAPTER
from tests.browser.labs import page_of

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PREFERENCES = {
    "marionette.port": 0,  # any free one, which Firefox then writes into the profile
    "network.dns.disabled": True,
}
KEPT_AS_NMS_IS_SWITCHED_OFF = """
    const done = arguments[0];
    const lab = document.querySelector('[data-lab=nms]');
    const kept = () => lab.querySelector('output[name=kept]').textContent;
    const settled = async () => {
        while (!lab.matches('[data-state=live]:not([data-busy]), [data-state=error]')) {
            await new Promise((wake) => setTimeout(wake, 50));
        }
        return lab.dataset.state === 'live' ? kept() : lab.querySelector('.lab-status').textContent;
    };
    const built = kept();
    lab.scrollIntoView();
    settled().then(async (live) => {
        lab.querySelector('input[name=nms]').click();
        done([built, live, await settled()]);
    });
"""
SEARCH_AND_EXERCISE = """
    const done = arguments[0];
    const text = async (selector) => {
        while (!document.querySelector(selector)) await new Promise((wake) => setTimeout(wake, 50));
        return document.querySelector(selector).textContent;
    };
    const search = document.querySelector('.book-search input');
    search.focus();
    search.value = 'Soft-NMS';
    search.dispatchEvent(new Event('input'));
    text('.search-results a').then(async (hit) => {
        document.querySelector('[data-exercise] [data-action=run]').click();
        done([hit, await text('[data-exercise] :is(.feedback, [data-tone=failure])')]);
    });
"""


@pytest.fixture(params=["installed", "old"])
def program(request):
    found = FIREFOX if request.param == "installed" else os.environ.get("DETCORE_OLD_FIREFOX")
    return found or pytest.skip(f"there is no {request.param} Firefox")


@contextmanager
def firefox(profile, program=FIREFOX):
    """Gives `command(name, **parameters)`."""
    settings = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(settings), encoding="utf-8")
    arguments = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    process = subprocess.Popen(arguments, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        with socket.create_connection(("127.0.0.1", _port(profile)), timeout=150) as connection:
            stream = connection.makefile("rb")

            def receive():
                length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
                return json.loads(stream.read(int(length)))

            def command(name, **parameters):
                message = json.dumps([0, 1, f"WebDriver:{name}", parameters]).encode()
                connection.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                assert not error, error
                return result

            receive()
            command("NewSession", timeouts={"script": 120_000})
            yield command
    finally:
        process.terminate()
        process.wait()


def _port(profile):
    written = profile / "MarionetteActivePort"
    for _ in range(600):
        if written.exists() and (port := written.read_text(encoding="ascii")):
            return int(port)
        time.sleep(0.1)
    pytest.fail("Firefox did not start within a minute")


def test_nms_runs_from_disk(site_folder, tmp_path, program):
    with firefox(tmp_path, program) as command:
        command("Navigate", url=(site_folder / page_of(site_folder, "nms")).as_uri())
        answer = command("ExecuteAsyncScript", script=KEPT_AS_NMS_IS_SWITCHED_OFF, args=[])
    built, live, without_nms = answer["value"]
    assert live == built
    assert int(without_nms) > int(built) > 0


def test_search_and_an_exercise_work_from_disk(site_folder, tmp_path, program):
    with firefox(tmp_path, program) as command:
        command("Navigate", url=(site_folder / CHAPTER).as_uri())
        hit, feedback = command("ExecuteAsyncScript", script=SEARCH_AND_EXERCISE, args=[])["value"]
    assert "Soft-NMS" in hit
    assert feedback.startswith("Not yet.")
