"""A bare site whose labs exist to exercise the shell, including by misbehaving."""

import shutil
import subprocess
import sys
from pathlib import Path

from detcore.book import Book, current_book
from detcore.press.runtime import render_lab, site_files
from detcore.wording import LANGUAGES, localise

PAGES = {
    "controls": ["controls"],
    "pair": ["controls", "unruly"],
    "device": ["device"],
    "library": ["library"],
}


class Workshop(Book):
    @property
    def examples(self):
        return Path(__file__).parent


def build_workshop(folder):
    """In a process of its own, since these labs share the package name of the book's."""
    code = f"from {__name__} import write_site; import sys; write_site(sys.argv[1])"
    subprocess.run([sys.executable, "-c", code, folder], check=True, cwd=Path(__file__).parents[3])
    return folder


def write_site(folder):
    book, folder = Workshop(current_book().root), Path(folder)
    for place, file in site_files(book).items():
        (folder / place).parent.mkdir(parents=True, exist_ok=True)
        shutil.copyfile(file, folder / place)
    guard = (book.overrides / "theme/partials/guard.html").read_text(encoding="utf-8")
    for name, labs in PAGES.items():
        body = "".join(render_lab(book, lab) for lab in labs).replace("@site/", "")
        for language in LANGUAGES:
            page = (
                f'<!doctype html><html lang="{language}"><meta charset="utf-8">'
                f"{guard[guard.index('<script') :]}<body>{localise(body, language)}"
                '<script src="assets/shell.js" defer></script>'
            )
            suffix = ".th.html" if language == "th" else ".html"
            (folder / f"{name}{suffix}").write_text(page, encoding="utf-8")
