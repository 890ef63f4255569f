"""Find numbers that an author typed into a page, where they would go stale."""

import functools
import re

from babel import Locale, UnknownLocaleError
from babel.numbers import list_currencies

from detcore.press.pages.reading import FRONT_MATTER, HTML_TAG, LINK, Page, blank
from detcore.wording import ENGLISH, speaking, t_as

_WHOLE = r"\d{1,2}(?![\d%]|[.,]\d| ?%)"
_YEAR = r"(?:1[5-9]\d|20[0-3]|25[4-8])\d(?![\d%]|[.,]\d)"  # the last are the Buddhist era's
_MARKUP = [
    r"https?://[^\s<>)]+|^ *\[[^\]^]+\]: +\S+|(?<=\])\[[\w-]+\]",  # addresses
    r"&#?\w+;|\[\^[\w-]+\]",
    r"^[ \t>]*\d{1,2}[.)](?= )",  # list numbering
    r"^#+ +\d{1,2}(?:\.\d{1,2})*(?:[.:)]| [·—–])(?= )",  # heading numbering
]
_ATTRIBUTE_LIST = re.compile(r"\{:? *(?:[#.][A-Za-z]|[\w-]+=)[^{}\n]*\}")
# F1, AP50, MobileNetV2, ResNet-50, Apache-2.0, 3D, and a citation such as Redmon (2018).
_NAME = re.compile(
    r"(?<![A-Za-z\d])(?:(?P<word>[A-Z][A-Za-z]+)"
    rf"(?:-(?!0)\d+(?:\.\d+)?(?![\d%]|\.\d)|(?P<year> \({_YEAR}\)|, {_YEAR}\)))"
    r"|(?P<letters>[A-Za-z_]+)(?P<digits>\d+)[A-Za-z0-9_]*|[23]D\b)"
)
_LOWER_CASE_NAMES = {"base", "bfloat", "cp", "float", "fp", "int", "sha", "train", "uint", "val"}
_READABLE_ATTRIBUTE = re.compile(r"""\b(?:alt|title|aria-label)=("[^"]*"|'[^']*'|[^\s>}]+)""")
_READABLE_FRONT_MATTER = re.compile(r"^(?:title|description):(.*)", re.MULTILINE)
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*%?|[¼-¾⅐-⅞]")


def refuse_typed_numbers(page: Page, not_numbers: re.Pattern[str]) -> None:
    """Record a fault for each line whose prose, heading or table holds a typed number.

    `not_numbers` is what `allowed_in` gives for its language.
    """
    prose = FRONT_MATTER.sub(lambda found: _keep(found, _READABLE_FRONT_MATTER), page.prose)
    prose = LINK.sub(_readable_in_link, prose)
    if chapter := _chapter_of(page.path):
        prose = re.sub(rf"(?m)^(?:# +{chapter}|##+ +{chapter}(?:\.\d+)+)(?= )", blank, prose)
    prose = re.sub(r"(?s)<(script|style|code|pre)\b.*?</\1>|<kbd>\d</kbd>", blank, prose)
    for markup in (HTML_TAG, _ATTRIBUTE_LIST):
        prose = markup.sub(lambda found: _keep(found, _READABLE_ATTRIBUTE), prose)
    # Only a line with a digit needs the slower look.
    lines = [(at, text) for at, text in enumerate(prose.split("\n"), 1) if _DIGITS.search(text)]
    for line, text in lines:
        text = not_numbers.sub(_blank_unless_counted, text)
        text = _NAME.sub(lambda name: blank(name) if _is_name(name, prose) else name[0], text)
        if typed := _DIGITS.findall(text):
            page.refuse(
                line,
                f"A number is typed into the page: {', '.join(typed)}.",
                "Compute it in an example and write `{{ name }}`, or use `{{ settings.NAME }}` or "
                '`{{ fact.SOURCE.NAME }}`. If it is only a label: `{{ typed "1080p" "why" }}`.',
            )


def allowed_in(language: str) -> re.Pattern[str]:
    """Markup, places in the book, dates and citations, in English and in the page's language."""
    lists = []
    for code in (ENGLISH, language):
        with speaking(code):
            lists.append(_word_lists(code))
    places, joins, pointers, others, months = (
        "|".join(re.escape(word.strip()) for words in both for word in words.split(",") if word)
        for both in zip(*lists, strict=True)
    )
    start = r"(?<![A-Za-z])"
    patterns = [
        rf"{start}(?P<pointer>(?i:{pointers})\s+)?(?i:{places})\s*{_WHOLE}(?:\.\d+)?"
        rf"(?:\s*(?:,|–|-|,? ?(?:{joins}))\s*{_WHOLE})*",
        rf"(?:\d{{1,2}}\.? ?)?(?:{months})(?: \d{{1,2}},)? ?{_YEAR}|\b{_YEAR}-\d\d-\d\d\b",
        rf"(?<![\d.,])\d{{1,2}}\.? ?(?:{months})(?![A-Za-z])",
        rf"(?:{others}),? \(?{_YEAR}",
    ]
    return re.compile("|".join([*_MARKUP, *patterns]))


def _word_lists(code: str) -> list[str]:
    try:
        months = Locale.parse(code.replace("-", "_")).months["format"]["wide"].values()
    except (UnknownLocaleError, ValueError):
        months = []
    return [
        t_as(
            "words that a place's number follows, as many as there are",
            "chapter, chapters, step, steps, figure, table, section, part, question, exercise, "
            "week, day, lesson, unit, lecture, appendix, equation, page",
        ),
        t_as("words between two such numbers", "and, or, to"),
        t_as(
            "words before those, after which the number is a count: “each step 40 boxes go”",
            "a, any, each, every, next, one, per, same, that, the, these, this, those",
        ),
        t_as("what follows the first author in a citation", "et al."),
        ",".join(months),
    ]


def _blank_unless_counted(found: re.Match[str]) -> str:
    """“The Chapter 6 lab” names a place, but “in this table 12 cars” counts something."""
    is_count = found["pointer"] and found[0].removeprefix(found["pointer"])[0].islower()
    return found[0] if is_count else blank(found)


def _is_name(found: re.Match[str], prose: str) -> bool:
    """As against a quantity that is joined to a word: x12, THB500, Recall-87, Cars (2016)."""
    if letters := found["letters"]:
        if len(found["digits"]) < 2:
            return True
        return letters in _LOWER_CASE_NAMES if letters.islower() else letters not in _currencies()
    if word := found["word"]:
        is_plural = found["year"] and word.endswith("s")
        is_ordinary = word.istitle() and re.search(rf"\b{word.lower()}\b", prose)
        return not (is_plural or is_ordinary)
    return True


@functools.cache
def _currencies() -> set[str]:
    return list_currencies()


def _chapter_of(path: str) -> str:
    numbered = re.search(r"(?:^|/)0*(\d+)-[^/]*$", path)
    return numbered[1] if numbered else ""


def _keep(found: re.Match[str], readable: re.Pattern[str]) -> str:
    """The match blanked out, apart from what `readable` captures in it."""
    kept = list(blank(found))
    for inner in readable.finditer(found[0]):
        kept[inner.start(1) : inner.end(1)] = inner[1]
    return "".join(kept)


def _readable_in_link(link: re.Match[str]) -> str:
    """Our own words in a link are prose. The title of someone else's page is a citation."""
    if not link["image"] and "://" in link["url"]:
        return blank(link)
    text = link[0]
    if chapter := _chapter_of(link["url"]):
        text = re.sub(rf"^\[{chapter}(?![\d%]|[.,]\d)", blank, text)
    start, end = (position - link.start() for position in link.span("url"))
    return text[:start] + " " * (end - start) + text[end:]
