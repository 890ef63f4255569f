"""Hold each translation to its original: the same headings, blocks and numbers in a section."""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest
from typing import TYPE_CHECKING

from detcore.press.languages import Languages, language_name
from detcore.press.live.numbers import numbers_in
from detcore.press.pages.blocks import Block, Example, label
from detcore.press.pages.reading import SPACED_NUMBER, TYPED, Heading, Page

if TYPE_CHECKING:
    from detcore.press.pages.manuscript import Sheet

_LITERAL = re.compile(r"(?<![\w.])\d+(?:\.\d+)?")


def compare_editions(editions: Sequence["Sheet"], languages: Languages) -> None:
    """`editions` are one page's sheets, the original first if there is one."""
    first = editions[0].page
    if first.role != "book" or len(languages.codes) == 1:
        return
    present = {*(sheet.page.language for sheet in editions), *first.untranslated}
    for code in (code for code in languages.codes if code not in present):
        mend = f"Write {first.folder}/{languages.path_of(first.name, code)}."
        if first.language == languages.original:
            mend += f" Until then, put `untranslated: [{code}]` in this page's front matter."
        first.refuse(1, f"This page has no {language_name(code)} twin.", mend)
    for sheet in editions:
        _refuse_unnamed_headings(sheet.page)
    for sheet in editions[1:] if first.language == languages.original else ():
        _compare_twins(first, sheet.page, editions[0].blocks, sheet.blocks)


def compare_results(editions: Sequence["Sheet"]) -> None:
    """Each language runs the code anew, and all must get the same numbers from it."""
    original, *translations = editions
    for sheet in translations:
        if original.page.faults or sheet.page.faults:
            continue
        theirs = _results(original)
        for name, (line, numbers) in _results(sheet).items():
            # A plural's first form may well spell "one" out.
            if name in theirs and (differing := sorted((numbers ^ theirs[name][1]) - {"1"})):
                sheet.page.refuse(
                    line,
                    f"The {name} gives other numbers than in {original.page.file}: "
                    f"{', '.join(differing[:8])} are in only one of them.",
                    "Seed whatever is random, and let no number depend on the language.",
                )


def _results(sheet: "Sheet") -> dict[str, tuple[int, set[str]]]:
    found = [
        (label(block), block.part.line, set(sheet.outputs[label(block)].numbers))
        for block in sheet.blocks
        if label(block) in sheet.outputs
    ]
    found += [
        (f"key `{part.text}`", part.line, set(numbers_in(sheet.numbers[part.text].text)))
        for part in sheet.page.of_kind("number")
        if part.text in sheet.numbers
    ]
    return {name: (line, numbers) for name, line, numbers in found}


def _refuse_unnamed_headings(page: Page) -> None:
    """Anchors made from the words would differ, and the language switch would lose the place."""
    seen: set[str] = set()
    for heading in page.headings:
        if not heading.id and heading.level > 1:
            mend = "End it with `{#some-id}`, the same in every language."
            page.refuse(heading.line, "This heading has no id.", mend)
        elif heading.id and heading.id in seen:
            page.refuse(heading.line, f"Two headings have the id `{heading.id}`.", "Rename one.")
        seen.add(heading.id)


def _compare_twins(
    original: Page, twin: Page, original_blocks: Sequence[Block], twin_blocks: Sequence[Block]
) -> None:
    """Record each difference as a fault of the translation, with the original's line beside it."""
    _compare_headings(original, twin)
    twin_sections = {heading.id: at for at, heading in enumerate(twin.headings, start=1)}
    pairs = [(0, 0)] + [
        (at, twin_sections[heading.id])
        for at, heading in enumerate(original.headings, start=1)
        if heading.id in twin_sections and (heading.id or at == 1)
    ]
    for original_at, twin_at in pairs:
        top = twin.headings[twin_at - 1].line if twin_at else 1
        _compare_blocks(
            original,
            twin,
            [
                block
                for block in original_blocks
                if original.section_at(block.part.start) == original_at
            ],
            [block for block in twin_blocks if twin.section_at(block.part.start) == twin_at],
            top,
        )
        _compare_numbers(
            original, twin, _printed(original, original_at), _printed(twin, twin_at), top
        )


def _compare_headings(original: Page, twin: Page) -> None:
    def describe(heading: Heading | None) -> str:
        return f"`{'#' * heading.level} … {{#{heading.id}}}`" if heading else "no further heading"

    for theirs, ours in zip_longest(original.headings, twin.headings):
        if describe(theirs) != describe(ours):
            place = f"{original.file}:{theirs.line}" if theirs else original.file
            twin.refuse(
                ours.line if ours else twin.line_at(len(twin.text.rstrip())),
                f"The headings differ: {describe(ours)} here, {describe(theirs)} at {place}.",
                "Give both pages the same headings, with the same levels and ids, in one order.",
            )
            return


def _compare_blocks(
    original: Page, twin: Page, theirs: list[Block], ours: list[Block], top: int
) -> None:
    def content(block: Block | None) -> object:
        if isinstance(block, Example):
            return (
                replace(block.cell, file="", line=1),
                block.source,
                block.result,
                block.prints_markdown,
            )
        return block and label(block)

    for their, our in zip_longest(theirs, ours):
        if content(their) != content(our):
            there = f"{label(their)} at {original.file}:{their.part.line}" if their else "nothing"
            twin.refuse(
                our.part.line if our else top,
                f"This section differs from its twin: {label(our) if our else 'nothing'} here, "
                f"{there} in {language_name(original.language)}.",
                "Give both the same examples, labs and exercises, with the same code and options.",
            )
            return


def _printed(page: Page, section: int) -> list[tuple[str, int]]:
    """Each number of the section with its line. Digits in formulas and code count once each."""
    printed = []
    literals: dict[str, int] = {}
    for part in page.parts:
        if page.section_at(part.start) != section:
            continue
        if part.kind == "number":
            printed.append((f"`{{{{ {part.text} }}}}`", part.line))
        elif typed := TYPED.fullmatch(part.text):
            printed += [
                (f"the typed {digits}", part.line) for digits in re.findall(r"\d+", typed[1])
            ]
        elif part.kind != "directive" and "exec=" not in part.text.partition("\n")[0]:
            for digits in _LITERAL.findall(SPACED_NUMBER.sub("", part.text)):
                literals.setdefault(f"{digits} in a formula or code", part.line)
    return printed + list(literals.items())


def _compare_numbers(
    original: Page, twin: Page, theirs: list[tuple[str, int]], ours: list[tuple[str, int]], top: int
) -> None:
    their_counts, our_counts = (Counter(name for name, _ in found) for found in (theirs, ours))
    their_lines, our_lines = dict(theirs), dict(ours)
    for name in their_counts | our_counts:
        if their_counts[name] != our_counts[name]:
            place = f"{original.file}:{their_lines[name]}" if name in their_lines else original.file
            twin.refuse(
                our_lines.get(name, top),
                f"This section prints {name} {our_counts[name]}×; its twin prints it "
                f"{their_counts[name]}× ({place}).",
                "Print the same numbers in every language, in any order within the section.",
            )
