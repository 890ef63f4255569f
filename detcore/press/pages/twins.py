"""Hold a Thai page to its English twin: the same headings, blocks and numbers in each section."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import zip_longest

from detcore.press.pages.blocks import Block, Example, label
from detcore.press.pages.reading import SPACED_NUMBER, TYPED, Heading, Page

_LITERAL = re.compile(r"(?<![\w.])\d+(?:\.\d+)?")


def refuse_missing_twin(page: Page) -> None:
    page.refuse(
        1,
        f"This page has no {'English' if page.language == 'th' else 'Thai'} twin.",
        f"Write docs/{page.twin_path}. Only reference/ and contributing/ are English only.",
    )


def refuse_unnamed_headings(page: Page) -> None:
    """Anchors made from the words would differ, and the language switch would lose the place."""
    seen: set[str] = set()
    for heading in page.headings:
        if not heading.id and heading.level > 1:
            mend = "End it with `{#some-id}`, the same in both languages."
            page.refuse(heading.line, "This heading has no id.", mend)
        elif heading.id and heading.id in seen:
            page.refuse(heading.line, f"Two headings have the id `{heading.id}`.", "Rename one.")
        seen.add(heading.id)


def compare_twins(
    english: Page, thai: Page, english_blocks: Sequence[Block], thai_blocks: Sequence[Block]
) -> None:
    """Record each difference as a fault of the Thai page, with the English line beside it."""
    _compare_headings(english, thai)
    thai_sections = {heading.id: at for at, heading in enumerate(thai.headings, start=1)}
    pairs = [(0, 0)] + [
        (at, thai_sections[heading.id])
        for at, heading in enumerate(english.headings, start=1)
        if heading.id in thai_sections and (heading.id or at == 1)
    ]
    for english_at, thai_at in pairs:
        top = thai.headings[thai_at - 1].line if thai_at else 1
        _compare_blocks(
            english,
            thai,
            [
                block
                for block in english_blocks
                if english.section_at(block.part.start) == english_at
            ],
            [block for block in thai_blocks if thai.section_at(block.part.start) == thai_at],
            top,
        )
        _compare_numbers(english, thai, _printed(english, english_at), _printed(thai, thai_at), top)


def _compare_headings(english: Page, thai: Page) -> None:
    def describe(heading: Heading | None) -> str:
        return f"`{'#' * heading.level} … {{#{heading.id}}}`" if heading else "no further heading"

    for theirs, ours in zip_longest(english.headings, thai.headings):
        if describe(theirs) != describe(ours):
            place = f"{english.file}:{theirs.line}" if theirs else english.file
            thai.refuse(
                ours.line if ours else thai.line_at(len(thai.text.rstrip())),
                f"The headings differ: {describe(ours)} here, {describe(theirs)} at {place}.",
                "Give both pages the same headings, with the same levels and ids, in one order.",
            )
            return


def _compare_blocks(
    english: Page, thai: Page, theirs: list[Block], ours: list[Block], top: int
) -> None:
    def content(block: Block | None) -> object:
        if isinstance(block, Example):
            return block.cell.code, block.source
        return block and label(block)

    for their, our in zip_longest(theirs, ours):
        if content(their) != content(our):
            there = f"{label(their)} at {english.file}:{their.part.line}" if their else "nothing"
            thai.refuse(
                our.part.line if our else top,
                f"This section differs from its twin: {label(our) if our else 'nothing'} here, "
                f"{there} in English.",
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
    english: Page, thai: Page, theirs: list[tuple[str, int]], ours: list[tuple[str, int]], top: int
) -> None:
    their_counts, our_counts = (Counter(name for name, _ in found) for found in (theirs, ours))
    their_lines, our_lines = dict(theirs), dict(ours)
    for name in their_counts | our_counts:
        if their_counts[name] != our_counts[name]:
            place = f"{english.file}:{their_lines[name]}" if name in their_lines else english.file
            thai.refuse(
                our_lines.get(name, top),
                f"This section prints {name} {our_counts[name]}×; its twin prints it "
                f"{their_counts[name]}× ({place}).",
                "Print the same numbers in both languages, in any order within the section.",
            )
