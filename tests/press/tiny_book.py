"""A book of two small bilingual pages, with no detector, for planting faults in."""

import base64
import contextlib
import gzip
import io
import json
import re
import subprocess
import sys
from dataclasses import dataclass
from pathlib import Path

from babel.messages import pofile

from detcore.cli import main
from detcore.press.catalogues.po_files import read_catalogue

CONFIG = """\
site_name: Tiny
use_directory_urls: false
theme: { name: material, font: false }
markdown_extensions: [admonition, attr_list, tables, pymdownx.superfences]
plugins:
  - press: { time_limit: 60, whole_site: true, manual: [reference/, contributing/] }
  - i18n:
      reconfigure_search: false
      languages:
        - { locale: en, name: English, default: true }
        - { locale: th, name: ไทย }
"""
SCRIPT = '''\
"""Count the scores at or above the floor."""

# %% count
import settings

scores = [0.9, 0.4, 0.2]
kept = sum(score >= settings.MIN_SCORE for score in scores)
assert kept > 1, "more than one box is kept"
share = kept / len(scores)
print("kept", kept)
'''
FENCE = '```python exec="on" script="floor.py#count"\n```'
ENGLISH = f"""\
# 1. The floor

## Counting {{#counting}}

{FENCE}

Scores vary. At {{{{ settings.MIN_SCORE }}}} we keep {{{{ kept }}}} boxes,
or {{{{ share:.0% }}}}. That is all.

## More {{#more}}

EXTRA
"""
THAI = f"""\
# 1. คะแนนขั้นต่ำ

## การนับ {{#counting}}

{FENCE}

เราเก็บไว้ {{{{ kept }}}} กรอบ หรือ {{{{ share:.0% }}}} ที่เกณฑ์ {{{{ settings.MIN_SCORE }}}}

## เพิ่มเติม {{#more}}

EXTRA
"""
SOURCE = """\
short = "Roe et al., 2016"
citation = "A. Roe and others. Boxes <and> more. 2016."
url = "https://example.org/roe"

[facts]
ap = { value = 42.0, where = "Table 1" }
"""
EN, TH = "docs/01-floor.md", "docs/01-floor.th.md"
FILES = {
    "mkdocs.yml": CONFIG,
    "docs/index.md": "# Home\n\nSee [the floor](01-floor.md#counting).\n\n{{ sources }}\n",
    "docs/index.th.md": "# หน้าแรก\n\nดู[คะแนนขั้นต่ำ](01-floor.md#counting)\n\n{{ sources }}\n",
    EN: ENGLISH,
    TH: THAI,
    "docs/facts/roe2016.toml": SOURCE,
    "examples/settings.py": "MIN_SCORE = 0.3\n",
    "examples/floor.py": SCRIPT,
}


@dataclass
class Ran:
    status: int
    said: str


class Folder:
    """Any book's folder, and the commands run in it."""

    def __init__(self, root: Path):
        self.root, self.site = root, root / "site"

    def write(self, name, text):
        (self.root / name).parent.mkdir(parents=True, exist_ok=True)
        (self.root / name).write_bytes(text.encode())

    def read(self, name):
        return (self.root / name).read_text(encoding="utf-8")

    def edit(self, name, old, new):
        assert old in self.read(name)
        self.write(name, self.read(name).replace(old, new))

    def place(self, name, text):
        """`file:line` of the first line that holds `text`."""
        lines = self.read(name).split("\n")
        return f"{name}:{next(at for at, line in enumerate(lines, 1) if text in line)}"

    def detcore(self, *words):
        said = io.StringIO()
        with (
            contextlib.chdir(self.root),
            contextlib.redirect_stdout(said),
            contextlib.redirect_stderr(said),
        ):
            return Ran(main(list(words)), said.getvalue())

    def mkdocs(self, *words):
        done = subprocess.run(
            [sys.executable, "-X", "utf8", "-m", "mkdocs", *words],
            cwd=self.root,
            capture_output=True,
            encoding="utf-8",
        )
        return Ran(done.returncode, done.stdout + done.stderr)

    def build(self, *options):
        ran = self.detcore("build", *options)
        assert ran.status == 0, ran.said
        return ran

    def fill_catalogue(self, language, words_for):
        path = self.root / f"examples/locale/{language}.po"
        catalogue = read_catalogue(path)
        for entry in catalogue:
            entry.string = words_for(entry.id) if entry.id else entry.string
        with path.open("wb") as file:
            pofile.write_po(file, catalogue)

    def translate(self, language, words):
        assert self.detcore("translate").status == 0
        self.fill_catalogue(language, words.__getitem__)

    def browser_disk(self, payload):
        """The names of the files that one payload of the built site gives the browser."""
        parts = sorted(self.site.glob(f"assets/runtime/{payload}.*.js"))
        packed = b"".join(base64.b64decode(part.read_text().split('"')[3]) for part in parts)
        return [name for name, _ in json.loads(gzip.decompress(packed).partition(b"\n")[0])]


class TinyBook(Folder):
    def __init__(self, root: Path):
        super().__init__(root)
        for name, text in FILES.items():
            self.write(name, text)

    def add(self, english, thai=None):
        """Add to the last section of the chapter, in both languages."""
        self.edit(EN, "EXTRA", f"{english}\n\nEXTRA")
        self.edit(TH, "EXTRA", f"{english if thai is None else thai}\n\nEXTRA")


def page_data(html):
    return json.loads(re.search(r'id="page-data">(.*?)</script>', html, re.DOTALL)[1])


def fence(code, options=""):
    return f'```python exec="on"{options}\n{code}\n```'


def snapshot(folder):
    return {
        file.relative_to(folder).as_posix(): file.read_bytes()
        for file in folder.rglob("*")
        if file.is_file()
    }
