"""The Firefox that is installed, driven through Marionette, its own remote control."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager, suppress

from tests.browser.driving import PATIENCE_MS

FIREFOX = shutil.which("firefox-esr") or shutil.which("firefox")
PREFERENCES = {
    "marionette.port": 0,  # any free one, which Firefox then writes into the profile
    "network.dns.disabled": True,
    "security.dialog_enable_delay": 0,
}
TEXT = "return document.querySelector(arguments[0])?.textContent"
SETTLED = "[data-state=live]:not([data-busy]), [data-state=error]"
# Marionette can type a file's path but not a folder's, so this stands in for the system's dialog.
# Firefox still asks for consent, and lists the folder itself.
FOLDER_DIALOG = """
    const folder = Cc['@mozilla.org/file/local;1'].createInstance(Ci.nsIFile);
    folder.initWithPath(arguments[0]);
    const dialog = {
        QueryInterface: ChromeUtils.generateQI(['nsIFilePicker']),
        file: folder,
        mode: Ci.nsIFilePicker.modeGetFolder,
        init() {},
        appendFilters() {},
        appendFilter() {},
        appendRawFilter() {},
        open: (answer) => Services.tm.dispatchToMainThread(
            () => answer.done(Ci.nsIFilePicker.returnOK)
        ),
    };
    Components.manager.QueryInterface(Ci.nsIComponentRegistrar).registerFactory(
        Services.uuid.generateUUID(), '', '@mozilla.org/filepicker;1',
        { createInstance: (kind) => dialog.QueryInterface(kind) },
    );
"""


class MarionetteError(Exception):
    pass


class Tab:
    def __init__(self, command):
        self.command = command

    def open_lab(self, address, name):
        self.command("Navigate", url=address)
        self.lab = f'[data-lab="{name}"]'
        self._run("document.querySelector(arguments[0]).scrollIntoView()", self.lab)
        self.wait_for("")

    def text(self, selector=""):
        return self._run(TEXT, f"{self.lab} {selector}")

    def wait_for(self, words):
        """Until the lab has settled, with these words in it."""

        def has_words():
            text = self._run(TEXT, f"{self.lab}:is({SETTLED})")
            return text is not None and words in text

        _until(has_words, self.text)

    def click(self, selector):
        self.command("ElementClick", id=self._element(selector))

    def type(self, selector, keys):
        """Into a file chooser, the keys are the path to choose."""
        self.command("ElementSendKeys", id=self._element(selector), text=str(keys))

    def choose_folder(self, control, folder):
        self.command("Marionette:SetContext", value="chrome")
        self._run(FOLDER_DIALOG, str(folder))
        self.command("Marionette:SetContext", value="content")
        self.click(f"label:has([name={control}-folder])")
        _until(self._accept_question, lambda: "Firefox did not ask about the folder")

    def _accept_question(self):
        with suppress(MarionetteError):
            self.command("AcceptAlert")
            return True
        return False

    def _element(self, selector):
        found = self.command("FindElement", using="css selector", value=selector)
        return next(iter(found["value"].values()))

    def _run(self, script, *arguments):
        return self.command("ExecuteScript", script=script, args=arguments)["value"]


@contextmanager
def firefox(profile, program=FIREFOX):
    """Gives its one `Tab`."""
    settings = (f"user_pref({json.dumps(k)}, {json.dumps(v)});" for k, v in PREFERENCES.items())
    (profile / "user.js").write_text("\n".join(settings), encoding="utf-8")
    arguments = [program, "--headless", "--marionette", "--no-remote", "--profile", profile]
    environment = os.environ | {"MOZ_REMOTE_ALLOW_SYSTEM_ACCESS": "1"}  # for FOLDER_DIALOG
    process = subprocess.Popen(
        arguments, env=environment, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL
    )
    try:
        with socket.create_connection(("127.0.0.1", _port(profile)), timeout=150) as connection:
            stream = connection.makefile("rb")

            def receive():
                length = b"".join(iter(lambda: stream.read(1) or b":", b":"))
                return json.loads(stream.read(int(length)))

            def command(name, **parameters):
                full_name = name if ":" in name else f"WebDriver:{name}"
                message = json.dumps([0, 1, full_name, parameters]).encode()
                connection.sendall(b"%d:%s" % (len(message), message))
                _, _, error, result = receive()
                if error:
                    raise MarionetteError(error)
                return result

            receive()
            command("NewSession")
            yield Tab(command)
    finally:
        process.terminate()
        process.wait()


def _port(profile):
    written = profile / "MarionetteActivePort"
    _until(lambda: written.exists() and written.stat().st_size, lambda: "Firefox did not start")
    return int(written.read_text(encoding="ascii"))


def _until(is_done, complaint):
    deadline = time.monotonic() + PATIENCE_MS / 1000
    while not is_done():
        assert time.monotonic() < deadline, complaint()
        time.sleep(0.2)
