"""markdown-exec executes the blocks, and its options mean what its documentation says."""

import re
import shutil

import pytest

from tests.press.tiny_book import TinyBook, fence, page_data

PATCH = """\
import markdown_exec._internal.formatters.python as formatter
real = formatter.exec_python
formatter.exec_python = lambda code, file, names: {}
"""


@pytest.mark.parametrize(
    ("executor", "said"),
    [
        ("1 / 0", "ZeroDivisionError"),
        ("None", "markdown-exec did not run this code"),
        ("real(code.replace('0.4,', '0.1,'), file, names)", "more than one box is kept"),
    ],
)
def test_the_build_fails_when_the_executor_is_broken(tiny, monkeypatch, executor, said):
    tiny.write("patch/sitecustomize.py", PATCH.format(executor))
    monkeypatch.setenv("PYTHONPATH", str(tiny.root / "patch"))
    shutil.rmtree(tiny.root / ".cache")
    ran = tiny.detcore("build")
    assert ran.status == 1 and said in ran.said


BLOCKS = {
    "default": ("x = 'page'\nprint('*a*', '<b>', sep='|')", ""),
    "first": ("x = 'named'", ' session="one"'),
    "second": ("print(x)", ' session="one"'),
    "other": ("print('x' in globals())", ' session="two"'),
    "again": ("print(x, __name__)", ""),
    "future": ("from __future__ import annotations\ndef f(a: Later): ...\nprint('ok')", ""),
    "module": ("import talker", ""),
    "result": ('print(\'{"a": "<b>```"}\')', ' result="json"'),
    "html": ("print('<b>bold</b>')", ' html="true"'),
    "markdown": ("print('## Made\\n\\n*slanted*')", ' html="no"'),
    "hide": ("secret = 3  # markdown-exec: hide\nprint(secret)", ""),
    "workdir": ("print(open('a.txt').read())", ' workdir="docs/data"'),
    "back": ("import os\nprint(os.path.exists('mkdocs.yml'))", ""),
    "private": ("print(open('a.txt').read())", ' workdir="private" session="three"'),
    "pillow": ("import PIL", ' browser="no" session="four"'),
    "after-pillow": ("print(PIL.__name__)", ' session="four"'),
    **{
        source: ("print(6 * 7)", f' source="{source}" tabs="In|Out"')
        for source in ("above", "below", "material-block", "console", "tabbed-left", "tabbed-right")
    },
}


@pytest.fixture(scope="module")
def book(tmp_path_factory):
    book = TinyBook(tmp_path_factory.mktemp("options"))
    fences = (fence(code, f' id="{name}"{options}') for name, (code, options) in BLOCKS.items())
    book.write("docs/reference/a.md", "# A\n\n" + "\n\n".join(fences) + "\n")
    book.write("examples/talker.py", "print('from a module')")
    book.write("docs/data/a.txt", "published")
    book.write("private/a.txt", "unpublished")
    book.build()
    return book


def block(book, name):
    html = book.read("site/reference/a.html").partition(f'<div data-example="{name}"')[2]
    return re.split("<div data-example=|<script", html)[0]


@pytest.mark.parametrize(
    ("name", "printed"),
    [
        ("default", "*a*|&lt;b&gt;"),
        ("second", "named"),
        ("other", "False"),
        ("again", "page __main__"),
        ("future", "ok"),
        ("module", "from a module"),
        ("workdir", "published"),
        ("back", "True"),
        ("private", "unpublished"),
    ],
)
def test_what_a_block_prints(book, name, printed):
    assert f'<pre class="printed">{printed}</pre>' in block(book, name)


def test_result_html_and_markdown_format_the_output(book):
    output = block(book, "result").partition('class="example-output"')[2]
    assert '<span class="nt">"a"</span>' in output and "&lt;b&gt;```" in output
    assert 'class="example-output"><b>bold</b>' in block(book, "html")
    assert "<em>slanted</em>" in block(book, "markdown")
    assert 'href="#made"' in book.read("site/reference/a.html")  # in the table of contents


@pytest.mark.parametrize(
    "source", ["above", "below", "material-block", "console", "tabbed-left", "tabbed-right"]
)
def test_source_places_the_code(book, source):
    html = block(book, source)
    is_first = html.index("example-code") < html.index(">42<")
    assert is_first == (source not in ("below", "tabbed-right"))
    tabs = {"tabbed-left": ["In", "Out"], "tabbed-right": ["Out", "In"]}.get(source, [])
    assert re.findall(r">(\w+)</label>", html) == tabs


def test_hidden_lines_run_but_are_not_shown(book):
    assert ">3</pre>" in block(book, "hide") and "hide" not in block(book, "hide")


def test_only_what_the_browser_can_run_has_a_run_button(book):
    without = {name for name in BLOCKS if 'data-action="run"' not in block(book, name)}
    assert without == {"hide", "private", "pillow", "after-pillow"}
    html = book.read("site/reference/a.html")
    assert 'data-action="verify"' not in html
    assert {cell["session"] for cell in page_data(html)["cells"]} > {"", "one", "two"}
    assert book.browser_disk("files") == ["book/docs/data/a.txt"]
