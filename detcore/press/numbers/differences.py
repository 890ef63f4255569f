"""How the book as it is now differs from `numbers.lock`, in words that an author can act on."""

import difflib
import re
from collections.abc import Iterator

from detcore.press.numbers.lock import Lock, PageRecord, record_pages, record_translations
from detcore.press.pages.blocks import label
from detcore.press.pages.manuscript import Manuscript, Sheet
from detcore.press.pages.reading import LINK, NUMBER, TYPED, Part

_NOT_PRINTED = "(not printed)"
_CONTEXT_CHARACTERS = 120
# A sentence ends at a full stop, or where a paragraph, row, heading or list item does.
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\n\s*\n|\n(?=[ \t]*(?:[|#]|[-*+] |\d+\. ))|(?<=\|)\n")


def number_differences(manuscript: Manuscript, lock: Lock) -> list[str]:
    """One entry for each sentence whose number moved, and each output or label that did."""
    now = record_pages(manuscript)
    found = []
    for sheet in manuscript.sheets.values():
        old, new = (pages.get(sheet.page.file, PageRecord()) for pages in (lock.pages, now))
        found += [*_numbers(sheet, old, new), *_outputs(sheet, old, new), *_labels(sheet, old, new)]
    files = {page.file for page in manuscript.pages.values()}
    found += [f"{file}: the page is gone" for file in lock.pages if file not in files]
    return list(dict.fromkeys(found))


def stale_translations(manuscript: Manuscript, lock: Lock) -> list[str]:
    """One entry for each Thai page whose English is not what it was last accepted against."""
    found = []
    for file, now in record_translations(manuscript).items():
        if (old := lock.translations.get(file)) is None:
            found.append(f"{file}: a new translation; `detcore check --update` records it")
        elif changed := [section for section in now | old if now.get(section) != old.get(section)]:
            found.append(
                f"{file}: its English has changed in {', '.join(changed)}\n"
                f"    Bring it up to date, then: detcore check --accept {file}"
            )
    return found


def _numbers(sheet: Sheet, old: PageRecord, new: PageRecord) -> Iterator[str]:
    parts = sheet.page.of_kind("number")
    for part in parts:
        was, now = old.numbers.get(part.text, _NOT_PRINTED), new.numbers.get(part.text)
        if now is not None and now != was:  # a key with no text is a fault, and listed as one
            sentence = _sentence(sheet, part, new)
            yield f"{sheet.page.file}:{part.line}: {part.text}: {was} → {now}\n    {sentence}"
    for key in sorted(old.numbers.keys() - {part.text for part in parts}):
        yield f"{sheet.page.file}: {key}: {old.numbers[key]} → {_NOT_PRINTED}"


def _sentence(sheet: Sheet, part: Part, record: PageRecord) -> str:
    """The words round a number as a reader now sees them. Thai has no full stops, so it is cut."""

    def readable(markdown: str) -> str:
        text = TYPED.sub(r"\g<text>", markdown)
        text = NUMBER.sub(lambda number: record.numbers.get(number["key"], "??"), text)
        return re.sub(r"\s+", " ", LINK.sub(r"\g<text>", text))

    text = sheet.page.text
    in_heading = [h for h in sheet.page.headings if h.start <= part.start < h.end]
    earlier = [h.end for h in sheet.page.headings if h.end <= part.start]
    start, end = (
        (in_heading[0].start, in_heading[0].end) if in_heading else (max(earlier, default=0), None)
    )
    before = readable(_SENTENCE_BREAK.split(text[start : part.start])[-1])
    after = readable(_SENTENCE_BREAK.split(text[part.end : end], maxsplit=1)[0])
    if len(before) > _CONTEXT_CHARACTERS:
        before = "…" + before[-_CONTEXT_CHARACTERS:]
    if len(after) > _CONTEXT_CHARACTERS:
        after = after[:_CONTEXT_CHARACTERS] + "…"
    return f"{before}{record.numbers[part.text]}{after}".strip()


def _outputs(sheet: Sheet, old: PageRecord, new: PageRecord) -> Iterator[str]:
    lines = {label(block): f":{block.part.line}" for block in sheet.blocks}
    for block in new.outputs | old.outputs:
        was, now = old.outputs.get(block, []), new.outputs.get(block, [])
        if was != now:
            changes = "".join(f"\n    {change}" for change in _line_changes(was, now))
            yield f"{sheet.page.file}{lines.get(block, '')}: the output of {block}{changes}"


def _line_changes(was: list[str], now: list[str]) -> Iterator[str]:
    for how, a, b, c, d in difflib.SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        if how == "replace" and b - a == d - c:
            yield from (f"{old} → {new}" for old, new in zip(was[a:b], now[c:d], strict=True))
        elif how != "equal":
            yield from (f"{old} → {_NOT_PRINTED}" for old in was[a:b])
            yield from (f"{_NOT_PRINTED} → {new}" for new in now[c:d])


def _labels(sheet: Sheet, old: PageRecord, new: PageRecord) -> Iterator[str]:
    for text in new.typed | old.typed:
        if old.typed.get(text) != new.typed.get(text):
            was, now = (record.typed.get(text, _NOT_PRINTED) for record in (old, new))
            yield f'{sheet.page.file}: the typed label "{text}": {was} → {now}'
