"""How the book as it is now differs from `numbers.lock`, in words that an author can act on."""

import difflib
import re
from collections.abc import Iterator

from detcore.press.build import Build
from detcore.press.faults import count_of, report
from detcore.press.languages import language_name
from detcore.press.numbers.lock import (
    Lock,
    PageRecord,
    read_lock,
    record_pages,
    record_translations,
)
from detcore.press.pages.blocks import label
from detcore.press.pages.manuscript import Manuscript, Sheet
from detcore.press.pages.reading import LINK, NUMBER, TYPED, Part
from detcore.wording import InputError

_NOT_PRINTED = "(not printed)"
_CONTEXT_CHARACTERS = 120
_LINES_OF_AN_OUTPUT = 4
# A sentence ends at a full stop, or where a paragraph, row, heading or list item does.
_SENTENCE_BREAK = re.compile(r"(?<=[.!?])\s+|\n\s*\n|\n(?=[ \t]*(?:[|#]|[-*+] |\d+\. ))|(?<=\|)\n")

Change = tuple[str, str]  # what changed, and the words for it


def number_differences(manuscript: Manuscript, lock: Lock, *, in_full: bool = False) -> list[str]:
    """An entry for each sentence whose number moved, and each output or label that did.

    A translation has one only for what did not also change in an earlier language. An output's
    changes are cut short, unless they are asked for `in_full`.
    """
    now, found = record_pages(manuscript), []
    for editions in manuscript.editions():
        said: set[str] = set()
        for sheet in editions.values():
            old, new = (pages.get(sheet.page.file, PageRecord()) for pages in (lock.pages, now))
            changes = [
                *_numbers(sheet, old, new),
                *_outputs(sheet, old, new, in_full),
                *_labels(sheet, old, new),
            ]
            found += [words for what, words in changes if what not in said]
            said |= {what for what, _ in changes}
    folder = manuscript.settings.book.docs_folder
    files = {f"{folder}/{path}" for path in [*manuscript.pages, *manuscript.set_aside]}
    gone = [file for file in lock.pages if file not in files and not in_full]
    return [*dict.fromkeys(found), *([f"Pages that are gone: {', '.join(gone)}"] if gone else [])]


def stale_translations(manuscript: Manuscript, lock: Lock) -> list[str]:
    """One entry for each translation whose original is not what it was last accepted against."""
    found, original = [], language_name(manuscript.settings.languages.original)
    for file, now in record_translations(manuscript).items():
        if (old := lock.translations.get(file)) is None:
            found.append(f"{file}: a new translation; `detcore check --update` records it")
        elif changed := [section for section in now | old if now.get(section) != old.get(section)]:
            found.append(
                f"{file}: its {original} has changed in {', '.join(changed)}\n"
                f"    Bring it up to date, then: detcore check --accept {file}"
            )
    return found


def untranslated_pages(manuscript: Manuscript) -> list[str]:
    pages = (sheet.page for sheet in manuscript.sheets.values() if sheet.page.untranslated)
    return [f"{page.file}: {', '.join(map(language_name, page.untranslated))}" for page in pages]


def _numbers(sheet: Sheet, old: PageRecord, new: PageRecord) -> Iterator[Change]:
    file, parts = sheet.page.file, sheet.page.of_kind("number")
    sentences: dict[str, list[Part]] = {}
    for part in parts:
        now = new.numbers.get(part.text)  # a key with no text is a fault, and listed as one
        if now is not None and now != old.numbers.get(part.text):
            sentences.setdefault(_sentence(sheet, part, new), []).append(part)
    for sentence, moved in sentences.items():
        for part in moved:
            was, now = old.numbers.get(part.text, _NOT_PRINTED), new.numbers[part.text]
            quoted = f"\n    {sentence}" if part is moved[-1] else ""
            yield part.text, f"{file}:{part.line}: {part.text}: {was} → {now}{quoted}"
    for key in sorted(old.numbers.keys() - {part.text for part in parts}):
        yield key, f"{file}: {key}: {old.numbers[key]} → {_NOT_PRINTED}"


def _sentence(sheet: Sheet, part: Part, record: PageRecord) -> str:
    """The words round a number as a reader now sees them, cut where no full stop comes."""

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


def _outputs(sheet: Sheet, old: PageRecord, new: PageRecord, in_full: bool) -> Iterator[Change]:
    lines = {label(block): f":{block.part.line}" for block in sheet.blocks}
    added, removed = (
        [shown for block, shown in one.outputs.items() if block not in other.outputs]
        for one, other in ((new, old), (old, new))
    )
    for block in new.outputs | old.outputs:
        was, now = old.outputs.get(block, []), new.outputs.get(block, [])
        is_renamed = (not was and now in removed) or (not now and was in added)
        if was != now and not is_renamed:
            changes = list(_line_changes(was, now))
            if not in_full and (more := len(changes) - _LINES_OF_AN_OUTPUT) > 1:
                changes[_LINES_OF_AN_OUTPUT:] = [f"and {count_of(more, 'more line')}"]
            heading = f"{sheet.page.file}{lines.get(block, '')}: the output of {block}"
            yield block, "\n    ".join([heading, *changes])


def _line_changes(was: list[str], now: list[str]) -> Iterator[str]:
    for how, a, b, c, d in difflib.SequenceMatcher(None, was, now, autojunk=False).get_opcodes():
        if how == "replace" and b - a == d - c:
            yield from (f"{old} → {new}" for old, new in zip(was[a:b], now[c:d], strict=True))
        elif how != "equal":
            yield from (f"{old} → {_NOT_PRINTED}" for old in was[a:b])
            yield from (f"{_NOT_PRINTED} → {new}" for new in now[c:d])


def _labels(sheet: Sheet, old: PageRecord, new: PageRecord) -> Iterator[Change]:
    for text in new.typed | old.typed:
        if old.typed.get(text) != new.typed.get(text):
            was, now = (record.typed.get(text, _NOT_PRINTED) for record in (old, new))
            yield text, f'{sheet.page.file}: the typed label "{text}": {was} → {now}'


def summary(build: Build) -> str:
    """A build's faults, or else one line on what `detcore check` would list."""
    if build.faults:
        return report(build.faults)
    manuscript = build.manuscript
    try:
        lock = read_lock(build.settings.book)
    except InputError as error:
        return str(error)
    if lock is None:
        return ""
    counts = [
        (len(number_differences(manuscript, lock)), "difference", "from numbers.lock"),
        (len(build.supplies.differences), "recording", "to renew"),
        (len(stale_translations(manuscript, lock)), "translation", "to look at"),
    ]
    found = [f"{count_of(count, noun)} {how}" for count, noun, how in counts if count]
    return f"{'; '.join(found)}. `detcore check` lists them." if found else ""
