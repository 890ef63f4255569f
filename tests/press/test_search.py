import json

import pytest

from detcore.handbook import search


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
        '<div class="verify"><button>junk</button>junk</div>',
    ],
)
def test_only_prose_is_indexed(junk):
    assert search.read_sections(f"<p>before</p>{junk}<p>after</p>") == [("", "", "before after")]


def test_markup_inside_a_thai_sentence_does_not_split_it():
    article = (
        '<p>ลบ<a href="g.html">กรอบซ้ำ</a>ออก</p><table><tr><td>1</td><td>a &lt; b</td></table>'
    )
    assert search.read_sections(article)[0][2] == "ลบกรอบซ้ำออก 1 a < b"


def test_each_page_is_once_in_the_index_of_its_language(tmp_path):
    pages = {
        "a.html": "<h1>Boxes</h1>",
        "api.html": "<h1>API</h1>",
        "404.html": "<h1>Not found</h1>",
        "th/a.html": "<h1>IoU</h1><p>กรอบ</p>",
        "th/api.html": '<p class="english-only">ภาษาอังกฤษ</p><h1>API</h1>',
    }
    (tmp_path / "th").mkdir()
    for name, article in pages.items():
        (tmp_path / name).write_text(f"<nav>menu</nav><article>{article}</article>", "utf-8")

    search.write_indexes(tmp_path)

    def listed(language):
        script = (tmp_path / f"assets/search/{language}.js").read_text("utf-8")
        assert "menu" not in script
        index = json.loads(script.partition("=")[2].rstrip(";\n"))
        return [(page["url"], page["title"], page["isEnglishOnly"]) for page in index]

    assert listed("en") == [("a.html", "Boxes", False), ("api.html", "API", False)]
    assert listed("th") == [("th/a.html", "IoU", False), ("th/api.html", "API", True)]
