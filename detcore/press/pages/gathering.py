"""Read every page of a book, and decide which rules each is held to."""

import functools
import re
from dataclasses import replace
from pathlib import Path

from mkdocs.utils.meta import get_data

from detcore.press.faults import choose_from
from detcore.press.pages.reading import EXAMPLE_HEADER, FRONT_MATTER, Page, Role, parse_page
from detcore.press.pages.typed_numbers import allowed_in, refuse_typed_numbers
from detcore.press.settings import Settings

UNTRANSLATED = re.compile(r"^untranslated:.*\n(?:[ \t]*- .*\n)*", re.MULTILINE)
_USES_THE_ENGINE = re.compile(
    rb"(?m)^[ \t>]*(?:`{3,}|~{3,})"
    + EXAMPLE_HEADER.encode()
    + rb"|\{\{ *(?:(?:lab|exercise|typed) |(?:fact|cite|settings)\.|(?:sources|notices) *\}\})"
)


def read_pages(settings: Settings) -> tuple[dict[str, Page], list[str]]:
    """The pages by their path below `docs/`, and the translations that their original set aside."""
    docs, languages = settings.book.docs, settings.languages
    found = sorted(file.relative_to(docs).as_posix() for file in docs.rglob("*.md"))
    contents = {
        path: Path(docs, path).read_bytes()
        for path in found
        if settings.publishes(path) and languages.split(path)[1] in languages.codes
    }
    taking_part = {
        languages.split(path)[0]
        for path, content in contents.items()
        if settings.whole_site or _USES_THE_ENGINE.search(content)
    }
    pages, allowed = {}, {code: allowed_in(code) for code in languages.codes}
    for path, content in contents.items():
        name, language = languages.split(path)
        role: Role = "manual" if f"{name}.md".startswith(settings.manual) else "book"
        role = role if name in taking_part else "other"
        page = _checked(
            path, content, name, language, role, settings.book.docs_folder, allowed[language]
        )
        pages[path] = replace(page, faults=list(page.faults))
        if language == languages.original and role == "book":
            pages[path].untranslated = _untranslated(pages[path], languages.codes[1:])
    marked = {(page.name, code) for page in pages.values() for code in page.untranslated}
    set_aside = [path for path, page in pages.items() if (page.name, page.language) in marked]
    return {path: page for path, page in pages.items() if path not in set_aside}, set_aside


@functools.lru_cache(maxsize=1024)  # a preview reads the book again at every save
def _checked(
    path: str,
    content: bytes,
    name: str,
    language: str,
    role: Role,
    folder: str,
    allowed: re.Pattern[str],
) -> Page:
    page = Page(path, "", name, language, role, folder)
    try:
        page.text = re.sub(r"\r\n?", "\n", content.decode("utf-8-sig"))
    except UnicodeDecodeError as error:
        line = content.count(b"\n", 0, error.start) + 1
        page.refuse(line, "This file is not UTF-8.", "Save it again with the encoding UTF-8.")
    if role != "other":
        parse_page(page)
    if role == "book":
        refuse_typed_numbers(page, allowed)
    return page


def _untranslated(page: Page, others: tuple[str, ...]) -> tuple[str, ...]:
    """The languages in `untranslated: [th]`, at the top of the page. `true` means all."""
    top = FRONT_MATTER.match(page.text)
    if not (mark := top and UNTRANSLATED.search(top[0])):
        return ()
    given = get_data(f"---\n{mark[0]}---\n")[1].get("untranslated") or []
    if given is True:
        return others
    codes = [str(code) for code in (given if isinstance(given, list) else [given])]
    for code in (code for code in codes if code not in others):
        problem = f"`{code}` is not a language that the book is translated into."
        page.refuse(page.line_at(mark.start()), problem, choose_from(code, others))
    return tuple(code for code in others if code in codes)
