import os
import shutil

import pytest

from detcore.book import Book
from detcore.press.execution.jobs import Job
from detcore.press.execution.runner import Runner
from detcore.press.live.cells import Cell
from tests.press.tiny_book import EN, FILES, fence, snapshot


@pytest.fixture
def children(monkeypatch):
    """The jobs that really ran."""
    jobs, run = [], Runner._run_in_child
    monkeypatch.setattr(
        Runner,
        "_run_in_child",
        lambda self, job: (job.kind == "page" and jobs.append(job)) or run(self, job),
    )
    return jobs


def value_of(tiny, code, context=""):
    job = Job("page", (Cell(code),), ("x",))
    return Runner(Book(tiny.root), 60, {}, context).run([job])[job].numbers["x"].text


def test_each_language_runs_once_and_a_prose_edit_runs_nothing(tiny, children):
    tiny.add(fence("print(kept)"))
    tiny.build()
    assert len(children) == 2
    tiny.edit(EN, "Scores vary.", "Scores\n\nvary a lot.")
    tiny.write("examples/unrelated.py", "x = 1")
    tiny.build()
    assert len(children) == 2
    assert "vary a lot" in tiny.read("site/01-floor.html")


def test_shared_cells_and_temporary_files_do_not_run_on_every_build(tiny, children):
    code = "import tempfile\nwith tempfile.NamedTemporaryFile() as file:\n    a, b = 1, 2"
    for key in "ab":
        tiny.write(f"docs/reference/{key}.md", f"# Page\n\n{fence(code)}\n\n{{{{ {key} }}}}\n")
    tiny.build()
    tiny.build()
    assert len(children) == 2


@pytest.mark.parametrize(
    ("code", "file"),
    [
        ("from helper import x", "examples/helper.py"),
        ("x = int(open('data.txt').read()[-1])", "data.txt"),
        ("import pathlib\nx = 1 + pathlib.Path('new').exists()", "new"),
        ("import os\nx = len(os.listdir('docs/facts'))", "docs/facts/new"),
        ("import os\nx = os.stat('short').st_size // 4 + 1", "short"),
        ("import os\nx = 1 + max(f.stat().st_size for f in os.scandir('few')) // 4", "few/a"),
        ("import colorsys\nx = getattr(colorsys, 'x', 1)", "examples/colorsys.py"),
    ],
)
def test_whatever_an_example_read_is_watched(tiny, code, file):
    for name in ("examples/helper.py", "data.txt"):
        tiny.write(name, "x = 1")
        os.utime(tiny.root / name, (1e9, 1e9))
    tiny.write("short", "")
    tiny.write("few/a", "")
    assert value_of(tiny, code) == "1"
    tiny.write(file, "x = 2")
    os.utime(tiny.root / file, (1e9, 1e9))  # the same size and time: only the content tells
    assert value_of(tiny, code) == "2"


def test_the_library_and_the_models_are_watched_and_a_damaged_entry_is_remade(tiny, children):
    code = "import detcore\nx = len(detcore.ssd_anchors())"
    shutil.rmtree(tiny.root / ".cache")
    value_of(tiny, code)
    (entry,) = (tiny.root / ".cache/results").glob("*.json")
    assert "content:package:anchors.py" in entry.read_text(encoding="utf-8")
    entry.write_bytes(entry.read_bytes()[:99])
    assert value_of(tiny, code) == value_of(tiny, code) == "1,917"
    assert len(children) == 2
    value_of(tiny, code, context="other recordings")
    assert len(children) == 3


def test_cached_clean_and_windows_saved_books_give_the_same_bytes(tiny, monkeypatch):
    tiny.write("mkdocs.yml", tiny.read("mkdocs.yml") + "site_url: https://example.org/book/\n")
    tiny.build()
    cached = snapshot(tiny.site)
    shutil.rmtree(tiny.root / ".cache")
    for name in FILES.keys() - {"mkdocs.yml"}:
        tiny.write(name, "\ufeff" + tiny.read(name).replace("\n", "\r\n"))
    monkeypatch.setenv("SOURCE_DATE_EPOCH", "1000000000")  # another day
    assert tiny.mkdocs("build", "--strict", "--site-dir", "other").status == 0
    assert snapshot(tiny.root / "other") == cached
