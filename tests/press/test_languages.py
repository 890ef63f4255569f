"""Any languages, with their words in catalogues."""

import re

import pytest

from detcore.press.catalogues.messages import in_python
from tests.press.tiny_book import EN, TH, fence

SAYS = 'from detcore.wording import t\nprint(t("Recall is 87% of {count:,}", count=1917))'
THAI = "Recall คือ 87% ของ {count:,}"
GERMAN = "        - { locale: de, name: Deutsch }\n"


@pytest.fixture
def worded(tiny):
    tiny.add(fence(SAYS))
    tiny.translate("th", {"Recall is 87% of {count:,}": THAI})
    return tiny


def test_a_page_shows_its_own_languages_words(worded):
    worded.build()
    assert "Recall is 87% of 1,917" in worded.read("site/01-floor.html")
    assert "Recall คือ 87% ของ 1,917" in worded.read("site/th/01-floor.html")
    assert "examples/locale/th.po: complete" in worded.detcore("translate").said


@pytest.mark.parametrize(
    ("words", "said"),
    [
        (THAI.replace("87", "78"), "has the numbers 78, but the English has 87"),
        (THAI.replace("count", "cuont"), "has the fields {cuont:,}, but the English has {count:,}"),
        (THAI.replace(":,", ":.0%"), "has the fields {count:.0%}"),
        (THAI.replace("}", ""), "has the fields {,"),
        ("", "1 message not translated"),
    ],
)
def test_an_entry_that_differs_from_the_english_is_a_fault(worded, words, said):
    worded.edit("examples/locale/th.po", THAI, words)
    ran = worded.detcore("build")
    assert ran.status == 1 and said in ran.said and "examples/locale/th.po:" in ran.said


def test_new_english_makes_the_entry_missing_and_then_outdated_but_keeps_its_words(worded):
    for page in (EN, TH):
        worded.edit(page, "Recall is", "The recall is")
    said = worded.detcore("build").said
    assert "1 message missing: “The recall is" in said and "no code has that English" in said
    assert "1 message to translate" in worded.detcore("translate").said
    assert "outdated, as the English has changed" in worded.detcore("build").said
    worded.edit("examples/locale/th.po", "fuzzy, ", "")
    worded.build()
    assert "Recall คือ" in worded.read("site/th/01-floor.html")


def test_words_survive_while_their_code_is_away(worded):
    for old, new in (("print(t(", "print(dict("), ("print(dict(", "print(t(")):
        for page in (EN, TH):
            worded.edit(page, old, new)
        worded.detcore("translate")
    worded.build()
    assert "Recall คือ" in worded.read("site/th/01-floor.html")


@pytest.mark.parametrize(
    ("call", "said"), [('t("yes", "ใช่")', "two wordings"), ('t(f"{kept} kept")', "f-string")]
)
def test_words_that_no_catalogue_could_hold_are_refused(tiny, call, said):
    tiny.write("examples/old.py", f"x = 1\n{call}")
    for command in ("build", "translate"):
        ran = tiny.detcore(command)
        assert ran.status == 1 and "examples/old.py:2: " in ran.said and said in ran.said


def test_languages_may_not_get_different_numbers(tiny):
    code = "from detcore.wording import language\nn = 87 if language() == 'en' else 78\nprint(n)"
    tiny.add(fence(code) + "\n\n{{ n }}")
    said = tiny.detcore("build").said
    assert "example block-1 gives other numbers" in said and "key `n` gives other numbers" in said


def test_an_untranslated_page_is_shown_in_english_with_a_notice_and_listed(tiny):
    tiny.detcore("check", "--update")
    tiny.write("examples/fresh.py", SAYS)
    tiny.edit(EN, "EXTRA", fence("", ' script="fresh.py"') + "\n\n## New {#new}")
    assert tiny.detcore("build").status == 1
    marked = "---\nuntranslated: [th]\n---\n"
    tiny.write(EN, marked + tiny.read(EN))
    tiny.write("docs/extra.md", "---\nuntranslated: true\n---\n# Extra\n")
    tiny.build()
    for name, words in (("01-floor", "Recall is 87%"), ("extra", "Extra")):
        thai = tiny.read(f"site/th/{name}.html")
        assert "หน้านี้ยังไม่ได้แปล จึงแสดงเป็นภาษาอังกฤษ" in thai and words in thai
        assert "not-translated" not in tiny.read(f"site/{name}.html")
    ran = tiny.detcore("check", "--update")
    assert ran.status == 0 and f"Not translated yet:\n\n{EN}: Thai\ndocs/extra.md: Thai" in ran.said

    tiny.edit(EN, marked, "")
    assert f"{TH}: its English has changed in #more, #new" in tiny.detcore("check").said
    tiny.edit("docs/extra.md", "true", "[ht]")
    assert "`ht` is not a language" in tiny.detcore("build").said


def test_a_language_that_the_engine_lacks_gets_its_english_until_the_book_supplies_words(tiny):
    tiny.write("mkdocs.yml", tiny.read("mkdocs.yml") + GERMAN)
    assert "has no German twin" in tiny.detcore("build").said
    tiny.write("docs/index.de.md", tiny.read("docs/index.md"))
    tiny.write("docs/01-floor.de.md", tiny.read(EN))
    tiny.build()
    german = tiny.read("site/de/01-floor.html")
    assert ">Run</button>" in german
    links = re.findall(r'class="language-link" href="([^"]+)"[^>]*>([^<]+)', german)
    assert links == [("../01-floor.html", "English"), ("../th/01-floor.html", "ไทย")]

    assert "examples/locale/detcore/de.po" in tiny.detcore("translate", "--engine").said
    tiny.edit(
        "examples/locale/detcore/de.po", 'msgid "Run"\nmsgstr ""', 'msgid "Run"\nmsgstr "Los"'
    )
    tiny.build()
    assert ">Los</button>" in tiny.read("site/de/01-floor.html")


def test_a_book_in_one_language_has_no_switch_and_needs_no_ids(tiny):
    tiny.write("mkdocs.yml", tiny.read("mkdocs.yml").partition("  - i18n")[0])
    for page in tiny.root.glob("docs/*.th.md"):
        page.unlink()
    tiny.edit(EN, "EXTRA", f"## No id\n\n{fence(SAYS)}")
    tiny.build()
    assert "language-" not in tiny.read("site/01-floor.html").partition("</header>")[0]
    assert not (tiny.site / "th").exists()


def test_languages_may_have_a_folder_each(tiny):
    tiny.edit("mkdocs.yml", "  - i18n:\n", "  - i18n:\n      docs_structure: folder\n")
    for page in list(tiny.root.glob("docs/*.md")):
        language = "th" if ".th." in page.name else "en"
        tiny.write(f"docs/{language}/{page.name.replace('.th', '')}", page.read_text("utf-8"))
        page.unlink()
    tiny.build()
    assert "เราเก็บไว้ <span" in tiny.read("site/th/01-floor.html")
    tiny.edit("docs/th/01-floor.md", "{{ kept }}", "")
    assert "its twin prints it" in tiny.detcore("build").said


@pytest.mark.parametrize("call", ["t", "wording.t", "detcore.wording.t"])
def test_a_message_is_found_however_its_function_is_named(call):
    assert [found.english for found in in_python(f'{call}("Hi"); other.t("No")', "a.py")] == ["Hi"]
