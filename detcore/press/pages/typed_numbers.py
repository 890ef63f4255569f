"""Find numbers that an author typed into a bilingual page, where they would go stale."""

import re

from detcore.press.pages.reading import FRONT_MATTER, HTML_TAG, LINK, Page, blank

_WHOLE = r"\d{1,2}(?![\d%]|[.,]\d| ?%)"
_YEAR = r"(?:19|20)\d\d(?![\d%]|[.,]\d)"
_NOT_NUMBERS = re.compile(
    "|".join(
        [
            r"https?://[^\s<>)]+|^ *\[[^\]^]+\]: +\S+|(?<=\])\[[\w-]+\]",  # addresses
            r"\{:? *(?:[#.][A-Za-z]|[\w-]+=)[^{}\n]*\}|&#?\w+;|\[\^[\w-]+\]",  # markup
            r"^[ \t>]*\d{1,2}[.)](?= )",  # list numbering
            r"^#+ +\d{1,2}(?:\.\d{1,2})*(?:[.:)]| [·—–])(?= )",  # heading numbering
            rf"(?:\b[Cc]hapters?|บทที่|บท)\s*{_WHOLE}"
            rf"(?:\s*(?:,|,? ?and|or|to|–|-|และ|หรือ|ถึง)\s*{_WHOLE})*",
            r"(?:\b(?i:step|figure|table|section|part|question|exercise)"
            rf"|(?:ขั้น|ขั้นตอน|รูป|ตาราง|ส่วน|ตอน|ข้อ|แบบฝึกหัด)ที่|ข้อ)\s*{_WHOLE}",
            rf"(?:et al\.|และคณะ),? \(?{_YEAR}|\b[A-Z][a-z]+ \({_YEAR}\)|\b[A-Z][a-z]+, {_YEAR}\)",
            r"(?<![A-Za-z])[A-Z][A-Za-z]+-\d+(?:\.\d+)?(?![\d%]|\.\d)",  # ResNet-50, Apache-2.0
            r"(?<![A-Za-z\d])(?:[A-Za-z][A-Za-z0-9_]*|[23]D\b)",  # F1, AP50, MobileNetV2, 3D
        ]
    ),
    re.MULTILINE,
)
_READABLE_ATTRIBUTE = re.compile(r"""\b(?:alt|title|aria-label)=("[^"]*"|'[^']*')""")
_READABLE_FRONT_MATTER = re.compile(r"^(?:title|description):(.*)", re.MULTILINE)
_DIGITS = re.compile(r"\d+(?:[.,]\d+)*%?|[¼-¾⅐-⅞]")


def refuse_typed_numbers(page: Page) -> None:
    """Record a fault for each line whose prose, heading or table holds a typed number."""
    prose = FRONT_MATTER.sub(lambda found: _keep(found, _READABLE_FRONT_MATTER), page.prose)
    prose = LINK.sub(_readable_in_link, prose)
    if chapter := _chapter_of(page.path):
        prose = re.sub(rf"(?m)^(?:# +{chapter}|##+ +{chapter}(?:\.\d+)+)(?= )", blank, prose)
    prose = re.sub(r"(?s)<(script|style|code|pre|kbd)\b.*?</\1>", blank, prose)
    prose = HTML_TAG.sub(lambda found: _keep(found, _READABLE_ATTRIBUTE), prose)
    for line, text in enumerate(_NOT_NUMBERS.sub(blank, prose).split("\n"), start=1):
        if typed := _DIGITS.findall(text):
            page.refuse(
                line,
                f"A number is typed into the page: {', '.join(typed)}.",
                "Compute it in an example and write `{{ name }}`, or use `{{ settings.NAME }}` or "
                '`{{ fact.SOURCE.NAME }}`. If it is only a label: `{{ typed "1080p" "why" }}`.',
            )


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
