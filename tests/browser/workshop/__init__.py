"""A bare site whose labs exist to exercise the shell, including by misbehaving."""

import shutil
from pathlib import Path

from detcore.book import Book
from detcore.press.execution.jobs import Job
from detcore.press.execution.runner import Runner
from detcore.press.languages import Languages
from detcore.press.runtime.site import runtime_files
from detcore.press.settings import Settings
from detcore.press.site.assets import copy_files, with_guard
from detcore.press.subject import Supplies

PAGES = {
    "controls": ["controls"],
    "pair": ["controls", "unruly"],
    "device": ["device"],
    "library": ["library"],
}
LANGUAGES = ("en", "th")


def build_workshop(folder):
    book = Book(folder / "sources")
    shutil.copytree(Path(__file__).with_name("examples"), book.examples)
    copy_files(runtime_files(Settings(book, Languages(LANGUAGES)), Supplies(), []), folder)
    runner = Runner(book, 60, {}, "")
    for language in LANGUAGES:
        for name, labs in PAGES.items():
            views = runner.run(Job("lab", name=lab, language=language) for lab in labs).values()
            body = "".join(view.outputs[0].html for view in views).replace("@site/", "")
            page = (
                f'<!doctype html><html lang="{language}"><head><meta charset="utf-8"></head>'
                f'<body>{body}<script src="assets/shell.js" defer></script>'
            )
            file = folder / f"{name}{'.th' * (language == 'th')}.html"
            file.write_text(with_guard(page, language, LANGUAGES), encoding="utf-8")
    return folder
