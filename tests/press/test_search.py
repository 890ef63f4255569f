import json

import pytest

from detcore.press.site import search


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
    assert search.read_sections(f"<p>before</p>{junk}<p>after</p>") == [("", "", "before after")]


def test_markup_inside_a_thai_sentence_does_not_split_it():
    article = (
        '<p>ลบ<a href="g.html">กรอบซ้ำ</a>ออก</p><table><tr><td>1</td><td>a &lt; b</td></table>'
    )
    assert search.read_sections(article)[0][2] == "ลบกรอบซ้ำออก 1 a < b"


def test_each_page_is_once_in_the_index_of_its_language(tiny):
    tiny.write("docs/reference/api.md", "# API\n")
    tiny.build()

    def listed(language):
        script = tiny.read(f"site/assets/search/{language}.js")
        assert "print" not in script
        index = json.loads(script.partition("=")[2].rstrip(";\n"))
        return [(page["url"], page["title"], page["isForeign"]) for page in index]

    assert listed("en")[1:] == [("index.html", "Home", False), ("reference/api.html", "API", False)]
    assert listed("th") == [
        ("th/01-floor.html", "1. คะแนนขั้นต่ำ", False),
        ("th/index.html", "หน้าแรก", False),
        ("th/reference/api.html", "API", True),
    ]
