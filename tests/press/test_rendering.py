import re

from tests.press.tiny_book import fence, page_data

EXERCISE = """\
# %% starter
answer = 0
# %% solution
answer = 4
# %% check
assert answer == 4, "Count again."
"""
LAB = """\
import settings
from detcore.press.live.controls import Form, Slider
from detcore.wording import t

TITLE = t("Floor")


class Controls(Form):
    min_score = Slider(t("Score"), 0.0, 1.0, step=0.1, default=settings.MIN_SCORE)


def view(controls, data):
    return f'<output name="floor">{t("from")} {controls.min_score}</output>'
"""

SCRIPT_LINES = """\
scores = [0.9, 0.4, 0.2]
kept = sum(score >= settings.MIN_SCORE for score in scores)
share = kept / len(scores)"""


def span(key, text):
    return f'<span data-number="{key}" tabindex="0">{text}</span>'


def test_one_value_feeds_every_place_in_both_languages(tiny):
    tiny.write("docs/dot.svg", "<svg/>")
    tiny.add(
        "### Just {{ kept }} {#just}\n\n| a |\n|---|\n| {{ share:.1f }} |\n\n"
        "`floor(a < {{ settings.MIN_SCORE }})` and $s \\ge \\frac{{{ kept }}}{n}$\n\n"
        "![From {{ settings.MIN_SCORE }} up](dot.svg)\n\n"
        "```sh\ndetect --min-score {{ settings.MIN_SCORE }}\n```"
    )
    tiny.edit("docs/01-floor.md", "The floor", "The {{ kept }} boxes")
    tiny.edit("docs/01-floor.th.md", "คะแนนขั้นต่ำ", "The {{ kept }} boxes")
    tiny.build()
    for folder in ("site", "site/th"):
        html = tiny.read(f"{folder}/01-floor.html")
        assert f"Just {span('kept', 2)}" in html
        assert f"<td>{span('share:.1f', 0.7)}</td>" in html
        assert f"<code>floor(a &lt; {span('settings.MIN_SCORE', 0.3)})</code>" in html
        assert '<mn data-number="kept" tabindex="0">2</mn>' in html
        assert 'alt="From 0.3 up"' in html
        assert "--min-score 0.3" in re.sub("<[^>]+>", "", html)
        assert "<title>1. The 2 boxes" in html
        assert "1. The 2 boxes" in tiny.read(f"{folder}/index.html")
        assert "{{" not in html and "\ue000" not in html and "draft-faults" not in html


def test_page_data_says_where_each_number_comes_from(tiny):
    tiny.add("It scores {{ fact.roe2016.ap }} ({{ cite.roe2016 }}).")
    tiny.build()
    html = tiny.read("site/th/01-floor.html")
    data = page_data(html)
    assert (data["page"], data["language"]) == ("01-floor", "th")
    share = data["numbers"]["share:.0%"]
    assert (share["text"], share["code"]) == ("67%", SCRIPT_LINES)
    assert f"{share['file']}:{share['line']}" == tiny.place("examples/floor.py", "scores =")
    assert data["numbers"]["settings.MIN_SCORE"]["code"] == "MIN_SCORE = 0.3"
    assert data["numbers"]["fact.roe2016.ap"]["where"] == "Table 1"
    assert span("fact.roe2016.ap", "42.0") + '<sup class="fact-source"><a' in html
    assert 'href="index.html#source-roe2016" data-number="cite.roe2016">Roe et al., 2016' in html
    assert "Boxes &lt;and&gt; more" in tiny.read("site/index.html")
    assert 'data-action="verify"' in html
    assert not (tiny.site / "facts").exists()


def test_blocks_show_their_output_as_text_and_in_the_page_language(tiny):
    tiny.write("examples/exercises/four.py", EXERCISE)
    tiny.write("examples/labs/__init__.py", "")
    tiny.write("examples/labs/the_floor.py", LAB)
    shown = (
        "from detcore.figures import show\nfrom detcore.wording import t\n"
        "print('</script>*a*', t('yes'))\n"
        "show('<img src=\"@site/assets/images/favicon.png\">')"
    )
    nested = "\n".join(f"    {line}" for line in fence("print(kept + 5)").split("\n"))
    hidden = fence("secret = 1", ' source="hidden"')
    folded = fence(shown, ' source="folded"')
    tiny.add(f"{folded}\n\n!!! note\n{nested}\n\n{hidden}\n\n{{{{ exercise four }}}}")
    tiny.add("{{ lab the-floor }}")
    tiny.translate("th", {"Floor": "พื้น", "Score": "คะแนน", "from": "ตั้งแต่", "yes": "ใช่"})
    tiny.build()
    english, thai = tiny.read("site/01-floor.html"), tiny.read("site/th/01-floor.html")
    assert '<pre class="printed">&lt;/script&gt;*a* yes</pre><img src="./assets/' in english
    assert '<pre class="printed">&lt;/script&gt;*a* ใช่</pre><img src="../assets/' in thai
    assert re.search(r'admonition note">.*?"printed">7</pre></div></div>\s*</div>', thai, re.DOTALL)
    assert re.search('<output [^>]*name="floor"[^>]*>ตั้งแต่ 0.3</output>', thai)
    assert not re.search("<p><(div|section)", thai)
    data = page_data(english)
    assert [cell["source"] for cell in data["cells"]] == ["above", "folded", "above", "hidden"]
    assert data["cells"][1]["code"] == shown
    assert data["exercises"]["four"]["starter"] == "answer = 0"
    assert english.count("secret") == 1


def test_english_only_pages_may_type_numbers_and_show_the_syntax(tiny):
    example = '````md\n```python exec="on"\nraise\n```\n{{ lab none }}\n````'
    tiny.write(
        "docs/reference/a.md", f"# A\n\n## B\n\n83% of `{{{{ kept }}}}`, \\$5\n\n{example}\n"
    )
    tiny.build()
    assert "83% of <code>{{ kept }}</code>, $5" in tiny.read("site/reference/a.html")


def test_a_draft_of_named_pages_runs_and_checks_only_those(tiny):
    tiny.add(fence("raise SystemExit") + "\n\n83%")
    assert "fault" not in tiny.build("--draft", "--only", "docs/index.md").said
    assert 'id="counting"' in tiny.read("site/01-floor.html")
    assert tiny.detcore("build", "--only", "index").status == 2
    assert "No page has `nope`" in tiny.detcore("build", "--draft", "--only", "nope").said
