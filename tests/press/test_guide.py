import re
from pathlib import Path

GUIDE = Path(__file__).parents[2] / "docs/contributing/index.md"


def test_following_the_guide_gives_a_chapter_that_builds_and_checks(tiny):
    listing = re.compile(r'^(`{3,})\w+ title="(.+?)"\n(.*?)^\1$', re.MULTILINE | re.DOTALL)
    for _, name, text in listing.findall(GUIDE.read_text(encoding="utf-8")):
        tiny.write(name, text)
    tiny.write("examples/labs/__init__.py", "")
    tiny.write("examples/settings.py", tiny.read("examples/settings.py") + "MATCH_IOU = 0.5\n")
    assert tiny.detcore("translate").status == 0
    tiny.fill_catalogue("th", lambda english: f"ไทย {english}")
    assert tiny.detcore("check", "--update").status == 0
    tiny.build()
    thai = tiny.read("site/th/chapters/20-slips.html")
    assert 'data-number="overlap:.2f" tabindex="0">0.67<' in thai
    assert 'data-lab="slip"' in thai and 'data-exercise="slips"' in thai

    tiny.edit("examples/slips/lesson.py", "60, 12", "60, 15")
    shown = GUIDE.with_name("publishing.md").read_text(encoding="utf-8")
    assert shown.split("```text\n")[1].split("```")[0] in tiny.detcore("check").said
