import json

import pytest

from detcore.press.site import search
from tests.press.tiny_book import fence


@pytest.mark.parametrize(
    "junk",
    [
        '<div data-example="a"><div><pre>junk</pre></div><p>junk</p></div>',
        '<div data-exercise="a"><details><summary>junk</summary></details></div>',
        '<section data-lab="nms"><section>junk</section><input>junk</section>',
        "<svg><g><svg><text>junk</text></svg><text>junk</text></g></svg>",
        "<math><mi>junk</mi></math>",
        '<a class="headerlink" href="#a">junk</a>',
        '<script type="application/json">{"junk": "<h2>"}</script>',
    ],
)
def test_only_prose_is_indexed(junk):
    assert search.read_sections(f"<p>before</p>{junk}<p>after</p>") == [
        ("", "", "before after", "")
    ]


def test_markup_inside_a_thai_sentence_does_not_split_it():
    article = (
        '<p>ลบ<a href="g.html">กรอบซ้ำ</a>ออก</p><table><tr><td>1</td><td>a &lt; b</td></table>'
    )
    assert search.read_sections(article)[0][2] == "ลบกรอบซ้ำออก 1 a < b"


def index_of(book, language):
    script = book.read(f"site/assets/search/{language}.js")
    return json.loads(script.partition("=")[2].rstrip(";\n"))


def test_open_code_and_the_books_synonyms_are_indexed(tiny):
    tiny.add(fence("in_view = True") + "\n\n" + fence("out_of_view = True", ' source="folded"'))
    tiny.write("docs/synonyms.txt", "\ufeff# a, note\r\n\r\nfloor, minimum score ,เกณฑ์,\r\n")
    tiny.build()
    index = index_of(tiny, "th")
    code = " ".join(section[3] for page in index["pages"] for section in page["sections"])
    assert "in_view = True" in code and "out_of_view" not in code
    assert index["synonyms"] == [["floor", "minimum score", "เกณฑ์"]]
    assert not list(tiny.site.rglob("synonyms.txt"))

    (tiny.root / "docs/synonyms.txt").write_bytes("เกณฑ์".encode("tis-620"))
    assert "synonyms.txt is not UTF-8" in tiny.detcore("build").said


def test_each_page_is_once_in_the_index_of_its_language(tiny):
    tiny.write("docs/reference/api.md", "# API\n")
    tiny.build()

    def listed(language):
        index = index_of(tiny, language)
        return [(page["url"], page["title"], page["isForeign"]) for page in index["pages"]]

    assert listed("en")[1:] == [("index.html", "Home", False), ("reference/api.html", "API", False)]
    assert listed("th") == [
        ("th/01-floor.html", "1. คะแนนขั้นต่ำ", False),
        ("th/index.html", "หน้าแรก", False),
        ("th/reference/api.html", "API", True),
    ]
