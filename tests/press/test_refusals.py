"""Every fault is planted in one book, which proves too that one run lists them all."""

import re

import pytest

from detcore.book import BOOK_VARIABLE
from tests.press.tiny_book import EN, FENCE, TH, TinyBook, fence, snapshot

LAB = "from detcore.press.live.controls import Form\nTITLE = 'x'\nclass Controls(Form): ...\n"
OTHER_FILES = {
    "examples/exercises/done.py": "# %% starter\na = 1\n# %% solution\na = 1\n# %% check\nassert a",
    "examples/exercises/wrong.py": "# %% starter\n# %% solution\n# %% check\nassert False",
    "examples/exercises/half.py": "# %% starter\na = 0\n",
    "examples/labs/__init__.py": "",
    "examples/labs/broken.py": LAB + "def view(controls, data):\n    return 1 / 0\n",
    "examples/wrapper.py": "def later():\n    import yaml\n",
    "examples/fails.py": "# %% a\nx = 1\ny = x / 0\n",
    "docs/facts/bad.toml": 'short = "x"\ncitation = \n',
    "docs/facts/unsourced.toml": 'short = "x"\ncitation = "y"\n[facts]\nap = { value = 1 }\n',
    "docs/english-alone.md": "# Alone\n",
    "docs/thai-alone.th.md": "# Alone\n",
}
# The page's name: its text, the line below the title that is at fault, and what must be said.
IN_BOTH_LANGUAGES = {
    "typed": ("Fine.\nWe keep 12.", 2, ["typed into the page: 12", "{{ name }}"]),
    "typed-thai": ("เก็บ ๑๒ กรอบ", 1, ["typed into the page: ๑๒"]),
    "typed-without-reason": ('{{ typed "1080p" }}', 1, ["not understood"]),
    "link": ("Fine.\n[a](nowhere.md)", 2, ["`nowhere.md` leads nowhere"]),
    "anchor": ("[a](01-floor.md)\n[a](01-floor.md#countin)", 2, ["Did you mean `counting`?"]),
    "own-anchor": ("[a](#gone)", 1, ["anchor that is not there"]),
    "picture": ("![a](gone.png)", 1, ["leads nowhere"]),
    "other-host": ("![a](https://example.org/a.png)", 1, ["another host"]),
    "option": (fence("x = 1", ' sorce="above"'), 1, ["Did you mean `source`?"]),
    "option-exec": ('```python exce="on"\nx = 1\n```', 1, ["Did you mean `exec`?"]),
    "option-value": (fence("x = 1", ' source="abov"'), 1, ["Did you mean `above`?"]),
    "option-unquoted": ("```python exec=on\nx = 1\n```", 1, ["in quotes"]),
    "option-language": ('```sh exec="on"\nls\n```', 1, ["would not run"]),
    "unclosed": ('```python exec="on"\nx = y', 1, ["never closed"]),
    "script": (FENCE.replace("floor", "flor"), 1, ["Did you mean `floor.py`?"]),
    "cell": (FENCE.replace("count", "cont"), 1, ["Did you mean `count`?"]),
    "key": (f"{FENCE}\n{{{{ kep }}}}", 3, ["`kep`", "Did you mean `kept`?"]),
    "setting": ("{{ settings.MIN_SCOR }}", 1, ["Did you mean `MIN_SCORE`?"]),
    "fact": ("{{ fact.roe2016.app }}", 1, ["Did you mean `ap`?"]),
    "citation": ("{{ cite.roe2061 }}", 1, ["Did you mean `roe2016`?"]),
    "arithmetic": ("{{ kept + one }}", 1, ["do any arithmetic in the example"]),
    "borrowed-key": ("{{ share }}", 1, ["`share` belongs to docs/01-floor.md"]),
    "borrowed-name": (fence("print(kept)", ' session="a"'), 2, ["NameError", "share no names"]),
    "rebound": (f"{fence('n = 1')}\n{{{{ n }}}}\n{fence('n = 2')}", 4, ["two values"]),
    "raises": (fence("x = 1\nx / 0"), 3, ["ZeroDivisionError", "Traceback", "x / 0"]),
    "script-raises": (FENCE.replace("floor.py#count", "fails.py#a"), 1, ["examples/fails.py:3"]),
    "exits": (fence("import sys\nsys.exit(0)"), 3, ["exits"]),
    "dies": (fence("import os\nos._exit(0)"), 2, ["did not finish"]),
    "pillow": (fence("x = 1\nimport PIL.Image"), 3, ["`PIL.Image`", 'browser="no"']),
    "inference": (fence("from detcore import inference"), 2, ["`detcore.inference`, which"]),
    "imports-in-a-script": (fence("import wrapper"), 2, ["`yaml` (in examples/wrapper.py:2)"]),
    "workdir": (fence("x = 1", ' workdir="nowhere"'), 1, ["not a folder"]),
    "bare-claim": (fence("assert 1 > 2"), 2, ["no longer holds. `assert 1 > 2`"]),
    "claim": (fence("assert 1 > 2, 'recall falls'"), 2, ["no longer holds. recall falls"]),
    "floods": (fence("print('x' * 10**6)"), 2, ["Print less"]),
    "formula": ("$\\frak{a$", 1, ["cannot be drawn"]),
    "formula-command": ("$\\fracc{a}{b}$", 1, ["`\\fracc` is not a known command"]),
    "heading-id": ("## No id", 1, ["has no id"]),
    "heading-underlined": ("Title\n-----", 1, ["underlined"]),
    "lab": ("{{ lab brokn }}", 1, ["Did you mean `broken`?"]),
    "lab-raises": ("{{ lab broken }}", 1, ["ZeroDivisionError", "broken.py"]),
    "starter": ("{{ exercise done }}", 1, ["already passes"]),
    "solution": ("{{ exercise wrong }}", 1, ["solution of exercise wrong"]),
    "exercise-cells": ("{{ exercise half }}", 1, ["no cell `# %% solution`"]),
}
AP, SAME = "{{ fact.roe2016.ap }}", fence("x = 1")
# The English text, the Thai text, the Thai line at fault, and what must be said.
UNLIKE_TWINS = {
    "twin-id": ("## A {#a}", "## A {#b}", 1, "headings differ"),
    "twin-level": ("## A {#a}", "### A {#a}", 1, "headings differ"),
    "twin-heading": ("## A {#a}", "A", 1, "no further heading"),
    "twin-code": (SAME, fence("x = 2"), 1, "differs from its twin"),
    "twin-example": (f"## A {{#a}}\n{SAME}", "## A {#a}", 1, "nothing here, example block-1"),
    "twin-lab": ("Text", "{{ lab broken }}", 1, "lab broken here, nothing in English"),
    "twin-number": (f"## A {{#a}}\n{AP}", "## A {#a}", 1, "ap }}` 0×; its twin prints it 1×"),
    "twin-format": (AP, AP.replace("ap", "ap:.0f"), 1, "ap:.0f }}` 1×"),
    "twin-section": (f"{AP}\n\n## A {{#a}}", f"## A {{#a}}\n{AP}", 2, "1×; its twin prints it 0×"),
    "twin-formula": ("$x > 0.5$", "$x > 0.6$", 1, "0.6 in a formula or code"),
}


@pytest.fixture(scope="module")
def faults(tmp_path_factory):
    book = TinyBook(tmp_path_factory.mktemp("faulty"))
    for name, text in OTHER_FILES.items():
        book.write(name, text)
    (book.root / "docs/legacy.md").write_bytes("# A\n\nกรอบ".encode("cp874"))
    book.write("mkdocs.yml", book.read("mkdocs.yml") + "nav:\n  - index.md\n  - unwritten.md\n")
    pairs = {name: (case[0], case[0]) for name, case in IN_BOTH_LANGUAGES.items()}
    for name, (english, thai, *_) in (pairs | UNLIKE_TWINS).items():
        book.write(f"docs/{name}.md", f"# Title\n\n{english}\n")
        book.write(f"docs/{name}.th.md", f"# Title\n\n{thai}\n")
    with pytest.MonkeyPatch.context() as patch:
        patch.delenv(BOOK_VARIABLE, raising=False)
        ran = book.detcore("build")
    assert ran.status == 1 and not book.site.exists()
    return ran.said.split("\n\n")


def said_at(faults, place):
    found = [fault for fault in faults if re.search(rf"(^|Also at |, ){place}(: |,|\n|$)", fault)]
    assert found and all("\n    Mend: " in fault for fault in found), faults
    return "\n".join(found)


@pytest.mark.parametrize("name", IN_BOTH_LANGUAGES)
def test_a_fault_is_named_with_its_file_line_and_mend(faults, name):
    _, line, expected = IN_BOTH_LANGUAGES[name]
    said = said_at(faults, f"docs/{name}.md:{line + 2}")
    assert all(words in said for words in expected), said
    assert said_at(faults, f"docs/{name}.th.md:{line + 2}")


@pytest.mark.parametrize("name", UNLIKE_TWINS)
def test_a_twin_may_not_differ(faults, name):
    *_, line, expected = UNLIKE_TWINS[name]
    assert expected in said_at(faults, f"docs/{name}.th.md:{line + 2}")


@pytest.mark.parametrize(
    ("place", "expected"),
    [
        ("docs/english-alone.md:1", "Write docs/english-alone.th.md"),
        ("docs/thai-alone.th.md:1", "no English twin"),
        ("docs/legacy.md:3", "not UTF-8"),
        ("docs/facts/bad.toml:2", "Invalid value"),
        ("docs/facts/unsourced.toml:1", "`where`"),
        ("mkdocs.yml:14", "Write docs/unwritten.md"),
    ],
)
def test_faults_of_whole_files(faults, place, expected):
    assert expected in said_at(faults, place)


def test_sound_pages_are_not_blamed(faults):
    assert not [fault for fault in faults if fault.startswith((EN, TH, "docs/index"))]


def test_plain_mkdocs_refuses_too_and_quietly(tiny):
    tiny.build()
    good = snapshot(tiny.site)
    tiny.add("We keep 12.")
    ran = tiny.mkdocs("build", "-q")
    assert ran.status == 1 and "is typed" in ran.said and snapshot(tiny.site) == good
    tiny.edit(EN, "We keep 12.", "[Gone](gone.md)")
    tiny.edit(TH, "We keep 12.", "")
    ran = tiny.mkdocs("build", "-q")
    assert ran.status == 1 and "leads nowhere" in ran.said


def test_another_plugins_warning_is_a_fault(tiny):
    tiny.edit("mkdocs.yml", "  - i18n:", "  - mkdocstrings\n  - i18n:")
    tiny.add("[IoU][no.such.thing]")
    ran = tiny.detcore("build")
    assert ran.status == 1 and "no.such.thing" in ran.said


def test_an_endless_example_is_ended_and_its_line_named(tiny):
    tiny.edit("mkdocs.yml", "time_limit: 60", "time_limit: 0.5")
    tiny.write("docs/reference/a.md", "# A\n\n" + fence("x = 1\nsum(range(10**12))"))
    ran = tiny.detcore("build")
    assert ran.status == 1
    assert "docs/reference/a.md:5: The example block-1 ran past the time limit of 0.5 s" in ran.said


def test_a_refused_build_leaves_the_last_good_site_and_a_draft_shows_the_faults(tiny):
    tiny.build()
    good = snapshot(tiny.site)
    tiny.add("We keep 12 <b>boxes</b>. {{ <i> }}", "")
    assert tiny.detcore("build").status == 1
    assert snapshot(tiny.site) == good
    assert not list(tiny.root.glob(".site*"))

    tiny.build("--draft")
    own, other = tiny.read("site/01-floor.html"), tiny.read("site/th/index.html")
    place = f"<code>{tiny.place(EN, 'keep 12')}</code>"
    assert 'class="draft-faults"' in own and place in own and "{{ &lt;i&gt; }}` is not" in own
    assert "2 faults in other files" in other
